//! Refuses an SVG that would take too long or too much memory, before it is drawn.
//! Work is counted in coats: one coat is a plain fill of the whole picture.

use std::collections::HashMap;

use resvg::usvg::{self, ClipPath, Group, ImageKind, Mask, Paint, Tree};
use roxmltree::{Document, Node, NodeId};
use tiny_skia::{Rect, Transform};

use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

// In coats.
const ANY_NODE: f32 = 0.005;
const SEGMENT: f32 = 0.001;
const SHADED: f32 = 6.0;
const LAYER: f32 = 6.0;
const FILTER_STEP: f32 = 25.0;
/// For each neighbor that a filter reads for a pixel.
const NEIGHBOR: f32 = 3.0;
/// resvg cuts a filter's layer off at this many times the picture's area.
const LARGEST_LAYER: f32 = 25.0;
/// A filter holds its result beside its layer.
const FILTER_BUFFERS: f32 = 2.0;
const USUAL_PIXELS: f32 = 750.0;
/// A path has at most one corner for so many characters.
const CORNER_CHARACTERS: usize = 4;
/// Each copy of an embedded picture is unpacked anew. So many bytes of it count as an element.
const BYTES_PER_ELEMENT: usize = 10_000;
/// A line is shaped once for each of its spans. So many letters of that count as an element.
const SHAPED_PER_ELEMENT: usize = 20;

/// For each bitmap's id: the largest share of the view's width and height that one of its pixels takes.
pub type BitmapShares = HashMap<u64, [f32; 2]>;

pub fn weight_of_bytes(bytes: usize) -> usize {
    bytes / BYTES_PER_ELEMENT
}

pub fn too_costly(why: &str) -> Problem {
    let message = message!("svg-too-slow", "this SVG would take too long to draw: {reason}", reason = why);
    Problem::new(message, "simplify it, or export it as a PNG")
}

/// Counts its elements and letters with every copy that a reference makes.
pub fn check_elements(document: &Document) -> Result<usize, Problem> {
    let by_id = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let (mut counter, root) = (Counter { by_id, counts: HashMap::new() }, document.root_element());
    let named = |name: &'static str| document.descendants().filter(move |node| node.tag_name().name() == name);
    // A style sheet may put a marker on every corner.
    let styles: String = named("style").flat_map(|style| style.children()).filter_map(|text| text.text()).collect();
    let is_styled = |marker: &Node| marker.attribute("id").is_some_and(|id| styles.contains(&format!("#{id}")));
    let per_corner = named("marker").filter(is_styled).map(|marker| counter.count(marker, 0)).max().unwrap_or(0);
    let total = counter.count(root, 0).saturating_add(per_corner.saturating_mul(corners(root)));
    if total > limits::SVG_ELEMENTS {
        let (count, depth) = (limits::SVG_ELEMENTS, limits::SVG_DEPTH);
        return Err(too_costly(&format!(
            "with every copy, it has over {count} elements and letters, or they lie over {depth} deep"
        )));
    }
    Ok(total)
}

struct Counter<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    counts: HashMap<NodeId, usize>,
}

impl<'a> Counter<'a> {
    fn count(&mut self, node: Node<'a, 'a>, depth: usize) -> usize {
        if let Some(&known) = self.counts.get(&node.id()) {
            return known;
        } else if depth > limits::SVG_DEPTH {
            return usize::MAX;
        }
        // A reference to itself adds nothing.
        self.counts.insert(node.id(), 0);
        let ids = node.attributes().flat_map(|attribute| match attribute.name() {
            "href" => attribute.value().split('#').skip(1),
            _ if attribute.value().contains("url(") => attribute.value().split('#').skip(1),
            _ => "".split('#').skip(1),
        });
        let copied: Vec<Node> =
            ids.filter_map(|id| self.by_id.get(id.split([')', '\'', '"']).next()?).copied()).collect();
        let mut total = 1 + match node.tag_name().name() {
            "text" => {
                let spans = node.descendants().filter(|span| span.is_element() && !span.has_attribute("x")).count();
                letters(node).saturating_mul(SHAPED_PER_ELEMENT + spans) / SHAPED_PER_ELEMENT
            }
            "tref" => copied.iter().copied().map(letters).sum(),
            "image" | "feImage" => weight_of_bytes(node.attributes().map(|attribute| attribute.value().len()).sum()),
            _ => 0,
        };
        for part in node.children().filter(Node::is_element).chain(copied) {
            let times = match part.tag_name().name() {
                "linearGradient" | "radialGradient" => 0,
                "marker" if part.parent() != Some(node) => corners(node),
                _ => 1,
            };
            total = total.saturating_add(self.count(part, depth + 1).saturating_mul(times));
        }
        self.counts.insert(node.id(), total);
        total
    }
}

fn letters(node: Node) -> usize {
    let texts = node.descendants().filter(Node::is_text).filter_map(|text| text.text());
    texts.map(|text| text.chars().count()).sum()
}

fn corners(node: Node) -> usize {
    let outlines = node.descendants().filter_map(|node| node.attribute("d").or(node.attribute("points")));
    outlines.map(str::len).sum::<usize>() / CORNER_CHARACTERS + 1
}

/// For each filter's id: its coats, and the widest radius that it reads around a pixel.
#[derive(Default)]
pub struct FilterWeights(HashMap<String, (f32, f32)>);

impl FilterWeights {
    /// Where two drawings use one id, the heavier filter counts.
    pub fn add(&mut self, document: &Document) {
        let number = |step: Node, name: &str| {
            let numbers =
                step.attribute(name).unwrap_or_default().split([' ', ',']).filter_map(|number| number.parse().ok());
            numbers.fold(0.0, f32::max)
        };
        let weigh = |filter: Node| {
            let coats = |step: Node| {
                FILTER_STEP * (1.0 + 2.0 * number(step, "numOctaves")) + NEIGHBOR * number(step, "order").powi(2)
            };
            let steps = || filter.children().filter(Node::is_element);
            Some((
                filter.attribute("id")?.into(),
                (steps().map(coats).sum(), steps().map(|step| number(step, "radius")).sum()),
            ))
        };
        let filters = document.descendants().filter(|node| node.tag_name().name() == "filter");
        for (id, (coats, radius)) in filters.filter_map(weigh) {
            let known = self.0.entry(id).or_default();
            *known = (known.0.max(coats), known.1.max(radius));
        }
    }
}

/// `view` is the left, top, width and height of what will be drawn.
pub fn check_painting(
    tree: &Tree,
    filters: &FilterWeights,
    [left, top, width, height]: [f32; 4],
) -> Result<BitmapShares, Problem> {
    let to_view = Transform::from_scale(1.0 / width, 1.0 / height).pre_translate(-left, -top);
    let mut meter = Meter { filters, coats: 0.0, shares: BitmapShares::new() };
    meter.group(tree.root(), to_view, Canvas { area: 1.0, held: 0.0 })?;
    Ok(meter.shares)
}

/// In areas of the whole picture.
#[derive(Clone, Copy)]
struct Canvas {
    area: f32,
    /// Of all the layers and tiles that are in memory.
    held: f32,
}

impl Canvas {
    fn with_layer(self, area: f32, buffers: f32) -> Result<Canvas, Problem> {
        let canvas = Canvas { area, held: self.held + area * buffers };
        if canvas.held <= limits::SVG_LAYERS {
            Ok(canvas)
        } else {
            Err(too_costly("a pattern or a filter is far larger than the drawing, or too many lie inside one another"))
        }
    }
}

struct Meter<'a> {
    filters: &'a FilterWeights,
    coats: f32,
    shares: BitmapShares,
}

fn area(rect: Option<Rect>, to_view: Transform) -> f32 {
    rect.and_then(|rect| rect.transform(to_view)).map_or(0.0, |rect| rect.width() * rect.height())
}

impl Meter<'_> {
    fn spend(&mut self, coats: f32) -> Result<(), Problem> {
        self.coats += ANY_NODE + coats;
        if self.coats <= limits::SVG_COATS {
            Ok(())
        } else {
            Err(too_costly("it has too many large shapes, dashes, layers or filters"))
        }
    }

    fn group(&mut self, group: &Group, to_view: Transform, mut canvas: Canvas) -> Result<(), Problem> {
        let to_view = to_view.pre_concat(group.transform());
        if group.should_isolate() {
            let own = area(group.layer_bounding_box().map(|layer| layer.to_rect()), to_view);
            canvas = match group.filters() {
                [] => canvas.with_layer(own.min(canvas.area), 1.0)?,
                _ => canvas.with_layer(own.min(LARGEST_LAYER), FILTER_BUFFERS)?,
            };
            let weight = |filter: &std::sync::Arc<usvg::filter::Filter>| {
                let (coats, radius) = self.filters.0.get(filter.id()).copied().unwrap_or_default();
                coats.max(FILTER_STEP) + NEIGHBOR * radius * to_view.get_scale().0 * USUAL_PIXELS
            };
            self.spend(canvas.area * (LAYER + group.filters().iter().map(weight).sum::<f32>()))?;
            for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
                if let usvg::filtra_types::Primitive::Image(root) = &step.primitive {
                    self.group(root, to_view, canvas)?;
                }
            }
        }
        let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path())
            .map(|clip: &ClipPath| (clip.root(), to_view.pre_concat(clip.transform())));
        let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(|mask: &Mask| (mask.root(), to_view));
        for (root, to_view) in clips.chain(masks) {
            self.spend(canvas.area * LAYER)?;
            self.group(root, to_view, canvas.with_layer(canvas.area, 1.0)?)?;
        }
        self.spend(0.0)?;
        group.children().iter().try_for_each(|node| match node {
            usvg::Node::Group(group) => self.group(group, to_view, canvas),
            usvg::Node::Path(path) => self.path(path, to_view, canvas),
            usvg::Node::Text(text) => self.group(text.flattened(), to_view, canvas),
            usvg::Node::Image(image) => self.image(image, to_view, canvas),
        })
    }

    fn image(&mut self, image: &usvg::Image, to_view: Transform, canvas: Canvas) -> Result<(), Problem> {
        if let ImageKind::SVG(tree) = image.kind() {
            self.spend(canvas.area * LAYER)?;
            return self.group(tree.root(), to_view, canvas.with_layer(canvas.area, 1.0)?);
        }
        // A bitmap's stand-in ends in its id.
        if let ImageKind::PNG(stand_in) = image.kind()
            && let Some(id) = stand_in.last_chunk()
        {
            let (known, (across, down)) =
                (self.shares.entry(u64::from_le_bytes(*id)).or_default(), to_view.get_scale());
            *known = [known[0].max(across), known[1].max(down)];
        }
        // Each copy is decoded whole, however little of it shows.
        let (size, (across, down)) = (image.size(), to_view.get_scale());
        let decoded = size.width() * size.height() * across.max(down).min(1.0 / USUAL_PIXELS).powi(2);
        self.spend(decoded + area(size.to_rect(0.0, 0.0), to_view).min(canvas.area) * SHADED)
    }

    fn path(&mut self, path: &usvg::Path, to_view: Transform, canvas: Canvas) -> Result<(), Problem> {
        let length = || path.data().points().windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
        let dashes = path
            .stroke()
            .and_then(|stroke| stroke.dasharray())
            .map_or(0.0, |dash| length() * dash.len() as f32 / dash.iter().sum::<f32>());
        self.spend(SEGMENT * (path.data().len() as f32 + dashes))?;
        let fill = path.fill().map(|fill| (fill.paint(), area(path.bounding_box(), to_view)));
        let (across, down) = to_view.get_scale();
        let stroke = path
            .stroke()
            .map(|stroke| (stroke.paint(), (length() + stroke.width().get()) * stroke.width().get() * across * down));
        for (paint, covered) in fill.into_iter().chain(stroke) {
            self.spend(covered.min(canvas.area) * if matches!(paint, Paint::Color(_)) { 1.0 } else { SHADED })?;
            if let Paint::Pattern(pattern) = paint {
                let to_view = to_view.pre_concat(pattern.transform());
                let tile = canvas.with_layer(area(Some(pattern.rect().to_rect()), to_view), 1.0)?;
                self.spend(tile.area)?;
                self.group(pattern.root(), to_view, tile)?;
            }
        }
        Ok(())
    }
}
