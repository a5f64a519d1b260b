//! Reads the deals in `deck.toml`.

use crate::base::hints::slip_for;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem};
use crate::base::toml_file::{Table, Value, ValueKind};
use crate::deck::field::{Field, Record, field_name};
use crate::deck::lookup::{Lookups, given_field};
use crate::deck::phrase::{Phrase, read_phrase};
use crate::deck::row::{Origin, Row, Set};

const KEYS: [&str; 9] = ["set", "count", "copies", "combine", "where", "spread", "shuffle", "mix", "pick"];
const MOST_DEALS: usize = 100;
const MOST_VALUES: usize = 1000;
pub const MOST_WEIGHT: u32 = 10_000;

/// Gives the places of those rows for which an expression holds. Expressions belong to a later stage than decks.
pub type RowFilter<'a> = &'a dyn Fn(&str, &mut dyn Iterator<Item = Row>) -> Result<Vec<usize>, Problem>;

/// A field with the values that it may take.
pub struct Choices {
    pub field: String,
    pub values: Vec<Field>,
    pub place: Place,
}

/// A list of values for each row.
pub struct Mix {
    pub choices: Choices,
    /// How many: a number, or the name of the field that has it.
    length: Located<Field>,
}

impl Mix {
    /// The field that says how many, unless a number does.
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
    /// Each becomes the field `FIELD_KEY`.
    pub extras: Record,
}

pub struct Recipe {
    pub set: Set,
    /// Rows for each combination.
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
            deals.list_of("deals", 1..=MOST_DEALS).iter().flatten().filter_map(|deal| deal.table(&KEYS)).collect();
        let mut recipes: Vec<Recipe> = tables.iter().map(|table| Recipe::read(table, lookups)).collect();
        // A text may speak of any deal's fields.
        let fields: Vec<String> =
            recipes.iter().flat_map(Recipe::choices).map(|choices| choices.field.clone()).collect();
        let fields: Vec<&str> = fields.iter().map(String::as_str).collect();
        let (mut rows, mut tried) = (0usize, 0usize);
        for (recipe, table) in recipes.iter_mut().zip(&tables) {
            recipe.pick = entries(table, "pick")
                .filter_map(|(field, texts)| Some((field, weighted_texts(&texts, &fields)?)))
                .collect();
            recipe.check_names(table);
            if let Some(condition) = table.get("where") {
                tried = tried.saturating_add(recipe.combination_count());
                recipe.kept = Some(recipe.kept_by(&condition, tried, filter).unwrap_or_default());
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

    fn read(table: &Table, lookups: &Lookups) -> Recipe {
        let all =
            |key: &str| entries(table, key).filter_map(|(field, value)| choices(field, &value, lookups)).collect();
        let whole = |key: &str| {
            table.get(key).and_then(|value| value.whole(1..=limits::CARDS_PER_RUN as u32)).unwrap_or(1) as usize
        };
        let mix = |(field, value): (String, Value)| {
            let table = value.table(&["of", "count"])?;
            let (of, count) = (table.need("of", "of = [\"red\", \"blue\"]"), table.need("count", "count = 3")?);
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

    /// With those that `where` leaves out.
    pub fn combination_count(&self) -> usize {
        self.combine.iter().fold(1, |count, choices| count.saturating_mul(choices.values.len()))
    }

    /// The number of the combination that one of its rows has.
    pub fn combination_of(&self, row: usize) -> usize {
        self.kept.as_ref().map_or(row / self.count, |kept| kept[row / self.count])
    }

    /// Each combined field with its value in one combination. The first field changes slowest.
    pub fn combination(&self, number: usize) -> impl Iterator<Item = (&Choices, &Field)> {
        let mut run = self.combination_count();
        self.combine.iter().map(move |choices| {
            run /= choices.values.len();
            (choices, &choices.values[number / run % choices.values.len()])
        })
    }

    /// `tried` counts its combinations, and those of the earlier deals that have a `where`.
    fn kept_by(&self, condition: &Value, tried: usize, filter: RowFilter) -> Option<Vec<usize>> {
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

    /// The names of all the fields that it fills.
    pub fn fields(&self) -> Vec<String> {
        let mut fields: Vec<String> = self.choices().map(|choices| choices.field.clone()).collect();
        for (field, texts) in &self.pick {
            let keys = texts
                .iter()
                .flat_map(|text| text.text.value.placeholders().chain(text.extras.keys().map(String::as_str)));
            fields.extend(keys.map(|key| given_field(field, key)).chain([field.clone()]));
        }
        fields
    }

    /// The most that a row's lists and long texts count as, beside one cell for each field.
    pub fn further_cells_per_row(&self) -> usize {
        let longest = |values: &[Field]| values.iter().map(Field::cells).max().unwrap_or(1);
        let most_mixed = |mix: &Mix| self.lengths(mix).iter().filter_map(as_length).max().unwrap_or(0);
        let picked = |text: &WeightedText| {
            limits::cells(text.text.place.text()) - 1
                + text.extras.values().map(|extra| extra.cells() - 1).sum::<usize>()
        };
        let single = self.combine.iter().chain(&self.spread).map(|choices| longest(&choices.values) - 1);
        let shuffled = self.shuffle.iter().flat_map(|choices| &choices.values).map(Field::cells);
        let mixed = self.mix.iter().map(|mix| most_mixed(mix) * longest(&mix.choices.values));
        let picked = self.pick.iter().filter_map(|(_, texts)| texts.iter().map(picked).max());
        single.chain(shuffled).chain(mixed).chain(picked).sum()
    }

    /// Every length that a mix may have.
    fn lengths<'a>(&'a self, mix: &'a Mix) -> &'a [Field] {
        let field = mix.length_field();
        let named = self.combine.iter().chain(&self.spread).find(|choices| Some(&choices.field) == field.as_ref());
        named.map_or(std::slice::from_ref(&mix.length.value), |choices| &choices.values)
    }

    fn check_names(&self, table: &Table) {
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

fn entries<'a>(table: &Table<'a>, key: &str) -> impl Iterator<Item = (String, Value<'a>)> + use<'a> {
    let entries = table.get(key).and_then(|value| value.open_table()).map(|table| table.entries());
    entries.into_iter().flatten().map(|(field, value)| (field_name(&field.value), value))
}

/// A list of values, one value for all rows, or `"lookup"` for those of the field's lookup.
fn choices(field: String, value: &Value, lookups: &Lookups) -> Option<Choices> {
    let written = value.one_or_more("values", MOST_VALUES)?;
    let mut values: Vec<Field> = written.iter().map(Field::from_toml).collect::<Option<_>>()?;
    if value.kind() == ValueKind::Text && values == [Field::text("lookup")] {
        values = lookups
            .values(&field)
            .into_iter()
            .map(|value| {
                value.parse().map_or(Field::text(value), |number: u32| Field::Number {
                    value: number.into(),
                    shown: value.clone(),
                })
            })
            .collect();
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

fn weighted_texts(list: &Value, fields: &[&str]) -> Option<Vec<WeightedText>> {
    let text = |value: &Value| {
        if value.kind() != ValueKind::Table {
            return Some(WeightedText { text: read_phrase(value, fields)?, weight: 1, extras: Record::new() });
        }
        let (table, mut extras) = (value.open_table()?, Record::new());
        for (key, extra) in
            table.entries().into_iter().filter(|(key, _)| !["text", "weight"].contains(&key.value.as_str()))
        {
            if let Some(meant) = slip_for(&key.value, &["weight"]).filter(|_| key.value != "height") {
                let message = message!("unknown-key", "unknown key `{key}`", key = key.value);
                return extra.fault(message, format!("did you mean `{meant}`?"));
            }
            extras.insert(field_name(&key.value), Field::from_toml(&extra)?);
        }
        let weight = table.get("weight").map_or(Some(1), |weight| weight.whole(0..=MOST_WEIGHT))? as usize;
        Some(WeightedText { text: read_phrase(&table.need("text", "text = \"Roar!\"")?, fields)?, weight, extras })
    };
    let texts: Vec<Option<WeightedText>> = list.list_of("texts", 1..=MOST_VALUES)?.iter().map(text).collect();
    let texts: Vec<WeightedText> = texts.into_iter().collect::<Option<_>>()?;
    if texts.iter().all(|text| text.weight == 0) {
        let message = message!("no-weighted-text", "every text has weight 0, so none can be picked");
        return list.fault(message, "give one a weight of 1 or more");
    }
    Some(texts)
}
