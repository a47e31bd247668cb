//! Properties in words.

use super::Describer;
use crate::grammar::capitalised;
use crate::{Formula, Grants, Prop, Rules};

/// A short phrase: `Strength +3`, `health +10%`, `flies`, `immune to fire`.
pub fn property(rules: &Rules, prop: Prop, amount: i32) -> String {
    let entry = &rules[prop];
    let resisted = rules.harms.iter().find(|(_, harm)| harm.resistance == Some(prop));
    match resisted {
        Some((_, harm)) if rules.tuning.combat.resistance.at(amount) <= 0 => {
            format!("immune to {}", harm.name)
        }
        _ if entry.flag && amount > 0 => entry.name.clone(),
        _ if entry.flag => format!("no longer {}", entry.name),
        _ if entry.is_none(amount) => format!("no {}", entry.name),
        _ if amount >= 0 => format!("{} +{}", entry.name, entry.quantity(amount)),
        _ => format!("{} {}", entry.name, entry.quantity(amount)),
    }
}

impl Describer<'_> {
    /// `None` where it comes to nothing.
    fn grant(self, prop: Prop, amount: &Formula) -> Option<String> {
        if amount.reads_creature() {
            let sign = if self.span(amount).high <= 0 { "lowered" } else { "raised" };
            return Some(format!(
                "{} {sign} by {}",
                self.rules[prop].name,
                self.spelled_out(amount)
            ));
        }
        match amount.value(&self.vars()) {
            0 => {
                let (onset, value) = self.onset(amount)?;
                Some(format!("{} {onset}", property(self.rules, prop, value)))
            }
            value => {
                self.span(amount);
                Some(property(self.rules, prop, value))
            }
        }
    }

    /// On one line.
    pub(crate) fn grants(self, grants: &Grants) -> String {
        self.grants_where(grants, |_| true)
    }

    pub(super) fn grants_where(self, grants: &Grants, wanted: impl Fn(Prop) -> bool) -> String {
        let phrases = grants
            .iter()
            .filter(|grant| wanted(grant.0))
            .filter_map(|(prop, amount)| self.grant(prop, amount));
        phrases.collect::<Vec<_>>().join(", ")
    }

    /// A line for each that is `wanted`, with what it means, and then the resistances together.
    pub(super) fn traits(self, grants: &Grants, wanted: impl Fn(Prop) -> bool) -> Vec<String> {
        let (mut lines, mut resistances) = (Vec::new(), Vec::new());
        for (prop, amount) in grants.iter().filter(|&(prop, _)| wanted(prop)) {
            let Some(phrase) = self.grant(prop, amount) else { continue };
            if self.rules.harms.iter().any(|(_, harm)| harm.resistance == Some(prop)) {
                resistances.push(phrase);
            } else if self.rules[prop].flag && amount.value(&self.vars()) < 0 {
                lines.push(capitalised(&phrase) + ", whatever else would make it so.");
            } else {
                let line = format!("{}. {}", capitalised(&phrase), self.rules[prop].description);
                lines.push(line.trim_end().to_owned());
            }
        }
        if !resistances.is_empty() {
            lines.push(capitalised(&resistances.join(", ")) + ".");
        }
        lines
    }
}
