//! The newtypes that check their values.

use trueform_core::Number;
use trueform_schema::Format;

use super::code::{concat_map, quote, text_if};
use super::predicates::{format_strings, list_inspected_members};
use super::statements::{Statement, format_statements};
use super::{Emitter, scan};
use crate::model::{Bounds, Builtin, Check, Definition, Limit, TextConstraints, Type};

/// Emits the statements that check the variable `text`.
pub(super) fn emit_text_checks(constraints: &TextConstraints) -> Vec<Statement> {
    let TextConstraints { length, patterns, regexes, formats } = constraints;
    let length = (*length != Bounds::default())
        .then(|| format!("@check_length(text, {}, {:?})", length.min, length.max));
    let scans = patterns.iter().map(scan::emit_expression);
    let mut statements = Vec::from_iter(length.into_iter().chain(scans).map(Statement::Check));
    for (source, number) in regexes.iter().zip(1..) {
        let name = if regexes.len() == 1 { "PATTERN".into() } else { format!("PATTERN_{number}") };
        statements.push(Statement::Other(format!(
            "static {name}: @Pattern = @Pattern::new({});",
            quote(source)
        )));
        statements.push(Statement::Check(format!("{name}.check(text)")));
    }
    statements.extend(formats.iter().map(|format| match format {
        Format::DateTime => Statement::Check("@DateTime::new(text).map(drop)".into()),
        _ => Statement::Check(format!("@strings::{format:?}::new(text).map(drop)")),
    }));
    statements
}

/// Emits core's `Bound`, with the text of its operand if no double equals that.
pub(super) fn emit_bound(Limit(kind, operand): &Limit) -> String {
    match operand.as_f64() {
        double if Number::try_from(double).as_ref() == Ok(operand) => {
            format!("@Bound::{kind:?}({double:?})")
        }
        _ => format!("@Bound::{kind:?}({})", quote(&operand.to_string())),
    }
}

impl Emitter<'_> {
    pub(super) fn emit_text(&self, name: &str, text: &TextConstraints) -> String {
        format!(
            "{}
            pub struct {name}(@Text);

            impl @FromText for {name} {{
                #[inline]
                fn from_text(text: &str) -> @Result<Self, @Violation> {{
                    {}Ok(Self(text.into()))
                }}
            }}

            @impl_checked_text!({name});",
            self.emit_derives("Clone, PartialEq, Eq, PartialOrd, Ord, Hash"),
            format_statements(emit_text_checks(text)),
        )
    }

    pub(super) fn emit_number(
        &self,
        Definition { name, layout, .. }: &Definition,
        ty: &Type,
        limits: &[Limit],
    ) -> String {
        let copy = text_if(layout.is_copy, "Copy, ");
        format!(
            "{}
            pub struct {name}({inner});

            @impl_checked_number!({name}({inner}){}, |number| {{
                {}
            }});",
            self.emit_derives(&format!("Clone, {copy}Debug, PartialEq, Eq, PartialOrd, Ord, Hash")),
            text_if(*ty == Type::Builtin(Builtin::Number), " as f64"),
            concat_map(limits, |limit| emit_bound(limit) + ".check(number)?;\n"),
            inner = self.emit_type_name(ty),
        )
    }

    /// Emits a wrapper that calls the function `check` of its module.
    pub(super) fn emit_checked(&self, definition: &Definition, ty: &Type, check: &Check) -> String {
        let (name, inner) = (&definition.name, self.emit_type_name(ty));
        let is_struct = self.find_struct(ty).is_some();
        // A user's type may write other JSON than it read.
        let needs_text = self.depends_on_spelling || definition.layout.contains_replaced;
        let inspected = list_inspected_members(self.graph, &check.residuals);
        let accessors =
            concat_map(&inspected, |names| self.emit_mutable_accessors(name, ty, names));
        let inspection = match inspected {
            Some(names) if !needs_text || names.is_empty() && is_struct => {
                Some(format!("members = {}", format_strings(names)))
            }
            _ => needs_text.then(|| "spelling".into()),
        };
        format!(
            "///
            /// The schema asserts more than a type can, so this is checked whenever it is read, built with
            /// [`new`](Self::new) or changed with [`edit`](Self::edit). It derefs to its content.
            {}
            pub struct {name}({inner});

            {accessors}

            @impl_checked!({name}({inner}), check{});",
            self.emit_comparable_derives(definition.layout.compares_as_json, "Clone, Debug"),
            concat_map(inspection, |argument: String| format!(", {argument}")),
        )
    }
}
