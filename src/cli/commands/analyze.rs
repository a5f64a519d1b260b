//! `smackshapes analyze`

use std::path::PathBuf;

use super::require_game::require_game;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::cli::deck_flags::{DeckFlags, deal};
use crate::cli::{parsers, progress, save, terminal};
use crate::deck::list::broken_cells;
use crate::deck::row::Set;
use crate::draw::render::Renderer;
use crate::games::smackshapes::analysis::{CHART_DPI, json, playable_counts, table};
use crate::games::smackshapes::bounds::{PLAYERS, USUAL_PLAYERS};
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::pages::{Sprites, balance_chart};
use crate::games::smackshapes::play::balance::{Balance, BalanceDetail};
use crate::games::smackshapes::play::flaws::flaws;
use crate::games::smackshapes::play::search::search;
use crate::print::pictures::png;
use crate::print::words::PrintWord;
use crate::project::counts::{self, CountQuery, Counts, HAND_SIZES};
use crate::project::{DealtRows, DesignedProject, ProjectSource};

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportFormat {
    Table,
    Json,
}

/// Count a game's pieces and the odds of a hand, or for Smackshapes how fair the deck is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes analyze --by type,cost --chart curve.png
  smackshapes analyze --hand 5 --want \"cost <= 2\"
  smackshapes analyze --expansion --players 4 --chart balance.png
  smackshapes analyze --expansion --search 2000")]
pub struct Analyze {
    /// Count the pieces by each of these fields [default: those that tell the most]
    #[arg(long, value_name = "FIELD,FIELD", value_delimiter = ',', conflicts_with_all = ["players", "search"])]
    by: Vec<String>,
    /// The size of a hand, for the odds of --want
    #[arg(long, value_name = "N", requires = "want", conflicts_with_all = ["players", "search"], value_parser = |text: &str| parsers::count(text, HAND_SIZES, "cards"))]
    hand: Option<usize>,
    /// The cards that are wanted in that hand, like "type == 'land'"
    #[arg(long, value_name = "EXPR", requires = "hand", allow_hyphen_values = true)]
    want: Option<String>,
    /// For Smackshapes: only this player count [default: 2 to 6; for --search, 4]
    #[arg(long, value_name = "N", value_parser = |text: &str| parsers::count(text, PLAYERS, "players"))]
    players: Option<usize>,
    /// For people or for programs
    #[arg(long, default_value = "table", ignore_case = true)]
    format: ReportFormat,
    /// Also draw a chart
    #[arg(long, value_name = "FILE.png")]
    chart: Option<PathBuf>,
    /// For Smackshapes: try N seeds, from --seed or else from 1, and list the best balanced
    #[arg(long, value_name = "N", conflicts_with_all = ["chart", "cards", "condition", "even"], value_parser = |text: &str| parsers::count(text, 1..=10_000_000u64, "seeds"))]
    search: Option<u64>,
    #[command(flatten)]
    deck: DeckFlags,
}

impl Analyze {
    fn request(&self) -> CountQuery {
        CountQuery { fields: self.by.clone(), hand: self.hand.zip(self.want.clone()) }
    }

    fn count_pieces(&self, counts: &Counts, project: &ProjectSource, dealt: &DealtRows) -> Result<()> {
        terminal::show(&broken_cells(&dealt.rows));
        terminal::show(counts.warning().as_slice());
        if let Some(path) = &self.chart {
            let scene = counts::chart(counts, &project.assets_for(PrintWord::KEYS)?.fonts, &project.words);
            save::file(path, "png", &png::of_scene(&Renderer::default(), &scene, counts::CHART_DPI)?)?;
        }
        let report = match self.format {
            ReportFormat::Table => counts.table(),
            ReportFormat::Json => counts.json(),
        };
        terminal::bytes(report.as_bytes())
    }

    pub fn run(self) -> Result<()> {
        let (files, selection) = self.deck.open()?;
        let (project, dealt) = deal(&files, &selection)?;
        let wants_balance = dealt.game.is_some() || self.players.is_some() || self.search.is_some();
        if !wants_balance || !self.request().is_empty() {
            return self.count_pieces(&Counts::new(&project, &dealt, &selection, &self.request())?, &project, &dealt);
        }
        let DealtGame { game, deck } =
            require_game(&dealt, if self.search.is_some() { "--search" } else { "--players" })?;
        let asked = match self.players {
            Some(players) => players..=players,
            None if self.search.is_some() => USUAL_PLAYERS..=USUAL_PLAYERS,
            None => PLAYERS,
        };
        let player_counts = playable_counts(deck, asked)?;

        if let Some(seeds) = self.search {
            if let Some(table) = project.components[0].tables.first() {
                let hint = "remove this line to search the dealer's decks";
                let message = message!("search-with-table", "--search does not go with a table of cards");
                return Err(Problem::new(message, hint).at(&table.place).into());
            }
            let players = *player_counts.start();
            let bar = progress::bar("trying seeds", seeds as usize);
            let sets = project.sets(&selection).unwrap_or(&[Set::Base]);
            let findings = search(game, sets, players, selection.seed.unwrap_or(1), seeds, || bar.inc(1));
            drop(bar);
            return terminal::result(match self.format {
                ReportFormat::Table => table::findings(&findings, players),
                ReportFormat::Json => format!("{:#}", json::findings(&findings, players)),
            });
        }

        // The chart's art is loaded first, so that a problem with it is reported before the long count.
        let chart = match self.chart {
            Some(path) => Some((path, DesignedProject::load(&files, None)?)),
            None => None,
        };
        let bar = progress::bar("counting rounds", player_counts.clone().count());
        let balances: Vec<Balance> = bar
            .wrap_iter(player_counts)
            .map(|players| Balance::count(deck, players, BalanceDetail::Everything))
            .collect();
        if let Some((path, designed)) = chart {
            let scene =
                balance_chart(Sprites { game, assets: &designed.design.assets, ink_friendly: false }, deck, &balances);
            save::file(&path, "png", &png::of_scene(&Renderer::default(), &scene, CHART_DPI)?)?;
        }
        let flaws = flaws(game, deck);
        terminal::result(match self.format {
            ReportFormat::Table => table::report(game, deck, &balances, !flaws.is_empty()),
            ReportFormat::Json => format!("{:#}", json::report(game, deck, &balances)),
        })?;
        terminal::show(&flaws);
        Ok(())
    }
}
