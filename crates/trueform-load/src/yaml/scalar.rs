//! The types of plain scalars, by the core schema of YAML 1.2. `no` and `on` are strings.

use std::borrow::Cow;

use trueform_core::{Finding, rules};

use crate::syntax::number::{convert_radix, normalize_decimal};

pub(super) enum Scalar<'a> {
    /// A null, a boolean or a number, as JSON spells it.
    Literal(Cow<'a, str>),
    String,
    /// A number that JSON does not have.
    Unwritable,
    /// An integer with too many digits to convert.
    TooLong,
}

pub(super) fn resolve(text: &str) -> Scalar<'_> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    Scalar::Literal(match (text, split_radix(text)) {
        ("" | "~" | "null" | "Null" | "NULL", _) => "null".into(),
        ("true" | "True" | "TRUE", _) => "true".into(),
        ("false" | "False" | "FALSE", _) => "false".into(),
        (".nan" | ".NaN" | ".NAN", _) => return Scalar::Unwritable,
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") => return Scalar::Unwritable,
        (_, Some((digits, radix))) => match convert_radix(digits, radix) {
            Some(digits) => digits.into(),
            None => return Scalar::TooLong,
        },
        _ => match normalize_decimal(text) {
            Some(digits) => digits.into(),
            None => return Scalar::String,
        },
    })
}

/// The significant digits and the radix of an octal or hexadecimal integer. Zero has no digits.
fn split_radix(text: &str) -> Option<(&str, u32)> {
    [("0x", 16), ("0o", 8)].into_iter().find_map(|(prefix, radix)| {
        let digits = text.strip_prefix(prefix)?;
        (!digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)))
            .then(|| (digits.trim_start_matches('0'), radix))
    })
}

/// Whether `text` is a valid scalar for the core schema's tag `name`, such as `int`.
pub(super) fn matches_tag(text: &str, name: &str) -> bool {
    let is_decimal = || normalize_decimal(text).is_some();
    match name {
        "str" => true,
        "null" => matches!(resolve(text), Scalar::Literal(json) if json == "null"),
        "bool" => {
            matches!(resolve(text), Scalar::Literal(json) if json == "true" || json == "false")
        }
        "int" => split_radix(text).is_some() || is_decimal() && !text.contains(['.', 'e', 'E']),
        "float" => is_decimal() || matches!(resolve(text), Scalar::Unwritable),
        _ => false,
    }
}

/// The end of the message for a scalar that would have the expected type if spelt another way.
pub(super) fn advice(finding: &Finding, json: &[u8]) -> Option<&'static str> {
    let (_, expected) = finding.message.split_once(", expected ")?;
    let wants = |name| finding.is(&rules::TYPE) && expected.contains(name);
    let json = str::from_utf8(json).ok()?;
    let Some(text) = json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        let is_listed = finding.is(&rules::ENUM) || finding.is(&rules::CONST);
        let is_scalar = json != "null" && matches!(resolve(json), Scalar::Literal(_));
        let fits = wants("a string") || is_listed && expected.contains(&format!("\"{json}\""));
        return (is_scalar && fits).then_some("; put it in quotes");
    };
    let fits = match resolve(text) {
        Scalar::Literal(literal) => match &*literal {
            "null" => false,
            "true" | "false" => wants("a boolean"),
            number => wants("a number") || wants("an integer") && !number.contains(['.', 'e', 'E']),
        },
        _ if wants("a boolean") => {
            return match &*text.to_ascii_lowercase() {
                "y" | "yes" | "on" => Some("; YAML 1.2 spells it `true`"),
                "n" | "no" | "off" => Some("; YAML 1.2 spells it `false`"),
                _ => None,
            };
        }
        _ => false,
    };
    fits.then_some("; remove the quotes")
}
