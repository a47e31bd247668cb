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
    ] {
        assert!(accepts(slip).is_err(), "{slip}");
    }
}
