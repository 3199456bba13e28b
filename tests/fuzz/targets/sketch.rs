//! A sketch is checked, loaded, played, drawn and written again.

#![no_main]

use std::sync::Arc;

use bb_engine::files::Memory;
use hbf::level::Level;
use hbf_fuzz::{levels, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FILE: &str = "level.txt";

fuzz_target!(|bytes: &[u8]| {
    let files = Arc::new(Memory::default().with(FILE, bytes));
    if let Some(level) = levels::exercise(files, FILE.as_ref())
        && let Ok(text) = hbf::authoring::to_sketch(&level)
    {
        let again = Level::from_sketch(&text, FILE.as_ref()).unwrap();
        assert_eq!(again.about, level.about);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
