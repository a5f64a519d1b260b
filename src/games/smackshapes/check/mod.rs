//! Faults that only show once the game meets its layouts, its fonts and its art.

mod art;
mod colors;
mod palette;
mod slots;
mod text;
mod trial;

pub use art::check_art;
pub use colors::printed_colors;
pub use trial::Trial;

use super::dealer::GameCard;
use crate::base::report::Report;

/// All but its art, which needs no layout.
pub fn check_game(trial: &Trial, table: &[GameCard], report: &Report) {
    colors::check_colors(trial.game, report);
    let others = || {
        text::letters(trial.game, table, &trial.design.assets.fonts, report);
        slots::slots(trial, report);
    };
    rayon::join(|| text::actions(trial, table, report), others);
}
