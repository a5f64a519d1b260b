//! The parts of a card's face, for any card size.

use crate::draw::units::{Mm, POKER, Rect, SAFE_INSET, Size};

#[derive(Clone, Copy)]
pub struct CardLayout {
    pub size: Size,
    /// How large details are, compared with a poker card's.
    pub scale: f32,
    frame: Rect,
    pub ranking: Rect,
    pub action_box: Rect,
}

impl CardLayout {
    pub fn new(size: Size) -> CardLayout {
        let scale = POKER.scale_to_fit(size);
        // The corners overshoot, and must still stay in the safe zone.
        // Far below any shop's sizes, that zone would leave no room for the shapes.
        let frame = size.rect().inset(SAFE_INSET * (scale / 0.6).min(1.0).powi(2) + Mm(1.05) * scale);
        let strip = (size.height * 0.149 - frame.top).min(Mm(10.0) * scale).max(Mm(7.5) * scale);
        let action = (frame.bottom - size.height * 0.806).max(Mm(11.5) * scale);
        CardLayout {
            size,
            scale,
            frame,
            ranking: Rect { bottom: frame.top + strip, ..frame },
            action_box: Rect { top: frame.bottom - action, ..frame },
        }
    }

    /// The box around the ranking and the shapes.
    pub fn frame(&self, has_action: bool) -> Rect {
        if has_action { Rect { bottom: self.action_box.top - Mm(1.5) * self.scale, ..self.frame } } else { self.frame }
    }

    /// Where shapes may be, clear of every line.
    pub fn field(&self, has_action: bool) -> Rect {
        Rect { top: self.ranking.bottom, ..self.frame(has_action) }.inset(Mm(1.0) * self.scale)
    }

    pub fn action_icon(&self) -> Rect {
        Rect { right: self.action_box.left + Mm(11.5) * self.scale, ..self.action_box }
    }

    pub fn action_text(&self) -> Rect {
        let inside = self.action_box.inset(Mm(0.9) * self.scale);
        Rect { left: self.action_icon().right, right: inside.right - Mm(0.6) * self.scale, ..inside }
    }
}
