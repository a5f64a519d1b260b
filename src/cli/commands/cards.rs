//! `smackshapes cards`

use crate::base::problem::Result;
use crate::cli::deck_flags::DeckFlags;
use crate::cli::terminal;
use crate::games::smackshapes::{list, table};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
}

/// List the cards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes cards --expansion
  smackshapes cards --expansion --format csv > cards.csv")]
pub struct Cards {
    /// For people, for programs, or for a spreadsheet
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    deck: DeckFlags,
}

impl Cards {
    pub fn run(self) -> Result<()> {
        let (project, deck) = self.deck.request()?.load()?;
        match self.format {
            Format::Table => terminal::result(terminal::table(&list::rows(&project, &deck))),
            Format::Json => terminal::result(format!("{:#}", list::json(&project, &deck))),
            Format::Csv => terminal::bytes(table::write(&project, &deck).as_bytes()),
        }
    }
}
