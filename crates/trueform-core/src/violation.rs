//! Why a value was refused. Decoding, constructors and `validate` all take their wording from here.

use std::cell::Cell;
use std::fmt;

use crate::message::{abridged, hint, nearest, quote, shown};
use crate::{ErrorKind, Finding, Number, Rule, Value, pointer, rules};

/// How many allowed values a message lists.
const MAX_LISTED_VALUES: usize = 20;

/// The reason why a checked type refused a value.
///
/// ```
/// let refusal = "".parse::<trueform_core::NonEmptyText>().unwrap_err();
/// assert_eq!(refusal.code(), "schema/minLength");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Violation(Box<Finding>);

thread_local! {
    /// A string type is given only its text, so a parser cannot tell it this.
    static IS_SPECULATIVE: Cell<bool> = const { Cell::new(false) };
}

/// Until it is dropped, the common violations of this thread have only their rule. Formatting a
/// message and a pointer takes far longer than the check that fails.
pub(crate) struct Speculation {
    was_speculative: bool,
}

impl Speculation {
    #[inline]
    pub(crate) fn enter() -> Self {
        Self { was_speculative: IS_SPECULATIVE.replace(true) }
    }

    /// Suspends an enclosing speculation, for code whose errors may reach a user.
    #[inline]
    pub(crate) fn suspend() -> Self {
        Self { was_speculative: IS_SPECULATIVE.replace(false) }
    }
}

impl Drop for Speculation {
    #[inline]
    fn drop(&mut self) {
        IS_SPECULATIVE.set(self.was_speculative);
    }
}

impl Violation {
    /// As [`new`](Self::new), but with no message during a [`Speculation`].
    #[cold]
    pub(crate) fn new_lazy(rule: &Rule, format_message: impl FnOnce() -> String) -> Self {
        Self::new(rule, if IS_SPECULATIVE.get() { String::new() } else { format_message() })
    }

    /// A violation of `rule` by the value as a whole.
    #[cold]
    pub fn new(rule: &Rule, message: impl Into<String>) -> Self {
        Self(Box::new(rule.at("", message)))
    }

    /// The rule's stable code, such as `schema/pattern`.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// The rule's class.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether it is a violation of `rule`.
    pub fn is(&self, rule: &Rule) -> bool {
        self.0.is(rule)
    }

    /// What was found, and what was expected.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The same violation, seen from the object that holds the value as `name`.
    #[cold]
    pub(crate) fn in_member(self, name: &str) -> Self {
        if IS_SPECULATIVE.get() { self } else { self.under(&pointer::member("", name)) }
    }

    /// The same violation, seen from the array that holds the value at `index`.
    #[cold]
    pub(crate) fn in_item(self, index: usize) -> Self {
        if IS_SPECULATIVE.get() { self } else { self.under(&format!("/{index}")) }
    }

    pub(crate) fn under(mut self, pointer: &str) -> Self {
        self.0.pointer.insert_str(0, pointer);
        self
    }

    /// A value has the wrong JSON type. Both are named with their article, as in "an array".
    #[cold]
    pub fn wrong_type(found: &str, expected: &str) -> Self {
        Self::new_lazy(&rules::TYPE, || Self::describe_wrong_type(found, &expected))
    }

    pub(crate) fn describe_wrong_type(found: &str, expected: &dyn fmt::Display) -> String {
        format!("found {found}, expected {expected}")
    }

    #[cold]
    #[doc(hidden)]
    pub fn not_listed(found: &str, allowed: &[&str]) -> Self {
        if IS_SPECULATIVE.get() {
            return Self::new(&rules::ENUM, "");
        }
        let found_text = quote(found);
        if let [only] = allowed {
            return Self::new(&rules::CONST, format!("found {found_text}, expected {only:?}"));
        }
        let meant = nearest(found, allowed.iter().copied()).or_else(|| completion(found, allowed));
        let hint =
            meant.map_or_else(String::new, |meant| format!("; did you mean {}?", quote(meant)));
        let expected = one_of(allowed.iter().map(|text| quote(text)));
        Self::new(&rules::ENUM, format!("found {found_text}, expected {expected}{hint}"))
    }

    /// As [`not_listed`](Self::not_listed), for values of any type.
    #[cold]
    pub(crate) fn not_among(found: &Value, allowed: &[Value]) -> Self {
        if IS_SPECULATIVE.get() {
            return Self::new(&rules::ENUM, "");
        }
        let texts: Option<Vec<_>> = allowed.iter().map(Value::as_str).collect();
        let (found, expected) = match (found, texts, allowed) {
            (Value::String(text), Some(texts), _) => return Self::not_listed(text, &texts),
            (_, _, [only]) => (shown(found), abridged(&only.to_string()).into_owned()),
            (_, Some(texts), _) => (found.type_name().into(), one_of(texts.into_iter().map(quote))),
            _ => (
                shown(found),
                one_of(allowed.iter().map(|value| abridged(&value.to_string()).into_owned())),
            ),
        };
        let rule = if allowed.len() == 1 { &rules::CONST } else { &rules::ENUM };
        Self::new(rule, format!("found {found}, expected {expected}"))
    }

    #[cold]
    pub(crate) fn unknown_member(name: &str, known: &[&str]) -> Self {
        let message =
            || format!("unknown member {}{}", quote(name), hint(name, known.iter().copied()));
        Self::new_lazy(&rules::ADDITIONAL_PROPERTIES, message).in_member(name)
    }

    /// An object lacks the required member `name`.
    #[cold]
    pub fn missing(name: &str) -> Self {
        Self::new_lazy(&rules::REQUIRED, || {
            format!("the required member {} is missing", quote(name))
        })
    }

    /// An object has the member `name` twice.
    #[cold]
    pub fn repeated_member(name: &str) -> Self {
        let message = format!("the member {} is given twice", quote(name));
        Self::new(&rules::DUPLICATE_MEMBER, message).in_member(name)
    }

    #[cold]
    pub(crate) fn repeated_item(index: usize, first: usize) -> Self {
        let message = format!("item {index} repeats item {first}, expected unique items");
        Self::new(&rules::UNIQUE_ITEMS, message).in_item(index)
    }

    #[cold]
    pub(crate) fn bad_name(name: &str, cause: &Self) -> Self {
        let message = || format!("as a member's name, {}", cause.message());
        Self::new_lazy(&rules::PROPERTY_NAMES, message).in_member(name)
    }

    #[cold]
    pub(crate) fn mismatch(found: &str, pattern: &str) -> Self {
        Self::new_lazy(&rules::PATTERN, || {
            format!("found {}, expected a match for {pattern}", quote(found))
        })
    }

    #[cold]
    pub(crate) fn not_date_time(found: &str) -> Self {
        let message = format!(
            "found {}, expected an RFC 3339 date-time such as \"2026-01-31T09:30:00Z\"",
            quote(found)
        );
        Self::new(&rules::FORMAT, message)
    }

    /// For the schema `false`.
    #[cold]
    pub(crate) fn not_allowed(value: &Value) -> Self {
        Self::new(&rules::NOT, format!("found {}, where the schema allows nothing", shown(value)))
    }

    /// For a value that matches a `not`. `required_names` has that subschema's `required`, if it
    /// asserts nothing else.
    #[cold]
    pub(crate) fn ruled_out(value: &Value, required_names: &[&str]) -> Self {
        let names = Vec::from_iter(required_names.iter().map(|name| quote(name)));
        let message = match (value, &names[..]) {
            (Value::Object(_), [only]) => format!("the member {only} is not allowed here"),
            (Value::Object(_), [_, ..]) => {
                format!("the members {} are not allowed together", names.join(" and "))
            }
            _ => format!("found {}, which the schema rules out here", shown(value)),
        };
        Self::new(&rules::NOT, message)
    }

    #[cold]
    pub(crate) fn not_integer_literal(number: &Number) -> Self {
        Self::wrong_type(&number.abridged(), "an integer with no point or exponent")
    }

    /// `rule` is that of `anyOf` or of `oneOf`.
    #[cold]
    pub(crate) fn no_branch(rule: &Rule, value: &Value, branch_count: usize) -> Self {
        Self::new(
            rule,
            format!(
                "found {}, which matches none of the {branch_count} alternatives",
                shown(value)
            ),
        )
    }

    /// For a value that matches two branches of a `oneOf`, which count from 1.
    #[cold]
    pub(crate) fn overlap(first: usize, second: usize) -> Self {
        // Unlike a failed union, this leaves nothing in the value unchecked.
        let rule = Rule { kind: ErrorKind::Constraint, ..rules::ONE_OF };
        Self::new(&rule, format!("matches alternatives {first} and {second}, expected just one"))
    }

    #[cold]
    pub(crate) fn missing_dependent(name: &str, present: &str) -> Self {
        let message =
            format!("the member {} is missing, which {} needs", quote(name), quote(present));
        Self::new(&rules::DEPENDENT_REQUIRED, message)
    }

    /// For an array in which `match_count` items match `contains`.
    #[cold]
    pub(crate) fn wrong_match_count(match_count: u64, minimum: u64, maximum: Option<u64>) -> Self {
        let expected = match maximum.filter(|maximum| match_count > *maximum) {
            Some(maximum) => format!("at most {maximum} of its items to match `contains`"),
            None if minimum == 1 => "one with an item that matches `contains`".into(),
            None => format!("at least {minimum} of its items to match `contains`"),
        };
        Self::new(&rules::CONTAINS, format!("found an array, expected {expected}"))
    }

    #[cold]
    pub(crate) fn unevaluated_member(name: &str, declared_names: &[&str]) -> Self {
        let message =
            format!("unknown member {}{}", quote(name), hint(name, declared_names.iter().copied()));
        Self::new(&rules::UNEVALUATED_PROPERTIES, message).in_member(name)
    }

    #[cold]
    pub(crate) fn unevaluated_item(index: usize) -> Self {
        let message = format!("no part of the schema describes item {index}");
        Self::new(&rules::UNEVALUATED_ITEMS, message).in_item(index)
    }

    /// `rule` is one of the lower or upper bounds on a number, string, array or object.
    #[cold]
    pub(crate) fn out_of_bounds(
        rule: &Rule,
        found: impl fmt::Display,
        bound: impl fmt::Display,
    ) -> Self {
        let found = found.to_string();
        let (unit, side) = match *rule {
            rules::MIN_LENGTH => (" character", "least"),
            rules::MAX_LENGTH => (" character", "most"),
            rules::MIN_ITEMS => (" item", "least"),
            rules::MAX_ITEMS => (" item", "most"),
            rules::MIN_PROPERTIES => (" member", "least"),
            rules::MAX_PROPERTIES => (" member", "most"),
            rules::MINIMUM => ("", "least"),
            _ => ("", "most"),
        };
        let plural = if unit.is_empty() || found == "1" { "" } else { "s" };
        Self::new(rule, format!("found {found}{unit}{plural}, expected at {side} {bound}"))
    }
}

/// The only allowed value that has `found` as a word, as `java:gradle` has `gradle`.
fn completion<'a>(found: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let mut longer = allowed.iter().filter(|value| {
        value.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(found))
    });
    longer.next().filter(|_| found.len() > 2 && longer.next().is_none()).copied()
}

fn one_of(allowed: impl ExactSizeIterator<Item = String>) -> String {
    let more = allowed.len().saturating_sub(MAX_LISTED_VALUES);
    let listed: Vec<_> = allowed.take(MAX_LISTED_VALUES).collect();
    match more {
        0 => format!("one of {}", listed.join(", ")),
        more => format!("one of {} and {more} more", listed.join(", ")),
    }
}

impl From<Violation> for Finding {
    fn from(violation: Violation) -> Self {
        *violation.0
    }
}

impl From<Finding> for Violation {
    fn from(finding: Finding) -> Self {
        Self(Box::new(finding))
    }
}

/// Lets one `TryInto` bound take both a checked value and the text for one.
impl From<std::convert::Infallible> for Violation {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.describe(f)
    }
}

impl std::error::Error for Violation {}
