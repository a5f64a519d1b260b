//! The state of one side of one card while it is drawn, and the result of drawing it.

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
    /// The box's corners on the card, clockwise from its own top left.
    pub corners: [Point; 4],
    /// Only an element with `arrange = "slots"` has a slot area.
    pub slots: Option<SlotArea>,
    /// Where the element's table starts in the layout file.
    pub place: Place,
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub geometry: BoxGeometry,
}

/// What the editor needs to turn a gesture on the card into a box's keys.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "editor"), expect(dead_code))]
pub struct BoxGeometry {
    /// The box in its parent's coordinates, before it is turned.
    pub rect: Rect,
    /// The part of `rect` inside the padding, where the picture and the children lie.
    pub room: Rect,
    /// The rectangle that the box is measured in. It is `None` if a row or a column places the box.
    pub frame: Option<Rect>,
    /// The degrees by which a slot or a scatter has turned `frame`.
    pub lean: f32,
    /// Maps the parent's coordinates to the card's.
    pub parent_to_card: Transform,
    /// Maps the element's coordinates to the card's, including its own turn and flip.
    pub to_card: Transform,
    /// How much larger the card is than the one that the layout was written for.
    pub scale: f32,
    pub picture: Option<PictureView>,
}

/// How an element shows its picture.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "editor"), expect(dead_code))]
pub struct PictureView {
    pub proportions: Size,
    pub focus: [f32; 2],
    pub zoom: f32,
}

/// The rectangles that place the children of an element with `arrange = "slots"`.
#[derive(Clone, Copy)]
pub struct SlotArea {
    /// The parent's room. Without padding, the slots' places are fractions of it.
    pub parent: Rect,
    /// The element's own box, where its children must stay.
    pub field: Rect,
    /// `parent`, shrunk by the element's padding. The slots' places are fractions of it.
    pub slot_frame: Rect,
}

/// One side of a piece after it has been drawn.
pub struct Drawn {
    pub scene: Scene,
    pub guides: Vec<Guide>,
    /// The layout's background as one color. It is `None` if the layout has none, or has a picture.
    pub background: Option<Rgb>,
}

impl From<Scene> for Drawn {
    fn from(scene: Scene) -> Drawn {
        Drawn { scene, guides: Vec::new(), background: None }
    }
}

/// What all the elements of one side share while they are evaluated and drawn.
pub struct Surface<'a> {
    pub job: &'a Job,
    pub assets: &'a Assets,
    /// The card's row and its position. The box has none, nor has a back that reads nothing from its row.
    pub row: Option<(&'a Row, usize)>,
    /// The seed for a scatter's places and for `random`.
    pub seed: String,
    /// The piece's cut as this side shows it, or the panel of the tuck box.
    pub trim: &'a Trim,
    /// The size of the trim's bounding box.
    pub size: Size,
    pub bleed: Mm,
    /// How much larger the card is than the one that the layout was written for.
    pub scale: f32,
    /// The card has the deck's own size.
    pub is_own_size: bool,
    /// Text that has to shrink below its `smallest` is an error, not a warning.
    pub is_strict: bool,
    /// Draws a fan of up to the given number of cards. Only the tuck box has this.
    pub fan: Option<&'a dyn Fn(usize) -> Scene>,
    /// How many elements have been evaluated or drawn.
    pub elements: Cell<usize>,
    /// How many characters of text have been evaluated or drawn.
    pub characters: Cell<usize>,
}

impl Surface<'_> {
    /// Notes a problem of this card.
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

    /// Counts one more element, and returns whether the card is still within its limit. The first element over the
    /// limit is noted.
    pub fn count_element(&self, element: &Element) -> bool {
        self.elements.set(self.elements.get() + 1);
        if self.elements.get() == limits::DRAWN_ELEMENTS + 1 {
            let message = message!(
                "too-many-drawn-elements",
                "a card is over the limit of {limit} elements, with every repeat",
                limit = limits::DRAWN_ELEMENTS
            );
            self.note(Problem::new(message, "repeat fewer, or put fewer loops inside one another").at(&element.place));
        }
        !self.is_over_limit()
    }

    /// Counts more characters, and returns whether the card is still within its limit. The first text over the limit is
    /// noted, at `origin`, the cell that it comes from.
    pub fn count_text(&self, count: usize, origin: Option<&Origin>, place: &Place) -> bool {
        let before = self.characters.replace(self.characters.get().saturating_add(count));
        if self.characters.get() > limits::CARD_CHARACTERS && before <= limits::CARD_CHARACTERS {
            self.note(blamed(text_too_long(), origin).at(place));
        }
        self.characters.get() <= limits::CARD_CHARACTERS
    }

    /// Returns whether the card is over its limit of elements.
    pub fn is_over_limit(&self) -> bool {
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

/// What an element inherits from its ancestors.
#[derive(Clone, Copy, Default)]
pub struct Inherited {
    /// Maps the element's coordinates to the card's.
    pub to_card: Transform,
    /// The element is repeated by `each`, so a cutout is sized to look as heavy as the others.
    pub is_repeated: bool,
    /// The element is in a tile of a pattern, which is meant to run over the edges.
    pub is_tile: bool,
    /// The element or one of its ancestors has `flip`.
    pub is_flipped: bool,
    /// The shadow of a parent that draws nothing to cast it.
    pub shadow: Option<Shadow>,
    /// What runs into the bleed runs this much further, so that its shadow shows no end.
    pub overhang: Mm,
}

impl Inherited {
    /// Maps a rectangle on the card to the element's own coordinates. Returns `None` if the element is on a slant.
    pub fn local(&self, on_card: Rect) -> Option<Rect> {
        let Transform { sx, kx, .. } = self.to_card;
        let is_axis_aligned = sx == 0.0 || kx == 0.0;
        if is_axis_aligned { Some(mapped_bounds(self.to_card.invert()?, on_card)) } else { None }
    }
}
