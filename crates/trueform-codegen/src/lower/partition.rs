//! `patternProperties` as a map for each type of value, where the name of a member selects one.

use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, NameMap, TypeSet};
use crate::model::pattern::{Pattern, parse_pattern};
use crate::model::{Element, Hint, PatternField, Type};

/// Patterns are compared in pairs, and tried in turn for each name.
const MAX_PATTERNS: usize = 32;

pub(super) struct Partition {
    /// The schemas of a value, and the patterns that select them. No name matches those of two.
    groups: Vec<(Conjunction, Vec<String>)>,
    unmatched: Conjunction,
}

impl Partition {
    /// Allows only the names that match `pattern`.
    pub(super) fn closed(pattern: String, values: Conjunction) -> Self {
        Self {
            groups: vec![(values, vec![pattern])],
            unmatched: Conjunction::from_types(TypeSet::NONE),
        }
    }
}

impl TypeInferrer<'_> {
    /// Returns `None` if a name may match two of `patterns` that have different schemas. `common`
    /// applies to every undeclared member.
    pub(super) fn partition_members(
        &self,
        patterns: &NameMap<Id>,
        common: &Conjunction,
        unmatched: &Conjunction,
    ) -> Option<Partition> {
        (patterns.len() <= MAX_PATTERNS).then_some(())?;
        let mut groups = Vec::<(Conjunction, Vec<String>)>::new();
        for (source, id) in patterns {
            let values = self.conjoin(common.clone(), [*id]);
            match groups.iter_mut().find(|group| group.0 == values) {
                Some(group) => group.1.push(source.clone()),
                None => groups.push((values, vec![source.clone()])),
            }
        }
        if groups.len() > 1 {
            let mut earlier = Vec::<Pattern>::new();
            for (_, sources) in &groups {
                let own: Vec<_> =
                    sources.iter().map(|it| parse_pattern(it)).collect::<Option<_>>()?;
                let is_disjoint = |it: &Pattern| earlier.iter().all(|other| it.is_disjoint(other));
                own.iter().all(is_disjoint).then_some(())?;
                earlier.extend(own);
            }
        }
        Some(Partition { groups, unmatched: unmatched.clone() })
    }

    /// Returns the fields for the patterns, and the types of `extra`, whose hint is `hint`.
    pub(super) fn infer_partition(
        &mut self,
        Partition { groups, unmatched }: Partition,
        key: &Type,
        hint: &Hint,
    ) -> (Vec<PatternField>, Option<[Type; 2]>) {
        let mut infer_types = |values: &Conjunction, hint: &Hint| {
            [key.clone(), self.infer_type(values, hint.for_element(Element::Value))]
        };
        let infer_field = |(values, patterns): (Conjunction, Vec<String>)| {
            let only = parse_pattern(&patterns[0]).filter(|_| patterns.len() == 1);
            let prefix = only.as_ref().map_or("", Pattern::get_prefix);
            let prefix = prefix.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
            let types = infer_types(&values, &Hint { words: prefix.clone(), ..hint.clone() });
            PatternField { patterns, prefix, identifier: String::new(), types }
        };
        let fields = groups.into_iter().map(infer_field).collect();
        (fields, (!unmatched.is_never()).then(|| infer_types(&unmatched, hint)))
    }
}
