//! Sets of cells.

use tickdelve_rules::Rng;
use tickdelve_worldgen::{BitGrid, Pos};

#[test]
fn the_searches_by_row_agree_with_searches_by_cell() {
    let mut rng = Rng::new(1);
    for round in 0..60 {
        let mut cell = || Pos::new(rng.range(0, 127), rng.range(0, 63));
        let grid = BitGrid::from_iter((0..round * round * 2).map(|_| cell()));
        let (start, other) = (cell(), cell());
        let nearest = grid.iter().min_by_key(|pos| pos.distance_squared(start));
        assert_eq!(grid.nearest_to(start), nearest);
        let (first, last) = (start.offset(-2, -3), other.offset(2, 3));
        let within = &grid & &BitGrid::rectangle(first, last);
        assert_eq!(grid.has_any_within(first, last), !within.is_empty());
        let (mut region, mut before) = (&grid & &BitGrid::from_iter([start]), BitGrid::EMPTY);
        while region != before {
            (region, before) = (&region.grown() & &grid, region);
        }
        assert!(grid.region(start) == region);
    }
}
