//! The marks that show where to cut.

use super::plan::SheetPlan;
use super::setup::Marks;
use crate::draw::units::{Mm, Point, Rect};

/// Between a crop mark and the art, where there is room and where there is not.
const CLEAR: Mm = Mm(1.0);
const LEAST_CLEAR: Mm = Mm(0.5);
const LONGEST: Mm = Mm(6.0);
const SHORTEST: Mm = Mm(1.2);
const CROSS_ARM: Mm = Mm(2.0);

impl SheetPlan {
    /// The kind of marks that is drawn: crosses, if crop marks have no room.
    pub fn marks(&self) -> Marks {
        let has_room = self.area.contains(self.grid.inset(-LEAST_CLEAR - SHORTEST));
        if self.setup.marks == Marks::Crop && !has_room { Marks::Cross } else { self.setup.marks }
    }

    /// The marks for a sheet with `count` cards on it.
    pub fn mark_lines(&self, count: usize) -> Vec<[Point; 2]> {
        let cards = (0..count).map(|place| self.front(place));
        let mut lines: Vec<[Point; 2]> = match self.marks() {
            Marks::Crop => self.crop_marks(count),
            Marks::Cross => cards.flat_map(Rect::corners).flat_map(|corner| self.cross(corner)).collect(),
            Marks::Outline => cards.flat_map(sides).collect(),
            Marks::None => Vec::new(),
        };
        // Cards that touch share a cut, and a mark drawn twice prints darker.
        let key = |line: &[Point; 2]| line.map(|end| [end.x, end.y].map(|length| (length.0 * 50.0).round() as i32));
        lines.sort_by_key(key);
        lines.dedup_by_key(|line| key(line));
        lines
    }

    /// Both ends of every cut, just outside the cards that are there.
    fn crop_marks(&self, count: usize) -> Vec<[Point; 2]> {
        let cards = || (0..count).map(|place| self.front(place));
        let art = cards().reduce(Rect::union).unwrap_or_default().inset(-self.setup.bleed);
        let outward = |edge: Mm, limit: Mm| {
            let (sign, room) = if limit > edge { (1.0, limit - edge) } else { (-1.0, edge - limit) };
            let clear = if room >= CLEAR + LONGEST / 2.0 { CLEAR } else { LEAST_CLEAR };
            [edge + clear * sign, edge + room.min(clear + LONGEST) * sign]
        };
        let mut lines = Vec::new();
        for card in cards() {
            for ends in [outward(art.top, self.area.top), outward(art.bottom, self.area.bottom)] {
                lines.extend([card.left, card.right].map(|x| ends.map(|y| Point::new(x, y))));
            }
            for ends in [outward(art.left, self.area.left), outward(art.right, self.area.right)] {
                lines.extend([card.top, card.bottom].map(|y| ends.map(|x| Point::new(x, y))));
            }
        }
        lines
    }

    fn cross(&self, Point { x, y }: Point) -> [[Point; 2]; 2] {
        let across = [(x - CROSS_ARM).max(self.area.left), (x + CROSS_ARM).min(self.area.right)];
        let down = [(y - CROSS_ARM).max(self.area.top), (y + CROSS_ARM).min(self.area.bottom)];
        [across.map(|x| Point::new(x, y)), down.map(|y| Point::new(x, y))]
    }
}

fn sides(card: Rect) -> [[Point; 2]; 4] {
    let [a, b, c, d] = card.corners();
    [[a, b], [d, c], [a, d], [b, c]]
}
