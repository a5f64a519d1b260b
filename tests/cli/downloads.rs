//! The PDFs in `output/`, which parents download, are what today's code makes. `docs/renew.sh` renews them.

use crate::pdf::Pdf;
use crate::scratch::{Scratch, checkout};

/// Each card's pencil grain still shows at this resolution.
const DPI: f32 = 100.0;
/// Another processor may round a channel the other way.
const ROUNDING: u8 = 2;

#[test]
fn the_downloads_have_todays_words_and_pictures() {
    for paper in ["a4", "letter"] {
        let scratch = Scratch::new();
        scratch.write("stored.pdf", std::fs::read(checkout(&format!("output/smackshapes-{paper}.pdf"))).unwrap());
        let stored = Pdf::open(&scratch, "stored.pdf");
        let fresh = Pdf::made_by(&scratch, &format!("generate --expansion --paper {paper}"));
        assert_eq!(stored.pages(), fresh.pages(), "{paper}");
        for page in 1..=fresh.pages() {
            assert_eq!(stored.text(page as u32), fresh.text(page as u32), "{paper}");
            let [old, new] = [&stored, &fresh].map(|pdf| pdf.render(page, DPI));
            let is_alike = old.iter().zip(new.iter()).all(|(old, new)| old.abs_diff(*new) <= ROUNDING);
            assert!(old.dimensions() == new.dimensions() && is_alike, "page {page} on {paper} is out of date");
        }
        // The list of pieces that it carries is today's too.
        let changes = scratch.ok("generate --expansion --since stored.pdf");
        assert!(changes.starts_with("Nothing to print"), "{paper}: {changes}");
    }
}
