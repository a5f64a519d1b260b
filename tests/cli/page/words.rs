//! The page's own words. TypeScript sees to it that each language has every one.

use std::collections::{BTreeMap, BTreeSet};

use crate::scratch::{checkout, files_under};

/// The engine's problems that need no words: the page cannot cause them, or deals with them itself.
const NEVER_SHOWN: [&str; 12] = [
    "test-sheet-too-large",
    "unknown-setting",
    "value-does-not-fit",
    "press-is-lossless",
    "font-not-embeddable",
    "needs-csv-copy",
    "no-such-side",
    "unknown-element",
    "unknown-key",
    "unknown-kind",
    "edit-breaks-toml",
    "edit-needs-upgrade",
];

fn words(language: &str) -> BTreeMap<String, String> {
    let text = std::fs::read_to_string(checkout(&format!("web/src/words/{language}.ts"))).unwrap();
    let pairs = text.lines().filter_map(|line| line.strip_prefix("  ")?.strip_suffix(',')?.split_once(": "));
    pairs.map(|(key, text)| (key.trim_matches('"').into(), text.into())).collect()
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .filter(|name| name.chars().all(char::is_alphanumeric))
        .collect()
}

/// The code and the wording of each problem in a folder of the source.
fn problems(folder: &str) -> Vec<(String, String, String)> {
    let in_file = |(path, bytes): (String, Vec<u8>)| {
        let code = String::from_utf8_lossy(&bytes).into_owned();
        let texts = code
            .split("message!(")
            .skip(1)
            .map(|call| Vec::from_iter(call.split('"').skip(1).step_by(2).take(2).map(String::from)));
        Vec::from_iter(
            texts.filter(|texts| texts.len() == 2).map(|texts| (path.clone(), texts[0].clone(), texts[1].clone())),
        )
    };
    files_under(&checkout(folder)).into_iter().flat_map(in_file).collect()
}

#[test]
fn each_language_fills_in_the_same_values() {
    let english = words("en");
    for language in ["de", "es", "fr", "nl", "pl"] {
        let own = words(language);
        assert!(own.keys().eq(english.keys()));
        for (key, text) in &own {
            assert_eq!(placeholders(text), placeholders(&english[key]), "{language}: {key}");
        }
    }
}

#[test]
fn each_problem_of_printing_or_editing_has_words_that_fit_its_arguments() {
    let english = words("en");
    let of_designer = |path: &str| path.starts_with("export") || path == "shifts.rs";
    for (path, code, _) in [problems("src/print"), problems("src/edit")].concat() {
        assert!(
            english.contains_key(&format!("problem.{code}"))
                || NEVER_SHOWN.contains(&code.as_str())
                || of_designer(&path),
            "{code}"
        );
    }
    for (_, code, wording) in problems("src") {
        let own = english.get(&format!("problem.{code}")).map(|text| placeholders(text)).unwrap_or_default();
        assert!(own.is_subset(&placeholders(&wording)), "{code}");
    }
}

#[test]
fn each_key_that_the_editor_shows_has_a_label() {
    let schema: serde_json::Value =
        serde_json::from_slice(&std::fs::read(checkout("templates/schemas/layout.json")).unwrap()).unwrap();
    let (english, keys) = (words("en"), schema["definitions"]["element"]["properties"].as_object().unwrap());
    for (name, declared) in keys.iter().filter(|(name, _)| !["box", "when"].contains(&name.as_str())) {
        assert!(declared["x-editor"]["sections"].is_array() && english.contains_key(&format!("key.{name}")), "{name}");
        let choices = declared["anyOf"][0]["enum"].as_array().into_iter().flatten();
        choices.for_each(|choice| {
            assert!(english.contains_key(&format!("value.{}", choice.as_str().unwrap())), "{choice}")
        });
    }
}
