//! Tabletop Simulator: sheets of faces, and a saved object that deals them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};
use tiny_skia::{PixmapPaint, Transform};

use super::drawn_deck::{DrawnDeck, FileSink};
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::draw::art::pixmaps::white_pixmap;
use crate::draw::render::{Renderer, pixels};
use crate::draw::scene::Scene;
use crate::draw::units::{MM_PER_INCH, Mm, Size};
use crate::layout::JobSettings;
use crate::print::pictures::png;
use crate::print::printable::counted_copies;

const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
/// Tabletop Simulator's smallest grid is not known, and this one is sure to work.
const FEWEST: usize = 2;
const MOST_PIXELS: f32 = 4096.0;
const BACK_FILE: &str = "back.png";

struct TabletopSheet {
    number: usize,
    cards: Range<usize>,
    columns: usize,
    rows: usize,
    dpi: f32,
}

/// Each sheet gets the grid that shows its cards sharpest.
fn plan_sheets(count: usize, card: Size) -> Vec<TabletopSheet> {
    const PER_SHEET: usize = MOST_COLUMNS * MOST_ROWS;
    let sheet = |(index, first): (usize, usize)| {
        let cards = first..count.min(first + PER_SHEET);
        let grid = |columns: usize| {
            let rows = cards.len().div_ceil(columns).max(FEWEST);
            let fitting = |cells: usize, length: Mm| (MOST_PIXELS / cells as f32).floor() / length.0 * MM_PER_INCH;
            let dpi = fitting(columns, card.width).min(fitting(rows, card.height)).min(JobSettings::DEFAULT_DPI as f32);
            // An even dpi gives a poker card whole pixels.
            TabletopSheet { number: index + 1, cards: cards.clone(), columns, rows, dpi: (dpi / 2.0).floor() * 2.0 }
        };
        let grids = (FEWEST..=MOST_COLUMNS).map(grid).filter(|sheet| sheet.rows <= MOST_ROWS);
        grids.max_by_key(|sheet| (sheet.dpi as u32, std::cmp::Reverse(sheet.columns * sheet.rows)))
    };
    (0..count).step_by(PER_SHEET).enumerate().filter_map(sheet).collect()
}

impl TabletopSheet {
    fn faces_file(&self) -> String {
        format!("sheet{}.png", self.number)
    }

    fn backs_file(&self) -> String {
        format!("backs{}.png", self.number)
    }

    /// `scenes` are the whole deck's.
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

pub fn tabletop_files(drawn: &DrawnDeck, base_url: &str, sink: FileSink, progress: Progress) -> Result<(), Problem> {
    counted_copies(drawn.deck, drawn.cards, 1).map_err(|problem| problem.with_hint("use smaller quantities"))?;
    let (renderer, sheets) = (Renderer::default(), plan_sheets(drawn.faces.len(), drawn.faces[0].size));
    let backs: Vec<Arc<Scene>> = drawn.backs.of_card.iter().map(|&back| drawn.backs.distinct[back].1.clone()).collect();
    let has_own_backs = drawn.backs.distinct.len() > 1;
    for sheet in &sheets {
        sink(&sheet.faces_file(), &sheet.picture(&renderer, &drawn.faces)?)?;
        if has_own_backs {
            sink(&sheet.backs_file(), &sheet.picture(&renderer, &backs)?)?;
        }
        progress(sheets.len());
    }
    if !has_own_backs {
        let longer = backs[0].size.width.max(backs[0].size.height);
        let dpi = (MOST_PIXELS / longer.0 * MM_PER_INCH).floor().min(JobSettings::DEFAULT_DPI as f32);
        sink(BACK_FILE, &png::rgb(&renderer.picture(&backs[0], Mm::ZERO, dpi)?, dpi))?;
    }
    sink("deck.json", format!("{:#}\n", saved_object(drawn, &sheets, base_url)?).as_bytes())
}

fn saved_object(drawn: &DrawnDeck, sheets: &[TabletopSheet], base_url: &str) -> Result<Value, Problem> {
    let listing = |index: usize| &drawn.deck.cards()[drawn.cards[index]];
    let (title, has_own_backs) = (drawn.deck.fact("title").to_string(), drawn.backs.distinct.len() > 1);
    // Face down, as a deck is put on the table.
    let transform = json!({"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1});
    let entry = |sheet: &TabletopSheet| {
        let images = json!({
            "FaceURL": format!("{base_url}{}", sheet.faces_file()),
            "BackURL": format!("{base_url}{}", if has_own_backs { sheet.backs_file() } else { BACK_FILE.into() }),
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            // Without this, Tabletop Simulator would keep the last cell for a hidden card's picture.
            "BackIsHidden": true,
            "UniqueBack": has_own_backs,
        });
        (sheet.number.to_string(), images)
    };
    let copies = |sheet: &TabletopSheet, index: usize| {
        let card = json!({
            "Name": "Card",
            "Nickname": listing(index).id,
            "Description": listing(index).description,
            "Transform": transform,
            "CardID": 100 * sheet.number + index - sheet.cards.start,
            "CustomDeck": Value::from_iter([entry(sheet)]),
        });
        std::iter::repeat_n(card, listing(index).copies)
    };
    let mut contained: Vec<Value> =
        sheets.iter().flat_map(|sheet| sheet.cards.clone().flat_map(|index| copies(sheet, index))).collect();
    // A deck of one is not a deck to Tabletop Simulator.
    let object = if contained.len() == 1 {
        contained.remove(0)
    } else {
        json!({
            "Name": "DeckCustom",
            "Nickname": title,
            "Transform": transform,
            "DeckIDs": contained.iter().map(|card| card["CardID"].clone()).collect::<Value>(),
            "CustomDeck": sheets.iter().map(entry).collect::<Value>(),
            "ContainedObjects": contained,
        })
    };
    Ok(json!({"SaveName": title, "ObjectStates": [object]}))
}
