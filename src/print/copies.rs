//! Which pieces are printed, and how often.

use super::printable::Printable;
use crate::base::input::count;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;

/// For each piece of a deck, how many of it are printed.
#[derive(Clone)]
pub struct CopyCounts(pub Vec<usize>);

impl CopyCounts {
    /// Returns each piece's own quantity.
    pub fn of_deck(deck: &dyn Printable) -> CopyCounts {
        CopyCounts(deck.cards().iter().map(|card| card.copies).collect())
    }

    /// Returns the counts of the pieces that `only` names, each as `ID` or `ID:COPIES`. An empty list means all pieces.
    pub fn chosen(deck: &dyn Printable, only: &[String]) -> Result<CopyCounts> {
        if deck.is_rulebook_alone() {
            return Ok(CopyCounts(vec![0; deck.cards().len()]));
        }
        let counts = if only.is_empty() { CopyCounts::of_deck(deck) } else { CopyCounts::named(deck, only)? };
        if counts.pieces().is_empty() {
            let message = message!("no-copies", "each of these cards has 0 copies");
            return Err(Problem::new(message, "give one a quantity of 1 or more").into());
        }
        Ok(counts)
    }

    fn named(deck: &dyn Printable, only: &[String]) -> Result<CopyCounts> {
        let report = Report::default();
        let entries = only.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty());
        let named: Vec<_> = entries.filter_map(|entry| report.keep(parse_entry(deck, entry))).collect();
        report.finish()?;
        if named.is_empty() {
            let message = message!("empty-card-list", "the list of cards is empty");
            return Err(Problem::new(message, "give ids, with commas between them").about(&["only"]).into());
        }
        let mut counts = vec![0; deck.cards().len()];
        // Explicit counts add up. An id without a count asks for at least the piece's own quantity.
        for &(card, copies) in &named {
            counts[card] += copies.unwrap_or(0);
        }
        for &(card, _) in named.iter().filter(|(_, copies)| copies.is_none()) {
            counts[card] = counts[card].max(deck.cards()[card].copies);
        }
        Ok(CopyCounts(counts))
    }

    /// Returns the indexes of the pieces that have at least one copy.
    pub fn pieces(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&card| self.0[card] > 0).collect()
    }

    /// Returns the total number of copies of these pieces.
    pub fn total(&self, cards: &[usize]) -> usize {
        cards.iter().fold(0, |sum, &card| sum.saturating_add(self.0[card]))
    }
}

/// Parses `ID` or `ID:COPIES` into a piece's index and its count. If a piece's id itself ends like `:2`, the entry
/// means that piece.
fn parse_entry(deck: &dyn Printable, entry: &str) -> Result<(usize, Option<usize>), Problem> {
    let is_exact = |id: &str| entry == id || entry.strip_suffix(id).is_some_and(|component| component.ends_with('/'));
    let parts = entry.rsplit_once(':').filter(|_| !deck.cards().iter().any(|card| is_exact(&card.id)));
    let Some((id, copies)) = parts else { return Ok((deck.find(entry)?, None)) };
    match (deck.find(id.trim()), count(copies, 1..=limits::CARDS_PER_RUN, "copies")) {
        (Ok(card), Ok(copies)) => Ok((card, Some(copies))),
        (Err(unknown), Ok(_)) => deck.find(entry).map(|card| (card, None)).map_err(|_| unknown),
        (Err(_), Err(_)) => Ok((deck.find(entry)?, None)),
        (Ok(_), Err(why)) => deck.find(entry).map(|card| (card, None)).map_err(|_| {
            let message = message!("bad-copy-count", "`{entry}` does not say how many copies", entry);
            Problem::new(message, format!("{why}, as in `{id}:2`")).about(&["only"])
        }),
    }
}

/// Refuses more pieces than one run can print.
pub fn check_count(count: usize) -> Result<usize, Problem> {
    if count > limits::CARDS_PER_RUN {
        let message = message!(
            "too-many-cards-in-run",
            "{count} cards is over the limit of {limit} cards in one run",
            count,
            limit = limits::CARDS_PER_RUN
        );
        return Err(Problem::new(message, "use fewer copies, and print the file more than once").about(&["copies"]));
    }
    Ok(count)
}
