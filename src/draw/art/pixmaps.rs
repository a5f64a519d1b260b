//! Blank pictures to draw on, clear borders, and crops.

use tiny_skia::{IntRect, IntSize, Pixmap};

pub fn clear_pixmap(width: u32, height: u32) -> Pixmap {
    sized(width, height, |length| vec![0; length])
}

pub fn white_pixmap(width: u32, height: u32) -> Pixmap {
    white_pixmap_in(Vec::new(), width, height)
}

/// Returns a white picture that reuses `memory`.
pub fn white_pixmap_in(mut memory: Vec<u8>, width: u32, height: u32) -> Pixmap {
    sized(width, height, |length| {
        memory.clear();
        memory.reserve_exact(length);
        memory.resize(length, 255);
        memory
    })
}

/// Returns the pixels inside a clear border, with the new width and height.
pub fn with_border<T: Copy + Default>(pixels: &[T], width: usize, border: usize) -> (Vec<T>, usize, usize) {
    let (new_width, new_height) = (width + 2 * border, pixels.len() / width.max(1) + 2 * border);
    let mut all = vec![T::default(); new_width * new_height];
    for (to, from) in all.chunks_mut(new_width).skip(border).zip(pixels.chunks(width.max(1))) {
        to[border..border + width].copy_from_slice(from);
    }
    (all, new_width, new_height)
}

/// Whether all of a picture is in the darkest quarter, give or take rounding where it is nearly clear.
pub fn is_black(picture: &Pixmap) -> bool {
    picture.data().as_chunks::<4>().0.iter().all(|&[r, g, b, alpha]| r.max(g).max(b) <= alpha / 4 + 1)
}

/// Makes a picture of at least one pixel, from `bytes` of the length that it needs. Callers keep sizes within the
/// limits.
fn sized(width: u32, height: u32, bytes: impl FnOnce(usize) -> Vec<u8>) -> Pixmap {
    let fill = |size: IntSize| Pixmap::from_vec(bytes(size.width() as usize * size.height() as usize * 4), size);
    IntSize::from_wh(width.max(1), height.max(1))
        .and_then(fill)
        .expect("the pixel limit is far below the largest pixmap")
}

/// Crops a picture in its own memory. Returns `None` if `part` is not inside the picture.
pub fn cropped(whole: Pixmap, part: IntRect) -> Option<Pixmap> {
    if !IntRect::from_xywh(0, 0, whole.width(), whole.height())?.contains(&part) {
        return None;
    }
    let stride = whole.width() as usize * 4;
    let length = part.width() as usize * 4;
    let mut data = whole.take();
    for (row, y) in (part.top()..part.bottom()).enumerate() {
        let start = y as usize * stride + part.left() as usize * 4;
        data.copy_within(start..start + length, row * length);
    }
    data.truncate(length * part.height() as usize);
    data.shrink_to_fit();
    Pixmap::from_vec(data, part.size())
}
