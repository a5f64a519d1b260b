//! Faults that only show once the game meets its layouts, its fonts and its art.

mod looks;
mod palette;
mod slots;
mod text;
mod trial;

pub use looks::art as check_art;
pub use looks::printed_colors;
pub use trial::Trial;

use super::dealer::Card;
use crate::base::report::Report;

/// All but its art, which needs no layout.
pub fn check_game(trial: &Trial, table: &[Card], report: &Report) {
    looks::colors(trial.game, report);
    let others = || {
        text::letters(trial.game, table, &trial.design.assets.fonts, report);
        slots::slots(trial, report);
    };
    rayon::join(|| text::actions(trial, table, report), others);
}
