//! The last stage: writes diagnostics in one of the output formats.

mod escaper;
mod github;
mod json;
mod junit;
mod repository_path;
mod sarif;
mod text;
mod writer;

use trueform_core::Diagnostic;

pub use escaper::WorkflowCommandEscaper;
pub use writer::{Form, Reporter};

/// The message and the note, for an output format that has one field for both.
fn format_message(Diagnostic { finding, note, .. }: &Diagnostic) -> String {
    let message = &finding.message;
    note.as_ref().map_or_else(|| message.clone(), |note| format!("{message} ({note})"))
}
