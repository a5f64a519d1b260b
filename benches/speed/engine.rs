//! The stacking engine, in the library and through `shapez batch`.

use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use smackshapes::shapez::{Rules, Shape};

use crate::sample::Sample;
use crate::{at_least, ours, seconds};

const RULES: Rules = Rules::SHAPEZ2;
const LINES: usize = 2_000_000;

/// Stable shapes of one to four layers, too many for the processor to learn by heart.
fn shapes() -> Vec<Shape> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |count: u32| (random.next_u32() % count) as usize;
    let shape = |_| {
        let layers = (0..=below(4))
            .map(|_| (0..4).map(|_| ["--", "--", "Cu", "Rr", "Sg", "Wb", "P-", "cy"][below(8)]).collect::<String>());
        RULES.settle(RULES.parse_unsettled(&layers.collect::<Vec<_>>().join(":")).unwrap())
    };
    (0..4099).map(shape).collect()
}

pub fn measure(folder: &Path) {
    let shapes = shapes();
    let stacks = |_| {
        let start = Instant::now();
        for &bottom in &shapes[..1000] {
            for &top in &shapes {
                black_box(RULES.stack(black_box(bottom), top));
            }
        }
        shapes.len() as f64 / 1000.0 / start.elapsed().as_secs_f64()
    };
    at_least("stacks on one core, millions a second", Sample::from_iter((0..5).map(stacks)), 10.0);

    let line = |i: usize| {
        let (a, b) = (shapes[i % shapes.len()], shapes[i * 31 / 7 % shapes.len()]);
        match i % 5 {
            0 | 1 => format!("shapez2\tstack\t{a}\t{b}\n"),
            2 => format!("shapez2\tswap\t{a}\t{b}\n"),
            3 => format!("shapez2\tcut\t{a}\t\n"),
            _ => format!("shapez2\tpin\t{a}\t\n"),
        }
    };
    let path = folder.join("lines.tsv");
    fs::write(&path, (0..LINES).map(line).collect::<String>()).unwrap();
    let batch = |_| LINES as f64 / 1e6 / seconds(ours(folder, "shapez batch").stdin(File::open(&path).unwrap()));
    at_least("shapez batch, millions of lines a second", Sample::from_iter((0..3).map(batch)), 1.0);
}
