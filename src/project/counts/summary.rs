//! All that was counted of one deal.

use super::odds::Odds;
use super::tally::{ComponentCounts, CountRequest, tally};
use crate::base::problem::{Problem, Result, Severity};
use crate::project::rows::{DealtRows, Selection, no_piece_meets};
use crate::project::source::ProjectSource;

pub struct Counts {
    pub(super) title: String,
    pub(super) version: String,
    pub(super) seed: u64,
    pub(super) components: Vec<ComponentCounts>,
    /// Certain fields or odds were asked for, so the other components are of no interest.
    pub(super) is_narrowed: bool,
    pub(super) odds: Option<Odds>,
}

impl Counts {
    pub fn new(
        project: &ProjectSource,
        dealt: &DealtRows,
        selection: &Selection,
        request: &CountRequest,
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

    /// What may have been asked wrongly.
    pub fn warning(&self) -> Option<Problem> {
        Some(
            no_piece_meets(&self.odds.as_ref().filter(|odds| odds.matching == 0)?.wanted)
                .with_severity(Severity::Warning),
        )
    }

    pub fn chances(&self) -> Vec<f64> {
        self.odds.as_ref().map(|odds| odds.chances.clone()).unwrap_or_default()
    }

    pub(super) fn pieces(&self) -> usize {
        self.components.iter().map(|component| component.pieces).sum()
    }
}
