//! An LDtk project, with a level that is in a file of its own.

#![no_main]

use hbf_fuzz::{maps, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FILES: &[&str] = &["game.ldtk", "game/cave.ldtkl"];

fuzz_target!(|bytes: &[u8]| maps::exercise(FILES, bytes));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
