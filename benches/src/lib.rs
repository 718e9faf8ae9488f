//! What the benchmarks share: inputs, the peers' validators and types, and a stopwatch on criterion.

pub mod inputs;
mod stopwatch;
mod validators;

pub use stopwatch::Stopwatch;
pub use validators::TextValidators;

/// The geometric mean of `ratios`, and in brackets the least.
pub fn format_summary(ratios: impl Iterator<Item = f64> + Clone) -> String {
    let mean = (ratios.clone().map(f64::ln).sum::<f64>() / ratios.clone().count() as f64).exp();
    format!("{mean:.2} ({:.2})", ratios.fold(f64::INFINITY, f64::min))
}

/// Stock typify's types, each named `Root`.
#[allow(warnings, clippy::all)]
pub mod stock {
    macro_rules! generated {
        ($($format:ident)+) => {$(
            pub mod $format {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($format), ".rs"));
            }
        )+};
    }

    generated!(strand beads bug bundle link document);
}
