//! Findings for people.
//!
//! ```text
//! a.jsonl:3:41: error[schema/uniqueItems]: item 1 repeats item 0, expected unique items
//!   3 | …"labels":["ui","ui"]}
//!     |                 ^^^^ /labels/1
//! ```

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use trueform_core::message::printable;
use trueform_core::{Diagnostic, Excerpt, Severity};
use unicode_width::UnicodeWidthStr;

use super::writer::Printer;

/// The line to print, and the columns before and of the mark.
fn render_excerpt(excerpt: &Excerpt) -> (String, usize, usize) {
    let show =
        |bytes: &[u8]| printable(&String::from_utf8_lossy(bytes).replace('\t', "  ")).into_owned();
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    let before =
        ellipsis(excerpt.is_cut_before).to_owned() + &show(&excerpt.bytes[..excerpt.marked.start]);
    let marked = show(&excerpt.bytes[excerpt.marked.clone()]);
    let after = show(&excerpt.bytes[excerpt.marked.end..]) + ellipsis(excerpt.is_cut_after);
    (format!("{before}{marked}{after}"), before.width(), marked.width().max(1))
}

pub(super) struct Text {
    pub(super) has_colour: bool,
}

impl Printer for Text {
    fn finding(&mut self, out: &mut dyn Write, report: &Diagnostic) -> io::Result<()> {
        let Diagnostic { file, start, finding, excerpt, .. } = report;
        let colour = match finding.severity {
            Severity::Error => AnsiColor::Red,
            Severity::Warning => AnsiColor::Yellow,
        };
        let [bold, accent, margin] =
            [Style::new().bold(), colour.on_default().bold(), AnsiColor::Blue.on_default()]
                .map(|style| if self.has_colour { style } else { Style::new() });
        writeln!(
            out,
            "{bold}{}:{}:{}:{bold:#} {accent}{}[{}]{accent:#}: {}",
            printable(file),
            start.line,
            start.column,
            finding.severity,
            finding.code,
            printable(&finding.message),
        )?;

        let (number, pointer) = (start.line.to_string(), printable(&finding.pointer));
        let blank = " ".repeat(number.len());
        match excerpt.as_deref().map(render_excerpt) {
            Some((line, indent, width)) => {
                let mark = format!("{:indent$}{} {pointer}", "", "^".repeat(width));
                writeln!(out, "{margin}  {number} |{margin:#} {line}")?;
                writeln!(
                    out,
                    "{margin}  {blank} |{margin:#} {accent}{}{accent:#}",
                    mark.trim_end()
                )?;
            }
            None if pointer.is_empty() => {}
            None => writeln!(out, "{margin}  {blank} ={margin:#} at {pointer}")?,
        }
        let mut note = report.note.iter();
        note.try_for_each(|note| {
            writeln!(out, "{margin}  {blank} ={margin:#} note: {}", printable(note))
        })
    }
}
