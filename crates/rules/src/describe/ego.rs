//! What an artifact's ego wants, and what it thinks of its wielder.

use crate::Rules;
use crate::grammar::list;
use crate::schema::Ego;

pub fn ego(rules: &Rules, ego: &Ego) -> String {
    let sentence = |verb: &str, sign: i8| {
        let opinions = ego.opinions.iter().filter(|opinion| opinion.favour.signum() == sign);
        let deeds =
            list(opinions.map(|opinion| format!("{} ({:+})", opinion.text, opinion.favour)), "and");
        if deeds.is_empty() { deeds } else { format!(" It {verb} {deeds}.") }
    };
    let refused = list(
        ego.refuses.iter().flat_map(|refusal| &refusal.has).map(|&prop| rules[prop].phrase()),
        "or",
    );
    format!(
        "It has a will of its own.{}{} It gains a point of {} at {} favour. At -{} it leaves you as soon as no foe is in view, until you come to a new floor.{}",
        sentence("likes", 1),
        sentence("dislikes", -1),
        rules[ego.reward].name,
        list(ego.ranks.iter().map(u8::to_string), "and"),
        ego.patience,
        if refused.is_empty() {
            refused
        } else {
            format!(" It will not serve you if you {refused}.")
        },
    )
}

pub fn ego_mood(ego: &Ego, favour: i16) -> String {
    let mood = match favour {
        _ if ego.is_offended(favour) => "is offended",
        ..0 => "is displeased with you",
        _ if ego.rank(favour) == 0 => "has yet to make up its mind about you",
        _ => "is pleased with you",
    };
    format!("It {mood}. Its favour is {favour}.")
}
