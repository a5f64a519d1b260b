//! `smackshapes judge`

use crate::base::hints::counted;
use crate::base::problem::{Problem, Result};
use crate::cli::deck_flags::{DeckFlags, the_game};
use crate::cli::lines::answer_lines;
use crate::cli::terminal;
use crate::games::smackshapes::bounds::PLAYERS;
use crate::games::smackshapes::play::{Referee, reasons};
use crate::project::{Dealt, Project};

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
        let project = Project::load(&files)?;
        let dealt = project.deal(&selection)?;
        terminal::show(&dealt.warnings);
        let (game, deck) = the_game(&project, &dealt, "judge")?;
        let referee = Referee::new(deck);
        let winner = |round: &[usize]| &deck.cards[round[referee.judge(round)]].id;
        if self.batch {
            return answer_lines(|line, reply| {
                reply.extend(winner(&round(&project, &dealt, line)?).bytes().chain([b'\n']));
                Ok(())
            });
        }
        let round = round(&project, &dealt, &self.ids.join(" "))?;
        let reasons = reasons(game, deck, &referee, &round);
        let steps = reasons.iter().zip(1..).map(|(reason, step)| format!("\n{step}. {reason}"));
        terminal::result(format!("{}{}", winner(&round), steps.collect::<String>()))
    }
}

fn round(project: &Project, dealt: &Dealt, line: &str) -> Result<Vec<usize>, Problem> {
    let mut round = Vec::new();
    for id in line.split(|c: char| c.is_whitespace() || c == ',').filter(|id| !id.is_empty()) {
        let card = project.find(dealt, id)?;
        if round.contains(&card) {
            return Err(Problem::new(
                format!("the card `{id}` is repeated"),
                "the deck has each card once, so name it once",
            ));
        }
        round.push(card);
    }
    if !PLAYERS.contains(&round.len()) {
        let message = format!(
            "a round has {} to {} cards, and this one has {}",
            PLAYERS.start(),
            PLAYERS.end(),
            counted(round.len(), "card")
        );
        return Err(Problem::new(message, "name one card for each player, the start player's first"));
    }
    Ok(round)
}
