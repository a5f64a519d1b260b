//! The back of every card: wrapping paper with a name tag.
//!
//! It has no border to show drift. The pattern repeats with the card's own size, so a
//! back that slips into its neighbor's place still looks whole.

use super::style::Style;
use crate::base::dice::Dice;
use crate::draw::color::Rgb;
use crate::draw::paragraph::{TextStyle, label};
use crate::draw::pencil::Paint;
use crate::draw::scene::{Item, Placed, Scene};
use crate::draw::strokes::Stroke;
use crate::draw::units::{Mm, POKER, Point, Rect, Size};
use crate::games::smackshapes::words::GameWord;

const TAG: Size = Size::mm(49.0, 16.0);
const TAG_TURN: f32 = -7.0;

pub fn back(style: Style, size: Size, bleed: Mm) -> Scene {
    let game = &style.kit.game;
    let scale = POKER.scale_to_fit(size);
    let mut scene = Scene::new(size);
    let columns = (size.width / (Mm(15.9) * scale)).round() as i32;
    let rows = 2 * (size.height / (Mm(22.2) * scale)).round() as i32;
    let (across, down) = (size.width / columns as f32, size.height / rows as f32);
    let shape_size = Mm(9.2) * scale;
    let visible = size.rect().inset(-bleed - shape_size * 0.8);
    let beyond = (bleed / down.min(across)).ceil() as i32 + 1;
    for (row, column) in
        (-beyond..=rows + beyond).flat_map(|row| (-beyond..=columns + beyond).map(move |column| (row, column)))
    {
        let (i, j) = (column.rem_euclid(columns) as usize, row.rem_euclid(rows) as usize);
        let center = Point::new(across * (column as f32 + 0.5 * (j % 2) as f32), down * row as f32);
        let from_tag = (center - size.rect().center()).turned(-TAG_TURN);
        let is_hidden = Rect::around(Point::default(), TAG * scale)
            .inset(-shape_size * 0.05)
            .contains(Rect::new(from_tag, Size::default()));
        if is_hidden || !visible.contains(Rect::new(center, Size::default())) {
            continue;
        }
        let (shape, color) =
            ((i + 2 * j + j / 2) % game.shapes.len(), (i + 2 * j + j / 2 * 2 + j / 4) % game.colors.len());
        let mut sprite = style.shape(shape, Some(color), center, shape_size * style.optical_scale(shape));
        sprite.turn = Dice::new(i as u64, "back", j as u64).between(-18.0, 18.0);
        if style.ink_friendly {
            sprite.paint = Paint::Faint;
        }
        scene.items.push(Item::Sprite(sprite));
    }

    let mut tag = Scene::new(TAG);
    tag.fill(TAG.rect().corners(), Rgb::WHITE);
    Stroke::firm(Mm(0.6)).boxed(&mut tag, TAG.rect(), 5);
    let title = game.words.get(GameWord::Title);
    label(&mut tag, &style.kit.fonts, &title, TAG.rect().inset(Mm(2.2)), TextStyle::new(Mm(10.0)).bold().centered());
    scene.place(Placed::new(tag, size.rect().center()).scaled(scale).turned(TAG_TURN));
    scene
}
