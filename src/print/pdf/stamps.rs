//! Pictures and pencil marks as PDF images, each stored once.

use std::collections::HashMap;
use std::sync::Arc;

use image::metadata::Orientation;
use lopdf::{Dictionary, Document};
use rayon::prelude::*;
use tiny_skia::Transform;

use super::images;
use super::images::{PackedStream, unit_square};
use super::photographs::{PhotoStorage, Quality, pack_opaque};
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
/// A JPEG is scaled down if its resolution is more than this many times the needed one.
const MAX_OVERSAMPLING: u32 = 2;

enum StampRequest {
    Picture(Arc<Art>, Paint),
    /// A pencil mark, and the transform from its millimeters to the pixels that it is drawn in.
    Pencil(Pencil, Transform),
}

#[derive(PartialEq, Eq, Hash)]
enum StampKey {
    Picture(u64, Paint),
    Pencil(u64, Rgb),
}

/// The stamps that the Scenes have asked for so far. A stamp's name in the PDF is `S` followed by its index.
#[derive(Default)]
pub struct StampList {
    requests: Vec<StampRequest>,
    numbers: HashMap<StampKey, usize>,
    /// The most pixels that each art is shown with.
    pixels: HashMap<SizeKey, [u32; 2]>,
}

/// An art's id, whether it is tinted, and whether it has a rim. All tints of an art share one size, but the art is
/// usually shown much smaller untinted or with a rim.
type SizeKey = (u64, bool, bool);

fn size_key(art: &Art, paint: Paint) -> SizeKey {
    (art.id, paint.is_tinted(), paint.rim.is_some())
}

/// The art's id and the size in pixels that a mask is for. All tints of one picture share a mask.
type MaskOwner = (u64, [u32; 2]);

/// A stamp as a form that is drawn in its own units, so that using it needs no pixels.
#[derive(Clone)]
pub struct StoredStamp {
    colors: PackedStream,
    /// The ICC profile of the colors, if they are not sRGB.
    profile: Option<PackedStream>,
    mask: Option<(Option<MaskOwner>, PackedStream)>,
    /// Maps the image's unit square to the stamp's own units.
    place: Transform,
    /// Whether the stamp is a JPEG file as the designer saved it.
    pub is_original: bool,
}

impl StampList {
    fn number(&mut self, key: StampKey, request: impl FnOnce() -> StampRequest) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.requests.push(request());
            self.requests.len() - 1
        })
    }

    /// Requests a picture's stamp, and returns its number. The stamp is one unit wide and high, around the origin.
    pub fn picture(&mut self, picture: &Picture, pixels_per_mm: f32) -> usize {
        let Picture { art, paint, .. } = picture;
        let max_pixels = self.pixels.entry(size_key(art, *paint)).or_default();
        let needed = stamp_pixels(picture, pixels_per_mm);
        // Enlarging a photograph would add bytes and no detail.
        let useful = match art.resolution() {
            Some(resolution) if !art.is_cutout() && !paint.adds_lines() => resolution,
            _ => needed,
        };
        *max_pixels = [0, 1].map(|axis| max_pixels[axis].max(needed[axis].min(useful[axis])));
        self.number(StampKey::Picture(art.id, *paint), || StampRequest::Picture(art.clone(), *paint))
    }

    /// Requests a pencil mark's stamp, and returns its number. The stamp has its first point at the origin.
    /// `to_pixels` turns it as its card does, since the grain of a stroke depends on its direction.
    pub fn pencil(&mut self, pencil: &Pencil, to_pixels: Transform) -> usize {
        let key = StampKey::Pencil(pencil_key(pencil, to_pixels), pencil.color);
        self.number(key, || StampRequest::Pencil(pencil.clone(), to_pixels))
    }

    /// Draws and compresses all the requested stamps.
    pub fn store(
        &self,
        stamps: &Stamps,
        pixels_per_mm: f32,
        photos: PhotoStorage,
    ) -> Result<Vec<StoredStamp>, Problem> {
        let border = (CLEAR_BORDER.0 * pixels_per_mm).ceil() as usize;
        let untinted = Memo::default();
        let store = |request: &StampRequest| match request {
            StampRequest::Picture(art, paint) => {
                let stored_as =
                    |used| store_picture(stamps, art, used, self.pixels[&size_key(art, *paint)], border, photos);
                // The tints of a cutout differ only in their palettes.
                let tinted = paint.multiplier().filter(|_| art.is_cutout()).and_then(|tint| {
                    let plain = Result::clone(&untinted.get(art.id, || stored_as(Paint::PLAIN))).ok()?;
                    Some(StoredStamp { colors: plain.colors.tinted(tint)?, ..plain })
                });
                tinted.map_or_else(|| stored_as(*paint), Ok)
            }
            StampRequest::Pencil(pencil, to_pixels) => {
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
        self.requests.par_iter().with_max_len(1).map(store).collect()
    }
}

/// Stores a picture as its original JPEG file, as an opaque image, or as an image with a soft mask.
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
        art.resolution().is_some_and(|own| (0..2).all(|axis| own[axis] > MAX_OVERSAMPLING * pixels[axis]));
    let original = file.as_ref().filter(|_| paint == Paint::PLAIN && !is_oversized).map(|(bytes, jpeg)| StoredStamp {
        colors: images::as_jpeg(bytes.to_vec(), jpeg.pixels, jpeg.is_gray),
        profile: jpeg_profile(bytes, jpeg.is_gray).map(|profile| images::profile(&profile, *jpeg)),
        mask: None,
        place: upright(jpeg.orientation).pre_concat(around_origin(1.0, 1.0)),
        is_original: true,
    });
    let is_jpeg = file.is_some();
    drop(file);
    // Encoding a JPEG again loses detail, so that is done only if a quality is asked for, and only if it saves bytes.
    let may_lower = photos.is_explicit && photos.quality != Quality::Lossless;
    if !may_lower && let Some(original) = original {
        return Ok(original);
    }
    let bordered = &stamps.picture(art, paint, pixels)?.pixmap;
    let inside = tiny_skia::IntRect::from_xywh(1, 1, pixels[0], pixels[1]).filter(|_| !art.is_cutout());
    let opaque = inside.and_then(|inside| bordered.clone_rect(inside));
    if let Some(opaque) = opaque.filter(|inside| inside.pixels().iter().all(|pixel| pixel.is_opaque())) {
        let colors = pack_opaque(&opaque, photos.for_art(art, is_jpeg));
        let reencoded =
            StoredStamp { colors, profile: None, mask: None, place: around_origin(1.0, 1.0), is_original: false };
        return Ok(match original {
            Some(original) if original.colors.data.len() <= reencoded.colors.data.len() => original,
            _ => reencoded,
        });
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

/// Returns the transform about the origin that a photograph's EXIF orientation asks for.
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
    let mut masks = HashMap::new();
    let mut profiles = HashMap::new();
    for (number, StoredStamp { mut colors, profile, mask, place, .. }) in stamps.into_iter().enumerate() {
        if let Some((owner, mask)) = mask {
            // A mask without an owner is not shared, so the stamp's number is its key.
            let key = owner.ok_or(number);
            let mask = *masks.entry(key).or_insert_with(|| document.add_object(mask.into_stream()));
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
