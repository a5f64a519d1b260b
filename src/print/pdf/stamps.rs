//! Pictures and pencil marks as PDF images, each stored once.

use std::collections::HashMap;
use std::sync::Arc;

use image::metadata::Orientation;
use lopdf::{Dictionary, Document};
use rayon::prelude::*;
use tiny_skia::Transform;

use super::images;
use super::images::{Packed, unit_square};
use super::photographs::{PhotoStorage, Quality, stored};
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::draw::art::pixmaps::with_border;
use crate::draw::art::{Art, jpeg_profile};
use crate::draw::color::Rgb;
use crate::draw::pencil::Paint;
use crate::draw::render::{Stamps, pencil_key, stamp_pixels};
use crate::draw::scene::{Pencil, Picture};
use crate::draw::transform::turned_at;
use crate::draw::units::{Mm, Point, Rect, Size};

/// PDFium scales a turned picture down first, and then smears its outermost pixels into a
/// shadow. On a screen, a clear border this wide still has two pixels of its own.
const CLEAR_BORDER: Mm = Mm(0.6);
/// A JPEG with more than so many times the pixels per inch that are needed is scaled down.
const MOST_OVERSAMPLING: u32 = 2;

enum Wanted {
    Picture(Arc<Art>, Paint),
    /// With what takes its millimeters to the pixels that it is drawn in.
    Pencil(Pencil, Transform),
}

#[derive(PartialEq, Eq, Hash)]
enum StampKey {
    Picture(u64, Paint),
    Pencil(u64, Rgb),
}

/// What the Scenes have asked for so far. Each one's name is `S` and its place in the list.
#[derive(Default)]
pub struct StampList {
    wanted: Vec<Wanted>,
    numbers: HashMap<StampKey, usize>,
    /// The most pixels that each art is shown with.
    pixels: HashMap<SizeKey, [u32; 2]>,
}

/// An art's tints share one size. Untinted, or with a rim, it is usually much smaller.
type SizeKey = (u64, bool, bool);

fn size_key(art: &Art, paint: Paint) -> SizeKey {
    (art.id, paint.is_tinted(), paint.rim.is_some())
}

/// The art and the size that a mask is for. The tints of one picture share it.
type MaskOwner = (u64, [u32; 2]);

/// A stamp as a form that is drawn in its own units, so that using it needs no pixels.
#[derive(Clone)]
pub struct StoredStamp {
    colors: Packed,
    /// What its colors mean, if they are not sRGB.
    profile: Option<Packed>,
    mask: Option<(Option<MaskOwner>, Packed)>,
    place: Transform,
    /// It is a JPEG file as the designer saved it.
    pub is_original: bool,
}

impl StampList {
    fn number(&mut self, key: StampKey, wanted: impl FnOnce() -> Wanted) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.wanted.push(wanted());
            self.wanted.len() - 1
        })
    }

    /// Its number. The stamp is one unit wide and high, around the origin.
    pub fn picture(&mut self, picture: &Picture, pixels_per_mm: f32) -> usize {
        let Picture { art, paint, .. } = picture;
        let (most, needed) =
            (self.pixels.entry(size_key(art, *paint)).or_default(), stamp_pixels(picture, pixels_per_mm));
        // Enlarging a photograph would add bytes and no detail.
        let enough = art.resolution().filter(|_| !art.is_cutout() && !paint.adds_lines()).unwrap_or(needed);
        *most = [0, 1].map(|i| most[i].max(needed[i].min(enough[i])));
        self.number(StampKey::Picture(art.id, *paint), || Wanted::Picture(art.clone(), *paint))
    }

    /// Its number. The stamp has its first point at the origin.
    /// `to_pixels` turns it as its card does, since the grain of a stroke depends on its direction.
    pub fn pencil(&mut self, pencil: &Pencil, to_pixels: Transform) -> usize {
        let key = StampKey::Pencil(pencil_key(pencil, to_pixels), pencil.color);
        self.number(key, || Wanted::Pencil(pencil.clone(), to_pixels))
    }

    /// Draws and compresses them all.
    pub fn store(
        &self,
        stamps: &Stamps,
        pixels_per_mm: f32,
        photos: PhotoStorage,
    ) -> Result<Vec<StoredStamp>, Problem> {
        let border = (CLEAR_BORDER.0 * pixels_per_mm).ceil() as usize;
        let untinted = Memo::default();
        let store = |wanted: &Wanted| match wanted {
            Wanted::Picture(art, paint) => {
                let stored_as =
                    |used| store_picture(stamps, art, used, self.pixels[&size_key(art, *paint)], border, photos);
                // The tints of a cutout differ only in their palettes.
                let tinted = paint.multiplier().filter(|_| art.is_cutout()).and_then(|tint| {
                    let plain = Result::clone(&untinted.get(art.id, || stored_as(Paint::PLAIN))).ok()?;
                    Some(StoredStamp { colors: plain.colors.tinted(tint)?, ..plain })
                });
                tinted.map_or_else(|| stored_as(*paint), Ok)
            }
            Wanted::Pencil(pencil, to_pixels) => {
                let mask = &stamps.pencil(pencil, *to_pixels).mask;
                let area = Rect::mm(mask.left as f32, mask.top as f32, mask.width as f32, mask.height as f32)
                    .inset(Mm(-(border as f32)));
                let (alpha, width, height) = with_border(&mask.alpha, mask.width, border);
                Ok(StoredStamp {
                    colors: images::flat(width, height, pencil.color),
                    profile: None,
                    mask: Some((None, images::soft_mask(width, height, &alpha))),
                    place: unit_square(area).post_concat(to_pixels.invert().unwrap_or_default()),
                    is_original: false,
                })
            }
        };
        self.wanted.par_iter().with_max_len(1).map(store).collect()
    }
}

fn store_picture(
    stamps: &Stamps,
    art: &Art,
    paint: Paint,
    pixels: [u32; 2],
    border: usize,
    photos: PhotoStorage,
) -> Result<StoredStamp, Problem> {
    let around_origin = |width: f32, height: f32| unit_square(Rect::around(Point::default(), Size::mm(width, height)));
    let file = art.jpeg()?;
    let is_oversized =
        art.resolution().is_some_and(|own| (0..2).all(|axis| own[axis] > MOST_OVERSAMPLING * pixels[axis]));
    let original = file.as_ref().filter(|_| paint == Paint::PLAIN && !is_oversized).map(|(bytes, jpeg)| StoredStamp {
        colors: images::as_jpeg(bytes.to_vec(), jpeg.pixels, jpeg.is_gray),
        profile: jpeg_profile(bytes, jpeg.is_gray).map(|profile| images::profile(&profile, *jpeg)),
        mask: None,
        place: upright(jpeg.orientation).pre_concat(around_origin(1.0, 1.0)),
        is_original: true,
    });
    let is_jpeg = file.is_some();
    drop(file);
    // Storing a JPEG anew loses detail, so that is done only if a quality is asked for, and only if it saves bytes.
    let may_lower = photos.is_asked_for && photos.quality != Quality::Lossless;
    if !may_lower && let Some(original) = original {
        return Ok(original);
    }
    let bordered = &stamps.picture(art, paint, pixels)?.pixmap;
    let inside = tiny_skia::IntRect::from_xywh(1, 1, pixels[0], pixels[1]).filter(|_| !art.is_cutout());
    let opaque = inside.and_then(|inside| bordered.clone_rect(inside));
    if let Some(opaque) = opaque.filter(|inside| inside.pixels().iter().all(|pixel| pixel.is_opaque())) {
        let colors = stored(&opaque, photos.for_art(art, is_jpeg));
        let anew =
            StoredStamp { colors, profile: None, mask: None, place: around_origin(1.0, 1.0), is_original: false };
        return Ok(original.filter(|original| original.colors.data.len() <= anew.colors.data.len()).unwrap_or(anew));
    }
    let (rgba, width, height) = with_border(bordered.data().as_chunks::<4>().0, bordered.width() as usize, border);
    let alpha: Vec<u8> = rgba.iter().map(|[.., alpha]| *alpha).collect();
    Ok(StoredStamp {
        colors: images::sprite_colors(rgba, width),
        profile: None,
        mask: Some((Some((art.id, pixels)), images::soft_mask(width, height, &alpha))),
        place: around_origin(width as f32 / pixels[0] as f32, height as f32 / pixels[1] as f32),
        is_original: false,
    })
}

/// What a photograph's EXIF note asks for, about the origin.
fn upright(orientation: Orientation) -> Transform {
    let (degrees, is_mirrored) = match orientation {
        Orientation::NoTransforms => (0.0, false),
        Orientation::Rotate90 => (90.0, false),
        Orientation::Rotate180 => (180.0, false),
        Orientation::Rotate270 => (270.0, false),
        Orientation::FlipHorizontal => (0.0, true),
        Orientation::Rotate90FlipH => (90.0, true),
        Orientation::FlipVertical => (180.0, true),
        Orientation::Rotate270FlipH => (270.0, true),
    };
    turned_at(Point::default(), degrees).post_scale(if is_mirrored { -1.0 } else { 1.0 }, 1.0)
}

/// Adds the stamps to a document, and their names to `names`.
pub fn add_stamps(stamps: Vec<StoredStamp>, document: &mut Document, names: &mut Dictionary) {
    let (mut masks, mut profiles) = (HashMap::new(), HashMap::new());
    for (number, StoredStamp { mut colors, profile, mask, place, .. }) in stamps.into_iter().enumerate() {
        if let Some((shared, mask)) = mask {
            let mask = *masks.entry(shared.ok_or(number)).or_insert_with(|| document.add_object(mask.into_stream()));
            colors.entries.set("SMask", mask);
        }
        if let Some(profile) = profile {
            let id =
                *profiles.entry(profile.data.clone()).or_insert_with(|| document.add_object(profile.into_stream()));
            colors.entries.set("ColorSpace", vec!["ICCBased".into(), id.into()]);
        }
        let image = document.add_object(colors.into_stream());
        names.set(format!("S{number}"), document.add_object(images::framed(image, place)));
    }
}
