//! Judges which of the game's colors a player would call a tinted drawing.

use tiny_skia::Pixmap;

use crate::draw::art::Art;
use crate::draw::color::{FULL_VISION, Lab, Rgb};
use crate::draw::pencil::{Paint, TintMode, apply_paint};
use crate::games::smackshapes::templates::GameDefinition;

/// Art is judged at this size, which has about as much detail as a shape shows across a table.
const GLANCE_PIXELS: f32 = 28.0;
/// At least this share of a drawing must have its card's color.
const MIN_SHARE: f32 = 0.25;
/// A color is still itself this far toward black, and toward white.
const SHADE: f32 = 0.25;
const HIGHLIGHT: f32 = 0.35;
const GRAYS: [Rgb; 5] = [Rgb::BLACK, Rgb([60; 3]), Rgb([120; 3]), Rgb([190; 3]), Rgb::WHITE];
/// In CIELAB. A gray that is this near to one of the colors counts as that color.
const SAME_COLOR_DISTANCE: f32 = 20.0;
/// A pixel that is this far from its nearest color has a color of its own.
const FOREIGN_DISTANCE: f32 = 45.0;

pub struct GamePalette {
    colors: Vec<Rgb>,
    /// Each shade that a pixel may be taken for, with its color's index, or `None` for a gray.
    shades: Vec<(Lab, Option<usize>)>,
}

impl GamePalette {
    pub fn of(game: &GameDefinition) -> GamePalette {
        let colors: Vec<Rgb> = game.colors.iter().map(|color| color.tint.value).collect();
        let of_color = |(i, &color): (usize, &Rgb)| {
            [color, color.toward(Rgb::BLACK, SHADE), color.toward(Rgb::WHITE, HIGHLIGHT)].map(|shade| (shade, Some(i)))
        };
        let grays = GRAYS
            .into_iter()
            .filter(|gray| colors.iter().all(|color| color.distance(*gray, &FULL_VISION) > SAME_COLOR_DISTANCE));
        let shades = colors.iter().enumerate().flat_map(of_color).chain(grays.map(|gray| (gray, None)));
        GamePalette { shades: shades.map(|(shade, color)| (shade.lab(&FULL_VISION), color)).collect(), colors }
    }

    /// Returns those of `colors` that the art does not look like when it is tinted with them.
    pub fn misread(&self, art: &Art, mode: TintMode, colors: impl Iterator<Item = usize>) -> Vec<usize> {
        let size = art.proportions() * GLANCE_PIXELS;
        let Ok(sprite) = art.scaled([size.width, size.height].map(|side| side.0.ceil() as u32)) else {
            return Vec::new();
        };
        colors
            .filter(|&color| {
                !self.reads_as(&apply_paint(sprite.clone(), Paint::tinted(self.colors[color], mode)), color)
            })
            .collect()
    }

    /// Whether enough of a sprite has this color, and no more of it has other colors. Grays count for neither.
    fn reads_as(&self, sprite: &Pixmap, color: usize) -> bool {
        let solid = sprite.pixels().iter().filter(|pixel| pixel.alpha() > u8::MAX / 2).map(|pixel| pixel.demultiply());
        let mut pixels: Vec<[u8; 3]> = solid.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
        pixels.sort_unstable();
        let (mut own, mut foreign) = (0, 0);
        for same in pixels.chunk_by(|a, b| a == b) {
            let seen = Rgb(same[0]).lab(&FULL_VISION);
            let distances = self.shades.iter().map(|&(shade, index)| (seen.distance(shade), index));
            // Two colors that are the same have a warning of their own.
            let is_own = |index: usize| self.colors[index] == self.colors[color];
            match distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((distance, Some(index))) if distance < FOREIGN_DISTANCE && is_own(index) => own += same.len(),
                Some((distance, None)) if distance < FOREIGN_DISTANCE => {}
                _ => foreign += same.len(),
            }
        }
        own as f32 >= pixels.len() as f32 * MIN_SHARE && own >= foreign
    }
}
