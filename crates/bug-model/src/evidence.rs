//! What a record shows about each statement.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

use crate::{
    Bug, Extra, HeldOutVariant, RedClass, ReproduceTry, Reproduction, RevertOutcome, RevertResult,
    SpecialCase, Statement, StatementsShown,
};

/// All that a record holds about one expected or unchanged statement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "EvidenceReport"))]
#[non_exhaustive]
pub struct Evidence<'a> {
    /// The statement.
    pub statement: &'a Statement,
    /// Its tests, each with its baseline, final and revert result. Usually there is one.
    pub reproductions: Vec<&'a Reproduction>,
    /// Its hidden tests.
    pub held_out: Vec<&'a HeldOutVariant>,
    /// The fake fixes that were aimed at it. After a lapse these can be about an older wording.
    pub special_cases: Vec<&'a SpecialCase>,
}

impl Evidence<'_> {
    /// The words for its tests, their baseline, final and revert results, its held-out variants and its
    /// special cases.
    pub fn columns(&self) -> [Vec<&str>; 6] {
        let tests = || self.reproductions.iter();
        let fate = |case: &&SpecialCase| match (case.rejected, case.ruled) {
            (true, _) => "rejected",
            (false, true) => "ruled",
            (false, false) => "accepted",
        };
        [
            tests().map(|test| test.test.as_str()).collect(),
            tests().flat_map(|test| &test.baseline).map(|run| run.as_str()).collect(),
            tests().map(|test| test.final_.as_str()).collect(),
            tests().map(|test| test.revert.as_str()).collect(),
            self.held_out.iter().map(|variant| variant.final_.as_str()).collect(),
            self.special_cases.iter().map(fate).collect(),
        ]
    }
}

/// The serialized form of [`Evidence`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct EvidenceReport<'a> {
    statement: &'a str,
    text: &'a str,
    tests: Vec<&'a str>,
    baseline: Vec<&'a str>,
    r#final: Vec<&'a str>,
    revert: Vec<&'a str>,
    held_out: Vec<&'a str>,
    special_case: Vec<&'a str>,
}

impl Serialize for Evidence<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [tests, baseline, r#final, revert, held_out, special_case] = self.columns();
        let report = EvidenceReport {
            statement: &self.statement.id,
            text: &self.statement.text,
            tests,
            baseline,
            r#final,
            revert,
            held_out,
            special_case,
        };
        report.serialize(serializer)
    }
}

impl Bug {
    /// The evidence for each expected statement, and then for each unchanged one.
    pub fn evidence(&self) -> Vec<Evidence<'_>> {
        let mut reproductions = grouped(&self.reproductions, |test| &test.statement);
        let mut held_out = grouped(&self.held_out, |variant| &variant.statement);
        let mut special_cases = grouped(&self.special_case, |case| &case.statement);
        let statements = self.triad.statements().skip(1);
        let evidence = statements.map(|statement| Evidence {
            statement,
            reproductions: reproductions.remove(&*statement.id).unwrap_or_default(),
            held_out: held_out.remove(&*statement.id).unwrap_or_default(),
            special_cases: special_cases.remove(&*statement.id).unwrap_or_default(),
        });
        evidence.collect()
    }

    /// The expected statements, grouped by what the tries have shown.
    pub fn statements_shown(&self) -> StatementsShown {
        let ids = self.triad.expected.iter().map(|statement| statement.id.as_str());
        StatementsShown::from_tries(ids, &self.tries)
    }

    /// The gravest revert outcome of the reproductions, and the statements that reject the revert,
    /// whatever `revert` says. `None` if none was run.
    pub fn compute_revert(&self) -> Option<RevertResult> {
        let tests = || self.reproductions.iter().filter(|test| test.is_expected());
        let with = |outcome| tests().filter(move |test| test.revert == outcome);
        let gravest = [RevertOutcome::Rejected, RevertOutcome::Unviable, RevertOutcome::Survived];
        Some(RevertResult {
            outcome: gravest.into_iter().find(|outcome| with(*outcome).next().is_some())?,
            rejected_by: with(RevertOutcome::Rejected).map(|test| test.statement.clone()).collect(),
            extra: Extra::new(),
        })
    }
}

impl StatementsShown {
    /// Groups `ids` as speccoder does. Discarded tries do not count.
    pub fn from_tries<'a>(ids: impl IntoIterator<Item = &'a str>, tries: &[ReproduceTry]) -> Self {
        let counted = tries.iter().filter(|attempt| attempt.discarded.get().is_none());
        // For each id: whether any result is an assertion, and whether all passed.
        let mut results = HashMap::new();
        for result in counted.flat_map(|attempt| &attempt.per_statement) {
            let (any_red, all_passed) = results.entry(&*result.statement).or_insert((false, true));
            *any_red |= result.class == RedClass::Assertion;
            *all_passed &= result.class == RedClass::Passed;
        }
        let mut shown = Self::new();
        for id in ids {
            let group = match results.get(id) {
                Some((true, _)) => &mut shown.reproduced,
                Some((_, true)) => &mut shown.satisfied,
                _ => &mut shown.not_reproduced,
            };
            group.push(id.into());
        }
        shown
    }
}

impl Reproduction {
    /// Whether it tests an expected statement, and not an unchanged one.
    pub fn is_expected(&self) -> bool {
        self.statement.starts_with('E')
    }

    /// Whether it did what it had to before the fix: for an expected statement, fail on an
    /// assertion at least twice and every time; for an unchanged one, pass.
    pub fn has_sound_baseline(&self) -> bool {
        let (runs, class) =
            if self.is_expected() { (2, RedClass::Assertion) } else { (1, RedClass::Passed) };
        self.baseline.len() >= runs && self.baseline.iter().all(|run| *run == class)
    }
}

impl HeldOutVariant {
    /// Whether it failed on an assertion before the fix. Any other variant is listed, but is
    /// neither sealed nor run.
    pub fn is_kept(&self) -> bool {
        self.baseline == RedClass::Assertion
    }
}

fn grouped<'a, T>(
    items: impl IntoIterator<Item = &'a T>,
    statement: impl Fn(&'a T) -> &'a str,
) -> HashMap<&'a str, Vec<&'a T>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    items.into_iter().for_each(|item| groups.entry(statement(item)).or_default().push(item));
    groups
}
