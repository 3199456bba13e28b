//! ALSA is set up through the environment, so each test runs this binary again as a small game.

use std::path::Path;
use std::process::Command;

use bb_engine::audio::Sound;
use bb_engine::backend::speakers::Speakers;
use bb_engine::geom::vec2;

use crate::signal::*;

#[test]
#[ignore = "the other tests in this file run it with a made-up sound card"]
fn small_game() {
    let (mut audio, output) = with_tones([400]);
    audio.play_at(Sound::new("400").vary(0.0), vec2(200.0, 0.0));
    let speakers = Speakers::open(output);
    // The second play makes sure that all of the first has reached the card.
    for _ in 0..2 {
        while audio.voices() > 0 {
            std::thread::yield_now();
        }
        audio.play(Sound::new("400").vary(0.0).pitch(8.0));
    }
    println!("open: {}, voices: {}", speakers.is_open(), audio.voices());
}

/// The small game's stdout and stderr, with `card` as the whole of ALSA's configuration.
fn run_with(card: &str, folder: &Path) -> [String; 2] {
    let configuration = folder.join("alsa.conf");
    std::fs::write(&configuration, card).unwrap();
    let run = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "speakers::small_game", "--ignored", "--nocapture"])
        .env("ALSA_CONFIG_PATH", configuration)
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(run.status.success(), "{run:?}");
    [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn with_no_device_there_is_one_line_and_no_voice() {
    let folder = tempfile::tempdir().unwrap();
    let [stdout, stderr] = run_with("", folder.path());
    assert_eq!(stderr, "No sound device could be opened, so there will be no sound.\n");
    assert!(stdout.contains("open: false, voices: 0"), "{stdout}");
}

#[test]
fn a_device_gets_the_mix_and_nothing_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let card = r#"pcm.default { type file; slave.pcm { type null }; file "out.raw"; format raw }"#;
    let [stdout, stderr] = run_with(card, folder.path());
    assert!(stdout.contains("open: true"), "{stdout}");
    assert_eq!(stderr, "");

    let raw = std::fs::read(folder.path().join("out.raw")).unwrap();
    let samples: Vec<f32> = raw.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect();
    let frames = samples.chunks(2).skip_while(|frame| *frame == [0.0; 2]).take(24_000);
    let (left, right): (Vec<f32>, Vec<f32>) = frames.map(|frame| (frame[0], frame[1])).unzip();
    assert_near(strength(&left, 400), 0.098);
    assert_near(strength(&right, 400), 0.294);
}
