//! Bakes the sources under `assets/src`.

fn main() {}
