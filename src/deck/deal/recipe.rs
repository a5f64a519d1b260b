//! Reads the deals in `deck.toml`.

use crate::base::hints::typo_of;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem};
use crate::base::toml_file::{Table, Value, ValueKind};
use crate::deck::field::{Field, Record, field_name};
use crate::deck::lookup::{Lookups, derived_field};
use crate::deck::phrase::{Phrase, read_phrase};
use crate::deck::row::{Origin, Row, Set};

const KEYS: [&str; 9] = ["set", "count", "copies", "combine", "where", "spread", "shuffle", "mix", "pick"];
const MAX_DEALS: usize = 100;
const MAX_VALUES: usize = 1000;
pub const MAX_WEIGHT: u32 = 10_000;

/// Returns the indices of the rows for which an expression is true. It is a callback because expressions belong to
/// `layout/`, which this folder may not import.
pub type RowFilter<'a> = &'a dyn Fn(&str, &mut dyn Iterator<Item = Row>) -> Result<Vec<usize>, Problem>;

/// A field with the values that it may take.
pub struct Choices {
    pub field: String,
    pub values: Vec<Field>,
    pub place: Place,
}

/// A field that gets a list of values in each row.
pub struct Mix {
    pub choices: Choices,
    /// The length of the list: a number, or the name of the field that holds it.
    length: Located<Field>,
}

impl Mix {
    /// Returns the field that holds the list's length, or `None` if the length is a number.
    fn length_field(&self) -> Option<String> {
        self.length.value.as_number().is_none().then(|| field_name(&self.length.value.to_string()))
    }

    pub fn length_in(&self, row: &Row) -> usize {
        let length = self.length_field().map_or(&self.length.value, |field| row.get(&field));
        as_length(length).unwrap_or(0)
    }
}

fn as_length(value: &Field) -> Option<usize> {
    usize::try_from(value.as_whole()?).ok().filter(|&length| length <= limits::SCATTERED)
}

pub struct WeightedText {
    pub text: Located<Phrase>,
    pub weight: usize,
    /// The text's other keys, each of which becomes a field `FIELD_KEY`.
    pub extras: Record,
}

/// One `[[deal]]`, which describes how to generate rows.
pub struct Recipe {
    pub set: Set,
    /// The number of rows for each combination.
    pub count: usize,
    pub copies: usize,
    pub combine: Vec<Choices>,
    /// The numbers of the combinations that `where` keeps, if there is one.
    kept: Option<Vec<usize>>,
    pub spread: Vec<Choices>,
    pub shuffle: Vec<Choices>,
    pub mix: Vec<Mix>,
    pub pick: Vec<(String, Vec<WeightedText>)>,
}

impl Recipe {
    pub fn read_all(deals: &Value, lookups: &Lookups, filter: RowFilter) -> Vec<Recipe> {
        let tables: Vec<Table> =
            deals.list_of("deals", 1..=MAX_DEALS).iter().flatten().filter_map(|deal| deal.table(&KEYS)).collect();
        let mut recipes: Vec<Recipe> = tables.iter().map(|table| Recipe::read(table, lookups)).collect();
        // A text may have placeholders for any deal's fields.
        let fields: Vec<String> =
            recipes.iter().flat_map(Recipe::choices).map(|choices| choices.field.clone()).collect();
        let fields: Vec<&str> = fields.iter().map(String::as_str).collect();
        let mut rows = 0usize;
        let mut tried = 0usize;
        for (recipe, table) in recipes.iter_mut().zip(&tables) {
            recipe.pick = entries(table, "pick")
                .filter_map(|(field, texts)| Some((field, weighted_texts(&texts, &fields)?)))
                .collect();
            recipe.validate(table);
            if let Some(condition) = table.get("where") {
                tried = tried.saturating_add(recipe.combination_count());
                recipe.kept = Some(recipe.filter_combinations(&condition, tried, filter).unwrap_or_default());
            }
            rows = rows.saturating_add(recipe.rows());
            if rows > limits::CARDS_PER_RUN {
                let message = message!(
                    "too-many-dealt-cards",
                    "these deals make more than the limit of {limit} cards",
                    limit = limits::CARDS_PER_RUN
                );
                deals.report().add(Problem::new(message, "combine fewer values").at(&table.place));
                return Vec::new();
            }
        }
        recipes
    }

    /// Reads all but `pick` and `where`, which [`Recipe::read_all`] adds.
    fn read(table: &Table, lookups: &Lookups) -> Recipe {
        let all =
            |key: &str| entries(table, key).filter_map(|(field, value)| choices(field, &value, lookups)).collect();
        let whole = |key: &str| {
            table.get(key).and_then(|value| value.whole(1..=limits::CARDS_PER_RUN as u32)).unwrap_or(1) as usize
        };
        let mix = |(field, value): (String, Value)| {
            let table = value.table(&["of", "count"])?;
            // `of` is unwrapped only after `count` is read, so that both are reported if they are missing.
            let of = table.require("of", "of = [\"red\", \"blue\"]");
            let count = table.require("count", "count = 3")?;
            Some(Mix {
                choices: choices(field, &of?, lookups)?,
                length: Located { value: Field::from_toml(&count)?, place: count.place },
            })
        };
        Recipe {
            set: table.get("set").and_then(|set| set.keep(Set::parse(&set.text()?))).unwrap_or_default(),
            count: whole("count"),
            copies: whole("copies"),
            combine: all("combine"),
            kept: None,
            spread: all("spread"),
            shuffle: all("shuffle"),
            mix: entries(table, "mix").filter_map(mix).collect(),
            pick: Vec::new(),
        }
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choices> {
        self.combine.iter().chain(&self.spread).chain(&self.shuffle).chain(self.mix.iter().map(|mix| &mix.choices))
    }

    pub fn rows(&self) -> usize {
        self.kept.as_ref().map_or_else(|| self.combination_count(), Vec::len).saturating_mul(self.count)
    }

    /// Returns the number of combinations, including those that `where` leaves out.
    pub fn combination_count(&self) -> usize {
        self.combine.iter().fold(1, |count, choices| count.saturating_mul(choices.values.len()))
    }

    /// Returns the number of the combination that the deal's row at this index has.
    pub fn combination_of(&self, row: usize) -> usize {
        self.kept.as_ref().map_or(row / self.count, |kept| kept[row / self.count])
    }

    /// Returns each combined field with its value in one combination. The first field changes slowest.
    pub fn combination(&self, number: usize) -> impl Iterator<Item = (&Choices, &Field)> {
        let mut stride = self.combination_count();
        self.combine.iter().map(move |choices| {
            stride /= choices.values.len();
            (choices, &choices.values[number / stride % choices.values.len()])
        })
    }

    /// Returns the numbers of the combinations that `where` keeps. `tried` counts this deal's combinations, and those
    /// of the earlier deals that have a `where`.
    fn filter_combinations(&self, condition: &Value, tried: usize, filter: RowFilter) -> Option<Vec<usize>> {
        if tried > limits::COMBINATIONS {
            let message = message!(
                "too-many-combinations",
                "`where` would have to try more than the limit of {limit} combinations",
                limit = limits::COMBINATIONS
            );
            return condition.fault(message, "combine fewer values");
        }
        let row = |number: usize| {
            let mut row = Row { id: number.to_string(), ..Row::default() };
            for (choices, value) in self.combination(number) {
                row.fields.insert(choices.field.clone(), value.clone());
                row.origins.insert(choices.field.clone(), Origin::line(&choices.place));
            }
            row
        };
        let kept = condition.keep(filter(&condition.text()?, &mut (0..self.combination_count()).map(row)))?;
        if kept.is_empty() {
            let message = message!("no-combination-kept", "`where` holds for no combination");
            return condition.fault(message, "it says which to keep, as in: where = \"a <= b\"");
        }
        Some(kept)
    }

    /// Returns the names of all the fields that the deal fills.
    pub fn fields(&self) -> Vec<String> {
        let mut fields: Vec<String> = self.choices().map(|choices| choices.field.clone()).collect();
        for (field, texts) in &self.pick {
            let keys = texts
                .iter()
                .flat_map(|text| text.text.value.placeholders().chain(text.extras.keys().map(String::as_str)));
            fields.extend(keys.map(|key| derived_field(field, key)).chain([field.clone()]));
        }
        fields
    }

    /// Returns an upper bound on the cells that a row's lists and long texts count as, beyond one cell for each
    /// field.
    pub fn extra_cells_per_row(&self) -> usize {
        let max_cells = |values: &[Field]| values.iter().map(Field::cells).max().unwrap_or(1);
        let max_length = |mix: &Mix| self.lengths(mix).iter().filter_map(as_length).max().unwrap_or(0);
        let text_cells = |text: &WeightedText| {
            limits::cells(text.text.place.text()) - 1
                + text.extras.values().map(|extra| extra.cells() - 1).sum::<usize>()
        };
        let single = self.combine.iter().chain(&self.spread).map(|choices| max_cells(&choices.values) - 1);
        let shuffled = self.shuffle.iter().flat_map(|choices| &choices.values).map(Field::cells);
        let mixed = self.mix.iter().map(|mix| max_length(mix) * max_cells(&mix.choices.values));
        let picked = self.pick.iter().filter_map(|(_, texts)| texts.iter().map(text_cells).max());
        single.chain(shuffled).chain(mixed).chain(picked).sum()
    }

    /// Returns every length that a mix may have.
    fn lengths<'a>(&'a self, mix: &'a Mix) -> &'a [Field] {
        let field = mix.length_field();
        let named = self.combine.iter().chain(&self.spread).find(|choices| Some(&choices.field) == field.as_ref());
        named.map_or(std::slice::from_ref(&mix.length.value), |choices| &choices.values)
    }

    /// Reports fields that are filled twice, and mixes whose length is not a count.
    fn validate(&self, table: &Table) {
        let texts = self.pick.iter().map(|(field, texts)| (field, &texts[0].text.place));
        let fields: Vec<_> = self.choices().map(|choices| (&choices.field, &choices.place)).chain(texts).collect();
        let mut filled = std::collections::HashSet::new();
        for (field, place) in &fields {
            if !filled.insert(field) {
                let message = message!("field-dealt-twice", "this deal fills `{field}` twice", field);
                table.report().add(Problem::new(message, "give one another name").at(*place));
            }
        }
        for mix @ Mix { length, .. } in &self.mix {
            if !self.lengths(mix).iter().all(|length| as_length(length).is_some()) {
                let hint = format!(
                    "give a whole number up to {}, or the name of a combined or spread field of such numbers",
                    limits::SCATTERED
                );
                let message = message!("not-a-count", "`{value}` is not a count", value = length.value);
                table.report().add(Problem::new(message, hint).at(&length.place));
            }
        }
    }
}

/// Returns the entries of the table under `key`, with their keys as field names.
fn entries<'a>(table: &Table<'a>, key: &str) -> impl Iterator<Item = (String, Value<'a>)> + use<'a> {
    let entries = table.get(key).and_then(|value| value.table_with_any_keys()).map(|table| table.entries());
    entries.into_iter().flatten().map(|(field, value)| (field_name(&field.value), value))
}

/// Reads a field's values: a list, one value for all rows, or `"lookup"` for the values of the field's lookup.
fn choices(field: String, value: &Value, lookups: &Lookups) -> Option<Choices> {
    let written = value.one_or_more("values", MAX_VALUES)?;
    let mut values: Vec<Field> = written.iter().map(Field::from_toml).collect::<Option<_>>()?;
    if value.kind() == ValueKind::Text && values == [Field::text("lookup")] {
        values = lookups.values(&field).into_iter().map(|key| lookup_value(key)).collect();
    }
    if let [Field::Text(text)] = &values[..]
        && value.kind() == ValueKind::Text
        && (text.contains(',') || text.contains(".."))
    {
        let hint = "for several, write a list like [1, 2, 3]; for just this one, put it in brackets";
        let message = message!("single-value", "`{text}` is one value", text);
        value.report().add(Problem::warning(message, hint).at(&value.place));
    }
    if values.is_empty() {
        let message = message!("missing-lookup", "there is no [lookup.{field}] to take values from", field);
        return value.fault(message, "add one, or list the values here");
    }
    Some(Choices { field, values, place: value.place.clone() })
}

/// Converts the key of a lookup's entry to a value. TOML keys are always text, so digits become a number here.
fn lookup_value(key: &str) -> Field {
    match key.parse::<u32>() {
        Ok(number) => Field::Number { value: number.into(), shown: key.into() },
        Err(_) => Field::text(key),
    }
}

/// Reads one text of a `pick`: a phrase, or a table with `text`, `weight` and extra keys.
fn weighted_text(value: &Value, fields: &[&str]) -> Option<WeightedText> {
    if value.kind() != ValueKind::Table {
        return Some(WeightedText { text: read_phrase(value, fields)?, weight: 1, extras: Record::new() });
    }
    let table = value.table_with_any_keys()?;
    let mut extras = Record::new();
    for (key, extra) in table.entries() {
        if ["text", "weight"].contains(&key.value.as_str()) {
            continue;
        }
        // `height` is one letter from `weight`, but is a plausible extra key.
        if key.value != "height"
            && let Some(meant) = typo_of(&key.value, &["weight"])
        {
            let message = message!("unknown-key", "unknown key `{key}`", key = key.value);
            return extra.fault(message, format!("did you mean `{meant}`?"));
        }
        extras.insert(field_name(&key.value), Field::from_toml(&extra)?);
    }
    let weight = table.get("weight").map_or(Some(1), |weight| weight.whole(0..=MAX_WEIGHT))? as usize;
    Some(WeightedText { text: read_phrase(&table.require("text", "text = \"Roar!\"")?, fields)?, weight, extras })
}

fn weighted_texts(list: &Value, fields: &[&str]) -> Option<Vec<WeightedText>> {
    // Every text is read before a bad one ends the reading, so that all problems are reported.
    let texts: Vec<Option<WeightedText>> =
        list.list_of("texts", 1..=MAX_VALUES)?.iter().map(|value| weighted_text(value, fields)).collect();
    let texts: Vec<WeightedText> = texts.into_iter().collect::<Option<_>>()?;
    if texts.iter().all(|text| text.weight == 0) {
        let message = message!("no-weighted-text", "every text has weight 0, so none can be picked");
        return list.fault(message, "give one a weight of 1 or more");
    }
    Some(texts)
}
