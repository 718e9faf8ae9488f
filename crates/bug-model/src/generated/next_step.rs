// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/NextStep

use trueform_core::codec::{DecodeTagged, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Maybe, Text};

use super::{Runnable, View};

/// A suggestion of what to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextStep {
    /// A command line, with `"…"` where words are to be filled in. It can hold a reporter's words
    /// unescaped, so never give it to a shell.
    pub command: Text,
    /// What it is good for.
    pub why: Text,
    /// The member `how`, and the members that depend on it.
    pub how: How,
}

/// The part of a [`NextStep`] that its `how` selects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a pattern cannot look inside a box")]
#[non_exhaustive]
pub enum How {
    /// An action of speccoder's own.
    Perform {
        /// The action.
        run: Runnable,
        /// The prompt for any words that it needs.
        input: Option<Text>,
        /// Those words, if the command has them.
        text: Option<Text>,
        /// A question to ask first, because the action is public or final.
        confirm: Option<Text>,
        /// The feature to act on, if not the current one.
        feature: Option<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 0>,
    },
    /// A screen of speccoder's.
    View {
        /// The screen.
        view: View,
        /// What to show on it, such as a code or a task.
        subject: Option<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 1>,
    },
    /// Other programs, which speccoder can run.
    Command {
        /// Each program with its arguments. One that fails stops the rest.
        argvs: Vec<Vec<Text>>,
        /// Whether they need a keyboard.
        interactive: bool,
        /// What they change beyond the project, if they cannot run in the sandbox.
        outside: Maybe<Text>,
        /// Shows that the host which runs them issued them.
        token: Maybe<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 2>,
    },
    /// Something for the person's own shell, such as setting a variable.
    Shell {
        /// A setting that has the same effect.
        setting: Option<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 3>,
    },
    /// Advice, or a command that a person has to finish.
    Words {
        /// The members that the schema does not name.
        extra: Extra<Self, 4>,
    },
}

impl How {
    /// The value of the member `how`, which names the variant.
    pub const fn tag(&self) -> &'static str {
        match self {
            Self::Perform { .. } => "perform",
            Self::View { .. } => "view",
            Self::Command { .. } => "command",
            Self::Shell { .. } => "shell",
            Self::Words { .. } => "words",
        }
    }
}

impl NextStep {
    /// A value with these members.
    pub fn new(command: impl Into<Text>, why: impl Into<Text>, how: How) -> Self {
        Self { command: command.into(), why: why.into(), how }
    }
}

impl DecodeTagged for NextStep {
    const TAG: &'static str = "how";
    const VARIANTS: &'static [&'static str] = &["perform", "view", "command", "shell", "words"];

    fn read<R: MemberReader>(variant: usize, reader: &mut R) -> Result<Self, R::Error> {
        match variant {
            0 => read_perform(reader),
            1 => read_view(reader),
            2 => read_command(reader),
            3 => read_shell(reader),
            _ => read_words(reader),
        }
    }
}

trueform_core::impl_object!(NextStep, tagged);

impl KnownMembers<0> for How {
    const NAMES: &'static [&'static str] =
        &["command", "why", "how", "run", "input", "text", "confirm", "feature"];
}

fn read_perform<R: MemberReader>(reader: &mut R) -> Result<NextStep, R::Error> {
    let mut command = None;
    let mut why = None;
    let mut run = None;
    let mut input = None;
    let mut text = None;
    let mut confirm = None;
    let mut feature = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "command" => reader.fill(&member, &mut command)?,
            "why" => reader.fill(&member, &mut why)?,
            "how" => reader.skip_tag(&member)?,
            "run" => reader.fill(&member, &mut run)?,
            "input" => reader.fill(&member, &mut input)?,
            "text" => reader.fill(&member, &mut text)?,
            "confirm" => reader.fill(&member, &mut confirm)?,
            "feature" => reader.fill(&member, &mut feature)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(NextStep {
        command: reader.require("command", command)?,
        why: reader.require("why", why)?,
        how: How::Perform {
            run: reader.require("run", run)?,
            input: reader.require("input", input)?,
            text: reader.require("text", text)?,
            confirm: reader.require("confirm", confirm)?,
            feature: reader.require("feature", feature)?,
            extra,
        },
    })
}

impl KnownMembers<1> for How {
    const NAMES: &'static [&'static str] = &["command", "why", "how", "view", "subject"];
}

fn read_view<R: MemberReader>(reader: &mut R) -> Result<NextStep, R::Error> {
    let mut command = None;
    let mut why = None;
    let mut view = None;
    let mut subject = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "command" => reader.fill(&member, &mut command)?,
            "why" => reader.fill(&member, &mut why)?,
            "how" => reader.skip_tag(&member)?,
            "view" => reader.fill(&member, &mut view)?,
            "subject" => reader.fill(&member, &mut subject)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(NextStep {
        command: reader.require("command", command)?,
        why: reader.require("why", why)?,
        how: How::View {
            view: reader.require("view", view)?,
            subject: reader.require("subject", subject)?,
            extra,
        },
    })
}

impl KnownMembers<2> for How {
    const NAMES: &'static [&'static str] =
        &["command", "why", "how", "argvs", "interactive", "outside", "token"];
}

fn read_command<R: MemberReader>(reader: &mut R) -> Result<NextStep, R::Error> {
    let mut command = None;
    let mut why = None;
    let mut argvs = None;
    let mut interactive = None;
    let mut outside = None;
    let mut token = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "command" => reader.fill(&member, &mut command)?,
            "why" => reader.fill(&member, &mut why)?,
            "how" => reader.skip_tag(&member)?,
            "argvs" => reader.fill(&member, &mut argvs)?,
            "interactive" => reader.fill(&member, &mut interactive)?,
            "outside" => reader.fill(&member, &mut outside)?,
            "token" => reader.fill(&member, &mut token)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(NextStep {
        command: reader.require("command", command)?,
        why: reader.require("why", why)?,
        how: How::Command {
            argvs: reader.require("argvs", argvs)?,
            interactive: reader.require("interactive", interactive)?,
            outside: outside.into(),
            token: token.into(),
            extra,
        },
    })
}

impl KnownMembers<3> for How {
    const NAMES: &'static [&'static str] = &["command", "why", "how", "setting"];
}

fn read_shell<R: MemberReader>(reader: &mut R) -> Result<NextStep, R::Error> {
    let mut command = None;
    let mut why = None;
    let mut setting = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "command" => reader.fill(&member, &mut command)?,
            "why" => reader.fill(&member, &mut why)?,
            "how" => reader.skip_tag(&member)?,
            "setting" => reader.fill(&member, &mut setting)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(NextStep {
        command: reader.require("command", command)?,
        why: reader.require("why", why)?,
        how: How::Shell { setting: reader.require("setting", setting)?, extra },
    })
}

impl KnownMembers<4> for How {
    const NAMES: &'static [&'static str] = &["command", "why", "how"];
}

fn read_words<R: MemberReader>(reader: &mut R) -> Result<NextStep, R::Error> {
    let mut command = None;
    let mut why = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "command" => reader.fill(&member, &mut command)?,
            "why" => reader.fill(&member, &mut why)?,
            "how" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(NextStep {
        command: reader.require("command", command)?,
        why: reader.require("why", why)?,
        how: How::Words { extra },
    })
}

impl EncodeObject for NextStep {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match &self.how {
            How::Perform { run, input, text, confirm, feature, .. } => {
                writer.member("command", &self.command)?;
                writer.member("why", &self.why)?;
                writer.member("how", "perform")?;
                writer.member("run", run)?;
                writer.member("input", input)?;
                writer.member("text", text)?;
                writer.member("confirm", confirm)?;
                writer.member("feature", feature)
            }
            How::View { view, subject, .. } => {
                writer.member("command", &self.command)?;
                writer.member("why", &self.why)?;
                writer.member("how", "view")?;
                writer.member("view", view)?;
                writer.member("subject", subject)
            }
            How::Command { argvs, interactive, outside, token, .. } => {
                writer.member("command", &self.command)?;
                writer.member("why", &self.why)?;
                writer.member("how", "command")?;
                writer.member("argvs", argvs)?;
                writer.member("interactive", interactive)?;
                writer.maybe("outside", outside)?;
                writer.maybe("token", token)
            }
            How::Shell { setting, .. } => {
                writer.member("command", &self.command)?;
                writer.member("why", &self.why)?;
                writer.member("how", "shell")?;
                writer.member("setting", setting)
            }
            How::Words { .. } => {
                writer.member("command", &self.command)?;
                writer.member("why", &self.why)?;
                writer.member("how", "words")
            }
        }
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match &self.how {
            How::Perform { run, input, text, confirm, feature, .. } => {
                writer.member("command", &self.command)?;
                writer.member("confirm", confirm)?;
                writer.member("feature", feature)?;
                writer.member("how", "perform")?;
                writer.member("input", input)?;
                writer.member("run", run)?;
                writer.member("text", text)?;
                writer.member("why", &self.why)
            }
            How::View { view, subject, .. } => {
                writer.member("command", &self.command)?;
                writer.member("how", "view")?;
                writer.member("subject", subject)?;
                writer.member("view", view)?;
                writer.member("why", &self.why)
            }
            How::Command { argvs, interactive, outside, token, .. } => {
                writer.member("argvs", argvs)?;
                writer.member("command", &self.command)?;
                writer.member("how", "command")?;
                writer.member("interactive", interactive)?;
                writer.maybe("outside", outside)?;
                writer.maybe("token", token)?;
                writer.member("why", &self.why)
            }
            How::Shell { setting, .. } => {
                writer.member("command", &self.command)?;
                writer.member("how", "shell")?;
                writer.member("setting", setting)?;
                writer.member("why", &self.why)
            }
            How::Words { .. } => {
                writer.member("command", &self.command)?;
                writer.member("how", "words")?;
                writer.member("why", &self.why)
            }
        }
    }

    fn extra(&self) -> Option<&Map> {
        match &self.how {
            How::Perform { extra, .. } => Some(extra),
            How::View { extra, .. } => Some(extra),
            How::Command { extra, .. } => Some(extra),
            How::Shell { extra, .. } => Some(extra),
            How::Words { extra } => Some(extra),
        }
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(NextStep, super::SCHEMA, "/$defs/NextStep");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { NextStep:
    Self { command, why, how },
}

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { How:
    Self::Perform { run, input, text, confirm, feature, extra },
    Self::View { view, subject, extra },
    Self::Command { argvs, interactive, outside, token, extra },
    Self::Shell { setting, extra },
    Self::Words { extra },
}
