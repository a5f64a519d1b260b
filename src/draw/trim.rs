//! A piece as it is once it is cut out: its size and its outline, from which its bleed and safe zone follow.

use std::sync::{Arc, OnceLock};

use tiny_skia::Transform;

use super::cut::Cut;
use super::outline::Outline;
use super::polygon::Polygon;
use super::units::{Mm, Rect, Size, safe_zone};

#[derive(Clone)]
pub struct Trim {
    /// The size of the piece's bounding box.
    pub size: Size,
    pub cut: Cut,
    /// The radius of a rectangle's corners.
    pub corner: Mm,
    cache: Arc<TrimCache>,
}

/// Results that are slow to compute. All the pieces of a component share them.
#[derive(Default)]
struct TrimCache {
    polygon: OnceLock<Polygon>,
    inside: OnceLock<Rect>,
    reversed: OnceLock<Trim>,
}

impl Trim {
    pub fn new(size: Size, cut: Cut, corner: Mm) -> Trim {
        let corner = if matches!(cut, Cut::Rectangle) { corner } else { Mm::ZERO };
        Trim { size, cut, corner, cache: Arc::default() }
    }

    pub fn rectangle(size: Size) -> Trim {
        Trim::new(size, Cut::Rectangle, Mm::ZERO)
    }

    pub fn resized(&self, size: Size) -> Trim {
        if size == self.size { self.clone() } else { Trim::new(size, self.cut.clone(), self.corner) }
    }

    /// Returns the piece as seen from behind, turned over like a book's page.
    pub fn reversed(&self) -> &Trim {
        let Cut::Path(path) = &self.cut else { return self };
        let mirrored =
            || Trim::new(self.size, Cut::Path(path.transformed(Transform::from_scale(-1.0, 1.0))), self.corner);
        self.cache.reversed.get_or_init(mirrored)
    }

    /// Whether straight cuts along the bounding box part the piece from the sheet. The corners may be round.
    pub fn is_rectangle(&self) -> bool {
        matches!(self.cut, Cut::Rectangle)
    }

    /// Returns the line to cut along.
    pub fn outline(&self) -> Outline {
        self.cut.outline(self.size.rect(), self.corner)
    }

    pub fn polygon(&self) -> &Polygon {
        self.cache.polygon.get_or_init(|| Polygon::of(&self.outline()))
    }

    /// Returns the outline of the piece with its bleed, to clip a picture to. Returns `None` for a rectangle with
    /// square corners, which needs no clipping.
    pub fn silhouette(&self, bleed: Mm) -> Option<Outline> {
        let bounds = self.size.rect().inset(-bleed);
        match self.cut {
            Cut::Rectangle => (self.corner > Mm::ZERO).then(|| Outline::rectangle(bounds, self.corner + bleed)),
            Cut::Circle => Some(Outline::ellipse(bounds)),
            _ => Some(self.polygon().grown(bleed)),
        }
    }

    /// Returns how far inside the cut the safe zone starts.
    pub fn safe_inset(&self) -> Mm {
        safe_zone(self.size).left
    }

    /// Whether `rect` lies in the safe zone, or no more than `tolerance` outside it.
    pub fn is_safe(&self, rect: Rect, tolerance: Mm) -> bool {
        match self.is_rectangle() {
            true => safe_zone(self.size).inset(-tolerance).contains(rect),
            false => self.polygon().contains_rect(rect, self.safe_inset() - tolerance),
        }
    }

    /// Returns the largest upright rectangle in the safe zone. A shape too thin to hold one gets the safe zone of its
    /// bounding box.
    pub fn inside(&self) -> Rect {
        if self.is_rectangle() {
            return safe_zone(self.size);
        }
        *self.cache.inside.get_or_init(|| {
            let largest = self.polygon().largest_rectangle(self.size.rect(), self.safe_inset());
            largest.unwrap_or(safe_zone(self.size))
        })
    }
}

#[cfg(test)]
mod tests {
    use tiny_skia::{FillRule, Mask};

    use super::*;
    use crate::draw::lengths::WrittenSize;
    use crate::draw::units::Point;

    const FLAG: &str = "M0 0 H10 L6 4 L10 8 H3 V14 H0 Z";
    const RING: &str = "M0 0 H10 V10 H0 Z M3 3 H7 V7 H3 Z";

    fn trim(cut: &str, length: f32) -> Trim {
        let cut = Cut::parse(cut).unwrap();
        Trim::new(cut.bounds(WrittenSize::Length(Mm(length))), cut, Mm::ZERO)
    }

    #[test]
    fn one_length_is_a_side_a_diameter_or_the_width_across_the_flats() {
        for (cut, width, height, area) in [
            ("rectangle", 40.0, 40.0, 1600.0),
            ("circle", 40.0, 40.0, 1256.6),
            ("hex", 46.19, 40.0, 1385.6),
            ("hex-pointy", 40.0, 46.19, 1385.6),
            ("triangle", 40.0, 34.64, 692.8),
            (RING, 40.0, 40.0, 1344.0),
        ] {
            let trim = trim(cut, 40.0);
            assert!(trim.size.is_near(Size::mm(width, height), Mm(0.01)), "{cut}");
            assert!((trim.polygon().area() / area - 1.0).abs() < 0.005, "{cut}");
        }
    }

    #[test]
    fn bleed_is_all_that_lies_within_its_width_of_the_cut() {
        const PIXELS_PER_MM: f32 = 4.0;
        const BORDER: f32 = 5.0;
        for cut in ["circle", "hex", "hex-pointy", "triangle", FLAG, RING] {
            let (trim, bleed) = (trim(cut, 40.0), Mm(3.0));
            let mut mask = Mask::new(240, 240).unwrap();
            let to_pixels = Transform::from_scale(PIXELS_PER_MM, PIXELS_PER_MM).pre_translate(BORDER, BORDER);
            mask.fill_path(trim.silhouette(bleed).unwrap().path().unwrap(), FillRule::Winding, false, to_pixels);
            for (i, &cover) in mask.data().iter().enumerate() {
                let [x, y] = [i % 240, i / 240].map(|pixel| (pixel as f32 + 0.5) / PIXELS_PER_MM - BORDER);
                let beyond = -trim.polygon().depth(Point::mm(x, y)) - bleed;
                assert!(beyond.0.abs() < 0.3 || (cover > 0) == (beyond < Mm::ZERO), "{cut} at {x}, {y}");
            }
        }
    }

    #[test]
    fn the_safe_zone_follows_the_cut() {
        for cut in ["circle", "hex", "triangle", FLAG, RING] {
            let trim = trim(cut, 60.0);
            assert!(trim.is_safe(trim.inside(), Mm(0.15)), "{cut}");
            assert!(!trim.is_safe(safe_zone(trim.size), Mm(0.15)), "{cut}");
        }
        let (disc, side) = (trim("circle", 60.0), (60.0 - 2.0 * 3.175) / 2f32.sqrt());
        assert!(disc.inside().size().is_near(Size::mm(side, side), Mm(2.5)));
        assert!(trim("circle", 8.0).safe_inset() < Mm(0.5));
    }

    #[test]
    fn a_piece_that_is_turned_over_is_its_mirror_image() {
        let flag = trim(FLAG, 14.0);
        assert!(flag.polygon().depth(Point::mm(1.0, 12.0)) > Mm::ZERO);
        assert!(flag.reversed().polygon().depth(Point::mm(1.0, 12.0)) < Mm::ZERO);
        assert!(flag.reversed().polygon().depth(Point::mm(9.0, 12.0)) > Mm::ZERO);
    }

    #[test]
    fn each_kind_of_bad_cut_has_its_code() {
        for (cut, code) in [
            ("hexagon", "unknown-cut"),
            ("M0 0 L10 0 L5 8", "open-cut"),
            ("M0 0 H9 V9 Z M2 2 H5", "open-cut"),
            ("M0 0 L10 10 Z", "empty-cut"),
            ("M0 0 H10 Z", "empty-cut"),
            ("M0 0 L1 x", "unreadable-cut"),
        ] {
            assert_eq!(Cut::parse(cut).err().map(|problem| problem.code), Some(code), "{cut}");
        }
        assert!(Cut::parse("M0 0 L10 0 L5 8 L0 0").is_ok());
    }
}
