//! Formats rows of text as aligned columns.

/// A cell with more characters than this does not widen its column, but shifts the rest of its own row.
const MAX_COLUMN_WIDTH: usize = 200;

pub fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
            .min(MAX_COLUMN_WIDTH)
    };
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..column_count).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| format!("{:width$}  ", cell.replace(char::is_control, " ")));
        cells.collect::<String>().trim_end().to_string()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
