//! Lays sprites on an opaque picture.

use std::ops::Range;

use tiny_skia::{Pixmap, Point, Rect, Transform};

use crate::draw::color::Rgb;
use crate::draw::lanes::{LANES, gathered, mix, spread};

/// A picture inside a clear border.
pub struct Sprite {
    pub pixmap: Pixmap,
    /// A gray sprite takes half the work to sample.
    pub is_gray: bool,
}

impl Sprite {
    pub fn new(pixmap: Pixmap) -> Sprite {
        let hues = |row: &[u8]| {
            let pixels = row.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel));
            pixels.fold(0, |hues, pixel| hues | (pixel ^ pixel >> 8) & 0xffff)
        };
        Sprite { is_gray: pixmap.data().chunks(pixmap.width() as usize * 4).all(|row| hues(row) == 0), pixmap }
    }
}

/// A premultiplied color, as lanes, over a pixel.
fn over(color: u64, pixel: [u8; 4]) -> [u8; 4] {
    // No channel of the color is over its alpha, so the sum cannot overflow.
    gathered(color + (((spread(pixel) * (256 - (color >> 48))) >> 8) & LANES))
}

/// Draws a sprite with bilinear sampling. Only a gray one takes the tint.
///
/// tiny-skia can do this too, but samples every pixel in floating point, which is slow.
pub fn stamp(picture: &mut Pixmap, Sprite { pixmap: sprite, is_gray }: &Sprite, tint: Rgb, place: Transform) {
    if *is_gray {
        let shades: [u32; 256] = std::array::from_fn(|gray| {
            let Rgb([r, g, b]) = Rgb([gray as u8; 3]).times(tint);
            u32::from_le_bytes([r, g, b, 0])
        });
        sample(picture, sprite, place, |pixel, [above, below], [across, down]| {
            // Much of a sprite is one solid shade.
            if above == below && above == above.rotate_left(32) && above >> 56 == 255 {
                return *pixel = (shades[usize::from(above as u8)] | 0xff00_0000).to_le_bytes();
            }
            // The lanes are gray and alpha, of the left pixel and then of the right one.
            let pair = mix(above >> 8 & LANES, below >> 8 & LANES, down);
            let both = pair.wrapping_mul((256 - across) << 32 | across).wrapping_add(0x0080_0080 << 32);
            let color = (shades[usize::from((both >> 40) as u8)] | (both >> 32) as u32 & 0xff00_0000).to_le_bytes();
            *pixel = if color[3] == 255 { color } else { over(spread(color), *pixel) };
        });
    } else if place == Transform::from_translate(place.tx.round(), place.ty.round()) {
        copy(picture, sprite, place.tx as i64, place.ty as i64);
    } else {
        sample(picture, sprite, place, |pixel, [above, below], [across, down]| {
            let (even, odd) =
                (mix(above & LANES, below & LANES, down), mix(above >> 8 & LANES, below >> 8 & LANES, down));
            *pixel = over(mix(even & 0xffff_ffff | odd << 32, even >> 32 | odd & !0xffff_ffff, across), *pixel);
        });
    }
}

/// Gives `blend` each pixel that the sprite is not clear at, the two pairs of the sprite's pixels around it,
/// and how many 256ths it lies across and down between those.
fn sample(picture: &mut Pixmap, sprite: &Pixmap, place: Transform, blend: impl Fn(&mut [u8; 4], [u64; 2], [u64; 2])) {
    const ONE: f32 = 65536.0;
    let (width, height, stride) = (sprite.width() as usize, sprite.height() as usize, picture.width() as usize);
    let covered = Rect::from_xywh(0.0, 0.0, width as f32, height as f32).and_then(|rect| rect.transform(place));
    let (Some(covered), Some(back)) = (covered, place.invert()) else { return };
    let (left, right) = ((covered.left() as usize).min(stride), (covered.right().ceil() as usize).min(stride));
    let lower = &sprite.data()[4 * width..];
    let upper = &sprite.data()[..lower.len()];
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).enumerate();
    for (y, row) in rows.take(covered.bottom().ceil() as usize).skip(covered.top() as usize) {
        let mut start = Point::from_xy(left as f32 + 0.5, y as f32 + 0.5);
        back.map_point(&mut start);
        // A sprite that is far smaller than a pixel has steps that would overflow.
        let [u, v, step_u, step_v] =
            [start.x - 0.5, start.y - 0.5, back.sx, back.ky].map(|value| (value.clamp(-1e8, 1e8) * ONE) as i64);
        let (across, down) = (inside(u, step_u, width), inside(v, step_v, height));
        let (first, end) = (across.start.max(down.start), across.end.min(down.end).min((right - left) as i64));
        if first >= end {
            continue;
        }
        let (mut u, mut v) = (u + step_u * first, v + step_v * first);
        for pixel in &mut row[left + first as usize..left + end as usize] {
            // In 32 bits, it is plain to the compiler that the end of a pair cannot overflow.
            let at = (4 * ((v >> 16) * width as i64 + (u >> 16))) as u32 as usize;
            let pairs =
                [upper, lower].map(|source| u64::from_le_bytes(source[at..at + 8].try_into().unwrap_or_default()));
            if pairs[0] | pairs[1] != 0 {
                blend(pixel, pairs, [u, v].map(|place| (place >> 8 & 255) as u64));
            }
            (u, v) = (u + step_u, v + step_v);
        }
    }
}

/// The steps from `at` that stay between the first and the last pixel of a side, in 65536ths.
fn inside(at: i64, step: i64, side: usize) -> Range<i64> {
    let last = ((side as i64 - 1) << 16) - 1;
    match step {
        0 => 0..if (0..=last).contains(&at) { i64::MAX } else { 0 },
        1.. => (-at.div_euclid(step)).max(0)..(last - at).div_euclid(step) + 1,
        _ => inside(last - at, -step, side),
    }
}

/// Draws a sprite that lies on whole pixels, as a photograph does.
fn copy(picture: &mut Pixmap, sprite: &Pixmap, left: i64, top: i64) {
    let (stride, width) = (picture.width() as usize, sprite.width() as usize);
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(top.max(0) as usize);
    for (row, new) in rows.zip(sprite.data().as_chunks::<4>().0.chunks(width).skip(top.min(0).unsigned_abs() as usize))
    {
        let row = row.get_mut(left.max(0) as usize..).unwrap_or_default();
        for (pixel, &new) in row.iter_mut().zip(new.get(left.min(0).unsigned_abs() as usize..).unwrap_or_default()) {
            *pixel = if new[3] == 255 { new } else { over(spread(new), *pixel) };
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
        let (mut gray, mut tinted, tint) = (clear_pixmap(22, 14), clear_pixmap(22, 14), Rgb([255, 128, 0]));
        for (x, y) in (1..21).flat_map(|x| (1..13).map(move |y| (x, y))) {
            let alpha = *dice.pick(&[0, 90, 255, 255]);
            let value = alpha / *dice.pick(&[1, 3]);
            gray.data_mut()[(y * 22 + x) * 4..][..4].copy_from_slice(&[value, value, value, alpha]);
            tinted.data_mut()[(y * 22 + x) * 4..][..4].copy_from_slice(&[value, value / 2, 0, alpha]);
        }
        let sprites = [Sprite::new(gray), Sprite::new(tinted.clone())];
        assert!(sprites[0].is_gray && !sprites[1].is_gray);
        for round in 0..400 {
            let [x, y, turn] = [(-20.0, 60.0), (-20.0, 60.0), (1.0, 359.0)].map(|(low, high)| dice.between(low, high));
            let place = match round % 4 {
                0 => Transform::from_translate(x.round(), y.round()),
                _ => Transform::from_translate(x, y).pre_rotate(turn),
            };
            let (mut theirs, quality) = (white_pixmap(40, 40), FilterQuality::Bilinear);
            theirs.draw_pixmap(0, 0, tinted.as_ref(), &PixmapPaint { quality, ..PixmapPaint::default() }, place, None);
            for sprite in &sprites {
                let mut ours = white_pixmap(40, 40);
                stamp(&mut ours, sprite, tint, place);
                assert!(ours.data().iter().zip(theirs.data()).all(|(ours, theirs)| ours.abs_diff(*theirs) <= 4));
            }
        }
    }
}
