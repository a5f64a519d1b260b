//! How pieces of one shape lie among each other, so that many fit and they are easy to cut apart.

use super::setup::{Pack, SheetSetup};
use crate::draw::cut::{Cut, TRIANGLE_HEIGHT};
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect, Size};

/// A piece that is turned has its top toward the paper's left edge.
pub const SIDEWAYS: f32 = -90.0;

/// As many pieces as fit some room, row by row.
pub struct Packing {
    /// One piece's bounding box on the paper, with its bleed.
    pub cell: Size,
    /// The top left corner of each cell, and its piece's turn in degrees.
    pub cells: Vec<(Point, f32)>,
    /// Of all the cells together.
    pub size: Size,
}

/// Rows of pieces at even steps.
#[derive(Clone, Copy)]
struct Lattice {
    /// From one piece to the next in a row, and from one row to the next.
    step: Size,
    turn: f32,
    weave: Weave,
}

#[derive(Clone, Copy, PartialEq)]
enum Weave {
    Grid,
    /// Every other row is moved by half a step.
    StaggeredRows,
    /// Every other column is moved by half a piece. It is laid out as staggered rows, two of which make a zigzag.
    StaggeredColumns,
    /// Every other piece stands on its head, and those that do lie so much higher.
    Alternating(Mm),
}

impl Packing {
    /// The first packing that holds `wanted` pieces, or else the one that holds the most.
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

    /// How far down the first `count` pieces reach.
    pub fn height(&self, count: usize) -> Mm {
        self.cells[..count].iter().map(|(corner, _)| corner.y + self.cell.height).fold(Mm::ZERO, Mm::max)
    }
}

/// The ways that a cut can be packed, the nicest first.
fn lattices(trim: &Trim, setup: &SheetSetup) -> Vec<Lattice> {
    let (size, space) = (trim.size, setup.gap + setup.bleed * 2.0);
    let cell = size.rect().inset(-setup.bleed).size();
    let step = Size::new(cell.width + setup.gap, cell.height + setup.gap);
    let grid = Lattice { step, turn: 0.0, weave: Weave::Grid };
    let grids = [grid, Lattice { step: step.sideways(), turn: SIDEWAYS, ..grid }];
    // A lattice of pieces that touch, spread out so that pieces of this least width have their space between them.
    let spread = |width: Mm| 1.0 + space / width;
    let lattice = |across: Mm, down: Mm, weave: Weave| Lattice { step: Size::new(across, down), turn: 0.0, weave };
    match (&trim.cut, setup.pack) {
        (Cut::Rectangle, _) if !setup.may_turn => vec![grid],
        (Cut::Rectangle | Cut::Path(_), _) | (Cut::Circle, Pack::Rows) => grids.into(),
        (Cut::Circle, Pack::Nest) => {
            let Size { width, height } = size * spread(size.width.min(size.height));
            let rows = lattice(width, height * TRIANGLE_HEIGHT, Weave::StaggeredRows);
            [[rows, lattice(width * 2.0 * TRIANGLE_HEIGHT, height / 2.0, Weave::StaggeredColumns)], grids].concat()
        }
        (Cut::Hex | Cut::HexPointy, pack) => {
            let is_pointy = matches!(trim.cut, Cut::HexPointy);
            let flat = if is_pointy { size.sideways() } else { size };
            let across_slants = flat.width * (flat.height / Point::new(flat.width / 2.0, flat.height).length());
            let Size { width, height } = flat * spread(flat.height.min(across_slants));
            let [flat_turn, pointy_turn] = if is_pointy { [SIDEWAYS, 0.0] } else { [0.0, SIDEWAYS] };
            let flat_tops = Lattice { turn: flat_turn, ..lattice(width * 1.5, height / 2.0, Weave::StaggeredColumns) };
            let pointy_tops = Lattice { turn: pointy_turn, ..lattice(height, width * 0.75, Weave::StaggeredRows) };
            match pack {
                // Hexes that touch only at their corners have every edge on a line that runs across the sheet.
                Pack::Rows => vec![
                    Lattice { turn: flat_turn, ..lattice(width, height, Weave::StaggeredRows) },
                    Lattice { turn: pointy_turn, ..lattice(height * 2.0, width / 2.0, Weave::StaggeredColumns) },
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
            let rows = lattice(size.width * factor / 2.0, size.height * factor, Weave::Alternating(rise));
            [&[rows][..], &grids].concat()
        }
    }
}

impl Lattice {
    fn fill(self, trim: &Trim, bleed: Mm, room: Size) -> Packing {
        let Lattice { step, turn, weave } = self;
        let upright = trim.size.rect().inset(-bleed).size();
        let cell = if turn == 0.0 { upright } else { upright.sideways() };
        let fitting =
            |room: Mm, cell: Mm, step: Mm| ((room - cell + Rect::ROUNDING / 2.0) / step + 1.0).max(0.0) as usize;
        let rise = if let Weave::Alternating(rise) = weave { rise } else { Mm::ZERO };
        let is_staggered = matches!(weave, Weave::StaggeredRows | Weave::StaggeredColumns);
        let mut cells = Vec::new();
        for row in 0..fitting(room.height - rise, cell.height, step.height) {
            let indent = if is_staggered && row % 2 == 1 { step.width / 2.0 } else { Mm::ZERO };
            let first = cells.len();
            for column in 0..fitting(room.width - indent, cell.width, step.width) {
                let corner = Point::new(indent + step.width * column as f32, step.height * row as f32);
                cells.push(match weave {
                    Weave::Alternating(_) if (row + column) % 2 == 1 => (corner, turn + 180.0),
                    _ => (corner + Point::new(Mm::ZERO, rise), turn),
                });
            }
            if weave == Weave::StaggeredColumns && row % 2 == 1 {
                let row_above = first - fitting(room.width, cell.width, step.width);
                cells[row_above..].sort_by(|(a, _), (b, _)| a.x.0.total_cmp(&b.x.0));
            }
        }
        let size = Rect::enclosing(
            cells.iter().flat_map(|(corner, _)| [Point::default(), *corner + cell.rect().at(1.0, 1.0)]),
        );
        Packing { cell, cells, size: size.size() }
    }
}
