//! What to draw, in millimeters. Everything that is printed becomes a [`Scene`] first,
//! and a Scene can be drawn as pixels or as PDF objects.

use std::sync::Arc;

use tiny_skia::Transform;

use super::art::Art;
use super::color::Rgb;
use super::gradient::Gradient;
use super::outline::Outline;
use super::pencil::{Hatch, Paint};
use super::text::Run;
use super::transform::{mapped_bounds, turned_at};
use super::units::{Mm, Point, Rect, Size};

/// The length of each dash and gap in a fold line.
const DASH: Mm = Mm(1.5);

/// Items on white paper, drawn in order. They may run past `size`, into the bleed.
#[derive(Clone, Default)]
pub struct Scene {
    pub size: Size,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub enum Item {
    Picture(Picture),
    Pencil(Pencil),
    Line(Line),
    Fill { outline: Outline, color: Rgb },
    Gradient { outline: Outline, gradient: Gradient },
    Text(Text),
    Scene(Placed),
    Group(Group),
}

#[derive(Clone)]
pub struct Picture {
    pub art: Arc<Art>,
    pub paint: Paint,
    pub center: Point,
    pub size: Size,
    /// The clockwise rotation, in degrees.
    pub turn: f32,
}

impl Picture {
    /// Returns an upright, untinted picture whose longer side is `side` long.
    pub fn new(art: Arc<Art>, center: Point, side: Mm) -> Picture {
        Picture { size: art.proportions() * side.0, art, paint: Paint::PLAIN, center, turn: 0.0 }
    }

    pub fn longer_side(&self) -> Mm {
        self.size.width.max(self.size.height)
    }
}

#[derive(Clone)]
pub struct Pencil {
    pub points: Vec<Point>,
    pub color: Rgb,
    pub mark: PencilMark,
}

#[derive(Clone, Copy)]
pub enum PencilMark {
    /// A line along the points. Each `seed` wobbles in its own way.
    Stroke { width: Mm, pressure: f32, wobble: f32, seed: u32 },
    /// A pattern inside the points.
    Hatch { pattern: Hatch, period: Mm },
}

/// A ruled line, as opposed to one drawn in pencil.
#[derive(Clone)]
pub struct Line {
    pub outline: Outline,
    pub width: Mm,
    pub color: Rgb,
    /// The length of each dash, and of each gap.
    pub dash: Option<[Mm; 2]>,
    pub has_sharp_corners: bool,
}

#[derive(Clone)]
pub struct Text {
    pub run: Run,
    /// The left end of the baseline.
    pub origin: Point,
    /// The font size.
    pub size: Mm,
    pub color: Rgb,
    /// A rim of this color around each letter, with its width as a share of the font size.
    pub rim: Option<(Rgb, f32)>,
    /// The text was shrunk to fit, and nothing has checked whether it is still legible.
    pub is_squeezed: bool,
    /// Other items draw the letters. The text is there only so that it can be copied from a PDF.
    pub is_invisible: bool,
}

impl Text {
    /// Returns the transform from the run's units, which are font sizes, to millimeters.
    pub fn transform(&self) -> Transform {
        Transform::from_translate(self.origin.x.0, self.origin.y.0).pre_scale(self.size.0, self.size.0)
    }

    /// Returns the outline of the letters, without their thickening and their rim.
    pub fn outline(&self) -> Outline {
        Outline::joined(self.run.outlines(self.transform()).into_iter().map(Outline::from))
    }
}

/// Another Scene, scaled and turned about its center.
#[derive(Clone)]
pub struct Placed {
    pub scene: Arc<Scene>,
    pub center: Point,
    pub scale: f32,
    /// The clockwise rotation, in degrees.
    pub turn: f32,
}

/// Items that are moved, cut off and faded as one.
#[derive(Clone)]
pub struct Group {
    pub items: Vec<Item>,
    /// The transform may turn and mirror the items, but not stretch them.
    pub transform: Transform,
    /// The clipping path, in the items' own coordinates.
    pub clip: Option<Outline>,
    pub opacity: f32,
}

impl Group {
    pub fn of(items: Vec<Item>) -> Group {
        Group { items, transform: Transform::identity(), clip: None, opacity: 1.0 }
    }

    /// Returns a rectangle that holds all that shows, in the items' own coordinates.
    pub fn bounds(&self) -> Rect {
        self.clip.as_ref().map_or_else(|| extent(&self.items), Outline::bounds)
    }
}

impl Placed {
    pub fn new(scene: impl Into<Arc<Scene>>, center: Point) -> Placed {
        Placed { scene: scene.into(), center, scale: 1.0, turn: 0.0 }
    }

    pub fn scaled(self, scale: f32) -> Placed {
        Placed { scale, ..self }
    }

    pub fn turned(self, turn: f32) -> Placed {
        Placed { turn, ..self }
    }

    /// Returns the transform from the placed Scene's coordinates to those of the Scene that holds it.
    pub fn transform(&self) -> Transform {
        let middle = self.scene.size.rect().center();
        turned_at(self.center, self.turn).pre_scale(self.scale, self.scale).pre_translate(-middle.x.0, -middle.y.0)
    }
}

/// Returns a rectangle that holds the items, with room to spare.
pub fn extent(items: &[Item]) -> Rect {
    /// A sharp corner or a wobbling pencil stays within this many line widths of its path.
    const OVERSHOOT: f32 = 3.0;
    /// A glyph stays within this many font sizes of its origin.
    const GLYPH_REACH: f32 = 3.0;
    let extent_of = |item: &Item| match item {
        Item::Picture(picture) => {
            mapped_bounds(turned_at(picture.center, picture.turn), Rect::around(Point::default(), picture.size))
        }
        Item::Pencil(pencil) => Rect::enclosing(pencil.points.iter().copied()).inset(match pencil.mark {
            PencilMark::Stroke { width, .. } => -width * OVERSHOOT,
            PencilMark::Hatch { .. } => Mm::ZERO,
        }),
        Item::Line(line) => line.outline.bounds().inset(-line.width * OVERSHOOT),
        Item::Fill { outline, .. } | Item::Gradient { outline, .. } => outline.bounds(),
        Item::Text(text) => {
            let origins = text.run.glyphs.iter().map(|glyph| text.origin + Point::new(text.size * glyph.x, Mm::ZERO));
            Rect::enclosing(origins).inset(-text.size * GLYPH_REACH)
        }
        Item::Scene(placed) => mapped_bounds(placed.transform(), extent(&placed.scene.items)),
        Item::Group(group) => mapped_bounds(group.transform, group.bounds()),
    };
    items.iter().map(extent_of).reduce(Rect::union).unwrap_or_default()
}

fn has_gradient(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Gradient { .. } => true,
        Item::Picture(picture) => picture.art.is_smooth,
        Item::Scene(placed) => has_gradient(&placed.scene.items),
        Item::Group(group) => has_gradient(&group.items),
        _ => false,
    })
}

impl Scene {
    pub fn new(size: Size) -> Scene {
        Scene { size, items: Vec::new() }
    }

    /// Whether the Scene has a gradient or a wide shadow. A palette would break those into bands, so such a Scene is
    /// stored in full color.
    pub fn has_gradient(&self) -> bool {
        has_gradient(&self.items)
    }

    pub fn place(&mut self, placed: Placed) {
        self.items.push(Item::Scene(placed));
    }

    /// Places a Scene unchanged, with its top left corner here.
    pub fn put(&mut self, scene: Scene, corner: Point) {
        let center = Rect::new(corner, scene.size).center();
        self.place(Placed::new(scene, center));
    }

    /// Places a Scene in the middle of `room`, as large as fits but scaled by no more than `max_scale`.
    pub fn fit(&mut self, scene: impl Into<Arc<Scene>>, room: Rect, max_scale: f32) {
        let placed = Placed::new(scene, room.center());
        let scale = placed.scene.size.scale_to_fit(room.size()).min(max_scale);
        self.place(placed.scaled(scale));
    }

    /// Returns the `part` of another Scene, as a Scene of its own.
    pub fn part_of(whole: Arc<Scene>, part: Rect) -> Scene {
        let center = whole.size.rect().center() - part.at(0.0, 0.0);
        Scene { size: part.size(), items: vec![Item::Scene(Placed::new(whole, center))] }
    }

    pub fn fill(&mut self, points: impl AsRef<[Point]>, color: Rgb) {
        self.items.push(Item::Fill { outline: Outline::through(points.as_ref()), color });
    }

    /// Draws straight lines from point to point.
    pub fn rule(&mut self, points: impl AsRef<[Point]>, width: Mm, color: Rgb) {
        self.trace(Outline::through(points.as_ref()), width, color);
    }

    /// Draws a line along an outline.
    pub fn trace(&mut self, outline: Outline, width: Mm, color: Rgb) {
        self.items.push(Item::Line(Line { outline, width, color, dash: None, has_sharp_corners: false }));
    }

    /// Draws a dashed fold line from point to point.
    pub fn dashed(&mut self, points: impl AsRef<[Point]>, width: Mm, color: Rgb) {
        let outline = Outline::through(points.as_ref());
        self.items.push(Item::Line(Line { outline, width, color, dash: Some([DASH; 2]), has_sharp_corners: false }));
    }
}

/// One side of a piece on a page.
#[derive(Clone)]
pub struct PageCard {
    pub placed: Placed,
    /// The part of the card that shows, in the card's own coordinates. With `None`, its whole picture shows.
    pub clip: Option<Outline>,
}

impl From<Placed> for PageCard {
    fn from(placed: Placed) -> PageCard {
        PageCard { placed, clip: None }
    }
}

/// A heading, for a PDF's outline.
#[derive(Clone)]
pub struct Bookmark {
    /// The heading's position in reading order.
    pub number: usize,
    /// The largest headings have rank 0.
    pub rank: usize,
    pub title: String,
    pub at: Point,
}

/// A page of a PDF: cards, and over them whatever else is drawn.
#[derive(Clone, Default)]
pub struct Page {
    /// Each card is one picture, cut off at `bleed` beyond its size. A Scene that is placed
    /// many times is stored once.
    pub cards: Vec<PageCard>,
    pub bleed: Mm,
    /// No card shows outside this.
    pub printable: Rect,
    pub scene: Scene,
    pub bookmarks: Vec<Bookmark>,
}

impl Page {
    pub fn of(scene: Scene) -> Page {
        Page { scene, ..Page::default() }
    }

    /// Returns all that the page prints, as one Scene.
    #[cfg(feature = "page")]
    pub fn to_scene(&self) -> Scene {
        let card = |PageCard { placed, clip }: &PageCard| {
            let bounds = placed.scene.size.rect();
            let clip = clip.clone().unwrap_or_else(|| Outline::rectangle(bounds.inset(-self.bleed), Mm::ZERO));
            let whole = Item::Scene(Placed::new(placed.scene.clone(), bounds.center()));
            let clipped = Item::Group(Group { clip: Some(clip), ..Group::of(vec![whole]) });
            Item::Scene(Placed { scene: Arc::new(Scene { size: placed.scene.size, items: vec![clipped] }), ..*placed })
        };
        let mut items = Vec::new();
        if !self.cards.is_empty() {
            let clip = Some(Outline::rectangle(self.printable, Mm::ZERO));
            items.push(Item::Group(Group { clip, ..Group::of(self.cards.iter().map(card).collect()) }));
        }
        items.extend(self.scene.items.iter().cloned());
        Scene { size: self.scene.size, items }
    }
}
