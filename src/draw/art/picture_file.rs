//! One picture of a project, cut out or as it is.

use std::sync::OnceLock;

use resvg::usvg::Tree;
use tiny_skia::Pixmap;

use super::corners::{CORNER_THUMBNAIL_SIDE, RoundCorner, has_alpha_channel, round_corners};
use super::cutout::Cutout;
use super::decode::{Header, Jpeg, PictureKind, identify, with_enough_pixels};
use super::measures::{Measures, drawn_part};
use super::photograph::is_continuous_tone;
use super::pixmaps::is_black;
use super::resample;
use super::svg::Svg;
use super::svg_fonts::SvgFonts;
use crate::base::files::Bytes;
use crate::base::fingerprint::fingerprint;
use crate::base::folder::Folder;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::draw::units::Size;

/// A thumbnail of this size is enough to see whether anything is drawn.
const THUMBNAIL_PIXELS: u32 = 32;
/// A thumbnail of this size is enough to see a small spot of color in an icon.
const ICON_PIXELS: u32 = 128;

type Generator = Box<dyn Fn([u32; 2]) -> Result<Pixmap, Problem> + Send + Sync>;

pub struct Art {
    pub name: String,
    /// A hash of the content, which does not depend on the file's name.
    pub id: u64,
    pub warnings: Vec<Problem>,
    /// The picture is a wide, even fade, which a palette would break into bands.
    pub is_smooth: bool,
    content: ArtContent,
    /// The id of the fonts that an SVG was read with.
    fonts_id: Option<u64>,
    round_corners: OnceLock<Vec<RoundCorner>>,
    has_clear_corners: OnceLock<bool>,
    is_continuous_tone: OnceLock<bool>,
    is_black: OnceLock<bool>,
}

enum ArtContent {
    Cutout(Box<Cutout>),
    /// A cutout that is past the memory limit. Only what layouts need is kept, and its pixels are made again for
    /// drawing.
    Measured {
        folder: Folder,
        path: String,
        fonts: SvgFonts,
        pixels: [u32; 2],
        measures: Measures,
    },
    Svg(Svg),
    /// Photographs are many and large, so their pixels are read again whenever they are needed.
    Bitmap {
        folder: Folder,
        path: String,
        header: Header,
    },
    Generated {
        size: Size,
        enough_pixels: Option<[u32; 2]>,
        generate: Generator,
    },
}

/// Whether an SVG's look may depend on the project's fonts. A compressed SVG, or one that holds another, may hide its
/// text.
fn may_have_text(svg: &[u8]) -> bool {
    str::from_utf8(svg).map_or(true, |svg| ["<text", ":text", "image/svg"].iter().any(|sign| svg.contains(sign)))
}

impl Art {
    fn new(name: &str, id: u64, content: ArtContent) -> Art {
        Art {
            name: name.into(),
            id,
            warnings: Vec::new(),
            is_smooth: false,
            content,
            fonts_id: None,
            round_corners: OnceLock::new(),
            has_clear_corners: OnceLock::new(),
            is_continuous_tone: OnceLock::new(),
            is_black: OnceLock::new(),
        }
    }

    fn open(
        folder: &Folder,
        path: &str,
        fonts: &SvgFonts,
        is_cutout: bool,
        content: impl FnOnce(&[u8], &mut Vec<Problem>) -> Result<ArtContent, Problem>,
    ) -> Result<Art, Problem> {
        let name = folder.display(path);
        let bytes = folder.bytes(path, limits::ART_FILE_MB)?;
        let mut warnings = Vec::new();
        let content = content(&bytes, &mut warnings).map_err(|problem| problem.within(&name))?;
        let warnings = warnings.into_iter().map(|warning| warning.within(&name)).collect();
        // Any file that was read and is no bitmap is an SVG.
        let is_svg = image::guess_format(&bytes).is_err();
        let fonts_id = is_svg.then(|| fonts.id());
        let id = fingerprint((&bytes, is_cutout, fonts_id.filter(|_| may_have_text(&bytes))));
        Ok(Art { fonts_id, warnings, ..Art::new(&name, id, content) })
    }

    /// Opens a drawing and removes its background. `has_room` is asked whether a number of bytes may be kept in memory.
    pub fn cutout(
        folder: &Folder,
        path: &str,
        fonts: &SvgFonts,
        has_room: impl FnOnce(u64) -> bool,
    ) -> Result<Art, Problem> {
        Art::open(folder, path, fonts, true, |bytes, warnings| {
            let mut cutout = Cutout::new(bytes, fonts, warnings)?;
            if let Some(svg) = cutout.svg_mut() {
                svg.leave_bitmaps_in(folder, path);
            }
            let pixels @ [width, height] = cutout.pixels();
            Ok(match cutout.is_svg() || has_room(4 * u64::from(width) * u64::from(height)) {
                true => ArtContent::Cutout(cutout.into()),
                false => ArtContent::Measured {
                    folder: folder.clone(),
                    path: path.into(),
                    fonts: fonts.clone(),
                    pixels,
                    measures: cutout.measures().clone(),
                },
            })
        })
    }

    /// Opens a picture as it is.
    pub fn plain(folder: &Folder, path: &str, fonts: &SvgFonts) -> Result<Art, Problem> {
        Art::open(folder, path, fonts, false, |bytes, warnings| match identify(bytes, warnings)? {
            PictureKind::Svg(text) => {
                let mut svg = Svg::parse(text, fonts, warnings)?;
                svg.leave_bitmaps_in(folder, path);
                Ok(ArtContent::Svg(svg))
            }
            PictureKind::Bitmap(header) => Ok(ArtContent::Bitmap { folder: folder.clone(), path: path.into(), header }),
        })
    }

    /// Makes a picture of a color glyph. Returns `None` if the glyph draws nothing.
    pub fn from_glyph(name: &str, id: u64, tree: Tree) -> Option<Art> {
        let svg = Svg::unchecked(tree);
        let is_visible = drawn_part(&svg.render_within(THUMBNAIL_PIXELS)).is_some();
        is_visible.then(|| Art::new(name, id, ArtContent::Svg(svg)))
    }

    /// Makes a picture that `generate` draws with any number of pixels. More than `enough_pixels` show no more detail.
    pub fn generated(
        name: &str,
        id: u64,
        size: Size,
        enough_pixels: Option<[u32; 2]>,
        generate: impl Fn([u32; 2]) -> Result<Pixmap, Problem> + Send + Sync + 'static,
    ) -> Art {
        Art::new(name, id, ArtContent::Generated { size, enough_pixels, generate: Box::new(generate) })
    }

    /// Whether the picture would look the same if it were read again with these fonts.
    pub(super) fn matches_fonts(&self, fonts: &SvgFonts) -> bool {
        self.fonts_id.is_none_or(|id| id == fonts.id())
    }

    pub fn is_cutout(&self) -> bool {
        matches!(self.content, ArtContent::Cutout(_) | ArtContent::Measured { .. })
    }

    /// Returns the picture's size when its longer side is 1.
    pub fn proportions(&self) -> Size {
        let [width, height] = match &self.content {
            ArtContent::Cutout(cutout) => cutout.pixels().map(|pixels| pixels as f32),
            ArtContent::Svg(svg) => svg.size(),
            ArtContent::Generated { size, .. } => [size.width.0, size.height.0],
            ArtContent::Measured { pixels, .. } | ArtContent::Bitmap { header: Header { pixels, .. }, .. } => {
                pixels.map(|pixels| pixels as f32)
            }
        };
        Size::mm(width / width.max(height), height / width.max(height))
    }

    /// Returns the width and height in pixels, or `None` for a picture that is sharp at any size, such as an SVG.
    pub fn resolution(&self) -> Option<[u32; 2]> {
        match &self.content {
            ArtContent::Cutout(cutout) => (!cutout.is_svg()).then(|| cutout.pixels()),
            ArtContent::Svg(_) => None,
            ArtContent::Generated { enough_pixels, .. } => *enough_pixels,
            ArtContent::Measured { pixels, .. } | ArtContent::Bitmap { header: Header { pixels, .. }, .. } => {
                Some(*pixels)
            }
        }
    }

    /// Draws the picture with this width and height in pixels.
    pub fn scaled(&self, pixels: [u32; 2]) -> Result<Pixmap, Problem> {
        match &self.content {
            ArtContent::Cutout(cutout) => Ok(cutout.scaled(pixels)),
            ArtContent::Measured { folder, path, fonts, .. } => {
                let cutout = Cutout::new(&folder.bytes(path, limits::ART_FILE_MB)?, fonts, &mut Vec::new());
                Ok(cutout.map_err(|problem| problem.within(&self.name))?.scaled(pixels))
            }
            ArtContent::Generated { generate, .. } => generate(pixels),
            ArtContent::Svg(svg) => svg.try_render(pixels).map_err(|problem| problem.within(&self.name)),
            ArtContent::Bitmap { folder, path, header, .. } => {
                let bytes = folder.bytes(path, limits::ART_FILE_MB)?;
                let reduce = |bitmap: Pixmap| {
                    // A JPEG counts as a photograph whatever it shows.
                    if header.jpeg.is_none() {
                        self.is_continuous_tone.get_or_init(|| is_continuous_tone(&bitmap));
                    }
                    resample::to_size(&bitmap, pixels)
                };
                with_enough_pixels(&bytes, pixels, reduce).map_err(|problem| problem.within(&self.name))
            }
        }
    }

    /// Whether the picture is a JPEG, or another bitmap that is not line art.
    pub fn is_photograph(&self) -> bool {
        let ArtContent::Bitmap { header, .. } = &self.content else { return false };
        if header.jpeg.is_some() {
            return true;
        }
        // Drawing a bitmap at any size sets `is_continuous_tone`.
        if self.is_continuous_tone.get().is_none() && self.scaled([1, 1]).is_err() {
            return false;
        }
        self.is_continuous_tone.get() == Some(&true)
    }

    /// Whether the picture is a black silhouette.
    pub fn is_black(&self) -> bool {
        *self.is_black.get_or_init(|| self.scaled([ICON_PIXELS; 2]).is_ok_and(|thumbnail| is_black(&thumbnail)))
    }

    /// Returns the drawing, if it is an SVG that is not cut out.
    pub fn svg(&self) -> Option<&Svg> {
        if let ArtContent::Svg(svg) = &self.content { Some(svg) } else { None }
    }

    /// Whether any corner is transparent, as in the picture of a finished disc.
    pub fn has_clear_corners(&self) -> bool {
        *self.has_clear_corners.get_or_init(|| {
            let Ok(thumbnail) = self.scaled([THUMBNAIL_PIXELS; 2]) else { return false };
            let is_clear = |(x, y)| thumbnail.pixel(x, y).is_some_and(|pixel| pixel.alpha() < u8::MAX / 2);
            let last = THUMBNAIL_PIXELS - 1;
            [(0, 0), (last, 0), (0, last), (last, last)].into_iter().any(is_clear)
        })
    }

    /// Returns the corners that are rounded off and transparent, as a finished card's may be.
    pub fn round_corners(&self) -> &[RoundCorner] {
        let may_have_them = || match &self.content {
            ArtContent::Bitmap { folder, path, header } => {
                header.jpeg.is_none()
                    && folder.bytes(path, limits::ART_FILE_MB).is_ok_and(|bytes| has_alpha_channel(&bytes))
            }
            _ => !self.is_cutout(),
        };
        self.round_corners.get_or_init(|| {
            if !may_have_them() {
                return Vec::new();
            }
            // A picture that cannot be decoded is reported when it is drawn.
            self.scaled([CORNER_THUMBNAIL_SIDE; 2]).map(|thumbnail| round_corners(&thumbnail)).unwrap_or_default()
        })
    }

    /// Returns the file itself, if it is a JPEG that a PDF can hold as it is.
    pub fn jpeg(&self) -> Result<Option<(Bytes, Jpeg)>, Problem> {
        let ArtContent::Bitmap { folder, path, header: Header { jpeg: Some(jpeg), .. } } = &self.content else {
            return Ok(None);
        };
        Ok(Some((folder.bytes(path, limits::ART_FILE_MB)?, *jpeg)))
    }

    /// Returns a cutout's measures, or `None` for any other picture.
    pub fn measures(&self) -> Option<&Measures> {
        match &self.content {
            ArtContent::Cutout(cutout) => Some(cutout.measures()),
            ArtContent::Measured { measures, .. } => Some(measures),
            _ => None,
        }
    }

    pub fn optical_scale(&self) -> f32 {
        self.measures().map_or(1.0, |measures| measures.optical_scale)
    }
}
