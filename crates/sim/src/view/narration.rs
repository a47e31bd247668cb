//! Puts events into words. Nothing calls this unless someone is reading.

use serde::{Deserialize, Serialize};
use tickdelve_rules::grammar::{capitalised, counted, indefinite, list, third_person};
use tickdelve_rules::schema::{AffixRole, GearDamage, Tone};
use tickdelve_rules::{Depth, Prop, Rules, describe};

use crate::state::actor::{DamageSource, Side};
use crate::state::character::history::Outcome;
use crate::state::event::{AttackKind, Crowd, Event, PerceivedActor, Sound, StopReason};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub text: String,
    #[serde(rename = "mood")]
    pub tone: MessageTone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MessageTone {
    /// Routine, and fine to miss.
    Quiet,
    Plain,
    Good,
    /// Calls for a look before the next action.
    Warning,
    Bad,
}

/// `None` for an event that is only to be seen.
pub fn narrate(rules: &Rules, event: &Event) -> Option<Message> {
    let (tone, text) = Narrator(rules).tell(event)?;
    Some(Message { text: capitalised(&text), tone })
}

struct Narrator<'a>(&'a Rules);

impl Narrator<'_> {
    fn tell(&self, event: &Event) -> Option<(MessageTone, String)> {
        use MessageTone::{Bad, Good, Plain, Quiet, Warning};
        let rules = self.0;
        let does = |who: &PerceivedActor, verb: &str| self.does(*who, verb);
        // Whether this is good or bad news depends on whom it befalls.
        let harm_to = |who: &PerceivedActor| if *who == PerceivedActor::You { Bad } else { Plain };
        Some(match event {
            Event::Arrived { depth, new_zone: Some(zone) } => (
                Good,
                format!(
                    "You enter {}, at depth {depth}. {}",
                    rules[*zone].name, rules[*zone].description
                ),
            ),
            Event::Arrived { depth: Depth(0), new_zone: None } => {
                (Plain, "You are in the town.".to_owned())
            }
            Event::Arrived { depth, new_zone: None } => {
                (Plain, format!("You are at depth {depth}."))
            }
            Event::Followed { who } => (Warning, format!("{} you.", does(who, "follow"))),
            Event::Sighted { who } => (Warning, format!("You see {}.", self.newcomer(*who))),
            Event::Found { item } => (Plain, format!("You spot {item}.")),
            Event::Landmark { terrain, leads_to } => {
                let onward = leads_to.map(|depth| format!(" It leads to depth {depth}."));
                let found = indefinite(&rules[*terrain].name);
                (Plain, format!("You find {found}.{}", onward.unwrap_or_default()))
            }
            Event::Underfoot { items } => {
                (Quiet, format!("Here: {}.", list(items.iter().cloned(), "and")))
            }
            Event::Heard { from, sound, crowd } => {
                let what = match (sound, crowd) {
                    (Sound::Shout, Crowd::One) => "a shout",
                    (Sound::Shout, Crowd::Few) => "a few voices raise the alarm",
                    (Sound::Shout, Crowd::Many) => "many voices raise the alarm",
                    (Sound::Door, Crowd::One) => "a door open",
                    (Sound::Door, Crowd::Few) => "a few creatures come through a door",
                    (Sound::Door, Crowd::Many) => "a crowd come through a door",
                    (Sound::Fight, Crowd::Many) => "a large fight",
                    (Sound::Fight, _) => "a small fight",
                    (Sound::Other, Crowd::One) => "a noise",
                    (Sound::Other, Crowd::Few) => "a noise, and a few creatures stirring",
                    (Sound::Other, Crowd::Many) => "a noise, and many creatures stirring",
                };
                (
                    Plain,
                    format!(
                        "You hear {what}{}.",
                        from.map_or(String::new(), |dir| format!(" to the {}", dir.name()))
                    ),
                )
            }
            Event::Prevented { who, ability, by } => {
                let attempt = ability.map_or("raise the alarm", |id| &rules[id].verb);
                (Good, format!("{} to {attempt}, but is {}.", does(who, "try"), rules[*by].name))
            }
            Event::LostTrack { who } => (Good, format!("{} track of you.", does(who, "lose"))),
            Event::ItemsOffered { items } => {
                (Good, format!("You may choose {}.", list(items.iter().cloned(), "or")))
            }
            Event::ItemSays { artifact, words } => {
                (Plain, format!("{} says, \"{words}\"", rules[*artifact].name))
            }
            Event::Noticed { who, ambush: true, .. } => {
                (Warning, format!("{} springs from hiding!", self.newcomer(*who)))
            }
            Event::Noticed { who, shouts: true, .. } => {
                (Warning, format!("{} the alarm!", does(who, "raise")))
            }
            Event::Noticed { who, .. } => (Plain, format!("{} you.", does(who, "notice"))),
            Event::Stumbled { who } => (Plain, format!("{}.", does(who, "stumble about"))),
            Event::Door { who: PerceivedActor::Unseen, open } => {
                (Plain, format!("A door {}.", if *open { "opens" } else { "closes" }))
            }
            Event::Door { who, open } => {
                (Quiet, format!("{} the door.", does(who, if *open { "open" } else { "close" })))
            }

            Event::Hit { who, whom, with, damage, critical, stab, brand, .. } => {
                let verb = match *with {
                    _ if *who == PerceivedActor::Unseen => "hit",
                    _ if *stab && !self.is_shot(*with) => "stab",
                    AttackKind::Weapon(kind) => {
                        rules[kind].weapon.as_ref().map_or("hit", |weapon| &weapon.verb)
                    }
                    AttackKind::Attack(kind, which) => rules[kind]
                        .attacks
                        .get(usize::from(which))
                        .map_or("hit", |attack| &attack.verb),
                };
                let how = if *stab {
                    " unawares"
                } else if *critical {
                    " hard"
                } else {
                    ""
                };
                let end = if *stab || *critical { '!' } else { '.' };
                (
                    harm_to(whom),
                    format!(
                        "{} {}{how} ({damage}{}){end}",
                        does(who, verb),
                        self.name(*whom),
                        brand.map(|harm| format!(", {}", rules[harm].name)).unwrap_or_default()
                    ),
                )
            }
            Event::Missed { who, whom, blocked: true, .. } => {
                (Quiet, format!("{} {}.", does(whom, "block"), self.name(*who)))
            }
            Event::Missed { who, whom, .. } => {
                (Quiet, format!("{} {}.", does(who, "miss"), self.name(*whom)))
            }
            Event::HitNothing => (Quiet, "You strike at empty air.".to_owned()),
            Event::Evaded { who, blocked } => {
                (Quiet, format!("{} it.", does(who, if *blocked { "block" } else { "dodge" })))
            }
            Event::Hurt { who, damage: 0, .. } => {
                (Quiet, format!("{} unharmed.", does(who, "are")))
            }
            Event::Hurt { who, damage, harm, by } => {
                let how = match (harm, by.filter(|by| by.is_impersonal())) {
                    (Some(harm), _) => rules[*harm].participle.clone(),
                    (None, Some(by)) => format!("hurt by {}", by.name(rules)),
                    (None, None) => "hurt".to_owned(),
                };
                (harm_to(who), format!("{} {how} ({damage}).", does(who, "are")))
            }
            Event::Healed { who, amount } => (
                if *who == PerceivedActor::You { Good } else { Plain },
                format!("{} healed ({amount}).", does(who, "are")),
            ),
            Event::Died { who, fallen: true, .. } => {
                (harm_to(who), format!("{}!", does(who, "collapse")))
            }
            Event::Died { who: PerceivedActor::You, .. } => (Bad, "You die.".to_owned()),
            Event::Died { who, by: PerceivedActor::You, .. } => {
                (Good, format!("You kill {}!", self.name(*who)))
            }
            Event::Died { who, .. } => (Plain, format!("{}.", does(who, "die"))),
            Event::Vanished { who } => (Quiet, format!("{} gone.", does(who, "are"))),

            Event::WindsUp { who, ability } => {
                (Warning, format!("{}!", does(who, rules[*ability].windup.as_ref()?)))
            }
            Event::Interrupted { who } => (Good, format!("{} interrupted!", does(who, "are"))),
            Event::Parried { who, whom } => {
                (Good, format!("{} {}!", does(who, "parry"), self.name(*whom)))
            }
            Event::Opened { who } => (Plain, format!("{} open.", does(who, "are"))),
            Event::Energy { who, amount } => {
                let verb = if *amount > 0 { "gain" } else { "lose" };
                (Quiet, format!("{} {} energy.", does(who, verb), amount.abs()))
            }
            Event::Gold { amount } => (
                Plain,
                format!("You {} {} gold.", if *amount > 0 { "gain" } else { "lose" }, amount.abs()),
            ),
            Event::Says { who, words } => (Warning, format!("{}, \"{words}\"", does(who, "say"))),
            Event::Returned { who } => {
                (Plain, format!("{} back to an earlier moment.", does(who, "snap")))
            }
            Event::Offered { abilities } => (
                Good,
                format!(
                    "You may choose {}.",
                    list(abilities.iter().map(|&id| rules[id].name.clone()), "or")
                ),
            ),
            Event::TalentOffered { talents } => (
                Good,
                format!(
                    "You may choose a talent: {}.",
                    list(talents.iter().map(|&id| rules[id].name.clone()), "or")
                ),
            ),
            Event::TalentChosen { talent } => {
                (Good, format!("You have the talent {}.", rules[*talent].name))
            }
            Event::Ability { who, ability } if rules.tuning.character.moves.contains(ability) => {
                (Quiet, format!("{}.", does(who, &rules[*ability].verb)))
            }
            Event::Ability { who, ability } => {
                (Plain, format!("{}.", does(who, &rules[*ability].verb)))
            }
            Event::Cast { who, spell, failed: false } => {
                (Plain, format!("{} {}.", does(who, "cast"), rules[*spell].name))
            }
            Event::Cast { who, spell, .. } => {
                (Warning, format!("{} {}!", does(who, "miscast"), rules[*spell].name))
            }
            Event::Memorised { spell, known: true } => {
                (Good, format!("You memorise {}.", rules[*spell].name))
            }
            Event::Memorised { spell, .. } => {
                (Plain, format!("You forget {}.", rules[*spell].name))
            }
            Event::Does { who, verb } => (Plain, format!("{}!", does(who, verb))),
            Event::Flash { .. } | Event::Stepped { .. } => return None,
            Event::Status { who, status } => {
                let tone = if *who == PerceivedActor::You {
                    message_tone(rules[*status].tone)
                } else {
                    Plain
                };
                (tone, format!("{} {}.", does(who, "are"), rules[*status].name))
            }
            Event::Expiring { status } => {
                (Warning, format!("You will not be {} for much longer.", rules[*status].name))
            }
            Event::StatusEnded { who, status } => {
                let tone = if *who == PerceivedActor::You && rules[*status].tone == Tone::Good {
                    Warning
                } else {
                    Quiet
                };
                (tone, format!("{} no longer {}.", does(who, "are"), rules[*status].name))
            }
            Event::Resisted { who } => (Plain, format!("{}.", does(who, "resist"))),
            Event::Unaffected { who } => (Plain, format!("{} unaffected.", does(who, "are"))),
            Event::Teleported { who: PerceivedActor::You } => {
                (Plain, "You are suddenly elsewhere.".to_owned())
            }
            Event::Teleported { who } => (Plain, format!("{} away.", does(who, "flicker"))),
            Event::Shoved { who } => (harm_to(who), format!("{} pushed.", does(who, "are"))),
            Event::Summoned { who } => (Plain, format!("{} appears.", self.newcomer(*who))),
            Event::Split { who } => (Warning, format!("{} now two.", does(who, "are"))),
            Event::Became { who, kind } => {
                (Plain, format!("{} {}.", does(who, "become"), indefinite(&rules[*kind].name)))
            }
            Event::Stolen { by, item } => (Bad, format!("{} {item}!", does(by, "steal"))),
            Event::Mapped => (Good, "The shape of this floor comes to you.".to_owned()),
            Event::Reshaped { terrain } => {
                (Quiet, format!("The ground turns to {}.", rules[*terrain].name))
            }

            Event::Reacted { terrain, harm } => (
                Quiet,
                format!("The {} transforms the {}.", rules[*harm].name, rules[*terrain].name),
            ),
            Event::Plunged { who, climbs_out: true } => {
                (harm_to(who), format!("{} back over the edge.", does(who, "scramble")))
            }
            Event::Plunged { who, .. } => {
                (harm_to(who), format!("{} into the dark!", does(who, "fall")))
            }
            Event::TollPaid { item } => (Plain, format!("You give up {item}.")),
            Event::PickedUp { item, letter: Some(letter) } => {
                (Plain, format!("You pick up {item} [{letter}]."))
            }
            Event::PickedUp { item, letter: None } => (Quiet, format!("You pick up {item}.")),
            Event::Dropped { item } => (Plain, format!("You drop {item}.")),
            Event::Sank { item } => (Plain, format!("You lose {item} to the depths.")),
            Event::Equipped { item, wielded } => {
                (Plain, format!("You {} {item}.", if *wielded { "wield" } else { "put on" }))
            }
            Event::Unequipped { item } => (Plain, format!("You put away {item}.")),
            Event::Used { item, verb } => (Plain, format!("You {} {item}.", verb.word())),
            Event::Identified { item } => (Good, format!("You recognise {item}.")),
            Event::Kept => (
                Plain,
                "It needs an item to work on, and is not spent until you choose one.".to_owned(),
            ),
            Event::Improved { item } => (Good, format!("You now have {item}.")),
            Event::Learned { item, affixes } => {
                let cursed = affixes.iter().any(|&affix| rules.role(affix) == AffixRole::Curse);
                let found = list(affixes.iter().map(|&affix| rules[affix].name.clone()), "and");
                (
                    if cursed { Bad } else { Good },
                    format!(
                        "You discover {found}{} It is {item}.",
                        if cursed { ". A curse!" } else { "." }
                    ),
                )
            }
            Event::Wear { item, harmed: false, .. } => (Plain, format!("No harm comes to {item}.")),
            Event::Wear { item, wear: GearDamage::Corrosion, .. } => {
                (Bad, format!("Acid leaves you with {item}."))
            }
            Event::Wear { item, .. } => {
                (Bad, format!("Magic drains away, and leaves you with {item}."))
            }
            Event::Uncursed { item } => (Good, format!("A curse lifts from {item}.")),
            Event::Recharged { item } => (Quiet, format!("You can use {item} again.")),
            Event::Detected { count: 0 } => {
                (Plain, "You sense no magical gear on this floor.".to_owned())
            }
            Event::Detected { count } => {
                (Good, format!("You sense {} of magical gear.", counted(*count as i64, "piece")))
            }
            Event::Fizzled => (Plain, "Nothing happens.".to_owned()),

            Event::Tier { meter, tier } => {
                let tier = rules[*meter].tiers.get(*tier)?;
                (
                    if tier.quiet {
                        Quiet
                    } else if tier.tone == Tone::Neutral {
                        Warning
                    } else {
                        message_tone(tier.tone)
                    },
                    format!("You are {}.", tier.state()),
                )
            }
            Event::Gained { prop, amount } => (
                if *amount < 0 { Bad } else { Good },
                format!("{}, for good.", self.change(*prop, *amount)),
            ),
            Event::Level { level, grown } if grown.is_empty() => {
                (Good, format!("You reach level {level}!"))
            }
            Event::Level { level, grown } => (
                Good,
                format!(
                    "You reach level {level}! {}.",
                    list(grown.iter().map(|&prop| self.change(prop, 1)), "and")
                ),
            ),
            Event::Skill { skill, level } => {
                (Good, format!("Your {} skill rises to {level}.", rules[*skill].name))
            }
            Event::MoreBlows { amount } => {
                (Good, format!("You gain {} in each round of melee.", counted(*amount, "blow")))
            }
            Event::Deepened { who, status } => (
                if *who == PerceivedActor::You { message_tone(rules[*status].tone) } else { Plain },
                format!("{} further {}.", does(who, "are"), rules[*status].name),
            ),
            Event::Eased { status } => (Plain, format!("You are less {}.", rules[*status].name)),
            Event::SkillDrained { skill, level } => {
                (Bad, format!("Your {} skill falls to {level}.", rules[*skill].name))
            }
            Event::CloudAppeared { cloud } => {
                (Plain, format!("The air fills with {}.", rules[*cloud].name))
            }
            Event::Banished { who } => {
                (harm_to(who), format!("{} cast out of the world!", does(who, "are")))
            }
            Event::Reflected { who } => (Plain, format!("{} the spell back!", does(who, "turn"))),
            Event::ChangedSides { who, side: Side::Players } => {
                (Good, format!("{} your side.", does(who, "take")))
            }
            Event::ChangedSides { who, .. } => (Warning, format!("{} on you!", does(who, "turn"))),
            Event::Joined { god } => {
                (Good, format!("{} takes you in: \"{}\"", rules[*god].name, rules[*god].welcome))
            }
            Event::Forsaken { god } => {
                (Bad, format!("{} casts you out, and will not forget.", rules[*god].name))
            }
            Event::Rank { god, rank, rose: true } => {
                let boons = rules[*god].boons.iter().filter(|boon| boon.rank == *rank);
                let abilities = list(
                    boons.flat_map(|boon| &boon.abilities).map(|&id| rules[id].name.clone()),
                    "and",
                );
                let gained = if abilities.is_empty() {
                    abilities
                } else {
                    format!(" You can now use {abilities}.")
                };
                (Good, format!("You rise to rank {rank} with {}.{gained}", rules[*god].name))
            }
            Event::Rank { god, rank, .. } => {
                (Warning, format!("You fall to rank {rank} with {}.", rules[*god].name))
            }
            Event::Sinned { god, deed } => (Bad, format!("{} frowns on {deed}.", rules[*god].name)),
            Event::Gift { item } => (Good, format!("A gift lies at your feet: {item}!")),
            Event::Revealed { spell } => (
                Good,
                format!(
                    "{} is revealed to you. You can memorise it without a book.",
                    rules[*spell].name
                ),
            ),
            Event::Dealt { cards } => (
                Good,
                format!(
                    "You turn up {}. Play one as an ability.",
                    list(cards.iter().map(|&id| rules[id].name.clone()), "and")
                ),
            ),
            Event::Fed { item } => (Plain, format!("Your companion takes in {item}.")),
            Event::Absorbed { item, points: 0, .. } => {
                (Plain, format!("You draw nothing from {item}."))
            }
            Event::Absorbed { item, meter, points } => {
                (Good, format!("You draw {points} {} from {item}.", rules[*meter].unit()))
            }
            Event::Siphoned { meter, charges, points } => (
                Warning,
                format!(
                    "Your body takes {} for itself ({points} {})!",
                    counted(*charges, "charge"),
                    rules[*meter].name
                ),
            ),
            Event::Studied { blueprint } => {
                (Good, format!("You see how to make the {}.", rules[*blueprint].name))
            }
            Event::Built { blueprint } => {
                (Good, format!("You build the {} into yourself!", rules[*blueprint].name))
            }
            Event::Melded { item } => (Good, format!("You take {item} into your body.")),
            Event::Destroyed { item, harm: Some(harm) } => {
                (Bad, format!("The {} destroys {item}!", rules[*harm].name))
            }
            Event::Destroyed { item, .. } => (Plain, format!("You are rid of {item}, in pieces.")),
            Event::Browsing { shop } => (Plain, format!("You step into {}.", rules[*shop].name)),
            Event::Bought { item, price } => (Quiet, format!("You pay {price} gold for {item}.")),
            Event::DummyReport { per_round, per_second, blows, lost } => {
                let report = format!(
                    "The dummy counts {per_round} damage a round, in {}: {per_second} a second.",
                    counted(*blows, "strike")
                );
                lost.map_or((Good, report.clone()), |lost| (Warning, format!("{report} {lost}")))
            }
            Event::Invited { by } => (Good, format!("{by} asks you to form a party.")),
            Event::Allied { name, silences: false } => (Good, format!("{name} is in your party.")),
            Event::Allied { name, .. } => (
                Warning,
                format!(
                    "{name} is in your party. Their silence will bind you too, outside the town."
                ),
            ),
            Event::Parted { name } => (Plain, format!("{name} has left the party.")),
            Event::Declined { by } => (Plain, format!("{by} declines your invitation.")),
            Event::Slowed { by, in_danger: true } => {
                (Plain, format!("The clock slows, because {by} is in danger."))
            }
            Event::Slowed { by, .. } => (Plain, format!("{by} slows the clock.")),
            Event::Littered { seconds } => {
                let time = match seconds {
                    ..120 => tickdelve_rules::grammar::counted(*seconds, "second"),
                    _ => tickdelve_rules::grammar::counted(seconds / 60, "minute"),
                };
                (Plain, format!("Items left in the town may be cleared away after {time}."))
            }
            Event::Gave { item, to } => (Plain, format!("You give {item} to {to}.")),
            Event::Given { item, by } => (Good, format!("{by} gives you {item}.")),
            Event::Fell { you: true, .. } => {
                (Bad, "You have fallen. Your party can raise you for a short while.".to_owned())
            }
            Event::Fell { name, .. } => {
                (Bad, format!("{name} has fallen, and can be raised for a short while."))
            }
            Event::Raised { name } => (Good, format!("{name} is raised!")),
            Event::Stopped { why: StopReason::Explored } => {
                (Plain, "There is nothing more to explore here. Take the stairs.".to_owned())
            }
            Event::Stopped { why: StopReason::Rested } => (Quiet, "You have rested.".to_owned()),
            Event::Stopped { why: StopReason::ChangeInterrupted } => {
                (Warning, "You stop changing your gear.".to_owned())
            }
            Event::Stopped { why: StopReason::Because(reason) } => (Plain, reason.clone()),
            Event::Ended { outcome: Outcome::Won } => (Good, "You have won!".to_owned()),
            Event::Ended { outcome: Outcome::Died(DamageSource::Clock) } => {
                (Bad, "Your time has run out.".to_owned())
            }
            Event::Ended { outcome: Outcome::Died(source) } => {
                (Bad, format!("You were killed by {}.", source.name(rules)))
            }
            Event::Ended { outcome: Outcome::Abandoned } => {
                (Plain, "You give up the descent.".to_owned())
            }
        })
    }

    fn is_shot(&self, with: AttackKind) -> bool {
        let AttackKind::Weapon(kind) = with else { return false };
        self.0[kind].weapon.as_ref().is_some_and(|weapon| weapon.range > 0)
    }

    fn name(&self, who: PerceivedActor) -> String {
        match who {
            PerceivedActor::You => "you".to_owned(),
            PerceivedActor::Player { name } => {
                name.map_or("another delver".to_owned(), String::from)
            }
            PerceivedActor::Unseen => "something".to_owned(),
            PerceivedActor::Monster { kind, .. } if self.0[kind].unique => {
                self.0[kind].name.clone()
            }
            PerceivedActor::Monster { kind, side: Side::Players, .. } => {
                format!("your {}", self.0[kind].name)
            }
            PerceivedActor::Monster { kind, .. } => format!("the {}", self.0[kind].name),
        }
    }

    fn newcomer(&self, who: PerceivedActor) -> String {
        match who {
            PerceivedActor::Monster { kind, .. } if !self.0[kind].unique => {
                indefinite(&self.0[kind].name)
            }
            _ => self.name(who),
        }
    }

    fn does(&self, who: PerceivedActor, verb: &str) -> String {
        format!(
            "{} {}",
            self.name(who),
            if who == PerceivedActor::You { verb.to_owned() } else { third_person(verb) }
        )
    }

    fn change(&self, prop: Prop, amount: i32) -> String {
        capitalised(&describe::property(self.0, prop, amount))
    }
}

fn message_tone(tone: Tone) -> MessageTone {
    match tone {
        Tone::Good => MessageTone::Good,
        Tone::Neutral => MessageTone::Plain,
        Tone::Bad => MessageTone::Bad,
    }
}
