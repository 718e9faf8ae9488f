//! `trueform spec`

use std::time::Duration;

use anyhow::{Context, Result};
use spec_model::client::Client;
use spec_model::conformance::Query;
use trueform_core::source::{self, Position};
use trueform_core::{Diagnostic, Limits, Map, codec};

use super::print;
use crate::Outcome;
use crate::input::{RawRecord, Source};
use crate::report::{self, Reporter, note};

const TOKEN_VARIABLE: &str = "TRUEFORM_SPEC_TOKEN";

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Check a query against the schema, and a response against the query
    Check {
        #[command(flatten)]
        inputs: Inputs,

        /// The response; - is standard input
        response: Option<Source>,

        #[command(flatten)]
        report: report::Options,
    },
    /// Send a query, and print and check the response
    ///
    /// The bearer token, if there is one, is read from TRUEFORM_SPEC_TOKEN. The exit status is 1
    /// if the response has errors or does not conform.
    Query {
        /// The full URL of the GraphQL endpoint
        #[arg(long, value_name = "URL")]
        endpoint: String,

        #[command(flatten)]
        inputs: Inputs,

        /// Give up if the reply is not whole after this long
        #[arg(long, value_name = "SECONDS", default_value_t = Client::TIMEOUT.as_secs() as u32)]
        timeout: u32,

        /// Refuse a reply or a file larger than this
        // This option overrides the global one, to use the client's default.
        #[arg(long, help_heading = "Limits", value_name = "BYTES")]
        #[arg(default_value_t = Client::MAX_BYTES)]
        max_bytes: usize,
    },
}

#[derive(Debug, clap::Args)]
pub(crate) struct Inputs {
    /// A GraphQL document
    query: Source,

    /// A JSON object with the values of its variables
    #[arg(long, value_name = "FILE")]
    variables: Option<Source>,

    /// The operation, if the document has several
    #[arg(long, value_name = "NAME")]
    operation: Option<String>,
}

impl Command {
    pub(crate) fn run(&self, limits: Limits) -> Result<Outcome> {
        match self {
            Self::Check { inputs, response, report } => {
                let (limits, mut reporter) = (report.limit(limits), Reporter::to_stdout(report));
                let request = inputs.check(None, limits, &mut reporter)?;
                if let (Some((query, variables)), Some(response)) = (request, response) {
                    let json = response.read_text(limits)?.into_bytes();
                    show(
                        &mut reporter,
                        &response.name,
                        &json,
                        query.check_response(&json, &variables, limits),
                    )?;
                }
                let outcome = reporter.finish()?;
                note(format_args!("checked: {}", reporter.tally()));
                Ok(outcome)
            }
            Self::Query { endpoint, inputs, timeout, max_bytes } => {
                let limits = limits.with_bytes(*max_bytes);
                let mut client = Client::new(endpoint)?
                    .with_timeout(Duration::from_secs((*timeout).into()))
                    .with_limits(limits);
                if let Some(token) =
                    std::env::var_os(TOKEN_VARIABLE).filter(|token| !token.is_empty())
                {
                    client = client.with_token(&token.to_string_lossy()).context(TOKEN_VARIABLE)?;
                }
                send(&client, inputs, limits)
            }
        }
    }
}

fn send(client: &Client, inputs: &Inputs, limits: Limits) -> Result<Outcome> {
    let mut reporter = Reporter::to_stderr();
    let request = inputs.check(Some(Map::new()), limits, &mut reporter)?;
    let Some((query, variables)) = request.filter(|_| reporter.errors() == 0) else {
        return Ok(reporter.finish()?);
    };
    let json = client.post(&query.body(variables.clone()))?;
    print([json.trim_ascii_end(), b"\n"].concat())?;
    let faults = query.check_response(&json, &variables, limits);
    let has_failed = faults.iter().any(|fault| fault.finding.is(&spec_model::rules::SERVER_ERROR));
    show(&mut reporter, "<response>", &json, faults)?;
    Ok(reporter.finish()?.max(Outcome::faulty_if(has_failed)))
}

impl Inputs {
    /// Reports the faults of the query and the variables, and returns both if they can be read.
    /// `variables` are those to assume where no file has them.
    fn check(
        &self,
        mut variables: Option<Map>,
        limits: Limits,
        reporter: &mut Reporter,
    ) -> Result<Option<(Query, Map)>> {
        let text = self.query.read_text(limits)?;
        let text = text.trim_start_matches('\u{feff}');
        let query = match Query::parse(text, self.operation.as_deref()) {
            Ok(query) => query,
            Err(faults) => {
                return show(reporter, &self.query.name, text.as_bytes(), faults).map(|()| None);
            }
        };
        let (mut name, mut json) = ("<variables>", Vec::new());
        if let Some(file) = &self.variables {
            (name, json) = (&file.name, file.read_text(limits)?.into_bytes());
            match codec::from_slice(&json, limits) {
                Ok(read) => variables = Some(read),
                Err(error) => {
                    return show(reporter, name, &json, vec![error.into()]).map(|()| None);
                }
            }
        }
        show(
            reporter,
            &self.query.name,
            text.as_bytes(),
            query.check_arguments(variables.as_ref()),
        )?;
        let findings = variables.iter().flat_map(|variables| query.check_variables(variables));
        show(reporter, name, &json, source::locate(&json, findings.collect()))?;
        Ok(Some((query, variables.unwrap_or_default())))
    }
}

fn show(reporter: &mut Reporter, file: &str, text: &[u8], faults: Vec<Diagnostic>) -> Result<()> {
    let whole = RawRecord::new(text, Position::START);
    Ok(reporter.report(whole.locate_diagnostics(&file.into(), faults))?)
}
