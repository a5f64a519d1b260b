//! How large a deck's text can be. These are estimates for a poker card; the layout shrinks what does not fit.

use super::column::ColumnProfile;
use super::roles::{Role, Roles};
use crate::draw::units::POINTS_PER_MM;

/// The average width of a letter and the height of a line, as multiples of the font size.
const LETTER_WIDTH: f32 = 0.52;
const LINE_HEIGHT: f32 = 1.2;
/// In millimeters: the width of a text, and the height that all texts may have beside a picture and without one.
const WIDTH: f32 = 50.0;
const HEIGHT_WITH_PICTURE: f32 = 27.0;
const HEIGHT_ALONE: f32 = 44.0;
/// The smallest and the largest font size, in points.
const SIZES_WITH_PICTURE: [u32; 2] = [8, 13];
const SIZES_ALONE: [u32; 2] = [10, 28];
/// The chosen size fits this share of the cards. On the cards with more text, it shrinks.
const FITTING_SHARE: f32 = 0.75;

/// Returns the font size of labeled lines and flavor text, beside a body of this size.
pub fn lesser_size(body: u32) -> u32 {
    body.saturating_sub(2).clamp(7, 12)
}

/// Estimates the height of a text in millimeters, with a label in front of each of its lines.
fn height(text: &str, label_length: usize, points: u32) -> f32 {
    let size = points as f32 / POINTS_PER_MM;
    let lines = |line: &str| ((line.chars().count() + label_length) as f32 * size * LETTER_WIDTH / WIDTH).ceil();
    text.lines().map(lines).sum::<f32>() * size * LINE_HEIGHT
}

/// Returns the largest font size for `body`, in points, at which a typical card keeps room for its picture. Also
/// returns the height of that card's text.
pub fn body_size(roles: &Roles, body: Option<&ColumnProfile>, has_picture: bool) -> (u32, f32) {
    let ([min_points, max_points], room) =
        if has_picture { (SIZES_WITH_PICTURE, HEIGHT_WITH_PICTURE) } else { (SIZES_ALONE, HEIGHT_ALONE) };
    let lesser = roles.with(&[Role::Line, Role::Flavor]);
    let cards = roles.columns().next().map_or(0, |column| column.cells.len());
    let text_height = |card: usize, points: u32| {
        let text = |column: &ColumnProfile| column.cells[card].to_string();
        let others = lesser.iter().map(|column| height(&text(column), column.label.len(), lesser_size(points)));
        others.sum::<f32>() + body.map_or(0.0, |body| height(&text(body), 0, points))
    };
    let usual_height = |points: u32| {
        let mut heights: Vec<f32> = (0..cards).map(|card| text_height(card, points)).collect();
        heights.sort_by(f32::total_cmp);
        // Only a table without cards has no such height.
        heights.get((cards as f32 * FITTING_SHARE) as usize).copied().unwrap_or_default()
    };
    let points = (min_points..=max_points).rev().find(|&points| usual_height(points) <= room).unwrap_or(min_points);
    (points, usual_height(points))
}
