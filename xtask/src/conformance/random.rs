//! Random schemas and documents. Both draw on few names and values, so that they often match.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const NAMES: [&str; 5] = ["a", "b", "type", "ab", "A"];
const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const PATTERNS: [&str; 4] = ["^a", "b$", "^[a-z]{2}$", "^(?!a)"];
const DEFINITIONS: [&str; 3] = ["one", "two", "three"];

pub(super) struct Random {
    rng: Rng,
    is_draft_7: bool,
}

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), is_draft_7: seed.is_multiple_of(3) }
    }

    pub(super) fn root(&mut self) -> Value {
        let mut root = Value::from(self.keywords(3, &DEFINITIONS));
        // A definition leads back to itself only through a member or an item, or it would never end.
        for (index, name) in DEFINITIONS.iter().enumerate() {
            root["definitions"][name] = self.schema(2, &DEFINITIONS[..index]);
        }
        if self.is_draft_7 {
            root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        }
        root
    }

    pub(super) fn value(&mut self, depth: u32) -> Value {
        match self.rng.u8(..if depth == 0 { 4 } else { 10 }) {
            0 => self.pick(&[json!(null), json!(true), json!(false)]),
            1 => self.pick(&[
                json!(-1),
                json!(0),
                json!(1),
                json!(2),
                json!(3.0),
                json!(1.5),
                json!(300),
            ]),
            2 | 3 => self.pick(&["", "a", "b", "ab", "type", "éé"]).into(),
            4 | 5 => (0..self.rng.u8(..4)).map(|_| self.value(depth - 1)).collect(),
            _ => self.named(0, |random| random.value(depth - 1)),
        }
    }

    fn schema(&mut self, depth: u32, targets: &[&str]) -> Value {
        match self.rng.u8(..24) {
            0 => self.rng.bool().into(),
            1..4 if !targets.is_empty() => self.reference(targets),
            _ => self.keywords(depth, targets).into(),
        }
    }

    fn reference(&mut self, targets: &[&str]) -> Value {
        json!({"$ref": format!("#/definitions/{}", self.pick(targets))})
    }

    fn keywords(&mut self, depth: u32, targets: &[&str]) -> Map<String, Value> {
        let group = |_| {
            if depth == 0 || self.rng.u8(..4) == 0 {
                self.assertion()
            } else {
                self.applicator(depth - 1, targets)
            }
        };
        let groups: Vec<_> = (0..1 + depth.min(2)).map(group).collect();
        let kept = groups.iter().take(self.rng.usize(1..=groups.len()));
        kept.filter_map(Value::as_object)
            .flatten()
            .map(|(keyword, value)| (keyword.clone(), value.clone()))
            .collect()
    }

    fn assertion(&mut self) -> Value {
        let bounds = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
        let counts =
            ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
        match self.rng.u8(..13) {
            0..4 => json!({"type": self.pick(&TYPES)}),
            4 => json!({"type": self.some_of(&TYPES)}),
            5 => json!({"const": self.value(1)}),
            6 => {
                json!({"enum": self.some_of(&[json!("a"), json!("b"), json!("ab"), json!(1), json!(null), json!([])])})
            }
            7 => {
                json!({"type": self.pick(&["integer", "number"]), self.pick(&bounds): self.pick(&[0.0, 1.0, 1.5, 3.0])})
            }
            8 => json!({self.pick(&counts): self.rng.u8(..3)}),
            9 => json!({"pattern": self.pick(&PATTERNS)}),
            10 => self.pick(&[
                json!({"uniqueItems": true}),
                json!({"multipleOf": 2}),
                json!({"multipleOf": 0.5}),
            ]),
            _ => json!({"required": self.some_of(&NAMES)}),
        }
    }

    fn applicator(&mut self, depth: u32, targets: &[&str]) -> Value {
        let inner = |random: &mut Self| random.schema(depth, &DEFINITIONS);
        let same = |random: &mut Self| random.schema(depth, targets);
        let or_closed =
            |random: &mut Self| if random.rng.bool() { false.into() } else { inner(random) };
        let (tuple, rest, dependent) = match self.is_draft_7 {
            true => ("items", "additionalItems", "dependencies"),
            false => ("prefixItems", "items", "dependentSchemas"),
        };
        let union = self.pick(&["oneOf", "anyOf"]);
        match self.rng.u8(..33) {
            0..3 => json!({"type": "object", "properties": self.named(1, inner)}),
            3 => json!({"properties": self.named(1, inner)}),
            4 => {
                json!({"type": "object", "properties": self.named(1, inner), "required": [self.pick(&NAMES)]})
            }
            5 => json!({"additionalProperties": or_closed(self)}),
            6 => json!({"patternProperties": {self.pick(&PATTERNS): inner(self)}}),
            7 => json!({"propertyNames": self.assertion()}),
            8 => json!({"type": "array", "items": inner(self)}),
            9 => {
                json!({tuple: [inner(self), inner(self)], rest: or_closed(self), "minItems": self.rng.u8(..3)})
            }
            10 => json!({"contains": inner(self)}),
            11..15 => json!({union: (0..self.rng.u8(1..4)).map(|_| same(self)).collect::<Value>()}),
            15 => json!({union: (["a", "b"].map(|tag| self.tagged(tag, depth)))}),
            16 | 17 => json!({"allOf": [same(self), same(self)]}),
            18 => {
                json!({self.pick(&["not", "if"]): same(self), "then": same(self), "else": same(self)})
            }
            19 => json!({dependent: self.named(1, same)}),
            22..26 => self.build_choice(depth),
            28..32 => self.build_conditional(depth),
            32 => {
                json!({"contains": inner(self), self.pick(&["minContains", "maxContains"]): self.rng.u8(..3)})
            }
            26 | 27 => json!({
                "type": "object",
                "properties": self.named(0, inner),
                "patternProperties": {"^a": inner(self), self.pick(&["^t", "^[A-Z]", "^a", "^ab"]): inner(self)},
                "additionalProperties": or_closed(self),
            }),
            20 if !targets.is_empty() => self.reference(targets),
            _ => {
                json!({self.pick(&["unevaluatedProperties", "unevaluatedItems"]): or_closed(self)})
            }
        }
    }

    /// An object that limits how many of some members are present.
    fn build_choice(&mut self, depth: u32) -> Value {
        let properties = self.named(2, |random| match random.rng.bool() {
            true => random.schema(depth, &DEFINITIONS),
            false => json!({}),
        });
        let name_count = self.rng.usize(2..4);
        let names = self.rng.choose_multiple(NAMES, name_count);
        let mut branches: Vec<_> = names.iter().map(|name| json!({"required": [name]})).collect();
        for index in 0..self.pick(&[0, 0, 0, 1, 2, 2]) {
            branches[index]["not"] = json!({"required": [names[1 - index]]});
        }
        let mut schema = match self.rng.u8(..7) {
            0..4 => json!({self.pick(&["oneOf", "anyOf"]): branches}),
            4 => json!({"not": {"required": names}, "anyOf": branches}),
            5 => json!({"not": {"required": names}}),
            _ => json!({
                "minProperties": self.rng.u8(..2),
                "maxProperties": self.pick(&[1, 1, 2, 9]),
                "additionalProperties": false,
            }),
        };
        schema["properties"] = properties;
        if self.rng.u8(..4) > 0 {
            schema["type"] = "object".into();
        }
        schema
    }

    /// An object whose members depend on the value of the member `type`.
    fn build_conditional(&mut self, depth: u32) -> Value {
        let build_members =
            |random: &mut Self| random.named(0, |it| it.schema(depth, &DEFINITIONS));
        let cases = ["a", "b"].map(|tag| {
            let mut case = json!({"if": {"properties": {"type": {"const": tag}}}, "then": {"properties": build_members(self)}});
            let (branch, addition) = (self.pick(&["then", "then", "else"]), self.keywords(depth, &[]));
            addition.into_iter().for_each(|(keyword, operand)| case[branch][keyword] = operand);
            case
        });
        let mut properties = build_members(self);
        properties["type"] = json!({"enum": ["a", "b", "ab"]});
        json!({"type": "object", "properties": properties, "required": [self.pick(&["type", "type", "a"])], "allOf": cases})
    }

    fn tagged(&mut self, tag: &str, depth: u32) -> Value {
        let mut properties = self.named(0, |random| random.schema(depth, &DEFINITIONS));
        properties["type"] = json!({"const": tag});
        let required = if self.rng.u8(..4) == 0 { "a" } else { "type" };
        json!({"type": "object", "properties": properties, "required": [required], "additionalProperties": self.rng.bool()})
    }

    fn named(&mut self, least: u8, mut value: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.rng.u8(least..4)).map(|_| (self.pick(&NAMES), value(self))).collect()
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())].clone()
    }

    fn some_of<T: Clone>(&mut self, all: &[T]) -> Vec<T> {
        let count = self.rng.usize(1..3);
        self.rng.choose_multiple(all.iter().cloned(), count)
    }
}
