//! Draws an element in its box, and then its children in theirs.

use super::arrange::{Spot, Stage, arrange};
use super::bleed::Edges;
use super::evaluate::Node;
use super::geometry::padded;
use super::picture::draw_picture;
use super::read::parse::Arrangement;
use super::shapes::{faded, fill, outline_of, stroke};
use super::surface::{Guide, Inherited, SlotArea, Surface};
use super::text::draw_text;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::scene::{Group, Item, Scene};
use crate::draw::transform::{mapped, mapped_bounds, turned_about};
use crate::draw::units::{Mm, Rect};

pub struct Placer<'a> {
    pub surface: &'a Surface<'a>,
    pub guides: Vec<Guide>,
}

impl Placer<'_> {
    /// `parent` is the room that the element's box was measured in.
    pub fn draw(&mut self, spot: Spot, parent: Rect, mut inherited: Inherited) -> Vec<Item> {
        let (surface, Spot { node, rect, .. }) = (self.surface, spot);
        let values = &node.values;
        let turn = turned_about(rect.center(), (values.turn.unwrap_or(0.0) + spot.lean) % 360.0);
        inherited.to_card = inherited.to_card.pre_concat(turn);
        if !surface.admit(node.element) || !self.is_sound(node, rect, inherited) {
            return Vec::new();
        }
        let room = padded(rect, values, surface.scale);
        let slot_frame = drawn_in(parent, rect, room);
        if !inherited.is_tile && !node.element.name.is_empty() {
            let slots =
                (values.arrange == Some(Arrangement::Slots)).then_some(SlotArea { parent, field: rect, slot_frame });
            let corners = rect.corners().map(|corner| mapped(inherited.to_card, corner));
            self.guides.push(Guide {
                name: node.element.name.clone(),
                corners,
                slots,
                place: node.element.place.clone(),
            });
        }

        let edges = Edges::of(surface, inherited);
        let mut items = fill(surface, values, rect, edges);
        items.extend(draw_picture(surface, node, rect, inherited));
        items.extend(self.fan(node, room));
        items.extend(stroke(surface, values, rect, &node.element.name, node.image.is_some()));
        items.extend(draw_text(surface, node, rect, inherited, spot.squeeze));
        items.extend(self.children(node, room, slot_frame, inherited));
        if !turn.is_identity() {
            items = vec![Item::Group(Group { transform: turn, ..Group::of(items) })];
        }
        faded(items, values.opacity.unwrap_or(1.0))
    }

    fn is_sound(&self, node: &Node, rect: Rect, inherited: Inherited) -> bool {
        let (name, size) = (&node.element.name, self.surface.size);
        let (message, hint) = if rect.width().min(rect.height()) < -Rect::ROUNDING {
            (
                message!("box-without-room", "the box of `{element}` has no room: its edges cross", element = name),
                "`right` and `bottom` are measured inward from the right and bottom edges",
            )
        } else if !size.rect().inset(-size.width.max(size.height)).contains(mapped_bounds(inherited.to_card, rect)) {
            (
                message!("box-off-card", "the box of `{element}` lies far off the card", element = name),
                "lengths are millimeters; write others with their unit, like \"0.5in\"",
            )
        } else {
            return true;
        };
        self.surface.note(Problem::new(message, hint).at(node.element.place_of_box()));
        false
    }

    fn fan(&self, node: &Node, room: Rect) -> Vec<Item> {
        let (mut scene, Some(count)) = (Scene::default(), node.values.cards) else { return Vec::new() };
        match self.surface.fan {
            Some(fan) => scene.fit(fan(count), room, 1.0),
            None => self.surface.note(
                Problem::new(message!("cards-outside-box", "`cards` works only on the box"), "remove it")
                    .at(node.element.place_of("cards")),
            ),
        }
        scene.items
    }

    fn children(&mut self, node: &Node, room: Rect, slot_frame: Rect, inherited: Inherited) -> Vec<Item> {
        let is_pattern = node.values.arrange == Some(Arrangement::Pattern);
        let inner = Inherited {
            is_repeated: node.element.each.is_some(),
            is_tile: inherited.is_tile || is_pattern,
            ..inherited
        };
        let edges = Edges::of(self.surface, inherited);
        let shown = edges.map_or(room, |edges| edges.extended(room));
        let spots = arrange(&Stage { surface: self.surface, node, room, slot_frame, shown, inherited });
        let items: Vec<Item> = spots.into_iter().flat_map(|spot| self.draw(spot, room, inner)).collect();
        if is_pattern && !edges.is_some_and(|edges| shown.contains(edges.outer)) {
            let clip = Some(outline_of(self.surface, &node.values, shown));
            return vec![Item::Group(Group { clip, ..Group::of(items) })];
        }
        items
    }
}

/// `parent`, shrunk as padding shrinks `rect` to `room`. So padding moves slots inward, and does not crowd them out.
fn drawn_in(parent: Rect, rect: Rect, room: Rect) -> Rect {
    if rect == room || rect.width().min(rect.height()) <= Mm::ZERO {
        return parent;
    }
    let corner = |x: Mm, y: Mm| room.at((x - rect.left) / rect.width(), (y - rect.top) / rect.height());
    Rect::enclosing([corner(parent.left, parent.top), corner(parent.right, parent.bottom)])
}
