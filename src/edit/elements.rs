//! Adds, removes, renames, copies and moves the elements of a layout.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::bases::{Like, check_is_own, likes, update_likes};
use super::boxes::{box_in_parent, inline_box, millimeters};
use super::draft::Draft;
use super::numbering::first_free_name;
use super::side::{ElementPath, OpenSide, as_parts, own_name, written};
use super::toml::{Fragment, TomlText};
use crate::base::hints::excerpt;
use crate::base::input::composed;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::draw::units::{Mm, POKER, Rect, Size};
use crate::layout::Element;
use crate::print::Printable;

/// What a new picture shows until one is chosen.
pub const PLACEHOLDER_PICTURE: &str = "icon:framed-picture";
const NEW_FONT_POINTS: f32 = 14.0;
const MIN_NEW_FONT_POINTS: f32 = 6.0;
const NEW_SHAPE_COLOR: &str = "#e0a630";
/// A copy lies this much to the right of its original, and below it.
const COPY_OFFSET: Mm = Mm(2.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ElementKind {
    Text,
    Picture,
    Shape,
    Row,
    Column,
    /// An element with children that it arranges neither in a row nor in a column.
    Group,
}

impl ElementKind {
    pub fn of(element: &Element) -> ElementKind {
        match written(element, "arrange").as_ref().and_then(Value::as_str) {
            Some("row") => ElementKind::Row,
            Some("column") => ElementKind::Column,
            _ if element.text.is_some() => ElementKind::Text,
            _ if element.image.is_some() => ElementKind::Picture,
            _ if !element.children.is_empty() => ElementKind::Group,
            _ => ElementKind::Shape,
        }
    }

    pub fn places_children(self) -> bool {
        matches!(self, ElementKind::Row | ElementKind::Column)
    }

    /// Returns the stem of a new element's name, and its share of the piece's width and height.
    fn defaults(self) -> (&'static str, [f32; 2]) {
        match self {
            ElementKind::Text => ("text", [0.7, 0.12]),
            ElementKind::Picture => ("picture", [0.6, 0.4]),
            ElementKind::Shape | ElementKind::Group => ("shape", [0.3, 0.2]),
            ElementKind::Row => ("row", [0.7, 0.12]),
            ElementKind::Column => ("column", [0.7, 0.3]),
        }
    }
}

/// Returns an unused name for a child, such as `text1` or `text2`. The number keeps it from being the name of a key.
pub fn free_name(parent: &Element, stem: &str) -> String {
    let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_free = |name: &str| parent.children.iter().all(|child| own_name(parent, child) != name);
    first_free_name(&[], 1, |number| format!("{stem}{number}"), is_free)
}

fn child_path(parent: &ElementPath, name: &str) -> Vec<String> {
    [parent, &[name.into()]].concat()
}

/// Adds an element in the middle of the piece, or at the end of a row or a column. Returns its path. `words` is what a
/// new text element says.
pub fn add_element(
    side: &OpenSide,
    draft: &mut Draft,
    parent: &ElementPath,
    kind: ElementKind,
    words: &str,
    is_on_dark: bool,
) -> Result<Vec<String>, Problem> {
    let parent_element = side.element(parent)?;
    let (stem, [across, down]) = kind.defaults();
    let size = side.trim.size;
    let scale = side.drawn.guides.first().map_or(1.0, |guide| guide.geometry.scale);
    let rect = Rect::around(size.rect().center(), Size::new(size.width * across, size.height * down));
    let length = |length: Mm| Some(millimeters(length, scale));
    let width = ("width", length(rect.width()));
    let height = ("height", length(rect.height()));
    let own_box = match (ElementKind::of(parent_element), kind) {
        (ElementKind::Row | ElementKind::Column, ElementKind::Text | ElementKind::Row | ElementKind::Column) => None,
        (ElementKind::Row, _) => Some(inline_box(&[("width", length(rect.width() / 3.0))])),
        (ElementKind::Column, _) => Some(inline_box(&[("height", length(rect.height() / 3.0))])),
        _ if parent.is_empty() => {
            Some(inline_box(&[("left", length(rect.left)), ("top", length(rect.top)), width, height]))
        }
        _ => Some(inline_box(&[width, height])),
    };
    let points = (NEW_FONT_POINTS * (size.width / POKER.width).min(1.0) / scale).round().max(MIN_NEW_FONT_POINTS);
    let mut text = vec![("text", toml_string(words)), ("font-size", points.to_string()), ("smallest", "4".into())];
    text.extend([("align", toml_string("center")), ("valign", toml_string("middle"))]);
    if is_on_dark {
        text.push(("color", toml_string("white")));
    }
    let mut keys = match kind {
        ElementKind::Text => text.clone(),
        ElementKind::Picture => vec![("image", toml_string(PLACEHOLDER_PICTURE))],
        ElementKind::Shape | ElementKind::Group => vec![("fill", toml_string(NEW_SHAPE_COLOR)), ("radius", "2".into())],
        ElementKind::Row | ElementKind::Column => vec![("arrange", toml_string(stem)), ("gap", "2".into())],
    };
    if let Some(own_box) = own_box {
        keys.insert(1, ("box", own_box));
    }
    let path = child_path(parent, &free_name(parent_element, stem));
    side.edit(draft, |toml| {
        toml.insert(&as_parts(&path), &Fragment::of(&keys), None)?;
        // A row or a column cannot be empty.
        if kind.places_children() {
            for child in ["text1", "text2"] {
                toml.insert(&as_parts(&child_path(&path, child)), &Fragment::of(&text), None)?;
            }
        }
        Ok(())
    })?;
    Ok(path)
}

/// Removes the keys that arrange children from a parent that has just lost its only child.
fn clear_emptied_parent(side: &OpenSide, toml: &mut TomlText, parent: &ElementPath) -> Result<(), Problem> {
    let had_one_child = side.element(parent).is_ok_and(|element| element.children.len() == 1);
    if had_one_child {
        for key in ["arrange", "each", "as"] {
            toml.remove(&[as_parts(parent), vec![key]].concat())?;
        }
    }
    Ok(())
}

pub fn remove_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath) -> Result<(), Problem> {
    side.element(path)?;
    side.edit(draft, |toml| {
        check_is_own(side, toml, path)?;
        if let Some(Like { user, .. }) =
            likes(side, toml).iter().find(|like| like.base.starts_with(path) && !like.user.starts_with(path))
        {
            let message =
                message!("element-is-base", "`{user}` is like `{name}`", user = user.join("."), name = path.join("."));
            return Err(Problem::new(message, "hide it instead, or remove the other first"));
        }
        toml.remove(&as_parts(path))?;
        clear_emptied_parent(side, toml, &path[..path.len() - 1])
    })
}

/// Renames an element, and everything that refers to it. Returns its new path.
pub fn rename_element(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    name: &str,
) -> Result<Vec<String>, Problem> {
    let parent = &path[..path.len() - 1];
    let name = composed(name.trim());
    let new = child_path(parent, &name);
    let is_key = side.element(parent)?.written.contains_key(&name) || name == "box";
    let is_malformed = name.is_empty() || name.contains(|c: char| c == '.' || c.is_control());
    let is_taken = new != path && side.element(&new).is_ok();
    if is_malformed || is_key || is_taken {
        let message = message!("bad-element-name", "an element cannot be called `{name}` here", name = excerpt(&name));
        return Err(Problem::new(message, "use a name without a dot that nothing beside it has"));
    }
    side.edit(draft, |toml| {
        check_is_own(side, toml, path)?;
        let likes = likes(side, toml);
        toml.rename(&as_parts(path), &name)?;
        // An element that is like one of its ancestors overrides it by name, so those overrides are renamed too.
        for Like { user, base, .. } in &likes {
            if let Some(inside) = path.strip_prefix(&base[..]).filter(|inside| !inside.is_empty()) {
                toml.rename(&as_parts(&[user, inside].concat()), &name)?;
            }
        }
        update_likes(&likes, toml, path, &new)
    })?;
    // The layouts that extend this one also override the element by name.
    let design = side.deal.design();
    for (other, file) in design.layout_files() {
        let mut bases = std::iter::successors(Some(other), |name| design.layout(name)?.base.as_ref()).skip(1);
        if bases.any(|base| base == side.layout_name) {
            draft.edit_toml(file, |toml| toml.rename(&as_parts(path), &name))?;
        }
    }
    Ok(new)
}

/// Adds a copy of an element, and returns the copy's path. The copy of an inherited element is `like` the original.
pub fn duplicate_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath) -> Result<Vec<String>, Problem> {
    let (name, parent_path) = path.split_last().ok_or_else(|| Problem::bug("a layout is no element"))?;
    let parent = side.element(parent_path)?;
    let element = side.element(path)?;
    let new = child_path(parent_path, &free_name(parent, name));
    let next = parent.children.iter().map(|child| own_name(parent, child)).skip_while(|own| own != name).nth(1);
    let shifted = |key: &str, sign: f32| {
        let old = written(element, &format!("box.{key}"))?.as_f64()?;
        Some(millimeters(Mm(old as f32) + COPY_OFFSET * sign, 1.0))
    };
    side.edit(draft, |toml| {
        let is_own = check_is_own(side, toml, path).is_ok();
        if is_own {
            let copy = toml.copy(&as_parts(path));
            toml.insert(&as_parts(&new), &copy, next)?;
        } else {
            toml.insert(&as_parts(&new), &Fragment::of(&[("like", toml_string(name))]), None)?;
        }
        let can_shift = !ElementKind::of(parent).places_children() && toml.has(&[as_parts(&new), vec!["box"]].concat());
        if can_shift {
            for (key, sign) in [("left", 1.0), ("top", 1.0), ("right", -1.0), ("bottom", -1.0)] {
                if let Some(value) = shifted(key, sign) {
                    toml.set(&[as_parts(&new), vec!["box", key]].concat(), &value)?;
                }
            }
        }
        Ok(())
    })?;
    Ok(new)
}

/// Makes an element the child of `parent`, ahead of the sibling `before` or else last. It keeps its place on the piece.
pub fn place_element(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    parent: &ElementPath,
    before: Option<&str>,
) -> Result<Vec<String>, Problem> {
    let (name, old_parent) = path.split_last().ok_or_else(|| Problem::bug("a layout is no element"))?;
    let parent_element = side.element(parent)?;
    let is_new_parent = parent != old_parent;
    if parent.starts_with(path) {
        let message = message!("element-inside-itself", "`{name}` cannot lie inside itself", name);
        return Err(Problem::new(message, "choose another place"));
    }
    if !is_new_parent && before == Some(name) {
        return Ok(path.into());
    }
    let is_taken =
        is_new_parent && (side.element(&child_path(parent, name)).is_ok() || parent_element.written.contains_key(name));
    let new = child_path(parent, &if is_taken { free_name(parent_element, name) } else { name.clone() });
    let has_formula = side
        .element(path)?
        .written
        .iter()
        .any(|(key, written)| key.starts_with("box.") && written.place.text().contains("{{"));
    let new_box = if is_new_parent && !has_formula { box_in_parent(side, path, parent) } else { None };
    side.edit(draft, |toml| {
        check_is_own(side, toml, path)?;
        // What a base gives is always drawn before what this file adds.
        if let Some(before) = before {
            check_is_own(side, toml, &child_path(parent, before))?;
        }
        let likes = likes(side, toml);
        let fragment = toml.take(&as_parts(path))?;
        toml.insert(&as_parts(&new), &fragment, before)?;
        if let Some(new_box) = &new_box {
            let box_path = [as_parts(&new), vec!["box"]].concat();
            // A box in dotted keys or under a header has no single value to replace, so it is removed first.
            if toml.get(&box_path).is_none() {
                toml.remove(&box_path)?;
            }
            toml.set(&box_path, new_box)?;
        }
        if is_new_parent {
            clear_emptied_parent(side, toml, old_parent)?;
        }
        update_likes(&likes, toml, path, &new)
    })?;
    Ok(new)
}
