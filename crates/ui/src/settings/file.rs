//! The settings file: reading it, and changing it without disturbing what its owner typed.

use std::ops::Range;

use tickdelve_rules::grammar::{list, printable};
use tickdelve_rules::{UnknownId, text_file};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::key::Key;
use crate::settings::action::bindings;
use crate::settings::hotkeys::Hotkeys;
use crate::settings::{Preference, Settings};

const VERSION: &str = "1";
const SEEN_HINTS: &str = "seen-hints";
const SOLVED: &str = "solved";
const HOTKEYS: &str = "hotkeys";

/// Where in the file, and what is wrong there.
type Mistake = (Range<usize>, String);
type Value<'a> = Spanned<DeValue<'a>>;

impl Settings {
    /// A longer file is refused.
    pub const MOST_BYTES: usize = 64 * 1024;

    /// An error holds every mistake, one to a line, each with its line number.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(format!("it is longer than the limit of {} bytes", Self::MOST_BYTES));
        }
        let text = text_file::decode(bytes)?;
        let mut settings = Self::default();
        let mut mistakes = match DeTable::parse(&text) {
            Ok(table) => settings.read(table.get_ref(), &text),
            Err(error) => vec![(error.span().unwrap_or(0..0), error.message().to_owned())],
        };
        mistakes.sort_by_key(|mistake| mistake.0.start);
        let lines = mistakes.iter().map(|(span, message)| {
            let (line, number) = text_file::line_at(&text, span.start);
            format!("line {number}: {}", printable(&text_file::explained(message.clone(), line)))
        });
        if mistakes.is_empty() { Ok(settings) } else { Err(lines.collect::<Vec<_>>().join("\n")) }
    }

    fn read(&mut self, table: &DeTable<'_>, text: &str) -> Vec<Mistake> {
        if let Some(version) = table.get("version").filter(|value| text[value.span()] != *VERSION) {
            let found = &text[version.span()];
            let message = format!("this game reads version {VERSION} of the file, not {found}");
            return vec![(version.span(), message)];
        }
        let mut mistakes = Vec::new();
        for (name, value) in table {
            let id = name.get_ref().to_lowercase();
            let preference = Preference::ALL.into_iter().find(|known| known.facts().0 == id);
            let outcome = match (preference, id.as_str(), value.get_ref()) {
                (Some(preference), ..) => self.read_preference(preference, value, text),
                (_, "version", _) => Ok(()),
                (_, SEEN_HINTS, _) => strings(value).map(|hints| self.seen_hints = hints),
                (_, SOLVED, _) => strings(value)
                    .and_then(|lines| lines.iter().map(|line| solved(line)).collect())
                    .map(|solved| self.solved = solved),
                (_, HOTKEYS, _) => strings(value)
                    .and_then(|lines| Hotkeys::parse(&lines))
                    .map(|hotkeys| self.hotkeys = hotkeys),
                (_, "keys", DeValue::Table(keys)) => {
                    mistakes.extend(self.read_keys(keys));
                    Ok(())
                }
                (_, "keys", _) => Err("`keys` must be a table, headed [keys]".to_owned()),
                _ => {
                    let mut known = Preference::ALL.map(|known| known.facts().0).to_vec();
                    known.extend(["version", "keys", HOTKEYS, SEEN_HINTS, SOLVED]);
                    Err(UnknownId::new("setting", &id, &known).to_string())
                }
            };
            mistakes.extend(outcome.err().map(|message| (name.span(), message)));
        }
        mistakes
    }

    fn read_preference(
        &mut self,
        preference: Preference,
        value: &Value<'_>,
        text: &str,
    ) -> Result<(), String> {
        let (_, values, _) = preference.facts();
        let typed = match value.get_ref() {
            DeValue::String(typed) => typed.trim(),
            DeValue::Boolean(on) if values.contains(&"on") => {
                if *on {
                    "on"
                } else {
                    "off"
                }
            }
            _ => text.get(value.span()).unwrap_or_default(),
        };
        let index = values.iter().position(|value| value.eq_ignore_ascii_case(typed));
        self.chosen[preference as usize] =
            index.ok_or_else(|| UnknownId::new("value", typed, values).to_string())?;
        Ok(())
    }

    fn read_keys(&mut self, table: &DeTable<'_>) -> Vec<Mistake> {
        let mut taken: Vec<(Key, &str)> = Vec::new();
        let mut rebind = |id: &str, value: &Value<'_>| {
            let binding = bindings().find(|binding| binding.id.eq_ignore_ascii_case(id));
            let binding = binding.ok_or_else(|| {
                let known: Vec<_> = bindings().map(|binding| binding.id).collect();
                UnknownId::new("command", id, &known).to_string()
            })?;
            let keys: Vec<Key> =
                strings(value)?.iter().map(|name| key(name)).collect::<Result<_, _>>()?;
            if let Some((key, other)) = taken.iter().find(|pair| keys.contains(&pair.0)) {
                return Err(format!("`{key}` is bound to both `{other}` and `{id}`"));
            }
            taken.extend(keys.iter().map(|&key| (key, binding.id)));
            self.keys.rebind(binding.action, &keys);
            Ok(())
        };
        let outcomes = table.iter().map(|(id, value)| (id.span(), rebind(id.get_ref(), value)));
        outcomes.filter_map(|(span, outcome)| Some((span, outcome.err()?))).collect()
    }

    /// The file `old` with these preferences in it, or without one a new file that lists every key.
    pub fn written_over(&self, old: Option<Vec<u8>>) -> Result<String, String> {
        let mut text = old.map_or_else(|| Ok(template()), text_file::decode)?;
        let preferences =
            Preference::ALL.map(|each| (each.facts().0, toml::Value::from(self.value(each))));
        let hints = (SEEN_HINTS, toml::Value::from(self.seen_hints.clone()));
        // A file that never had any is left without the line.
        let has_hotkeys =
            self.hotkeys != Hotkeys::default() || text.to_lowercase().contains(HOTKEYS);
        let hotkeys = has_hotkeys.then(|| (HOTKEYS, toml::Value::from(self.hotkeys.lines())));
        let solved = Vec::from_iter(self.solved.iter().map(|(id, best)| format!("{id} {best}")));
        let solved = (!solved.is_empty()).then(|| (SOLVED, toml::Value::from(solved)));
        for (name, value) in preferences.into_iter().chain([hints]).chain(hotkeys).chain(solved) {
            let table = DeTable::parse(&text).map_err(|error| error.message().to_owned())?;
            let named =
                table.get_ref().iter().find(|pair| pair.0.get_ref().eq_ignore_ascii_case(name));
            let span = named.map(|pair| pair.1.span());
            drop(table);
            match span {
                Some(span) => text.replace_range(span, &value.to_string()),
                None => text.insert_str(0, &format!("{name} = {value}\n")),
            }
        }
        self.write_keys(text)
    }

    /// Leaves the file as it is if it already comes to these keys.
    fn write_keys(&self, mut text: String) -> Result<String, String> {
        let has_these = |text: &str| Self::parse(text.into()).map(|read| read.keys == self.keys);
        if has_these(&text)? {
            return Ok(text);
        }
        for binding in bindings() {
            let keys: Vec<String> =
                self.keys.keys(binding.action).map(|key| key.to_string()).collect();
            let is_default = keys.join(" ") == binding.default_keys;
            let table = DeTable::parse(&text).map_err(|error| error.message().to_owned())?;
            let section =
                table.get_ref().iter().find(|pair| pair.0.get_ref().eq_ignore_ascii_case("keys"));
            let mut lines =
                section.and_then(|pair| pair.1.get_ref().as_table()).into_iter().flatten();
            let line = lines.find(|pair| pair.0.get_ref().eq_ignore_ascii_case(binding.id));
            let (span, heading) =
                (line.map(|pair| pair.1.span()), section.map(|pair| pair.0.span().end));
            drop(table);
            let value = toml::Value::from(keys).to_string();
            let line = format!("\n{} = {value}", binding.id);
            match (span, heading) {
                (Some(span), _) => text.replace_range(span, &value),
                _ if is_default => {}
                (None, Some(end)) => text.insert_str(
                    text[end..].find(['\r', '\n']).map_or(text.len(), |rest| end + rest),
                    &line,
                ),
                (None, None) => text += &format!("\n[keys]{line}\n"),
            }
        }
        match has_these(&text) {
            Ok(true) => Ok(text),
            _ => Err("keys can be added only under a [keys] heading".to_owned()),
        }
    }
}

fn strings(value: &Value<'_>) -> Result<Vec<String>, String> {
    let text = |value: &Value<'_>| {
        let text = value.get_ref().as_str().map(str::to_owned);
        text.ok_or_else(|| "expected text in quotes, or a list of such".to_owned())
    };
    match value.get_ref() {
        DeValue::Array(values) => values.iter().map(text).collect(),
        _ => text(value).map(|text| vec![text]),
    }
}

fn solved(line: &str) -> Result<(String, u64), String> {
    let parts = line
        .trim()
        .split_once(' ')
        .and_then(|(id, best)| Some((id.to_owned(), best.trim().parse().ok()?)));
    parts.ok_or_else(|| format!("`{line}` is not an id and a number"))
}

fn key(name: &str) -> Result<Key, String> {
    match Key::parse(name) {
        Some(key) if key.is_reserved() => Err(format!("`{key}` cannot be bound")),
        Some(key) => Ok(key),
        None => {
            let known: Vec<_> = Key::named().map(|key| key.to_string().to_lowercase()).collect();
            Err(UnknownId::new("key", name, &known).to_string())
        }
    }
}

fn template() -> String {
    let mut text = format!("version = {VERSION}\n\n");
    for (name, values, _) in Preference::ALL.map(Preference::facts) {
        let choices = list(values.iter().map(|&value| value.to_owned()), "or");
        text += &format!("{name} = \"{}\" # {choices}\n", values[0]);
    }
    text += &format!("{SEEN_HINTS} = []\n\n# Remove the # from a line to change it.\n[keys]\n");
    for binding in bindings() {
        let keys = toml::Value::from(binding.default_keys.split(' ').collect::<Vec<_>>());
        text += &format!("# {} = {keys}\n", binding.id);
    }
    text
}
