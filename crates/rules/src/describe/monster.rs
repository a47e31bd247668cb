//! The article on a kind of monster.

use super::effect::TARGET;
use super::numbers::{Draft, Health, Number, Viewer};
use super::{Article, Describer, labelled, names, when, whereabouts};
use crate::grammar::{capitalised, list, third_person};
use crate::schema::{ActionCosts, Attack, MonsterKind};
use crate::{Energy, FineAut, Id, Prop, Props, Rules, prop};

/// Given as totals, and so left out of the traits.
const TOTALS: [Prop; 5] = [prop::MAX_HP, prop::AC, prop::EV, prop::ACCURACY, prop::WILL];

pub fn monster(rules: &Rules, id: Id<MonsterKind>, reader: Option<&Viewer>) -> Article {
    monster_instance(rules, id, rules[id].level.into(), rules.monster_props(id), reader)
}

/// The sorts of creature that it belongs to, for a search.
pub(super) fn keywords(rules: &Rules, id: Id<MonsterKind>) -> Vec<&str> {
    let flags =
        rules.monster_props(id).iter().filter(|&(prop, amount)| rules[prop].flag && amount > 0);
    flags.map(|(prop, _)| rules[prop].name.as_str()).filter(|name| !name.contains(' ')).collect()
}

/// One monster of a kind, with its own level and properties. The reader is its foe.
pub fn monster_instance(
    rules: &Rules,
    id: Id<MonsterKind>,
    level: i32,
    props: &Props,
    reader: Option<&Viewer>,
) -> Article {
    let (kind, draft) = (&rules[id], Draft::new(rules, reader));
    let (own_level, most) = (Number::known("its level", level), props.get(prop::MAX_HP));
    let describer = Describer {
        level: own_level,
        power: own_level,
        user: "itself",
        own_health: Some(Health { left: most, most }),
        foes_health: draft.readers_health(),
        ..draft.describer()
    };
    let totals = TOTALS.map(|prop| format!("{} {}", rules[prop].name, props.get(prop)));

    let mut article = Article::new(rules, id, &kind.description);
    article.section([format!("Level {level}: {}.", totals.join(", ")), pace(kind)]);

    let attacks = kind.attacks.iter().map(|attack| attack_line(describer, attack));
    let extra = props.get(prop::BLOWS).max(0) as usize;
    let blows = (kind.attacks.len() + extra).min(rules.tuning.time.most_blows.into());
    let round = match blows {
        _ if kind.attacks.is_empty() => "It has no melee attack.".to_owned(),
        _ => when(blows > 1, format!("Each round of melee holds {blows} blows.")),
    };
    article.section(attacks.chain([round]));
    article.section(
        kind.abilities.iter().map(|&id| {
            format!("{}. {}", capitalised(&rules[id].name), describer.ability(&rules[id]))
        }),
    );
    article.section(kind.triggers.iter().map(|trigger| describer.trigger(trigger, "itself")));
    article.section(
        describer.traits(&kind.props, |prop| prop != prop::BLOWS && !TOTALS.contains(&prop)),
    );

    let band =
        kind.band.iter().map(|member| describer.some(&member.count, &rules[member.monster].name));
    article.section([
        labelled("Never leaves", names(rules, &kind.habitat, "or")),
        labelled("Comes with", list(band, "and")),
        whereabouts(kind.found),
        labelled("Native to", names(rules, &kind.native_to, "and")),
    ]);
    draft.finish(article)
}

fn pace(kind: &MonsterKind) -> String {
    if kind.speed == 0 {
        return "Speed 0: it never acts.".to_owned();
    }
    let turns = |percent: u16| FineAut(u32::from(percent) * 100 / u32::from(kind.speed));
    let ActionCosts { step, swim, attack, ability } = kind.costs;
    let costs =
        [("Moving", step), ("Swimming", swim), ("Attacking", attack), ("An ability", ability)];
    let unusual = costs
        .into_iter()
        .filter(|cost| cost.1 != 100)
        .map(|(action, percent)| format!(" {action} costs {percent}%: {} turns.", turns(percent)));
    format!(
        "Speed {} (normal is {}): an action every {} turns.{}",
        kind.speed,
        Energy::ACTION.0,
        turns(100),
        unusual.collect::<String>(),
    )
}

fn attack_line(describer: Describer<'_>, attack: &Attack) -> String {
    let harm = attack.harm.map(|harm| format!(" {}", describer.rules[harm].name));
    let effects = describer.effects(&attack.effects, TARGET);
    format!(
        "It {} you for up to {}{} damage.{}",
        third_person(&attack.verb),
        attack.damage,
        harm.unwrap_or_default(),
        when(!effects.is_empty(), format!(" A hit also {effects}.")),
    )
}
