//! Refuses an SVG that would take too long or too much memory, before it is drawn.
//! Work is counted in coats: one coat is a plain fill of the whole picture.

use std::collections::HashMap;

use resvg::usvg::{self, ClipPath, Group, ImageKind, Mask, Paint, Tree};
use roxmltree::{Document, Node, NodeId};
use tiny_skia::{Rect, Transform};

use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::arcs::has_huge_arc;

// The following costs are in coats.
const NODE_COST: f32 = 0.005;
const SEGMENT_COST: f32 = 0.001;
/// The cost of filling with a gradient, a pattern or a bitmap.
const SHADER_COST: f32 = 6.0;
const LAYER_COST: f32 = 6.0;
const FILTER_STEP_COST: f32 = 25.0;
/// The cost of each neighbor that a filter reads for a pixel.
const NEIGHBOR_COST: f32 = 3.0;
/// resvg cuts a filter's layer off at this many times the picture's area.
const MAX_LAYER_AREA: f32 = 25.0;
/// A filter holds its result beside its layer.
const FILTER_BUFFERS: f32 = 2.0;
/// Costs that depend on the resolution assume that the picture's side has this many pixels.
const TYPICAL_SIDE_PIXELS: f32 = 750.0;
/// A path has at most one corner for this many characters.
const CORNER_CHARACTERS: usize = 4;
/// Each copy of an embedded picture is unpacked anew, so this many of its bytes count as an element.
const BYTES_PER_ELEMENT: usize = 10_000;
/// A line is shaped once for each of its spans, and this many shaped letters count as an element.
const SHAPED_PER_ELEMENT: usize = 20;

/// Maps each bitmap's id to the largest share of the view's width and height that one of its pixels takes.
pub type BitmapShares = HashMap<u64, [f32; 2]>;

pub fn bytes_as_elements(bytes: usize) -> usize {
    bytes / BYTES_PER_ELEMENT
}

pub fn too_costly(why: &str) -> Problem {
    let message = message!("svg-too-slow", "this SVG would take too long to draw: {reason}", reason = why);
    Problem::new(message, "simplify it, or export it as a PNG")
}

pub fn far_outside() -> Problem {
    let message = message!("svg-shape-too-large", "a shape in this SVG is many thousand times as large as its page");
    Problem::new(message, "check the SVG's width and height, or remove what lies far outside its page")
}

/// Fails if a document has an arc that would take too long to read.
pub fn check_arcs(document: &Document) -> Result<(), Problem> {
    let mut paths = document.descendants().filter_map(|node| node.attribute("d"));
    if paths.any(has_huge_arc) { Err(far_outside()) } else { Ok(()) }
}

/// Counts a document's elements and letters, with every copy that a reference makes. Fails if they are over the limit.
pub fn check_elements(document: &Document) -> Result<usize, Problem> {
    let by_id = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut counter = ElementCounter { by_id, counts: HashMap::new() };
    let root = document.root_element();
    let named = |name: &'static str| document.descendants().filter(move |node| node.tag_name().name() == name);
    // A style sheet may put a marker on every corner.
    let styles: String = named("style").flat_map(|style| style.children()).filter_map(|text| text.text()).collect();
    let is_styled = |marker: &Node| marker.attribute("id").is_some_and(|id| styles.contains(&format!("#{id}")));
    let per_corner = named("marker").filter(is_styled).map(|marker| counter.count(marker, 0)).max().unwrap_or(0);
    let total = counter.count(root, 0).saturating_add(per_corner.saturating_mul(corner_count(root)));
    if total > limits::SVG_ELEMENTS {
        let count = limits::SVG_ELEMENTS;
        let depth = limits::SVG_DEPTH;
        return Err(too_costly(&format!(
            "with every copy, it has over {count} elements and letters, or they lie over {depth} deep"
        )));
    }
    Ok(total)
}

struct ElementCounter<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    counts: HashMap<NodeId, usize>,
}

impl<'a> ElementCounter<'a> {
    /// Counts a node with its children and all that it refers to. Returns `usize::MAX` if they nest too deeply.
    fn count(&mut self, node: Node<'a, 'a>, depth: usize) -> usize {
        if let Some(&known) = self.counts.get(&node.id()) {
            return known;
        } else if depth > limits::SVG_DEPTH {
            return usize::MAX;
        }
        // A reference to itself adds nothing.
        self.counts.insert(node.id(), 0);
        let copied = self.referenced_by(node);
        let mut total = 1 + match node.tag_name().name() {
            "text" => {
                let spans = node.descendants().filter(|span| span.is_element() && !span.has_attribute("x")).count();
                letter_count(node).saturating_mul(SHAPED_PER_ELEMENT + spans) / SHAPED_PER_ELEMENT
            }
            "tref" => copied.iter().copied().map(letter_count).sum(),
            "image" | "feImage" => bytes_as_elements(node.attributes().map(|attribute| attribute.value().len()).sum()),
            _ => 0,
        };
        for part in node.children().filter(Node::is_element).chain(copied) {
            let times = match part.tag_name().name() {
                "linearGradient" | "radialGradient" => 0,
                "marker" if part.parent() != Some(node) => corner_count(node),
                _ => 1,
            };
            total = total.saturating_add(self.count(part, depth + 1).saturating_mul(times));
        }
        self.counts.insert(node.id(), total);
        total
    }

    /// Returns the elements that a node's attributes name, by `href="#id"` or by `url(#id)`.
    fn referenced_by(&self, node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let links =
            node.attributes().filter(|attribute| attribute.name() == "href" || attribute.value().contains("url("));
        let ids = links.flat_map(|attribute| attribute.value().split('#').skip(1));
        ids.filter_map(|id| self.by_id.get(id.split([')', '\'', '"']).next()?).copied()).collect()
    }
}

fn letter_count(node: Node) -> usize {
    let texts = node.descendants().filter(Node::is_text).filter_map(|text| text.text());
    texts.map(|text| text.chars().count()).sum()
}

/// Estimates the corners of all the paths in a node, from the length of their data.
fn corner_count(node: Node) -> usize {
    let outlines = node.descendants().filter_map(|node| node.attribute("d").or(node.attribute("points")));
    outlines.map(str::len).sum::<usize>() / CORNER_CHARACTERS + 1
}

/// Maps each filter's id to its cost in coats, and to the radius that its steps together read around a pixel.
#[derive(Default)]
pub struct FilterWeights(HashMap<String, (f32, f32)>);

impl FilterWeights {
    /// Adds a document's filters. Where two drawings use one id, the heavier filter counts.
    pub fn add(&mut self, document: &Document) {
        // This gives the largest number in an attribute, or 0 if the attribute is missing.
        let number = |step: Node, name: &str| {
            let numbers =
                step.attribute(name).unwrap_or_default().split([' ', ',']).filter_map(|number| number.parse().ok());
            numbers.fold(0.0, f32::max)
        };
        let step_coats = |step: Node| {
            FILTER_STEP_COST * (1.0 + 2.0 * number(step, "numOctaves")) + NEIGHBOR_COST * number(step, "order").powi(2)
        };
        for filter in document.descendants().filter(|node| node.tag_name().name() == "filter") {
            let Some(id) = filter.attribute("id") else { continue };
            let steps = || filter.children().filter(Node::is_element);
            let coats: f32 = steps().map(step_coats).sum();
            let radius: f32 = steps().map(|step| number(step, "radius")).sum();
            let known = self.0.entry(id.into()).or_default();
            *known = (known.0.max(coats), known.1.max(radius));
        }
    }
}

/// How large the parts of a drawing are in one view.
#[derive(Default)]
pub struct Extents {
    pub bitmaps: BitmapShares,
    /// How far the farthest shape reaches, in widths or heights of the view.
    pub reach: f32,
}

/// Fails if a view of the tree would cost too much to draw, and otherwise returns how large its parts show. The last
/// argument is the view's left, top, width and height.
pub fn check_painting(
    tree: &Tree,
    filters: &FilterWeights,
    [left, top, width, height]: [f32; 4],
) -> Result<Extents, Problem> {
    let to_view = Transform::from_scale(1.0 / width, 1.0 / height).pre_translate(-left, -top);
    let mut meter = CostMeter { filters, coats: 0.0, extents: Extents::default() };
    meter.group(tree.root(), to_view, Canvas { area: 1.0, in_memory: 0.0 })?;
    if meter.extents.reach > limits::SVG_REACH { Err(far_outside()) } else { Ok(meter.extents) }
}

/// The surface that is being drawn on. Its areas are multiples of the whole picture's.
#[derive(Clone, Copy)]
struct Canvas {
    area: f32,
    /// The total area of the layers and tiles that are in memory.
    in_memory: f32,
}

impl Canvas {
    fn with_layer(self, area: f32, buffers: f32) -> Result<Canvas, Problem> {
        let canvas = Canvas { area, in_memory: self.in_memory + area * buffers };
        if canvas.in_memory <= limits::SVG_LAYERS {
            Ok(canvas)
        } else {
            Err(too_costly("a pattern or a filter is far larger than the drawing, or too many lie inside one another"))
        }
    }
}

/// Walks a tree as resvg would draw it, and adds up the cost.
struct CostMeter<'a> {
    filters: &'a FilterWeights,
    coats: f32,
    extents: Extents,
}

fn area(rect: Option<Rect>, to_view: Transform) -> f32 {
    rect.and_then(|rect| rect.transform(to_view)).map_or(0.0, |rect| rect.width() * rect.height())
}

/// Returns how far a path and its stroke reach from the view's corner, in widths or heights of the view.
fn reach(path: &usvg::Path, to_view: Transform) -> f32 {
    let half_stroke = path.stroke().map_or(0.0, |stroke| stroke.width().get() / 2.0);
    // tiny-skia leaves out a path whose bounds are not finite.
    let bounds = path.data().bounds().outset(half_stroke, half_stroke).and_then(|bounds| bounds.transform(to_view));
    bounds.map_or(0.0, |rect| (-rect.left()).max(-rect.top()).max(rect.right()).max(rect.bottom()))
}

impl CostMeter<'_> {
    fn spend(&mut self, coats: f32) -> Result<(), Problem> {
        self.coats += NODE_COST + coats;
        if self.coats <= limits::SVG_OVERDRAW {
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
                _ => canvas.with_layer(own.min(MAX_LAYER_AREA), FILTER_BUFFERS)?,
            };
            let weight = |filter: &std::sync::Arc<usvg::filter::Filter>| {
                let (coats, radius) = self.filters.0.get(filter.id()).copied().unwrap_or_default();
                coats.max(FILTER_STEP_COST) + NEIGHBOR_COST * radius * to_view.get_scale().0 * TYPICAL_SIDE_PIXELS
            };
            self.spend(canvas.area * (LAYER_COST + group.filters().iter().map(weight).sum::<f32>()))?;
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
            self.spend(canvas.area * LAYER_COST)?;
            self.group(root, to_view, canvas.with_layer(canvas.area, 1.0)?)?;
        }
        // Even an empty group costs as much as any node.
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
            self.spend(canvas.area * LAYER_COST)?;
            return self.group(tree.root(), to_view, canvas.with_layer(canvas.area, 1.0)?);
        }
        let (across, down) = to_view.get_scale();
        // On the first reading, each bitmap is a placeholder that ends in its id.
        if let ImageKind::PNG(placeholder) = image.kind()
            && let Some(id) = placeholder.last_chunk()
        {
            let known = self.extents.bitmaps.entry(u64::from_le_bytes(*id)).or_default();
            *known = [known[0].max(across), known[1].max(down)];
        }
        // Each copy is decoded whole, however little of it shows.
        let size = image.size();
        let decoded = size.width() * size.height() * across.max(down).min(1.0 / TYPICAL_SIDE_PIXELS).powi(2);
        self.spend(decoded + area(size.to_rect(0.0, 0.0), to_view).min(canvas.area) * SHADER_COST)
    }

    fn path(&mut self, path: &usvg::Path, to_view: Transform, canvas: Canvas) -> Result<(), Problem> {
        self.extents.reach = self.extents.reach.max(reach(path, to_view));
        let length = || path.data().points().windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
        let dashes = path
            .stroke()
            .and_then(|stroke| stroke.dasharray())
            .map_or(0.0, |dash| length() * dash.len() as f32 / dash.iter().sum::<f32>());
        self.spend(SEGMENT_COST * (path.data().len() as f32 + dashes))?;
        let fill = path.fill().map(|fill| (fill.paint(), area(path.bounding_box(), to_view)));
        let (across, down) = to_view.get_scale();
        let stroke = path
            .stroke()
            .map(|stroke| (stroke.paint(), (length() + stroke.width().get()) * stroke.width().get() * across * down));
        for (paint, covered) in fill.into_iter().chain(stroke) {
            self.spend(covered.min(canvas.area) * if matches!(paint, Paint::Color(_)) { 1.0 } else { SHADER_COST })?;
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
