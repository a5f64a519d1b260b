//! Blank pictures to draw on.

use tiny_skia::{IntSize, Pixmap};

pub fn clear_pixmap(width: u32, height: u32) -> Pixmap {
    filled_pixmap(width, height, 0)
}

pub fn white_pixmap(width: u32, height: u32) -> Pixmap {
    filled_pixmap(width, height, 255)
}

/// It has at least one pixel. Callers keep sizes within the limits.
fn filled_pixmap(width: u32, height: u32, byte: u8) -> Pixmap {
    let fill = |size: IntSize| Pixmap::from_vec(vec![byte; size.width() as usize * size.height() as usize * 4], size);
    IntSize::from_wh(width.max(1), height.max(1))
        .and_then(fill)
        .expect("the pixel limit is far below the largest pixmap")
}
