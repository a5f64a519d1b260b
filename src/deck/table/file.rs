//! Tells a table's kind from its bytes, whatever its name says, and finds its sheets.

use encoding_rs::Encoding;

use super::csv_file::{SEPARATORS, likeliest_separator, read_csv, strip_code_fence};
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

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
/// Rich text, PDF, XML and HTML start with one of these, and are not read as delimited text.
const DOCUMENT_SIGNATURES: [&str; 5] = ["{\\rtf", "%PDF", "<?xml", "<html", "<!DOCTYPE"];
/// While a table is open, Excel and LibreOffice keep a lock file beside it whose name has one of these prefixes.
const LOCK_PREFIXES: [&str; 2] = ["~$", ".~lock."];

/// A table in a project, or elsewhere.
#[derive(Clone)]
pub struct TableFile {
    pub folder: Folder,
    pub path: String,
    /// The title of the sheet to read. Without one, the first sheet that has cards is used.
    pub sheet: Option<String>,
    /// The encoding of a text file that is not Unicode. Without one, it is guessed.
    pub encoding: Option<&'static Encoding>,
    /// The user's language, such as `es-MX`, as a hint for that guess.
    pub language: Option<String>,
    pub header: Header,
    pub defaults: TableDefaults,
    /// Whether the workbook's pictures are about to be extracted as files.
    pub takes_pictures: bool,
}

/// What was read of a table's file.
pub struct TableContents {
    /// Every sheet's title. A text file has none.
    pub titles: Vec<String>,
    /// The chosen sheet, or `None` if no sheet was wanted.
    pub sheet: Option<Sheet>,
}

impl TableFile {
    /// Parses a path that may end in `#` and a sheet's title. Both may contain a `#` of their own, so a split whose
    /// path exists is preferred.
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

    /// Returns the file's name without its folder, and with `#` and the sheet if one is named.
    pub fn short_name(&self) -> String {
        let file = composed(self.path.rsplit('/').next().unwrap_or_default());
        self.sheet.as_ref().map_or(file.clone(), |sheet| format!("{file}#{sheet}"))
    }

    /// Reads the named sheet, or else the first that `is_wanted` accepts. A text file is tried with each separator.
    pub fn read(&self, mut is_wanted: impl FnMut(&Sheet) -> bool) -> Result<TableContents, Problem> {
        let bytes = self.folder.bytes(&self.path, limits::WORKBOOK_FILE_MB)?;
        let in_file = |problem: Problem| problem.within(self.name());
        let package;
        let mut excel = if bytes.starts_with(XLS_SIGNATURE) {
            Excel::xls(&bytes).map_err(in_file)?
        } else if bytes.starts_with(ZIP_SIGNATURE) {
            package = Package::open(&bytes).map_err(in_file)?;
            if let Some(content) = package.xml("content.xml") {
                let ods = Ods::new(&package, content.map_err(in_file)?);
                return self.read_workbook(ods.tabs(), &mut |sheet| ods.fill(sheet), &mut is_wanted);
            }
            Excel::xlsx(&bytes, &package).map_err(in_file)?
        } else {
            self.refuse_lock_file()?;
            return self.read_text(&bytes, &mut is_wanted);
        };
        self.read_workbook(excel.tabs(), &mut |sheet| excel.fill(sheet), &mut is_wanted)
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

    /// Returns the decoded text. Returns `None` for a workbook, or a file that cannot be read.
    pub fn text(&self) -> Option<TableText> {
        let bytes = self.folder.bytes(&self.path, limits::TEXT_FILE_MB).ok()?;
        (!bytes.starts_with(XLS_SIGNATURE) && !bytes.starts_with(ZIP_SIGNATURE)).then(|| self.decode(&bytes))
    }

    fn decode(&self, bytes: &[u8]) -> TableText {
        if self.defaults.has_old_decoder {
            old_encoding::decode(bytes, self.encoding)
        } else {
            encoding::decode(bytes, self.encoding, self.language.as_deref())
        }
    }

    fn read_text(&self, bytes: &[u8], is_wanted: &mut dyn FnMut(&Sheet) -> bool) -> Result<TableContents, Problem> {
        if bytes.len() as u64 > limits::TEXT_FILE_MB * limits::MB {
            return Err(too_large(&self.name(), limits::TEXT_FILE_MB));
        }
        if let Some(sheet) = &self.sheet
            && !bytes.is_empty()
        {
            let message = message!(
                "not-a-workbook",
                "{file} is not a workbook, so it has no sheet `{sheet}`",
                file = self.name(),
                sheet
            );
            return Err(Problem::new(message, format!("leave out `#{sheet}`")));
        }
        let TableText { text, guessed, warning } = self.decode(bytes);
        if text.contains('\0') || DOCUMENT_SIGNATURES.iter().any(|start| text.starts_with(start)) {
            let message = message!("not-a-table", "{file} is not a table", file = self.name());
            return Err(Problem::new(message, "save it as .xlsx, .ods or CSV in UTF-8"));
        }
        let text = strip_code_fence(&text);
        let likeliest = likeliest_separator(&text);
        for separator in [likeliest].into_iter().chain(SEPARATORS.into_iter().filter(|&other| other != likeliest)) {
            let mut sheet = read_csv(&self.name(), &text, separator)?;
            if let Some(warning) = &warning {
                sheet.warnings.push(warning.clone().within(self.name()));
            }
            sheet.defaults = self.defaults;
            sheet.guessed_encoding = guessed;
            self.header.apply(&mut sheet);
            if is_wanted(&sheet) {
                return Ok(TableContents { titles: Vec::new(), sheet: Some(sheet) });
            }
        }
        Ok(TableContents { titles: Vec::new(), sheet: None })
    }

    /// Reads a workbook's sheets with `fill`, the visible ones first, until `is_wanted` accepts one.
    fn read_workbook(
        &self,
        mut tabs: Vec<Tab>,
        fill: &mut dyn FnMut(&mut Sheet) -> Result<(), Problem>,
        is_wanted: &mut dyn FnMut(&Sheet) -> bool,
    ) -> Result<TableContents, Problem> {
        tabs.sort_by_key(|tab| tab.is_hidden);
        let titles: Vec<String> = tabs.iter().map(|tab| tab.title.clone()).collect();
        let is_named = |title: &str| self.sheet.as_ref().is_none_or(|sheet| folded(sheet) == folded(title));
        if let Some(sheet) = &self.sheet
            && !titles.iter().any(|title| is_named(title))
        {
            let hint = suggest(sheet, &titles.iter().map(String::as_str).collect::<Vec<_>>());
            let message = message!("unknown-sheet", "{file} has no sheet `{sheet}`", file = self.name(), sheet);
            return Err(Problem::new(message, hint));
        }
        for Tab { title, is_hidden } in tabs.iter().filter(|tab| is_named(&tab.title)) {
            let mut sheet = Sheet::new(format!("{}#{title}", self.name()), title, None);
            sheet.defaults = self.defaults;
            sheet.is_hidden = *is_hidden;
            fill(&mut sheet).map_err(|problem| problem.within(&sheet.name))?;
            let is_a_file =
                |picture: &Picture| self.folder.find(&format!("{PICTURES_FOLDER}/{}", picture.name)).is_some();
            let are_extracted = self.takes_pictures || sheet.pictures.values().any(is_a_file);
            name_pictures(&mut sheet, are_extracted).map_err(|problem| problem.within(&sheet.name))?;
            self.header.apply(&mut sheet);
            if is_wanted(&sheet) {
                return Ok(TableContents { sheet: Some(sheet), titles });
            }
        }
        Ok(TableContents { titles, sheet: None })
    }
}
