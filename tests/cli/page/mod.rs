//! The page that is one file, in a real browser: `output/smackshapes.html`, or the one that `SMACKSHAPES_PAGE` names.

mod designing;
mod family;
mod files;
mod keeping;
mod keyboard;
mod words;

use std::path::PathBuf;

use serde_json::json;
use smackshapes::Files;

use crate::driver::{Browser, CONTROL, ENTER, SETTLED};
use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout, has};

const FRONT: &str = "templates/layouts/front.toml";
const WOODS: &str = "Name,Type,Cost,Text\r\nWolf,Beast,2,Howl.\r\nOwl,Bird,1,\"Hoot, twice.\"\r\nBear,Beast,5,Sleep until the spring has come.\r\n";

fn page() -> PathBuf {
    std::env::var_os("SMACKSHAPES_PAGE").map_or_else(|| checkout("output/smackshapes.html"), PathBuf::from)
}

fn open(languages: &str, fragment: &str) -> Browser {
    let browser = Browser::start(languages);
    browser.visit_file(&page(), fragment);
    browser
}

impl Browser {
    fn upload(&self, button: &str, paths: &[PathBuf]) {
        let paths: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        self.type_in(&format!("#{button}-input"), &paths.join("\n"));
    }

    /// From the list of projects, it starts one from a table.
    fn start_from(&self, scratch: &Scratch, name: &str, table: &str, style: &str) {
        scratch.write(name, table);
        self.upload("open-files", &[scratch.path(name)]);
        self.click(&format!("#style-{style}"));
        self.until_designing();
    }

    #[track_caller]
    fn until_designing(&self) {
        self.until(&format!("$('#piece') !== null && $('.thumbnail img') !== null && {SETTLED}"));
    }

    #[track_caller]
    fn show_tab(&self, name: &str) {
        self.click(&format!("#tab-{name}"));
        self.until(&format!("$('#tab-{name}').ariaPressed === 'true' && {SETTLED}"));
    }

    /// Replaces what a field has, and confirms that.
    #[track_caller]
    fn fill(&self, selector: &str, text: &str) {
        self.click(selector);
        self.press(&format!("{CONTROL}a"));
        self.press(&format!("{text}{ENTER}"));
    }

    /// The project as it is downloaded. The editor is back on its tab afterward.
    fn project(&self) -> Files {
        let tab = self.eval("$('#tab [aria-pressed=true]').id.slice('tab-'.length)");
        self.show_tab("print");
        let zip = self.download(|| self.click("#save-zip")).1;
        self.show_tab(tab.as_str().unwrap());
        Files::from_zip(&zip).unwrap()
    }

    fn captions(&self) -> serde_json::Value {
        self.eval("$$('#cards figcaption').map((caption) => caption.textContent)")
    }

    /// Downloads a PDF with this button, and holds it to the one that these flags of the command give.
    #[track_caller]
    fn assert_prints_as(&self, button: &str, scratch: &Scratch, flags: &str) -> Pdf {
        scratch.write("from-page.pdf", self.download(|| self.click(button)).1);
        let (made, native) = (Pdf::open(scratch, "from-page.pdf"), Pdf::made_by(scratch, &format!("generate {flags}")));
        assert_eq!(made.pages(), native.pages());
        for page in 1..=made.pages() {
            assert_eq!(made.text(page as u32), native.text(page as u32));
            assert_alike(&made.render(page, 50.0), &native.render(page, 50.0), flags);
        }
        made
    }

    #[track_caller]
    fn assert_fits_its_window(&self) {
        assert_eq!(self.eval("document.documentElement.scrollWidth <= innerWidth"), json!(true));
    }
}

/// Saves a large picture, whose colors follow from the length of its name.
fn photo(scratch: &Scratch, name: &str) -> PathBuf {
    scratch.save(
        name,
        &image::RgbImage::from_fn(2400, 1120, |x, y| [(x / 10) as u8, (y / 5) as u8, name.len() as u8 * 20].into()),
    );
    scratch.path(name)
}

fn text_of(files: &Files, path: &str) -> String {
    String::from_utf8(files.get(path).unwrap_or_else(|| panic!("{files:?} lacks {path}")).into()).unwrap()
}

fn unpack(files: &Files, scratch: &Scratch, folder: &str) {
    files.iter().for_each(|(path, bytes)| scratch.write(&format!("{folder}/{path}"), bytes));
}

#[track_caller]
fn assert_alike(one: &image::RgbImage, other: &image::RgbImage, what: &str) {
    assert_eq!(one.dimensions(), other.dimensions(), "{what}");
    let most = one.iter().zip(other.iter()).map(|(one, other)| one.abs_diff(*other)).max().unwrap();
    assert!(most <= 2, "{what} is {most} off");
}

#[test]
fn the_page_is_small_and_may_send_nothing() {
    let text = std::fs::read_to_string(page()).unwrap();
    assert!(text.len() <= 9_000_000);
    has(
        &text,
        &["content=\"default-src 'none'; script-src 'sha256-", "=== The font Andika", "@codemirror/view", "tiny-skia"],
    );
    assert!(!text.contains("connect-src") && !text.contains(" src="));
}
