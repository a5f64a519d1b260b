//! What has changed since an earlier PDF.

use super::deck::Deck;
use super::earlier_print::EarlierPrint;
use super::options::PrintOptions;
use super::problem::{Error, Problem};
use crate::print::changes::{ChangeReason, ListedChange};
use crate::print::changes_since;

/// Copies of one piece that are to be printed, or taken out of the box.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The name of its component, in a project with `[component]`.
    pub component: Option<String>,
    /// The piece's id. A piece to take out has the id that it had in the earlier PDF.
    pub id: String,
    /// What a player calls the piece.
    pub name: String,
    /// How many copies to print or to take out.
    pub copies: usize,
    /// How many other copies are in the box, and stay there.
    pub kept: usize,
    /// Why the copies are printed or taken out.
    pub reason: ChangeReason,
}

/// What it takes to bring a printed game up to date.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Changes {
    /// The pieces to print, in the deck's order.
    pub print: Vec<Change>,
    /// The pieces to take out of the box, in the order of the earlier PDF.
    pub take_out: Vec<Change>,
    /// Warnings, such as that the rulebook has changed too, or that the PDF seems to be of another game.
    pub warnings: Vec<Problem>,
}

impl Deck {
    /// Compares these pieces with those of an earlier PDF, as `generate --since` does.
    ///
    /// ```
    /// use smackshapes::{DealOptions, EarlierPrint, OpenOptions, PrintOptions, Project, Sets};
    ///
    /// let (project, options) = (Project::built_in(&OpenOptions::new())?, PrintOptions::new().compact(true));
    /// let earlier = EarlierPrint::from_pdf("base.pdf", &project.deal(&DealOptions::new())?.pdf(&options)?.bytes)?;
    /// let deck = project.deal(&DealOptions::new().sets(Sets::Both))?;
    /// assert_eq!(deck.changes(&earlier, &options)?.print.len(), 12);
    /// assert_eq!(deck.pdf(&options.since(&earlier))?.pages, 2);
    /// # Ok::<(), smackshapes::Error>(())
    /// ```
    pub fn changes(&self, earlier: &EarlierPrint, options: &PrintOptions) -> Result<Changes, Error> {
        let comparison = changes_since(&self.deal, &self.setup.settings(options)?, &earlier.0).map_err(Error::of)?;
        let change = |ListedChange { piece, copies, reason, kept }: ListedChange| Change {
            component: piece.component,
            id: piece.id,
            name: piece.name,
            copies,
            kept,
            reason,
        };
        Ok(Changes {
            print: comparison.to_print.into_iter().map(change).collect(),
            take_out: comparison.to_take_out.into_iter().map(change).collect(),
            warnings: Problem::all(comparison.warnings),
        })
    }
}
