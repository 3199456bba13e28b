use std::time::Duration;

use bb_engine::audio::{Audio, Sound};
use bb_engine::files::Memory;

use crate::music::SHORT_OGG;
use crate::signal::*;

/// Plays `bytes` twice as an effect and twice as a tune. Returns the errors and the peak.
fn play(bytes: &[u8]) -> (Vec<String>, f32) {
    let files = Memory::default().with("sounds/a.wav", bytes).with("music/a.ogg", bytes);
    let (mut audio, mut output) = Audio::new(files);
    for _ in 0..2 {
        audio.play("a");
        audio.stop_music(Duration::ZERO);
        audio.play_music("a", Duration::ZERO);
    }
    let [left, _] = listen(&mut output, 0.01);
    (audio.take_errors().iter().map(ToString::to_string).collect(), peak(&left))
}

#[test]
fn a_missing_file_is_reported_once_even_with_no_output() {
    let (mut audio, _) = Audio::new(Memory::default());
    audio.prefetch("boom");
    let errors = audio.take_errors();
    assert_eq!(errors.len(), 1);
    assert_eq!((&*errors[0].file, errors[0].line), ("sounds/boom.wav".as_ref(), 1));
    assert!(errors[0].cause.starts_with("cannot read it"));
    audio.play("boom");
    assert_eq!(audio.take_errors(), []);
}

#[test]
fn a_broken_file_is_silent_and_its_cause_is_given_once() {
    let mut damaged = SHORT_OGG.to_vec();
    damaged[SHORT_OGG.len() - 50] ^= 1;
    for (bytes, cause) in [
        (Vec::new(), "this is an empty file, not WAV, Ogg Vorbis, MP3 or FLAC"),
        (b"ID3\x03\0 and no more".to_vec(), "damaged, cut short"),
        (b"MThd\0\0\0\x06".to_vec(), "this is a sound (Musical Instrument Digital Interface"),
        (b"\x89PNG\r\n\x1a\n\0".to_vec(), "this is a picture (Portable Network Graphics"),
        (wav(1, 1, 0, 16, &[1; 64]), "sample rate is 0"),
        ([&[0; 9][..], &wav(1, 1, 0, 16, &[1; 64])].concat(), "sample rate is 0"),
        (wav(1, 0, 8000, 16, &[1; 64]), "save it again as WAV"),
        (wav(1, 1, 8000, 16, &[]), "no sound"),
        (wav(1, 6, 8000, 16, &[1; 120]), "6 channels"),
        (wav(1, 1, 1_000_000, 16, &[1; 64]), "limit of 192000 Hz"),
        (SHORT_OGG[..SHORT_OGG.len() - 50].to_vec(), "cut short"),
        (damaged, "damaged"),
    ] {
        let (errors, peak) = play(&bytes);
        assert_eq!((errors.len(), peak), (2, 0.0), "{cause}: {errors:?}");
        assert!(errors.iter().all(|error| error.contains(cause)), "{cause}: {errors:?}");
    }
}

#[test]
fn an_effect_of_over_a_minute_is_refused_but_plays_as_music() {
    let (errors, peak) = play(&wav(1, 1, 1000, 8, &[200; 60_001]));
    assert!(matches!(&errors[..], [one] if one.contains("limit of 60 seconds")), "{errors:?}");
    assert!(peak > 0.5);
}

#[test]
fn a_wav_with_any_header_byte_changed_or_cut_short_anywhere_stays_within_full_scale() {
    let good = wav(1, 1, 8000, 16, &[60; 200]);
    for at in 0..48 {
        assert!(play(&good[..at]).1 < 1.0);
        for byte in [0, 1, 3, 0x7f, 0xff] {
            let mut bad = good.clone();
            bad[at] = byte;
            assert!(play(&bad).1 < 1.0);
        }
    }
}

#[test]
#[cfg(all(feature = "mp3", feature = "flac"))]
fn an_mp3_or_a_flac_that_is_cut_short_anywhere_plays_what_it_has_or_is_reported() {
    for whole in [&include_bytes!("short.mp3")[..], include_bytes!("tagged.flac")] {
        let faults = (0..whole.len()).step_by(13).map(|length| play(&whole[..length]).0.len());
        assert_eq!((faults.max(), play(whole).0.len()), (Some(2), 0));
    }
}

#[test]
fn samples_that_are_not_numbers_do_not_spoil_later_sounds() {
    let wild = [f32::NAN, f32::INFINITY, -1e30].map(f32::to_le_bytes).concat();
    let files = Memory::default().with("sounds/wild.wav", wav(3, 1, 8000, 32, &wild));
    let (mut audio, mut output) = Audio::new(files.with("sounds/tone.wav", tone(200)));
    audio.play("wild");
    listen(&mut output, 0.6);
    audio.play(Sound::new("tone").vary(0.0));
    assert_near(peak(&listen(&mut output, 0.1)[0]), TONE_PEAK);
    assert_eq!(audio.take_errors(), []);
}

#[test]
fn every_common_wav_depth_plays_at_the_same_level() {
    for (format, bits, quarter_scale) in [
        (1, 8, [160].as_slice()),
        (1, 16, &[0, 32]),
        (1, 24, &[0, 0, 32]),
        (1, 32, &[0, 0, 0, 32]),
        (3, 32, &0.25_f32.to_le_bytes()),
    ] {
        let file = wav(format, 2, 44_100, bits, &quarter_scale.repeat(2000));
        let (mut audio, mut output) = Audio::new(Memory::default().with("sounds/a.wav", file));
        audio.play(Sound::new("a").vary(0.0));
        assert_near(listen(&mut output, 0.01)[1][100], 0.25);
    }
}

#[test]
fn an_effect_or_a_tune_is_found_with_either_ending() {
    let files = Memory::default().with("sounds/a.ogg", tone(200)).with("music/b.wav", tone(200));
    let (mut audio, _output) = Audio::new(files);
    audio.play("a");
    audio.play_music("b", std::time::Duration::ZERO);
    assert_eq!(audio.take_errors(), []);
}
