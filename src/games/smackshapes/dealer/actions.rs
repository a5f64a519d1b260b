//! Deals an action to each expansion card, so that colors, shapes and numbers are named about equally often.
//!
//! A value's *lead* is how many more times it has been named than the least named value of its aspect.

use super::card::{Action, GameCard};
use crate::base::dice::Dice;
use crate::games::smackshapes::templates::{ActionTemplate, Aspect, GameDefinition};

/// A way to fill a template in: for each aspect, the index of a value, or 0 if the template lacks that aspect.
type Filling = [usize; Aspect::ALL.len()];
/// For each aspect, a number for each of its values.
type PerValue = [Vec<usize>; Aspect::ALL.len()];

/// A template, with the ways to fill it in that have been dealt.
struct TemplateStock<'a> {
    template: &'a ActionTemplate,
    aspects: Vec<Aspect>,
    dealt: Vec<Filling>,
}

impl TemplateStock<'_> {
    /// Returns the fillings that are left, with the last aspect changing fastest. Only the lengths in `values`
    /// matter.
    fn fillings(&self, values: &PerValue) -> impl Iterator<Item = Filling> {
        let [colors, shapes, numbers] =
            Aspect::ALL.map(|aspect| if self.aspects.contains(&aspect) { values[aspect as usize].len() } else { 1 });
        let all = (0..colors).flat_map(move |color| {
            (0..shapes).flat_map(move |shape| (0..numbers).map(move |number| [color, shape, number]))
        });
        all.filter(|filling| !self.dealt.contains(filling))
    }

    /// Returns the number of fillings, if the aspect with index `i` has `count(i)` values.
    fn combinations(&self, count: impl Fn(usize) -> usize) -> usize {
        self.aspects.iter().map(|&aspect| count(aspect as usize)).product()
    }

    /// Returns the sum of the leads of a filling's values.
    fn lead(&self, filling: &Filling, leads: &PerValue) -> usize {
        self.aspects.iter().map(|&aspect| leads[aspect as usize][filling[aspect as usize]]).sum()
    }

    /// Returns the smallest lead of the fillings that are left. `without_lead` counts each aspect's values that have
    /// no lead, which nearly always gives the answer without a search.
    fn least_lead(&self, leads: &PerValue, without_lead: Filling) -> Option<usize> {
        let used_up = self.dealt.iter().filter(|filling| self.lead(filling, leads) == 0).count();
        if used_up < self.combinations(|aspect| without_lead[aspect]) {
            return Some(0);
        }
        self.fillings(leads).map(|filling| self.lead(&filling, leads)).min()
    }
}

pub fn deal(game: &GameDefinition, seed: u64, cards: &mut [GameCard]) {
    let mut dice = Dice::new(seed, "actions", 0);
    let values: PerValue = Aspect::ALL.map(|aspect| game.values(aspect));
    let mut stocks: Vec<TemplateStock> = Vec::new();
    let mut uses: PerValue = values.each_ref().map(|values| vec![0; values.len()]);
    for index in dice.order(cards.len()) {
        // No action repeats until every filling of every template has been dealt.
        stocks.retain(|stock| stock.dealt.len() < stock.combinations(|aspect| values[aspect].len()));
        if stocks.is_empty() {
            let dealable = game.actions.iter().filter(|template| template.weight > 0);
            stocks = dealable
                .map(|template| TemplateStock { template, aspects: template.aspects(), dealt: Vec::new() })
                .collect();
        }
        let leads: PerValue = uses.each_ref().map(|uses| {
            let fewest = uses.iter().min().copied().unwrap_or(0);
            uses.iter().map(|used| used - fewest).collect()
        });
        let without_lead = leads.each_ref().map(|leads| leads.iter().filter(|&&lead| lead == 0).count());
        let fairest = all_minimal(0..stocks.len(), |&stock| stocks[stock].least_lead(&leads, without_lead));
        let drawn = draw_by_weight(&mut dice, &stocks, &fairest);
        let stock = &mut stocks[drawn];

        let named = |filling: Filling, aspect: Aspect| (aspect, values[aspect as usize][filling[aspect as usize]]);
        // An action that names its own card would act in every round it is in, and tilt the deck the most.
        let names_own_card = |filling: Filling| {
            stock.aspects.iter().any(|&aspect| named(filling, aspect).1 == cards[index].value(aspect))
        };
        let best_fillings =
            all_minimal(stock.fillings(&values), |filling| (stock.lead(filling, &leads), names_own_card(*filling)));
        let filling = *dice.pick(&best_fillings);

        stock.dealt.push(filling);
        for &aspect in &stock.aspects {
            uses[aspect as usize][filling[aspect as usize]] += 1;
        }
        let named = stock.aspects.iter().map(|&aspect| named(filling, aspect)).collect();
        cards[index].action = Some(Action::from_template(game, stock.template, named));
    }
}

/// Returns all the items that share the smallest key.
fn all_minimal<T, K: Ord + Copy>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let keyed: Vec<(K, T)> = items.map(|item| (key(&item), item)).collect();
    let smallest = keyed.iter().map(|(key, _)| *key).min();
    keyed.into_iter().filter(|(key, _)| Some(*key) == smallest).map(|(_, item)| item).collect()
}

fn draw_by_weight(dice: &mut Dice, stocks: &[TemplateStock], choices: &[usize]) -> usize {
    let weights: Vec<usize> = choices.iter().map(|&stock| stocks[stock].template.weight as usize).collect();
    choices[dice.weighted(&weights)]
}
