//! Tells a table's kind from its bytes, whatever its name says, and finds its sheets.

use encoding_rs::Encoding;

use super::csv_file::{SEPARATORS, likeliest_separator, read_csv};
use super::encoding::guess_encoding;
use super::excel::{Excel, damaged_workbook};
use super::header::Header;
use super::ods::Ods;
use super::sheet::Sheet;
use crate::base::archive::{ZipFault, unpack};
use crate::base::files::too_large;
use crate::base::folder::Folder;
use crate::base::hints::suggest;
use crate::base::input::{composed, folded};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::{input, limits};

const ZIP_START: &[u8] = b"PK\x03\x04";
const XLS_START: &[u8] = b"\xd0\xcf\x11\xe0";

/// A table in a project, or elsewhere.
#[derive(Clone)]
pub struct TableFile {
    pub folder: Folder,
    pub path: String,
    /// Its sheet's title; without one, the first sheet that has cards is used.
    pub sheet: Option<String>,
    /// For a text file that is not Unicode; without one, it is guessed.
    pub encoding: Option<&'static Encoding>,
    pub header: Header,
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
        match split.filter(|_| folder.find(written).is_none()) {
            Some((path, sheet)) => TableFile {
                path: path.into(),
                sheet: Some(sheet.trim().into()),
                encoding: None,
                header: Header::default(),
                folder,
            },
            None => TableFile { path: written.into(), sheet: None, encoding: None, header: Header::default(), folder },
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
        let mut excel = if bytes.starts_with(XLS_START) {
            Excel::xls(&bytes).map_err(named)?
        } else if !bytes.starts_with(ZIP_START) {
            return self.read_text(&bytes, &mut is_wanted);
        } else if let Some(content) = open_document(&bytes).map_err(named)? {
            let ods = Ods::new(&content).map_err(named)?;
            return self.choose(ods.titles(), &mut |sheet| ods.fill(sheet), &mut is_wanted);
        } else {
            Excel::xlsx(&bytes).map_err(named)?
        };
        self.choose(excel.titles(), &mut |sheet| excel.fill(sheet), &mut is_wanted)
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
        let (mut warning, mut guessed) = (None, None);
        let guess = || {
            let (encoding, doubt) = guess_encoding(bytes);
            warning = doubt.map(|doubt| doubt.within(self.name()));
            *guessed.insert(encoding)
        };
        let text = input::decode_or(bytes, || self.encoding.unwrap_or_else(guess)).text;
        if text.contains('\0')
            || ["{\\rtf", "%PDF", "<?xml", "<html", "<!DOCTYPE"].iter().any(|start| text.starts_with(start))
        {
            let message = message!("not-a-table", "{file} is not a table", file = self.name());
            return Err(Problem::new(message, "save it as .xlsx, .ods or CSV"));
        }
        let likeliest = likeliest_separator(&text);
        for separator in [likeliest].into_iter().chain(SEPARATORS.into_iter().filter(|&other| other != likeliest)) {
            let mut sheet = read_csv(&self.name(), &text, separator)?;
            sheet.warning = warning.clone();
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
        titles: Vec<String>,
        fill: &mut dyn FnMut(&mut Sheet) -> Result<(), Problem>,
        is_wanted: &mut dyn FnMut(&Sheet) -> bool,
    ) -> Result<Book, Problem> {
        let is_named = |title: &&String| self.sheet.as_ref().is_none_or(|sheet| folded(sheet) == folded(title));
        if let Some(sheet) = self.sheet.as_ref().filter(|_| !titles.iter().any(|title| is_named(&title))) {
            let hint = suggest(sheet, &titles.iter().map(String::as_str).collect::<Vec<_>>());
            let message = message!("unknown-sheet", "{file} has no sheet `{sheet}`", file = self.name(), sheet);
            return Err(Problem::new(message, hint));
        }
        for title in titles.iter().filter(is_named) {
            let mut sheet = Sheet::new(format!("{}#{title}", self.name()), title, None);
            fill(&mut sheet).map_err(|problem| problem.within(&sheet.name))?;
            self.header.apply(&mut sheet);
            if is_wanted(&sheet) {
                return Ok(Book { sheet: Some(sheet), titles });
            }
        }
        Ok(Book { titles, sheet: None })
    }
}

/// Refuses a zip that unpacks past the limit, whatever sizes it claims. Returns the
/// `content.xml` that makes it an OpenDocument file, if it has one.
fn open_document(bytes: &[u8]) -> Result<Option<String>, Problem> {
    let mut content = None;
    let take = |path: &str, contents: Vec<u8>| {
        if path == "content.xml" {
            content = Some(String::from_utf8(contents).map_err(damaged_workbook)?);
        }
        Ok(())
    };
    let refusal = |fault| match fault {
        ZipFault::Damaged(error) => damaged_workbook(error),
        ZipFault::TooLarge => {
            let message = message!(
                "workbook-too-large",
                "this workbook unpacks past the limit of {limit} MB",
                limit = limits::UNPACKED_MB
            );
            Problem::new(message, "copy just the cards to a new workbook, or save them as CSV")
        }
    };
    unpack(bytes, limits::UNPACKED_MB, |_| true, take, refusal)?;
    Ok(content)
}
