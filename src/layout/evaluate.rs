//! Computes every element's values for one card.

use std::sync::Arc;

use super::conditions::is_true;
use super::emphasized_cells::{extract_cells, restore_cells};
use super::expression::{INDEX, Scope, Template, too_many_items};
use super::letters::missing_letters;
use super::markup::unclosed_mark;
use super::read::coloring::{coloring, is_gradient};
use super::read::effects::LETTER_SPACINGS;
use super::read::parse::{Fit, Shape};
use super::read::{Element, Formula, Layout, Values, parse};
use super::surface::Surface;
use super::text_settings::TextSettings;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem};
use crate::deck::field::Field;
use crate::deck::row::{Origin, blamed};
use crate::draw::art::{Art, Frame, Variant};
use crate::draw::text::{Emphasis, Paragraph, RichText, Span, Typesetting};
use crate::draw::units::{Mm, POINTS_PER_MM, Rect};

const DEFAULT_FONT_SIZE: Mm = Mm(10.0 / POINTS_PER_MM);
/// Text may shrink to this size, unless its element sets `smallest`.
const DEFAULT_SMALLEST: Mm = Mm(6.0 / POINTS_PER_MM);

/// An element with its values for one card.
pub struct Node<'a> {
    pub element: &'a Element,
    pub values: Values,
    pub text: Option<NodeText<'a>>,
    /// A picture that cannot be read is an `Err` with its path, which the placeholder shows.
    pub image: Option<Result<Arc<Art>, String>>,
    /// There is one entry for each item of `each`. Without `each`, there is one for each child that is shown.
    pub entries: Vec<Entry<'a>>,
}

/// An element's text, shaped but not yet broken into lines.
pub struct NodeText<'a> {
    pub paragraph: Paragraph,
    /// How many characters the text counts toward the card's limit.
    pub characters: usize,
    /// The font size as the layout gives it, before any scaling.
    pub size: Mm,
    /// The size below which the text counts as overflowing. It does not scale with the card.
    pub smallest: Mm,
    /// The cell that most of the text comes from.
    pub origin: Option<&'a Origin>,
    /// The text has letters that no font has.
    pub lacks_letters: bool,
    /// Black icons take the text's color, unless `icon-color` says otherwise.
    pub colors_icons: bool,
}

/// The children that are arranged as one unit: all those for one item of `each`, or else a single child.
pub struct Entry<'a> {
    /// The item of `each`. It is blank if the parent has no `each`.
    pub item: Field,
    /// The `between` children that separate this entry from the previous one.
    pub before: Vec<Node<'a>>,
    pub nodes: Vec<Node<'a>>,
}

/// Turns elements into nodes for one side of a card.
pub struct Evaluator<'a> {
    pub surface: &'a Surface<'a>,
    pub text_settings: &'a TextSettings,
    /// The component's setting, which an element's `markup` key overrides.
    pub has_markup: bool,
}

impl<'a> Evaluator<'a> {
    /// Returns the value, or notes the problem at `place` and returns `None`.
    fn keep<T>(&self, result: Result<T, Problem>, place: &Place) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.surface.note(problem.at(place));
                None
            }
        }
    }

    /// Evaluates an element and its children. Returns `None` if the element is left out of this card.
    pub fn node(&self, element: &'a Element, scope: &Scope<'a>) -> Option<Node<'a>> {
        if !self.surface.count_element(element) {
            return None;
        }
        let scope = &*scope.with_random_step(&element.name, element.is_random);
        if !self.when_holds(element, scope) {
            return None;
        }
        let text_parts = self.template_parts(&element.text, scope);
        let image_parts = self.template_parts(&element.image, scope);
        // An element is left out if it computes its text or its image, and all that it computes is blank.
        let is_computed =
            |template: &Option<Located<Template>>| template.as_ref().is_some_and(|template| !template.value.is_fixed());
        let computes_text = is_computed(&element.text);
        let computes_image = is_computed(&element.image);
        let has_computed_content = computes_text && text_parts.is_some() || computes_image && image_parts.is_some();
        if (computes_text || computes_image) && !has_computed_content {
            return None;
        }
        let mut values = element.keys.evaluate(scope, &|problem| self.surface.note(problem));
        values.view = self.keep(checked_view(&values), element.place_of("view")).flatten();
        let text = match (text_parts, &element.text) {
            (Some(parts), Some(template)) => self.text(&parts, template, element, &values, scope),
            _ => None,
        };
        let image = match (image_parts, &element.image) {
            (Some(parts), Some(template)) => {
                let origin = scope.origin(template.value.inputs(), |field| !field.is_blank());
                let frame = self.keep(sprite_frame(element, &values, scope), element.place_of("frame")).flatten();
                Some(self.image(parts.iter().map(Field::to_string).collect(), &values, frame, origin, &template.place))
            }
            _ => None,
        };
        let entries = self.entries(element, scope);
        Some(Node { element, values, text, image, entries })
    }

    /// Returns whether an element has no `when`, or a true one. A `when` that fails is noted, and counts as false.
    fn when_holds(&self, element: &Element, scope: &Scope) -> bool {
        let Some(when) = &element.when else { return true };
        let result = when.value.evaluate(&scope.with_random_step("when", element.is_random));
        let Some(value) = self.keep(result, &when.place) else { return false };
        if !is_true(&value) {
            return false;
        }
        if parse::flag(&value).is_ok_and(|flag| !flag) {
            self.surface.note(text_as_condition(&when.value, &value).at(&when.place));
        }
        true
    }

    /// Evaluates an element's `text` or `image`. Returns `None` if that key is absent, fails, or comes out blank.
    fn template_parts(&self, template: &Option<Located<Template>>, scope: &Scope) -> Option<Vec<Field>> {
        let template = template.as_ref()?;
        self.keep(template.value.parts(scope), &template.place).filter(|parts| !parts.is_empty())
    }

    /// Returns the layout's background as a node that fills the card.
    pub fn background(&self, layout: &'a Layout, scope: &Scope<'a>) -> Option<Node<'a>> {
        let Located { value: formula, place } = layout.background.as_ref()?;
        let value = self.keep(formula.evaluate(scope), place).filter(|value| !value.is_blank())?;
        let mut node =
            Node { element: &layout.root, values: Values::default(), text: None, image: None, entries: Vec::new() };
        let is_picture_path = value.to_string().contains(['/', '\\']) && !is_gradient(&value.to_string());
        if is_picture_path {
            node.values.fit = Some(Fit::Cover);
            let origin = scope.origin(formula.inputs().into_iter(), |field| !field.is_blank());
            node.image = Some(self.image(value.to_string(), &node.values, None, origin, place));
        } else {
            node.values.fill = self.keep(coloring(&value).map_err(|problem| formula.blame(problem, scope)), place);
        }
        Some(node)
    }

    /// Loads a picture. If that fails, notes the problem and returns the path as the error.
    fn image(
        &self,
        path: String,
        values: &Values,
        frame: Option<Frame>,
        origin: Option<&Origin>,
        place: &Place,
    ) -> Result<Arc<Art>, String> {
        let art = self.surface.assets.pictures.variant(
            &path,
            values.cutout == Some(true),
            Variant {
                frame,
                current_color: values.given_icon_color(),
                inside: values.icon_fill.filter(|fill| fill.opacity > 0.0).map(|fill| fill.rgb),
            },
        );
        if let Ok(art) = &art {
            for warning in &art.warnings {
                self.surface.job.note(warning.clone(), None);
            }
        }
        self.keep(art.map_err(|problem| blamed(problem, origin)), place).ok_or(path)
    }

    /// Applies `[replace]` and markup to a text's parts, and shapes the result. Returns `None` if the card is over its
    /// limit of characters.
    fn text(
        &self,
        parts: &[Field],
        template: &Located<Template>,
        element: &Element,
        values: &Values,
        scope: &Scope<'a>,
    ) -> Option<NodeText<'a>> {
        let assets = self.surface.assets;
        let length = |field: &Field| field.to_string().chars().count();
        let longest = template.value.inputs().map(|input| length(&scope.get(input))).max();
        let origin = scope.origin(template.value.inputs(), |field| Some(length(field)) == longest);
        let written: usize = parts.iter().map(length).sum();
        if !self.surface.count_text(written, origin, &template.place) {
            return None;
        }
        // With this many bytes, a text is over the limit in any script, so replacing can stop there.
        let mut byte_budget = (limits::CARD_CHARACTERS + 1) * char::MAX_LEN_UTF8;
        let (around, cells) = extract_cells(parts);
        let replaced = self.replaced(&around, values, &mut byte_budget);
        let cells: Vec<RichText> = cells.iter().map(|cell| self.replaced(cell, values, &mut byte_budget)).collect();
        let counts = cells.iter().chain([&replaced]).map(|text| text.to_string().chars().count());
        let characters = counts.sum::<usize>().max(written);
        if !self.surface.count_text(characters - written, origin, &template.place) {
            return None;
        }

        let has_markup = values.markup.unwrap_or(self.has_markup);
        if has_markup
            && self.surface.job.is_check
            && let Some(problem) = unclosed_mark(&replaced)
            && let Some(cell) = scope.origin(template.value.inputs(), |field| field.to_string().contains('*'))
        {
            self.surface.note(cell.blame(problem).at(&template.place));
        }
        let read_markup = |text: &RichText| {
            if has_markup { self.text_settings.marked_up(text, &assets.pictures) } else { text.clone() }
        };
        let text = restore_cells(&replaced, &cells, &read_markup);

        let named_fonts =
            values.font.as_ref().and_then(|name| self.keep(assets.fonts_for(name), element.place_of("font")));
        let fonts = named_fonts.as_ref().unwrap_or(&assets.fonts);
        let missing = missing_letters(fonts, &text.to_string());
        let lacks_letters = missing.is_some();
        if let Some((problem, first)) = missing {
            let origin = scope.origin(template.value.inputs(), |field| field.to_string().contains(first));
            self.surface.note(blamed(problem, origin).at(&template.place));
        }

        let emphasis = Emphasis { bold: values.bold == Some(true), italic: values.italic == Some(true) };
        let size = values.font_size.unwrap_or(DEFAULT_FONT_SIZE);
        let spacing = values.letter_spacing.map_or(0.0, |spacing| spacing.resolve(size, 1.0) / size);
        let letter_spacing = spacing.clamp(LETTER_SPACINGS.start() / 100.0, LETTER_SPACINGS.end() / 100.0);
        let hyphenation = match values.hyphenate {
            Some(true) => self.keep(self.text_settings.hyphenation(), element.place_of("hyphenate")),
            _ => None,
        };
        let mut paragraph = Paragraph::typeset(fonts, &text, Typesetting { emphasis, letter_spacing, hyphenation });
        paragraph.line_height = values.line_height.unwrap_or(paragraph.line_height);
        let smallest = values.smallest.unwrap_or(DEFAULT_SMALLEST).min(size);
        Some(NodeText {
            paragraph,
            characters,
            size,
            smallest,
            origin,
            lacks_letters,
            colors_icons: self.text_settings.colors_icons,
        })
    }

    /// Applies `[replace]`, unless the element turns it off. The output's length is taken from `byte_budget`.
    fn replaced(&self, text: &RichText, values: &Values, byte_budget: &mut usize) -> RichText {
        let mut replaced = RichText::default();
        for span in text.spans() {
            let mut add = |text: &str, emphasis| match values.replace {
                Some(false) => replaced.push_emphasized(text, emphasis),
                _ => replaced.push_emphasized(&self.text_settings.replacements.apply(text, byte_budget), emphasis),
            };
            match span {
                Span::Text(text, emphasis) if self.has_markup || values.markup == Some(true) => add(text, *emphasis),
                Span::Text(text, emphasis) => add(&without_blank_lines(text), *emphasis),
                Span::Icon(icon) => replaced.push_icon(icon.clone()),
            }
        }
        replaced
    }

    /// Evaluates an element's children, once for each item of its `each` if it has that key.
    fn entries(&self, element: &'a Element, scope: &Scope<'a>) -> Vec<Entry<'a>> {
        let child_nodes = |scope: &Scope<'a>, is_between: bool| -> Vec<Node<'a>> {
            let children = element.children.iter().filter(|child| child.is_between == is_between);
            children.filter_map(|child| self.node(child, scope)).collect()
        };
        let mut entries: Vec<Entry> = Vec::new();
        let mut add_entry = |item: Field, nodes: Vec<Node<'a>>, scope: &Scope<'a>| {
            let has_neighbor = !nodes.is_empty() && entries.iter().any(|entry| !entry.nodes.is_empty());
            let before = if has_neighbor { child_nodes(scope, true) } else { Vec::new() };
            entries.push(Entry { item, before, nodes });
        };
        let Some(each) = &element.each else {
            for node in child_nodes(scope, false) {
                add_entry(Field::Blank, vec![node], scope);
            }
            return entries;
        };
        let items =
            each.value.evaluate(&scope.with_random_step("each", element.is_random)).and_then(|list| match list {
                Field::Number { .. } | Field::Flag(_) | Field::Truth { .. } => Err(not_a_list(&each.value)),
                list => items_of(&list).map_err(|problem| each.value.blame(problem, scope)),
            });
        let Some(items) = self.keep(items, &each.place) else { return entries };
        for (index, item) in items.into_iter().enumerate() {
            if self.surface.is_over_limit() {
                break;
            }
            let mut inner = scope.clone();
            inner.loop_names.extend([(element.item_name.as_str(), item.clone()), (INDEX, Field::whole(index as u64))]);
            add_entry(item, child_nodes(&inner, false), &inner);
        }
        entries
    }
}

/// Returns the frame of a sprite sheet that an element shows, or `None` if it has no `frames`.
fn sprite_frame(element: &Element, values: &Values, scope: &Scope) -> Result<Option<Frame>, Problem> {
    let Some([columns, rows]) = values.frames else { return Ok(None) };
    let number = values.frame.unwrap_or(0);
    if number < columns * rows {
        return Ok(Some(Frame { columns, rows, number }));
    }
    let message =
        message!("unknown-frame", "{columns} × {rows} frames have no frame `{number}`", columns, rows, number);
    let problem = Problem::new(message, format!("frames count from 0 to {}, row by row", columns * rows - 1));
    Err(match element.keys.frame.formula() {
        Some(formula) => formula.value.blame(problem, scope),
        None => problem,
    })
}

/// Returns the `view` of an element whose shape is a path. The path may leave its view, but by no more than the view's
/// own size.
fn checked_view(values: &Values) -> Result<Option<Rect>, Problem> {
    let (Some(view), Some(Shape::Path(path))) = (values.view, &values.shape) else { return Ok(None) };
    if Rect::around(view.center(), view.size() * 3.0).contains(path.bounds()) {
        return Ok(Some(view));
    }
    let message = message!("path-outside-view", "this element's path lies far outside its `view`");
    Err(Problem::new(message, "give the width and the height that the path was drawn in, as in its SVG's viewBox"))
}

/// Returns the warning for a `when` whose value is a text such as `No`. That text may be a card's name, so it counts as
/// true.
fn text_as_condition(when: &Formula, value: &Field) -> Problem {
    let name = when.inputs().first().map_or("rare", |input| input.name());
    let hint = format!(
        "to leave this out there, write: when = \"{name} | lower == 'yes'\"; to keep it: when = \"{name} is not none\""
    );
    Problem::warning(message!("text-as-condition", "`{value}` is text, and `when` takes any text as true", value), hint)
}

/// Removes the blank lines inside a text, as format 1 does, which has no markup. The first and the last line stay,
/// because they may continue in another span.
fn without_blank_lines(text: &str) -> String {
    let last = text.matches('\n').count();
    let kept =
        text.split('\n').enumerate().filter(|&(number, line)| number == 0 || number == last || !line.trim().is_empty());
    kept.map(|(_, line)| line).collect::<Vec<_>>().join("\n")
}

/// Returns the error for an `each` that is a number or a truth value. It blames the layout, not each card's cell.
fn not_a_list(each: &Formula) -> Problem {
    let name = each.inputs().first().map_or("3", |input| input.name());
    let message = message!("each-needs-list", "`each` needs a list");
    Problem::new(message, format!("to repeat something that often, write: each = \"range({name})\""))
}

/// Returns what `each` loops over: a list's items, a record's keys, or the separated parts of a text.
fn items_of(list: &Field) -> Result<Vec<Field>, Problem> {
    let items: Vec<Field> = match list {
        Field::Record(record) => record.keys().map(Field::text).collect(),
        // A cell lists things with commas between them.
        Field::Text(_) | Field::Emphasized(_) => list
            .to_string()
            .split([',', ';', '\n'])
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(Field::text)
            .collect(),
        _ => list.items().to_vec(),
    };
    if items.len() > limits::ITEMS {
        return Err(too_many_items(items.len()));
    }
    Ok(items)
}
