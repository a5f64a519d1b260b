//! Lays sprites and pencil marks on an opaque picture.

use tiny_skia::{Pixmap, Point, Rect, Transform};

use crate::color::Rgb;
use crate::pencil::Mask;

/// Every other byte of a pixel, so that one multiplication scales two channels.
const LANES: u32 = 0x00ff_00ff;

/// `share` 256ths of the way from one pixel to another.
fn mix(from: u32, to: u32, share: u32) -> u32 {
    let lanes = |shift: u32| {
        (((from >> shift) & LANES) * (256 - share) + ((to >> shift) & LANES) * share + 0x0080_0080) >> 8 & LANES
    };
    lanes(0) | lanes(8) << 8
}

/// Draws a sprite that has a clear border, with bilinear sampling.
///
/// tiny-skia can do this too, but samples every pixel in floating point, which was over a
/// third of a deck's time. Most of a sprite is clear or flat, and needs no sampling at all.
pub fn stamp(picture: &mut Pixmap, sprite: &Pixmap, place: Transform) {
    const ONE: f32 = 65536.0;
    let (width, height, stride) = (sprite.width() as usize, sprite.height() as usize, picture.width() as usize);
    let covered = Rect::from_xywh(0.0, 0.0, width as f32, height as f32).and_then(|rect| rect.transform(place));
    let (Some(covered), Some(back)) = (covered, place.invert()) else { return };
    let (left, right) = ((covered.left() as usize).min(stride), (covered.right().ceil() as usize).min(stride));
    let source = sprite.data().as_chunks::<4>().0;
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).enumerate();
    for (y, row) in rows.take(covered.bottom().ceil() as usize).skip(covered.top() as usize) {
        let mut start = Point::from_xy(left as f32 + 0.5, y as f32 + 0.5);
        back.map_point(&mut start);
        let [mut u, mut v, step_u, step_v] =
            [start.x - 0.5, start.y - 0.5, back.sx, back.ky].map(|value| (value * ONE) as i64);
        for pixel in &mut row[left..right] {
            let (column, line, across, down) =
                ((u >> 16) as usize, (v >> 16) as usize, (u >> 8 & 255) as u32, (v >> 8 & 255) as u32);
            (u, v) = (u + step_u, v + step_v);
            if column >= width - 1 || line >= height - 1 {
                continue;
            }
            let at = |offset: usize| u32::from_le_bytes(source[line * width + column + offset]);
            let (a, b, c, d) = (at(0), at(1), at(width), at(width + 1));
            let color =
                if (a ^ b) | (a ^ c) | (a ^ d) == 0 { a } else { mix(mix(a, b, across), mix(c, d, across), down) };
            match color >> 24 {
                0 => {}
                255 => *pixel = color.to_le_bytes(),
                alpha => {
                    let over = |i: usize| {
                        (u32::from(color.to_le_bytes()[i]) + (u32::from(pixel[i]) * (255 - alpha) + 127) / 255).min(255)
                            as u8
                    };
                    *pixel = [over(0), over(1), over(2), 255];
                }
            }
        }
    }
}

/// Lays a mask's pigment, with the mask's origin at (`x`, `y`).
pub fn rub(picture: &mut Pixmap, mask: &Mask, x: i32, y: i32, Rgb([r, g, b]): Rgb) {
    let (left, top, width) = (x + mask.left, y + mask.top, picture.width() as usize);
    let pigment = u32::from_le_bytes([r, g, b, 255]);
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(top.max(0) as usize);
    for (row, alphas) in rows.zip(mask.alpha.chunks(mask.width.max(1)).skip((-top).max(0) as usize)) {
        let row = row.get_mut(left.max(0) as usize..).unwrap_or_default();
        let alphas = alphas.get((-left).max(0) as usize..).unwrap_or_default();
        for (pixel, &alpha) in row.iter_mut().zip(alphas) {
            *pixel = mix(u32::from_le_bytes(*pixel), pigment, u32::from(alpha) + u32::from(alpha >> 7)).to_le_bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use tiny_skia::{FilterQuality, PixmapPaint};

    use super::*;
    use crate::art::{clear_pixmap, white_pixmap};
    use crate::dice::Dice;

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
