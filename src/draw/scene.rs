//! What to draw, in millimeters. Everything that is printed becomes a [`Scene`] first,
//! and a Scene can be drawn as pixels or as PDF objects.

use std::sync::Arc;

use super::art::Art;
use super::color::Rgb;
use super::pencil::{Hatch, Paint};
use super::text::Run;
use super::units::{Mm, Point, Rect, Size};

/// Items on white paper, drawn in order. They may run past `size`, into the bleed.
#[derive(Clone, Default)]
pub struct Scene {
    pub size: Size,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub enum Item {
    Sprite(Sprite),
    Pencil(Pencil),
    /// A ruled line, for cutting and measuring.
    Line(Line),
    Fill {
        outline: Vec<Point>,
        color: Rgb,
    },
    Text(Text),
    Scene(Placed),
}

#[derive(Clone)]
pub struct Sprite {
    pub art: Arc<Art>,
    pub paint: Paint,
    pub center: Point,
    /// Of its longer side.
    pub size: Mm,
    /// In degrees, clockwise.
    pub turn: f32,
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

#[derive(Clone)]
pub struct Line {
    pub points: Vec<Point>,
    pub width: Mm,
    pub color: Rgb,
    pub dash: Option<Mm>,
}

#[derive(Clone)]
pub struct Text {
    pub run: Run,
    /// The left end of the baseline.
    pub origin: Point,
    /// Of an em.
    pub size: Mm,
    pub color: Rgb,
    /// Added to the thickness of its strokes, in ems.
    pub weight: f32,
}

/// Another Scene, scaled and turned about its center.
#[derive(Clone)]
pub struct Placed {
    pub scene: Arc<Scene>,
    pub center: Point,
    pub scale: f32,
    /// In degrees, clockwise.
    pub turn: f32,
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
}

impl Scene {
    pub fn new(size: Size) -> Scene {
        Scene { size, items: Vec::new() }
    }

    pub fn place(&mut self, placed: Placed) {
        self.items.push(Item::Scene(placed));
    }

    /// Places a Scene unchanged, with its top left corner here.
    pub fn put(&mut self, scene: Scene, corner: Point) {
        let center = Rect::new(corner, scene.size).center();
        self.place(Placed::new(scene, center));
    }

    /// Places a Scene in the middle of `room`, as large as fits but no larger than `most`.
    pub fn fit(&mut self, scene: impl Into<Arc<Scene>>, room: Rect, most: f32) {
        let placed = Placed::new(scene, room.center());
        let scale = placed.scene.size.scale_to_fit(room.size()).min(most);
        self.place(placed.scaled(scale));
    }

    pub fn fill(&mut self, outline: impl Into<Vec<Point>>, color: Rgb) {
        self.items.push(Item::Fill { outline: outline.into(), color });
    }

    pub fn rule(&mut self, points: impl Into<Vec<Point>>, width: Mm, color: Rgb) {
        self.items.push(Item::Line(Line { points: points.into(), width, color, dash: None }));
    }

    pub fn dashed(&mut self, points: impl Into<Vec<Point>>, width: Mm, color: Rgb) {
        self.items.push(Item::Line(Line { points: points.into(), width, color, dash: Some(Mm(1.5)) }));
    }
}

/// A page of a PDF: cards, and over them whatever else is drawn.
#[derive(Clone, Default)]
pub struct Page {
    /// Each is one picture, cut off at `bleed` beyond its size. A Scene that is placed
    /// many times is stored once.
    pub cards: Vec<Placed>,
    pub bleed: Mm,
    /// No card shows outside this.
    pub printable: Rect,
    pub scene: Scene,
}

impl Page {
    pub fn of(scene: Scene) -> Page {
        Page { scene, ..Page::default() }
    }
}
