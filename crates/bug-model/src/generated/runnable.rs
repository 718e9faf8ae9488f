// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Runnable

use trueform_core::codec::{DecodeTagged, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Maybe, Text};

use super::{
    BatchVerdict, CodeComment, CommentAnchor, CommentOp, NewChoices, OracleOp, PlanFrom,
    PolicyList, Reading, RunMode, Through,
};

/// An action that speccoder can perform. Newer releases add more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a pattern cannot look inside a box")]
#[non_exhaustive]
pub enum Runnable {
    /// Runs a planning skill.
    Skill {
        /// The skill's name.
        name: Text,
        /// What to pass to it.
        arguments: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 0>,
    },
    /// Works on tasks.
    Run {
        /// The one task to work on, or none for all that are ready.
        task: Option<Text>,
        /// The agent to use in place of the configured one.
        agent: Maybe<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 1>,
    },
    /// Works on the ready tasks, then compares code and spec and adds tasks for the gaps.
    Converge {
        /// The members that the schema does not name.
        extra: Extra<Self, 2>,
    },
    /// Commits planning files.
    Commit {
        /// The files, from the repository's root.
        paths: Vec<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 3>,
    },
    /// Lets a waiting tool call go ahead.
    Approve {
        /// The task that waits.
        task: Text,
        /// The id of the call.
        call: Text,
        /// Binds the decision to the call as it was shown.
        digest: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 4>,
    },
    /// Refuses a waiting tool call, with a reason.
    Reject {
        /// The task that waits.
        task: Text,
        /// The id of the call.
        call: Text,
        /// Binds the decision to the call as it was shown.
        digest: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 5>,
    },
    /// Marks a task as done because a person says so.
    Accept {
        /// The task's id.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 6>,
    },
    /// Passes over a task, with a reason.
    Skip {
        /// The task's id.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 7>,
    },
    /// Leaves advice for later attempts at a task.
    Nudge {
        /// The task's id.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 8>,
    },
    /// Marks a manual step as taken.
    Done {
        /// The task's id.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 9>,
    },
    /// Leaves advice and tries a task again.
    Hint {
        /// The task's id.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 10>,
    },
    /// Declares the tests of a held attempt to be right.
    Rule {
        /// The task's id.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 11>,
    },
    /// Stores a review of requirements.
    Review {
        /// The requirements, or none for all that lack approval.
        ids: Vec<Text>,
        /// One of `approve`, `request`, `clear`, `answer`, `edit` and `edit-approve`.
        verdict: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 12>,
    },
    /// Comments on a GitHub issue that work on it has begun.
    IssueComment {
        /// The issue.
        issue: u64,
        /// Whether to assign it to the person too.
        assign: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 13>,
    },
    /// Records a small change.
    QuickChange {
        /// What is wanted.
        request: Text,
        /// The scenarios that show it to be done.
        checks: Vec<Text>,
        /// Whether to start on it at once.
        run: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 14>,
    },
    /// Commits the person's changes that were put aside for a run.
    KeepSetAside {
        /// The task of that run.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 15>,
    },
    /// Throws away the changes that were put aside for a run.
    DropSetAside {
        /// The task of that run.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 16>,
    },
    /// Commits what a run needs first, such as a lockfile.
    FixSetup {
        /// The members that the schema does not name.
        extra: Extra<Self, 17>,
    },
    /// Chooses the feature to work on.
    Feature {
        /// The members that the schema does not name.
        extra: Extra<Self, 18>,
    },
    /// Pushes the feature and makes or updates a draft pull request.
    PullRequest {
        /// The members that the schema does not name.
        extra: Extra<Self, 19>,
    },
    /// Records a bug.
    BugFix {
        /// The current behaviour.
        symptom: Text,
        /// The wanted behaviour, in one or more statements.
        expected: Vec<Text>,
        /// The behaviour to keep.
        unchanged: Vec<Text>,
        /// The number of the GitHub issue that reported it.
        issue: Option<u64>,
        /// Existing tests to use as reproductions, as `PATH::NAME`.
        tests: Vec<Text>,
        /// A fix to judge, as the path of a patch or as `pr:NUMBER`.
        candidate: Option<Text>,
        /// An existing bug of the spec format's own to carry on with.
        slug: Option<Text>,
        /// Whether to start reproducing at once.
        run: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 20>,
    },
    /// Approves or refuses a bug's reproductions.
    BugConfirm {
        /// The bug's key, `UNIT/TASK`.
        task: Text,
        /// Binds the decision to the reproductions as they were shown.
        digest: Text,
        /// Whether to refuse them.
        reject: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 21>,
    },
    /// Commits the tests of an already satisfied bug as regression tests.
    BugKeep {
        /// The bug's key, `UNIT/TASK`.
        task: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 22>,
    },
    /// Takes a bug's next step.
    BugRun {
        /// The bug's slug, if it has a folder of its own.
        slug: Option<Text>,
        /// Otherwise its key, `UNIT/TASK`.
        task: Option<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 23>,
    },
    /// Lets a waiting command go ahead, now and from now on.
    AllowAlways {
        /// The task that waits.
        task: Text,
        /// The id of the call.
        call: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 24>,
    },
    /// Allows all commands that start in a given way.
    WidenPolicy {
        /// The list to add to.
        key: PolicyList,
        /// The first two or more words of those commands.
        prefix: Vec<Text>,
        /// Binds the decision to the preview as it was shown.
        digest: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 25>,
    },
    /// Decides several waiting calls at once.
    DecideBatch {
        /// The id of the run that waits.
        run: Text,
        /// The decision.
        verdict: BatchVerdict,
        /// The ids of the calls to decide.
        calls: Vec<Text>,
        /// Binds the decision to the list as it was shown.
        digest: Text,
        /// Whether the run may ask as often again.
        resume_asking: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 26>,
    },
    /// Works on a requirement's tests during review.
    OracleTests {
        /// The requirement's id.
        req: Text,
        /// The operation.
        op: OracleOp,
        /// The test, for an operation on one.
        path: Option<Text>,
        /// The scenario, when choosing a reading.
        scenario: Option<Text>,
        /// The reading that is chosen.
        reading: Option<Reading>,
        /// The members that the schema does not name.
        extra: Extra<Self, 27>,
    },
    /// Ends the review with approval, and starts work.
    ApproveAndRun {
        /// Whether the run asks questions.
        mode: RunMode,
        /// The ids of the permissions that an unattended run has.
        grants: Vec<Text>,
        /// Binds the approval to the sheet as it was shown. Only a terminal may leave it out.
        sheet: Maybe<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 28>,
    },
    /// Changes the drafts of review comments.
    Comment {
        /// The operation.
        op: CommentOp,
        /// The place of a new comment.
        anchor: Option<CommentAnchor>,
        /// The draft, for an operation on one.
        id: Option<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 29>,
    },
    /// Submits drafts of comments for one round of revision.
    CommentsSend {
        /// The drafts, or none for all.
        ids: Vec<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 30>,
    },
    /// Restores the documents to before the last round of revision.
    RevisionUndo {
        /// The round that the person means.
        turn: Option<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 31>,
    },
    /// Passes comments on code to the next attempt at a task.
    CodeNudge {
        /// The task's id.
        task: Text,
        /// The comments, each on a line.
        comments: Vec<CodeComment>,
        /// The members that the schema does not name.
        extra: Extra<Self, 32>,
    },
    /// Has a story's acceptance tests written during an early task.
    AcceptanceAt {
        /// The feature's id.
        feature: Text,
        /// The story's id.
        story: Text,
        /// The task's id.
        task: Text,
        /// Whether to undo this choice.
        revoke: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 33>,
    },
    /// Installs speccoder's preset for Spec Kit.
    PresetAdd {
        /// Whether to replace one that is installed.
        update: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 34>,
    },
    /// Runs the planning skills in turn, until a person is needed.
    PlanThrough {
        /// Where to start.
        from: PlanFrom,
        /// Where to stop.
        through: Through,
        /// The members that the schema does not name.
        extra: Extra<Self, 35>,
    },
    /// Sets up a project.
    NewProject {
        /// Its folder.
        target: Text,
        /// The person's answers.
        choices: NewChoices,
        /// Binds the action to the plan as it was shown.
        plan_digest: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 36>,
    },
    /// Removes a project that speccoder set up.
    UndoNewProject {
        /// The commit that set it up.
        commit: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 37>,
    },
    /// Clones a repository with the person's own git.
    CloneRepository {
        /// The repository, as `OWNER/NAME`.
        repo: Text,
        /// The folder to clone into.
        target: Text,
        /// The members that the schema does not name.
        extra: Extra<Self, 38>,
    },
    /// Copies the sample project and replays its run.
    OpenSample {
        /// Whether to overwrite an earlier copy.
        fresh: bool,
        /// The members that the schema does not name.
        extra: Extra<Self, 39>,
    },
    /// Runs the tests of the sample project.
    SampleChecks {
        /// The members that the schema does not name.
        extra: Extra<Self, 40>,
    },
}

impl Runnable {
    /// The value of the member `kind`, which names the variant.
    pub const fn tag(&self) -> &'static str {
        match self {
            Self::Skill { .. } => "skill",
            Self::Run { .. } => "run",
            Self::Converge { .. } => "converge",
            Self::Commit { .. } => "commit",
            Self::Approve { .. } => "approve",
            Self::Reject { .. } => "reject",
            Self::Accept { .. } => "accept",
            Self::Skip { .. } => "skip",
            Self::Nudge { .. } => "nudge",
            Self::Done { .. } => "done",
            Self::Hint { .. } => "hint",
            Self::Rule { .. } => "rule",
            Self::Review { .. } => "review",
            Self::IssueComment { .. } => "issue_comment",
            Self::QuickChange { .. } => "quick_change",
            Self::KeepSetAside { .. } => "keep_set_aside",
            Self::DropSetAside { .. } => "drop_set_aside",
            Self::FixSetup { .. } => "fix_setup",
            Self::Feature { .. } => "feature",
            Self::PullRequest { .. } => "pull_request",
            Self::BugFix { .. } => "bug_fix",
            Self::BugConfirm { .. } => "bug_confirm",
            Self::BugKeep { .. } => "bug_keep",
            Self::BugRun { .. } => "bug_run",
            Self::AllowAlways { .. } => "allow_always",
            Self::WidenPolicy { .. } => "widen_policy",
            Self::DecideBatch { .. } => "decide_batch",
            Self::OracleTests { .. } => "oracle_tests",
            Self::ApproveAndRun { .. } => "approve_and_run",
            Self::Comment { .. } => "comment",
            Self::CommentsSend { .. } => "comments_send",
            Self::RevisionUndo { .. } => "revision_undo",
            Self::CodeNudge { .. } => "code_nudge",
            Self::AcceptanceAt { .. } => "acceptance_at",
            Self::PresetAdd { .. } => "preset_add",
            Self::PlanThrough { .. } => "plan_through",
            Self::NewProject { .. } => "new_project",
            Self::UndoNewProject { .. } => "undo_new_project",
            Self::CloneRepository { .. } => "clone_repository",
            Self::OpenSample { .. } => "open_sample",
            Self::SampleChecks { .. } => "sample_checks",
        }
    }
}

impl DecodeTagged for Runnable {
    const TAG: &'static str = "kind";
    const VARIANTS: &'static [&'static str] = &[
        "skill",
        "run",
        "converge",
        "commit",
        "approve",
        "reject",
        "accept",
        "skip",
        "nudge",
        "done",
        "hint",
        "rule",
        "review",
        "issue_comment",
        "quick_change",
        "keep_set_aside",
        "drop_set_aside",
        "fix_setup",
        "feature",
        "pull_request",
        "bug_fix",
        "bug_confirm",
        "bug_keep",
        "bug_run",
        "allow_always",
        "widen_policy",
        "decide_batch",
        "oracle_tests",
        "approve_and_run",
        "comment",
        "comments_send",
        "revision_undo",
        "code_nudge",
        "acceptance_at",
        "preset_add",
        "plan_through",
        "new_project",
        "undo_new_project",
        "clone_repository",
        "open_sample",
        "sample_checks",
    ];

    fn read<R: MemberReader>(variant: usize, reader: &mut R) -> Result<Self, R::Error> {
        match variant {
            0 => read_skill(reader),
            1 => read_run(reader),
            2 => read_converge(reader),
            3 => read_commit(reader),
            4 => read_approve(reader),
            5 => read_reject(reader),
            6 => read_accept(reader),
            7 => read_skip(reader),
            8 => read_nudge(reader),
            9 => read_done(reader),
            10 => read_hint(reader),
            11 => read_rule(reader),
            12 => read_review(reader),
            13 => read_issue_comment(reader),
            14 => read_quick_change(reader),
            15 => read_keep_set_aside(reader),
            16 => read_drop_set_aside(reader),
            17 => read_fix_setup(reader),
            18 => read_feature(reader),
            19 => read_pull_request(reader),
            20 => read_bug_fix(reader),
            21 => read_bug_confirm(reader),
            22 => read_bug_keep(reader),
            23 => read_bug_run(reader),
            24 => read_allow_always(reader),
            25 => read_widen_policy(reader),
            26 => read_decide_batch(reader),
            27 => read_oracle_tests(reader),
            28 => read_approve_and_run(reader),
            29 => read_comment(reader),
            30 => read_comments_send(reader),
            31 => read_revision_undo(reader),
            32 => read_code_nudge(reader),
            33 => read_acceptance_at(reader),
            34 => read_preset_add(reader),
            35 => read_plan_through(reader),
            36 => read_new_project(reader),
            37 => read_undo_new_project(reader),
            38 => read_clone_repository(reader),
            39 => read_open_sample(reader),
            _ => read_sample_checks(reader),
        }
    }
}

trueform_core::impl_object!(Runnable, tagged);

impl KnownMembers<0> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "name", "arguments"];
}

fn read_skill<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut name = None;
    let mut arguments = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "name" => reader.fill(&member, &mut name)?,
            "arguments" => reader.fill(&member, &mut arguments)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Skill {
        name: reader.require("name", name)?,
        arguments: reader.require("arguments", arguments)?,
        extra,
    })
}

impl KnownMembers<1> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task", "agent"];
}

fn read_run<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut agent = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            "agent" => reader.fill(&member, &mut agent)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Run { task: reader.require("task", task)?, agent: agent.into(), extra })
}

impl KnownMembers<2> for Runnable {
    const NAMES: &'static [&'static str] = &["kind"];
}

fn read_converge<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Converge { extra })
}

impl KnownMembers<3> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "paths"];
}

fn read_commit<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut paths = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "paths" => reader.fill(&member, &mut paths)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Commit { paths: reader.require("paths", paths)?, extra })
}

impl KnownMembers<4> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task", "call", "digest"];
}

fn read_approve<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut call = None;
    let mut digest = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            "call" => reader.fill(&member, &mut call)?,
            "digest" => reader.fill(&member, &mut digest)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Approve {
        task: reader.require("task", task)?,
        call: reader.require("call", call)?,
        digest: reader.require("digest", digest)?,
        extra,
    })
}

impl KnownMembers<5> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task", "call", "digest"];
}

fn read_reject<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut call = None;
    let mut digest = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            "call" => reader.fill(&member, &mut call)?,
            "digest" => reader.fill(&member, &mut digest)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Reject {
        task: reader.require("task", task)?,
        call: reader.require("call", call)?,
        digest: reader.require("digest", digest)?,
        extra,
    })
}

impl KnownMembers<6> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_accept<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Accept { task: reader.require("task", task)?, extra })
}

impl KnownMembers<7> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_skip<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Skip { task: reader.require("task", task)?, extra })
}

impl KnownMembers<8> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_nudge<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Nudge { task: reader.require("task", task)?, extra })
}

impl KnownMembers<9> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_done<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Done { task: reader.require("task", task)?, extra })
}

impl KnownMembers<10> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_hint<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Hint { task: reader.require("task", task)?, extra })
}

impl KnownMembers<11> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_rule<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Rule { task: reader.require("task", task)?, extra })
}

impl KnownMembers<12> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "ids", "verdict"];
}

fn read_review<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut ids = None;
    let mut verdict = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "ids" => reader.fill(&member, &mut ids)?,
            "verdict" => reader.fill(&member, &mut verdict)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Review {
        ids: reader.require("ids", ids)?,
        verdict: reader.require("verdict", verdict)?,
        extra,
    })
}

impl KnownMembers<13> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "issue", "assign"];
}

fn read_issue_comment<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut issue = None;
    let mut assign = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "issue" => reader.fill(&member, &mut issue)?,
            "assign" => reader.fill(&member, &mut assign)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::IssueComment {
        issue: reader.require("issue", issue)?,
        assign: reader.require("assign", assign)?,
        extra,
    })
}

impl KnownMembers<14> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "request", "checks", "run"];
}

fn read_quick_change<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut request = None;
    let mut checks = None;
    let mut run = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "request" => reader.fill(&member, &mut request)?,
            "checks" => reader.fill(&member, &mut checks)?,
            "run" => reader.fill(&member, &mut run)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::QuickChange {
        request: reader.require("request", request)?,
        checks: reader.require("checks", checks)?,
        run: reader.require("run", run)?,
        extra,
    })
}

impl KnownMembers<15> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_keep_set_aside<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::KeepSetAside { task: reader.require("task", task)?, extra })
}

impl KnownMembers<16> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_drop_set_aside<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::DropSetAside { task: reader.require("task", task)?, extra })
}

impl KnownMembers<17> for Runnable {
    const NAMES: &'static [&'static str] = &["kind"];
}

fn read_fix_setup<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::FixSetup { extra })
}

impl KnownMembers<18> for Runnable {
    const NAMES: &'static [&'static str] = &["kind"];
}

fn read_feature<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Feature { extra })
}

impl KnownMembers<19> for Runnable {
    const NAMES: &'static [&'static str] = &["kind"];
}

fn read_pull_request<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::PullRequest { extra })
}

impl KnownMembers<20> for Runnable {
    const NAMES: &'static [&'static str] =
        &["kind", "symptom", "expected", "unchanged", "issue", "tests", "candidate", "slug", "run"];
}

fn read_bug_fix<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut symptom = None;
    let mut expected = None;
    let mut unchanged = None;
    let mut issue = None;
    let mut tests = None;
    let mut candidate = None;
    let mut slug = None;
    let mut run = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "symptom" => reader.fill(&member, &mut symptom)?,
            "expected" => reader.fill(&member, &mut expected)?,
            "unchanged" => reader.fill(&member, &mut unchanged)?,
            "issue" => reader.fill(&member, &mut issue)?,
            "tests" => reader.fill(&member, &mut tests)?,
            "candidate" => reader.fill(&member, &mut candidate)?,
            "slug" => reader.fill(&member, &mut slug)?,
            "run" => reader.fill(&member, &mut run)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::BugFix {
        symptom: reader.require("symptom", symptom)?,
        expected: reader.require("expected", expected)?,
        unchanged: reader.require("unchanged", unchanged)?,
        issue: reader.require("issue", issue)?,
        tests: reader.require("tests", tests)?,
        candidate: reader.require("candidate", candidate)?,
        slug: reader.require("slug", slug)?,
        run: reader.require("run", run)?,
        extra,
    })
}

impl KnownMembers<21> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task", "digest", "reject"];
}

fn read_bug_confirm<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut digest = None;
    let mut reject = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            "digest" => reader.fill(&member, &mut digest)?,
            "reject" => reader.fill(&member, &mut reject)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::BugConfirm {
        task: reader.require("task", task)?,
        digest: reader.require("digest", digest)?,
        reject: reader.require("reject", reject)?,
        extra,
    })
}

impl KnownMembers<22> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task"];
}

fn read_bug_keep<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::BugKeep { task: reader.require("task", task)?, extra })
}

impl KnownMembers<23> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "slug", "task"];
}

fn read_bug_run<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut slug = None;
    let mut task = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "slug" => reader.fill(&member, &mut slug)?,
            "task" => reader.fill(&member, &mut task)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::BugRun {
        slug: reader.require("slug", slug)?,
        task: reader.require("task", task)?,
        extra,
    })
}

impl KnownMembers<24> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task", "call"];
}

fn read_allow_always<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut call = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            "call" => reader.fill(&member, &mut call)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::AllowAlways {
        task: reader.require("task", task)?,
        call: reader.require("call", call)?,
        extra,
    })
}

impl KnownMembers<25> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "key", "prefix", "digest"];
}

fn read_widen_policy<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut key = None;
    let mut prefix = None;
    let mut digest = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "key" => reader.fill(&member, &mut key)?,
            "prefix" => reader.fill(&member, &mut prefix)?,
            "digest" => reader.fill(&member, &mut digest)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::WidenPolicy {
        key: reader.require("key", key)?,
        prefix: reader.require("prefix", prefix)?,
        digest: reader.require("digest", digest)?,
        extra,
    })
}

impl KnownMembers<26> for Runnable {
    const NAMES: &'static [&'static str] =
        &["kind", "run", "verdict", "calls", "digest", "resume_asking"];
}

fn read_decide_batch<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut run = None;
    let mut verdict = None;
    let mut calls = None;
    let mut digest = None;
    let mut resume_asking = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "run" => reader.fill(&member, &mut run)?,
            "verdict" => reader.fill(&member, &mut verdict)?,
            "calls" => reader.fill(&member, &mut calls)?,
            "digest" => reader.fill(&member, &mut digest)?,
            "resume_asking" => reader.fill(&member, &mut resume_asking)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::DecideBatch {
        run: reader.require("run", run)?,
        verdict: reader.require("verdict", verdict)?,
        calls: reader.require("calls", calls)?,
        digest: reader.require("digest", digest)?,
        resume_asking: reader.require("resume_asking", resume_asking)?,
        extra,
    })
}

impl KnownMembers<27> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "req", "op", "path", "scenario", "reading"];
}

fn read_oracle_tests<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut req = None;
    let mut op = None;
    let mut path = None;
    let mut scenario = None;
    let mut reading = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "req" => reader.fill(&member, &mut req)?,
            "op" => reader.fill(&member, &mut op)?,
            "path" => reader.fill(&member, &mut path)?,
            "scenario" => reader.fill(&member, &mut scenario)?,
            "reading" => reader.fill(&member, &mut reading)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::OracleTests {
        req: reader.require("req", req)?,
        op: reader.require("op", op)?,
        path: reader.require("path", path)?,
        scenario: reader.require("scenario", scenario)?,
        reading: reader.require("reading", reading)?,
        extra,
    })
}

impl KnownMembers<28> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "mode", "grants", "sheet"];
}

fn read_approve_and_run<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut mode = None;
    let mut grants = None;
    let mut sheet = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "mode" => reader.fill(&member, &mut mode)?,
            "grants" => reader.fill(&member, &mut grants)?,
            "sheet" => reader.fill(&member, &mut sheet)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::ApproveAndRun {
        mode: reader.require("mode", mode)?,
        grants: reader.require("grants", grants)?,
        sheet: sheet.into(),
        extra,
    })
}

impl KnownMembers<29> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "op", "anchor", "id"];
}

fn read_comment<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut op = None;
    let mut anchor = None;
    let mut id = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "op" => reader.fill(&member, &mut op)?,
            "anchor" => reader.fill(&member, &mut anchor)?,
            "id" => reader.fill(&member, &mut id)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::Comment {
        op: reader.require("op", op)?,
        anchor: reader.require("anchor", anchor)?,
        id: reader.require("id", id)?,
        extra,
    })
}

impl KnownMembers<30> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "ids"];
}

fn read_comments_send<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut ids = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "ids" => reader.fill(&member, &mut ids)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::CommentsSend { ids: reader.require("ids", ids)?, extra })
}

impl KnownMembers<31> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "turn"];
}

fn read_revision_undo<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut turn = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "turn" => reader.fill(&member, &mut turn)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::RevisionUndo { turn: reader.require("turn", turn)?, extra })
}

impl KnownMembers<32> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "task", "comments"];
}

fn read_code_nudge<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut task = None;
    let mut comments = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "task" => reader.fill(&member, &mut task)?,
            "comments" => reader.fill(&member, &mut comments)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::CodeNudge {
        task: reader.require("task", task)?,
        comments: reader.require("comments", comments)?,
        extra,
    })
}

impl KnownMembers<33> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "feature", "story", "task", "revoke"];
}

fn read_acceptance_at<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut feature = None;
    let mut story = None;
    let mut task = None;
    let mut revoke = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "feature" => reader.fill(&member, &mut feature)?,
            "story" => reader.fill(&member, &mut story)?,
            "task" => reader.fill(&member, &mut task)?,
            "revoke" => reader.fill(&member, &mut revoke)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::AcceptanceAt {
        feature: reader.require("feature", feature)?,
        story: reader.require("story", story)?,
        task: reader.require("task", task)?,
        revoke: reader.require("revoke", revoke)?,
        extra,
    })
}

impl KnownMembers<34> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "update"];
}

fn read_preset_add<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut update = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "update" => reader.fill(&member, &mut update)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::PresetAdd { update: reader.require("update", update)?, extra })
}

impl KnownMembers<35> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "from", "through"];
}

fn read_plan_through<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut from = None;
    let mut through = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "from" => reader.fill(&member, &mut from)?,
            "through" => reader.fill(&member, &mut through)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::PlanThrough {
        from: reader.require("from", from)?,
        through: reader.require("through", through)?,
        extra,
    })
}

impl KnownMembers<36> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "target", "choices", "plan_digest"];
}

fn read_new_project<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut target = None;
    let mut choices = None;
    let mut plan_digest = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "target" => reader.fill(&member, &mut target)?,
            "choices" => reader.fill(&member, &mut choices)?,
            "plan_digest" => reader.fill(&member, &mut plan_digest)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::NewProject {
        target: reader.require("target", target)?,
        choices: reader.require("choices", choices)?,
        plan_digest: reader.require("plan_digest", plan_digest)?,
        extra,
    })
}

impl KnownMembers<37> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "commit"];
}

fn read_undo_new_project<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut commit = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "commit" => reader.fill(&member, &mut commit)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::UndoNewProject { commit: reader.require("commit", commit)?, extra })
}

impl KnownMembers<38> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "repo", "target"];
}

fn read_clone_repository<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut repo = None;
    let mut target = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "repo" => reader.fill(&member, &mut repo)?,
            "target" => reader.fill(&member, &mut target)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::CloneRepository {
        repo: reader.require("repo", repo)?,
        target: reader.require("target", target)?,
        extra,
    })
}

impl KnownMembers<39> for Runnable {
    const NAMES: &'static [&'static str] = &["kind", "fresh"];
}

fn read_open_sample<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut fresh = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "fresh" => reader.fill(&member, &mut fresh)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::OpenSample { fresh: reader.require("fresh", fresh)?, extra })
}

impl KnownMembers<40> for Runnable {
    const NAMES: &'static [&'static str] = &["kind"];
}

fn read_sample_checks<R: MemberReader>(reader: &mut R) -> Result<Runnable, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Runnable::SampleChecks { extra })
}

impl EncodeObject for Runnable {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Skill { name, arguments, .. } => {
                writer.member("kind", "skill")?;
                writer.member("name", name)?;
                writer.member("arguments", arguments)
            }
            Self::Run { task, agent, .. } => {
                writer.member("kind", "run")?;
                writer.member("task", task)?;
                writer.maybe("agent", agent)
            }
            Self::Converge { .. } => writer.member("kind", "converge"),
            Self::Commit { paths, .. } => {
                writer.member("kind", "commit")?;
                writer.member("paths", paths)
            }
            Self::Approve { task, call, digest, .. } => {
                writer.member("kind", "approve")?;
                writer.member("task", task)?;
                writer.member("call", call)?;
                writer.member("digest", digest)
            }
            Self::Reject { task, call, digest, .. } => {
                writer.member("kind", "reject")?;
                writer.member("task", task)?;
                writer.member("call", call)?;
                writer.member("digest", digest)
            }
            Self::Accept { task, .. } => {
                writer.member("kind", "accept")?;
                writer.member("task", task)
            }
            Self::Skip { task, .. } => {
                writer.member("kind", "skip")?;
                writer.member("task", task)
            }
            Self::Nudge { task, .. } => {
                writer.member("kind", "nudge")?;
                writer.member("task", task)
            }
            Self::Done { task, .. } => {
                writer.member("kind", "done")?;
                writer.member("task", task)
            }
            Self::Hint { task, .. } => {
                writer.member("kind", "hint")?;
                writer.member("task", task)
            }
            Self::Rule { task, .. } => {
                writer.member("kind", "rule")?;
                writer.member("task", task)
            }
            Self::Review { ids, verdict, .. } => {
                writer.member("kind", "review")?;
                writer.member("ids", ids)?;
                writer.member("verdict", verdict)
            }
            Self::IssueComment { issue, assign, .. } => {
                writer.member("kind", "issue_comment")?;
                writer.member("issue", issue)?;
                writer.member("assign", assign)
            }
            Self::QuickChange { request, checks, run, .. } => {
                writer.member("kind", "quick_change")?;
                writer.member("request", request)?;
                writer.member("checks", checks)?;
                writer.member("run", run)
            }
            Self::KeepSetAside { task, .. } => {
                writer.member("kind", "keep_set_aside")?;
                writer.member("task", task)
            }
            Self::DropSetAside { task, .. } => {
                writer.member("kind", "drop_set_aside")?;
                writer.member("task", task)
            }
            Self::FixSetup { .. } => writer.member("kind", "fix_setup"),
            Self::Feature { .. } => writer.member("kind", "feature"),
            Self::PullRequest { .. } => writer.member("kind", "pull_request"),
            Self::BugFix {
                symptom,
                expected,
                unchanged,
                issue,
                tests,
                candidate,
                slug,
                run,
                ..
            } => {
                writer.member("kind", "bug_fix")?;
                writer.member("symptom", symptom)?;
                writer.member("expected", expected)?;
                writer.member("unchanged", unchanged)?;
                writer.member("issue", issue)?;
                writer.member("tests", tests)?;
                writer.member("candidate", candidate)?;
                writer.member("slug", slug)?;
                writer.member("run", run)
            }
            Self::BugConfirm { task, digest, reject, .. } => {
                writer.member("kind", "bug_confirm")?;
                writer.member("task", task)?;
                writer.member("digest", digest)?;
                writer.member("reject", reject)
            }
            Self::BugKeep { task, .. } => {
                writer.member("kind", "bug_keep")?;
                writer.member("task", task)
            }
            Self::BugRun { slug, task, .. } => {
                writer.member("kind", "bug_run")?;
                writer.member("slug", slug)?;
                writer.member("task", task)
            }
            Self::AllowAlways { task, call, .. } => {
                writer.member("kind", "allow_always")?;
                writer.member("task", task)?;
                writer.member("call", call)
            }
            Self::WidenPolicy { key, prefix, digest, .. } => {
                writer.member("kind", "widen_policy")?;
                writer.member("key", key)?;
                writer.member("prefix", prefix)?;
                writer.member("digest", digest)
            }
            Self::DecideBatch { run, verdict, calls, digest, resume_asking, .. } => {
                writer.member("kind", "decide_batch")?;
                writer.member("run", run)?;
                writer.member("verdict", verdict)?;
                writer.member("calls", calls)?;
                writer.member("digest", digest)?;
                writer.member("resume_asking", resume_asking)
            }
            Self::OracleTests { req, op, path, scenario, reading, .. } => {
                writer.member("kind", "oracle_tests")?;
                writer.member("req", req)?;
                writer.member("op", op)?;
                writer.member("path", path)?;
                writer.member("scenario", scenario)?;
                writer.member("reading", reading)
            }
            Self::ApproveAndRun { mode, grants, sheet, .. } => {
                writer.member("kind", "approve_and_run")?;
                writer.member("mode", mode)?;
                writer.member("grants", grants)?;
                writer.maybe("sheet", sheet)
            }
            Self::Comment { op, anchor, id, .. } => {
                writer.member("kind", "comment")?;
                writer.member("op", op)?;
                writer.member("anchor", anchor)?;
                writer.member("id", id)
            }
            Self::CommentsSend { ids, .. } => {
                writer.member("kind", "comments_send")?;
                writer.member("ids", ids)
            }
            Self::RevisionUndo { turn, .. } => {
                writer.member("kind", "revision_undo")?;
                writer.member("turn", turn)
            }
            Self::CodeNudge { task, comments, .. } => {
                writer.member("kind", "code_nudge")?;
                writer.member("task", task)?;
                writer.member("comments", comments)
            }
            Self::AcceptanceAt { feature, story, task, revoke, .. } => {
                writer.member("kind", "acceptance_at")?;
                writer.member("feature", feature)?;
                writer.member("story", story)?;
                writer.member("task", task)?;
                writer.member("revoke", revoke)
            }
            Self::PresetAdd { update, .. } => {
                writer.member("kind", "preset_add")?;
                writer.member("update", update)
            }
            Self::PlanThrough { from, through, .. } => {
                writer.member("kind", "plan_through")?;
                writer.member("from", from)?;
                writer.member("through", through)
            }
            Self::NewProject { target, choices, plan_digest, .. } => {
                writer.member("kind", "new_project")?;
                writer.member("target", target)?;
                writer.member("choices", choices)?;
                writer.member("plan_digest", plan_digest)
            }
            Self::UndoNewProject { commit, .. } => {
                writer.member("kind", "undo_new_project")?;
                writer.member("commit", commit)
            }
            Self::CloneRepository { repo, target, .. } => {
                writer.member("kind", "clone_repository")?;
                writer.member("repo", repo)?;
                writer.member("target", target)
            }
            Self::OpenSample { fresh, .. } => {
                writer.member("kind", "open_sample")?;
                writer.member("fresh", fresh)
            }
            Self::SampleChecks { .. } => writer.member("kind", "sample_checks"),
        }
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Skill { name, arguments, .. } => {
                writer.member("arguments", arguments)?;
                writer.member("kind", "skill")?;
                writer.member("name", name)
            }
            Self::Run { task, agent, .. } => {
                writer.maybe("agent", agent)?;
                writer.member("kind", "run")?;
                writer.member("task", task)
            }
            Self::Converge { .. } => writer.member("kind", "converge"),
            Self::Commit { paths, .. } => {
                writer.member("kind", "commit")?;
                writer.member("paths", paths)
            }
            Self::Approve { task, call, digest, .. } => {
                writer.member("call", call)?;
                writer.member("digest", digest)?;
                writer.member("kind", "approve")?;
                writer.member("task", task)
            }
            Self::Reject { task, call, digest, .. } => {
                writer.member("call", call)?;
                writer.member("digest", digest)?;
                writer.member("kind", "reject")?;
                writer.member("task", task)
            }
            Self::Accept { task, .. } => {
                writer.member("kind", "accept")?;
                writer.member("task", task)
            }
            Self::Skip { task, .. } => {
                writer.member("kind", "skip")?;
                writer.member("task", task)
            }
            Self::Nudge { task, .. } => {
                writer.member("kind", "nudge")?;
                writer.member("task", task)
            }
            Self::Done { task, .. } => {
                writer.member("kind", "done")?;
                writer.member("task", task)
            }
            Self::Hint { task, .. } => {
                writer.member("kind", "hint")?;
                writer.member("task", task)
            }
            Self::Rule { task, .. } => {
                writer.member("kind", "rule")?;
                writer.member("task", task)
            }
            Self::Review { ids, verdict, .. } => {
                writer.member("ids", ids)?;
                writer.member("kind", "review")?;
                writer.member("verdict", verdict)
            }
            Self::IssueComment { issue, assign, .. } => {
                writer.member("assign", assign)?;
                writer.member("issue", issue)?;
                writer.member("kind", "issue_comment")
            }
            Self::QuickChange { request, checks, run, .. } => {
                writer.member("checks", checks)?;
                writer.member("kind", "quick_change")?;
                writer.member("request", request)?;
                writer.member("run", run)
            }
            Self::KeepSetAside { task, .. } => {
                writer.member("kind", "keep_set_aside")?;
                writer.member("task", task)
            }
            Self::DropSetAside { task, .. } => {
                writer.member("kind", "drop_set_aside")?;
                writer.member("task", task)
            }
            Self::FixSetup { .. } => writer.member("kind", "fix_setup"),
            Self::Feature { .. } => writer.member("kind", "feature"),
            Self::PullRequest { .. } => writer.member("kind", "pull_request"),
            Self::BugFix {
                symptom,
                expected,
                unchanged,
                issue,
                tests,
                candidate,
                slug,
                run,
                ..
            } => {
                writer.member("candidate", candidate)?;
                writer.member("expected", expected)?;
                writer.member("issue", issue)?;
                writer.member("kind", "bug_fix")?;
                writer.member("run", run)?;
                writer.member("slug", slug)?;
                writer.member("symptom", symptom)?;
                writer.member("tests", tests)?;
                writer.member("unchanged", unchanged)
            }
            Self::BugConfirm { task, digest, reject, .. } => {
                writer.member("digest", digest)?;
                writer.member("kind", "bug_confirm")?;
                writer.member("reject", reject)?;
                writer.member("task", task)
            }
            Self::BugKeep { task, .. } => {
                writer.member("kind", "bug_keep")?;
                writer.member("task", task)
            }
            Self::BugRun { slug, task, .. } => {
                writer.member("kind", "bug_run")?;
                writer.member("slug", slug)?;
                writer.member("task", task)
            }
            Self::AllowAlways { task, call, .. } => {
                writer.member("call", call)?;
                writer.member("kind", "allow_always")?;
                writer.member("task", task)
            }
            Self::WidenPolicy { key, prefix, digest, .. } => {
                writer.member("digest", digest)?;
                writer.member("key", key)?;
                writer.member("kind", "widen_policy")?;
                writer.member("prefix", prefix)
            }
            Self::DecideBatch { run, verdict, calls, digest, resume_asking, .. } => {
                writer.member("calls", calls)?;
                writer.member("digest", digest)?;
                writer.member("kind", "decide_batch")?;
                writer.member("resume_asking", resume_asking)?;
                writer.member("run", run)?;
                writer.member("verdict", verdict)
            }
            Self::OracleTests { req, op, path, scenario, reading, .. } => {
                writer.member("kind", "oracle_tests")?;
                writer.member("op", op)?;
                writer.member("path", path)?;
                writer.member("reading", reading)?;
                writer.member("req", req)?;
                writer.member("scenario", scenario)
            }
            Self::ApproveAndRun { mode, grants, sheet, .. } => {
                writer.member("grants", grants)?;
                writer.member("kind", "approve_and_run")?;
                writer.member("mode", mode)?;
                writer.maybe("sheet", sheet)
            }
            Self::Comment { op, anchor, id, .. } => {
                writer.member("anchor", anchor)?;
                writer.member("id", id)?;
                writer.member("kind", "comment")?;
                writer.member("op", op)
            }
            Self::CommentsSend { ids, .. } => {
                writer.member("ids", ids)?;
                writer.member("kind", "comments_send")
            }
            Self::RevisionUndo { turn, .. } => {
                writer.member("kind", "revision_undo")?;
                writer.member("turn", turn)
            }
            Self::CodeNudge { task, comments, .. } => {
                writer.member("comments", comments)?;
                writer.member("kind", "code_nudge")?;
                writer.member("task", task)
            }
            Self::AcceptanceAt { feature, story, task, revoke, .. } => {
                writer.member("feature", feature)?;
                writer.member("kind", "acceptance_at")?;
                writer.member("revoke", revoke)?;
                writer.member("story", story)?;
                writer.member("task", task)
            }
            Self::PresetAdd { update, .. } => {
                writer.member("kind", "preset_add")?;
                writer.member("update", update)
            }
            Self::PlanThrough { from, through, .. } => {
                writer.member("from", from)?;
                writer.member("kind", "plan_through")?;
                writer.member("through", through)
            }
            Self::NewProject { target, choices, plan_digest, .. } => {
                writer.member("choices", choices)?;
                writer.member("kind", "new_project")?;
                writer.member("plan_digest", plan_digest)?;
                writer.member("target", target)
            }
            Self::UndoNewProject { commit, .. } => {
                writer.member("commit", commit)?;
                writer.member("kind", "undo_new_project")
            }
            Self::CloneRepository { repo, target, .. } => {
                writer.member("kind", "clone_repository")?;
                writer.member("repo", repo)?;
                writer.member("target", target)
            }
            Self::OpenSample { fresh, .. } => {
                writer.member("fresh", fresh)?;
                writer.member("kind", "open_sample")
            }
            Self::SampleChecks { .. } => writer.member("kind", "sample_checks"),
        }
    }

    fn extra(&self) -> Option<&Map> {
        match self {
            Self::Skill { extra, .. } => Some(extra),
            Self::Run { extra, .. } => Some(extra),
            Self::Converge { extra } => Some(extra),
            Self::Commit { extra, .. } => Some(extra),
            Self::Approve { extra, .. } => Some(extra),
            Self::Reject { extra, .. } => Some(extra),
            Self::Accept { extra, .. } => Some(extra),
            Self::Skip { extra, .. } => Some(extra),
            Self::Nudge { extra, .. } => Some(extra),
            Self::Done { extra, .. } => Some(extra),
            Self::Hint { extra, .. } => Some(extra),
            Self::Rule { extra, .. } => Some(extra),
            Self::Review { extra, .. } => Some(extra),
            Self::IssueComment { extra, .. } => Some(extra),
            Self::QuickChange { extra, .. } => Some(extra),
            Self::KeepSetAside { extra, .. } => Some(extra),
            Self::DropSetAside { extra, .. } => Some(extra),
            Self::FixSetup { extra } => Some(extra),
            Self::Feature { extra } => Some(extra),
            Self::PullRequest { extra } => Some(extra),
            Self::BugFix { extra, .. } => Some(extra),
            Self::BugConfirm { extra, .. } => Some(extra),
            Self::BugKeep { extra, .. } => Some(extra),
            Self::BugRun { extra, .. } => Some(extra),
            Self::AllowAlways { extra, .. } => Some(extra),
            Self::WidenPolicy { extra, .. } => Some(extra),
            Self::DecideBatch { extra, .. } => Some(extra),
            Self::OracleTests { extra, .. } => Some(extra),
            Self::ApproveAndRun { extra, .. } => Some(extra),
            Self::Comment { extra, .. } => Some(extra),
            Self::CommentsSend { extra, .. } => Some(extra),
            Self::RevisionUndo { extra, .. } => Some(extra),
            Self::CodeNudge { extra, .. } => Some(extra),
            Self::AcceptanceAt { extra, .. } => Some(extra),
            Self::PresetAdd { extra, .. } => Some(extra),
            Self::PlanThrough { extra, .. } => Some(extra),
            Self::NewProject { extra, .. } => Some(extra),
            Self::UndoNewProject { extra, .. } => Some(extra),
            Self::CloneRepository { extra, .. } => Some(extra),
            Self::OpenSample { extra, .. } => Some(extra),
            Self::SampleChecks { extra } => Some(extra),
        }
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Runnable, super::SCHEMA, "/$defs/Runnable");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Runnable:
    Self::Skill { name, arguments, extra },
    Self::Run { task, agent, extra },
    Self::Converge { extra },
    Self::Commit { paths, extra },
    Self::Approve { task, call, digest, extra },
    Self::Reject { task, call, digest, extra },
    Self::Accept { task, extra },
    Self::Skip { task, extra },
    Self::Nudge { task, extra },
    Self::Done { task, extra },
    Self::Hint { task, extra },
    Self::Rule { task, extra },
    Self::Review { ids, verdict, extra },
    Self::IssueComment { issue, assign, extra },
    Self::QuickChange { request, checks, run, extra },
    Self::KeepSetAside { task, extra },
    Self::DropSetAside { task, extra },
    Self::FixSetup { extra },
    Self::Feature { extra },
    Self::PullRequest { extra },
    Self::BugFix { symptom, expected, unchanged, issue, tests, candidate, slug, run, extra },
    Self::BugConfirm { task, digest, reject, extra },
    Self::BugKeep { task, extra },
    Self::BugRun { slug, task, extra },
    Self::AllowAlways { task, call, extra },
    Self::WidenPolicy { key, prefix, digest, extra },
    Self::DecideBatch { run, verdict, calls, digest, resume_asking, extra },
    Self::OracleTests { req, op, path, scenario, reading, extra },
    Self::ApproveAndRun { mode, grants, sheet, extra },
    Self::Comment { op, anchor, id, extra },
    Self::CommentsSend { ids, extra },
    Self::RevisionUndo { turn, extra },
    Self::CodeNudge { task, comments, extra },
    Self::AcceptanceAt { feature, story, task, revoke, extra },
    Self::PresetAdd { update, extra },
    Self::PlanThrough { from, through, extra },
    Self::NewProject { target, choices, plan_digest, extra },
    Self::UndoNewProject { commit, extra },
    Self::CloneRepository { repo, target, extra },
    Self::OpenSample { fresh, extra },
    Self::SampleChecks { extra },
}
