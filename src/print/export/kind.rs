//! What a deck can be exported for.

use super::shops::{MAKE_PLAYING_CARDS, Shop, THE_GAME_CRAFTER};
use crate::base::choice::Choice;

/// What an export is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportKind {
    /// A PNG file of each piece, and pictures of them all and of a hand.
    Pictures,
    /// Pictures for the print shop The Game Crafter, with its bleed.
    TheGameCrafter,
    /// Pictures for the print shop MakePlayingCards, with its bleed.
    MakePlayingCards,
    /// A PDF/X-1a file of each deck, for the print shop DriveThruCards.
    DriveThruCards,
    /// Pictures, and a saved object that lays the game out.
    TabletopSimulator,
    /// A zip of PDFs and a cover, for a download page.
    Kit,
    /// One file for VirtualTabletop.io, with its pictures inside.
    VirtualTabletop,
}

impl Choice for ExportKind {
    const ALL: &[(ExportKind, &str, &str)] = &[
        (ExportKind::Pictures, "png", "Each piece, with pictures of them all and of a hand"),
        (ExportKind::TheGameCrafter, "tgc", "The Game Crafter, with its bleed"),
        (ExportKind::MakePlayingCards, "mpc", "MakePlayingCards, with its bleed"),
        (ExportKind::DriveThruCards, "dtc", "DriveThruCards: one PDF/X-1a file in CMYK, with its bleed"),
        (ExportKind::TabletopSimulator, "tts", "Tabletop Simulator: pictures and a saved object"),
        (ExportKind::VirtualTabletop, "vtt", "VirtualTabletop.io: one file, to play in a browser"),
        (ExportKind::Kit, "kit", "For a download page: a zip of PDFs, and a cover"),
    ];
}

impl ExportKind {
    /// Returns the shop, if this export is for one that takes pictures.
    pub(super) fn shop(self) -> Option<&'static Shop> {
        match self {
            ExportKind::TheGameCrafter => Some(&THE_GAME_CRAFTER),
            ExportKind::MakePlayingCards => Some(&MAKE_PLAYING_CARDS),
            _ => None,
        }
    }

    /// Whether this export may be a draft. Shops and players print what they get, so they never get one.
    pub(crate) fn allows_draft(self) -> bool {
        matches!(self, ExportKind::Pictures | ExportKind::TabletopSimulator | ExportKind::VirtualTabletop)
    }
}
