//! Finds the types that a reused module already has.

use trueform_core::Digest;

use super::Emitter;
use super::code::concat_map;
use crate::error::Error;
use crate::ir::find_components;
use crate::model::{Definition, Shape};
use crate::options::Fingerprints;

impl Emitter<'_> {
    pub(super) fn compute_fingerprints(&self) -> Fingerprints {
        let edges: Vec<_> = self.definitions.iter().map(|it| it.layout.children.clone()).collect();
        let mut fingerprints = Fingerprints::new();
        for id in find_components(&edges).into_iter().flat_map(|(ids, _)| ids) {
            let digest = self.compute_fingerprint(&self.definitions[id], &fingerprints);
            fingerprints.extend(digest.map(|digest| (self.definitions[id].name.clone(), digest)));
        }
        fingerprints
    }

    /// Returns the path of the reused module that has the type `name`, if there is one.
    pub(super) fn find_reused_module(
        &self,
        name: &str,
        own: &Fingerprints,
    ) -> Result<Option<&str>, Error> {
        match self.options.reused_modules.iter().find(|(_, types)| types.contains_key(name)) {
            Some((path, types)) if types.get(name) != own.get(name) => {
                Err(Error::ConflictingType(name.into(), path.clone()))
            }
            found => Ok(found.map(|(path, _)| path.as_str())),
        }
    }

    /// `known` has the fingerprints of its children, unless it is recursive.
    fn compute_fingerprint(&self, definition: &Definition, known: &Fingerprints) -> Option<Digest> {
        let children =
            definition.layout.children.iter().map(|id| known.get(&self.definitions[*id].name));
        let children = concat_map(children.collect::<Option<Vec<_>>>()?, Digest::to_string);
        let describe_subschema = |id: &usize| {
            Some(format!(
                "{:?}{}",
                self.graph[*id].draft,
                self.graph.inline_subschema(*id, &|_| None)?
            ))
        };
        let code: String = match &definition.shape {
            _ if definition.record.is_some() => return None,
            Shape::Tagged(_) => return None,
            // Its predicate may call those of its own module.
            Shape::Checked(_, check) => {
                check.subschemas.iter().map(describe_subschema).collect::<Option<_>>()?
            }
            _ => self.emit_type(definition, "", &self.plan_constructors(definition, |_| true)),
        };
        let lines = code.lines().map(str::trim).filter(|line| !line.starts_with("///"));
        Some(Digest::of(lines.collect::<String>() + &children))
    }
}
