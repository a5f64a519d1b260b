//! The referee's decision in plain words, step by step.

use super::Referee;
use super::referee::Showdown;
use crate::deck::{Card, Deck};
use crate::project::{Aspect, Effect, Project, Word, Wording};

/// Why the winner of `round` wins. Its first card is the start player's.
pub fn reasons(project: &Project, deck: &Deck, referee: &Referee, round: &[usize]) -> Vec<Wording> {
    let showdown = referee.showdown(round, None);
    let winner = referee.winner(&showdown, round[0]);
    let cards = round.iter().map(|&card| &deck.cards[card]).collect();
    let mut story = Story { project, cards, showdown, steps: Vec::new() };
    story.who_plays();
    story.direction();
    story.winner(winner);
    story.steps
}

struct Story<'a> {
    project: &'a Project,
    cards: Vec<&'a Card>,
    showdown: Showdown,
    steps: Vec<Wording>,
}

impl Story<'_> {
    fn say(&mut self, word: Word, values: &[(&str, Wording)]) {
        self.steps.push(self.project.words.fill(word, values));
    }

    fn name(&self, seat: usize) -> Wording {
        let card = self.cards[seat];
        let values = [
            ("shape", Wording::of(self.project.wording(Aspect::Shape, card.shape))),
            ("number", Wording::of(card.number)),
        ];
        self.project.words.fill(Word::Card, &values)
    }

    fn seats(&self, mask: u8) -> Vec<usize> {
        (0..self.cards.len()).filter(|seat| mask >> seat & 1 == 1).collect()
    }

    fn names(&self, mask: u8) -> [(&'static str, Wording); 1] {
        [("cards", Wording::joined(self.seats(mask).into_iter().map(|seat| self.name(seat)), ", "))]
    }

    fn seats_with(&self, effect: Effect) -> Vec<usize> {
        (0..self.cards.len())
            .filter(|&seat| self.cards[seat].action.as_ref().is_some_and(|action| action.effect == effect))
            .collect()
    }

    fn who_plays(&mut self) {
        let Showdown { ignored, trumps, .. } = self.showdown;
        match self.seats(ignored).len() {
            _ if self.seats_with(Effect::Ignore).is_empty() => {}
            0 => self.say(Word::NoneIgnored, &[]),
            count if count == self.cards.len() => self.say(Word::AllIgnored, &[]),
            _ => self.say(Word::Ignored, &self.names(ignored)),
        }
        if !self.seats_with(Effect::Trump).is_empty() {
            self.say(if trumps == 0 { Word::NoTrumps } else { Word::Trumps }, &self.names(trumps));
        }
    }

    fn direction(&mut self) {
        if self.showdown.is_inverted {
            self.say(Word::Inverted, &[("color", self.project.wording(Aspect::Color, self.cards[0].color))]);
        }
        for (effect, word) in
            [(Effect::ReverseShapes, Word::ShapesReversed), (Effect::ReverseNumbers, Word::NumbersReversed)]
        {
            for seat in self.seats_with(effect) {
                self.say(word, &[("card", self.name(seat))]);
            }
        }
    }

    fn winner(&mut self, winner: usize) {
        let Showdown { standing, counts, lowest_shape_wins, lowest_number_wins, .. } = self.showdown;
        let counted = |story: &Story, seat: usize| [("card", story.name(seat)), ("count", Wording::of(counts[seat]))];
        let standing = self.seats(standing);
        for &seat in &standing {
            if counts[seat] != self.cards[seat].number as i32 {
                self.say(Word::Counts, &counted(self, seat));
            }
        }
        let project = self.project;
        let ranking = self.cards[0].ranking.iter().map(|&shape| Wording::of(project.wording(Aspect::Shape, shape)));
        self.say(Word::Ranking, &[("ranking", Wording::joined(ranking, " > "))]);
        let shape = self.cards[winner].shape;
        let best_shape = if lowest_shape_wins { Word::LowestShape } else { Word::HighestShape };
        self.say(best_shape, &[("shape", project.wording(Aspect::Shape, shape))]);

        let rivals: Vec<usize> =
            standing.into_iter().filter(|&seat| seat != winner && self.cards[seat].shape == shape).collect();
        let word = match (rivals.iter().any(|&seat| counts[seat] == counts[winner]), lowest_number_wins) {
            _ if rivals.is_empty() => Word::OnlyCard,
            (false, false) => Word::HighestCount,
            (false, true) => Word::LowestCount,
            (true, false) => Word::HighestPrinted,
            (true, true) => Word::LowestPrinted,
        };
        self.say(word, &counted(self, winner));
    }
}
