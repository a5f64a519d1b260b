//! A program that uses every public item that has been released, with its types and traits spelled out.
//! Add to it at each release, and change nothing that is here.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::sync::Mutex;
use std::time::SystemTime;

use smackshapes::shapez::{CodeError, Color, Form, Group, Part, Quadrant, Rules, Shape};
use smackshapes::{
    Analysis, AnalyzeOptions, Backs, Card, Change, ChangeReason, Changes, Cmyk, Component, ComponentKind, CutFile,
    CutFormat, DealOptions, Deck, Drawing, Drawings, EarlierPrint, Element, ExportKind, ExportOptions, Exported,
    FairSeed, Files, Flip, ListFormat, Location, Marks, NewProject, OpenOptions, Pack, Paper, Pdf, PrintOptions,
    PrintedSides, Problem, Project, Rect, Sets, Side, Verdict,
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

fn whole_game() -> Result<Project, smackshapes::Error> {
    Project::open(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-3"), &OpenOptions::new())
}

#[test]
fn the_traits_of_whole_games_and_playtests() {
    let _ = [is_cloned::<Analysis>, is_cloned::<AnalyzeOptions>, is_blank_at_first::<AnalyzeOptions>];
    let _ = [is_cloned::<Changes>, is_cloned::<Cmyk>, is_cloned::<CutFile>, is_cloned::<EarlierPrint>];
    let _ = [is_cloned::<ExportOptions>, is_cloned::<Exported>, is_compared::<Change>, is_compared::<Component>];
    let _ = [is_plain::<ChangeReason>, is_plain::<CutFormat>, is_plain::<ExportKind>, is_plain::<ListFormat>];
    let _ = [is_plain::<ComponentKind>, is_plain::<Pack>, is_plain::<PrintedSides>];
    let _ = [ChangeReason::New, ChangeReason::Changed, ChangeReason::Quantity, ChangeReason::Removed];
    let _ = [ExportKind::TheGameCrafter, ExportKind::MakePlayingCards, ExportKind::DriveThruCards];
    let _ = [ExportKind::Pictures, ExportKind::Kit, ExportKind::TabletopSimulator, ExportKind::VirtualTabletop];
    assert_eq!(ComponentKind::default(), ComponentKind::Card);
}

#[test]
fn print_options_for_whole_games() {
    let options = PrintOptions::new().quality(80u8).max_size(2_000_000u64).thickness(0.5f32).sleeve(66f32, 91f32);
    let texts = ["quality", "max-size", "thickness", "sleeve"].map(|key| options.get(key));
    assert_eq!(texts, ["80", "2000KB", "0.5mm", "66x91mm"].map(Some));
    let text = |key: &str, options: PrintOptions| options.get(key).unwrap().to_string();
    assert_eq!([Pack::Nest, Pack::Rows].map(|pack| text("pack", PrintOptions::new().pack(pack))), ["nest", "rows"]);
    let sides = [PrintedSides::Both, PrintedSides::Fronts, PrintedSides::Backs];
    assert_eq!(sides.map(|side| text("side", PrintOptions::new().side(side))), ["both", "fronts", "backs"]);
    let marks = [Marks::Silhouette, Marks::Silhouette4];
    assert_eq!(marks.map(|marks| text("marks", PrintOptions::new().marks(marks))), ["silhouette", "silhouette4"]);
}

#[test]
fn a_whole_game() -> Result<(), smackshapes::Error> {
    let project: Project = whole_game()?;
    let names: Vec<&str> = project.component_names();
    assert_eq!(names, ["crew", "coins", "land", "keys", "board"]);
    let deck = project.deal(&DealOptions::new())?;
    let components: &[Component] = deck.components();
    let kinds = Vec::from_iter(components.iter().map(|component| component.kind));
    use ComponentKind::{Board, Tile, Token};
    assert_eq!(kinds, [ComponentKind::Card, Token, Tile, Token, Board]);
    let Component { name, size, cards, .. } = components[1].clone();
    let (name, size, cards): (Option<String>, [f32; 2], Range<usize>) = (name, size, cards);
    assert!(size == [19.0, 19.0] && name.is_some() && deck.cards()[cards.start].component == name);
    let options = PrintOptions::new();
    let cut: Option<String> = deck.draw(Side::Front(cards.start), &options)?.cut();
    assert!(cut.unwrap().starts_with('M') && deck.draw(Side::Rulebook(0usize), &options)?.cut().is_none());
    let warnings: Vec<Problem> = deck.check(&options)?;
    assert!(warnings.is_empty());

    let some = project.deal(&DealOptions::new().components(["crew"]).filter("cost > 2"))?;
    let lists: [String; 3] = [ListFormat::Table, ListFormat::Json, ListFormat::Csv].map(|format| some.list(format));
    assert!(lists.iter().all(|list| list.contains("Pilot") && !list.contains("Cook")));
    let error = project.deal(&DealOptions::new().components(["crow"])).unwrap_err();
    let (code, arguments): (&str, Vec<(&str, &str)>) =
        (error.problems()[0].code(), error.problems()[0].arguments().collect());
    assert_eq!((code, arguments), ("unknown-component", vec![("name", "crow")]));

    let mut table = Files::new();
    table.insert("cards.csv", "Name\nWolf\n")?;
    let started: NewProject = table.start_project_in("woods", Some("de"))?;
    assert!(started.files.get("templates/deck.toml").is_some());
    Ok(())
}

#[test]
fn exports_and_the_press() -> Result<(), smackshapes::Error> {
    let deck = whole_game()?.deal(&DealOptions::new().components(["coins"]))?;
    let print = PrintOptions::new().dpi(72);
    let options = ExportOptions::new(ExportKind::TabletopSimulator).print(print.clone()).rules_cards(false);
    let paths = Mutex::new(Vec::new());
    let write = |path: &str, _: &[u8]| -> std::io::Result<()> {
        paths.lock().unwrap().push(path.to_string());
        Ok(())
    };
    let Exported { pieces, warnings, .. } = deck.export(&options.base_url("https://example.com/game"), write)?;
    let (pieces, _): (usize, Vec<Problem>) = (pieces, warnings);
    assert!(pieces == 1 && paths.into_inner().unwrap().contains(&"deck.json".into()));

    let press: Cmyk = Cmyk::new(SystemTime::UNIX_EPOCH).ink_limit(260u32);
    assert!(deck.pdf(&print.clone().cmyk(press.clone()))?.bytes.windows(5).any(|word| word == b"PDF/X"));
    assert_eq!(deck.pdf(&print.cmyk(press.profile(b"no profile"))).unwrap_err().problems()[0].code(), "not-a-profile");
    Ok(())
}

#[test]
fn playtests() -> Result<(), smackshapes::Error> {
    let project = whole_game()?;
    let options = PrintOptions::new().dpi(72).rules(false);
    let coins = project.deal(&DealOptions::new().components(["coins"]))?;
    for (format, word) in [(CutFormat::Svg, "<svg"), (CutFormat::Dxf, "ENTITIES")] {
        let files: Vec<CutFile> = coins.pdf(&options.clone().cut_files(format))?.cut_files;
        let CutFile { text, pages, .. } = files[0].clone();
        let (text, pages): (String, Vec<usize>) = (text, pages);
        assert!(text.contains(word) && pages == [1]);
    }

    let earlier: EarlierPrint = EarlierPrint::from_pdf("coins.pdf", &coins.pdf(&options)?.bytes)?;
    let version: &str = earlier.version();
    let Changes { print, take_out, warnings, .. } = coins.changes(&earlier, &options.clone().copies(2))?;
    let (take_out, _): (Vec<Change>, Vec<Problem>) = (take_out, warnings);
    let Change { component, id, name, copies, kept, reason, .. } = print[0].clone();
    let (component, id, name): (Option<String>, String, String) = (component, id, name);
    assert!(version == "1.10" && take_out.is_empty() && component == Some(id) && !name.is_empty());
    assert_eq!((copies, kept, reason), (12usize, 12usize, ChangeReason::Quantity));
    assert_eq!(coins.pdf(&options.copies(2).since(&earlier))?.pages, 1);

    let crew = project.deal(&DealOptions::new().components(["crew"]))?;
    let analysis: Analysis = crew.analyze(&AnalyzeOptions::new().by(["cost"]).hand(1usize, "cost > 2"))?;
    let chart: Vec<u8> = analysis.chart()?;
    let Analysis { table, json, odds, warnings, .. } = analysis;
    let (table, json, odds, _): (String, String, Vec<f64>, Vec<Problem>) = (table, json, odds, warnings);
    assert!(chart.starts_with(b"\x89PNG") && !table.is_empty() && json.contains("odds") && odds == [0.75, 0.25]);

    let game = Project::built_in(&OpenOptions::new())?;
    let FairSeed { seed, .. } = game.even_seed(1949u64);
    let even = game.deal(&DealOptions::new().seed(seed).even(true))?;
    assert!(game.can_be_even() && even.is_even() && !project.can_be_even());
    assert!(even.analyze(&AnalyzeOptions::new().players(2usize))?.json.contains("rounds"));
    Ok(())
}
