//! What gear does in play, how it comes to be known, and what befalls it.

use std::collections::BTreeSet;

use tickdelve_rules::{Aut, prop};
use tickdelve_sim::{
    AttackKind, Build, Command, Event, IgnoreRule, KnownItem, PerceivedActor, Refusal, TileLayer,
};
use tickdelve_worldgen::{Dir, Item, ItemFeeling};

use crate::{ROOM, RULES, Scenario, assert_near, build, id, item, mean, rules_with};

const TRIALS_OF_GEAR: &str = r#"
[affix]
ember-ward = { name = "ember ward", group = "resistance", props.r-fire = 4, on.armour = {} }
brawn = { name = "brawn", group = "stat", props.str = "power", on.armour = {} }
post-bane = { name = "post bane", group = "slay", props.bane-of-rooted = 100, on.melee = {} }
embers = { name = "embers", group = "brand", props.brand-of-embers = 50, on.melee = {} }
leaden = { name = "leaden", group = "curse", props.speed = -2, binds = true, on.gear = {} }
jinx = { name = "jinx", group = "curse", triggers = [{ on = "hit", effects = [{ self = [{ noise = 1 }] }] }], on.gear = {} }
spitting = { name = "spitting", group = "ability", abilities = ["spit-poison"], on.gear = {} }

[property]
bane-of-rooted = { name = "bane of rooted things", bane = "rooted", subtle = true }
brand-of-embers = { name = "brand of embers", brand = "fire", subtle = true }

[monster]
etcher = { extends = "post", triggers = [{ on = "struck", effects = [{ wear = "corrosion" }] }] }
leech = { extends = "post", triggers = [{ on = "struck", effects = [{ wear = "disenchantment" }] }] }
brazier = { extends = "post", props.r-fire = 4, triggers = [{ on = "struck", effects = [{ damage = { amount = 3, harm = "fire" } }] }] }

[background.fighter]
kit = []

[item]
rod-of-trial = { extends = "wand-of-flame", charges = 2, recharge.turns = 10 }
horn-of-trial = { extends = "wand-of-flame", charges = 1, recharge.kills = 2 }
deck-of-trial = { extends = "wand-of-flame", charges = 2, crumbles = true, unset = ["use"], use.effects = [{ draw = ["shell-up", "frenzy"] }] }
"#;

const SWING: Command = Command::step(Dir::E);

fn trial_ground() -> Scenario {
    let rules = rules_with(TRIALS_OF_GEAR);
    let mut scenario = Scenario::under(rules.clone(), ROOM, &Build::standard(&rules));
    scenario.arena.grant(scenario.player, prop::ACCURACY, 500);
    scenario
}

impl Scenario {
    /// As it would be found, with its magic unknown.
    fn found(&self, spec: &str) -> Item {
        let rules = self.arena.world.rules();
        let mut item = Item::from_spec(rules, spec).unwrap();
        for affix in &mut item.affixes {
            affix.known = !rules.role(affix.id).is_magical();
        }
        item
    }

    fn pick_up(&mut self, spec: &str) -> char {
        self.arena.give(self.player, self.found(spec), false).unwrap()
    }

    fn put_on(&mut self, spec: &str) -> char {
        let item = self.pick_up(spec);
        self.finish(Command::Equip { item, replace: None });
        item
    }

    fn item(&self, letter: char) -> KnownItem<'_> {
        self.view().held(letter).unwrap().item
    }

    fn read_on(&mut self, scroll: &str, on: char) -> Result<(), Refusal> {
        let item = self.give(scroll);
        self.attempt(Command::Use { item, target: None, on: Some(on), force: false })
    }

    /// The plusses to damage of a weapon: the mundane, and the magical.
    fn edge(&self, letter: char) -> (i32, i32) {
        let (rules, known) = (self.view().rules(), self.item(letter));
        let magical = known
            .affixes()
            .find(|affix| affix.id == rules.tuning.items.enchantment)
            .map_or(0, |affix| affix.value.into());
        (known.bonuses().damage - magical, magical)
    }

    fn hit(&mut self, times: usize) {
        for _ in 0..times {
            while {
                self.act(SWING);
                self.count(|event| matches!(event, Event::Hit { who: PerceivedActor::You, .. }))
                    == 0
            } {}
        }
    }
}

#[test]
fn the_plusses_of_sharpness_leave_a_dagger_feeling_average_and_a_scroll_does_not() {
    let mut scenario = Scenario::new(ROOM);
    let (sharp, slayer) =
        (scenario.pick_up("dagger+sharp=3"), scenario.pick_up("dagger+slay-orc+keen"));
    assert!(scenario.item(sharp).bonuses().damage > 0);
    assert_eq!(
        [sharp, slayer].map(|letter| scenario.item(letter).feeling()),
        [Some(ItemFeeling::Average), Some(ItemFeeling::Strong)]
    );
    scenario.read_on("scroll-of-enchant-weapon", sharp).unwrap();
    assert_eq!(
        (scenario.item(sharp).feeling(), scenario.edge(sharp).1),
        (Some(ItemFeeling::Faint), 1)
    );
}

#[test]
fn detection_finds_only_magical_gear() {
    let mut scenario = Scenario::new("########## #@#ABCDE.# ##########");
    let mut enchanted = item("club");
    enchanted.enchant(&RULES, 1, 15);
    for (mark, thing) in [
        ('A', item("dagger+sharp+silver")),
        ('B', item("dagger+durable")),
        ('C', enchanted),
        ('D', item("potion-of-haste")),
    ] {
        scenario.arena.add_item(scenario.at(mark), thing);
    }
    let scroll = scenario.give("scroll-of-detect-enchantment");
    scenario.act(Command::use_item(scroll));
    assert_eq!(scenario.view().piles().collect::<Vec<_>>(), [scenario.at('B'), scenario.at('C')]);
    assert_eq!(scenario.view().tile(scenario.at('B')).unwrap().layer, TileLayer::Item);
}

#[test]
fn putting_on_shows_the_obvious_and_the_rest_shows_when_it_first_matters() {
    let mut scenario = trial_ground();
    let (strength, r_fire) =
        (scenario.view().props().get(prop::STR), scenario.view().rules().find("r-fire").unwrap());
    let cloak = scenario.pick_up("cloak+brawn+ember-ward");
    assert_eq!(scenario.item(cloak).name(), "a cloak {2 unknown}");
    assert_eq!(
        scenario.view().stats_with(Some(&scenario.item(cloak)), &[]).unwrap().props.get(prop::STR),
        strength
    );

    scenario.finish(Command::Equip { item: cloak, replace: None });
    scenario.hunter("brazier", 'A');
    assert_eq!(
        (
            scenario.item(cloak).unknown_affix_count(),
            scenario.view().props().get(prop::STR),
            scenario.view().props().get(r_fire)
        ),
        (1, strength + 1, 0)
    );
    assert!(scenario.view().forecast(&SWING).unwrap().worst > 0);

    scenario.hit(1);
    assert_eq!(
        (
            scenario.item(cloak).unknown_affix_count(),
            scenario.view().props().get(r_fire),
            scenario.view().hp()
        ),
        (0, 4, scenario.view().max_hp())
    );
    assert_eq!(scenario.view().forecast(&SWING).unwrap().worst, 0);
}

#[test]
fn a_scroll_identifies_all_of_a_piece_of_gear() {
    let mut scenario = trial_ground();
    let sword = scenario.pick_up("longsword+post-bane+jinx+enchanted=2");
    scenario.read_on("scroll-of-identify", sword).unwrap();
    assert_eq!(scenario.item(sword).name(), "a longsword (+2,+2) {cursed, 2 more}");
}

#[test]
fn only_the_best_slay_or_brand_counts_and_hitting_with_it_shows_it() {
    let dealt = |affixes: &str, foe: &str| {
        let mut scenario = trial_ground();
        scenario.toughen();
        let (sword, foe) =
            (scenario.put_on(&format!("greatsword{affixes}")), scenario.hunter(foe, 'A'));
        let damage = mean(|seed| {
            let mut trial = scenario.trial(seed);
            trial.act(SWING);
            (30_000 - trial.arena.facts(foe).unwrap().hp).into()
        });
        scenario.hit(1);
        assert_near(
            f64::from(scenario.view().foes().next().unwrap().odds_against().mean) / 100.0,
            damage,
            1.0,
        );
        (damage, scenario.item(sword).unknown_affix_count())
    };
    let plain = dealt("", "post").0;
    for (affixes, foe, times, unknown) in [
        ("+post-bane", "post", 2.0, 0),
        ("+post-bane", "follower", 1.0, 1),
        ("+embers", "post", 1.5, 0),
        ("+embers", "brazier", 1.0, 1),
        ("+post-bane+embers", "post", 2.0, 1),
    ] {
        let (damage, left) = dealt(affixes, foe);
        assert_near(damage / plain, times, 0.06);
        assert_eq!(left, unknown, "{affixes} against {foe}");
    }
}

#[test]
fn acid_harms_only_the_mundane_and_one_scroll_undoes_it_all() {
    let mut scenario = trial_ground();
    let sword = scenario.put_on("longsword+sharp=2+enchanted=3");
    let (mundane, whole) =
        (scenario.edge(sword).0, scenario.view().combat_stats().strike.unwrap().damage);
    assert_eq!(scenario.read_on("scroll-of-restore-item", sword), Err(Refusal::NothingToWorkOn));
    scenario.hunter("etcher", 'A');
    scenario.hit(3);
    assert_eq!(
        (scenario.edge(sword), scenario.view().combat_stats().strike.unwrap().damage),
        ((mundane - 3, 3), whole - 3)
    );
    assert_eq!(
        scenario.read_on("scroll-of-greater-enchantment", sword),
        Err(Refusal::NothingToWorkOn)
    );
    scenario.read_on("scroll-of-restore-item", sword).unwrap();
    assert_eq!(scenario.edge(sword), (mundane, 3));
}

#[test]
fn disenchantment_harms_only_the_magical_and_is_undone_step_by_step_up_to_the_original() {
    let mut scenario = trial_ground();
    let sword = scenario.put_on("longsword+sharp=2+enchanted=12");
    let mundane = scenario.edge(sword).0;
    scenario.hunter("leech", 'A');
    scenario.hit(20);
    assert_eq!(scenario.edge(sword), (mundane, 0));
    assert_eq!(scenario.read_on("scroll-of-restore-item", sword), Err(Refusal::NothingToWorkOn));

    let mut steps = Vec::new();
    while scenario.read_on("scroll-of-greater-enchantment", sword).is_ok() {
        steps.push(scenario.edge(sword).1);
    }
    assert!(steps.len() > 2 && steps.is_sorted_by(|before, after| before < after), "{steps:?}");
    assert_eq!(scenario.edge(sword), (mundane, 12));
}

#[test]
fn durable_gear_resists_both_and_so_shows_itself() {
    for foe in ["etcher", "leech"] {
        let mut scenario = trial_ground();
        let sword = scenario.put_on("longsword+enchanted=3+durable");
        scenario.hunter(foe, 'A');
        scenario.hit(5);
        assert_eq!((scenario.edge(sword), scenario.item(sword).unknown_affix_count()), ((0, 3), 0));
    }
}

#[test]
fn no_scroll_takes_an_enchantment_past_15() {
    let mut scenario = trial_ground();
    let sword = scenario.put_on("longsword");
    while scenario.read_on("scroll-of-enchant-weapon", sword).is_ok() {}
    assert!((5..=15).contains(&scenario.edge(sword).1));
    let mut item = item("longsword+enchanted=14");
    item.enchant(&RULES, 9, u8::MAX);
    assert_eq!(item.bonuses(&RULES).damage, 15);
}

#[test]
fn a_binding_curse_holds_until_a_scroll_breaks_it() {
    let mut scenario = trial_ground();
    let (shield, sword) =
        (scenario.put_on("buckler+leaden+brawn"), scenario.put_on("falchion+leaden"));
    let (maul, club, other) =
        (scenario.give("foundry-maul"), scenario.give("club"), scenario.give("kite-shield"));
    let equip = |item| Command::Equip { item, replace: None };
    let ways_out = [
        Command::Unequip { item: shield },
        Command::Drop { item: sword, count: None },
        equip(maul),
        equip(club),
        equip(other),
    ];
    assert!(
        ways_out.iter().all(|way| matches!(scenario.view().check(way), Err(Refusal::Bound(_))))
    );
    assert_eq!(scenario.view().props().get(prop::SPEED), -4);

    let scroll = scenario.give("scroll-of-curse-breaking");
    scenario.act(Command::use_item(scroll));
    assert!(ways_out.iter().all(|way| scenario.view().check(way).is_ok()));
    assert_eq!(
        (scenario.view().props().get(prop::SPEED), scenario.item(shield).feeling()),
        (0, Some(ItemFeeling::Faint))
    );
}

#[test]
fn a_trigger_shows_its_affix_and_an_ability_comes_and_goes_with_its_gear() {
    let mut scenario = trial_ground();
    let club = scenario.put_on("club+jinx+spitting");
    assert_eq!(
        (scenario.item(club).unknown_affix_count(), scenario.view().abilities().count()),
        (1, 1)
    );
    scenario.hunter("post", 'A');
    scenario.hit(1);
    assert_eq!(scenario.item(club).unknown_affix_count(), 0);
    scenario.act(Command::Unequip { item: club });
    assert_eq!(scenario.view().abilities().count(), 0);
}

#[test]
fn a_warrior_may_wield_a_second_one_handed_weapon_in_place_of_a_shield_for_one_more_blow() {
    let mut novice = Scenario::new(ROOM);
    let item = novice.give("dagger");
    assert_eq!(novice.attempt(Command::DualWield { item }), Err(Refusal::CannotDualWield));

    let mut scenario =
        Scenario::with(ROOM, &Build { skills: vec![(id("fighting"), 9)], ..build("human") });
    let (big, mace) = (scenario.give("greatsword"), scenario.give("mace+extra-blows=3"));
    assert_eq!(scenario.attempt(Command::DualWield { item: big }), Err(Refusal::CannotDualWield));
    scenario.finish(Command::DualWield { item: mace });
    scenario.arena.grant(scenario.player, prop::ACCURACY, 500);
    scenario.hunter("post", 'A');
    assert_eq!((scenario.act(SWING), scenario.view().props().get(prop::BLOCK)), (Aut(14), 0));
    while scenario.count(|event| matches!(event, Event::Missed { .. })) > 0 {
        scenario.act(SWING);
    }
    let weapons = scenario.view().events().iter().filter_map(|event| {
        if let Event::Hit { with: AttackKind::Weapon(kind), .. } = event {
            Some(RULES.key(*kind))
        } else {
            None
        }
    });
    assert_eq!(weapons.collect::<Vec<_>>(), ["falchion", "falchion", "mace"]);

    scenario.finish(Command::Equip { item: big, replace: None });
    assert_eq!(
        (
            scenario.view().held(mace).unwrap().slot,
            scenario.view().combat_stats().strike.unwrap().count
        ),
        (None, 2)
    );
}

#[test]
fn rules_hide_gear_by_kind_feeling_or_affix_but_unknown_magic_and_artifacts_only_when_told() {
    let (artifact, entry) = RULES
        .artifacts
        .iter()
        .find(|(_, artifact)| RULES.key(RULES[artifact.base].class) == "weapon")
        .unwrap();
    let mut scenario = Scenario::new(ROOM);
    let things =
        ["dagger", "dagger+rusty", "club+silver", "dagger+rusty+slay-orc", RULES.key(artifact)]
            .map(|spec| scenario.pick_up(spec));
    let hidden = |rule: IgnoreRule| {
        let mut trial = scenario.clone();
        assert_eq!(trial.act(rule.command(&RULES, true)), Aut(0));
        let hidden = things.map(|letter| u8::from(trial.view().ignores(&trial.item(letter))));
        trial.act(rule.command(&RULES, false));
        assert!(trial.view().ignore_rules().is_empty());
        hidden
    };
    let (none, weapons) = (IgnoreRule::default(), Some(id("weapon")));
    assert_eq!(hidden(IgnoreRule::of_kind(id("dagger"))), [1, 1, 0, 0, 0]);
    assert_eq!(hidden(IgnoreRule { feeling: Some(ItemFeeling::Average), ..none }), [1, 1, 1, 0, 0]);
    assert_eq!(hidden(IgnoreRule { affix: Some(id("rusty")), ..none }), [0, 1, 0, 0, 0]);
    assert_eq!(
        hidden(IgnoreRule { affix: Some(id("silver")), class: weapons, ..none }),
        [0, 0, 1, 0, 0]
    );
    assert_eq!(hidden(IgnoreRule { class: weapons, even_unknown: true, ..none }), [1, 1, 1, 1, 0]);
    assert_eq!(
        hidden(IgnoreRule { affix: Some(id("slay-orc")), even_unknown: true, ..none }),
        [0; 5]
    );
    assert_eq!(
        hidden(IgnoreRule { kind: Some(entry.base), feeling: Some(ItemFeeling::Unique), ..none }),
        [0, 0, 0, 0, 1]
    );
    assert_eq!(scenario.attempt(none.command(&RULES, true)), Err(Refusal::EmptyRule));

    scenario.act(IgnoreRule::of_kind(id("dagger")).command(&RULES, true));
    scenario.arena.add_item(scenario.at('B'), item("dagger"));
    assert_eq!(scenario.view().tile(scenario.at('B')).unwrap().layer, TileLayer::Ground);
}

#[test]
fn a_rod_refills_with_time_an_evocable_with_kills_and_a_deck_is_gone_with_its_last_card() {
    let mut scenario = trial_ground();
    scenario.hunter("post", 'B');
    let [rod, horn, deck] =
        ["rod-of-trial", "horn-of-trial", "deck-of-trial"].map(|key| scenario.give(key));
    let charges =
        |scenario: &Scenario| [rod, horn].map(|letter| scenario.item(letter).charges.unwrap());
    for letter in [horn, rod, rod] {
        scenario.act(Command::use_item(letter));
    }
    assert_eq!(
        (charges(&scenario), scenario.attempt(Command::use_item(rod))),
        ([0, 0], Err(Refusal::Spent))
    );
    for (turns, expected) in [(7, [0, 0]), (1, [1, 0]), (50, [2, 0])] {
        scenario.arena.pass(Aut::turns(turns));
        assert_eq!(charges(&scenario), expected);
    }
    scenario.arena.grant(scenario.player, prop::DAMAGE, 500);
    for expected in [[2, 0], [2, 1]] {
        scenario.spawn("rat", 'A', tickdelve_sim::Awareness::Asleep);
        scenario.act(SWING);
        assert_eq!(charges(&scenario), expected);
    }

    let drawn = |seed| {
        let mut trial = scenario.trial(seed);
        trial.act(Command::use_item(deck));
        trial.view().statuses().next().unwrap().id
    };
    assert_eq!((0..20).map(drawn).collect::<BTreeSet<_>>().len(), 2);
    scenario.act(Command::use_item(deck));
    scenario.act(Command::use_item(deck));
    assert!(scenario.view().held(deck).is_none());
}
