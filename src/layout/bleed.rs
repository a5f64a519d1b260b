//! Extends the shapes and pictures that touch a piece's edge into the bleed.

use std::sync::Arc;

use tiny_skia::Transform;

use super::surface::{Inherited, Surface};
use crate::draw::art::{Art, RoundCorner};
use crate::draw::outline::Outline;
use crate::draw::polygon::Polygon;
use crate::draw::scene::{Group, Item, Placed, Scene};
use crate::draw::transform::mapped_bounds;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect};

/// An edge this close to the card's edge counts as touching it.
const TOUCH_TOLERANCE: Mm = Mm(0.05);
/// Ink goes this much past the bleed, so that its last row of pixels is not half white.
const PAST_BLEED: Mm = Mm(0.3);
/// A mirror image reaches this far under its original, so that no seam shows.
const MIRROR_OVERLAP: Mm = Mm(0.1);
/// A shape or a picture that ends this close to a cut that is no rectangle is meant to reach it.
const NEAR_CUT: Mm = Mm(0.3);
/// A picture's edge is smeared over the bleed in steps of about this width.
const SMEAR_STEP: Mm = Mm(0.6);
const MAX_SMEAR_STEPS: usize = 6;
/// Limits the scale of a smear's copies, since a shape with a thin waist would need huge ones.
const MAX_SMEAR_SCALE: f32 = 2.0;

/// The card's trim and the end of its bleed, in an element's own coordinates.
#[derive(Clone, Copy)]
pub struct BleedEdges {
    trim: Rect,
    pub outer: Rect,
    has_bleed: bool,
    /// The element is not turned, or it is flipped, so its shape may be meant to match the piece's.
    is_upright: bool,
    to_card: Transform,
}

impl BleedEdges {
    /// Returns `None` for an element that gets no bleed: one on a slant, or a tile of a pattern.
    pub fn of(surface: &Surface, inherited: Inherited) -> Option<BleedEdges> {
        let trim = inherited.local(surface.size.rect()).filter(|_| !inherited.is_tile)?;
        Some(BleedEdges {
            trim,
            outer: trim.inset(-surface.bleed - inherited.overhang - PAST_BLEED),
            has_bleed: surface.bleed + inherited.overhang > Mm::ZERO,
            is_upright: inherited.to_card.is_identity() || inherited.is_flipped,
            to_card: inherited.to_card,
        })
    }

    /// Returns whether `rect` covers the bounding box of a piece that is not a rectangle.
    fn fills_shaped_piece(&self, trim: &Trim, rect: Rect) -> bool {
        self.is_upright && !trim.is_rectangle() && rect.contains(self.trim.inset(NEAR_CUT))
    }

    /// Returns whether a shape covers all of a piece that is not a rectangle, as a disc does on a round token.
    pub fn is_cut_covered(&self, trim: &Trim, shape: &Outline) -> bool {
        if !self.fills_shaped_piece(trim, shape.bounds()) {
            return false;
        }
        let shape = Polygon::of(&shape.transformed(self.to_card));
        let mut cut_points = trim.polygon().edges().flat_map(|[from, to]| [from, from.toward(to, 0.5)]);
        cut_points.all(|point| shape.depth(point) > -NEAR_CUT)
    }

    /// Returns the bleed for a picture that fills a piece that is not a rectangle. The bleed is made of ever larger
    /// copies of `items`, which show only past the cut.
    pub fn smeared_past_cut(&self, trim: &Trim, items: &[Item], drawn: Rect) -> Vec<Item> {
        if !self.has_bleed || !self.fills_shaped_piece(trim, drawn) {
            return Vec::new();
        }
        if !self.to_card.is_identity() {
            // The cut is known in the piece's coordinates, so the smear is made there.
            let moved = |items, transform| vec![Item::Group(Group { transform, ..Group::of(items) })];
            let [own_trim, outer, drawn] = [self.trim, self.outer, drawn].map(|rect| mapped_bounds(self.to_card, rect));
            let on_card = BleedEdges { trim: own_trim, outer, to_card: Transform::identity(), ..*self };
            let smear = on_card.smeared_past_cut(trim, &moved(items.into(), self.to_card), drawn);
            return moved(smear, self.to_card.invert().unwrap_or_default());
        }
        let corners: Vec<Point> = trim.polygon().edges().map(|[from, _]| from).collect();
        let center = corners.iter().fold(Point::default(), |sum, &corner| sum + corner * (1.0 / corners.len() as f32));
        let radius = trim.polygon().depth(center).max(SMEAR_STEP);
        let width = self.trim.left - self.outer.left;
        let scale_for = |growth: Mm| (1.0 + growth / radius).min(MAX_SMEAR_SCALE);
        let scene = Arc::new(Scene { size: trim.size, items: items.into() });
        let steps = ((width / SMEAR_STEP).ceil() as usize).min(MAX_SMEAR_STEPS);
        let copy = |step: usize| {
            let scale = scale_for(width * (step as f32 / steps as f32));
            Item::Scene(Placed::new(scene.clone(), center.toward(self.trim.center(), scale)).scaled(scale))
        };
        // The copies reach a little under the picture, so that no seam shows.
        let shrink = scale_for(-NEAR_CUT);
        let inward = Transform::from_translate(center.x.0, center.y.0)
            .pre_scale(shrink, shrink)
            .pre_translate(-center.x.0, -center.y.0);
        let clip = trim.polygon().surroundings(self.outer.inset(-width)).transformed(inward);
        vec![Item::Group(Group { clip: Some(clip), ..Group::of((1..=steps).rev().map(copy).collect()) })]
    }

    /// Returns patches of color to put under the transparent round corners of a picture that fills the card. Without
    /// them, each corner and its mirror images would leave a star-shaped hole.
    pub fn corner_patches(&self, trim: &Trim, art: &Art, drawn: Rect, shown: Rect) -> Vec<Item> {
        if !self.has_bleed || !trim.is_rectangle() || !drawn.intersection(shown).contains(self.trim.inset(NEAR_CUT)) {
            return Vec::new();
        }
        let patch = |corner: &RoundCorner| {
            let x = if corner.is_right { drawn.right } else { drawn.left };
            let y = if corner.is_bottom { drawn.bottom } else { drawn.top };
            let across = drawn.width() * corner.reach[0];
            let down = drawn.height() * corner.reach[1];
            let tips = [(x - across, y), (x, y - down), (x + across, y), (x, y + down)];
            Item::Fill { outline: Outline::of_loops([tips.map(|(x, y)| Point::new(x, y)).into()]), color: corner.color }
        };
        art.round_corners().iter().map(patch).collect()
    }

    /// Returns `rect` with each side that touches the card's edge moved to the end of the bleed.
    pub fn extended(&self, rect: Rect) -> Rect {
        let near = self.trim.inset(TOUCH_TOLERANCE);
        let outer = self.outer.union(rect);
        Rect {
            left: if rect.left <= near.left { outer.left } else { rect.left },
            top: if rect.top <= near.top { outer.top } else { rect.top },
            right: if rect.right >= near.right { outer.right } else { rect.right },
            bottom: if rect.bottom >= near.bottom { outer.bottom } else { rect.bottom },
        }
    }

    /// Returns the transforms that mirror `drawn` across each side and corner where it falls short of `wanted`.
    pub fn mirrors(&self, drawn: Rect, wanted: Rect) -> Vec<Transform> {
        let wanted = wanted.intersection(self.outer.inset(PAST_BLEED)).inset(TOUCH_TOLERANCE);
        // Gives a scale and a translation for each mirror along one axis, and then those of the original.
        let along_axis = |low: Mm, high: Mm, needs_low: bool, needs_high: bool| {
            let mut copies = Vec::new();
            for (is_needed, mirror_line) in
                [(needs_low, low + MIRROR_OVERLAP / 2.0), (needs_high, high - MIRROR_OVERLAP / 2.0)]
            {
                if is_needed && self.has_bleed {
                    copies.push((-1.0, 2.0 * mirror_line.0));
                }
            }
            copies.push((1.0, 0.0));
            copies
        };
        let across = along_axis(drawn.left, drawn.right, drawn.left > wanted.left, drawn.right < wanted.right);
        let down = along_axis(drawn.top, drawn.bottom, drawn.top > wanted.top, drawn.bottom < wanted.bottom);
        let all = across
            .iter()
            .flat_map(|&(sx, tx)| down.iter().map(move |&(sy, ty)| Transform::from_row(sx, 0.0, 0.0, sy, tx, ty)));
        all.filter(|mirror| !mirror.is_identity()).collect()
    }

    /// Returns the mirrors for each side of a shape that ends right on the card's edge. A side that crosses the edge is
    /// its own bleed.
    pub fn mirrors_at_trim(&self, drawn: Rect) -> Vec<Transform> {
        let crossing = self.trim.inset(-TOUCH_TOLERANCE);
        let wanted = self.extended(drawn);
        let wanted = Rect {
            left: if drawn.left < crossing.left { drawn.left } else { wanted.left },
            top: if drawn.top < crossing.top { drawn.top } else { wanted.top },
            right: if drawn.right > crossing.right { drawn.right } else { wanted.right },
            bottom: if drawn.bottom > crossing.bottom { drawn.bottom } else { wanted.bottom },
        };
        self.mirrors(drawn, wanted)
    }
}

/// Returns the items, drawn over their mirror images.
pub fn with_mirrors(items: Vec<Item>, mirrors: Vec<Transform>) -> Vec<Item> {
    let mirrored = |transform: Transform| Item::Group(Group { transform, ..Group::of(items.clone()) });
    mirrors.into_iter().map(mirrored).chain(items.iter().cloned()).collect()
}
