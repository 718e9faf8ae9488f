//! The command, as a user runs it. `INSTA_UPDATE=always cargo test` rewrites the transcripts.

mod braid;
mod bug;
mod check;
mod claims;
mod compat;
mod context;
mod corpus;
mod explain;
mod fetch;
mod file_server;
mod fmt;
mod generate;
mod inputs;
mod limits;
mod links;
mod manual;
mod output;
mod replacing;
mod repository;
mod sample;
mod schemas;
mod schemastore;
mod spec;
mod support;
