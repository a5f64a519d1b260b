//! The route `/deck`: every picture in one answer, so that a program never has half of two versions.

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::state::Preview;
use crate::answers::{DeckView, Detail, Gallery, PictureKind, Settings, strict_options};
use crate::api::{Error, Problem};
use crate::draw::color::COLOR_BLINDNESS;

pub fn as_text(problems: &[Problem]) -> String {
    problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n\n")
}

/// Returns the last good cards and the current problems. With `seen`, it first waits for a change, and returns null
/// if none comes.
pub fn whole_deck(preview: &Preview, query: &Settings) -> Value {
    let seen = query.get("seen").and_then(|version| version.parse().ok());
    let version = preview.version_after(seen);
    if Some(version) == seen {
        return Value::Null;
    }
    let view = preview.session.view(query);
    let (deck, error) = match view.gallery.as_deref().map(|gallery| deck_json(gallery, query)).transpose() {
        Ok(deck) => (deck, view.error),
        Err(error) => (None, view.error.or(Some(error))),
    };
    let errors = as_text(error.as_ref().map_or(&[], Error::problems));
    let warnings = as_text(view.gallery.as_ref().map_or(&[], |gallery| &gallery.warnings));
    json!({"version": version, "errors": errors, "warnings": warnings, "deck": deck})
}

fn deck_json(gallery: &Gallery, query: &Settings) -> Result<Value, Error> {
    // This refuses invalid settings. The options themselves are not needed.
    let _validated = strict_options(&gallery.deck, query)?;
    let (view, _) = DeckView::new(gallery, query)?;
    let is_game = gallery.project().is_game();
    // The slow pictures come last in the list, so drawing starts from its end.
    let pictures = gallery.pictures.par_iter().zip(&view.pictures).rev().with_max_len(1).map(|(picture, listing)| {
        let mut drawn = json!({
            "name": listing.name,
            "kind": listing.kind,
            "component": listing.component,
            "shaped": listing.is_shaped,
            "description": listing.description,
            "action": Some(&listing.description).filter(|text| is_game && !text.is_empty()),
        });
        for (key, value) in json!(gallery.guides(picture)?).as_object().into_iter().flatten() {
            drawn[key] = value.clone();
        }
        let png = gallery.png(picture, Detail::Small)?;
        drawn["source"] = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)).into();
        Ok(drawn)
    });
    let mut pictures: Vec<Value> = pictures.collect::<Result<_, Error>>()?;
    pictures.reverse();
    let box_front = pictures.pop_if(|last| last["kind"] == json!(PictureKind::Box));
    Ok(json!({
        "title": view.title,
        "seed": view.settings["seed"],
        "seeded": view.is_seeded,
        "expansion": view.settings["sets"] != "base" || pictures.iter().any(|picture| !picture["action"].is_null()),
        "ink": view.settings["ink"] == "true",
        "pictures": pictures,
        "box": box_front,
        "guides": view.guides,
        "visions": COLOR_BLINDNESS.iter().map(|vision| (vision.name, json!(vision.matrix))).collect::<Value>(),
    }))
}
