//! Pictograms, emoji and icon packs.

use crate::pdf::Pdf;
use crate::scratch::{Scratch, color_at, has, ink, patches};
use crate::swatch::{BLUE, GREEN, RED, WHITE, looks_as_expected, svg, swatch};

/// Its icon `wolf` is the left half of its view, and `cub` is that mirrored.
const PACK: &str = r#"{"prefix": "mine", "width": 10, "height": 10,
    "icons": {"wolf": {"body": "<path fill='currentColor' d='M0 0h5v10H0z'/>"}},
    "aliases": {"cub": {"parent": "wolf", "hFlip": true}, "loop": {"parent": "loop"}}}"#;
const INFO: &str =
    r#"{"prefix": "mine", "name": "My Icons", "author": {"name": "The team"}, "license": {"title": "CC BY 4.0"}}"#;

/// The colors left and right of the middle of an icon that fills the swatch's height.
fn halves(scratch: &Scratch, name: &str) -> [[u8; 3]; 2] {
    scratch.front(&format!("[a]\nimage = 'icon:{name}'\nicon-color = 'red'"));
    let face = scratch.face("a");
    [20.0, 31.0].map(|x| color_at(&face, x, 15.0))
}

#[test]
fn pictograms_look_alike_in_every_output() {
    let scratch = swatch(
        "background = 'skyblue'\n\
         plain = { image = 'icon:wolf', box = { left = 2, top = 2, width = 14, height = 14 } }\n\
         colored = { image = 'icon:Crossed Swords', icon-color = 'maroon', box = { top = 2, width = 14, height = 14 } }\n\
         filled = { image = 'icon:🦊', icon-fill = 'gold', box = { right = 2, top = 2, width = 14, height = 14 } }\n\
         words = { text = '[heart] *👊* ➜ ★ ✓ ♠', color = 'navy', font-size = 16, box = { left = 4, top = 19 } }",
    );
    looks_as_expected("pictograms", &scratch);
    has(&Pdf::open(&scratch, "a.pdf").text(1), &["👊", "➜", "★", "♠"]);
}

#[test]
fn a_file_wins_over_a_pack_and_a_pack_over_a_pictogram() {
    let scratch = swatch("");
    scratch.write("art/icons/icons.json", PACK);
    assert_eq!(halves(&scratch, "wolf"), [RED, WHITE]);
    assert_eq!(halves(&scratch, "nothing, mine:cub"), [WHITE, RED]);
    scratch.write(
        "art/icons/wolf.svg",
        svg("2 2", "<path fill='lime' d='M0 0h1v2H0z'/><path fill='blue' d='M1 0h1v2H1z'/>"),
    );
    assert_eq!(halves(&scratch, "wolf"), [GREEN, BLUE]);
    has(&scratch.ok("icons wolf"), &["wolf  art/icons"]);
    has(&scratch.ok("icons cub"), &["cub ", " mine"]);
}

#[test]
fn a_name_in_brackets_is_a_pictogram_from_format_3_on() {
    let scratch =
        Scratch::deck("name\na\n", "[a]\ntext = '[wolf] [X] [+star]'\ncolor = 'red'\nbox = { from = 'safe' }");
    let printed = || Pdf::made_by(&scratch, "generate --compact").text(1);
    has(&printed(), &["[wolf] [X] [+star]"]);
    let before = scratch.face("a");
    has(&scratch.ok("init --upgrade ."), &["`brackets`"]);
    assert!(scratch.face("a") == before);
    scratch.write("templates/deck.toml", "format = 3\ncards = 'cards.csv'");
    assert!(printed().starts_with("[X] [+star]"));
    assert!(patches(&scratch.face("a"), "#ff0000", 20) > 0);
}

#[test]
fn mistakes_name_the_icon_or_the_pack() {
    let scratch = swatch("[a]\nimage = 'icon:wolff'");
    scratch.says(1, "check", &["front.toml:2", "no icon `wolff`", "did you mean `wolf`"]);
    scratch.write("art/icons/icons.json", PACK);
    scratch.front("[a]\nimage = 'icon:loop'");
    scratch.says(1, "check", &["no icon `loop`"]);
    scratch.write("art/icons/icons.json", &PACK[..60]);
    scratch.says(1, "check", &["icons.json", "not an icon pack", "line 2"]);
}

#[test]
fn the_kit_credits_a_pack() {
    let scratch = swatch("[a]\nimage = 'icon:cub'");
    scratch.write("art/icons/icons.json", PACK);
    scratch.says(0, "export kit -o kit", &["names no author or license", "info.json"]);
    scratch.write("art/icons/info.json", INFO);
    scratch.exits(0, "export kit -o kit");
    let name = scratch.names_in("kit").into_iter().find(|name| name.ends_with(".zip")).unwrap();
    zip::ZipArchive::new(std::io::Cursor::new(scratch.read(&format!("kit/{name}"))))
        .unwrap()
        .extract(scratch.path("kit"))
        .unwrap();
    assert_eq!(scratch.text("kit/credits.txt"), "Icons: My Icons, by The team. License: CC BY 4.0.\n");
}

#[test]
fn icons_are_listed_and_drawn() {
    let scratch = Scratch::new();
    has(&scratch.ok("icons sword"), &["crossed-swords  pictogram"]);
    has(&scratch.ok("icons Drache"), &["dragon"]);
    has(&scratch.ok("icons heart -o hearts.png"), &["hearts.png", "icons"]);
    assert!(ink(&scratch.picture("hearts.png")) > 0);
    scratch.says(1, "icons qqq", &["no icon matches `qqq`"]);
}
