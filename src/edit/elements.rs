//! Adds, removes, renames, copies and moves the elements of a layout.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::bases::{Like, check_is_own, follow, likes};
use super::boxes::{box_in_parent, inline_box, millimeters};
use super::draft::Draft;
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
const SMALLEST_NEW_POINTS: f32 = 6.0;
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
    /// It has children, which are in no row and no column.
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

    /// A new element's name, and its share of the piece's width and height.
    fn start(self) -> (&'static str, [f32; 2]) {
        match self {
            ElementKind::Text => ("text", [0.7, 0.12]),
            ElementKind::Picture => ("picture", [0.6, 0.4]),
            ElementKind::Shape | ElementKind::Group => ("shape", [0.3, 0.2]),
            ElementKind::Row => ("row", [0.7, 0.12]),
            ElementKind::Column => ("column", [0.7, 0.3]),
        }
    }
}

/// `text1`, `text2` and so on. With a number, it is never the name of a key.
pub fn free_name(parent: &Element, stem: &str) -> String {
    let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_free = |name: &String| parent.children.iter().all(|child| own_name(parent, child) != name);
    (1..).map(|number| format!("{stem}{number}")).find(is_free).expect("there are more numbers than elements")
}

fn with_name(parent: &ElementPath, name: &str) -> Vec<String> {
    [parent, &[name.into()]].concat()
}

/// Adds an element in the middle of the piece, or at the end of a row or a column. `words` are those of a new text.
pub fn add_element(
    side: &OpenSide,
    draft: &mut Draft,
    parent: &ElementPath,
    kind: ElementKind,
    words: &str,
    is_on_dark: bool,
) -> Result<Vec<String>, Problem> {
    let ((stem, [across, down]), holder) = (kind.start(), side.element(parent)?);
    let (size, scale) = (side.trim.size, side.drawn.guides.first().map_or(1.0, |guide| guide.geometry.scale));
    let rect = Rect::around(size.rect().center(), Size::new(size.width * across, size.height * down));
    let length = |length: Mm| Some(millimeters(length, scale));
    let (width, height) = (("width", length(rect.width())), ("height", length(rect.height())));
    let own_box = match (ElementKind::of(holder), kind) {
        (ElementKind::Row | ElementKind::Column, ElementKind::Text | ElementKind::Row | ElementKind::Column) => None,
        (ElementKind::Row, _) => Some(inline_box(&[("width", length(rect.width() / 3.0))])),
        (ElementKind::Column, _) => Some(inline_box(&[("height", length(rect.height() / 3.0))])),
        _ if parent.is_empty() => {
            Some(inline_box(&[("left", length(rect.left)), ("top", length(rect.top)), width, height]))
        }
        _ => Some(inline_box(&[width, height])),
    };
    let points = (NEW_FONT_POINTS * (size.width / POKER.width).min(1.0) / scale).round().max(SMALLEST_NEW_POINTS);
    let mut text = vec![("text", toml_string(words)), ("font-size", points.to_string()), ("smallest", "4".into())];
    text.extend([("align", toml_string("center")), ("valign", toml_string("middle"))]);
    text.extend(is_on_dark.then(|| ("color", toml_string("white"))));
    let mut keys = match kind {
        ElementKind::Text => text.clone(),
        ElementKind::Picture => vec![("image", toml_string(PLACEHOLDER_PICTURE))],
        ElementKind::Shape | ElementKind::Group => vec![("fill", toml_string(NEW_SHAPE_COLOR)), ("radius", "2".into())],
        ElementKind::Row | ElementKind::Column => vec![("arrange", toml_string(stem)), ("gap", "2".into())],
    };
    keys.splice(1..1, own_box.map(|own| ("box", own)));
    let path = with_name(parent, &free_name(holder, stem));
    side.edit(draft, |toml| {
        toml.insert(&as_parts(&path), &Fragment::of(&keys), None)?;
        // A row or a column cannot be empty.
        for child in ["text1", "text2"].into_iter().filter(|_| kind.places_children()) {
            toml.insert(&as_parts(&with_name(&path, child)), &Fragment::of(&text), None)?;
        }
        Ok(())
    })?;
    Ok(path)
}

/// A row or a column that has lost its last child is one no more.
fn tidy_parent(side: &OpenSide, toml: &mut TomlText, parent: &ElementPath) -> Result<(), Problem> {
    for key in
        ["arrange", "each", "as"].into_iter().filter(|_| side.element(parent).is_ok_and(|own| own.children.len() == 1))
    {
        toml.remove(&[as_parts(parent), vec![key]].concat())?;
    }
    Ok(())
}

pub fn remove_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath) -> Result<(), Problem> {
    side.element(path)?;
    side.edit(draft, |toml| {
        check_is_own(side, toml, path)?;
        if let Some(Like { user, .. }) =
            likes(side, toml).iter().find(|like| like.model.starts_with(path) && !like.user.starts_with(path))
        {
            let message =
                message!("element-is-base", "`{user}` is like `{name}`", user = user.join("."), name = path.join("."));
            return Err(Problem::new(message, "hide it instead, or remove the other first"));
        }
        toml.remove(&as_parts(path))?;
        tidy_parent(side, toml, &path[..path.len() - 1])
    })
}

pub fn rename_element(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    name: &str,
) -> Result<Vec<String>, Problem> {
    let (parent, name) = (&path[..path.len() - 1], composed(name.trim()));
    let new = with_name(parent, &name);
    let is_key = side.element(parent)?.written.contains_key(&name) || name == "box";
    if name.is_empty()
        || name.contains(|c: char| c == '.' || c.is_control())
        || is_key
        || new != path && side.element(&new).is_ok()
    {
        let message = message!("bad-element-name", "an element cannot be called `{name}` here", name = excerpt(&name));
        return Err(Problem::new(message, "use a name without a dot that nothing beside it has"));
    }
    side.edit(draft, |toml| {
        check_is_own(side, toml, path)?;
        let likes = likes(side, toml);
        toml.rename(&as_parts(path), &name)?;
        // The elements that are like its parent change it by its name too.
        for Like { user, model, .. } in &likes {
            if let Some(inside) = path.strip_prefix(&model[..]).filter(|inside| !inside.is_empty()) {
                toml.rename(&as_parts(&[user, inside].concat()), &name)?;
            }
        }
        follow(&likes, toml, path, &new)
    })?;
    // So do the layouts that extend this one.
    let design = side.deal.design();
    for (other, file) in design.layout_files() {
        let mut bases = std::iter::successors(Some(other), |name| design.layout(name)?.base.as_ref()).skip(1);
        if bases.any(|base| base == side.layout_name) {
            draft.edit_toml(file, |toml| toml.rename(&as_parts(path), &name))?;
        }
    }
    Ok(new)
}

pub fn duplicate_element(side: &OpenSide, draft: &mut Draft, path: &ElementPath) -> Result<Vec<String>, Problem> {
    let (name, parent_path) = path.split_last().ok_or_else(|| Problem::bug("a layout is no element"))?;
    let (parent, element) = (side.element(parent_path)?, side.element(path)?);
    let new = with_name(parent_path, &free_name(parent, name));
    let next = parent.children.iter().map(|child| own_name(parent, child)).skip_while(|own| own != name).nth(1);
    let shifted = |key: &str, sign: f32| {
        let old = written(element, &format!("box.{key}"))?.as_f64()?;
        Some((key.to_string(), millimeters(Mm(old as f32) + COPY_OFFSET * sign, 1.0)))
    };
    side.edit(draft, |toml| {
        let is_own = check_is_own(side, toml, path).is_ok();
        let copy = if is_own { toml.copy(&as_parts(path)) } else { Fragment::of(&[("like", toml_string(name))]) };
        toml.insert(&as_parts(&new), &copy, next.filter(|_| is_own))?;
        let is_free = !ElementKind::of(parent).places_children() && toml.has(&[as_parts(&new), vec!["box"]].concat());
        let edges = [("left", 1.0), ("top", 1.0), ("right", -1.0), ("bottom", -1.0)];
        for (key, value) in edges.into_iter().filter(|_| is_free).filter_map(|(key, sign)| shifted(key, sign)) {
            toml.set(&[as_parts(&new), vec!["box", &key]].concat(), &value)?;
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
    let (holder, is_new_parent) = (side.element(parent)?, parent != old_parent);
    if parent.starts_with(path) {
        let message = message!("element-inside-itself", "`{name}` cannot lie inside itself", name);
        return Err(Problem::new(message, "choose another place"));
    }
    if !is_new_parent && before == Some(name) {
        return Ok(path.into());
    }
    let is_taken =
        is_new_parent && (side.element(&with_name(parent, name)).is_ok() || holder.written.contains_key(name));
    let new = with_name(parent, &if is_taken { free_name(holder, name) } else { name.clone() });
    let has_formula = side
        .element(path)?
        .written
        .iter()
        .any(|(key, written)| key.starts_with("box.") && written.place.text().contains("{{"));
    let new_box = box_in_parent(side, path, parent).filter(|_| is_new_parent && !has_formula);
    side.edit(draft, |toml| {
        check_is_own(side, toml, path)?;
        // What a base gives is always drawn before what this file adds.
        if let Some(before) = before {
            check_is_own(side, toml, &with_name(parent, before))?;
        }
        let likes = likes(side, toml);
        let fragment = toml.take(&as_parts(path))?;
        toml.insert(&as_parts(&new), &fragment, before)?;
        if let Some(new_box) = &new_box {
            let box_path = [as_parts(&new), vec!["box"]].concat();
            if toml.get(&box_path).is_none() {
                toml.remove(&box_path)?;
            }
            toml.set(&box_path, new_box)?;
        }
        if is_new_parent {
            tidy_parent(side, toml, old_parent)?;
        }
        follow(&likes, toml, path, &new)
    })?;
    Ok(new)
}
