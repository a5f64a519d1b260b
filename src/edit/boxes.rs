//! Moves, resizes and turns an element. Its box keeps its form: the edges that it is tied to, and its units.

use serde_json::Value;
use tiny_skia::Transform;

use super::draft::Draft;
use super::properties::{formula_refusal, set_property};
use super::side::{ElementPath, OpenSide, as_parts, written};
use super::toml::TomlText;
use super::values::{decimal, is_formula, toml_value};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::lengths::split_unit;
use crate::draw::transform::{mapped, turned_about};
use crate::draw::units::{Mm, Point, Rect};
use crate::layout::{BoxGeometry, Element};

/// The keys of the horizontal and the vertical axis: the low edge, the high edge and the extent.
const AXES: [[&str; 3]; 2] = [["left", "right", "width"], ["top", "bottom", "height"]];
const BOX_KEYS: [&str; 7] = ["from", "left", "right", "top", "bottom", "width", "height"];
/// A change up to this size is ignored.
const TOLERANCE: Mm = Mm(0.02);

/// New values for some keys of a box, in TOML. `None` removes a key.
pub type BoxChanges = Vec<(&'static str, Option<String>)>;

/// Transforms a direction, so the translation is left out.
fn mapped_vector(transform: Transform, vector: Point) -> Point {
    mapped(Transform { tx: 0.0, ty: 0.0, ..transform }, vector)
}

fn inverse(transform: Transform) -> Transform {
    transform.invert().expect("a turn or a flip can be undone")
}

/// Formats a length on the card as a layout's number. `scale` is the card's size over the layout's.
pub fn millimeters(length: Mm, scale: f32) -> String {
    decimal(f64::from(length.0 / scale), 1)
}

/// Moves an element. `by` is measured along the card's axes.
pub fn move_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath, by: Point) -> Result<(), Problem> {
    let geometry = side.guide(path)?.geometry;
    if geometry.frame.is_none() {
        let message = message!("element-in-flow", "a row or a column places `{name}`", name = path.join("."));
        return Err(Problem::new(message, "change the order, or take it out of there"));
    }
    let by = mapped_vector(inverse(geometry.parent_to_card), by);
    reshape(side, draft, path, geometry, geometry.rect.moved(by))
}

/// Resizes an element. `edges` says how far its left, top, right and bottom edges move, along its own axes.
pub fn resize_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath, edges: [Mm; 4]) -> Result<(), Problem> {
    let geometry = side.guide(path)?.geometry;
    let [left, top, right, bottom] = edges;
    let old = geometry.rect;
    let own = Rect { left: old.left + left, top: old.top + top, right: old.right + right, bottom: old.bottom + bottom };
    // An element turns about its center, so its other edges stay in place only if that center moves along its axes.
    let turn = inverse(geometry.parent_to_card).pre_concat(geometry.to_card);
    let center = old.center() + mapped_vector(turn, own.center() - old.center());
    reshape(side, draft, path, geometry, Rect::around(center, own.size()))
}

/// Turns an element. `by` is in degrees, clockwise on the card.
pub fn turn_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath, by: f32) -> Result<(), Problem> {
    let Transform { sx, kx, ky, sy, .. } = side.guide(path)?.geometry.parent_to_card;
    let value = written(side.element(path)?, "turn").unwrap_or(0.into());
    let degrees = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let old = degrees.ok_or_else(|| formula_refusal("turn", &value))?;
    let is_mirrored = sx * sy < kx * ky;
    let by = if is_mirrored { -by } else { by };
    let turn = (old + f64::from(by) + 180.0).rem_euclid(360.0) - 180.0;
    set_property(side, draft, path, "turn", &((turn * 10.0).round() / 10.0).into(), false)
}

/// Rewrites an element's box so that it lies at `new`, in its parent's coordinates.
fn reshape(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    geometry: BoxGeometry,
    new: Rect,
) -> Result<(), Problem> {
    let element = side.element(path)?;
    let frame = match geometry.frame {
        Some(frame) => frame,
        None => side.guide(&path[..path.len() - 1])?.geometry.room,
    };
    // A slot or a scatter may have turned the frame, and the box's keys are measured before that turn.
    let upright =
        |rect: Rect| Rect::around(mapped(turned_about(frame.center(), -geometry.lean), rect.center()), rect.size());
    let edges = |rect: Rect| [[rect.left, rect.right], [rect.top, rect.bottom]];
    let mut changes = BoxChanges::new();
    for (axis, keys) in AXES.into_iter().enumerate() {
        let [old, new, frame] = [upright(geometry.rect), upright(new), frame].map(|rect| edges(rect)[axis]);
        let axis = AxisEdit { element, keys, old, new, frame, scale: geometry.scale };
        changes.extend(if geometry.frame.is_some() { axis.changes_in_frame() } else { axis.changes_in_flow() }?);
    }
    side.edit(draft, |toml| write_box(toml, element, path, &changes))
}

/// The change to a box along one axis. `old`, `new` and `frame` each hold a low and a high edge.
struct AxisEdit<'a> {
    element: &'a Element,
    keys: [&'static str; 3],
    old: [Mm; 2],
    new: [Mm; 2],
    frame: [Mm; 2],
    scale: f32,
}

impl AxisEdit<'_> {
    fn written(&self, key: &str) -> Option<Value> {
        written(self.element, &format!("box.{key}"))
    }

    /// Returns how much the distance from the frame's low edge, the distance from its high edge, and the extent grow.
    fn growth(&self) -> [Mm; 3] {
        let [low, high] = [0, 1].map(|edge| self.new[edge] - self.old[edge]);
        [low, -high, high - low]
    }

    /// Returns the changes for a freely placed box. It stays tied to the edges that it was tied to.
    fn changes_in_frame(&self) -> Result<BoxChanges, Problem> {
        let [has_start, has_end, has_extent] = self.keys.map(|key| self.written(key).is_some());
        let [start, end, extent] = self.keys;
        let [start_growth, end_growth, extent_growth] = self.growth();
        let mut changes = BoxChanges::new();
        if has_extent && !has_start && !has_end {
            // A size alone is centered, and needs an edge only once it leaves the middle.
            if (start_growth - end_growth).0.abs() > TOLERANCE.0 {
                changes.push((start, Some(millimeters(self.new[0] - self.frame[0], self.scale))));
            }
        } else if has_start || !has_extent {
            changes.extend(self.grown(start, start_growth)?);
        }
        if !has_extent || has_end && !has_start {
            changes.extend(self.grown(end, end_growth)?);
        }
        if has_extent {
            changes.extend(self.grown(extent, extent_growth)?);
        }
        Ok(changes)
    }

    /// Returns the changes for a box in a row or a column, where an element sets only its size.
    fn changes_in_flow(&self) -> Result<BoxChanges, Problem> {
        let [start, end, extent] = self.keys;
        let [.., extent_growth] = self.growth();
        if extent_growth.0.abs() <= TOLERANCE.0 {
            return Ok(Vec::new());
        }
        let size = self.new[1] - self.new[0];
        let new = match self.written(extent) {
            Some(old) => self.in_same_unit(extent, &old, |_| size)?,
            None => millimeters(size, self.scale),
        };
        let mut changes = vec![(extent, Some(new))];
        // A box cannot have both edges and an extent.
        if self.written(start).is_some() && self.written(end).is_some() {
            changes.push((end, None));
        }
        Ok(changes)
    }

    /// Returns the change that adds `growth` to a key, or no change if that is too small to matter.
    fn grown(&self, key: &'static str, growth: Mm) -> Result<BoxChanges, Problem> {
        if growth.0.abs() <= TOLERANCE.0 {
            return Ok(Vec::new());
        }
        let new = self.in_same_unit(key, &self.written(key).unwrap_or(0.into()), |old| old + growth)?;
        Ok(vec![(key, Some(new))])
    }

    /// Applies `change` to a written length. Returns the result as TOML, in the same unit and exact to about 0.1 mm.
    fn in_same_unit(&self, key: &str, old: &Value, change: impl Fn(Mm) -> Mm) -> Result<String, Problem> {
        if let Some(number) = old.as_f64() {
            return Ok(millimeters(change(Mm(number as f32 * self.scale)), self.scale));
        }
        let text = match old.as_str() {
            Some(text) if !is_formula(old) => text.trim().to_lowercase(),
            _ => return Err(formula_refusal(key, old)),
        };
        let (digits, mm_per_unit) = match (text.strip_suffix('%'), split_unit(&text)) {
            (Some(digits), _) => (digits.trim(), ((self.frame[1] - self.frame[0]).0 / 100.0).max(f32::EPSILON)),
            (None, (digits, unit)) => (digits, unit.unwrap_or(1.0) * self.scale),
        };
        let number: f32 = digits.replace('−', "-").parse().map_err(|_| formula_refusal(key, old))?;
        let decimals = (mm_per_unit * 10.0).log10().ceil().max(0.0) as i32;
        let new = decimal(f64::from(change(Mm(number * mm_per_unit)).0 / mm_per_unit), decimals);
        Ok(toml_value(&format!("{new}{}", &text[digits.len()..]).into()))
    }
}

/// Writes changes to an element's box. A box replaces its base's box as a whole, so an element that inherits its box
/// gets a copy with the changes.
pub fn write_box(
    toml: &mut TomlText,
    element: &Element,
    path: &ElementPath,
    changes: &BoxChanges,
) -> Result<(), Problem> {
    let box_path = [as_parts(path), vec!["box"]].concat();
    if changes.is_empty() {
        return Ok(());
    }
    if !toml.has(&box_path) {
        let value = |key: &str| match changes.iter().find(|(changed, _)| *changed == key) {
            Some((_, new)) => new.clone(),
            None => element.written.get(&format!("box.{key}")).map(|inherited| inherited.place.text().into()),
        };
        return toml.set(&box_path, &inline_box(&BOX_KEYS.map(|key| (key, value(key)))));
    }
    for (key, value) in changes {
        let key_path = [&box_path[..], &[key]].concat();
        match value {
            Some(value) => toml.set(&key_path, value)?,
            None => toml.remove(&key_path)?,
        }
    }
    Ok(())
}

/// Formats a box as an inline table, without the keys that have no value.
pub fn inline_box(keys: &[(&str, Option<String>)]) -> String {
    let pairs: Vec<String> =
        keys.iter().filter_map(|(key, value)| Some(format!("{key} = {}", value.as_ref()?))).collect();
    if pairs.is_empty() { "{}".into() } else { format!("{{ {} }}", pairs.join(", ")) }
}

/// Sets or removes one key of a box, as it was typed.
pub fn set_box_key(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    key: &str,
    value: &Value,
) -> Result<(), Problem> {
    let unknown = || Problem::new(message!("unknown-key", "unknown key `{key}`", key), "use a key of a box");
    let key = BOX_KEYS.into_iter().find(|known| *known == key).ok_or_else(unknown)?;
    let element = side.element(path)?;
    let new = if value.is_null() { None } else { Some(toml_value(value)) };
    let changes = vec![(key, new)];
    side.edit(draft, |toml| write_box(toml, element, path, &changes))
}

/// Returns the box that keeps an element where it is on the card, once it is the child of `parent`.
/// Returns `None` if either of them is not drawn on this piece.
pub fn box_in_parent(side: &OpenSide, path: &ElementPath, parent: &ElementPath) -> Option<String> {
    let own = side.guide(path).ok()?.geometry;
    let (room, to_card) = match parent {
        [] => (side.trim.size.rect(), Transform::identity()),
        _ => side.guide(parent).ok().map(|guide| (guide.geometry.room, guide.geometry.to_card))?,
    };
    let center = mapped(inverse(to_card), mapped(own.parent_to_card, own.rect.center()));
    let rect = Rect::around(center, own.rect.size());
    let element = side.element(path).ok()?;
    let arrange = written(side.element(parent).ok()?, "arrange");
    let length = |length: Mm| Some(millimeters(length, own.scale));
    let width = ("width", length(rect.width()));
    let height = ("height", length(rect.height()));
    // A text in a row or a column takes the room that its words need.
    Some(match (arrange.as_ref().and_then(Value::as_str), element.text.is_some()) {
        (Some("column" | "row"), true) => inline_box(&[]),
        (Some("column"), false) => inline_box(&[height]),
        (Some(_), _) => inline_box(&[width, height]),
        (None, _) => {
            inline_box(&[("left", length(rect.left - room.left)), ("top", length(rect.top - room.top)), width, height])
        }
    })
}
