use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;

/// Runs criterion's benchmarks, and keeps their times for a table of our own.
pub struct Stopwatch {
    criterion: Criterion,
    best: HashMap<String, f64>,
}

impl Default for Stopwatch {
    fn default() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(15))
            .measurement_time(Duration::from_millis(60));
        Self {
            criterion: criterion.sample_size(10).nresamples(1001).configure_from_args(),
            best: HashMap::new(),
        }
    }
}

impl Stopwatch {
    /// The seconds that `job` and dropping its result take, in the fastest sample so far under this
    /// name. `None` if the filter on the command line leaves it out.
    pub fn time<T>(&mut self, name: &str, mut job: impl FnMut() -> T) -> Option<f64> {
        self.criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| {
                let start = Instant::now();
                (0..rounds).for_each(|_| drop(black_box(job())));
                let elapsed = start.elapsed();
                let each = elapsed.as_secs_f64() / rounds as f64;
                let best = self.best.entry(name.into()).or_insert(each);
                *best = best.min(each);
                elapsed
            });
        });
        self.best.get(name).copied()
    }
}
