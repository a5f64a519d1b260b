//! Where a Silhouette cutting machine looks for its registration marks, and the room that they leave.

use super::setup::SheetSetup;
use crate::draw::units::{Mm, Rect};

/// The distance from the paper's edges to the middle of a mark's stroke.
pub const MARK_INSET: Mm = Mm(10.0);
pub const MARK_THICKNESS: Mm = Mm(1.0);
/// The side of the square mark, without its stroke. No arm of the other marks is shorter.
pub const SHORTEST_ARM: Mm = Mm(5.0);
const LONGEST_ARM: Mm = Mm(20.0);
/// The user types an arm's length into the machine's program, so it is rounded down to a multiple of this step.
const ARM_STEP: Mm = Mm(0.1);
/// The space between a mark and any other ink.
const CLEARANCE: Mm = Mm(1.5);
const STRIP_HEIGHT: Mm = Mm(4.0);
/// The usual space between pieces that a machine cuts, so that no cut runs along another.
pub const MACHINE_GAP: Mm = Mm(1.25);

/// Returns the strips for small print, at the top and at the bottom. They lie outside what the machine can cut.
pub fn text_strips(setup: &SheetSetup) -> [Rect; 2] {
    let between_marks = setup.paper.rect().inset(MARK_INSET + LONGEST_ARM + CLEARANCE);
    let outer = setup.margin.max(MARK_INSET - MARK_THICKNESS - STRIP_HEIGHT);
    let bottom = setup.paper.height - outer;
    [
        Rect { top: outer, bottom: outer + STRIP_HEIGHT, ..between_marks },
        Rect { top: bottom - STRIP_HEIGHT, bottom, ..between_marks },
    ]
}

/// Returns two alternative areas for pieces that stay clear of the shortest marks: a tall one between the left and
/// right marks, and a wide one between the top and bottom marks.
pub fn rooms(setup: &SheetSetup) -> [Rect; 2] {
    let [top_strip, bottom_strip] = text_strips(setup);
    let within_reach = setup.paper.rect().inset(MARK_INSET.max(setup.margin));
    let free = within_reach.intersection(Rect { top: top_strip.bottom, bottom: bottom_strip.top, ..within_reach });
    let clear = setup.paper.rect().inset(MARK_INSET + SHORTEST_ARM + CLEARANCE);
    [Rect { left: clear.left, right: clear.right, ..free }, Rect { top: clear.top, bottom: clear.bottom, ..free }]
        .map(|room| room.intersection(free))
}

/// Returns the longest arm length that stays clear of this ink, since a machine finds long marks more easily.
pub fn arm_length(setup: &SheetSetup, ink: impl Iterator<Item = Rect>) -> Mm {
    let corners = setup.paper.rect().inset(MARK_INSET);
    let room_beside = |ink: Rect| {
        let across = (ink.left - corners.left).min(corners.right - ink.right);
        across.max((ink.top - corners.top).min(corners.bottom - ink.bottom)) - CLEARANCE
    };
    let longest = ink.map(room_beside).fold(LONGEST_ARM, Mm::min).max(SHORTEST_ARM);
    ARM_STEP * ((longest + Rect::ROUNDING) / ARM_STEP).floor()
}
