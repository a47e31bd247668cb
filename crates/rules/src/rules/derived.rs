//! The tables that are worked out from the content once it has been loaded.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::Rules;
use crate::schema::{Branch, ItemClass, ItemKind, MonsterKind, Terrain, Vault, Zone};
use crate::{AffixTable, DepthTable, Id, Loot, Prop, Property, Props, Vars, WeightedTable, prop};

/// What is worked out once at load, to keep it off the hot paths.
#[derive(Debug, Default)]
pub(super) struct Derived {
    has_hints: bool,
    typical_foes: Vec<crate::TypicalFoe>,
    monster_props: Vec<Props>,
    implied_monster_props: Vec<Props>,
    monster_table: Option<DepthTable<Id<MonsterKind>>>,
    native_tables: Vec<DepthTable<Id<MonsterKind>>>,
    loot_tables: Vec<DepthTable<Loot>>,
    vault_tables: Vec<DepthTable<Id<Vault>>>,
    encounter_tables: Vec<DepthTable<Id<Vault>>>,
    /// Kinds that are made alike share the table of the first of them, which is made when it is needed.
    first_alike: Vec<Id<ItemKind>>,
    affix_tables: Vec<OnceLock<AffixTable>>,
    class_table: WeightedTable<Id<ItemClass>>,

    edges: Vec<Prop>,
    implying: Vec<Prop>,
    auras: Vec<Prop>,
    befriending: Vec<Prop>,
    zones_of_floors: Vec<Vec<Id<Zone>>>,
    /// A bit for each terrain that anyone can walk on, and for each that opens.
    plain_terrains: u128,
    doors: u128,
    perilous_terrains: Vec<Id<Terrain>>,
}

impl Rules {
    pub(crate) fn derive(&mut self) {
        let monsters = self.monsters.iter();
        let loot = |class| {
            let of_class = self.items.iter().filter(move |(_, item)| item.class == class);
            let items = of_class.filter_map(|(id, item)| Some((Loot::Item(id), item.found?)));
            let artifacts =
                self.artifacts.iter().filter(|(_, artifact)| self[artifact.base].class == class);
            DepthTable::new(
                items.chain(artifacts.map(|(id, artifact)| (Loot::Artifact(id), artifact.found))),
            )
        };
        let found_where = |test: &dyn Fn(&MonsterKind) -> bool| {
            DepthTable::new(
                monsters
                    .clone()
                    .filter(|(_, kind)| !kind.unique && test(kind))
                    .filter_map(|(id, kind)| Some((id, kind.found?))),
            )
        };
        let vaults_in = |zone, encounter| {
            let vaults = self.vaults.iter().filter(|(_, vault)| vault.encounter == encounter);
            let at_home =
                vaults.filter(|(_, vault)| vault.zones.is_empty() || vault.zones.contains(&zone));
            DepthTable::new(at_home.filter_map(|(id, vault)| Some((id, vault.found?))))
        };
        let props_where = |test: fn(&Property) -> bool| {
            self.properties.ids().filter(|&id| test(&self[id])).collect()
        };
        let terrain_bits = |test: fn(&Terrain) -> bool| {
            self.terrains
                .ids()
                .filter(|&id| test(&self[id]))
                .fold(0, |bits, id| bits | 1 << id.index())
        };
        let zones_of_floors = |branch: &Branch| {
            branch.depths.iter().filter_map(|&depth| branch.zone_at(depth)).collect()
        };
        let mut first_alike = BTreeMap::new();
        self.derived = Derived {
            zones_of_floors: self
                .branches
                .iter()
                .map(|(_, branch)| zones_of_floors(branch))
                .collect(),
            plain_terrains: terrain_bits(|terrain| {
                terrain.opens_to.is_none() && !terrain.solid && terrain.needs.is_empty()
            }),
            doors: terrain_bits(|terrain| terrain.opens_to.is_some()),
            perilous_terrains: self
                .terrains
                .ids()
                .filter(|&id| {
                    self[id].opens_to.is_none() && !self[id].solid && !self[id].needs.is_empty()
                })
                .collect(),
            has_hints: {
                let of_items = self.items.iter().filter_map(|(_, item)| item.usage.as_ref());
                let of_spells = self.spells.iter().map(|(_, spell)| &spell.usage);
                self.abilities
                    .iter()
                    .map(|(_, ability)| &ability.usage)
                    .chain(of_spells)
                    .chain(of_items)
                    .any(|usage| usage.hint.is_some())
            },
            monster_props: monsters
                .clone()
                .map(|(_, kind)| self.sum_monster_props(kind, kind.level.into(), kind.level.into()))
                .collect(),
            monster_table: Some(found_where(&|kind| kind.native_to.is_empty())),
            native_tables: self
                .zones
                .ids()
                .map(|zone| found_where(&|kind| kind.native_to.contains(&zone)))
                .collect(),
            first_alike: self
                .items
                .iter()
                .map(|(id, kind)| {
                    *first_alike.entry((kind.slot.is_some(), &kind.tags, &kind.craft)).or_insert(id)
                })
                .collect(),
            affix_tables: self.items.ids().map(|_| OnceLock::new()).collect(),
            class_table: self.classes.iter().map(|(id, class)| (id, class.share.into())).collect(),
            edges: props_where(|prop| prop.bane.is_some() || prop.brand.is_some()),
            implying: props_where(|prop| !prop.implies.is_empty()),
            auras: props_where(|prop| prop.aura.is_some()),
            befriending: props_where(|prop| prop.befriends.is_some()),
            loot_tables: self.classes.ids().map(loot).collect(),
            vault_tables: self.zones.ids().map(|zone| vaults_in(zone, false)).collect(),
            encounter_tables: self.zones.ids().map(|zone| vaults_in(zone, true)).collect(),
            ..Derived::default()
        };
        let implied = |(id, kind): (Id<MonsterKind>, &MonsterKind)| {
            let mut props = self.monster_grants(id).clone();
            props.add_implied(self, kind.level.into());
            props
        };
        self.derived.implied_monster_props = self.monsters.iter().map(implied).collect();
        self.derived.typical_foes = (0..=self.tuning.character.max_level)
            .map(|level| crate::TypicalFoe::new(self, level))
            .collect();
    }

    /// The zone of each floor of a branch, from the top.
    #[inline]
    pub fn zones_of_floors(&self, branch: Id<Branch>) -> &[Id<Zone>] {
        &self.derived.zones_of_floors[branch.index()]
    }

    /// A bit for each terrain that a creature with no habitat would willingly step into, or open.
    pub fn enterable_terrains(&self, props: &Props) -> u128 {
        let Derived { plain_terrains, doors, ref perilous_terrains, .. } = self.derived;
        let safe = perilous_terrains.iter().filter(|&&id| !self[id].endangers(props));
        let doors = if props.has(prop::OPENS_DOORS) { doors } else { 0 };
        safe.fold(plain_terrains | doors, |bits, id| bits | 1 << id.index())
    }

    /// The average monster that a character of this level meets.
    pub fn typical_foe(&self, level: u8) -> &crate::TypicalFoe {
        &self.derived.typical_foes[usize::from(level.min(self.tuning.character.max_level))]
    }

    /// What is granted to a monster of another level than its kind's.
    pub fn sum_monster_props(&self, kind: &MonsterKind, level: i32, power: i32) -> Props {
        let vars = Vars { level, power, ..Vars::default() };
        let mut props = Props::new(self);
        props.grant(&self.tuning.monster.props, &vars);
        props.grant(&kind.props, &vars);
        props.add(prop::MAX_HP, kind.hp.into());
        props
    }

    /// The properties of a monster under no status.
    #[inline]
    pub fn monster_props(&self, kind: Id<MonsterKind>) -> &Props {
        &self.derived.implied_monster_props[kind.index()]
    }

    /// The same, before what they imply.
    #[inline]
    pub fn monster_grants(&self, kind: Id<MonsterKind>) -> &Props {
        &self.derived.monster_props[kind.index()]
    }

    pub fn native_table(&self, zone: Id<Zone>) -> &DepthTable<Id<MonsterKind>> {
        &self.derived.native_tables[zone.index()]
    }

    pub fn draw_monster(
        &self,
        depth: crate::Depth,
        rng: &mut crate::Rng,
    ) -> Option<Id<MonsterKind>> {
        self.derived.monster_table.as_ref()?.draw(depth, rng)
    }

    pub fn vault_table(&self, zone: Id<Zone>) -> &DepthTable<Id<Vault>> {
        &self.derived.vault_tables[zone.index()]
    }

    pub fn encounter_table(&self, zone: Id<Zone>) -> &DepthTable<Id<Vault>> {
        &self.derived.encounter_tables[zone.index()]
    }

    pub fn loot_table(&self, class: Id<ItemClass>) -> &DepthTable<Loot> {
        &self.derived.loot_tables[class.index()]
    }

    /// By their shares of all loot.
    pub fn class_table(&self) -> &WeightedTable<Id<ItemClass>> {
        &self.derived.class_table
    }

    #[inline]
    pub fn affix_table(&self, kind: Id<ItemKind>) -> &AffixTable {
        let first = self.derived.first_alike[kind.index()];
        self.derived.affix_tables[first.index()].get_or_init(|| AffixTable::new(self, &self[first]))
    }

    /// The properties that are banes or brands.
    #[inline]
    pub fn banes_and_brands(&self) -> &[Prop] {
        &self.derived.edges
    }

    #[inline]
    pub(crate) fn implying(&self) -> &[Prop] {
        &self.derived.implying
    }

    /// The properties that are the radius of an aura.
    #[inline]
    pub fn auras(&self) -> &[Prop] {
        &self.derived.auras
    }

    #[inline]
    pub fn befriending_props(&self) -> &[Prop] {
        &self.derived.befriending
    }

    /// Whether any item, spell or ability has a hint for bots.
    pub fn has_hints(&self) -> bool {
        self.derived.has_hints
    }
}
