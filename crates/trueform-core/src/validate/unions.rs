//! Selects the branch of a failed union that a value is meant for.

use trueform_schema::union::find_tags;
use trueform_schema::{Id, TypeSet};

use super::describe;
use super::evaluation::Evaluation;
use crate::tape::Node;
use crate::{Rule, Value, Violation, rules};

pub(super) type Signature = trueform_schema::union::Signature<Value>;

/// How a value fares against `anyOf` or `oneOf`.
pub(super) enum Outcome {
    Satisfied,
    /// It matches several branches of a `oneOf`.
    Overlap(Violation),
    /// It is meant for this branch, whose violations are the ones to report.
    Branch(Id),
    /// No branch has its JSON type.
    WrongType(Violation),
    /// No branch lists the value or its tag, or the tag is missing.
    Unlisted(Violation),
    /// It is not clear which branch it is meant for.
    Ambiguous,
}

/// One `anyOf` or `oneOf`.
#[derive(Clone, Copy)]
pub(super) struct Union<'a> {
    pub(super) branches: &'a [Id],
    pub(super) is_exclusive: bool,
}

impl Union<'_> {
    pub(super) fn describe_mismatch(self, value: Node<'_>) -> Violation {
        let rule: &Rule = if self.is_exclusive { &rules::ONE_OF } else { &rules::ANY_OF };
        Violation::no_branch(rule, &value.to_shallow_value(), self.branches.len())
    }

    /// The types of the branches that do not take the type of `value`.
    pub(super) fn collect_other_types(
        self,
        evaluation: &Evaluation<'_>,
        value: Node<'_>,
    ) -> TypeSet {
        let signatures = self.branches.iter().map(|id| evaluation.validator.get_signature(*id));
        signatures.filter(|it| !admits_type(it, value)).map(|it| it.types).collect()
    }

    pub(super) fn evaluate(self, evaluation: &Evaluation<'_>, value: Node<'_>) -> Outcome {
        let mut matches =
            (1..).zip(self.branches).filter(|(_, id)| evaluation.accepts(**id, value));
        match (matches.next(), matches.next()) {
            (Some((first_number, first)), Some((second_number, second))) if self.is_exclusive => {
                let branches = [(first_number, *first), (second_number, *second)];
                Outcome::Overlap(describe::overlap(evaluation.validator, value, branches))
            }
            (None, _) if !self.branches.is_empty() => {
                let get_signature = |id: &Id| (*id, evaluation.validator.get_signature(*id));
                select_branch(self.branches.iter().map(get_signature).collect(), value)
            }
            _ => Outcome::Satisfied,
        }
    }
}

/// Whether the branch takes values of the type of `value`. All numbers count as one type.
pub(super) fn admits_type(signature: &Signature, value: Node<'_>) -> bool {
    let found = value.get_type();
    signature.types.intersects(if found == TypeSet::INTEGER { TypeSet::NUMBER } else { found })
}

fn select_branch(mut candidates: Vec<(Id, &Signature)>, value: Node<'_>) -> Outcome {
    let all_types = candidates.iter().map(|(_, signature)| signature.types).collect();
    candidates.retain(|(_, signature)| admits_type(signature, value));
    if candidates.is_empty() {
        return Outcome::WrongType(describe::wrong_type(value, all_types));
    }
    if candidates.len() > 1 && candidates.iter().all(|(_, signature)| signature.values.is_some()) {
        let lists = candidates.iter().flat_map(|(_, signature)| signature.values.as_deref());
        if !lists.clone().any(|list| value.is_in_list(list)) {
            return Outcome::Unlisted(describe_unlisted(value, lists));
        }
    }
    if value.is_object() && candidates.len() > 1 {
        if let Err(violation) = narrow_by_tags(&mut candidates, value) {
            return Outcome::Unlisted(violation);
        }
        narrow_by_members(&mut candidates, value);
    }
    match candidates[..] {
        [(only, _)] => Outcome::Branch(only),
        _ => Outcome::Ambiguous,
    }
}

fn narrow_by_tags(
    candidates: &mut Vec<(Id, &Signature)>,
    object: Node<'_>,
) -> Result<(), Violation> {
    for tag in find_tags(&Vec::from_iter(candidates.iter().map(|(_, signature)| *signature))) {
        let lists = |signature: &Signature, found: Node<'_>| {
            signature.get_tag_values(tag).is_some_and(|values| found.is_in_list(values))
        };
        match object.get(tag) {
            Some(found) if candidates.iter().any(|(_, signature)| lists(signature, found)) => {
                candidates.retain(|(_, signature)| lists(signature, found));
            }
            _ if candidates.len() == 1 => {}
            Some(found) => {
                let lists =
                    candidates.iter().flat_map(|(_, signature)| signature.get_tag_values(tag));
                return Err(describe_unlisted(found, lists).in_member(tag));
            }
            None if candidates.iter().all(|(_, signature)| signature.required.contains(tag)) => {
                return Err(Violation::missing(tag));
            }
            None => {}
        }
    }
    Ok(())
}

fn narrow_by_members(candidates: &mut Vec<(Id, &Signature)>, object: Node<'_>) {
    let count_missing = |signature: &Signature| {
        signature.required.iter().filter(|name| !object.has_member(name)).count()
    };
    // If a branch has all its required members, drop incomplete ones that share no member.
    if candidates
        .iter()
        .any(|(_, signature)| !signature.required.is_empty() && count_missing(signature) == 0)
    {
        candidates.retain(|(_, signature)| {
            count_missing(signature) == 0
                || object.names().any(|name| signature.members.contains_key(name))
        });
    }
    let score_similarity = |signature: &Signature| {
        let score_member = |(name, value): (&str, Node<'_>)| match signature.members.get(name) {
            Some(Some(values)) if !value.is_in_list(values) => -2,
            Some(_) => 2,
            None => 0,
        };
        object.members().map(score_member).sum::<isize>() - count_missing(signature).cast_signed()
    };
    let best_score = candidates.iter().map(|(_, signature)| score_similarity(signature)).max();
    candidates.retain(|(_, signature)| Some(score_similarity(signature)) == best_score);
}

fn describe_unlisted<'a>(value: Node<'_>, lists: impl Iterator<Item = &'a [Value]>) -> Violation {
    let value = &value.to_shallow_value();
    let allowed: crate::Set<Value> = lists.flatten().cloned().collect();
    if value.as_str().is_none() && allowed.iter().all(|allowed| allowed.as_str().is_some()) {
        return Violation::wrong_type(value.type_name(), "a string");
    }
    Violation::not_among(value, &allowed)
}
