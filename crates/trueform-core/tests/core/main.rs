//! Tests of the public API that need no generated type.

mod compat;
mod cursor;
mod numbers;
mod predicates;
mod random_schemas;
mod readers;
mod samples;
mod standards;
mod strings;
mod validator;
