//! The checker as a library. What the command prints is tested with the command.

mod claims;
mod corpus;
mod every_record;
mod settings;
