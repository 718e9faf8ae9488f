// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{DateTime, Text};

use super::{AnyApproval, AnyProposalState};

/// Edits that an agent has offered for review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProposalEntry {
    /// Its number.
    pub id: i32,
    /// The space that it would change, as `~owner/name`.
    pub space: Text,
    /// Its title.
    pub title: Text,
    /// The agent's reasons.
    pub rationale: Text,
    /// The approved commit that the agent started from.
    ///
    /// Its name in JSON is `baseRev`.
    pub base_rev: Text,
    /// The branch with the edits: `proposals/` and its number.
    pub branch: Text,
    /// Where it stands.
    pub state: AnyProposalState,
    /// Who or what let it be merged, once it is.
    pub approval: Option<AnyApproval>,
    /// The commit that merged it, once one has.
    ///
    /// Its name in JSON is `mergedRev`.
    pub merged_rev: Option<Text>,
    /// The agent that opened it.
    pub agent: Text,
    /// That agent's id for its run.
    ///
    /// Its name in JSON is `agentSession`.
    pub agent_session: Text,
    /// When it was opened.
    pub created: DateTime,
    /// When it was merged or rejected, once it is.
    pub resolved: Option<DateTime>,
}

impl ProposalEntry {
    /// A value with these members. The others start out absent, null or empty.
    #[expect(clippy::too_many_arguments)]
    pub fn new(
        id: i32,
        space: impl Into<Text>,
        title: impl Into<Text>,
        rationale: impl Into<Text>,
        base_rev: impl Into<Text>,
        branch: impl Into<Text>,
        state: AnyProposalState,
        agent: impl Into<Text>,
        agent_session: impl Into<Text>,
        created: DateTime,
    ) -> Self {
        Self {
            id,
            space: space.into(),
            title: title.into(),
            rationale: rationale.into(),
            base_rev: base_rev.into(),
            branch: branch.into(),
            state,
            approval: None,
            merged_rev: None,
            agent: agent.into(),
            agent_session: agent_session.into(),
            created,
            resolved: None,
        }
    }
}

impl KnownMembers for ProposalEntry {
    const NAMES: &'static [&'static str] = &[
        "id",
        "space",
        "title",
        "rationale",
        "baseRev",
        "branch",
        "state",
        "approval",
        "mergedRev",
        "agent",
        "agentSession",
        "created",
        "resolved",
    ];
}

impl DecodeObject for ProposalEntry {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut id = None;
        let mut space = None;
        let mut title = None;
        let mut rationale = None;
        let mut base_rev = None;
        let mut branch = None;
        let mut state = None;
        let mut approval = None;
        let mut merged_rev = None;
        let mut agent = None;
        let mut agent_session = None;
        let mut created = None;
        let mut resolved = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "id" => reader.fill(&member, &mut id)?,
                "space" => reader.fill(&member, &mut space)?,
                "title" => reader.fill(&member, &mut title)?,
                "rationale" => reader.fill(&member, &mut rationale)?,
                "baseRev" => reader.fill(&member, &mut base_rev)?,
                "branch" => reader.fill(&member, &mut branch)?,
                "state" => reader.fill(&member, &mut state)?,
                "approval" => reader.fill(&member, &mut approval)?,
                "mergedRev" => reader.fill(&member, &mut merged_rev)?,
                "agent" => reader.fill(&member, &mut agent)?,
                "agentSession" => reader.fill(&member, &mut agent_session)?,
                "created" => reader.fill(&member, &mut created)?,
                "resolved" => reader.fill(&member, &mut resolved)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            id: reader.require("id", id)?,
            space: reader.require("space", space)?,
            title: reader.require("title", title)?,
            rationale: reader.require("rationale", rationale)?,
            base_rev: reader.require("baseRev", base_rev)?,
            branch: reader.require("branch", branch)?,
            state: reader.require("state", state)?,
            approval: reader.require("approval", approval)?,
            merged_rev: reader.require("mergedRev", merged_rev)?,
            agent: reader.require("agent", agent)?,
            agent_session: reader.require("agentSession", agent_session)?,
            created: reader.require("created", created)?,
            resolved: reader.require("resolved", resolved)?,
        })
    }
}

trueform_core::impl_object!(ProposalEntry, object);

impl EncodeObject for ProposalEntry {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.member("space", &self.space)?;
        writer.member("title", &self.title)?;
        writer.member("rationale", &self.rationale)?;
        writer.member("baseRev", &self.base_rev)?;
        writer.member("branch", &self.branch)?;
        writer.member("state", &self.state)?;
        writer.member("approval", &self.approval)?;
        writer.member("mergedRev", &self.merged_rev)?;
        writer.member("agent", &self.agent)?;
        writer.member("agentSession", &self.agent_session)?;
        writer.member("created", &self.created)?;
        writer.member("resolved", &self.resolved)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("agent", &self.agent)?;
        writer.member("agentSession", &self.agent_session)?;
        writer.member("approval", &self.approval)?;
        writer.member("baseRev", &self.base_rev)?;
        writer.member("branch", &self.branch)?;
        writer.member("created", &self.created)?;
        writer.member("id", &self.id)?;
        writer.member("mergedRev", &self.merged_rev)?;
        writer.member("rationale", &self.rationale)?;
        writer.member("resolved", &self.resolved)?;
        writer.member("space", &self.space)?;
        writer.member("state", &self.state)?;
        writer.member("title", &self.title)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProposalEntry, super::SCHEMA, "/definitions/ProposalEntry");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProposalEntry:
    Self { id, space, title, rationale, base_rev, branch, state, approval, merged_rev, agent,
        agent_session, created, resolved },
}
