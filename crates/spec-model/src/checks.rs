//! Applies the rules to one object.
//!
//! Fields are looked up by name, so that the rules also serve a response to any query, which may
//! have only some fields, and each under several aliases.

use std::collections::HashSet;

use trueform_core::codec::{self, FromText};
use trueform_core::message::quote;

use crate::addresses::id_from_path;
use crate::references::parse_name;
use crate::rules::{
    ALIAS, BRANCH, DOCUMENT_ID, INCOMPLETE_PROPOSAL, OBJECT_NAME, PROPOSAL_STATE, REFERENCE, TOTAL,
};
use crate::{
    Finding, ProjectRef, ProposalState, Record, Revision, Rule, SpaceRef, Value, Violation,
    parse_duration,
};

pub(crate) fn check<T: Record>(record: &T) -> Vec<Finding> {
    let whole: Value = codec::convert(record).unwrap_or_default();
    let check = |type_name, at: &str, value: &Value| {
        let members = value.as_object().into_iter().flatten();
        let members = members.map(|(key, value)| Member { field: key, key, value });
        Object::new(at, members.collect()).check(type_name)
    };
    let mut findings = check(T::FORMAT, "", &whole);
    for (list, type_name) in [("spaces", "Space"), ("hits", "SearchHit")] {
        for (index, item) in whole[list].as_array().unwrap_or_default().iter().enumerate() {
            findings.extend(check(type_name, &format!("/{list}/{index}"), item));
        }
    }
    findings
}

#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    /// Its name in the schema.
    pub(crate) field: &'a str,
    /// Its name in the object. No GraphQL name needs an escape in a pointer.
    pub(crate) key: &'a str,
    pub(crate) value: &'a Value,
}

pub(crate) struct Object<'a> {
    at: &'a str,
    members: Vec<Member<'a>>,
    findings: Vec<Finding>,
    /// The keys that have a finding. Each key gets at most one.
    faulty: HashSet<&'a str>,
}

impl<'a> Object<'a> {
    pub(crate) fn new(at: &'a str, members: Vec<Member<'a>>) -> Self {
        Self { at, members, findings: Vec::new(), faulty: HashSet::new() }
    }

    /// A rule that needs a field which is not there is passed over.
    pub(crate) fn check(mut self, type_name: &str) -> Vec<Finding> {
        match type_name {
            "Space" => {
                self.reference::<SpaceRef>("");
                self.parse("approvedRev", Revision::from_text);
            }
            "Project" => _ = self.reference::<ProjectRef>("+"),
            "Document" => {
                self.parse("space", SpaceRef::from_text);
                self.parse("rev", Revision::from_text);
                self.parse("blob", object_name);
                self.document_id();
            }
            "SearchResults" => {
                self.total();
                self.parse("took", parse_duration);
            }
            "SearchHit" => self.parse("rev", Revision::from_text),
            "Proposal" => {
                self.parse("space", SpaceRef::from_text);
                self.state();
                self.branch();
                self.parse("baseRev", object_name);
                self.parse("mergedRev", object_name);
            }
            _ => {}
        }
        self.findings
    }

    fn reference<Ref: FromText>(&mut self, sigil: &str) -> Option<()> {
        self.parse("owner", parse_name);
        self.parse("name", parse_name);
        self.parse("ref", Ref::from_text);
        let [owner, name] = ["owner", "name"].map(|field| self.agreed_value(field)?.as_str());
        self.expect(REFERENCE, "ref", &format!("~{}/{sigil}{}", owner?, name?), None);
        Some(())
    }

    fn document_id(&mut self) -> Option<()> {
        let [claimed, path] = ["docId", "path"].map(|field| self.agreed_value(field));
        self.expect(DOCUMENT_ID, "id", id_from_path(path?.as_str()?), claimed?.as_str());
        Some(())
    }

    fn total(&mut self) -> Option<()> {
        let pages = self.members.iter().filter(|member| member.field == "hits");
        let hits = pages.filter_map(|page| Some(page.value.as_array()?.len())).max()?;
        self.each("total", |total| {
            let total = total.as_i64().filter(|total| *total < hits as i64)?;
            Some(TOTAL.at("", format!("found {total}, but this page alone has {hits}")))
        });
        Some(())
    }

    fn branch(&mut self) -> Option<()> {
        let id = self.agreed_value("id")?.as_i64()?;
        self.expect(BRANCH, "branch", &format!("proposals/{id}"), None);
        Some(())
    }

    fn state(&mut self) -> Option<()> {
        let state = self.agreed_value("state")?.as_str()?;
        let known: ProposalState = state.parse().ok()?;
        let (is_merged, is_open) = (known == ProposalState::Merged, known == ProposalState::Open);
        for (field, is_due) in
            [("approval", is_merged), ("mergedRev", is_merged), ("resolved", !is_open)]
        {
            self.each(field, |value| match (value.is_null(), is_due) {
                (true, true) => {
                    Some(INCOMPLETE_PROPOSAL.at("", format!("found null, but it is {state}")))
                }
                (false, false) => Some(
                    PROPOSAL_STATE.at("", format!("found a value, expected null as it is {state}")),
                ),
                _ => None,
            });
        }
        Some(())
    }

    /// Judges `field` under each of its aliases.
    fn each(&mut self, field: &str, judge: impl Fn(&Value) -> Option<Finding>) {
        for member in self.members.iter().filter(|member| member.field == field) {
            if let Some(finding) = judge(member.value).filter(|_| self.faulty.insert(member.key)) {
                self.findings.push(finding.under(&format!("{}/{}", self.at, member.key)));
            }
        }
    }

    fn parse<T>(&mut self, field: &str, parse: fn(&str) -> Result<T, Violation>) {
        self.each(field, |value| Some(parse(value.as_str()?).err()?.into()));
    }

    fn expect(&mut self, rule: Rule, field: &str, expected: &str, or: Option<&str>) {
        self.each(field, |value| {
            let found = value.as_str().filter(|found| *found != expected && Some(*found) != or)?;
            Some(rule.at("", format!("found {}, expected {}", quote(found), quote(expected))))
        });
    }

    /// The value of a field that others are judged by. Its aliases must agree, which spares us
    /// trying every combination of them.
    fn agreed_value(&mut self, field: &str) -> Option<&'a Value> {
        let is_sound = |one: &&Member<'a>| one.field == field && !self.faulty.contains(one.key);
        let Member { key, value: first, .. } = *self.members.iter().find(is_sound)?;
        self.each(field, |value| {
            (value != first)
                .then(|| ALIAS.at("", format!("found another value than in {}", quote(key))))
        });
        Some(first)
    }
}

fn object_name(text: &str) -> Result<Revision, Violation> {
    Revision::from_text(text).map_err(|refusal| Violation::new(&OBJECT_NAME, refusal.message()))
}
