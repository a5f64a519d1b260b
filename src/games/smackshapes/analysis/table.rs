//! Writes the balance as a text table, with one column for each player count.

use crate::base::columns::aligned;
use crate::base::hints::counted;
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::play::balance::{Balance, Guess, SAMPLE_SEED};
use crate::games::smackshapes::play::fair::WELL_BALANCED;
use crate::games::smackshapes::play::search::{Finding, MAX_STUNTS};
use crate::games::smackshapes::templates::{Aspect, GameDefinition};

struct Rows<'a> {
    balances: &'a [Balance],
    rows: Vec<Vec<String>>,
}

impl Rows<'_> {
    fn heading(&mut self, title: &str) {
        let columns = self.balances.iter().map(|balance| format!("{} players", balance.players));
        self.rows.extend([Vec::new(), [title.to_string()].into_iter().chain(columns).collect()]);
    }

    /// Adds a row of percentages, with bars that are full at `full` percent.
    fn shares(&mut self, name: &str, full: f64, percent: impl Fn(&Balance) -> f64) {
        let width = if self.balances.len() == 1 { 32.0 } else { 8.0 };
        let cell = |percent: f64| format!("{percent:5.1}% {}", bar((percent / full).min(1.0) * width));
        self.rows.push([format!("  {name}")].into_iter().chain(self.balances.iter().map(percent).map(cell)).collect());
    }
}

/// Returns a bar that is `length` characters long, to the nearest eighth.
fn bar(length: f64) -> String {
    let eighths = (length * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

pub fn report(game: &GameDefinition, deck: &GameDeck, balances: &[Balance], has_flaws: bool) -> String {
    let mut rows = Rows { balances, rows: Vec::new() };
    rows.heading("");
    rows.rows.push(
        ["Rounds".to_string()].into_iter().chain(balances.iter().map(|balance| balance.rounds.to_string())).collect(),
    );
    for aspect in [Aspect::Shape, Aspect::Color, Aspect::Number] {
        rows.heading(&format!("Wins by {}", aspect.name()));
        let values = balances[0].wins_by(game, deck, aspect);
        for (i, &(value, _)) in values.iter().enumerate() {
            rows.shares(&game.name(aspect, value), 200.0 / values.len() as f64, |balance| {
                balance.percent(balance.wins_by(game, deck, aspect)[i].1)
            });
        }
    }
    rows.heading("Wins by card");
    for (i, card) in deck.cards.iter().enumerate() {
        rows.shares(&card.id, 250.0 / deck.cards.len() as f64, |balance| balance.percent(balance.wins[i]));
    }
    rows.heading("Inversion");
    rows.shares("rounds inverted", 100.0, |balance| balance.percent(balance.inverted));
    if deck.cards.iter().any(|card| card.action.is_some()) {
        rows.heading("Action changes the winner, when revealed");
    }
    for (i, card) in deck.cards.iter().enumerate() {
        let Some(action) = &card.action else { continue };
        let target = match &action.rule {
            Some(_) => counted(deck.cards.iter().filter(|card| action.applies_to(card)).count(), "card"),
            None => action.target().map(|(aspect, value)| game.name(aspect, value)).unwrap_or_default(),
        };
        let name = format!("{}: {} {target}", card.id, action.effect.name());
        rows.shares(&name, 100.0, |balance| 100.0 * balance.decisive[i] as f64 / balance.revealed[i].max(1) as f64);
    }
    rows.heading("A lazy guess is right");
    for guess in Guess::ALL {
        rows.shares(guess.name(), 100.0, |balance| balance.percent_right(guess));
    }
    rows.shares("pure chance", 100.0, |balance| 100.0 / balance.players as f64);

    let samples = balances.iter().filter_map(|balance| {
        let (margin, players) = (balance.margin_of_error()?, balance.players);
        Some(format!("{players} players: too many rounds to count, so these are sampled with seed {SAMPLE_SEED}; the margin of error is ±{margin:.1} points (95%).\n"))
    });
    let head = format!("{}, seed {}", counted(deck.cards.len(), "card"), deck.seed);
    let caveat = if has_flaws { " But it may be no good to play: see the warnings." } else { "" };
    format!(
        "{head}\n{}\n\n{}{}{caveat}",
        aligned(&rows.rows),
        samples.collect::<String>(),
        verdict(game, deck, balances)
    )
}

/// Sums up the balance by the shape or color that is most lopsided at any of the player counts.
fn verdict(game: &GameDefinition, deck: &GameDeck, balances: &[Balance]) -> String {
    let lopsided = balances.iter().map(|balance| (balance.players, balance.most_lopsided(game, deck)));
    let worst = lopsided.max_by(|(_, (.., a)), (_, (.., b))| a.abs().total_cmp(&b.abs()));
    let Some((players, (aspect, value, off))) = worst.filter(|(_, (.., off))| *off != 0.0) else {
        return "Verdict: even. Every shape and every color wins exactly its fair share.".into();
    };
    let grade = if off.abs() <= WELL_BALANCED { "well balanced" } else { "uneven" };
    let side = if off > 0.0 { "over" } else { "under" };
    let name = game.name(aspect, value);
    format!(
        "Verdict: {grade}. The most lopsided shape or color is {name}, {:.1} points {side} its fair share at {players} players.",
        off.abs()
    )
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn findings(findings: &[Finding], players: usize) -> String {
    let header = ["seed", "points off", "effects", "none actions"].map(String::from).to_vec();
    let row = |finding: &Finding| {
        vec![
            finding.seed.to_string(),
            format!("{:.2}", finding.points_off),
            finding.effects.to_string(),
            finding.stunts.to_string(),
        ]
    };
    let rows: Vec<Vec<String>> = [header].into_iter().chain(findings.iter().map(row)).collect();
    format!(
        "{}\n\nDecks with the most different effects, and at most {MAX_STUNTS} `none` actions, come first.\n\
         Points off: how far the most lopsided shape or color is from its fair share at {players} players.",
        aligned(&rows)
    )
}
