//! Explains the referee's decision in plain words, step by step.

use super::referee::{Referee, Showdown};
use crate::draw::text::RichText;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::templates::{Aspect, AspectValue, Effect, GameDefinition, PICTURE_FORM};
use crate::games::smackshapes::words::GameWord;

/// Returns the sentences that say why the winner of `round` wins. The first card is the start player's.
pub fn reasons(game: &GameDefinition, deck: &GameDeck, referee: &Referee, round: &[usize]) -> Vec<RichText> {
    steps(game, deck, referee, round).into_iter().map(|(_, text)| text).collect()
}

/// Returns the reasons as one text without the ranking, for a reader who can see the cards.
pub fn brief_reasons(game: &GameDefinition, deck: &GameDeck, referee: &Referee, round: &[usize]) -> RichText {
    let steps = steps(game, deck, referee, round).into_iter().filter(|(word, _)| *word != GameWord::Ranking);
    RichText::joined(steps.map(|(_, text)| text), " ")
}

/// Returns each sentence of the explanation, with the word that it comes from.
fn steps(game: &GameDefinition, deck: &GameDeck, referee: &Referee, round: &[usize]) -> Vec<(GameWord, RichText)> {
    let showdown = referee.showdown(round, None);
    let winner = referee.winner(&showdown, round[0]);
    let cards = round.iter().map(|&card| &deck.cards[card]).collect();
    let mut explanation = Explanation { game, cards, showdown, steps: Vec::new() };
    explanation.explain_ignores_and_trumps();
    explanation.explain_reversals();
    explanation.explain_winner(winner);
    explanation.steps
}

struct Explanation<'a> {
    game: &'a GameDefinition,
    cards: Vec<&'a GameCard>,
    showdown: Showdown,
    steps: Vec<(GameWord, RichText)>,
}

impl Explanation<'_> {
    fn add(&mut self, word: GameWord, values: &[(&str, RichText)]) {
        self.steps.push((word, self.game.words.fill(word, values)));
    }

    /// Adds a sentence about a color or shape, which may ask for any form of its word.
    fn add_about(&mut self, word: GameWord, named: AspectValue) {
        if let Some(phrase) = self.game.words.written(word.into()) {
            self.steps.push((word, self.game.fill_phrase(&phrase.value, &[named], &[])));
        }
    }

    fn name(&self, seat: usize) -> RichText {
        card_name(self.game, self.cards[seat])
    }

    fn seats(&self, mask: u8) -> Vec<usize> {
        (0..self.cards.len()).filter(|seat| mask >> seat & 1 == 1).collect()
    }

    /// Returns the value of the placeholder `cards`, which lists the seats in `mask`.
    fn card_list(&self, mask: u8) -> [(&'static str, RichText); 1] {
        [("cards", RichText::joined(self.seats(mask).into_iter().map(|seat| self.name(seat)), ", "))]
    }

    fn seats_with(&self, effect: Effect) -> Vec<usize> {
        (0..self.cards.len())
            .filter(|&seat| self.cards[seat].action.as_ref().is_some_and(|action| action.effect == effect))
            .collect()
    }

    fn explain_ignores_and_trumps(&mut self) {
        let Showdown { ignored, trumps, .. } = self.showdown;
        if !self.seats_with(Effect::Ignore).is_empty() {
            match self.seats(ignored).len() {
                0 => self.add(GameWord::NoneIgnored, &[]),
                count if count == self.cards.len() => self.add(GameWord::AllIgnored, &[]),
                _ => self.add(GameWord::Ignored, &self.card_list(ignored)),
            }
        }
        if !self.seats_with(Effect::Trump).is_empty() {
            self.add(if trumps == 0 { GameWord::NoTrumps } else { GameWord::Trumps }, &self.card_list(trumps));
        }
    }

    fn explain_reversals(&mut self) {
        if self.showdown.is_inverted {
            self.add_about(GameWord::Inverted, (Aspect::Color, self.cards[0].color));
        }
        for (effect, word) in
            [(Effect::ReverseShapes, GameWord::ShapesReversed), (Effect::ReverseNumbers, GameWord::NumbersReversed)]
        {
            for seat in self.seats_with(effect) {
                self.add(word, &[("card", self.name(seat))]);
            }
        }
    }

    fn explain_winner(&mut self, winner: usize) {
        let Showdown { standing, counts, lowest_shape_wins, lowest_number_wins, .. } = self.showdown;
        let counted = |explanation: &Explanation, seat: usize| {
            [("card", explanation.name(seat)), ("count", RichText::of(counts[seat]))]
        };
        let standing = self.seats(standing);
        for &seat in &standing {
            if counts[seat] != self.cards[seat].number as i32 {
                self.add(GameWord::Counts, &counted(self, seat));
            }
        }
        let game = self.game;
        let ranking = self.cards[0].ranking.iter().map(|&shape| RichText::of(game.wording(Aspect::Shape, shape)));
        self.add(GameWord::Ranking, &[("ranking", RichText::joined(ranking, " > "))]);
        let shape = self.cards[winner].shape;
        let best_shape = if lowest_shape_wins { GameWord::LowestShape } else { GameWord::HighestShape };
        self.add_about(best_shape, (Aspect::Shape, shape));

        let rivals: Vec<usize> =
            standing.into_iter().filter(|&seat| seat != winner && self.cards[seat].shape == shape).collect();
        let is_tied = rivals.iter().any(|&seat| counts[seat] == counts[winner]);
        let word = match (is_tied, lowest_number_wins) {
            _ if rivals.is_empty() => GameWord::OnlyCard,
            (false, false) => GameWord::HighestCount,
            (false, true) => GameWord::LowestCount,
            (true, false) => GameWord::HighestPrinted,
            (true, true) => GameWord::LowestPrinted,
        };
        self.add(word, &counted(self, winner));
    }
}

/// Returns what a sentence calls a card. The name has no icon, unless its phrase asks for the form `picture`.
pub fn card_name(game: &GameDefinition, card: &GameCard) -> RichText {
    let value = |name: &str, form: Option<&str>| {
        let aspect = Aspect::ALL.into_iter().find(|aspect| aspect.name() == name)?;
        let wording = game.inflected((aspect, card.value(aspect)), form);
        Some(if form == Some(PICTURE_FORM) { wording } else { RichText::of(wording) })
    };
    game.words.written(GameWord::Card.into()).map(|phrase| phrase.value.fill_with(value)).unwrap_or_default()
}
