//! Why a command was not carried out. A refusal costs no time and draws no random number.

use tickdelve_rules::UnknownId;
use tickdelve_rules::grammar::counted;

use crate::state::player_name::PlayerName;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    /// The same command with `force` goes ahead.
    #[error("{0}")]
    Confirm(Risk),
    /// The reason is a clause: `while you are silenced`, `because you do not drink`.
    #[error("You cannot do that {0}.")]
    Prevented(String),
    #[error("Something solid is in the way.")]
    Blocked,
    #[error("There is nothing to continue.")]
    NotBusy,

    #[error("You cannot do that with {0} in view. Fight, or get away first.")]
    FoeInView(String),
    #[error("Get out of the {0} first.")]
    InHazard(String),
    #[error("No foe is in view.")]
    NoFoe,
    #[error("You know no way to reach {0}. Explore further, or attack from a distance.")]
    FoeOutOfReach(String),
    #[error("There is nothing more to explore here. Take the stairs.")]
    Explored,
    #[error("You have nothing to rest for.")]
    Rested,
    /// The reason is a clause, as in `Prevented`.
    #[error("Resting would not heal you {0}.")]
    CannotHeal(String),
    #[error("You know no way there. Explore to find one.")]
    NoRoute,
    #[error("The way is barred by {0}. Fight it, or go another way.")]
    InTheWay(String),
    #[error("You are already there.")]
    AlreadyThere,
    #[error("You know no way down from here. Explore to find one.")]
    NoWayDown,
    #[error("You know no way up from here.")]
    NoWayUp,
    #[error("No floor that you have visited lies at that depth.")]
    NoSuchFloor,
    #[error("The way stays shut until you hold {0}.")]
    NeedsPrize(String),
    #[error(
        "The way down is sealed. It takes {needed}, and you hold {held}: each side branch has one."
    )]
    Sealed { needed: String, held: usize },
    #[error("It asks a toll of {0}. Bring that to it, identified and not in use.")]
    Toll(String),
    #[error("There is no entrance or shaft here.")]
    NoEntrance,
    #[error("This is the last floor here. The way on is back the way you came.")]
    Bottom,
    #[error("No open, empty doorway is next to you.")]
    NoDoor,

    #[error("That is out of reach. Get closer first.")]
    OutOfRange,
    #[error("No foe is in range. Choose a target.")]
    NeedsTarget,
    #[error("You have nothing to shoot or throw.")]
    NoMissile,
    #[error("That needs {0} more turns before it is ready.")]
    NotReady(tickdelve_rules::Aut),
    #[error("You have not memorised that spell.")]
    NotMemorised,
    #[error("You need {0} mana for that.")]
    NeedsMana(i32),
    #[error("You already know that spell.")]
    AlreadyMemorised,
    #[error("You carry no book with that spell in it.")]
    NoBook,
    #[error("Your species cannot learn that school of magic.")]
    BeyondSpecies,
    #[error("You must be level {0} to learn that.")]
    NeedsLevel(u8),
    #[error(
        "That takes {} of spell memory, and you have {} free. Forget another spell, or train.",
        counted(*.needed, "level"), (*.free).max(0)
    )]
    MemoryFull { needed: u8, free: i32 },
    #[error("That costs {0} {1}, which you cannot spare.")]
    Costs(i64, &'static str),
    #[error("That takes {0} {1}, and you have too little.")]
    NeedsPoints(i32, String),
    #[error("{0} will not serve you. It says, \"{1}\"")]
    ItemRefuses(String, String),
    #[error("{0} is offended, and will not serve you until you come to a new floor.")]
    ItemOffended(String),
    #[error("Nothing that you carry or stand on is known to be useless and would fit in your {0}.")]
    NothingUseless(String),
    #[error("There is no shop here.")]
    NoShop,
    #[error("That is not for sale.")]
    NotForSale,
    #[error("You can only do that in the shared world.")]
    Alone,
    #[error("You have fallen. Only your party can help you now.")]
    Fallen,
    #[error("You are in no party.")]
    NoParty,
    #[error("No member of your party called {0} is within two cells.")]
    NoPartyMember(PlayerName),
    #[error("No fallen member of your party is next to you.")]
    NobodyFallen,
    #[error("You cannot part with that in the shared world.")]
    YoursAlone,
    #[error("That is from a starting kit. Only the character who started with it can have it.")]
    StartingKit,
    #[error("You have no invitation from {0}.")]
    NotInvited(PlayerName),
    #[error("There is no altar here.")]
    NoAltar,
    #[error("You are not in exile.")]
    NotInExile,
    #[error("{0}")]
    TurnedAway(String),
    #[error("You already worship {0}.")]
    AlreadyFaithful(String),
    #[error("You have no god.")]
    NoGod,
    #[error("Your species cannot absorb magic.")]
    CannotAbsorb,
    #[error("There is no magic to absorb from {0}.")]
    NothingToAbsorb(String),
    #[error("Choose something to absorb.")]
    NothingChosen,
    #[error("That blueprint is for another kind of body.")]
    NotForThisBody,
    #[error("You have not read that blueprint, or you have already applied it.")]
    NoBlueprint,
    #[error("You still lack {0}.")]
    Lacks(String),
    #[error("Your body has no meld slot.")]
    CannotMeld,
    #[error("Only magical gear can be melded.")]
    NothingToLend,
    #[error("It takes {needed} of your meld slots, and you have {free} free.")]
    MeldFull { needed: i32, free: i32 },
    #[error("Nothing is melded there.")]
    NotMelded,
    #[error("A wait takes from 1 to 10 tenths of a turn.")]
    WaitLength,
    #[error("That is not among the choices that are open to you.")]
    NotOnOffer,
    #[error("No foe is within reach of your weapon.")]
    NoFoeInReach,
    #[error("You do not have that ability.")]
    NoAbility,

    #[error("You carry nothing under the letter {0:?}.")]
    NoItem(char),
    #[error("There is nothing here to pick up.")]
    NothingHere,
    #[error("Your pack is full. Drop something first.")]
    PackFull,
    #[error("That item cannot be used on its own.")]
    Unusable,
    #[error("It has no charges left.")]
    Spent,
    /// The letters of the items that it could work on.
    #[error("Choose an item for it to work on: {}.", letters(.0))]
    NeedsItem(Vec<char>),
    #[error("You carry nothing that it would work on.")]
    NothingToWorkOn,
    /// The letters of the items that could make way.
    #[error("Choose which to replace: {}.", letters(.0))]
    NeedsReplace(Vec<char>),
    #[error("That does not fit your body.")]
    Unfit,
    #[error("It takes a trained fighter, and a one-handed melee weapon, to wield a second one.")]
    CannotDualWield,
    #[error("A curse binds {0} to you. A scroll could break it.")]
    Bound(String),
    #[error("Say what to ignore: a kind, a class, a feeling or an affix.")]
    EmptyRule,
    #[error("You have too many rules for ignoring. Remove one first.")]
    TooManyRules,
    #[error("Name either a kind or a class.")]
    KindOrClass,
    #[error("You have not seen that place.")]
    NeverSeen,
    #[error("An exclusion reaches at most {0} cells.")]
    ExclusionRadius(i32),
    #[error("The note is empty.")]
    EmptyNote,
    #[error("You can keep at most {0} notes.")]
    TooManyNotes(usize),
    #[error("That is longer than the limit of {0} characters.")]
    TextTooLong(usize),
    #[error("An item's letter is one of a to z, or A to Z.")]
    NotALetter,
    #[error("No ally of yours is in view.")]
    NoAlly,
    #[error("All that is left to explore lies in or beyond an area that you have excluded.")]
    OnlyExcluded,
    #[error("The only way there crosses an area that you have excluded.")]
    ExcludedRoute,
    #[error("You are already using that.")]
    AlreadyEquipped,
    #[error("You are not using that.")]
    NotEquipped,
    #[error("Take that off first.")]
    Worn,
    #[error("You cannot train that any further.")]
    Untrainable,
    #[error("You have not identified that kind of item.")]
    Unidentified,
    #[error("{0}")]
    Unknown(#[from] UnknownId),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Risk {
    #[error("Going into the {0} would hurt you.")]
    Terrain(String),
    #[error("Going into the {0} would hurt you.")]
    Cloud(String),
    #[error("That would expose you to the {0}.")]
    Exposed(String),
    #[error("You will not be {state} for long enough to get off the {terrain}.")]
    RunsOut { state: String, terrain: String },
    #[error("That is where {0} is about to strike.")]
    WindUp(String),
    #[error("You stand where {0} would strike before your attack is over.")]
    WindUpHere(String),
    #[error("That could harm {0}, who is on your side.")]
    Ally(String),
    #[error("{0} has fallen, and would die without you here.")]
    Deserts(PlayerName),
    #[error("That would take you out of your party.")]
    LeavesParty,
    #[error("That can only do you harm.")]
    OnlyHarm,
    #[error("That could cost you {most} of your {hp} health.")]
    Price { most: i32, hp: i32 },
    #[error("A curse would bind {0} to you.")]
    Binds(String),
    #[error("It asks a toll of {0}, which you can pay.")]
    Toll(String),
    #[error("It drops to depth {0}, far from any stairs, and cannot be climbed.")]
    Shaft(tickdelve_rules::Depth),
    #[error("That could be fatal: up to {worst} damage against your {hp} health.")]
    Fatal { worst: i32, hp: i32 },
    #[error(
        "If {foe} turns the spell back, it could kill you: up to {worst} damage against your {hp} health."
    )]
    TurnedBack { foe: String, worst: i32, hp: i32 },
    #[error("You would be caught in it yourself.")]
    OwnBlast,
    #[error("You see {0}, who has not noticed you. Leave it be, and explore on?")]
    UnawareFoe(String),
    #[error("Your bare hands can do no harm.")]
    Harmless,
    #[error("{god} forbids {deed}.")]
    Sin { god: String, deed: String },
    #[error("{0} will be angry with you for a long time.")]
    Wrath(String),
    #[error("That would take the magic of {0} for good.")]
    Absorb(String),
    #[error("This uses up {0}, and cannot be undone.")]
    Apply(String),
    #[error("Once melded, {0} can come out only in pieces.")]
    Meld(String),
    #[error("That would destroy {0}.")]
    Destroy(String),
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))]
    Several(Vec<Risk>),
}

impl Risk {
    pub(crate) fn all_of(mut risks: Vec<Self>) -> Self {
        if risks.len() == 1 { risks.remove(0) } else { Self::Several(risks) }
    }
}

fn letters(letters: &[char]) -> String {
    tickdelve_rules::grammar::list(letters.iter().map(char::to_string), "or")
}
