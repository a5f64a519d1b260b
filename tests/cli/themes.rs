//! How the game's cards look, with its own art and with art in full color.

use image::RgbImage;
use image::imageops::crop_imm;

use crate::scratch::{Scratch, has, patches};

const COLORS: [(&str, &str); 4] =
    [("red", "#e5341b"), ("blue", "#1a6fd8"), ("green", "#1dba80"), ("yellow", "#ffd426")];

/// A round animal with a dark outline and white eyes.
fn animal(fur: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>\
         <circle cx='50' cy='50' r='45' fill='{fur}' stroke='#111' stroke-width='6'/>\
         <circle cx='35' cy='40' r='8' fill='#fff'/><circle cx='65' cy='40' r='8' fill='#fff'/></svg>"
    )
}

/// The stars are this art, and star 1 to 4 have the four colors.
fn theme(lines: &str) -> Scratch {
    let scratch = Scratch::project();
    scratch.edit("deck", "name = \"star\"", &format!("name = \"star\"\n{lines}"));
    scratch.edit("deck", "seed = 1949", "seed = 1949\ncards = \"t.csv\"");
    scratch.write("t.csv", "shape,number,color\nstar,1,red\nstar,2,blue\nstar,3,green\nstar,4,yellow\n");
    scratch
}

fn shows_its_colors(scratch: &Scratch) {
    has(&scratch.ok("check"), &[", 0 warnings"]);
    scratch.ok("export png -o out");
    for (number, (_, hex)) in (1..).zip(COLORS) {
        assert_eq!(patches(&scratch.picture(&format!("out/star-{number}.png")), hex, 8000), number, "{hex}");
    }
}

fn ranking(face: &RgbImage) -> RgbImage {
    crop_imm(face, 90, 66, 570, 86).to_image()
}

#[test]
fn colored_art_is_warned_of_until_it_is_recolored() {
    // A red crab, an orange fox, a green frog, a yellow chick, a navy whale, a brown bear and a black cat.
    let furs = ["#d22", "#f08020", "#4b3", "#fe4", "#128", "#753", "#111"];
    for (fur, lost) in furs.into_iter().zip(["blue", "blue", "red", "blue", "red", "yellow", "green"]) {
        let scratch = theme("art = \"art/animal.svg\"");
        scratch.write("art/animal.svg", animal(fur));
        scratch.says(0, "check", &["art/animal.svg would not look", lost, "tint = \"recolor\""]);
        scratch.edit("deck", "animal.svg\"", "animal.svg\"\ntint = \"recolor\"");
        shows_its_colors(&scratch);
        let is_gray = |[r, g, b]: [u8; 3]| r.abs_diff(g).max(g.abs_diff(b)) < 4;
        assert!(ranking(&scratch.picture("out/star-1.png")).pixels().all(|pixel| is_gray(pixel.0)), "{fur}");
    }
}

#[test]
fn art_may_depend_on_the_card() {
    let scratch = theme("art = \"art/crab-{{ color }}.svg\"\ntint = \"none\"");
    for (name, hex) in &COLORS[..3] {
        scratch.write(&format!("art/crab-{name}.svg"), animal(hex));
    }
    scratch.says(1, "check", &["missing art", "art/crab-yellow.svg", "templates/deck.toml:"]);
    scratch.write("art/crab-yellow.svg", animal("#1a6fd8"));
    scratch.says(0, "check", &["art/crab-yellow.svg would not look yellow"]);
    scratch.write("art/crab-yellow.svg", animal("#ffd426"));
    shows_its_colors(&scratch);
    scratch.ok("generate --backs duplex --box --compact");
    scratch.ok("export png --ink-friendly -o ink");
    assert_eq!(patches(&scratch.picture("ink/star-2.png"), "#1a6fd8", 8000), 0);

    // The ranking shows the card's own crab.
    let before = [1, 2].map(|number| ranking(&scratch.face(&format!("star-{number}"))));
    scratch.write("art/crab-blue.svg", animal("#1a6fd8").replace("cx='35' cy='40' r='8'", "cx='15' cy='15' r='14'"));
    assert!(ranking(&scratch.face("star-1")) == before[0] && ranking(&scratch.face("star-2")) != before[1]);

    let place = scratch.edit("deck", "crab-{{ color }}.svg", "crab-{{ colour }}.svg");
    scratch.says(1, "check", &[&place, "did you mean `color`?"]);
    scratch.edit("deck", "art/crab-{{ colour }}", "art/{{ '..' }}/{{ '..' }}/crab");
    scratch.says(1, "check", &[&place, "not a path inside art/"]);
}

#[test]
fn art_without_an_outline_still_shows_in_the_ranking() {
    let scratch = theme("art = \"art/animal.svg\"");
    let dark = |svg: String| {
        scratch.write("art/animal.svg", svg);
        ranking(&scratch.face("star-1")).pixels().filter(|pixel| pixel[0] < 100).count()
    };
    let (outlined, bare) = (dark(animal("#fff")), dark(animal("#fff").replace("#111", "#fff")));
    assert!(bare * 100 > outlined * 95, "{bare} of {outlined}");
}

#[test]
fn a_higher_number_has_more_color_and_every_shape_is_clear_of_the_frame() {
    let scratch = Scratch::new();
    scratch.ok("export png --expansion -o .");
    for shape in ["circle", "square", "triangle", "star"] {
        let colored = |number: usize| {
            let face = scratch.picture(&format!("{shape}-{number}.png"));
            let is_colored = |[r, g, b]: [u8; 3]| r.max(g).max(b) - r.min(g).min(b) > 60;
            // The action's box, where a swatch may be, starts at 71 mm.
            let lowest = if [5, 7, 9].contains(&number) { 840 } else { face.height() };
            let pixels: Vec<_> =
                face.enumerate_pixels().filter(|(_, y, pixel)| *y < lowest && is_colored(pixel.0)).collect();
            // The frame is at 4.2 mm, and this is 6.6.
            assert!(pixels.iter().all(|(x, ..)| (78..face.width() - 78).contains(x)), "{shape}-{number}");
            pixels.len()
        };
        let amounts: Vec<usize> = (1..=9).map(colored).collect();
        assert!(amounts.is_sorted(), "{shape}: {amounts:?}");
    }
}
