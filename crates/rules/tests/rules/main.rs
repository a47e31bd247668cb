//! The pack format, the base content and the arithmetic under them.

mod base;
