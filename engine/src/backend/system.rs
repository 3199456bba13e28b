//! The clock and the error stream, under names that a browser has too.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

/// Measures real time. Unlike `Instant`, it works in a browser. Play must not depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    /// Starts counting.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since it started.
    pub fn seconds(self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }
}

/// Prints a line on standard error or, in a browser, on the console. Unlike `eprintln!`, it does not
/// panic when nothing is reading.
pub fn report(line: impl Display) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
