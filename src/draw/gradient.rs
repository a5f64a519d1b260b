//! Colors that blend along a line, or outward from a point.

use std::sync::Arc;

use tiny_skia::Transform;

use super::color::Rgb;
use super::transform::mapped;
use super::units::Point;

/// A fade between two opacities is cut into this many steps, each of which blends color and opacity apart.
const FADE_STEPS: usize = 8;
/// The last color runs on this much further, so that a hard edge at the very end has both its colors.
const RUN_OUT: f32 = 1.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GradientKind {
    /// From x = 0 to x = 1.
    Linear,
    /// From the origin to the unit circle.
    Radial,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub offset: f32,
    pub color: Rgb,
    pub opacity: f32,
}

/// Its first and last colors run on without end.
#[derive(Clone)]
pub struct Gradient {
    pub kind: GradientKind,
    /// From its own units to millimeters.
    pub transform: Transform,
    /// They run from offset 0 to 1, and color and opacity each blend evenly between them.
    pub stops: Arc<[Stop]>,
}

impl Gradient {
    /// `stops` are two or more, in rising order from 0 on. They blend as in CSS, where a clear stop adds no color.
    pub fn new(kind: GradientKind, transform: Transform, stops: &[Stop]) -> Gradient {
        let (first, last) = (stops[0], stops[stops.len() - 1]);
        let length = last.offset.max(1.0) * RUN_OUT;
        let mut all = vec![Stop { offset: 0.0, ..first }];
        all.extend(stops.windows(2).flat_map(|pair| blended(pair[0], pair[1])));
        all.push(Stop { offset: length, ..last });
        all.dedup();
        // Of several stops at the start, only the last one shows.
        let hidden = all.iter().rposition(|stop| stop.offset <= 0.0).unwrap_or(0);
        let stops = all[hidden..].iter().map(|stop| Stop { offset: stop.offset / length, ..*stop }).collect();
        Gradient { kind, transform: transform.pre_scale(length, length), stops }
    }

    pub fn is_opaque(&self) -> bool {
        self.stops.iter().all(|stop| stop.opacity >= 1.0)
    }

    pub fn color_at(&self, point: Point) -> Rgb {
        let own = mapped(self.transform.invert().unwrap_or_default(), point);
        let offset = if self.kind == GradientKind::Linear { own.x.0.max(0.0) } else { own.length().0 };
        match self.stops.windows(2).find(|pair| offset < pair[1].offset) {
            Some([from, to]) => from.color.toward(to.color, (offset - from.offset) / (to.offset - from.offset)),
            _ => self.stops[self.stops.len() - 1].color,
        }
    }
}

/// The stops from one to the next, in which each one's color counts as much as it is opaque.
fn blended(from: Stop, to: Stop) -> Vec<Stop> {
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
