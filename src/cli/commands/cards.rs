//! `smackshapes cards`

use crate::base::problem::Result;
use crate::cli::deck_flags::{DeckFlags, deal};
use crate::cli::terminal;
use crate::deck::list::{broken_cells, rows_grid, rows_json};
use crate::deck::row::Row;
use crate::deck::table::write_csv;
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::list::{cards_grid, cards_json};
use crate::games::smackshapes::table::write_table;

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
        let rows: Vec<&Row> = dealt.rows.iter().collect();
        terminal::show(&broken_cells(&rows));
        match (self.format, project.game_in(&dealt)) {
            (ListFormat::Table, Some(DealtGame { game, deck })) => {
                terminal::result(terminal::table(&cards_grid(game, deck)))
            }
            (ListFormat::Json, Some(DealtGame { game, deck })) => {
                terminal::result(format!("{:#}", cards_json(game, deck)))
            }
            (ListFormat::Csv, Some(DealtGame { game, deck })) => terminal::bytes(write_table(game, deck).as_bytes()),
            (ListFormat::Table, None) => terminal::result(terminal::table(&rows_grid(&rows))),
            (ListFormat::Json, None) => {
                terminal::result(format!("{:#}", rows_json(&project.title(), dealt.seed, &rows)))
            }
            (ListFormat::Csv, None) => terminal::bytes(write_csv(rows_grid(&rows)).as_bytes()),
        }
    }
}
