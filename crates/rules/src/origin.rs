//! Which species may take which background, and which god.

use crate::grammar::{capitalised, indefinite};
use crate::schema::{Background, God, Species};
use crate::{Id, Rules, Vars};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Recommended,
    Allowed,
    /// With the reason, as a sentence.
    Forbidden(String),
}

impl Rules {
    pub fn standing(&self, species: Id<Species>, background: Id<Background>) -> Standing {
        let own = &self[species];
        if !own.lists(background) {
            let plain =
                || format!("{} never takes up that life.", capitalised(&indefinite(&own.name)));
            return Standing::Forbidden(if own.forbidden_because.is_empty() {
                plain()
            } else {
                own.forbidden_because.clone()
            });
        }
        match self[background].god.and_then(|god| self.objection(god, species)) {
            Some(reason) => Standing::Forbidden(reason),
            None if own.recommended.contains(&background) => Standing::Recommended,
            None => Standing::Allowed,
        }
    }

    pub fn allows(&self, species: Id<Species>, background: Id<Background>) -> bool {
        !matches!(self.standing(species, background), Standing::Forbidden(_))
    }

    /// Why a god will not have a species, in its own words.
    pub fn objection(&self, god: Id<God>, species: Id<Species>) -> Option<String> {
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
