//! A replay is read, written and read again, and its start is played.

#![no_main]

use std::sync::LazyLock;

use bb_engine::files::Memory;
use bb_engine::limits::REPLAY_TICKS;
use hbf::level::Level;
use hbf::play::{Play, Recording, Verdict};
use hbf_fuzz::faults::assert_placed;
use hbf_fuzz::mutate;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FILE: &str = "run.replay";
const MOST_TICKS: usize = 120;
const SKETCH: &str = "\
.H.k..#
DH@.s^#
###~###
";

static LEVEL: LazyLock<Level> =
    LazyLock::new(|| Level::from_sketch(SKETCH, "level.txt".as_ref()).unwrap());

fuzz_target!(|bytes: &[u8]| {
    let files = Memory::default().with(FILE, bytes);
    let recording = match Recording::load(&files, FILE.as_ref()) {
        Ok(recording) => recording,
        Err(fault) => return assert_placed(&fault, &files),
    };
    assert!(recording.replay.duration().0 <= REPLAY_TICKS);

    let mut play = Play::new(&LEVEL, recording.seed);
    recording.replay.ticks().take(MOST_TICKS).for_each(|held| play.step(held));
    let end = play.state_hash();
    if let Verdict::Outdated(fault) | Verdict::Differs(fault) = recording.verdict(&LEVEL, end) {
        assert_placed(&fault, &files);
    }

    let again = Recording::parse(&recording.to_text(&LEVEL, &play), FILE.as_ref()).unwrap();
    assert_eq!((again.seed, &again.replay), (recording.seed, &recording.replay));
    assert_eq!(again.verdict(&LEVEL, end), Verdict::Matches);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::text(data, size, most, seed)
});
