//! Counts a game's pieces by their fields, with every copy.

use indexmap::IndexMap;

use crate::base::problem::{Problem, Result};
use crate::deck::component::{Component, Copies};
use crate::deck::field::{Field, field_name};
use crate::deck::ids::NAME_FIELDS;
use crate::deck::lookup::Lookups;
use crate::deck::row::{COMPONENT, Row};
use crate::draw::art::has_picture_extension;
use crate::layout::unknown_field;
use crate::project::rows::DealtRows;
use crate::project::source::ProjectSource;

// A field is picked if it sorts the pieces into a few groups with short names.
const MOST_PICKED: usize = 6;
const MOST_WORDS: usize = 12;
const MOST_NUMBERS: usize = 24;
const LONGEST_WORD: usize = 24;

/// What is to be counted.
#[derive(Clone, Debug, Default)]
pub struct CountRequest {
    /// Without any, those that tell the most are picked, unless only odds are asked for.
    pub fields: Vec<String>,
    /// A hand's size, and an expression for the cards that are wanted in it.
    pub hand: Option<(usize, String)>,
}

impl CountRequest {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.hand.is_none()
    }
}

pub struct ComponentCounts {
    pub name: Option<String>,
    pub is_cards: bool,
    pub pieces: usize,
    /// Without copies.
    pub different: usize,
    pub fields: Vec<FieldCounts>,
}

pub struct FieldCounts {
    pub name: String,
    /// Numbers come first, in rising order, then words from the commonest, and a blank last.
    pub values: Vec<ValueCount>,
}

pub struct ValueCount {
    pub value: Field,
    pub pieces: usize,
    /// The rows that have it, each by its place in the component, with its copies.
    pub rows: Vec<(usize, usize)>,
}

impl FieldCounts {
    fn new(name: &str, rows: &[&Row]) -> FieldCounts {
        let mut values: IndexMap<String, ValueCount> = IndexMap::new();
        for (place, row) in rows.iter().enumerate() {
            let field = row.get(name);
            for value in if field.is_blank() { &[Field::Blank] } else { field.items() } {
                // `2` and `2.0` are one number.
                let key =
                    value.as_number().map_or_else(|| value.to_string().trim().into(), |number| number.to_string());
                let count =
                    values.entry(key).or_insert(ValueCount { value: value.clone(), pieces: 0, rows: Vec::new() });
                if count.rows.last().is_none_or(|(last, _)| *last != place) {
                    count.pieces += row.copies;
                    count.rows.push((place, row.copies));
                }
            }
        }
        let mut values: Vec<ValueCount> = values.into_values().collect();
        values.sort_by(|a, b| match (a.value.as_number(), b.value.as_number()) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            (first, second) => {
                (first.is_none(), a.value.is_blank(), b.pieces).cmp(&(second.is_none(), b.value.is_blank(), a.pieces))
            }
        });
        FieldCounts { name: name.into(), values }
    }

    fn numbers(&self) -> impl Iterator<Item = (f64, usize)> {
        self.values.iter().filter_map(|count| Some((count.value.as_number()?, count.pieces)))
    }

    /// Whether most of its values are numbers, as in a cost that is sometimes `X`.
    pub fn is_curve(&self) -> bool {
        2 * self.numbers().count() > self.values.iter().filter(|count| !count.value.is_blank()).count()
    }

    /// The mean and the median of a curve, over the pieces that have a number.
    pub fn averages(&self) -> Option<[f64; 2]> {
        let pieces: usize = self.numbers().filter(|_| self.is_curve()).map(|(_, pieces)| pieces).sum();
        let nth = |place: usize| {
            let mut passed = 0;
            self.numbers().find_map(|(number, pieces)| {
                passed += pieces;
                (passed > place).then_some(number)
            })
        };
        let median = nth(pieces.checked_sub(1)? / 2)?.midpoint(nth(pieces / 2)?);
        Some([self.numbers().map(|(number, pieces)| number * pieces as f64).sum::<f64>() / pieces as f64, median])
    }

    fn is_telling(&self, rows: usize) -> bool {
        let is_short_word = |value: &Field| {
            let text = value.to_string();
            let is_for_drawing =
                matches!(value, Field::Record(_)) || text.starts_with('#') || text.starts_with("icon:");
            text.chars().count() <= LONGEST_WORD && !is_for_drawing && !has_picture_extension(&text)
        };
        let filled = || self.values.iter().filter(|count| !count.value.is_blank());
        let is_grouping = match self.is_curve() {
            true => self.values.len() <= MOST_NUMBERS,
            false => self.values.len() <= MOST_WORDS && filled().any(|count| count.rows.len() > 1),
        };
        rows > 1 && self.values.len() > 1 && is_grouping && filled().all(|count| is_short_word(&count.value))
    }
}

pub fn tally(
    project: &ProjectSource,
    dealt: &DealtRows,
    request: &CountRequest,
) -> Result<Vec<ComponentCounts>, Problem> {
    let known_name = |asked: &String| {
        let names = [asked.trim().to_string(), field_name(asked)];
        let known = names.into_iter().find(|name| dealt.rows.iter().any(|row| row.fields.contains_key(name)));
        known.ok_or_else(|| unknown_field(asked, &dealt.rows).about(&["by"]))
    };
    let asked: Vec<String> = request.fields.iter().map(known_name).collect::<Result<_, _>>()?;
    let mut all = Vec::new();
    for (place, (component, own)) in project.components.iter().zip(&dealt.components).enumerate() {
        let rows: Vec<&Row> = dealt.rows[own.rows.clone()].iter().filter(|row| row.copies > 0).collect();
        let Some(first) = rows.first() else { continue };
        let fields = match request.is_empty() {
            true => picked_fields(
                component,
                project.row_sources[place].table.guessed_copies.as_deref(),
                &project.lookups,
                &rows,
            ),
            false => {
                let own = asked.iter().filter(|name| first.fields.contains_key(*name));
                own.map(|name| FieldCounts::new(name, &rows)).collect()
            }
        };
        all.push(ComponentCounts {
            name: component.name().map(String::from),
            is_cards: component.is_cards(),
            pieces: rows.iter().map(|row| row.copies).sum(),
            different: rows.len(),
            fields,
        });
    }
    Ok(all)
}

fn picked_fields(
    component: &Component,
    guessed_copies: Option<&str>,
    lookups: &Lookups,
    rows: &[&Row],
) -> Vec<FieldCounts> {
    let copies = match &component.copies {
        Some(Copies::Column(column)) => Some(column.value.as_str()),
        _ => guessed_copies,
    };
    let is_bookkeeping = |name: &str| {
        ["id", COMPONENT].contains(&name)
            || NAME_FIELDS.contains(&name)
            || copies.is_some_and(|copies| field_name(copies) == name)
    };
    // A lookup's fields are named for the column that they follow from, and are mostly there to be drawn.
    let is_looked_up = |name: &str| name.match_indices('_').any(|(end, _)| lookups.has(&name[..end]));
    let counted = rows[0]
        .fields
        .keys()
        .filter(|name| !is_bookkeeping(name) && !is_looked_up(name))
        .map(|name| FieldCounts::new(name, rows));
    let mut picked: Vec<FieldCounts> = Vec::new();
    for field in counted.filter(|field| field.is_telling(rows.len())) {
        // A color or an icon that follows from the type would only say the same again.
        let is_alike = |other: &FieldCounts| {
            let has_group = |count: &ValueCount| other.values.iter().any(|others| others.rows == count.rows);
            !field.is_curve() && !other.is_curve() && field.values.iter().all(has_group)
        };
        if picked.len() < MOST_PICKED && !picked.iter().any(is_alike) {
            picked.push(field);
        }
    }
    picked
}
