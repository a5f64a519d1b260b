//! Gradients as PDF shadings, each stored once.

use indexmap::IndexMap;
use lopdf::{Dictionary, Document, Object, dictionary};

use super::images::PackedStream;
use crate::draw::color::Rgb;
use crate::draw::gradient::{Gradient, GradientKind, Stop};
use crate::draw::transform::mapped_bounds;
use crate::draw::units::{Mm, Rect};

// PDF's numbers for the types of functions and of shadings.
const INTERPOLATION_FUNCTION: i64 = 2;
const STITCHING_FUNCTION: i64 = 3;
const AXIAL_SHADING: i64 = 2;
const RADIAL_SHADING: i64 = 3;

/// A gradient's kind, and each stop's color with the bits of its offset and its opacity.
type ShadingKey = (GradientKind, Vec<(Rgb, [u32; 2])>);

/// Each gradient, with the area that it fills in its own units. Its shading is named `H` followed by its index.
/// A shading has no transparency, so a translucent gradient has a soft mask too, named `M` followed by that index.
#[derive(Default)]
pub struct ShadingList(IndexMap<ShadingKey, (Gradient, Rect)>);

impl ShadingList {
    /// Records that a gradient fills `area`, which is in millimeters, and returns the gradient's number.
    pub fn number(&mut self, gradient: &Gradient, area: Rect) -> usize {
        let area = mapped_bounds(gradient.transform.invert().unwrap_or_default(), area.inset(Mm(-1.0)));
        let stops = gradient.stops.iter().map(|stop| (stop.color, [stop.offset, stop.opacity].map(f32::to_bits)));
        let entry = self.0.entry((gradient.kind, stops.collect()));
        let number = entry.index();
        entry.and_modify(|(_, filled)| *filled = filled.union(area)).or_insert_with(|| (gradient.clone(), area));
        number
    }

    /// Adds the soft masks to `states`, and returns the shadings by name.
    pub fn add_to(self, document: &mut Document, states: &mut Dictionary) -> Dictionary {
        let mut names = Dictionary::new();
        for (number, (gradient, area)) in self.0.into_values().enumerate() {
            let colors = shading(&gradient, "DeviceRGB", |stop| stop.color.0.map(|value| f32::from(value) / 255.0));
            names.set(format!("H{number}"), document.add_object(colors));
            if gradient.is_opaque() {
                continue;
            }
            let opacities = document.add_object(shading(&gradient, "DeviceGray", |stop| [stop.opacity]));
            let mut mask = PackedStream::form(b"/Opacity sh");
            mask.entries.set("BBox", numbers([area.left, area.top, area.right, area.bottom].map(|edge| edge.0)));
            mask.entries.set("Group", dictionary! { "Type" => "Group", "S" => "Transparency", "CS" => "DeviceGray" });
            mask.entries.set("Resources", dictionary! { "Shading" => dictionary! { "Opacity" => opacities } });
            let mask =
                dictionary! { "Type" => "Mask", "S" => "Luminosity", "G" => document.add_object(mask.into_stream()) };
            states.set(format!("M{number}"), dictionary! { "SMask" => mask });
        }
        names
    }
}

fn numbers(values: impl IntoIterator<Item = f32>) -> Object {
    Object::Array(values.into_iter().map(Object::Real).collect())
}

fn shading<const N: usize>(gradient: &Gradient, space: &str, channels: impl Fn(&Stop) -> [f32; N]) -> Dictionary {
    // PDF needs rising bounds, so a hard edge is where one blend ends and the next begins.
    let blends: Vec<&[Stop]> = gradient.stops.windows(2).filter(|pair| pair[0].offset < pair[1].offset).collect();
    let blend = |pair: &&[Stop]| {
        Object::from(dictionary! {
            "FunctionType" => INTERPOLATION_FUNCTION, "Domain" => numbers([0.0, 1.0]), "N" => 1,
            "C0" => numbers(channels(&pair[0])), "C1" => numbers(channels(&pair[1])),
        })
    };
    let function = dictionary! {
        "FunctionType" => STITCHING_FUNCTION, "Domain" => numbers([0.0, 1.0]),
        "Functions" => blends.iter().map(blend).collect::<Vec<_>>(),
        "Bounds" => numbers(blends.iter().skip(1).map(|pair| pair[0].offset)),
        "Encode" => numbers(blends.iter().flat_map(|_| [0.0, 1.0])),
    };
    let (shading_type, coordinates) = match gradient.kind {
        GradientKind::Linear => (AXIAL_SHADING, numbers([0.0, 0.0, 1.0, 0.0])),
        GradientKind::Radial => (RADIAL_SHADING, numbers([0.0, 0.0, 0.0, 0.0, 0.0, 1.0])),
    };
    dictionary! {
        "ShadingType" => shading_type, "ColorSpace" => space, "Coords" => coordinates,
        "Function" => function, "Extend" => vec![true.into(), true.into()],
    }
}
