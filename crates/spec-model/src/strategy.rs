//! Readable objects that pass every rule, with the feature `proptest`.

use proptest::collection::vec;
use proptest::prelude::*;
use trueform_core::strategy::proptest;
use trueform_core::strategy::sample_text::{self, name, noun, phrase, prose};

use crate::{
    Approval, DateTime, Document, Project, Proposal, ProposalState, SearchHit, SearchResults,
    Space, Text,
};

fn revision() -> impl Strategy<Value = Text> {
    any::<[u8; 20]>().prop_map(|bytes| bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn time() -> impl Strategy<Value = DateTime> {
    sample_text::instant().prop_filter_map("before the year 0", |instant| instant.try_into().ok())
}

/// A space.
pub fn space() -> impl Strategy<Value = Space> {
    (name(), noun(), time(), revision()).prop_map(|(owner, name, created, approved_rev)| {
        let (owner, name) = (owner.to_lowercase(), name.replace(' ', "-"));
        let ref_ = format!("~{owner}/{name}").into();
        Space { owner: owner.into(), name: name.into(), ref_, created, approved_rev }
    })
}

/// A project with a few spaces.
pub fn project() -> impl Strategy<Value = Project> {
    (space(), vec(space(), 0..4)).prop_map(|(Space { owner, name, .. }, spaces)| Project {
        ref_: format!("~{owner}/+{name}").into(),
        owner,
        name,
        meta: false,
        spaces,
    })
}

/// An approved document.
pub fn document() -> impl Strategy<Value = Document> {
    let texts = (noun(), phrase(), phrase(), prose(6));
    (space(), texts, revision()).prop_map(|(space, (topic, title, summary, body), blob)| {
        let id = format!("specs/{}", topic.replace(' ', "-"));
        Document {
            space: space.ref_,
            path: format!("{id}.md").into(),
            id: id.into(),
            doc_id: None,
            rev: space.approved_rev,
            blob,
            pinned: false,
            markdown: format!("# {title}\n\n{body}\n").into(),
            title: title.into(),
            status: "approved".into(),
            section: "specs".into(),
            summary: summary.into(),
            type_: "spec".into(),
            supersedes: Text::default(),
            tags: vec![topic.into()],
            owners: vec![space.owner],
        }
    })
}

/// One hit of a search.
pub fn search_hit() -> impl Strategy<Value = SearchHit> {
    (document(), 1..100).prop_map(|(document, score): (_, i32)| {
        let Document { space, id, rev, path, title, section, summary, .. } = document;
        let (anchor, lang, score) = (Text::default(), "en".into(), score.into());
        SearchHit { space, id, rev, path, anchor, title, section, lang, score, snippet: summary }
    })
}

/// One page of a search.
pub fn search_results() -> impl Strategy<Value = SearchResults> {
    (vec(search_hit(), 0..5), 0..20, 1..1000).prop_map(|(hits, more, micros): (_, i32, i32)| {
        SearchResults { total: hits.len() as i32 + more, took: format!("{micros}µs").into(), hits }
    })
}

/// A proposal in any state.
pub fn proposal() -> impl Strategy<Value = Proposal> {
    let texts = (phrase(), prose(2), name());
    let ending = (any::<ProposalState>(), any::<Approval>(), revision());
    (1..1000, space(), texts, ending).prop_map(
        |(id, space, (title, rationale, agent), (state, approval, rev))| {
            let is_merged = state == ProposalState::Merged;
            let resolved = (state != ProposalState::Open).then(|| space.created.clone());
            Proposal {
                id,
                space: space.ref_,
                title: title.into(),
                rationale: rationale.into(),
                base_rev: space.approved_rev,
                branch: format!("proposals/{id}").into(),
                state,
                agent: agent.into(),
                agent_session: format!("run-{id}").into(),
                created: space.created,
                approval: is_merged.then_some(approval),
                merged_rev: is_merged.then_some(rev),
                resolved,
            }
        },
    )
}
