//! Arranges children from left to right, by their real widths.

use super::container::{ChildBox, Container};
use crate::draw::text::Align;
use crate::draw::units::{Mm, Size};
use crate::layout::evaluate::Node;
use crate::layout::geometry::{Axis, axes, rect_of, spacing};

/// In a tight row, gaps close to this share before anything shrinks.
const MIN_GAP_SHARE: f32 = 0.25;
/// In a tight row, text that has no width of its own keeps at least this share of the room.
const MIN_TEXT_SHARE: f32 = 0.3;
/// Lengths are rounded on their way, and a text must still fit the box that it asked for.
pub const SLACK: Mm = Mm(0.005);

/// Returns a node's children in order, with the `between` children among them.
pub fn children<'a>(node: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    node.entries.iter().flat_map(|entry| entry.before.iter().chain(&entry.nodes))
}

/// Returns the number of gaps between `count` children.
pub fn gap_count(count: usize) -> f32 {
    count.saturating_sub(1) as f32
}

/// How a child of a row takes its width.
#[derive(Clone, Copy, PartialEq)]
enum WidthRule {
    /// The child has a `width`, or a picture whose proportions give it one.
    Fixed(Mm),
    /// The child's text needs this width for one line, and wraps if it gets less.
    Text(Mm),
    /// The child takes an equal share of what is left.
    Rest,
}

fn width_rule(child: &Node, room: Size, scale: f32) -> WidthRule {
    let [across, down] = axes(&child.values, room, scale);
    let padding = spacing(child.values.padding, room, scale);
    let height = down.extent.unwrap_or(room.height - down.margins());
    match (across.extent, &child.text, &child.image) {
        (Some(width), ..) => WidthRule::Fixed(width),
        (None, Some(text), _) => WidthRule::Text(text.paragraph.width(text.size * scale) + padding.width * 2.0 + SLACK),
        (None, None, Some(image)) => {
            let aspect = image.as_ref().map_or(1.0, |art| art.proportions().width / art.proportions().height);
            WidthRule::Fixed((height - padding.height * 2.0).max(Mm::ZERO) * aspect + padding.width * 2.0)
        }
        (None, None, None) => WidthRule::Rest,
    }
}

/// A child of a row, with its place across the row.
pub struct RowItem<'a> {
    pub child: &'a Node<'a>,
    /// The distance from the left of the row's room.
    start: Mm,
    pub width: Mm,
    /// The child's vertical keys, scaled along with its width.
    down: Axis,
}

/// Divides a row's width among its children. If it is too narrow, texts wrap and gaps close before the children with
/// fixed widths shrink.
pub fn row_items<'a>(row: &'a Node<'a>, room: Size, scale: f32) -> Vec<RowItem<'a>> {
    let rules: Vec<(&Node, [Axis; 2], WidthRule)> =
        children(row).map(|child| (child, axes(&child.values, room, scale), width_rule(child, room, scale))).collect();
    let fixed_width = rules
        .iter()
        .map(|(_, [across, _], rule)| {
            across.margins() + if let WidthRule::Fixed(width) = rule { *width } else { Mm::ZERO }
        })
        .sum::<Mm>();
    let text_width = rules
        .iter()
        .filter_map(|(.., rule)| if let WidthRule::Text(width) = rule { Some(*width) } else { None })
        .sum::<Mm>();
    let grows = |child: &Node, rule: WidthRule| rule == WidthRule::Rest || child.values.grow == Some(true);
    let growing_count = rules.iter().filter(|(child, _, rule)| grows(child, *rule)).count();

    let wanted_gaps = spacing(row.values.gap, room, scale).width * gap_count(rules.len());
    let reserved_for_text = text_width.min(room.width * MIN_TEXT_SHARE);
    let all_gaps = (room.width - reserved_for_text - fixed_width).min(wanted_gaps).max(wanted_gaps * MIN_GAP_SHARE);
    let shrink = ((room.width - reserved_for_text) / (fixed_width + all_gaps).max(SLACK)).min(1.0);
    let left_over = (room.width - (fixed_width + all_gaps) * shrink).max(Mm::ZERO);
    let text_share = (left_over / text_width.max(SLACK)).min(1.0);
    let spare = (left_over - text_width).max(Mm::ZERO);

    let mut left =
        if growing_count == 0 { spare * row.values.align.unwrap_or(Align::Left).share(false) } else { Mm::ZERO };
    let mut items = Vec::new();
    for &(child, [across, down], rule) in &rules {
        let (width, down) = match rule {
            WidthRule::Fixed(width) => (width * shrink, down.scaled(shrink)),
            WidthRule::Text(width) => (width * text_share, down),
            WidthRule::Rest => (Mm::ZERO, down),
        };
        let width = width + if grows(child, rule) { spare / growing_count as f32 } else { Mm::ZERO };
        let start = left + across.start.unwrap_or_default() * shrink;
        left += width + (across.margins() + all_gaps / gap_count(rules.len()).max(1.0)) * shrink;
        items.push(RowItem { child, start, width, down });
    }
    items
}

pub fn row<'a>(container: &Container<'a>) -> Vec<ChildBox<'a>> {
    let room = container.room;
    let valign = container.node.values.valign.unwrap_or(0.5);
    let child_box = |RowItem { child, start, width, down }: RowItem<'a>| {
        let left = room.left + start;
        ChildBox::new(child, rect_of((left, left + width), down.within(room.top, room.bottom, valign)))
    };
    row_items(container.node, room.size(), container.surface.scale).into_iter().map(child_box).collect()
}
