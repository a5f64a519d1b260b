//! Gives single cards their own pictures, and crops each of them.

use serde_json::Value;

use super::boxes::{inline_box, millimeters};
use super::draft::Draft;
use super::elements::{ElementKind, PLACEHOLDER_PICTURE, free_name};
use super::numbering::first_free_name;
use super::properties::{formula_refusal, set_property};
use super::side::{ElementPath, OpenSide, as_parts, own_name, written};
use super::tables::TableEditor;
use super::toml::Fragment;
use super::values::{decimal, is_formula, sole_expression};
use crate::base::files::Bytes;
use crate::base::folder::stem_and_extension;
use crate::base::input::folded;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::deck::field::{field_name, words_joined};
use crate::deck::table::PICTURES_FOLDER;
use crate::draw::art::has_picture_extension;
use crate::draw::units::Mm;
use crate::layout::Element;
use crate::print::Printable;
use crate::project::starter::{quoted, reference};

const PICTURE_HEADER: &str = "Picture";
/// The left, top, width and height of a picture in a layout that has none yet, as shares of the piece's size.
const DEFAULT_BOX: [f32; 4] = [0.08, 0.16, 0.84, 0.42];

/// A picture element whose file is named by a column, as in `art/{{ picture }}`.
struct Slot {
    path: Vec<String>,
    /// What the layout puts before the cell.
    folder: String,
    field: String,
}

fn collect_elements<'a>(element: &'a Element, path: Vec<String>, found: &mut Vec<(Vec<String>, &'a Element)>) {
    for child in &element.children {
        let child_path = [&path[..], &[own_name(element, child).into()]].concat();
        found.push((child_path.clone(), child));
        collect_elements(child, child_path, found);
    }
}

/// Returns every element of the layout with its path, in the order drawn.
fn elements<'a>(side: &OpenSide<'a>) -> Vec<(Vec<String>, &'a Element)> {
    let mut found = Vec::new();
    collect_elements(&side.layout.root, Vec::new(), &mut found);
    found
}

/// Returns an element as a slot, if its picture's path ends in a column that a file's name can be written to.
fn slot_of(side: &OpenSide, path: &ElementPath, element: &Element) -> Option<Slot> {
    let image = written(element, "image")?;
    let image = image.as_str()?;
    let (folder, formula) = image.split_at(image.find("{{")?);
    let row = &side.deal.dealt.rows[side.target.piece];
    let expression = sole_expression(formula)?;
    let field = row.fields.keys().find(|field| reference(field) == expression)?;
    // A column that a text prints too, such as the card's name, cannot take a file's name.
    let prints_field = |(_, other): &(Vec<String>, &Element)| {
        other.text.iter().flat_map(|text| text.value.inputs()).any(|input| input.name() == field)
    };
    let is_looked_up = side.deal.designed.project.lookups.source_of(field).is_some();
    let is_slot = (folder.is_empty() || folder.ends_with('/'))
        && !is_looked_up
        && field != "id"
        && !elements(side).iter().any(prints_field);
    is_slot.then(|| Slot { path: path.into(), folder: folder.into(), field: field.clone() })
}

/// Returns a header for a field that the rows do not have yet.
fn free_header(side: &OpenSide, stem: &str) -> String {
    let fields = &side.deal.dealt.rows[side.target.piece].fields;
    let is_free = |header: &str| !fields.contains_key(&field_name(header));
    first_free_name(&[stem.into()], 2, |number| format!("{stem} {number}"), is_free)
}

/// Finds a column that names picture files, and that no layout shows yet.
fn unused_picture_column(side: &OpenSide) -> Option<String> {
    let rows = &side.deal.dealt.rows[side.deal.dealt.components[side.component()].rows.clone()];
    let names_pictures = |field: &&String| {
        let mut cells = rows.iter().map(|row| row.get(field)).filter(|cell| !cell.is_blank()).peekable();
        cells.peek().is_some()
            && cells.all(|cell| has_picture_extension(&cell.to_string()) && !cell.to_string().contains(':'))
    };
    rows.first()?.fields.keys().filter(|field| !side.deal.design().reads(field)).find(names_pictures).cloned()
}

/// Returns the element that shows each card's own picture, and its column's header. Makes the element if there is none.
fn find_or_make_slot(
    side: &OpenSide,
    draft: &mut Draft,
    chosen: Option<&ElementPath>,
) -> Result<(Slot, String), Problem> {
    let all = elements(side);
    let chosen = all.iter().find(|(path, element)| Some(&path[..]) == chosen && element.image.is_some());
    let is_placeholder =
        |element: &Element| written(element, "image").is_some_and(|image| image == PLACEHOLDER_PICTURE);
    // The slot may lie inside the chosen picture, or beside it in a group. A chosen placeholder gets its own slot.
    let is_near = |path: &ElementPath| {
        let Some((chosen_path, element)) = chosen else { return true };
        let is_sibling = chosen_path.len() > 1 && path[..path.len() - 1] == chosen_path[..chosen_path.len() - 1];
        !is_placeholder(element) && (path.starts_with(chosen_path) || is_sibling)
    };
    let mut nearby = chosen.into_iter().chain(all.iter().filter(|(path, _)| is_near(path)));
    if let Some(slot) = nearby.find_map(|(path, element)| slot_of(side, path, element)) {
        let header = slot.field.clone();
        return Ok((slot, header));
    }

    let header = unused_picture_column(side).unwrap_or_else(|| free_header(side, PICTURE_HEADER));
    let folder = format!("{PICTURES_FOLDER}/");
    let field = field_name(&header);
    let image = format!("{folder}{{{{ {} }}}}", reference(&field));
    let area = |path: &ElementPath| {
        side.guide(path).map_or(0.0, |guide| guide.geometry.rect.width().0 * guide.geometry.rect.height().0)
    };
    let largest = || {
        let pictures = all.iter().filter(|(path, element)| element.image.is_some() && area(path) > 0.0);
        pictures.max_by(|a, b| area(&a.0).total_cmp(&area(&b.0)))
    };
    let path = match chosen.or_else(largest) {
        Some((path, element)) if is_placeholder(element) => {
            set_property(side, draft, path, "image", &image.into(), false)?;
            set_property(side, draft, path, "fit", &"cover".into(), false)?;
            path.clone()
        }
        covered => add_cover(side, draft, covered.map(|(path, _)| &path[..]), &image)?,
    };
    Ok((Slot { path, folder, field }, header))
}

/// Adds a picture over another one, which still shows on the cards that have none of their own.
fn add_cover(
    side: &OpenSide,
    draft: &mut Draft,
    covered: Option<&ElementPath>,
    image: &str,
) -> Result<Vec<String>, Problem> {
    let mut keys = vec![("image", toml_string(image)), ("fit", toml_string("cover"))];
    let mut parent = Vec::new();
    let mut before = None;
    if let Some(path) = covered {
        let parent_element = side.element(&path[..path.len() - 1])?;
        let element = side.element(path)?;
        if ElementKind::of(parent_element).places_children() {
            // A sibling would take a place of its own in the row or column, so the cover becomes a child.
            parent = path.into();
        } else {
            parent = path[..path.len() - 1].into();
            let siblings = parent_element.children.iter().map(|child| own_name(parent_element, child));
            before = siblings.skip_while(|name| *name != path[parent.len()]).nth(1);
            let box_keys = element
                .written
                .iter()
                .filter_map(|(key, written)| Some((key.strip_prefix("box.")?, Some(written.place.text().into()))));
            let box_keys: Vec<_> = box_keys.collect();
            if !box_keys.is_empty() {
                keys.push(("box", inline_box(&box_keys)));
            }
        }
        for key in ["shape", "radius"] {
            if let Some(written) = element.written.get(key) {
                keys.push((key, written.place.text().into()));
            }
        }
    } else {
        let size = side.trim.size;
        let scale = side.drawn.guides.first().map_or(1.0, |guide| guide.geometry.scale);
        let length = |length: Mm| Some(millimeters(length, scale));
        let [left, top, width, height] = DEFAULT_BOX;
        let box_keys = [
            ("left", length(size.width * left)),
            ("top", length(size.height * top)),
            ("width", length(size.width * width)),
            ("height", length(size.height * height)),
        ];
        keys.push(("box", inline_box(&box_keys)));
    }
    let path = [parent.clone(), vec![free_name(side.element(&parent)?, "picture")]].concat();
    side.edit(draft, |toml| toml.insert(&as_parts(&path), &Fragment::of(&keys), before))?;
    Ok(path)
}

/// Sets cells in whichever tables hold the pieces' rows. Each cell is given as a piece, a column's header and a text.
fn set_cells(side: &OpenSide, draft: &mut Draft, cells: &[(usize, &str, String)]) -> Result<(), Problem> {
    let tables = side.deal.designed.project.tables_of(side.component()).len();
    // Without any table, opening the first one gives the right error.
    for index in 0..tables.max(1) {
        let mut table = TableEditor::open(side.deal, draft, side.component(), index)?;
        for (piece, header, text) in cells {
            let column = table.column_for(header)?;
            for &(_, number) in side.deal.dealt.rows[*piece].table_rows.iter().filter(|(own, _)| *own == index) {
                table.set(table.row_with_number(number)?, column, text)?;
            }
        }
        table.save(draft)?;
    }
    Ok(())
}

/// Saves a picture or a font in a folder of the project, and returns its path.
pub fn save_file(draft: &mut Draft, folder: &str, name: &str, bytes: &Bytes) -> String {
    let name = name.replace(['{', '}', '#', ':', '/', '\\'], "-");
    let path = draft.free_path(folder, name.trim_start_matches('.'), bytes);
    draft.write(&path, bytes.clone());
    path
}

/// Gives pieces their own pictures, and returns the path of the element that shows them. A single picture goes to the
/// open piece. Of several, each goes to the piece whose cell or name matches its file, or else to the next piece.
pub fn set_pictures(
    side: &OpenSide,
    draft: &mut Draft,
    chosen: Option<&ElementPath>,
    pictures: &[(String, Bytes)],
) -> Result<Vec<String>, Problem> {
    let (slot, header) = find_or_make_slot(side, draft, chosen)?;
    let dealt = &side.deal.dealt;
    let names = side.deal.piece_names();
    let pieces = dealt.components[side.component()].rows.clone();
    let matching_piece = |name: &str| {
        if pictures.len() <= 1 {
            return None;
        }
        let stem = words_joined(stem_and_extension(name).0, "-");
        let is_called_like_file =
            |piece: &usize| dealt.rows[*piece].id == stem || words_joined(&names[*piece], "-") == stem;
        let cell_names_file = |piece: &usize| {
            folded(&dealt.rows[*piece].get(&slot.field).to_string()).rsplit(['/', '\\']).next() == Some(&folded(name))
        };
        pieces.clone().find(cell_names_file).or_else(|| pieces.clone().find(is_called_like_file))
    };
    let named: Vec<Option<usize>> = pictures.iter().map(|(name, _)| matching_piece(name)).collect();
    let mut others = (side.target.piece..pieces.end).filter(|piece| !named.contains(&Some(*piece)));
    let mut cells = Vec::new();
    for ((name, bytes), piece) in pictures.iter().zip(&named) {
        let Some(piece) = piece.or_else(|| others.next()) else { continue };
        let folder = if slot.folder.is_empty() { format!("{PICTURES_FOLDER}/") } else { slot.folder.clone() };
        let saved = save_file(draft, &folder, name, bytes);
        cells.push((piece, header.as_str(), saved[slot.folder.len()..].to_string()));
    }
    set_cells(side, draft, &cells)?;
    Ok(slot.path)
}

/// Sets which part of a picture shows on this piece. If each piece has its own picture, the crop is stored in its row.
pub fn crop(side: &OpenSide, draft: &mut Draft, path: &ElementPath, focus: [f64; 2], zoom: f64) -> Result<(), Problem> {
    let element = side.element(path)?;
    let row = &side.deal.dealt.rows[side.target.piece];
    if written(element, "fit") != Some("cover".into()) {
        set_property(side, draft, path, "fit", &"cover".into(), false)?;
    }
    let [across, down] = focus.map(|share| decimal(share.clamp(0.0, 1.0), 2));
    let inputs = || element.image.iter().flat_map(|image| image.value.inputs());
    let source = inputs().map(|input| input.name()).find(|name| row.fields.contains_key(*name));
    let mut cells = Vec::new();
    for (key, text) in [("focus", format!("{across} {down}")), ("zoom", decimal(zoom, 2))] {
        match source {
            Some(source) if !row.table_rows.is_empty() => {
                cells.push((crop_column(side, draft, path, key, source)?, text))
            }
            _ => {
                let value = text.parse::<f64>().map_or(text.as_str().into(), Value::from);
                set_property(side, draft, path, key, &value, false)?;
            }
        }
    }
    let cells: Vec<_> = cells.iter().map(|(header, text)| (side.target.piece, header.as_str(), text.clone())).collect();
    if cells.is_empty() { Ok(()) } else { set_cells(side, draft, &cells) }
}

/// Returns the header of the column that gives a key its value. A key with a fixed value gets a new column, named for
/// the picture's field `source`, and that value stays as the fallback for the other rows.
fn crop_column(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    key: &str,
    source: &str,
) -> Result<String, Problem> {
    let old = written(side.element(path)?, key);
    if let Some(formula) = old.as_ref().filter(|old| is_formula(old)) {
        let first = formula.as_str().and_then(sole_expression).and_then(|expression| expression.split(" or ").next());
        let mut fields = side.deal.dealt.rows[side.target.piece].fields.keys();
        return fields
            .find(|field| Some(reference(field).as_str()) == first)
            .cloned()
            .ok_or_else(|| formula_refusal(key, formula));
    }
    let mut letters = source.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let capitalized: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let header = free_header(side, &format!("{capitalized} {key}"));
    let fallback = old.map(|old| match old {
        Value::Array(items) => {
            format!(" or {}", quoted(&items.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")))
        }
        Value::String(text) => format!(" or {}", quoted(&text)),
        other => format!(" or {other}"),
    });
    let formula = format!("{{{{ {}{} }}}}", reference(&field_name(&header)), fallback.unwrap_or_default());
    set_property(side, draft, path, key, &formula.into(), false)?;
    Ok(header)
}
