//! The referee's decision in plain words, step by step.

use super::referee::{Referee, Showdown};
use crate::draw::text::RichText;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::templates::{Aspect, Effect, Game, Named, PICTURE_FORM};
use crate::games::smackshapes::words::GameWord;

/// Why the winner of `round` wins. Its first card is the start player's.
pub fn reasons(game: &Game, deck: &GameDeck, referee: &Referee, round: &[usize]) -> Vec<RichText> {
    steps(game, deck, referee, round).into_iter().map(|(_, text)| text).collect()
}

/// The same for someone who can see the cards, and so the ranking.
pub fn brief_reasons(game: &Game, deck: &GameDeck, referee: &Referee, round: &[usize]) -> RichText {
    let steps = steps(game, deck, referee, round).into_iter().filter(|(word, _)| *word != GameWord::Ranking);
    RichText::joined(steps.map(|(_, text)| text), " ")
}

fn steps(game: &Game, deck: &GameDeck, referee: &Referee, round: &[usize]) -> Vec<(GameWord, RichText)> {
    let showdown = referee.showdown(round, None);
    let winner = referee.winner(&showdown, round[0]);
    let cards = round.iter().map(|&card| &deck.cards[card]).collect();
    let mut story = Story { game, cards, showdown, steps: Vec::new() };
    story.who_plays();
    story.direction();
    story.winner(winner);
    story.steps
}

struct Story<'a> {
    game: &'a Game,
    cards: Vec<&'a GameCard>,
    showdown: Showdown,
    steps: Vec<(GameWord, RichText)>,
}

impl Story<'_> {
    fn say(&mut self, word: GameWord, values: &[(&str, RichText)]) {
        self.steps.push((word, self.game.words.fill(word, values)));
    }

    fn say_of(&mut self, word: GameWord, named: Named) {
        let phrase = self.game.words.written(word.into());
        self.steps.extend(phrase.map(|phrase| (word, self.game.worded(&phrase.value, &[named], &[]))));
    }

    fn name(&self, seat: usize) -> RichText {
        card_name(self.game, self.cards[seat])
    }

    fn seats(&self, mask: u8) -> Vec<usize> {
        (0..self.cards.len()).filter(|seat| mask >> seat & 1 == 1).collect()
    }

    fn names(&self, mask: u8) -> [(&'static str, RichText); 1] {
        [("cards", RichText::joined(self.seats(mask).into_iter().map(|seat| self.name(seat)), ", "))]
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
            0 => self.say(GameWord::NoneIgnored, &[]),
            count if count == self.cards.len() => self.say(GameWord::AllIgnored, &[]),
            _ => self.say(GameWord::Ignored, &self.names(ignored)),
        }
        if !self.seats_with(Effect::Trump).is_empty() {
            self.say(if trumps == 0 { GameWord::NoTrumps } else { GameWord::Trumps }, &self.names(trumps));
        }
    }

    fn direction(&mut self) {
        if self.showdown.is_inverted {
            self.say_of(GameWord::Inverted, (Aspect::Color, self.cards[0].color));
        }
        for (effect, word) in
            [(Effect::ReverseShapes, GameWord::ShapesReversed), (Effect::ReverseNumbers, GameWord::NumbersReversed)]
        {
            for seat in self.seats_with(effect) {
                self.say(word, &[("card", self.name(seat))]);
            }
        }
    }

    fn winner(&mut self, winner: usize) {
        let Showdown { standing, counts, lowest_shape_wins, lowest_number_wins, .. } = self.showdown;
        let counted = |story: &Story, seat: usize| [("card", story.name(seat)), ("count", RichText::of(counts[seat]))];
        let standing = self.seats(standing);
        for &seat in &standing {
            if counts[seat] != self.cards[seat].number as i32 {
                self.say(GameWord::Counts, &counted(self, seat));
            }
        }
        let game = self.game;
        let ranking = self.cards[0].ranking.iter().map(|&shape| RichText::of(game.wording(Aspect::Shape, shape)));
        self.say(GameWord::Ranking, &[("ranking", RichText::joined(ranking, " > "))]);
        let shape = self.cards[winner].shape;
        let best_shape = if lowest_shape_wins { GameWord::LowestShape } else { GameWord::HighestShape };
        self.say_of(best_shape, (Aspect::Shape, shape));

        let rivals: Vec<usize> =
            standing.into_iter().filter(|&seat| seat != winner && self.cards[seat].shape == shape).collect();
        let word = match (rivals.iter().any(|&seat| counts[seat] == counts[winner]), lowest_number_wins) {
            _ if rivals.is_empty() => GameWord::OnlyCard,
            (false, false) => GameWord::HighestCount,
            (false, true) => GameWord::LowestCount,
            (true, false) => GameWord::HighestPrinted,
            (true, true) => GameWord::LowestPrinted,
        };
        self.say(word, &counted(self, winner));
    }
}

/// What a sentence calls a card. It has no icon, unless it asks for the picture alone.
pub fn card_name(game: &Game, card: &GameCard) -> RichText {
    let value = |name: &str, form: Option<&str>| {
        let aspect = Aspect::ALL.into_iter().find(|aspect| aspect.name() == name)?;
        let wording = game.inflected((aspect, card.value(aspect)), form);
        Some(if form == Some(PICTURE_FORM) { wording } else { RichText::of(wording) })
    };
    game.words.written(GameWord::Card.into()).map(|phrase| phrase.value.fill_with(value)).unwrap_or_default()
}
