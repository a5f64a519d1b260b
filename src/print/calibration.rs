//! A two-sided sheet that measures a printer's scale and its drift between front and back.
//!
//! The front has a cross through the middle of the page, which is the same for either
//! flip. The back has two staircases of ticks, each tick half a millimeter farther along.
//! Seen from the back, the tick on the cross is how far the back must move.

use super::column::{BODY, TextColumn};
use super::pdf::{PdfFile, PdfOptions, PhotoStorage};
use super::sheet::SheetSetup;
use super::words::PrintWord;
use crate::base::choice::Choice;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::words::Words;
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::{Page, Placed, Scene};
use crate::draw::text::{Fonts, RichText};
use crate::draw::units::{MM_PER_INCH, Mm, Point, Rect, Size};
use crate::layout::JobSettings;

// Positions are measured from the middle of the page.
const ROOM: Size = Size::mm(180.0, 190.0);
const CROSS_WIDTH: Mm = Mm(0.3);
/// The cross's vertical line lies behind the back's staircase, so the rulers go in the other half of the page.
const RULERS_ABOVE: Point = Point::mm(-75.0, -92.0);
const RULERS_BELOW: Point = Point::mm(-75.0, 18.0);
const SCALE_TEXT: Size = Size::mm(150.0, 28.0);
const OFFSET_TEXT: Rect = Rect::mm(-75.0, -70.0, 150.0, 45.0);

struct Ruler {
    /// The position of the first tick, from the corner of the text above the ruler.
    start: Point,
    /// The distance between two ticks.
    pitch: Mm,
    ticks: usize,
    ticks_per_number: usize,
    /// The difference between two consecutive numbers.
    step: usize,
    unit: PrintWord,
}

const RULERS: [Ruler; 2] = [
    Ruler {
        start: Point::mm(1.0, 34.0),
        pitch: Mm(1.0),
        ticks: 100,
        ticks_per_number: 10,
        step: 10,
        unit: PrintWord::Millimeters,
    },
    Ruler {
        start: Point::mm(1.0, 55.0),
        pitch: Mm(MM_PER_INCH / 8.0),
        ticks: 32,
        ticks_per_number: 8,
        step: 1,
        unit: PrintWord::Inches,
    },
];
const RULER_WIDTH: Mm = Mm(0.15);
// The lengths of the ticks, in millimeters.
const NUMBERED_TICK: f32 = 6.0;
const HALFWAY_TICK: f32 = 4.2;
const SHORT_TICK: f32 = 2.5;
const NUMBER: TextStyle = TextStyle::new(Mm(3.8)).centered();
/// The room for a number, measured from its tick.
const NUMBER_ROOM: Rect = Rect::mm(-4.5, 6.1, 9.0, 5.0);
/// The room for the unit's name, measured from the last tick.
const UNIT_ROOM: Rect = Rect::mm(6.0, 0.0, 40.0, 7.0);

/// The number of a staircase's ticks on each side of 0.
const STEPS: i16 = 10;
const STEP_WIDTH: Mm = Mm(0.25);
const READING: TextStyle = TextStyle::new(Mm(3.1));
const AXIS_NAME: TextStyle = TextStyle::new(Mm(5.5)).bold().colored(ACCENT).right();

/// A scale on the back that measures the drift along one axis.
struct Staircase {
    /// The center of the tick for 0.
    middle: Point,
    /// The offset from one tick to the next, which includes half a millimeter of drift.
    step: Point,
    /// The offset from a tick's center to its end.
    arm: Point,
    reading_room: Rect,
    reading: TextStyle,
    name: PrintWord,
    name_room: Rect,
}

const STAIRCASES: [Staircase; 2] = [
    Staircase {
        middle: Point::mm(0.0, 52.0),
        step: Point::mm(0.5, 3.8),
        arm: Point::mm(0.0, 1.7),
        reading_room: Rect::mm(2.0, -1.9, 10.0, 3.8),
        reading: READING,
        name: PrintWord::Across,
        name_room: Rect::mm(-52.0, 48.0, 44.0, 8.0),
    },
    Staircase {
        middle: Point::mm(0.0, 0.0),
        step: Point::mm(7.4, 0.5),
        arm: Point::mm(3.3, 0.0),
        reading_room: Rect::mm(-3.7, -4.9, 7.4, 3.8),
        reading: READING.centered(),
        name: PrintWord::Down,
        name_room: Rect::mm(34.0, -14.0, 44.0, 8.0),
    },
];

/// Makes the PDF of the test sheet. Fails if the paper is too small for it.
pub fn calibration_sheet(fonts: &Fonts, words: &Words, setup: &SheetSetup, title: String) -> Result<PdfFile, Problem> {
    let SheetSetup { paper, margin, flip, back_offset: offset, .. } = *setup;
    if ROOM.scale_to_fit(setup.printable().size()) < 1.0 {
        let message = message!(
            "test-sheet-too-large",
            "the test sheet is {size}, and does not fit on {paper} paper with a {margin} margin",
            size = ROOM,
            paper,
            margin
        );
        return Err(Problem::new(message, "use larger paper or a smaller margin").about(&["paper", "margin"]));
    }
    let middle = paper.rect().center();
    let draw_passage = |scene: &mut Scene, title: PrintWord, text: RichText, room: Rect| {
        let mut column = TextColumn::new(fonts, room.width());
        column.heading(&words.get(title));
        column.text(&text, BODY);
        scene.fit(column.scene, room, 1.0);
    };

    let mut front = Scene::new(paper);
    let cross = Rect::around(middle, ROOM);
    let (end, corner) =
        if flip.is_upside_down(paper) { (0.0, middle + RULERS_BELOW) } else { (1.0, middle + RULERS_ABOVE) };
    front.rule([cross.at(0.0, 0.5), cross.at(1.0, 0.5)], CROSS_WIDTH, Rgb::BLACK);
    front.rule([middle, cross.at(0.5, end)], CROSS_WIDTH, Rgb::BLACK);
    draw_passage(&mut front, PrintWord::ScaleTitle, words.get(PrintWord::Scale), Rect::new(corner, SCALE_TEXT));
    for ruler in &RULERS {
        ruler.draw(&mut front, fonts, words, corner);
    }

    let mut scales = Scene::new(paper);
    let mut back = Scene::new(paper);
    let values =
        [("offset", RichText::of(format!("{}mm,{}mm", offset.x.0, offset.y.0))), ("flip", RichText::of(flip.name()))];
    draw_passage(
        &mut scales,
        PrintWord::OffsetTitle,
        words.fill(PrintWord::Offset, &values),
        OFFSET_TEXT.moved(middle),
    );
    for staircase in &STAIRCASES {
        staircase.draw(&mut scales, fonts, words, middle);
    }
    back.place(Placed::new(scales, middle + offset));

    let options = PdfOptions {
        title,
        dpi: JobSettings::DEFAULT_DPI as f32,
        compact: true,
        duplex: Some(flip),
        photos: PhotoStorage::LOSSLESS,
        piece_list: None,
    };
    PdfFile::new(&[front, back].map(Page::of), &options, &|_| ())
}

impl Ruler {
    fn draw(&self, scene: &mut Scene, fonts: &Fonts, words: &Words, corner: Point) {
        let at = |tick: usize| (corner + self.start).shifted(self.pitch.0 * tick as f32, 0.0);
        scene.rule([at(0), at(self.ticks)], RULER_WIDTH, Rgb::BLACK);
        for tick in 0..=self.ticks {
            let is_numbered = tick % self.ticks_per_number == 0;
            let is_halfway = tick % (self.ticks_per_number / 2) == 0;
            let length = if is_numbered {
                NUMBERED_TICK
            } else if is_halfway {
                HALFWAY_TICK
            } else {
                SHORT_TICK
            };
            scene.rule([at(tick), at(tick).shifted(0.0, length)], RULER_WIDTH, Rgb::BLACK);
            if is_numbered {
                let number = RichText::of(tick / self.ticks_per_number * self.step);
                label(scene, fonts, &number, NUMBER_ROOM.moved(at(tick)), NUMBER);
            }
        }
        label(scene, fonts, &words.get(self.unit), UNIT_ROOM.moved(at(self.ticks)), BODY.colored(ACCENT));
    }
}

impl Staircase {
    fn draw(&self, scene: &mut Scene, fonts: &Fonts, words: &Words, page_middle: Point) {
        for step in -STEPS..=STEPS {
            let tick = page_middle + self.middle + self.step * f32::from(step);
            let reading = RichText::of(if step == 0 { "0".into() } else { format!("{:+}", f32::from(step) / 2.0) });
            scene.rule([tick - self.arm, tick + self.arm], STEP_WIDTH, Rgb::BLACK);
            label(scene, fonts, &reading, self.reading_room.moved(tick), self.reading);
        }
        label(scene, fonts, &words.get(self.name), self.name_room.moved(page_middle), AXIS_NAME);
    }
}
