//! Lays a clipped or translucent group on an opaque picture.

use tiny_skia::{IntRect, Pixmap};

use super::lanes::{by_fours, fade, four_at, shares, split};

/// Replaces an area with a `layer` of its size, as far as the mask and the opacity let it through.
pub fn fade_in(picture: &mut Pixmap, layer: &Pixmap, area: IntRect, mask: Option<&[u8]>, opacity: f32) {
    // So many pixels are copied together, where all of the layer shows.
    const RUN: usize = 32;
    let (stride, width, opacity) = (picture.width() as usize, area.width() as usize, (opacity * 256.0).round() as u32);
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(area.y() as usize);
    for (y, (row, new)) in rows.zip(layer.data().as_chunks::<4>().0.chunks(width)).enumerate() {
        let runs = row[area.x() as usize..][..width].chunks_mut(RUN).zip(new.chunks(RUN));
        for (x, (run, new)) in (0..).step_by(RUN).zip(runs) {
            let covers = mask.map_or(&[255; RUN][..], |mask| &mask[y * width + x..]);
            if opacity >= 256 && new.len() == RUN && covers[..RUN] == [255; RUN] {
                run.copy_from_slice(new);
                continue;
            }
            by_fours(run, |pixels, at| {
                fade(pixels, split(four_at(new, at)), (shares(four_at(covers, at)) * opacity) >> 8);
            });
        }
    }
}
