//! Imports point one way: down the table in `docs/architecture.md`.

use std::fs;
use std::path::Path;

use crate::scratch::checkout;

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).ok().filter(|_| !path.ends_with("tests.rs")).unwrap_or_default(),
    }
}

#[test]
fn each_module_is_documented_and_imports_only_those_below_it() {
    let page = fs::read_to_string(checkout("docs/architecture.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `"));
    let listed: Vec<&str> = rows
        .flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2))
        .map(|name| name.trim_end_matches(['/']).trim_end_matches(".rs"))
        .collect();
    for entry in fs::read_dir(checkout("src")).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        let place = listed.iter().position(|listed| *listed == name).expect(name);
        for import in source(&entry).split("crate::").skip(1) {
            let modules = import
                .strip_prefix('{')
                .map_or(import.split(|c: char| !c.is_alphabetic()).next(), |list| list.split('}').next())
                .unwrap();
            for module in modules.split(',').map(str::trim) {
                assert!(listed[place..].contains(&module), "{name} imports {module}");
            }
        }
    }
}
