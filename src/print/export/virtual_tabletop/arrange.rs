//! Finds a position on the table for everything. A plain `f32` length is in the site's pixels.

use crate::draw::units::Size;

pub const TABLE: [f32; 2] = [1600.0, 1000.0];
pub const SPACE: f32 = 14.0;
/// A holder is this much larger than its pieces on each side.
pub const HOLDER_RIM: f32 = 4.0;
/// The first scale that is tried, in pixels per millimeter. It makes a poker card a little larger than the site's own
/// cards.
const MAX_SCALE: f32 = 2.0;
const MIN_SCALE: f32 = 0.02;
const SCALE_STEP: f32 = 0.97;

/// The room that something takes on the table.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// The part that is scaled.
    pub size: Size,
    /// The width and the height that are added after scaling.
    pub extra: [f32; 2],
    pub min_width: f32,
}

impl Footprint {
    /// Returns the width and the height at this scale.
    fn at(self, scale: f32) -> [f32; 2] {
        let width = (self.size.width.0 * scale).ceil() + self.extra[0];
        [width.max(self.min_width), (self.size.height.0 * scale).ceil() + self.extra[1]]
    }
}

pub struct Arrangement {
    /// Everything has this one scale, so that tokens fit their spaces on a board.
    pub scale: f32,
    /// The top left corner of each board, and then of each other thing.
    pub corners: Vec<[f32; 2]>,
    /// The top edge of the hand, which runs along the bottom.
    pub hand_top: f32,
}

/// Puts the boards at the left, and all else in rows beside them, at the largest scale that fits.
pub fn arrange(boards: &[Footprint], others: &[Footprint], hand: Option<Footprint>) -> Arrangement {
    let mut scale = MAX_SCALE;
    loop {
        let hand_top = TABLE[1] - hand.map_or(0.0, |hand| hand.at(scale)[1] + SPACE);
        let sizes = |footprints: &[Footprint]| Vec::from_iter(footprints.iter().map(|footprint| footprint.at(scale)));
        // Several boards lie in a square, if there are enough of them.
        let column_width = sizes(boards).iter().map(|[width, _]| width + SPACE).fold(0.0, f32::max);
        let boards_width = column_width * (boards.len() as f32).sqrt().floor();
        let (mut corners, boards_end) = in_rows(&sizes(boards), SPACE, SPACE + boards_width);
        let (beside, others_end) = in_rows(&sizes(others), boards_end[0], TABLE[0]);
        corners.extend(beside);
        let fits = [boards_end, others_end].iter().all(|&[right, bottom]| right <= TABLE[0] && bottom <= hand_top);
        if fits || scale <= MIN_SCALE {
            // What does not fit at the smallest scale wraps around onto other things, where it can still be reached.
            let on_table = |[x, y]: [f32; 2]| [x % TABLE[0], y % hand_top];
            return Arrangement { scale, corners: corners.into_iter().map(on_table).collect(), hand_top };
        }
        scale *= SCALE_STEP;
    }
}

/// Arranges things in rows between `left` and `right`. Returns each top left corner, and the bottom right corner of the
/// room that they all take.
fn in_rows(sizes: &[[f32; 2]], left: f32, right: f32) -> (Vec<[f32; 2]>, [f32; 2]) {
    let mut corners = Vec::new();
    let mut next = [left, SPACE];
    let mut end = [left, SPACE];
    for &[width, height] in sizes {
        if next[0] > left && next[0] + width + SPACE > right {
            next = [left, end[1]];
        }
        corners.push(next);
        end = [end[0].max(next[0] + width + SPACE), end[1].max(next[1] + height + SPACE)];
        next[0] += width + SPACE;
    }
    (corners, end)
}
