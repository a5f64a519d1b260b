//! Draws one side of a piece, or the front of the box.

use std::cell::Cell;
use std::sync::Arc;

use super::arrange::ChildBox;
use super::design::{BOX, Design, Face};
use super::evaluate::Evaluator;
use super::expression::{INK_FRIENDLY, Input, Scope};
use super::job::Job;
use super::placer::Placer;
use super::read::Layout;
use super::surface::{Drawn, Inherited, Surface};
use crate::base::fingerprint::fingerprint;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::facts::DECK;
use crate::deck::field::{Field, Record};
use crate::deck::row::Row;
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Size};

/// A print shop's card may differ from the deck's by this much, and still counts as the deck's own size.
const SIZE_TOLERANCE: Mm = Mm(1.0);

/// One row of a component.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    /// The index of the component in the project.
    pub component: usize,
    /// The index of the row in its component.
    pub position: usize,
    pub row: &'a Row,
    /// `deck` and `lookup`, as the piece's layouts see them.
    pub facts: &'a Record,
}

impl<'a> Piece<'a> {
    pub fn scope(self) -> Scope<'a> {
        Scope { row: Some((self.row, self.position)), facts: self.facts, loop_names: Vec::new() }
    }
}

impl Design {
    /// Returns the name of a piece's back, and a hash that tells it from other backs of that name.
    pub fn back_identity(&self, piece: Piece) -> (String, u64) {
        // The name is empty if the layout is missing, which `check_names` reports.
        let name = self.layout_name(piece.component, Face::Back, &piece.scope()).unwrap_or_default();
        let values = self.layout(name).map(|layout| row_values(layout, &piece.scope()));
        let is_own = self.repeats_front(piece.component) && values.as_ref().is_some_and(|values| !values.is_empty());
        let name = if is_own { format!("{}-back", piece.row.id) } else { name.into() };
        (name, fingerprint(format!("{values:?}")))
    }

    /// Returns a surface with no row yet, for pieces of a component that are drawn with this `trim`.
    fn surface<'a>(&'a self, component: usize, trim: &'a Trim, layout: &Layout, job: &'a Job) -> Surface<'a> {
        let own = &self.components[component].trim;
        let is_own_size = trim.size.is_near(own.size, SIZE_TOLERANCE);
        Surface {
            job,
            assets: &self.assets,
            row: None,
            seed: String::new(),
            trim,
            size: trim.size,
            bleed: job.settings.bleed,
            scale: layout.size.map_or(own.size, |size| own.cut.bounds(size)).scale_to_fit(trim.size),
            is_own_size,
            is_strict: self.is_strict && is_own_size,
            fan: None,
            elements: Cell::new(0),
            characters: Cell::new(0),
        }
    }

    /// Draws one side of a piece, and notes its problems in `job`. `trim` is the piece's cut as seen from the front.
    pub fn draw(&self, side: Face, piece: Piece, trim: &Trim, job: &Job) -> Drawn {
        self.draw_with_strictness(side, piece, trim, job, self.is_strict)
    }

    /// Draws like [`Design::draw`], but `is_strict` says whether text that does not fit is an error.
    pub fn draw_with_strictness(&self, side: Face, piece: Piece, trim: &Trim, job: &Job, is_strict: bool) -> Drawn {
        let scope = piece.scope();
        // A layout that is missing or unreadable is reported elsewhere, and leaves a blank side.
        let Ok(name) = self.layout_name(piece.component, side, &scope) else { return Scene::new(trim.size).into() };
        let Some(layout) = self.layout(name) else { return Scene::new(trim.size).into() };
        let surface =
            self.surface(piece.component, if side == Face::Back { trim.reversed() } else { trim }, layout, job);
        let (row, seed) = match side {
            Face::Front => (scope.row, piece.row.id.clone()),
            Face::Back => {
                // Cards share a back if it reads the same values from them, so its seed comes from those values alone.
                let values = row_values(layout, &scope);
                let seed = values.iter().map(Field::to_string).collect::<Vec<_>>().join("\n");
                (if values.is_empty() { None } else { scope.row }, seed)
            }
        };
        if side == Face::Front && reads_only_blanks(piece.row, layout) {
            let message =
                message!("blank-layout-fields", "every field that the layout `{layout}` reads is blank", layout = name);
            job.note(
                Problem::warning(message, "fill them in, or choose another layout with `front` in deck.toml"),
                row,
            );
        }
        let surface = Surface { row, seed, is_strict: is_strict && surface.is_own_size, ..surface };
        self.draw_on(&surface, layout, piece.component, piece.facts)
    }

    /// Draws the front of a tuck box for cards with this `trim`. `fan(n)` gives a fan of up to `n` cards to show on it.
    pub fn draw_box(&self, panel: Size, trim: &Trim, fan: &dyn Fn(usize) -> Scene, facts: &Record, job: &Job) -> Drawn {
        let Some(layout) = self.layout(BOX) else { return Scene::new(panel).into() };
        // One layout serves every box, and is written for the first component of cards.
        let component = self.components.iter().position(|component| component.is_boxed(&component.trim)).unwrap_or(0);
        let for_cards = self.surface(component, trim, layout, job);
        let surface =
            Surface { trim: &Trim::rectangle(panel), size: panel, bleed: Mm::ZERO, fan: Some(fan), ..for_cards };
        self.draw_on(&surface, layout, component, facts)
    }

    /// Evaluates a layout, and then draws it.
    fn draw_on(&self, surface: &Surface, layout: &Layout, component: usize, facts: &Record) -> Drawn {
        if surface.job.is_over_limit() {
            return Scene::new(surface.size).into();
        }
        let mut facts = facts.clone();
        facts.insert(INK_FRIENDLY.into(), Field::Flag(surface.job.settings.ink_friendly));
        if surface.job.hides_version
            && let Some(Field::Record(deck)) = facts.get_mut(DECK)
        {
            Arc::make_mut(deck).insert("version".into(), Field::Blank);
        }
        let scope = Scope { row: surface.row, facts: &facts, loop_names: Vec::new() }.seeded(&surface.seed);
        let evaluator = Evaluator {
            surface,
            text_settings: &self.text_settings,
            has_markup: self.components[component].has_markup,
        };
        let background_node = evaluator.background(layout, &scope);
        let root_node = evaluator.node(&layout.root, &scope);
        let mut scene = Scene::new(surface.size);
        let mut placer = Placer { surface, guides: Vec::new() };
        if !surface.is_over_limit() {
            // Drawing counts again from zero, since a pattern draws one node many times.
            surface.elements.set(0);
            surface.characters.set(0);
            let card = surface.size.rect();
            for node in background_node.iter().chain(&root_node) {
                scene.items.extend(placer.draw(ChildBox::new(node, card), card, Inherited::default()));
            }
        }
        surface.job.add_to_totals(surface.elements.get(), surface.characters.get().min(limits::CARD_CHARACTERS));
        let fill = background_node.as_ref().and_then(|node| Some(node.values.fill.as_ref()?.plain()));
        let background = fill.map(|fill| Rgb::WHITE.toward(fill.rgb, fill.opacity));
        Drawn { scene, guides: placer.guides, background }
    }
}

/// Returns the values that a layout reads from a card's row.
fn row_values(layout: &Layout, scope: &Scope) -> Vec<Field> {
    let is_of_row = |input: &&Input| !matches!(input, Input::BuiltIn(_)) && input.name() != INK_FRIENDLY;
    layout.uses().into_iter().map(|(input, _)| input).filter(is_of_row).map(|input| scope.get(input)).collect()
}

/// Returns whether the layout reads fields, and finds them all blank in this row.
fn reads_only_blanks(row: &Row, layout: &Layout) -> bool {
    let mut read = layout.names.iter().filter_map(|name| row.fields.get(name)).peekable();
    read.peek().is_some() && read.all(|field| *field == Field::Blank)
}
