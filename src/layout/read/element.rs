//! A layout and its elements, checked as far as they can be without a card.

use indexmap::IndexMap;

use super::inherit::{LikeResolver, layout_key, resolve_extends};
use super::key::{Formula, Key};
use super::keys::Keys;
use super::parse;
use super::parse::{Arrangement, Fit, Shape};
use super::raw::{RawElement, RawLayout};
use crate::base::message::{Message, message};
use crate::base::problem::{Located, Place, Problem};
use crate::base::report::Report;
use crate::deck::field::Field;
use crate::draw::lengths::{WrittenSize, piece_size};
use crate::layout::expression::{Expression, INDEX, Input, Template};

/// The name of a loop's variable, unless `as` gives another.
pub const ITEM: &str = "item";

pub struct Element {
    /// The element's name after those of its ancestors, such as `hearts.heart`.
    pub name: String,
    pub place: Place,
    pub keys: Keys,
    pub when: Option<Located<Formula>>,
    pub each: Option<Located<Formula>>,
    /// The name by which the children read each item of `each`.
    pub item_name: String,
    /// The element is a separator, which goes between the items of its parent.
    pub is_between: bool,
    pub text: Option<Located<Template>>,
    pub image: Option<Located<Template>>,
    pub children: Vec<Element>,
    /// One of the element's own keys calls `random`.
    pub is_random: bool,
    /// Each key as it is written, here or in what the element inherits from. The layout's root lists its `background`
    /// as an `image`.
    pub written: IndexMap<String, Located<Field>>,
}

pub struct Layout {
    /// The size of the card that the layout's lengths are written for, if that is not the deck's size.
    pub size: Option<WrittenSize>,
    /// A color, or a picture's path.
    pub background: Option<Located<Formula>>,
    /// The name of the layout that this one extends.
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub base: Option<String>,
    /// A nameless element whose children are the layout's elements.
    pub root: Element,
    /// The names that the layout reads, apart from loop variables.
    pub names: Vec<String>,
}

/// A name that an expression reads and that is not a loop variable, with the place that reads it.
pub type Use<'a> = (&'a Input, &'a Place);

impl Layout {
    /// Resolves `extends` and `like`, and parses every key. `all` are the project's layouts, by their keys. Returns
    /// `None` if the layout cannot be resolved.
    pub fn new(layout: &RawLayout, all: &IndexMap<String, Option<RawLayout>>, report: &Report) -> Option<Layout> {
        let mut raw = report.keep(LikeResolver::resolve(&resolve_extends(layout, all, report)?))?;
        let top_keys = std::mem::take(&mut raw.keys);
        let size = |text: &Field| {
            piece_size(&text.to_string()).map_err(|why| {
                let message = message!("bad-card-size", "this is not a card size");
                Problem::new(message, why)
            })
        };
        let layout = Layout {
            names: Vec::new(),
            base: layout.0.keys.get("extends").map(|name| layout_key(&name.value.to_string())),
            size: parsed(top_keys.get("size"), size, report).map(|size| size.value),
            background: parsed(top_keys.get("background"), Formula::parse, report),
            root: Element {
                written: top_keys
                    .get("background")
                    .map(|written| ("image".into(), written.clone()))
                    .into_iter()
                    .collect(),
                ..Element::new(String::new(), &raw, report)
            },
        };
        Some(Layout { names: layout.uses().iter().map(|(input, _)| input.name().into()).collect(), ..layout })
    }

    /// Returns every name that the layout reads, apart from loop variables.
    pub fn uses(&self) -> Vec<Use<'_>> {
        self.uses_unless(&|_| false)
    }

    /// Returns the names that the layout reads, but skips each element for whose `when` `never_holds` is true. The
    /// names in that `when` itself still count.
    pub fn uses_unless(&self, never_holds: &dyn Fn(&Formula) -> bool) -> Vec<Use<'_>> {
        let mut uses: Vec<Use> = self.background.iter().flat_map(formula_uses).collect();
        self.root.add_uses(&[], never_holds, &mut uses);
        uses
    }
}

/// Parses a key's value, and keeps its place. Returns `None` if the key is absent, or after reporting a bad value.
fn parsed<T>(
    written: Option<&Located<Field>>,
    parse: impl Fn(&Field) -> Result<T, Problem>,
    report: &Report,
) -> Option<Located<T>> {
    let Located { value, place } = written?;
    report.keep(parse(value).map(|value| Located { value, place: place.clone() }).map_err(|problem| problem.at(place)))
}

fn formula_uses(formula: &Located<Formula>) -> impl Iterator<Item = Use<'_>> {
    formula.value.inputs().into_iter().map(|input| (input, &formula.place))
}

impl Element {
    fn new(name: String, raw: &RawElement, report: &Report) -> Element {
        let template = |key: &str| {
            let written = raw.keys.get(key).filter(|written| !written.value.is_blank());
            parsed(written, |text| Template::parse(&text.to_string()), report)
        };
        let child = |(child_name, child): (&String, &RawElement)| {
            Element::new(
                if name.is_empty() { child_name.clone() } else { format!("{name}.{child_name}") },
                child,
                report,
            )
        };
        let mut element = Element {
            is_random: false,
            place: raw.place.clone(),
            keys: Keys::read(|key| raw.keys.get(key), report),
            when: parsed(raw.keys.get("when"), Formula::parse_expression, report),
            each: parsed(raw.keys.get("each"), Formula::parse_expression, report),
            item_name: parsed(raw.keys.get("as"), item_name, report).map_or(ITEM.into(), |name| name.value),
            is_between: parsed(raw.keys.get("between"), parse::flag, report).is_some_and(|between| between.value),
            text: template("text"),
            image: template("image"),
            children: raw.children.iter().map(child).collect(),
            written: raw.keys.clone(),
            name,
        };
        element.check_box_conflicts(report);
        element.check_structure(report);
        element.check_ineffective_keys(report);
        let is_random = element.own_uses().any(|(input, _)| input.is_random());
        element.is_random = is_random;
        element
    }

    /// Returns where a key is written, or else the place of the element's heading.
    pub fn place_of(&self, key: &str) -> &Place {
        self.written.get(key).map_or(&self.place, |written| &written.place)
    }

    /// Returns where the first key of the element's box is written, or else the place of its heading.
    pub fn place_of_box(&self) -> &Place {
        self.written.iter().find(|(key, _)| key.starts_with("box.")).map_or(&self.place, |(_, written)| &written.place)
    }

    /// Reports a box that fixes both of its edges and its extent along one axis.
    fn check_box_conflicts(&self, report: &Report) {
        let Keys { left, right, width, top, bottom, height, .. } = &self.keys;
        let axes =
            [(["left", "right", "width"], [left, right, width]), (["top", "bottom", "height"], [top, bottom, height])];
        for ([start, end, extent], keys) in axes {
            if keys.into_iter().all(|key| matches!(key, Key::Fixed(_))) {
                let message = message!(
                    "overdetermined-box",
                    "this box has `{start}`, `{end}` and `{extent}`",
                    start,
                    end,
                    extent
                );
                let problem = Problem::new(message, "any two settle it, so remove one");
                report.add(problem.at(self.place_of(&format!("box.{extent}"))));
            }
        }
    }

    /// Reports keys that lack the children or the other keys that they need, and warns of some likely mistakes.
    fn check_structure(&self, report: &Report) {
        let has = |key: &str| self.written.contains_key(key);
        let report_at =
            |key: &str, message: Message, hint: String| report.add(Problem::new(message, hint).at(self.place_of(key)));
        for key in ["each", "arrange"].into_iter().filter(|key| has(key) && self.children.is_empty()) {
            let hint = format!("put what is to be drawn in a child, under a line like [{}.item]", self.name);
            report_at(
                key,
                message!("key-needs-children", "`{key}` works on an element's children, and this one has none", key),
                hint,
            );
        }
        for template in self.text.iter().chain(&self.image) {
            if let Some(name) = template.value.single_braces() {
                let hint = format!("for a field, write {{{{ {} }}}}", name.trim());
                let message = message!("single-braces", "`{{{name}}}` is printed as it is", name);
                report.add(Problem::warning(message, hint).at(&template.place));
            }
        }
        for child in self.children.iter().skip(1).filter(|child| child.name == "background") {
            let hint = "move it to the top, or write `background = \"...\"` above the first element";
            let message = message!("late-background", "`background` is drawn over the elements before it");
            report.add(Problem::warning(message, hint).at(&child.place));
        }
        if has("as") && !has("each") {
            report_at(
                "as",
                message!("as-without-each", "`as` names the items of `each`, and this element has none"),
                "add a line like: each = \"range(3)\"".into(),
            );
        }
        if matches!(self.keys.arrange, Key::Fixed(Arrangement::Slots)) && !has("each") {
            report_at(
                "arrange",
                message!("slots-without-places", "slots need a list of places"),
                "add a line like: each = [[0.5, 0.25], [0.5, 0.75]]".into(),
            );
        }
        let has_gaps =
            matches!(self.keys.arrange, Key::Fixed(Arrangement::Row | Arrangement::Column) | Key::Computed(..));
        for child in self.children.iter().filter(|child| child.is_between && !has_gaps) {
            let hint = "give its parent a line like: arrange = \"row\"";
            let message = message!("between-outside-row", "`between` works only in a row or a column");
            report.add(Problem::new(message, hint).at(child.place_of("between")));
        }
    }

    /// Warns of keys that do nothing without another key.
    fn check_ineffective_keys(&self, report: &Report) {
        let has = |key: &str| self.written.contains_key(key);
        let may_cover = matches!(self.keys.fit, Key::Fixed(Fit::Cover) | Key::Computed(..));
        let may_be_path = matches!(self.keys.shape, Key::Fixed(Shape::Path(_)) | Key::Computed(..));
        let needs = [
            ("focus", may_cover, "fit = \"cover\""),
            ("zoom", may_cover, "fit = \"cover\""),
            ("frame", has("frames"), "frames = [8, 2]"),
            ("view", may_be_path, "shape = \"M0 0 L100 0 L50 80 Z\""),
            ("outline-width", has("outline"), "outline = \"white\""),
        ];
        for (key, _, line) in needs.into_iter().filter(|(key, is_met, _)| has(key) && !is_met) {
            let message = message!("key-without-effect", "`{key}` does nothing here", key);
            report.add(Problem::warning(message, format!("it needs a line like: {line}")).at(self.place_of(key)));
        }
    }

    /// Returns the names that the element's own keys read, loop variables included.
    fn own_uses(&self) -> impl Iterator<Item = Use<'_>> {
        let formulas = self.keys.formulas().chain(&self.when).chain(&self.each).flat_map(formula_uses);
        let templates = self.text.iter().chain(&self.image);
        formulas.chain(templates.flat_map(|template| template.value.inputs().map(|input| (input, &template.place))))
    }

    /// Adds the names that the element and its descendants read. `loop_names` are the variables of the loops around it.
    fn add_uses<'a>(&'a self, loop_names: &[&str], never_holds: &dyn Fn(&Formula) -> bool, uses: &mut Vec<Use<'a>>) {
        let is_loop_variable =
            |input: &Input| matches!(input, Input::Name(name) if loop_names.contains(&name.as_str()));
        if let Some(when) = &self.when
            && !when.value.inputs().into_iter().any(is_loop_variable)
            && never_holds(&when.value)
        {
            uses.extend(formula_uses(when));
            return;
        }
        uses.extend(self.own_uses().filter(|(input, _)| !is_loop_variable(input)));
        let mut inner_names = loop_names.to_vec();
        if self.written.contains_key("each") {
            inner_names.extend([self.item_name.as_str(), INDEX]);
        }
        for child in &self.children {
            child.add_uses(&inner_names, never_holds, uses);
        }
    }
}

fn item_name(written: &Field) -> Result<String, Problem> {
    let name = written.to_string();
    if Expression::is_name(&name) {
        Ok(name)
    } else {
        Err(Problem::new(message!("bad-name", "`{name}` is not a name", name), "use one word, like \"icon\""))
    }
}
