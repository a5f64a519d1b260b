//! Explains a step in plain words: the groups, what supports each, what fell and what shattered.

use super::code::cell_letters;
use super::pile;
use super::pile::{CellPile, PileMask};
use super::rules::Rules;
use super::shape::{Part, Quadrant};
use super::step::{Step, each_shape};
use super::story::{Loss, PartTrace, TrackedPart, pile_of, story};

const COMPASS: [&str; 4] = ["NE", "SE", "SW", "NW"];

/// Returns the lines that explain a step. They count layers from 1, as people do.
pub fn explain(rules: Rules, step: Step) -> Vec<String> {
    let mut lines = Vec::new();
    for trace in story(rules, step) {
        lines.push(format!("{}:", trace.name));
        let events = events(rules, &trace);
        lines.extend(if events.is_empty() { vec!["  nothing falls or shatters".into()] } else { events });
    }
    for output in each_shape(step.run(rules)) {
        lines.push(format!("The groups of {output}:"));
        let pile = CellPile(output.0);
        let group = |group: super::Group| {
            let parts = group.quadrants().filter_map(|quadrant| Some((quadrant, output.part(group.layer, quadrant)?)));
            format!(
                "  layer {}, {}: {}",
                group.layer + 1,
                list_parts(parts),
                describe_support(&pile, group.layer, group.mask)
            )
        };
        lines.extend(output.groups().map(group));
        if output.layers() == 0 {
            lines.push("  none, it is empty".into());
        }
    }
    lines
}

/// Lists parts with their quadrants, such as `Ru NE + Cw SE`.
fn list_parts(parts: impl Iterator<Item = (Quadrant, Part)>) -> String {
    let name = |(quadrant, part): (Quadrant, Part)| {
        format!("{} {}", String::from_utf8_lossy(&cell_letters(part.cell())), COMPASS[quadrant as usize])
    };
    parts.map(name).collect::<Vec<_>>().join(" + ")
}

/// Says what holds up a group, which is given as a mask of quadrants.
fn describe_support<const LAYERS: usize>(pile: &CellPile<LAYERS>, layer: usize, group: u8) -> String {
    let parts = |layer: usize, mask: u8| {
        let cells = pile.0[layer].to_le_bytes();
        let part_in = |quadrant: Quadrant| Some((quadrant, Part::from_cell(cells[quadrant as usize])?));
        list_parts(Quadrant::in_mask(mask).filter_map(part_in))
    };
    if layer == 0 {
        return "on the ground".into();
    }
    let below = group & pile::filled(pile.0[layer - 1]);
    let above = group & pile::crystals(pile.0[layer]) & pile.0.get(layer + 1).map_or(0, |&above| pile::crystals(above));
    // What is below may itself hang from this group.
    let mut without_group = *pile;
    without_group.remove(PileMask::from(group) << (4 * layer));
    let independent_support = below & !(without_group.unsupported() >> (4 * (layer - 1))) as u8;
    let resting_on = if above == 0 && independent_support == 0 { below } else { independent_support };
    match (resting_on, above) {
        (0, 0) => "floats, with nothing under it".into(),
        (0, _) => format!("hangs from the crystal {}", parts(layer + 1, above)),
        _ => format!("rests on {}", parts(layer - 1, resting_on)),
    }
}

/// Returns one line for each loss and each fall, from the bottom layer up.
fn events(rules: Rules, trace: &PartTrace) -> Vec<String> {
    let mut lines = Vec::new();
    let mut describe = |layer: usize, test: &dyn Fn(&TrackedPart) -> bool, event: &str| {
        let affected = trace.parts.iter().filter(|tracked| tracked.layer == layer && test(tracked));
        let parts = list_parts(affected.map(|tracked| (tracked.quadrant, tracked.part)));
        if !parts.is_empty() {
            lines.push(format!("  layer {}, {parts}: {event}", layer + 1));
        }
    };
    let losses = [
        (Loss::Broken, "shatters, because its cluster is cut through or pushed over the limit"),
        (Loss::Removed, "is removed"),
        (Loss::Shattered, "shatters, because nothing supports it"),
    ];
    let falling: Vec<TrackedPart> = trace.parts.iter().filter(|tracked| tracked.falls()).copied().collect();
    for (layer, &cells) in pile_of(&falling).0.iter().enumerate() {
        for (loss, event) in losses {
            describe(layer, &|tracked| tracked.fate == Err(loss), event);
        }
        for group in pile::groups(cells) {
            let is_in_group = |tracked: &TrackedPart| {
                tracked.layer == layer && tracked.falls() && group >> tracked.quadrant as u8 & 1 == 1
            };
            let landing =
                falling.iter().find(|tracked| is_in_group(tracked)).and_then(|tracked| tracked.fate.ok()).unwrap_or(0);
            let how = if rules.is_shapez2() { "is unsupported, and falls" } else { "moves down" };
            let lost = if landing >= rules.layer_limit() { ", which is over the limit, so it is lost" } else { "" };
            describe(layer, &is_in_group, &format!("{how} to layer {}{lost}", landing + 1));
        }
    }
    lines
}
