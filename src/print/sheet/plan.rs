//! How many cards fit a sheet, and where each front and back goes.

use super::setup::{Backs, SheetSetup};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::units::{Mm, Point, Rect, Size};

/// Between a fold and the cards on either side of it. It has room for crop marks.
const GUTTER: Mm = Mm(2.5);

#[derive(Clone, Copy, Debug)]
pub struct SheetPlan {
    pub setup: SheetSetup,
    columns: usize,
    rows: usize,
    /// What the fronts and their marks may use.
    pub(super) area: Rect,
    /// A full sheet's fronts, with their bleed.
    pub(super) grid: Rect,
    /// Backs mirror the fronts from top to bottom, not from left to right.
    is_upside_down: bool,
}

impl SheetPlan {
    pub fn new(setup: SheetSetup) -> Result<SheetPlan, Problem> {
        let plan = if setup.backs == Backs::Fold {
            let (beside, below) = (SheetPlan::folded(setup, false), SheetPlan::folded(setup, true));
            if below.per_sheet() > beside.per_sheet() { below } else { beside }
        } else {
            SheetPlan::within(setup, setup.printable(), setup.printable(), setup.flip.is_upside_down(setup.paper))
        };
        if plan.per_sheet() > 0 {
            return Ok(plan);
        }
        let bleed = if setup.bleed > Mm::ZERO { format!(" with {} of bleed", setup.bleed) } else { String::new() };
        let back = if setup.backs == Backs::Fold { " beside its back" } else { "" };
        let message = message!(
            "card-too-large-for-paper",
            "a {card} card{bleed} does not fit{back} on {paper} paper with a {margin} margin",
            card = setup.card,
            bleed,
            back,
            paper = setup.paper,
            margin = setup.margin
        );
        Err(Problem::new(message, "use larger or sideways paper, or a smaller card, margin or bleed").about(&[
            "paper",
            "landscape",
            "card",
            "margin",
            "bleed",
        ]))
    }

    fn within(setup: SheetSetup, area: Rect, room: Rect, is_upside_down: bool) -> SheetPlan {
        let fit =
            |room: Mm, cell: Mm| ((room + setup.gap + Rect::ROUNDING / 2.0) / (cell + setup.gap)).max(0.0) as usize;
        let span = |count: usize, cell: Mm| (cell + setup.gap) * count as f32 - setup.gap;
        let cell = setup.cell();
        let (columns, rows) = (fit(room.width(), cell.width), fit(room.height(), cell.height));
        let grid = Rect::around(room.center(), Size::new(span(columns, cell.width), span(rows, cell.height)));
        SheetPlan { setup, columns, rows, area, grid, is_upside_down }
    }

    /// Fronts in the left or top half, up against the fold, where its errors are smallest.
    fn folded(setup: SheetSetup, is_upside_down: bool) -> SheetPlan {
        let (whole, middle) = (setup.printable(), setup.paper.rect().center());
        let half = |short: Mm| {
            if is_upside_down {
                Rect { bottom: middle.y - short, ..whole }
            } else {
                Rect { right: middle.x - short, ..whole }
            }
        };
        let plan = SheetPlan::within(setup, half(Mm::ZERO), half(GUTTER), is_upside_down);
        let slack = half(GUTTER).at(1.0, 1.0) - plan.grid.at(1.0, 1.0);
        let shift = if is_upside_down { Point { x: Mm::ZERO, ..slack } } else { Point { y: Mm::ZERO, ..slack } };
        SheetPlan { grid: Rect::around(plan.grid.center() + shift, plan.grid.size()), ..plan }
    }

    pub fn per_sheet(&self) -> usize {
        self.columns * self.rows
    }

    /// The trimmed card at a place on the sheet, counted left to right, then top to bottom.
    pub fn front(&self, place: usize) -> Rect {
        let (cell, gap) = (self.setup.cell(), self.setup.gap);
        let step = Point::new(
            (cell.width + gap) * (place % self.columns) as f32,
            (cell.height + gap) * (place / self.columns) as f32,
        );
        Rect::new(self.grid.at(0.0, 0.0) + step, cell).inset(self.setup.bleed)
    }

    /// The center of that card's back, and the turn that leaves it upright after cutting.
    pub fn back(&self, place: usize) -> (Point, f32) {
        let (front, paper) = (self.front(place).center(), self.setup.paper);
        let offset = if self.setup.backs == Backs::Duplex { self.setup.back_offset } else { Point::default() };
        match self.is_upside_down {
            true => (Point::new(front.x, paper.height - front.y) + offset, 180.0),
            false => (Point::new(paper.width - front.x, front.y) + offset, 0.0),
        }
    }

    pub fn fold_line(&self) -> Option<[Point; 2]> {
        let start = if self.is_upside_down { self.area.at(0.0, 1.0) } else { self.area.at(1.0, 0.0) };
        (self.setup.backs == Backs::Fold).then_some([start, self.area.at(1.0, 1.0)])
    }

    /// A free strip for small print, above the first card or else beside it. It lies
    /// between that card's cut lines, so it is clear of all marks.
    pub fn label_strip(&self) -> Option<Rect> {
        const CLEAR: Mm = Mm(0.7);
        const THICKEST: Mm = Mm(4.0);
        const THINNEST: Mm = Mm(1.6);
        const FROM_CUTS: Mm = Mm(2.5);
        /// A strip above is easier to read, so it may be this much thinner than one beside.
        const PREFERENCE: Mm = Mm(0.5);
        let card = self.front(0).inset(FROM_CUTS);
        let above =
            Rect { top: self.area.top.max(self.grid.top - CLEAR - THICKEST), bottom: self.grid.top - CLEAR, ..card };
        let beside =
            Rect { left: self.area.left.max(self.grid.left - CLEAR - THICKEST), right: self.grid.left - CLEAR, ..card };
        let (strip, thickness) = if above.height() + PREFERENCE >= beside.width() {
            (above, above.height())
        } else {
            (beside, beside.width())
        };
        (thickness >= THINNEST).then_some(strip)
    }
}
