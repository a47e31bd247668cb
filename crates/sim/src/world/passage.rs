//! The passage of a player from one floor to another: by stairs, into exile and back.

use std::sync::Arc;

use tickdelve_rules::{Aut, Frames, Rng, prop};
use tickdelve_worldgen::{Place, Pos, Stair, StairKind, TerrainMap, generate};

use super::{PlayerId, Seat, World};
use crate::actor::{Actor, Monster};
use crate::character::{Memory, Passage};
use crate::floor::Floor;
use crate::stage::Stage;
use crate::{Awareness, Event, Feat, Side};

impl World {
    pub(super) fn take_stair(&mut self, player: PlayerId, stair: Stair) {
        let (rules, place) = (&*self.rules, self.view(player).place());
        let outside = self
            .state
            .plan
            .branch_entrance(place.branch)
            .map(|gate| (gate.place, StairKind::Side, Some(place.branch)));
        let onward = match stair.way {
            StairKind::Down => place.below(rules).map(|below| (below, StairKind::Up, None)),
            StairKind::Up => {
                place.above(rules).map(|above| (above, StairKind::Down, None)).or(outside)
            }
            StairKind::Side => {
                stair.branch.map(|branch| (Place { branch, level: 0 }, StairKind::Up, None))
            }
            StairKind::Back if rules[place.branch].exile => {
                return self.pass(player, Passage::Return);
            }
            StairKind::Back => outside,
            StairKind::Shaft => return self.drop_to(player, place.shaft_destination(rules)),
            StairKind::Out => None,
        };
        let Some((to, back, branch)) = onward else { return };
        self.cross(player, to, true, |floor| {
            let mut twins =
                floor.stairs.iter().filter(|other| (other.way, other.branch) == (back, branch));
            let twin = twins.clone().find(|other| other.number == stair.number).or(twins.next());
            twin.map_or(floor.entry, |twin| twin.pos)
        });
    }

    /// Nothing follows, and the landing may be anywhere.
    fn drop_to(&mut self, player: PlayerId, place: Option<Place>) {
        let Some(place) = place else { return };
        let (rules, luck) = (self.rules.clone(), self.stage_of(player).0.floor.rng.next_u64());
        self.cross(player, place, false, |floor| {
            let ground = floor.map.cells_where(|id| rules[id].walkable()).region(floor.entry);
            let apart = &(&ground & &floor.cache.open) - &floor.cache.occupied.grown().grown();
            apart.pick(&mut Rng::new(luck)).unwrap_or(floor.entry)
        });
    }

    /// Carries a player to wherever an effect has sent them.
    #[inline]
    pub(crate) fn carry_passenger(&mut self, player: PlayerId) {
        let (mut stage, index) = self.stage_of(player);
        if let Some(passage) =
            stage.character_mut(index).passage.take().filter(|_| stage.floor.actors[index].present)
        {
            self.pass(player, passage);
        }
    }

    fn pass(&mut self, player: PlayerId, passage: Passage) {
        let (mut stage, index) = self.stage_of(player);
        let (rules, depth, here) =
            (stage.rules, stage.depth(), (stage.floor.place, stage.floor.actors[index].pos));
        let character = stage.character_mut(index);
        character.activity = None;
        match passage {
            Passage::Exile(branch) => {
                let no_deeper = Place::all(rules, branch)
                    .filter(|place| place.depth(rules) <= depth)
                    .max_by_key(|place| place.depth(rules));
                character.exiled_from = Some(here);
                character.note(depth, Feat::Banished);
                self.cross(
                    player,
                    no_deeper.unwrap_or(Place { branch, level: 0 }),
                    false,
                    |floor| floor.entry,
                );
            }
            Passage::Recall if here.0.is_town(rules) => {
                let Some((place, pos)) = character.recalled_from.take() else { return };
                self.cross(player, place, false, |_| pos);
            }
            Passage::Recall => {
                let Some(town) = Place::town(rules) else { return };
                character.recalled_from = Some(here);
                self.cross(player, town, false, |floor| floor.entry);
            }
            Passage::Fall => {
                let below = here.0.below(rules);
                self.drop_to(player, below);
            }
            Passage::Return => {
                let Some((place, pos)) = character.exiled_from.take() else { return };
                self.cross(player, place, false, |_| pos);
            }
        }
    }

    /// A companion always comes along. Others do if they stand alongside and the way is `open`.
    fn cross(&mut self, player: PlayerId, to: Place, open: bool, site: impl Fn(&Floor) -> Pos) {
        let (stage, index) = self.stage_of(player);
        let (rules, floor) = (stage.rules, stage.floor);
        let mut traveller = floor.actors.remove(index);
        let (from, pos, number) =
            (floor.place, traveller.pos, traveller.character().map(|character| character.number));
        let follows = |actor: &mut Actor| {
            // A guardian stays with its floor, or its prize could be left where nobody can return.
            let guards =
                |monster: &Monster| monster.carried.iter().any(|item| rules.is_prize(item.kind));
            let free = actor.monster().is_some_and(|monster| !guards(monster))
                && !actor.is_bound_to_habitat(rules);
            let able = !actor.props().has_any(&[prop::HELPLESS, prop::ROOTED, prop::CONFUSED])
                && !actor.is_fleeing();
            let own = actor.side == Side::Dungeon
                || actor.patron().is_none_or(|patron| Some(patron) == number);
            let welcome = actor.side == Side::Players || !to.is_town(rules);
            let pursues = open
                && own
                && welcome
                && !actor.has(prop::DUMMY)
                && free
                && able
                && actor.pos.distance(pos) == 1
                && actor.awareness() == Awareness::Hunting;
            actor.present && (pursues || actor.monster().and_then(Monster::keeper) == number)
        };
        let followers: Vec<Actor> = floor.actors.extract_if(.., follows).collect();
        floor.sweep();
        let fleeting = rules[from.branch].exile;
        if let Some(character) = traveller.character_mut() {
            let mut memory = std::mem::take(&mut character.knowledge.here);
            (memory.left_at, memory.lead) = (character.tally.aut, None);
            character.knowledge.elsewhere.extend((!fleeting).then(|| (from, Arc::new(memory))));
        }
        let deserted = floor.actors.iter().all(|actor| actor.character().is_none());
        Stage::new(rules, stage.plan, floor).settle();
        if fleeting && deserted {
            self.retire(from);
        }
        self.books.entangle(self.state.plan.options.shared, from, to);
        self.arrive(player, to, traveller, followers, site);
    }

    /// Forgets a floor, so that the next visitor finds another.
    pub(super) fn retire(&mut self, place: Place) {
        if let Some(floor) = self.state.floors.remove(&place) {
            self.state.generations.insert(place, floor.generation.wrapping_add(1));
        }
    }

    pub(super) fn arrive(
        &mut self,
        player: PlayerId,
        place: Place,
        mut traveller: Actor,
        followers: Vec<Actor>,
        site: impl Fn(&Floor) -> Pos,
    ) {
        if !self.state.floors.contains_key(&place) {
            let generation = self.state.generations.get(&place).copied().unwrap_or(0);
            self.add_floor(generate(&self.rules, &self.state.plan, place, generation), generation);
        }
        let mut stage = self.stage(place);
        let (rules, depth, site) = (stage.rules, stage.depth(), site(stage.floor));
        if let Some(character) = traveller.character_mut() {
            let knowledge = &mut character.knowledge;
            let zone = place.zone(rules);
            let new_zone = knowledge
                .elsewhere
                .keys()
                .all(|visited| visited.zone(rules) != zone)
                .then_some(zone);
            let generation = stage.floor.generation;
            let remembered = knowledge
                .elsewhere
                .remove(&place)
                .filter(|memory| memory.generation == generation)
                .map(Arc::unwrap_or_clone);
            if let Some(memory) =
                remembered.as_ref().filter(|_| stage.floor.cache.players.is_empty())
            {
                stage.catch_up(Aut(
                    character.tally.aut.saturating_sub(memory.left_at).min(100_000) as u32,
                ));
            }
            let map = TerrainMap::blank(stage.floor.map.width, stage.floor.map.height);
            knowledge.here = remembered.unwrap_or(Memory { map, generation, ..Memory::default() });
            if stage.floor.shared && !stage.floor.safe {
                character.pace.grace = Frames(rules.tuning.shared.grace.into());
            }
            character.events.push(Event::Arrived { depth, new_zone });
            let feat = Feat::Entered(place.branch);
            let is_side = rules[place.branch].entrance.is_some();
            if is_side && character.timeline.iter().all(|milestone| milestone.feat != feat) {
                character.note(depth, feat);
            }
            if depth > character.tally.deepest && !is_side {
                character.tally.deepest = depth;
                character.note(depth, Feat::Delved);
            }
        }
        // A floor that has been made anew may have rock where the traveller once stood.
        let pos = [site, stage.floor.entry]
            .into_iter()
            .find_map(|site| stage.floor.room_for(&traveller, site, 200))
            .unwrap_or(site);
        let index = stage.floor.add(traveller, pos);
        stage.update_sight(index);
        if stage.floor.safe {
            stage.show_town(index);
        }
        for mut follower in followers {
            follower
                .monster_mut()
                .into_iter()
                .for_each(|monster| (monster.trail, monster.windup) = (pos, None));
            let room = stage.floor.room_for(&follower, pos, 200).unwrap_or(pos);
            let follower = stage.floor.add(follower, room);
            let id = stage.floor.actors[follower].id;
            stage.character_mut(index).knowledge.here.met.insert(id);
            if stage.monster(follower).keeper().is_none() {
                stage.show(follower, |who| Event::Followed { who });
            }
        }
        let actor = stage.floor.actors[index].id;
        stage.settle();
        self.state.seats.insert(player.0, Seat { place, actor });
        self.books.touch(self.state.plan.options.shared, place);
    }
}
