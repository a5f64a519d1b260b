//! The benchmark fails for a real loss, and not for noise. Nothing is timed here.

#[path = "../../benches/speed/sample.rs"]
mod sample;

use sample::{Sample, Verdict};

use crate::mutation::Spoiler;

const LAPS: usize = 15;

/// The laps of a job on a machine that is `slowness` times as slow as usual, and that disturbs every fifth lap.
fn laps(seconds: f64, slowness: f64, spoiler: &mut Spoiler) -> Sample {
    let mut lap = || {
        let jitter = 0.95 + spoiler.below(100) as f64 / 1000.0;
        let disturbance = if spoiler.below(5) == 0 { 1.0 + spoiler.below(100) as f64 / 50.0 } else { 1.0 };
        seconds * slowness * jitter * disturbance
    };
    (0..LAPS).map(|_| lap()).collect()
}

#[test]
fn a_job_that_just_meets_its_limit_never_fails_and_one_that_has_doubled_nearly_always_does() {
    let mut caught = 0;
    for seed in 0..500 {
        let spoiler = &mut Spoiler::new(seed);
        let slowness = 1.0 + spoiler.below(40) as f64 / 100.0;
        assert_ne!(laps(1.0, slowness, spoiler).at_most(1.0), Verdict::Missed, "{seed}");
        assert_eq!(laps(2.0, slowness, spoiler).at_most(1.0), Verdict::Missed, "{seed}");
        let mut share = |ours: f64| (laps(ours, slowness, spoiler) / laps(2.0, slowness, spoiler)).at_most(0.5);
        assert_ne!(share(1.0), Verdict::Missed, "{seed}");
        caught += usize::from(share(2.0) == Verdict::Missed);
    }
    assert!(caught > 450, "{caught}");
}

#[test]
fn a_size_has_no_noise_and_a_rate_has_that_of_a_time() {
    assert_eq!([5.0, 5.01].map(|size| Sample::from(size).at_most(5.0)), [Verdict::Met, Verdict::Missed]);
    let verdicts = [10.0, 8.0, 6.0].map(|rate| Sample::from_iter([rate; 3]).at_least(10.0));
    assert_eq!(verdicts, [Verdict::Met, Verdict::WithinNoise, Verdict::Missed]);
}
