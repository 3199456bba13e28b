//! A Tiled map, with a tileset and a template, is loaded, checked, played and drawn.
//!
//! An input is the texts of [`FILES`], with a form feed between each and the next.

#![no_main]

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{Files, Memory};
use bb_engine::tiled::Map;
use hbf::assets::MAPS;
use hbf_fuzz::faults::assert_placed;
use hbf_fuzz::{levels, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FILES: [&str; 3] = ["level.tmx", "own.tsx", "own.tx"];
/// A few bytes can declare 16 million cells, which rightly take seconds. A map of more than this is
/// only loaded.
const MOST_PLAYED: u64 = 20_000;

/// The input's files, laid over `maps/` for its tilesets and images.
struct Kit(Memory);

impl Files for Kit {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.0.open(path).or_else(|_| MAPS.open(path))
    }
}

fuzz_target!(|bytes: &[u8]| {
    let texts = FILES.into_iter().zip(bytes.split(|&byte| byte == b'\x0c'));
    let files = Kit(texts.fold(Memory::default(), |files, (name, text)| files.with(name, text)));
    match Map::load_with_broken_references(&files, FILES[0]) {
        Err(fault) => assert_placed(&fault, &files),
        Ok((map, _)) if u64::from(map.cols.max(1)) * u64::from(map.rows.max(1)) > MOST_PLAYED => {}
        Ok(_) => drop(levels::exercise(Arc::new(files), FILES[0].as_ref())),
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
