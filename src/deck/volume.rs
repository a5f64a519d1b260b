//! Limits the total size of a project's rows. Tables, deals and lookups each have their own limits, but their sizes
//! multiply, since every row gets every field.

use std::collections::HashSet;

use super::deal::Recipe;
use super::lookup::Lookups;
use super::row::Row;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

/// The rows and cells of a project, counted before any is dealt.
#[derive(Default)]
pub struct Volume {
    rows: usize,
    cells: usize,
}

impl Volume {
    /// Adds one component, and fails if the total is then over the limit. `game_rows` is the number of rows that a
    /// built-in game will deal.
    pub fn add(
        &mut self,
        table: &[Row],
        recipes: &[Recipe],
        game_rows: usize,
        lookups: &Lookups,
    ) -> Result<(), Problem> {
        let rows = game_rows + table.len() + recipes.iter().map(Recipe::rows).sum::<usize>();
        let columns = table.iter().flat_map(|row| row.fields.keys().cloned());
        let names: HashSet<String> = columns.chain(recipes.iter().flat_map(Recipe::fields)).collect();
        let cells_per_row = names.iter().map(|name| limits::cells(name)).sum::<usize>() + lookups.cells_per_row();
        let extra_cells = recipes.iter().map(|recipe| recipe.rows().saturating_mul(recipe.extra_cells_per_row()));
        self.rows += rows;
        self.cells = extra_cells.chain([rows.saturating_mul(cells_per_row)]).fold(self.cells, usize::saturating_add);
        if self.cells <= limits::TABLE_CELLS {
            return Ok(());
        }
        let message = message!(
            "rows-too-large",
            "these {rows} rows with all their fields are over the limit of {limit} cells",
            rows = self.rows,
            limit = limits::TABLE_CELLS
        );
        Err(Problem::new(message, "use fewer rows or fields, or shorter lists and texts"))
    }
}
