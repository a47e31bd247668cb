//! The gods: all of them, one at its altar, and the one that is worshipped.

use tickdelve_rules::grammar::counted;
use tickdelve_rules::schema::{Conduct, God};
use tickdelve_rules::{Id, describe, grammar};
use tickdelve_sim::{Command, Faith, Refusal, View};

use crate::describe::character::stars;
use crate::dialog::page::GamePage;
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::pages::character::fact;
use crate::pages::places;
use crate::picture::Picture;
use crate::text::{Ink, bar, faint, joined, picture, plain, strong, tint};

/// The way to the altar of a god, if one has been seen, and where that is in words.
pub(super) fn way_to_altar(view: View<'_>, god: Id<God>) -> Option<(Command, String)> {
    let here = view.landmarks().iter().find(|&&pos| view.altar_at(pos) == Some(god));
    here.map(|&to| (Command::Travel { to }, places::bearing(view.pos(), to))).or_else(|| {
        let rules = view.rules();
        let (place, pos, _) =
            view.landmarks_elsewhere().find(|landmark| landmark.2 == rules[god].altar)?;
        Some((Command::go_to(rules, place, Some(pos)), places::whereabouts(rules, place)))
    })
}

pub(super) fn list(view: View<'_>) -> Dialog {
    let rules = view.rules();
    let title = if view.faith().is_some() { "The gods" } else { "You have no god" };
    let mut dialog = Dialog::new(title).unless_empty("This world has no gods.");
    let (first, last) = rules.tuning.religion.altars;
    dialog.text(faint(format!(
        "Each has one altar at depths {first} to {last}. Pray there to join."
    )));
    let mut gods: Vec<_> = rules.gods.iter().collect();
    gods.sort_by_key(|(_, god)| &god.name);
    for (id, god) in gods {
        let (objection, way) = (rules.god_refusal(id, view.species()), way_to_altar(view, id));
        let state = match &way {
            _ if view.faith().is_some_and(|faith| faith.god == id) => tint("your god", Ink::Good),
            _ if objection.is_some() => tint("refuses you", Ink::Disabled),
            Some((_, place)) => plain(format!("altar: {place}")),
            None => faint("altar not found"),
        };
        let name = picture(rules, id)
            + tint(&god.name, Ink::Content(god.colour)).bold()
            + plain(format!(" {}", god.title));
        let page = Choice::Open(GamePage::Altar(id).into());
        let entry = Entry::new(dialog.next_letter(), name, page.clone())
            .aside(state)
            .detail(plain(&god.summary))
            .detail(tint(objection.unwrap_or_default(), Ink::Warning))
            .button(Key::Enter, "read", page);
        dialog.entry(way.into_iter().fold(entry, |entry, way| {
            entry.button(Key::Tab, "go to the altar", Choice::Send(way.0))
        }));
    }
    dialog
}

/// The article, with the offer to join for one who stands at the altar.
pub(super) fn altar(view: View<'_>, god: Id<God>) -> Dialog {
    let (rules, is_underfoot) = (view.rules(), view.altar_at(view.pos()) == Some(god));
    let reader = view.reader(view.props().get(rules[god].power_from));
    let article = describe::god(rules, god, Some(&reader));
    let mut dialog = Dialog::new(article.title).with_picture(Picture::of(rules, god));
    let pray = Command::Pray { force: false };
    let obstacle = match view.check(&pray) {
        _ if !is_underfoot => rules.god_refusal(god, view.species()),
        Ok(()) | Err(Refusal::Confirm(_)) => {
            dialog.button(Key::Enter, &format!("worship {}", rules[god].name), Choice::Send(pray));
            None
        }
        Err(refusal) => Some(refusal.to_string()),
    };
    if let Some(words) = obstacle {
        dialog.text(tint(words, Ink::Warning).bold());
        dialog.gap();
    }
    for line in article.lines {
        if line.ends_with(':') { dialog.heading(line) } else { dialog.text(plain(line)) }
    }
    if is_underfoot {
        dialog.button(Key::Char('>'), "on to the stairs", Choice::Send(Command::Descend));
    } else if let Some((way, _)) = way_to_altar(view, god) {
        dialog.button(Key::Tab, "go to the altar", Choice::Send(way));
    }
    dialog
}

pub(super) fn faith(view: View<'_>) -> Dialog {
    let Some(faith) = view.faith() else { return list(view) };
    let (rules, god) = (view.rules(), &view.rules()[faith.god]);
    let mut dialog = Dialog::new(format!("{} {}", god.name, god.title))
        .with_picture(Picture::of(rules, faith.god));
    dialog.text(tint(&god.description, Ink::Bright));
    dialog.gap();
    rank_and_piety(view, faith, &mut dialog);
    for (label, conducts) in [("Likes", &god.likes), ("Forbids", &god.dislikes)] {
        let deeds =
            grammar::list(conducts.iter().map(|conduct: &Conduct| conduct.text.clone()), "and");
        if !deeds.is_empty() {
            dialog.text(fact(label, plain(deeds).into()));
        }
    }
    for companion in view.creatures().filter(|creature| creature.is_companion()) {
        let health = format!(
            ", level {}, health {}/{}",
            companion.level(),
            companion.hp(),
            companion.max_hp()
        );
        dialog.text(fact("Companion", strong(companion.noun()) + plain(health)));
    }
    let (strength, arts) = view.companion_growth();
    let meals = (strength > 0).then(|| format!("strength +{strength}")).into_iter();
    let meals = grammar::list(meals.chain(arts.into_iter().map(str::to_owned)), "and");
    if !meals.is_empty() {
        dialog.text(fact("It has gained", plain(meals).into()));
    }
    boons(view, faith, &mut dialog);
    dialog.section("If you leave");
    dialog.text(plain(describe::wrath(rules, faith.god, &view.reader(1))));
    if view.outcome().is_none() {
        dialog.button(Key::Char('a'), "abilities", Choice::Open(GamePage::Abilities.into()));
        dialog.button(Key::Char('g'), "other gods", Choice::Open(GamePage::Gods.into()));
        dialog.button(Key::Char('R'), "renounce", Choice::Send(Command::Renounce { force: false }));
    }
    dialog
}

fn rank_and_piety(view: View<'_>, faith: Faith, dialog: &mut Dialog) {
    let (rules, religion, god) =
        (view.rules(), &view.rules().tuning.religion, &view.rules()[faith.god]);
    let rank = faith.rank(rules);
    let next =
        religion.ranks.get(usize::from(rank)).map(|piety| format!("the next at piety {piety}"));
    let rank = [
        strong(rank.to_string()).into(),
        stars(rules, faith),
        faint(next.unwrap_or_default()).into(),
    ];
    dialog.text(fact("Rank", joined(rank, " ")));
    let fading = god.decay.map(|turns| format!("1 fades every {}", counted(turns.get(), "turn")));
    let piety = [
        strong(faith.piety.to_string()).into(),
        bar(faith.piety.into(), 0, religion.most_piety.into(), 20, Ink::Content(god.colour)),
        faint(fading.unwrap_or_default()).into(),
    ];
    dialog.text(fact("Piety", joined(piety, " ")));
    let source = format!(" from piety, level and {}", rules[god.power_from].name);
    dialog.text(fact("Power", strong(view.divine_power().to_string()) + faint(source)));
}

/// Each is told as it is now or, if it is still to come, as it would be on arrival.
fn boons(view: View<'_>, faith: Faith, dialog: &mut Dialog) {
    let (rules, rank) = (view.rules(), faith.rank(view.rules()));
    let reader = view.reader(view.divine_power());
    let mut boons: Vec<_> = rules[faith.god].boons.iter().collect();
    boons.sort_by_key(|boon| boon.rank);
    let mut last_heading = String::new();
    for boon in boons {
        let from = boon
            .rank
            .checked_sub(1)
            .and_then(|rank| rules.tuning.religion.ranks.get(usize::from(rank)));
        let (heading, piety, colour) = match from.filter(|_| boon.rank > rank) {
            Some(&piety) => {
                (format!("To come at rank {} (piety {piety})", boon.rank), piety, Ink::Faint)
            }
            None => ("Earned".to_owned(), faith.piety, Ink::Plain),
        };
        if heading != last_heading {
            dialog.section(&heading);
            last_heading = heading;
        }
        let lines = describe::boon(rules, boon, piety, &reader);
        let first_ability = lines.len().saturating_sub(boon.abilities.len());
        for (number, line) in lines.iter().enumerate() {
            let name = line.find(". ").filter(|_| number >= first_ability).map_or(0, |end| end + 1);
            let (name, rest) = line.split_at(name);
            dialog.text(tint("• ", Ink::Accent) + tint(name, colour).bold() + tint(rest, colour));
        }
    }
}
