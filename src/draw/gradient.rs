//! Colors that blend along a line, or outward from a point.

use std::sync::Arc;

use tiny_skia::Transform;

use super::color::Rgb;
use super::transform::mapped;
use super::units::Point;

/// A fade between two opacities is cut into this many steps, since outputs blend color and opacity separately.
const FADE_STEPS: usize = 8;
/// A gradient is lengthened by this factor, so that a hard edge at the very end keeps both its colors.
const END_PADDING: f32 = 1.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GradientKind {
    /// The colors run from x = 0 to x = 1.
    Linear,
    /// The colors run from the origin to the unit circle.
    Radial,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub offset: f32,
    pub color: Rgb,
    pub opacity: f32,
}

/// A gradient whose first and last colors extend without end.
#[derive(Clone)]
pub struct Gradient {
    pub kind: GradientKind,
    /// Maps the gradient's own units to millimeters.
    pub transform: Transform,
    /// The stops run from offset 0 to 1. Color and opacity each blend linearly between them.
    pub stops: Arc<[Stop]>,
}

impl Gradient {
    /// Needs two or more `stops`, in rising order from 0 on. They blend as in CSS, where a clear stop adds no color.
    pub fn new(kind: GradientKind, transform: Transform, stops: &[Stop]) -> Gradient {
        let (first, last) = (stops[0], stops[stops.len() - 1]);
        let length = last.offset.max(1.0) * END_PADDING;
        let mut all = vec![Stop { offset: 0.0, ..first }];
        all.extend(stops.windows(2).flat_map(|pair| premultiplied_stops(pair[0], pair[1])));
        all.push(Stop { offset: length, ..last });
        all.dedup();
        // Of several stops at the start, only the last one shows.
        let first_visible = all.iter().rposition(|stop| stop.offset <= 0.0).unwrap_or(0);
        let stops = all[first_visible..].iter().map(|stop| Stop { offset: stop.offset / length, ..*stop }).collect();
        Gradient { kind, transform: transform.pre_scale(length, length), stops }
    }

    pub fn is_opaque(&self) -> bool {
        self.stops.iter().all(|stop| stop.opacity >= 1.0)
    }

    /// Returns the color at a point, ignoring opacity.
    pub fn color_at(&self, point: Point) -> Rgb {
        // A transform has no inverse if the gradient has no extent. The point is then taken as it is.
        let local = mapped(self.transform.invert().unwrap_or_default(), point);
        let offset = if self.kind == GradientKind::Linear { local.x.0.max(0.0) } else { local.length().0 };
        match self.stops.windows(2).find(|pair| offset < pair[1].offset) {
            Some([from, to]) => from.color.toward(to.color, (offset - from.offset) / (to.offset - from.offset)),
            _ => self.stops[self.stops.len() - 1].color,
        }
    }
}

/// Returns stops that imitate premultiplied blending, in which each end's color is weighted by its opacity.
fn premultiplied_stops(from: Stop, to: Stop) -> Vec<Stop> {
    if from.opacity == to.opacity || from.color == to.color {
        return vec![from, to];
    }
    if from.opacity == 0.0 || to.opacity == 0.0 {
        let color = if from.opacity == 0.0 { to.color } else { from.color };
        return vec![Stop { color, ..from }, Stop { color, ..to }];
    }
    let between = |step: usize| {
        let share = step as f32 / FADE_STEPS as f32;
        let opacity = from.opacity + (to.opacity - from.opacity) * share;
        let color = from.color.toward(to.color, share * to.opacity / opacity);
        Stop { offset: from.offset + (to.offset - from.offset) * share, color, opacity }
    };
    (0..FADE_STEPS).map(between).chain([to]).collect()
}
