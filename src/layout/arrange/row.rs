//! Children that follow one another across, by their real widths.

use super::stage::{Spot, Stage};
use crate::draw::text::Align;
use crate::draw::units::{Mm, Size};
use crate::layout::evaluate::Node;
use crate::layout::geometry::{Axis, axes, rect_of, spacing};

/// In a tight row, gaps close to this share before anything shrinks.
const TIGHTEST_GAP: f32 = 0.25;
/// In a tight row, text that has no width of its own keeps at least this share of the room.
const TEXT_SHARE: f32 = 0.3;
/// Lengths are rounded on their way, and a text must still fit the box that it asked for.
pub const SLACK: Mm = Mm(0.005);

pub fn children<'a>(node: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    node.entries.iter().flat_map(|entry| entry.before.iter().chain(&entry.nodes))
}

pub fn gaps(count: usize) -> f32 {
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

/// A child of a row, with its place across the row.
pub struct Share<'a> {
    pub child: &'a Node<'a>,
    /// From the left of the row's room.
    start: Mm,
    pub width: Mm,
    down: Axis,
}

pub fn shares<'a>(row: &'a Node<'a>, room: Size, scale: f32) -> Vec<Share<'a>> {
    let wants: Vec<(&Node, [Axis; 2], Want)> =
        children(row).map(|child| (child, axes(&child.values, room, scale), want(child, room, scale))).collect();
    let fixed = wants
        .iter()
        .map(|(_, [across, _], want)| across.margins() + if let Want::Fixed(width) = want { *width } else { Mm::ZERO })
        .sum::<Mm>();
    let text = wants
        .iter()
        .filter_map(|(.., want)| if let Want::Text(width) = want { Some(*width) } else { None })
        .sum::<Mm>();
    let grows = |child: &Node, want: Want| want == Want::Rest || child.values.grow == Some(true);
    let rests = wants.iter().filter(|(child, _, want)| grows(child, *want)).count();

    let (wanted_gaps, for_text) =
        (spacing(row.values.gap, room, scale).width * gaps(wants.len()), text.min(room.width * TEXT_SHARE));
    let all_gaps = (room.width - for_text - fixed).min(wanted_gaps).max(wanted_gaps * TIGHTEST_GAP);
    let shrink = ((room.width - for_text) / (fixed + all_gaps).max(SLACK)).min(1.0);
    let left_over = (room.width - (fixed + all_gaps) * shrink).max(Mm::ZERO);
    let (text_share, spare) = ((left_over / text.max(SLACK)).min(1.0), (left_over - text).max(Mm::ZERO));

    let mut left = if rests == 0 { spare * row.values.align.unwrap_or(Align::Left).share(false) } else { Mm::ZERO };
    let share = |(child, [across, down], want): (&'a Node<'a>, [Axis; 2], Want)| {
        let (width, down) = match want {
            Want::Fixed(width) => (width * shrink, down.scaled(shrink)),
            Want::Text(width) => (width * text_share, down),
            Want::Rest => (Mm::ZERO, down),
        };
        let width = width + if grows(child, want) { spare / rests as f32 } else { Mm::ZERO };
        let start = left + across.start.unwrap_or_default() * shrink;
        left += width + (across.margins() + all_gaps / gaps(wants.len()).max(1.0)) * shrink;
        Share { child, start, width, down }
    };
    wants.iter().copied().map(share).collect()
}

pub fn row<'a>(stage: &Stage<'a>) -> Vec<Spot<'a>> {
    let (room, valign) = (stage.room, stage.node.values.valign.unwrap_or(0.5));
    let spot = |Share { child, start, width, down }: Share<'a>| {
        let left = room.left + start;
        Spot::new(child, rect_of((left, left + width), down.within(room.top, room.bottom, valign)))
    };
    shares(stage.node, room.size(), stage.surface.scale).into_iter().map(spot).collect()
}
