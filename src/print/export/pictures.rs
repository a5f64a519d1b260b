//! A game as folders of pictures.

use std::sync::Arc;

use rayon::prelude::*;

use super::folder::{ComponentFolder, FileSink, turned_sideways};
use super::names::file_stems;
use super::shops::Product;
use super::showcase::{hand, spread};
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::deck::table::write_csv;
use crate::draw::render::Renderer;
use crate::draw::scene::{Placed, Scene};
use crate::draw::trim::Trim;
use crate::draw::units::{MM_PER_INCH, Mm, Rect};
use crate::layout::{Face, JobSettings};
use crate::print::pictures::png::{self, Colors, PictureSpec};
use crate::print::printable::evenly_picked;

/// A picture that shows several pieces together.
struct Overview {
    name: &'static str,
    max_pieces: usize,
    width_pixels: f32,
}

/// The picture of the whole game.
const SPREAD: Overview = Overview { name: "deck", max_pieces: 120, width_pixels: 1800.0 };
/// The picture of a hand of cards.
const HAND: Overview = Overview { name: "hand", max_pieces: 5, width_pixels: 1500.0 };
/// The file that says which back each face has, and how many copies to order.
const ORDER_FILE: &str = "order.csv";

/// Writes a picture of each piece as it looks when cut out, the overviews, and the pages of the rulebook.
pub fn plain_pictures(
    folders: &[ComponentFolder],
    rulebook: Vec<(String, PictureSpec)>,
    job: &JobSettings,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    // The slowest pictures go first, so that no core is left with one at the end.
    let mut pictures = if folders.is_empty() { Vec::new() } else { showcase(folders) };
    pictures.extend(rulebook);
    for folder in folders {
        let picture = |scene: &Arc<Scene>, side: Face| {
            let trim: &Trim = if side == Face::Back { folder.drawn.trim.reversed() } else { &folder.drawn.trim };
            PictureSpec {
                scene: scene.clone(),
                bleed: job.bleed,
                dpi: job.dpi as f32,
                clip: trim.silhouette(job.bleed),
            }
        };
        let reserved: &[&str] = if folder.path.is_empty() { &[SPREAD.name, HAND.name] } else { &[] };
        pictures.extend(named_pictures(folder, reserved, &picture, false, sink)?);
    }
    write_all(&pictures, Colors::PaletteIfPossible, sink, progress)
}

/// Writes each piece as an opaque picture of the shop's own size.
pub fn shop_pictures(
    folders: &[(ComponentFolder, Product)],
    job: &JobSettings,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let mut pictures = Vec::new();
    for (folder, product) in folders {
        let picture = |scene: &Arc<Scene>, side: Face| {
            let mut scene = scene.clone();
            let mut bleed = product.bleed;
            // A hex has more bleed one way than the other.
            if !product.picture.is_near(scene.size.rect().inset(-bleed).size(), Rect::ROUNDING) {
                let mut whole = Scene::new(product.picture);
                whole.place(Placed::new(scene, product.picture.rect().center()));
                scene = Arc::new(whole);
                bleed = Mm::ZERO;
            }
            let scene = if product.is_turned { turned_sideways(&scene, side) } else { scene };
            PictureSpec { scene, bleed, dpi: job.dpi as f32, clip: None }
        };
        pictures.extend(named_pictures(folder, &[], &picture, true, sink)?);
    }
    write_all(&pictures, Colors::Rgb, sink, progress)
}

/// Returns the overview of the whole game, and that of a hand if the game has cards. `folders` must not be empty.
fn showcase(folders: &[ComponentFolder]) -> Vec<(String, PictureSpec)> {
    let faces_of = |folder: &ComponentFolder, picked: Vec<usize>| -> Vec<Arc<Scene>> {
        let index_of = |card: usize| folder.drawn.cards.binary_search(&card).ok();
        picked.into_iter().filter_map(index_of).map(|index| folder.drawn.faces[index].clone()).collect()
    };
    let picture = |overview: Overview, scene: Scene| {
        let dpi_for_width = overview.width_pixels / scene.size.width.0 * MM_PER_INCH;
        let dpi = dpi_for_width.min(JobSettings::DEFAULT_DPI as f32).round().max(1.0);
        (overview.name.into(), PictureSpec { scene: Arc::new(scene), bleed: Mm::ZERO, dpi, clip: None })
    };
    let max_per_component = SPREAD.max_pieces.div_ceil(folders.len());
    let all: Vec<_> = folders
        .iter()
        .map(|folder| (&folder.drawn.trim, faces_of(folder, evenly_picked(&folder.drawn.cards, max_per_component))))
        .collect();
    let mut pictures = vec![picture(SPREAD, spread(&all))];
    if let Some(folder) = folders.iter().find(|folder| folder.deck.components()[folder.drawn.component].is_cards()) {
        let faces = faces_of(folder, folder.deck.showcase(&folder.drawn.cards, HAND.max_pieces));
        pictures.push(picture(HAND, hand(&faces, &folder.drawn.trim)));
    }
    pictures
}

/// Returns a component's backs and faces, each with its path, avoiding the `reserved` names. It also writes the order
/// file, which is always needed for a shop, and otherwise only for several backs or copies.
fn named_pictures(
    folder: &ComponentFolder,
    reserved: &[&str],
    picture: &dyn Fn(&Arc<Scene>, Face) -> PictureSpec,
    is_for_shop: bool,
    sink: FileSink,
) -> Result<Vec<(String, PictureSpec)>, Problem> {
    let ComponentFolder { deck, drawn, path } = folder;
    let mut owners = vec![Vec::new(); drawn.backs.len()];
    for (index, back) in drawn.back_of.iter().enumerate() {
        if let Some(back) = *back {
            owners[back].push(index);
        }
    }
    let name_of = |((layout, _), owners): (&(String, _), &Vec<usize>)| match owners[..] {
        // A back that one piece has alone is named for that piece, except in a project without `[component]`.
        [only] if !path.is_empty() && drawn.backs.len() > 1 => format!("{}-back", folder.listing(only).id),
        _ => back_name(layout, drawn.backs.len()),
    };
    let back_names: Vec<String> = drawn.backs.iter().zip(&owners).map(name_of).collect();
    // Names are given to all the component's pieces, so that a file's name does not depend on which are exported.
    let component_cards: Vec<usize> =
        (0..deck.cards().len()).filter(|&card| deck.cards()[card].component == drawn.component).collect();
    let ids = component_cards.iter().map(|&card| deck.cards()[card].id.as_str());
    let stems = file_stems(reserved.iter().copied().chain(back_names.iter().map(String::as_str)).chain(ids));
    let (back_stems, all_face_stems) = stems[reserved.len()..].split_at(back_names.len());
    let face_stems: Vec<&String> =
        drawn.cards.iter().map(|card| &all_face_stems[component_cards.partition_point(|other| other < card)]).collect();

    let indexes = 0..drawn.cards.len();
    // The order file of an earlier export must be replaced, since it would be out of date.
    let is_wanted = is_for_shop || sink.has(&format!("{path}{ORDER_FILE}"));
    if is_wanted || back_stems.len() > 1 || indexes.clone().any(|index| drawn.copies[index] > 1) {
        let line = |index: usize| {
            let back = drawn.back_of[index].map(|back| format!("{}.png", back_stems[back]));
            [format!("{}.png", face_stems[index]), back.unwrap_or_default(), drawn.copies[index].to_string()]
        };
        let header = ["face", "back", "quantity"].map(String::from);
        sink.file(&format!("{path}{ORDER_FILE}"), write_csv([header].into_iter().chain(indexes.map(line))).as_bytes())?;
    }
    let backs = back_stems.iter().zip(&drawn.backs).map(|(stem, (_, back))| (stem, picture(back, Face::Back)));
    let faces = face_stems.into_iter().zip(&drawn.faces).map(|(stem, face)| (stem, picture(face, Face::Front)));
    Ok(backs.chain(faces).map(|(stem, picture)| (format!("{path}{stem}"), picture)).collect())
}

fn write_all(
    pictures: &[(String, PictureSpec)],
    colors: Colors,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let renderer = Renderer::default();
    pictures.par_iter().with_max_len(1).try_for_each(|(name, picture)| {
        sink.file(&format!("{name}.png"), &png::draw(&renderer, picture, colors)?)?;
        progress(pictures.len());
        Ok(())
    })
}

/// Returns `back` for a component's only back. Each of several backs is named for its layout.
fn back_name(layout: &str, count: usize) -> String {
    match layout {
        _ if count == 1 => "back".into(),
        _ if layout.contains("back") => layout.replace('_', "-"),
        _ => format!("back-{}", layout.replace('_', "-")),
    }
}
