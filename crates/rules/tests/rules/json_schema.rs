//! The schema for editors agrees with the loader.

use serde_json::Value;

fn accepts() -> impl Fn(&str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:pack", crate::rules_with(&[]).json_schema()).unwrap();
    let schema = compiler.compile("urn:pack", &mut schemas).unwrap();
    move |text| {
        let file: Value = toml::from_str(text).unwrap();
        schemas.validate(&file, schema).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn it_accepts_all_the_content_and_refuses_slips() {
    let accepts = accepts();
    for (name, text) in tickdelve_content::BASE.files {
        assert_eq!(accepts(text), Ok(()), "{name}");
    }
    assert_eq!(accepts(include_str!("specimen.toml")), Ok(()));
    assert_eq!(accepts(tickdelve_content::STARTER), Ok(()));
    for slip in [
        "monsters.rat.hp = 1",
        "monster.rat.sped = 1",
        "monster.rat.hp = 'many'",
        "monster.rat.colour = 'red'",
        "item.x.use.effects = ['teleprot']",
        "item.x.use.effects = [{ damage.amuont = 1 }]",
        "tuning.time.stepp = 1",
        "monster.rat.props.ac = []",
        "monster.rat.extends = 3",
    ] {
        assert!(accepts(slip).is_err(), "{slip}");
    }
}

#[test]
fn it_offers_ids_in_the_forms_that_editors_read_and_allows_new_ones() {
    let schema = crate::rules_with(&["[monster.mole]\nextends = 'kobold'"]).json_schema();
    let offered = schema["definitions"]["monster-id"]["anyOf"][0]["enum"].as_array().unwrap();
    assert!(offered.contains(&"mole".into()) && offered.contains(&"kobold".into()));
    let monsters = &schema["properties"]["monster"];
    assert!(monsters["properties"]["mole"].is_object());
    let props = &monsters["patternProperties"][".*"]["properties"]["props"];
    assert!(props["properties"]["ac"].is_object(), "{props}");
    assert_eq!(accepts()("[monster.own]\nextends = 'another'\nprops.novel = 1"), Ok(()));
}

#[test]
fn it_holds_nothing_on_which_an_editor_could_recurse_without_end() {
    fn paths(root: &Value, schema: &Value, depth: usize) -> usize {
        assert!(depth < 20, "a table can hold itself");
        let target = schema["$ref"].as_str().and_then(|path| root.pointer(&path[1..]));
        let alternatives = schema["anyOf"].as_array().into_iter().flatten();
        let fields =
            schema["properties"].as_object().into_iter().flat_map(|schema| schema.values());
        let inner = target.into_iter().chain(alternatives).chain(fields);
        1 + inner.map(|schema| paths(root, schema, depth + 1)).sum::<usize>()
    }
    let schema = crate::rules_with(&[]).json_schema();
    assert!(!schema.to_string().contains("allOf"));
    assert!(paths(&schema, &schema, 0) < 20_000);
}
