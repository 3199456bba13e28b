use std::f32::consts::TAU;

use super::level::{decibels, loudest_rms, peak};
use super::*;
use crate::job::testing::{assert_fresh, job};

fn baked(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(job().assets.join(folder)).unwrap();
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths
}

fn decoded(path: &Path) -> Vec<Vec<f32>> {
    let mut decoder = vorbis_rs::VorbisDecoder::new(fs::File::open(path).unwrap()).unwrap();
    let mut channels = vec![Vec::new(); decoder.channels().get().into()];
    while let Some(block) = decoder.decode_audio_block().unwrap() {
        channels.iter_mut().zip(block.samples()).for_each(|(all, new)| all.extend(*new));
    }
    channels
}

fn source(text: &str) -> Source {
    Source::new(Path::new("toy.txt"), text)
}

/// The samples of the first effect in `text`.
fn effect(text: &str) -> Result<Vec<f32>> {
    let source = source(text);
    let effect = &effect::parse(&source)?[0];
    source.blame(effect.line, || effect.render())
}

fn tune(text: &str) -> Result<[Vec<f32>; 2]> {
    mixdown::render(&Score::parse(&source(text))?)
}

/// The amplitude of one frequency, in samples at 24 kHz.
fn strength(samples: &[f32], hertz: u32) -> f32 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (index, sample) in (0..).zip(samples) {
        let angle = (index * hertz % 24_000) as f32 / 24_000.0 * TAU;
        sine += sample * libm::sinf(angle);
        cosine += sample * libm::cosf(angle);
    }
    2.0 * libm::hypotf(sine, cosine) / samples.len() as f32
}

const BEEP: &str = "tune tempo=120\ninstrument beep\n sine\n";

#[test]
fn the_baked_sounds_and_tunes_match_their_sources_and_none_is_left_over() {
    let files = assert_fresh("audio", bake);

    for path in ["sounds", "music", "music-web"].map(baked).concat() {
        assert!(files.iter().any(|file| path.ends_with(&file.path)), "{path:?} has no source");
    }
}

#[test]
fn every_effect_ends_at_rest_with_no_offset_or_clipping() {
    for path in baked("sounds") {
        let samples = decoded(&path).remove(0);
        let offset = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(samples[samples.len() - 1].abs() < 0.01, "{path:?} ends with a click");
        assert!(offset.abs() < 0.001, "{path:?} has an offset of {offset}");
        assert!((0.03..0.8).contains(&peak(&samples)), "{path:?} peaks at {}", peak(&samples));
    }
}

#[test]
fn every_tune_is_long_and_small_and_meets_its_own_start() {
    for path in ["music", "music-web"].map(baked).concat() {
        let bytes = fs::read(&path).unwrap();
        assert!(bytes.len() < 280_000, "{path:?} has {} bytes", bytes.len());
        for samples in decoded(&path) {
            assert!(samples.len() >= 45 * mixdown::RATE as usize, "{path:?}");
            assert!((0.1..0.9).contains(&peak(&samples)), "{path:?}");
            // The step across the seam is no larger than those just before and after it.
            let (end, start): (&[f32], &[f32]) = (&samples[samples.len() - 48..], &samples[..48]);
            let steps = |s: &[f32]| s.windows(2).map(|w| (w[1] - w[0]).abs()).fold(0.0, f32::max);
            let seam = (start[0] - end[47]).abs();
            assert!(seam <= steps(end).max(steps(start)), "{path:?} jumps by {seam}");
        }
    }
}

#[test]
fn an_ogg_is_kept_while_its_samples_are_the_same_and_made_anew_when_they_change() {
    let mix = tune(&format!("{BEEP}pattern a\nbeep | A4 |\nplay a")).unwrap();
    let ogg = |mix: &[Vec<f32>], existing| encode::ogg(mix, mixdown::RATE, 0.0, existing);
    let mut from_elsewhere = ogg(&mix, None).unwrap();
    from_elsewhere.push(0);
    assert!(ogg(&mix, Some(from_elsewhere.clone())).unwrap() == from_elsewhere);

    let changed = tune(&format!("{BEEP}pattern a\nbeep | B4 |\nplay a")).unwrap();
    let fresh = ogg(&changed, None).unwrap();
    assert!(ogg(&changed, Some(from_elsewhere)).unwrap() == fresh);
}

#[test]
fn notes_have_their_concert_pitch() {
    for (note, expected) in [("a4", 440.0), ("c4", 261.63), ("f#5", 739.99), ("bb3", 233.08)] {
        assert!((source::hertz(note).unwrap() - expected).abs() < 0.01, "{note}");
    }
}

#[test]
fn a_slide_moves_by_ratio_through_its_timed_points_and_then_stays() {
    let curve = curve::Curve::frequencies("100>400@100>x2").unwrap();
    let heard = [0.0, 0.05, 0.1, 0.3, 0.5, 9.0].map(|time| curve.at(time, 0.5, 800.0).round());
    assert_eq!(heard, [100.0, 200.0, 400.0, 800.0, 1600.0, 1600.0]);
}

#[test]
fn a_high_saw_has_its_harmonics_and_no_aliases() {
    let samples = effect("sound a rate=24000\nsaw pitch=3500 length=300").unwrap();
    let level = |hertz| decibels(strength(&samples[2400..4800], hertz));
    assert!((level(3500) - level(7000) - 6.0).abs() < 1.0);
    // Where the 6th and 13th harmonics would fold down to, at the file's rate and at the synth's.
    for alias in [3000, 2500] {
        assert!(level(3500) - level(alias) > 50.0, "{alias}: {}", level(alias));
    }
}

#[test]
fn layers_of_one_pitch_add_up_whatever_their_waves() {
    for wave in ["triangle", "saw", "pulse"] {
        let text = format!("sound a rate=24000\nsine pitch=400\n{wave} pitch=400");
        let samples = effect(&text).unwrap();
        let rms = loudest_rms(&samples, 1200);
        assert!(strength(&samples[600..1800], 400) > 1.3 * rms, "{wave}");
    }
}

#[test]
fn an_effect_is_as_loud_as_it_says_whatever_its_gains() {
    for gain in [0.1, 8.0] {
        let text = format!("sound a loudness=-18\nsine pitch=600 length=300 gain={gain}");
        let level = decibels(loudest_rms(&effect(&text).unwrap(), 1600));
        assert!((level + 18.0).abs() < 1.0, "{level}");
    }
}

#[test]
fn a_source_saved_on_windows_and_typed_loosely_sounds_the_same() {
    let clean = format!("{BEEP}pattern a\nbeep | F#4 - . Bb4 |\nplay a");
    let loose = "\u{feff}TUNE Tempo=120 # brisk\r\n\r\nInstrument Beep\r\n\tSINE\r\n\
                 pattern A\r\nBeep|f#4  - .\tBB4|  #end\r\nplay a\r\n\r\n";
    assert!(tune(&clean).unwrap() == tune(loose).unwrap());
}

#[test]
fn steps_share_their_bar_and_short_parts_repeat() {
    let text = format!(
        "{BEEP}instrument tick\nnoise\npattern a\nbeep | . A4+E5 | - . . C4? |\n\
         pattern b\ntick | x |\nplay a b\nplay b"
    );
    let score = Score::parse(&source(&text)).unwrap();
    let notes = |index: usize| -> Vec<_> {
        let notes = score.instruments[index].notes.iter();
        notes.map(|note| (note.start, note.end, note.hertz.round(), note.strength)).collect()
    };
    assert_eq!(
        notes(0),
        [(0.5, 1.25, 440.0, 1.0), (0.5, 1.25, 659.0, 1.0), (1.75, 2.0, 262.0, 0.5)]
    );
    assert_eq!(notes(1).iter().map(|note| note.0).collect::<Vec<_>>(), [0.0, 1.0, 2.0]);
    assert_eq!(score.length(), 6.0);
}

#[test]
fn tails_come_round_so_a_loop_equals_the_second_half_of_itself_played_twice() {
    let once = "instrument bell echo=0.5 reverb=0.5\nsine decay=1500\n\
                pattern a\nbell | . . . A4 |\nplay a\n";
    let [short, _] = tune(once).unwrap();
    let [long, _] = tune(&format!("{once}play a")).unwrap();
    assert!(peak(&short[..100]) > 0.005);
    let difference: Vec<_> = short.iter().zip(&long[short.len()..]).map(|(a, b)| a - b).collect();
    assert!(peak(&difference) < 1e-4, "{}", peak(&difference));
}

#[test]
fn a_fault_in_an_effect_names_its_line_and_cause() {
    for (text, message) in [
        ("sine", "toy.txt:1: `sound NAME` must come first"),
        ("sound ../a", "toy.txt:1: a name of letters"),
        ("sound a\n\nsquare", "toy.txt:3: `square` is not sound, sine"),
        ("sound a\nsine pich=3", "toy.txt:2: in `pich=3`: a layer has no setting"),
        ("sound a\nsine pitch = 3", "toy.txt:2: `pitch` should be `key=value`"),
        ("sound a\nsine pitch=H4", "toy.txt:2: in `pitch=h4`: expected a note"),
        ("sound a\nsine length=nan", "toy.txt:2: in `length=nan`: `nan` is not a number from"),
        ("sound a\nsine vibrato=2", "toy.txt:2: in `vibrato=2`: write it as `semitones/hertz`"),
        ("sound a rate=44100", "toy.txt:1: in `rate=44100`: the rate must be one of"),
        ("sound a", "toy.txt:1: it is silent"),
        ("sound a loudness=0\nsine", "toy.txt:1: it could clip"),
    ] {
        let error = effect(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_fault_in_a_tune_names_its_line_and_cause() {
    for (text, message) in [
        ("", "toy.txt:1: a tune needs at least one `play` line"),
        ("pattern a\nboop | x |", "toy.txt:5: no instrument is `boop`"),
        ("pattern a\nbeep | x x x |", "toy.txt:5: the 3 steps of `| x x x |` do not fit 4 beats"),
        ("pattern a\nbeep | A9 |", "toy.txt:5: `a9` is not a note"),
        ("pattern a\nbeep |\nplay a", "toy.txt:6: the 0 bars of `beep`"),
        ("play a", "toy.txt:4: no pattern above is `a`"),
        ("pattern a\nbeep |x|x|x|\npattern b\nbeep |x|x|\nplay a b", "toy.txt:8: the 2 bars"),
    ] {
        let error = tune(&format!("{BEEP}{text}")).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
