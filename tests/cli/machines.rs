//! Registration marks and cut files, held to the PDF's own geometry.

use std::process::Command;

use image::RgbImage;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use crate::pdf::Pdf;
use crate::scratch::{Scratch, has};

const MM_PER_POINT: f32 = 25.4 / 72.0;
const PIXELS_PER_MM: f32 = 4.0;
const A4: [f32; 2] = [210.0, 297.0];
const FLAG: &str = "M0 0 H10 L6 4 L10 8 H3 V14 H0 Z";

/// Left, top, right and bottom, in millimeters.
type Bounds = [f32; 4];
type Contour = Vec<[f32; 2]>;

fn game(cut: &str, size: &str, count: usize) -> Scratch {
    let scratch = Scratch::new();
    let keys = format!("cut = \"{cut}\"\nsize = \"{size}\"\ncopies = {count}\ncorner = 3\nkind = \"token\"");
    scratch.write("templates/deck.toml", format!("format = 3\n{keys}\n[component.a]\n[print]\ncompact = true\n"));
    scratch.front("background = \"red\"\n");
    scratch.write("templates/layouts/back.toml", "background = \"red\"\n");
    scratch
}

fn enclosing(points: impl IntoIterator<Item = [f32; 2]>) -> Bounds {
    let grow =
        |[left, top, right, bottom]: Bounds, [x, y]: [f32; 2]| [left.min(x), top.min(y), right.max(x), bottom.max(y)];
    points.into_iter().fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], grow)
}

/// Each piece on a page, with its bleed.
fn pieces(pdf: &Pdf, page: u32, paper_height: f32) -> Vec<Bounds> {
    let bounds = |matrix: Vec<f32>| {
        let corner = |[x, y]: [f32; 2]| {
            let [across, up] =
                [0, 1].map(|axis| (matrix[axis] * x + matrix[2 + axis] * y + matrix[4 + axis]) * MM_PER_POINT);
            [across, paper_height - up]
        };
        enclosing([[0.0, 0.0], [1.0, 1.0]].map(corner))
    };
    pdf.cards(page).into_iter().map(bounds).collect()
}

/// The ink in a part of a page.
fn ink_in(picture: &RgbImage, pixels_per_mm: f32, [left, top, right, bottom]: Bounds) -> Bounds {
    let dark = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0.iter().any(|channel| *channel < 128));
    let places = dark.map(|(x, y, _)| [x, y].map(|pixel| (pixel as f32 + 0.5) / pixels_per_mm));
    enclosing(places.filter(|&[x, y]| (left..right).contains(&x) && (top..bottom).contains(&y)))
}

#[track_caller]
fn assert_near(found: Bounds, expected: Bounds, tolerance: f32) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance), "{found:?} is not {expected:?}");
}

#[test]
fn a_letter_sheet_holds_eight_poker_cards_between_the_marks() {
    let scratch = Scratch::new();
    for (marks, first, last) in
        [("silhouette", [9.5, 9.5, 15.5, 15.5], false), ("silhouette4", [9.5, 9.5, 16.9, 16.9], true)]
    {
        let pdf = Pdf::made_by(
            &scratch,
            &format!("generate --compact --no-rules --paper letter --landscape --marks {marks}"),
        );
        let cards = pieces(&pdf, 1, 215.9);
        assert_eq!((cards.len(), pdf.pages()), (8, 3));
        assert!((cards[1][0] - cards[0][2] - 1.25).abs() < 0.01 && (cards[4][1] - cards[0][3] - 1.25).abs() < 0.01);
        has(&pdf.text(1), &["length 6.9 mm, thickness 1 mm, inset 10 mm"]);
        let picture = pdf.render(1, 254.0);
        let corner = |x: f32, y: f32| ink_in(&picture, 10.0, [x, y, x + 18.3, y + 18.3]);
        assert_near(corner(0.0, 0.0), first, 0.11);
        assert_near(corner(261.1, 0.0), [262.5, 9.5, 269.9, 16.9], 0.11);
        assert_near(corner(0.0, 197.6), [9.5, 199.0, 16.9, 206.4], 0.11);
        assert_eq!(corner(261.1, 197.6)[0] < 279.4, last);
    }
    assert_eq!(Pdf::made_by(&scratch, "generate --compact --no-rules --marks silhouette").cards(1).len(), 8);
    scratch.says(1, "generate --marks silhouette --margin 10mm", &["marks would lie in the margin", "9.5 mm"]);
    scratch.says(1, "generate --marks silhouette --card 200x280mm", &["does not fit between"]);
    scratch.says(2, "generate --cut-file cuts.png", &["ends in .dxf"]);
    scratch.says(0, "generate --compact --cut-file cuts.svg --gap 0mm", &["cut twice"]);
}

#[test]
fn each_different_sheet_has_one_file_and_a_board_is_left_to_the_hand() {
    let scratch = Scratch::copy_of("examples/lantern-isles");
    let (said, warned) = scratch.exits(0, "generate --compact --marks silhouette --cut-file cuts.svg -o made.pdf");
    has(&said, &["cuts.svg: cut file 1, for pages 3, 4", "cuts-2.svg: cut file 2, for page 5"]);
    has(&warned, &["`board`", "cut by hand"]);
    has(&Pdf::open(&scratch, "made.pdf").text(5), &["cut file 2"]);
}

/// Checks the cuts of a game's last sheet, which is not full, for every cut and way of printing.
fn check_cuts(extension: &str, read: impl Fn(&Scratch, &str) -> Vec<Contour>) {
    let cuts = [
        ("rectangle", "poker", 3),
        ("circle", "30mm", 7),
        ("hex", "40mm", 5),
        ("hex-pointy", "40mm", 1),
        ("triangle", "40mm", 4),
        (FLAG, "45mm", 3),
    ];
    let ways = [("", 0.0), ("--bleed 2mm --backs duplex", 2.0), ("--backs fold", 0.0), ("--side backs", 0.0)];
    for ((cut, size, count), (flags, bleed)) in cuts.into_iter().flat_map(|cut| ways.map(|way| (cut, way))) {
        let scratch = game(cut, size, count);
        let pdf = Pdf::made_by(&scratch, &format!("generate --marks silhouette --cut-file cuts.{extension} {flags}"));
        let (contours, pieces) = (read(&scratch, &format!("cuts.{extension}")), pieces(&pdf, 1, A4[1]));
        assert_eq!(contours.len(), if flags.contains("fold") { 2 * count } else { count }, "{cut} {flags}");
        for (contour, [left, top, right, bottom]) in contours.iter().zip(pieces) {
            assert_near(enclosing(contour.clone()), [left + bleed, top + bleed, right - bleed, bottom - bleed], 0.02);
        }
        let [left, top, right, bottom] = enclosing(contours.concat());
        assert_near([left, top, right, bottom], [A4[0] - right, A4[1] - bottom, A4[0] - left, A4[1] - top], 0.02);

        let picture = pdf.render(1, PIXELS_PER_MM * 25.4);
        let (mut inside, mut path) = (Mask::new(picture.width(), picture.height()).unwrap(), PathBuilder::new());
        for contour in &contours {
            path.move_to(contour[0][0], contour[0][1]);
            for &[x, y] in contour {
                path.line_to(x, y);
            }
        }
        inside.fill_path(
            &path.finish().unwrap(),
            FillRule::Winding,
            true,
            Transform::from_scale(PIXELS_PER_MM, PIXELS_PER_MM),
        );
        let count_of = |cover: u8, color: [u8; 3]| {
            inside.data().iter().zip(picture.pixels()).filter(|(a, b)| (**a, b.0) == (cover, color)).count()
        };
        assert_eq!(count_of(255, [255; 3]), 0, "{cut} {flags}: white paper is cut out");
        assert!(count_of(255, [255, 0, 0]) > 10_000);
        // Round corners are printed square.
        assert_eq!(count_of(0, [255, 0, 0]) > 0, bleed > 0.0 || cut == "rectangle", "{cut} {flags}: art is cut away");
        assert_eq!(picture.get_pixel(50, 50).0, [0; 3], "{cut} {flags}: the square mark is at the top left");
    }
}

#[test]
fn an_svg_has_each_piece_as_one_closed_red_hairline() {
    use resvg::usvg::{Node, Options, Paint, Tree};
    check_cuts("svg", |scratch, name| {
        let tree = Tree::from_str(&scratch.text(name), &Options::default(), &Default::default()).unwrap();
        assert!((tree.size().width() / 96.0 * 25.4 - A4[0]).abs() < 0.01);
        let Node::Group(sheet) = &tree.root().children()[0] else { panic!("the view box makes a group") };
        let contour = |node: &Node| {
            let Node::Path(path) = node else { panic!("only paths are cut") };
            let stroke = path.stroke().unwrap();
            assert!(path.fill().is_none() && stroke.width().get() < 0.03);
            assert!(
                matches!(stroke.paint(), Paint::Color(color) if (color.red, color.green, color.blue) == (255, 0, 0))
            );
            assert_eq!(path.data().segments().last(), Some(tiny_skia::PathSegment::Close));
            // The starts of tiny dashes trace its curves.
            let dashes =
                path.data().dash(&tiny_skia::StrokeDash::new(vec![0.005, 0.005], 0.0).unwrap(), 100.0).unwrap();
            let start =
                |segment| if let tiny_skia::PathSegment::MoveTo(at) = segment { Some([at.x, at.y]) } else { None };
            dashes.segments().filter_map(start).collect()
        };
        sheet.children().iter().map(contour).collect()
    });
}

#[test]
#[ignore = "needs Python with ezdxf"]
fn ezdxf_reads_each_piece_as_one_closed_line() {
    const READER: &str = "
import json, sys, ezdxf, ezdxf.path
file = ezdxf.readfile(sys.argv[1])
audit = file.audit()
assert (file.acad_release, file.units, audit.has_errors, audit.has_fixes) == ('R2010', 4, False, False)
assert all(cut.dxftype() == 'CIRCLE' or cut.is_2d_polyline and cut.is_closed for cut in file.modelspace())
print(json.dumps([[(at.x, 297 - at.y) for at in ezdxf.path.make_path(cut).flattening(0.002)] for cut in file.modelspace()]))";
    check_cuts("dxf", |scratch, name| {
        let python = std::env::var("PYTHON").unwrap_or("python3".into());
        let read = Command::new(python).args(["-c", READER]).arg(scratch.path(name)).output().unwrap();
        assert!(read.status.success(), "{}", String::from_utf8_lossy(&read.stderr));
        serde_json::from_slice(&read.stdout).unwrap()
    });
}
