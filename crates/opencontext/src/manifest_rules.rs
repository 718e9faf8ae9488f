//! The rules of a manifest that its schema cannot state.

use std::collections::HashMap;

use trueform_core::Findings;
use trueform_core::message::{hint, quote};

use crate::manifest::{Key, ManifestRole};
use crate::rules::{EMPTY_SCOPE, MANIFEST_INVALID, ROLE_CYCLE, UNKNOWN_ROLE};
use crate::{Authority, Manifest, Map};

/// The maximum number of findings with a spelling hint, since each hint scans all names.
pub(crate) const MAX_HINTS: usize = 50;

pub(crate) fn check_manifest(manifest: &Manifest, findings: &mut Findings) {
    if manifest.opencontext.split('.').next() != Some("1") {
        let message = format!("found {}, expected major version 1", quote(&manifest.opencontext));
        findings.push(MANIFEST_INVALID.at("/opencontext", message));
    }
    if let Some(precedence) = manifest.authority.as_ref().and_then(|it| it.precedence.as_ref()) {
        let missing = Authority::ALL.iter().filter(|level| !precedence.contains(level));
        let missing: Vec<_> = missing.map(|level| level.as_str()).collect();
        if !missing.is_empty() {
            let message = format!("expected all six levels, but this omits {}", missing.join(", "));
            findings.push(MANIFEST_INVALID.at("/authority/precedence", message));
        }
    }
    let no_roles = Map::new();
    let roles = manifest.roles.as_ref().unwrap_or(&no_roles);
    check_role_names(manifest, roles, findings);
    check_inheritance_cycles(roles, findings);
    for (name, role) in roles {
        if role.include.iter().flatten().next().is_none() && get_parents(role).is_empty() {
            let message = format!("the role {} has no `include` and no `inherits`", quote(name));
            findings.push(EMPTY_SCOPE.at(format!("/roles/{name}"), message));
        }
    }
}

pub(crate) fn get_parents(role: &ManifestRole) -> &[Key] {
    role.inherits.as_deref().unwrap_or_default()
}

fn check_role_names(manifest: &Manifest, roles: &Map<Key, ManifestRole>, findings: &mut Findings) {
    let inherited =
        roles.iter().map(|(name, role)| (format!("/roles/{name}/inherits"), get_parents(role)));
    let agents = manifest.agents.iter().flatten();
    let bound = agents.map(|(name, agent)| (format!("/agents/{name}/roles"), &agent.roles[..]));
    let mut hint_budget = 0..MAX_HINTS;
    for (pointer, names) in inherited.chain(bound) {
        for (index, name) in names.iter().enumerate().filter(|(_, it)| !roles.contains_key(it)) {
            let hint = hint_budget.next().map(|_| hint(name, roles.keys().map(|it| it.as_str())));
            let message = format!("there is no role {}{}", quote(name), hint.unwrap_or_default());
            findings.push(UNKNOWN_ROLE.at(format!("{pointer}/{index}"), message));
        }
    }
}

/// Reports each back edge of a depth-first search. It is iterative, since a chain can be long.
fn check_inheritance_cycles(roles: &Map<Key, ManifestRole>, findings: &mut Findings) {
    let mut is_on_stack = HashMap::new();
    for (root, role) in roles {
        if is_on_stack.contains_key(root) {
            continue;
        }
        is_on_stack.insert(root, true);
        let mut stack = vec![(root, get_parents(role).iter().enumerate())];
        while let Some((name, parents)) = stack.last_mut() {
            let Some((index, parent)) = parents.next() else {
                is_on_stack.insert(*name, false);
                stack.pop();
                continue;
            };
            match (is_on_stack.get(parent), roles.get(parent)) {
                (Some(true), _) => {
                    let message =
                        format!("{} inherits from itself through {}", quote(name), quote(parent));
                    findings
                        .push(ROLE_CYCLE.at(format!("/roles/{name}/inherits/{index}"), message));
                }
                (None, Some(role)) => {
                    is_on_stack.insert(parent, true);
                    stack.push((parent, get_parents(role).iter().enumerate()));
                }
                _ => {}
            }
        }
    }
}
