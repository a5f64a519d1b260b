//! The game's shapes and icons on its pages: in full color, or hatched to save ink.

use crate::draw::lettering::IconSpot;
use crate::draw::pencil::{Hatch, Paint, TintMode};
use crate::draw::scene::{Item, Picture, Scene};
use crate::draw::units::{Mm, Point};
use crate::games::smackshapes::templates::{GameDefinition, Symbol};
use crate::layout::Assets;

/// Makes the game's pictures. A method returns `None` for missing art, which has been reported already.
#[derive(Clone, Copy)]
pub struct Sprites<'a> {
    pub game: &'a GameDefinition,
    pub assets: &'a Assets,
    pub ink_friendly: bool,
}

impl Sprites<'_> {
    fn paint(&self, color: usize, mode: TintMode, repeats: u8) -> Paint {
        let tint = self.game.colors[color].tint.value;
        if self.ink_friendly { Paint::hatched(tint, mode, Hatch(color), repeats) } else { Paint::tinted(tint, mode) }
    }

    pub fn cutout(&self, path: &str, center: Point, size: Mm) -> Option<Picture> {
        Some(Picture::new(self.assets.pictures.get(path, true).ok()?, center, size))
    }

    /// Returns an upright shape. Without a color, it looks as it does in a card's ranking.
    pub fn shape(&self, shape: usize, color: Option<usize>, center: Point, size: Mm) -> Option<Picture> {
        let paint =
            color.map_or(Paint::EMBLEM, |color| self.paint(color, self.game.shapes[shape].tint, Hatch::ON_SHAPE));
        Some(Picture { paint, ..self.cutout(&self.game.default_art(shape, color.unwrap_or(0)), center, size)? })
    }

    pub fn swatch(&self, color: usize, center: Point, size: Mm) -> Option<Picture> {
        Some(Picture {
            paint: self.paint(color, TintMode::Multiply, Hatch::ON_ICON),
            ..self.cutout(&Symbol::Swatch.path(), center, size)?
        })
    }

    /// Draws the icons that a paragraph left room for.
    pub fn icons(&self, scene: &mut Scene, spots: Vec<IconSpot>) {
        let picture = |spot: IconSpot| Some(spot.picture(spot.art(&self.assets.pictures).ok()?, self.ink_friendly));
        scene.items.extend(spots.into_iter().filter_map(picture).map(Item::Picture));
    }
}
