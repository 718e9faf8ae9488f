//! What a consumer may read: its roles, flattened.

use std::collections::{BTreeMap, HashSet};

use super::{Identity, ResolveError};
use crate::access::Principals;
use crate::manifest::{ManifestRole, Redaction};
use crate::manifest_rules::get_parents;
use crate::project::patterns::PatternSet;
use crate::project::relations::get_id;
use crate::{
    Classification, Consumer, ConsumerType, ExclusionReason, Manifest, NonEmptyText, Set, Text,
    Value,
};

/// The reason for an exclusion, with its `detail`.
pub(super) type Rejection = (ExclusionReason, &'static str);

pub(super) struct Scope<'a> {
    pub(super) consumer: Consumer,
    pub(super) permissions: Set<NonEmptyText>,
    /// The manifest's rules, and then those of the roles.
    pub(super) redactions: Vec<&'a Redaction>,
    include: PatternSet<'a>,
    exclude: PatternSet<'a>,
    max_classification: Classification,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        manifest: &'a Manifest,
        identity: &'a Identity,
    ) -> Result<Self, ResolveError> {
        let (consumer_type, id, requested) = match identity {
            Identity::Agent(id) => {
                (ConsumerType::Agent, id.as_str(), list_agent_roles(manifest, id)?)
            }
            Identity::AgentWithRoles(id, roles) => {
                let mut requested = list_agent_roles(manifest, id)?;
                requested.extend(roles.iter().map(Text::as_str));
                (ConsumerType::Agent, id.as_str(), requested)
            }
            Identity::Roles(roles) => {
                let id = roles.first().ok_or(ResolveError::NoRole)?;
                (ConsumerType::Role, id.as_str(), roles.iter().map(Text::as_str).collect())
            }
            Identity::Unrestricted => (ConsumerType::Human, "local", Vec::new()),
        };
        let (mut roles, mut ceilings) = (BTreeMap::new(), Vec::new());
        for name in requested {
            let expanded = expand_role(manifest, name)?;
            ceilings.extend(expanded.iter().find_map(|(_, role)| role.max_classification));
            roles.extend(expanded);
        }
        let include = roles.values().flat_map(|role| role.include.iter().flatten());
        let mut include: Vec<_> = include.map(|pattern| pattern.as_str()).collect();
        if *identity == Identity::Unrestricted {
            include.push("*");
            ceilings.push(Classification::Restricted);
        }
        let exclude = roles.values().flat_map(|role| role.exclude.iter().flatten());
        let permissions = roles.values().flat_map(|role| role.permissions.iter().flatten());
        let role_redactions = roles.values().flat_map(|role| role.redact.iter().flatten());

        let id = id.parse().map_err(|_| ResolveError::NoRole)?;
        let mut consumer = Consumer::new(consumer_type, id);
        consumer.roles = (!roles.is_empty())
            .then(|| roles.keys().filter_map(|name| name.parse().ok()).collect());
        Ok(Self {
            consumer,
            permissions: permissions.cloned().collect(),
            redactions: manifest.redact.iter().flatten().chain(role_redactions).collect(),
            include: PatternSet::new(include),
            exclude: PatternSet::new(exclude.map(|pattern| pattern.as_str()).collect()),
            max_classification: ceilings.into_iter().min().unwrap_or(Classification::Internal),
        })
    }

    /// The first reason why the consumer, who has `principals`, may not read `object`.
    pub(super) fn authorize_object(
        &self,
        object: &Value,
        principals: Option<&Principals<'_>>,
    ) -> Result<(), Rejection> {
        let (id, permissions) = (get_id(object), &object["permissions"]);
        let classification = object["classification"].as_str().and_then(|it| it.parse().ok());
        Err(if principals.is_some_and(|it| it.find_denial(permissions).is_some()) {
            (ExclusionReason::PermissionDenied, "`permissions.deny` matches the consumer")
        } else if self.exclude.matches_id(id) {
            (ExclusionReason::ScopeExclusion, "a role's `exclude` matches the id")
        } else if principals.is_some_and(|it| !it.can_read(permissions)) {
            (ExclusionReason::PermissionDenied, "`permissions.read` does not match the consumer")
        } else if !self.include.matches_id(id) {
            (ExclusionReason::NotInScope, "no role's `include` matches the id")
        } else if classification.unwrap_or(Classification::Internal) > self.max_classification {
            (ExclusionReason::ClassificationDenied, "it is classified above `max_classification`")
        } else {
            return Ok(());
        })
    }
}

fn get_role<'a>(manifest: &'a Manifest, name: &str) -> Option<&'a ManifestRole> {
    manifest.roles.as_ref()?.get(name)
}

fn list_agent_roles<'a>(manifest: &'a Manifest, id: &'a str) -> Result<Vec<&'a str>, ResolveError> {
    match manifest.agents.as_ref().and_then(|agents| agents.get(id)) {
        Some(agent) => Ok(agent.roles.iter().map(|role| role.as_str()).collect()),
        None if get_role(manifest, id).is_some() => Ok(vec![id]),
        None => Err(ResolveError::UnknownAgent(id.into())),
    }
}

/// The role `name` and all that it inherits, in depth-first pre-order.
fn expand_role<'a>(
    manifest: &'a Manifest,
    name: &'a str,
) -> Result<Vec<(&'a str, &'a ManifestRole)>, ResolveError> {
    let (mut expanded, mut visited, mut stack) = (Vec::new(), HashSet::new(), vec![name]);
    while let Some(name) = stack.pop() {
        if visited.insert(name) {
            let role =
                get_role(manifest, name).ok_or_else(|| ResolveError::UnknownRole(name.into()))?;
            expanded.push((name, role));
            stack.extend(get_parents(role).iter().rev().map(|parent| parent.as_str()));
        }
    }
    Ok(expanded)
}
