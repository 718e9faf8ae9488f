//! GraphQL files as one text, and their problems at their positions in those files.

use std::path::{Path, PathBuf};

use graphql_lowering::apollo_compiler::diagnostic::ToCliReport as _;
use graphql_lowering::apollo_compiler::parser::SourceSpan;
use graphql_lowering::apollo_compiler::validation::DiagnosticList;
use trueform_core::Diagnostic;
use trueform_core::source::Position;
use trueform_load::rules::INVALID_SCHEMA;

use crate::error::Error;
use crate::input::{has_graphql_extension, read_text};

#[derive(Clone, Debug, Default)]
pub(super) struct Sources {
    pub(super) text: String,
    /// Each file, with its offset in `text`.
    pub(super) files: Vec<(PathBuf, usize)>,
}

impl Sources {
    /// Reads the file at `path`, or the GraphQL files in that directory in the order of their names.
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let mut paths = vec![path.to_owned()];
        if path.is_dir() {
            let entries = path.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
            paths = entries.map_err(|cause| Error::Read(path.into(), cause))?;
            paths.retain(|path| has_graphql_extension(path));
            paths.sort();
        }
        let mut sources = Self::default();
        for path in paths {
            // A file may end inside a comment.
            sources.text.extend(sources.files.first().map(|_| '\n'));
            let offset = sources.text.len();
            sources.text += &read_text(&path)?;
            sources.files.push((path, offset));
        }
        if sources.files.is_empty() {
            sources.files.push((path.into(), 0));
        }
        Ok(sources)
    }

    /// Returns the file that has `span`, with its offset.
    pub(super) fn find_file(&self, span: Option<SourceSpan>) -> &(PathBuf, usize) {
        let offset = span.map_or(0, |span| span.offset());
        &self.files[self.files.partition_point(|(_, start)| *start <= offset) - 1]
    }

    pub(super) fn describe_errors(&self, errors: &DiagnosticList) -> Error {
        self.locate_messages(errors.iter().map(|it| (it.error.location(), it.error.to_string())))
    }

    pub(super) fn locate_messages(
        &self,
        messages: impl IntoIterator<Item = (Option<SourceSpan>, String)>,
    ) -> Error {
        let mut messages = Vec::from_iter(messages);
        messages.sort_by_key(|(span, _)| span.map(|span| span.offset()));
        let mut diagnostics = Vec::new();
        for group in messages.chunk_by(|a, b| self.find_file(a.0) == self.find_file(b.0)) {
            let (path, start) = self.find_file(group[0].0);
            let first_index = diagnostics.len();
            diagnostics.extend(group.iter().map(|(span, message)| {
                let span = span.map_or(0..0, |it| it.offset() - start..it.end_offset() - start);
                Diagnostic::new(INVALID_SCHEMA.at("", message), span)
            }));
            let (file, text) = (path.to_string_lossy().into(), &self.text.as_bytes()[*start..]);
            let unresolved = &mut diagnostics[first_index..];
            Diagnostic::resolve_positions(unresolved, &file, text, 0, Position::START);
        }
        Error::InvalidGraphql(diagnostics)
    }
}
