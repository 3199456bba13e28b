//! A sound is played as a tune and as its own intro.

#![no_main]

use std::time::Duration;

use bb_engine::audio::Audio;
use bb_engine::files::Memory;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let files = Memory::default().with("music/a.ogg", bytes).with("music/a.intro.ogg", bytes);
    let (mut audio, mut output) = Audio::new(files);
    audio.play_music("a", Duration::ZERO);
    let mut samples = [0.0; 4096];
    output.render(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
    assert!(audio.take_errors().len() <= 1);
});
