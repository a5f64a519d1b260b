//! Rows and columns: children that follow one another by their real sizes.

use super::stage::{Spot, Stage};
use crate::base::problem::{Problem, Severity};
use crate::draw::text::Align;
use crate::draw::units::{Mm, Size};
use crate::layout::evaluate::{Node, NodeText};
use crate::layout::geometry::{Axis, axes, padded, rect_of, spacing};
use crate::layout::read::parse::{Arrangement, Shape};
use crate::layout::text::{DOES_NOT_FIT, Squeeze};

/// In a tight row, gaps close to this share before anything shrinks.
const TIGHTEST_GAP: f32 = 0.25;
/// In a tight row, text that has no width of its own keeps at least this share of the room.
const TEXT_SHARE: f32 = 0.3;
/// A column's texts shrink by this factor at a time.
const SHRINK: f32 = 0.97;
/// When they have shrunk this far, they go below their floors too.
const PAST_FLOORS: f32 = 0.2;
const LEAST_FACTOR: f32 = 0.002;
/// Lengths are rounded on their way, and a text must still fit the box that it asked for.
const SLACK: Mm = Mm(0.005);

fn children<'a>(node: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    node.entries.iter().flat_map(|entry| entry.before.iter().chain(&entry.nodes))
}

fn total(lengths: impl Iterator<Item = Mm>) -> Mm {
    lengths.fold(Mm::ZERO, |sum, length| sum + length)
}

fn gaps(count: usize) -> f32 {
    count.saturating_sub(1) as f32
}

/// How a child of a row takes its width.
#[derive(Clone, Copy, PartialEq)]
enum Want {
    Fixed(Mm),
    /// It would like this much, and wraps if it gets less.
    Text(Mm),
    /// An equal share of what is left.
    Rest,
}

fn want(child: &Node, room: Size, scale: f32) -> Want {
    let ([across, down], padding) = (axes(&child.values, room, scale), spacing(child.values.padding, room, scale));
    let height = down.extent.unwrap_or(room.height - down.margins());
    match (across.extent, &child.text, &child.image) {
        (Some(width), ..) => Want::Fixed(width),
        (None, Some(text), _) => Want::Text(text.paragraph.width(text.size * scale) + padding.width * 2.0 + SLACK),
        (None, None, Some(image)) => {
            let aspect = image.as_ref().map_or(1.0, |art| art.proportions().width / art.proportions().height);
            Want::Fixed((height - padding.height * 2.0).max(Mm::ZERO) * aspect + padding.width * 2.0)
        }
        (None, None, None) => Want::Rest,
    }
}

pub fn row<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    let (room, scale, values) = (stage.room, stage.surface.scale, &stage.node.values);
    let wants: Vec<(&Node, [Axis; 2], Want)> = children(stage.node)
        .map(|child| (child, axes(&child.values, room.size(), scale), want(child, room.size(), scale)))
        .collect();
    let fixed = total(wants.iter().map(|(_, [across, _], want)| {
        across.margins() + if let Want::Fixed(width) = want { *width } else { Mm::ZERO }
    }));
    let text =
        total(wants.iter().filter_map(|(.., want)| if let Want::Text(width) = want { Some(*width) } else { None }));
    let grows = |child: &Node, want: Want| want == Want::Rest || child.values.grow == Some(true);
    let rests = wants.iter().filter(|(child, _, want)| grows(child, *want)).count();

    let (wanted_gaps, for_text) = (stage.gap().width * gaps(wants.len()), text.min(room.width() * TEXT_SHARE));
    let all_gaps = (room.width() - for_text - fixed).min(wanted_gaps).max(wanted_gaps * TIGHTEST_GAP);
    let shrink = ((room.width() - for_text) / (fixed + all_gaps).max(SLACK)).min(1.0);
    let left_over = (room.width() - (fixed + all_gaps) * shrink).max(Mm::ZERO);
    let (text_share, spare) = ((left_over / text.max(SLACK)).min(1.0), (left_over - text).max(Mm::ZERO));

    let mut left =
        room.left + if rests == 0 { spare * values.align.unwrap_or(Align::Left).share(false) } else { Mm::ZERO };
    let spot = |(child, [across, down], want): (&'a Node<'a>, [Axis; 2], Want)| {
        let (width, down) = match want {
            Want::Fixed(width) => (width * shrink, down.scaled(shrink)),
            Want::Text(width) => (width * text_share, down),
            Want::Rest => (Mm::ZERO, down),
        };
        let width = width + if grows(child, want) { spare / rests as f32 } else { Mm::ZERO };
        let start = left + across.start.unwrap_or_default() * shrink;
        left += width + (across.margins() + all_gaps / gaps(wants.len()).max(1.0)) * shrink;
        Spot::new(
            child,
            rect_of((start, start + width), down.within(room.top, room.bottom, values.valign.unwrap_or(0.5))),
        )
    };
    wants.iter().copied().map(spot).collect()
}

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
        let [across, down] = axes(&child.values, room, self.scale);
        let outer = Size::new(across.extent.unwrap_or(room.width - across.margins()), room.height);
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
                heights.map(|heights| total(heights.iter().copied()) + gap * gaps(heights.len()))
            }
            (None, None, Some(Arrangement::Row)) if child.entries.is_empty() => Some(Mm::ZERO),
            (None, None, Some(Arrangement::Row)) => {
                children(child).filter_map(|inside| Some(self.height(inside, inner)? + margins(inside))).reduce(Mm::max)
            }
            (None, None, None) if matches!(child.values.shape, Some(Shape::Line)) => Some(Mm::ZERO),
            _ => None,
        };
        down.extent.or_else(|| Some(content()? + padding.height * 2.0))
    }
}

pub fn column<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    let (room, scale, values, gap) = (stage.room, stage.surface.scale, &stage.node.values, stage.gap().height);
    let boxes: Vec<(&Node, [Axis; 2])> =
        children(stage.node).map(|child| (child, axes(&child.values, room.size(), scale))).collect();
    let between = total(boxes.iter().map(|(_, [_, down])| down.margins())) + gap * gaps(boxes.len());
    let heights_at =
        |tightness: Tightness| boxes.iter().map(|(child, _)| tightness.height(child, room.size())).collect::<Vec<_>>();
    let spare_with = |heights: &[Option<Mm>]| room.height() - between - total(heights.iter().flatten().copied());

    let mut tightness = Tightness { factor: 1.0, scale };
    let mut heights = heights_at(tightness);
    // Shrinking text is no use where the other children are too tall by themselves.
    let least_spare = || spare_with(&heights_at(Tightness { factor: LEAST_FACTOR, scale }));
    if spare_with(&heights) < -SLACK && least_spare() < -SLACK {
        let message = format!("what is in `{}` {DOES_NOT_FIT} its height", stage.node.element.name);
        let problem = Problem::new(message, "make the box taller, or the children's heights and gaps smaller");
        let severity = if stage.surface.is_strict { Severity::UnlessDraft } else { Severity::Warning };
        stage.surface.note(problem.with_severity(severity).at(stage.node.element.place_of_box()));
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
