//! What only the game Smackshapes has: a referee.

use super::deck::Deck;
use super::problem::Error;
use crate::base::message::message;
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::play::{Referee, reasons};

/// The referee's decision on a round of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The winning card's index in the deck.
    pub winner: usize,
    /// Why it wins, step by step, in the project's own words.
    pub reasons: Vec<String>,
}

impl Deck {
    /// Returns this deck as the game Smackshapes, or an error for any other deck.
    pub(super) fn refereed(&self) -> Result<&DealtGame, Error> {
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
}
