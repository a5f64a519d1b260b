//! The parts of a sheet: the room for pieces, the fold and the caption.

use super::machine;
use super::setup::{Fold, SheetSetup};
use crate::draw::units::{Mm, Point, Rect, Size};

/// The space between a fold and the pieces on either side of it, which has room for crop marks.
const GUTTER: Mm = Mm(2.5);
/// The room that the shortest crop marks need beside the pieces.
pub const MARK_ROOM: Mm = Mm(1.7);
pub const CAPTION_HEIGHT: Mm = Mm(4.0);

/// Where a sheet's small print goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaptionPlace {
    Top,
    Left,
    /// Between the first card's crop marks, where it takes no room from the cards.
    ByFirstCard,
}

/// The division of a sheet into the room for fronts, the fold and the caption.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The area that the fronts and their marks may use.
    pub area: Rect,
    /// The area that the fronts alone may use.
    pub room: Rect,
    pub fold: Option<Fold>,
    /// The caption's strip, or `None` for a caption by the first card.
    pub caption: Option<Rect>,
}

impl Frame {
    /// Divides a sheet. Unless the caption is by the first card, `mark_room` is kept free around the pieces.
    pub fn new(setup: &SheetSetup, fold: Option<Fold>, caption: CaptionPlace, mark_room: Mm) -> Frame {
        let whole = setup.printable();
        let middle = setup.paper.rect().center();
        let up_to_fold = |gutter: Mm| match fold {
            None => whole,
            Some(Fold::Beside) => Rect { right: middle.x - gutter, ..whole },
            Some(Fold::Below) => Rect { bottom: middle.y - gutter, ..whole },
        };
        let (half, room) = (up_to_fold(Mm::ZERO), up_to_fold(GUTTER));
        let (strip, area) = match caption {
            CaptionPlace::ByFirstCard => return Frame { area: half, room, fold, caption: None },
            CaptionPlace::Top => {
                let edge = half.top + CAPTION_HEIGHT;
                (Rect { bottom: edge, ..room }, Rect { top: edge, ..half })
            }
            CaptionPlace::Left => {
                let edge = half.left + CAPTION_HEIGHT;
                (Rect { right: edge, ..room }, Rect { left: edge, ..half })
            }
        };
        Frame { area, room: room.intersection(area.inset(mark_room)), fold, caption: Some(strip) }
    }

    /// Returns the two frames that are clear of a cutting machine's marks.
    pub fn for_machine(setup: &SheetSetup, fold: Option<Fold>) -> [Frame; 2] {
        let half = Frame::new(setup, fold, CaptionPlace::ByFirstCard, Mm::ZERO);
        let caption = Some(machine::text_strips(setup)[0]);
        machine::rooms(setup).map(|room| Frame { room: room.intersection(half.room), caption, ..half })
    }

    /// Returns the room that leaves space for crop marks on all sides.
    pub fn marked_room(&self) -> Rect {
        self.room.intersection(self.area.inset(MARK_ROOM))
    }

    /// Returns the top left corner for a block of pieces. The block is centered, or lies against the fold, where a
    /// crooked fold shifts the backs least.
    pub fn corner_for(&self, block: Size) -> Point {
        let centered = Rect::around(self.room.center(), block).at(0.0, 0.0);
        match self.fold {
            None => centered,
            Some(Fold::Beside) => Point { x: self.room.right - block.width, ..centered },
            Some(Fold::Below) => Point { y: self.room.bottom - block.height, ..centered },
        }
    }

    pub fn fold_line(&self, setup: &SheetSetup) -> Option<[Point; 2]> {
        let whole = setup.printable();
        let end = self.area.at(1.0, 1.0);
        self.fold.map(|fold| match fold {
            Fold::Beside => [Point { y: whole.top, ..end }, end],
            Fold::Below => [Point { x: whole.left, ..end }, end],
        })
    }
}
