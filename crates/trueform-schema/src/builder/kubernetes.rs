//! Finds the schemas of Kubernetes CRDs, and adds what the API server requires of every resource.

use serde_json::Value;

use super::scope::Scope;
use super::{Builder, Node};
use crate::document::list_crds;
use crate::{DocumentKind, Graph, Id, Json, TypeSet};

/// The members that say which schema a resource follows.
const TYPE_MEMBERS: [&str; 2] = ["apiVersion", "kind"];

impl<'a, V: Json> Builder<'a, V> {
    /// Returns a definition for each version that has a schema, named as in `Widget v1`.
    pub(super) fn add_crd_definitions(&mut self, root: &Node<'a>) -> Vec<(String, Id)> {
        let get_text = |json: &'a Value| json.as_str().unwrap_or_default();
        let specs: Vec<_> = list_crds(root.json).filter_map(|crd| crd.pointer("/spec")).collect();
        let mut definitions = Vec::new();
        for &spec in &specs {
            let (group, kind) = (get_text(&spec["group"]), get_text(&spec["names"]["kind"]));
            let is_ambiguous =
                specs.iter().any(|it| it["names"]["kind"] == kind && it["group"] != group);
            let prefix = if is_ambiguous { format!("{group} {kind}") } else { kind.into() };
            // In `apiextensions.k8s.io/v1beta1`, the versions may share one schema.
            let shared_schema = &spec["validation"]["openAPIV3Schema"];
            let versions = spec["versions"].items().iter();
            let mut versions: Vec<_> =
                versions.map(|it| (&it["name"], &it["schema"]["openAPIV3Schema"])).collect();
            if versions.is_empty() {
                versions.push((&spec["version"], shared_schema));
            }
            for (version, schema) in versions {
                let schema = [schema, shared_schema].into_iter().find(|it| !it.is_null());
                let Some(node) = schema.and_then(|it| self.enter_schema(root, it)) else {
                    continue;
                };
                let (id, version) = (self.add_node(node, &Scope::default()), get_text(version));
                let [api_versions, kinds] = self.extensions.resources.entry(id).or_default();
                if api_versions.is_empty() {
                    definitions.push((format!("{prefix} {version}"), id));
                    kinds.push(kind.into());
                }
                api_versions.push(format!("{group}/{version}"));
            }
        }
        definitions
    }
}

impl<V: Json> Graph<V> {
    /// Restricts `apiVersion` and `kind` in the resource `id` to `values`.
    pub(super) fn restrict_resource_type(&mut self, id: Id, values: [Vec<String>; 2]) {
        for (name, values) in TYPE_MEMBERS.into_iter().zip(values) {
            let member = self.declare_member(id, name, TypeSet::STRING);
            let values: Vec<_> = values.into_iter().map(|it| V::from_serde(&it.into())).collect();
            let member = &mut self.subschemas[member];
            member.annotations.default = values.first().cloned();
            member.enum_ = Some(values);
        }
        self.declare_member(id, "metadata", TypeSet::OBJECT);
    }

    /// Applies `x-kubernetes-embedded-resource` to `id`.
    pub(super) fn require_resource_type(&mut self, id: Id) {
        for name in TYPE_MEMBERS {
            let member = self.declare_member(id, name, TypeSet::STRING);
            let length = &mut self.subschemas[member].length;
            length.minimum = length.minimum.max(1);
            self.subschemas[id].required.insert(name.into());
        }
        self.declare_member(id, "metadata", TypeSet::OBJECT);
    }

    /// Returns the schema of the member `name` of `id`, after adding one with `types` if it has none.
    fn declare_member(&mut self, id: Id, name: &str, types: TypeSet) -> Id {
        if let Some(member) = self[id].properties.get(name) {
            return *member;
        }
        let member = self.add_synthetic(id, |member| member.types = types);
        self.subschemas[id].properties.insert(name.into(), member);
        member
    }

    /// If the entry is the root of a document of CRDs, replaces it with a subschema that validates
    /// a resource against the version that its `apiVersion` and `kind` select.
    pub fn select_any_version(&mut self) {
        let versions: Vec<_> = self[Self::ROOT].definitions.iter().map(|(_, id)| *id).collect();
        if self.kind == DocumentKind::Kubernetes && self.entry == Self::ROOT && !versions.is_empty()
        {
            self.entry = self.add_synthetic(Self::ROOT, |union| {
                union.types = TypeSet::OBJECT;
                union.required = TYPE_MEMBERS.into_iter().map(String::from).collect();
                union.any_of = versions;
            });
        }
    }
}
