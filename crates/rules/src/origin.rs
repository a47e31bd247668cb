//! Which species may take which background, and which god.

use crate::grammar::{capitalised, indefinite};
use crate::schema::{Background, God, Species};
use crate::{Id, Rules, Vars};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suitability {
    Recommended,
    Allowed,
    /// With the reason, as a sentence.
    Forbidden(String),
}

impl Rules {
    pub fn suitability(&self, species: Id<Species>, background: Id<Background>) -> Suitability {
        let own = &self[species];
        if !own.lists(background) {
            let plain =
                || format!("{} never takes up that life.", capitalised(&indefinite(&own.name)));
            return Suitability::Forbidden(if own.forbidden_because.is_empty() {
                plain()
            } else {
                own.forbidden_because.clone()
            });
        }
        match self[background].god.and_then(|god| self.god_refusal(god, species)) {
            Some(reason) => Suitability::Forbidden(reason),
            None if own.recommended.contains(&background) => Suitability::Recommended,
            None => Suitability::Allowed,
        }
    }

    pub fn allows(&self, species: Id<Species>, background: Id<Background>) -> bool {
        !matches!(self.suitability(species, background), Suitability::Forbidden(_))
    }

    /// Why a god will not have a species, in its own words.
    pub fn god_refusal(&self, god: Id<God>, species: Id<Species>) -> Option<String> {
        let vars = Vars { level: 1, power: 1, ..Vars::default() };
        let has = |&prop: &crate::Prop| {
            self[species].props.get(prop).is_some_and(|amount| amount.value(&vars) > 0)
        };
        let mut objections = self.tuning.religion.refuses.iter().chain(&self[god].refuses);
        objections
            .find(|objection| objection.has.iter().any(has))
            .map(|objection| format!("{} refuses: \"{}\"", self[god].name, objection.says))
    }
}
