//! Deals rows from a seed.
//!
//! A seed must deal the same rows in every release, so the way dice are rolled here is frozen.
//! Each field of each deal has dice of its own, so a change to one leaves the others alone.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::recipe::{Choices, Mix, Recipe, WeightedText};
use crate::base::dice::Dice;
use crate::deck::field::{Field, words_joined};
use crate::deck::lookup::given_field;
use crate::deck::row::{Origin, Row};
use crate::draw::text::RichText;

/// The rows of every deal, whichever sets will be printed.
pub fn deal_rows(recipes: &[Recipe], seed: u64) -> Vec<Row> {
    let mut dealer = Dealer { recipes, seed, deal: 0, uses: HashMap::new() };
    let mut rows = Vec::new();
    for (deal, recipe) in recipes.iter().enumerate() {
        dealer.deal = deal;
        let mut dealt = combinations(recipe, rows.len());
        recipe.spread.iter().for_each(|choices| dealer.spread(choices, &mut dealt));
        recipe.shuffle.iter().for_each(|choices| dealer.shuffle(choices, &mut dealt));
        recipe.mix.iter().for_each(|mix| dealer.mix(mix, &mut dealt));
        recipe.pick.iter().for_each(|(field, texts)| dealer.pick(field, texts, &mut dealt));
        rows.append(&mut dealt);
    }
    rows
}

/// `before` rows have been dealt already.
fn combinations(recipe: &Recipe, before: usize) -> Vec<Row> {
    let row = |index: usize| {
        let mut row = Row { set: recipe.set, copies: recipe.copies, ..Row::default() };
        row.fields.insert("set".into(), Field::text(recipe.set.name()));
        let mut id = Vec::new();
        for (choices, value) in recipe.combination(recipe.combination_of(index)) {
            // A value that all rows share does not tell them apart.
            if choices.values.len() > 1 || recipe.combination_count() == 1 {
                id.extend((!value.is_blank()).then(|| words_joined(&value.to_string(), "-")));
            }
            fill(&mut row, choices, value.clone());
        }
        row.id = if id.is_empty() { format!("card-{}", before + index + 1) } else { id.join("-") };
        row
    };
    (0..recipe.rows()).map(row).collect()
}

fn fill(row: &mut Row, choices: &Choices, value: Field) {
    row.fields.insert(choices.field.clone(), value);
    row.origins.insert(choices.field.clone(), Origin::line(&choices.place));
}

struct Dealer<'a> {
    recipes: &'a [Recipe],
    seed: u64,
    deal: usize,
    /// How often each field has had each value, in all deals so far.
    uses: HashMap<(String, String), usize>,
}

impl Dealer<'_> {
    fn dice(&self, field: &str) -> Dice {
        Dice::named(self.seed, "deal", &format!("{}:{field}", self.deal))
    }

    /// `count` values in random order, each about as often as the others. Those that earlier
    /// deals gave least get the odd ones, so that the whole deck is even too.
    fn evenly(&mut self, field: &str, values: &[Field], count: usize) -> Vec<Field> {
        let mut dice = self.dice(field);
        let key = |index: usize| (field.to_string(), values[index].to_string());
        let mut order = dice.order(values.len());
        order.sort_by_cached_key(|&index| self.uses.get(&key(index)).copied().unwrap_or(0));
        let dealt: Vec<usize> = dice.order(count).into_iter().map(|place| order[place % order.len()]).collect();
        dealt.iter().for_each(|&index| *self.uses.entry(key(index)).or_default() += 1);
        dealt.into_iter().map(|index| values[index].clone()).collect()
    }

    fn spread(&mut self, choices: &Choices, rows: &mut [Row]) {
        let values = self.evenly(&choices.field, &choices.values, rows.len());
        rows.iter_mut().zip(values).for_each(|(row, value)| fill(row, choices, value));
    }

    fn shuffle(&mut self, choices: &Choices, rows: &mut [Row]) {
        let mut dice = self.dice(&choices.field);
        for row in rows {
            let order = dice.order(choices.values.len());
            fill(row, choices, Field::list(order.into_iter().map(|index| choices.values[index].clone())));
        }
    }

    fn mix(&mut self, mix: &Mix, rows: &mut [Row]) {
        let (choices, length) = (&mix.choices, |row: &Row| mix.length_in(row));
        let mut values = self.evenly(&choices.field, &choices.values, rows.iter().map(length).sum()).into_iter();
        for row in rows {
            let list = Field::list(values.by_ref().take(length(row)));
            fill(row, choices, list);
        }
    }

    fn pick(&mut self, field: &str, texts: &[WeightedText], rows: &mut [Row]) {
        let (mut dice, weights) = (self.dice(field), texts.iter().map(|text| text.weight).collect::<Vec<_>>());
        let picked: Vec<&WeightedText> = rows.iter().map(|_| &texts[dice.weighted(&weights)]).collect();
        let placeholders: IndexSet<&str> = texts.iter().flat_map(|text| text.text.value.placeholders()).collect();
        let extras: IndexSet<&String> = texts.iter().flat_map(|text| text.extras.keys()).collect();
        let mut fillings: Vec<Vec<(&str, Field)>> = vec![Vec::new(); rows.len()];
        for name in placeholders {
            let count = picked.iter().filter(|text| text.text.value.uses(name)).count();
            let mut values = self.evenly(&format!("{field}%{name}"), &self.values_of(name), count).into_iter();
            for (filling, text) in fillings.iter_mut().zip(&picked) {
                filling.push((name, text.text.value.uses(name).then(|| values.next()).flatten().unwrap_or_default()));
            }
        }
        for ((row, text), filling) in rows.iter_mut().zip(picked).zip(fillings) {
            let words: Vec<(&str, RichText)> = filling.iter().map(|(name, value)| (*name, value.rich_text())).collect();
            row.fields.insert(field.into(), Field::text(text.text.value.fill(&words).to_string()));
            row.origins.insert(field.into(), Origin::line(&text.text.place));
            let extras = extras.iter().map(|key| (key.as_str(), text.extras.get(*key).cloned().unwrap_or_default()));
            for (key, value) in filling.into_iter().chain(extras) {
                row.fields.entry(given_field(field, key)).or_insert(value);
            }
        }
    }

    /// A field's values in the deals up to this one, or else in any. So an expansion with
    /// new values leaves the base cards as they were.
    fn values_of(&self, field: &str) -> Vec<Field> {
        let among = |recipes: &[Recipe]| {
            let values = recipes
                .iter()
                .flat_map(Recipe::choices)
                .filter(|choices| choices.field == field)
                .flat_map(|choices| &choices.values);
            let mut seen = IndexSet::new();
            values.filter(|value| seen.insert(value.to_string())).cloned().collect::<Vec<_>>()
        };
        Some(among(&self.recipes[..=self.deal]))
            .filter(|values| !values.is_empty())
            .unwrap_or_else(|| among(self.recipes))
    }
}
