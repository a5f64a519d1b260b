//! Draws one side of a piece, or the front of the box.

use std::cell::Cell;
use std::sync::Arc;

use super::arrange::Spot;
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

/// A shop's poker card may be this far from ours, and is still the deck's own size.
const SAME_CARD: Mm = Mm(1.0);

/// One row of a component.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    /// The component's place in the project, and the row's in the component.
    pub component: usize,
    pub position: usize,
    pub row: &'a Row,
    /// `deck` and `lookup`, as its layouts see them.
    pub facts: &'a Record,
}

impl<'a> Piece<'a> {
    pub fn scope(self) -> Scope<'a> {
        Scope { row: Some((self.row, self.position)), facts: self.facts, loop_names: Vec::new() }
    }
}

impl Design {
    /// The name of a piece's back, and what tells it from other backs of that name.
    pub fn back_identity(&self, piece: Piece) -> (String, u64) {
        let name = self.layout_name(piece.component, Face::Back, &piece.scope()).unwrap_or_default();
        let values = self.layout(name).map(|layout| row_values(layout, &piece.scope()));
        let is_own = self.repeats_front(piece.component) && values.as_ref().is_some_and(|values| !values.is_empty());
        (if is_own { format!("{}-back", piece.row.id) } else { name.into() }, fingerprint(format!("{values:?}")))
    }

    /// For pieces of a component that are drawn with this `trim`.
    fn surface<'a>(&'a self, component: usize, trim: &'a Trim, layout: &Layout, job: &'a Job) -> Surface<'a> {
        let own = &self.components[component].trim;
        let is_own_size = trim.size.is_near(own.size, SAME_CARD);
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

    /// `trim` is the piece as its front shows it.
    pub fn draw(&self, side: Face, piece: Piece, trim: &Trim, job: &Job) -> Drawn {
        self.draw_with(side, piece, trim, job, self.is_strict)
    }

    /// `is_strict` says whether text below its floor is an error.
    pub fn draw_with(&self, side: Face, piece: Piece, trim: &Trim, job: &Job, is_strict: bool) -> Drawn {
        let (scope, row) = (piece.scope(), (piece.row, piece.position));
        let name = self.layout_name(piece.component, side, &scope);
        let Some((name, layout)) = name.ok().and_then(|name| Some((name, self.layout(name)?))) else {
            return Scene::new(trim.size).into();
        };
        let surface =
            self.surface(piece.component, if side == Face::Back { trim.reversed() } else { trim }, layout, job);
        // Cards share a back if it reads the same values of them, so its chance comes from those alone.
        let (row, seed) = match side {
            Face::Front => (Some(row), row.0.id.clone()),
            Face::Back => {
                let values = row_values(layout, &scope);
                let seed = values.iter().map(Field::to_string).collect::<Vec<_>>().join("\n");
                (Some(row).filter(|_| !values.is_empty()), seed)
            }
        };
        if let Some((row, position)) = row.filter(|(row, _)| side == Face::Front && is_unused(row, layout)) {
            let message =
                message!("blank-layout-fields", "every field that the layout `{layout}` reads is blank", layout = name);
            job.note(
                Problem::warning(message, "fill them in, or choose another layout with `front` in deck.toml"),
                Some((row, position)),
            );
        }
        let surface = Surface { row, seed, is_strict: is_strict && surface.is_own_size, ..surface };
        self.draw_on(&surface, layout, piece.component, piece.facts)
    }

    /// The front of a box for cards with this `trim`. `fan` gives up to so many of them to show on it.
    pub fn draw_box(&self, panel: Size, trim: &Trim, fan: &dyn Fn(usize) -> Scene, facts: &Record, job: &Job) -> Drawn {
        let Some(layout) = self.layout(BOX) else { return Scene::new(panel).into() };
        // One layout serves every box, and is written for the first component of cards.
        let component = self.components.iter().position(|component| component.is_boxed(&component.trim)).unwrap_or(0);
        let for_cards = self.surface(component, trim, layout, job);
        let surface =
            Surface { trim: &Trim::rectangle(panel), size: panel, bleed: Mm::ZERO, fan: Some(fan), ..for_cards };
        self.draw_on(&surface, layout, component, facts)
    }

    fn draw_on(&self, surface: &Surface, layout: &Layout, component: usize, facts: &Record) -> Drawn {
        if surface.job.is_full() {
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
        let evaluator =
            Evaluator { surface, wording: &self.wording, has_markup: self.components[component].has_markup };
        let nodes = [evaluator.background(layout, &scope), evaluator.node(&layout.root, &scope)];
        let (mut scene, mut placer) = (Scene::new(surface.size), Placer { surface, guides: Vec::new() });
        if !surface.is_full() {
            surface.elements.set(0);
            surface.characters.set(0);
            let (card, inherited) = (surface.size.rect(), Inherited::default());
            scene.items =
                nodes.iter().flatten().flat_map(|node| placer.draw(Spot::new(node, card), card, inherited)).collect();
        }
        surface.job.count(surface.elements.get(), surface.characters.get().min(limits::CARD_CHARACTERS));
        let fill = nodes[0].as_ref().and_then(|node| Some(node.values.fill.as_ref()?.plain()));
        let background = fill.map(|fill| Rgb::WHITE.toward(fill.rgb, fill.opacity));
        Drawn { scene, guides: placer.guides, background }
    }
}

/// What a layout reads of a card's row.
fn row_values(layout: &Layout, scope: &Scope) -> Vec<Field> {
    let is_of_row = |input: &&Input| !matches!(input, Input::BuiltIn(_)) && input.name() != INK_FRIENDLY;
    layout.uses().into_iter().map(|(input, _)| input).filter(is_of_row).map(|input| scope.get(input)).collect()
}

/// Whether the layout reads fields, and finds them all blank in this row.
fn is_unused(row: &Row, layout: &Layout) -> bool {
    let mut read = layout.names.iter().filter_map(|name| row.fields.get(name)).peekable();
    read.peek().is_some() && read.all(|field| *field == Field::Blank)
}
