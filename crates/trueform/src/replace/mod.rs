//! Rewriting an input file in place.

mod signals;

use std::fs;
use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use trueform_core::replace::{Draft, Original};

use crate::input::Source;

/// Refuses a file in a syntax that has comments, since only its value would be written.
pub(crate) fn ensure_rewritable(source: &Source) -> Result<()> {
    match source.syntax().filter(|syntax| syntax.may_have_comments()) {
        Some(syntax) => {
            bail!("{}: {syntax} is not rewritten, since its comments would be lost", source.name)
        }
        None => Ok(()),
    }
}

/// The next content of a file. Until [`commit`](Self::commit), the file is untouched.
pub(crate) struct Replacement {
    /// An error is deferred until the commit, since the file may turn out to need no change.
    content: Result<Content>,
}

impl Replacement {
    /// Starts a file that will be compressed if `source` is. Call it before reading `source`, so
    /// that any change from then on is noticed.
    pub(crate) fn of(source: &Source) -> Result<Self> {
        let original = Original::of(source.path().context("standard input cannot be written")?)?;
        Ok(Self { content: Content::of(source, original) })
    }

    pub(crate) fn commit(self) -> Result<()> {
        let draft = match self.content? {
            Content::Plain(draft) => draft,
            Content::Gzip(encoder) => encoder.finish()?,
        };
        Ok(signals::commit(draft)?)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.content {
            Ok(Content::Plain(draft)) => draft.write_all(bytes),
            Ok(Content::Gzip(encoder)) => encoder.write_all(bytes),
            Err(_) => Ok(()),
        };
        if let Err(error) = written {
            self.content = Err(error.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

enum Content {
    Plain(Draft),
    Gzip(Box<GzEncoder<Draft>>),
}

impl Content {
    fn of(source: &Source, original: Original) -> Result<Self> {
        if let Some(folder) = source.found_in() {
            ensure!(
                original.path().starts_with(fs::canonicalize(folder)?),
                "it is a symbolic link that leads out of {}, so it is left alone",
                folder.display()
            );
        }
        let draft = signals::draft(original)?;
        Ok(match source.is_gzip()? {
            true => Self::Gzip(Box::new(GzEncoder::new(draft, Compression::default()))),
            false => Self::Plain(draft),
        })
    }
}
