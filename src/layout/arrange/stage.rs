//! An element whose children are being arranged.

use crate::draw::units::{Rect, Size, safe_zone};
use crate::layout::evaluate::{Entry, Node};
use crate::layout::geometry::{axes, rect_of, spacing};
use crate::layout::read::parse::BoxOrigin;
use crate::layout::surface::{Inherited, Surface};
use crate::layout::text::Squeeze;

pub struct Stage<'a> {
    pub surface: &'a Surface<'a>,
    pub node: &'a Node<'a>,
    /// Its box, inside its padding.
    pub room: Rect,
    /// What its slots are fractions of.
    pub slot_frame: Rect,
    /// The room, with any bleed that it runs into.
    pub shown: Rect,
    pub inherited: Inherited,
}

/// Where a child goes.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub node: &'a Node<'a>,
    pub rect: Rect,
    /// In degrees, on top of its own turn.
    pub lean: f32,
    pub squeeze: Option<Squeeze>,
    /// What its box is measured in. `None` in a row or a column, which place their children themselves.
    pub frame: Option<Rect>,
}

impl<'a> Spot<'a> {
    pub fn new(node: &'a Node<'a>, rect: Rect) -> Spot<'a> {
        Spot { node, rect, lean: 0.0, squeeze: None, frame: None }
    }
}

impl<'a> Stage<'a> {
    pub fn gap(&self) -> Size {
        spacing(self.node.values.gap, self.room.size(), self.surface.scale)
    }

    /// An entry's children, each by its own box in `cell`, and all turned about its center.
    pub fn in_cell(&self, entry: &'a Entry<'a>, cell: Rect, lean: f32) -> Vec<Spot<'a>> {
        let spot = |node: &'a Node<'a>| {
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
            Spot {
                lean,
                frame: Some(parent),
                ..Spot::new(node, if lean == 0.0 { rect } else { Rect::around(center, rect.size()) })
            }
        };
        entry.nodes.iter().map(spot).collect()
    }
}
