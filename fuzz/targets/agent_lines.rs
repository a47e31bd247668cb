//! An agent's line is refused, or is carried out and breaks no invariant.

#![no_main]

use tickdelve_agent::{Reply, Request, events, forecast};
use tickdelve_fuzz::GAME;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ((mut world, player), mut input) = (GAME.clone(), bytes);
    let mut seen = Vec::new();
    while let Ok(Some(request)) = Request::read(&mut input) {
        match request {
            Ok(Request::Act(command)) if world.act(player, &command).is_ok() => {
                assert_eq!(world.broken_invariant(player).or(world.stale_cache(player)), None);
                seen.extend(events(world.view(player)));
            }
            Ok(Request::Forecast(command)) => drop(forecast(world.view(player), &command)),
            _ => {}
        }
    }
    if !seen.is_empty() {
        Reply::new(world.view(player), seen);
    }
});
