//! What must hold for all inputs, tried on random ones.

mod patterns;
mod records;
