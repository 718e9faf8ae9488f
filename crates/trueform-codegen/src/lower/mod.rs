//! Finds the most precise Rust type that holds every valid value.
//!
//! The unit is a [`Conjunction`]: all subschemas that apply to one value. What a type cannot
//! enforce is left to a wrapper around it ([`constraints`]). The rest is split into alternatives
//! ([`union`]) until each has one JSON type ([`object`], [`array`], [`scalar`]) or lists its values
//! ([`enumeration`]).

mod alternatives;
mod annotations;
mod array;
mod budget;
mod choice;
mod conditional;
mod conjunction;
mod constraints;
mod definitions;
mod enumeration;
mod facts;
mod labels;
mod locations;
mod object;
mod overlap;
mod overrides;
mod partition;
mod precedence;
mod replaced;
mod scalar;
mod scopes;
mod subset;
mod tagged;
mod union;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use trueform_core::pointer;
use trueform_load::Schema;

use crate::error::Error;
use crate::ir::{Graph, Id, TypeSet};
use crate::model::{
    Annotations, Builtin, Definition, Domain, Hint, Layout, Model, Origin, Shape, Type, TypeId,
    is_usable_title,
};
use crate::options::Options;
use budget::Budget;
use conjunction::Conjunction;
use overrides::Overrides;

/// How deep collections nest in one type before the next gets a name.
const MAX_NESTING: usize = 12;

/// A type with more parameters gets a name. Tuples of tuples would otherwise grow exponentially.
const MAX_TYPE_SIZE: usize = 32;

/// Lowers `schema` to about `max_bytes` of code at most. Returns `None` if the pass overran that
/// budget, which never happens if `max_bytes` is 0.
pub(crate) fn lower_schema(
    schema: &Schema,
    options: &Options,
    max_bytes: usize,
) -> Result<Option<Model>, Error> {
    let mut inferrer = TypeInferrer::new(schema, options, max_bytes)?;
    inferrer.infer_scopes();
    if let Some(violation) = inferrer.undecided.take() {
        return Err(Error::Undecided(violation));
    }
    if inferrer.budget.is_overrun() {
        return Ok(None);
    }
    if let Some(title) =
        options.vocabularies.iter().find(|it| !inferrer.used_vocabularies.contains(it))
    {
        return Err(Error::UnknownVocabulary(title.clone()));
    }
    inferrer.overrides.ensure_used()?;
    let graph = schema.graph();
    for id in (0..graph.subschemas().len())
        .filter(|id| options.has_schemars && graph[*id].is_in_document())
    {
        inferrer.scope = inferrer.get_scope(id);
        let ty = inferrer.find_cached(&inferrer.conjunction_of(id)).cloned();
        inferrer.model.subschema_types.extend(ty.map(|ty| (id, ty)));
    }
    inferrer.measure_coverage();
    Ok(Some(inferrer.model))
}

/// Infers the shape of a definition that already has its id.
type Job<'a> = Box<dyn FnOnce(&mut TypeInferrer<'a>, TypeId) -> Shape + 'a>;

struct TypeInferrer<'a> {
    schema: &'a Schema,
    graph: &'a Graph,
    options: &'a Options,
    facts: Vec<facts::Facts>,
    overrides: Overrides<'a>,
    /// The name of each subschema that is the root, a definition or a whole file, or is selected
    /// by an option.
    definition_names: BTreeMap<Id, String>,
    /// Those of them that only an option names.
    selected_inline: HashSet<Id>,
    /// The definitions that the root of the document lists.
    root_definitions: HashSet<Id>,
    /// The named subschema that each conjunction is named after.
    declarations: HashMap<Conjunction, Id>,
    /// The [scope](scopes) that types are being inferred for.
    scope: Id,
    /// The position of each scope in the order of lowering.
    scope_ranks: HashMap<Id, usize>,
    /// The type of each conjunction, by scope.
    types: HashMap<Conjunction, HashMap<Id, Type>>,
    /// The enums for bare lists of JSON types, which all scopes share.
    bare_unions: HashMap<Conjunction, Type>,
    /// The conjunctions whose types are being inferred, outermost first.
    in_progress: Vec<Conjunction>,
    /// Structs and enums are inferred later, which lets them be recursive.
    /// The key starts with the rank of the scope.
    pending: BTreeMap<(usize, TypeId), Job<'a>>,
    /// The subschemas under `properties` that became typed fields.
    typed_properties: HashSet<Id>,
    used_vocabularies: HashSet<&'a String>,
    budget: Budget,
    /// The first query that the validator could not decide.
    undecided: OnceCell<trueform_core::Violation>,
    model: Model,
}

impl<'a> TypeInferrer<'a> {
    fn new(schema: &'a Schema, options: &'a Options, max_bytes: usize) -> Result<Self, Error> {
        let graph = schema.graph();
        let mut names = definitions::collect_definition_names(schema, options);
        let mut overrides = Overrides::resolve(schema, options, &names)?;
        let selected = overrides.type_names.keys().chain(overrides.only.iter().flatten());
        let selected_inline: HashSet<_> =
            selected.copied().filter(|id| !names.contains_key(id)).collect();
        for id in &selected_inline {
            names.insert(*id, pointer::steps(&graph[*id].pointer).last().unwrap_or_default());
        }
        names.extend(overrides.type_names.iter().map(|(id, name)| (*id, name.to_string())));
        names.retain(|id, _| !overrides.duplicates.contains_key(id) || *id == graph.entry());
        let is_pinned = |id| {
            names.contains_key(&id) && definitions::is_extension(graph, id)
                || overrides.replacements.contains_key(&id)
        };
        Ok(Self {
            schema,
            graph,
            options,
            facts: facts::compute_facts(graph, is_pinned, &overrides.duplicates),
            model: Model {
                scopes: scopes::assign_scopes(graph, &names),
                type_renames: std::mem::take(&mut overrides.type_renames),
                ..Model::default()
            },
            overrides,
            definition_names: names,
            selected_inline,
            root_definitions: graph[Graph::ROOT].definitions.iter().map(|it| it.1).collect(),
            declarations: HashMap::new(),
            scope: graph.entry(),
            scope_ranks: HashMap::new(),
            types: HashMap::new(),
            bare_unions: HashMap::new(),
            in_progress: Vec::new(),
            pending: BTreeMap::new(),
            typed_properties: HashSet::new(),
            used_vocabularies: HashSet::new(),
            budget: Budget::new(graph.subschemas().len(), max_bytes),
            undecided: OnceCell::new(),
        })
    }

    fn infer_scopes(&mut self) {
        let exported = self.definition_names.keys().copied().filter(|id| self.is_exported(*id));
        let ids = scopes::sort_scopes(self.graph, &self.facts, &self.model.scopes, exported);
        self.scope_ranks = ids.iter().copied().zip(0..).collect();
        self.model.root_scope = self.get_scope(self.graph.entry());
        self.declare_definitions(&ids);
        for (rank, id) in ids.into_iter().enumerate() {
            self.infer_definition(id);
            while let Some(entry) = self.pending.first_entry().filter(|it| it.key().0 <= rank) {
                if self.budget.is_overrun() {
                    return;
                }
                let ((_, type_id), job) = entry.remove_entry();
                self.scope = self.model.definitions[type_id].scope;
                self.model.definitions[type_id].shape = job(self, type_id);
            }
        }
    }

    /// Returns the type of `schemas` in the current scope, or in that of one of its parts.
    fn find_cached(&self, schemas: &Conjunction) -> Option<&Type> {
        let types = self.types.get(schemas)?;
        let mut scopes =
            [self.scope].into_iter().chain(schemas.ids().map(|id| self.model.scopes[id]));
        scopes.find_map(|scope| types.get(&scope))
    }

    fn infer_type(&mut self, schemas: &Conjunction, hint: Hint) -> Type {
        let scope = self.declarations.get(schemas).map_or(self.scope, |id| self.get_scope(*id));
        let outer_scope = std::mem::replace(&mut self.scope, scope);
        let ty = self.find_cached(schemas).cloned().unwrap_or_else(|| {
            let ty = self.infer_with_bounded_depth(schemas, self.refine_hint(schemas, hint));
            self.types.entry(schemas.clone()).or_default().entry(scope).or_insert(ty).clone()
        });
        self.scope = outer_scope;
        ty
    }

    fn infer_with_bounded_depth(&mut self, schemas: &Conjunction, hint: Hint) -> Type {
        if self.in_progress.contains(schemas) || self.in_progress.len() >= MAX_NESTING {
            // Only a named type can contain itself.
            let inner = schemas.clone();
            self.define_later(schemas, hint, move |this, id| {
                Shape::Newtype(this.infer_uncached(&inner, Hint::new(Origin::Other, Some(id), "")))
            })
        } else {
            self.in_progress.push(schemas.clone());
            let ty = self.infer_uncached(schemas, hint.clone());
            self.in_progress.pop();
            let needs_name =
                ty.flatten(false).len() > MAX_TYPE_SIZE && self.find_cached(schemas).is_none();
            if needs_name { self.define(schemas, hint, Shape::Newtype(ty)) } else { ty }
        }
    }

    fn infer_uncached(&mut self, schemas: &Conjunction, hint: Hint) -> Type {
        if schemas.is_never() {
            return Type::NEVER;
        }
        if let Some(replacement) = self.find_replacement(schemas) {
            return self.infer_replaced(schemas, replacement.path.clone(), &hint);
        }
        if let Some(constraints) = self.find_constraints(schemas) {
            return self.infer_checked(schemas, constraints, hint);
        }
        match schemas.types {
            TypeSet::ALL if schemas.parts.is_empty() => Type::ANY,
            _ if !self.is_plain(schemas) => self.infer_union(schemas, hint),
            TypeSet::OBJECT => self.infer_object(schemas, hint),
            TypeSet::ARRAY => self.infer_array(schemas, &hint),
            TypeSet::STRING => self.infer_string(schemas, None, hint),
            TypeSet::BOOLEAN => Type::Builtin(Builtin::Bool),
            TypeSet::NULL => Type::NULL,
            _ => self.infer_number(schemas, hint),
        }
    }

    /// Whether `schemas` has one JSON type, and no union or list of values.
    fn is_plain(&self, schemas: &Conjunction) -> bool {
        let is_listed = self.subschemas(schemas).any(|it| it.get_listed_values().is_some());
        schemas.types.is_single() && !is_listed && schemas.open_unions().next().is_none()
    }

    /// Returns `hint` with the name, title and description that the schema has for `schemas`.
    fn refine_hint(&self, schemas: &Conjunction, mut hint: Hint) -> Hint {
        if let Some(&id) = self.declarations.get(schemas).filter(|_| hint.origin != Origin::Root) {
            return self.get_definition_hint(id);
        }
        if matches!(hint.origin, Origin::Member | Origin::Other) {
            // The annotations of a definition do not apply to a type that only extends it.
            let is_own = |id: &Id| self.model.scopes[*id] == self.scope && *id != self.scope;
            let own_ids: Vec<_> = schemas.ids().filter(is_own).collect();
            let title = own_ids.iter().find_map(|id| self.graph[*id].annotations.title.clone());
            hint.title = title.filter(|title| is_usable_title(title)).or(hint.title);
            hint.docs = self.find_own_description(&own_ids).or(hint.docs);
            // It is the member that is deprecated.
            let annotations = self.collect_annotations(&own_ids, schemas, false);
            hint.annotations = Annotations { deprecation: None, ..annotations };
        }
        hint
    }

    fn define(&mut self, schemas: &Conjunction, mut hint: Hint, shape: Shape) -> Type {
        hint.docs.take_if(|docs| docs.trim().is_empty() || self.budget.is_exhausted());
        self.budget.spend_bytes(budget::TYPE_BYTES, &hint.docs);
        let own_id = schemas.ids().find(|id| self.model.scopes[*id] == self.scope);
        self.model.definitions.push(Definition {
            source: if hint.is_declared() {
                Some(self.scope)
            } else {
                own_id.or(schemas.ids().next())
            },
            hint,
            name: String::new(),
            scope: self.scope,
            is_exported: false,
            record: None,
            shape,
            layout: Layout::default(),
            domain: Domain { ids: schemas.ids().collect(), types: schemas.types },
        });
        Type::Named(self.model.definitions.len() - 1)
    }

    fn define_later(
        &mut self,
        schemas: &Conjunction,
        hint: Hint,
        job: impl FnOnce(&mut Self, TypeId) -> Shape + 'a,
    ) -> Type {
        let rank = self.scope_ranks.get(&self.scope).copied().unwrap_or(0);
        self.pending.insert((rank, self.model.definitions.len()), Box::new(job));
        self.define(schemas, hint, Shape::Alias(Type::NEVER))
    }

    fn measure_coverage(&mut self) {
        let exported = self.definition_names.keys().copied().filter(|id| self.is_exported(*id));
        let (mut visited, mut pending) = (HashSet::new(), Vec::from_iter(exported));
        let mut properties = HashSet::new();
        while let Some(id) = pending.pop() {
            let subschema = &self.graph[id];
            if subschema.is_in_document() && visited.insert(id) {
                properties.extend(subschema.properties.values());
                let conditions = [subschema.if_, subschema.not];
                pending.extend(subschema.children().filter(|id| !conditions.contains(&Some(*id))));
            }
        }
        self.model.coverage.properties = properties.len();
        self.model.coverage.typed_properties =
            properties.intersection(&self.typed_properties).count();
    }
}
