//! Finds a box for each of an element's children.

mod column;
mod container;
mod places;
mod row;
mod tiles;

pub use container::{ChildBox, Container};

use super::read::parse::Arrangement;

/// Returns a box for each child, as the element's `arrange` key says. Without that key, each child has its own `box`.
pub fn arrange<'a>(container: &Container<'a>) -> Vec<ChildBox<'a>> {
    match container.node.values.arrange {
        _ if container.node.entries.is_empty() => Vec::new(),
        None => container.node.entries.iter().flat_map(|entry| container.in_cell(entry, container.room, 0.0)).collect(),
        Some(Arrangement::Row) => row::row(container),
        Some(Arrangement::Column) => column::column(container),
        Some(Arrangement::Grid) => tiles::grid(container),
        Some(Arrangement::Pattern) => tiles::pattern(container),
        Some(Arrangement::Slots) => places::slots(container),
        Some(Arrangement::Scatter) => places::scatter(container),
    }
}
