//! Finds rounds that teach one rule each, for the rules page.

use super::referee::Referee;
use crate::base::dice::Dice;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::templates::{Aspect, Effect};

const ROUNDS_TRIED: usize = 3000;
const PLAYERS: usize = 3;

// What makes a round clear, beside one point for each different color, shape and number.
const POINTS_PER_BONUS: i32 = 3;
const POINTS_IF_START_PLAYER_LOSES: i32 = 4;
const PENALTY_PER_ACTION: i32 = 20;
/// A card with more shapes is hard to count when it is small.
const MAX_EASY_NUMBER: usize = 6;

/// The rule that decides an example round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    Shape,
    Number,
    Inversion,
    Action,
}

/// Returns the clearest round found for each lesson that this deck can teach.
pub fn examples(deck: &GameDeck, referee: &Referee) -> Vec<(Lesson, Vec<usize>)> {
    if deck.cards.len() < 2 {
        return Vec::new();
    }
    let mut lessons = vec![Lesson::Shape, Lesson::Number];
    if deck.has_expansion() {
        lessons.extend([Lesson::Inversion, Lesson::Action]);
    }
    let example = |&lesson: &Lesson| {
        let mut dice = Dice::new(deck.seed, "examples", lesson as u64);
        let rounds = (0..ROUNDS_TRIED).map(|_| dice.draw(PLAYERS, deck.cards.len()));
        let (_, round) = rounds
            .filter_map(|round| Some((clarity(lesson, deck, referee, &round)?, round)))
            .max_by_key(|(clarity, _)| *clarity)?;
        Some((lesson, round))
    };
    lessons.iter().filter_map(example).collect()
}

/// Scores how clearly a round teaches a lesson. Returns `None` unless the lesson's rule decides the round.
fn clarity(lesson: Lesson, deck: &GameDeck, referee: &Referee, round: &[usize]) -> Option<i32> {
    let showdown = referee.showdown(round, None);
    let seat = referee.winner(&showdown, round[0]);
    let cards = || round.iter().map(|&card| &deck.cards[card]);
    let winner = &deck.cards[round[seat]];
    let count = |test: &dyn Fn(&GameCard) -> bool| cards().filter(|card| test(card)).count() as i32;
    let distinct =
        |aspect: Aspect| cards().fold(0u128, |seen, card| seen | 1 << card.value(aspect)).count_ones() as i32;
    let decides =
        |seat_of_action: usize| referee.winner(&referee.showdown(round, Some(seat_of_action)), round[0]) != seat;
    let actions = count(&|card| card.action.is_some());
    let of_winning_shape = count(&|card| card.shape == winner.shape);
    let an_action_decides = || actions > 0 && (0..round.len()).any(decides);
    let is_plain = || !showdown.is_inverted && !an_action_decides();
    let (teaches, bonus) = match lesson {
        // A bigger number that loses shows that shape comes first.
        Lesson::Shape => (
            of_winning_shape == 1 && is_plain(),
            count(&|card| card.number > winner.number) + i32::from(winner.shape == deck.cards[round[0]].ranking[0]),
        ),
        // With the top shape absent, the reader also learns to move down the ranking.
        Lesson::Number => (
            of_winning_shape == 2 && is_plain(),
            count(&|card| card.number > winner.number) + i32::from(winner.shape == deck.cards[round[0]].ranking[1]),
        ),
        Lesson::Inversion => (showdown.is_inverted && !an_action_decides(), 4 * i32::from(of_winning_shape == 2)),
        Lesson::Action => {
            let ignores_color = |card: &GameCard| {
                card.action.as_ref().is_some_and(|action| {
                    action.effect == Effect::Ignore && matches!(action.target(), Some((Aspect::Color, _)))
                })
            };
            (!showdown.is_inverted && an_action_decides(), 3 * count(&ignores_color))
        }
    };
    let variety = distinct(Aspect::Color) + distinct(Aspect::Shape) + distinct(Aspect::Number);
    let clutter = count(&|card| card.number > MAX_EASY_NUMBER) + PENALTY_PER_ACTION * actions;
    teaches
        .then_some(POINTS_PER_BONUS * bonus + variety + POINTS_IF_START_PLAYER_LOSES * i32::from(seat != 0) - clutter)
}
