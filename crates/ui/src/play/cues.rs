//! From events to what is animated and heard.

use tickdelve_rules::prop;
use tickdelve_rules::schema::SoundEvent;
use tickdelve_sim::{Event, Outcome, PerceivedActor, View};

use super::figures::key_of;
use crate::screen::Cue;
use crate::text::Ink;

pub(super) fn cues(view: View<'_>, event: &Event) -> impl Iterator<Item = Cue> {
    let sound = sound(event).filter(|_| !view.props().has(prop::SILENT));
    animation(event).into_iter().chain(sound.map(|on| Cue::Sound { on }))
}

fn animation(event: &Event) -> Option<Cue> {
    let label = |who, text: String, ink| Some(Cue::Label { who: key_of(who)?, text, ink });
    match *event {
        Event::Stepped { who, from, to } => Some(Cue::Step { who: key_of(who)?, from, to }),
        Event::Hit { line, damage, .. } => Some(Cue::Hit { from: line.from, to: line.to, damage }),
        Event::Missed { line, .. } => Some(Cue::Miss { from: line.from, to: line.to }),
        Event::Flash { ref cells, colour, burst: false } => {
            Some(Cue::Bolt { cells: cells.clone(), colour })
        }
        Event::Flash { ref cells, colour, burst: true } => {
            Some(Cue::Burst { cells: cells.clone(), colour })
        }
        Event::Hurt { who: who @ PerceivedActor::You, damage, .. } => {
            label(who, damage.to_string(), Ink::Bad)
        }
        Event::Hurt { who, damage, .. } => label(who, damage.to_string(), Ink::Warning),
        Event::Healed { who, amount } => label(who, format!("+{amount}"), Ink::Good),
        Event::Parried { who, .. } => label(who, "parry".to_owned(), Ink::Time),
        Event::Interrupted { who } => label(who, "interrupted".to_owned(), Ink::Time),
        Event::Prevented { who, .. } => label(who, "stopped".to_owned(), Ink::Mana),
        Event::Level { level, .. } => {
            label(PerceivedActor::You, format!("level {level}"), Ink::Accent)
        }
        Event::Died { who, .. } => Some(Cue::Death { who: key_of(who)? }),
        Event::Mapped | Event::Detected { .. } => Some(Cue::Mapped),
        _ => None,
    }
}

fn sound(event: &Event) -> Option<SoundEvent> {
    use PerceivedActor::You;
    Some(match *event {
        Event::Stepped { who: You, .. } => SoundEvent::Step,
        Event::Hit { whom: You, .. } | Event::Hurt { who: You, .. } => SoundEvent::Hurt,
        Event::Hit { .. } => SoundEvent::Hit,
        Event::Missed { blocked: true, .. } => SoundEvent::Block,
        Event::Missed { .. } | Event::HitNothing => SoundEvent::Miss,
        Event::Died { who: You, .. } => SoundEvent::Death,
        Event::Died { .. } => SoundEvent::Kill,
        Event::WindsUp { .. } => SoundEvent::WindUp,
        Event::Parried { .. } => SoundEvent::Parry,
        Event::Interrupted { .. } => SoundEvent::Interrupt,
        Event::Cast { .. } => SoundEvent::Cast,
        Event::Flash { burst: false, .. } => SoundEvent::Bolt,
        Event::Flash { burst: true, .. } => SoundEvent::Burst,
        Event::Healed { who: You, .. } => SoundEvent::Heal,
        Event::PickedUp { .. } | Event::Equipped { .. } => SoundEvent::PickUp,
        Event::Used { .. } | Event::Absorbed { .. } => SoundEvent::Use,
        Event::Door { .. } => SoundEvent::Door,
        Event::Arrived { .. } => SoundEvent::Stairs,
        Event::Level { .. } => SoundEvent::Level,
        Event::Noticed { .. } => SoundEvent::Alert,
        Event::Gold { .. } | Event::Bought { .. } => SoundEvent::Gold,
        Event::Ended { outcome: Outcome::Won } => SoundEvent::Win,
        _ => return None,
    })
}
