//! The `hbf` command.

fn main() {}
