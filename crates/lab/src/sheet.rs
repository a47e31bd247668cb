//! What are this character's numbers?

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tickdelve_rules::prop;
use tickdelve_sim::{Build, BuildError, Duration, World};

use crate::Lab;

#[derive(Debug, Serialize)]
pub struct Sheet {
    pub str: i32,
    pub int: i32,
    pub dex: i32,
    pub max_hp: i32,
    pub max_mp: i32,
    pub ac: i32,
    pub ev: i32,
    pub stealth: i32,
    /// Means, after speed.
    pub move_aut: f64,
    pub attack_aut: f64,
    pub blows: i32,
    /// 0 without an aura of silence.
    pub silence_radius: i32,
    /// `None` for a skill that cannot be trained.
    pub aptitudes: BTreeMap<String, Option<i8>>,
}

impl Lab {
    pub fn sheet(&self, build: &Build) -> Result<Sheet, BuildError> {
        let (world, player) = World::solo(self.rules.clone(), self.seed.clone(), build)?;
        let (profile, rules) = (world.view(player).combat_stats(), &*self.rules);
        let aut = |duration: Duration| f64::from(duration.mean().0) / 100.0;
        let aptitude = |skill| (rules.key(skill).to_owned(), rules[build.species].aptitude(skill));
        Ok(Sheet {
            str: profile.props.get(prop::STR),
            int: profile.props.get(prop::INT),
            dex: profile.props.get(prop::DEX),
            max_hp: profile.props.get(prop::MAX_HP),
            max_mp: profile.props.get(prop::MAX_MP),
            ac: profile.props.get(prop::AC),
            ev: profile.props.get(prop::EV),
            stealth: profile.props.get(prop::STEALTH),
            move_aut: aut(profile.step),
            attack_aut: aut(profile.attack),
            blows: profile.strike.map_or(0, |strike| strike.count),
            silence_radius: world.view(player).silence_radius(),
            aptitudes: rules.skills.ids().map(aptitude).collect(),
        })
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Str {}  Int {}  Dex {}", self.str, self.int, self.dex)?;
        writeln!(f, "Health {}  Mana {}", self.max_hp, self.max_mp)?;
        writeln!(f, "Armour {}  Evasion {}  Stealth {}", self.ac, self.ev, self.stealth)?;
        writeln!(
            f,
            "Step {} aut  Attack {} aut  Blows {}",
            self.move_aut, self.attack_aut, self.blows
        )?;
        if self.silence_radius > 0 {
            writeln!(f, "Silence to {} cells", self.silence_radius)?;
        }
        write!(f, "\nAptitudes")?;
        self.aptitudes.iter().try_for_each(|(skill, aptitude)| {
            write!(
                f,
                "\n  {skill:<16}{:>3}",
                aptitude.map_or("-".to_owned(), |aptitude| format!("{aptitude:+}"))
            )
        })
    }
}
