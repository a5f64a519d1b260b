//! Checks for faults that only show once the game meets its layouts, its fonts and its art.

mod art;
mod colors;
mod palette;
mod slots;
mod text;
mod trial;

pub use art::check_art;
pub use colors::press_color_warnings;
pub use trial::Trial;

use super::dealer::GameCard;
use crate::base::report::Report;

/// Checks the game's colors, texts and slots. `check_art` is separate, because it needs no layout.
pub fn check_game(trial: &Trial, table: &[GameCard], report: &Report) {
    colors::check_colors(trial.game, report);
    let others = || {
        text::check_font_coverage(trial.game, table, &trial.design.assets.fonts, report);
        slots::check_slots(trial, report);
    };
    rayon::join(|| text::check_actions(trial, table, report), others);
}
