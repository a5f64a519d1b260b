//! One side of a card, laid out and ready to become pixels.

use std::fmt;
use std::sync::Arc;

use super::problem::{Error, Location};
use super::setup::Setup;
use crate::base::limits;
use crate::draw::likeness::likeness;
use crate::draw::render::pixels;
use crate::draw::units::{Mm, Rect, safe_zone};
use crate::layout::{Drawn, Guide};
use crate::print::pictures::png;

/// Something that a deck can draw. A card is known by its place in the deck, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// A card's face.
    Front(usize),
    /// A card's back.
    Back(usize),
    /// The front of the tuck box.
    Box,
    /// The game's rules page.
    Rules,
}

/// An element of a layout, where it lies in a drawing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Element {
    /// With its parents' names, such as `ranking.arrow`.
    pub name: String,
    /// The x and y of its box's corners, clockwise from its own top left.
    pub corners: [[f32; 2]; 4],
    /// Where it is written.
    pub location: Location,
}

/// A place where a card of the game may have a shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// Its x and y.
    pub center: [f32; 2],
    /// That of the smallest shape.
    pub radius: f32,
    /// Whether an action would cover it.
    pub is_low: bool,
    /// Whether this card has a shape there.
    pub is_used: bool,
}

/// A side that has been laid out. Drawing its pixels is the slow part, and is left until they are asked for.
pub struct Drawing {
    setup: Arc<Setup>,
    side: Side,
    drawn: Drawn,
    slots: Vec<Slot>,
    fingerprint: u64,
}

/// Its left, top, width and height.
pub(super) fn measures(rect: Rect) -> [f32; 4] {
    [rect.left, rect.top, rect.width(), rect.height()].map(|length| length.0)
}

impl Drawing {
    pub(super) fn new(setup: Arc<Setup>, side: Side, drawn: Drawn, slots: Vec<Slot>) -> Drawing {
        Drawing { fingerprint: likeness(&drawn.scene), setup, side, drawn, slots }
    }

    /// What it shows.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Its width and height.
    pub fn size(&self) -> [f32; 2] {
        [self.drawn.scene.size.width.0, self.drawn.scene.size.height.0]
    }

    /// The left, top, width and height of the area that no cut can reach.
    pub fn safe_zone(&self) -> [f32; 4] {
        measures(safe_zone(self.drawn.scene.size))
    }

    /// Its layout's elements, in the order drawn.
    pub fn elements(&self) -> Vec<Element> {
        let element = |guide: &Guide| Element {
            name: guide.name.clone(),
            corners: guide.corners.map(|corner| [corner.x.0, corner.y.0]),
            location: Location::of(&guide.place),
        };
        self.drawn.guides.iter().map(element).collect()
    }

    /// The slots of a face of the game, in the order of `slots.toml`. Other sides have none.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// A number that changes whenever its pixels would. It is only good for one build of a program.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// A PNG file of it, at so many dots per inch.
    pub fn png(&self, dpi: f32) -> Result<Vec<u8>, Error> {
        let (width, height) = pixels(self.drawn.scene.size, dpi);
        if !dpi.is_finite() || dpi < 1.0 || limits::too_many_pixels(width, height) {
            let hint = format!("use 1 or more, for at most {} megapixels", limits::MEGAPIXELS);
            return Err(Error::new(format!("this cannot be drawn at {dpi} dpi"), hint));
        }
        let pack = |picture| png::rgb(&picture, dpi);
        self.setup.renderer.packed(&self.drawn.scene, Mm::ZERO, dpi, pack).map_err(Error::of)
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Drawing").field(&self.side).finish()
    }
}
