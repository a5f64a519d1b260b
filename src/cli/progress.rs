//! A progress bar on standard error. It draws nothing unless that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(label: &'static str, total: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}").unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style.progress_chars("=> "))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

/// Returns a progress callback that draws a bar. Each call advances it by one, and gives the total.
pub fn reporter(label: &'static str) -> impl Fn(usize) + Sync {
    let bar = bar(label, 0);
    move |total| {
        bar.set_length(total as u64);
        bar.inc(1);
    }
}
