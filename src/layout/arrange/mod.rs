//! Finds a box for each of an element's children.

mod column;
mod places;
mod row;
mod stage;
mod tiles;

pub use stage::{Spot, Stage};

use super::read::parse::Arrangement;

pub fn arrange<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    match stage.node.values.arrange {
        _ if stage.node.entries.is_empty() => Vec::new(),
        None => stage.node.entries.iter().flat_map(|entry| stage.in_cell(entry, stage.room, 0.0)).collect(),
        Some(Arrangement::Row) => row::row(stage),
        Some(Arrangement::Column) => column::column(stage),
        Some(Arrangement::Grid) => tiles::grid(stage),
        Some(Arrangement::Pattern) => tiles::pattern(stage),
        Some(Arrangement::Slots) => places::slots(stage),
        Some(Arrangement::Scatter) => places::scatter(stage),
    }
}
