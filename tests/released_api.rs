//! A program that uses every public item that has been released, with its types and traits spelled out.
//! Add to it at each release, and change nothing that is here.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;

use smackshapes::shapez::{CodeError, Color, Form, Group, Part, Quadrant, Rules, Shape};
use smackshapes::{
    Backs, Card, DealOptions, Deck, Drawing, Drawings, Element, FairSeed, Files, Flip, Location, Marks, NewProject,
    OpenOptions, Paper, Pdf, PrintOptions, Problem, Project, Rect, Sets, Side, Verdict,
};

fn is_plain<T: Copy + Debug + Eq + Send + Sync + Unpin + 'static>() {}
fn is_key<T: Hash>() {}
fn is_shown<T: Display + Default>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + Unpin + 'static>() {}
fn is_shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn is_cloned<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn is_compared<T: Clone + Debug + PartialEq + Send + Sync + Unpin + 'static>() {}
fn is_measure<T: Copy + PartialEq>() {}
fn is_blank_at_first<T: Default>() {}
fn is_printed<T: Display>() {}

#[test]
fn the_stacking_engine() -> Result<(), CodeError> {
    [is_plain::<Shape>, is_plain::<Rules>, is_plain::<Group>, is_plain::<Part>].iter().for_each(|check| check());
    [is_plain::<Form>, is_plain::<Color>, is_plain::<Quadrant>, is_shown::<Shape>].iter().for_each(|check| check());
    [is_key::<Shape>, is_key::<Part>, is_key::<Form>, is_key::<Color>].iter().for_each(|check| check());
    [is_key::<Quadrant>, is_error::<CodeError>].iter().for_each(|check| check());

    let all: [Rules; 3] = [Rules::SHAPEZ2, Rules::SHAPEZ2_FIVE_LAYERS, Rules::SHAPEZ1];
    assert_eq!(all.map(Rules::layer_limit), [4usize, 5, 4]);
    let (rules, quadrants): (Rules, [Quadrant; 4]) = (all[0], Quadrant::ALL);
    let (a, b, loose): (Shape, Shape, Shape) =
        (rules.parse("CrRgSbWy")?, rules.parse("P-cw----")?, rules.parse_unsettled("--------:Cu------")?);
    let ([east, west], [mixed, other]): ([Shape; 2], [Shape; 2]) = (rules.cut(a), rules.swap(a, b));
    let made: [(Shape, &str); 13] = [
        (east, "CrRg----"),
        (west, "----SbWy"),
        (mixed, "CrRg----"),
        (other, "P-cwSbWy"),
        (rules.settle(loose), "Cu------"),
        (rules.stack(a, a), "CrRgSbWy:CrRgSbWy"),
        (rules.pin(east), "P-P-----:CrRg----"),
        (rules.pin_quadrant(a, Quadrant::NorthEast), "P-RgSbWy"),
        (rules.paint(east, Color::Cyan), "CcRc----"),
        (rules.crystal(east, Color::Red), "CrRgcrcr"),
        (a.rotate_cw(), "WyCrRgSb"),
        (a.rotate_ccw(), "RgSbWyCr"),
        (a.rotate_180(), "SbWyCrRg"),
    ];
    made.iter().for_each(|(shape, code)| assert_eq!(shape.to_string(), *code));
    assert!(a.is_stable() && !loose.is_stable() && Shape::EMPTY.layers() == 0usize);

    // Without a catch-all arm, these stop compiling if a variant is added.
    let place = |quadrant: Quadrant| match quadrant {
        Quadrant::NorthEast => 0,
        Quadrant::SouthEast => 1,
        Quadrant::SouthWest => 2,
        Quadrant::NorthWest => 3,
    };
    let color = |part: Part| match part {
        Part::Solid(_, color) | Part::Crystal(color) => Some(color),
        Part::Pin => None,
    };
    assert_eq!(quadrants.map(place), quadrants.map(|quadrant| quadrant as usize));
    assert_eq!(quadrants.map(|quadrant| b.part(0, quadrant).and_then(color)), [None, Some(Color::White), None, None]);
    let forms = [Form::Circle, Form::Square, Form::Star, Form::Diamond];
    let parts: Vec<(usize, Quadrant, Part)> = a.parts().collect();
    assert!(parts.iter().zip(forms).all(|(part, form)| matches!(part, (0, _, Part::Solid(own, _)) if *own == form)));
    let groups: Vec<(usize, Vec<Quadrant>)> =
        a.groups().map(|group: Group| (group.layer(), group.quadrants().collect())).collect();
    assert_eq!(groups, [(0, quadrants.into())]);

    use Color::*;
    let colors = [Uncolored, Red, Green, Blue, Cyan, Magenta, Yellow, White, Purple];
    assert_eq!(String::from_iter(colors.map(Color::letter)), "urgbcmywp");
    assert_eq!(
        (colors.map(|color| color as u8), forms.map(|form| form as u8)),
        ([0, 1, 2, 3, 4, 5, 6, 7, 8], [0, 1, 2, 3])
    );
    let span: Range<usize> = rules.parse("CuZu----").unwrap_err().span();
    assert_eq!(span, 2..3);
    Ok(())
}

#[test]
fn the_half_destroyer_and_refined_shapes() -> Result<(), CodeError> {
    let half: Shape = Rules::SHAPEZ2.destroy_half(Rules::SHAPEZ2.parse("XkYkCuCu")?);
    let parts: Vec<Part> = half.parts().map(|(.., part)| part).collect();
    assert_eq!(parts, [Form::RefinedX, Form::RefinedY].map(|form| Part::Solid(form, Color::Black)));
    assert_eq!([Form::RefinedX as u8, Form::RefinedY as u8, Color::Black as u8], [4, 5, 9]);
    Ok(())
}

#[test]
fn the_generators_traits() {
    let _ = [is_shared::<Deck>, is_shared::<Drawing>, is_shared::<Drawings>];
    let _ = [is_cloned::<Project>, is_cloned::<NewProject>, is_cloned::<Pdf>, is_cloned::<FairSeed>];
    let _ = [is_cloned::<OpenOptions>, is_cloned::<DealOptions>, is_cloned::<PrintOptions>, is_cloned::<Problem>];
    let _ = [is_compared::<Files>, is_compared::<Card>, is_compared::<Verdict>, is_compared::<Element>];
    let _ = [is_compared::<Location>, is_compared::<Rect>, is_compared::<Paper>, is_cloned::<smackshapes::Error>];
    let _ = [is_plain::<Side>, is_plain::<Sets>, is_plain::<Backs>, is_plain::<Flip>, is_plain::<Marks>];
    let _ = [is_key::<Side>, is_measure::<Rect>, is_measure::<Paper>, is_printed::<Problem>];
    let _ = [is_blank_at_first::<OpenOptions>, is_blank_at_first::<DealOptions>, is_blank_at_first::<PrintOptions>];
    let mut files = Files::default();
    let error: Box<dyn Error + Send + Sync> = files.insert("../out", "").unwrap_err().into();
    assert!(!error.to_string().is_empty());
}

#[test]
fn print_options() {
    let lengths = PrintOptions::new().margin(6f32).gap(1f32).bleed(2f32).card(59f32, 86f32).back_offset(1f32, 0f32);
    let options: PrintOptions = lengths.dpi(100u32).copies(2usize).only(["star-2"]).set("backs", "fold");
    let options = options.landscape(true).ink_friendly(true).compact(true).rules(false).tuck_box(true);
    let keys = ["margin", "gap", "bleed", "card", "back-offset", "dpi", "copies", "backs", "rules", "box"];
    let texts: [Option<&str>; 10] = keys.map(|key| options.get(key));
    assert_eq!(texts, ["6mm", "1mm", "2mm", "59x86mm", "1mm,0mm", "100", "2", "fold", "false", "true"].map(Some));

    let text = |key: &str, options: PrintOptions| options.get(key).unwrap().to_string();
    let papers = [Paper::A4, Paper::Letter, Paper::A3, Paper::Legal, Paper::Custom(99f32, 150f32)];
    let papers = papers.map(|paper| text("paper", PrintOptions::new().paper(paper)));
    assert_eq!(papers, ["a4", "letter", "a3", "legal", "99x150mm"]);
    let marks = [Marks::Crop, Marks::Cross, Marks::Outline, Marks::None];
    assert_eq!(
        marks.map(|marks| text("marks", PrintOptions::new().marks(marks))),
        ["crop", "cross", "outline", "none"]
    );
    let backs = [Backs::None, Backs::Duplex, Backs::Fold];
    assert_eq!(backs.map(|backs| text("backs", PrintOptions::new().backs(backs))), ["none", "duplex", "fold"]);
    for flip in [Flip::Long, Flip::Short] {
        let name = match flip {
            Flip::Long => "long",
            Flip::Short => "short",
        };
        assert_eq!(text("flip", PrintOptions::new().flip(flip)), name);
    }
}

#[test]
fn the_game() -> Result<(), smackshapes::Error> {
    let project: Project = Project::built_in(&OpenOptions::new().language("de").draft(false))?;
    let (language, languages): (Option<&str>, Vec<String>) = (project.language(), project.languages());
    assert!(language == Some("de") && languages.contains(&"en".into()));
    assert!(project.is_game() && project.is_seeded() && project.has_expansion());
    let deal = |sets: Sets| project.deal(&DealOptions::new().seed(7u64).sets(sets));
    let [base, expansion, both]: [Deck; 3] = [deal(Sets::Base)?, deal(Sets::Expansion)?, deal(Sets::Both)?];
    assert_eq!(base.cards().len() + expansion.cards().len(), both.cards().len());
    let (seed, tagline): (u64, String) = (base.seed(), base.tagline());
    assert!(seed == 7 && !tagline.is_empty() && expansion.cards()[0].is_expansion);
    let Verdict { winner, reasons, .. } = base.judge(&[0usize, 1])?;
    let reasons: Vec<String> = reasons;
    assert!(winner < 2usize && !reasons.is_empty());
    assert_eq!(base.draw(Side::Rules, &PrintOptions::new())?.size(), [210f32, 297f32]);
    assert!(Project::from_files(&Files::game(None::<&str>)?, &OpenOptions::new())?.is_game());
    Ok(())
}

#[test]
fn a_deck_of_ones_own() -> Result<(), smackshapes::Error> {
    let mut table = Files::new();
    table.insert("cards.csv", "Name,Rules,Cost,Qty\nWolf,Bites twice.,2,3\n")?;
    let (zip, bytes): (Vec<u8>, Option<&[u8]>) = (table.to_zip(), table.get("cards.csv"));
    let unpacked: Files = Files::from_zip(&zip)?;
    assert_eq!(unpacked.iter().collect::<Vec<(&str, &[u8])>>(), [("cards.csv", bytes.unwrap())]);
    let NewProject { mut files, notes, .. } = unpacked.start_project("night-woods")?;
    assert!(notes.iter().any(|note: &String| note.contains("Cost")));

    let (project, options) = (Project::from_files(&files, &OpenOptions::new())?, PrintOptions::new());
    let (FairSeed { seed, warnings, .. }, resolved): (_, PrintOptions) =
        (project.fair_seed(5u64), project.resolve(&options)?);
    let warnings: Vec<Problem> = warnings;
    assert!(seed == 5u64 && warnings.is_empty() && resolved.get("card") == Some("poker"));
    let deck: Deck = project.deal(&DealOptions::new())?;
    assert_eq!([deck.title(), deck.file_stem()], [String::from("Night Woods"), String::from("night-woods")]);
    let card @ Card { id, copies, description, .. } = &deck.cards()[0];
    assert_eq!((id, *copies, description), (&String::from("wolf"), 3usize, &String::from("Bites twice.")));
    let fields: Vec<(&str, &str)> = card.fields().take(3).collect();
    assert_eq!(
        (fields, card.field("cost")),
        (vec![("name", "Wolf"), ("rules", "Bites twice."), ("cost", "2")], Some("2"))
    );

    let Drawings { all, warnings, .. } = deck.draw_all(&options)?;
    let (all, _): (Vec<Drawing>, Vec<Problem>) = (all, warnings);
    assert_eq!(Vec::from_iter(all.iter().map(Drawing::side)), [Side::Front(0usize), Side::Back(0usize), Side::Box]);
    let front: Drawing = deck.draw(Side::Front(0), &options)?;
    let (fingerprint, png): (u64, Vec<u8>) = (front.fingerprint(), front.png(20f32)?);
    assert!(fingerprint == all[0].fingerprint() && png.starts_with(b"\x89PNG"));
    let Rect { left, top, width, height, .. } = front.safe_zone();
    let size: [f32; 2] = front.size();
    assert!(left > 0f32 && top > 0f32 && left + width < size[0] && top + height < size[1]);
    let elements: Vec<Element> = front.elements();
    let Element { name, corners, location, .. } = elements.last().unwrap();
    let (name, corners): (&String, &[[f32; 2]; 4]) = (name, corners);
    assert!(!name.is_empty() && corners[0][0] < corners[1][0] && location.file == "templates/layouts/front.toml");
    let Pdf { bytes, pages, warnings, .. } = deck.pdf(&options)?;
    let (bytes, _): (Vec<u8>, Vec<Problem>) = (bytes, warnings);
    assert!(pages == 1usize && bytes == deck.pdf_with_progress(&options, |_: f32| ())?.bytes);

    let was_there: bool = files.remove("cards.csv");
    let error: smackshapes::Error = Project::from_files(&files, &OpenOptions::new()).unwrap_err();
    let problem: &Problem = &error.problems()[0];
    let (message, hint, is_warning): (&str, &str, bool) = (problem.message(), problem.hint(), problem.is_warning());
    assert!(was_there && message.contains("cards.csv") && !hint.is_empty() && !is_warning);
    let Location { file, line, .. } = problem.location().unwrap();
    let (file, line): (String, usize) = (file, line);
    assert!(file == "templates/deck.toml" && line > 1);
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-2-table");
    assert!(!Project::open(folder, &OpenOptions::new())?.is_game());
    Ok(())
}
