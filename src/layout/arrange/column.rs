//! Children that follow one another downward, by their real heights. Their texts shrink together.

use super::row::{SLACK, Share, children, gaps, shares};
use super::stage::{Spot, Stage};
use crate::base::message::message;
use crate::base::problem::{Problem, Severity};
use crate::draw::text::Align;
use crate::draw::units::{Mm, Size};
use crate::layout::evaluate::{Node, NodeText};
use crate::layout::geometry::{Axis, axes, padded, rect_of, spacing};
use crate::layout::read::parse::{Arrangement, Shape};
use crate::layout::text::Squeeze;

/// A column's texts shrink by this factor at a time.
const SHRINK: f32 = 0.97;
/// When they have shrunk this far, they go below their floors too.
const PAST_FLOORS: f32 = 0.2;
const LEAST_FACTOR: f32 = 0.002;
/// How often a row in a column is measured before its pictures and texts agree on its height.
const SETTLING: usize = 3;

/// How far a column has shrunk its texts.
#[derive(Clone, Copy)]
struct Tightness {
    factor: f32,
    scale: f32,
}

impl Tightness {
    /// The font size of a text that has `width` to fill.
    fn font_size(self, text: &NodeText, width: Mm) -> Mm {
        let floor = text.smallest.min(text.size * self.scale) * (self.factor / PAST_FLOORS).min(1.0);
        let size = (text.size * self.scale * self.factor).max(floor);
        size.min(width.max(SLACK) / text.paragraph.widest_word().1.max(f32::EPSILON))
    }

    /// A child's real height in a column's `room`, or `None` if it takes a share of what is left.
    fn height(self, child: &Node, room: Size) -> Option<Mm> {
        let across = axes(&child.values, room, self.scale)[0];
        self.height_at(child, across.extent.unwrap_or(room.width - across.margins()), room)
    }

    /// The same for a child whose width is settled.
    fn height_at(self, child: &Node, width: Mm, room: Size) -> Option<Mm> {
        let ([across, down], outer) = (axes(&child.values, room, self.scale), Size::new(width, room.height));
        let padding = spacing(child.values.padding, outer, self.scale);
        let inner = Size::new(outer.width - padding.width * 2.0, room.height);
        let margins = |child: &Node| axes(&child.values, inner, self.scale)[1].margins();
        let content = || match (&child.text, &child.image, child.values.arrange) {
            (Some(text), ..) => Some(text.paragraph.height(self.font_size(text, inner.width), inner.width) + SLACK),
            (None, Some(Ok(art)), _) if across.extent.is_some() => {
                Some(inner.width * (art.proportions().height / art.proportions().width))
            }
            (None, None, Some(Arrangement::Column)) => {
                let heights: Option<Vec<Mm>> =
                    children(child).map(|inside| Some(self.height(inside, inner)? + margins(inside))).collect();
                let gap = spacing(child.values.gap, inner, self.scale).height;
                heights.map(|heights| heights.iter().copied().sum::<Mm>() + gap * gaps(heights.len()))
            }
            (None, None, Some(Arrangement::Row)) if child.entries.is_empty() => Some(Mm::ZERO),
            (None, None, Some(Arrangement::Row)) => self.row_height(child, inner),
            (None, None, None) if matches!(child.values.shape, Some(Shape::Line)) => Some(Mm::ZERO),
            _ => None,
        };
        down.extent.or_else(|| Some(content()? + padding.height * 2.0))
    }

    /// That of its tallest child, each at the width that it gets.
    fn row_height(self, row: &Node, room: Size) -> Option<Mm> {
        let tallest = |height: Mm, counts: fn(&Node) -> bool| {
            let shares = shares(row, Size::new(room.width, height), self.scale).into_iter();
            let margins = |child: &Node| axes(&child.values, room, self.scale)[1].margins();
            let height = |Share { child, width, .. }| Some(self.height_at(child, width, room)? + margins(child));
            shares.filter(|share| counts(share.child)).filter_map(height).reduce(Mm::max)
        };
        // A picture without a width gets one from the row's height, and so may make the texts beside it taller.
        let has_no_width = |child: &Node| axes(&child.values, room, self.scale)[0].extent.is_none();
        let rounds = if children(row).any(|child| child.image.is_some() && has_no_width(child)) { SETTLING } else { 0 };
        let settle = |height, _| tallest(height, |child| child.entries.is_empty()).unwrap_or(height);
        tallest((0..rounds).fold(Mm::ZERO, settle), |_| true)
    }
}

pub fn column<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    let (room, scale, values, gap) = (stage.room, stage.surface.scale, &stage.node.values, stage.gap().height);
    let boxes: Vec<(&Node, [Axis; 2])> =
        children(stage.node).map(|child| (child, axes(&child.values, room.size(), scale))).collect();
    let between = boxes.iter().map(|(_, [_, down])| down.margins()).sum::<Mm>() + gap * gaps(boxes.len());
    let heights_at =
        |tightness: Tightness| boxes.iter().map(|(child, _)| tightness.height(child, room.size())).collect::<Vec<_>>();
    let spare_with = |heights: &[Option<Mm>]| room.height() - between - heights.iter().flatten().copied().sum::<Mm>();

    let mut tightness = Tightness { factor: 1.0, scale };
    let mut heights = heights_at(tightness);
    // Shrinking text is no use where the other children are too tall by themselves.
    let least_spare = || spare_with(&heights_at(Tightness { factor: LEAST_FACTOR, scale }));
    if spare_with(&heights) < -SLACK && least_spare() < -SLACK {
        let message = message!(
            "column-overflow",
            "what is in `{element}` does not fit its height",
            element = stage.node.element.name
        );
        let problem = Problem::new(message, "make the box taller, or the children's heights and gaps smaller");
        let severity = if stage.surface.is_strict { Severity::UnlessDraft } else { Severity::Warning };
        let element = stage.node.element;
        stage.surface.note_overflow(problem.with_severity(severity).at(element.place_of_box()), element, None);
    } else {
        while spare_with(&heights) < -SLACK && tightness.factor > LEAST_FACTOR {
            tightness.factor *= SHRINK;
            heights = heights_at(tightness);
        }
    }

    let grows = |child: &Node, height: Option<Mm>| height.is_none() || child.values.grow == Some(true);
    let rests = boxes.iter().zip(&heights).filter(|((child, _), height)| grows(child, **height)).count();
    let spare = spare_with(&heights).max(Mm::ZERO);
    let flows = |(child, [_, down]): &(&Node, [Axis; 2])| child.text.is_some() && down.extent.is_none();
    let text_heights = boxes.iter().zip(&heights).filter(|(child, _)| flows(child)).filter_map(|(_, height)| *height);
    let tallest_text = text_heights.fold(Mm::ZERO, Mm::max);
    let mut top = room.top + if rests == 0 { spare * values.valign.unwrap_or(0.0) } else { Mm::ZERO };
    let spot = |(entry, height): (&(&'a Node<'a>, [Axis; 2]), Option<Mm>)| {
        let (child, [across, down]) = *entry;
        let height = height.unwrap_or_default() + if grows(child, height) { spare / rests as f32 } else { Mm::ZERO };
        let start = top + down.start.unwrap_or_default();
        top += height + down.margins() + gap;
        let rect = rect_of(
            across.within(room.left, room.right, values.align.unwrap_or(Align::Center).share(false)),
            (start, start + height),
        );
        let squeeze = child.text.as_ref().filter(|_| flows(entry)).map(|text| Squeeze {
            size: tightness.font_size(text, padded(rect, &child.values, scale).width()),
            is_blamed: tightness.factor >= PAST_FLOORS || height >= tallest_text,
        });
        Spot { squeeze, ..Spot::new(child, rect) }
    };
    boxes.iter().zip(heights).map(spot).collect()
}
