//! No part of an object that a consumer may not read, and no redacted value, is in that consumer's
//! bundle or prompt. The test has its own model of who may read what.

use opencontext::project::{Identity, Request};
use opencontext::{Project, Record};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::{Value, json};

use crate::projects::folder;

/// No id is a substring of another, or of any fixed text.
const IDS: &[&str] = &["n.east.qa", "n.east.qb", "n.west.qa", "n.west.qc", "n.qd"];
/// Each pattern, with the indices of the ids that it matches.
const PATTERNS: &[(&str, &[usize])] = &[
    ("*", &[0, 1, 2, 3, 4]),
    ("n.east.*", &[0, 1]),
    ("n.*.qa", &[0, 2]),
    ("n.qd.*", &[4]),
    ("n.west", &[]),
];
/// Each entry of `permissions`, and whether it matches the consumer.
const PRINCIPALS: &[(&str, bool)] = &[
    ("bot", true),
    ("base", true),
    ("staff.*", true),
    ("*", true),
    ("other", false),
    ("sta.*", false),
];
const CLASSIFICATIONS: &[&str] = &["public", "internal", "confidential", "restricted"];
/// Each redaction path, with the values that it selects.
const PATHS: &[(&str, &[&str])] = &[
    ("card", &["card"]),
    ("ship.owner.email", &["email"]),
    ("owner", &["email"]),
    ("pins[*]", &["pin0", "pin1", "pin2"]),
    ("pins[0]", &["pin0"]),
    ("pins[1]", &["pin1"]),
    ("crew.phone", &["phone0", "phone1"]),
    ("crew[0]", &["phone0"]),
    ("crew[1].phone", &["phone1"]),
];

/// Indices into `PATHS`, each with a mode.
type Rules = Vec<(usize, &'static str)>;
type Patterns = Vec<(&'static str, &'static [usize])>;
type Principals = Vec<(&'static str, bool)>;

#[derive(Debug)]
struct ObjectModel {
    id_index: usize,
    classification: usize,
    read: Principals,
    deny: Principals,
    rules: Rules,
    /// A member that names another object, and that object.
    relation: Option<(&'static str, Index)>,
    /// Further members, which cause warnings or exclusions.
    members: Value,
}

#[derive(Debug)]
struct ScopeModel {
    include: Patterns,
    exclude: Patterns,
    ceiling: Option<usize>,
    /// Those of the manifest, of `base` and of `staff`.
    rules: [Rules; 3],
}

fn generate_rules() -> impl Strategy<Value = Rules> {
    vec((0..PATHS.len(), select(&["remove", "mask", "hash"][..])), 0..3)
}

prop_compose! {
    fn generate_object()(
        id_index in 0..IDS.len(),
        classification in select(&[0, 0, 1, 1, 2, 3][..]),
        read in weighted(0.3, subsequence(PRINCIPALS, 1..3)),
        deny in weighted(0.2, subsequence(PRINCIPALS, 1..3)),
        rules in generate_rules(),
        relation in weighted(0.4, (select(&["conflicts_with", "references", "supersedes"][..]), any::<Index>())),
        authority in select(&["approved", "reference", "observed", "inferred", "historical"][..]),
        trust in select(&["trusted", "untrusted"][..]),
        status in select(&["approved", "approved", "approved", "draft"][..]),
        ttl in select(&["1d", "9y"][..]),
    ) -> ObjectModel {
        let members = json!({"authority": authority, "trust": trust, "status": status, "ttl": ttl});
        let (read, deny) = (read.unwrap_or_default(), deny.unwrap_or_default());
        ObjectModel { id_index, classification, read, deny, rules, relation, members }
    }
}

prop_compose! {
    fn generate_scope()(
        include in subsequence(PATTERNS, 2..5),
        exclude in subsequence(&PATTERNS[1..], 0..2),
        ceiling in weighted(0.7, 0..CLASSIFICATIONS.len()),
        rules in [generate_rules(), generate_rules(), generate_rules()],
    ) -> ScopeModel {
        ScopeModel { include, exclude, ceiling, rules }
    }
}

fn list_names<T>(entries: &[(&str, T)]) -> Value {
    entries.iter().map(|(name, _)| *name).collect()
}

fn encode_rules(rules: &Rules) -> Value {
    rules.iter().map(|(index, mode)| json!({"path": PATHS[*index].0, "mode": mode})).collect()
}

impl ScopeModel {
    fn can_read(&self, object: &ObjectModel) -> bool {
        let matches_id =
            |patterns: &Patterns| patterns.iter().any(|(_, ids)| ids.contains(&object.id_index));
        let matches_consumer = |entries: &Principals| entries.iter().any(|(_, is_match)| *is_match);
        matches_id(&self.include)
            && !matches_id(&self.exclude)
            && !matches_consumer(&object.deny)
            && (object.read.is_empty() || matches_consumer(&object.read))
            && object.classification <= self.ceiling.unwrap_or(1)
    }

    fn encode_manifest(&self) -> String {
        let mut base =
            json!({"exclude": list_names(&self.exclude), "redact": encode_rules(&self.rules[1])});
        if let Some(ceiling) = self.ceiling {
            base["max_classification"] = CLASSIFICATIONS[ceiling].into();
        }
        let staff = json!({"inherits": ["base"], "include": list_names(&self.include), "redact": encode_rules(&self.rules[2])});
        let roles = json!({"base": base, "staff": staff, "other": {"include": ["*"]}});
        let redact = encode_rules(&self.rules[0]);
        format!(
            "collections: {{n: n/*}}\nagents: {{bot: {{roles: [staff]}}}}\nroles: {roles}\nredact: {redact}"
        )
    }
}

/// The JSON of the object at `index`, in which every free text has the marker `Z{index}Z`.
fn encode_object(objects: &[ObjectModel], index: usize) -> String {
    let (object, mark) = (&objects[index], |name: &str| format!("Z{index}Z-{name}"));
    let mut members = json!({
        "id": IDS[object.id_index], "type": "ship", "version": index + 1, "updated": "2026-01-01T00:00:00Z",
        "title": mark("title"), "summary": mark("summary"), "owner": mark("team"), "tags": [mark("tag")],
        "sources": [{"uri": mark("source")}], "extensions": {"com.example": mark("extension")},
        "classification": CLASSIFICATIONS[object.classification],
        "permissions": {"read": list_names(&object.read), "deny": list_names(&object.deny)},
        "redact": encode_rules(&object.rules),
        "content": {
            "note": mark("note"), "card": mark("card"), "owner": {"email": mark("email")},
            "pins": [mark("pin0"), mark("pin1"), mark("pin2")],
            "crew": [{"phone": mark("phone0")}, {"phone": mark("phone1")}],
        },
    });
    members.as_object_mut().unwrap().extend(object.members.as_object().unwrap().clone());
    if let Some((member, target)) = &object.relation {
        let target = target.index(objects.len());
        members[*member] = json!([format!("{}@{}", IDS[objects[target].id_index], target + 1)]);
    }
    members.to_string()
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_denied_or_redacted_reaches_the_consumer(
        scope in generate_scope(),
        objects in vec(generate_object(), 1..7),
        limit in weighted(0.3, 0..4_usize),
        historical: bool,
    ) {
        let files: Vec<_> = (0..objects.len()).map(|it| (format!("n/Z{it}Z.json"), encode_object(&objects, it))).collect();
        let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let root = folder(&scope.encode_manifest(), &files);
        let project = Project::load(root.path().join("project"));
        prop_assume!(!project.as_ref().is_err_and(|error| error.to_string().contains("conflict-ambiguous")));
        let mut request = Request::new(Identity::Agent("bot".into()), "2026-07-01T00:00:00Z".parse().unwrap());
        (request.task, request.limit, request.historical) = (Some("west".into()), limit, historical);
        let bundle = project.unwrap().resolve(&request).unwrap();
        prop_assert_eq!(bundle.check(), []);

        // An author may name any id in these members of a readable object.
        let mut json: Value = serde_json::from_slice(&bundle.to_vec()).unwrap();
        for object in json["objects"].as_array_mut().unwrap() {
            let members = object.as_object_mut().unwrap();
            members.retain(|name, _| !["conflicts_with", "references", "supersedes"].contains(&name.as_str()));
        }
        let output = format!("{json}\n{}", bundle.to_markdown());
        for (index, object) in objects.iter().enumerate() {
            let rules = scope.rules.iter().flatten().chain(&object.rules);
            let mut forbidden: Vec<_> = rules.flat_map(|(path, _)| PATHS[*path].1).map(|name| format!("Z{index}Z-{name}")).collect();
            if !scope.can_read(object) {
                forbidden.push(format!("Z{index}Z"));
                forbidden.push(opencontext::Digest::of(files[index].1.as_bytes()).to_string());
            } else if historical && limit.is_none() && object.members["status"] == "approved" {
                prop_assert!(output.contains(&format!("Z{index}Z-note")), "object {} is missing", index);
            }
            if !objects.iter().any(|other| other.id_index == object.id_index && scope.can_read(other)) {
                forbidden.push(IDS[object.id_index].into());
            }
            for text in forbidden {
                prop_assert!(!output.contains(&text), "found {} in {}", text, output);
            }
        }
    }
}
