use std::sync::Arc;

use super::flow::flow;
use super::galley::{Bond, Galley, Slice};
use super::{Game, PageFormat, Rulebook, RulebookSettings};
use crate::base::dice::Dice;
use crate::base::files::Memory;
use crate::base::folder::Folder;
use crate::base::limits;
use crate::base::problem::{Located, Problem, Severity, Source};
use crate::base::report::Report;
use crate::deck::component::Component;
use crate::deck::field::{Field, Record};
use crate::deck::settings::DeckSettings;
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, POKER, Size};
use crate::layout::{Assets, Design, Job, JobSettings};

const LINE: Mm = Mm(5.0);

fn line(bond: Bond) -> Slice {
    Slice { bond, ..Slice::new(Vec::new(), LINE) }
}

fn lines(count: usize) -> Vec<Slice> {
    vec![line(Bond::None); count]
}

#[test]
fn the_last_columns_are_even() {
    assert_eq!(flow(&lines(26), 2, LINE * 10.0, Mm::ZERO), [vec![0..10, 10..20], vec![20..23, 23..26]]);
}

#[test]
fn the_title_takes_room_from_the_first_page_only() {
    assert_eq!(flow(&lines(32), 2, LINE * 10.0, LINE * 4.0), [vec![0..6, 6..12], vec![12..22, 22..32]]);
}

#[test]
fn what_does_not_fit_under_the_title_starts_the_second_page() {
    let pages = flow(&[Slice::new(Vec::new(), LINE * 8.0)], 1, LINE * 10.0, LINE * 4.0);
    assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn galleys_side_by_side_are_cut_only_between_the_slices_of_both() {
    let galley = |heights: &[f32]| {
        let mut galley = Galley::default();
        heights.iter().for_each(|&height| galley.push(Slice::new(Vec::new(), Mm(height))));
        galley
    };
    let joined = Galley::side_by_side(vec![galley(&[12.0]), galley(&[5.0; 5])], 0.0);
    assert_eq!(joined.slices.iter().map(|slice| slice.height.0).collect::<Vec<_>>(), [15.0, 5.0, 5.0]);
}

#[test]
fn every_slice_is_placed_once_and_firm_bonds_hold() {
    for seed in 0..300 {
        let (mut dice, mut slices) = (Dice::new(seed, "flow", 0), Vec::new());
        // No run of firm bonds is as tall as a column, so none has to break.
        for _ in 0..1 + dice.below(80) {
            slices.push(Slice { gap: Mm(dice.between(0.0, 4.0)), ..line(*dice.pick(&[Bond::None, Bond::Weak])) });
            slices.extend(vec![line(Bond::Firm); dice.below(4)]);
        }
        let (columns, height) = (1 + dice.below(4), Mm(dice.between(60.0, 200.0)));
        let pages = flow(&slices, columns, height, Mm(dice.between(0.0, 30.0)));
        assert!(pages.iter().all(|page| page.len() <= columns), "seed {seed}");
        assert!(pages.iter().flatten().cloned().flatten().eq(0..slices.len()), "seed {seed}");
        for column in pages.iter().flatten().map(|column| &slices[column.clone()]) {
            let filled: f32 = column[1..].iter().map(|slice| slice.gap.0 + slice.height.0).sum();
            assert!(LINE.0 + filled <= height.0 + 0.01, "seed {seed}");
            assert_ne!(column[0].bond, Bond::Firm, "seed {seed}");
        }
    }
}

struct GameWithoutPieces {
    design: Design,
    facts: Record,
}

impl Game for GameWithoutPieces {
    fn design(&self) -> &Design {
        &self.design
    }

    fn facts(&self) -> &Record {
        &self.facts
    }

    fn piece(&self, _name: &str) -> Result<Arc<Scene>, Problem> {
        Err(Problem::bug("this game has no pieces"))
    }

    fn samples(&self) -> Vec<Arc<Scene>> {
        Vec::new()
    }

    fn fanned_pieces(&self) -> Scene {
        Scene::new(POKER)
    }
}

/// Sets a rulebook and returns its problems. In its game, `[replace]` turns `VP` into exactly as many bytes as the
/// limit allows, and `{{ twice }}` gives `VP VP`.
fn problems_with_long_replacement(markdown: &str) -> Vec<Problem> {
    let files = [("rules.md".into(), markdown.as_bytes().to_vec().into())].into();
    let folder = Folder::new(Arc::new(Memory { label: String::new(), files }));
    let report = Report::default();
    let replacement = "word ".repeat(limits::CARD_CHARACTERS / "word ".len());
    let deck = DeckSettings { replacements: vec![("VP".into(), replacement)], ..DeckSettings::default() };
    let assets = Arc::new(Assets::read(&folder, &deck, &report).unwrap());
    let game = GameWithoutPieces {
        design: Design::read(&folder, &deck, [Component::plain()].into(), assets, &report),
        facts: Record::from_iter([("twice".into(), Field::text("VP VP"))]),
    };
    let place = Source::new("deck.toml", "").place(0..0);
    let settings = RulebookSettings {
        text: Located { value: "rules.md".into(), place: place.clone() },
        size: None,
        columns: Located { value: 1, place },
        is_booklet: false,
        is_justified: false,
        hyphenate: None,
        color: None,
        font: None,
        heading_font: None,
        font_size: None,
    };
    let rulebook = Rulebook::read(&folder, &settings, None, &report).unwrap();
    let job = Job::new(JobSettings::default());
    rulebook.typeset(&game, PageFormat::Paper { size: Size::mm(210.0, 297.0), margin: Mm(5.0) }, &job);
    job.problems()
}

#[test]
fn text_that_replace_makes_too_long_is_an_error_at_its_line() {
    assert!(problems_with_long_replacement("Play.\n\nGain VP\n").is_empty());
    for markdown in ["Play.\n\nGain VP and VP\n", "Play.\n\nGain {{ twice }}\n"] {
        let problems = problems_with_long_replacement(markdown);
        let codes: Vec<&str> = problems.iter().map(|problem| problem.code).collect();
        assert_eq!(codes, ["card-text-too-long"], "{markdown}");
        assert!(problems[0].severity == Severity::Error, "{markdown}");
        assert_eq!(problems[0].places[0].line(), 3, "{markdown}");
    }
}
