//! Breaks a galley into columns.

use std::ops::Range;

use super::galley::{Bond, Slice};
use crate::draw::units::{Mm, Rect};

/// To keep a weak bond, a column is left short by up to this share of its height.
const SPARE_FOR_WEAK_BOND: f32 = 0.1;
/// To keep a firm bond, a column is left short by up to this share of its height.
const SPARE_FOR_FIRM_BOND: f32 = 0.75;
/// The last page's columns are evened out in steps of this height.
const BALANCING_STEP: Mm = Mm(1.0);

/// For each column of a page, the indexes of its slices.
pub type PageColumns = Vec<Range<usize>>;

/// Returns the index after the last slice of a column that starts with the slice `start`. A column takes at least one
/// slice.
fn column_end(slices: &[Slice], start: usize, height: Mm) -> usize {
    // Each place where it could end, with the height that it then has.
    let mut ends: Vec<(usize, Mm)> = Vec::new();
    let mut filled = slices[start].room_above() + slices[start].height;
    for (next, slice) in slices.iter().enumerate().skip(start + 1) {
        ends.push((next, filled));
        filled += slice.gap + slice.height;
        if filled > height + Rect::ROUNDING {
            // Finds the last end that breaks no bond stronger than `bond`, and leaves at most the share `spare` empty.
            let last_end = |bond: Bond, spare: f32| {
                let is_good =
                    |(end, filled): &&(usize, Mm)| slices[*end].bond <= bond && *filled >= height * (1.0 - spare);
                ends.iter().rfind(is_good).map(|(end, _)| *end)
            };
            return last_end(Bond::None, SPARE_FOR_WEAK_BOND)
                .or_else(|| last_end(Bond::Weak, SPARE_FOR_FIRM_BOND))
                // A heading stays with a picture that fills a column, however short that leaves this column.
                .or_else(|| last_end(Bond::Weak, 1.0))
                .unwrap_or(next);
        }
    }
    slices.len()
}

fn fill_page(slices: &[Slice], mut start: usize, columns: usize, height: Mm) -> PageColumns {
    let mut page = Vec::new();
    while page.len() < columns && start < slices.len() {
        let end = column_end(slices, start, height);
        page.push(start..end);
        start = end;
    }
    page
}

/// Returns the height of a column with these slices. There must be at least one.
fn height_of(slices: &[Slice]) -> Mm {
    let rest = slices[1..].iter().fold(Mm::ZERO, |height, slice| height + slice.gap + slice.height);
    slices[0].room_above() + slices[0].height + rest
}

/// Returns the last page with its columns as even as they can be without breaking a firm bond.
fn balanced(slices: &[Slice], page: PageColumns, columns: usize, height: Mm) -> PageColumns {
    let start = page[0].start;
    let min_height = height_of(&slices[start..]) / (columns + 1) as f32;
    let heights =
        (0..).map(|step| min_height + BALANCING_STEP * step as f32).take_while(|trial_height| *trial_height < height);
    let is_acceptable = |page: &PageColumns, height: Mm| {
        let fits = |column: &Range<usize>| height_of(&slices[column.clone()]) <= height + Rect::ROUNDING;
        page.last().is_some_and(|last| last.end == slices.len())
            && page.iter().all(fits)
            && page[1..].iter().all(|column| slices[column.start].bond != Bond::Firm)
    };
    for trial_height in heights {
        let candidate = fill_page(slices, start, columns, trial_height);
        if is_acceptable(&candidate, trial_height) {
            return candidate;
        }
    }
    page
}

/// Distributes slices over pages, of which there is always at least one. The first page's columns are shorter by
/// `title_height`.
pub fn flow(slices: &[Slice], columns: usize, height: Mm, title_height: Mm) -> Vec<PageColumns> {
    let mut pages: Vec<PageColumns> = Vec::new();
    let mut start = 0;
    while start < slices.len() {
        let height = if pages.is_empty() { height - title_height } else { height };
        let mut page = fill_page(slices, start, columns, height);
        if pages.is_empty() {
            // What does not fit under the title starts the second page.
            let overflow = page.iter().position(|column| height_of(&slices[column.clone()]) > height + Rect::ROUNDING);
            page.truncate(overflow.unwrap_or(columns));
        }
        start = page.last().map_or(start, |column| column.end);
        pages.push(if start == slices.len() && columns > 1 { balanced(slices, page, columns, height) } else { page });
    }
    if pages.is_empty() { vec![Vec::new()] } else { pages }
}
