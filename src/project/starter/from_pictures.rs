//! Makes a new project from finished pictures of cards, which were drawn elsewhere.

use std::cmp::Ordering;
use std::collections::HashSet;

use rayon::prelude::*;

use super::card_size::{ASPECT_TOLERANCE, PictureSize, aspect_ratio};
use super::new_project::{PRINT_DEFAULTS, Starter, deck_file_head};
use crate::base::folder::{DECK_FILE, Folder, project_path, stem_and_extension};
use crate::base::hints::{counted, listed};
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;
use crate::base::toml_text::toml_string;
use crate::deck::table::write_csv;
use crate::draw::art::{Art, SvgFonts, has_picture_extension, has_unsupported_extension};
use crate::draw::lengths::card_name;
use crate::draw::units::{Mm, Size};

const CARDS_FOLDER: &str = "art/cards";
const TABLE: &str = "cards.csv";
/// A picture named `back` after one of these prefixes is the back of every card.
const COMMON_BACK_PREFIXES: [&str; 2] = ["", "card"];
const HOW_TO_CONVERT: &str =
    "export them as PNG or JPEG from Preview, Photos or GIMP, or all at once with ImageMagick's `mogrify -format png`";

struct CardPicture {
    file: String,
    cut: PictureSize,
    proportions: Size,
}

impl CardPicture {
    fn stem(&self) -> String {
        folded(stem_and_extension(&self.file).0)
    }

    /// Returns what stands before a final `back` in the file's name: `wolf` for `wolf-back.png`.
    fn back_prefix(&self) -> Option<String> {
        Some(self.stem().strip_suffix("back")?.trim_end_matches([' ', '-', '_']).into())
    }

    fn is_wide(&self) -> bool {
        self.proportions.width > self.proportions.height
    }
}

/// Compares file names with runs of digits as numbers, so `card 2` comes before `card 10`.
fn natural_order(a: &str, b: &str) -> Ordering {
    let key = |name: &str| -> Vec<(usize, String)> {
        let letters: Vec<char> = folded(stem_and_extension(name).0).chars().collect();
        let run = |run: &[char]| {
            let text: String = run.iter().collect();
            let digits = text.trim_start_matches('0');
            if run[0].is_ascii_digit() { (digits.len(), digits.into()) } else { (usize::MAX, text) }
        };
        letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(run).collect()
    };
    key(a).cmp(&key(b)).then(a.cmp(b))
}

/// Returns the most common value, or the first of several that tie.
fn most_common<T: Copy + PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

pub fn from_pictures(source: Folder, title: &str) -> Result<Starter> {
    let (mut names, others): (Vec<String>, Vec<String>) =
        source.names_in("").into_iter().partition(|name| has_picture_extension(name));
    names.sort_by(|a, b| natural_order(a, b));
    let (unreadable, others): (Vec<String>, Vec<String>) =
        others.into_iter().partition(|name| has_unsupported_extension(name));
    let report = Report::default();
    let open = |file: &String| {
        let art = report.keep(project_path(file).and_then(|_| Art::plain(&source, file, &SvgFonts::default())))?;
        Some(CardPicture { file: file.clone(), cut: PictureSize::of(&art), proportions: art.proportions() })
    };
    let pictures: Vec<CardPicture> = names.par_iter().filter_map(open).collect();
    report.finish()?;
    let stems: HashSet<String> = pictures.iter().map(CardPicture::stem).collect();
    let is_back = |picture: &CardPicture| {
        picture.back_prefix().is_some_and(|face| COMMON_BACK_PREFIXES.contains(&face.as_str()) || stems.contains(&face))
    };
    let (backs, faces): (Vec<CardPicture>, Vec<CardPicture>) = pictures.into_iter().partition(is_back);
    let back_for = |face: &str| backs.iter().find(|back| back.back_prefix().is_some_and(|own| own == face));
    let common_back = COMMON_BACK_PREFIXES.into_iter().find_map(back_for);
    let own_backs: Vec<Option<&CardPicture>> = faces.iter().map(|face| back_for(&face.stem())).collect();
    let upright =
        most_common(faces.iter().map(|face| face.cut.size)).ok_or_else(|| no_pictures(&source, &unreadable))?;
    let is_wide = most_common(faces.iter().map(CardPicture::is_wide)) == Some(true);
    let size = if is_wide { upright.sideways() } else { upright };

    let mut project = Starter { cards: faces.len(), ..Starter::new(source) };
    project.note(format!(
        "Cards: {} in the order of their names, at the size {} ({size}).",
        counted(faces.len(), "picture"),
        card_name(size)
    ));
    let used = || faces.iter().chain(own_backs.iter().flatten().copied()).chain(common_back);
    for picture in used() {
        project.copy(format!("{CARDS_FOLDER}/{}", picture.file), picture.file.clone());
    }
    let needs_turn = |picture: &CardPicture| {
        picture.is_wide() != is_wide && aspect_ratio(picture.proportions) < 1.0 - ASPECT_TOLERANCE
    };
    describe(&mut project, &used().collect::<Vec<_>>(), size, &needs_turn);

    let cards = faces.iter().zip(&own_backs).map(|(face, own_back)| (face, own_back.or(common_back)));
    project.write(TABLE, cards_table(cards, &needs_turn));
    let deck = format!(
        "size = {}\n\n# One row for each picture. Change a row's `copies` to print it more often.\ncards = \"{TABLE}\"\ncopies = \"copies\"\n",
        toml_string(&card_name(size))
    );
    project.write(DECK_FILE, deck_file_head(title) + &deck + PRINT_DEFAULTS);
    project.write_layout("front", layout(size, ""));
    let own_count = own_backs.iter().flatten().count();
    if own_count > 0 || common_back.is_some() {
        project.write_layout("back", layout(size, "back_"));
    }
    if own_count > 0 {
        project.note(format!("Backs of their own: {}.", counted(own_count, "card")));
    }
    match common_back {
        Some(back) => project.note(format!("Back: `{}`.", back.file)),
        None if own_count == faces.len() => {}
        None => project.note("Back: plain, since there is no picture named `back`."),
    }
    let is_unused = |file: &&String| used().all(|picture| picture.file != **file);
    let unused: Vec<&String> = others.iter().chain(backs.iter().map(|back| &back.file).filter(is_unused)).collect();
    if !unused.is_empty() {
        project.note(format!("Left out: {}.", listed(unused)));
    }
    if !unreadable.is_empty() {
        project.note(format!(
            "Left out, since they cannot be read: {}. To use them, {HOW_TO_CONVERT}.",
            listed(&unreadable)
        ));
    }
    Ok(project)
}

/// Returns the problem for a folder without any readable picture of a card's face.
fn no_pictures(source: &Folder, unreadable: &[String]) -> Problem {
    let folder = source.display("");
    let folder = folder.trim_end_matches(['/', '\\']);
    if !unreadable.is_empty() {
        let message = message!(
            "unread-card-pictures",
            "the pictures in {folder} are of a kind that cannot be read: {files}",
            folder,
            files = listed(unreadable)
        );
        return Problem::new(message, HOW_TO_CONVERT);
    }
    let message = message!("no-card-pictures", "{folder} has no pictures of cards", folder);
    Problem::new(message, "name a folder with PNG, JPEG, WebP, GIF or SVG files directly in it, or a table")
}

/// Returns `cards.csv`, with a row for each face and its back.
fn cards_table<'a>(
    cards: impl Iterator<Item = (&'a CardPicture, Option<&'a CardPicture>)>,
    needs_turn: &dyn Fn(&CardPicture) -> bool,
) -> String {
    let cells = |picture: &CardPicture| {
        let turn = if needs_turn(picture) { "90" } else { "0" };
        [picture.file.clone(), picture.cut.bleed.0.to_string(), turn.into()]
    };
    let header = ["name", "copies", "picture", "bleed", "turn", "back_picture", "back_bleed", "back_turn"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for (face, back) in cards {
        let mut row = vec![stem_and_extension(&face.file).0.into(), "1".into()];
        row.extend(cells(face));
        // A card without a back has empty cells for it.
        row.extend(back.map(cells).unwrap_or_default());
        rows.push(row);
    }
    write_csv(rows)
}

/// Adds notes on the pictures' bleed, and on which of them are turned or cropped.
fn describe(project: &mut Starter, pictures: &[&CardPicture], size: Size, needs_turn: &dyn Fn(&CardPicture) -> bool) {
    let files_where = |test: &dyn Fn(&CardPicture) -> bool| {
        pictures.iter().filter(|picture| test(picture)).map(|picture| &picture.file).collect::<Vec<_>>()
    };
    let with_bleed = files_where(&|picture| picture.cut.bleed > Mm::ZERO);
    project.note(match most_common(pictures.iter().map(|picture| picture.cut.bleed).filter(|&bleed| bleed > Mm::ZERO)) {
        None => format!("Bleed: none was recognized, so edges are mirrored where a shop needs one. The `bleed` column of {TABLE} changes that."),
        Some(bleed) if with_bleed.len() == pictures.len() => format!("Bleed: the pictures already have a print shop's bleed of {bleed}, which lies outside the cut."),
        Some(bleed) => format!("Bleed: {} already have a print shop's bleed of {bleed}, which lies outside the cut.", listed(with_bleed)),
    });
    let turned = files_where(needs_turn);
    let cropped =
        files_where(&|picture| (aspect_ratio(picture.cut.size) / aspect_ratio(size) - 1.0).abs() > ASPECT_TOLERANCE);
    if !turned.is_empty() {
        project.note(format!("Turned to lie like the others: {}.", listed(turned)));
    }
    if !cropped.is_empty() {
        project.note(format!(
            "Cropped, since their proportions differ: {}. With fit = \"contain\" in the layout, they are not.",
            listed(cropped)
        ));
    }
}

/// Returns the layout of one side. `prefix` stands before the names of that side's columns.
fn layout(size: Size, prefix: &str) -> String {
    let [width, height] =
        [size.width, size.height].map(|length| format!("\"{{{{ {} + 2 * ({prefix}bleed or 0) }}}}\"", length.0));
    let name = toml_string(&card_name(size));
    format!(
        r#"# One finished picture. Any bleed that it has lies outside the cut.
size = {name}

[picture]
when = "not {prefix}turn"
image = "{CARDS_FOLDER}/{{{{ {prefix}picture }}}}"
fit = "cover"
box = {{ width = {width}, height = {height} }}

# The same for a picture that lies the other way.
[turned]
like = "picture"
when = "{prefix}turn"
turn = "{{{{ {prefix}turn }}}}"
box = {{ width = {height}, height = {width} }}
"#
    )
}
