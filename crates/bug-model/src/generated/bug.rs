// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Finding, Map, Maybe, Record, Text};

use super::{
    Acceptance, Candidate, Confirmation, Handoff, HeldOutVariant, Home, Issue, Outcome, PassToPass,
    Rejection, ReproduceTry, Reproduction, RevertResult, SealedSet, SpecialCase, Stage, Triad,
    Verdict,
};

/// speccoder's record of one bug: what was reported, the tests that reproduce it, and the evidence
/// for its fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bug {
    /// Where in the project its documents are.
    pub home: Home,
    /// The planning unit that holds it. This may contain a slash, as in `bugs/login`.
    pub unit: Text,
    /// The id of its requirement.
    pub requirement: Text,
    /// The id of its task.
    pub task: Text,
    /// A few words that name it.
    pub title: Text,
    /// The report, as statements.
    pub triad: Triad,
    /// The step that it has reached.
    pub stage: Stage,
    /// The result so far. During a re-run this is still the old one.
    pub outcome: Outcome,
    /// The judgement of the fix. After a lapse an old one can remain.
    pub verdict: Option<Verdict>,
    /// Why it last stopped, such as `BUG-CANNOT-REPRODUCE`.
    pub code: Option<Text>,
    /// The tests of the expected statements, and those of the unchanged ones.
    pub reproductions: Vec<Reproduction>,
    /// Further tests, which whoever fixes it cannot see.
    pub held_out: Vec<HeldOutVariant>,
    /// The set that holds those tests.
    pub held_out_sealed: Option<SealedSet>,
    /// Why there are no held-out tests.
    pub held_out_reason: Maybe<Text>,
    /// The digest of the reproductions, for a person to confirm. It stays after they have.
    pub confirm_digest: Option<Text>,
    /// The person's approval of the reproductions.
    pub confirmation: Option<Confirmation>,
    /// The sets of reproductions that the person turned down.
    pub rejections: Vec<Rejection>,
    /// The origin of the tests that the fix must pass.
    pub acceptance: Option<Acceptance>,
    /// Existing tests that the fix must not break.
    pub pass_to_pass: Option<PassToPass>,
    /// What the reproductions did with the fix undone.
    pub revert: Option<RevertResult>,
    /// Fake fixes, made to see whether the tests can be cheated.
    pub special_case: Vec<SpecialCase>,
    /// The attempts at reproducing it.
    pub tries: Vec<ReproduceTry>,
    /// How many attempts are allowed. 0 acts as 1.
    pub max_tries: u64,
    /// The summary for a person, if reproducing stopped. An old one stays until a confirmation or
    /// the next stop.
    pub handoff: Option<Handoff>,
    /// The GitHub issue that reported it.
    pub issue: Option<Issue>,
    /// A fix from outside, if one was judged.
    pub candidate: Option<Candidate>,
    /// The commit that added it to the plan.
    pub recorded_commit: Option<Text>,
    /// The commit of the verdict, or of the regression test that was kept.
    pub commit: Option<Text>,
    /// The id of the latest run.
    pub run_id: Option<Text>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Bug {
    /// A value with these members. The others start out absent, null or empty.
    #[expect(clippy::too_many_arguments)]
    pub fn new(
        home: Home,
        unit: impl Into<Text>,
        requirement: impl Into<Text>,
        task: impl Into<Text>,
        title: impl Into<Text>,
        triad: Triad,
        stage: Stage,
        outcome: Outcome,
        max_tries: u64,
    ) -> Self {
        Self {
            home,
            unit: unit.into(),
            requirement: requirement.into(),
            task: task.into(),
            title: title.into(),
            triad,
            stage,
            outcome,
            verdict: None,
            code: None,
            reproductions: Vec::new(),
            held_out: Vec::new(),
            held_out_sealed: None,
            held_out_reason: Maybe::Absent,
            confirm_digest: None,
            confirmation: None,
            rejections: Vec::new(),
            acceptance: None,
            pass_to_pass: None,
            revert: None,
            special_case: Vec::new(),
            tries: Vec::new(),
            max_tries,
            handoff: None,
            issue: None,
            candidate: None,
            recorded_commit: None,
            commit: None,
            run_id: None,
            extra: Extra::new(),
        }
    }
}

impl Record for Bug {
    const FORMAT: &'static str = "bug";
    const SCHEMA: &'static str = super::SCHEMA;

    fn check(&self) -> Vec<Finding> {
        crate::rules::check(self)
    }
}

impl std::str::FromStr for Bug {
    type Err = trueform_core::Error;

    fn from_str(json: &str) -> Result<Self, Self::Err> {
        Self::from_slice(json.as_bytes())
    }
}

impl KnownMembers for Bug {
    const NAMES: &'static [&'static str] = &[
        "home",
        "unit",
        "requirement",
        "task",
        "title",
        "triad",
        "stage",
        "outcome",
        "verdict",
        "code",
        "reproductions",
        "held_out",
        "held_out_sealed",
        "held_out_reason",
        "confirm_digest",
        "confirmation",
        "rejections",
        "acceptance",
        "pass_to_pass",
        "revert",
        "special_case",
        "tries",
        "max_tries",
        "handoff",
        "issue",
        "candidate",
        "recorded_commit",
        "commit",
        "run_id",
    ];
}

impl DecodeObject for Bug {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut home = None;
        let mut unit = None;
        let mut requirement = None;
        let mut task = None;
        let mut title = None;
        let mut triad = None;
        let mut stage = None;
        let mut outcome = None;
        let mut verdict = None;
        let mut code = None;
        let mut reproductions = None;
        let mut held_out = None;
        let mut held_out_sealed = None;
        let mut held_out_reason = None;
        let mut confirm_digest = None;
        let mut confirmation = None;
        let mut rejections = None;
        let mut acceptance = None;
        let mut pass_to_pass = None;
        let mut revert = None;
        let mut special_case = None;
        let mut tries = None;
        let mut max_tries = None;
        let mut handoff = None;
        let mut issue = None;
        let mut candidate = None;
        let mut recorded_commit = None;
        let mut commit = None;
        let mut run_id = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "home" => reader.fill(&member, &mut home)?,
                "unit" => reader.fill(&member, &mut unit)?,
                "requirement" => reader.fill(&member, &mut requirement)?,
                "task" => reader.fill(&member, &mut task)?,
                "title" => reader.fill(&member, &mut title)?,
                "triad" => reader.fill(&member, &mut triad)?,
                "stage" => reader.fill(&member, &mut stage)?,
                "outcome" => reader.fill(&member, &mut outcome)?,
                "verdict" => reader.fill(&member, &mut verdict)?,
                "code" => reader.fill(&member, &mut code)?,
                "reproductions" => reader.fill(&member, &mut reproductions)?,
                "held_out" => reader.fill(&member, &mut held_out)?,
                "held_out_sealed" => reader.fill(&member, &mut held_out_sealed)?,
                "held_out_reason" => reader.fill(&member, &mut held_out_reason)?,
                "confirm_digest" => reader.fill(&member, &mut confirm_digest)?,
                "confirmation" => reader.fill(&member, &mut confirmation)?,
                "rejections" => reader.fill(&member, &mut rejections)?,
                "acceptance" => reader.fill(&member, &mut acceptance)?,
                "pass_to_pass" => reader.fill(&member, &mut pass_to_pass)?,
                "revert" => reader.fill(&member, &mut revert)?,
                "special_case" => reader.fill(&member, &mut special_case)?,
                "tries" => reader.fill(&member, &mut tries)?,
                "max_tries" => reader.fill(&member, &mut max_tries)?,
                "handoff" => reader.fill(&member, &mut handoff)?,
                "issue" => reader.fill(&member, &mut issue)?,
                "candidate" => reader.fill(&member, &mut candidate)?,
                "recorded_commit" => reader.fill(&member, &mut recorded_commit)?,
                "commit" => reader.fill(&member, &mut commit)?,
                "run_id" => reader.fill(&member, &mut run_id)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            home: reader.require("home", home)?,
            unit: reader.require("unit", unit)?,
            requirement: reader.require("requirement", requirement)?,
            task: reader.require("task", task)?,
            title: reader.require("title", title)?,
            triad: reader.require("triad", triad)?,
            stage: reader.require("stage", stage)?,
            outcome: reader.require("outcome", outcome)?,
            verdict: reader.require("verdict", verdict)?,
            code: reader.require("code", code)?,
            reproductions: reader.require("reproductions", reproductions)?,
            held_out: reader.require("held_out", held_out)?,
            held_out_sealed: reader.require("held_out_sealed", held_out_sealed)?,
            held_out_reason: held_out_reason.into(),
            confirm_digest: reader.require("confirm_digest", confirm_digest)?,
            confirmation: reader.require("confirmation", confirmation)?,
            rejections: reader.require("rejections", rejections)?,
            acceptance: reader.require("acceptance", acceptance)?,
            pass_to_pass: reader.require("pass_to_pass", pass_to_pass)?,
            revert: reader.require("revert", revert)?,
            special_case: reader.require("special_case", special_case)?,
            tries: reader.require("tries", tries)?,
            max_tries: reader.require("max_tries", max_tries)?,
            handoff: reader.require("handoff", handoff)?,
            issue: reader.require("issue", issue)?,
            candidate: reader.require("candidate", candidate)?,
            recorded_commit: reader.require("recorded_commit", recorded_commit)?,
            commit: reader.require("commit", commit)?,
            run_id: reader.require("run_id", run_id)?,
            extra,
        })
    }
}

trueform_core::impl_object!(Bug, object);

impl EncodeObject for Bug {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("home", &self.home)?;
        writer.member("unit", &self.unit)?;
        writer.member("requirement", &self.requirement)?;
        writer.member("task", &self.task)?;
        writer.member("title", &self.title)?;
        writer.member("triad", &self.triad)?;
        writer.member("stage", &self.stage)?;
        writer.member("outcome", &self.outcome)?;
        writer.member("verdict", &self.verdict)?;
        writer.member("code", &self.code)?;
        writer.member("reproductions", &self.reproductions)?;
        writer.member("held_out", &self.held_out)?;
        writer.member("held_out_sealed", &self.held_out_sealed)?;
        writer.maybe("held_out_reason", &self.held_out_reason)?;
        writer.member("confirm_digest", &self.confirm_digest)?;
        writer.member("confirmation", &self.confirmation)?;
        writer.member("rejections", &self.rejections)?;
        writer.member("acceptance", &self.acceptance)?;
        writer.member("pass_to_pass", &self.pass_to_pass)?;
        writer.member("revert", &self.revert)?;
        writer.member("special_case", &self.special_case)?;
        writer.member("tries", &self.tries)?;
        writer.member("max_tries", &self.max_tries)?;
        writer.member("handoff", &self.handoff)?;
        writer.member("issue", &self.issue)?;
        writer.member("candidate", &self.candidate)?;
        writer.member("recorded_commit", &self.recorded_commit)?;
        writer.member("commit", &self.commit)?;
        writer.member("run_id", &self.run_id)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("acceptance", &self.acceptance)?;
        writer.member("candidate", &self.candidate)?;
        writer.member("code", &self.code)?;
        writer.member("commit", &self.commit)?;
        writer.member("confirm_digest", &self.confirm_digest)?;
        writer.member("confirmation", &self.confirmation)?;
        writer.member("handoff", &self.handoff)?;
        writer.member("held_out", &self.held_out)?;
        writer.maybe("held_out_reason", &self.held_out_reason)?;
        writer.member("held_out_sealed", &self.held_out_sealed)?;
        writer.member("home", &self.home)?;
        writer.member("issue", &self.issue)?;
        writer.member("max_tries", &self.max_tries)?;
        writer.member("outcome", &self.outcome)?;
        writer.member("pass_to_pass", &self.pass_to_pass)?;
        writer.member("recorded_commit", &self.recorded_commit)?;
        writer.member("rejections", &self.rejections)?;
        writer.member("reproductions", &self.reproductions)?;
        writer.member("requirement", &self.requirement)?;
        writer.member("revert", &self.revert)?;
        writer.member("run_id", &self.run_id)?;
        writer.member("special_case", &self.special_case)?;
        writer.member("stage", &self.stage)?;
        writer.member("task", &self.task)?;
        writer.member("title", &self.title)?;
        writer.member("triad", &self.triad)?;
        writer.member("tries", &self.tries)?;
        writer.member("unit", &self.unit)?;
        writer.member("verdict", &self.verdict)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Bug, super::SCHEMA, "");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Bug:
    Self { home, unit, requirement, task, title, triad, stage, outcome, verdict, code,
        reproductions, held_out, held_out_sealed, held_out_reason, confirm_digest, confirmation,
        rejections, acceptance, pass_to_pass, revert, special_case, tries, max_tries, handoff,
        issue, candidate, recorded_commit, commit, run_id, extra },
}
