//! Rewrites an SVG's text, so that it shows only a part of itself, or has another `currentColor`.

use roxmltree::Node;

use super::svg::Svg;
use super::svg_cost::check_elements;
use super::svg_fonts::SvgFonts;
use super::svg_reader::parsed;
use crate::base::hints::{excerpt, suggest_or};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::color::Rgb;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The left, top, width and height of a part of a drawing's page.
type View = [f32; 4];

/// Returns the document with these attributes on its root, in place of any of the same name.
fn with_root_attributes(text: &str, attributes: &[(&str, String)]) -> Result<String, Problem> {
    let document = parsed(text)?;
    let text = document.input_text();
    let root = document.root_element();
    let tag = &text[root.range()];
    let after_name = root.range().start + tag.find(|c: char| c.is_whitespace() || c == '/' || c == '>').unwrap_or(0);
    let mut edited = text.to_string();
    let replaced = root.attributes().filter(|own| attributes.iter().any(|(name, _)| *name == own.name()));
    // Removing from the end keeps the earlier ranges valid.
    for own in replaced.rev() {
        edited.replace_range(own.range(), "");
    }
    let added: String = attributes.iter().map(|(name, value)| format!(" {name}=\"{value}\"")).collect();
    edited.insert_str(after_name, &added);
    Ok(edited)
}

/// Wraps a drawing, whose page has this size, in another that shows only `view`.
fn with_view(text: &str, [width, height]: [f32; 2], view: View) -> Result<String, Problem> {
    let page = [("width", width.to_string()), ("height", height.to_string()), ("overflow", "visible".into())];
    let inner = with_root_attributes(text, &page)?;
    let root = parsed(&inner)?.root_element().range();
    let view = view.map(|number| number.to_string()).join(" ");
    Ok(format!("{}<svg xmlns=\"{NAMESPACE}\" viewBox=\"{view}\">{}</svg>", &inner[..root.start], &inner[root]))
}

/// Returns the part of a drawing that `shares` gives, in fractions of its page.
pub fn cropped_svg(text: &str, shares: View, fonts: &SvgFonts) -> Result<String, Problem> {
    let size = Svg::parse(text.into(), fonts, &mut Vec::new())?.size();
    with_view(text, size, [0, 1, 2, 3].map(|i| shares[i] * size[i % 2]))
}

/// Sets the drawing's `currentColor`. Returns `None` for a drawing that does not use it.
pub fn with_current_color(text: &str, color: Rgb) -> Result<Option<String>, Problem> {
    let is_used = text.to_ascii_lowercase().contains("currentcolor");
    if !is_used {
        return Ok(None);
    }
    with_root_attributes(text, &[("color", color.to_string())]).map(Some)
}

/// Returns a drawing of the element with this id alone. A symbol keeps its own margins, and anything else is cropped.
pub fn svg_element(text: &str, id: &str, fonts: &SvgFonts) -> Result<String, Problem> {
    let document = parsed(text)?;
    check_elements(&document)?;
    let Some(element) = document.descendants().find(|node| node.attribute("id") == Some(id)) else {
        let ids: Vec<&str> = document.descendants().filter_map(|node| node.attribute("id")).collect();
        let message = message!("unknown-svg-element", "this SVG has no element `{id}`", id = excerpt(id));
        let hint = suggest_or(id, &ids, "give the element that id in your drawing program".into());
        return Err(Problem::new(message, hint));
    };
    let is_symbol = element.tag_name().name() == "symbol";
    let is_defined = is_symbol || element.ancestors().skip(1).any(|node| node.tag_name().name() == "defs");
    let mut alone = if is_defined { with_single_use(element, id) } else { without_others(element) };
    // A sheet of symbols hides itself, for the web page that holds it.
    if is_defined && document.root_element().attribute("style").is_some_and(|style| style.contains("display")) {
        alone = with_root_attributes(&alone, &[("style", String::new())])?;
    }
    let view_box = element.attribute("viewBox").and_then(|view| view.parse::<svgtypes::ViewBox>().ok());
    if is_symbol && let Some(svgtypes::ViewBox { w, h, .. }) = view_box {
        let page = [
            ("width", w.to_string()),
            ("height", h.to_string()),
            ("viewBox", format!("0 0 {w} {h}")),
            ("display", "inline".into()),
        ];
        return with_root_attributes(&alone, &page);
    }
    // A sheet for web pages hides itself, and its elements then need a page to be measured on.
    let root = element.document().root_element();
    let is_hidden = root.attribute("width") == Some("0") || root.attribute("display") == Some("none");
    let page = [("width", "100".into()), ("height", "100".into()), ("display", "inline".into())];
    let alone = if is_hidden { with_root_attributes(&alone, &page)? } else { alone };
    let svg = Svg::parse(alone.clone(), fonts, &mut Vec::new())?;
    let drawn = svg.drawn_bounds().ok_or_else(|| {
        let message = message!("blank-svg-element", "the element `{id}` of this SVG draws nothing", id = excerpt(id));
        Problem::new(message, "name a shape or a group, and make it and its layer visible")
    })?;
    with_view(&alone, svg.size(), drawn)
}

/// Moves these nodes into `defs`, where they are not drawn but can still be referred to.
fn with_hidden<'a>(text: &str, nodes: impl Iterator<Item = Node<'a, 'a>>) -> String {
    // An element that comes from an entity lies before the root in the text, and is passed over.
    let is_in_place =
        |node: &Node| node.is_element() && node.range().start > node.document().root_element().range().start;
    let mut ranges: Vec<_> = nodes.filter(is_in_place).map(|node| node.range()).collect();
    ranges.sort_by_key(|range| range.start);
    let mut edited = String::new();
    let mut copied_up_to = 0;
    for range in ranges {
        if let Some(before) = text.get(copied_up_to..range.start) {
            edited += &format!("{before}<defs xmlns=\"{NAMESPACE}\">{}</defs>", &text[range.clone()]);
            copied_up_to = range.end;
        }
    }
    edited + &text[copied_up_to..]
}

/// Hides everything but the element, which stays where it is so that it keeps what it inherits from its groups.
fn without_others(element: Node) -> String {
    let others = element.ancestors().flat_map(|node| node.prev_siblings().skip(1).chain(node.next_siblings().skip(1)));
    with_hidden(element.document().input_text(), others)
}

/// Hides everything, and adds a `use` that draws the element once.
fn with_single_use(element: Node, id: &str) -> String {
    let text = element.document().input_text();
    let root = element.document().root_element();
    let mut edited = with_hidden(&text[..root.range().end], root.children());
    let id = id.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let end_tag = edited.rfind('<').unwrap_or(0);
    edited.insert_str(end_tag, &format!("<use xmlns=\"{NAMESPACE}\" href=\"#{id}\" width=\"100%\" height=\"100%\"/>"));
    edited
}
