use std::time::Duration;

use bb_engine::audio::{Audio, SAMPLE_RATE, Sound};
use bb_engine::files::Memory;

use crate::signal::*;

/// A quarter of a second of 200 Hz on the left and 300 Hz on the right, at 48 kHz. It was made by
/// `sox -n -r 48000 -C 6 --comment "" short.ogg synth 0.25 sine 200 sine 300 vol 0.5`.
pub const SHORT_OGG: &[u8] = include_bytes!("short.ogg");

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn a_short_ogg_loops_at_its_exact_length_with_each_channel_on_its_side() {
    let (mut audio, mut output) = Audio::new(Memory::default().with("music/a.ogg", SHORT_OGG));
    audio.play_music("a", Duration::ZERO);
    listen(&mut output, 0.1);
    let [left, right] = listen(&mut output, 2.0);
    let period = SAMPLE_RATE as usize / 4;
    assert!(left[period..] == left[..left.len() - period]);
    assert_near(strength(&left, 200), 0.5);
    assert_near(strength(&right, 300), 0.5);
    assert!(roughness(&left) < 0.03, "{}", roughness(&left));
}

#[test]
fn a_loop_at_another_rate_has_no_gap_or_click() {
    let (mut audio, mut output) = with_tones([200]);
    audio.play_music("200.wav", Duration::ZERO);
    listen(&mut output, 0.1);
    let [left, _] = listen(&mut output, 3.0);
    assert_near(strength(&left, 200), TONE_PEAK);
    assert!(roughness(&left) < 0.001, "{}", roughness(&left));
}

#[test]
fn one_tune_fades_into_the_next_and_then_out() {
    let (mut audio, mut output) = with_tones([200, 300]);
    audio.play_music("200.wav", Duration::ZERO);
    listen(&mut output, 0.1);
    audio.play_music("300.wav", SECOND);
    let [fade, _] = listen(&mut output, 1.1);
    let tenths: Vec<_> = fade.chunks(SAMPLE_RATE as usize / 10).collect();
    assert!(tenths.is_sorted_by(|a, b| strength(a, 200) > strength(b, 200)));
    assert!(tenths.is_sorted_by(|a, b| strength(a, 300) < strength(b, 300)));
    assert_near(strength(tenths[10], 200), 0.0);
    assert_near(strength(tenths[10], 300), TONE_PEAK);
    assert!(roughness(&fade) < 0.005);

    audio.stop_music(SECOND);
    assert_eq!(audio.music(), None);
    assert!(peak(&listen(&mut output, 1.01)[0][SAMPLE_RATE as usize / 2..]) > 0.2);
    assert_eq!(peak(&listen(&mut output, 0.1)[0]), 0.0);
}

#[test]
fn asking_for_the_tune_that_is_playing_does_not_restart_it() {
    let [once, twice] = [false, true].map(|again| {
        let (mut audio, mut output) = with_tones([200]);
        audio.play_music("200.wav", SECOND);
        listen(&mut output, 0.123);
        if again {
            audio.play_music("200.wav", SECOND);
        }
        listen(&mut output, 0.1)
    });
    assert!(once == twice);
}

#[test]
fn music_and_effects_have_their_own_volumes_which_change_without_a_click() {
    let (mut audio, mut output) = with_tones([200, 300]);
    audio.play_music("200.wav", Duration::ZERO);
    audio.play(Sound::new("300").vary(0.0));
    let mut heard = Vec::new();
    for (music, effects) in [(1.0, 0.0), (0.0, 1.0), (0.5, 0.2)] {
        audio.set_music_volume(music);
        audio.set_effects_volume(effects);
        heard.extend(&listen(&mut output, 0.0313)[0]);
        let [left, _] = listen(&mut output, 0.1);
        assert_near(strength(&left, 200), music * TONE_PEAK);
        assert_near(strength(&left, 300), effects * TONE_PEAK);
        heard.extend(left);
    }
    assert!(roughness(&heard) < 0.005, "{}", roughness(&heard));
}
