use crate::sandbox::Sandbox;

#[test]
fn a_sample_has_the_promised_keys_and_counts_every_magical_affix() {
    let lab = Sandbox::new();
    let sample = lab.json("lab items --depth 60 --count 300");
    let sample = sample.as_array().unwrap();
    assert_eq!(sample.len(), 300);
    for item in sample {
        let keys: Vec<&String> = item.as_object().unwrap().keys().collect();
        let promised = "name base material make quality magical affix_count theme power";
        assert_eq!(keys, promised.split(' ').collect::<Vec<_>>());
        assert!(["material", "make", "quality"].iter().all(|key| item[key].is_string()), "{item}");
        let magical = item["magical"].as_array().unwrap().len() as u64;
        assert!((magical..=magical + 3).contains(&item["affix_count"].as_u64().unwrap()), "{item}");
    }
    let table = lab.run("lab items --depth 60 --count 300").stdout;
    assert_eq!(table.lines().count(), 301);
    assert!(sample.iter().all(|item| table.contains(item["name"].as_str().unwrap())));
}

#[test]
fn a_depth_without_gear_is_refused() {
    let lab = Sandbox::new();
    lab.refuses("lab items --depth 101", 2, "--depth");
    lab.pack("bare", "[class]\nweapon.share = 0\nlauncher.share = 0\narmour.share = 0");
    lab.refuses("lab items --depth 7 --pack bare", 1, "no weapon or armour is found at depth 7");
}
