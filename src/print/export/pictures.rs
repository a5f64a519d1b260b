//! A deck as a folder of pictures.

use std::sync::Arc;

use rayon::prelude::*;

use super::drawn_deck::{DrawnDeck, FileSink, upright};
use super::kind::ExportKind;
use super::names::file_stems;
use super::showcase::{hand, spread};
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::deck::table::write_csv;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::layout::{Face, JobSettings};
use crate::print::pictures::png;
use crate::print::printable::evenly_picked;

/// The pictures of the whole deck and of a hand: each one's name, its most cards and its width in pixels.
const SPREAD: (&str, usize, f32) = ("deck", 120, 1800.0);
const HAND: (&str, usize, f32) = ("hand", 5, 1500.0);
/// Says which back each face has and how many to order.
const ORDER_FILE: &str = "order.csv";

pub fn picture_files(drawn: &DrawnDeck, kind: ExportKind, sink: FileSink, progress: Progress) -> Result<(), Problem> {
    let DrawnDeck { deck, cards, faces, backs, settings } = drawn;
    // The slowest pictures go first, so that no core is left with one at the end.
    let mut pictures: Vec<(&str, Arc<Scene>, Mm, f32)> = Vec::new();
    if kind == ExportKind::Png {
        let faces_of = |picked: Vec<usize>| -> Vec<Arc<Scene>> {
            picked.into_iter().filter_map(|card| Some(faces[cards.binary_search(&card).ok()?].clone())).collect()
        };
        let (all, held) = (faces_of(evenly_picked(cards, SPREAD.1)), faces_of(deck.showcase(cards, HAND.1)));
        for ((name, _, pixels), scene) in [(SPREAD, spread(&all)), (HAND, hand(&held))] {
            let dpi = (pixels / scene.size.width.0 * MM_PER_INCH).min(JobSettings::DEFAULT_DPI as f32).round();
            pictures.push((name, Arc::new(scene), Mm::ZERO, dpi));
        }
    }
    let reserved: Vec<&str> = pictures.iter().map(|(name, ..)| *name).collect();
    let back_names: Vec<String> =
        backs.distinct.iter().map(|(name, _)| back_name(name, backs.distinct.len())).collect();
    let stems = file_stems(reserved.iter().copied().chain(back_names.iter().map(String::as_str)).chain(deck.ids()));
    let (back_stems, face_stems) = stems[reserved.len()..].split_at(back_names.len());
    let named_backs = back_stems.iter().zip(&backs.distinct).map(|(stem, (_, back))| (stem, back, Face::Back));
    let named_faces = cards.iter().zip(faces).map(|(&card, face)| (&face_stems[card], face, Face::Front));
    for (stem, scene, side) in named_backs.chain(named_faces) {
        let scene = if kind.shop().is_some() { upright(scene, side) } else { scene.clone() };
        pictures.push((stem, scene, settings.bleed, settings.dpi as f32));
    }

    let (renderer, encode) = (Renderer::default(), if kind == ExportKind::Png { png::compact } else { png::rgb });
    pictures.par_iter().with_max_len(1).try_for_each(|(name, scene, bleed, dpi)| {
        sink(&format!("{name}.png"), &renderer.packed(scene, *bleed, *dpi, |picture| encode(picture, *dpi))?)?;
        progress(pictures.len());
        Ok::<(), Problem>(())
    })?;
    if kind.shop().is_some() || back_stems.len() > 1 || cards.iter().any(|&card| deck.cards()[card].copies > 1) {
        let line = |(&card, &back): (&usize, &usize)| {
            [
                format!("{}.png", face_stems[card]),
                format!("{}.png", back_stems[back]),
                deck.cards()[card].copies.to_string(),
            ]
        };
        let header = ["face", "back", "quantity"].map(String::from);
        sink(ORDER_FILE, write_csv([header].into_iter().chain(cards.iter().zip(&backs.of_card).map(line))).as_bytes())?;
    }
    Ok(())
}

/// A deck's only back is `back`, and each of several is named for its layout.
fn back_name(layout: &str, count: usize) -> String {
    match layout {
        _ if count == 1 => "back".into(),
        _ if layout.contains("back") => layout.replace('_', "-"),
        _ => format!("back-{}", layout.replace('_', "-")),
    }
}
