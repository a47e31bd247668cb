//! Gives a piece of gear its affixes: craftsmanship by chance, and magic from a budget.

use std::borrow::Cow;

use tickdelve_rules::schema::{Affix, AffixGroup, AffixRole, AffixTheme};
use tickdelve_rules::{AffixTable, Depth, Formula, Id, Rng, Rules, Vars, WeightedTable};

use super::{Item, ItemAffix};

/// The spending ends once this many picks have proved too dear.
const MOST_MISSES: u8 = 4;

type Weights<'a> = Cow<'a, WeightedTable<Id<Affix>>>;

pub(super) struct Forge<'a> {
    rules: &'a Rules,
    fittings: &'a AffixTable,
    rng: &'a mut Rng,
    depth: Depth,
    pub(super) item: Item,
    /// The theme that picks are being steered toward.
    steering: Option<Id<AffixTheme>>,
    /// The themes that the item has had its one chance at.
    passed: Vec<Id<AffixTheme>>,
}

impl<'a> Forge<'a> {
    pub(super) fn new(rules: &'a Rules, item: Item, depth: Depth, rng: &'a mut Rng) -> Self {
        Self {
            rules,
            fittings: rules.affix_table(item.kind),
            rng,
            depth,
            item,
            steering: None,
            passed: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Item {
        let (tuning, kind) = (&self.rules.tuning.items, &self.rules[self.item.kind]);
        for role in AffixRole::MUNDANE {
            if self.chance(&tuning.craft_chance)
                && let Some(affix) = self.draw(role)
            {
                self.item.attach(self.rules, affix);
            }
        }
        let repels_magic = self.item.affixes.iter().any(|affix| self.rules[affix.id].repels_magic);
        if kind.always_magical || !repels_magic && self.chance(&tuning.magic_chance) {
            let mut budget = (i64::from(self.roll(&tuning.budget)) * i64::from(kind.budget) / 100)
                .clamp(0, 1_000_000) as i32;
            let curse =
                if self.chance(&tuning.curse_chance) { self.draw(AffixRole::Curse) } else { None };
            if let Some(curse) = curse {
                budget -= curse.power(self.rules, self.item.kind).min(0);
                self.item.attach(self.rules, curse);
            }
            self.spend(budget, true);
            self.crown();
        }
        self.item
    }

    /// Adds magic up to `budget`, and at least the cheapest thing that came up.
    pub(super) fn spend(&mut self, mut budget: i32, steered: bool) {
        let (rules, before) = (self.rules, self.item.affixes.len());
        let mut cheapest: Option<(i32, ItemAffix)> = None;
        let (mut weights, mut misses) = (self.weights(AffixRole::Magic), 0);
        while misses < MOST_MISSES
            && self.item.affixes.len() - before < rules.tuning.items.most_affixes.into()
        {
            let Some(affix) = self.steer().or_else(|| self.draw_from(&weights)) else { break };
            let power = affix.power(rules, self.item.kind);
            if power > budget {
                misses += 1;
                cheapest = cheapest.filter(|old| old.0 <= power).or(Some((power, affix)));
                continue;
            }
            budget -= power;
            favour(rules, &mut weights, AffixRole::Magic, affix.id);
            self.item.attach(rules, affix);
            if steered && self.steering.is_none() {
                self.steering = self.theme_begun_by(affix.id);
            }
        }
        if let Some((_, affix)) = cheapest.filter(|_| self.item.affixes.len() == before) {
            self.item.attach(rules, affix);
        }
    }

    fn roll(&mut self, formula: &Formula) -> i32 {
        formula.roll(&Vars { depth: self.depth.0.into(), ..Vars::default() }, self.rng)
    }

    fn chance(&mut self, percent: &Formula) -> bool {
        let percent = self.roll(percent);
        self.rng.percent(percent)
    }

    /// Whether the item could take this affix, as it now is.
    fn admits(&self, id: Id<Affix>) -> bool {
        let (rules, affix, own) = (self.rules, &self.rules[id], &self.item.affixes);
        let role = rules.role(id);
        let stays = |other: &&ItemAffix| role.is_magical() || rules.role(other.id) != role;
        let room = |most: u8| {
            !role.is_magical()
                || own.iter().filter(|other| rules[other.id].group == affix.group).count()
                    < most.into()
        };
        !self.item.has(id)
            && rules[affix.group].most.is_none_or(room)
            && !own.iter().filter(stays).any(|other| rules.exclude_each_other(id, other.id))
            && (affix.requires.is_empty()
                || own.iter().filter(stays).any(|other| affix.requires.contains(&other.id)))
    }

    /// What occurs on this kind at this depth, in id order, with its weight as the item now favours it.
    fn weights(&self, role: AffixRole) -> Weights<'a> {
        let mut weights = Cow::Borrowed(self.fittings.weights(role, self.depth));
        for affix in &self.item.affixes {
            favour(self.rules, &mut weights, role, affix.id);
        }
        weights
    }

    fn draw(&mut self, role: AffixRole) -> Option<ItemAffix> {
        self.draw_from(&self.weights(role))
    }

    fn draw_from(&mut self, weights: &WeightedTable<Id<Affix>>) -> Option<ItemAffix> {
        // Most affixes are admitted, so trying a few is quicker than sifting them all.
        let tried = (0..8).find_map(|_| weights.draw(self.rng).filter(|&id| self.admits(id)));
        match tried {
            Some(id) => self.rolled(id),
            None => self.pick(weights.iter()),
        }
    }

    fn rolled(&mut self, id: Id<Affix>) -> Option<ItemAffix> {
        let tuning = &self.rules.tuning.items;
        let most =
            if id == tuning.enchantment { tuning.most_enchantment.max(1).into() } else { 1000 };
        let value = self.roll(&self.fittings.occurrence(self.rules, id)?.value).clamp(1, most);
        Some(ItemAffix {
            pick: self.rng.index(self.rules[id].one_of.len()) as u8,
            ..ItemAffix::new(id, value as i16)
        })
    }

    fn theme_begun_by(&mut self, affix: Id<Affix>) -> Option<Id<AffixTheme>> {
        let could_begin = |&&(id, _): &&(Id<AffixTheme>, _)| {
            let theme = &self.rules[id];
            theme.core.contains(&affix)
                && !self.passed.contains(&id)
                && self.held(theme.core.iter().copied()) >= theme.begins.into()
        };
        let mut open: Vec<_> = self.fittings.themes.iter().filter(could_begin).collect();
        self.passed.extend(open.iter().map(|theme| theme.0));
        self.rng.shuffle(&mut open);
        open.into_iter()
            .find(|(_, found)| self.rng.below(100_000) < found.at(self.depth))
            .map(|theme| theme.0)
    }

    fn held(&self, affixes: impl Iterator<Item = Id<Affix>>) -> usize {
        affixes.filter(|&id| self.item.has(id)).count()
    }

    fn has_earned(&self, theme: &AffixTheme) -> bool {
        theme.core.iter().all(|&id| self.item.has(id))
            && self.held(theme.affixes.iter().map(|(id, _)| id)) >= theme.needs.into()
    }

    /// A theme gives its affixes before their depth, unless they are late finds, but only to gear that they occur on.
    fn steer(&mut self) -> Option<ItemAffix> {
        let theme = &self.rules[self.steering?];
        if self.has_earned(theme) && !self.rng.percent(self.rules.tuning.items.theme_pull.into()) {
            return None;
        }
        let core = self.pick(theme.core.iter().map(|&id| (id, 1)));
        core.or_else(|| self.pick(theme.affixes.iter().map(|(id, &weight)| (id, weight.into()))))
    }

    fn pick(&mut self, options: impl Iterator<Item = (Id<Affix>, u64)>) -> Option<ItemAffix> {
        let late_from = self.rules.tuning.items.late_from;
        let options: Vec<_> = options
            .filter(|&(id, _)| {
                self.admits(id)
                    && self
                        .fittings
                        .occurrence(self.rules, id)
                        .is_some_and(|on| on.depths.0 < late_from || self.depth >= late_from)
            })
            .collect();
        let id = self.rng.weighted(options.into_iter())?;
        self.rolled(id)
    }

    /// Names the item for its theme, if it has earned that, and adds the theme's extras.
    fn crown(&mut self) {
        let rules = self.rules;
        self.item.theme = self.steering.filter(|&theme| self.has_earned(&rules[theme]));
        for extra in self.item.theme.into_iter().flat_map(|theme| &rules[theme].extras) {
            if self.rng.one_in(extra.one_in.get())
                && let Some(affix) = self.pick(extra.one_of.iter().map(|&id| (id, 1)))
            {
                self.item.attach(rules, affix);
            }
        }
    }
}

/// The weights are those of the affixes of `role`.
fn favour(rules: &Rules, weights: &mut Weights<'_>, role: AffixRole, by: Id<Affix>) {
    for (id, &percent) in rules[by].favours.iter().filter(|&(id, _)| rules.role(id) == role) {
        weights.to_mut().change_weight(id, |weight| {
            (weight.saturating_mul(percent.into()) / 100).min(AffixTable::MAX_WEIGHT)
        });
    }
}

impl Item {
    /// Adds an affix as it is rolled at `depth`, in place of any that it excludes. False if it does not occur on this kind.
    pub fn add_rolled_affix(
        &mut self,
        rules: &Rules,
        id: Id<Affix>,
        depth: Depth,
        rng: &mut Rng,
    ) -> bool {
        let Some(affix) = Forge::new(rules, self.clone(), depth, rng).rolled(id) else {
            return false;
        };
        self.affixes.retain(|other| {
            !rules.role(other.id).is_magical() || !rules.exclude_each_other(id, other.id)
        });
        if self.theme.is_some_and(|theme| !rules[theme].core.iter().all(|&core| self.has(core))) {
            self.theme = None;
        }
        self.attach(rules, affix);
        true
    }

    /// The same, for one of a group that is picked by how common it is there.
    pub(crate) fn add_affix_of(
        &mut self,
        rules: &Rules,
        group: Id<AffixGroup>,
        depth: Depth,
        rng: &mut Rng,
    ) -> bool {
        let table = rules.affix_table(self.kind);
        let of_group = rules.affixes.ids().filter(|&id| rules[id].group == group);
        let options =
            Vec::from_iter(of_group.filter_map(|id| {
                Some((id, table.occurrence(rules, id)?.frequency().at(depth) + 1))
            }));
        rng.weighted(options.into_iter())
            .is_some_and(|id| self.add_rolled_affix(rules, id, depth, rng))
    }
}
