//! The rules page as text, for a screen.

use super::rules::STEPS;
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::templates::GameDefinition;
use crate::games::smackshapes::words::GameWord;
use crate::rulebook::TextBlock;

pub fn rules_text(game: &GameDefinition, deck: &GameDeck) -> Vec<TextBlock> {
    let words = &game.words;
    let heading = |word: GameWord| TextBlock::heading(&words.get(word));
    let paragraph = |word: GameWord| TextBlock::paragraph(&words.get(word));
    let steps = |word: GameWord| TextBlock::list(Some(1), &words.lines(word));
    let mut blocks = vec![
        paragraph(GameWord::Players),
        heading(GameWord::SetupTitle),
        steps(GameWord::Setup),
        heading(GameWord::RoundTitle),
        steps(GameWord::Round),
        heading(GameWord::WinnerTitle),
        steps(GameWord::Winner),
        heading(GameWord::EndTitle),
        paragraph(GameWord::End),
    ];
    if !words.lines(GameWord::Questions).is_empty() {
        blocks.extend([heading(GameWord::QuestionsTitle), TextBlock::list(None, &words.lines(GameWord::Questions))]);
    }
    if deck.has_expansion() {
        blocks.push(heading(GameWord::ActionsTitle));
        blocks.extend(expansion_text(game));
    }
    blocks
}

/// Returns the text that says how actions and the inversion change which card wins.
pub fn expansion_text(game: &GameDefinition) -> [TextBlock; 2] {
    let steps = STEPS.map(|(word, _)| game.words.get(word));
    [TextBlock::paragraph(&game.words.get(GameWord::Actions)), TextBlock::list(Some(1), &steps)]
}
