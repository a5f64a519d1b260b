//! Rewrites an SVG's styles where resvg would draw them differently from a browser.

use std::collections::HashMap;
use std::ops::Range;

use roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::css::{self, Declaration};
use super::svg_cost::too_costly;
use super::svg_size::pixels_per_unit;
use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;

const COLOR_PROPERTIES: [&str; 7] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"];
/// A style sheet is written out on every element that it matches, which may add at most this many bytes.
const MAX_STYLE_BYTES: usize = 32_000_000;

type Rule<'a> = (Selector<'a>, Vec<Declaration<'a>>);
type TextEdit = (Range<usize>, String);

#[derive(Clone, Copy)]
struct Element<'a>(Node<'a, 'a>);

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Element)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Element)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

#[derive(Default)]
struct Cascade<'a> {
    /// The rules in rising order of specificity.
    rules: Vec<Rule<'a>>,
    /// The CSS variables that each element defines.
    variables: HashMap<NodeId, HashMap<String, String>>,
    /// How many more bytes of styles may be written.
    remaining_bytes: usize,
    is_changed: bool,
    unknown_color: Option<String>,
}

/// Returns the drawing with plain inline styles, or `None` if its styles are plain already.
pub fn restyled(document: &Document, warnings: &mut Vec<Problem>) -> Result<Option<String>, Problem> {
    let sheets = || document.descendants().filter(|node| node.tag_name().name() == "style");
    let sheet: String = sheets().flat_map(|sheet| sheet.children()).filter_map(|text| text.text()).collect();
    let sheet = css::without_comments(&sheet).replace(":root", "svg");
    let mut cascade = Cascade { remaining_bytes: MAX_STYLE_BYTES + document.input_text().len(), ..Cascade::default() };
    for (selectors, block) in css::rules(&sheet) {
        for selector in css::split(selectors, ',').filter_map(Selector::parse) {
            cascade.spend(block.len())?;
            cascade.rules.push((selector, css::declarations(block)));
        }
    }
    cascade.rules.sort_by_key(|(selector, _)| selector.specificity());
    let mut edits: Vec<TextEdit> = Vec::new();
    for node in document.descendants().filter(Node::is_element) {
        if node.tag_name().name() == "style" {
            edits.push((node.range(), String::new()));
        } else if is_notice_for_other_programs(node) {
            cascade.is_changed = true;
            edits.push((node.range(), String::new()));
        } else {
            edits.extend(style_edit(node, &cascade.style_of(node)?));
        }
    }
    if let Some(color) = cascade.unknown_color {
        let message = message!(
            "svg-unknown-color",
            "the color `{color}` in this SVG cannot be worked out, and has no fallback",
            color = excerpt(&color)
        );
        warnings.push(Problem::warning(message, "write it like `#3399ff`, or export the drawing as a PNG"));
    }
    Ok(cascade.is_changed.then(|| edited(document, edits)))
}

/// draw.io adds "Text is not SVG" for programs that draw no HTML, behind an empty group for those that do.
fn is_notice_for_other_programs(node: Node) -> bool {
    let is_for_browsers = |first: Node| {
        !first.has_children() && first.attribute("requiredFeatures").is_some_and(|all| all.ends_with("#Extensibility"))
    };
    node.tag_name().name() == "switch" && node.first_element_child().is_some_and(is_for_browsers)
}

/// Returns the width, in the element's own units, of a stroke that is measured on the page, as Inkscape's hairline is.
fn unscaled_stroke<'a>(node: Node<'a, 'a>, style: impl Fn(&'static str) -> Option<&'a str>) -> Option<f32> {
    if style("vector-effect") != Some("non-scaling-stroke") {
        return None;
    }
    let width = style("stroke-width").or_else(|| node.ancestors().find_map(|node| node.attribute("stroke-width")));
    Some(width.unwrap_or("1").trim_end_matches("px").parse::<f32>().ok()? / pixels_per_unit(node))
}

/// Returns the edit that sets an element's `style` attribute, or `None` if there is nothing to write.
fn style_edit(node: Node, style: &str) -> Option<TextEdit> {
    let escaped = style.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    if let Some(own) = node.attribute_node("style") {
        return Some((own.range(), format!("style=\"{escaped}\"")));
    }
    if style.is_empty() {
        return None;
    }
    let tag = node.document().input_text().get(node.range())?;
    let after_name = node.range().start + tag.find(|c: char| c.is_whitespace() || c == '/' || c == '>')?;
    Some((after_name..after_name, format!(" style=\"{escaped}\"")))
}

/// Applies the edits, which are in document order.
fn edited(document: &Document, edits: Vec<TextEdit>) -> String {
    let old = document.input_text();
    let mut copied_up_to = document.root_element().range().start;
    let mut new = old[..copied_up_to].to_string();
    for (range, text) in edits {
        // What lies in a removed element, or in an entity, is passed over.
        if let Some(between) = old.get(copied_up_to..range.start) {
            new.extend([between, &text]);
            copied_up_to = range.end;
        }
    }
    new + &old[copied_up_to..]
}

impl<'sheet> Cascade<'sheet> {
    fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        self.remaining_bytes =
            self.remaining_bytes.checked_sub(bytes).ok_or_else(|| too_costly("it has too many styles"))?;
        Ok(())
    }

    /// Returns the declarations of an element's attributes, its rules and its `inline` style, the weakest first.
    fn declarations_of<'a>(&self, node: Node<'a, '_>, inline: &'a str) -> Vec<Declaration<'a>>
    where
        'sheet: 'a,
    {
        let attributes = node.attributes().filter(|attribute| {
            let name = attribute.name();
            attribute.namespace().is_none()
                && (COLOR_PROPERTIES.contains(&name)
                    || name == "vector-effect"
                    || (name != "style" && attribute.value().starts_with("var(")))
        });
        let attributes = attributes.map(|attribute| Declaration {
            name: attribute.name(),
            value: attribute.value().trim(),
            is_important: false,
            has_fallback: false,
        });
        let matched = self.rules.iter().filter(|(selector, _)| selector.matches(&Element(node)));
        let ruled = matched.flat_map(|(_, block)| block.iter().copied());
        let mut all: Vec<Declaration> = attributes.chain(ruled).chain(css::declarations(inline)).collect();
        all.sort_by_key(|declaration| declaration.is_important);
        all
    }

    /// Returns an element's whole style, with variables and colors resolved. Call this for its ancestors first.
    fn style_of(&mut self, node: Node) -> Result<String, Problem> {
        let inline = css::without_comments(node.attribute("style").unwrap_or_default());
        let all = self.declarations_of(node, &inline);
        let mut bytes = all.iter().map(|declaration| declaration.name.len() + declaration.value.len()).sum();
        let (definitions, properties): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|declaration| declaration.name.starts_with("--"));
        if !definitions.is_empty() {
            self.is_changed = true;
            self.variables.insert(
                node.id(),
                definitions.iter().map(|declaration| (declaration.name.into(), declaration.value.into())).collect(),
            );
        }
        let variable =
            |name: &str| node.ancestors().find_map(|node| Some(self.variables.get(&node.id())?.get(name)?.as_str()));
        let mut style = HashMap::new();
        let mut unknown = Vec::new();
        let stated = properties.into_iter().filter(|declaration| !declaration.value.is_empty());
        for (order, Declaration { name, value, has_fallback, .. }) in stated.enumerate() {
            let is_color = COLOR_PROPERTIES.contains(&name);
            // Cards are drawn in sRGB, so the designer's own fallback is better than a wider color cut down.
            let plain = css::with_variables(value, &variable)
                .filter(|value| !(is_color && has_fallback && value.starts_with("color(")))
                .and_then(|value| if is_color { css::plain_paint(&value) } else { Some(value) });
            self.is_changed |= plain.as_deref() != Some(value);
            match plain {
                Some(plain) => {
                    bytes += plain.len().saturating_sub(value.len());
                    style.insert(name, (order, plain));
                }
                None if is_color && name != "background-color" => unknown.push((name, value)),
                None => {}
            }
            if bytes > self.remaining_bytes {
                break;
            }
        }
        if let Some((_, value)) = unknown.into_iter().find(|(name, _)| !style.contains_key(name)) {
            self.unknown_color.get_or_insert(value.into());
        }
        if let Some(width) = unscaled_stroke(node, |name| Some(style.get(name)?.1.as_str())) {
            style.insert("stroke-width", (usize::MAX, width.to_string()));
            self.is_changed = true;
        }
        // A shorthand such as `font` must keep its place among its parts.
        let mut style = Vec::from_iter(style);
        style.sort_by_key(|(_, (order, _))| *order);
        let style = style.iter().map(|(name, (_, value))| format!("{name}:{value};")).collect();
        self.spend(bytes)?;
        Ok(style)
    }
}
