//! Holds all that was counted of one deal.

use super::odds::Odds;
use super::tally::{ComponentCounts, CountQuery, tally};
use crate::base::problem::{Problem, Result, Severity};
use crate::project::rows::{DealtRows, Selection, no_piece_meets};
use crate::project::source::ProjectSource;

pub struct Counts {
    pub(super) title: String,
    pub(super) version: String,
    pub(super) seed: u64,
    pub(super) components: Vec<ComponentCounts>,
    /// Whether certain fields or odds were asked for. The table then skips the components without those fields.
    pub(super) is_narrowed: bool,
    pub(super) odds: Option<Odds>,
}

impl Counts {
    pub fn new(
        project: &ProjectSource,
        dealt: &DealtRows,
        selection: &Selection,
        request: &CountQuery,
    ) -> Result<Counts> {
        let odds = request.hand.as_ref().map(|(size, wanted)| Odds::new(project, dealt, selection, *size, wanted));
        Ok(Counts {
            title: project.title(),
            version: project.settings.version.as_ref().map(|version| version.value.clone()).unwrap_or_default(),
            seed: dealt.seed,
            components: tally(project, dealt, request)?,
            is_narrowed: !request.is_empty(),
            odds: odds.transpose()?,
        })
    }

    /// Returns a warning if no piece meets the hand's condition, which is then probably mistyped.
    pub fn warning(&self) -> Option<Problem> {
        let odds = self.odds.as_ref()?;
        (odds.matching == 0).then(|| no_piece_meets(&odds.wanted).with_severity(Severity::Warning))
    }

    /// Returns the chances of exactly 0, 1, 2 and so on wanted cards, or nothing if no hand was asked for.
    pub fn chances(&self) -> Vec<f64> {
        self.odds.as_ref().map(|odds| odds.chances.clone()).unwrap_or_default()
    }

    pub(super) fn pieces(&self) -> usize {
        self.components.iter().map(|component| component.pieces).sum()
    }
}
