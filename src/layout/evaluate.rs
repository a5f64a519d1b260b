//! Works out every element's values for one card.

use std::sync::Arc;

use super::conditions::is_true;
use super::emphasized_cells::{put_back, set_aside};
use super::expression::{INDEX, Scope, Template, too_many_items};
use super::letters::missing_letters;
use super::markup::unclosed_mark;
use super::read::coloring::{coloring, is_gradient};
use super::read::effects::LETTER_SPACINGS;
use super::read::parse::{Fit, Shape};
use super::read::{Element, Formula, Layout, Values, parse};
use super::surface::Surface;
use super::wording::Wording;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem};
use crate::deck::field::Field;
use crate::deck::row::{Origin, blamed};
use crate::draw::art::{Art, Frame, Variant};
use crate::draw::text::{Emphasis, Paragraph, RichText, Span, Typesetting};
use crate::draw::units::{Mm, POINTS_PER_MM, Rect};

const DEFAULT_FONT_SIZE: Mm = Mm(10.0 / POINTS_PER_MM);
const DEFAULT_SMALLEST: Mm = Mm(6.0 / POINTS_PER_MM);

/// An element as it is on one card.
pub struct Node<'a> {
    pub element: &'a Element,
    pub values: Values,
    pub text: Option<NodeText<'a>>,
    /// A picture that cannot be read leaves its path.
    pub image: Option<Result<Arc<Art>, String>>,
    /// One for each item of `each`, or else for each child.
    pub entries: Vec<Entry<'a>>,
}

pub struct NodeText<'a> {
    pub paragraph: Paragraph,
    pub characters: usize,
    /// As the layout gives them, before any scaling.
    pub size: Mm,
    pub smallest: Mm,
    /// The cell that most of it comes from.
    pub origin: Option<&'a Origin>,
    pub lacks_letters: bool,
    /// Its black icons take its color, unless `icon-color` says otherwise.
    pub colors_icons: bool,
}

pub struct Entry<'a> {
    pub item: Field,
    /// What stands between it and the entry before it.
    pub before: Vec<Node<'a>>,
    pub nodes: Vec<Node<'a>>,
}

pub struct Evaluator<'a> {
    pub surface: &'a Surface<'a>,
    pub wording: &'a Wording,
    pub has_markup: bool,
}

impl<'a> Evaluator<'a> {
    fn keep<T>(&self, result: Result<T, Problem>, place: &Place) -> Option<T> {
        result.map_err(|problem| self.surface.note(problem.at(place))).ok()
    }

    /// `None` if the element is left out.
    pub fn node(&self, element: &'a Element, scope: &Scope<'a>) -> Option<Node<'a>> {
        if !self.surface.admit(element) {
            return None;
        }
        let scope = &*scope.rolling_for(&element.name, element.is_random);
        if let Some(when) = &element.when {
            let value = self
                .keep(when.value.evaluate(&scope.rolling_for("when", element.is_random)), &when.place)
                .filter(is_true)?;
            if parse::flag(&value).is_ok_and(|flag| !flag) {
                self.surface.note(says_no(&when.value, &value).at(&when.place));
            }
        }
        let contents = [&element.text, &element.image];
        let [text, image] = contents.map(|content| {
            content
                .as_ref()
                .and_then(|content| self.keep(content.value.parts(scope), &content.place))
                .filter(|parts| !parts.is_empty())
        });
        let computed = contents
            .into_iter()
            .zip([&text, &image])
            .filter(|(content, _)| content.as_ref().is_some_and(|content| !content.value.is_fixed()));
        if computed.map(|(_, parts)| parts.is_some()).reduce(|a, b| a || b) == Some(false) {
            return None;
        }
        let mut values = element.keys.evaluate(scope, &|problem| self.surface.note(problem));
        values.view = self.keep(checked_view(&values), element.place_of("view")).flatten();
        Some(Node {
            text: text
                .zip(element.text.as_ref())
                .and_then(|(parts, template)| self.text(&parts, template, element, &values, scope)),
            image: image.zip(element.image.as_ref()).map(|(parts, template)| {
                let origin = scope.origin(template.value.inputs(), |field| !field.is_blank());
                let frame = self.keep(frame(element, &values, scope), element.place_of("frame")).flatten();
                self.image(parts.iter().map(Field::to_string).collect(), &values, frame, origin, &template.place)
            }),
            entries: self.entries(element, scope),
            values,
            element,
        })
    }

    /// The layout's background, as an element that fills the card.
    pub fn background(&self, layout: &'a Layout, scope: &Scope<'a>) -> Option<Node<'a>> {
        let Located { value: formula, place } = layout.background.as_ref()?;
        let value = self.keep(formula.evaluate(scope), place).filter(|value| !value.is_blank())?;
        let mut node =
            Node { element: &layout.root, values: Values::default(), text: None, image: None, entries: Vec::new() };
        if value.to_string().contains(['/', '\\']) && !is_gradient(&value.to_string()) {
            node.values.fit = Some(Fit::Cover);
            let origin = scope.origin(formula.inputs().into_iter(), |field| !field.is_blank());
            node.image = Some(self.image(value.to_string(), &node.values, None, origin, place));
        } else {
            node.values.fill = self.keep(coloring(&value).map_err(|problem| formula.blame(problem, scope)), place);
        }
        Some(node)
    }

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
        art.iter().flat_map(|art| &art.warnings).for_each(|warning| self.surface.job.note(warning.clone(), None));
        self.keep(art.map_err(|problem| blamed(problem, origin)), place).ok_or(path)
    }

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
        self.surface.admit_text(written, origin, &template.place)?;
        // With so many bytes, a text is over the limit in any script, and is refused.
        let mut room = (limits::CARD_CHARACTERS + 1) * char::MAX_LEN_UTF8;
        let (around, cells) = set_aside(parts);
        let replaced = self.replaced(&around, values, &mut room);
        let cells: Vec<RichText> = cells.iter().map(|cell| self.replaced(cell, values, &mut room)).collect();
        let counts = cells.iter().chain([&replaced]).map(|text| text.to_string().chars().count());
        let characters = counts.sum::<usize>().max(written);
        self.surface.admit_text(characters - written, origin, &template.place)?;
        let has_markup = values.markup.unwrap_or(self.has_markup);
        if let Some(problem) = (has_markup && self.surface.job.is_check).then(|| unclosed_mark(&replaced)).flatten()
            && let Some(cell) = scope.origin(template.value.inputs(), |field| field.to_string().contains('*'))
        {
            self.surface.note(cell.blame(problem).at(&template.place));
        }
        let read_markup =
            |text: &RichText| if has_markup { self.wording.marked_up(text, &assets.pictures) } else { text.clone() };
        let text = put_back(&replaced, &cells, &read_markup);
        let plain = text.to_string();
        let named = values.font.as_ref().and_then(|name| self.keep(assets.fonts_for(name), element.place_of("font")));
        let fonts = named.as_ref().unwrap_or(&assets.fonts);
        let missing = missing_letters(fonts, &plain).map(|(problem, first)| {
            let origin = scope.origin(template.value.inputs(), |field| field.to_string().contains(first));
            self.surface.note(blamed(problem, origin).at(&template.place));
        });
        let emphasis = Emphasis { bold: values.bold == Some(true), italic: values.italic == Some(true) };
        let size = values.font_size.unwrap_or(DEFAULT_FONT_SIZE);
        let spacing = values.letter_spacing.map_or(0.0, |spacing| spacing.resolve(size, 1.0) / size);
        let letter_spacing = spacing.clamp(LETTER_SPACINGS.start() / 100.0, LETTER_SPACINGS.end() / 100.0);
        let hyphenation = match values.hyphenate {
            Some(true) => self.keep(self.wording.hyphenation(), element.place_of("hyphenate")),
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
            lacks_letters: missing.is_some(),
            colors_icons: self.wording.colors_icons,
        })
    }

    fn replaced(&self, text: &RichText, values: &Values, room: &mut usize) -> RichText {
        let mut replaced = RichText::default();
        for span in text.spans() {
            let mut add = |text: &str, emphasis| match values.replace {
                Some(false) => replaced.push_emphasized(text, emphasis),
                _ => replaced.push_emphasized(&self.wording.replacements.apply(text, room), emphasis),
            };
            match span {
                Span::Text(text, emphasis) if self.has_markup || values.markup == Some(true) => add(text, *emphasis),
                Span::Text(text, emphasis) => add(&without_blank_lines(text), *emphasis),
                Span::Icon(icon) => replaced.push_icon(icon.clone()),
            }
        }
        replaced
    }

    fn entries(&self, element: &'a Element, scope: &Scope<'a>) -> Vec<Entry<'a>> {
        let nodes = |scope: &Scope<'a>, between: bool| -> Vec<Node<'a>> {
            let children = element.children.iter().filter(|child| child.is_between == between);
            children.filter_map(|child| self.node(child, scope)).collect()
        };
        let mut entries: Vec<Entry> = Vec::new();
        let mut add = |item: Field, own: Vec<Node<'a>>, scope: &Scope<'a>| {
            let has_neighbor = !own.is_empty() && entries.iter().any(|entry| !entry.nodes.is_empty());
            entries.push(Entry {
                item,
                before: if has_neighbor { nodes(scope, true) } else { Vec::new() },
                nodes: own,
            });
        };
        let Some(each) = &element.each else {
            nodes(scope, false).into_iter().for_each(|node| add(Field::Blank, vec![node], scope));
            return entries;
        };
        let items = each.value.evaluate(&scope.rolling_for("each", element.is_random)).and_then(|list| match list {
            Field::Number { .. } | Field::Flag(_) | Field::Truth { .. } => Err(not_a_list(&each.value)),
            list => items_of(&list).map_err(|problem| each.value.blame(problem, scope)),
        });
        for (index, item) in
            self.keep(items, &each.place).into_iter().flatten().enumerate().take_while(|_| !self.surface.is_full())
        {
            let mut inner = scope.clone();
            inner.loop_names.extend([(element.item_name.as_str(), item.clone()), (INDEX, Field::whole(index as u64))]);
            add(item, nodes(&inner, false), &inner);
        }
        entries
    }
}

/// The frame of a sprite sheet that an element shows, if its picture is one.
fn frame(element: &Element, values: &Values, scope: &Scope) -> Result<Option<Frame>, Problem> {
    let (Some([columns, rows]), number) = (values.frames, values.frame.unwrap_or(0)) else { return Ok(None) };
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

/// A path may leave its view, but by no more than the view's own size.
fn checked_view(values: &Values) -> Result<Option<Rect>, Problem> {
    let (Some(view), Some(Shape::Path(path))) = (values.view, &values.shape) else { return Ok(None) };
    if Rect::around(view.center(), view.size() * 3.0).contains(path.bounds()) {
        return Ok(Some(view));
    }
    let message = message!("path-outside-view", "this element's path lies far outside its `view`");
    Err(Problem::new(message, "give the width and the height that the path was drawn in, as in its SVG's viewBox"))
}

/// `No` may be a card's name, so it is not taken for false unasked.
fn says_no(when: &Formula, value: &Field) -> Problem {
    let name = when.inputs().first().map_or("rare", |input| input.name());
    let hint = format!(
        "to leave this out there, write: when = \"{name} | lower == 'yes'\"; to keep it: when = \"{name} is not none\""
    );
    Problem::warning(message!("text-as-condition", "`{value}` is text, and `when` takes any text as true", value), hint)
}

/// Format 1 has no markup, and passes over blank lines.
fn without_blank_lines(text: &str) -> String {
    let last = text.matches('\n').count();
    let kept =
        text.split('\n').enumerate().filter(|&(number, line)| number == 0 || number == last || !line.trim().is_empty());
    kept.map(|(_, line)| line).collect::<Vec<_>>().join("\n")
}

/// The layout is at fault here, and not each card's cell.
fn not_a_list(each: &Formula) -> Problem {
    let name = each.inputs().first().map_or("3", |input| input.name());
    let message = message!("each-needs-list", "`each` needs a list");
    Problem::new(message, format!("to repeat something that often, write: each = \"range({name})\""))
}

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
