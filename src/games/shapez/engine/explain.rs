//! A step in plain words: the groups, what supports each, what fell and what shattered.

use super::code::letters;
use super::pile;
use super::pile::{Pile, PileMask};
use super::rules::Rules;
use super::shape::{Part, Quadrant};
use super::step::{Step, each};
use super::story::{Heap, Loss, Piece, pile_of, story};

const COMPASS: [&str; 4] = ["NE", "SE", "SW", "NW"];

/// Layers are counted from 1 here, as people count them.
pub fn explain(rules: Rules, step: Step) -> Vec<String> {
    let mut lines = Vec::new();
    for heap in story(rules, step) {
        lines.push(format!("{}:", heap.name));
        let events = events(rules, &heap);
        lines.extend(if events.is_empty() { vec!["  nothing falls or shatters".into()] } else { events });
    }
    for output in each(step.run(rules)) {
        lines.push(format!("The groups of {output}:"));
        let pile = Pile(output.0);
        let group = |group: super::Group| {
            let parts = group.quadrants().filter_map(|quadrant| Some((quadrant, output.part(group.layer, quadrant)?)));
            format!("  layer {}, {}: {}", group.layer + 1, named(parts), support(&pile, group.layer, group.mask))
        };
        lines.extend(output.groups().map(group));
        if output.layers() == 0 {
            lines.push("  none, it is empty".into());
        }
    }
    lines
}

/// Such as `Ru NE + Cw SE`.
fn named(parts: impl Iterator<Item = (Quadrant, Part)>) -> String {
    let name = |(quadrant, part): (Quadrant, Part)| {
        format!("{} {}", String::from_utf8_lossy(&letters(part.cell())), COMPASS[quadrant as usize])
    };
    parts.map(name).collect::<Vec<_>>().join(" + ")
}

fn support<const LAYERS: usize>(pile: &Pile<LAYERS>, layer: usize, group: u8) -> String {
    let parts =
        |layer: usize, mask: u8| {
            named(Quadrant::each_in(mask).filter_map(|quadrant| {
                Some((quadrant, Part::from_cell(pile.0[layer].to_le_bytes()[quadrant as usize])?))
            }))
        };
    if layer == 0 {
        return "on the ground".into();
    }
    let below = group & pile::filled(pile.0[layer - 1]);
    let above = group & pile::crystals(pile.0[layer]) & pile.0.get(layer + 1).map_or(0, |&above| pile::crystals(above));
    // What is below may itself hang from this group.
    let mut without = *pile;
    without.remove(PileMask::from(group) << (4 * layer));
    let firm = below & !(without.unsupported() >> (4 * (layer - 1))) as u8;
    match (if above == 0 && firm == 0 { below } else { firm }, above) {
        (0, 0) => "floats, with nothing under it".into(),
        (0, _) => format!("hangs from the crystal {}", parts(layer + 1, above)),
        (below, _) => format!("rests on {}", parts(layer - 1, below)),
    }
}

fn events(rules: Rules, heap: &Heap) -> Vec<String> {
    let mut lines = Vec::new();
    let mut tell = |layer: usize, test: &dyn Fn(&Piece) -> bool, event: &str| {
        let parts = named(
            heap.pieces
                .iter()
                .filter(|piece| piece.layer == layer && test(piece))
                .map(|piece| (piece.quadrant, piece.part)),
        );
        if !parts.is_empty() {
            lines.push(format!("  layer {}, {parts}: {event}", layer + 1));
        }
    };
    let losses = [
        (Loss::Broken, "shatters, because its cluster is cut through or pushed over the limit"),
        (Loss::Removed, "is removed"),
        (Loss::Shattered, "shatters, because nothing supports it"),
    ];
    let falling: Vec<Piece> = heap.pieces.iter().filter(|piece| piece.falls()).copied().collect();
    for (layer, &cells) in pile_of(&falling).0.iter().enumerate() {
        for (loss, event) in losses {
            tell(layer, &|piece| piece.fate == Err(loss), event);
        }
        for group in pile::groups(cells) {
            let is_in = |piece: &Piece| piece.layer == layer && piece.falls() && group >> piece.quadrant as u8 & 1 == 1;
            let landing = falling.iter().find(|piece| is_in(piece)).and_then(|piece| piece.fate.ok()).unwrap_or(0);
            let how = if rules.is_shapez2() { "is unsupported, and falls" } else { "moves down" };
            let lost = if landing >= rules.layer_limit() { ", which is over the limit, so it is lost" } else { "" };
            tell(layer, &is_in, &format!("{how} to layer {}{lost}", landing + 1));
        }
    }
    lines
}
