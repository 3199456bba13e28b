//! ALSA is set up through the environment, so each test runs this binary again as a small game.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use bb_engine::audio::Sound;
use bb_engine::backend::speakers::Speakers;
use bb_engine::geom::vec2;

use crate::signal::*;

/// Only so that a test which cannot pass comes to an end.
const PATIENCE: Duration = Duration::from_secs(180);

/// Whether this process has a made-up card. If so it fails once it has run for too long.
fn starts_as_game() -> bool {
    let has_card = std::env::var_os("ALSA_CONFIG_PATH").is_some();
    if has_card {
        std::thread::spawn(|| {
            std::thread::sleep(PATIENCE);
            std::process::exit(1);
        });
    }
    has_card
}

#[test]
#[ignore = "the other tests in this file run it with a made-up sound card"]
fn small_game() {
    if !starts_as_game() {
        return;
    }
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
    println!("open: {}", speakers.is_open());
}

#[test]
#[ignore = "the other tests in this file run it with a made-up sound card"]
fn humming_game() {
    if !starts_as_game() {
        return;
    }
    let (mut audio, output) = with_tones([400]);
    let (speakers, mut was_open) = (Speakers::open(output), None);
    while !Path::new("quit").exists() {
        if audio.voices() == 0 {
            audio.play(Sound::new("400").vary(0.0));
        }
        let is_open = speakers.is_open();
        if was_open.replace(is_open) != Some(is_open) {
            std::fs::write("open", is_open.to_string()).unwrap();
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// One of the games above, with `card` as the whole of ALSA's configuration.
fn game(name: &str, card: &str, folder: &Path) -> Command {
    let configuration = folder.join("alsa.conf");
    std::fs::write(&configuration, card).unwrap();
    let mut game = Command::new(std::env::current_exe().unwrap());
    game.args(["--exact", &format!("speakers::{name}"), "--ignored", "--nocapture"]);
    game.env("ALSA_CONFIG_PATH", configuration).current_dir(folder);
    game
}

/// The small game's stdout and stderr.
fn run_with(card: &str, folder: &Path) -> [String; 2] {
    let run = game("small_game", card, folder).output().unwrap();
    assert!(run.status.success(), "{run:?}");
    [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn with_no_device_there_is_one_line_and_sounds_still_come_to_an_end() {
    let folder = tempfile::tempdir().unwrap();
    let [stdout, stderr] = run_with("", folder.path());
    assert_eq!(
        stderr,
        "No sound device could be opened, so there is no sound until one is plugged in.\n"
    );
    assert!(stdout.contains("open: false"), "{stdout}");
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

/// Whether the tone comes down a pipe. A silent one never ends a read, so another thread does that.
fn hums_in(mut pipe: File) -> bool {
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || {
        let mut raw = vec![0; 8 * 4800];
        let hums = (0..1000).any(|_| {
            pipe.read_exact(&mut raw).unwrap();
            let samples = raw.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
            strength(&Vec::from_iter(samples.step_by(2)), 400) > 0.1
        });
        _ = sender.send(hums);
    });
    answer.recv_timeout(PATIENCE) == Ok(true)
}

/// The card is a pipe in a folder. It is unplugged when both are gone.
#[test]
fn sound_starts_when_a_device_is_plugged_in_and_comes_back_after_each_unplugging() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let card = r#"pcm.default { type file; slave.pcm { type null }; file "card/out"; format raw }"#;
    let mut game = game("humming_game", card, folder.path());
    let mut game = game.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let comes_to_be = |is_open: bool| {
        (0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            std::fs::read_to_string(at("open")).is_ok_and(|said| said == is_open.to_string())
        })
    };
    let hums_once_plugged_in = |_| {
        std::fs::create_dir(at("new")).unwrap();
        assert!(Command::new("mkfifo").arg(at("new/out")).status().unwrap().success());
        std::fs::rename(at("new"), at("card")).unwrap();
        // Opened to write as well, it does not wait for the game.
        let pipe = File::options().read(true).write(true).open(at("card/out")).unwrap();
        let hums = comes_to_be(true) && hums_in(pipe.try_clone().unwrap());
        std::fs::remove_dir_all(at("card")).unwrap();
        drop(pipe);
        hums && comes_to_be(false)
    };
    let is_well = comes_to_be(false) && (0..3).all(hums_once_plugged_in);
    std::fs::write(at("quit"), "").unwrap();
    assert!(game.wait().unwrap().success() && is_well);
}
