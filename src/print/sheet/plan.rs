//! Which pieces go on which sheet. Components follow one another in bands, which straight cuts can part.

use std::ops::Range;
use std::sync::Arc;

use super::frame::{CAPTION_HEIGHT, CaptionPlace, Frame, MARK_ROOM};
use super::packing::Packing;
use super::setup::{Backs, Fold, SheetSetup};
use super::split::Split;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect, Size};

/// Between two bands. It has room for the crop marks of both.
const BAND_GAP: Mm = Mm(7.0);
const BAND_MARK_ROOM: Mm = Mm(3.0);
/// From the pieces to where the longest crop marks have ended.
const BELOW_MARKS: Mm = Mm(9.0);
/// A smaller piece has too little room between its crop marks for a caption.
const SMALLEST_CARD: Mm = Mm(25.0);

/// All the pieces of one component that are printed.
#[derive(Clone)]
pub struct Batch {
    pub trim: Trim,
    pub count: usize,
    pub has_backs: bool,
    /// A card is split over sheets only if it is larger than the paper itself.
    pub is_cards: bool,
    /// Its name makes the caption longer.
    pub is_named: bool,
}

/// Pieces of one batch that lie together on a sheet.
#[derive(Clone)]
pub struct Band {
    /// The batch's place in the list, and the pieces' places in the batch.
    pub batch: usize,
    pub pieces: Range<usize>,
    pub trim: Trim,
    /// What the pieces and their marks may use.
    pub area: Rect,
    packing: Arc<Packing>,
    corner: Point,
}

#[derive(Clone)]
pub struct SheetPlan {
    pub frame: Frame,
    pub bands: Vec<Band>,
}

/// Some of the paper that a game is printed on.
pub enum Planned {
    Sheet(SheetPlan),
    /// Each piece of this batch takes several sheets.
    Split {
        batch: usize,
        split: Split,
    },
}

impl Band {
    fn height(&self) -> Mm {
        self.packing.height(self.pieces.len())
    }

    /// A whole row's width, and the height that is in use.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.corner, Size::new(self.packing.size.width, self.height()))
    }

    /// Each piece's bounding box with its bleed, and its turn.
    pub fn cells(&self) -> impl Iterator<Item = (Rect, f32)> {
        let cells = self.packing.cells[..self.pieces.len()].iter();
        cells.map(|&(offset, turn)| (Rect::new(self.corner + offset, self.packing.cell), turn))
    }
}

impl SheetPlan {
    fn used_height(&self) -> Mm {
        self.bands.iter().fold(-BAND_GAP, |height, band| height + BAND_GAP + band.height())
    }

    /// What is left for another band.
    fn free_room(&self) -> Size {
        let room = self.frame.marked_room();
        Size::new(room.width(), room.height() - self.used_height() - BAND_GAP)
    }

    /// Puts the bands in their places. A sheet that is not full has its pieces where a full one would.
    fn settle(&mut self) {
        let full_height = self.bands[0].packing.size.height.max(self.used_height());
        let (frame, last) = (self.frame, self.bands.len() - 1);
        let mut top = frame.corner_for(Size::new(Mm::ZERO, full_height)).y;
        for (i, band) in self.bands.iter_mut().enumerate() {
            band.corner = Point::new(frame.corner_for(band.packing.size).x, top);
            let bottom = top + band.height();
            band.area = Rect {
                top: if i == 0 { frame.area.top } else { top - BAND_MARK_ROOM },
                bottom: if i == last { frame.area.bottom } else { bottom + BAND_MARK_ROOM },
                ..frame.area
            };
            top = bottom + BAND_GAP;
        }
    }

    /// A cutting machine's user centers the cuts on the page, so the pieces must lie centered, however few they are.
    fn center(&mut self) {
        let (frame, height) = (self.frame, self.used_height());
        let shift = frame.corner_for(Size::new(Mm::ZERO, height)).y - self.bands[0].corner.y;
        for band in &mut self.bands {
            let used = band.cells().map(|(cell, _)| cell).reduce(Rect::union).unwrap_or_default();
            band.corner = band.corner + Point::new(frame.corner_for(used.size()).x - used.left, shift);
        }
        // A lone triangle may lie below the top of its band.
        let used = self.used_area();
        let shift = frame.corner_for(used.size()).y - used.top;
        for band in &mut self.bands {
            band.corner.y += shift;
        }
    }

    /// What the fronts cover, with their bleed.
    fn used_area(&self) -> Rect {
        self.bands.iter().flat_map(Band::cells).map(|(cell, _)| cell).reduce(Rect::union).unwrap_or_default()
    }

    /// The room below the pieces and their marks.
    pub fn room_below(&self) -> Rect {
        let top = self.used_area().bottom + BELOW_MARKS;
        Rect { top, bottom: self.frame.room.bottom.max(top), ..self.frame.room }
    }

    /// A free strip for small print. By the first card, it lies between that card's cut lines, clear of all marks.
    pub fn caption(&self, setup: &SheetSetup) -> Option<Rect> {
        const CLEAR: Mm = Mm(0.7);
        const THINNEST: Mm = Mm(1.6);
        const FROM_CUTS: Mm = Mm(2.5);
        /// A strip above is easier to read, so it may be this much thinner than one beside.
        const PREFERENCE: Mm = Mm(0.5);
        if self.frame.caption.is_some() {
            return self.frame.caption;
        }
        let (area, (cell, _)) = (self.frame.area, self.bands[0].cells().next()?);
        let card = cell.inset(setup.bleed).inset(FROM_CUTS);
        let above = Rect { top: area.top.max(cell.top - CLEAR - CAPTION_HEIGHT), bottom: cell.top - CLEAR, ..card };
        let beside = Rect { left: area.left.max(cell.left - CLEAR - CAPTION_HEIGHT), right: cell.left - CLEAR, ..card };
        let is_above = above.height() + PREFERENCE >= beside.width();
        let (strip, thickness) = if is_above { (above, above.height()) } else { (beside, beside.width()) };
        (thickness >= THINNEST).then_some(strip)
    }
}

impl Batch {
    fn is_folded(&self, setup: &SheetSetup) -> bool {
        setup.backs == Backs::Fold && self.has_backs
    }

    /// Pieces without backs may lie on a folded sheet, unless a machine needs both of its halves alike.
    fn may_join(&self, sheet: &SheetPlan, setup: &SheetSetup) -> bool {
        let has_fold = sheet.frame.fold.is_some();
        has_fold == self.is_folded(setup) || has_fold && !setup.marks.is_for_machine()
    }

    /// The frame in which a sheet holds the most of these pieces, with their number.
    pub fn best_frame(&self, setup: &SheetSetup) -> (Frame, usize) {
        let is_card_sized =
            self.trim.is_rectangle() && self.trim.size.width.min(self.trim.size.height) >= SMALLEST_CARD;
        let captions: &[CaptionPlace] = match (is_card_sized, self.is_named) {
            (true, false) => &[CaptionPlace::ByFirstCard],
            (true, true) => &[CaptionPlace::Top, CaptionPlace::Left, CaptionPlace::ByFirstCard],
            (false, _) => &[CaptionPlace::Top, CaptionPlace::Left],
        };
        let folds: &[Option<Fold>] =
            if self.is_folded(setup) { &[Some(Fold::Beside), Some(Fold::Below)] } else { &[None] };
        let mark_room = if setup.has_straight_cuts(&self.trim) { MARK_ROOM } else { Mm::ZERO };
        let frames: Vec<Frame> = if setup.marks.is_for_machine() {
            folds.iter().flat_map(|&fold| Frame::for_machine(setup, fold)).collect()
        } else {
            let with_caption = |&caption| folds.iter().map(move |&fold| Frame::new(setup, fold, caption, mark_room));
            captions.iter().flat_map(with_caption).collect()
        };
        let capacity = |frame: Frame| Packing::best(&self.trim, setup, frame.room.size(), usize::MAX).capacity();
        let filled = frames.into_iter().map(|frame| (frame, capacity(frame)));
        filled.reduce(|best, other| if other.1 > best.1 { other } else { best }).expect("there is always one frame")
    }

    fn does_not_fit(&self, setup: &SheetSetup) -> Problem {
        if setup.marks.is_for_machine() {
            let message = message!(
                "card-too-large-for-marks",
                "a {card} card does not fit between a cutting machine's marks on {paper} paper",
                card = self.trim.size,
                paper = setup.paper,
            );
            return Problem::new(message, "use larger paper, or other marks").about(&["paper", "marks"]);
        }
        let bleed = if setup.bleed > Mm::ZERO { format!(" with {} of bleed", setup.bleed) } else { String::new() };
        let message = message!(
            "card-too-large-for-paper",
            "a {card} card{bleed} does not fit{back} on {paper} paper with a {margin} margin",
            card = self.trim.size,
            bleed,
            back = if self.is_folded(setup) { " beside its back" } else { "" },
            paper = setup.paper,
            margin = setup.margin,
        );
        let hint = "use larger or sideways paper, or a smaller card, margin or bleed";
        Problem::new(message, hint).about(&["paper", "landscape", "card", "margin", "bleed"])
    }

    /// How a piece that fits no sheet beside its back, or none at all, is printed in parts.
    fn split(&self, setup: &SheetSetup) -> Result<Split, Problem> {
        let fits_paper =
            [setup.paper, setup.paper.sideways()].iter().any(|paper| self.trim.size.scale_to_fit(*paper) > 1.0);
        let may_split = !self.is_cards || !fits_paper;
        Split::new(&self.trim, setup.bleed, setup).filter(|_| may_split).ok_or_else(|| self.does_not_fit(setup))
    }
}

/// When a component starts on the sheet that the one before it has left unfilled.
#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    IfAllFit,
    Always,
}

/// The sheets for some batches, in their order. A component is parted to fill a sheet only if that saves paper.
pub fn plan(batches: &[Batch], setup: &SheetSetup) -> Result<Vec<Planned>, Problem> {
    let tidy = plan_with(batches, setup, Sharing::IfAllFit)?;
    let tight = (batches.len() > 1).then(|| plan_with(batches, setup, Sharing::Always)).transpose()?;
    let mut planned = tight.filter(|tight| tight.len() < tidy.len()).unwrap_or(tidy);
    for planned in &mut planned {
        if let Planned::Sheet(sheet) = planned {
            sheet.settle();
            if setup.marks.is_for_machine() {
                sheet.center();
            }
        }
    }
    Ok(planned)
}

fn plan_with(batches: &[Batch], setup: &SheetSetup, sharing: Sharing) -> Result<Vec<Planned>, Problem> {
    let mut planned = Vec::new();
    for (index, batch) in batches.iter().enumerate() {
        let band = |packing: &Arc<Packing>, first: usize| Band {
            batch: index,
            pieces: first..batch.count.min(first + packing.capacity()),
            trim: batch.trim.clone(),
            area: Rect::default(),
            packing: packing.clone(),
            corner: Point::default(),
        };
        let mut placed = 0;
        if let Some(Planned::Sheet(sheet)) = planned.last_mut()
            && batch.may_join(sheet, setup)
        {
            let packing = Arc::new(Packing::best(&batch.trim, setup, sheet.free_room(), batch.count));
            if packing.capacity() >= if sharing == Sharing::Always { 1 } else { batch.count } {
                sheet.bands.push(band(&packing, 0));
                placed = packing.capacity().min(batch.count);
            }
        }
        if placed == batch.count {
            continue;
        }
        // A piece that fits only on its side is turned, whatever the project says.
        let turning = SheetSetup { may_turn: true, ..*setup };
        let fitting = [setup, &turning].into_iter().map(|setup| (setup, batch.best_frame(setup)));
        let Some((setup, (frame, _))) = fitting.into_iter().find(|(_, (_, capacity))| *capacity > 0) else {
            planned.push(Planned::Split { batch: index, split: batch.split(setup)? });
            continue;
        };
        let packing = Arc::new(Packing::best(&batch.trim, setup, frame.room.size(), batch.count - placed));
        let firsts = (placed..batch.count).step_by(packing.capacity());
        planned.extend(firsts.map(|first| Planned::Sheet(SheetPlan { frame, bands: vec![band(&packing, first)] })));
    }
    Ok(planned)
}
