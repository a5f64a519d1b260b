//! A picture of icons with their names.

use crate::base::problem::Problem;
use crate::draw::art::icons::ICON_PREFIX;
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::{Item, Picture, Scene};
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::layout::Assets;

pub const ICON_SHEET_DPI: f32 = 150.0;
pub const MAX_SHEET_ICONS: usize = 400;
const CELL: Size = Size::mm(26.0, 27.0);
const ICON_SIDE: Mm = Mm(16.0);
const PADDING: Mm = Mm(1.5);
const NAME: TextStyle = TextStyle::new(Mm(2.8)).centered();
const MIN_COLUMNS: usize = 6;

/// Draws the icons in a grid, each above its name. `names` must not be empty.
pub fn icon_sheet(assets: &Assets, names: &[&str]) -> Result<Scene, Problem> {
    let columns = names.len().isqrt().max(MIN_COLUMNS).min(names.len());
    let rows = names.len().div_ceil(columns);
    let mut sheet = Scene::new(Size::new(CELL.width * columns as f32, CELL.height * rows as f32));
    for (index, name) in names.iter().enumerate() {
        let corner = Point::new(CELL.width * (index % columns) as f32, CELL.height * (index / columns) as f32);
        let cell = Rect::new(corner, CELL).inset(PADDING);
        let art = assets.pictures.get(&format!("{ICON_PREFIX}{name}"), false)?;
        let center = Point::new(cell.center().x, cell.top + ICON_SIDE / 2.0);
        sheet.items.push(Item::Picture(Picture::new(art, center, ICON_SIDE)));
        label(&mut sheet, &assets.fonts, &RichText::of(name), Rect { top: cell.top + ICON_SIDE, ..cell }, NAME);
    }
    Ok(sheet)
}
