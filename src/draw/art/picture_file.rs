//! One picture of a project, cut out or as it is.

use std::sync::OnceLock;

use resvg::usvg::Tree;
use tiny_skia::Pixmap;

use super::corners::{CORNER_GLIMPSE, RoundCorner, may_be_clear, round_corners};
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

/// Enough to see whether anything is drawn.
const GLIMPSE_PIXELS: u32 = 32;
/// Enough to see a small spot of color in an icon.
const ICON_PIXELS: u32 = 128;

type Generator = Box<dyn Fn([u32; 2]) -> Result<Pixmap, Problem> + Send + Sync>;

pub struct Art {
    pub name: String,
    /// The same for the same content, whatever the file is called.
    pub id: u64,
    pub warnings: Vec<Problem>,
    /// It is a wide, even fade, which a palette would break into bands.
    pub is_smooth: bool,
    content: ArtContent,
    /// The fonts that an SVG was read with.
    fonts_id: Option<u64>,
    round_corners: OnceLock<Vec<RoundCorner>>,
    has_clear_corners: OnceLock<bool>,
    is_continuous_tone: OnceLock<bool>,
    is_black: OnceLock<bool>,
}

enum ArtContent {
    Cutout(Box<Cutout>),
    /// Past the memory for cutouts, only what layouts need is kept.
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

/// Whether an SVG's look may depend on the project's fonts. A packed one, or one that holds another, may hide its text.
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
        let (name, bytes, mut warnings) = (folder.display(path), folder.bytes(path, limits::ART_FILE_MB)?, Vec::new());
        let content = content(&bytes, &mut warnings).map_err(|problem| problem.within(&name))?;
        let warnings = warnings.into_iter().map(|warning| warning.within(&name)).collect();
        let fonts_id = image::guess_format(&bytes).is_err().then(|| fonts.id());
        let id = fingerprint((&bytes, is_cutout, fonts_id.filter(|_| may_have_text(&bytes))));
        Ok(Art { fonts_id, warnings, ..Art::new(&name, id, content) })
    }

    /// The drawing without its surroundings. `has_room` is asked whether so many bytes may be kept.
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

    /// The picture as it is.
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

    /// A drawing that is no file. `None` if it is empty.
    pub fn drawn(name: &str, id: u64, tree: Tree) -> Option<Art> {
        let svg = Some(Svg::of_glyph(tree)).filter(|svg| drawn_part(&svg.render_within(GLIMPSE_PIXELS)).is_some())?;
        Some(Art::new(name, id, ArtContent::Svg(svg)))
    }

    /// A picture that `generate` draws with any number of pixels. More than `enough_pixels` show no more detail.
    pub fn generated(
        name: &str,
        id: u64,
        size: Size,
        enough_pixels: Option<[u32; 2]>,
        generate: impl Fn([u32; 2]) -> Result<Pixmap, Problem> + Send + Sync + 'static,
    ) -> Art {
        Art::new(name, id, ArtContent::Generated { size, enough_pixels, generate: Box::new(generate) })
    }

    /// Whether it would look the same if it were read again with these fonts.
    pub(super) fn suits(&self, fonts: &SvgFonts) -> bool {
        self.fonts_id.is_none_or(|id| id == fonts.id())
    }

    pub fn is_cutout(&self) -> bool {
        matches!(self.content, ArtContent::Cutout(_) | ArtContent::Measured { .. })
    }

    /// Its size when its longer side is 1.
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

    /// Its width and height in pixels; `None` for an SVG, which is sharp at any size.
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

    pub fn scaled(&self, pixels: [u32; 2]) -> Result<Pixmap, Problem> {
        match &self.content {
            ArtContent::Cutout(cutout) => Ok(cutout.scaled(pixels)),
            ArtContent::Measured { folder, path, fonts, .. } => {
                let cutout = Cutout::new(&folder.bytes(path, limits::ART_FILE_MB)?, fonts, &mut Vec::new());
                Ok(cutout.map_err(|problem| problem.within(&self.name))?.scaled(pixels))
            }
            ArtContent::Generated { generate, .. } => generate(pixels),
            ArtContent::Svg(svg) => svg.try_render(pixels).map_err(|problem| problem.within(&self.name)),
            ArtContent::Bitmap { folder, path, .. } => {
                let bytes = folder.bytes(path, limits::ART_FILE_MB)?;
                let reduce = |bitmap: Pixmap| {
                    self.is_continuous_tone.get_or_init(|| is_continuous_tone(&bitmap));
                    resample::to_size(&bitmap, pixels)
                };
                with_enough_pixels(&bytes, pixels, reduce).map_err(|problem| problem.within(&self.name))
            }
        }
    }

    /// Whether it is a JPEG, or another bitmap that is no line art.
    pub fn is_photograph(&self) -> bool {
        let ArtContent::Bitmap { header, .. } = &self.content else { return false };
        // Drawing a bitmap at any size settles this.
        let is_settled = || self.is_continuous_tone.get().is_some() || self.scaled([1, 1]).is_ok();
        header.jpeg.is_some() || is_settled() && self.is_continuous_tone.get() == Some(&true)
    }

    /// Whether it is a black silhouette.
    pub fn is_black(&self) -> bool {
        *self.is_black.get_or_init(|| self.scaled([ICON_PIXELS; 2]).is_ok_and(|glimpse| is_black(&glimpse)))
    }

    /// The drawing, if it is an SVG as it was saved.
    pub fn svg(&self) -> Option<&Svg> {
        if let ArtContent::Svg(svg) = &self.content { Some(svg) } else { None }
    }

    /// Whether any corner is transparent, as in the picture of a finished disc.
    pub fn has_clear_corners(&self) -> bool {
        let (last, glimpse) = (GLIMPSE_PIXELS - 1, || self.scaled([GLIMPSE_PIXELS; 2]));
        let is_clear = |glimpse: &Pixmap, (x, y)| glimpse.pixel(x, y).is_some_and(|pixel| pixel.alpha() < u8::MAX / 2);
        let corners = [(0, 0), (last, 0), (0, last), (last, last)];
        *self
            .has_clear_corners
            .get_or_init(|| glimpse().is_ok_and(|glimpse| corners.into_iter().any(|at| is_clear(&glimpse, at))))
    }

    /// Those of its corners that are rounded off and transparent, as a finished card's may be.
    pub fn round_corners(&self) -> &[RoundCorner] {
        let may_have_them = || match &self.content {
            ArtContent::Bitmap { folder, path, header } => {
                header.jpeg.is_none() && folder.bytes(path, limits::ART_FILE_MB).is_ok_and(|bytes| may_be_clear(&bytes))
            }
            _ => !self.is_cutout(),
        };
        self.round_corners.get_or_init(|| {
            let glimpse = may_have_them().then(|| self.scaled([CORNER_GLIMPSE; 2]).ok()).flatten();
            glimpse.as_ref().map(round_corners).unwrap_or_default()
        })
    }

    /// The file itself, if it is a JPEG that a PDF can hold as it is.
    pub fn jpeg(&self) -> Result<Option<(Bytes, Jpeg)>, Problem> {
        let ArtContent::Bitmap { folder, path, header: Header { jpeg: Some(jpeg), .. } } = &self.content else {
            return Ok(None);
        };
        Ok(Some((folder.bytes(path, limits::ART_FILE_MB)?, *jpeg)))
    }

    /// Only a cutout has a drawing to measure.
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
