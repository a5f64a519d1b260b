//! Lays sprites and pencil marks on an opaque picture.

use tiny_skia::{IntRect, Pixmap, Point, Rect, Transform};

use crate::draw::color::Rgb;
use crate::draw::pencil::Mask;

/// Every other byte, so that one multiplication scales four channels.
const LANES: u64 = 0x00ff_00ff_00ff_00ff;

/// Each lane, `share` 256ths of the way from one value to the other.
fn mix(from: u64, to: u64, share: u64) -> u64 {
    ((from * (256 - share) + to * share + 0x0080_0080_0080_0080) >> 8) & LANES
}

/// A pixel as lanes: red, blue, green, alpha.
fn spread(pixel: [u8; 4]) -> u64 {
    let pixel = u64::from(u32::from_le_bytes(pixel));
    (pixel | pixel << 24) & LANES
}

fn gathered(lanes: u64) -> [u8; 4] {
    ((lanes | lanes >> 24) as u32).to_le_bytes()
}

/// Draws a sprite that has a clear border, with bilinear sampling.
///
/// tiny-skia can do this too, but samples every pixel in floating point, which is slow.
/// Most of a sprite is clear or flat, and needs no sampling at all.
pub fn stamp(picture: &mut Pixmap, sprite: &Pixmap, place: Transform) {
    const ONE: f32 = 65536.0;
    let (width, height, stride) = (sprite.width() as usize, sprite.height() as usize, picture.width() as usize);
    let covered = Rect::from_xywh(0.0, 0.0, width as f32, height as f32).and_then(|rect| rect.transform(place));
    let (Some(covered), Some(back)) = (covered, place.invert()) else { return };
    let (left, right) = ((covered.left() as usize).min(stride), (covered.right().ceil() as usize).min(stride));
    let source = sprite.data();
    let pair_at = |index: usize| source[4 * index..].first_chunk().map_or(0, |&pair| u64::from_le_bytes(pair));
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).enumerate();
    for (y, row) in rows.take(covered.bottom().ceil() as usize).skip(covered.top() as usize) {
        let mut start = Point::from_xy(left as f32 + 0.5, y as f32 + 0.5);
        back.map_point(&mut start);
        let [mut u, mut v, step_u, step_v] =
            [start.x - 0.5, start.y - 0.5, back.sx, back.ky].map(|value| (value * ONE) as i64);
        // Outside the sprite, nothing needs a look.
        let inside = |at: i64, step: i64, side: usize| {
            let ends = [-at, ((side as i64 - 1) << 16) - at].map(|distance| distance as f32 / step as f32);
            if step == 0 { 0..usize::MAX } else { ends[0].min(ends[1]) as usize..(ends[0].max(ends[1]) + 1.0) as usize }
        };
        let (across, down) = (inside(u, step_u, width), inside(v, step_v, height));
        let (first, end) = (across.start.max(down.start), across.end.min(down.end));
        (u, v) = (u + step_u * first as i64, v + step_v * first as i64);
        for pixel in row[left..right].iter_mut().take(end).skip(first) {
            let (column, line, across, down) =
                ((u >> 16) as usize, (v >> 16) as usize, (u >> 8 & 255) as u64, (v >> 8 & 255) as u64);
            (u, v) = (u + step_u, v + step_v);
            if column >= width - 1 || line >= height - 1 {
                continue;
            }
            let (above, below) = (pair_at(line * width + column), pair_at((line + 1) * width + column));
            if above | below == 0 {
                continue;
            }
            if above == below && above == above.rotate_left(32) && above >> 56 == 255 {
                *pixel = (above as u32).to_le_bytes();
                continue;
            }
            let (even, odd) =
                (mix(above & LANES, below & LANES, down), mix(above >> 8 & LANES, below >> 8 & LANES, down));
            let color = mix(even & 0xffff_ffff | odd << 32, even >> 32 | odd & !0xffff_ffff, across);
            // No channel of the color is over its alpha, so the sum cannot overflow.
            *pixel = gathered(color + (((spread(*pixel) * (256 - (color >> 48))) >> 8) & LANES));
        }
    }
}

/// Lays a mask's pigment, with the mask's origin at (`x`, `y`).
pub fn lay_pigment(picture: &mut Pixmap, mask: &Mask, x: i32, y: i32, Rgb([r, g, b]): Rgb) {
    let (left, top, width) = (x + mask.left, y + mask.top, picture.width() as usize);
    let pigment = spread([r, g, b, 255]);
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(top.max(0) as usize);
    for (row, alphas) in rows.zip(mask.alpha.chunks(mask.width.max(1)).skip((-top).max(0) as usize)) {
        let row = row.get_mut(left.max(0) as usize..).unwrap_or_default();
        let alphas = alphas.get((-left).max(0) as usize..).unwrap_or_default();
        for (run, alphas) in row.chunks_mut(8).zip(alphas.chunks(8)).filter(|(_, alphas)| **alphas != [0; 8]) {
            for (pixel, &alpha) in run.iter_mut().zip(alphas) {
                *pixel = gathered(mix(spread(*pixel), pigment, u64::from(alpha) + u64::from(alpha >> 7)));
            }
        }
    }
}

/// Replaces an area with a `layer` of its size, as far as the mask and the opacity let it through.
pub fn fade_in(picture: &mut Pixmap, layer: &Pixmap, area: IntRect, mask: Option<&[u8]>, opacity: f32) {
    let (stride, width, opacity) = (picture.width() as usize, area.width() as usize, (opacity * 256.0).round() as u64);
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(area.y() as usize);
    for (y, (row, new)) in rows.zip(layer.data().as_chunks::<4>().0.chunks(width)).enumerate() {
        for (x, (pixel, &new)) in row[area.x() as usize..].iter_mut().zip(new).enumerate() {
            let cover = mask.map_or(255, |mask| u64::from(mask[y * width + x]));
            *pixel = match ((cover + (cover >> 7)) * opacity) >> 8 {
                256.. => new,
                share => gathered(mix(spread(*pixel), spread(new), share)),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use tiny_skia::{FilterQuality, PixmapPaint};

    use super::*;
    use crate::base::dice::Dice;
    use crate::draw::art::pixmaps::{clear_pixmap, white_pixmap};

    #[test]
    fn stamping_matches_tiny_skia_also_over_the_edges() {
        let mut dice = Dice::new(3, "test", 0);
        let mut sprite = clear_pixmap(22, 14);
        for (x, y) in (1..21).flat_map(|x| (1..13).map(move |y| (x, y))) {
            let alpha = *dice.pick(&[0, 90, 255, 255]);
            sprite.data_mut()[(y * 22 + x) * 4..][..4].copy_from_slice(&[alpha, alpha / 2, 0, alpha]);
        }
        for _ in 0..200 {
            let place = Transform::from_translate(dice.between(-20.0, 60.0), dice.between(-20.0, 60.0))
                .pre_rotate(dice.between(1.0, 359.0));
            let (mut ours, mut theirs) = (white_pixmap(40, 40), white_pixmap(40, 40));
            stamp(&mut ours, &sprite, place);
            theirs.draw_pixmap(
                0,
                0,
                sprite.as_ref(),
                &PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() },
                place,
                None,
            );
            assert!(ours.data().iter().zip(theirs.data()).all(|(ours, theirs)| ours.abs_diff(*theirs) <= 4));
        }
    }
}
