//! Repeated measurements of one thing, and whether they miss a limit by more than noise can explain.
//! The tests use this file too.

use std::fmt;
use std::ops::Div;

/// On shared cores, every time in one run can be this much longer than in the next run.
const DRIFT_OF_TIMES: f64 = 0.5;
/// Jobs that take turns are slowed almost alike, so their ratio drifts less.
const DRIFT_OF_RATIOS: f64 = 0.15;
/// A limit is missed only if this share of the laps miss it. A disturbance spoils single laps, and a loss spoils all.
const SHARE_OF_LAPS: f64 = 0.7;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Met,
    /// The median misses the limit, but a busy machine could explain that.
    WithinNoise,
    Missed,
}

pub struct Sample {
    /// One value for each lap, in the order measured.
    laps: Vec<f64>,
    /// The share by which all laps may be off together.
    drift: f64,
}

/// A value that noise does not touch, such as a file's size.
impl From<f64> for Sample {
    fn from(value: f64) -> Sample {
        Sample { laps: vec![value], drift: 0.0 }
    }
}

/// Times, or rates that follow from times.
impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(laps: I) -> Sample {
        Sample { laps: Vec::from_iter(laps), drift: DRIFT_OF_TIMES }
    }
}

/// The ratio of two jobs that took turns, lap by lap.
impl Div for Sample {
    type Output = Sample;

    fn div(self, other: Sample) -> Sample {
        let laps = self.laps.iter().zip(other.laps).map(|(own, other)| own / other).collect();
        Sample { laps, drift: DRIFT_OF_RATIOS }
    }
}

/// It shows its median.
impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.median().fmt(f)
    }
}

impl Sample {
    fn median(&self) -> f64 {
        let mut sorted = self.laps.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    }

    pub fn at_most(&self, limit: f64) -> Verdict {
        self.verdict(self.median() <= limit, |lap| lap > limit * (1.0 + self.drift))
    }

    pub fn at_least(&self, limit: f64) -> Verdict {
        self.verdict(self.median() >= limit, |lap| lap < limit / (1.0 + self.drift))
    }

    fn verdict(&self, is_met: bool, is_clear_miss: impl Fn(f64) -> bool) -> Verdict {
        let clear_misses = self.laps.iter().filter(|&&lap| is_clear_miss(lap)).count();
        if is_met {
            Verdict::Met
        } else if clear_misses as f64 >= SHARE_OF_LAPS * self.laps.len() as f64 {
            Verdict::Missed
        } else {
            Verdict::WithinNoise
        }
    }
}
