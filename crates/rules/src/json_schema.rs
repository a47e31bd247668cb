//! The JSON Schema of a pack's files, with which editors complete and check them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use crate::schema::{Aptitude, Tuning};
use crate::{Colour, ContentKind, Curve, Formula, Id, IdMap, Rules};

/// Holds the kind of an [`IdMap`]'s keys, until [`Rules::offer_keys`] takes it out.
const KEYED_BY: &str = "x-keyed-by";

impl Rules {
    /// It offers the ids of these rules, and allows others.
    pub fn json_schema(&self) -> Value {
        let mut generator = SchemaSettings::draft07().into_generator();
        let mut sections = Map::new();
        for (kind, entry) in Self::entry_schemas(&mut generator) {
            let entry = with_overlay_keys(entry.to_value(), reference_to(kind));
            sections
                .insert(kind.into(), self.table_by_id(kind, json!({ "type": "object" }), entry));
        }
        let tuning = Tuning::json_schema(&mut generator).to_value();
        sections.insert("tuning".into(), with_overlay_keys(tuning, false.into()));
        let version = json!({ "type": "integer", "minimum": 1, "maximum": crate::pack::VERSION });
        sections.insert("version".into(), version);
        sections.insert(
            crate::pack::MANIFEST.into(),
            crate::Manifest::json_schema(&mut generator).to_value(),
        );
        let mut definitions = generator.take_definitions(true);
        for (kind, ids) in crate::rules::KINDS.iter().map(|&kind| (kind, self.keys_of(kind))) {
            // Editors offer what an `enum` lists. A pack's own ids are in no list yet.
            let id = match ids {
                Some([_, ..]) => {
                    json!({ "anyOf": [{ "type": "string", "enum": ids }, { "type": "string" }] })
                }
                _ => json!({ "type": "string" }),
            };
            definitions.insert(id_name(kind), id);
        }
        let mut schema = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "A file of a Tickdelve pack",
            "type": "object",
            "properties": sections,
            "additionalProperties": false,
            "definitions": definitions,
        });
        each_object(&mut schema, &mut |keywords| {
            require_nothing(keywords);
            avoid_all_of(keywords);
            self.offer_keys(keywords);
        });
        schema
    }

    /// A table that offers the ids of `kind` as keys, and holds a `value` under any key at all.
    /// Editors walk through all that lies under `properties`, so there each id has only `outline`.
    fn table_by_id(&self, kind: &str, outline: Value, value: Value) -> Value {
        let ids = self.keys_of(kind).unwrap_or_default();
        let known = Map::from_iter(ids.iter().map(|id| (id.clone(), outline.clone())));
        json!({ "type": "object", "properties": known, "patternProperties": { ".*": value } })
    }

    /// Fills in the keys of an [`IdMap`], which its own schema cannot know.
    fn offer_keys(&self, keywords: &mut Map<String, Value>) {
        let Some(Value::String(kind)) = keywords.remove(KEYED_BY) else { return };
        let value = keywords.remove("additionalProperties").unwrap_or(true.into());
        if let Value::Object(table) = self.table_by_id(&kind, json!({}), value) {
            keywords.extend(table);
        }
    }
}

fn id_name(kind: &str) -> String {
    format!("{kind}-id")
}

fn reference_to(kind: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{}", id_name(kind)) })
}

fn with_overlay_keys(mut entry: Value, parent: Value) -> Value {
    let fields = &mut entry["properties"];
    fields["extends"] = parent;
    fields["template"] =
        json!({ "type": "boolean", "description": "It exists only to be extended." });
    fields["unset"] = json!({ "type": "array", "items": { "type": "string" }, "description": "Fields to remove first." });
    fields["append"] =
        json!({ "type": "object", "description": "Lists to add to, and not to replace." });
    entry
}

fn each_object(schema: &mut Value, change: &mut impl FnMut(&mut Map<String, Value>)) {
    match schema {
        Value::Object(keywords) => {
            change(keywords);
            for inner in keywords.values_mut() {
                each_object(inner, change);
            }
        }
        Value::Array(schemas) => {
            for inner in schemas.iter_mut() {
                each_object(inner, change);
            }
        }
        _ => {}
    }
}

/// Any field can come from an entry that is extended or overlaid. Alternatives may then overlap.
fn require_nothing(keywords: &mut Map<String, Value>) {
    keywords.retain(|keyword, value| keyword != "required" || !value.is_array());
    if let Some(alternatives) = keywords.remove("oneOf") {
        keywords.insert("anyOf".into(), alternatives);
    }
}

/// A reference with a description comes wrapped in an `allOf` of one, on which Taplo 0.10 recurses
/// until memory runs out. An `anyOf` of one means the same.
fn avoid_all_of(keywords: &mut Map<String, Value>) {
    if let Some(only) = keywords.remove("allOf") {
        keywords.insert("anyOf".into(), only);
    }
}

/// For the types that read themselves by hand.
macro_rules! written_as {
    ($($name:ident: $schema:tt,)*) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

written_as! {
    Formula: { "type": ["integer", "string", "boolean"], "description": "A number, or a formula such as \"2d(4 + power/3)\"." },
    Colour: { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" },
    Aptitude: { "anyOf": [{ "type": "integer" }, { "const": "-" }] },
    Curve: { "type": "array", "items": { "type": "array", "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 } },
}

impl<T: ContentKind> JsonSchema for Id<T> {
    fn schema_name() -> Cow<'static, str> {
        id_name(T::KIND).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }
}

impl<T: ContentKind, V: JsonSchema> JsonSchema for IdMap<T, V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}-by-{}", V::schema_name(), T::KIND).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            KEYED_BY: T::KIND,
            "additionalProperties": generator.subschema_for::<V>(),
        })
    }
}
