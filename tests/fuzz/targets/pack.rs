//! A zip, or else a `pack.toml` beside two levels, is checked, opened, loaded and zipped again.

#![no_main]

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{Files, Memory};
use hbf::level::Pack;
use hbf::level::pack::Manifest;
use libfuzzer_sys::fuzz_target;

const LEVEL: &str = "@.D\n###\n";
/// A level that no pack may reach.
const OUTSIDE: &str = "name = 'Outside'\n---\n@.D\n###\n";

fuzz_target!(|bytes: &[u8]| {
    let files = Memory::default().with("up.txt", OUTSIDE).with("a.zip", bytes);
    let files =
        files.with("a/pack.toml", bytes).with("a/up.txt", LEVEL).with("a/b/down.txt", LEVEL);
    let (files, is_zip) = (Arc::new(files), bytes.starts_with(b"PK"));
    let path = Path::new(if is_zip { "a.zip" } else { "a" });
    let (Some(pack), faults) = hbf::authoring::check_pack(files.clone(), path) else { return };

    let loaded = |pack: &Pack| Vec::from_iter((0..pack.levels.len()).map(|place| pack.load(place)));
    for level in loaded(&pack) {
        match level {
            Ok(level) => assert!(is_zip || level.about.name != "Outside", "it read outside itself"),
            Err(fault) => assert!(!faults.is_empty(), "`check` leaves out {fault}"),
        }
    }
    if !is_zip {
        let (file, levels) = (path.join(Manifest::FILE), &pack.manifest.levels);
        let text = Manifest::with_levels(&files.text(&file).unwrap(), &file, levels).unwrap();
        assert_eq!(
            Manifest::load(&Memory::default().with(file, text), path).unwrap().levels,
            *levels
        );

        let zip = Memory::default().with("b.zip", pack.zipped().unwrap());
        let sent = Pack::open(Arc::new(zip), "b.zip".as_ref()).unwrap();
        let hashes =
            |pack| Vec::from_iter(loaded(pack).into_iter().map(|it| Some(it.ok()?.hash())));
        assert_eq!(hashes(&sent), hashes(&pack));
    }
});
