//! A sheet's JSON is read, played and drawn.

#![no_main]

use bb_engine::files::Memory;
use hbf_fuzz::{mutate, sheets};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|bytes: &[u8]| {
    sheets::play(&Memory::default().with("a.json", bytes).with("a.png", sheets::IMAGE));
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
