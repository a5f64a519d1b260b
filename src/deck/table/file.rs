//! Tells a table's kind from its bytes, whatever its name says, and finds its sheets.

use encoding_rs::Encoding;

use super::csv_file::{SEPARATORS, likeliest_separator, read_csv, unfenced};
use super::defaults::TableDefaults;
use super::encoding::{self, TableText};
use super::excel::Excel;
use super::header::Header;
use super::ods::Ods;
use super::old_encoding;
use super::package::Package;
use super::pictures::{PICTURES_FOLDER, name_pictures};
use super::sheet::{Picture, Sheet, Tab};
use crate::base::files::too_large;
use crate::base::folder::Folder;
use crate::base::hints::suggest;
use crate::base::input::{composed, folded};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;

const ZIP_START: &[u8] = b"PK\x03\x04";
const XLS_START: &[u8] = b"\xd0\xcf\x11\xe0";
/// While a table is open, Excel and LibreOffice keep a file beside it whose name starts so.
const LOCK_PREFIXES: [&str; 2] = ["~$", ".~lock."];

/// A table in a project, or elsewhere.
#[derive(Clone)]
pub struct TableFile {
    pub folder: Folder,
    pub path: String,
    /// Its sheet's title; without one, the first sheet that has cards is used.
    pub sheet: Option<String>,
    /// For a text file that is not Unicode; without one, it is guessed.
    pub encoding: Option<&'static Encoding>,
    /// The user's language, such as `es-MX`, as a hint for that guess.
    pub language: Option<String>,
    pub header: Header,
    pub defaults: TableDefaults,
    /// Whether its pictures are about to be taken out as files.
    pub takes_pictures: bool,
}

/// What was read of a table's file.
pub struct Book {
    /// Every sheet's title. A text file has none.
    pub titles: Vec<String>,
    /// `None` if no sheet is wanted.
    pub sheet: Option<Sheet>,
}

impl TableFile {
    /// From a path that may end in `#` and a sheet's title. Both may have a `#` of their own.
    pub fn new(folder: Folder, written: &str) -> TableFile {
        let mut splits = written.match_indices('#').map(|(at, _)| (&written[..at], &written[at + 1..]));
        let split = splits.clone().find(|(path, _)| folder.find(path).is_some()).or(splits.next_back());
        let (path, sheet) = match split.filter(|_| folder.find(written).is_none()) {
            Some((path, sheet)) => (path, Some(sheet.trim().into())),
            None => (written, None),
        };
        TableFile {
            path: path.into(),
            sheet,
            encoding: None,
            language: None,
            header: Header::default(),
            defaults: TableDefaults::default(),
            takes_pictures: false,
            folder,
        }
    }

    pub fn name(&self) -> String {
        self.folder.display(&self.path)
    }

    /// Without its folder, and with its sheet.
    pub fn short_name(&self) -> String {
        let file = composed(self.path.rsplit('/').next().unwrap_or_default());
        self.sheet.as_ref().map_or(file.clone(), |sheet| format!("{file}#{sheet}"))
    }

    /// The named sheet, or else the first that `is_wanted`. A text file is tried with each separator.
    pub fn read(&self, mut is_wanted: impl FnMut(&Sheet) -> bool) -> Result<Book, Problem> {
        let bytes = self.folder.bytes(&self.path, limits::WORKBOOK_FILE_MB)?;
        let named = |problem: Problem| problem.within(self.name());
        let package;
        let mut excel = if bytes.starts_with(XLS_START) {
            Excel::xls(&bytes).map_err(named)?
        } else if bytes.starts_with(ZIP_START) {
            package = Package::open(&bytes).map_err(named)?;
            if let Some(content) = package.xml("content.xml") {
                let ods = Ods::new(&package, content.map_err(named)?);
                return self.choose(ods.tabs(), &mut |sheet| ods.fill(sheet), &mut is_wanted);
            }
            Excel::xlsx(&bytes, &package).map_err(named)?
        } else {
            self.refuse_lock_file()?;
            return self.read_text(&bytes, &mut is_wanted);
        };
        self.choose(excel.tabs(), &mut |sheet| excel.fill(sheet), &mut is_wanted)
    }

    fn refuse_lock_file(&self) -> Result<(), Problem> {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        let Some(table) = LOCK_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)) else { return Ok(()) };
        let message = message!(
            "lock-file",
            "{file} is a lock file, which a spreadsheet program keeps while a table is open",
            file = self.name()
        );
        Err(Problem::new(message, format!("use the table itself: {}", table.trim_end_matches('#'))))
    }

    /// Returns `None` for a workbook, or a file that cannot be read.
    pub fn text(&self) -> Option<TableText> {
        let bytes = self.folder.bytes(&self.path, limits::TEXT_FILE_MB).ok()?;
        (!bytes.starts_with(XLS_START) && !bytes.starts_with(ZIP_START)).then(|| self.decode(&bytes))
    }

    fn decode(&self, bytes: &[u8]) -> TableText {
        match self.defaults.has_old_decoder {
            true => old_encoding::decode(bytes, self.encoding),
            false => encoding::decode(bytes, self.encoding, self.language.as_deref()),
        }
    }

    fn read_text(&self, bytes: &[u8], is_wanted: &mut dyn FnMut(&Sheet) -> bool) -> Result<Book, Problem> {
        if bytes.len() as u64 > limits::TEXT_FILE_MB * limits::MB {
            return Err(too_large(&self.name(), limits::TEXT_FILE_MB));
        }
        if let Some(sheet) = self.sheet.as_ref().filter(|_| !bytes.is_empty()) {
            let message = message!(
                "not-a-workbook",
                "{file} is not a workbook, so it has no sheet `{sheet}`",
                file = self.name(),
                sheet
            );
            return Err(Problem::new(message, format!("leave out `#{sheet}`")));
        }
        let TableText { text, guessed, warning } = self.decode(bytes);
        if text.contains('\0')
            || ["{\\rtf", "%PDF", "<?xml", "<html", "<!DOCTYPE"].iter().any(|start| text.starts_with(start))
        {
            let message = message!("not-a-table", "{file} is not a table", file = self.name());
            return Err(Problem::new(message, "save it as .xlsx, .ods or CSV in UTF-8"));
        }
        let text = unfenced(&text);
        let likeliest = likeliest_separator(&text);
        for separator in [likeliest].into_iter().chain(SEPARATORS.into_iter().filter(|&other| other != likeliest)) {
            let mut sheet = read_csv(&self.name(), &text, separator)?;
            sheet.warnings.extend(warning.clone().map(|warning| warning.within(self.name())));
            sheet.defaults = self.defaults;
            sheet.guessed_encoding = guessed;
            self.header.apply(&mut sheet);
            if is_wanted(&sheet) {
                return Ok(Book { titles: Vec::new(), sheet: Some(sheet) });
            }
        }
        Ok(Book { titles: Vec::new(), sheet: None })
    }

    fn choose(
        &self,
        mut tabs: Vec<Tab>,
        fill: &mut dyn FnMut(&mut Sheet) -> Result<(), Problem>,
        is_wanted: &mut dyn FnMut(&Sheet) -> bool,
    ) -> Result<Book, Problem> {
        tabs.sort_by_key(|tab| tab.is_hidden);
        let titles: Vec<String> = tabs.iter().map(|tab| tab.title.clone()).collect();
        let is_named = |title: &&String| self.sheet.as_ref().is_none_or(|sheet| folded(sheet) == folded(title));
        if let Some(sheet) = self.sheet.as_ref().filter(|_| !titles.iter().any(|title| is_named(&title))) {
            let hint = suggest(sheet, &titles.iter().map(String::as_str).collect::<Vec<_>>());
            let message = message!("unknown-sheet", "{file} has no sheet `{sheet}`", file = self.name(), sheet);
            return Err(Problem::new(message, hint));
        }
        for Tab { title, is_hidden } in tabs.iter().filter(|tab| is_named(&&tab.title)) {
            let mut sheet = Sheet::new(format!("{}#{title}", self.name()), title, None);
            sheet.defaults = self.defaults;
            sheet.is_hidden = *is_hidden;
            fill(&mut sheet).map_err(|problem| problem.within(&sheet.name))?;
            let is_a_file =
                |picture: &Picture| self.folder.find(&format!("{PICTURES_FOLDER}/{}", picture.name)).is_some();
            let are_taken_out = self.takes_pictures || sheet.pictures.values().any(is_a_file);
            name_pictures(&mut sheet, are_taken_out).map_err(|problem| problem.within(&sheet.name))?;
            self.header.apply(&mut sheet);
            if is_wanted(&sheet) {
                return Ok(Book { sheet: Some(sheet), titles });
            }
        }
        Ok(Book { titles, sheet: None })
    }
}
