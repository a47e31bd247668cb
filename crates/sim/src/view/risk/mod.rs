//! The one rule about harm: before any action, ask whether what the player knows says that it will
//! harm them, an ally or their standing with their god. If so, the command needs `force`.
//!
//! Only what the action adds counts. One who already stands in flames may wait, or step into more
//! flames, without being asked.

mod expiry;
mod hazard;
mod prediction;

use tickdelve_rules::Aut;
use tickdelve_rules::schema::Tone;
use tickdelve_worldgen::{Dir, Pos};

use super::View;
use crate::action::{Act, Intent};
use crate::auto::Activity;
use crate::{Command, Creature, Refusal, Risk};
use hazard::Hazard;
pub(super) use prediction::Prediction;

/// Health that an action is known to cost is asked about from this share of what is left, in percent.
const HIGH_PRICE: i32 = 25;

impl View<'_> {
    /// The harm that a command's first action is known to bring, with or without `force`.
    /// It leaves out the chance that foes kill the player meanwhile, which is in the forecast.
    pub fn risks(self, command: &Command) -> Result<Vec<Risk>, Refusal> {
        Ok(self.risks_of(command, &self.interpret(command)?))
    }

    pub(crate) fn risks_of(self, command: &Command, intent: &Intent) -> Vec<Risk> {
        let mut risks = self.risks_of_act(&intent.act);
        if let (Command::Move { .. }, &Act::Step(to)) = (command, &intent.act) {
            risks.retain(|risk| {
                !matches!(risk, Risk::RunsOut { .. }) || !self.could_renew_after_step(to)
            });
        }
        if let Some(Activity::Change(_)) = intent.then {
            self.add_risks_of_later_changes(intent, &mut risks);
        }
        if let (Command::Fight { .. }, Act::Melee(_) | Act::Shoot { .. }) = (command, &intent.act) {
            risks.extend(self.windup_to_dodge());
        }
        risks
    }

    /// Whether an action that the player did not choose by hand could be their last.
    pub(crate) fn fatal_risk(self, command: &Command, act: &Act) -> Option<Risk> {
        let is_at_stake = match command {
            Command::Fight { .. } => true,
            _ => {
                command.is_automatic()
                    && !matches!(act, Act::Stairs(_))
                    && self.has_harmful_trigger()
            }
        };
        if !is_at_stake {
            return None;
        }
        let worst = self.forecast_act(act).worst;
        (worst >= self.hp()).then_some(Risk::Fatal { worst, hp: self.hp() })
    }

    /// Whether something like poison or starvation is at work on the player.
    fn has_harmful_trigger(self) -> bool {
        let statuses = self.me.statuses.iter().map(|active| &self.rules[active.id]);
        let tiers = self.character.tiers(self.rules).map(|(_, tier)| (tier.tone, &tier.triggers));
        statuses
            .map(|status| (status.tone, &status.triggers))
            .chain(tiers)
            .any(|(tone, triggers)| tone == Tone::Bad && !triggers.is_empty())
    }

    pub(crate) fn risks_of_act(self, act: &Act) -> Vec<Risk> {
        let mut risks = Vec::new();
        match *act {
            Act::Step(to) => {
                self.add_risks_of_step(to, &mut risks);
                risks.extend(self.expiry_risk(act, to));
            }
            Act::Stairs(_) => risks.extend(self.depending_on_player().map(Risk::Deserts)),
            Act::Party(with) if self.leaves_party(with) => {
                risks.extend(self.depending_on_player().map(Risk::Deserts));
            }
            _ if act.is_free() => {}
            _ => {
                let prediction = Prediction::for_risks(self, act);
                self.add_risks_to_self(act, &prediction, &mut risks);
                self.add_risks_to_others(&prediction, &mut risks);
                risks.extend(self.sin(act, &prediction.wounded));
                risks.extend(self.item_risk(act));
            }
        }
        risks
    }

    pub(crate) fn would_harm_an_ally(self, act: &Act) -> bool {
        self.creatures().any(|other| !other.is_foe())
            && self.risks_of_act(act).iter().any(|risk| matches!(risk, Risk::Ally(_)))
    }

    fn add_risks_of_step(self, to: Pos, risks: &mut Vec<Risk>) {
        risks.extend(self.hazards_of_step(to).into_iter().map(|hazard| self.entering(hazard)));
        // An ally who is in the way is moved to the player's cell.
        if let Some(ally) = self.creature_at(to) {
            let before = self.hazards_at(ally.actor, to);
            if self.hazards_at(ally.actor, self.pos()).iter().any(|new| !before.contains(new)) {
                risks.push(Risk::Ally(ally.name()));
            }
        }
    }

    fn add_risks_to_self(self, act: &Act, prediction: &Prediction<'_>, risks: &mut Vec<Risk>) {
        let hp = self.hp();
        if prediction.catches_player {
            risks.push(Risk::OwnBlast);
        } else if prediction.only_harms_player() {
            risks.push(Risk::OnlyHarm);
        }
        if prediction.worst >= hp {
            risks.push(Risk::Fatal { worst: prediction.worst, hp });
        } else if prediction.price.saturating_mul(100) >= hp * HIGH_PRICE {
            risks.push(Risk::Price { most: prediction.price, hp });
        }
        let after = prediction.view_after();
        if prediction.body.is_some() || prediction.at != self.pos() || !prediction.raised.is_empty()
        {
            let before = self.hazards_at(self.me, self.pos());
            let mut hazards = after.hazards_at(after.me, prediction.at);
            hazards.extend(&prediction.raised);
            for hazard in hazards.into_iter().filter(|hazard| !before.contains(hazard)) {
                push_new(risks, self.exposing(hazard));
            }
        }
        if !prediction.may_teleport {
            risks.extend(after.expiry_risk(act, prediction.at));
        }
    }

    fn add_risks_to_others(self, prediction: &Prediction<'_>, risks: &mut Vec<Risk>) {
        for ally in prediction.harmed.iter().filter(|other| !other.is_foe()) {
            push_new(risks, Risk::Ally(ally.name()));
        }
    }

    /// What an action that handles an item could lose the player, or bind to them.
    fn item_risk(self, act: &Act) -> Option<Risk> {
        match *act {
            Act::Melee(_) if self.me.is_harmless_unarmed(self.rules) => Some(Risk::Harmless),
            Act::Drop { letter, .. } => {
                let item = self.held(letter)?.item;
                let sinks = self.rules[self.terrain_at(self.pos())?].swallows
                    && !item.kind.is_some_and(|kind| self.rules.is_prize(kind));
                sinks.then(|| Risk::Destroy(item.title()))
            }
            Act::Equip { letter, .. } => {
                let item = self.held(letter)?.item;
                self.binds(&item).then(|| Risk::Binds(item.title()))
            }
            _ => None,
        }
    }

    /// A change of gear is asked about once, before it begins, so each of its actions is looked at now.
    fn add_risks_of_later_changes(self, first: &Intent, risks: &mut Vec<Risk>) {
        let (mut body, mut act, mut then) =
            (self.me.clone(), first.act.clone(), first.then.clone());
        while let Some(Activity::Change(change)) = then {
            let view = self.with_body(&body);
            let spent = view.duration(&act).map_or(0, |duration| duration.span().high);
            if let Some(changed) = Prediction::for_forecast(view, &act).body {
                body = changed;
            }
            body.age_statuses(self.rules, Aut(spent.unsigned_abs()));
            let view = self.with_body(&body);
            let Ok(next) = view.change(change) else { return };
            view.risks_of_act(&next.act).into_iter().for_each(|risk| push_new(risks, risk));
            (act, then) = (next.act, next.then);
        }
    }

    /// An announced blow that will land on the player, if a step would avoid it.
    fn windup_to_dodge(self) -> Option<Risk> {
        let attacker = self.foes().find(|&foe| self.is_about_to_harm(foe, self.me, self.pos()))?;
        let is_way_out = |dir: Dir| {
            let to = self.pos() + dir;
            matches!(self.bump(to), Ok(Act::Step(_)))
                && self.risks_of_act(&Act::Step(to)).is_empty()
                && !self.is_about_to_harm(attacker, self.me, to)
        };
        Dir::ALL.into_iter().any(is_way_out).then(|| Risk::WindUpHere(attacker.name()))
    }

    fn entering(self, hazard: Hazard) -> Risk {
        match hazard {
            Hazard::Terrain(id) => Risk::Terrain(self.rules[id].name.clone()),
            Hazard::Cloud(id) => Risk::Cloud(self.rules[id].name.clone()),
            Hazard::WindUp(id) => {
                let attacker = self.foes().find(|foe| foe.id() == id);
                Risk::WindUp(attacker.map(Creature::name).unwrap_or_default())
            }
        }
    }

    fn exposing(self, hazard: Hazard) -> Risk {
        match self.entering(hazard) {
            Risk::Terrain(name) | Risk::Cloud(name) => Risk::Exposed(name),
            other => other,
        }
    }
}

pub(crate) fn push_new(risks: &mut Vec<Risk>, risk: Risk) {
    if !risks.contains(&risk) {
        risks.push(risk);
    }
}
