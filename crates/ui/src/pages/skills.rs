//! The skills, and which of them are trained.

use tickdelve_rules::grammar::capitalised;
use tickdelve_rules::schema::Skill;
use tickdelve_rules::{Id, describe};
use tickdelve_sim::{Command, View};

use crate::dialog::page::{GamePage, Page};
use crate::dialog::{Choice, Dialog, Entry};
use crate::key::Key;
use crate::text::{Ink, bar, faint, joined, plain, strong, tint};

pub(super) fn list(view: View<'_>, is_spoken: bool) -> Dialog {
    let rules = view.rules();
    let marked = if is_spoken { "in training" } else { "marked +" };
    let mut dialog = Dialog::new(format!("Skills: those {marked} share what you learn"));
    let mut skills: Vec<_> = rules.skills.iter().collect();
    skills.sort_by_key(|(_, skill)| skill.order);
    for (id, skill) in skills {
        let Some(aptitude) = view.aptitude(id) else { continue };
        let training = view.training(id);
        let name = format!("{:<16}", capitalised(&skill.name));
        let name = if training.on {
            tint("+ ", Ink::Good) + strong(name)
        } else {
            faint("- ") + plain(name)
        };
        let shift = match i32::from(view.skill(id)) - i32::from(training.level) {
            0 => plain("     "),
            shift => tint(
                format!("{:<5}", format!("({shift:+})")),
                if shift > 0 { Ink::Good } else { Ink::Bad },
            ),
        };
        let level = strong(format!("{:>2}", view.skill(id))) + shift;
        let progress = bar(view.skill_progress(id) as i32, 0, 100, 10, Ink::Time);
        let target = training.target.map(|target| format!("until {target}")).unwrap_or_default();
        let label = if is_spoken {
            let state = if training.on { ", in training" } else { "" };
            let (name, level, percent) =
                (capitalised(&skill.name), view.skill(id), view.skill_progress(id));
            plain(format!("{name}, level {level}, {percent}% to the next{state} {target}")).into()
        } else {
            joined([name, level, progress, plain(format!("{target:<9}")).into()], " ")
        };
        let toggle = Choice::Adjust(Command::Train {
            skill: rules.key(id).to_owned(),
            on: !training.on,
            target: None,
        });
        let entry = Entry::new(dialog.next_letter(), label, toggle.clone())
            .aside(faint(format!("aptitude {aptitude:+}")))
            .detail(faint(&skill.description))
            .button(Key::Enter, if training.on { "stop" } else { "train" }, toggle)
            .button(Key::Char('='), "set a target", Choice::Open(GamePage::SkillTarget(id).into()))
            .button(
                Key::Char('?'),
                "describe",
                Choice::Open(Page::Article(describe::skill(
                    rules,
                    id,
                    Some(&view.reader(view.skill(id).into())),
                ))),
            );
        dialog.entry(entry);
    }
    dialog
}

pub(super) fn target(view: View<'_>, skill: Id<Skill>, typed: &str) -> Dialog {
    let rules = view.rules();
    let mut dialog = Dialog::new(format!("Train {}", rules[skill].name)).with_field("Until level");
    let (level, most) = (view.training(skill).level, rules.tuning.character.max_skill);
    dialog.text(faint(format!("It is at {level}, and can reach {most}.")));
    if let Some((name, weapon)) = view
        .wielded()
        .and_then(|held| held.item.entry())
        .and_then(|kind| Some((&kind.name, kind.weapon.as_ref()?)))
        && weapon.skill == Some(skill)
    {
        dialog.text(faint(format!(
            "Your {name} is at its quickest from {}.",
            weapon.skill_for_min_delay()
        )));
    }
    if let Some(target) =
        typed.trim().parse().ok().filter(|&target| level < target && target <= most)
    {
        let train =
            Command::Train { skill: rules.key(skill).to_owned(), on: true, target: Some(target) };
        dialog.button(Key::Enter, "train", Choice::Answer(train));
    }
    dialog
}
