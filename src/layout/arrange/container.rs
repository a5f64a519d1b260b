//! The input and the output of an arrangement: the element that holds the children, and the box of each child.

use crate::draw::units::{Rect, Size, safe_zone};
use crate::layout::evaluate::{Entry, Node};
use crate::layout::geometry::{axes, rect_of, spacing};
use crate::layout::read::parse::BoxOrigin;
use crate::layout::surface::{Inherited, Surface};
use crate::layout::text::ColumnFit;

/// An element whose children are being arranged.
pub struct Container<'a> {
    pub surface: &'a Surface<'a>,
    pub node: &'a Node<'a>,
    /// The element's box, inside its padding.
    pub room: Rect,
    /// The rectangle that the places of slots are fractions of.
    pub slot_frame: Rect,
    /// The room, with any bleed that it runs into.
    pub shown: Rect,
    pub inherited: Inherited,
}

/// The box that an arrangement gives to one child.
#[derive(Clone, Copy)]
pub struct ChildBox<'a> {
    pub node: &'a Node<'a>,
    pub rect: Rect,
    /// The degrees by which the arrangement turns the child, on top of its own `turn`.
    pub lean: f32,
    /// Only a text in a column has this, and only if it has no height of its own.
    pub column_fit: Option<ColumnFit>,
    /// The rectangle that the child's box is measured in. It is `None` in a row or a column, which place their children
    /// themselves.
    pub frame: Option<Rect>,
}

impl<'a> ChildBox<'a> {
    pub fn new(node: &'a Node<'a>, rect: Rect) -> ChildBox<'a> {
        ChildBox { node, rect, lean: 0.0, column_fit: None, frame: None }
    }
}

impl<'a> Container<'a> {
    pub fn gap(&self) -> Size {
        spacing(self.node.values.gap, self.room.size(), self.surface.scale)
    }

    /// Places each of an entry's children by its own box in `cell`, and turns them all by `lean` about the cell's
    /// center.
    pub fn in_cell(&self, entry: &'a Entry<'a>, cell: Rect, lean: f32) -> Vec<ChildBox<'a>> {
        let child_box = |node: &'a Node<'a>| {
            let safe = match node.values.origin {
                None | Some(BoxOrigin::Parent) => None,
                Some(BoxOrigin::Safe) => self.inherited.local(safe_zone(self.surface.size)),
                Some(BoxOrigin::Inside) => self.inherited.local(self.surface.trim.inside()),
            };
            let parent = safe.map_or(cell, |safe| cell.intersection(safe));
            let [across, down] = axes(&node.values, parent.size(), self.surface.scale);
            let rect =
                rect_of(across.within(parent.left, parent.right, 0.5), down.within(parent.top, parent.bottom, 0.5));
            let center = cell.center() + (rect.center() - cell.center()).turned(lean);
            let rect = if lean == 0.0 { rect } else { Rect::around(center, rect.size()) };
            ChildBox { lean, frame: Some(parent), ..ChildBox::new(node, rect) }
        };
        entry.nodes.iter().map(child_box).collect()
    }
}
