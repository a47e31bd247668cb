//! Every effect: how a pack writes it, its footprint, and its description.
//!
//! What an effect does in play is in `systems/effects/apply.rs` of the `sim` crate. No other file
//! names single effects. The forecast, the warnings and the bots all read footprints.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Benefit, EffectShape, Footprint, Impact, ItemChange, MonsterChange, Movement, NewCloud,
};
use crate::describe::{Describer, TARGET, names, unless_resisted, when};
use crate::grammar::{counted, indefinite, list};
use crate::schema::{
    Ability, Affix, AffixGroup, Branch, Cloud, Conditional, GearDamage, Gift, Harm, ItemClass,
    Meter, MonsterKind, NamedEffect, Skill, Spell, Status, Tag, Terrain, hundred,
};
use crate::{Formula, Grants, Id, IdMap};

/// One thing that happens to a creature, a cell or an item.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Effect {
    /// Without a `harm` it is physical, and armour applies.
    Damage {
        amount: Formula,
        harm: Option<Id<Harm>>,
    },
    Heal(Formula),
    Mana(Formula),
    Status {
        id: Id<Status>,
        #[serde(default = "Formula::one")]
        turns: Formula,
        #[serde(default = "Formula::one")]
        power: Formula,
        /// The target's will may throw it off.
        #[serde(default)]
        contested: bool,
    },
    /// One of the statuses with this tag that could take hold, picked at random.
    AnyStatus {
        tag: Id<Tag>,
        #[serde(default = "Formula::one")]
        turns: Formula,
    },
    Cure(Vec<Id<Status>>),
    /// Takes doses off statuses with this tag, one at a time and at random.
    Ease {
        tag: Id<Tag>,
        #[serde(default = "Formula::one")]
        doses: Formula,
    },
    Meter {
        id: Id<Meter>,
        amount: Formula,
    },
    /// Moves a meter by whole tiers.
    Tiers {
        id: Id<Meter>,
        by: i8,
    },
    Piety(Formula),
    Gold(Formula),
    /// A monster acts sooner or later for it. A character's next actions are shorter or longer.
    Energy(Formula),
    /// The user makes a round of blows or shots at the target, if its weapon reaches that far.
    Attack {
        /// Of a usual round's damage.
        #[serde(default = "Formula::hundred")]
        percent: Formula,
        /// In place of `percent`, against an open target.
        open_percent: Option<Formula>,
    },
    /// Ends a wind-up.
    Interrupt,
    /// A monster begins to wind this ability up, at its nearest foe.
    WindUp(Id<Ability>),
    /// Takes this much off the damage that set off a `before-hurt` trigger.
    Prevent(Formula),
    /// Adds doses to a status, or takes them off, and leaves its time as it is.
    Counter {
        id: Id<Status>,
        by: Formula,
        /// How long it lasts, if it is new.
        #[serde(default = "Formula::one")]
        turns: Formula,
    },
    /// Notes where the target stands, and its health and mana.
    Mark,
    /// Moves the target to its mark.
    ToMark,
    /// The same, and gives back the health and the mana that it has lost since.
    Rewind,
    /// A character memorises a spell at once, whether or not there is room.
    Learn(Id<Spell>),
    /// A character may later choose one of these abilities, and so use it.
    Offer {
        abilities: Vec<Id<Ability>>,
        /// How many of them, picked at random, are offered. Without this, all are.
        count: Option<u8>,
    },
    /// A character may later take one of some items that suit it, each with another affix of `group`.
    OfferItems {
        group: Id<AffixGroup>,
        count: u8,
        /// They are as good as what is found this much deeper.
        #[serde(default)]
        deeper: u8,
    },
    /// A monster forgets its foe, and stops any wind-up.
    LoseTrack,
    /// Changes a character's aptitudes for good.
    Aptitudes(IdMap<Skill, i8>),
    /// One trained skill loses a level.
    DrainSkill,
    /// What a miscast of one of these schools would do.
    Miscast {
        schools: Vec<Id<Skill>>,
        severity: Formula,
    },
    /// Fills each cell that is reached, or `chance` percent of them.
    Cloud {
        id: Id<Cloud>,
        turns: Formula,
        #[serde(default = "hundred")]
        #[schemars(!default)]
        chance: u8,
        /// It spares the side of whoever made it.
        #[serde(default)]
        friendly: bool,
    },
    /// Sends a character to a branch of exile. A monster is gone for good.
    Banish(Id<Branch>),
    /// Brings a character back from exile.
    Return,
    /// Takes a character to the town or, from there, back to where they last left for it.
    Recall,
    /// A character drops to the floor below, and a monster is gone. One that cannot climbs back out.
    Fall,
    /// Grants a character properties for good.
    Gain(Grants),
    /// To anywhere on the floor.
    Teleport,
    /// To a cell in sight, away from enemies if it can.
    Blink,
    Push(u8),
    /// Drags the target next to the user.
    Pull,
    /// Carries the user next to the target.
    Leap,
    Swap,
    Summon {
        monster: Id<MonsterKind>,
        #[serde(default = "Formula::one")]
        count: Formula,
        turns: Formula,
        /// In place of its own.
        level: Option<Formula>,
        /// It comes as an enemy of the user.
        #[serde(default)]
        hostile: bool,
    },
    /// Calls a character's one companion to their side, making it anew if need be.
    Companion(Id<MonsterKind>),
    /// The companion eats a chosen item, and gains from it.
    Feed,
    /// A monster changes sides.
    TurnCoat,
    /// A monster turns into any other of about its level.
    Polymorph,
    /// A monster shares its health with a copy of itself.
    Split,
    /// A monster turns into another, at full health. On death, it lives on as that one.
    Become(Id<MonsterKind>),
    /// A monster dies, to nobody's credit.
    Perish,
    /// The user takes gold, or failing that a small item, and drops it when slain.
    Steal,
    Noise(u8),
    MapFloor,
    Reshape {
        from: Vec<Id<Terrain>>,
        to: Id<Terrain>,
    },
    /// Reveals a chosen item.
    Identify,
    /// Enchants a chosen item of one of these classes, to `up_to` at most.
    Enchant {
        classes: Vec<Id<ItemClass>>,
        amount: Formula,
        up_to: Option<u8>,
    },
    /// Adds an affix to a chosen piece of gear that is in use.
    Imbue(Id<Affix>),
    /// Spends a card of a chosen deck to turn up this many, of which the user may later play one.
    Deal(u8),
    Gift(Gift),
    /// Lets a character memorise a harmful spell of these schools without a book: each time, one of a higher level.
    Reveal(Vec<Id<Skill>>),
    /// Adds charges to a chosen item.
    Recharge,
    /// Harms one piece of the target's gear.
    Wear(GearDamage),
    /// Undoes all that acid has done to a chosen item.
    Restore,
    /// Gives a chosen item back this many steps of the magic that it has lost.
    Rekindle(Formula),
    /// Breaks the curses on all that the target carries.
    Uncurse,
    /// Shows where the magical gear on the floor lies.
    DetectMagic,
    /// Uses one of these abilities, picked at random.
    Draw(Vec<Id<Ability>>),
    /// Uses an ability at once, for free.
    Use(Id<Ability>),
    /// Turns these effects on the user instead of the target.
    #[serde(rename = "self")]
    OnUser(Vec<Effect>),
    /// One of these lists, picked at random.
    OneOf(Vec<Vec<Effect>>),
    /// A named effect, or what the target's species has in its place.
    #[serde(rename = "effect")]
    Named(Id<NamedEffect>),
    If(Box<Conditional>),
}

impl Effect {
    /// Its footprint, or else the other effects that it leads to.
    #[inline]
    pub fn shape(&self) -> EffectShape<'_> {
        let only = |impact| EffectShape::Simple(Footprint::of([impact]));
        match *self {
            Self::Damage { ref amount, harm } => only(Impact::Damage { amount, harm }),
            Self::Heal(ref amount) => only(Impact::Healing(amount)),
            Self::Mana(ref amount) => only(Impact::Mana(amount)),
            Self::Piety(ref amount) => only(Impact::Piety(amount)),
            Self::Gold(ref amount) => only(Impact::Gold(amount)),
            Self::Energy(ref amount) => only(Impact::Energy(amount)),
            Self::Attack { ref percent, ref open_percent } => only(Impact::Attack {
                percent,
                open_percent: open_percent.as_ref().unwrap_or(percent),
            }),
            Self::Interrupt => only(Impact::Interruption),
            Self::WindUp(ability) => only(Impact::WindUp(ability)),
            Self::Prevent(ref amount) => only(Impact::Prevention(amount)),
            Self::Counter { id, ref by, ref turns } => {
                only(Impact::Status { id, turns, power: by, contested: false })
            }
            Self::Mark => only(Impact::Benefit(Benefit::Mark)),
            Self::ToMark => only(Impact::Movement(Movement::ToMark)),
            Self::Rewind => EffectShape::Simple(Footprint::of([
                Impact::Movement(Movement::ToMark),
                Impact::Restoration,
            ])),
            Self::Learn(_) => only(Impact::Benefit(Benefit::Spell)),
            Self::Offer { .. } | Self::OfferItems { .. } => only(Impact::Benefit(Benefit::Offer)),
            Self::LoseTrack => EffectShape::Simple(Footprint::of([
                Impact::Interruption,
                Impact::Monster(MonsterChange::LosesTrack),
            ])),
            Self::Meter { id, ref amount } => only(Impact::Meter { id, amount }),
            Self::Tiers { id, by } => only(Impact::Tiers { id, by }),
            Self::Status { id, ref turns, ref power, contested } => {
                only(Impact::Status { id, turns, power, contested })
            }
            Self::AnyStatus { tag, ref turns } => only(Impact::AnyStatus { tag, turns }),
            Self::Cure(ref statuses) => only(Impact::Cure(statuses)),
            Self::Ease { tag, ref doses } => only(Impact::Ease { tag, doses }),
            Self::Gain(ref grants) => only(Impact::Properties(grants)),
            Self::DrainSkill | Self::Wear(_) => only(Impact::Weakening),
            Self::Steal => only(Impact::Theft),
            Self::Cloud { id, ref turns, chance, friendly } => {
                only(Impact::Cloud(NewCloud { id, turns, chance, friendly }))
            }
            Self::Reshape { ref from, to } => only(Impact::Terrain { from, to }),
            Self::Noise(loudness) => only(Impact::Noise(loudness)),
            Self::Push(cells) => only(Impact::Movement(Movement::Push(cells))),
            Self::Pull => only(Impact::Movement(Movement::Pull)),
            Self::Leap => only(Impact::Movement(Movement::Leap)),
            Self::Swap => only(Impact::Movement(Movement::Swap)),
            Self::Blink => only(Impact::Movement(Movement::Blink)),
            Self::Teleport => only(Impact::Movement(Movement::Teleport)),
            Self::Fall => only(Impact::Movement(Movement::Fall)),
            Self::Banish(_) => only(Impact::Movement(Movement::Exile)),
            Self::Return => only(Impact::Movement(Movement::Return)),
            Self::Recall => only(Impact::Movement(Movement::Recall)),
            Self::Summon { monster, ref count, ref turns, ref level, hostile } => {
                only(Impact::Summon { monster, count, turns, level: level.as_ref(), hostile })
            }
            Self::Companion(_) => only(Impact::Companion),
            Self::TurnCoat => only(Impact::Monster(MonsterChange::ChangesSides)),
            Self::Perish => only(Impact::Monster(MonsterChange::Dies)),
            Self::Split => only(Impact::Monster(MonsterChange::Splits)),
            Self::Become(kind) => only(Impact::Monster(MonsterChange::Becomes(kind))),
            Self::Polymorph => only(Impact::Monster(MonsterChange::BecomesAny)),
            Self::Gift(ref gift) => only(Impact::Benefit(Benefit::Gift(gift))),
            Self::Reveal(_) => only(Impact::Benefit(Benefit::Spell)),
            Self::Aptitudes(_) => only(Impact::Benefit(Benefit::Aptitudes)),
            Self::MapFloor | Self::DetectMagic => only(Impact::Benefit(Benefit::Knowledge)),
            Self::Uncurse => only(Impact::Benefit(Benefit::CursesBroken)),
            Self::Identify => only(Impact::ChosenItem(ItemChange::Identify)),
            Self::Enchant { ref classes, ref amount, up_to } => {
                only(Impact::ChosenItem(ItemChange::Enchant { classes, amount, up_to }))
            }
            Self::Imbue(affix) => only(Impact::ChosenItem(ItemChange::AddAffix(affix))),
            Self::Recharge => only(Impact::ChosenItem(ItemChange::Recharge)),
            Self::Restore => only(Impact::ChosenItem(ItemChange::RemoveCorrosion)),
            Self::Rekindle(ref steps) => only(Impact::ChosenItem(ItemChange::RestoreMagic(steps))),
            Self::Feed => only(Impact::ChosenItem(ItemChange::FeedToCompanion)),
            Self::Deal(cards) => only(Impact::ChosenItem(ItemChange::DealCards(cards))),
            Self::If(ref conditional) => EffectShape::If(conditional),
            Self::OneOf(ref lists) => EffectShape::OneOf(lists),
            Self::OnUser(ref effects) => EffectShape::OnUser(effects),
            Self::Named(id) => EffectShape::Named(id),
            Self::Use(ability) => EffectShape::Use(ability),
            Self::Draw(ref abilities) => EffectShape::Draw(abilities),
            Self::Miscast { ref schools, ref severity } => {
                EffectShape::Miscast { schools, severity }
            }
        }
    }

    /// A clause without its subject, such as `deals 2-12 fire damage`. It lands on `whom`.
    pub(crate) fn clause(&self, describer: Describer<'_>, whom: &str) -> String {
        let (rules, user) = (describer.rules, describer.user);
        match self {
            Self::Damage { amount, harm } if let Some(share) = describer.share(amount) => {
                let harm = harm.map(|harm| format!("{} ", rules[harm].name)).unwrap_or_default();
                format!("deals {harm}damage to {whom} equal to {share}")
            }
            Self::Heal(amount) if let Some(share) = describer.share(amount) => {
                format!("heals {whom} by {share}")
            }
            Self::Damage { amount, harm } => {
                let harm = harm.map(|harm| format!(" {}", rules[harm].name)).unwrap_or_default();
                let victim = when(whom != TARGET, format!(" to {whom}"));
                format!("deals {}{harm} damage{victim}", describer.amount(amount))
            }
            Self::Heal(amount) => format!("heals {whom} by {}", describer.amount(amount)),
            Self::Mana(amount) => describer.gain(amount, "mana", whom),
            Self::AnyStatus { tag, .. } => {
                format!("gives {whom} {}", indefinite(&rules[*tag].name))
            }
            Self::Ease { tag, doses } => {
                format!(
                    "takes {} of {} off {whom}",
                    describer.counted(doses, "dose"),
                    rules[*tag].name
                )
            }
            Self::Tiers { id, by } => format!(
                "{} {} by {}",
                if *by < 0 { "lowers" } else { "raises" },
                rules[*id].name,
                counted(by.unsigned_abs(), "stage")
            ),
            Self::Piety(amount) => describer.gain(amount, "piety", whom),
            Self::Gold(amount) => describer.gain(amount, "gold", whom),
            Self::Energy(amount) => describer.gain(amount, "energy", whom),
            Self::Attack { percent, open_percent } => {
                let share = when(
                    *percent != Formula::hundred(),
                    format!(" for {}% of the usual damage", describer.amount(percent)),
                );
                let if_open = open_percent
                    .as_ref()
                    .map(|percent| format!(" ({}% if it is open)", describer.amount(percent)));
                format!("attacks {whom}{share}{}", if_open.unwrap_or_default())
            }
            Self::Interrupt => "interrupts any wind-up".to_owned(),
            Self::WindUp(id) if describer.nested => {
                format!("has {whom} wind up {}", rules[*id].name)
            }
            Self::WindUp(id) => format!(
                "has {whom} wind up {} (which {})",
                rules[*id].name,
                describer.within().usage_clause(&rules[*id].usage)
            ),
            Self::Prevent(amount) => describer.prevention(amount),
            Self::Counter { id, by, .. } => describer.counter_change(by, &rules[*id].name),
            Self::Mark => format!("marks the place, health and mana of {whom}"),
            Self::ToMark => format!("returns {whom} to the marked place"),
            Self::Rewind => {
                format!("returns {whom} to the marked place, with any health and mana lost since")
            }
            Self::Learn(spell) => format!("teaches {whom} {}", rules[*spell].name),
            Self::Offer { abilities, count } => {
                let some = count
                    .filter(|&count| usize::from(count) < abilities.len())
                    .map(|count| format!("{count} picked from "));
                format!(
                    "offers {whom} a choice among {}{}",
                    some.unwrap_or_default(),
                    names(rules, abilities, "and")
                )
            }
            Self::Aptitudes(changes) => format!(
                "changes the aptitudes for {}",
                list(
                    changes.iter().map(|(skill, by)| format!("{} by {by:+}", rules[skill].name)),
                    "and"
                )
            ),
            Self::OfferItems { group, count, .. } => format!(
                "offers {whom} one of {}, each with {}",
                counted(*count, "item"),
                indefinite(&rules[*group].name)
            ),
            Self::LoseTrack => format!("makes {whom} lose track of its foes"),
            Self::DrainSkill => format!("takes a level of one skill from {whom}"),
            Self::Miscast { schools, .. } => {
                format!("inflicts a miscast of {} on {whom}", names(rules, schools, "or"))
            }
            Self::Cloud { id, turns, friendly, .. } => format!(
                "leaves {} for {}{}",
                rules[*id].name,
                describer.counted(turns, "turn"),
                when(*friendly, " (harmless to friends)")
            ),
            Self::Banish(branch) => format!("banishes {whom} to {}", rules[*branch].name),
            Self::Return => format!("brings {whom} back from exile"),
            Self::Fall => format!("drops {whom} to the floor below"),
            Self::Recall => format!("takes {whom} to the town, or from there back again"),
            Self::Companion(kind) => {
                format!("calls your {}, made anew if it has fallen", rules[*kind].name)
            }
            Self::Feed => "feeds a chosen item to your companion".to_owned(),
            Self::TurnCoat => format!("makes {whom} change sides"),
            Self::Polymorph => "turns a monster into another of about its level".to_owned(),
            Self::Imbue(affix) => {
                format!("lays {} on a chosen piece of gear in use", rules[*affix].name)
            }
            Self::Deal(cards) => format!(
                "spends one card of a chosen deck to turn up {cards}, and you play the one that you like"
            ),
            Self::Gift(gift) if gift.items.is_empty() => {
                format!("gives {}", indefinite(&names(rules, &gift.classes, "or")))
            }
            Self::Gift(gift) => format!("gives {}", indefinite(&names(rules, &gift.items, "or"))),
            Self::Reveal(schools) => {
                format!("reveals a harmful spell of {}", names(rules, schools, "or"))
            }
            Self::OneOf(lists) => format!(
                "either {}",
                list(lists.iter().map(|effects| describer.effects(effects, whom)), "or")
            ),
            Self::Named(id) if describer.nested => format!("causes {}", rules[*id].name),
            Self::Named(id) => format!(
                "causes {} ({})",
                rules[*id].name,
                describer.within().effects(&rules[*id].effects, whom)
            ),
            Self::Status { id, turns, power, contested } => {
                let doses = rules[*id].stacks > 1 && *power != Formula::one();
                format!(
                    "leaves {whom} {}{}{}{}",
                    rules[*id].name,
                    describer.time_of_status(*id, turns),
                    when(doses, format!(" with {}", describer.counted(power, "dose"))),
                    when(*contested, format!(" ({})", unless_resisted(whom))),
                )
            }
            Self::Cure(statuses) => {
                format!("stops {whom} being {}", names(rules, statuses, "or"))
            }
            Self::Meter { id, amount } => describer.gain(amount, rules[*id].unit(), whom),
            Self::Gain(grants) => format!("permanently grants {}", describer.grants(grants)),
            Self::Teleport => format!("sends {whom} anywhere on the floor"),
            Self::Blink => format!("moves {whom} to a cell in sight, away from enemies"),
            Self::Push(cells) => format!("pushes {whom} back {}", counted(*cells, "cell")),
            Self::Pull => format!("drags {whom} next to {user}"),
            Self::Leap => format!("carries {user} next to {whom}"),
            Self::Swap => format!("makes {whom} change places with {user}"),
            Self::Summon { monster, count, turns, level, hostile } => format!(
                "summons {}{}{} for {}",
                describer.some(count, &rules[*monster].name),
                level
                    .as_ref()
                    .map(|level| format!(" of level {}", describer.amount(level)))
                    .unwrap_or_default(),
                when(*hostile, " as an enemy"),
                describer.counted(turns, "turn")
            ),
            Self::Split => format!("splits {whom} in two, each with half the health"),
            Self::Become(monster) => {
                let kind = &rules[*monster];
                let name = if kind.unique { kind.name.clone() } else { indefinite(&kind.name) };
                format!("turns {whom} into {name}")
            }
            Self::Perish => format!("destroys {whom}"),
            Self::Steal => "steals gold or a small item".to_owned(),
            Self::Noise(loudness) => {
                format!("makes a noise that carries {}", counted(*loudness, "cell"))
            }
            Self::MapFloor => "maps the floor".to_owned(),
            Self::Reshape { from, to } => {
                format!("turns {} into {}", names(rules, from, "or"), rules[*to].name)
            }
            Self::Identify => "identifies a chosen item".to_owned(),
            Self::Enchant { classes, amount, up_to } => format!(
                "enchants a chosen {} by {}, to {:+} at most",
                names(rules, classes, "or"),
                describer.signed(amount),
                up_to.unwrap_or(u8::MAX).min(rules.tuning.items.most_enchantment),
            ),
            Self::Wear(GearDamage::Corrosion) => format!("corrodes a piece of gear on {whom}"),
            Self::Wear(GearDamage::Disenchantment) => {
                format!("drains magic from a piece of gear on {whom}")
            }
            Self::Restore => "undoes all that acid has done to a chosen item".to_owned(),
            Self::Rekindle(steps) => format!(
                "gives a chosen item back {} of the magic that it has lost",
                describer.counted(steps, "step")
            ),
            Self::Uncurse => format!("breaks the curses on everything carried by {whom}"),
            Self::DetectMagic => "shows where the magical gear on the floor lies".to_owned(),
            Self::Draw(ids) if describer.nested => format!("draws {}", names(rules, ids, "or")),
            Self::Draw(ids) => {
                let inner = describer.within();
                let cards = ids.iter().map(|&id| {
                    format!("{} ({})", rules[id].name, inner.usage_clause(&rules[id].usage))
                });
                format!("draws one of {}", list(cards, "or"))
            }
            Self::Recharge => "adds charges to a chosen item".to_owned(),
            Self::Use(id) if describer.nested => format!("uses {}", rules[*id].name),
            Self::Use(id) => {
                let inner = describer.within().usage_clause(&rules[*id].usage);
                format!("uses {} ({inner})", rules[*id].name)
            }
            Self::OnUser(inner) => describer.effects(inner, user),
            Self::If(choice) => describer.conditional(choice, whom),
        }
    }
}
