//! Blank pictures to draw on, and clear borders.

use tiny_skia::{IntSize, Pixmap};

pub fn clear_pixmap(width: u32, height: u32) -> Pixmap {
    filled_pixmap(width, height, 0)
}

pub fn white_pixmap(width: u32, height: u32) -> Pixmap {
    filled_pixmap(width, height, 255)
}

/// The pixels inside a clear border, with the new width and height.
pub fn with_border<T: Copy + Default>(pixels: &[T], width: usize, border: usize) -> (Vec<T>, usize, usize) {
    let (new_width, new_height) = (width + 2 * border, pixels.len() / width.max(1) + 2 * border);
    let mut all = vec![T::default(); new_width * new_height];
    for (to, from) in all.chunks_mut(new_width).skip(border).zip(pixels.chunks(width.max(1))) {
        to[border..border + width].copy_from_slice(from);
    }
    (all, new_width, new_height)
}

/// It has at least one pixel. Callers keep sizes within the limits.
fn filled_pixmap(width: u32, height: u32, byte: u8) -> Pixmap {
    let fill = |size: IntSize| Pixmap::from_vec(vec![byte; size.width() as usize * size.height() as usize * 4], size);
    IntSize::from_wh(width.max(1), height.max(1))
        .and_then(fill)
        .expect("the pixel limit is far below the largest pixmap")
}
