//! One item, or one stack of like items. Gear is a base and its affixes.

mod artifact;
mod forge;
mod kit;
mod loot;
mod name;
mod rating;
mod wear;

pub use kit::Kit;
pub(crate) use loot::floor_loot;
pub use name::NameParts;
use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Affix, AffixRole, AffixTheme, Artifact, ItemKind};
use tickdelve_rules::{Formula, Grants, Id, Rules, Vars};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Id<ItemKind>,
    pub count: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charges: u16,
    /// For one that recharges: the most charges that it holds, and its aut or kills toward the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub capacity: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub recovery: u32,
    /// For gear: its material, its make and its quality, and then its magic.
    #[serde(default, skip_serializing_if = "is_default")]
    pub affixes: Vec<ItemAffix>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub theme: Option<Id<AffixTheme>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub artifact: Option<Id<Artifact>>,
    /// What acid has taken from its mundane plusses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub corrosion: u8,
    /// It has been worn or wielded, so what is still unknown about it is subtle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tried: bool,
    /// It is an artifact that some character has already counted as their find.
    #[serde(default, skip_serializing_if = "is_default")]
    pub claimed: bool,
    /// In a shared world, the part of the stack that came from a character's starting kit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kit: Option<Kit>,
    /// It lay in the shared town at the last cleaning, and the next one removes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_litter: bool,
    /// For an artifact with an ego: what it thinks of its wielder, and the points of its reward that it has given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub favour: i16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rewarded: u8,
    /// What a player has written on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inscription: Option<Box<str>>,
}

/// One affix, as it is on one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemAffix {
    pub id: Id<Affix>,
    pub value: i16,
    /// What disenchantment has taken from its value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: i16,
    /// Which of its `one-of` it grants.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pick: u8,
    pub known: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The bonuses that belong to a weapon's own blows, or to a piece of armour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemBonuses {
    pub accuracy: i32,
    pub damage: i32,
    pub critical: i32,
    pub armour: i32,
    pub encumbrance: i32,
}

/// What an item's magic feels like. Craftsmanship has no part in it, and nor has good or ill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ItemFeeling {
    Average,
    /// One magical affix.
    Faint,
    /// Two or three.
    Strong,
    Splendid,
    /// An artifact.
    Unique,
}

impl ItemFeeling {
    pub const ALL: [Self; 5] =
        [Self::Average, Self::Faint, Self::Strong, Self::Splendid, Self::Unique];

    pub fn word(self) -> &'static str {
        ["average", "faint", "strong", "splendid", "unique"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ItemSpecError {
    #[error(transparent)]
    Unknown(#[from] tickdelve_rules::UnknownId),
    #[error("{0}")]
    Impossible(String),
}

impl ItemAffix {
    pub fn new(id: Id<Affix>, value: i16) -> Self {
        Self { id, value, lost: 0, pick: 0, known: false }
    }

    #[inline]
    pub fn vars(&self) -> Vars {
        Vars { power: self.value.into(), ..Vars::default() }
    }

    /// Nothing, once disenchantment has taken its whole value.
    pub fn grants<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = &'r Grants> + use<'r> {
        let spent = self.value < 1;
        rules[self.id].grants(self.pick).filter(move |_| !spent)
    }

    /// Only those that count on `kind`.
    #[inline]
    fn add_plusses(&self, rules: &Rules, kind: &ItemKind, sum: &mut ItemBonuses) {
        let (affix, vars) = (&rules[self.id], self.vars());
        let value = |formula: &Formula| formula.value(&vars).clamp(-1000, 1000);
        if kind.weapon.is_some() {
            sum.accuracy += value(&affix.accuracy);
            sum.damage += value(&affix.damage);
            sum.critical += value(&affix.critical);
        }
        if kind.armour.is_some() {
            sum.armour += value(&affix.armour);
            sum.encumbrance += value(&affix.encumbrance);
        }
    }

    /// Whether it is unknown, and acts by itself or takes something away. Its wearer feels that much.
    pub fn has_hidden_trigger(&self, rules: &Rules) -> bool {
        let mut granted = self.grants(rules).flat_map(Grants::iter);
        !self.known
            && (!rules[self.id].triggers.is_empty()
                || granted.any(|(_, amount)| amount.value(&self.vars()) < 0))
    }

    /// Whether wearing or wielding its item shows it.
    pub fn is_revealed_by_equipping(&self, rules: &Rules, kind: Id<ItemKind>) -> bool {
        let (affix, mut plusses) = (&rules[self.id], ItemBonuses::default());
        self.add_plusses(rules, &rules[kind], &mut plusses);
        let mut granted = self.grants(rules).flat_map(Grants::iter);
        affix.binds
            || !affix.abilities.is_empty()
            || affix.weight_percent != 100
            || plusses != ItemBonuses::default()
            || granted.any(|(prop, _)| !rules[prop].subtle)
    }
}

impl Item {
    /// With no magic, its own craftsmanship and its average number of charges.
    pub fn plain(rules: &Rules, kind: Id<ItemKind>, count: u16) -> Self {
        let affixes = rules
            .affix_table(kind)
            .plain
            .iter()
            .map(|&id| ItemAffix { known: true, ..ItemAffix::new(id, 1) })
            .collect();
        let blank = Self {
            kind,
            count,
            charges: 0,
            capacity: 0,
            recovery: 0,
            affixes,
            theme: None,
            artifact: None,
            corrosion: 0,
            tried: false,
            claimed: false,
            kit: None,
            is_litter: false,
            favour: 0,
            rewarded: 0,
            inscription: None,
        };
        let charges =
            rules[kind].charges.as_ref().map_or(0, |charges| charges.value(&Vars::default()));
        blank.charged(rules, charges)
    }

    fn charged(self, rules: &Rules, charges: i32) -> Self {
        let charges = charges.clamp(0, 999) as u16;
        Self {
            charges,
            capacity: if rules[self.kind].recharge.is_some() { charges } else { 0 },
            ..self
        }
    }

    /// Reads `dagger+sharp+enchanted=3`: a base or an artifact, and affixes with optional values.
    /// All of it is known.
    pub fn from_spec(rules: &Rules, spec: &str) -> Result<Self, ItemSpecError> {
        let mut parts = spec.split('+');
        let base = parts.next().unwrap_or_default();
        let artifact = || rules.find(base).map(|id| Self::artifact(rules, id, None));
        let mut item = rules
            .find(base)
            .map(|kind| Self::plain(rules, kind, 1))
            .or_else(|error| artifact().map_err(|_| error))?;
        let mut given: Vec<Id<Affix>> = Vec::new();
        for part in parts {
            let (key, value) = part.split_once('=').unwrap_or((part, "1"));
            let id = rules.find(key)?;
            let refuse =
                |why: String| Err(ItemSpecError::Impossible(format!("`{}` {why}", rules.key(id))));
            let (role, Ok(value @ 1..=1000)) = (rules.role(id), value.trim().parse()) else {
                return refuse("needs a value from 1 to 1000".to_owned());
            };
            let clashes = |&&other: &&Id<Affix>| {
                other == id
                    || rules.exclude_each_other(id, other)
                    || !role.is_magical() && rules.role(other) == role
            };
            if let Some(&other) = given.iter().find(clashes) {
                return refuse(format!("cannot be on one item with `{}`", rules.key(other)));
            }
            if rules[item.kind].slot.is_none() {
                return refuse("can only be on something to wear or wield".to_owned());
            }
            given.push(id);
            item.attach(rules, ItemAffix::new(id, value));
        }
        item.reveal();
        Ok(item)
    }

    /// Adds an affix. It takes the place of the same one or, if mundane, of another in its role.
    pub fn attach(&mut self, rules: &Rules, new: ItemAffix) {
        let role = rules.role(new.id);
        let new = ItemAffix { known: new.known || !role.is_magical(), ..new };
        match self
            .affixes
            .iter_mut()
            .find(|old| old.id == new.id || !role.is_magical() && rules.role(old.id) == role)
        {
            Some(old) => *old = new,
            None => self.affixes.push(new),
        }
    }

    pub fn has(&self, affix: Id<Affix>) -> bool {
        self.affixes.iter().any(|item_affix| item_affix.id == affix)
    }

    pub fn ego<'r>(&self, rules: &'r Rules) -> Option<&'r tickdelve_rules::schema::Ego> {
        rules[self.artifact?].ego.as_ref()
    }

    /// Its material, make or quality.
    pub fn mundane_affix(&self, rules: &Rules, role: AffixRole) -> Option<Id<Affix>> {
        self.affixes.iter().map(|affix| affix.id).find(|&id| rules.role(id) == role)
    }

    pub fn magical_affixes<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = &'a ItemAffix> + Clone {
        self.affixes.iter().filter(|affix| rules.role(affix.id).is_magical())
    }

    /// Its magical affixes, and the mundane ones that a plain item of its kind lacks.
    pub fn notable_affixes<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = &'a ItemAffix> + Clone {
        self.affixes.iter().filter(|affix| !rules.affix_table(self.kind).plain.contains(&affix.id))
    }

    pub fn is_magical(&self, rules: &Rules) -> bool {
        self.magical_affixes(rules).next().is_some()
    }

    pub fn feeling(&self, rules: &Rules) -> ItemFeeling {
        match self.magical_affixes(rules).count() {
            _ if self.artifact.is_some() => ItemFeeling::Unique,
            0 => ItemFeeling::Average,
            1 => ItemFeeling::Faint,
            2 | 3 => ItemFeeling::Strong,
            _ => ItemFeeling::Splendid,
        }
    }

    pub fn unknown_affix_count(&self) -> usize {
        self.affixes.iter().filter(|affix| !affix.known).count()
    }

    pub fn reveal(&mut self) {
        for affix in &mut self.affixes {
            affix.known = true;
        }
    }

    /// The item that it would be if what is unknown about it were not there.
    pub fn as_known(&self) -> Self {
        Self {
            affixes: self.affixes.iter().filter(|affix| affix.known).copied().collect(),
            theme: None,
            ..self.clone()
        }
    }

    #[inline]
    pub fn bonuses(&self, rules: &Rules) -> ItemBonuses {
        self.plusses_where(rules, true, |_| true)
    }

    /// What craftsmanship gives and acid has taken.
    pub(crate) fn mundane_bonuses(&self, rules: &Rules) -> ItemBonuses {
        self.plusses_where(rules, true, |affix| !rules.role(affix.id).is_magical())
    }

    pub fn magical_bonuses(&self, rules: &Rules) -> ItemBonuses {
        self.plusses_where(rules, false, |affix| rules.role(affix.id).is_magical())
    }

    #[inline]
    fn plusses_where(
        &self,
        rules: &Rules,
        corroded: bool,
        counts: impl Fn(&ItemAffix) -> bool,
    ) -> ItemBonuses {
        let (kind, loss) =
            (&rules[self.kind], if corroded { -i32::from(self.corrosion) } else { 0 });
        let on = |present: bool| if present { loss } else { 0 };
        let mut sum = ItemBonuses {
            accuracy: on(kind.weapon.is_some()),
            damage: on(kind.weapon.is_some()),
            armour: on(kind.armour.is_some()),
            ..ItemBonuses::default()
        };
        for affix in self.affixes.iter().filter(|affix| counts(affix)) {
            affix.add_plusses(rules, kind, &mut sum);
        }
        sum
    }

    pub fn stacks_with(&self, other: &Self, rules: &Rules) -> bool {
        self.kind == other.kind
            && rules[rules[self.kind].class].stacks
            && self.count.checked_add(other.count).is_some()
    }

    /// In tenths of a kilogram.
    pub fn weight(&self, rules: &Rules) -> u32 {
        let scaled = |weight: u32, affix: &ItemAffix| {
            (weight * u32::from(rules[affix.id].weight_percent)).div_ceil(100).min(u16::MAX.into())
        };
        self.affixes.iter().fold(rules[self.kind].weight.into(), scaled) * u32::from(self.count)
    }
}
