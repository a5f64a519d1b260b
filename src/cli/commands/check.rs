//! `smackshapes check`

use crate::base::hints::counted;
use crate::base::problem::Result;
use crate::cli::deck_flags::DeckFlags;
use crate::cli::terminal;
use crate::draw::units::POKER;
use crate::print::DEFAULT_DPI;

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
    pub fn run(self) -> Result<()> {
        let request = self.deck.request()?;
        let studio = request.studio(POKER, DEFAULT_DPI)?;
        terminal::show(&studio.warnings);
        request.deck(&studio)?;
        terminal::result(format!(
            "{}: no errors, {}",
            self.deck.project.name(),
            counted(studio.warnings.len(), "warning")
        ))
    }
}
