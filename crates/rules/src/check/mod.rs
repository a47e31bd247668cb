//! What the schema alone cannot say: mistakes of sense, within an entry and between entries.

mod art;
mod blame;
mod character;
mod dungeon;
mod effects;
mod gear;
mod modes;
mod monster;
mod targets;
mod unreachable;
mod values;
mod vault;

use blame::{Cause, of, of_any, of_tuning, own};

use crate::pack::{Catalogue, Report, Severity};
use crate::schema::{Ability, Aim, ItemKind, Spell, Talent, Usage};
use crate::{ContentKind, Frequency, HasTable, Id, Rules};

/// What decides whether a terrain can be walked on.
const WALKABLE: &str = "solid needs opens-to tread.trap";

/// Returns the scenarios of the base game that do not fit the packs.
pub(crate) fn check(
    rules: &Rules,
    catalogue: &Catalogue<'_>,
    report: &Report<'_>,
    has_packs: bool,
) -> Vec<Id<crate::schema::Scenario>> {
    let checker = Checker { rules, catalogue, report };
    monster::check(&checker);
    checker.each(item);
    character::check(&checker);
    dungeon::check(&checker);
    checker.each(vault::check);
    checker.each(spell);
    checker.each(talent);
    gear::check(&checker);
    checker.each(ability);
    effects::check(&checker);
    values::check(&checker);
    art::check(&checker);
    let unfit_scenarios = modes::check(&checker, has_packs);
    unreachable::check(&checker);

    checker.each(|at, class: &crate::schema::ItemClass| {
        let items = at.rules.items.iter().filter(|(_, item)| item.class.index() == at.index);
        let members = Vec::from_iter(items.map(|(id, _)| of(id, "class extends")));
        let (kinds, looks) = (members.len(), class.appearances.len());
        at.forbid(
            !class.glyph.is_ascii_graphic(),
            "glyph",
            "`glyph` must be a visible ASCII character",
        );
        at.given(&members).warn(
            looks > 0 && looks < kinds,
            "appearances",
            format_args!("{kinds} items share {looks} appearances, so some will be numbered"),
        );
    });
    tuning(&At { rules, checker: &checker, kind: "tuning", index: 0, causes: &[], excused: None });
    unfit_scenarios
}

struct Checker<'a> {
    rules: &'a Rules,
    catalogue: &'a Catalogue<'a>,
    report: &'a Report<'a>,
}

impl Checker<'_> {
    fn at<T: ContentKind>(&self, id: Id<T>) -> At<'_> {
        At {
            rules: self.rules,
            checker: self,
            kind: T::KIND,
            index: id.index(),
            causes: &[],
            excused: None,
        }
    }

    fn each<T: ContentKind>(&self, check: impl Fn(&At<'_>, &T))
    where
        Rules: HasTable<T>,
    {
        for (id, entry) in self.rules.table().iter() {
            let at = self.at(id);
            at.forbid(entry.name().trim().is_empty(), "name", "the name is empty");
            check(&at, entry);
        }
    }
}

/// The entry being checked.
struct At<'a> {
    rules: &'a Rules,
    checker: &'a Checker<'a>,
    kind: &'static str,
    index: usize,
    causes: &'a [Cause<'a>],
    /// If this is there, an error sets it and is not reported.
    excused: Option<&'a std::cell::Cell<bool>>,
}

impl At<'_> {
    /// For a check that reads more than the value at its path. Any of it may be to blame.
    fn given<'c>(&'c self, causes: &'c [Cause<'c>]) -> At<'c> {
        At { causes, ..*self }
    }

    fn forbid(&self, wrong: bool, path: &str, message: impl std::fmt::Display) {
        if wrong {
            self.say(Severity::Error, path, &message);
        }
    }

    fn warn(&self, odd: bool, path: &str, message: impl std::fmt::Display) {
        if odd {
            self.say(Severity::Warning, path, &message);
        }
    }

    fn say(&self, severity: Severity, path: &str, message: &dyn std::fmt::Display) {
        if let Some(has_error) = self.excused {
            return has_error.set(has_error.get() || severity == Severity::Error);
        }
        let report = self.checker.report;
        if !report.has_room_for(severity) {
            return;
        }
        let subject = match self.rules.keys_of(self.kind) {
            Some(keys) => format!("{} `{}`", self.kind, keys[self.index]),
            None => self.kind.to_owned(),
        };
        let message = message.to_string();
        let spot = self.blame(path, &message);
        let note = self.inherited_numbers(path, &message, spot);
        report.add(severity, spot, format!("{subject}: {message}{note}"));
    }

    fn frequency(&self, found: Option<Frequency>) {
        if let Some(fault) = found.and_then(|found| found.fault()) {
            self.say(Severity::Error, "found", &fault);
        }
    }
}

fn item(at: &At<'_>, item: &ItemKind) {
    let class = &at.rules[item.class];
    let stacks = [own("class"), of(item.class, "stacks")];
    at.frequency(item.found);
    at.given(&[own("class"), of(item.class, "share")]).warn(
        item.found.is_some() && class.share == 0,
        "found",
        "its class has no share of the loot, so it is never found",
    );
    at.given(&[own("blueprint class"), of(item.class, "verb")]).forbid(
        (item.usage.is_some() || item.blueprint.is_some()) != class.verb.is_some(),
        "use",
        "an item has a `use` or a `blueprint` exactly when its class has a `verb`",
    );
    at.given(&[own("slot")]).forbid(
        item.armour.is_some() && item.slot.is_none(),
        "armour",
        "armour needs a `slot`",
    );
    at.given(&stacks).forbid(
        item.slot.is_some() && class.stacks,
        "slot",
        "items that stack cannot have a `slot`",
    );
    at.given(&stacks).forbid(
        item.charges.is_some() && class.stacks,
        "charges",
        "items that stack cannot have `charges`",
    );
    if let Some(weapon) = &item.weapon {
        at.given(&[own("weapon.delay")]).forbid(
            weapon.min_delay == 0 || weapon.min_delay > weapon.delay,
            "weapon.min-delay",
            format_args!("`min-delay` must be from 1 to the `delay`, {}", weapon.delay),
        );
        at.forbid(
            weapon.range > 8,
            "weapon.range",
            "`range` can be at most 8, the radius of sight",
        );
    }
    if let Some(found) = &item.usage {
        at.forbid(found.delayed, "use.delayed", "only abilities and spells can be `delayed`");
        usage(at, "use", found);
    }
}

fn usage(at: &At<'_>, path: &str, usage: &Usage) {
    let [range, radius, aim, effects] =
        ["range", "radius", "aim", "effects"].map(|field| format!("{path}.{field}"));
    at.forbid(
        !(1..=8).contains(&usage.range),
        &range,
        "`range` must be from 1 to 8, the radius of sight",
    );
    at.forbid(usage.radius > 8, &radius, "`radius` can be at most 8, the radius of sight");
    at.given(&[own(&radius)]).forbid(
        usage.aim == Aim::Around && usage.radius == 0,
        &aim,
        "`around` needs a `radius`",
    );
    at.forbid(usage.effects.is_empty(), &effects, "it has no effect");
    at.forbid(usage.aut == Some(0), &format!("{path}.aut"), "`aut` must be above 0");
    at.forbid(
        usage.swing_percent == Some(0),
        &format!("{path}.swing-percent"),
        "`swing-percent` must be above 0",
    );
    at.forbid(
        usage.delayed && usage.works_on_item(),
        &format!("{path}.delayed"),
        "what works on a chosen item cannot be `delayed`",
    );
}

fn spell(at: &At<'_>, spell: &Spell) {
    let most = Spell::HIGHEST_LEVEL;
    at.forbid(
        !(1..=most).contains(&spell.level),
        "level",
        format_args!("`level` must be from 1 to {most}"),
    );
    at.forbid(spell.schools.is_empty(), "schools", "a spell needs a school");
    at.forbid(spell.usage.works_on_item(), "use.effects", "a spell cannot work on a chosen item");
    usage(at, "use", &spell.usage);
}

fn ability(at: &At<'_>, ability: &Ability) {
    at.forbid(ability.windup_aut == 0, "windup-aut", "`windup-aut` must be above 0");
    usage(at, "use", &ability.usage);
}

fn talent(at: &At<'_>, talent: &Talent) {
    let most = at.rules.tuning.character.max_skill;
    at.forbid(talent.skills.is_empty(), "skills", "a talent needs a skill");
    at.forbid(talent.level == 0, "level", "`level` must be above 0");
    at.given(&[of_tuning("character.max-skill")]).warn(
        talent.level > most,
        "level",
        format_args!("skills go no higher than {most}, so it is never offered"),
    );
    let is_empty =
        talent.props.is_empty() && talent.triggers.is_empty() && talent.abilities.is_empty();
    at.warn(is_empty, "", "it has no property, trigger or ability");
}

fn standable(at: &At<'_>, path: &str, id: Id<crate::schema::Terrain>) {
    let terrain = &at.rules[id];
    at.given(&[of(id, WALKABLE)]).forbid(
        terrain.solid || !terrain.walkable(),
        path,
        format_args!("nobody could stand on {}", terrain.name),
    );
}

fn tuning(at: &At<'_>) {
    gear::tuning(at);
    targets::check(at);
    character::tuning(at);
    let town = at.rules.tuning.start.town;
    let mut causes = vec![own("start.branch")];
    causes.extend(town.map(|town| of(town, "exile depths")));
    at.given(&causes).forbid(
        town.is_some_and(|town| {
            town == at.rules.tuning.start.branch
                || at.rules[town].exile
                || at.rules[town].depths.len() != 1
        }),
        "start.town",
        "the town must be a branch of its own, with one floor",
    );
    let rules = at.rules;
    let (start, time, character) =
        (&rules.tuning.start, &rules.tuning.time, &rules.tuning.character);
    at.forbid(time.speed.lowest() < 1, "time.speed", "every multiplier must be above 0");
    at.forbid(
        time.frames_per_turn.lowest() < 1,
        "time.frames-per-turn",
        "a turn needs at least one frame",
    );
    at.forbid(time.most_blows == 0, "time.most-blows", "`most-blows` must be above 0");
    at.forbid(character.max_level == 0, "character.max-level", "`max-level` must be above 0");
    at.given(&[of(character.improvised, "weapon")]).forbid(
        rules[character.improvised].weapon.is_none(),
        "character.improvised",
        "`improvised` must name an item with a `weapon`",
    );
    for (path, other, species, background) in [
        ("start.species", "start.background", start.species, start.background),
        (
            "start.first-species",
            "start.first-background",
            start.first_species,
            start.first_background,
        ),
    ] {
        let mut causes = character::what_allows(rules, species, background);
        causes.push(own(other));
        at.given(&causes).forbid(
            !rules.allows(species, background),
            path,
            format_args!(
                "a game starts as `{}`, which does not allow the background `{}`",
                rules.key(species),
                rules.key(background)
            ),
        );
    }
}
