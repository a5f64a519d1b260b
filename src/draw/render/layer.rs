//! Composites a clipped or translucent group onto an opaque picture.

use tiny_skia::{IntRect, Pixmap};

use super::lanes::{by_fours, fade, four_at, split, to_256ths};

/// Replaces an area with a `layer` of its size, as far as the mask and the opacity let it through.
pub fn fade_in(picture: &mut Pixmap, layer: &Pixmap, area: IntRect, mask: Option<&[u8]>, opacity: f32) {
    // This many pixels are copied together, where all of the layer shows.
    const RUN: usize = 32;
    let stride = picture.width() as usize;
    let width = area.width() as usize;
    // From here on, opacity is in 256ths.
    let opacity = (opacity * 256.0).round() as u32;
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(area.y() as usize);
    for (y, (row, source)) in rows.zip(layer.data().as_chunks::<4>().0.chunks(width)).enumerate() {
        let runs = row[area.x() as usize..][..width].chunks_mut(RUN).zip(source.chunks(RUN));
        for (x, (run, source)) in (0..).step_by(RUN).zip(runs) {
            let coverage = mask.map_or(&[255; RUN][..], |mask| &mask[y * width + x..]);
            if opacity >= 256 && source.len() == RUN && coverage[..RUN] == [255; RUN] {
                run.copy_from_slice(source);
                continue;
            }
            by_fours(run, |pixels, at| {
                fade(pixels, split(four_at(source, at)), (to_256ths(four_at(coverage, at)) * opacity) >> 8);
            });
        }
    }
}
