//! Arranges children from top to bottom, by their real heights. If they do not fit, their texts shrink together.

use super::container::{ChildBox, Container};
use super::row::{RowItem, SLACK, children, gap_count, row_items};
use crate::base::message::message;
use crate::base::problem::{Problem, Severity};
use crate::draw::text::Align;
use crate::draw::units::{Mm, Size};
use crate::layout::evaluate::{Node, NodeText};
use crate::layout::geometry::{Axis, axes, padded, rect_of, spacing};
use crate::layout::read::parse::{Arrangement, Shape};
use crate::layout::text::ColumnFit;

/// A column's texts shrink by this factor at a time.
const SHRINK_STEP: f32 = 0.97;
/// Once the shrink factor is below this, texts go below their `smallest` size too.
const BELOW_SMALLEST_FACTOR: f32 = 0.2;
/// Shrinking stops at this factor.
const MIN_FACTOR: f32 = 0.002;
/// How often a row in a column is measured, so that its pictures and texts agree on its height.
const ROW_MEASURING_ROUNDS: usize = 3;

/// How far a column has shrunk its texts.
#[derive(Clone, Copy)]
struct TextShrink {
    /// Multiplies every font size. It starts at 1.
    factor: f32,
    /// How much larger the card is than the one that the layout was written for.
    scale: f32,
}

impl TextShrink {
    /// Returns the font size of a text in a box of this width. The size is small enough for its widest word to fit.
    fn font_size(self, text: &NodeText, width: Mm) -> Mm {
        let floor = text.smallest.min(text.size * self.scale) * (self.factor / BELOW_SMALLEST_FACTOR).min(1.0);
        let size = (text.size * self.scale * self.factor).max(floor);
        let (_, word_width) = text.paragraph.widest_word();
        size.min(width.max(SLACK) / word_width.max(f32::EPSILON))
    }

    /// Returns a child's real height in a column's `room`, or `None` if the child takes a share of what is left.
    fn height(self, child: &Node, room: Size) -> Option<Mm> {
        let across = axes(&child.values, room, self.scale)[0];
        self.height_at(child, across.extent.unwrap_or(room.width - across.margins()), room)
    }

    /// Returns the real height of a child that has this width, or `None` if it has no height of its own.
    fn height_at(self, child: &Node, width: Mm, room: Size) -> Option<Mm> {
        let [across, down] = axes(&child.values, room, self.scale);
        if let Some(height) = down.extent {
            return Some(height);
        }
        let outer = Size::new(width, room.height);
        let padding = spacing(child.values.padding, outer, self.scale);
        let inner = Size::new(outer.width - padding.width * 2.0, room.height);
        let margins = |child: &Node| axes(&child.values, inner, self.scale)[1].margins();
        let content_height = match (&child.text, &child.image, child.values.arrange) {
            (Some(text), ..) => Some(text.paragraph.height(self.font_size(text, inner.width), inner.width) + SLACK),
            (None, Some(Ok(art)), _) if across.extent.is_some() => {
                Some(inner.width * (art.proportions().height / art.proportions().width))
            }
            (None, None, Some(Arrangement::Column)) => {
                let heights: Option<Vec<Mm>> =
                    children(child).map(|inside| Some(self.height(inside, inner)? + margins(inside))).collect();
                let gap = spacing(child.values.gap, inner, self.scale).height;
                heights.map(|heights| heights.iter().copied().sum::<Mm>() + gap * gap_count(heights.len()))
            }
            (None, None, Some(Arrangement::Row)) if child.entries.is_empty() => Some(Mm::ZERO),
            (None, None, Some(Arrangement::Row)) => self.row_height(child, inner),
            (None, None, None) if matches!(child.values.shape, Some(Shape::Line)) => Some(Mm::ZERO),
            _ => None,
        };
        Some(content_height? + padding.height * 2.0)
    }

    /// Returns the height of a row's tallest child, where each child has the width that the row gives it.
    fn row_height(self, row: &Node, room: Size) -> Option<Mm> {
        let tallest = |height: Mm, is_included: fn(&Node) -> bool| {
            let items = row_items(row, Size::new(room.width, height), self.scale).into_iter();
            let margins = |child: &Node| axes(&child.values, room, self.scale)[1].margins();
            let height = |RowItem { child, width, .. }| Some(self.height_at(child, width, room)? + margins(child));
            items.filter(|item| is_included(item.child)).filter_map(height).reduce(Mm::max)
        };
        // A picture without a width gets one from the row's height, and so may make the texts beside it taller.
        let has_no_width = |child: &Node| axes(&child.values, room, self.scale)[0].extent.is_none();
        let rounds = if children(row).any(|child| child.image.is_some() && has_no_width(child)) {
            ROW_MEASURING_ROUNDS
        } else {
            0
        };
        let mut height = Mm::ZERO;
        for _ in 0..rounds {
            height = tallest(height, |child| child.entries.is_empty()).unwrap_or(height);
        }
        tallest(height, |_| true)
    }
}

pub fn column<'a>(container: &Container<'a>) -> Vec<ChildBox<'a>> {
    let room = container.room;
    let scale = container.surface.scale;
    let values = &container.node.values;
    let gap = container.gap().height;
    let boxes: Vec<(&Node, [Axis; 2])> =
        children(container.node).map(|child| (child, axes(&child.values, room.size(), scale))).collect();
    let margins_and_gaps = boxes.iter().map(|(_, [_, down])| down.margins()).sum::<Mm>() + gap * gap_count(boxes.len());
    let heights_at =
        |shrink: TextShrink| boxes.iter().map(|(child, _)| shrink.height(child, room.size())).collect::<Vec<_>>();
    let spare_with =
        |heights: &[Option<Mm>]| room.height() - margins_and_gaps - heights.iter().flatten().copied().sum::<Mm>();

    let mut shrink = TextShrink { factor: 1.0, scale };
    let mut heights = heights_at(shrink);
    // Shrinking text is no use where the other children are too tall by themselves.
    let spare_at_min_factor = || spare_with(&heights_at(TextShrink { factor: MIN_FACTOR, scale }));
    if spare_with(&heights) < -SLACK && spare_at_min_factor() < -SLACK {
        note_overflow(container);
    } else {
        while spare_with(&heights) < -SLACK && shrink.factor > MIN_FACTOR {
            shrink.factor *= SHRINK_STEP;
            heights = heights_at(shrink);
        }
    }

    let grows = |child: &Node, height: Option<Mm>| height.is_none() || child.values.grow == Some(true);
    let growing_count = boxes.iter().zip(&heights).filter(|((child, _), height)| grows(child, **height)).count();
    let spare = spare_with(&heights).max(Mm::ZERO);
    let is_flowing_text = |child: &Node, down: Axis| child.text.is_some() && down.extent.is_none();
    let flowing_texts = boxes.iter().zip(&heights).filter(|((child, [_, down]), _)| is_flowing_text(child, *down));
    let tallest_text = flowing_texts.filter_map(|(_, height)| *height).fold(Mm::ZERO, Mm::max);
    let mut top = room.top + if growing_count == 0 { spare * values.valign.unwrap_or(0.0) } else { Mm::ZERO };
    let mut child_boxes = Vec::new();
    for (&(child, [across, down]), height) in boxes.iter().zip(heights) {
        let growth = if grows(child, height) { spare / growing_count as f32 } else { Mm::ZERO };
        let height = height.unwrap_or_default() + growth;
        let start = top + down.start.unwrap_or_default();
        top += height + down.margins() + gap;
        let rect = rect_of(
            across.within(room.left, room.right, values.align.unwrap_or(Align::Center).share(false)),
            (start, start + height),
        );
        let column_fit = match &child.text {
            Some(text) if is_flowing_text(child, down) => Some(ColumnFit {
                size: shrink.font_size(text, padded(rect, &child.values, scale).width()),
                reports_overflow: shrink.factor >= BELOW_SMALLEST_FACTOR || height >= tallest_text,
            }),
            _ => None,
        };
        child_boxes.push(ChildBox { column_fit, ..ChildBox::new(child, rect) });
    }
    child_boxes
}

/// Notes that a column's children are too tall for it, however small their texts are.
fn note_overflow(container: &Container) {
    let element = container.node.element;
    let message = message!("column-overflow", "what is in `{element}` does not fit its height", element = element.name);
    let problem = Problem::new(message, "make the box taller, or the children's heights and gaps smaller");
    let severity = if container.surface.is_strict { Severity::UnlessDraft } else { Severity::Warning };
    container.surface.note_overflow(problem.with_severity(severity).at(element.place_of_box()), element, None);
}
