//! Everything a player can ask for. This is also the JSON of the agent protocol and of recordings.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tickdelve_rules::schema::Ability;
use tickdelve_rules::{Depth, Id, Rules};
use tickdelve_worldgen::{Dir, ItemFeeling, Place, Pos};

use crate::state::player_name::PlayerName;

/// A command makes at most one action. Where more are to follow, [`crate::View::is_busy`] says so,
/// and `Continue` makes the next. Items go by their letter in the pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// Steps, attacks or opens a door, as the cell calls for.
    Move {
        dir: Dir,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    Run {
        dir: Dir,
    },
    Wait,
    /// Waits for 1 to 10 aut, before speed. In JSON it is `wait` with an `aut`.
    #[serde(skip)]
    WaitFor(u8),
    Rest,
    /// With `force`, foes in view that have not noticed the player are left be from now on.
    Explore {
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// With `force`, even if the forecast says that it could be fatal.
    Fight {
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// As `Fight`, except that it goes on walking toward a foe until something changes.
    Engage,
    /// A round of melee at a cell within reach, whether or not anything is seen there.
    Attack {
        target: Pos,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// Throws `item`. Without one, shoots the wielded launcher or throws the best missile.
    Fire {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        item: Option<char>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Pos>,
    },
    /// Walks to the nearest way down, if need be, and takes it.
    Descend,
    Ascend,
    Travel {
        to: Pos,
    },
    /// Travels by known stairs to the floor of this depth, and there to a cell. Without a `branch` it
    /// is in the player's own, or else in the first.
    GoTo {
        depth: Depth,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        branch: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Pos>,
    },
    /// Takes the entrance or the shaft underfoot. `force` pays a toll, or jumps.
    Enter {
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// Closes an open door beside the player.
    Close {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        dir: Option<Dir>,
    },
    /// One item of the pile underfoot, counted from 0, or all of it.
    PickUp {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        index: Option<usize>,
    },
    Drop {
        item: char,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        count: Option<u16>,
    },
    /// Aimed at `target`, or else the nearest foe; `on` is the item that it is to work on.
    #[serde(alias = "quaff", alias = "read", alias = "evoke", alias = "eat")]
    Use {
        item: char,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Pos>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        on: Option<char>,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// Takes off what is in the way first. `replace` says which, where there is a choice.
    #[serde(alias = "wield", alias = "wear", alias = "put-on")]
    Equip {
        item: char,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replace: Option<char>,
    },
    /// Wields a second one-handed weapon, in place of a shield.
    DualWield {
        item: char,
    },
    #[serde(alias = "take-off", alias = "remove")]
    Unequip {
        item: char,
    },
    Ability {
        id: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Pos>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        on: Option<char>,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// Aimed at `target`, or else the nearest foe.
    Cast {
        spell: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Pos>,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// Takes a talent or an item that is on offer, which takes no time, or uses an ability that is.
    Choose {
        id: String,
    },
    /// From a book in the pack.
    Memorise {
        spell: String,
    },
    Forget {
        spell: String,
    },
    /// Joins the god whose altar is underfoot.
    Pray {
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    Renounce {
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// One item for each letter in `items`, and for each place in the pile underfoot in `floor`.
    Absorb {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        items: Vec<char>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        floor: Vec<usize>,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// Absorbs all that is known to be useless, in the pack and underfoot.
    AbsorbUseless {
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    Apply {
        blueprint: String,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    Meld {
        item: char,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// Destroys a melded item, counted from 0.
    Unmeld {
        index: usize,
        #[serde(default, skip_serializing_if = "is_off")]
        force: bool,
    },
    /// From the shop whose door is underfoot.
    Buy {
        index: usize,
    },
    /// Invites a player or, if they have invited this one, joins them. Without one, leaves. Takes no time.
    Party {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        with: Option<PlayerName>,
    },
    /// Turns down an invitation to a party. Takes no time.
    Decline {
        from: PlayerName,
    },
    /// To a member of the party, two cells away at most.
    Give {
        item: char,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        count: Option<u16>,
        to: PlayerName,
    },
    /// A fallen member of the party, alongside.
    Raise,
    /// Asks for the floor's clock to be slowed, or stops asking. Takes no time.
    Slow,
    /// Takes no time.
    Train {
        skill: String,
        on: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<u8>,
    },
    /// Adds or removes a rule that hides items: those that are all of what it gives. Takes no time.
    Ignore {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        class: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        feeling: Option<ItemFeeling>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        affix: Option<String>,
        #[serde(default, skip_serializing_if = "is_off")]
        even_unknown: bool,
        on: bool,
    },
    /// Says whether a kind, or else a class, is picked up unasked. Takes no time.
    AutoPickUp {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        class: Option<String>,
        on: bool,
    },
    /// Keeps exploring and travel this far from a cell. Without a `radius`, lifts any exclusion that covers it. Takes no time.
    Exclude {
        at: Pos,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        radius: Option<u8>,
    },
    /// For the morgue file and, with `at`, the map. An empty one takes away the note at that cell. Takes no time.
    Note {
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Pos>,
    },
    /// Takes no time.
    Inscribe {
        item: char,
        text: String,
    },
    /// Gives an item another letter, and its own to whatever had that one. Takes no time.
    Letter {
        item: char,
        to: char,
    },
    /// To the player's allies in view. Takes no time.
    Order {
        order: Order,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Pos>,
    },
    Continue,
    /// Gives up what the player was in the middle of. Takes no time.
    Stop,
    Abandon,
    /// Another command, with its risks accepted. In JSON it is that command with `"force": true`.
    #[serde(skip)]
    Forced(Box<Command>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// The `target`, or else the nearest foe.
    Attack,
    /// They keep to the player's side, and fight only what they meet there.
    Follow,
    /// They stay where they are, and fight only what they can reach.
    Wait,
    /// They go back to fighting as they see fit.
    Free,
}

/// A command with the JSON fields that its own variant has no place for.
#[derive(Serialize, Deserialize)]
struct Envelope {
    #[serde(flatten, with = "Command")]
    command: Command,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    aut: Option<u8>,
    #[serde(default, skip_serializing_if = "is_off")]
    force: bool,
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Forced(_) | Self::WaitFor(_) => {
                let force = matches!(self, Self::Forced(_));
                match *self.unforced() {
                    Self::WaitFor(aut) => Envelope { command: Self::Wait, aut: Some(aut), force },
                    ref command => Envelope { command: command.clone(), aut: None, force },
                }
                .serialize(serializer)
            }
            command => Self::serialize(command, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Envelope { command, aut, force } = Envelope::deserialize(deserializer)?;
        let command = match (command, aut) {
            (command, None) => command,
            (Self::Wait, Some(aut)) => Self::WaitFor(aut),
            _ => return Err(serde::de::Error::custom("only `wait` takes an `aut`")),
        };
        Ok(if force { command.forced() } else { command })
    }
}

fn is_off(flag: &bool) -> bool {
    !flag
}

impl Command {
    pub const LONGEST_WAIT: u8 = 10;

    pub fn ability(rules: &Rules, id: Id<Ability>, target: Option<Pos>) -> Self {
        Self::Ability { id: rules.key(id).to_owned(), target, on: None, force: false }
    }

    pub const fn step(dir: Dir) -> Self {
        Self::Move { dir, force: false }
    }

    pub const fn use_item(item: char) -> Self {
        Self::Use { item, target: None, on: None, force: false }
    }

    pub fn go_to(rules: &Rules, place: Place, to: Option<Pos>) -> Self {
        Self::GoTo {
            depth: place.depth(rules),
            branch: Some(rules.key(place.branch).to_owned()),
            to,
        }
    }

    /// Whether it never takes time.
    pub fn is_free(&self) -> bool {
        matches!(
            self.unforced(),
            Self::Train { .. }
                | Self::Ignore { .. }
                | Self::AutoPickUp { .. }
                | Self::Exclude { .. }
                | Self::Note { .. }
                | Self::Inscribe { .. }
                | Self::Letter { .. }
                | Self::Order { .. }
                | Self::Stop
                | Self::Abandon
                | Self::Party { .. }
                | Self::Decline { .. }
                | Self::Slow
        )
    }

    /// Whether the game chooses its actions, and not the player.
    pub(crate) fn is_automatic(&self) -> bool {
        matches!(
            self,
            Self::Run { .. }
                | Self::Rest
                | Self::Explore { .. }
                | Self::Fight { .. }
                | Self::Engage
                | Self::Descend
                | Self::Ascend
                | Self::Travel { .. }
                | Self::GoTo { .. }
                | Self::Continue
        )
    }

    pub(crate) fn is_forced(&self) -> bool {
        matches!(
            self,
            Self::Forced(_)
                | Self::Move { force: true, .. }
                | Self::Explore { force: true }
                | Self::Fight { force: true }
                | Self::Use { force: true, .. }
                | Self::Cast { force: true, .. }
                | Self::Ability { force: true, .. }
                | Self::Attack { force: true, .. }
                | Self::Enter { force: true }
                | Self::Pray { force: true }
                | Self::Renounce { force: true }
                | Self::Absorb { force: true, .. }
                | Self::AbsorbUseless { force: true }
                | Self::Apply { force: true, .. }
                | Self::Meld { force: true, .. }
                | Self::Unmeld { force: true, .. }
        )
    }

    /// What it asks for, whether or not it is forced.
    pub fn unforced(&self) -> &Self {
        if let Self::Forced(command) = self { command } else { self }
    }

    /// The same command, with its risks accepted.
    pub fn forced(mut self) -> Self {
        if let Self::Move { force, .. }
        | Self::Explore { force }
        | Self::Fight { force }
        | Self::Use { force, .. }
        | Self::Cast { force, .. }
        | Self::Ability { force, .. }
        | Self::Attack { force, .. }
        | Self::Enter { force }
        | Self::Pray { force }
        | Self::Renounce { force }
        | Self::Absorb { force, .. }
        | Self::AbsorbUseless { force }
        | Self::Apply { force, .. }
        | Self::Meld { force, .. }
        | Self::Unmeld { force, .. } = &mut self
        {
            *force = true;
        }
        let has_no_risk = self.is_free() && !matches!(self, Self::Party { .. });
        if self.is_forced() || has_no_risk { self } else { Self::Forced(Box::new(self)) }
    }
}
