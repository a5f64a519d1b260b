use super::read::all_keys;

#[test]
fn the_manual_has_every_key() {
    let manual = include_str!("../../docs/layouts.md");
    let table = &manual[manual.find("## Keys").unwrap()..manual.find("## Expressions").unwrap()];
    for key in all_keys() {
        let key = key.trim_start_matches("box.");
        assert!(table.contains(&format!("`{key}`")), "{key}");
    }
}
