//! Reads the text of a formula.

use super::{LIMIT, Op, Quantity, Reading, Term, VARS};
use crate::suggest;
use crate::text_file::is_dash;

/// Also bounds how deeply a formula can nest.
const LONGEST: usize = 200;

/// A sign comes before any that it begins with.
const COMPARISONS: [(&str, Op); 7] = [
    ("<=", Op::AtMost),
    (">=", Op::AtLeast),
    ("==", Op::Equal),
    ("!=", Op::Unequal),
    ("<", Op::Less),
    (">", Op::More),
    ("=", Op::Equal),
];

const READINGS: [&str; 7] = ["mp", "max_mp", "gold", "energy", "property", "meter", "counter"];

pub(super) fn parse(text: &str) -> Result<Term, String> {
    if text.len() > LONGEST {
        return Err(format!("it is longer than {LONGEST} bytes"));
    }
    let lower = text.to_ascii_lowercase().replace(is_dash, "-").replace('×', "*");
    let lower = lower.replace('≤', "<=").replace('≥', ">=").replace('≠', "!=");
    let mut parser = Parser { rest: &lower };
    let term = parser.either()?;
    match parser.rest.trim() {
        "" => Ok(term),
        rest => Err(format!("unexpected `{rest}`")),
    }
}

pub(super) fn number(value: i64) -> Result<Term, String> {
    if !(-LIMIT..=LIMIT).contains(&value) {
        return Err(format!("{value} is beyond the limit of {LIMIT}"));
    }
    Ok(Term::Number(value as i32))
}

fn apply(op: Op, left: Term, right: Term) -> Term {
    Term::Apply(op, Box::new((left, right)))
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn either(&mut self) -> Result<Term, String> {
        self.chain(&[("or", Op::Or)], Self::both)
    }

    fn both(&mut self) -> Result<Term, String> {
        self.chain(&[("and", Op::And)], Self::comparison)
    }

    fn comparison(&mut self) -> Result<Term, String> {
        let left = self.sum()?;
        let Some((_, op)) = COMPARISONS.into_iter().find(|&(sign, _)| self.take(sign)) else {
            return Ok(left);
        };
        let right = self.sum()?;
        if COMPARISONS.into_iter().any(|(sign, _)| self.take(sign)) {
            return Err("join two comparisons with `and`, as in `1 < hp and hp < 9`".to_owned());
        }
        Ok(apply(op, left, right))
    }

    fn sum(&mut self) -> Result<Term, String> {
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term, String> {
        self.chain(&[("*", Op::Multiply), ("/", Op::Divide)], Self::dice)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Op)],
        operand: fn(&mut Self) -> Result<Term, String>,
    ) -> Result<Term, String> {
        let mut term = operand(self)?;
        while let Some(&(_, op)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            term = apply(op, term, operand(self)?);
        }
        Ok(term)
    }

    fn dice(&mut self) -> Result<Term, String> {
        if self.take("-") {
            return Ok(apply(Op::Subtract, Term::Number(0), self.dice()?));
        }
        let count = self.atom()?;
        Ok(if self.take("d") { apply(Op::Dice, count, self.atom()?) } else { count })
    }

    fn atom(&mut self) -> Result<Term, String> {
        if self.take("(") {
            let inner = self.either()?;
            return self.expect(")").map(|()| inner);
        }
        let digits = self.take_while(|letter| letter.is_ascii_digit());
        if !digits.is_empty() {
            return number(digits.parse().unwrap_or(i64::MAX));
        }
        match self.take_while(|letter| letter.is_ascii_alphabetic() || letter == '_') {
            "" => Err("expected a number, a name or `(`".to_owned()),
            "min" => self.pair(Op::Min),
            "max" => self.pair(Op::Max),
            "d" => Err("dice need a count, as in `1d6`".to_owned()),
            name => match VARS.iter().find(|var| var.0 == name) {
                Some(&(_, var)) => Ok(Term::Var(var)),
                None => self.reading(name),
            },
        }
    }

    fn reading(&mut self, name: &str) -> Result<Term, String> {
        let own = name.strip_prefix("my_");
        let quantity = match own.unwrap_or(name) {
            "mp" => Quantity::Mana,
            "max_mp" => Quantity::MaxMana,
            "gold" => Quantity::Gold,
            "energy" => Quantity::Energy,
            "hp" => Quantity::Health,
            "max_hp" => Quantity::MaxHealth,
            "property" => Quantity::Property(self.id(name)?),
            "meter" => Quantity::Meter(self.id(name)?),
            "counter" => Quantity::Counter(self.id(name)?),
            _ => {
                let known = VARS.iter().map(|var| var.0).chain(READINGS);
                return Err(format!("unknown name `{name}`{}", suggest::hint(name, known)));
            }
        };
        Ok(Term::Reading(Box::new(Reading { quantity, is_of_user: own.is_some() })))
    }

    /// The id in brackets that follows `name`.
    fn id(&mut self, name: &str) -> Result<String, String> {
        if !self.take("(") {
            return Err(format!("`{name}` needs an id in brackets, as in `{name}(ID)`"));
        }
        let id = self.take_while(|letter| letter != ')').trim().trim_matches(['"', '\'']);
        self.expect(")").map(|()| id.to_owned())
    }

    fn pair(&mut self, op: Op) -> Result<Term, String> {
        self.expect("(")?;
        let left = self.either()?;
        self.expect(",")?;
        let right = self.either()?;
        self.expect(")").map(|()| apply(op, left, right))
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.take(sign) { Ok(()) } else { Err(format!("expected `{sign}`")) }
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|letter| !wanted(letter)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}
