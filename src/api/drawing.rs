//! One side of a card, laid out and ready to become pixels.

use std::fmt;
use std::sync::Arc;

use super::problem::{Error, Location};
use super::setup::Setup;
use crate::base::fingerprint::fingerprint;
use crate::base::limits;
use crate::base::message::message;
use crate::draw::render::pixels;
use crate::draw::scene::Scene;
use crate::draw::scene_hash::scene_hash;
use crate::draw::trim::Trim;
use crate::draw::units::{self, Mm, safe_zone};
use crate::games::smackshapes::dealt::SlotGuide;
use crate::layout::{Drawn, Guide};
use crate::print::pictures::png::{self, Colors, PictureSpec};

/// Something that a deck can draw. A card is known by its index in the deck, from 0.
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
    /// A page of the rulebook, from 0.
    Rulebook(usize),
}

/// An element of a layout, where it lies in a drawing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Element {
    /// The element's name after those of its ancestors, such as `ranking.arrow`.
    pub name: String,
    /// The x and y of its box's corners, clockwise from its own top left.
    pub corners: [[f32; 2]; 4],
    /// Where the element is written in its layout.
    pub location: Location,
}

/// An upright rectangle in a drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rect {
    /// The distance from the drawing's left edge.
    pub left: f32,
    /// The distance from the drawing's top edge.
    pub top: f32,
    /// The extent to the right.
    pub width: f32,
    /// The extent downward.
    pub height: f32,
}

impl Rect {
    pub(crate) fn of(rect: units::Rect) -> Rect {
        Rect { left: rect.left.0, top: rect.top.0, width: rect.width().0, height: rect.height().0 }
    }
}

/// A side that has been laid out. Drawing its pixels is the slow part, and is left until they are asked for.
pub struct Drawing {
    setup: Arc<Setup>,
    side: Side,
    scene: Arc<Scene>,
    guides: Vec<Guide>,
    trim: Trim,
    /// The slots for shapes, if this is the face of a Smackshapes card.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) slots: Vec<SlotGuide>,
    fingerprint: u64,
}

impl Drawing {
    /// Wraps a side that has been laid out. `trim` is `None` for a side that is no piece, such as a page.
    pub(super) fn new(
        setup: Arc<Setup>,
        side: Side,
        drawn: Drawn,
        trim: Option<&Trim>,
        slots: Vec<SlotGuide>,
    ) -> Drawing {
        let Drawn { scene, guides, .. } = drawn;
        let trim = trim.cloned().unwrap_or_else(|| Trim::rectangle(scene.size));
        let fingerprint = fingerprint((scene_hash(&scene), trim.silhouette(Mm::ZERO).map(|outline| outline.to_svg())));
        Drawing { setup, side, scene: Arc::new(scene), guides, trim, slots, fingerprint }
    }

    /// Returns the side that the drawing shows.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Returns the width and the height.
    pub fn size(&self) -> [f32; 2] {
        [self.scene.size.width.0, self.scene.size.height.0]
    }

    /// Returns the cut line as the `d` of an SVG path, or `None` for a rectangle with square corners.
    pub fn cut(&self) -> Option<String> {
        self.trim.silhouette(Mm::ZERO).map(|outline| outline.to_svg())
    }

    /// Returns the area that no cut can reach. If the cut is no rectangle, that area lies as far inside the cut as this
    /// rectangle lies inside the drawing.
    pub fn safe_zone(&self) -> Rect {
        Rect::of(safe_zone(self.scene.size))
    }

    /// Returns the layout's elements, in the order drawn.
    pub fn elements(&self) -> Vec<Element> {
        let element = |guide: &Guide| Element {
            name: guide.name.clone(),
            corners: guide.corners.map(|corner| [corner.x.0, corner.y.0]),
            location: Location::of(&guide.place),
        };
        self.guides.iter().map(element).collect()
    }

    /// Returns a hash that changes whenever the pixels would. Compare it only within one build of a program.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Renders a PNG file at `dpi` dots per inch. It is transparent outside the cut.
    pub fn png(&self, dpi: f32) -> Result<Vec<u8>, Error> {
        let (width, height) = pixels(self.scene.size, dpi);
        if !dpi.is_finite() || dpi < 1.0 || limits::too_many_pixels(width, height) {
            let hint = format!("use 1 or more, for at most {} megapixels", limits::MEGAPIXELS);
            return Err(Error::new(message!("bad-dpi", "this cannot be drawn at {dpi} dpi", dpi), hint));
        }
        let picture =
            PictureSpec { scene: self.scene.clone(), bleed: Mm::ZERO, dpi, clip: self.trim.silhouette(Mm::ZERO) };
        png::draw(&self.setup.renderer, &picture, Colors::Rgb).map_err(Error::of)
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Drawing").field(&self.side).finish()
    }
}
