//! `smackshapes check`

use crate::api::{Presets, PrintOptions};
use crate::base::hints::counted;
use crate::base::problem::Result;
use crate::cli::deck_flags::{DeckFlags, open_deck};
use crate::cli::press_flags::{CmykFlags, PressFlags};
use crate::cli::terminal;
use crate::deck::row::Set;
use crate::print::settings::PrintChoices;

/// Report every problem in a project, and in a card table if one is given
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes check
  smackshapes check --project my-game --cards cards.csv
  smackshapes check --cmyk")]
#[command(mut_arg("cmyk", |flag| flag.help("Also name the colors that will shift on a press. The next two flags imply it")))]
pub struct Check {
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    cmyk: CmykFlags,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let (files, mut selection) = self.deck.open()?;
        selection.sets.get_or_insert(Set::ALL.into());
        let pdf_x = self.cmyk.wanted().map(PressFlags::undated).transpose()?;
        let choices = PrintChoices { draft: Some(false), ..PrintChoices::default() };
        let deck = open_deck(&files, Presets { selection, choices, only: Vec::new(), pdf_x })?;
        let warnings = deck.check(&PrintOptions::new())?;
        let name = self.deck.project.name();
        let count = counted(warnings.len(), "warning");
        terminal::warn(warnings);
        let copies =
            deck.deal.designed.project.guessed_copies().map(|column| format!(", copies from the column `{column}`"));
        terminal::result(format!("{name}: no errors, {count}{}", copies.unwrap_or_default()))
    }
}
