//! Draws an element in its box, and then its children in theirs.

use tiny_skia::Transform;

use super::arrange::{ChildBox, Container, arrange};
use super::bleed::BleedEdges;
use super::evaluate::Node;
use super::geometry::padded;
use super::picture::draw_picture;
use super::read::effects::Flip;
use super::read::parse::{Arrangement, Shape};
use super::shapes::{bleeding_outline, faded, fill, outline_of, stroke};
use super::surface::{BoxGeometry, Guide, Inherited, PictureView, SlotArea, Surface};
use super::text::draw_text;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::scene::{Group, Item, Scene};
use crate::draw::shadow::Shadow;
use crate::draw::transform::{mapped, mapped_bounds, turned_about};
use crate::draw::units::{Mm, Point, Rect};

/// Draws the nodes of one side, and collects a guide for each named element.
pub struct Placer<'a> {
    pub surface: &'a Surface<'a>,
    pub guides: Vec<Guide>,
}

impl Placer<'_> {
    /// Returns the items for an element and its children. `parent` is the room that the element's box was measured in.
    pub fn draw(&mut self, child_box: ChildBox, parent: Rect, mut inherited: Inherited) -> Vec<Item> {
        let surface = self.surface;
        let ChildBox { node, rect, .. } = child_box;
        let values = &node.values;
        let turn = turned_about(rect.center(), (values.turn.unwrap_or(0.0) + child_box.lean) % 360.0);
        let mirror = values.flip.and_then(|flip| mirror_about(rect.center(), flip));
        let turn = mirror.map_or(turn, |mirror| turn.pre_concat(mirror));
        let parent_to_card = inherited.to_card;
        inherited.to_card = inherited.to_card.pre_concat(turn);
        inherited.is_flipped |= mirror.is_some();
        if !surface.count_element(node.element) || !self.check_box(node, rect, inherited) {
            return Vec::new();
        }
        let room = padded(rect, values, surface.scale);
        let slot_frame = padded_slot_frame(parent, rect, room);
        if !inherited.is_tile && !node.element.name.is_empty() {
            let slots =
                (values.arrange == Some(Arrangement::Slots)).then_some(SlotArea { parent, field: rect, slot_frame });
            let corners = rect.corners().map(|corner| mapped(inherited.to_card, corner));
            let picture = match &node.image {
                Some(Ok(art)) => Some(PictureView {
                    proportions: art.proportions(),
                    focus: values.focus.unwrap_or([0.5; 2]),
                    zoom: values.zoom.unwrap_or(1.0),
                }),
                _ => None,
            };
            self.guides.push(Guide {
                geometry: BoxGeometry {
                    rect,
                    room,
                    frame: child_box.frame,
                    lean: child_box.lean,
                    parent_to_card,
                    to_card: inherited.to_card,
                    scale: surface.scale,
                    picture,
                },
                name: node.element.name.clone(),
                corners,
                slots,
                place: node.element.place.clone(),
            });
        }

        let edges = BleedEdges::of(surface, inherited);
        let mut items = fill(surface, values, rect, edges);
        items.extend(draw_picture(surface, node, rect, inherited));
        items.extend(self.fan(node, room));
        let is_clipped = values.clip == Some(true);
        let line = stroke(surface, values, rect, node.element, node.image.is_some() || is_clipped);
        let text = draw_text(surface, node, rect, inherited, child_box.column_fit);

        let shadow = values.shadow.unwrap_or(inherited.shadow);
        // An element that draws nothing passes its shadow on to its children. Clipped children do not get it, since it
        // would be clipped away with them.
        let passes_shadow_on = items.is_empty() && line.is_empty() && text.is_empty() && !is_clipped;
        inherited.shadow = if passes_shadow_on { shadow } else { None };
        let mut content = text;
        let mut children = self.children(node, room, slot_frame, inherited);
        if is_clipped {
            let clip = Some(bleeding_outline(surface, values, rect, edges));
            content.push(Item::Group(Group { clip, ..Group::of(std::mem::take(&mut children)) }));
        }
        if !passes_shadow_on
            && let Some(shadow) = shadow
            && let Some(shadow_item) = self.shadow(shadow, child_box, inherited, &line, &content)
        {
            items.insert(0, shadow_item);
        }
        // The stroke lies over clipped children, since they would cover its inner half.
        let layers = if is_clipped { [content, line, children] } else { [line, content, children] };
        items.extend(layers.into_iter().flatten());
        if !turn.is_identity() {
            items = vec![Item::Group(Group { transform: turn, ..Group::of(items) })];
        }
        faded(items, values.opacity.unwrap_or(1.0))
    }

    /// Returns the shadow of what an element draws itself. The shadow falls the same way on the card, however the
    /// element is turned.
    fn shadow(
        &self,
        shadow: Shadow,
        child_box: ChildBox,
        inherited: Inherited,
        line: &[Item],
        content: &[Item],
    ) -> Option<Item> {
        let surface = self.surface;
        let ChildBox { node, rect, .. } = child_box;
        let from_card = inherited.to_card.invert()?;
        let offset = mapped(Transform { tx: 0.0, ty: 0.0, ..from_card }, shadow.offset * surface.scale);
        let shadow = Shadow { offset, blur: shadow.blur * surface.scale, ..shadow };
        let overhanging = Inherited { overhang: shadow.reach(), ..inherited };
        let mut casters = fill(surface, &node.values, rect, BleedEdges::of(surface, overhanging));
        // What lies on a solid rectangle adds nothing to its shadow, which all cards can then share.
        let is_solid = node.values.fill.as_ref().is_some_and(|fill| fill.plain().opacity >= 1.0)
            && matches!(node.values.shape, None | Some(Shape::Rectangle))
            && node.values.hatch.is_none();
        if !is_solid {
            casters.extend(draw_picture(surface, node, rect, overhanging));
            casters.extend(self.fan(node, padded(rect, &node.values, surface.scale)));
            casters.extend_from_slice(content);
        }
        casters.extend_from_slice(line);
        shadow.cast_by(casters, mapped_bounds(from_card, surface.size.rect().inset(-surface.bleed)))
    }

    /// Returns whether a box can be drawn. Notes a problem if its edges cross, or if it lies far off the card.
    fn check_box(&self, node: &Node, rect: Rect, inherited: Inherited) -> bool {
        let name = &node.element.name;
        let size = self.surface.size;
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

    /// Returns the fan of cards that the key `cards` asks for on the tuck box.
    fn fan(&self, node: &Node, room: Rect) -> Vec<Item> {
        let Some(count) = node.values.cards else { return Vec::new() };
        let mut scene = Scene::default();
        match self.surface.fan {
            Some(fan) => scene.fit(fan(count), room, 1.0),
            None => self.surface.note(
                Problem::new(message!("cards-outside-box", "`cards` works only on the box"), "remove it")
                    .at(node.element.place_of("cards")),
            ),
        }
        scene.items
    }

    /// Arranges and draws an element's children. A pattern is clipped to the element's shape.
    fn children(&mut self, node: &Node, room: Rect, slot_frame: Rect, inherited: Inherited) -> Vec<Item> {
        let is_pattern = node.values.arrange == Some(Arrangement::Pattern);
        let inner = Inherited {
            is_repeated: node.element.each.is_some(),
            is_tile: inherited.is_tile || is_pattern,
            ..inherited
        };
        let edges = BleedEdges::of(self.surface, inherited);
        let shown = edges.map_or(room, |edges| edges.extended(room));
        let child_boxes = arrange(&Container { surface: self.surface, node, room, slot_frame, shown, inherited });
        let mut items = Vec::new();
        for child_box in child_boxes {
            items.extend(self.draw(child_box, room, inner));
        }
        if is_pattern && !edges.is_some_and(|edges| shown.contains(edges.outer)) {
            let clip = Some(outline_of(self.surface, &node.values, shown));
            return vec![Item::Group(Group { clip, ..Group::of(items) })];
        }
        items
    }
}

fn mirror_about(center: Point, flip: Flip) -> Option<Transform> {
    match flip {
        Flip::None => None,
        Flip::Horizontal => Some(Transform::from_row(-1.0, 0.0, 0.0, 1.0, 2.0 * center.x.0, 0.0)),
        Flip::Vertical => Some(Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * center.y.0)),
    }
}

/// Returns `parent`, shrunk as padding shrinks `rect` to `room`. So padding moves slots inward, and does not crowd them
/// out.
fn padded_slot_frame(parent: Rect, rect: Rect, room: Rect) -> Rect {
    if rect == room || rect.width().min(rect.height()) <= Mm::ZERO {
        return parent;
    }
    let corner = |x: Mm, y: Mm| room.at((x - rect.left) / rect.width(), (y - rect.top) / rect.height());
    Rect::enclosing([corner(parent.left, parent.top), corner(parent.right, parent.bottom)])
}
