//! `smackshapes analyze`

mod json;
mod table;

use std::path::PathBuf;

use crate::base::hints::counted;
use crate::base::problem::{Problem, Result};
use crate::cli::deck_flags::DeckFlags;
use crate::cli::{lengths, progress, save, terminal};
use crate::draw::render::Renderer;
use crate::draw::units::{Mm, POKER};
use crate::games::smackshapes::bounds::PLAYERS;
use crate::games::smackshapes::pages::{Style, chart};
use crate::games::smackshapes::play::balance::{Balance, Detail};
use crate::games::smackshapes::play::search::search;
use crate::print::DEFAULT_DPI;
use crate::print::pictures::png;

const CHART_DPI: f32 = 130.0;
const USUAL_PLAYERS: usize = 4;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

/// Count every possible round, to see how fair the deck is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes analyze --expansion --players 4 --chart balance.png
  smackshapes analyze --expansion --search 2000")]
pub struct Analyze {
    /// Only this player count [default: 2 to 6; for --search, 4]
    #[arg(long, value_name = "N", value_parser = |text: &str| lengths::count(text, PLAYERS, "players"))]
    players: Option<usize>,
    /// For people or for programs
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// Also draw the shares as a chart
    #[arg(long, value_name = "FILE.png")]
    chart: Option<PathBuf>,
    /// Try N seeds, from --seed or else from 1, and list the best balanced
    #[arg(long, value_name = "N", conflicts_with_all = ["chart", "cards"], value_parser = |text: &str| lengths::count(text, 1..=10_000_000u64, "seeds"))]
    search: Option<u64>,
    #[command(flatten)]
    deck: DeckFlags,
}

impl Analyze {
    pub fn run(self) -> Result<()> {
        let request = self.deck.request()?;
        let (project, deck) = request.load()?;
        let asked = self.players.or(self.search.map(|_| USUAL_PLAYERS)).map_or(PLAYERS, |players| players..=players);
        if *asked.start() > deck.cards.len() {
            let message =
                format!("a deck of {} is too small for {} players", counted(deck.cards.len(), "card"), asked.start());
            return Err(Problem::new(message, "add cards, or use fewer --players").into());
        }

        if let Some(seeds) = self.search {
            let (players, bar) = (*asked.start(), progress::bar("trying seeds", seeds as usize));
            let findings = search(&project, &request.sets, players, request.seed.unwrap_or(1), seeds, || bar.inc(1));
            drop(bar);
            return terminal::result(match self.format {
                Format::Table => table::findings(&findings, players),
                Format::Json => format!("{:#}", json::findings(&findings, players)),
            });
        }

        let studio = self.chart.as_ref().map(|_| request.studio(POKER, DEFAULT_DPI)).transpose()?;
        let counts = *asked.start()..deck.cards.len().min(*asked.end()) + 1;
        let bar = progress::bar("counting rounds", counts.len());
        let balances: Vec<Balance> =
            bar.wrap_iter(counts).map(|players| Balance::count(&deck, players, Detail::Everything)).collect();
        if let Some((path, studio)) = self.chart.zip(studio) {
            let scene = chart(Style { kit: &studio.kit, ink_friendly: false }, &deck, &balances);
            save::file(
                &path,
                "png",
                &png::compact(&Renderer::default().picture(&scene, Mm::ZERO, CHART_DPI), CHART_DPI),
            )?;
        }
        terminal::result(match self.format {
            Format::Table => table::report(&project, &deck, &balances),
            Format::Json => format!("{:#}", json::report(&project, &deck, &balances)),
        })
    }
}
