//! Tabletop Simulator: pictures, and a saved object that lays the whole game out on the table.

mod decks;
mod object;
mod pieces;

use serde_json::{Value, json};

use super::folder::{ComponentFolder, FileSink};
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::deck::component::ComponentKind;
use crate::draw::render::Renderer;
use crate::print::printable::Printable;
use object::{Pile, Uploads};

/// The space between two piles, in the simulator's units.
const GAP: f32 = 1.0;
/// A row of piles may always grow this wide before it wraps, in the simulator's units.
const MIN_ROW_WIDTH: f32 = 24.0;

/// Writes the pictures of all components, and the saved object `deck.json`.
pub fn tabletop_files(
    deck: &dyn Printable,
    folders: &[ComponentFolder],
    rulebook: Option<Vec<u8>>,
    base_url: &str,
    sink: FileSink,
    progress: Progress,
) -> Result<(), Problem> {
    let uploads = Uploads { renderer: Renderer::default(), base_url, sink };
    let mut boards = Vec::new();
    let mut others = Vec::new();
    let mut sheets = 0;
    for folder in folders {
        let kind = deck.components()[folder.drawn.component].kind;
        match decks::deck_type(&folder.drawn.trim).filter(|_| kind == ComponentKind::Card) {
            Some(deck_type) => others.push(decks::deck(folder, deck_type, &mut sheets, &uploads)?),
            None if kind == ComponentKind::Board => boards.extend(pieces::boards(folder, &uploads)?),
            None if kind == ComponentKind::Tile => others.extend(pieces::stacks(folder, &uploads)?),
            None => others.push(pieces::bag(folder, &uploads)?),
        }
        progress(folders.len());
    }
    if let Some(pdf) = rulebook {
        others.push(pieces::rulebook(deck, &pdf, &uploads)?);
    }
    let saved = json!({"SaveName": deck.fact("title").to_string(), "ObjectStates": laid_out([boards, others])});
    sink.file("deck.json", format!("{saved:#}\n").as_bytes())
}

/// Puts piles in rows around the table's middle, from the far side toward the player. Each group starts a row.
fn laid_out(groups: [Vec<Pile>; 2]) -> Vec<Value> {
    let width_of = |row: &[Pile]| row.iter().map(|pile| pile.width + GAP).sum::<f32>() - GAP;
    let depth_of = |row: &[Pile]| row.iter().map(|pile| pile.depth).fold(0.0, f32::max);
    let area: f32 = groups.iter().flatten().map(|pile| (pile.width + GAP) * (pile.depth + GAP)).sum();
    let max_row_width =
        groups.iter().flatten().map(|pile| pile.width).fold(MIN_ROW_WIDTH.max((2.0 * area).sqrt()), f32::max);
    let mut rows: Vec<Vec<Pile>> = Vec::new();
    for (index, pile) in groups.into_iter().flat_map(|group| group.into_iter().enumerate()) {
        match rows.last_mut() {
            Some(row) if index > 0 && width_of(row) + GAP + pile.width <= max_row_width => row.push(pile),
            _ => rows.push(vec![pile]),
        }
    }
    let mut far_edge = (rows.iter().map(|row| depth_of(row) + GAP).sum::<f32>() - GAP) / 2.0;
    let mut objects = Vec::new();
    for row in rows {
        let mut left_edge = -width_of(&row) / 2.0;
        let depth = depth_of(&row);
        for pile in row {
            let x = left_edge + pile.width / 2.0;
            left_edge += pile.width + GAP;
            objects.extend(pile.at(x, far_edge - depth / 2.0));
        }
        far_edge -= depth + GAP;
    }
    objects
}
