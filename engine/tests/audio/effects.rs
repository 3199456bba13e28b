use std::time::Duration;

use bb_engine::audio::{MAX_COPIES, MAX_VOICES, Sound};
use bb_engine::geom::{Vec2, vec2};

use crate::signal::*;

fn steady(name: &str) -> Sound<'_> {
    Sound::new(name).vary(0.0)
}

/// The peak in each ear of a tone at `offset` from a listener who is far from the origin.
fn heard_from(offset: Vec2) -> [f32; 2] {
    let (mut audio, mut output) = with_tones([400]);
    let listener = vec2(-5000.0, 3000.0);
    audio.set_listener(listener);
    audio.play_at(steady("400"), listener + offset);
    listen(&mut output, 0.05).map(|ear| peak(&ear))
}

#[test]
fn an_effect_plays_once_at_its_own_pitch_and_level_and_frees_its_voice() {
    let (mut audio, mut output) = with_tones([400]);
    assert_eq!(peak(&listen(&mut output, 0.1)[0]), 0.0);
    audio.play(steady("400"));
    assert_eq!(audio.voices(), 1);
    let [left, right] = listen(&mut output, 1.0);
    assert_eq!(left, right);
    assert_near(strength(&left, 400), TONE_PEAK);
    assert_eq!(peak(&listen(&mut output, 0.1)[0][2..]), 0.0);
    assert_eq!(audio.voices(), 0);
}

#[test]
fn a_sound_is_louder_in_the_ear_on_its_side() {
    let [left, right] = heard_from(vec2(200.0, 0.0));
    assert!(right > 2.0 * left && left > 0.0, "{left} {right}");
    assert_eq!(heard_from(vec2(-200.0, 0.0)), [right, left]);
    let [left, right] = heard_from(vec2(0.0, -200.0));
    assert_eq!(left, right);
}

#[test]
fn a_sound_fades_with_distance_and_is_never_louder_than_its_file() {
    let peaks = [0.0, 30.0, 100.0, 250.0, 399.0].map(|x| heard_from(vec2(x, 0.0))[1]);
    assert_near(peaks[0], TONE_PEAK);
    assert_eq!(peaks[0], peaks[1]);
    assert!(peaks[1..].is_sorted_by(|near, far| near > far), "{peaks:?}");
    assert_near(peaks[4], 0.0);
}

#[test]
fn a_far_sound_takes_no_voice_and_its_file_is_not_read() {
    let (mut audio, mut output) = with_tones([400]);
    for position in [vec2(400.0, 0.0), vec2(-300.0, 300.0), Vec2::NAN, Vec2::INFINITY] {
        audio.play_at("400", position);
        audio.play_at("missing", position);
    }
    assert_eq!((audio.voices(), audio.take_errors()), (0, vec![]));
    assert_eq!(peak(&listen(&mut output, 0.05)[1]), 0.0);

    audio.set_range(800.0);
    audio.play_at("400", vec2(400.0, 0.0));
    assert!(peak(&listen(&mut output, 0.05)[1]) > 0.1);
}

#[test]
fn fifty_sounds_at_once_over_music_do_not_clip() {
    let (mut audio, mut output) = with_tones(400..450);
    audio.play_music("400.wav", Duration::ZERO);
    for hertz in 400..450 {
        audio.play(steady(&hertz.to_string()));
    }
    assert_eq!(audio.voices(), MAX_VOICES);
    let [left, _] = listen(&mut output, 0.3);
    assert!((0.7..0.95).contains(&peak(&left)), "{}", peak(&left));
    // Turned down, not cut off: a wave with its tops cut off is rich in the third harmonic.
    assert!(strength(&left, 3 * 433) < strength(&left, 433) / 20.0);
}

#[test]
fn at_the_cap_the_quietest_sound_gives_way_and_a_quieter_one_is_refused() {
    let tones = (1..=MAX_VOICES as u32 + 2).map(|n| n * 100);
    let (mut audio, mut output) = with_tones(tones.clone());
    audio.set_effects_volume(0.04);
    for hertz in tones.skip(2) {
        audio.play(steady(&hertz.to_string()).volume(if hertz == 1500 { 0.5 } else { 1.0 }));
    }
    audio.play(steady("100"));
    audio.play(steady("200").volume(0.5));
    assert_eq!(audio.voices(), MAX_VOICES);
    listen(&mut output, 0.01);
    let [left, _] = listen(&mut output, 0.1);
    let heard = [100, 200, 300, 1500].map(|hertz| strength(&left, hertz) > 0.002);
    assert_eq!(heard, [true, false, true, false]);
}

#[test]
fn copies_of_one_sound_are_capped_and_the_oldest_leaves_without_a_click() {
    let (mut audio, mut output) = with_tones([200]);
    audio.set_effects_volume(0.25);
    let mut heard = Vec::new();
    for _ in 0..10 {
        audio.play("200");
        heard.extend(&listen(&mut output, 0.0313)[0]);
    }
    assert_eq!(audio.voices(), MAX_COPIES);
    assert!(roughness(&heard) < 0.01, "{}", roughness(&heard));
}

#[test]
fn pitch_shifts_a_sound_and_variation_stays_within_its_bounds() {
    let (mut audio, mut output) = with_tones([1000]);
    audio.play(steady("1000").pitch(4.0));
    assert_near(strength(&listen(&mut output, 0.25)[0], 4000), TONE_PEAK);

    let lengths = [(); 12].map(|()| {
        audio.play(Sound::new("1000").pitch(4.0).vary(0.1));
        let [left, _] = listen(&mut output, 0.3);
        left.iter().rposition(|&sample| sample != 0.0).unwrap()
    });
    let (shortest, longest) = (lengths.iter().min().unwrap(), lengths.iter().max().unwrap());
    assert!(*shortest >= 10_900 && *longest <= 13_340 && longest - shortest > 1000, "{lengths:?}");
}

#[test]
fn wild_volumes_and_pitches_are_clamped() {
    for (wild, level) in
        [(9.0, TONE_PEAK), (f32::INFINITY, TONE_PEAK), (-1.0, 0.0), (f32::NAN, 0.0)]
    {
        let (mut audio, mut output) = with_tones([200]);
        audio.play(steady("200").volume(wild));
        assert_near(peak(&listen(&mut output, 0.05)[0]), level);

        let (mut audio, mut output) = with_tones([200]);
        audio.set_effects_volume(wild);
        audio.play(steady("200").pitch(wild));
        assert_near(peak(&listen(&mut output, 0.05)[0]), level);
    }
}

#[test]
fn nothing_piles_up_when_the_output_is_dropped_or_never_read() {
    for dropped in [true, false] {
        let (mut audio, output) = with_tones([200, 400]);
        let _kept = (!dropped).then_some(output);
        let mut busy = || {
            for name in ["200.wav", "400.wav"].repeat(200) {
                audio.play(name);
                audio.play("missing");
                audio.play_music(name, Duration::ZERO);
            }
        };
        let first = allocation_counter::measure(&mut busy);
        let second = allocation_counter::measure(&mut busy);
        assert!(first.bytes_current > 0);
        assert_eq!(second.bytes_current, 0);
        assert_eq!(audio.voices(), if dropped { 0 } else { 2 * MAX_COPIES });
    }
}

#[test]
fn a_sound_stored_at_a_low_rate_gains_no_false_high_tone() {
    let (mut audio, mut output) = with_tones([7000]);
    audio.play(steady("7000"));
    let [left, _] = listen(&mut output, 0.5);
    assert_near(strength(&left, 7000), TONE_PEAK);
    let mirrored = strength(&left, TONE_RATE - 7000);
    assert!(mirrored < TONE_PEAK / 100.0, "{mirrored}");
}
