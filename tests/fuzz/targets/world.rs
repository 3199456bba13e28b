//! A Tiled world, with two of its maps.

#![no_main]

use hbf_fuzz::{maps, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FILES: &[&str] = &["all.world", "room_0_1.tmj", "room_2_0.tmx"];

fuzz_target!(|bytes: &[u8]| maps::exercise(FILES, bytes));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
