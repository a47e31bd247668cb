//! The article on a god.

use super::{Article, Teller, labelled, when};
use crate::grammar::{capitalised, counted, list};
use crate::schema::{Boon, Conduct, Effect, God};
use crate::{Id, Rules, Vars};

pub fn god(rules: &Rules, id: Id<God>) -> Article {
    let god = &rules[id];
    let mut article = Article::new(rules, id, &god.description);
    article.title = format!("{} {}", god.name, god.title);
    let deeds =
        |conducts: &[Conduct]| list(conducts.iter().map(|conduct| conduct.text.clone()), "and");
    article.section([god.summary.clone()]);
    article.section([
        labelled("Likes", deeds(&god.likes)),
        labelled("Forbids", deeds(&god.dislikes)),
        god.decay
            .map(|turns| format!("A point of piety fades every {}.", counted(turns.get(), "turn")))
            .unwrap_or_default(),
    ]);
    for own in &god.boons {
        let from = own
            .rank
            .checked_sub(1)
            .and_then(|rank| rules.tuning.religion.ranks.get(usize::from(rank)));
        let heading = from.map_or("From the start:".to_owned(), |piety| {
            format!("From rank {} (piety {piety}):", own.rank)
        });
        article.section([heading].into_iter().chain(boon(rules, own, 0, &Vars::default())));
    }
    let refused =
        rules.species.iter().filter(|&(species, _)| rules.objection(id, species).is_some());
    article.section([
        format!("Its abilities grow with piety, level and {}.", rules[god.power_from].name),
        format!("If you leave: {}", wrath(rules, id)),
        labelled("Refuses", list(refused.map(|(_, species)| species.name.clone()), "and")),
    ]);
    article
}

/// What befalls one who leaves, as a paragraph.
pub fn wrath(rules: &Rules, id: Id<God>) -> String {
    let told = rules[id].wrath.iter().map(|effect| match effect {
        Effect::Status { id, .. } if !rules[*id].description.is_empty() => {
            format!("You are {}. {}", rules[*id].name, rules[*id].description)
        }
        _ => format!(
            "Its wrath {}.",
            Teller::in_general(rules, "level").effects(std::slice::from_ref(effect), "you")
        ),
    });
    told.collect::<Vec<_>>().join(" ")
}

/// What one boon gives, in paragraphs. `abilities` holds the level and the power that those are used
/// with. Any number that is 0 is taken as unknown, and is named instead.
pub fn boon(rules: &Rules, boon: &Boon, piety: u8, abilities: &Vars) -> Vec<String> {
    let teller = Teller {
        power: "piety",
        ..Teller::knowing(rules, &Vars { power: piety.into(), ..*abilities })
    };
    let mut lines = vec![boon.text.clone()];
    if boon.text.is_empty() {
        lines.push(when(!boon.props.is_empty(), capitalised(&teller.grants(&boon.props)) + "."));
        lines.extend(boon.triggers.iter().map(|trigger| teller.trigger(trigger, "you")));
        lines.push(labelled("Once", teller.effects(&boon.then, "you")));
    }
    let teller = Teller::knowing(rules, abilities);
    lines.extend(
        boon.abilities
            .iter()
            .map(|&id| format!("{}. {}", capitalised(&rules[id].name), teller.ability(&rules[id]))),
    );
    lines.retain(|line| !line.is_empty());
    lines
}
