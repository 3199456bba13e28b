//! Changes to text that leave it well formed. Few changes of single bytes get past a parser.

use std::ops::Range;

use bb_engine::limits;
use fastrand::Rng;
use hbf::{level, registry};

/// Sizes at which arithmetic or a limit is likely to be wrong by one.
const EDGES: [i128; 14] = [
    0,
    16,
    90,
    255,
    limits::IMAGE_SIDE as i128,
    i16::MAX as i128,
    u16::MAX as i128,
    100_000,
    limits::REPLAY_TICKS as i128,
    limits::LAYER_CELLS as i128,
    limits::COORDINATE as i128,
    i32::MAX as i128,
    u32::MAX as i128,
    u64::MAX as i128,
];
const ODD_NUMBERS: [&str; 8] = ["0.5", "0.001", "-0.0", "1e-40", "1e38", "1e308", "nan", "inf"];

/// For `fuzz_mutator!`. Changes a number, a word or a line, or leaves the change to libFuzzer.
pub fn text(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    match change(&data[..size], &mut rng) {
        Some((old, new)) if size - old.len() + new.len() <= most => {
            data.copy_within(old.end..size, old.start + new.len());
            data[old.start..][..new.len()].copy_from_slice(&new);
            size - old.len() + new.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

/// A part of the text, and what to put in its place.
fn change(text: &[u8], rng: &mut Rng) -> Option<(Range<usize>, Vec<u8>)> {
    let word = |rng: &mut Rng| run(text, rng, |byte| byte.is_ascii_alphabetic() || byte == b'_');
    let line = |rng: &mut Rng| run(text, rng, |byte| byte != b'\n');
    Some(match rng.u8(..12) {
        0..4 => (run(text, rng, |byte| byte.is_ascii_digit())?, number(rng)?.into()),
        4 => (word(rng)?, text[word(rng)?].into()),
        5 => {
            let is_kind = |name: &str| registry::named(name).is_some();
            let old = (0..50).find_map(|_| {
                word(rng).filter(|word| str::from_utf8(&text[word.clone()]).is_ok_and(is_kind))
            })?;
            let kinds = registry::placeable().map(|kind| kind.name);
            let names = Vec::from_iter(kinds.chain(level::terrain().map(|(name, _)| name)));
            (old, rng.choice(names)?.into())
        }
        6 => (line(rng)?, Vec::new()),
        7 => {
            let start = line(rng)?.start;
            (start..start, [&text[line(rng)?], b"\n"].concat())
        }
        _ => return None,
    })
}

/// One of the longest runs of bytes that are all `wanted`.
fn run(text: &[u8], rng: &mut Rng, wanted: impl Fn(u8) -> bool) -> Option<Range<usize>> {
    let starts = |&at: &usize| wanted(text[at]) && (at == 0 || !wanted(text[at - 1]));
    let start = rng.choice(Vec::from_iter((0..text.len()).filter(starts)))?;
    Some(start..start + text[start..].iter().take_while(|&&byte| wanted(byte)).count())
}

fn number(rng: &mut Rng) -> Option<String> {
    let sign = if rng.u8(..4) == 0 { -1 } else { 1 };
    Some(match rng.u8(..8) {
        0 => rng.choice(ODD_NUMBERS)?.into(),
        1..4 => (sign * rng.i128(0..50)).to_string(),
        _ => (sign * (rng.choice(EDGES)? + rng.choice([-16, -1, 0, 0, 1])?)).to_string(),
    })
}
