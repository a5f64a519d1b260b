//! A deck in Tabletop Simulator: sheets of faces, and an object that deals them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};
use tiny_skia::{PixmapPaint, Transform};

use super::object::{MAX_PICTURE_SIDE, Pile, Pose, Uploads, tooltip};
use crate::base::problem::Problem;
use crate::draw::art::pixmaps::white_pixmap;
use crate::draw::cut::Cut;
use crate::draw::render::{Renderer, pixels};
use crate::draw::scene::Scene;
use crate::draw::trim::Trim;
use crate::draw::units::{MM_PER_INCH, Mm, POKER, Size};
use crate::layout::JobSettings;
use crate::print::export::folder::ComponentFolder;
use crate::print::pictures::png;

const MAX_COLUMNS: usize = 10;
const MAX_ROWS: usize = 7;
/// The fewest rows and columns of a sheet. The simulator's own minimum is not known, and this one is sure to work.
const MIN_GRID_SIDE: usize = 2;
/// The simulator's number for cards with round corners, which a deck has unless it says otherwise.
const ROUNDED: u8 = 0;
const HEX: u8 = 3;
const CIRCLE: u8 = 4;
/// A card's id is its sheet's number times this factor, plus its index on that sheet.
const IDS_PER_SHEET: usize = 100;

struct TabletopSheet {
    number: usize,
    cards: Range<usize>,
    columns: usize,
    rows: usize,
    dpi: f32,
}

/// Divides `count` cards among sheets. Each sheet gets the grid that shows its cards sharpest.
fn plan_sheets(count: usize, card: Size) -> Vec<TabletopSheet> {
    const PER_SHEET: usize = MAX_COLUMNS * MAX_ROWS;
    let sheet = |(index, first): (usize, usize)| {
        let cards = first..count.min(first + PER_SHEET);
        let grid = |columns: usize| {
            let rows = cards.len().div_ceil(columns).max(MIN_GRID_SIDE);
            let fitting = |cells: usize, length: Mm| (MAX_PICTURE_SIDE / cells as f32).floor() / length.0 * MM_PER_INCH;
            let dpi = fitting(columns, card.width).min(fitting(rows, card.height)).min(JobSettings::DEFAULT_DPI as f32);
            // An even dpi gives a poker card whole pixels.
            TabletopSheet { number: index + 1, cards: cards.clone(), columns, rows, dpi: (dpi / 2.0).floor() * 2.0 }
        };
        let grids = (MIN_GRID_SIDE..=MAX_COLUMNS).map(grid).filter(|sheet| sheet.rows <= MAX_ROWS);
        grids.max_by_key(|sheet| (sheet.dpi as u32, std::cmp::Reverse(sheet.columns * sheet.rows)))
    };
    (0..count).step_by(PER_SHEET).enumerate().filter_map(sheet).collect()
}

impl TabletopSheet {
    /// Draws this sheet as a PNG file. `scenes` has one side of every card of the deck.
    fn picture(&self, renderer: &Renderer, scenes: &[Arc<Scene>]) -> Result<Vec<u8>, Problem> {
        let (width, height) = pixels(scenes[0].size, self.dpi);
        let mut sheet = white_pixmap(width * self.columns as u32, height * self.rows as u32);
        for (row, scenes) in (0..).zip(scenes[self.cards.clone()].chunks(self.columns)) {
            let pictures: Result<Vec<_>, _> =
                scenes.par_iter().map(|scene| renderer.picture(scene, Mm::ZERO, self.dpi)).collect();
            for (column, picture) in (0..).zip(pictures?) {
                let (x, y) = (column * width as i32, row * height as i32);
                sheet.draw_pixmap(x, y, picture.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
            }
        }
        Ok(png::rgb(&sheet, self.dpi))
    }
}

/// Returns the simulator's number for a deck of this cut, if it has one.
pub fn deck_type(trim: &Trim) -> Option<u8> {
    match trim.cut {
        Cut::Rectangle => Some(ROUNDED),
        Cut::Hex => Some(HEX),
        Cut::Circle => Some(CIRCLE),
        Cut::HexPointy | Cut::Triangle | Cut::Path(_) => None,
    }
}

/// Writes a deck's pictures, and returns its object. `sheet_count` counts the sheets of all decks so far, since no two
/// in a game may share a number.
pub fn deck(
    folder: &ComponentFolder,
    deck_type: u8,
    sheet_count: &mut usize,
    uploads: &Uploads,
) -> Result<Pile, Problem> {
    let ComponentFolder { drawn, path, .. } = folder;
    let size = drawn.trim.size;
    let has_own_backs = drawn.backs.len() > 1;
    let blank = Arc::new(Scene::new(size));
    let backs: Vec<Arc<Scene>> =
        (0..drawn.cards.len()).map(|index| drawn.back(index).unwrap_or(&blank).clone()).collect();
    let shared_back =
        if has_own_backs { None } else { Some(uploads.picture(&format!("{path}back"), backs[0].clone(), None)?) };
    // The only deck of a project without components is not scaled, since no other piece must match its size.
    let scale = if path.is_empty() { 1.0 } else { size.height / POKER.height };
    let transform = Pose { scale, is_face_down: true, ..Pose::FACE_UP }.transform();

    let mut entries = Vec::new();
    let mut contained = Vec::new();
    for sheet in plan_sheets(drawn.faces.len(), size) {
        let upload = |kind: &str, scenes: &[Arc<Scene>]| {
            uploads.file(&format!("{path}{kind}{}", sheet.number), "png", &sheet.picture(&uploads.renderer, scenes)?)
        };
        let face_url = upload("sheet", &drawn.faces)?;
        let back_url = match &shared_back {
            Some(url) => url.clone(),
            None => upload("backs", &backs)?,
        };
        let mut images = json!({
            "FaceURL": face_url,
            "BackURL": back_url,
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            // Without this, Tabletop Simulator would keep the last cell for a hidden card's picture.
            "BackIsHidden": true,
            "UniqueBack": has_own_backs,
        });
        if deck_type != ROUNDED {
            images["Type"] = deck_type.into();
        }
        *sheet_count += 1;
        let entry = (sheet_count.to_string(), images);
        for index in sheet.cards.clone() {
            let [name, text] = tooltip(folder, index);
            let card = json!({
                "Name": "Card",
                "Nickname": name,
                "Description": text,
                "Transform": transform,
                "CardID": IDS_PER_SHEET * *sheet_count + index - sheet.cards.start,
                "CustomDeck": Value::from_iter([entry.clone()]),
            });
            contained.extend(std::iter::repeat_n(card, folder.drawn.copies[index]));
        }
        entries.push(entry);
    }
    // A deck of one is not a deck to Tabletop Simulator.
    let object = if contained.len() == 1 {
        contained.remove(0)
    } else {
        json!({
            "Name": "DeckCustom",
            "Nickname": folder.title(),
            "Transform": transform,
            "DeckIDs": contained.iter().map(|card| card["CardID"].clone()).collect::<Value>(),
            "CustomDeck": Value::from_iter(entries),
            "ContainedObjects": contained,
        })
    };
    Ok(Pile::new(size, vec![object]))
}
