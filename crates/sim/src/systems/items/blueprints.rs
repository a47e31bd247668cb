//! Knowing a blueprint, gathering its materials and applying it.

use tickdelve_rules::schema::Blueprint;
use tickdelve_rules::{Id, describe, grammar};
use tickdelve_worldgen::Item;

use crate::state::action::Action;
use crate::state::character::history::MilestoneKind;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::known_item::KnownItem;
use crate::state::refusal::{Refusal, Risk};
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause};

/// How near a character is to applying one blueprint.
#[derive(Clone, Debug, Default)]
pub struct BlueprintProgress {
    /// For each of its materials, how many are at hand.
    pub have: Vec<u8>,
    /// The letters of what would be used up, once for each item.
    pub letters: Vec<char>,
    /// In words, each thing that is still lacking, the place among them.
    pub missing: Vec<String>,
    /// The places in the ledger of what would be struck from it.
    entries: Vec<usize>,
}

impl<'a> CharacterView<'a> {
    /// Those that have been read and are in the pack, or that came by themselves, and are not yet applied.
    pub fn blueprints(self) -> Vec<Id<Blueprint>> {
        let written = self.inventory().filter_map(|held| held.item.entry()?.blueprint);
        let dawned = self.plan.blueprints().iter().filter(|&&(id, level)| {
            level.is_some_and(|level| level <= self.level()) && self.me.has(self.rules[id].needs)
        });
        let mut known: Vec<_> = written
            .chain(dawned.map(|held| held.0))
            .filter(|&id| self.character.built.get(id).is_none())
            .collect();
        known.sort_by_key(|&id| self.rules.key(id));
        known.dedup();
        known
    }

    pub fn built(self) -> impl Iterator<Item = Id<Blueprint>> {
        self.character.built.iter().map(|(id, _)| id)
    }

    /// Whether what is known of an item makes it one of a blueprint's materials.
    pub fn is_material(self, item: &KnownItem<'_>, id: Id<Blueprint>) -> bool {
        item.kind.is_some()
            && self.rules[id]
                .materials
                .iter()
                .any(|material| item.item.meets_requirement(self.rules, material))
    }

    /// Whether it is a material of a known blueprint that this character could apply.
    pub fn is_wanted_material(self, item: &KnownItem<'_>) -> bool {
        self.blueprints()
            .into_iter()
            .any(|id| self.me.has(self.rules[id].needs) && self.is_material(item, id))
    }

    /// What has been absorbed goes first, then what is not in use, and then the weakest.
    pub fn progress(self, id: Id<Blueprint>) -> BlueprintProgress {
        let (rules, blueprint, mut progress) =
            (self.rules, &self.rules[id], BlueprintProgress::default());
        let mut inventory: Vec<_> = self
            .inventory()
            .filter(|held| held.item.kind.is_some())
            .filter(|held| {
                blueprint
                    .materials
                    .iter()
                    .any(|material| held.item.item.meets_requirement(rules, material))
            })
            .filter(|held| self.refuse_if_bound(held.letter).is_ok())
            .collect();
        inventory.sort_by_key(|held| (held.slot.is_some(), held.item.item.as_known().power(rules)));
        for material in &blueprint.materials {
            let mut have = 0;
            while have < material.count {
                let entered = |&(number, item): &(usize, &Item)| {
                    !progress.entries.contains(&number) && item.meets_requirement(rules, material)
                };
                let taken = |letter: char| {
                    progress.letters.iter().filter(|&&other| other == letter).count()
                };
                if let Some((number, _)) = self.character.ledger.iter().enumerate().find(entered) {
                    progress.entries.push(number);
                } else if let Some(held) = inventory.iter().find(|held| {
                    taken(held.letter) < held.item.count.into()
                        && held.item.item.meets_requirement(rules, material)
                }) {
                    progress.letters.push(held.letter);
                } else {
                    progress.missing.push(describe::item_requirement(
                        rules,
                        material,
                        material.count - have,
                    ));
                    break;
                }
                have += 1;
            }
            progress.have.push(have);
        }
        let owed = u32::from(blueprint.gold).saturating_sub(self.gold());
        if owed > 0 {
            progress.missing.push(format!("{owed} gold"));
        }
        let among = |pos, terrains: &[Id<_>]| {
            self.terrain_at(pos).is_some_and(|terrain| terrains.contains(&terrain))
        };
        let placed = (blueprint.within.is_empty() || among(self.pos(), &blueprint.within))
            && (blueprint.beside.is_empty()
                || self.pos().neighbours().any(|pos| among(pos, &blueprint.beside)));
        if !placed {
            progress
                .missing
                .push(format!("a place {}", describe::blueprint_location(rules, blueprint)));
        }
        progress
    }

    pub(crate) fn apply_blueprint(self, key: &str, force: bool) -> Result<Action, Refusal> {
        let id = self.rules.find::<Blueprint>(key)?;
        if !self.me.has(self.rules[id].needs) {
            return Err(Refusal::NotForThisBody);
        }
        if !self.blueprints().contains(&id) {
            return Err(Refusal::NoBlueprint);
        }
        let progress = self.progress(id);
        if !progress.missing.is_empty() {
            return Err(Refusal::Lacks(grammar::list(progress.missing, "and")));
        }
        if force {
            return Ok(Action::Apply(id));
        }
        let items =
            progress.letters.iter().filter_map(|&letter| Some(self.held(letter)?.item.title()));
        let gold =
            Some(self.rules[id].gold).filter(|&gold| gold > 0).map(|gold| format!("{gold} gold"));
        let spent =
            grammar::list(["the blueprint".to_owned()].into_iter().chain(items).chain(gold), "and");
        Err(Refusal::Confirm(Risk::Apply(spent)))
    }
}

pub(crate) fn apply_blueprint(ctx: &mut FloorContext<'_>, index: ActorIndex, id: Id<Blueprint>) {
    let (rules, depth, blueprint) = (ctx.rules, ctx.depth(), &ctx.rules[id]);
    let BlueprintProgress { letters, mut entries, .. } = ctx.character_view(index).progress(id);
    let character = ctx.character_mut(index);
    entries.sort_unstable();
    let mut spent: Vec<Item> =
        entries.into_iter().rev().map(|number| character.ledger.remove(number)).collect();
    let mut edit = ctx.edit(index);
    spent.extend(letters.into_iter().filter_map(|letter| edit.inventory().take(letter, 1)));
    let written =
        edit.inventory().iter().find(|carried| rules[carried.item.kind].blueprint == Some(id));
    if let Some(letter) = written.map(|carried| carried.letter) {
        edit.inventory().take(letter, 1);
    }
    drop(edit);
    let character = ctx.character_mut(index);
    let kept = |item: &Item| {
        blueprint
            .materials
            .iter()
            .filter(|material| item.meets_requirement(rules, material))
            .find_map(|material| item.kept_affix(rules, material))
    };
    *character.built.entry(id) = spent.iter().filter_map(kept).collect();
    character.gold -= u32::from(blueprint.gold);
    character.note(depth, MilestoneKind::Built(id));
    ctx.tell(index, Event::Built { blueprint: id });
    effects::apply(ctx, &blueprint.effects, &Cause { announced: true, ..ctx.cause(index) }, index);
}
