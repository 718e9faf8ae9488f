//! A compiled schema.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use trueform_schema::{Format, Id, Problem, ProblemKind};

use super::engine::Engine;
use super::evaluation::Evaluation;
use super::explain::Explainer;
use super::matcher::Matcher;
use super::unions::Signature;
use super::{Comparison, Direction, Graph, Version, read, repetitions};
use crate::findings::FindingCap;
use crate::regex::{Regex, describe_exhaustion};
use crate::source;
use crate::stack::describe_overflow;
use crate::tape::{Node, Tape};
use crate::{
    Diagnostic, ErrorKind, Finding, Findings, Limits, Number, Severity, Value, Violation, codec,
    pointer, rules,
};

/// A compiled JSON Schema that reports in [`Finding`]s. Its verdicts are those of the
/// specification: patterns are ECMA-262, and numbers compare by their exact value.
///
/// ```
/// use serde_json::json;
/// use trueform_core::validate::Validator;
///
/// let validator = Validator::new(json!({"items": {"enum": ["red", "green"]}}))?;
/// let findings = validator.violations(&json!(["red", "gren"]));
/// assert_eq!((findings[0].code, findings[0].pointer.as_str()), ("schema/enum", "/1"));
/// assert!(findings[0].message.ends_with(r#"did you mean "green"?"#));
/// # Ok::<(), trueform_core::Violation>(())
/// ```
#[derive(Debug)]
pub struct Validator {
    pub(super) graph: Graph,
    pub(super) engine: Engine,
    /// Each distinct pattern of the schema.
    pub(super) matchers: Vec<Matcher>,
    /// By the id of each subschema.
    pub(super) matcher_indices: Vec<MatcherIndices>,
    signatures: Vec<OnceLock<Box<Signature>>>,
    /// By the id of each subschema, whether its `format` only gives a warning. It may be empty.
    pub(super) is_format_advisory: Vec<bool>,
}

/// The patterns of one subschema, as indices into [`Validator::matchers`].
#[derive(Debug)]
pub(super) struct MatcherIndices {
    pub(super) pattern: Option<usize>,
    pub(super) pattern_properties: Box<[usize]>,
}

impl Validator {
    /// Compiles `schema`, which cannot refer to other documents.
    ///
    /// # Errors
    ///
    /// If it is not a valid schema.
    pub fn new(schema: serde_json::Value) -> Result<Self, Violation> {
        Ok(Self::compile(&schema.try_into()?, "")?)
    }

    /// Compiles the schema in `document` that `fragment` selects: the root if it is empty, and else
    /// a JSON Pointer or an anchor. Numbers in `document` keep all their digits.
    ///
    /// # Errors
    ///
    /// Each problem of the schema, with its pointer.
    pub fn compile(document: &Value, fragment: &str) -> Result<Self, trueform_schema::Error> {
        let (graph, problems) = Graph::new_lenient(document, fragment)?;
        Self::compile_graph(graph, problems)
    }

    /// Compiles the entry of `graph`.
    ///
    /// # Errors
    ///
    /// Each invalid pattern and each unsupported divisor, with its pointer.
    pub fn from_graph(graph: Graph) -> Result<Self, trueform_schema::Error> {
        Self::compile_graph(graph, Vec::new())
    }

    /// Makes each standard `format` that its graph does not assert give a warning. The verdicts stay
    /// the same.
    ///
    /// # Errors
    ///
    /// If the schema cannot be compiled again.
    pub fn with_format_warnings(self) -> Result<Self, trueform_schema::Error> {
        let is_advisory = |subschema: &super::Subschema| {
            let name = subschema.annotations.format.as_deref();
            subschema.asserted_format.is_none()
                && name.is_some_and(|name| Format::from_name(name, Default::default()).is_some())
        };
        let is_format_advisory = Vec::from_iter(self.graph.subschemas().iter().map(is_advisory));
        if !is_format_advisory.contains(&true) {
            return Ok(self);
        }
        let mut graph = self.graph;
        graph.set_format_assertion(true);
        Ok(Self { is_format_advisory, ..Self::from_graph(graph)? })
    }

    fn compile_graph(
        graph: Graph,
        mut problems: Vec<Problem>,
    ) -> Result<Self, trueform_schema::Error> {
        let (mut matchers, mut matcher_indices) = (Vec::new(), Vec::new());
        let mut indices_by_source = HashMap::default();
        for subschema in graph.subschemas() {
            let get_pointer = |keyword| pointer::member(&subschema.pointer, keyword);
            if subschema
                .multiple_of
                .as_ref()
                .is_some_and(|divisor| Number::from(0).is_multiple_of(divisor).is_none())
            {
                let feature = "a divisor that is 0 or has more than 37 significant digits";
                problems.push(Problem {
                    pointer: get_pointer("multipleOf"),
                    kind: ProblemKind::Unsupported(feature.into()),
                });
            }
            let mut compile = |source: &str, pointer| {
                let index = indices_by_source.entry(source.to_owned()).or_insert_with(|| {
                    let regex = Regex::new(source).map_err(|error| error.text)?;
                    matchers.push(Matcher::new(source, regex));
                    Ok::<_, String>(matchers.len() - 1)
                });
                index
                    .clone()
                    .map_err(|cause| {
                        problems.push(Problem { pointer, kind: ProblemKind::InvalidPattern(cause) })
                    })
                    .ok()
            };
            let pattern = subschema
                .pattern
                .as_ref()
                .and_then(|source| compile(source, get_pointer("pattern")));
            let sources = subschema.pattern_properties.keys();
            let pattern_properties = sources
                .filter_map(|source| {
                    compile(source, pointer::member(&get_pointer("patternProperties"), source))
                })
                .collect();
            matcher_indices.push(MatcherIndices { pattern, pattern_properties });
        }
        if !problems.is_empty() {
            return Err(trueform_schema::Error(problems));
        }
        let engine = Engine::new(&graph).map_err(|error| Problem {
            pointer: String::new(),
            kind: ProblemKind::Unsupported(format!(
                "a schema that the engine refuses ({})",
                error.masked()
            )),
        })?;
        let signatures = graph.subschemas().iter().map(|_| OnceLock::new()).collect();
        Ok(Self {
            graph,
            engine,
            matchers,
            matcher_indices,
            signatures,
            is_format_advisory: Vec::new(),
        })
    }

    /// Every violation in `instance`. A failed union is reported as the violations of the branch
    /// that the value is meant for, where its type, its tag or its members show that.
    pub fn violations(&self, instance: &serde_json::Value) -> Vec<Finding> {
        match Value::try_from(instance.clone()) {
            Ok(value) => self.findings(&value, Limits::DEFAULT),
            Err(violation) => vec![violation.into()],
        }
    }

    /// As [`violations`](Self::violations), for a [`Value`] and with a limit on what is described.
    /// A value that is nested deeper than [`Limits::MAX_DEPTH`] is refused.
    pub fn findings(&self, value: &Value, limits: Limits) -> Vec<Finding> {
        self.list_findings(self.graph.entry(), value, limits)
    }

    /// Every violation in JSON text, in the order of the text, as from [`located`](super::located).
    pub fn located(&self, json: &[u8], limits: Limits) -> Vec<Diagnostic> {
        match read(json, limits)
            .map(|tape| self.list_node_findings(self.graph.entry(), tape.root(), limits))
        {
            Ok(findings) if findings.is_empty() => Vec::new(),
            Ok(findings) => source::locate(json, findings),
            Err(error) if error.kind() == ErrorKind::DuplicateMember => repetitions(json, limits),
            Err(error) => vec![error.into()],
        }
    }

    /// Compares its schema, as the old version, with that of `new`. A verdict of "compatible" is
    /// proved, and one of "incompatible" has a counterexample that both validators confirmed.
    ///
    /// ```
    /// use serde_json::json;
    /// use trueform_core::validate::{Direction, Validator, Verdict};
    ///
    /// let old = Validator::new(json!({"type": "integer", "maximum": 10}))?;
    /// let new = Validator::new(json!({"type": "number", "maximum": 5}))?;
    /// let comparison = old.compare(&new, Direction::Backward);
    /// assert_eq!(comparison.verdict, Verdict::Incompatible);
    /// assert_eq!(comparison.counterexample.unwrap().document.to_string(), "6");
    /// # Ok::<(), trueform_core::Violation>(())
    /// ```
    pub fn compare(&self, new: &Self, direction: Direction) -> Comparison {
        trueform_schema::compat::compare(
            &self.graph,
            &new.graph,
            direction,
            |version, id, value| {
                if version == Version::Old { self } else { new }.accepts(id, value).ok()
            },
        )
    }

    /// Its subschemas.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Whether the subschema `id` accepts `value`.
    ///
    /// # Errors
    ///
    /// If a limit leaves that undecided.
    pub fn accepts(&self, id: Id, value: &Value) -> Result<bool, Violation> {
        evaluate_as_node(value, |node| {
            self.evaluate_within_limits(|evaluation| evaluation.accepts(id, node))
        })?
    }

    /// The subschemas that `properties` and `patternProperties` of `id` apply to the member `name`.
    ///
    /// # Errors
    ///
    /// If a pattern exhausts its budget.
    pub fn find_member_schemas(&self, id: Id, name: &str) -> Result<Vec<Id>, Violation> {
        let declared = self.graph[id].properties.get(name).copied().into_iter();
        self.evaluate_within_limits(|evaluation| {
            declared.chain(evaluation.find_pattern_schemas(id, name)).collect()
        })
    }

    fn evaluate_within_limits<T>(
        &self,
        evaluate: impl FnOnce(&Evaluation<'_>) -> T,
    ) -> Result<T, Violation> {
        let evaluation = Evaluation::new(self);
        let result = evaluate(&evaluation);
        match evaluation.collect_undecided_matches().first() {
            Some((source, text)) => Err(describe_exhaustion(text, source)),
            None if evaluation.has_overflowed.get() => Err(describe_overflow()),
            None => Ok(result),
        }
    }

    pub(super) fn get_signature(&self, id: Id) -> &Signature {
        self.signatures[id].get_or_init(|| Box::new(self.graph.get_signature([id])))
    }

    /// As [`findings`](Self::findings), for the subschema `id`.
    pub fn list_findings(&self, id: Id, value: &Value, limits: Limits) -> Vec<Finding> {
        evaluate_as_node(value, |node| self.list_node_findings(id, node, limits))
            .unwrap_or_else(|violation| vec![violation.into()])
    }

    #[inline]
    pub(super) fn list_node_findings(
        &self,
        id: Id,
        value: Node<'_>,
        limits: Limits,
    ) -> Vec<Finding> {
        let evaluation = Evaluation::new(self);
        let is_accepted = evaluation.accepts(id, value);
        if is_accepted && evaluation.is_conclusive() {
            return Vec::new();
        }
        let mut findings = Self::list_violations(&evaluation, id, value, is_accepted, limits);
        if evaluation.has_advisory_mismatch.get() {
            let strict = Evaluation::new(self).asserting_advisory_formats();
            let is_accepted = strict.accepts(id, value);
            add_format_warnings(
                &mut findings,
                Self::list_violations(&strict, id, value, is_accepted, limits),
            );
        }
        findings
    }

    /// `is_accepted` is the verdict of `evaluation` on `value`.
    fn list_violations(
        evaluation: &Evaluation<'_>,
        id: Id,
        value: Node<'_>,
        is_accepted: bool,
        limits: Limits,
    ) -> Vec<Finding> {
        let list = |is_accepted: bool| {
            let is_done = is_accepted || evaluation.has_overflowed.get();
            let findings = if is_done {
                Vec::new()
            } else {
                Explainer::new(evaluation, limits).list_findings(id, value)
            };
            if evaluation.has_overflowed.get() {
                vec![describe_overflow().into()]
            } else {
                findings
            }
        };
        let mut findings = list(is_accepted);
        if evaluation.collect_undecided_matches().is_empty() {
            return findings;
        }
        // Only a finding that holds whichever way the undecided matches go is reported.
        evaluation.assume_matches();
        let (others, undecided) = (
            HashSet::from_iter(list(evaluation.accepts(id, value))),
            evaluation.collect_undecided_matches(),
        );
        if findings.is_empty() && others.is_empty() && undecided.len() == 1 {
            return findings;
        }
        findings.retain(|finding| others.contains(finding));
        let mut pointers: HashMap<_, _> =
            undecided.iter().map(|(_, text)| (text.as_str(), None)).collect();
        locate_strings(value, &mut String::new(), &mut pointers);
        let mut all = Findings::default();
        all.extend(undecided.iter().map(|(source, text)| {
            let pointer = pointers[text.as_str()].as_deref().unwrap_or_default();
            Finding::from(describe_exhaustion(text, source)).under(pointer)
        }));
        all.extend(findings);
        all.finish()
    }
}

/// Calls `evaluate` with `value` as the engine reads it. Fails if `value` is too deep or too large.
fn evaluate_as_node<T>(
    value: &Value,
    evaluate: impl FnOnce(Node<'_>) -> T,
) -> Result<T, Violation> {
    let json = codec::to_vec(value);
    let tape = Tape::read(&json, Limits::WIDEST).map_err(Finding::from)?;
    Ok(evaluate(tape.root()))
}

/// Adds as warnings those of `strict_findings` that only asserting every format has caused.
fn add_format_warnings(findings: &mut Vec<Finding>, strict_findings: Vec<Finding>) {
    let count_all = |findings: &[Finding]| findings.iter().map(|it| it.count).sum::<usize>();
    let mut remaining_count = count_all(&strict_findings).saturating_sub(count_all(findings));
    let is_truncated = strict_findings.iter().any(|it| it.kind == ErrorKind::Omitted);
    let errors = HashSet::from_iter(findings.iter().map(|it| (it.pointer.clone(), it.code)));
    for finding in strict_findings {
        // A union fails if each branch has a wrong format. Other keywords fail only as a side effect,
        // such as the `else` of an `if` that tests a format.
        let is_about_format = finding.is(&rules::FORMAT)
            || finding.is(&rules::PROPERTY_NAMES)
            || finding.kind == ErrorKind::Union;
        if is_about_format && !errors.contains(&(finding.pointer.clone(), finding.code)) {
            let warning = rules::FORMAT.at(finding.pointer, finding.message);
            findings.push(Finding { severity: Severity::Warning, ..warning });
            remaining_count = remaining_count.saturating_sub(1);
        }
    }
    let mut cap = FindingCap::new(0);
    if is_truncated {
        let warning = rules::FORMAT.at("", "");
        cap.admit(&Finding { severity: Severity::Warning, count: remaining_count, ..warning });
    }
    findings.extend(cap.summarize_omitted());
}

/// Sets each of `pointers` to the first string or member name in `value` that equals its key.
fn locate_strings(
    value: Node<'_>,
    pointer: &mut String,
    pointers: &mut HashMap<&str, Option<String>>,
) {
    fn record(text: &str, pointer: &str, pointers: &mut HashMap<&str, Option<String>>) {
        if let Some(slot @ None) = pointers.get_mut(text) {
            *slot = Some(pointer.into());
        }
    }

    let parent_length = pointer.len();
    if let Some(text) = value.as_str() {
        record(text, pointer, pointers);
    }
    for (name, member) in value.members() {
        pointer::push(pointer, name);
        record(name, pointer, pointers);
        locate_strings(member, pointer, pointers);
        pointer.truncate(parent_length);
    }
    for (index, item) in value.items().enumerate() {
        pointer::push(pointer, &index.to_string());
        locate_strings(item, pointer, pointers);
        pointer.truncate(parent_length);
    }
}

impl From<trueform_schema::Error> for Violation {
    fn from(error: trueform_schema::Error) -> Self {
        Self::new(&rules::OTHER_KEYWORD, format!("the schema is not valid: {error}"))
    }
}
