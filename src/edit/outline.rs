//! A layout as the editor shows it: a tree of elements, each with its keys and where those come from.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::bases::is_inherited;
use super::elements::ElementKind;
use super::properties::BACKGROUND;
use super::side::{OpenSide, own_name, written};
use super::toml::TomlText;
use super::values::{is_formula, parse_visibility, shown};
use crate::base::problem::{Located, Place};
use crate::deck::field::Field;
use crate::deck::list::as_json;
use crate::layout::{Element, Template};
use crate::print::Printable;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LayoutOutline {
    name: String,
    file: String,
    /// The layout itself. Its only key is `background`.
    root: ElementOutline,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ElementOutline {
    path: Vec<String>,
    kind: ElementKind,
    line: usize,
    /// On every piece.
    is_hidden: bool,
    /// The expression that says on which pieces it is drawn.
    condition: Option<String>,
    /// A base gives it, so it can be changed here but not removed.
    is_inherited: bool,
    properties: Vec<Property>,
    children: Vec<ElementOutline>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Property {
    key: String,
    value: Value,
    is_computed: bool,
    /// Where it is written, if that is not in this element.
    base: Option<Base>,
    /// The lookup that its formula starts with.
    lookup: Option<LookupView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Base {
    layout: String,
    file: String,
    line: usize,
    path: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LookupView {
    field: String,
    key: String,
    /// Each value of the column, with what it gives.
    entries: Vec<(String, String)>,
}

struct Outliner<'a> {
    side: &'a OpenSide<'a>,
    /// A cache of the parsed layout files, by their names in messages. A file that does not parse is `None`.
    files: HashMap<String, Option<TomlText>>,
}

pub fn outline(side: &OpenSide) -> LayoutOutline {
    let root = Outliner { side, files: HashMap::new() }.element(&side.layout.root, Vec::new());
    LayoutOutline { name: side.layout_name.into(), file: side.file(), root }
}

impl Outliner<'_> {
    fn element(&mut self, element: &Element, path: Vec<String>) -> ElementOutline {
        let when = written(element, "when").unwrap_or(true.into());
        let (is_hidden, condition) = parse_visibility(&when);
        let keys = element.written.iter().filter(|(_, written)| !written.value.is_blank());
        let properties = keys
            .map(|(key, written)| self.property(if path.is_empty() { BACKGROUND } else { key }, written, &path))
            .collect();
        let child = |child: &Element| self.element(child, [&path[..], &[own_name(element, child).into()]].concat());
        ElementOutline {
            children: element.children.iter().map(child).collect(),
            kind: ElementKind::of(element),
            line: element.place.line(),
            is_hidden,
            condition: condition.map(String::from),
            is_inherited: !path.is_empty() && is_inherited(self.side, &path),
            properties,
            path,
        }
    }

    fn property(&mut self, key: &str, written: &Located<Field>, path: &[String]) -> Property {
        let value = shown(&as_json(&written.value));
        let base =
            self.origin(key, &written.place).filter(|base| base.layout != self.side.layout_name || base.path != path);
        Property { key: key.into(), is_computed: is_formula(&value), lookup: self.lookup(&value), base, value }
    }

    /// Finds the layout and the element in which a key's value is written.
    fn origin(&mut self, key: &str, place: &Place) -> Option<Base> {
        let (file, offset) = place.position();
        let toml = self.files.entry(file.clone()).or_insert_with(|| TomlText::parse(place.source_text()).ok());
        let key_path = toml.as_ref()?.path_at(offset)?;
        let (layout, _) = self.side.deal.design().layout_files().iter().find(|(_, path)| **path == file)?;
        let element_depth = key_path.len().checked_sub(key.split('.').count())?;
        let path = key_path[..element_depth].into();
        Some(Base { layout: layout.clone(), line: place.line(), file, path })
    }

    /// Returns the lookup that gives a formula's first input, if there is one.
    fn lookup(&self, value: &Value) -> Option<LookupView> {
        if !is_formula(value) {
            return None;
        }
        let template = Template::parse(value.as_str()?).ok()?;
        let lookups = &self.side.deal.designed.project.lookups;
        let (field, key) = lookups.source_of(template.inputs().next()?.name())?;
        Some(LookupView { field: field.into(), key: key.into(), entries: lookups.entries(field, key) })
    }
}
