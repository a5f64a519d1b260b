//! A two-sided sheet that measures a printer's scale and its drift between front and back.
//!
//! The front has a cross through the middle of the page, which is the same for either
//! flip. The back has two staircases of ticks, each tick half a millimeter farther along.
//! Seen from the back, the tick on the cross is how far the back must move.

use super::column::{BODY, Column};
use super::words::PrintWord;
use crate::deck::words::Words;
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::paragraph::{TextStyle, label};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Placed, Scene};
use crate::draw::text::Fonts;
use crate::draw::units::{MM_PER_INCH, Mm, Point, Rect, Size};

/// The room that the sheet takes around the page's middle.
pub const ROOM: Size = Size::mm(180.0, 190.0);
const STEPS: i16 = 10;
const THIN: Mm = Mm(0.15);

/// The front and the back. `is_upside_down` says that the back's top lies behind the front's bottom.
pub fn calibration(
    fonts: &Fonts,
    words: &Words,
    paper: Size,
    flip: &str,
    is_upside_down: bool,
    offset: Point,
) -> [Scene; 2] {
    let middle = paper.rect().center();
    let passage = |title: PrintWord, text: RichText, width: Mm| {
        let mut column = Column::new(fonts, width);
        column.heading(&words.get(title));
        column.text(&text, TextStyle::new(BODY));
        column.scene
    };

    let mut front = Scene::new(paper);
    let cross = Rect::around(middle, ROOM);
    front.rule([cross.at(0.0, 0.5), cross.at(1.0, 0.5)], Mm(0.3), Rgb::BLACK);
    // The upright line is behind the back's staircase, and the rulers are in the other half.
    let (end, rulers_top) = if is_upside_down { (0.0, 18.0) } else { (1.0, -92.0) };
    front.rule([middle, cross.at(0.5, end)], Mm(0.3), Rgb::BLACK);
    let corner = middle.shifted(-75.0, rulers_top);
    front.fit(
        passage(PrintWord::ScaleTitle, words.get(PrintWord::Scale), Mm(150.0)),
        Rect::new(corner, Size::mm(150.0, 28.0)),
        1.0,
    );
    ruler(&mut front, fonts, corner.shifted(1.0, 34.0), Mm(1.0), [100, 10, 10], &words.get(PrintWord::Millimeters));
    ruler(
        &mut front,
        fonts,
        corner.shifted(1.0, 55.0),
        Mm(MM_PER_INCH / 8.0),
        [32, 8, 1],
        &words.get(PrintWord::Inches),
    );

    let mut scales = Scene::new(paper);
    let values = [("offset", RichText::of(format!("{}mm,{}mm", offset.x.0, offset.y.0))), ("flip", RichText::of(flip))];
    let text = passage(PrintWord::OffsetTitle, words.fill(PrintWord::Offset, &values), Mm(150.0));
    scales.fit(text, Rect::new(middle.shifted(-75.0, -70.0), Size::mm(150.0, 45.0)), 1.0);
    staircases(&mut scales, fonts, words, middle);
    let mut back = Scene::new(paper);
    back.place(Placed::new(scales, middle + offset));
    [front, back]
}

/// `ticks` of `pitch`, with a number every `per_number` that counts up by `step`.
fn ruler(
    scene: &mut Scene,
    fonts: &Fonts,
    start: Point,
    pitch: Mm,
    [ticks, per_number, step]: [usize; 3],
    unit: &RichText,
) {
    let at = |tick: usize| start.shifted(pitch.0 * tick as f32, 0.0);
    scene.rule([start, at(ticks)], THIN, Rgb::BLACK);
    for tick in 0..=ticks {
        let length = [(per_number, 6.0), (per_number / 2, 4.2), (1, 2.5)]
            .into_iter()
            .find(|(every, _)| tick % every == 0)
            .map_or(0.0, |(_, length)| length);
        scene.rule([at(tick), at(tick).shifted(0.0, length)], THIN, Rgb::BLACK);
        if tick % per_number == 0 {
            let room = Rect::around(at(tick).shifted(0.0, 8.6), Size::mm(9.0, 5.0));
            label(scene, fonts, &RichText::of(tick / per_number * step), room, TextStyle::new(Mm(3.8)).centered());
        }
    }
    label(
        scene,
        fonts,
        unit,
        Rect::new(at(ticks).shifted(6.0, 0.0), Size::mm(40.0, 7.0)),
        TextStyle::new(BODY).colored(ACCENT),
    );
}

fn staircases(scene: &mut Scene, fonts: &Fonts, words: &Words, middle: Point) {
    let lettering = TextStyle::new(Mm(3.1));
    for step in -STEPS..=STEPS {
        let (along, shift) = (f32::from(step), f32::from(step) / 2.0);
        let reading = RichText::of(if step == 0 { "0".into() } else { format!("{shift:+}") });
        let tick = middle.shifted(shift, 52.0 + 3.8 * along);
        scene.rule([tick.shifted(0.0, -1.7), tick.shifted(0.0, 1.7)], Mm(0.25), Rgb::BLACK);
        label(scene, fonts, &reading, Rect::new(tick.shifted(2.0, -1.9), Size::mm(10.0, 3.8)), lettering);
        let tick = middle.shifted(7.4 * along, shift);
        scene.rule([tick.shifted(-3.3, 0.0), tick.shifted(3.3, 0.0)], Mm(0.25), Rgb::BLACK);
        label(scene, fonts, &reading, Rect::around(tick.shifted(0.0, -3.0), Size::mm(7.4, 3.8)), lettering.centered());
    }
    let name = TextStyle::new(Mm(5.5)).bold().colored(ACCENT);
    label(
        scene,
        fonts,
        &words.get(PrintWord::Across),
        Rect::new(middle.shifted(-52.0, 48.0), Size::mm(44.0, 8.0)),
        name.right(),
    );
    label(
        scene,
        fonts,
        &words.get(PrintWord::Down),
        Rect::new(middle.shifted(34.0, -14.0), Size::mm(44.0, 8.0)),
        name.right(),
    );
}
