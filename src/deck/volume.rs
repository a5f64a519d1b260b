//! Each source of fields has limits of its own. This holds them to one together, since every row gets every field.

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
    /// Counts one component, and refuses it if that is too much. `others` counts the rows that a game will deal.
    pub fn add(&mut self, table: &[Row], recipes: &[Recipe], others: usize, lookups: &Lookups) -> Result<(), Problem> {
        let rows = others + table.len() + recipes.iter().map(Recipe::rows).sum::<usize>();
        let columns = table.iter().flat_map(|row| row.fields.keys().cloned());
        let names: HashSet<String> = columns.chain(recipes.iter().flat_map(Recipe::fields)).collect();
        let width = names.iter().map(|name| limits::cells(name)).sum::<usize>() + lookups.cells_per_row();
        let dealt = recipes.iter().map(|recipe| recipe.rows().saturating_mul(recipe.further_cells_per_row()));
        self.rows += rows;
        self.cells = dealt.chain([rows.saturating_mul(width)]).fold(self.cells, usize::saturating_add);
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
