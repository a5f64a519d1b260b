//! Deals rows from a seed.
//!
//! A seed must deal the same rows in every release, so the way dice are rolled here is frozen.
//! Each field of each deal has dice of its own, so a change to one leaves the others alone.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::recipe::{Choices, Mix, Recipe, WeightedText};
use crate::base::dice::Dice;
use crate::deck::field::{Field, words_joined};
use crate::deck::lookup::derived_field;
use crate::deck::row::{Origin, Row};
use crate::draw::text::RichText;

/// Returns the rows of every deal, whichever sets will be printed.
pub fn deal_rows(recipes: &[Recipe], seed: u64) -> Vec<Row> {
    let mut dealer = Dealer { recipes, seed, deal_index: 0, uses: HashMap::new() };
    let mut rows = Vec::new();
    for (deal_index, recipe) in recipes.iter().enumerate() {
        dealer.deal_index = deal_index;
        let mut dealt = combinations(recipe, rows.len());
        for choices in &recipe.spread {
            dealer.spread(choices, &mut dealt);
        }
        for choices in &recipe.shuffle {
            dealer.shuffle(choices, &mut dealt);
        }
        for mix in &recipe.mix {
            dealer.mix(mix, &mut dealt);
        }
        for (field, texts) in &recipe.pick {
            dealer.pick(field, texts, &mut dealt);
        }
        rows.append(&mut dealt);
    }
    rows
}

/// Creates a deal's rows with their combined fields. `earlier_rows` is the number of rows from earlier deals.
fn combinations(recipe: &Recipe, earlier_rows: usize) -> Vec<Row> {
    let row = |index: usize| {
        let mut row = Row { set: recipe.set, copies: recipe.copies, ..Row::default() };
        row.fields.insert("set".into(), Field::text(recipe.set.name()));
        let mut id = Vec::new();
        for (choices, value) in recipe.combination(recipe.combination_of(index)) {
            // A value that all rows share does not tell them apart.
            let identifies_row = choices.values.len() > 1 || recipe.combination_count() == 1;
            if identifies_row && !value.is_blank() {
                id.push(words_joined(&value.to_string(), "-"));
            }
            set_field(&mut row, choices, value.clone());
        }
        row.id = if id.is_empty() { format!("card-{}", earlier_rows + index + 1) } else { id.join("-") };
        row
    };
    (0..recipe.rows()).map(row).collect()
}

fn set_field(row: &mut Row, choices: &Choices, value: Field) {
    row.fields.insert(choices.field.clone(), value);
    row.origins.insert(choices.field.clone(), Origin::line(&choices.place));
}

struct Dealer<'a> {
    recipes: &'a [Recipe],
    seed: u64,
    deal_index: usize,
    /// How often each field has had each value, in all deals so far.
    uses: HashMap<(String, String), usize>,
}

impl Dealer<'_> {
    fn dice(&self, field: &str) -> Dice {
        Dice::named(self.seed, "deal", &format!("{}:{field}", self.deal_index))
    }

    /// Returns `count` values in random order, each about as often as the others. The remainder goes to the values
    /// that earlier deals used least, so that the whole deck is even too.
    fn deal_evenly(&mut self, field: &str, values: &[Field], count: usize) -> Vec<Field> {
        let mut dice = self.dice(field);
        let key = |index: usize| (field.to_string(), values[index].to_string());
        let mut order = dice.order(values.len());
        order.sort_by_cached_key(|&index| self.uses.get(&key(index)).copied().unwrap_or(0));
        let dealt: Vec<usize> = dice.order(count).into_iter().map(|turn| order[turn % order.len()]).collect();
        for &index in &dealt {
            *self.uses.entry(key(index)).or_default() += 1;
        }
        dealt.into_iter().map(|index| values[index].clone()).collect()
    }

    /// Gives each row one of the values, evenly.
    fn spread(&mut self, choices: &Choices, rows: &mut [Row]) {
        let values = self.deal_evenly(&choices.field, &choices.values, rows.len());
        for (row, value) in rows.iter_mut().zip(values) {
            set_field(row, choices, value);
        }
    }

    /// Gives each row a list of all the values, in its own random order.
    fn shuffle(&mut self, choices: &Choices, rows: &mut [Row]) {
        let mut dice = self.dice(&choices.field);
        for row in rows {
            let order = dice.order(choices.values.len());
            set_field(row, choices, Field::list(order.into_iter().map(|index| choices.values[index].clone())));
        }
    }

    /// Gives each row a list of values, evenly over all the lists.
    fn mix(&mut self, mix: &Mix, rows: &mut [Row]) {
        let choices = &mix.choices;
        let length = |row: &Row| mix.length_in(row);
        let mut values = self.deal_evenly(&choices.field, &choices.values, rows.iter().map(length).sum()).into_iter();
        for row in rows {
            let list = Field::list(values.by_ref().take(length(row)));
            set_field(row, choices, list);
        }
    }

    /// Gives each row one of the texts by weight, and deals the values of its placeholders evenly. The placeholders
    /// and the text's extra keys become fields too.
    fn pick(&mut self, field: &str, texts: &[WeightedText], rows: &mut [Row]) {
        let mut dice = self.dice(field);
        let weights: Vec<usize> = texts.iter().map(|text| text.weight).collect();
        let picked: Vec<&WeightedText> = rows.iter().map(|_| &texts[dice.weighted(&weights)]).collect();
        let placeholders: IndexSet<&str> = texts.iter().flat_map(|text| text.text.value.placeholders()).collect();
        let extras: IndexSet<&String> = texts.iter().flat_map(|text| text.extras.keys()).collect();
        let mut placeholder_values: Vec<Vec<(&str, Field)>> = vec![Vec::new(); rows.len()];
        for name in placeholders {
            let count = picked.iter().filter(|text| text.text.value.uses(name)).count();
            let mut values = self.deal_evenly(&format!("{field}%{name}"), &self.values_of(name), count).into_iter();
            for (row_values, text) in placeholder_values.iter_mut().zip(&picked) {
                let value = if text.text.value.uses(name) { values.next() } else { None };
                row_values.push((name, value.unwrap_or(Field::Blank)));
            }
        }
        for ((row, text), row_values) in rows.iter_mut().zip(picked).zip(placeholder_values) {
            let words: Vec<(&str, RichText)> =
                row_values.iter().map(|(name, value)| (*name, value.rich_text())).collect();
            row.fields.insert(field.into(), Field::text(text.text.value.fill(&words).to_string()));
            row.origins.insert(field.into(), Origin::line(&text.text.place));
            let extras = extras.iter().map(|key| (key.as_str(), text.extras.get(*key).cloned().unwrap_or_default()));
            for (key, value) in row_values.into_iter().chain(extras) {
                row.fields.entry(derived_field(field, key)).or_insert(value);
            }
        }
    }

    /// Returns a field's distinct values in the deals up to this one, or else in all deals. So an expansion with new
    /// values leaves the base cards as they were.
    fn values_of(&self, field: &str) -> Vec<Field> {
        let values_in = |recipes: &[Recipe]| {
            let values = recipes
                .iter()
                .flat_map(Recipe::choices)
                .filter(|choices| choices.field == field)
                .flat_map(|choices| &choices.values);
            let mut seen = IndexSet::new();
            values.filter(|value| seen.insert(value.to_string())).cloned().collect::<Vec<_>>()
        };
        let values_so_far = values_in(&self.recipes[..=self.deal_index]);
        if values_so_far.is_empty() { values_in(self.recipes) } else { values_so_far }
    }
}
