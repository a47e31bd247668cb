//! All that is known of one cell: the creature, the items and the ground.

use tickdelve_rules::grammar::{capitalised, counted, third_person};
use tickdelve_rules::schema::AuraTargets;
use tickdelve_rules::{Aut, Energy, describe};
use tickdelve_sim::{AttackKind, Creature, StrikeOdds, View};
use tickdelve_worldgen::Pos;

use crate::describe::character::{behaviour, creature_picture, status_labels};
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog};
use crate::key::Key;
use crate::pages::character::{self, fact};
use crate::pages::{gods, ignoring, item};
use crate::picture::Picture;
use crate::text::{Ink, Text, bar, faint, joined, plain, strong, tint};

pub(super) fn cell(view: View<'_>, pos: Pos) -> Dialog {
    if let Some(creature) = view.creature_at(pos) {
        return creature_page(view, creature);
    }
    let is_bare = view.pile(pos).next().is_none() && view.cloud_at(pos).is_none();
    if let Some(god) = view.altar_at(pos).filter(|_| is_bare) {
        return gods::altar(view, god);
    }
    if pos == view.pos() && is_bare {
        return character::sheet(view);
    }
    let Some(terrain) = view.terrain_at(pos) else {
        return Dialog::default().unless_empty("You have not seen that place.");
    };
    let ground = describe::terrain(view.rules(), terrain, Some(&view.reader(1)));
    let pile: Vec<_> = view.pile(pos).collect();
    let mut dialog =
        Dialog::new(pile.last().map_or(ground.title.clone(), |top| capitalised(&top.name())))
            .with_picture(pile.last().map_or_else(
                || Picture::of(view.rules(), terrain),
                |top| Picture::item(view.rules(), top),
            ));
    for (depth, item) in pile.iter().rev().enumerate() {
        if depth > 0 {
            dialog.section(capitalised(&item.name()));
        }
        item::explain(view, item, None, &mut dialog);
    }
    if let Some(choice) = pile.last().and_then(|top| ignoring::offer(view, top)) {
        dialog.button(Key::Char('I'), "ignore", choice);
    }
    if pile.is_empty() {
        dialog.paragraphs(ground.lines);
    }
    let stair = view.stairs().iter().find(|stair| stair.pos == pos);
    if let Some(depth) = view.depth_below(pos) {
        dialog.text(fact("Leads to", strong(format!("depth {depth}")).into()));
    }
    if let Some(toll) = stair.and_then(|stair| view.toll(stair.branch?)) {
        dialog.text(fact(
            "Toll",
            strong(describe::item_requirement(view.rules(), toll, toll.count)).into(),
        ));
    }
    cloud_and_aura(view, pos, &mut dialog);
    if let Some(god) = view.altar_at(pos) {
        dialog.button(Key::Char('^'), "the altar's god", Choice::Open(GamePage::Altar(god).into()));
    }
    dialog
}

/// The cloud and the aura over a cell.
fn cloud_and_aura(view: View<'_>, pos: Pos, dialog: &mut Dialog) {
    let rules = view.rules();
    if let Some(cloud) = view.cloud_at(pos) {
        let harm = if view.harmful_cloud_at(pos).is_some() { "" } else { ", harmless to you" };
        dialog.section(format!("A cloud of {}{harm}", rules[cloud].name));
        let reader = view.cloud_power_at(pos).map(|power| view.reader(power));
        dialog.paragraphs(
            describe::cloud(rules, cloud, reader.as_ref())
                .lines
                .into_iter()
                .filter(|line| !line.is_empty()),
        );
    }
    if let Some(aura) = view.aura_at(pos) {
        let whom = match aura.affects {
            AuraTargets::Everyone => "everyone",
            AuraTargets::Foes => "every foe of its owner",
            AuraTargets::Friends => "every friend of its owner",
        };
        dialog.section(format!("In an aura: {whom} is {}", rules[aura.status].name));
        dialog.text(plain(describe::active_status(rules, aura.status, &view.reader(1), None)));
    }
}

fn creature_page(view: View<'_>, creature: Creature<'_>) -> Dialog {
    let rules = view.rules();
    let mut dialog =
        Dialog::new(format!("{}, level {}", capitalised(creature.noun()), creature.level()))
            .with_picture(creature_picture(rules, creature));
    let (hp, most) = (creature.hp(), creature.max_hp());
    let statuses = status_labels(view, creature);
    let health = [
        strong(format!("{hp}/{most}")).into(),
        bar(hp, 0, most, 20, Ink::of_health(hp, most)),
        behaviour(creature).into(),
    ];
    dialog.text(fact("Health", joined(health.into_iter().chain(statuses), " ")));
    let Some(kind) = creature.kind() else { return dialog };

    let speed = format!("{}.{:02}", creature.speed() / 100, creature.speed() % 100);
    let speed = speed.trim_end_matches('0').trim_end_matches('.');
    let energy = format!(
        " energy a turn. It holds {}, and acts at {}.",
        creature.energy().0,
        Energy::ACTION.0
    );
    dialog.text(fact("Speed", strong(speed) + plain(energy)));
    let costs = rules[kind].costs;
    let costs = [
        ("move", costs.step),
        ("swim", costs.swim),
        ("attack", costs.attack),
        ("ability", costs.ability),
    ];
    let cost = |(action, percent): (&str, u16)| {
        let tenths = i32::from(percent) * Energy::ACTION.0 / 10;
        let energy = if tenths % 10 == 0 {
            (tenths / 10).to_string()
        } else {
            format!("{}.{}", tenths / 10, tenths % 10)
        };
        plain(format!("{action} ")) + strong(energy)
    };
    dialog.text(fact("Energy costs", joined(costs.map(cost), ", ")));
    if creature.is_foe() {
        odds(view, creature, &mut dialog);
    }
    cloud_and_aura(view, creature.pos(), &mut dialog);
    dialog.gap();
    let reader = creature.is_foe().then(|| view.reader(1));
    let level = creature.level();
    dialog.paragraphs(
        describe::monster_instance(rules, kind, level, creature.props(), reader.as_ref()).lines,
    );
    dialog
}

fn odds(view: View<'_>, foe: Creature<'_>, dialog: &mut Dialog) {
    let rules = view.rules();
    let chances = |odds: &StrikeOdds| {
        strong(format!("{}%", odds.hit)) + plain(" for ") + strong(odds.damage.to_string())
    };
    let to_kill = |count: Option<u32>, noun: &str, whom: &str| -> Text {
        match count {
            Some(count) => {
                plain("about ") + strong(counted(count, noun)) + plain(format!(" to kill {whom}"))
            }
            None => faint(format!("not enough to hurt {whom}")).into(),
        }
    };
    let yours = foe.odds_against();
    let noun = if view.missile_strike(None).is_some() { "shot" } else { "blow" };
    let verdict = to_kill(yours.strikes_to_deal(foe.hp()), noun, "it");
    dialog.text(fact("You hit", joined([chances(&yours), verdict], ": ")));

    let mut round = StrikeOdds::default();
    let mut blows: Vec<(String, Text, u32)> = Vec::new();
    for (strike, odds) in foe.strikes() {
        round.mean += odds.mean;
        let verb = match strike.with {
            AttackKind::Attack(kind, which) => {
                rules[kind].attacks.get(usize::from(which)).map(|attack| attack.verb.as_str())
            }
            AttackKind::Weapon(_) => None,
        };
        let (label, chances) =
            (format!("It {}", third_person(verb.unwrap_or("hit"))), chances(&odds));
        match blows.iter_mut().find(|blow| blow.0 == label && blow.1 == chances) {
            Some(blow) => blow.2 += 1,
            None => blows.push((label, chances, 1)),
        }
    }
    let last = blows.len();
    for ((label, mut chances, count), number) in blows.into_iter().zip(1..) {
        if count > 1 {
            chances += plain(format!(" ×{count}"));
        }
        let verdict =
            (number == last).then(|| to_kill(round.strikes_to_deal(view.hp()), "round", "you"));
        dialog.text(fact(&label, joined([chances].into_iter().chain(verdict), ": ")));
    }
    if let Some(odds) = foe.stab_odds() {
        let kills = if odds.damage.low >= foe.hp() { ", which kills it" } else { "" };
        dialog.text(fact("A stab deals", strong(odds.damage.to_string()) + plain(kills)));
    }
    if let Some(chance) = foe.notice_chance() {
        dialog
            .text(fact("Notices you", strong(format!("{chance}%")) + plain(" each time it acts")));
    }
    if let Some((ability, _)) = foe.windup() {
        let left = foe.windup_left().map(|left| format!(", which lands in {left} turns"));
        dialog.text(fact(
            "Winding up",
            tint(&rules[ability].name, Ink::Bad) + plain(left.unwrap_or_default()),
        ));
    }
    if let Some(left) = foe.open_for() {
        dialog.text(fact(
            "Open",
            plain(format!("for {left} turns. It cannot dodge or block, and takes more damage."))
                .into(),
        ));
    }
    let abilities = foe.kind().into_iter().flat_map(|kind| &rules[kind].abilities);
    let resting = abilities
        .filter(|&&id| foe.cooldown(id) > Aut::ZERO)
        .map(|&id| plain(format!("{} in {}", rules[id].name, foe.cooldown(id))).into());
    let resting = joined(resting, ", ");
    if !resting.is_empty() {
        dialog.text(fact("Ready again", resting));
    }
}
