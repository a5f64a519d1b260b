//! A program that uses every public item that has been released, with its types and traits spelled out.
//! Add to it at each release, and change nothing that is here.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;

use smackshapes::shapez::{CodeError, Color, Form, Group, Part, Quadrant, Rules, Shape};

fn is_plain<T: Copy + Debug + Eq + Send + Sync + Unpin + 'static>() {}
fn is_key<T: Hash>() {}
fn is_shown<T: Display + Default>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + Unpin + 'static>() {}

#[test]
fn the_stacking_engine() -> Result<(), CodeError> {
    [is_plain::<Shape>, is_plain::<Rules>, is_plain::<Group>, is_plain::<Part>].iter().for_each(|check| check());
    [is_plain::<Form>, is_plain::<Color>, is_plain::<Quadrant>, is_shown::<Shape>].iter().for_each(|check| check());
    [is_key::<Shape>, is_key::<Part>, is_key::<Form>, is_key::<Color>].iter().for_each(|check| check());
    [is_key::<Quadrant>, is_error::<CodeError>].iter().for_each(|check| check());

    let all: [Rules; 3] = [Rules::SHAPEZ2, Rules::SHAPEZ2_FIVE_LAYERS, Rules::SHAPEZ1];
    assert_eq!(all.map(Rules::layer_limit), [4usize, 5, 4]);
    let (rules, quadrants): (Rules, [Quadrant; 4]) = (all[0], Quadrant::ALL);
    let (a, b, loose): (Shape, Shape, Shape) =
        (rules.parse("CrRgSbWy")?, rules.parse("P-cw----")?, rules.parse_unsettled("--------:Cu------")?);
    let ([east, west], [mixed, other]): ([Shape; 2], [Shape; 2]) = (rules.cut(a), rules.swap(a, b));
    let made: [(Shape, &str); 13] = [
        (east, "CrRg----"),
        (west, "----SbWy"),
        (mixed, "CrRg----"),
        (other, "P-cwSbWy"),
        (rules.settle(loose), "Cu------"),
        (rules.stack(a, a), "CrRgSbWy:CrRgSbWy"),
        (rules.pin(east), "P-P-----:CrRg----"),
        (rules.pin_quadrant(a, Quadrant::NorthEast), "P-RgSbWy"),
        (rules.paint(east, Color::Cyan), "CcRc----"),
        (rules.crystal(east, Color::Red), "CrRgcrcr"),
        (a.rotate_cw(), "WyCrRgSb"),
        (a.rotate_ccw(), "RgSbWyCr"),
        (a.rotate_180(), "SbWyCrRg"),
    ];
    made.iter().for_each(|(shape, code)| assert_eq!(shape.to_string(), *code));
    assert!(a.is_stable() && !loose.is_stable() && Shape::EMPTY.layers() == 0usize);

    // Without a catch-all arm, these stop compiling if a variant is added.
    let place = |quadrant: Quadrant| match quadrant {
        Quadrant::NorthEast => 0,
        Quadrant::SouthEast => 1,
        Quadrant::SouthWest => 2,
        Quadrant::NorthWest => 3,
    };
    let color = |part: Part| match part {
        Part::Solid(_, color) | Part::Crystal(color) => Some(color),
        Part::Pin => None,
    };
    assert_eq!(quadrants.map(place), quadrants.map(|quadrant| quadrant as usize));
    assert_eq!(quadrants.map(|quadrant| b.part(0, quadrant).and_then(color)), [None, Some(Color::White), None, None]);
    let forms = [Form::Circle, Form::Square, Form::Star, Form::Diamond];
    let parts: Vec<(usize, Quadrant, Part)> = a.parts().collect();
    assert!(parts.iter().zip(forms).all(|(part, form)| matches!(part, (0, _, Part::Solid(own, _)) if *own == form)));
    let groups: Vec<(usize, Vec<Quadrant>)> =
        a.groups().map(|group: Group| (group.layer(), group.quadrants().collect())).collect();
    assert_eq!(groups, [(0, quadrants.into())]);

    use Color::*;
    let colors = [Uncolored, Red, Green, Blue, Cyan, Magenta, Yellow, White, Purple];
    assert_eq!(String::from_iter(colors.map(Color::letter)), "urgbcmywp");
    assert_eq!(
        (colors.map(|color| color as u8), forms.map(|form| form as u8)),
        ([0, 1, 2, 3, 4, 5, 6, 7, 8], [0, 1, 2, 3])
    );
    let span: Range<usize> = rules.parse("CuZu----").unwrap_err().span();
    assert_eq!(span, 2..3);
    Ok(())
}
