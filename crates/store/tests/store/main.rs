//! Tests of saves, recordings and endings, on real files.

mod content_changes;
mod crashes;
mod damage;
mod endings;
mod forgery;
mod mangling;
mod playing;
mod recordings;
mod reloading;
mod samples;
mod sandbox;
mod transfers;
