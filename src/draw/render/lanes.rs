//! A pixel's channels side by side in one number, so that one multiplication scales all four.

/// Every other byte.
pub const LANES: u64 = 0x00ff_00ff_00ff_00ff;
/// Half a level in each lane, for rounding.
pub const HALVES: u64 = 0x0080_0080_0080_0080;

/// Each lane, `share` 256ths of the way from one value to the other.
#[inline]
pub fn mix(from: u64, to: u64, share: u64) -> u64 {
    ((from * (256 - share) + to * share + HALVES) >> 8) & LANES
}

/// A pixel as lanes: red, blue, green, alpha.
#[inline]
pub fn spread(pixel: [u8; 4]) -> u64 {
    let pixel = u64::from(u32::from_le_bytes(pixel));
    (pixel | pixel << 24) & LANES
}

#[inline]
pub fn gathered(lanes: u64) -> [u8; 4] {
    ((lanes | lanes >> 24) as u32).to_le_bytes()
}
