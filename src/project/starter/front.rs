//! Writes a new project's front, for a designer to read and change. Lengths are millimeters.

use std::fmt::Write;

use super::colors::PLAIN_COLOR;
use super::quoting::{filled, literal, picture_path, reference};
use super::roles::{ColumnProfile, Role, Roles};
use crate::base::toml_text::{toml_key, toml_string};
use crate::deck::lookup::given_field;

/// The element that holds a card's text.
pub const BODY: &str = "body";
/// More labeled lines than this stand in a grid, if they are short.
const MOST_FULL_LINES: usize = 5;
/// The most characters of a label and its value that fit half of the card's width, and a third.
const HALF_LINE: usize = 24;
const THIRD_LINE: usize = 15;
const GRID_ROW_HEIGHT: f32 = 2.9;

/// How tightly a card is packed. The starter takes the first in which every text fits.
#[derive(Clone, Copy)]
pub struct Density {
    pub picture_height: u32,
    pub smallest: u32,
    pub size: &'static str,
}

pub const DENSITIES: [Density; 6] = [
    Density { picture_height: 32, smallest: 7, size: "poker" },
    Density { picture_height: 24, smallest: 6, size: "poker" },
    Density { picture_height: 16, smallest: 6, size: "poker" },
    Density { picture_height: 12, smallest: 5, size: "poker" },
    Density { picture_height: 24, smallest: 5, size: "tarot" },
    Density { picture_height: 12, smallest: 4, size: "tarot" },
];

/// Writing to a `String` cannot fail.
macro_rules! add {
    ($out:expr, $($format:tt)*) => {{ let _ = writeln!($out, $($format)*); }};
}

/// A column's name as that of an element, clear of the layout's own keys.
fn element_name(column: &ColumnProfile) -> String {
    match column.field.as_str() {
        "box" | "arrange" | "gap" | "align" | "columns" | "valign" => format!("{}-column", column.field),
        field => toml_key(field),
    }
}

/// The expressions for a card's color, and for the color of text on that.
pub fn colors(roles: &Roles) -> [String; 2] {
    let column = roles.get(Role::Color).or(roles.get(Role::Kind));
    let looked_up = |key: &str, plain: &str| match column {
        Some(column)
            if reference(&column.field) == column.field
                && roles.0.iter().all(|other| other.field != given_field(&column.field, key)) =>
        {
            format!("{} or '{plain}'", given_field(&column.field, key))
        }
        Some(column) => format!("lookup['{}'][{}].{key} or '{plain}'", column.field, reference(&column.field)),
        None => format!("'{plain}'"),
    };
    [looked_up("color", PLAIN_COLOR), looked_up("ink", "white")]
}

/// An expression as a key's value. One that is only a quoted text needs no braces.
fn value_of(expression: &str) -> String {
    let text =
        expression.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).filter(|text| !text.contains('\''));
    toml_string(&text.map_or_else(|| format!("{{{{ {expression} }}}}"), String::from))
}

/// `picture` is the column that names each card's picture.
pub fn front_layout(roles: &Roles, picture: Option<&ColumnProfile>, density: Density) -> String {
    let mut out = String::from(
        "# The face of a card. Elements are drawn in the order written. Lengths are millimeters, and font sizes points.\n\
         # Between {{ }} stand the table's columns, in lowercase. An element whose cells are blank is left out.\n",
    );
    add!(out, "size = \"{}\"", density.size);
    let has_content =
        picture.is_some() || [Role::Body, Role::Flavor, Role::Line].iter().any(|&role| roles.get(role).is_some());
    let title = roles.get(Role::Name).filter(|_| has_content).or(roles.get(Role::Kind));
    let has_head = title.is_some() || roles.get(Role::Cost).is_some();
    band(&mut out, roles, title, has_head);
    badges(&mut out, roles);
    let top = if has_head { 13 } else { 5 };
    let bottom = if roles.get(Role::Badge).is_some() { 14 } else { 3 };
    let is_sparse = picture.is_none() && roles.with(Role::Line).len() <= 1;
    let mut body = Body { out: String::new(), smallest: density.smallest };
    if let Some(kind) = roles.get(Role::Kind).filter(|kind| title.is_none_or(|title| title.field != kind.field)) {
        add!(
            body.out,
            "\n[body.kind]\ntext = {}\nfont-size = 8\nsmallest = {}\nbold = true\ncolor = \"#555\"",
            filled("", &kind.field),
            density.smallest
        );
    }
    if let Some(picture) = picture {
        let image = picture_path(&picture.field, &picture.folders_elsewhere);
        add!(
            body.out,
            "\n# With fit = \"cover\", a picture fills its box and is cropped.\n[body.picture]\nimage = {image}\nfit = \"contain\"\nbox = {{ height = {} }}\ngrow = true",
            density.picture_height
        );
    }
    match (roles.get(Role::Body), roles.get(Role::Name).filter(|_| !has_content)) {
        (Some(text), _) if is_sparse => {
            body.text("words", text, "font-size = 13\nalign = \"center\"\nvalign = \"middle\"\ngrow = true")
        }
        (Some(text), _) => body.text("words", text, "font-size = 10"),
        (None, Some(name)) => {
            body.text("name", name, "font-size = 22\nbold = true\nalign = \"center\"\nvalign = \"middle\"\ngrow = true")
        }
        (None, None) => {}
    }
    body.lines(&roles.with(Role::Line));
    if let Some(flavor) = roles.get(Role::Flavor) {
        body.text("flavor", flavor, "font-size = 8\nitalic = true\ncolor = \"#555\"\nalign = \"center\"");
    }
    if !body.out.is_empty() {
        add!(out, "\n# These follow one another, and their texts shrink together if they must.");
        add!(
            out,
            "[body]\nbox = {{ from = \"safe\", left = 1.5, right = 1.5, top = {top}, bottom = {bottom} }}\narrange = \"column\"\ngap = {}",
            if roles.with(Role::Line).len() > MOST_FULL_LINES { 0.6 } else { 1.2 }
        );
    }
    out += &body.out;
    if let Some(id) = roles.get(Role::Id) {
        add!(
            out,
            "\n[id]\ntext = {}\nbox = {{ from = \"safe\", left = 1.5, right = 1.5, bottom = 0, height = 2.4 }}",
            filled("", &id.field)
        );
        add!(out, "font-size = 5.5\ncolor = \"#777\"\nalign = \"right\"");
    }
    out
}

fn band(out: &mut String, roles: &Roles, title: Option<&ColumnProfile>, has_head: bool) {
    let [color, ink] = colors(roles);
    let (fill, ink) = (value_of(&color), toml_string(&format!("{{{{ 'black' if ink_friendly else {ink} }}}}")));
    let height = if has_head { 14.5 } else { 6.5 };
    add!(out, "\n# It runs on into the bleed by itself. To save ink, only its lower edge is drawn.");
    add!(
        out,
        "[band]\nbox = {{ top = \"{{{{ {} if ink_friendly else 0 }}}}\", height = \"{{{{ 0.8 if ink_friendly else {height} }}}}\" }}\nfill = {fill}",
        height - 0.8
    );
    if let Some(title) = title {
        let right = if roles.get(Role::Cost).is_some() { 12.5 } else { 1.5 };
        add!(
            out,
            "\n[title]\ntext = {}\nbox = {{ from = \"safe\", left = 1.5, right = {right}, top = 0, height = 10 }}",
            filled("", &title.field)
        );
        add!(out, "font-size = 14\nbold = true\ncolor = {ink}\nvalign = \"middle\"");
    }
}

fn badges(out: &mut String, roles: &Roles) {
    let (cost, others) = (roles.get(Role::Cost), roles.with(Role::Badge));
    if cost.is_none() && others.is_empty() {
        return;
    }
    let [color, _] = colors(roles);
    add!(out, "\n# A number over its label. It is not drawn itself; others are `like` it.");
    add!(
        out,
        "[badge]\nwhen = false\nbox = {{ width = 12, height = 10 }}\nfill = \"white\"\nradius = 2\nstroke = {}",
        value_of(&color)
    );
    add!(
        out,
        "\n[badge.value]\nbox = {{ top = \"6%\", height = \"58%\" }}\nfont-size = 14\nbold = true\nalign = \"center\"\nvalign = \"middle\""
    );
    add!(
        out,
        "\n[badge.label]\nbox = {{ left = 0.3, right = 0.3, top = \"58%\", bottom = \"4%\" }}\nfont-size = 5.5\nsmallest = 3\nalign = \"center\"\nvalign = \"middle\""
    );
    let badge = |out: &mut String, name: &str, column: &ColumnProfile| {
        add!(
            out,
            "\n[{name}]\nlike = \"badge\"\nwhen = {}",
            toml_string(&format!("{} is not none", reference(&column.field)))
        );
        add!(out, "value.text = {}\nlabel.text = {}", filled("", &column.field), toml_string(&literal(&column.header)));
    };
    if let Some(cost) = cost {
        badge(out, "cost", cost);
        add!(out, "box = {{ from = \"safe\", right = 1.5, top = 0.3, width = 10, height = 9.7 }}");
    }
    if !others.is_empty() {
        add!(
            out,
            "\n[numbers]\nbox = {{ from = \"safe\", left = 1.5, right = 1.5, bottom = 2.6, height = 10 }}\narrange = \"row\"\nalign = \"center\"\ngap = 3"
        );
    }
    others.into_iter().for_each(|column| badge(out, &format!("numbers.{}", element_name(column)), column));
}

struct Body {
    out: String,
    smallest: u32,
}

impl Body {
    fn text(&mut self, name: &str, column: &ColumnProfile, style: &str) {
        add!(self.out, "\n[body.{name}]\ntext = {}\n{style}\nsmallest = {}", filled("", &column.field), self.smallest);
    }

    fn line(&mut self, parent: &str, column: &ColumnProfile, style: &str) {
        let label = format!("**{}:** ", literal(&column.header).replace('*', "").trim_end_matches(':'));
        let is_taken = parent == "body"
            && ["kind", "picture", "words", "name", "flavor", "short"].contains(&column.field.as_str());
        let name = element_name(column) + if is_taken { "-column" } else { "" };
        add!(self.out, "\n[{parent}.{name}]\ntext = {}\n{style}", filled(&label, &column.field));
    }

    fn lines(&mut self, columns: &[&ColumnProfile]) {
        let width = |column: &ColumnProfile| column.header.chars().count() + 2 + column.longest();
        let (short, long): (Vec<&ColumnProfile>, Vec<&ColumnProfile>) =
            columns.iter().partition(|column| columns.len() > MOST_FULL_LINES && width(column) <= HALF_LINE);
        let style = format!("font-size = 9\nsmallest = {}", self.smallest);
        long.into_iter().for_each(|column| self.line("body", column, &style));
        if !short.is_empty() {
            let across = if short.iter().all(|column| width(column) <= THIRD_LINE) { 3 } else { 2 };
            let height = GRID_ROW_HEIGHT * short.len().div_ceil(across) as f32;
            add!(
                self.out,
                "\n[body.short]\nbox = {{ height = {height:.1} }}\narrange = \"grid\"\ncolumns = {across}\ngap = [1, 0]"
            );
            short.into_iter().for_each(|column| self.line("body.short", column, "font-size = 6.5\nsmallest = 5"));
        }
    }
}
