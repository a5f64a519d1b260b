//! One side of a piece as the editor draws it, with the boxes that can be taken hold of.

use serde::{Deserialize, Serialize};
use tiny_skia::Transform;

use crate::answers::problems::{ProblemView, views};
use crate::answers::reply::attach;
use crate::api::{Error, Problem};
use crate::base::files::FileChanges;
use crate::draw::render::Renderer;
use crate::draw::units::{MM_PER_INCH, Mm, Rect, Size};
use crate::edit::{LayoutOutline, OpenSide, SideOfPiece, outline};
use crate::layout::Guide;
use crate::print::pictures::png::{self, Colors, PictureSpec};

/// A canvas gets no more pixels than this, however far it is zoomed.
const MAX_PIXELS: f32 = 6e6;
const SHOWN_BLEED: Mm = Mm(3.0);

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Viewport {
    /// Pixels to a millimeter.
    density: f32,
    has_bleed: bool,
}

impl Viewport {
    pub fn bleed(self) -> Mm {
        if self.has_bleed { SHOWN_BLEED } else { Mm::ZERO }
    }
}

/// Lengths are millimeters.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CanvasView {
    size: [f32; 2],
    bleed: f32,
    /// The width and height of the attached pixels, which are RGBA.
    pixels: [u32; 2],
    /// An SVG path.
    cut: String,
    /// How far inside the cut the safe zone lies.
    inset: f32,
    /// In the order drawn.
    boxes: Vec<BoxView>,
    layout: LayoutOutline,
    problems: Vec<ProblemView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoxView {
    /// Its element's path, with dots.
    name: String,
    /// Its left, top, right and bottom, before it is turned.
    rect: [f32; 4],
    /// The left, top, right and bottom of the room inside its padding.
    room: [f32; 4],
    /// The SVG matrix that takes `rect` and `room` to the card.
    matrix: [f32; 6],
    /// A row, a column or another arrangement places it.
    is_in_flow: bool,
    picture: Option<CropView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CropView {
    /// The picture's width, over its height.
    proportion: f32,
    focus: [f32; 2],
    zoom: f32,
}

fn box_view(guide: &Guide) -> BoxView {
    let geometry = guide.geometry;
    let edges = |rect: Rect| [rect.left.0, rect.top.0, rect.right.0, rect.bottom.0];
    let Transform { sx, ky, kx, sy, tx, ty } = geometry.to_card;
    BoxView {
        name: guide.name.clone(),
        rect: edges(geometry.rect),
        room: edges(geometry.room),
        matrix: [sx, ky, kx, sy, tx, ty],
        is_in_flow: geometry.frame.is_none(),
        picture: geometry.picture.map(|picture| CropView {
            proportion: picture.proportions.width / picture.proportions.height,
            focus: picture.focus,
            zoom: picture.zoom,
        }),
    }
}

fn dpi_within_limit(size: Size, density: f32) -> f32 {
    density.min(size.density_within(MAX_PIXELS)).max(f32::EPSILON) * MM_PER_INCH
}

/// Draws a side. The pixels are attached as they are, since packing and unpacking a PNG would take longer than drawing it.
pub fn canvas(
    side: &OpenSide,
    viewport: Viewport,
    renderer: &Renderer,
    files: &mut FileChanges,
) -> Result<CanvasView, Error> {
    let size = side.drawn.scene.size;
    let bleed = if side.target.side == SideOfPiece::Box { Mm::ZERO } else { viewport.bleed() };
    let pixmap =
        renderer.picture(&side.drawn.scene, bleed, dpi_within_limit(size, viewport.density)).map_err(Error::of)?;
    let pixels = [pixmap.width(), pixmap.height()];
    attach(files, "canvas.rgba", pixmap.take());
    Ok(CanvasView {
        size: [size.width.0, size.height.0],
        bleed: bleed.0,
        pixels,
        cut: side.trim.outline().to_svg(),
        inset: side.trim.safe_inset().0,
        boxes: side.drawn.guides.iter().filter(|guide| !guide.name.is_empty()).map(box_view).collect(),
        layout: outline(side),
        problems: views(&Problem::all(side.problems.clone())),
    })
}

/// A PNG whose longer side has so many pixels.
pub fn thumbnail(side: OpenSide, pixels: f32, renderer: &Renderer) -> Result<Vec<u8>, Error> {
    let size = side.drawn.scene.size;
    let dpi = dpi_within_limit(size, pixels / size.width.0.max(size.height.0));
    let picture =
        PictureSpec { scene: side.drawn.scene.into(), bleed: Mm::ZERO, dpi, clip: side.trim.silhouette(Mm::ZERO) };
    png::draw(renderer, &picture, Colors::Rgb).map_err(Error::of)
}
