//! The morgue file: the story of one game, in plain text.

use tickdelve_rules::grammar::{capitalised, counted, printable};
use tickdelve_rules::prop;
use tickdelve_sim::{DamageSource, Message, MilestoneKind, View};

use super::Score;
use crate::format::Format;

const FORMAT: Format = Format { name: "morgue", version: 1 };

pub(super) fn text<'a>(
    view: View<'_>,
    score: &Score,
    messages: impl Iterator<Item = &'a Message>,
) -> String {
    let mut text = format!(
        "{}\n{}, level {}: {}.\n",
        FORMAT.first_line(),
        score.character,
        score.level,
        score.epitaph
    );
    for (heading, lines) in [
        ("Game", facts(score)),
        ("Scenario", view.scenario().map(|id| view.rules()[id].name.clone()).into_iter().collect()),
        ("Stats", stats(view)),
        ("Skills", skills(view)),
        ("Lasting changes", lasting(view)),
        ("Built", view.built().map(|id| capitalised(&view.rules()[id].name)).collect()),
        ("Melded", view.melded().map(|item| item.name()).collect()),
        ("Pack", pack(view)),
        ("Challenges", view.challenges().iter().map(|&id| view.rules()[id].name.clone()).collect()),
        ("Achievements", score.achievement_names(view.rules())),
        ("Timeline", timeline(view)),
        (
            "Notes",
            view.notes()
                .iter()
                .map(|note| {
                    format!(
                        "{:>7} depth {}: {}",
                        note.actions,
                        note.place.depth(view.rules()),
                        note.text
                    )
                })
                .collect(),
        ),
        ("Last messages", messages.map(|message| message.text.clone()).collect()),
    ] {
        if !lines.is_empty() {
            text += &format!("\n{heading}\n");
            text.extend(lines.iter().map(|line| format!("  {}\n", printable(line))));
        }
    }
    text
}

fn row(label: &str, value: impl ToString) -> String {
    format!("{:<22} {}", capitalised(label), value.to_string())
}

fn turns(aut: u64) -> String {
    format!("{}.{}", aut / 10, aut % 10)
}

fn facts(score: &Score) -> Vec<String> {
    let facts = [
        row(
            "score",
            format!("{}{}", score.points, if score.unranked { " (unranked)" } else { "" }),
        ),
        row("actions", score.actions),
        row("time", format!("{} turns ({} aut)", turns(score.aut), score.aut)),
        row("deepest", format!("{} ({} feet)", score.depth, score.depth.feet())),
        row("kills", score.kills),
        row("seed", &score.seed),
        row("started", &score.started),
        row("version", env!("CARGO_PKG_VERSION")),
    ];
    facts.into_iter().chain(score.packs.iter().map(|pack| row("content pack", pack))).collect()
}

fn stats(view: View<'_>) -> Vec<String> {
    let (rules, profile) = (view.rules(), view.combat_stats());
    let mut lines = vec![
        row("health", format!("{} of {}", view.hp(), view.max_hp())),
        row("gold", view.gold()),
        row("step", format!("{} turns", profile.step.mean())),
        row("attack", format!("{} turns", profile.attack.mean())),
    ];
    lines.extend(view.faith().map(|faith| {
        row(
            "god",
            format!("{}, rank {}, piety {}", rules[faith.god].name, faith.rank(rules), faith.piety),
        )
    }));
    let props = view.props().iter().filter(|&(prop, _)| prop != prop::MAX_HP);
    lines.extend(props.map(|(prop, amount)| match &rules[prop] {
        flag if flag.flag => row(&flag.name, if amount > 0 { "yes" } else { "no" }),
        summed => row(&summed.name, summed.quantity(amount)),
    }));
    lines.extend(view.meters().map(|(meter, _, tier)| row(&rules[meter].name, &tier.name)));
    lines.extend(view.statuses().map(|status| row("status", &rules[status.id].name)));
    lines
}

fn lasting(view: View<'_>) -> Vec<String> {
    let lines = view.lasting().map(|active| match &view.rules()[active.id] {
        status if status.stacks > 1 => row(&status.name, counted(active.power, "dose")),
        status => capitalised(&status.name),
    });
    lines.collect()
}

fn skills(view: View<'_>) -> Vec<String> {
    let levels = view.rules().skills.iter().map(|(id, skill)| (skill, view.training(id).level));
    levels.filter(|&(_, level)| level > 0).map(|(skill, level)| row(&skill.name, level)).collect()
}

fn pack(view: View<'_>) -> Vec<String> {
    let lines = view.inventory().map(|held| {
        let slot = held.slot.map(|slot| format!(" ({})", view.rules()[slot].name));
        format!("{} - {}{}", held.letter, held.item.name(), slot.unwrap_or_default())
    });
    lines.collect()
}

fn timeline(view: View<'_>) -> Vec<String> {
    let rules = view.rules();
    let lines = view.milestones().iter().map(|milestone| {
        let feat = match milestone.kind {
            MilestoneKind::Delved => format!("reached depth {}", milestone.depth),
            MilestoneKind::Level(level) => format!("reached level {level}"),
            MilestoneKind::Entered(branch) => format!("entered {}", rules[branch].name),
            MilestoneKind::Slew(kind) => {
                format!("slew {}", DamageSource::Monster(kind).name(rules))
            }
            MilestoneKind::Took(kind) => format!("took the {}", rules[kind].name),
            MilestoneKind::Joined(god) => format!("began to worship {}", rules[god].name),
            MilestoneKind::Left(god) => format!("parted from {}", rules[god].name),
            MilestoneKind::Built(blueprint) => format!("built the {}", rules[blueprint].name),
            MilestoneKind::Banished => "was banished".to_owned(),
            MilestoneKind::Ended(outcome) => outcome.in_words(rules),
        };
        let (actions, turn, depth) = (milestone.actions, turns(milestone.aut), milestone.depth);
        format!("{actions:>7} {turn:>9} {depth:>5}  {}", capitalised(&feat))
    });
    std::iter::once(" action      turn depth".to_owned()).chain(lines).collect()
}
