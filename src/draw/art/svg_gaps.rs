//! Warns of the gaps in an SVG's picture: the things that it holds and resvg does not draw.

use roxmltree::{Document, Node};

use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;

fn words(node: Node) -> String {
    let texts = node.descendants().filter(Node::is_text).filter_map(|text| text.text());
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn is_shown(node: &Node) -> bool {
    let is_hidden = |node: Node| {
        node.attribute("display") == Some("none")
            || node.attribute("style").is_some_and(|all| all.contains("display:none"))
    };
    !node.ancestors().any(is_hidden)
}

/// Whether HTML in a `switch` is followed by a picture of itself, or by its whole text. The plain text may be cut
/// short.
fn has_fallback(html: &Node) -> bool {
    let letters = |node: Node| words(node).replace(' ', "");
    let is_fallback = |next: Node| next.tag_name().name() == "image" || letters(next) == letters(*html);
    html.parent().is_some_and(|parent| parent.tag_name().name() == "switch")
        && html.next_sibling_element().is_some_and(is_fallback)
}

/// Returns at most one warning each for flowed text, for HTML and for an unsupported paint.
pub fn gaps(document: &Document) -> Vec<Problem> {
    let named = |name: &'static str| document.descendants().filter(move |node| node.tag_name().name() == name);
    let lost_text = |node: Node, hint: &str| {
        let text = Some(excerpt(&words(node))).filter(|text| !text.is_empty())?;
        Some(Problem::warning(message!("svg-text-not-drawn", "the text `{text}` in this SVG is not drawn", text), hint))
    };
    let flowed = named("flowRoot").filter(is_shown).find_map(|text| {
        lost_text(text, "it is Inkscape's old flowed text; choose Text > Convert to Text, or convert the text to paths")
    });
    let html = (named("foreignObject").filter(is_shown).filter(|html| !has_fallback(html)))
        .find_map(|text| lost_text(text, "it is HTML; turn off its formatting and word wrap, or export a PNG"));
    let paint = ["meshgradient", "meshGradient", "hatch"].into_iter().find(|name| named(name).next().is_some());
    let paint = paint.map(|name| {
        let message = message!("svg-paint-not-drawn", "what is filled with a `{name}` in this SVG is not drawn", name);
        Problem::warning(message, "use a plain gradient or pattern, or export the drawing as a PNG")
    });
    [flowed, html, paint].into_iter().flatten().collect()
}
