//! Tabletop Simulator: sheets of faces, and a saved object that deals them.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};
use tiny_skia::{PixmapPaint, Transform};

use super::png;
use crate::draw::art::white_pixmap;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::draw::units::Mm;

const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
const MOST_PIXELS: usize = 4096;
pub const BACK_FILE: &str = "back.png";

pub struct Sheet {
    number: usize,
    cards: Range<usize>,
    columns: usize,
    rows: usize,
}

/// A sheet's last cell is the game's picture for hidden cards, so it gets the back.
pub fn sheets(count: usize) -> Vec<Sheet> {
    const PER_SHEET: usize = MOST_COLUMNS * MOST_ROWS - 1;
    let sheet = |(index, first): (usize, usize)| {
        let cards = first..count.min(first + PER_SHEET);
        let cells = cards.len() + 1;
        let grids = (2..=MOST_COLUMNS).map(|columns| Sheet {
            number: index + 1,
            cards: cards.clone(),
            columns,
            rows: cells.div_ceil(columns).max(2),
        });
        grids
            .filter(|sheet| sheet.rows <= MOST_ROWS)
            .max_by_key(|sheet| (sheet.dpi(), std::cmp::Reverse(sheet.columns * sheet.rows)))
    };
    (0..count).step_by(PER_SHEET).enumerate().filter_map(sheet).collect()
}

impl Sheet {
    pub fn file_name(&self) -> String {
        format!("sheet{}.png", self.number)
    }

    /// An even dpi gives a poker card whole pixels: 5 by 7 for every 2 dpi.
    fn dpi(&self) -> usize {
        2 * (MOST_PIXELS / (5 * self.columns)).min(MOST_PIXELS / (7 * self.rows)).min(150)
    }

    /// `faces` are the whole deck's, at poker size.
    pub fn picture(&self, renderer: &Renderer, faces: &[Arc<Scene>], back: &Scene) -> Vec<u8> {
        let dpi = self.dpi() as f32;
        let (width, height) = (self.dpi() / 2 * 5, self.dpi() / 2 * 7);
        let mut sheet = white_pixmap((width * self.columns) as u32, (height * self.rows) as u32);
        let last = self.columns * self.rows - 1;
        let cells: Vec<(usize, &Scene)> =
            faces[self.cards.clone()].iter().map(|face| &**face).enumerate().chain([(last, back)]).collect();
        for row in cells.chunks(self.columns) {
            let pictures: Vec<_> =
                row.par_iter().map(|(cell, scene)| (cell, renderer.picture(scene, Mm::ZERO, dpi))).collect();
            for (cell, picture) in pictures {
                let (x, y) = (cell % self.columns * width, cell / self.columns * height);
                sheet.draw_pixmap(
                    x as i32,
                    y as i32,
                    picture.as_ref(),
                    &PixmapPaint::default(),
                    Transform::identity(),
                    None,
                );
            }
        }
        png::rgb(&sheet, dpi)
    }
}

/// `cards` are each card's id and action text. `base_url` ends in a slash.
pub fn saved_object(title: &str, sheets: &[Sheet], cards: &[(String, String)], base_url: &str) -> Value {
    // Face down, as a deck is put on the table.
    let transform = json!({"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1});
    let entry = |sheet: &Sheet| {
        let images = json!({
            "FaceURL": format!("{base_url}{}", sheet.file_name()),
            "BackURL": format!("{base_url}{BACK_FILE}"),
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            "BackIsHidden": true,
            "UniqueBack": false,
        });
        (sheet.number.to_string(), images)
    };
    let card = |sheet: &Sheet, index: usize| {
        json!({
            "Name": "Card",
            "Nickname": cards[index].0,
            "Description": cards[index].1,
            "Transform": transform,
            "CardID": 100 * sheet.number + index - sheet.cards.start,
            "CustomDeck": Value::from_iter([entry(sheet)]),
        })
    };
    let mut contained: Vec<Value> =
        sheets.iter().flat_map(|sheet| sheet.cards.clone().map(|index| card(sheet, index))).collect();
    // A deck of one is not a deck to the game.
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
    json!({"SaveName": title, "ObjectStates": [object]})
}
