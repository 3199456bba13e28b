//! MP3 and FLAC, intros, and hot reload.

use std::fs;
use std::time::Duration;

use bb_engine::audio::{Audio, Output, SAMPLE_RATE, Sound};
use bb_engine::files::{Folder, Memory};

use crate::signal::*;

/// A quarter of a second of 200 Hz at 48 kHz, by `lame -b 64 --resample 48 --id3v2-only --tt short`.
const MP3: &[u8] = include_bytes!("short.mp3");
/// A tenth of a second each of 200, 300 and 400 Hz at 8 kHz, by `flac -T LOOPSTART=800 -T LOOPLENGTH=800`.
const FLAC: &[u8] = include_bytes!("tagged.flac");

/// Which of the test tones is heard in each of the next stretches of `seconds`.
fn heard<const N: usize>(output: &mut Output, seconds: f32) -> [Option<u32>; N] {
    [(); N].map(|()| {
        let [left, _] = listen(output, seconds);
        [200, 300, 400].into_iter().find(|&hertz| strength(&left, hertz) > 0.4)
    })
}

#[test]
fn an_mp3_is_found_with_or_without_its_ending_and_loops_at_its_exact_length() {
    for (file, name) in [("a.mp3", "a.mp3"), ("a.mp3", "a"), ("a.MP3", "a"), ("a.1.mp3", "a.1")] {
        let (mut audio, mut output) =
            Audio::new(Memory::default().with(format!("music/{file}"), MP3));
        audio.play_music(name, Duration::ZERO);
        assert_eq!(audio.take_errors(), []);
        listen(&mut output, 0.1);
        let ([left, _], period) = (listen(&mut output, 1.0), SAMPLE_RATE as usize / 4);
        assert!(left[period..] == left[..left.len() - period]);
        assert!(strength(&left, 200) > 0.45, "{}", strength(&left, 200));
    }
}

#[test]
fn a_flac_effect_plays_once_whatever_its_tags_say() {
    let (mut audio, mut output) = Audio::new(Memory::default().with("sounds/a.flac", FLAC));
    audio.play(Sound::new("a").vary(0.0));
    assert_eq!(heard(&mut output, 0.1), [Some(200), Some(300), Some(400), None]);
}

#[test]
fn a_tune_with_loop_tags_plays_its_intro_once_and_loops_without_a_click() {
    let (mut audio, mut output) = Audio::new(Memory::default().with("music/a.flac", FLAC));
    audio.play_music("a", Duration::ZERO);
    assert_eq!(heard(&mut output, 0.1), [200, 300, 300, 300].map(Some));
    assert!(roughness(&listen(&mut output, 0.5)[0]) < 0.002);
}

#[test]
fn a_loop_that_starts_past_the_end_is_reported() {
    let at = FLAC.windows(14).position(|tag| tag == b"LOOPLENGTH=800").unwrap();
    let mut late = FLAC.to_vec();
    late[at - 17..at + 14].copy_from_slice(b"OTHERNAME=800\x0e\0\0\0LOOPSTART=9000");
    let (mut audio, _) = Audio::new(Memory::default().with("music/a.flac", late));
    audio.play_music("a", Duration::ZERO);
    assert!(audio.take_errors()[0].cause.contains("LOOPSTART of 9000 frames"));
}

#[test]
fn an_intro_in_a_file_of_its_own_leads_into_the_loop_without_a_click() {
    let files = Memory::default().with("music/a.wav", tone(300));
    let (mut audio, mut output) = Audio::new(files.clone().with("music/a.intro.wav", tone(200)));
    audio.play_music("a.wav", Duration::ZERO);
    assert_eq!(heard(&mut output, 0.45), [Some(200); 2]);
    assert!(roughness(&listen(&mut output, 0.2)[0]) < 0.01);
    assert_eq!(heard(&mut output, 0.5), [Some(300); 5]);

    let (mut audio, mut output) = Audio::new(files.with("music/a.intro.mp3", MP3));
    audio.play_music("a", Duration::ZERO);
    let said = "music/a.intro.mp3:1: it is at 48000 Hz; save it at its loop's 22050 Hz";
    assert_eq!(audio.take_errors()[0].to_string(), said);
    assert_eq!(heard(&mut output, 0.1), [Some(300)]);
}

#[test]
fn a_reload_reads_changed_and_missing_files_again_and_leaves_the_tune_playing() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| {
        bb_engine::files::write(folder.path().join(name), bytes).unwrap()
    };
    save("music/a.flac", FLAC);
    let (mut audio, mut output) = Audio::new(Folder(folder.path().into()));
    audio.play_music("a", Duration::ZERO);
    audio.play("b");
    assert_eq!((audio.take_errors().len(), heard(&mut output, 0.1)), (1, [Some(200)]));

    audio.reload();
    assert_eq!(heard(&mut output, 0.1), [Some(300); 2], "the intro is not heard again");
    save("music/a.flac", b"half saved");
    audio.reload();
    assert_eq!((audio.take_errors().len(), heard(&mut output, 0.1)), (1, [Some(300)]));

    fs::remove_file(folder.path().join("music/a.flac")).unwrap();
    save("music/a.wav", &tone(400));
    save("sounds/b.wav", &tone(200));
    audio.reload();
    assert_eq!(heard::<2>(&mut output, 0.1)[1], Some(400));
    audio.play("b");
    assert_eq!((audio.voices(), audio.take_errors()), (1, vec![]));
}
