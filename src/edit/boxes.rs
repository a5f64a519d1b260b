//! Moves, resizes and turns an element. Its box keeps its form: the edges that it is tied to, and its units.

use serde_json::Value;
use tiny_skia::Transform;

use super::draft::Draft;
use super::properties::{computed, set_property};
use super::side::{ElementPath, OpenSide, as_parts, written};
use super::toml::TomlText;
use super::values::{decimal, is_formula, toml_value};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::lengths::split_unit;
use crate::draw::transform::{mapped, turned_about};
use crate::draw::units::{Mm, Point, Rect};
use crate::layout::{BoxGeometry, Element};

/// For each direction: the key of its low edge, of its high edge, and of its extent.
const AXES: [[&str; 3]; 2] = [["left", "right", "width"], ["top", "bottom", "height"]];
const BOX_KEYS: [&str; 7] = ["from", "left", "right", "top", "bottom", "width", "height"];
/// A smaller change than this is none.
const NO_CHANGE: Mm = Mm(0.02);

/// New values for some keys of a box, in TOML. `None` removes a key.
pub type BoxChanges = Vec<(&'static str, Option<String>)>;

/// A direction, which no translation changes.
fn mapped_vector(transform: Transform, vector: Point) -> Point {
    mapped(Transform { tx: 0.0, ty: 0.0, ..transform }, vector)
}

fn inverse(transform: Transform) -> Transform {
    transform.invert().expect("a turn or a flip can be undone")
}

pub fn millimeters(length: Mm, scale: f32) -> String {
    decimal(f64::from(length.0 / scale), 1)
}

/// `by` is on the card.
pub fn move_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath, by: Point) -> Result<(), Problem> {
    let geometry = side.guide(path)?.geometry;
    if geometry.frame.is_none() {
        let message = message!("element-in-flow", "a row or a column places `{name}`", name = path.join("."));
        return Err(Problem::new(message, "change the order, or take it out of there"));
    }
    let by = mapped_vector(inverse(geometry.parent_to_card), by);
    reshape(side, draft, path, geometry, geometry.rect.moved(by))
}

/// `edges` says how far its own left, top, right and bottom edges move, along its own axes.
pub fn resize_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath, edges: [Mm; 4]) -> Result<(), Problem> {
    let (geometry, [left, top, right, bottom]) = (side.guide(path)?.geometry, edges);
    let old = geometry.rect;
    let own = Rect { left: old.left + left, top: old.top + top, right: old.right + right, bottom: old.bottom + bottom };
    // An element turns about its center, so its other edges stay in place only if that center moves along its axes.
    let turn = inverse(geometry.parent_to_card).pre_concat(geometry.to_card);
    let center = old.center() + mapped_vector(turn, own.center() - old.center());
    reshape(side, draft, path, geometry, Rect::around(center, own.size()))
}

/// `by` is in degrees, clockwise on the card.
pub fn turn_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath, by: f32) -> Result<(), Problem> {
    let Transform { sx, kx, ky, sy, .. } = side.guide(path)?.geometry.parent_to_card;
    let old = written(side.element(path)?, "turn").unwrap_or(0.into());
    let old = old.as_f64().or_else(|| old.as_str()?.trim().parse().ok()).ok_or_else(|| computed("turn", &old))?;
    let is_mirrored = sx * sy < kx * ky;
    let turn = (old + f64::from(if is_mirrored { -by } else { by }) + 180.0).rem_euclid(360.0) - 180.0;
    set_property(side, draft, path, "turn", &((turn * 10.0).round() / 10.0).into(), false)
}

fn reshape(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    geometry: BoxGeometry,
    new: Rect,
) -> Result<(), Problem> {
    let (element, mut changes) = (side.element(path)?, BoxChanges::new());
    let parent_room = || side.guide(&path[..path.len() - 1]).map(|parent| parent.geometry.room);
    let frame = geometry.frame.map_or_else(parent_room, Ok)?;
    let upright =
        |rect: Rect| Rect::around(mapped(turned_about(frame.center(), -geometry.lean), rect.center()), rect.size());
    let edges = |rect: Rect| [[rect.left, rect.right], [rect.top, rect.bottom]];
    for (axis, keys) in AXES.into_iter().enumerate() {
        let [old, new, frame] = [upright(geometry.rect), upright(new), frame].map(|rect| edges(rect)[axis]);
        let axis = AxisEdit { element, keys, old, new, frame, scale: geometry.scale };
        changes.extend(if geometry.frame.is_some() { axis.in_frame() } else { axis.in_flow() }?);
    }
    side.edit(draft, |toml| write_box(toml, element, path, &changes))
}

/// One direction of a box that changes. Each pair is a low and a high edge.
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

    /// How much the distances from the frame's two edges, and the extent, grow.
    fn growth(&self) -> [Mm; 3] {
        let [low, high] = [0, 1].map(|edge| self.new[edge] - self.old[edge]);
        [low, -high, high - low]
    }

    fn in_frame(&self) -> Result<BoxChanges, Problem> {
        let [has_start, has_end, has_extent] = self.keys.map(|key| self.written(key).is_some());
        let ([start, end, extent], [more_start, more_end, more_extent]) = (self.keys, self.growth());
        let mut changes = BoxChanges::new();
        if has_extent && !has_start && !has_end {
            // A size alone is centered, and needs an edge only once it leaves the middle.
            if (more_start - more_end).0.abs() > NO_CHANGE.0 {
                changes.push((start, Some(millimeters(self.new[0] - self.frame[0], self.scale))));
            }
        } else if has_start || !has_extent {
            changes.extend(self.grown(start, more_start)?);
        }
        if !has_extent || has_end && !has_start {
            changes.extend(self.grown(end, more_end)?);
        }
        if has_extent {
            changes.extend(self.grown(extent, more_extent)?);
        }
        Ok(changes)
    }

    /// In a row or a column, only the size is the element's own.
    fn in_flow(&self) -> Result<BoxChanges, Problem> {
        let ([_, end, extent], [.., more]) = (self.keys, self.growth());
        if more.0.abs() <= NO_CHANGE.0 {
            return Ok(Vec::new());
        }
        let size = self.new[1] - self.new[0];
        let new = match self.written(extent) {
            Some(old) => self.written_like(extent, &old, |_| size)?,
            None => millimeters(size, self.scale),
        };
        let has_both_edges = self.keys[..2].iter().all(|key| self.written(key).is_some());
        Ok([(extent, Some(new))].into_iter().chain(has_both_edges.then_some((end, None))).collect())
    }

    fn grown(&self, key: &'static str, more: Mm) -> Result<BoxChanges, Problem> {
        if more.0.abs() <= NO_CHANGE.0 {
            return Ok(Vec::new());
        }
        let new = self.written_like(key, &self.written(key).unwrap_or(0.into()), |old| old + more)?;
        Ok(vec![(key, Some(new))])
    }

    /// A changed length, in the unit of the old one, and exact to about 0.1 mm.
    fn written_like(&self, key: &str, old: &Value, change: impl Fn(Mm) -> Mm) -> Result<String, Problem> {
        if let Some(number) = old.as_f64() {
            return Ok(millimeters(change(Mm(number as f32 * self.scale)), self.scale));
        }
        let text = old.as_str().filter(|_| !is_formula(old)).ok_or_else(|| computed(key, old))?.trim().to_lowercase();
        let (digits, unit) = match (text.strip_suffix('%'), split_unit(&text)) {
            (Some(digits), _) => (digits.trim(), ((self.frame[1] - self.frame[0]).0 / 100.0).max(f32::EPSILON)),
            (None, (digits, unit)) => (digits, unit.unwrap_or(1.0) * self.scale),
        };
        let number: f32 = digits.replace('−', "-").parse().map_err(|_| computed(key, old))?;
        let decimals = (unit * 10.0).log10().ceil().max(0.0) as i32;
        let new = decimal(f64::from(change(Mm(number * unit)).0 / unit), decimals);
        Ok(toml_value(&format!("{new}{}", &text[digits.len()..]).into()))
    }
}

/// A box replaces its base's box whole, so an element that has none of its own first gets a copy.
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
    let (element, changes) = (side.element(path)?, vec![(key, (!value.is_null()).then(|| toml_value(value)))]);
    side.edit(draft, |toml| write_box(toml, element, path, &changes))
}

/// The box that keeps an element where it is on the card, once it is the child of `parent`.
/// Returns `None` if either of them is not drawn on this piece.
pub fn box_in_parent(side: &OpenSide, path: &ElementPath, parent: &ElementPath) -> Option<String> {
    let own = side.guide(path).ok()?.geometry;
    let (room, to_card) = match parent {
        [] => (side.trim.size.rect(), Transform::identity()),
        _ => side.guide(parent).ok().map(|guide| (guide.geometry.room, guide.geometry.to_card))?,
    };
    let center = mapped(inverse(to_card), mapped(own.parent_to_card, own.rect.center()));
    let (rect, length) = (Rect::around(center, own.rect.size()), |length: Mm| Some(millimeters(length, own.scale)));
    let (element, arrange) = (side.element(path).ok()?, written(side.element(parent).ok()?, "arrange"));
    let (width, height) = (("width", length(rect.width())), ("height", length(rect.height())));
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
