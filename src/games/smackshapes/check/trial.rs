//! Lays out made-up cards, to see how the game's layouts treat them.

use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::field::Record;
use crate::deck::lookup::Lookups;
use crate::deck::row::{Row, Set};
use crate::draw::text::RichText;
#[cfg(feature = "page")]
use crate::draw::units::Rect;
use crate::draw::units::Size;
use crate::games::smackshapes::dealer::{Action, GameCard, card_id};
use crate::games::smackshapes::rows::card_row;
use crate::games::smackshapes::templates::{Aspect, Effect, GameDefinition};
use crate::layout::{Design, Face, Guide, Job, JobSettings, Overflow, Piece};

/// All that is needed to lay out a made-up card.
pub struct Trial<'a> {
    pub game: &'a GameDefinition,
    pub design: &'a Design,
    pub lookups: &'a Lookups,
    pub facts: &'a Record,
}

impl Trial<'_> {
    /// Returns the row of a card with one shape and this action, or `None` if the game has no shapes or no colors.
    pub fn row(&self, action: Option<Action>) -> Option<Row> {
        let game = self.game;
        if game.shapes.is_empty() || game.colors.is_empty() {
            return None;
        }
        let set = if action.is_some() { Set::Expansion } else { Set::Base };
        let slots = (0..game.slots.len().min(1)).collect();
        let id = card_id(game, 0, 1);
        let card =
            GameCard { id, set, shape: 0, number: 1, color: 0, ranking: game.values(Aspect::Shape), slots, action };
        let mut rows = [card_row(game, &card)];
        self.lookups.apply(&mut rows, &Report::default());
        rows.into_iter().next()
    }

    fn piece<'a>(&'a self, row: &'a Row) -> Piece<'a> {
        Piece { component: 0, position: 0, row, facts: self.facts }
    }

    /// Returns a problem for each overflow of an action's text, at the deck's own size.
    pub fn text_faults(&self, action: Action) -> Vec<Problem> {
        let job = Job::new(JobSettings::default());
        let origin = action.origin.clone();
        if let Some(row) = self.row(Some(action)) {
            self.design.draw_with_strictness(
                Face::Front,
                self.piece(&row),
                &self.design.components[0].trim,
                &job,
                true,
            );
        }
        let is_of_action = |overflow: &Overflow| overflow.origin.as_ref() == Some(&origin);
        job.overflows().into_iter().filter(is_of_action).map(|overflow| overflow.problem).collect()
    }

    /// Returns the box of the element `action`, on a card of this size.
    #[cfg(feature = "page")]
    pub fn action_box(&self, card: Size) -> Option<Rect> {
        self.guides(true, card).iter().find(|guide| guide.name == "action").map(|guide| Rect::enclosing(guide.corners))
    }

    /// Returns the boxes of a card's elements, with or without an action.
    pub fn guides(&self, has_action: bool, card: Size) -> Vec<Guide> {
        let stunt = Action { text: RichText::of("!"), ..Action::new(Effect::None, Vec::new(), 0) };
        let trim = self.design.components[0].trim.resized(card);
        let job = Job::new(JobSettings::default());
        let draw = |row: Row| self.design.draw(Face::Front, self.piece(&row), &trim, &job).guides;
        self.row(has_action.then_some(stunt)).map(draw).unwrap_or_default()
    }
}
