//! Plays a score into one stereo loop.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::level::{check_headroom, set_loudness};
use super::score::{Instrument, Score};
use super::{space, synth};

/// At the size that a tune may take, an Ogg has no bits to spare for a higher rate.
pub const RATE: u32 = 24_000;
/// A dotted eighth, which falls between the notes.
const ECHO_BEATS: f64 = 0.75;
/// The part of its written length that a note is held, so that repeated notes are told apart.
const HELD: f64 = 0.92;

/// The left and right channels.
pub fn render(score: &Score) -> Result<[Vec<f32>; 2]> {
    let silence = vec![0.0; count(score.length())];
    let mut mix = [silence.clone(), silence.clone()];
    let (mut echo, mut reverb) = (silence.clone(), silence);
    for instrument in score.instruments.iter().filter(|each| !each.notes.is_empty()) {
        let track = track(score, instrument).with_context(|| format!("`{}`", instrument.name))?;
        synth::add(&mut mix[0], 0, &track, (1.0 - instrument.pan).sqrt());
        synth::add(&mut mix[1], 0, &track, (1.0 + instrument.pan).sqrt());
        synth::add(&mut echo, 0, &track, instrument.echo);
        synth::add(&mut reverb, 0, &track, instrument.reverb);
    }
    space::echo(&echo, (ECHO_BEATS * score.beat()) as f32, RATE, &mut mix);
    space::reverb(&reverb, RATE, &mut mix);
    mix.iter().try_for_each(|channel| check_headroom(channel))?;
    Ok(mix)
}

fn count(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

/// All that one instrument plays. Notes that ring past the end come round to the start.
fn track(score: &Score, instrument: &Instrument) -> Result<Vec<f32>> {
    let length = count(score.length());
    let mut track = vec![0.0; length];
    let mut played = HashMap::new();
    for note in &instrument.notes {
        let start = score.seconds(note.start);
        let millis = ((score.seconds(note.end) - start) * HELD * 1000.0).round() as u32;
        let samples = played.entry((note.hertz.to_bits(), millis)).or_insert_with(|| {
            synth::play(&instrument.layers, note.hertz, millis as f32 / 1000.0, RATE)
        });
        synth::add(&mut track, count(start), samples, note.strength);
    }
    for overhang in track.split_off(length).chunks(length) {
        synth::add(&mut track, 0, overhang, 1.0);
    }
    set_loudness(&mut track, RATE, instrument.loudness)?;
    Ok(track)
}
