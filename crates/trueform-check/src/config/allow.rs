//! Allowed codes. Dropping a finding must never hide another one, or a rule that did not run.

use trueform_core::format::Format;
use trueform_core::message::{hint, quote};
use trueform_core::{Diagnostic, ErrorKind, Finding, Rule};

use super::{Policy, Settings};
use crate::Error;

/// Refuses a rule whose findings mean that a record was not read, or not checked to its end.
pub(crate) fn ensure_allowable(rule: &Rule) -> Result<(), Error> {
    use ErrorKind::*;
    match rule.kind {
        Syntax | DuplicateMember | NumberRange | IntegerRange | Limit | Omitted | Io => {
            Err(Error::Option(format!(
                "{} cannot be allowed, since such a record goes unchecked; exclude its file",
                quote(rule.code)
            )))
        }
        _ => Ok(()),
    }
}

pub(super) fn find_allowable_rule(settings: &Settings, code: &str) -> Result<&'static Rule, Error> {
    let Some(rule) = settings.list_rules().find(|rule| rule.code == code) else {
        let hint = hint(code, settings.list_rules().map(|rule| rule.code));
        return Err(Error::Option(format!("no rule has the code {}{hint}", quote(code))));
    };
    ensure_allowable(rule).map(|()| rule)
}

impl Policy {
    /// Drops the allowed ones of `reports`, which `format` made. One that stands for unchecked data
    /// is kept, with a note that says why.
    pub(crate) fn drop_allowed(&self, reports: &mut Vec<Diagnostic>, format: Option<&dyn Format>) {
        reports.retain_mut(|report| {
            if !self.allowed_rules.iter().any(|rule| report.finding.is(rule)) {
                return true;
            }
            let Some(reason) = self.explain_masking(&report.finding, format) else { return false };
            report.add_note(&format!("this code is allowed, but {reason}"));
            true
        });
    }

    /// What would go unnoticed if `finding` were dropped.
    fn explain_masking(&self, finding: &Finding, format: Option<&dyn Format>) -> Option<String> {
        let format = format.filter(|format| self.settings.options.with_rules && format.has_rules());
        match (finding.kind, format) {
            (kind, Some(format)) if kind.is_schema_violation() && finding.is_error() => {
                Some(format!(
                    "the rules of {} cannot run on a record that violates its schema",
                    quote(format.name())
                ))
            }
            (ErrorKind::Union, _) => Some("no alternative was checked against the value".into()),
            (ErrorKind::Digest, _) => Some("the digest was not verified".into()),
            (ErrorKind::Unchecked, _) => Some("it stands for data that was not checked".into()),
            _ => None,
        }
    }
}
