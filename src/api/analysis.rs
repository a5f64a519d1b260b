//! What a game is made of, and how fair a deck of Smackshapes is.

use std::sync::Arc;

use super::deck::Deck;
use super::problem::{Error, Problem};
use crate::base::input::count;
use crate::base::message::message;
use crate::deck::list::broken_cells;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::games::GameDeal;
use crate::games::smackshapes::analysis::{CHART_DPI, json, playable_counts, table};
use crate::games::smackshapes::bounds::PLAYERS;
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::pages::{Sprites, balance_chart};
use crate::games::smackshapes::play::balance::{Balance, BalanceDetail};
use crate::print::Printable;
use crate::print::pictures::png;
use crate::project::Deal;
use crate::project::counts::{self, CountQuery, Counts};

/// What to count. The default is the most informative fields, or for Smackshapes every round of 2 to 6 players.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AnalyzeOptions {
    players: Option<usize>,
    counts: CountQuery,
}

impl AnalyzeOptions {
    /// Returns options with nothing set.
    pub fn new() -> AnalyzeOptions {
        AnalyzeOptions::default()
    }

    /// Counts only the rounds with this number of players.
    pub fn players(self, players: usize) -> AnalyzeOptions {
        AnalyzeOptions { players: Some(players), ..self }
    }

    /// Counts the pieces, with their copies, by each of these fields.
    pub fn by(mut self, fields: impl IntoIterator<Item = impl Into<String>>) -> AnalyzeOptions {
        self.counts.fields = fields.into_iter().map(Into::into).collect();
        self
    }

    /// Works out the odds that a hand of this size has cards of which the expression `wanted` is true.
    pub fn hand(mut self, size: usize, wanted: impl Into<String>) -> AnalyzeOptions {
        self.counts.hand = Some((size, wanted.into()));
        self
    }
}

/// What `smackshapes analyze` says of a deck.
#[derive(Clone)]
#[non_exhaustive]
pub struct Analysis {
    /// The report as text for people. Its wording may change between releases.
    pub table: String,
    /// The report as JSON, for programs.
    pub json: String,
    /// The chances of exactly 0, 1, 2 and so on of the wanted cards in a hand. It is empty if no hand was asked for.
    pub odds: Vec<f64>,
    /// Warnings about what would spoil the game.
    pub warnings: Vec<Problem>,
    chart: Arc<Scene>,
    chart_dpi: f32,
}

impl Analysis {
    /// Renders the chart as a PNG file.
    pub fn chart(&self) -> Result<Vec<u8>, Error> {
        png::of_scene(&Renderer::default(), &self.chart, self.chart_dpi).map_err(Error::of)
    }
}

impl std::fmt::Debug for Analysis {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Analysis").field("json", &self.json).finish_non_exhaustive()
    }
}

impl Deck {
    /// Counts the pieces by their fields, and the odds of a hand. For Smackshapes, unless one of those is asked for,
    /// it counts every possible round instead, to see how fair the deck is.
    ///
    /// ```
    /// use smackshapes::{AnalyzeOptions, DealOptions, OpenOptions, Project};
    ///
    /// let deck = Project::open("examples/playing-cards", &OpenOptions::new())?.deal(&DealOptions::new())?;
    /// let analysis = deck.analyze(&AnalyzeOptions::new().by(["suit"]).hand(5, "suit == 'hearts'"))?;
    /// assert_eq!(analysis.odds.len(), 6);
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn analyze(&self, options: &AnalyzeOptions) -> Result<Analysis, Error> {
        if options.counts.is_empty() && (self.smackshapes().is_some() || options.players.is_some()) {
            return self.analyze_rounds(options);
        }
        let Deal { designed, dealt, selection, .. } = &self.deal;
        let counts = Counts::new(&designed.project, dealt, selection, &options.counts).map_err(Error::of)?;
        Ok(Analysis {
            table: counts.table(),
            json: counts.json(),
            odds: counts.chances(),
            warnings: Problem::all(broken_cells(&dealt.rows).into_iter().chain(counts.warning())),
            chart: Arc::new(counts::chart(&counts, self.deal.fonts(), self.deal.words())),
            chart_dpi: counts::CHART_DPI,
        })
    }

    fn analyze_rounds(&self, options: &AnalyzeOptions) -> Result<Analysis, Error> {
        let dealt @ DealtGame { game, deck } = self.refereed()?;
        let checked = |players: usize| {
            let message = message!("bad-player-count", "the game is not for {players} players", players);
            count(&players.to_string(), PLAYERS, "players").map_err(|why| Error::new(message, why))
        };
        let asked = match options.players {
            Some(players) => {
                let players = checked(players)?;
                players..=players
            }
            None => PLAYERS,
        };
        let player_counts = playable_counts(deck, asked).map_err(Error::of)?;
        let balances: Vec<Balance> =
            player_counts.map(|players| Balance::count(deck, players, BalanceDetail::Everything)).collect();
        let flaws = dealt.flaws();
        let sprites = Sprites { game, assets: &self.deal.design().assets, ink_friendly: false };
        Ok(Analysis {
            table: table::report(game, deck, &balances, !flaws.is_empty()) + "\n",
            json: format!("{:#}\n", json::report(game, deck, &balances)),
            odds: Vec::new(),
            warnings: Problem::all(flaws),
            chart_dpi: CHART_DPI,
            chart: Arc::new(balance_chart(sprites, deck, &balances)),
        })
    }
}
