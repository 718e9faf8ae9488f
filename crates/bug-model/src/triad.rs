//! The report of a bug, as statements.

use serde::{Serialize, Serializer};

use crate::digests::normalise;
use crate::{Statement, Triad};

const TITLE_WORDS: usize = 8;

/// Why speccoder would refuse a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "TriadErrorReport"))]
#[non_exhaustive]
pub enum TriadError {
    /// A statement has no words.
    #[error("a statement of the report is empty")]
    Empty,
    /// Nothing is expected.
    #[error("the report has no expected statement")]
    NoExpected,
}

impl TriadError {
    /// speccoder's code for it.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Empty => "BUG-EMPTY",
            Self::NoExpected => "BUG-NO-EXPECTED",
        }
    }
}

/// The serialized form of [`TriadError`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct TriadErrorReport {
    message: String,
}

impl Serialize for TriadError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TriadErrorReport { message: self.to_string() }.serialize(serializer)
    }
}

impl Triad {
    /// The triad that speccoder makes of these words, with its ids and its digest.
    ///
    /// ```
    /// use bug_model::Triad;
    ///
    /// let triad = Triad::from_statements("It  crashes.", &["It saves."], &["It loads."])?;
    /// assert_eq!((&*triad.current.text, &*triad.unchanged[0].id), ("It crashes.", "U1"));
    /// # Ok::<(), bug_model::TriadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a statement is blank, or `expected` is empty.
    pub fn from_statements<S: AsRef<str>>(
        current: &str,
        expected: &[S],
        unchanged: &[S],
    ) -> Result<Self, TriadError> {
        let statements = |letter: char, texts: &[S]| {
            let statement = |(id, text): (_, &S)| Statement::new(id, normalise(text.as_ref()));
            ids(letter).zip(texts).map(statement).collect()
        };
        let mut triad = Self::new(Statement::new("C", normalise(current)), "");
        (triad.expected, triad.unchanged) = (statements('E', expected), statements('U', unchanged));
        triad.digest = triad.compute_digest().to_string().into();
        triad.refusal().map_or(Ok(triad), Err)
    }

    /// The symptom, then the expected statements, then the unchanged ones.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        [&self.current].into_iter().chain(&self.expected).chain(&self.unchanged)
    }

    /// The title that speccoder gives a bug that has none: up to eight words of the symptom's
    /// first sentence.
    pub fn default_title(&self) -> String {
        let symptom = self.current.text.as_str();
        let sentence = symptom.split(['.', '!', '?']).find(|piece| !piece.trim().is_empty());
        let mut words = sentence.unwrap_or(symptom).split_whitespace();
        let title = words.by_ref().take(TITLE_WORDS).collect::<Vec<_>>().join(" ");
        if words.next().is_some() { title + "…" } else { title }
    }

    pub(crate) fn refusal(&self) -> Option<TriadError> {
        if self.statements().any(|statement| statement.text.trim().is_empty()) {
            return Some(TriadError::Empty);
        }
        self.expected.is_empty().then_some(TriadError::NoExpected)
    }
}

/// `E1`, `E2` and so on.
pub(crate) fn ids(letter: char) -> impl Iterator<Item = String> {
    (1_usize..).map(move |number| format!("{letter}{number}"))
}
