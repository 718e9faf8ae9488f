//! Progress bars on stderr, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use trueform_core::message::printable;

/// Work that is done sooner shows no bar.
const SHOW_AFTER: Duration = Duration::from_millis(500);

pub(crate) struct Progress {
    /// `None` if stderr is not a terminal.
    started: Option<Instant>,
    total_bytes: Option<u64>,
    done_bytes: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(total_bytes: Option<u64>) -> Self {
        let started = io::stderr().is_terminal().then(Instant::now);
        Self { started, total_bytes, done_bytes: 0, bar: None }
    }

    pub(crate) fn advance(&mut self, bytes: usize) {
        self.done_bytes += bytes as u64;
        if self.bar.is_none() && self.started.is_some_and(|started| started.elapsed() > SHOW_AFTER)
        {
            let (bar, template) = match self.total_bytes {
                Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes} of {total_bytes}"),
                None => (ProgressBar::no_length(), "{spinner} {bytes}"),
            };
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
            self.bar = Some(bar.with_style(style).with_finish(ProgressFinish::AndClear));
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.done_bytes);
        }
    }

    /// Takes the bar away while `print` runs.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

/// Counts downloads, whose number grows as references are found. The bar is hidden unless stderr is a
/// terminal.
#[derive(Debug, Default)]
pub(crate) struct DownloadProgress(Mutex<Option<ProgressBar>>);

impl DownloadProgress {
    pub(crate) fn track_download<T>(&self, url: &str, download: impl FnOnce() -> T) -> T {
        let create_bar = || {
            let bar = ProgressBar::new(0);
            let style = ProgressStyle::with_template("downloading {bar:20} {pos}/{len} {wide_msg}");
            bar.set_style(style.unwrap_or_else(|_| bar.style()));
            bar
        };
        let bar = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get_or_insert_with(create_bar)
            .clone();
        bar.inc_length(1);
        bar.set_message(printable(url).into_owned());
        let result = download();
        bar.inc(1);
        result
    }

    /// Removes the bar. A later download starts a new one.
    pub(crate) fn finish(&self) {
        let bar = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        bar.inspect(ProgressBar::finish_and_clear);
    }
}
