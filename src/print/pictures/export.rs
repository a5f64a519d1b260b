//! A deck as a folder of pictures.

use std::sync::Arc;

use rayon::prelude::*;

use super::drawn_deck::{DrawnDeck, FileSink};
use super::names::file_stems;
use super::png;
use super::shops::{MAKE_PLAYING_CARDS, Shop, THE_GAME_CRAFTER};
use super::showcase::{hand, spread};
use super::tabletop::tabletop_files;
use crate::base::choice::Choice;
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::deck::table::write_csv;
use crate::draw::render::Renderer;
use crate::draw::scene::{Placed, Scene};
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::layout::{Job, JobSettings};
use crate::print::printable::{Printable, backs, chosen, evenly_picked};

const DPI: f32 = JobSettings::DEFAULT_DPI as f32;
/// The pictures of the whole deck and of a hand: each one's name, its most cards and its width in pixels.
const SPREAD: (&str, usize, f32) = ("deck", 120, 1800.0);
const HAND: (&str, usize, f32) = ("hand", 5, 1500.0);
/// Says which back each face has and how many to order, where the pictures alone do not.
const ORDER_FILE: &str = "order.csv";

#[derive(Clone, Copy, PartialEq)]
pub enum ExportKind {
    Png,
    Tgc,
    Mpc,
    Tts,
}

impl Choice for ExportKind {
    const ALL: &[(ExportKind, &str, &str)] = &[
        (ExportKind::Png, "png", "Each card, with pictures of the deck and of a hand"),
        (ExportKind::Tgc, "tgc", "The Game Crafter, with its bleed"),
        (ExportKind::Mpc, "mpc", "MakePlayingCards, with its bleed"),
        (ExportKind::Tts, "tts", "Tabletop Simulator: sheets and a saved object"),
    ];
}

impl ExportKind {
    fn shop(self) -> Option<&'static Shop> {
        match self {
            ExportKind::Tgc => Some(&THE_GAME_CRAFTER),
            ExportKind::Mpc => Some(&MAKE_PLAYING_CARDS),
            ExportKind::Png | ExportKind::Tts => None,
        }
    }

    /// A shop prints what it gets, so it never gets a draft.
    pub fn allows_draft(self) -> bool {
        self.shop().is_none()
    }
}

pub struct ExportSettings {
    pub kind: ExportKind,
    pub job: JobSettings,
    pub only: Vec<String>,
    /// Where Tabletop Simulator will find the pictures. It ends in a slash.
    pub base_url: String,
}

pub struct Exported {
    pub cards: usize,
    pub warnings: Vec<Problem>,
}

pub fn export(deck: &dyn Printable, settings: &ExportSettings, sink: FileSink, progress: Progress) -> Result<Exported> {
    let (kind, asked) = (settings.kind, settings.job);
    let (card, bleed) = kind.shop().map_or(Ok((asked.card, Mm::ZERO)), |shop| shop.cut_for(asked.card))?;
    let job = Job::new(JobSettings { card, bleed, draft: asked.draft && kind.allows_draft(), ..asked });
    let cards = chosen(deck, &settings.only)?;
    let faces: Vec<Arc<Scene>> = cards.par_iter().map(|&card| Arc::new(deck.front(card, &job).scene)).collect();
    let backs = backs(deck, &cards, &job);
    let known = deck.warnings(&job.settings);
    let warnings = job.finish(&known)?;
    let drawn = DrawnDeck { deck, cards: &cards, faces, backs };
    match kind {
        ExportKind::Tts => tabletop_files(&drawn, &settings.base_url, sink, progress)?,
        _ => picture_files(&drawn, kind, bleed, sink, progress)?,
    }
    Ok(Exported { cards: cards.len(), warnings })
}

fn picture_files(
    drawn: &DrawnDeck,
    kind: ExportKind,
    bleed: Mm,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let DrawnDeck { deck, cards, faces, backs } = drawn;
    // The slowest pictures go first, so that no core is left with one at the end.
    let mut pictures: Vec<(&str, Arc<Scene>, f32)> = Vec::new();
    if kind == ExportKind::Png {
        let faces_of = |picked: Vec<usize>| -> Vec<Arc<Scene>> {
            picked.into_iter().filter_map(|card| Some(faces[cards.binary_search(&card).ok()?].clone())).collect()
        };
        let (all, held) = (faces_of(evenly_picked(cards, SPREAD.1)), faces_of(deck.showcase(cards, HAND.1)));
        for ((name, _, pixels), scene) in [(SPREAD, spread(&all)), (HAND, hand(&held))] {
            let dpi = (pixels / scene.size.width.0 * MM_PER_INCH).min(DPI).round();
            pictures.push((name, Arc::new(scene), dpi));
        }
    }
    let reserved: Vec<&str> = pictures.iter().map(|(name, ..)| *name).collect();
    let back_names: Vec<String> =
        backs.distinct.iter().map(|(name, _)| back_name(name, backs.distinct.len())).collect();
    let stems = file_stems(reserved.iter().copied().chain(back_names.iter().map(String::as_str)).chain(deck.ids()));
    let (back_stems, face_stems) = stems[reserved.len()..].split_at(back_names.len());
    let upright = |scene: &Arc<Scene>| match kind.shop() {
        Some(_) if scene.size.width > scene.size.height => {
            let mut turned = Scene::new(scene.size.sideways());
            turned.place(Placed::new(scene.clone(), turned.size.rect().center()).turned(90.0));
            Arc::new(turned)
        }
        _ => scene.clone(),
    };
    pictures
        .extend(back_stems.iter().zip(&backs.distinct).map(|(stem, (_, back))| (stem.as_str(), upright(back), DPI)));
    pictures.extend(cards.iter().zip(faces).map(|(&card, face)| (face_stems[card].as_str(), upright(face), DPI)));

    let (renderer, encode) = (Renderer::default(), if kind == ExportKind::Png { png::compact } else { png::rgb });
    pictures.par_iter().with_max_len(1).try_for_each(|(name, scene, dpi)| {
        sink(&format!("{name}.png"), &renderer.packed(scene, bleed, *dpi, |picture| encode(&picture, *dpi))?)?;
        progress(pictures.len());
        Ok::<(), Problem>(())
    })?;
    if back_stems.len() > 1 || cards.iter().any(|&card| deck.cards()[card].copies > 1) {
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
