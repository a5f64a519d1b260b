//! `smackshapes cards`

use crate::api::ListFormat;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::cli::deck_flags::{DeckFlags, deal};
use crate::cli::{parsers, terminal};
use crate::deck::list::broken_cells;

/// List the cards, and any other pieces
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes cards --expansion
  smackshapes cards --expansion --format csv > cards.csv")]
pub struct Cards {
    /// For people, for programs, or for a spreadsheet
    #[arg(long, default_value = "table", value_parser = parsers::choice::<ListFormat>(), ignore_case = true)]
    format: ListFormat,
    #[command(flatten)]
    deck: DeckFlags,
}

impl Cards {
    pub fn run(self) -> Result<()> {
        let (files, selection) = self.deck.open()?;
        let (project, dealt) = deal(&files, &selection)?;
        if selection.is_rulebook_alone() {
            let message = message!("rulebook-has-no-pieces", "the rulebook has no pieces to list");
            return Err(Problem::new(message, "name another component").about(&["component"]).into());
        }
        terminal::show(&broken_cells(&dealt.rows));
        terminal::bytes(self.format.pick(project.lists(&dealt)).as_bytes())
    }
}
