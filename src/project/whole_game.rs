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
/// So many pieces show a game's look.
const SAMPLES: usize = 3;

pub struct WholeGame<'a> {
    designed: &'a DesignedProject,
    job: &'a Job,
    /// Every component, in the sets that are printed. This is what is counted.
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
            // A name such as `gold-coins` is no word to an expression, so it is also known as `gold_coins`.
            for name in component.name().into_iter().flat_map(|name| [name.into(), field_name(name)]) {
                components.entry(name).or_insert(Field::record([(PIECES, pieces(&dealt.rows[own.rows.clone()]))]));
            }
        }
        let mut facts = dealt.facts.clone();
        if let Some(Field::Record(deck)) = facts.get_mut(DECK) {
            Arc::make_mut(deck).insert(PIECES.into(), pieces(&dealt.rows));
        }
        facts.extend((!components.is_empty()).then(|| (COMPONENT.into(), Field::Record(Arc::new(components)))));
        WholeGame { designed, job, dealt, all_sets: OnceLock::new(), facts, pictures: Memo::default() }
    }

    fn side(&self, dealt: &DealtRows, row: usize, face: Face) -> Arc<Scene> {
        let piece = dealt.piece(row);
        Arc::new(self.design().draw(face, piece, &self.design().components[piece.component].trim, self.job).scene)
    }

    fn find(&self, name: &str) -> Result<(&DealtRows, usize), Problem> {
        let project = &self.designed.project;
        project.find(self.dealt, name).map(|row| (self.dealt, row)).or_else(|_| {
            let all =
                Selection { is_even: Some(self.dealt.is_even), ..Selection::of_sets(Some(self.dealt.seed), &Set::ALL) };
            let all = self.all_sets.get_or_init(|| project.deal_with_report(&all, &Report::default()));
            // A component's name means its first piece, which is all that a board has.
            let first = project.component_named(name).map(|component| all.components[component].rows.clone());
            let found =
                project.find(all, name).or_else(|problem| first.and_then(|mut rows| rows.next()).ok_or(problem));
            Ok((all, found.map_err(|problem| Problem { places: Vec::new(), ..problem.about(&[]) })?))
        })
    }

    fn draw(&self, name: &str) -> Result<Arc<Scene>, Problem> {
        let whole = self.find(name).map(|found| (found, Face::Front));
        let ((dealt, row), face) = match name.strip_suffix(BACK_SUFFIX) {
            Some(front) if whole.is_err() => (self.find(front)?, Face::Back),
            _ => whole?,
        };
        let component = &self.design().components[dealt.piece(row).component];
        if face == Face::Back && !component.has_back {
            let message = message!("piece-without-back", "`{piece}` has no back", piece = dealt.rows[row].full_id());
            return Err(Problem::new(message, "show its front, or remove `back = false` from deck.toml"));
        }
        let trim = if face == Face::Back { component.trim.reversed() } else { &component.trim };
        Ok(Arc::new(cut_card(&self.side(dealt, row, face), trim)))
    }

    /// A few pieces of the first deck of cards, or else of the first component.
    fn shown_off(&self) -> Vec<usize> {
        let components = self.design().components.iter().zip(&self.dealt.components);
        let filled = components.filter(|(_, own)| !own.rows.is_empty());
        let rows = filled.min_by_key(|(component, _)| !component.is_cards()).map(|(_, own)| own.rows.clone());
        let rows = Vec::from_iter(rows.unwrap_or_default());
        self.dealt.game.as_ref().map_or_else(|| evenly_picked(&rows, SAMPLES), |game| game.showcase(&rows, SAMPLES))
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
        let rows = self.shown_off();
        let has_back = |row: &&usize| self.design().components[self.dealt.piece(**row).component].has_back;
        let backs = rows.iter().filter(has_back).map(|&row| self.side(self.dealt, row, Face::Back));
        backs.chain(rows.iter().map(|&row| self.side(self.dealt, row, Face::Front))).collect()
    }

    fn hand(&self) -> Scene {
        let rows = self.shown_off();
        let faces: Vec<Arc<Scene>> = rows.iter().map(|&row| self.side(self.dealt, row, Face::Front)).collect();
        fan(&faces, &self.design().components[self.dealt.piece(rows[0]).component].trim)
    }
}
