//! The JSON Schemas that `init` links say what the product reads, no more and no less.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::scratch::{Scratch, checkout, files_under, sample};

const DECK: &str = "templates/deck.toml";
const FRONT: &str = "templates/layouts/front.toml";

fn schema(name: &str) -> Value {
    serde_json::from_slice(&fs::read(checkout(&format!("templates/schemas/{name}.json"))).unwrap()).unwrap()
}

/// What is wrong with a TOML text, by a schema.
fn objection(schema: &Value, toml: &str) -> Option<String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema.clone()).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    schemas.validate(&toml::from_str(toml).unwrap(), index).err().map(|error| format!("{error:#}"))
}

/// The deck file and the layouts of a project, each with its text.
fn templates(root: &Path) -> Vec<(String, String)> {
    let files =
        files_under(root).into_iter().filter(|(path, _)| path == DECK || path.starts_with("templates/layouts/"));
    files.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect()
}

#[test]
fn every_new_project_links_schemas_that_it_meets() {
    let scratch = Scratch::copy_of("examples/moss-and-ember");
    scratch.write("pictures/one.jpg", sample("inks.jpg"));
    for line in ["a", "b --lang pl", "c --from cards.xlsx", "d --from pictures"] {
        scratch.exits(0, &format!("init {line}"));
        let (root, templates) = (scratch.path(&line[..1]), templates(&scratch.path(&line[..1])));
        assert!(templates.len() >= 2, "{line}");
        for (path, text) in templates {
            let link = text.lines().next().and_then(|first| first.strip_prefix("#:schema ")).expect(&path);
            let linked = fs::read(root.join(&path).parent().unwrap().join(link)).unwrap();
            assert_eq!(objection(&serde_json::from_slice(&linked).unwrap(), &text), None, "{line}: {path}");
        }
    }
}

#[test]
fn every_example_and_frozen_project_meets_the_schemas() {
    let projects = ["examples", "tests/frozen"].into_iter().flat_map(|folder| fs::read_dir(checkout(folder)).unwrap());
    let all: Vec<_> = projects.flat_map(|entry| templates(&entry.unwrap().path())).collect();
    assert!(all.len() > 15);
    for (path, text) in all {
        assert_eq!(objection(&schema(if path == DECK { "deck" } else { "layout" }), &text), None, "{path}");
    }
}

/// Each table whose keys are fixed: its schema, where that describes it, and a file with a line of it at `@`.
const TABLES: [(&str, &str, &str); 12] = [
    ("layout", "", "@"),
    ("layout", "/definitions/element", "[e]\n@"),
    ("layout", "/definitions/element/properties/box", "[e.box]\n@"),
    ("deck", "", "format = 2\n@"),
    ("deck", "/properties/component/additionalProperties", "format = 3\n[component.a]\n@"),
    ("deck", "/properties/rulebook", "format = 3\n[rulebook]\n@"),
    ("deck", "/properties/print", "format = 2\n[print]\n@"),
    ("deck", "/properties/deal/items", "format = 2\n[[deal]]\n@"),
    ("deck", "/properties/deal/items/properties/mix/additionalProperties", "format = 2\n[[deal]]\n[deal.mix.a]\n@"),
    ("deck", "/properties/numbers", "format = 2\ngame = 'smackshapes'\n[numbers]\n@"),
    ("deck", "/properties/shape/items", "format = 2\ngame = 'smackshapes'\n[[shape]]\nname = 'a'\n[[shape]]\n@"),
    ("deck", "/properties/color/items", "format = 2\ngame = 'smackshapes'\n[[color]]\n@"),
];

/// The problems that the product finds on a file's last line, as hints.
fn hints(kind: &str, text: &str) -> Vec<String> {
    let (mut files, path) = (smackshapes::Files::game(None).unwrap(), if kind == "deck" { DECK } else { FRONT });
    files.insert(path, text).unwrap();
    let error = smackshapes::Project::from_files(&files, &Default::default()).err();
    let problems = error.iter().flat_map(|error| error.problems());
    let is_last = |at: smackshapes::Location| at.file == path && at.line == text.lines().count();
    problems.filter(|problem| problem.location().is_some_and(is_last)).map(|problem| problem.hint().into()).collect()
}

/// The words that the product offers in place of a wrong one.
fn offered(kind: &str, text: &str) -> BTreeSet<String> {
    let hints = hints(kind, text);
    hints
        .iter()
        .filter_map(|hint| hint.strip_prefix("use one of: "))
        .flat_map(|list| list.split(", "))
        .map(String::from)
        .collect()
}

#[test]
fn the_schemas_have_the_keys_that_the_product_knows() {
    for (kind, pointer, file) in TABLES {
        let (schema, text) = (schema(kind), file.replace('@', "qqqqqqqq = 1"));
        let keys = schema.pointer(pointer).unwrap()["properties"].as_object().unwrap();
        let mut known = offered(kind, &text);
        if (kind, pointer) == ("deck", "") {
            known.extend(offered(kind, &format!("game = 'smackshapes'\n{text}")));
        }
        assert_eq!(keys.keys().cloned().collect::<BTreeSet<_>>(), known, "{kind}{pointer}");
        assert!(keys.values().all(|key| key["description"].is_string()), "{kind}{pointer}");
        assert!(objection(&schema, &text).unwrap().contains("qqqqqqqq"));
    }
}

#[test]
fn the_schemas_have_the_choices_and_the_limits_that_the_product_knows() {
    let mut compared = 0;
    for (kind, pointer, file) in TABLES {
        for (key, described) in schema(kind).pointer(pointer).unwrap()["properties"].as_object().unwrap() {
            let with = |value: &dyn std::fmt::Display| file.replace('@', &format!("{key} = {value}"));
            // A component's keys are those of the top.
            let referred = described["anyOf"][0]["$ref"].as_str().and_then(|to| to.strip_prefix("#/properties/"));
            let described = &referred.map_or(described.clone(), |key| schema(kind)["properties"][key].clone());
            let first = described.pointer("/anyOf/0").unwrap_or(described);
            let choices = first["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let choices: BTreeSet<String> = choices.map(String::from).collect();
            let known = if ["format", "keep", "extends", "like"].contains(&key.as_str()) {
                BTreeSet::new()
            } else {
                offered(kind, &with(&"'qqqqqqqq'"))
            };
            assert!(known.is_empty() || known == choices || known.contains("true"), "{key}: {known:?}");
            // Some keys need others beside them, which is no fault of their value.
            let refuses = |text: String| hints(kind, &text).iter().any(|hint| !hint.contains(" a line like"));
            for choice in &choices {
                assert!(!refuses(with(&format!("'{choice}'"))), "{key} = {choice}");
                compared += 1;
            }
            for (bound, beyond) in [("minimum", -1.0), ("maximum", 1.0)] {
                let Some(limit) = first[bound].as_f64() else { continue };
                assert!(!refuses(with(&limit)) && refuses(with(&(limit + beyond))), "the {bound} of {key}");
                compared += 1;
            }
        }
    }
    assert!(compared > 70, "{compared}");
}
