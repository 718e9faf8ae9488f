//! Downloads what a project's files need, and writes its lock file.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use crate::config::{PolicyResolver, Settings, shorten_path};
use crate::input::Source;
use crate::{Error, Event, discover, runner};

/// A lock file, after [`Checker::pin_schemas`](crate::Checker::pin_schemas).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PinnedLock {
    /// The file.
    pub path: PathBuf,
    /// How many URLs it pins.
    pub url_count: usize,
    /// Whether it has been created or replaced.
    pub is_changed: bool,
}

/// A check finds exactly the URLs that a later one will need, so this runs one and drops its findings.
pub(crate) fn pin_schemas(settings: &Settings) -> Result<Vec<PinnedLock>, Vec<Error>> {
    let resolver = PolicyResolver::new(settings).map_err(|error| vec![error])?;
    let root_scope = resolver.find_scope(None);
    root_scope.get_catalog(&resolver.base_policy);
    let sources = [Source::new(&shorten_path(&root_scope.directory))];
    let mut failures = Vec::new();
    let entries = discover::list_entries(&resolver, &sources);
    let Ok(_) = runner::check_entries::<Infallible>(settings, entries, |event| {
        match event {
            Event::Failed(Error::NothingFound) => {}
            Event::Failed(error) => failures.push(error),
            _ => {}
        }
        Ok(())
    });
    if !failures.is_empty() {
        return Err(failures);
    }
    let mut scopes = settings.scopes.list_scopes();
    scopes.retain(|scope| scope.directory.starts_with(&root_scope.directory));
    let locks = scopes.iter().map(|scope| {
        let (lock, path) = (scope.create_lock(), scope.get_lock_path());
        match lock.write(&path) {
            Ok(is_changed) => Ok(PinnedLock { path, url_count: lock.pins.len(), is_changed }),
            Err(cause) => Err(vec![Error::Lock(path, Arc::new(cause))]),
        }
    });
    locks.collect()
}
