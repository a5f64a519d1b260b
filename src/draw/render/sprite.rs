//! Composites sprites onto an opaque picture.

use std::ops::Range;
use std::sync::OnceLock;

use tiny_skia::{Pixmap, Point, Rect, Transform};
use wide::bytemuck::{cast, pod_read_unaligned};
use wide::{i16x8, u32x4, u64x2};

use super::flats::{Flats, REACH};
use super::lanes::{
    Channels, FOUR, Pixels, by_fours, doubled, four_at, joined, map_four, map_two, mix, source_over, split, times,
};
use crate::draw::color::Rgb;

/// Positions on a sprite are fixed-point numbers, in 65536ths of a pixel.
const FRACTION_BITS: u32 = 16;
/// A side fits in 15 bits, so that a fixed-point position fits in 32.
pub const MAX_SPRITE_SIDE: u32 = 32_000;
/// A clear pixel, packed into a number.
const CLEAR: u32 = 0;
/// A packed pixel is opaque from this value on, since alpha is its highest byte.
const OPAQUE: u32 = 0xff00_0000;

/// A picture inside a clear border, with sides of about [`MAX_SPRITE_SIDE`] at most.
pub struct Sprite {
    pub pixmap: Pixmap,
    /// A gray sprite takes half the work to sample.
    pub is_gray: bool,
    flats: OnceLock<Flats>,
}

impl Sprite {
    pub fn new(pixmap: Pixmap) -> Sprite {
        // The result is zero if red equals green, and green equals blue, in every pixel of the row.
        let channel_differences = |row: &[u8]| {
            let pixels = row.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel));
            pixels.fold(0, |bits, pixel| bits | (pixel ^ pixel >> 8) & 0xffff)
        };
        let is_gray = pixmap.data().chunks(pixmap.width() as usize * 4).all(|row| channel_differences(row) == 0);
        Sprite { is_gray, pixmap, flats: OnceLock::new() }
    }
}

/// Draws a sprite with bilinear sampling. Only a gray sprite takes the tint.
///
/// tiny-skia can do this too, but samples every pixel in floating point, which is slow.
pub fn stamp(picture: &mut Pixmap, sprite: &Sprite, Rgb([r, g, b]): Rgb, place: Transform) {
    if sprite.is_gray {
        let tint = split([[r, g, b, 255]; FOUR]);
        sample(picture, sprite, place, |[_, shades]| [times(doubled(cast(shades)), tint[0]), times(shades, tint[1])]);
    } else if place == Transform::from_translate(place.tx.round(), place.ty.round()) {
        copy(picture, &sprite.pixmap, place.tx as i64, place.ty as i64);
    } else {
        sample(picture, sprite, place, |colors| colors);
    }
}

/// Samples the sprite, passes its colors through `tinted`, and composites them. The compiler leaves out the channels
/// that `tinted` does not read.
fn sample(picture: &mut Pixmap, sprite: &Sprite, place: Transform, tinted: impl Fn(Channels) -> Channels) {
    let Sprite { pixmap: sprite, flats, .. } = sprite;
    let (width, height) = (sprite.width() as usize, sprite.height() as usize);
    let stride = picture.width() as usize;
    let covered = Rect::from_xywh(0.0, 0.0, width as f32, height as f32).and_then(|rect| rect.transform(place));
    let (Some(covered), Some(to_sprite), Some(source)) = (covered, place.invert(), SpriteRows::of(sprite)) else {
        return;
    };
    let (left, right) = ((covered.left() as usize).min(stride), (covered.right().ceil() as usize).min(stride));
    // A sprite that is far smaller than a pixel has steps that would overflow.
    let to_fixed = |value: f32| (value.clamp(-1e8, 1e8) * (1 << FRACTION_BITS) as f32) as i64;
    // One pixel to the right on the picture is this far across and down on the sprite.
    let steps = [to_sprite.sx, to_sprite.ky].map(to_fixed);
    // The positions of four pixels are unsigned offsets from the top left corner of the area that they span.
    let corner = steps.map(|step| step.min(0) * (FOUR as i64 - 1));
    let offsets = [0, 1].map(|axis| u32x4::from_array([0, 1, 2, 3].map(|i| (i * steps[axis] - corner[axis]) as u32)));
    // A flat tile vouches for four pixels only if they lie close together on the sprite.
    let is_within_reach = steps.iter().all(|step| step.abs() * (FOUR as i64 - 1) <= (REACH as i64) << FRACTION_BITS);
    let flats = if is_within_reach { flats.get_or_init(|| Flats::of(sprite)) } else { &Flats::default() };
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).enumerate();
    for (y, row) in rows.take(covered.bottom().ceil() as usize).skip(covered.top() as usize) {
        let mut start = Point::from_xy(left as f32 + 0.5, y as f32 + 0.5);
        to_sprite.map_point(&mut start);
        let start = map_two([start.x - 0.5, start.y - 0.5], to_fixed);
        // Only the part of the row that falls on the sprite is drawn.
        let (across, down) = (steps_inside(start[0], steps[0], width), steps_inside(start[1], steps[1], height));
        let first = across.start.max(down.start);
        let end = across.end.min(down.end).min((right - left) as i64);
        if first >= end {
            continue;
        }
        let mut next = map_two([0, 1], |axis| start[axis] + steps[axis] * first + corner[axis]);
        by_fours(
            &mut row[left + first as usize..left + end as usize],
            #[inline(always)]
            |pixels, _| {
                let at = next;
                next = map_two([0, 1], |axis| at[axis] + steps[axis] * FOUR as i64);
                let colors = match flats.at(at[0] >> FRACTION_BITS, at[1] >> FRACTION_BITS) {
                    Some(CLEAR) => return,
                    Some(color @ OPAQUE..) => {
                        *pixels = joined(tinted(split(cast([color; FOUR]))));
                        return;
                    }
                    Some(color) => split(cast([color; FOUR])),
                    None => source.interpolate(map_two([0, 1], |axis| u32x4::splat(at[axis] as u32) + offsets[axis])),
                };
                source_over(pixels, tinted(colors));
            },
        );
    }
}

/// Two views of a sprite's bytes, so that one offset finds a pixel and the pixel below it.
struct SpriteRows<'a> {
    /// The first view leaves out the sprite's last row, and the second view its first row.
    rows: [&'a [u8]; 2],
    /// The byte offset of the last pair of pixels.
    last: usize,
    /// The distances in pixels to the next column and to the next row, repeated for four positions.
    pitches: i16x8,
}

impl SpriteRows<'_> {
    const PAIR_BYTES: usize = 8;

    fn of(sprite: &Pixmap) -> Option<SpriteRows<'_>> {
        let lower = &sprite.data()[4 * sprite.width() as usize..];
        Some(SpriteRows {
            rows: [&sprite.data()[..lower.len()], lower],
            last: lower.len().checked_sub(SpriteRows::PAIR_BYTES)?,
            pitches: cast([[1, i16::try_from(sprite.width()).ok()?]; FOUR]),
        })
    }

    /// Returns the colors at four positions, each blended from the four pixels around it. A position outside the sprite
    /// gets an arbitrary color.
    #[inline(always)]
    fn interpolate(&self, [x, y]: [u32x4; 2]) -> Channels {
        let whole_pixels: i16x8 = cast(x >> FRACTION_BITS | y >> FRACTION_BITS << 16);
        let starts = map_four(cast(whole_pixels.dot(self.pitches) << 2), |at: u32| (at as usize).min(self.last));
        let [[top_left, top_right], [bottom_left, bottom_right]] =
            [self.left_and_right(0, starts), self.left_and_right(1, starts)];
        let [across, down] = map_two([x, y], |place| doubled(place) >> 8);
        map_two([0, 1], |i| {
            mix(mix(top_left[i], bottom_left[i], down), mix(top_right[i], bottom_right[i], down), across)
        })
    }

    /// Reads four pairs of neighboring pixels, and returns the left pixels and the right pixels.
    #[inline(always)]
    fn left_and_right(&self, row: usize, starts: [usize; FOUR]) -> [Channels; 2] {
        let pairs = map_four(starts, |at| pod_read_unaligned(&self.rows[row][at..at + SpriteRows::PAIR_BYTES]));
        let [a, b]: [u32x4; 2] = map_two([0, 2], |i| cast(u64x2::from_array([pairs[i], pairs[i + 1]])));
        let (a, b) = (a.interleave_low(b), a.interleave_high(b));
        map_two([a.interleave_low(b), a.interleave_high(b)], |side| split(cast::<_, Pixels>(side)))
    }
}

/// Returns the range of `n` for which `at + n * step` lies between the first and the last pixel of a side.
fn steps_inside(at: i64, step: i64, side: usize) -> Range<i64> {
    let last = ((side as i64 - 1) << FRACTION_BITS) - 1;
    match step {
        0 => 0..if (0..=last).contains(&at) { i64::MAX } else { 0 },
        1.. => (-at.div_euclid(step)).max(0)..(last - at).div_euclid(step) + 1,
        _ => steps_inside(last - at, -step, side),
    }
}

/// Draws a sprite that lies on whole pixels, as a photograph does.
fn copy(picture: &mut Pixmap, sprite: &Pixmap, left: i64, top: i64) {
    let (stride, width) = (picture.width() as usize, sprite.width() as usize);
    let rows = picture.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(top.max(0) as usize);
    let sprite_rows = sprite.data().as_chunks::<4>().0.chunks(width).skip(top.min(0).unsigned_abs() as usize);
    for (row, new) in rows.zip(sprite_rows) {
        // Either slice is empty if the sprite lies wholly to one side of the picture.
        let row = row.get_mut(left.max(0) as usize..).unwrap_or_default();
        let new = new.get(left.min(0).unsigned_abs() as usize..).unwrap_or_default();
        let length = row.len().min(new.len());
        by_fours(&mut row[..length], |pixels, at| source_over(pixels, split(four_at(new, at))));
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
        let (mut gray, mut tinted, tint) = (clear_pixmap(50, 42), clear_pixmap(50, 42), Rgb([255, 128, 0]));
        for (x, y) in (1..49).flat_map(|x| (1..41).map(move |y| (x, y))) {
            // Patches that are clear, translucent, opaque and noisy, with a speck here and there.
            let noise = (*dice.pick(&[0, 90, 255, 255]), *dice.pick(&[1, 3]));
            let patch =
                if dice.below(300) == 0 { noise } else { [(0, 1), (90, 1), (255, 3), noise][(x / 17 + y / 14) % 4] };
            let (alpha, value) = (patch.0, patch.0 / patch.1);
            gray.data_mut()[(y * 50 + x) * 4..][..4].copy_from_slice(&[value, value, value, alpha]);
            tinted.data_mut()[(y * 50 + x) * 4..][..4].copy_from_slice(&[value, value / 2, 0, alpha]);
        }
        let sprites = [Sprite::new(gray), Sprite::new(tinted.clone())];
        assert!(sprites[0].is_gray && !sprites[1].is_gray);
        for round in 0..400 {
            let [x, y, turn] = [(-20.0, 60.0), (-20.0, 60.0), (1.0, 359.0)].map(|(low, high)| dice.between(low, high));
            let place = match round % 4 {
                0 => Transform::from_translate(x.round(), y.round()),
                1 => Transform::from_translate(x, y).pre_rotate(turn).pre_scale(dice.between(0.6, 1.4), -1.0),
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
