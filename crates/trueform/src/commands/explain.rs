//! `trueform explain`

use anyhow::{Result, bail};
use trueform_core::Rule;
use trueform_core::message::{nearest, quote};

use super::print;
use crate::{Outcome, formats};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A code, such as schema/required
    code: Option<String>,

    /// Print all rules, as docs/rules.md has them
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let Some(code) = &args.code else {
        return print(if args.markdown { markdown() } else { list() });
    };
    let Some(Rule { severity, summary, explanation, .. }) =
        formats::rules().into_iter().find(|rule| rule.code == code)
    else {
        let by_name = formats::rules()
            .into_iter()
            .map(|rule| rule.code)
            .find(|c| c.ends_with(&format!("/{code}")));
        match by_name.or_else(|| nearest(code, formats::rules().into_iter().map(|rule| rule.code)))
        {
            Some(near) => bail!("no rule has the code {}; did you mean {near}?", quote(code)),
            None => bail!("no rule has the code {}; `trueform explain` lists them", quote(code)),
        }
    };
    print(format!("{code} ({severity})\n\n{summary}\n\n{explanation}\n"))
}

fn list() -> String {
    let width = formats::rules().into_iter().map(|rule| rule.code.len()).max().unwrap_or(0);
    let line =
        |rule: &Rule| format!("{:width$}  {:7}  {}\n", rule.code, rule.severity, rule.summary);
    formats::rules().into_iter().map(line).collect()
}

fn markdown() -> String {
    let mut page = String::from(
        "<!-- Written by `trueform explain --markdown`. Do not edit. -->\n\n# Rules\n\n\
         Each finding has one of these codes, and a code never changes its meaning. A rule is an \
         error only where the format's real producer never writes such data.\n",
    );
    let mut heading = "";
    for Rule { code, severity, summary, explanation, .. } in formats::rules() {
        let group = code.split('/').next().unwrap_or(code);
        if std::mem::replace(&mut heading, group) != group {
            page += &format!("\n## {group}\n\n| code | severity | meaning |\n|---|---|---|\n");
        }
        let meaning = format!("{summary} {explanation}").replace('|', r"\|");
        page += &format!("| `{code}` | {severity} | {meaning} |\n");
    }
    page
}
