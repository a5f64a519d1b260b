//! `smackshapes cards`

use crate::base::columns::aligned;
use crate::base::problem::Result;
use crate::cli::deck_flags::{DeckFlags, deal};
use crate::cli::terminal;
use crate::deck::list::broken_cells;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ListFormat {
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
    format: ListFormat,
    #[command(flatten)]
    deck: DeckFlags,
}

impl Cards {
    pub fn run(self) -> Result<()> {
        let (files, selection) = self.deck.open()?;
        let (project, dealt) = deal(&files, &selection)?;
        terminal::show(&broken_cells(&dealt.rows));
        let lists = project.lists(&dealt);
        match self.format {
            ListFormat::Table => terminal::result(aligned(&lists.grid)),
            ListFormat::Json => terminal::result(format!("{:#}", lists.json)),
            ListFormat::Csv => terminal::bytes(lists.csv.as_bytes()),
        }
    }
}
