//! Making a link, and what one says by itself.

use crate::{
    DateTime, Document, Fact, Link, LinkType, Method, SourceSpan, SpanError, Status, Violation,
    jiff,
};

impl Link {
    /// A confirmed link to `span`, which [`Document::span`] makes. Its method is the one that is
    /// inferred to go with `link_type`. Set `version_id` and `answer_span` if you know them.
    ///
    /// # Errors
    ///
    /// If an id or the fact's key is empty, or `now` is before the year 0.
    pub fn confirmed(
        answer_id: &str,
        source_id: &str,
        fact: Fact<'_>,
        link_type: LinkType,
        span: SourceSpan,
        now: jiff::Timestamp,
    ) -> Result<Self, Violation> {
        Ok(Self {
            fact_key: fact.to_string().parse()?,
            method: link_type.inferred_method(),
            status: Status::Confirmed,
            span: Some(span),
            ..Self::suggestion(answer_id, source_id, link_type, now)?
        })
    }

    /// A model's suggestion that code could not confirm. It has no span, and never alerts.
    ///
    /// # Errors
    ///
    /// If an id is empty, or `now` is before the year 0.
    pub fn suggestion(
        answer_id: &str,
        source_id: &str,
        link_type: LinkType,
        now: jiff::Timestamp,
    ) -> Result<Self, Violation> {
        Ok(Self::new(
            answer_id.parse()?,
            source_id.parse()?,
            Fact::Suggested.to_string().parse()?,
            link_type,
            Method::ModelSuggested,
            Status::Unconfirmed,
            DateTime::try_from(now)?,
        ))
    }

    /// Its `fact_key`, typed.
    pub fn fact(&self) -> Fact<'_> {
        self.fact_key.as_str().into()
    }

    /// Whether its status is `confirmed`.
    pub fn is_confirmed(&self) -> bool {
        self.status == Status::Confirmed
    }

    /// The text that it cites in `source`.
    ///
    /// # Errors
    ///
    /// If it has no span, or as [`Document::verify`]. Also if the span states another value than its
    /// key, where that is spelt as a [`Linker`](crate::Linker) spells it.
    pub fn verify<'a>(&self, source: &Document<'a>) -> Result<&'a str, SpanError> {
        let bytes = source.locate(self.span.as_ref().ok_or(SpanError::Missing)?)?;
        match source.contradicts(&self.fact_key, bytes.clone()) {
            true => Err(SpanError::OtherValue),
            false => Ok(&source.text()[bytes]),
        }
    }
}

impl LinkType {
    /// The method that a confirmed link of this type probably has. This is not published.
    pub const fn inferred_method(self) -> Method {
        match self {
            Self::DefinedTerm => Method::DefinedTerm,
            Self::Approved => Method::Approved,
            _ => Method::NormalizedFact,
        }
    }
}
