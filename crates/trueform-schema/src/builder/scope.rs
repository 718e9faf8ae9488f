//! Dynamic scopes: which schema each dynamic anchor is bound to on the way to a subschema.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Address, Node};
use crate::{Draft, Graph, Id, Json};

/// The anchor name that stands for `$recursiveAnchor`. No `$dynamicAnchor` can be empty.
pub(super) const RECURSIVE_ANCHOR: &str = "";

/// The outermost declaration of each dynamic anchor, by the index of its name.
pub(super) type Scope = BTreeMap<usize, Address>;

/// The anchors that dynamic references use. The default has none, so all scopes are empty.
#[derive(Default)]
pub(super) struct DynamicAnchors<'a> {
    names: Vec<&'a str>,
    /// The subschemas that lead to no dynamic reference, and so need no copies.
    static_subschemas: HashSet<Address>,
    /// The anchors that each schema resource declares, by its base URI.
    scopes_by_resource: HashMap<String, Scope>,
    declarations: HashMap<Address, Node<'a>>,
}

impl<'a> DynamicAnchors<'a> {
    /// `graph` was built with each of `references` resolved statically.
    pub(super) fn new<V: Json>(
        graph: &Graph<V>,
        addresses: &[Address],
        references: &[(Id, &'a str)],
    ) -> Self {
        let mut parents = vec![Vec::new(); addresses.len()];
        for (id, subschema) in graph.subschemas().iter().enumerate() {
            let definitions = subschema.definitions.iter().map(|(_, id)| *id);
            subschema.children().chain(definitions).for_each(|child| parents[child].push(id));
        }
        let mut static_subschemas: HashSet<_> = addresses.iter().copied().collect();
        let (mut pending, mut names): (Vec<_>, Vec<_>) = references.iter().copied().unzip();
        while let Some(id) = pending.pop() {
            if static_subschemas.remove(&addresses[id]) {
                pending.extend(&parents[id]);
            }
        }
        names.sort_unstable();
        names.dedup();
        Self { names, static_subschemas, ..Self::default() }
    }

    /// The scope of `node`: `outer_scope`, and then the anchors of the resource that it is in.
    pub(super) fn extend_scope(&mut self, outer_scope: &Scope, node: &Node<'a>) -> Scope {
        if self.names.is_empty() || self.static_subschemas.contains(&std::ptr::from_ref(node.json))
        {
            return Scope::new();
        }
        let find_declarations = || {
            let declare = |(index, name): (usize, &&str)| {
                let declaration = node.resolve(&format!("#{name}")).ok()?;
                let address = std::ptr::from_ref(declaration.json);
                declares_anchor(&declaration, name).then(|| {
                    self.declarations.insert(address, declaration);
                    (index, address)
                })
            };
            self.names.iter().enumerate().filter_map(declare).collect()
        };
        let resource = self.scopes_by_resource.entry(node.resolver.base_uri().to_string());
        let mut scope = resource.or_insert_with(find_declarations).clone();
        scope.extend(outer_scope);
        scope
    }

    /// The schema that the anchor `name` is bound to in `scope`.
    pub(super) fn find_binding(&self, scope: &Scope, name: &str) -> Option<Node<'a>> {
        let address = scope.get(&self.names.binary_search(&name).ok()?)?;
        self.declarations.get(address).cloned()
    }
}

/// Whether `node` has the dynamic anchor `name`.
pub(super) fn declares_anchor(node: &Node<'_>, name: &str) -> bool {
    match name {
        RECURSIVE_ANCHOR => {
            node.draft == Draft::Draft201909 && node.json["$recursiveAnchor"] == true
        }
        _ => node.draft == Draft::Draft202012 && node.json["$dynamicAnchor"] == name,
    }
}
