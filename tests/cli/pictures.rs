//! Small reference pictures. After a wanted change, look at the new ones and renew them
//! with `RENEW_REFERENCES=1 cargo test pictures`.

use image::imageops::thumbnail;

use crate::scratch::{Scratch, checkout, difference};

#[test]
fn pictures_match_their_references() {
    let scratch = Scratch::new();
    scratch.ok("export mpc --expansion --only star-1,triangle-8,circle-5 -o .");
    scratch.ok("export mpc --expansion --only square-7 --ink-friendly -o hatched");
    scratch.ok("shapez draw RrCbP-Wg:crSy---- -o shape.png");
    for name in ["star-1", "triangle-8", "circle-5", "back", "hatched/square-7", "shape"] {
        let full = scratch.picture(&format!("{name}.png"));
        let picture = thumbnail(&full, full.width() / 4, full.height() / 4);
        let path = checkout(&format!("tests/references/{}.png", name.replace('/', "-")));
        if std::env::var_os("RENEW_REFERENCES").is_some() {
            picture.save(&path).unwrap();
        }
        let off = difference(&picture, &image::open(path).unwrap().into_rgb8());
        assert!(off < 0.1, "{name} is {off} off its reference");
    }
}
