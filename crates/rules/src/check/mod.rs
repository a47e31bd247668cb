//! What the schema alone cannot say: mistakes of sense, within an entry and between entries.

mod character;
mod gear;
mod targets;

use crate::pack::{Catalogue, Report, Severity};
use crate::schema::{
    Aim, Branch, Effect, ItemKind, Layout, MonsterKind, Shape, Shop, Spell, Usage, Vault, Zone,
};
use crate::{Depth, Entry, Frequency, Holds, Id, Rules};

/// Below this a monster could act without end, since a move may cost one energy less.
const CHEAPEST_ACTION: u16 = 20;
/// Creatures keep the terrain they can enter as the bits of one number.
const MOST_TERRAINS: usize = 128;

pub(crate) fn check(rules: &Rules, catalogue: &Catalogue<'_>, report: &Report<'_>) {
    let checker = Checker { rules, catalogue, report };
    checker.each(monster);
    checker.each(item);
    character::check(&checker);
    checker.each(vault);
    checker.each(|at, shop: &Shop| standable(at, "door", shop.door));
    checker.each(branch);
    checker.each(zone);
    checker.each(layout);
    checker.each(spell);
    gear::check(&checker);
    checker.each(|at, ability: &crate::schema::Ability| usage(at, &ability.usage));

    checker.each(|at, terrain: &crate::schema::Terrain| {
        at.forbid(
            at.index >= MOST_TERRAINS,
            "",
            format_args!("there may be at most {MOST_TERRAINS} terrains"),
        );
        at.forbid(
            !terrain.ascii.is_ascii_graphic(),
            "ascii",
            "`ascii` must be a visible ASCII character",
        );
        at.forbid(terrain.step_percent < 100, "step-percent", "`step-percent` must be 100 or more");
        let stays_shut =
            terrain.opens_to.is_some_and(|open| at.rules[open].solid || !at.rules[open].walkable());
        at.forbid(stays_shut, "opens-to", "it must open to terrain that can be walked on");
    });
    checker.each(|at, class: &crate::schema::Class| {
        let kinds =
            at.rules.items.iter().filter(|(_, item)| item.class.index() == at.index).count();
        let looks = class.appearances.len();
        at.forbid(
            !class.glyph.is_ascii_graphic(),
            "glyph",
            "`glyph` must be a visible ASCII character",
        );
        at.warn(
            looks > 0 && looks < kinds,
            "appearances",
            format_args!("{kinds} items share {looks} appearances, so some will be numbered"),
        );
    });
    tuning(&At { rules, checker: &checker, kind: "tuning", index: 0 });
}

struct Checker<'a> {
    rules: &'a Rules,
    catalogue: &'a Catalogue<'a>,
    report: &'a Report<'a>,
}

impl Checker<'_> {
    fn each<T: Entry>(&self, check: impl Fn(&At<'_>, &T))
    where
        Rules: Holds<T>,
    {
        for (id, entry) in self.rules.table().iter() {
            let at = At { rules: self.rules, checker: self, kind: T::KIND, index: id.index() };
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
}

impl At<'_> {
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
        let Checker { catalogue, report, .. } = self.checker;
        let subject = match self.rules.keys_of(self.kind) {
            Some(keys) => format!("{} `{}`", self.kind, keys[self.index]),
            None => self.kind.to_owned(),
        };
        report.add(
            severity,
            catalogue.locate(self.kind, self.index, path),
            format!("{subject}: {message}"),
        );
    }

    fn frequency(&self, found: Option<Frequency>) {
        if let Some(fault) = found.and_then(|found| found.fault()) {
            self.say(Severity::Error, "found", &fault);
        }
    }
}

fn monster(at: &At<'_>, monster: &MonsterKind) {
    at.frequency(monster.found);
    at.forbid(!(1..=30_000).contains(&monster.hp), "hp", "`hp` must be from 1 to 30000");
    at.forbid(
        !monster.glyph.is_ascii_graphic(),
        "glyph",
        "`glyph` must be a visible ASCII character",
    );
    let costs = monster.costs;
    at.forbid(
        costs.step.min(costs.swim).min(costs.attack).min(costs.ability) < CHEAPEST_ACTION,
        "costs",
        format_args!("no action may cost under {CHEAPEST_ACTION} percent"),
    );
    let harmless = monster.attacks.is_empty()
        && monster.abilities.is_empty()
        && monster.triggers.is_empty()
        && monster.props.get(crate::prop::DUMMY).is_none();
    at.warn(harmless, "", "it has no attack, ability or trigger");
}

fn item(at: &At<'_>, item: &ItemKind) {
    let class = &at.rules[item.class];
    at.frequency(item.found);
    at.warn(
        item.found.is_some() && class.share == 0,
        "found",
        "its class has no share of the loot, so it is never found",
    );
    at.forbid(
        (item.usage.is_some() || item.blueprint.is_some()) != class.verb.is_some(),
        "use",
        "an item has a `use` or a `blueprint` exactly when its class has a `verb`",
    );
    at.forbid(item.armour.is_some() && item.slot.is_none(), "armour", "armour needs a `slot`");
    at.forbid(item.slot.is_some() && class.stacks, "slot", "items that stack cannot have a `slot`");
    at.forbid(
        item.charges.is_some() && class.stacks,
        "charges",
        "items that stack cannot have `charges`",
    );
    if let Some(weapon) = &item.weapon {
        at.forbid(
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
    item.usage.iter().for_each(|found| usage(at, found));
}

fn usage(at: &At<'_>, usage: &Usage) {
    at.forbid(
        !(1..=8).contains(&usage.range),
        "use.range",
        "`range` must be from 1 to 8, the radius of sight",
    );
    at.forbid(usage.radius > 8, "use.radius", "`radius` can be at most 8, the radius of sight");
    at.forbid(
        usage.aim == Aim::Around && usage.radius == 0,
        "use.aim",
        "`around` needs a `radius`",
    );
    at.forbid(usage.effects.is_empty(), "use.effects", "it has no effect");
}

fn spell(at: &At<'_>, spell: &Spell) {
    let most = Spell::HIGHEST_LEVEL;
    at.forbid(
        !(1..=most).contains(&spell.level),
        "level",
        format_args!("`level` must be from 1 to {most}"),
    );
    at.forbid(spell.schools.is_empty(), "schools", "a spell needs a school");
    at.forbid(
        spell.usage.contains(Effect::works_on_item),
        "use.effects",
        "a spell cannot work on a chosen item",
    );
    usage(at, &spell.usage);
}

fn branch(at: &At<'_>, branch: &Branch) {
    let sound = (1..=200).contains(&branch.depths.len())
        && branch.depths.iter().all(|&depth| depth <= Depth::DEEPEST);
    at.forbid(
        !sound,
        "depths",
        format_args!("a branch has 1 to 200 floors, none deeper than {}", Depth::DEEPEST),
    );
    at.forbid(branch.zones.is_empty(), "zones", "a branch needs a zone");
    at.forbid(!(1..=4).contains(&branch.stairs), "stairs", "`stairs` must be from 1 to 4");
    at.forbid(branch.exile && branch.finale.is_some(), "finale", "a place of exile has no finale");
    standable(at, "stairs-down", branch.stairs_down);
    standable(at, "stairs-up", branch.stairs_up);
    if let Some(finale) = &branch.finale {
        standable(at, "finale.exit", finale.exit);
    }
}

fn standable(at: &At<'_>, path: &str, terrain: Id<crate::schema::Terrain>) {
    let terrain = &at.rules[terrain];
    at.forbid(
        terrain.solid || !terrain.walkable(),
        path,
        format_args!("nobody could stand on {}", terrain.name),
    );
}

fn zone(at: &At<'_>, zone: &Zone) {
    standable(at, "ground", zone.ground);
    let wall = &at.rules[zone.wall];
    at.forbid(!wall.solid || wall.walkable(), "wall", "`wall` must be solid, and must not open");
    at.forbid(!at.rules[zone.door].walkable(), "door", "nobody could pass this door");
    at.forbid(
        zone.layouts.iter().all(|(_, &weight)| weight == 0),
        "layouts",
        "a zone needs a layout",
    );
    for (number, pool) in zone.pools.iter().enumerate() {
        pool.shore.iter().for_each(|&shore| standable(at, &format!("pools.{number}.shore"), shore));
    }
}

fn vault(at: &At<'_>, vault: &Vault) {
    let (rules, (widest, tallest)) = (at.rules, Layout::LARGEST);
    let width = vault.rows.first().map_or(0, |row| row.chars().count());
    let even = vault.rows.iter().all(|row| row.chars().count() == width);
    at.forbid(
        !even
            || !(3..=widest.into()).contains(&width)
            || !(3..=tallest.into()).contains(&vault.rows.len()),
        "rows",
        format_args!("`rows` must be of one length, and from 3x3 to {widest}x{tallest}"),
    );
    let known = |symbol: char| {
        symbol == Vault::ENTRY
            || vault.legend.iter().any(|mark| mark.mark == symbol)
            || rules.terrains.iter().any(|(_, terrain)| terrain.ascii == symbol)
    };
    let symbols = vault.rows.iter().flat_map(|row| row.chars());
    if let Some(stranger) = symbols.clone().find(|&symbol| !known(symbol)) {
        at.forbid(
            true,
            "rows",
            format_args!("`{stranger}` is neither in the `legend` nor the `ascii` of a terrain"),
        );
    }
    at.forbid(
        symbols.filter(|&symbol| symbol == Vault::ENTRY).count() != 1,
        "rows",
        "`rows` must hold one `@`",
    );
}

fn layout(at: &At<'_>, layout: &Layout) {
    let (least, most) = (Layout::SMALLEST, Layout::LARGEST);
    at.forbid(
        !(least.0..=most.0).contains(&layout.width),
        "width",
        format_args!("`width` must be from {} to {}", least.0, most.0),
    );
    at.forbid(
        !(least.1..=most.1).contains(&layout.height),
        "height",
        format_args!("`height` must be from {} to {}", least.1, most.1),
    );
    let (name, value, range) = match layout.shape {
        Shape::Rooms { count, .. } => ("count", count, 2..=60),
        Shape::Caves { open } => ("open", open, 45..=70),
        Shape::Halls { least } => ("least", least, 3..=16),
        Shape::Warren { chambers } => ("chambers", chambers, 3..=60),
    };
    at.forbid(
        !range.contains(&value),
        "shape",
        format_args!("`{name}` must be from {} to {}", range.start(), range.end()),
    );
}

fn tuning(at: &At<'_>) {
    gear::tuning(at);
    targets::check(at);
    character::tuning(at);
    let town = at.rules.tuning.start.town;
    at.forbid(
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
    at.forbid(
        rules[character.improvised].weapon.is_none(),
        "character.improvised",
        "`improvised` must name an item with a `weapon`",
    );
    for (species, background) in
        [(start.species, start.background), (start.first_species, start.first_background)]
    {
        at.forbid(
            !rules.allows(species, background),
            "start",
            "this species does not allow this background",
        );
    }
}
