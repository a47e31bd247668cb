//! Fixed vectors: if one of these changes, so does every seed's dungeon.

use tickdelve_rules::{Depth, DepthTable, Frequency, Rng, WeightedTable};

#[test]
fn the_generator_is_xoshiro256_plus_plus_seeded_by_splitmix64() {
    let mut rng = Rng::new(0);
    let drawn = [(); 3].map(|()| rng.next_u64());
    assert_eq!(drawn, [0x5317_5d61_490b_23df, 0x61da_6f3d_c380_d507, 0x5c0f_df91_ec9a_7bfc]);
}

#[test]
fn ranges_shuffles_and_choices_are_fixed() {
    let mut rng = Rng::new(1);
    assert_eq!([(); 8].map(|()| rng.below(100)), [81, 74, 10, 74, 18, 59, 98, 52]);

    let mut rng = Rng::new(2);
    assert_eq!([(); 8].map(|()| rng.range(-5, 5)), [3, 0, 2, -2, 0, 3, -2, 3]);

    let mut deck = [0, 1, 2, 3, 4, 5, 6, 7];
    Rng::new(3).shuffle(&mut deck);
    assert_eq!(deck, [1, 3, 7, 2, 6, 5, 4, 0]);

    let (mut rng, options) = (Rng::new(4), [('a', 1), ('b', 3), ('c', 0), ('d', 6)]);
    let drawn: String = (0..12).filter_map(|_| rng.weighted(options.into_iter())).collect();
    assert_eq!(drawn, "ddbdbddddbbd");
}

#[test]
fn each_seed_and_purpose_has_a_stream_of_its_own() {
    assert_eq!(Rng::derive(0, ""), 0x2d06_8005_38d3_94c2);
    assert_ne!(Rng::stream(1, "loot"), Rng::stream(1, "monsters"));
    assert_ne!(Rng::stream(1, "loot"), Rng::stream(2, "loot"));
}

#[test]
fn rounding_keeps_the_mean() {
    let mut rng = Rng::new(5);
    let rounded: Vec<u32> = (0..10_000).map(|_| rng.round(98, 10)).collect();
    assert!(rounded.iter().all(|value| (9..=10).contains(value)));
    assert!(rounded.iter().sum::<u32>().abs_diff(98_000) < 150);
}

#[test]
fn a_certain_outcome_draws_nothing() {
    let mut rng = Rng::new(6);
    assert!(rng.percent(100) && !rng.percent(0));
    assert_eq!((rng.round(20, 10), rng.range(3, 3)), (2, 3));
    assert_eq!(rng, Rng::new(6));
}

#[test]
fn a_depth_table_thins_to_a_quarter_at_the_ends_and_to_nothing_beyond() {
    let depths = (Depth(10), Depth(30));
    let peaked = Frequency { depths, peak: Some(Depth(20)), weight: 100 };
    let table = DepthTable::new([(true, peaked), (false, Frequency { peak: None, ..peaked })]);
    let mut rng = Rng::new(7);
    assert_eq!([9, 31].map(|depth| table.draw(Depth(depth), &mut rng)), [None, None]);
    for (depth, expected) in [(10, 2000), (20, 5000), (30, 2000)] {
        let drawn = (0..10_000).filter(|_| table.draw(Depth(depth), &mut rng).unwrap()).count();
        assert!(drawn.abs_diff(expected) < 200, "{drawn} at depth {depth}");
    }
}

#[test]
fn a_weighted_table_draws_as_a_plain_list_does_before_and_after_a_change() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let mut list = Vec::from_iter((0..rng.below(9)).map(|thing| (thing, rng.below(4))));
        let mut table = WeightedTable::from_iter(list.iter().copied());
        let (changed, weight) = (rng.below(10), rng.below(6));
        for _ in 0..2 {
            assert!(table.iter().eq(list.iter().copied()));
            for _ in 0..10 {
                assert_eq!(table.draw(&mut rng.clone()), rng.weighted(list.iter().copied()));
            }
            table.change_weight(changed, |_| weight);
            list.iter_mut().filter(|entry| entry.0 == changed).for_each(|entry| entry.1 = weight);
        }
    }
}
