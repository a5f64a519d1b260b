//! What only the game Smackshapes has: a referee, and a count of how fair its deck is.

use std::sync::Arc;

use super::deck::Deck;
use super::drawing::Rect;
use super::options::PrintOptions;
use super::problem::{Error, Problem};
use crate::base::input::count;
use crate::base::message::message;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::games::GameDeal;
use crate::games::smackshapes::analysis::{CHART_DPI, json, playable, table};
use crate::games::smackshapes::bounds::PLAYERS;
use crate::games::smackshapes::check::Trial;
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::pages::{Sprites, balance_chart};
use crate::games::smackshapes::play::balance::{Balance, BalanceDetail};
use crate::games::smackshapes::play::{Referee, reasons};
use crate::print::Printable;
use crate::print::pictures::png;

/// The referee's decision on a round of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The winning card's place in the deck.
    pub winner: usize,
    /// Why it wins, step by step, in the project's own words.
    pub reasons: Vec<String>,
}

/// What is counted. By default, it is every round of 2 to 6 players.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AnalyzeOptions {
    players: Option<usize>,
}

impl AnalyzeOptions {
    /// Nothing is set.
    pub fn new() -> AnalyzeOptions {
        AnalyzeOptions::default()
    }

    /// Counts only the rounds of so many players.
    pub fn players(self, players: usize) -> AnalyzeOptions {
        AnalyzeOptions { players: Some(players) }
    }
}

/// What `smackshapes analyze` says of a deck.
#[derive(Clone)]
#[non_exhaustive]
pub struct Analysis {
    /// For people. Its wording may change between releases.
    pub table: String,
    /// For programs.
    pub json: String,
    /// What would spoil the game.
    pub warnings: Vec<Problem>,
    chart: Arc<Scene>,
}

impl Analysis {
    /// A PNG file of its chart.
    pub fn chart(&self) -> Result<Vec<u8>, Error> {
        png::of_scene(&Renderer::default(), &self.chart, CHART_DPI).map_err(Error::of)
    }
}

impl std::fmt::Debug for Analysis {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Analysis").field("json", &self.json).finish_non_exhaustive()
    }
}

impl Deck {
    fn refereed(&self) -> Result<&DealtGame, Error> {
        let refusal =
            || Error::new(message!("no-referee", "this deck has no referee"), "only the game Smackshapes has one");
        self.smackshapes().ok_or_else(refusal)
    }

    /// Decides a round of the game: 2 to 6 different cards, the start player's first.
    ///
    /// ```
    /// use smackshapes::{DealOptions, OpenOptions, Project};
    ///
    /// let deck = Project::built_in(&OpenOptions::new())?.deal(&DealOptions::new())?;
    /// let verdict = deck.judge(&[0, 1])?;
    /// assert_eq!(deck.cards()[verdict.winner].id, "circle-2");
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn judge(&self, round: &[usize]) -> Result<Verdict, Error> {
        let dealt @ DealtGame { game, deck } = self.refereed()?;
        dealt.check_round(round).map_err(Error::of)?;
        let referee = Referee::new(deck);
        let reasons = reasons(game, deck, &referee, round).iter().map(ToString::to_string).collect();
        Ok(Verdict { winner: round[referee.judge(round)], reasons })
    }

    /// Counts every possible round of the game, to see how fair the deck is.
    pub fn analyze(&self, options: &AnalyzeOptions) -> Result<Analysis, Error> {
        let dealt @ DealtGame { game, deck } = self.refereed()?;
        let checked = |players: usize| {
            let message = message!("bad-player-count", "the game is not for {players} players", players);
            count(&players.to_string(), PLAYERS, "players").map_err(|why| Error::new(message, why))
        };
        let asked = options.players.map(checked).transpose()?.map_or(PLAYERS, |players| players..=players);
        let counts = playable(deck, asked).map_err(Error::of)?;
        let balances: Vec<Balance> =
            counts.map(|players| Balance::count(deck, players, BalanceDetail::Everything)).collect();
        let (flaws, sprites) =
            (dealt.flaws(), Sprites { game, assets: &self.deal.design().assets, ink_friendly: false });
        Ok(Analysis {
            table: table::report(game, deck, &balances, !flaws.is_empty()) + "\n",
            json: format!("{:#}\n", json::report(game, deck, &balances)),
            warnings: Problem::all(flaws),
            chart: Arc::new(balance_chart(sprites, deck, &balances)),
        })
    }

    // Where the game's cards have their action. For the page alone; not part of the API.
    #[doc(hidden)]
    pub fn action_box(&self, options: &PrintOptions) -> Option<Rect> {
        let (design, lookups) = (self.deal.design(), &self.setup.designed.project.lookups);
        let trial = Trial { game: &self.smackshapes()?.game, design, lookups, facts: self.deal.facts() };
        trial.action_box(self.job(&self.setup.settings(options).ok()?).trims[0].size).map(Rect::of)
    }
}
