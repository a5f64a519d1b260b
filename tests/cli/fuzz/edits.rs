//! The editor's edits, with odd values and on odd layouts. Each is made whole, or refused with a reason.

use serde_json::{Value, json};
use smackshapes::answers::Studio;
use smackshapes::{Files, OpenOptions, Project};

use super::{EVERY_KEY, EVERY_NEW_KEY, keys_of_schema, search};
use crate::mutation::Spoiler;

const EDITS_IN_A_ROUND: usize = 4;

/// The engine, and the copy of its files that the page keeps.
struct Editor {
    studio: Studio,
    files: Files,
}

impl Editor {
    fn open(files: Files) -> Editor {
        let mut studio = Studio::new(1);
        for (path, bytes) in files.iter() {
            studio.attach(path.into(), Some(bytes.into()));
        }
        studio.ask(&json!([{}, {"ask": "open"}]).to_string(), &|_| ());
        Editor { studio, files }
    }

    /// Returns `None` for a refusal, which must give its reason.
    fn ask(&mut self, question: &Value) -> Option<Value> {
        let reply = self.studio.ask(&json!([{}, question]).to_string(), &|_| ());
        let mut json: Value = serde_json::from_str(&reply.json).unwrap();
        if let Some(problems) = json["refusal"].as_array() {
            let is_explained = |problem: &Value| problem["code"] != "bug" && problem["hint"] != "";
            assert!(!problems.is_empty() && problems.iter().all(is_explained), "{question}: {json}");
            return None;
        }
        if question["ask"] == "edit" {
            for (path, bytes) in &reply.files {
                self.files.insert(path, bytes.as_ref().unwrap()).unwrap();
            }
        }
        Some(json["answer"].take())
    }

    fn canvas(&mut self, target: &Value) -> Option<Value> {
        self.ask(&json!({"ask": "canvas", "target": target, "viewport": {"density": 0.5, "hasBleed": false}}))
    }
}

/// The paths of all that is below an element.
fn paths(element: &Value) -> Vec<Value> {
    let with_own = |child: &Value| [vec![child["path"].clone()], paths(child)].concat();
    element["children"].as_array().unwrap().iter().flat_map(with_own).collect()
}

fn random_edit(spoiler: &mut Spoiler, elements: &[Value], keys: &[String]) -> Value {
    let [path, parent] = [(); 2].map(|()| spoiler.pick(elements));
    let lengths = [(); 4].map(|()| spoiler.pick([0.0, 0.04, 1.0, -3.0, 80.0, -500.0, 1e9]));
    let [row, column] = [(); 2].map(|()| spoiler.pick([0, 0, 1, 2, 3, 40]));
    let (key, value, text) = (spoiler.pick(keys), spoiler.json_value(), spoiler.markup());
    let table_change = spoiler.pick([
        json!({"type": "setCells", "cells": [[row, column, text]]}),
        json!({"type": "addRow", "name": text, "original": row}),
        json!({"type": "removeRows", "rows": [row]}),
        json!({"type": "addColumn", "header": text}),
        json!({"type": "renameColumn", "column": column, "header": text}),
        json!({"type": "removeColumn", "column": column}),
    ]);
    let new_table = json!([["Name", "Icon", "Text", "Copies"], [text, "coin", text, "2"]]);
    spoiler.pick([
        json!({"type": "move", "path": path, "by": lengths[..2]}),
        json!({"type": "resize", "path": path, "edges": lengths}),
        json!({"type": "turn", "path": path, "by": lengths[0]}),
        json!({"type": "crop", "path": path, "focus": lengths[..2], "zoom": lengths[2]}),
        json!({"type": "set", "path": path, "key": key, "value": value, "replacesFormula": true}),
        json!({"type": "setVisibility", "path": path, "isHidden": false, "condition": text}),
        json!({"type": "colorBy", "path": path, "key": "fill", "field": "name"}),
        json!({"type": "add", "parent": parent, "kind": "text", "words": text, "isOnDark": false}),
        json!({"type": "remove", "path": path}),
        json!({"type": "rename", "path": path, "name": text}),
        json!({"type": "duplicate", "path": path}),
        json!({"type": "place", "path": path, "parent": parent, "before": null}),
        json!({"type": "table", "table": 0, "change": table_change}),
        json!({"type": "table", "table": 0, "change": table_change}),
        json!({"type": "copyTables"}),
        json!({"type": "setDeckKey", "path": ["title"], "value": text}),
        json!({"type": "removeComponent", "component": row}),
        json!({"type": "addComponent", "component":
            {"name": text, "kind": "token", "cut": "circle", "size": "20mm", "table": new_table}}),
    ])
}

#[test]
fn edits() {
    let keys = keys_of_schema("layout");
    search(|spoiler| {
        let mut files = spoiler.pick([&*EVERY_KEY, &*EVERY_NEW_KEY, &*EVERY_NEW_KEY]).clone();
        let layouts = files.iter().filter(|(path, _)| path.starts_with("templates/layouts"));
        let (path, bytes) = spoiler.pick(layouts);
        let (path, spoiled) = (path.to_string(), spoiler.toml(std::str::from_utf8(bytes).unwrap(), &keys));
        if spoiler.below(3) == 0 {
            files.insert(&path, spoiled).unwrap();
        }
        let mut editor = Editor::open(files);
        let target = json!({"piece": spoiler.below(6), "side": spoiler.pick(["front", "front", "back"])});
        let mut is_any_made = false;
        for _ in 0..EDITS_IN_A_ROUND {
            let Some(before) = editor.canvas(&target) else { break };
            let elements = paths(&before["layout"]["root"]);
            if elements.is_empty() {
                break;
            }
            let edit = random_edit(spoiler, &elements, &keys);
            if editor.ask(&json!({"ask": "edit", "target": target, "edit": edit})).is_some() {
                is_any_made = true;
                // The files that the page now has open by themselves, and give what the engine shows.
                let opened = Project::from_files(&editor.files, &OpenOptions::new().draft(true));
                assert!(opened.is_ok(), "{edit}: {opened:?}");
                assert_eq!(editor.canvas(&target), Editor::open(editor.files.clone()).canvas(&target), "{edit}");
            } else {
                assert_eq!(editor.canvas(&target), Some(before), "{edit}");
            }
        }
        is_any_made
    });
}
