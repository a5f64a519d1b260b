//! `smackshapes judge`

use super::require_game::require_game;
use crate::base::problem::{Problem, Result};
use crate::cli::deck_flags::{DeckFlags, deal};
use crate::cli::lines::answer_lines;
use crate::cli::terminal;
use crate::games::smackshapes::dealt::DealtGame;
use crate::games::smackshapes::play::{Referee, reasons};

/// Say which card wins a round, and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  smackshapes judge circle-3 star-8 square-4
  smackshapes judge --expansion --batch < rounds.txt")]
pub struct Judge {
    /// The revealed cards, the start player's first
    #[arg(value_name = "ID", required_unless_present = "batch")]
    ids: Vec<String>,
    /// Read one round a line from standard input, and print one winner a line
    #[arg(long, conflicts_with = "ids")]
    batch: bool,
    #[command(flatten)]
    deck: DeckFlags,
}

impl Judge {
    pub fn run(self) -> Result<()> {
        let (files, selection) = self.deck.open()?;
        let (project, dealt) = deal(&files, &selection)?;
        let dealt_game @ DealtGame { game, deck } = require_game(&dealt, "judge")?;
        let parse_round = |line: &str| {
            let ids = line.split(|c: char| c.is_whitespace() || c == ',').filter(|id| !id.is_empty());
            let round: Vec<usize> = ids.map(|id| project.find(&dealt, id)).collect::<Result<_, Problem>>()?;
            dealt_game.check_round(&round)?;
            Ok::<_, Problem>(round)
        };
        let referee = Referee::new(deck);
        let winner = |round: &[usize]| &deck.cards[round[referee.judge(round)]].id;
        if self.batch {
            return answer_lines(|line, reply| {
                reply.extend(winner(&parse_round(line)?).bytes().chain([b'\n']));
                Ok(())
            });
        }
        let round = parse_round(&self.ids.join(" "))?;
        let reasons = reasons(game, deck, &referee, &round);
        let steps = reasons.iter().zip(1..).map(|(reason, step)| format!("\n{step}. {reason}"));
        terminal::result(format!("{}{}", winner(&round), steps.collect::<String>()))
    }
}
