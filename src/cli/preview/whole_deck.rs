//! The route `/deck`: every picture in one answer, so that a program never has half of two versions.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::state::Preview;
use crate::api::Error;
use crate::draw::color::COLOR_BLINDNESS;
use crate::page::answers::gallery::{Detail, Gallery};
use crate::page::answers::session::as_text;
use crate::page::answers::switches::Query;

/// The last good cards, and what is wrong. With `seen`, it first waits for a change.
pub fn whole_deck(preview: &Preview, query: &Query) -> Value {
    let seen = query.get("seen").and_then(|version| version.parse().ok());
    let version = preview.version_after(seen);
    if Some(version) == seen {
        return Value::Null;
    }
    let view = preview.session.view(query);
    let (deck, errors) = match view.gallery.as_deref().map(drawn).transpose() {
        Err(error) if view.errors.is_empty() => (None, error.to_string()),
        deck => (deck.ok().flatten(), as_text(&view.errors)),
    };
    json!({"version": version, "errors": errors, "warnings": as_text(&view.warnings()), "deck": deck})
}

fn drawn(gallery: &Gallery) -> Result<Value, Error> {
    // The slow ones come last, and are drawn first.
    let pictures = gallery.pictures.par_iter().rev().with_max_len(1);
    let mut pictures: Vec<Value> =
        pictures.map(|picture| gallery.drawn(picture, Some(Detail::Small))).collect::<Result<_, _>>()?;
    pictures.reverse();
    pictures.iter_mut().filter_map(Value::as_object_mut).for_each(|picture| drop(picture.shift_remove("stamp")));
    let (outline, box_front) = (gallery.outline(), pictures.pop_if(|last| last["kind"] == "box"));
    let settings = &outline["settings"];
    Ok(json!({
        "title": outline["title"],
        "seed": settings["seed"],
        "seeded": outline["seeded"],
        "expansion": settings["sets"] != "base" || pictures.iter().any(|picture| !picture["action"].is_null()),
        "ink": settings["ink"] == "true",
        "pictures": pictures,
        "box": box_front,
        "guides": outline["guides"],
        "visions": COLOR_BLINDNESS.iter().map(|vision| (vision.name, json!(vision.matrix))).collect::<Value>(),
    }))
}
