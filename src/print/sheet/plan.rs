//! Plans which pieces go on which sheet. Components follow one another in bands, which straight cuts can separate.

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

/// The space between two bands, which has room for the crop marks of both.
const BAND_GAP: Mm = Mm(7.0);
const BAND_MARK_ROOM: Mm = Mm(3.0);
/// The distance from the pieces to just past the longest crop marks.
const BELOW_MARKS: Mm = Mm(9.0);
/// A smaller piece has too little room between its crop marks for a caption.
const MIN_CARD_SIDE: Mm = Mm(25.0);

/// All the pieces of one component that are printed.
#[derive(Clone)]
pub struct Batch {
    pub trim: Trim,
    pub count: usize,
    pub has_backs: bool,
    /// Whether the pieces are cards, which are split over sheets only if they are larger than the paper itself.
    pub is_cards: bool,
    /// Whether the component has a name, which makes the caption longer.
    pub is_named: bool,
}

/// Pieces of one batch that lie together on a sheet.
#[derive(Clone)]
pub struct Band {
    /// The batch's index in the list of batches.
    pub batch: usize,
    /// The pieces' indexes in the batch.
    pub pieces: Range<usize>,
    pub trim: Trim,
    /// The area that the pieces and their marks may use.
    pub area: Rect,
    packing: Arc<Packing>,
    corner: Point,
}

#[derive(Clone)]
pub struct SheetPlan {
    pub frame: Frame,
    pub bands: Vec<Band>,
}

/// One entry of the plan for a whole game.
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

    /// Returns the band's rectangle, which has a full row's width and the height that is in use.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.corner, Size::new(self.packing.size.width, self.height()))
    }

    /// Returns each piece's bounding box with its bleed, and its rotation in degrees.
    pub fn cells(&self) -> impl Iterator<Item = (Rect, f32)> {
        let cells = self.packing.cells[..self.pieces.len()].iter();
        cells.map(|&(offset, turn)| (Rect::new(self.corner + offset, self.packing.cell), turn))
    }
}

impl SheetPlan {
    fn used_height(&self) -> Mm {
        self.bands.iter().fold(-BAND_GAP, |height, band| height + BAND_GAP + band.height())
    }

    /// Returns the room that is left for another band.
    fn free_room(&self) -> Size {
        let room = self.frame.marked_room();
        Size::new(room.width(), room.height() - self.used_height() - BAND_GAP)
    }

    /// Positions the bands. A sheet that is not full has its pieces where a full one would.
    fn position_bands(&mut self) {
        let full_height = self.bands[0].packing.size.height.max(self.used_height());
        let frame = self.frame;
        let last = self.bands.len() - 1;
        let mut top = frame.corner_for(Size::new(Mm::ZERO, full_height)).y;
        for (index, band) in self.bands.iter_mut().enumerate() {
            band.corner = Point::new(frame.corner_for(band.packing.size).x, top);
            let bottom = top + band.height();
            band.area = Rect {
                top: if index == 0 { frame.area.top } else { top - BAND_MARK_ROOM },
                bottom: if index == last { frame.area.bottom } else { bottom + BAND_MARK_ROOM },
                ..frame.area
            };
            top = bottom + BAND_GAP;
        }
    }

    /// Centers the pieces, however few they are, because a cutting machine's user centers the cuts on the page.
    fn center(&mut self) {
        let frame = self.frame;
        let height = self.used_height();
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

    /// Returns the bounding box of the fronts, with their bleed.
    fn used_area(&self) -> Rect {
        self.bands.iter().flat_map(Band::cells).map(|(cell, _)| cell).reduce(Rect::union).unwrap_or_default()
    }

    /// Returns the free room below the pieces and their marks.
    pub fn room_below(&self) -> Rect {
        let top = self.used_area().bottom + BELOW_MARKS;
        Rect { top, bottom: self.frame.room.bottom.max(top), ..self.frame.room }
    }

    /// Returns a free strip for the caption, if there is one. A strip by the first card lies between that card's cut
    /// lines, clear of all marks.
    pub fn caption(&self, setup: &SheetSetup) -> Option<Rect> {
        const CLEARANCE: Mm = Mm(0.7);
        const MIN_THICKNESS: Mm = Mm(1.6);
        const FROM_CUTS: Mm = Mm(2.5);
        /// A strip above is easier to read, so it may be this much thinner than one beside.
        const PREFERENCE: Mm = Mm(0.5);
        if self.frame.caption.is_some() {
            return self.frame.caption;
        }
        let area = self.frame.area;
        let (cell, _) = self.bands[0].cells().next()?;
        let card = cell.inset(setup.bleed).inset(FROM_CUTS);
        let above =
            Rect { top: area.top.max(cell.top - CLEARANCE - CAPTION_HEIGHT), bottom: cell.top - CLEARANCE, ..card };
        let beside =
            Rect { left: area.left.max(cell.left - CLEARANCE - CAPTION_HEIGHT), right: cell.left - CLEARANCE, ..card };
        let is_above = above.height() + PREFERENCE >= beside.width();
        let (strip, thickness) = if is_above { (above, above.height()) } else { (beside, beside.width()) };
        (thickness >= MIN_THICKNESS).then_some(strip)
    }
}

impl Batch {
    fn is_folded(&self, setup: &SheetSetup) -> bool {
        setup.backs == Backs::Fold && self.has_backs
    }

    /// Whether these pieces may go on a sheet that another batch has started. Pieces without backs may lie on a folded
    /// sheet, unless a machine needs both of its halves alike.
    fn may_share_sheet(&self, sheet: &SheetPlan, setup: &SheetSetup) -> bool {
        let has_fold = sheet.frame.fold.is_some();
        has_fold == self.is_folded(setup) || (has_fold && !setup.marks.is_for_machine())
    }

    /// Returns the frame in which a sheet holds the most of these pieces, and how many it holds.
    pub fn best_frame(&self, setup: &SheetSetup) -> (Frame, usize) {
        let is_card_sized =
            self.trim.is_rectangle() && self.trim.size.width.min(self.trim.size.height) >= MIN_CARD_SIDE;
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

    /// Splits a piece that fits no sheet, or none beside its back. Fails for a card that is smaller than the paper.
    fn split(&self, setup: &SheetSetup) -> Result<Split, Problem> {
        let fits_paper =
            [setup.paper, setup.paper.sideways()].iter().any(|paper| self.trim.size.scale_to_fit(*paper) > 1.0);
        let may_split = !self.is_cards || !fits_paper;
        if !may_split {
            return Err(self.does_not_fit(setup));
        }
        Split::new(&self.trim, setup.bleed, setup).ok_or_else(|| self.does_not_fit(setup))
    }
}

/// When a component may start in the free room of the previous component's last sheet.
#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    IfAllFit,
    Always,
}

/// Plans the sheets for some batches, in their order. A component is divided to fill up a sheet only if that saves
/// paper.
pub fn plan(batches: &[Batch], setup: &SheetSetup) -> Result<Vec<Planned>, Problem> {
    let mut planned = plan_with(batches, setup, Sharing::IfAllFit)?;
    if batches.len() > 1 {
        let tight = plan_with(batches, setup, Sharing::Always)?;
        if tight.len() < planned.len() {
            planned = tight;
        }
    }
    for planned in &mut planned {
        if let Planned::Sheet(sheet) = planned {
            sheet.position_bands();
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
            && batch.may_share_sheet(sheet, setup)
        {
            let packing = Arc::new(Packing::best(&batch.trim, setup, sheet.free_room(), batch.count));
            let min_capacity = if sharing == Sharing::Always { 1 } else { batch.count };
            if packing.capacity() >= min_capacity {
                sheet.bands.push(band(&packing, 0));
                placed = packing.capacity().min(batch.count);
            }
        }
        if placed == batch.count {
            continue;
        }
        // A piece that fits only on its side is turned, whatever the project says.
        let turning = SheetSetup { may_turn: true, ..*setup };
        let mut candidates = [setup, &turning].into_iter().map(|setup| (setup, batch.best_frame(setup)));
        let Some((setup, (frame, _))) = candidates.find(|(_, (_, capacity))| *capacity > 0) else {
            planned.push(Planned::Split { batch: index, split: batch.split(setup)? });
            continue;
        };
        let packing = Arc::new(Packing::best(&batch.trim, setup, frame.room.size(), batch.count - placed));
        let firsts = (placed..batch.count).step_by(packing.capacity());
        planned.extend(firsts.map(|first| Planned::Sheet(SheetPlan { frame, bands: vec![band(&packing, first)] })));
    }
    Ok(planned)
}
