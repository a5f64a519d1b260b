//! Each source of fields has limits of its own. This holds them to one together, since every row gets every field.

use std::collections::HashSet;

use super::deal::Recipe;
use super::lookup::Lookups;
use super::row::Row;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

/// Refuses a deck before any of its rows are dealt. `others` counts the rows that a game will deal.
pub fn check_volume(table: &[Row], recipes: &[Recipe], others: usize, lookups: &Lookups) -> Result<(), Problem> {
    let rows = others + table.len() + recipes.iter().map(Recipe::rows).sum::<usize>();
    let columns = table.iter().flat_map(|row| row.fields.keys().cloned());
    let names: HashSet<String> = columns.chain(recipes.iter().flat_map(Recipe::fields)).collect();
    let width = names.iter().map(|name| limits::cells(name)).sum::<usize>() + lookups.cells_per_row();
    let dealt = recipes.iter().map(|recipe| recipe.rows().saturating_mul(recipe.further_cells_per_row()));
    if dealt.fold(rows.saturating_mul(width), usize::saturating_add) <= limits::TABLE_CELLS {
        return Ok(());
    }
    let message = message!(
        "rows-too-large",
        "these {rows} rows with all their fields are over the limit of {limit} cells",
        rows,
        limit = limits::TABLE_CELLS
    );
    Err(Problem::new(message, "use fewer rows or fields, or shorter lists and texts"))
}
