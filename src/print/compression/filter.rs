//! PNG's filters. Each row starts with the number of its own.

const NONE: u8 = 0;
const UP: u8 = 2;

pub fn rows_as_they_are(samples: &[u8], stride: usize) -> Vec<u8> {
    let mut filtered = Vec::with_capacity(samples.len() + samples.len() / stride);
    for row in samples.chunks(stride) {
        filtered.push(NONE);
        filtered.extend_from_slice(row);
    }
    filtered
}

/// Each row as its difference from the one above.
pub fn rows_by_difference(rows: impl ExactSizeIterator<Item = Vec<u8>>) -> Vec<u8> {
    let (height, mut filtered, mut above) = (rows.len(), Vec::new(), Vec::new());
    for row in rows {
        if filtered.is_empty() {
            filtered.reserve_exact((row.len() + 1) * height);
            above = vec![0; row.len()];
        }
        filtered.push(UP);
        filtered.extend(row.iter().zip(&above).map(|(value, above)| value.wrapping_sub(*above)));
        above = row;
    }
    filtered
}

pub fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    let mut rgb = vec![0; rgba.len() / 4 * 3 + 1];
    for (i, pixel) in rgba.as_chunks::<4>().0.iter().enumerate() {
        // Four bytes are copied as one, and the next pixel covers the alpha.
        rgb[3 * i..][..4].copy_from_slice(pixel);
    }
    rgb.pop();
    rgb
}
