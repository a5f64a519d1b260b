//! What a deck can be exported for.

use super::shops::{MAKE_PLAYING_CARDS, Shop, THE_GAME_CRAFTER};
use crate::base::choice::Choice;

#[derive(Clone, Copy, PartialEq)]
pub enum ExportKind {
    Png,
    Tgc,
    Mpc,
    Dtc,
    Tts,
    Kit,
}

impl Choice for ExportKind {
    const ALL: &[(ExportKind, &str, &str)] = &[
        (ExportKind::Png, "png", "Each card, with pictures of the deck and of a hand"),
        (ExportKind::Tgc, "tgc", "The Game Crafter, with its bleed"),
        (ExportKind::Mpc, "mpc", "MakePlayingCards, with its bleed"),
        (ExportKind::Dtc, "dtc", "DriveThruCards: one PDF/X-1a file in CMYK, with its bleed"),
        (ExportKind::Tts, "tts", "Tabletop Simulator: sheets and a saved object"),
        (ExportKind::Kit, "kit", "For a download page: a zip of PDFs, and a cover"),
    ];
}

impl ExportKind {
    /// The shop, if it is one that takes pictures.
    pub(super) fn shop(self) -> Option<&'static Shop> {
        match self {
            ExportKind::Tgc => Some(&THE_GAME_CRAFTER),
            ExportKind::Mpc => Some(&MAKE_PLAYING_CARDS),
            _ => None,
        }
    }

    /// Shops and players print what they get, so they never get a draft.
    pub fn allows_draft(self) -> bool {
        matches!(self, ExportKind::Png | ExportKind::Tts)
    }
}
