//! spec-model writes only requests that the contract allows, and reads what a real executor sends.

mod checking;
mod client;
mod executor;
mod limits;
mod meaning;
mod samples;
