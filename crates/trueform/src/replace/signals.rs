//! Drafts that are also removed when a signal ends the process.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use trueform_core::replace::{Draft, Original};

/// The files that may still exist, or `None` until signals are watched.
static PATHS: Mutex<Option<Vec<PathBuf>>> = Mutex::new(None);

fn paths() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn draft(original: Original) -> io::Result<Draft> {
    let mut paths = paths();
    #[cfg(unix)]
    if paths.is_none() {
        watch_signals()?;
    }
    let paths = paths.get_or_insert_default();
    paths.retain(|path| path.exists());
    let draft = original.draft()?;
    paths.push(draft.temporary_path().into());
    Ok(draft)
}

pub(super) fn commit(draft: Draft) -> io::Result<()> {
    let committed = draft.commit();
    // If a signal has removed the draft, this waits for the process to end, and reports no failure.
    drop(paths());
    committed
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let watch = move || {
        for signal in &mut signals {
            // The lock is held to the end, so that no new file is started.
            let paths = paths();
            paths.iter().flatten().for_each(|path| _ = std::fs::remove_file(path));
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
