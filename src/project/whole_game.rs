//! A game as its rulebook sees it: every piece, whichever of them are printed.

use std::sync::{Arc, OnceLock};

use super::designed::DesignedProject;
use super::rows::{DealtRows, Selection};
use crate::base::memo::Memo;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::deck::facts::DECK;
use crate::deck::field::{Field, Record, field_name};
use crate::deck::row::{COMPONENT, Row, Set};
use crate::draw::cut_card::{cut_card, fan};
use crate::draw::scene::Scene;
use crate::layout::{Design, Face, Job};
use crate::print::evenly_picked;
use crate::rulebook::Game;

const BACK_SUFFIX: &str = "/back";
const PIECES: &str = "pieces";
/// How many pieces are picked to show what a game looks like.
const SAMPLE_COUNT: usize = 3;

pub struct WholeGame<'a> {
    designed: &'a DesignedProject,
    job: &'a Job,
    /// The rows of every component, in the sets that are printed. The rulebook counts these.
    dealt: &'a DealtRows,
    /// A rulebook may also show the pieces of an expansion that is not printed.
    all_sets: OnceLock<DealtRows>,
    facts: Record,
    pictures: Memo<String, Result<Arc<Scene>, Problem>>,
}

impl<'a> WholeGame<'a> {
    pub fn new(designed: &'a DesignedProject, dealt: &'a DealtRows, job: &'a Job) -> WholeGame<'a> {
        let pieces = |rows: &[Row]| Field::whole(rows.iter().map(|row| row.copies as u64).sum());
        let mut components = Record::new();
        for (component, own) in designed.project.components.iter().zip(&dealt.components) {
            // A name such as `gold-coins` is no identifier in an expression, so it is also known as `gold_coins`.
            for name in component.name().into_iter().flat_map(|name| [name.into(), field_name(name)]) {
                components.entry(name).or_insert(Field::record([(PIECES, pieces(&dealt.rows[own.rows.clone()]))]));
            }
        }
        let mut facts = dealt.facts.clone();
        if let Some(Field::Record(deck)) = facts.get_mut(DECK) {
            Arc::make_mut(deck).insert(PIECES.into(), pieces(&dealt.rows));
        }
        if !components.is_empty() {
            facts.insert(COMPONENT.into(), Field::Record(Arc::new(components)));
        }
        WholeGame { designed, job, dealt, all_sets: OnceLock::new(), facts, pictures: Memo::default() }
    }

    fn side(&self, dealt: &DealtRows, row: usize, face: Face) -> Arc<Scene> {
        let piece = dealt.piece(row);
        Arc::new(self.design().draw(face, piece, &self.design().components[piece.component].trim, self.job).scene)
    }

    /// Finds a piece's row among the printed sets, or else among all sets.
    fn find(&self, name: &str) -> Result<(&DealtRows, usize), Problem> {
        let project = &self.designed.project;
        if let Ok(row) = project.find(self.dealt, name) {
            return Ok((self.dealt, row));
        }
        let selection =
            Selection { is_even: Some(self.dealt.is_even), ..Selection::of_sets(Some(self.dealt.seed), &Set::ALL) };
        let all = self.all_sets.get_or_init(|| project.deal_with_report(&selection, &Report::default()));
        // A component's name means its first piece, which is all that a board has.
        let first_piece =
            project.component_named(name).and_then(|component| all.components[component].rows.clone().next());
        match project.find(all, name).or_else(|problem| first_piece.ok_or(problem)) {
            Ok(row) => Ok((all, row)),
            // The mistake is in the rulebook, so the problem names no place in a table and no setting.
            Err(problem) => Err(Problem { places: Vec::new(), ..problem.about(&[]) }),
        }
    }

    /// Draws the piece of this name, cut out. `NAME/back` is its back, unless a piece has that very name.
    fn draw(&self, name: &str) -> Result<Arc<Scene>, Problem> {
        let by_whole_name = self.find(name).map(|found| (found, Face::Front));
        let ((dealt, row), face) = match name.strip_suffix(BACK_SUFFIX) {
            Some(front) if by_whole_name.is_err() => (self.find(front)?, Face::Back),
            _ => by_whole_name?,
        };
        let component = &self.design().components[dealt.piece(row).component];
        if face == Face::Back && !component.has_back {
            let message = message!("piece-without-back", "`{piece}` has no back", piece = dealt.rows[row].full_id());
            return Err(Problem::new(message, "show its front, or remove `back = false` from deck.toml"));
        }
        let trim = if face == Face::Back { component.trim.reversed() } else { &component.trim };
        Ok(Arc::new(cut_card(&self.side(dealt, row, face), trim)))
    }

    /// Picks a few pieces of the first deck of cards, or else of the first component.
    fn sample_rows(&self) -> Vec<usize> {
        let components = self.design().components.iter().zip(&self.dealt.components);
        let filled = components.filter(|(_, own)| !own.rows.is_empty());
        let rows = filled.min_by_key(|(component, _)| !component.is_cards()).map(|(_, own)| own.rows.clone());
        let rows = Vec::from_iter(rows.unwrap_or_default());
        match &self.dealt.game {
            Some(game) => game.showcase(&rows, SAMPLE_COUNT),
            None => evenly_picked(&rows, SAMPLE_COUNT),
        }
    }
}

impl Game for WholeGame<'_> {
    fn design(&self) -> &Design {
        &self.designed.design
    }

    fn facts(&self) -> &Record {
        &self.facts
    }

    fn piece(&self, name: &str) -> Result<Arc<Scene>, Problem> {
        Result::clone(&self.pictures.get(name.into(), || self.draw(name.trim())))
    }

    fn samples(&self) -> Vec<Arc<Scene>> {
        let rows = self.sample_rows();
        let has_back = |row: &&usize| self.design().components[self.dealt.piece(**row).component].has_back;
        let backs = rows.iter().filter(has_back).map(|&row| self.side(self.dealt, row, Face::Back));
        backs.chain(rows.iter().map(|&row| self.side(self.dealt, row, Face::Front))).collect()
    }

    fn fanned_pieces(&self) -> Scene {
        let rows = self.sample_rows();
        let faces: Vec<Arc<Scene>> = rows.iter().map(|&row| self.side(self.dealt, row, Face::Front)).collect();
        fan(&faces, &self.design().components[self.dealt.piece(rows[0]).component].trim)
    }
}
