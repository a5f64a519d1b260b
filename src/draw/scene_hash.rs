//! Hashes a Scene, to tell whether two Scenes look the same without drawing them.

use std::hash::{Hash, Hasher};

use tiny_skia::Transform;

use super::gradient::{Gradient, Stop};
use super::outline::Outline;
use super::scene::{Group, Item, Line, Pencil, PencilMark, Picture, Placed, Scene, Text};
use crate::base::fingerprint::PortableHasher;

/// Numbers are rounded to this many steps per unit, since machines differ in the last digit of a sine.
const STEPS_PER_UNIT: f32 = 512.0;

/// Returns a hash that changes whenever the Scene's pixels would. PDFs store the hash, so any change to what is hashed,
/// or to its order, makes every printed piece look changed.
pub fn scene_hash(scene: &Scene) -> u64 {
    let mut hasher = SceneHasher(PortableHasher::default());
    hasher.scene(scene);
    hasher.0.finish()
}

struct SceneHasher(PortableHasher);

impl SceneHasher {
    /// Hashes `rounded` at the precision of [`STEPS_PER_UNIT`], and then `exact` as it is.
    fn add<const N: usize>(&mut self, rounded: [f32; N], exact: impl Hash) {
        (rounded.map(|number| (number * STEPS_PER_UNIT).round() as i32), exact).hash(&mut self.0);
    }

    fn scene(&mut self, Scene { size, items }: &Scene) {
        self.add([size.width.0, size.height.0], items.len());
        for item in items {
            self.item(item);
        }
    }

    fn outline(&mut self, outline: &Outline) {
        let Some(path) = outline.path() else { return };
        for &verb in path.verbs() {
            self.add([], verb as u8);
        }
        for point in path.points() {
            self.add([point.x, point.y], ());
        }
    }

    /// Hashes one item. The patterns name every field, so that a new field cannot be forgotten here.
    fn item(&mut self, item: &Item) {
        self.add([], std::mem::discriminant(item));
        match item {
            Item::Picture(Picture { art, paint, center, size, turn }) => {
                self.add([center.x.0, center.y.0, size.width.0, size.height.0, *turn], (art.id, paint))
            }
            Item::Pencil(Pencil { points, color, mark }) => {
                for point in points {
                    self.add([point.x.0, point.y.0], ());
                }
                match *mark {
                    PencilMark::Stroke { width, pressure, wobble, seed } => {
                        self.add([width.0, pressure, wobble], (color, seed))
                    }
                    PencilMark::Hatch { pattern, period } => self.add([period.0], (color, pattern)),
                }
            }
            Item::Line(Line { outline, width, color, dash, has_sharp_corners }) => {
                self.outline(outline);
                let [dash, gap] = dash.unwrap_or_default();
                self.add([width.0, dash.0, gap.0], (color, has_sharp_corners));
            }
            Item::Fill { outline, color } => {
                self.outline(outline);
                self.add([], color);
            }
            Item::Gradient { outline, gradient: Gradient { kind, transform, stops } } => {
                self.outline(outline);
                let Transform { sx, kx, ky, sy, tx, ty } = *transform;
                self.add([sx, kx, ky, sy, tx, ty], (kind, stops.len()));
                for Stop { offset, color, opacity } in stops.iter() {
                    self.add([*offset, *opacity], color);
                }
            }
            Item::Text(Text { run, origin, size, color, rim, is_squeezed: _, is_invisible }) => {
                for glyph in &run.glyphs {
                    self.add([glyph.x, glyph.y], glyph.id);
                }
                let rim = rim.map(|(color, width)| (color, width.to_bits()));
                self.add(
                    [origin.x.0, origin.y.0, size.0, run.thickening, run.slant],
                    (run.font.id(), color, rim, is_invisible),
                );
            }
            Item::Scene(Placed { scene, center, scale, turn }) => {
                self.add([center.x.0, center.y.0, *scale, *turn], ());
                self.scene(scene);
            }
            Item::Group(Group { items, transform: Transform { sx, kx, ky, sy, tx, ty }, clip, opacity }) => {
                self.add([*sx, *kx, *ky, *sy, *tx, *ty, *opacity], (items.len(), clip.is_some()));
                if let Some(clip) = clip {
                    self.outline(clip);
                }
                for item in items {
                    self.item(item);
                }
            }
        }
    }
}
