//! Takes the fingerprints of the pieces that are printed.

use rayon::prelude::*;
use serde_json::json;

use super::piece_list::{ListedPiece, PieceList};
use crate::base::fingerprint::fingerprint;
use crate::draw::scene::Scene;
use crate::draw::scene_hash::scene_hash;
use crate::draw::trim::Trim;
use crate::draw::units::Mm;
use crate::layout::{Job, JobSettings};
use crate::print::job::{DrawnPieces, PrintJob};
use crate::print::settings::PrintSettings;
use crate::print::sheet::PrintedSides;

/// Lists the pieces of a run. `drawn` has any pieces that are already laid out, which are reused where possible.
pub fn list_pieces(run: &PrintJob, drawn: &[DrawnPieces], settings: &PrintSettings) -> PieceList {
    let deck = run.deck;
    let cards = run.copies.pieces();
    // Fingerprints ignore the bleed and the version. This job's problems are dropped, since printing reports them.
    let mut job = Job::new(JobSettings { bleed: Mm::ZERO, ..run.job.settings });
    job.hides_version = true;
    let plain = PrintJob { deck, trims: run.trims.clone(), copies: run.copies.clone(), job };
    let version = deck.fact("version").to_string();
    let is_drawn_plain = run.job.settings.bleed == Mm::ZERO && (version.is_empty() || !deck.design().reads_deck());

    let names = deck.piece_names();
    let list_component = |cards: &[usize]| -> Vec<ListedPiece> {
        let trim = plain.trim(cards[0]);
        let fronts: Vec<u64> = match drawn.iter().find(|drawn| is_drawn_plain && drawn.cards == cards) {
            Some(drawn) => drawn.faces.par_iter().map(|face| side_fingerprint(face, trim)).collect(),
            None => cards.par_iter().map(|&card| side_fingerprint(&plain.front(card).scene, trim)).collect(),
        };
        let (backs, back_of) = plain.draw_backs(cards);
        let backs: Vec<u64> = backs.iter().map(|(_, back)| side_fingerprint(back, trim)).collect();
        let piece = |((&card, front), back): ((&usize, u64), Option<usize>)| ListedPiece {
            component: deck.component_of(card).name().map(String::from),
            id: deck.cards()[card].id.clone(),
            name: names[card].clone(),
            copies: run.copies.0[card].saturating_mul(settings.copies),
            front,
            back: back.map(|back| backs[back]),
        };
        cards.iter().zip(fronts).zip(back_of).map(piece).collect()
    };
    PieceList {
        title: deck.fact("title").to_string(),
        rulebook: deck.rulebook().map(|_| fingerprint(json!(deck.rules_text()).to_string().replace(&version, ""))),
        // One side alone is half of a print with backs, and both halves must have the same pieces.
        has_backs: settings.setup.prints_backs() || settings.setup.sides == PrintedSides::Fronts,
        pieces: deck.by_component(&cards).into_par_iter().flat_map_iter(list_component).collect(),
        version,
    }
}

/// Returns the fingerprint of one side. Round corners are printed square, so they are not part of it.
fn side_fingerprint(side: &Scene, trim: &Trim) -> u64 {
    fingerprint((scene_hash(side), (!trim.is_rectangle()).then(|| trim.outline().to_svg())))
}
