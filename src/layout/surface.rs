//! One side of one card while it is drawn, and what comes of that.

use std::cell::Cell;

use tiny_skia::Transform;

use super::assets::Assets;
use super::job::{Job, Overflow};
use super::read::Element;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::deck::row::{Origin, Row, blamed};
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::shadow::Shadow;
use crate::draw::transform::mapped_bounds;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect, Size};

/// An element's box, for the preview and for checks.
#[derive(Clone)]
pub struct Guide {
    pub name: String,
    /// On the card, clockwise from its own top left.
    pub corners: [Point; 4],
    pub slots: Option<SlotArea>,
    /// Where its table starts.
    pub place: Place,
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub geometry: BoxGeometry,
}

/// What it takes to turn a gesture on the card into a box's keys.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "page"), expect(dead_code))]
pub struct BoxGeometry {
    /// In its parent's millimeters, before it is turned.
    pub rect: Rect,
    /// The same inside its padding, where its picture and its children lie.
    pub room: Rect,
    /// What its box is measured in, unless a row or a column places it.
    pub frame: Option<Rect>,
    /// The degrees by which a slot or a scatter has turned that frame.
    pub lean: f32,
    pub parent_to_card: Transform,
    /// With its own turn and flip.
    pub to_card: Transform,
    /// How much larger the card is than the one that its lengths are written for.
    pub scale: f32,
    pub picture: Option<PictureView>,
}

/// How an element shows its picture.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "page"), expect(dead_code))]
pub struct PictureView {
    pub proportions: Size,
    pub focus: [f32; 2],
    pub zoom: f32,
}

#[derive(Clone, Copy)]
pub struct SlotArea {
    /// What the slots are fractions of, and where the children must stay.
    pub parent: Rect,
    pub field: Rect,
    /// The parent, as the element's padding draws it in.
    pub slot_frame: Rect,
}

pub struct Drawn {
    pub scene: Scene,
    pub guides: Vec<Guide>,
    /// The layout's background, as one color, unless that is a picture.
    pub background: Option<Rgb>,
}

impl From<Scene> for Drawn {
    fn from(scene: Scene) -> Drawn {
        Drawn { scene, guides: Vec::new(), background: None }
    }
}

pub struct Surface<'a> {
    pub job: &'a Job,
    pub assets: &'a Assets,
    pub row: Option<(&'a Row, usize)>,
    /// What a scatter's places and random numbers come from.
    pub seed: String,
    /// The piece as this side shows it, or the box's panel, and its bounding box.
    pub trim: &'a Trim,
    pub size: Size,
    pub bleed: Mm,
    /// How much larger the card is than the one that the layout was written for.
    pub scale: f32,
    /// The card has the deck's own size.
    pub is_own_size: bool,
    /// Text below its floor is an error, not a warning.
    pub is_strict: bool,
    /// Fans out up to so many cards, to show on a box. A card has none.
    pub fan: Option<&'a dyn Fn(usize) -> Scene>,
    /// How many elements have been worked out or drawn.
    pub elements: Cell<usize>,
    /// The same for their text.
    pub characters: Cell<usize>,
}

impl Surface<'_> {
    pub fn note(&self, problem: Problem) {
        self.job.note(problem, self.row);
    }

    /// Notes that an element's contents do not fit it. `origin` is the cell that they come from.
    pub fn note_overflow(&self, problem: Problem, element: &Element, origin: Option<&Origin>) {
        self.job.note_overflow(Overflow {
            problem: problem.clone(),
            element: element.name.clone(),
            origin: origin.cloned(),
        });
        self.note(problem);
    }

    /// Counts one more element, and says whether there is room for it.
    pub fn admit(&self, element: &Element) -> bool {
        self.elements.set(self.elements.get() + 1);
        if self.elements.get() == limits::DRAWN_ELEMENTS + 1 {
            let message = message!(
                "too-many-drawn-elements",
                "a card is over the limit of {limit} elements, with every repeat",
                limit = limits::DRAWN_ELEMENTS
            );
            self.note(Problem::new(message, "repeat fewer, or put fewer loops inside one another").at(&element.place));
        }
        !self.is_full()
    }

    /// The same for text. `origin` is the cell that it comes from.
    pub fn admit_text(&self, count: usize, origin: Option<&Origin>, place: &Place) -> Option<()> {
        let before = self.characters.replace(self.characters.get().saturating_add(count));
        if self.characters.get() > limits::CARD_CHARACTERS && before <= limits::CARD_CHARACTERS {
            self.note(blamed(text_too_long(), origin).at(place));
        }
        (self.characters.get() <= limits::CARD_CHARACTERS).then_some(())
    }

    pub fn is_full(&self) -> bool {
        self.elements.get() > limits::DRAWN_ELEMENTS
    }
}

/// Returns the error for text that is over [`limits::CARD_CHARACTERS`].
pub fn text_too_long() -> Problem {
    let message = message!(
        "card-text-too-long",
        "a card's text is over the limit of {limit} characters",
        limit = limits::CARD_CHARACTERS
    );
    Problem::new(message, "shorten it, or repeat it less often")
}

/// What an element takes over from those around it.
#[derive(Clone, Copy, Default)]
pub struct Inherited {
    pub to_card: Transform,
    /// It is one of a list, so a cutout is sized to look as heavy as the others.
    pub is_repeated: bool,
    /// It is a tile of a pattern, which is meant to run over the edges.
    pub is_tile: bool,
    /// It or an element around it has `flip`.
    pub is_flipped: bool,
    /// The shadow of a parent that draws nothing to cast it.
    pub shadow: Option<Shadow>,
    /// What runs into the bleed runs this much further, so that its shadow shows no end.
    pub overhang: Mm,
}

impl Inherited {
    /// A rectangle on the card, in the element's own coordinates. `None` if that is on a slant.
    pub fn local(&self, on_card: Rect) -> Option<Rect> {
        let Transform { sx, kx, .. } = self.to_card;
        Some(mapped_bounds(self.to_card.invert()?, on_card)).filter(|_| sx == 0.0 || kx == 0.0)
    }
}
