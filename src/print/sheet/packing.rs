//! Packs pieces of one shape, so that many fit and they are easy to cut apart.

use super::setup::{Pack, SheetSetup};
use crate::draw::cut::{Cut, TRIANGLE_HEIGHT};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect, Size};

/// A piece that is turned has its top toward the paper's left edge.
pub const SIDEWAYS: f32 = -90.0;

/// The positions of as many pieces as fit some room, row by row.
pub struct Packing {
    /// One piece's bounding box on the paper, with its bleed.
    pub cell: Size,
    /// The top left corner of each cell, and its piece's turn in degrees.
    pub cells: Vec<(Point, f32)>,
    /// The size of all the cells together.
    pub size: Size,
}

/// Rows of pieces at even steps.
#[derive(Clone, Copy)]
struct Lattice {
    /// The distance from one piece to the next in a row, and from one row to the next.
    step: Size,
    turn: f32,
    pattern: Pattern,
}

#[derive(Clone, Copy, PartialEq)]
enum Pattern {
    Grid,
    /// Every other row is moved by half a step.
    StaggeredRows,
    /// Every other column is moved by half a piece. It is laid out as staggered rows, two of which make a zigzag.
    StaggeredColumns,
    /// Every other piece is upside down, and lies higher by this distance.
    Alternating(Mm),
}

impl Packing {
    /// Returns the first packing that holds `wanted` pieces, or else the one that holds the most.
    pub fn best(trim: &Trim, setup: &SheetSetup, room: Size, wanted: usize) -> Packing {
        let packings = lattices(trim, setup).into_iter().map(|lattice| lattice.fill(trim, setup.bleed, room));
        let held = |packing: &Packing| packing.capacity().min(wanted);
        packings
            .reduce(|best, other| if held(&other) > held(&best) { other } else { best })
            .expect("a grid always is one")
    }

    pub fn capacity(&self) -> usize {
        self.cells.len()
    }

    /// Returns how far down the first `count` pieces reach.
    pub fn height(&self, count: usize) -> Mm {
        self.cells[..count].iter().map(|(corner, _)| corner.y + self.cell.height).fold(Mm::ZERO, Mm::max)
    }
}

/// Returns the ways that a cut can be packed, in order of preference.
fn lattices(trim: &Trim, setup: &SheetSetup) -> Vec<Lattice> {
    let size = trim.size;
    let space = setup.gap + setup.bleed * 2.0;
    let cell = size.rect().inset(-setup.bleed).size();
    let step = Size::new(cell.width + setup.gap, cell.height + setup.gap);
    let grid = Lattice { step, turn: 0.0, pattern: Pattern::Grid };
    let grids = [grid, Lattice { step: step.sideways(), turn: SIDEWAYS, ..grid }];
    // This factor spreads a lattice of touching pieces until `space` lies between them. `width` is a piece's narrowest
    // width.
    let spread = |width: Mm| 1.0 + space / width;
    let lattice =
        |across: Mm, down: Mm, pattern: Pattern| Lattice { step: Size::new(across, down), turn: 0.0, pattern };
    match (&trim.cut, setup.pack) {
        (Cut::Rectangle, _) if !setup.may_turn => vec![grid],
        (Cut::Rectangle | Cut::Path(_), _) | (Cut::Circle, Pack::Rows) => grids.into(),
        (Cut::Circle, Pack::Nest) => {
            let Size { width, height } = size * spread(size.width.min(size.height));
            let rows = lattice(width, height * TRIANGLE_HEIGHT, Pattern::StaggeredRows);
            [[rows, lattice(width * 2.0 * TRIANGLE_HEIGHT, height / 2.0, Pattern::StaggeredColumns)], grids].concat()
        }
        (Cut::Hex | Cut::HexPointy, pack) => {
            let is_pointy = matches!(trim.cut, Cut::HexPointy);
            let flat = if is_pointy { size.sideways() } else { size };
            let across_slants = flat.width * (flat.height / Point::new(flat.width / 2.0, flat.height).length());
            let Size { width, height } = flat * spread(flat.height.min(across_slants));
            let [flat_turn, pointy_turn] = if is_pointy { [SIDEWAYS, 0.0] } else { [0.0, SIDEWAYS] };
            let flat_tops =
                Lattice { turn: flat_turn, ..lattice(width * 1.5, height / 2.0, Pattern::StaggeredColumns) };
            let pointy_tops = Lattice { turn: pointy_turn, ..lattice(height, width * 0.75, Pattern::StaggeredRows) };
            match pack {
                // Hexes that touch only at their corners have every edge on a line that runs across the sheet.
                Pack::Rows => vec![
                    Lattice { turn: flat_turn, ..lattice(width, height, Pattern::StaggeredRows) },
                    Lattice { turn: pointy_turn, ..lattice(height * 2.0, width / 2.0, Pattern::StaggeredColumns) },
                ],
                Pack::Nest if is_pointy => vec![pointy_tops, flat_tops],
                Pack::Nest => vec![flat_tops, pointy_tops],
            }
        }
        (Cut::Triangle, _) => {
            // A triangle grows evenly about the center of the circle that fits in it, which lies below its middle.
            let slant = Point::new(size.width / 2.0, size.height).length();
            let radius = size.height * (size.width / (size.width + slant * 2.0));
            let factor = spread(radius * 2.0);
            let rise = (size.height - radius * 2.0) * (factor - 1.0);
            let rows = lattice(size.width * factor / 2.0, size.height * factor, Pattern::Alternating(rise));
            [&[rows][..], &grids].concat()
        }
    }
}

impl Lattice {
    fn fill(self, trim: &Trim, bleed: Mm, room: Size) -> Packing {
        let Lattice { step, turn, pattern } = self;
        let upright = trim.size.rect().inset(-bleed).size();
        let cell = if turn == 0.0 { upright } else { upright.sideways() };
        let fitting_count =
            |room: Mm, cell: Mm, step: Mm| ((room - cell + Rect::ROUNDING / 2.0) / step + 1.0).max(0.0) as usize;
        let rise = if let Pattern::Alternating(rise) = pattern { rise } else { Mm::ZERO };
        let is_staggered = matches!(pattern, Pattern::StaggeredRows | Pattern::StaggeredColumns);
        let mut cells = Vec::new();
        for row in 0..fitting_count(room.height - rise, cell.height, step.height) {
            let indent = if is_staggered && row % 2 == 1 { step.width / 2.0 } else { Mm::ZERO };
            let first = cells.len();
            for column in 0..fitting_count(room.width - indent, cell.width, step.width) {
                let corner = Point::new(indent + step.width * column as f32, step.height * row as f32);
                cells.push(match pattern {
                    Pattern::Alternating(_) if (row + column) % 2 == 1 => (corner, turn + 180.0),
                    _ => (corner + Point::new(Mm::ZERO, rise), turn),
                });
            }
            if pattern == Pattern::StaggeredColumns && row % 2 == 1 {
                // Two staggered rows form one zigzag row, whose pieces are ordered from left to right.
                let row_above = first - fitting_count(room.width, cell.width, step.width);
                cells[row_above..].sort_by(|(a, _), (b, _)| a.x.0.total_cmp(&b.x.0));
            }
        }
        let size = Rect::enclosing(
            cells.iter().flat_map(|(corner, _)| [Point::default(), *corner + cell.rect().at(1.0, 1.0)]),
        );
        Packing { cell, cells, size: size.size() }
    }
}
