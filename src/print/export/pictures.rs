//! A game as folders of pictures.

use std::sync::Arc;

use rayon::prelude::*;

use super::folder::{ComponentFolder, FileSink, on_its_side};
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
use crate::print::pictures::png::{self, Colors, PictureOf};
use crate::print::printable::evenly_picked;

/// The pictures of the whole game and of a hand: each one's name, its most pieces and its width in pixels.
const SPREAD: (&str, usize, f32) = ("deck", 120, 1800.0);
const HAND: (&str, usize, f32) = ("hand", 5, 1500.0);
/// Says which back each face has and how many to order.
const ORDER_FILE: &str = "order.csv";

/// Every piece as it is once it is cut out, with pictures of them all and of a hand, and the pages of the rulebook.
pub fn plain_pictures(
    folders: &[ComponentFolder],
    rulebook: Vec<(String, PictureOf)>,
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
            PictureOf { scene: scene.clone(), bleed: job.bleed, dpi: job.dpi as f32, clip: trim.silhouette(job.bleed) }
        };
        let reserved: &[&str] = if folder.path.is_empty() { &[SPREAD.0, HAND.0] } else { &[] };
        pictures.extend(named_pictures(folder, reserved, &picture, false, sink)?);
    }
    write_all(&pictures, Colors::Fewest, sink, progress)
}

/// Every piece on an opaque picture of the shop's own size.
pub fn shop_pictures(
    folders: &[(ComponentFolder, Product)],
    job: &JobSettings,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let mut pictures = Vec::new();
    for (folder, product) in folders {
        let picture = |scene: &Arc<Scene>, side: Face| {
            let (mut scene, mut bleed) = (scene.clone(), product.bleed);
            // A hex has more bleed one way than the other.
            if !product.picture.is_near(scene.size.rect().inset(-bleed).size(), Rect::ROUNDING) {
                let mut whole = Scene::new(product.picture);
                whole.place(Placed::new(scene, product.picture.rect().center()));
                (scene, bleed) = (Arc::new(whole), Mm::ZERO);
            }
            let scene = if product.is_turned { on_its_side(&scene, side) } else { scene };
            PictureOf { scene, bleed, dpi: job.dpi as f32, clip: None }
        };
        pictures.extend(named_pictures(folder, &[], &picture, true, sink)?);
    }
    write_all(&pictures, Colors::Rgb, sink, progress)
}

fn showcase(folders: &[ComponentFolder]) -> Vec<(String, PictureOf)> {
    let faces_of = |folder: &ComponentFolder, picked: Vec<usize>| -> Vec<Arc<Scene>> {
        let place = |card: usize| folder.drawn.cards.binary_search(&card).ok();
        picked.into_iter().filter_map(place).map(|place| folder.drawn.faces[place].clone()).collect()
    };
    let most = SPREAD.1.div_ceil(folders.len());
    let all: Vec<_> = folders
        .iter()
        .map(|folder| (&folder.drawn.trim, faces_of(folder, evenly_picked(&folder.drawn.cards, most))))
        .collect();
    let held = folders.iter().find(|folder| folder.deck.components()[folder.drawn.component].is_cards());
    let held = held.map(|folder| {
        (HAND, hand(&faces_of(folder, folder.deck.showcase(&folder.drawn.cards, HAND.1)), &folder.drawn.trim))
    });
    let picture = |((name, _, pixels), scene): ((&str, usize, f32), Scene)| {
        let dpi = (pixels / scene.size.width.0 * MM_PER_INCH).min(JobSettings::DEFAULT_DPI as f32).round().max(1.0);
        (name.into(), PictureOf { scene: Arc::new(scene), bleed: Mm::ZERO, dpi, clip: None })
    };
    [(SPREAD, spread(&all))].into_iter().chain(held).map(picture).collect()
}

/// A component's backs and faces, each with its path. The list of them is written too, unless it would say nothing.
fn named_pictures(
    folder: &ComponentFolder,
    reserved: &[&str],
    picture: &dyn Fn(&Arc<Scene>, Face) -> PictureOf,
    is_order: bool,
    sink: FileSink,
) -> Result<Vec<(String, PictureOf)>, Problem> {
    let ComponentFolder { deck, drawn, path } = folder;
    let mut owners = vec![Vec::new(); drawn.backs.len()];
    for (place, back) in drawn.back_of.iter().enumerate().filter_map(|(place, back)| Some((place, (*back)?))) {
        owners[back].push(place);
    }
    let name_of = |((layout, _), owners): (&(String, _), &Vec<usize>)| match owners[..] {
        // A project without `[component]` keeps the names that its backs have always had.
        [only] if !path.is_empty() && drawn.backs.len() > 1 => format!("{}-back", folder.listing(only).id),
        _ => back_name(layout, drawn.backs.len()),
    };
    let back_names: Vec<String> = drawn.backs.iter().zip(&owners).map(name_of).collect();
    // A piece's file has one name, whichever others are exported.
    let own: Vec<usize> =
        (0..deck.cards().len()).filter(|&card| deck.cards()[card].component == drawn.component).collect();
    let ids = own.iter().map(|&card| deck.cards()[card].id.as_str());
    let stems = file_stems(reserved.iter().copied().chain(back_names.iter().map(String::as_str)).chain(ids));
    let (back_stems, all_face_stems) = stems[reserved.len()..].split_at(back_names.len());
    let face_stems: Vec<&String> =
        drawn.cards.iter().map(|card| &all_face_stems[own.partition_point(|other| other < card)]).collect();

    let places = 0..drawn.cards.len();
    // An earlier list would be wrong now.
    let is_wanted = is_order || sink.has(&format!("{path}{ORDER_FILE}"));
    if is_wanted || back_stems.len() > 1 || places.clone().any(|place| drawn.copies[place] > 1) {
        let line = |place: usize| {
            let back = drawn.back_of[place].map(|back| format!("{}.png", back_stems[back]));
            [format!("{}.png", face_stems[place]), back.unwrap_or_default(), drawn.copies[place].to_string()]
        };
        let header = ["face", "back", "quantity"].map(String::from);
        sink.file(&format!("{path}{ORDER_FILE}"), write_csv([header].into_iter().chain(places.map(line))).as_bytes())?;
    }
    let backs = back_stems.iter().zip(&drawn.backs).map(|(stem, (_, back))| (stem, picture(back, Face::Back)));
    let faces = face_stems.into_iter().zip(&drawn.faces).map(|(stem, face)| (stem, picture(face, Face::Front)));
    Ok(backs.chain(faces).map(|(stem, picture)| (format!("{path}{stem}"), picture)).collect())
}

fn write_all(
    pictures: &[(String, PictureOf)],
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

/// A component's only back is `back`, and each of several is named for its layout.
fn back_name(layout: &str, count: usize) -> String {
    match layout {
        _ if count == 1 => "back".into(),
        _ if layout.contains("back") => layout.replace('_', "-"),
        _ => format!("back-{}", layout.replace('_', "-")),
    }
}
