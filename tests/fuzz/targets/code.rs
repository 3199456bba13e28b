//! A code is read as it is, and as what a sound one unpacks to, since no change gets past its checksum.

#![no_main]

use std::io::Write;
use std::sync::Arc;

use bb_engine::files::Memory;
use flate2::{Compression, write::DeflateEncoder};
use hbf::level::Level;
use hbf::level::code::{self, Contents};
use hbf_fuzz::{levels, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FILE: &str = "level.txt";

fuzz_target!(|bytes: &[u8]| {
    let start = (bytes.len() as u32).to_be_bytes().to_vec();
    let mut packed = DeflateEncoder::new(start, Compression::fast());
    packed.write_all(bytes).unwrap();
    let packed = packed.finish().unwrap();
    for text in [String::from_utf8_lossy(bytes).into(), code::spell(bytes), code::spell(&packed)] {
        let Ok(contents) = Contents::decode(&text) else { continue };
        assert_eq!(Contents::decode(&contents.encode().unwrap()).as_ref(), Ok(&contents));
        let Ok(level) = Level::from_code(&text) else { continue };
        levels::exercise(Arc::new(Memory::default().with(FILE, contents.sketch)), FILE.as_ref());
        if let Ok(shared) = hbf::authoring::to_code(&level, []) {
            assert_eq!(Level::from_code(&shared.code).unwrap().hash(), level.hash());
        }
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
