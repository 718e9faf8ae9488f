//! Types, selections and variables as JSON Schema.

use apollo_compiler::executable::Operation;
use apollo_compiler::schema::{EnumType, ExtendedType, FieldDefinition, Type};
use apollo_compiler::{Name, Node, Schema};
use trueform_core::{Map, Text, Value, Violation, rules};

use crate::Selected;

/// The dialect in which `format` asserts, as `Time` needs.
const DIALECT: &str = "http://json-schema.org/draft-07/schema#";

/// More members than a query written by hand selects of one object.
const MANY_MEMBERS: usize = 256;

/// Builds the definitions of one JSON Schema. Each method returns the name of the one it added.
///
/// It knows object types, enums, the built-in scalars and `Time`, and refuses anything else.
#[derive(Debug)]
pub struct Lowering<'a> {
    schema: &'a Schema,
    definitions: Map,
    /// Whether enums take values that they do not list. Such an enum's name starts with `Any`.
    pub has_open_enums: bool,
    /// Whether a selection is named after its parent and its key, as `SearchHits` in `SearchData`,
    /// unless it is one fragment or a whole object type. By default it is named after its type.
    pub names_selections_by_path: bool,
}

/// One member of an object.
struct Member {
    name: Text,
    schema: Map,
    is_required: bool,
}

impl<'a> Lowering<'a> {
    /// Starts with no definitions, and closed enums.
    pub fn new(schema: &'a Schema) -> Self {
        Self {
            schema,
            definitions: Map::new(),
            has_open_enums: false,
            names_selections_by_path: false,
        }
    }

    /// Adds an object type with all its fields. The type must not contain itself.
    pub fn object_type(&mut self, name: &str) -> Result<Text, Violation> {
        let object = self.schema.get_object(name).ok_or_else(|| unsupported(name))?;
        let member = |field: &FieldDefinition| {
            let schema = self.member(&field.ty, &field.description, &mut Self::object_type)?;
            Ok(Member { name: field.name.as_str().into(), schema, is_required: true })
        };
        let members = object
            .fields
            .values()
            .map(|field| &***field)
            .map(member)
            .collect::<Result<_, Violation>>()?;
        Ok(self.define(name, closed_object(object.description.as_deref(), members)))
    }

    /// Adds an object with the members `selected` of `type_name`, under `name` unless that is taken.
    pub fn selection(
        &mut self,
        name: &str,
        about: Option<&str>,
        type_name: &str,
        selected: &[Selected<'_>],
    ) -> Result<Text, Violation> {
        let object = self.lower_selection(name, about, type_name, selected)?;
        Ok(self.define(name, object))
    }

    fn lower_selection(
        &mut self,
        name: &str,
        about: Option<&str>,
        type_name: &str,
        selected: &[Selected<'_>],
    ) -> Result<Map, Violation> {
        let mut members = Vec::new();
        for Selected { field, is_conditional, fragment, children } in selected {
            let mut add_child = |this: &mut Self, child_type: &str| {
                let about = this.schema.types.get(child_type).and_then(ExtendedType::description);
                let about = about.map(|about| &**about);
                if fragment.is_some() || !this.names_selections_by_path {
                    return this.selection(
                        fragment.unwrap_or(child_type),
                        about,
                        child_type,
                        children,
                    );
                }
                let (initial, rest) = field.response_key().split_at(1);
                let parent = name.strip_suffix("Data").unwrap_or(name);
                let path = format!("{parent}{}{rest}", initial.to_uppercase());
                let path = if path == name { path + "Field" } else { path };
                let object = this.lower_selection(&path, about, child_type, children)?;
                let is_whole =
                    this.definitions.get(child_type).and_then(Value::as_object) == Some(&object);
                Ok(this.define(if is_whole { child_type } else { &path }, object))
            };
            let mut schema =
                self.member(field.ty(), &field.definition.description, &mut add_child)?;
            if field.name == "__typename" {
                schema.insert("const".into(), type_name.into());
            }
            members.push(Member {
                name: field.response_key().as_str().into(),
                schema,
                is_required: !is_conditional,
            });
        }
        Ok(closed_object(about, members))
    }

    /// Adds a response whose `data`, unless it is null or absent, is the object `selected` of
    /// `type_name`. Its other members may be anything.
    pub fn response(
        &mut self,
        type_name: &Name,
        selected: &[Selected<'_>],
    ) -> Result<Text, Violation> {
        let data = self.member(&Type::Named(type_name.clone()), &None, &mut |this, name| {
            this.selection("Data", None, name, selected)
        })?;
        let properties = keywords([("data", data.into())]);
        Ok(self.define("Response", keywords([("properties", properties.into())])))
    }

    /// Adds the object of `operation`'s variables.
    pub fn variables(
        &mut self,
        name: &str,
        about: Option<&str>,
        operation: &Operation,
    ) -> Result<Text, Violation> {
        let mut members = Vec::new();
        for variable in &operation.variables {
            let about = Some(Node::new_str(&format!("The variable `${}`.", variable.name)));
            members.push(Member {
                name: variable.name.as_str().into(),
                schema: self.member(&variable.ty, &about, &mut |_, name| Err(unsupported(name)))?,
                is_required: variable.ty.is_non_null() && variable.default_value.is_none(),
            });
        }
        Ok(self.define(name, closed_object(about, members)))
    }

    /// The whole schema, with the definition `root` as its root if one is named.
    pub fn finish(mut self, root: Option<&str>) -> Value {
        let mut schema = keywords([("$schema", DIALECT.into())]);
        if let Some(Value::Object(root)) = root.and_then(|name| self.definitions.remove(name)) {
            schema.extend(root);
        }
        schema.insert("definitions".into(), self.definitions.into());
        schema.into()
    }

    /// A selection that equals an object type, or an earlier selection, shares its definition.
    fn define(&mut self, name: &str, schema: Map) -> Text {
        let schema = Value::from(schema);
        let numbered = (self.definitions.len()..).map(|number| format!("{name}{number}").into());
        let is_free = |name: &Text| self.definitions.get(name).is_none_or(|other| *other == schema);
        let name = [name.into()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.definitions.insert(name.clone(), schema);
        name
    }

    fn member(
        &mut self,
        type_: &Type,
        about: &Option<Node<str>>,
        object: &mut Objects<'_, 'a>,
    ) -> Result<Map, Violation> {
        let mut schema = keywords(about.as_deref().map(|about| ("description", about.into())));
        let value = match type_ {
            Type::Named(name) | Type::NonNullNamed(name) => self.named(name, object)?,
            Type::List(item) | Type::NonNullList(item) => keywords([
                ("type", "array".into()),
                ("items", self.member(item, &None, object)?.into()),
            ]),
        };
        if type_.is_non_null() {
            schema.extend(value);
        } else {
            schema.insert(
                "anyOf".into(),
                Value::from_iter([value, keywords([("type", "null".into())])]),
            );
        }
        Ok(schema)
    }

    fn named(&mut self, name: &str, object: &mut Objects<'_, 'a>) -> Result<Map, Violation> {
        let of_type = |name: &str| ("type", Value::from(name));
        let defined = match (name, self.schema.types.get(name)) {
            ("String" | "ID", _) => return Ok(keywords([of_type("string")])),
            ("Boolean", _) => return Ok(keywords([of_type("boolean")])),
            ("Float", _) => return Ok(keywords([of_type("number")])),
            ("Int", _) => {
                return Ok(keywords([
                    of_type("integer"),
                    ("minimum", i32::MIN.into()),
                    ("maximum", i32::MAX.into()),
                ]));
            }
            ("Time", _) => {
                return Ok(keywords([of_type("string"), ("format", "date-time".into())]));
            }
            (_, Some(ExtendedType::Enum(listed))) => self.enumeration(listed),
            (_, Some(ExtendedType::Object(_))) => object(self, name)?,
            _ => return Err(unsupported(name)),
        };
        Ok(keywords([("$ref", format!("#/definitions/{defined}").into())]))
    }

    fn enumeration(&mut self, listed: &EnumType) -> Text {
        let mut about = listed.description.as_deref().unwrap_or_default().to_owned();
        let (name, values) = if self.has_open_enums {
            about += " A newer server may send a value that is not listed here.";
            (format!("Any{}", listed.name), ("minLength", 1.into()))
        } else {
            (
                listed.name.to_string(),
                ("enum", listed.values.keys().map(|value| value.as_str()).collect()),
            )
        };
        about.push('\n');
        for (value, definition) in &listed.values {
            about +=
                &format!("\n- `{value}`: {}", definition.description.as_deref().unwrap_or(value));
        }
        let schema = [
            ("title", name.as_str().into()),
            ("description", about.into()),
            ("type", "string".into()),
            values,
        ];
        self.define(&name, keywords(schema))
    }
}

/// Adds the definition for a value of the object type with this name.
type Objects<'f, 'a> = dyn FnMut(&mut Lowering<'a>, &str) -> Result<Text, Violation> + 'f;

fn closed_object(about: Option<&str>, members: Vec<Member>) -> Map {
    let required = members
        .iter()
        .filter(|member| member.is_required)
        .map(|member| member.name.clone())
        .collect();
    let mut properties: Map =
        members.into_iter().map(|member| (member.name, member.schema.into())).collect();
    if properties.len() > MANY_MEMBERS {
        // jsonschema takes quadratic time to compile a closed object that requires all of its
        // properties. This adds one that no field can have, and allows no more than before.
        properties.insert("".into(), false.into());
    }
    let assertions = [
        ("type", "object".into()),
        ("properties", properties.into()),
        ("required", required),
        ("additionalProperties", false.into()),
    ];
    keywords(about.map(|about| ("description", about.into())).into_iter().chain(assertions))
}

fn keywords<'k>(keywords: impl IntoIterator<Item = (&'k str, Value)>) -> Map {
    keywords.into_iter().map(|(keyword, value)| (keyword.into(), value)).collect()
}

fn unsupported(name: &str) -> Violation {
    Violation::new(&rules::OTHER_KEYWORD, format!("the GraphQL type {name} is not supported here"))
}
