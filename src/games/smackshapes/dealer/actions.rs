//! Deals an action to each expansion card.

use std::collections::HashMap;

use super::card::{Action, Card, Named};
use crate::base::dice::Dice;
use crate::games::smackshapes::templates::{ActionTemplate, Aspect, Game};

/// A template, with the ways to fill it in that have not been dealt yet.
struct Stock<'a> {
    template: &'a ActionTemplate,
    fillings: Vec<Vec<Named>>,
}

pub fn deal(game: &Game, seed: u64, cards: &mut [Card]) {
    let mut dice = Dice::new(seed, "actions", 0);
    let mut stocks: Vec<Stock> = Vec::new();
    let mut uses: HashMap<Named, usize> = HashMap::new();
    for index in dice.order(cards.len()) {
        stocks.retain(|stock| !stock.fillings.is_empty());
        if stocks.is_empty() {
            let dealable = game.actions.iter().filter(|template| template.weight > 0);
            stocks = dealable.map(|template| Stock { template, fillings: fillings(game, template) }).collect();
        }
        // How far a filling's values are ahead of the least named ones.
        let used = |named: &Named| uses.get(named).copied().unwrap_or(0);
        let fewest = Aspect::ALL
            .map(|aspect| game.values(aspect).iter().map(|&value| used(&(aspect, value))).min().unwrap_or(0));
        let lead =
            |filling: &Vec<Named>| filling.iter().map(|named| used(named) - fewest[named.0 as usize]).sum::<usize>();

        let stock = draw_by_weight(
            &mut dice,
            &stocks,
            &least(0..stocks.len(), |&stock| stocks[stock].fillings.iter().map(lead).min()),
        );
        let Stock { template, fillings } = &mut stocks[stock];
        // An action that names its own card would act in every round it is in, and tilt the deck the most.
        let names_own_card =
            |filling: &Vec<Named>| filling.iter().any(|&(aspect, value)| cards[index].value(aspect) == value);
        let choices = least(0..fillings.len(), |&i| (lead(&fillings[i]), names_own_card(&fillings[i])));
        let filling = fillings.remove(*dice.pick(&choices));

        filling.iter().for_each(|&named| *uses.entry(named).or_default() += 1);
        cards[index].action = Some(Action::of_template(game, template, filling));
    }
}

fn fillings(game: &Game, template: &ActionTemplate) -> Vec<Vec<Named>> {
    template.aspects().into_iter().fold(vec![Vec::new()], |so_far, aspect| {
        let values = game.values(aspect);
        so_far
            .iter()
            .flat_map(|filling| values.iter().map(move |&value| [filling, &[(aspect, value)][..]].concat()))
            .collect()
    })
}

/// All the items that share the smallest key.
fn least<K: Ord>(items: std::ops::Range<usize>, key: impl Fn(&usize) -> K) -> Vec<usize> {
    let smallest = items.clone().map(|item| key(&item)).min();
    items.filter(|item| Some(key(item)) == smallest).collect()
}

fn draw_by_weight(dice: &mut Dice, stocks: &[Stock], choices: &[usize]) -> usize {
    let weights: Vec<usize> = choices.iter().map(|&stock| stocks[stock].template.weight as usize).collect();
    choices[dice.weighted(&weights)]
}
