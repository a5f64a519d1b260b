//! `smackshapes check`

use super::deck_flags::DeckFlags;
use super::terminal;
use crate::print::DEFAULT_DPI;
use crate::problem::{Result, counted};
use crate::project::BuiltIn;
use crate::units::POKER;

/// Report every problem in a project, and in a card table if one is given
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes check
  smackshapes check --project my-game --cards cards.csv")]
pub struct Check {
    #[command(flatten)]
    deck: DeckFlags,
}

impl Check {
    pub fn run(self, built_in: BuiltIn) -> Result<()> {
        let request = self.deck.request(built_in)?;
        let studio = request.studio(POKER, DEFAULT_DPI)?;
        terminal::show(&studio.warnings);
        request.deck(&studio)?;
        terminal::result(format!("{}: no errors, {}", request.folder.name(), counted(studio.warnings.len(), "warning")))
    }
}
