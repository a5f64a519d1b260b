//! The values that a style's templates are filled with for one table. Each text is ready for a TOML string.

use minijinja::Value;

use super::colors::{ink, pale};
use super::column::{ColumnProfile, length};
use super::icons::resource_icon;
use super::pictures::picture_path;
use super::quoting::{escaped, placeholder, quoted, reference};
use super::roles::Role;
use super::sheets::CardTable;
use super::style::Values;
use super::text_size::{body_size, lesser_size};
use crate::base::toml_text::toml_key;
use crate::deck::field::Field;
use crate::deck::lookup::derived_field;
use crate::draw::color::Rgb;

/// The height of one badge at the left edge with its gap, in millimeters.
const EDGE_PITCH: u32 = 7;
/// The height of one row of short lines, in millimeters.
const SHORT_LINE_HEIGHT: f32 = 3.2;
/// The height that the picture and the words share on a card that is only words, in millimeters.
const ROOM_FOR_PICTURE_AND_WORDS: f32 = 62.0;
const TITLE_HEIGHT: f32 = 11.0;
/// At this font size in points, the text takes room from the picture before it shrinks further.
const CROWDED_SIZE: u32 = 8;
/// Without its space, a comma may be part of a number.
const LIST_SEPARATOR: &str = ", ";
const MIN_EMBLEM_HEIGHT: u32 = 13;
/// This many badges fill the foot of a card. Fewer badges are not stretched.
const STATS_IN_FULL_ROW: usize = 3;
/// A text with more characters reads better aligned to the left than centered.
const MAX_CENTERED_LENGTH: usize = 110;

/// How tightly a card is packed. A table gets the first of `DENSITIES` at which every text fits.
#[derive(Clone, Copy)]
pub struct Density {
    /// The least height of the picture, in millimeters.
    pub min_picture_height: u32,
    /// The size that text may shrink to, in points.
    pub min_font_size: u32,
    /// The name of the card size.
    pub size: &'static str,
}

pub const DENSITIES: [Density; 5] = [
    Density { min_picture_height: 24, min_font_size: 7, size: "poker" },
    Density { min_picture_height: 16, min_font_size: 6, size: "poker" },
    Density { min_picture_height: 10, min_font_size: 5, size: "poker" },
    Density { min_picture_height: 18, min_font_size: 5, size: "tarot" },
    Density { min_picture_height: 10, min_font_size: 4, size: "tarot" },
];

/// Returns the values for a piece that has no table: one color, and a pictogram.
pub fn plain_values(color: Rgb, emblem: &str) -> Values {
    let mut values = Values::from([("emblem", emblem.into()), ("plain", color.to_string().into())]);
    for (key, color) in [("color", color), ("pale", pale(color)), ("ink", ink(color))] {
        values.insert(key, quoted(&color.to_string()).into());
    }
    values.insert("plain_pale", pale(color).to_string().into());
    values
}

impl CardTable {
    /// Returns whether the cards hold only a name or only a sentence, which is then set large.
    pub fn is_only_words(&self) -> bool {
        let has = |roles: &[Role]| !self.roles.with(roles).is_empty();
        if has(&[Role::Name]) {
            !has(&[Role::Body, Role::Flavor, Role::Stat, Role::Line, Role::ShortLine, Role::Cost])
        } else {
            has(&[Role::Body]) && !has(&[Role::Picture, Role::Icon])
        }
    }

    /// Returns the expression for what a column's lookup gives under `key`.
    fn looked_up(&self, column: &ColumnProfile, key: &str) -> String {
        let given = derived_field(&column.field, key);
        // The short form, such as `type_color`, must be an identifier that no column has.
        if reference(&column.field) == column.field && self.roles.columns().all(|other| other.field != given) {
            given
        } else {
            format!("lookup[{}][{}].{key}", quoted(&column.field), reference(&column.field))
        }
    }

    /// Returns the expression for a card's icon. It tries the icon column, the name, the type and then the emblem.
    fn icon(&self, emblem: &str) -> String {
        let mut choices = Vec::new();
        if let Some(column) = self.roles.get(Role::Icon) {
            choices.extend([self.looked_up(column, "icon"), reference(&column.field)]);
        }
        for role in [Role::Name, Role::Kind] {
            if let Some(column) = self.roles.get(role) {
                choices.push(self.looked_up(column, "icon"));
            }
        }
        choices.push(quoted(emblem));
        escaped(&choices.join(" or "))
    }

    /// Returns all the values for the table's layouts. `color` is for the backs, and for the cards that have no type.
    pub fn values(&self, color: Rgb, emblem: &str, density: Density) -> Values {
        let roles = &self.roles;
        let is_only_words = self.is_only_words();
        let mut values = plain_values(color, emblem);
        if let Some(column) = roles.coloring() {
            for key in ["color", "pale", "ink"] {
                values.insert(key, escaped(&format!("{} or {}", self.looked_up(column, key), values[key])).into());
            }
        }
        let name = roles.get(Role::Name);
        let kind = roles.get(Role::Kind);
        // Where the name is missing or is set as the body, the type takes the title's place.
        let (title, kind, body) = match (is_only_words, name) {
            (true, _) => (kind, None, roles.get(Role::Body).or(name)),
            (false, None) => (kind, None, roles.get(Role::Body)),
            (false, Some(_)) => (name, kind, roles.get(Role::Body)),
        };
        let token_number = roles.with(&[Role::Cost, Role::Points, Role::Resource, Role::Stat]).first().copied();
        for (key, column) in [
            ("title", title),
            ("name", name),
            ("kind", kind),
            ("body", body),
            ("flavor", roles.get(Role::Flavor)),
            ("answer", roles.get(Role::BackText)),
            ("cost", roles.get(Role::Cost)),
            ("number", token_number),
        ] {
            if let Some(column) = column {
                values.insert(key, escaped(&reference(&column.field)).into());
            }
        }
        values.extend(self.picture_values());
        let (font_size, text_height) = body_size(roles, body, !is_only_words);
        let spare = ROOM_FOR_PICTURE_AND_WORDS - text_height - if title.is_some() { TITLE_HEIGHT } else { 0.0 };
        let picture_height = if is_only_words {
            (spare as u32).clamp(MIN_EMBLEM_HEIGHT, 2 * density.min_picture_height)
        } else {
            density.min_picture_height
        };
        let is_crowded = font_size <= CROWDED_SIZE || roles.get(Role::ShortLine).is_some();
        let picture_height =
            if is_crowded { picture_height.min(DENSITIES[1].min_picture_height) } else { picture_height };
        let is_wordy = body.is_some_and(|body| !body.mostly(|cell| length(cell) <= MAX_CENTERED_LENGTH));
        let lines = roles.with(&[Role::Line, Role::ShortLine]);
        let is_listing = lines.iter().filter(|column| !column.label.is_empty()).count() > 1;
        values.extend([
            ("size", density.size.into()),
            ("icon", self.icon(emblem).into()),
            ("is_only_words", is_only_words.into()),
            ("font_size", font_size.into()),
            ("lesser_size", lesser_size(font_size).into()),
            ("line_align", if is_listing || is_wordy { "left" } else { "center" }.into()),
            ("smallest", density.min_font_size.into()),
            ("align", if is_listing || is_wordy && !is_only_words { "left" } else { "center" }.into()),
        ]);
        values.extend(self.panel_values(body));
        values.extend(self.number_values(picture_height));
        values
    }

    /// Returns the values for the pictures that the rows name.
    fn picture_values(&self) -> Values {
        let mut values = Values::new();
        for (key, column) in [("picture", self.picture()), ("back_picture", self.roles.get(Role::BackPicture))] {
            if let Some(column) = column {
                values.insert(key, picture_path(column, self).into());
            }
        }
        if let Some(column) = self.picture() {
            let is_drawing = column.mostly(|cell| self.finder.is_cut_out(&cell.to_string()));
            values.insert("fit", if is_drawing { "contain" } else { "cover" }.into());
            let field = escaped(&reference(&column.field));
            if column.filled().any(|cell| cell.to_string().contains("://")) {
                values.insert("is_on_the_web", format!("'://' in {field} ~ ''").into());
            }
            values.insert("picture_field", field.into());
        }
        values
    }

    /// Returns an expression for whether a card shows any of these columns. It is empty if every card does.
    fn any_is_shown(&self, columns: &[&ColumnProfile]) -> String {
        let is_shown = |cell: &Field| !cell.is_blank() && cell.as_flag() != Some(false);
        if (0..self.rows.len()).all(|card| columns.iter().any(|column| is_shown(&column.cells[card]))) {
            return String::new();
        }
        let test =
            |column: &&ColumnProfile| reference(&column.field) + if column.is_flags() { "" } else { " is not none" };
        escaped(&columns.iter().map(test).collect::<Vec<_>>().join(" or "))
    }

    /// Returns the values for the panel that holds the body, the flavor text and the labeled lines.
    fn panel_values(&self, body: Option<&ColumnProfile>) -> Values {
        let texts: Vec<&ColumnProfile> =
            body.into_iter().chain(self.roles.with(&[Role::Flavor, Role::Line, Role::ShortLine])).collect();
        let short_lines = self.roles.with(&[Role::ShortLine]);
        Values::from([
            ("has_panel", (!texts.is_empty()).into()),
            ("panel_when", self.any_is_shown(&texts).into()),
            ("lines", self.roles.with(&[Role::Line]).into_iter().map(line_value).collect()),
            ("short_height", format!("{:.1}", SHORT_LINE_HEIGHT * short_lines.len().div_ceil(2) as f32).into()),
            ("short_lines", short_lines.into_iter().map(line_value).collect()),
        ])
    }

    /// Returns the values for the badges at the left edge and at the foot. The picture grows to the height of those at
    /// the edge.
    fn number_values(&self, picture_height: u32) -> Values {
        let stats = self.roles.with(&[Role::Stat]);
        let fitting = |column: &ColumnProfile| self.vocabulary.best_match(&column.label);
        // A row in which only a few have icons looks unfinished.
        let has_icons = 2 * stats.iter().filter_map(|column| fitting(column)).count() > stats.len();
        let stat = |column: &&ColumnProfile| badge_value(column, fitting(column).filter(|_| has_icons), Role::Stat);
        let at_edge = |role: Role, icon: fn(&ColumnProfile) -> Option<&'static str>| {
            self.roles.with(&[role]).into_iter().map(move |column| badge_value(column, icon(column), role))
        };
        let edge = at_edge(Role::LongCost, |_| None)
            .chain(at_edge(Role::Points, |_| Some("star")))
            .chain(at_edge(Role::Resource, |column| resource_icon(&column.header)));
        let columns = self.roles.with(&[Role::LongCost, Role::Points, Role::Resource]);
        let badge_count = |cell: &Field| match cell.as_number() {
            _ if cell.is_blank() => 0,
            Some(number) => u32::from(number != 0.0),
            None => cell.to_string().split(LIST_SEPARATOR).count() as u32,
        };
        let max_badges = (0..self.rows.len())
            .map(|card| columns.iter().map(|column| badge_count(&column.cells[card])).sum::<u32>())
            .max();
        Values::from([
            ("edge", edge.collect()),
            ("least_picture", picture_height.max(max_badges.unwrap_or(0) * EDGE_PITCH + 2).into()),
            ("stats", stats.iter().map(stat).collect()),
            ("stats_when", self.any_is_shown(&stats).into()),
            ("has_few_stats", (stats.len() < STATS_IN_FULL_ROW).into()),
        ])
    }
}

/// Returns an element name for a column that collides with no key of its parent and no element of the style.
fn element_name(column: &ColumnProfile) -> String {
    const TAKEN: &str =
        "box arrange gap align valign columns fill stroke radius padding when grow pencil rules flavor short";
    let is_taken = TAKEN.split(' ').any(|key| key == column.field);
    let name = if is_taken { format!("{}-column", column.field) } else { column.field.clone() };
    toml_key(&name)
}

fn line_value(column: &ColumnProfile) -> Value {
    let label = escaped(&column.label);
    let field = escaped(&reference(&column.field));
    let (text, when) = match (column.is_flags(), label.is_empty()) {
        (true, false) => (format!("**{label}**"), field),
        (_, true) => (placeholder(&column.field), String::new()),
        (false, false) => (format!("**{label}:** {}", placeholder(&column.field)), String::new()),
    };
    Values::from([("key", element_name(column).into()), ("text", text.into()), ("when", when.into())]).into()
}

fn badge_value(column: &ColumnProfile, icon: Option<&str>, role: Role) -> Value {
    let icon = icon.map(|icon| format!("[{icon}] ")).unwrap_or_default();
    Values::from([
        ("key", element_name(column).into()),
        ("text", format!("{icon}{}", placeholder(&column.field)).into()),
        ("field", escaped(&reference(&column.field)).into()),
        ("label", escaped(&column.label).into()),
        ("is_wide", (role == Role::LongCost).into()),
        (
            "is_list",
            (role == Role::LongCost && column.filled().any(|cell| cell.to_string().contains(LIST_SEPARATOR))).into(),
        ),
    ])
    .into()
}
