//! Counts a game's pieces by their fields, with every copy.

use std::cmp::Reverse;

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
const MAX_PICKED_FIELDS: usize = 6;
const MAX_DISTINCT_WORDS: usize = 12;
const MAX_DISTINCT_NUMBERS: usize = 24;
const MAX_VALUE_LENGTH: usize = 24;

/// What is to be counted.
#[derive(Clone, Debug, Default)]
pub struct CountQuery {
    /// The fields to count by. If there are none and no hand is asked for, the most informative fields are picked.
    pub fields: Vec<String>,
    /// A hand's size, and an expression for the cards that are wanted in it.
    pub hand: Option<(usize, String)>,
}

impl CountQuery {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.hand.is_none()
    }
}

pub struct ComponentCounts {
    pub name: Option<String>,
    pub is_cards: bool,
    pub pieces: usize,
    /// The number of pieces without their copies.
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
    /// The rows that have this value, each as its index among the counted rows and its number of copies.
    pub rows: Vec<(usize, usize)>,
}

impl FieldCounts {
    fn new(name: &str, rows: &[&Row]) -> FieldCounts {
        let mut values: IndexMap<String, ValueCount> = IndexMap::new();
        for (index, row) in rows.iter().enumerate() {
            let field = row.get(name);
            for value in if field.is_blank() { &[Field::Blank] } else { field.items() } {
                // `2` and `2.0` are one number.
                let key =
                    value.as_number().map_or_else(|| value.to_string().trim().into(), |number| number.to_string());
                let count =
                    values.entry(key).or_insert(ValueCount { value: value.clone(), pieces: 0, rows: Vec::new() });
                // A list that holds a value twice counts its row once.
                if count.rows.last().is_none_or(|(last, _)| *last != index) {
                    count.pieces += row.copies;
                    count.rows.push((index, row.copies));
                }
            }
        }
        let mut values: Vec<ValueCount> = values.into_values().collect();
        let sort_key =
            |count: &ValueCount| (count.value.as_number().is_none(), count.value.is_blank(), Reverse(count.pieces));
        values.sort_by(|a, b| match (a.value.as_number(), b.value.as_number()) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            _ => sort_key(a).cmp(&sort_key(b)),
        });
        FieldCounts { name: name.into(), values }
    }

    /// Returns each numeric value with its number of pieces.
    fn numbers(&self) -> impl Iterator<Item = (f64, usize)> {
        self.values.iter().filter_map(|count| Some((count.value.as_number()?, count.pieces)))
    }

    /// Returns whether most of the values are numbers, as in a cost curve where some costs are `X`.
    pub fn is_curve(&self) -> bool {
        2 * self.numbers().count() > self.values.iter().filter(|count| !count.value.is_blank()).count()
    }

    /// Returns the mean and the median over the pieces that have a number, or `None` if the field is no curve.
    pub fn averages(&self) -> Option<[f64; 2]> {
        if !self.is_curve() {
            return None;
        }
        let pieces: usize = self.numbers().map(|(_, pieces)| pieces).sum();
        let nth = |index: usize| {
            let mut passed = 0;
            for (number, pieces) in self.numbers() {
                passed += pieces;
                if passed > index {
                    return Some(number);
                }
            }
            None
        };
        let median = nth(pieces.checked_sub(1)? / 2)?.midpoint(nth(pieces / 2)?);
        let mean = self.numbers().map(|(number, pieces)| number * pieces as f64).sum::<f64>() / pieces as f64;
        Some([mean, median])
    }

    /// Returns whether the field sorts the rows into a few groups with short names.
    fn is_informative(&self, rows: usize) -> bool {
        let is_short_word = |value: &Field| {
            let text = value.to_string();
            let is_for_drawing =
                matches!(value, Field::Record(_)) || text.starts_with('#') || text.starts_with("icon:");
            text.chars().count() <= MAX_VALUE_LENGTH && !is_for_drawing && !has_picture_extension(&text)
        };
        let filled = || self.values.iter().filter(|count| !count.value.is_blank());
        let is_grouping = if self.is_curve() {
            self.values.len() <= MAX_DISTINCT_NUMBERS
        } else {
            self.values.len() <= MAX_DISTINCT_WORDS && filled().any(|count| count.rows.len() > 1)
        };
        rows > 1 && self.values.len() > 1 && is_grouping && filled().all(|count| is_short_word(&count.value))
    }
}

/// Counts each component that has pieces in this deal.
pub fn tally(
    project: &ProjectSource,
    dealt: &DealtRows,
    request: &CountQuery,
) -> Result<Vec<ComponentCounts>, Problem> {
    let resolve_field = |asked: &String| {
        let names = [asked.trim().to_string(), field_name(asked)];
        let known = names.into_iter().find(|name| dealt.rows.iter().any(|row| row.fields.contains_key(name)));
        known.ok_or_else(|| unknown_field(asked, &dealt.rows).about(&["by"]))
    };
    let asked: Vec<String> = request.fields.iter().map(resolve_field).collect::<Result<_, _>>()?;
    let mut all = Vec::new();
    for (index, (component, own)) in project.components.iter().zip(&dealt.components).enumerate() {
        let rows: Vec<&Row> = dealt.rows[own.rows.clone()].iter().filter(|row| row.copies > 0).collect();
        let Some(first) = rows.first() else { continue };
        let fields = if request.is_empty() {
            let guessed_copies = project.row_sources[index].table.guessed_copies.as_deref();
            picked_fields(component, guessed_copies, &project.lookups, &rows)
        } else {
            let present = asked.iter().filter(|name| first.fields.contains_key(*name));
            present.map(|name| FieldCounts::new(name, &rows)).collect()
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

/// Picks the fields to count when none were asked for.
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
    for field in counted.filter(|field| field.is_informative(rows.len())) {
        // A color or an icon that follows from the type would only say the same again.
        let has_same_groups = |other: &FieldCounts| {
            let has_group = |count: &ValueCount| other.values.iter().any(|others| others.rows == count.rows);
            !field.is_curve() && !other.is_curve() && field.values.iter().all(has_group)
        };
        if picked.len() < MAX_PICKED_FIELDS && !picked.iter().any(has_same_groups) {
            picked.push(field);
        }
    }
    picked
}
