//! Draws Scenes as PDF operators, and gathers the pictures, pencil marks and glyphs they use.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};
use tiny_skia::{PathSegment, Transform};

use super::fonts::{EmbeddedFont, UsedFont, utf_16_hex};
use super::images::PackedStream;
use super::photographs::PhotoStorage;
use super::shadings::ShadingList;
use super::stamps::{StampList, StoredStamp, add_stamps};
use crate::base::problem::Problem;
use crate::draw::gradient::Gradient;
use crate::draw::outline::Outline;
use crate::draw::press::Inks;
use crate::draw::render::Renderer;
use crate::draw::scene::{Group, Item, Line, Scene, Text};
use crate::draw::text::Font;
use crate::draw::transform::turned_at;
use crate::draw::units::{MM_PER_INCH, Mm, Rect};

/// A glyph this near to where its font puts it needs no nudge, in font sizes.
const NEGLIGIBLE_NUDGE: f32 = 0.0002;
/// This is tiny-skia's miter limit, so that sharp corners are cut off alike in pictures and in PDFs.
const MITER_LIMIT: u8 = 4;

pub struct Content {
    pixels_per_mm: f32,
    /// The rotation and mirroring of the groups that are being drawn.
    turn: Transform,
    out: String,
    stamps: StampList,
    shadings: ShadingList,
    fonts: Vec<UsedFont>,
    /// The bounds and the operators of each translucent group. A group's name is `G` followed by its index.
    groups: Vec<(Rect, String)>,
    /// The groups' opacities, from 0 to 255. An opacity's name is `A` followed by its value.
    opacities: BTreeSet<u8>,
}

/// What the drawn Scenes refer to, ready to be added to a document.
pub struct SharedObjects {
    stamps: Vec<StoredStamp>,
    shadings: ShadingList,
    fonts: Vec<EmbeddedFont>,
    groups: Vec<PackedStream>,
    opacities: BTreeSet<u8>,
}

/// The shared objects in a document, by name.
pub struct Resources {
    /// All resources but the forms, which each page lists for itself.
    pub common: Dictionary,
    pub forms: Dictionary,
    /// The id of the dictionary with all resources, including the forms.
    pub id: ObjectId,
}

/// Returns the operator that applies a transform.
pub fn matrix(transform: Transform) -> String {
    let Transform { sx, ky, kx, sy, tx, ty } = transform;
    format!("{sx} {ky} {kx} {sy} {tx} {ty} cm")
}

/// Formats color channels as numbers from 0 to 1.
fn fractions<const N: usize>(channels: [u8; N]) -> String {
    // Every word has a color, and formatting a fraction is slow.
    static FRACTIONS: LazyLock<[String; 256]> =
        LazyLock::new(|| std::array::from_fn(|value| format!("{:.4}", value as f32 / 255.0)));
    channels.map(|value| FRACTIONS[usize::from(value)].as_str()).join(" ")
}

/// Appends a line of operators. The result is ignored, since writing to a `String` cannot fail.
macro_rules! emit {
    ($content:expr, $($format:tt)*) => {{ let _ = writeln!($content.out, $($format)*); }};
}

impl Content {
    pub fn new(dpi: f32) -> Content {
        Content {
            pixels_per_mm: dpi / MM_PER_INCH,
            turn: Transform::identity(),
            out: String::new(),
            stamps: StampList::default(),
            shadings: ShadingList::default(),
            fonts: Vec::new(),
            groups: Vec::new(),
            opacities: BTreeSet::new(),
        }
    }

    /// Returns the operators that draw a Scene at its true size. `transform` maps its millimeters to PDF's units.
    pub fn draw(&mut self, scene: &Scene, transform: Transform) -> Vec<u8> {
        self.transformed(&scene.items, transform, self.pixels_per_mm);
        std::mem::take(&mut self.out).into_bytes()
    }

    fn transformed(&mut self, items: &[Item], transform: Transform, pixels_per_mm: f32) {
        emit!(self, "q {}", matrix(transform));
        self.items(items, pixels_per_mm);
        emit!(self, "Q");
    }

    fn items(&mut self, items: &[Item], pixels_per_mm: f32) {
        for item in items {
            match item {
                Item::Picture(picture) => {
                    let place =
                        turned_at(picture.center, picture.turn).pre_scale(picture.size.width.0, picture.size.height.0);
                    let number = self.stamps.picture(picture, pixels_per_mm);
                    emit!(self, "q {} /S{number} Do Q", matrix(place));
                }
                Item::Pencil(pencil) => {
                    let Some(start) = pencil.points.first() else { continue };
                    let number = self.stamps.pencil(pencil, self.turn.post_scale(pixels_per_mm, pixels_per_mm));
                    emit!(self, "q {} /S{number} Do Q", matrix(Transform::from_translate(start.x.0, start.y.0)));
                }
                Item::Line(line) => self.line(line),
                Item::Fill { outline, color } => {
                    emit!(self, "{} rg", fractions(color.0));
                    self.path(outline, "f");
                }
                Item::Gradient { outline, gradient } => self.gradient(outline, gradient),
                Item::Text(text) => self.text(text),
                Item::Scene(placed) => {
                    self.transformed(&placed.scene.items, placed.transform(), pixels_per_mm * placed.scale)
                }
                Item::Group(group) => self.group(group, pixels_per_mm),
            }
        }
    }

    fn gradient(&mut self, outline: &Outline, gradient: &Gradient) {
        // Without a path to clip to, the shading would fill the page.
        if outline.path().is_none() {
            return;
        }
        let number = self.shadings.number(gradient, outline.bounds());
        emit!(self, "q");
        self.path(outline, "W n");
        emit!(self, "{}", matrix(gradient.transform));
        if !gradient.is_opaque() {
            emit!(self, "/M{number} gs");
        }
        emit!(self, "/H{number} sh Q");
    }

    fn group(&mut self, group: &Group, pixels_per_mm: f32) {
        let outer_turn = self.turn;
        self.turn = Transform { tx: 0.0, ty: 0.0, ..outer_turn.pre_concat(group.transform) };
        emit!(self, "q {}", matrix(group.transform));
        if let Some(clip) = &group.clip {
            self.path(clip, "W n");
        }
        if group.opacity >= 1.0 {
            self.items(&group.items, pixels_per_mm);
        } else {
            // A translucent group is drawn into a form of its own, so that it fades as a whole.
            let outer_operators = std::mem::take(&mut self.out);
            self.items(&group.items, pixels_per_mm);
            let group_operators = std::mem::replace(&mut self.out, outer_operators);
            self.groups.push((group.bounds(), group_operators));
            let opacity = (group.opacity * 255.0).round() as u8;
            self.opacities.insert(opacity);
            emit!(self, "/A{opacity} gs /G{} Do", self.groups.len() - 1);
        }
        self.turn = outer_turn;
        emit!(self, "Q");
    }

    /// Returns the operators that clip to an outline, in the outline's own units.
    pub fn clip(outline: &Outline) -> String {
        let mut content = Content::new(0.0);
        content.path(outline, "W n");
        content.out
    }

    /// Emits an outline, followed by the operator `paint`, which fills it, strokes it or clips to it.
    fn path(&mut self, outline: &Outline, paint: &str) {
        let Some(path) = outline.path() else { return };
        let at = |point: tiny_skia::Point| format!("{:.3} {:.3}", point.x, point.y);
        let mut last = tiny_skia::Point::zero();
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => emit!(self, "{} m", at(to)),
                PathSegment::LineTo(to) => emit!(self, "{} l", at(to)),
                PathSegment::QuadTo(handle, to) => {
                    // PDF has only cubic curves, whose handles lie two thirds of the way.
                    let toward = |end: tiny_skia::Point| {
                        tiny_skia::Point::from_xy((end.x + 2.0 * handle.x) / 3.0, (end.y + 2.0 * handle.y) / 3.0)
                    };
                    emit!(self, "{} {} {} c", at(toward(last)), at(toward(to)), at(to));
                }
                PathSegment::CubicTo(first, second, to) => emit!(self, "{} {} {} c", at(first), at(second), at(to)),
                PathSegment::Close => emit!(self, "h"),
            }
            if let PathSegment::MoveTo(to)
            | PathSegment::LineTo(to)
            | PathSegment::QuadTo(_, to)
            | PathSegment::CubicTo(.., to) = segment
            {
                last = to;
            }
        }
        emit!(self, "{paint}");
    }

    /// Returns the operators that draw a line in a press's inks, in the line's own millimeters.
    pub fn inked_line(&mut self, line: &Line, inks: Inks) -> String {
        self.stroke(line, &format!("{} K", fractions(inks)));
        std::mem::take(&mut self.out)
    }

    fn line(&mut self, line: &Line) {
        self.stroke(line, &format!("{} RG", fractions(line.color.0)));
    }

    fn stroke(&mut self, line: &Line, color: &str) {
        let dash = match line.dash {
            None => String::new(),
            Some([dash, gap]) if dash == gap => dash.0.to_string(),
            Some([dash, gap]) => format!("{} {}", dash.0, gap.0),
        };
        let join = if line.has_sharp_corners { format!("0 j {MITER_LIMIT} M") } else { "1 j".into() };
        emit!(self, "{color} {} w {join} [{dash}] 0 d", line.width.0);
        self.path(&line.outline, "S");
    }

    /// Returns a font's index in `fonts`, and adds the font on its first use.
    fn font_number(&mut self, font: &Arc<Font>) -> usize {
        if let Some(index) = self.fonts.iter().position(|used| Arc::ptr_eq(&used.font, font)) {
            return index;
        }
        self.fonts.push(UsedFont::new(font.clone()));
        self.fonts.len() - 1
    }

    fn text(&mut self, text: &Text) {
        let run = &text.run;
        let size = text.size.0;
        if let Some((color, width)) = text.rim {
            // The rim is drawn as paths, so that a reader who copies the text gets it only once.
            let width = text.size * (2.0 * width + run.thickening);
            let place = text.transform();
            for outline in run.outlines(place) {
                self.line(&Line { outline: outline.into(), width, color, dash: None, has_sharp_corners: false });
            }
        }
        let font = self.font_number(&run.font);
        let color = fractions(text.color.0);
        emit!(self, "q {color} rg");
        // The text rendering mode 3 draws nothing, and the mode 2 both fills and strokes the glyphs.
        if text.is_invisible {
            emit!(self, "3 Tr");
        } else if run.thickening > 0.0 {
            emit!(self, "{color} RG {} w 1 j [] 0 d 2 Tr", run.thickening * size);
        }
        emit!(self, "BT /F{font} {size} Tf 1 0 {} -1 {} {} Tm [", run.slant, text.origin.x.0, text.origin.y.0);
        let mut advances = run.font.advances(run.glyphs.iter().map(|glyph| glyph.id)).into_iter();
        let mut x = 0.0;
        let mut rise = 0.0;
        for cluster in run.glyphs.chunk_by(|_, next| next.text.is_empty()) {
            let needs_actual_text = !self.fonts[font].record_text(cluster);
            if needs_actual_text {
                emit!(self, "] TJ /Span <</ActualText <feff{}>>> BDC [", utf_16_hex(&cluster[0].text));
            }
            for (glyph, advance) in cluster.iter().zip(&mut advances) {
                if glyph.y != rise {
                    rise = glyph.y;
                    emit!(self, "] TJ {} Ts [", rise * size);
                }
                if (x - glyph.x).abs() > NEGLIGIBLE_NUDGE {
                    emit!(self, "{:.1}", (x - glyph.x) * 1000.0);
                }
                let code = self.fonts[font].code(glyph);
                emit!(self, "<{code:04x}>");
                x = glyph.x + advance;
            }
            if needs_actual_text {
                // Readers take a text's place from where it starts and ends.
                let end = cluster[0].emoji.as_ref().map_or(x, |emoji| cluster[0].x + emoji.advance);
                emit!(self, "{:.1}] TJ EMC [", (x - end) * 1000.0);
                x = end;
            }
        }
        emit!(self, "] TJ ET Q");
    }

    /// Draws and compresses everything that was referred to.
    pub fn finish(self, renderer: &Renderer, photos: PhotoStorage) -> Result<SharedObjects, Problem> {
        let (stamps, fonts): (_, Result<_, _>) = rayon::join(
            || self.stamps.store(&renderer.stamps, self.pixels_per_mm, photos),
            || self.fonts.iter().map(UsedFont::embed).collect(),
        );
        let group = |(bounds, operators): &(Rect, String)| {
            let mut form = PackedStream::form(operators.as_bytes());
            let Rect { left, top, right, bottom } = bounds.inset(Mm(-1.0));
            form.entries.set("BBox", [left, top, right, bottom].map(|edge| Object::Real(edge.0)).to_vec());
            form.entries.set("Group", dictionary! { "Type" => "Group", "S" => "Transparency" });
            form
        };
        Ok(SharedObjects {
            stamps: stamps?,
            shadings: self.shadings,
            fonts: fonts?,
            groups: self.groups.iter().map(group).collect(),
            opacities: self.opacities,
        })
    }
}

impl SharedObjects {
    pub fn has_original_jpegs(&self) -> bool {
        self.stamps.iter().any(|stamp| stamp.is_original)
    }

    /// Adds the shared objects to a document, and returns their names.
    pub fn add_to(self, document: &mut Document) -> Resources {
        let id = document.new_object_id();
        let mut fonts = Dictionary::new();
        let mut forms = Dictionary::new();
        let mut states = Dictionary::new();
        for (number, font) in self.fonts.into_iter().enumerate() {
            fonts.set(format!("F{number}"), font.add_to(document));
        }
        add_stamps(self.stamps, document, &mut forms);
        for (number, mut group) in self.groups.into_iter().enumerate() {
            group.entries.set("Resources", id);
            forms.set(format!("G{number}"), document.add_object(group.into_stream()));
        }
        for opacity in self.opacities {
            let share = f32::from(opacity) / 255.0;
            states.set(format!("A{opacity}"), dictionary! { "ca" => share, "CA" => share });
        }
        let shadings = self.shadings.add_to(document, &mut states);
        let mut common =
            dictionary! { "Font" => document.add_object(fonts), "ExtGState" => document.add_object(states) };
        if !shadings.is_empty() {
            common.set("Shading", document.add_object(shadings));
        }
        let mut all = common.clone();
        all.set("XObject", forms.clone());
        document.set_object(id, all);
        Resources { common, forms, id }
    }
}
