//! A progress bar on standard error. It draws nothing unless that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(doing: &'static str, total: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}").unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style.progress_chars("=> "))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// A bar for a job that says how many parts it has as it goes.
pub fn reporter(doing: &'static str) -> impl Fn(usize) + Sync {
    let bar = bar(doing, 0);
    move |total| {
        bar.set_length(total as u64);
        bar.inc(1);
    }
}
