//! The article on a god.

use super::numbers::{Draft, Number, Viewer};
use super::{Article, Describer, labelled, sentence, when};
use crate::grammar::{capitalised, counted, list};
use crate::schema::{Boon, Conduct, God};
use crate::{Formula, Id, Rules, Vars};

/// Each boon is given as it is on arrival. The reader's power is what they add to its abilities.
pub fn god(rules: &Rules, id: Id<God>, reader: Option<&Viewer>) -> Article {
    let (god, draft) = (&rules[id], Draft::new(rules, reader));
    let mut article = Article::new(rules, id, &god.description);
    article.title = format!("{} {}", god.name, god.title);
    let deeds =
        |conducts: &[Conduct]| list(conducts.iter().map(|conduct| conduct.text.clone()), "and");
    article.section([god.summary.clone()]);
    article.section([
        when(
            god.fee != Formula::default(),
            format!("Joining costs {} gold.", draft.describer().amount(&god.fee)),
        ),
        labelled("Likes", deeds(&god.likes)),
        labelled("Forbids", deeds(&god.dislikes)),
        god.decay
            .map(|turns| format!("A point of piety fades every {}.", counted(turns.get(), "turn")))
            .unwrap_or_default(),
    ]);
    for boon in &god.boons {
        let from = boon
            .rank
            .checked_sub(1)
            .and_then(|rank| rules.tuning.religion.ranks.get(usize::from(rank)));
        let heading = from.map_or("From the start:".to_owned(), |piety| {
            format!("From rank {} (piety {piety}):", boon.rank)
        });
        let (describer, piety) =
            (draft.describer(), *from.unwrap_or(&rules.tuning.religion.first_piety));
        let base =
            rules.tuning.religion.power.value(&Vars { power: piety.into(), ..describer.vars() });
        let value = (base + reader.map_or(0, |reader| reader.vars.power)).max(1);
        let describer = Describer {
            power: Number { name: "its power", value, ..describer.level },
            ..describer
        };
        article.section([heading].into_iter().chain(boon_lines(describer, boon, piety)));
    }
    let refused =
        rules.species.iter().filter(|&(species, _)| rules.god_refusal(id, species).is_some());
    article.section([
        format!("Each boon is shown as it is when you gain it. The abilities grow with piety, level and {}.", rules[god.power_from].name),
        format!("If you leave: {}", wrath_text(draft.describer(), id)),
        labelled("Refuses", list(refused.map(|(_, species)| species.name.clone()), "and")),
    ]);
    draft.finish(article)
}

/// What befalls one who leaves, as a paragraph.
pub fn wrath(rules: &Rules, id: Id<God>, reader: &Viewer) -> String {
    wrath_text(Draft::new(rules, Some(reader)).describer(), id)
}

fn wrath_text(describer: Describer<'_>, id: Id<God>) -> String {
    let rules = describer.rules;
    let told = rules[id].wrath.iter().map(|effect| match effect.status() {
        Some(id) if !rules[id].description.is_empty() => {
            format!("You are {}. {}", rules[id].name, rules[id].description)
        }
        Some(_) | None => {
            format!("Its wrath {}.", describer.effects(std::slice::from_ref(effect), "you"))
        }
    });
    told.collect::<Vec<_>>().join(" ")
}

/// What one boon gives at this piety, in paragraphs. The reader's power is that of its abilities.
pub fn boon(rules: &Rules, boon: &Boon, piety: u8, reader: &Viewer) -> Vec<String> {
    let draft = Draft::new(rules, Some(reader));
    let power = Number::known("its power", reader.vars.power);
    boon_lines(Describer { power, ..draft.describer() }, boon, piety)
}

fn boon_lines(abilities: Describer<'_>, boon: &Boon, piety: u8) -> Vec<String> {
    let rules = abilities.rules;
    let describer = Describer { power: Number::known("piety", piety.into()), ..abilities };
    let mut lines = vec![boon.text.clone()];
    if boon.text.is_empty() {
        lines.push(when(!boon.props.is_empty(), capitalised(&describer.grants(&boon.props)) + "."));
        lines.extend(boon.triggers.iter().map(|trigger| describer.trigger(trigger, "you")));
        lines.push(sentence("Once, it", describer.effects(&boon.then, "you")));
    }
    let describer = Describer { user: "you", ..abilities };
    lines.extend(
        boon.abilities.iter().map(|&id| {
            format!("{}. {}", capitalised(&rules[id].name), describer.ability(&rules[id]))
        }),
    );
    lines.retain(|line| !line.is_empty());
    lines
}
