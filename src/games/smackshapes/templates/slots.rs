//! Reads `templates/slots.toml`, which says where shapes may be drawn, and how large.

use std::ops::RangeInclusive;

use crate::base::folder::Folder;
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::base::toml_file::{Table, Value};
use crate::draw::units::{Mm, Point, Rect};
use crate::games::smackshapes::bounds;

pub const FILE: &str = "templates/slots.toml";
/// The sizes that a shape may have, in millimeters.
const SIZE_RANGE: RangeInclusive<f64> = 2.0..=60.0;
const MAX_SIZES: usize = 16;

/// A shape's center, as fractions of the trimmed card.
#[derive(Clone, Debug)]
pub struct ShapeSlot {
    pub x: f64,
    pub y: f64,
    /// Whether the action box would cover a shape in this slot.
    pub low: bool,
    pub place: Place,
}

impl ShapeSlot {
    pub fn center(&self, card: Rect) -> Point {
        card.at(self.x as f32, self.y as f32)
    }
}

#[derive(Default)]
pub struct SlotsFile {
    pub slots: Vec<ShapeSlot>,
    pub sizes: Vec<Mm>,
    /// Whether every slot could be read. Only then is it worth checking that there are enough.
    pub is_complete: bool,
}

pub fn read(folder: &Folder, report: &Report) -> SlotsFile {
    toml_file::read(folder, FILE, &["sizes", "slots"], report, |top| {
        let list = top
            .require("slots", "slots = [{ x = 0.5, y = 0.5 }]")
            .and_then(|list| list.list_of("slots", 1..=bounds::MAX_SLOTS));
        let slots: Vec<ShapeSlot> = list.iter().flatten().filter_map(slot).collect();
        if let Some(late) = slots.iter().skip_while(|slot| !slot.low).find(|slot| !slot.low) {
            let hint = "low slots come last; move this one above them";
            let message = message!("low-slot-out-of-order", "this slot follows a low slot but is not low");
            report.add(Problem::new(message, hint).at(&late.place));
        }
        let is_complete = list.is_some_and(|list| list.len() == slots.len());
        SlotsFile { slots, sizes: sizes(top).unwrap_or_default(), is_complete }
    })
    .unwrap_or_default()
}

fn slot(value: &Value) -> Option<ShapeSlot> {
    let table = value.table(&["x", "y", "low"])?;
    let fraction = |key: &str| {
        let value = table.require(key, &format!("{key} = 0.5"))?;
        let hint = "x and y are fractions of the card, between 0 and 1";
        let number = value.number()?;
        if !(0.0..=1.0).contains(&number) {
            return value.fault(message!("slot-off-card", "this slot leaves the card"), hint);
        }
        Some(number)
    };
    // All three are read before any `?`, so that each fault is reported.
    let (x, y) = (fraction("x"), fraction("y"));
    let low = table.get("low").map_or(Some(false), |low| low.flag());
    Some(ShapeSlot { x: x?, y: y?, low: low?, place: value.place.clone() })
}

fn sizes(top: &Table) -> Option<Vec<Mm>> {
    let size = |value: &Value| {
        let size = value.number()?;
        if !SIZE_RANGE.contains(&size) {
            let message = message!("bad-shape-size", "the limit for a shape's size is 2 to 60");
            return value.fault(message, "give it in millimeters");
        }
        Some(Mm(size as f32))
    };
    let mut sizes: Vec<Mm> = top
        .require("sizes", "sizes = [12, 16, 24]")?
        .list_of("sizes", 1..=MAX_SIZES)?
        .iter()
        .filter_map(size)
        .collect();
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(sizes)
}
