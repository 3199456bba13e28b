//! Level codes: a sketch and a run that wins it, as letters and digits that can be sent as a message.
//!
//! Codes are stored data, so what is read here never changes. `docs/sharing.md` has the format.

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;

use bb_engine::input::Replay;
use bb_engine::limits;
use bb_engine::prelude::*;
use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};

use crate::rules::buttons::{DOWN, JUMP, LEFT, RETRY, RIGHT, SHOOT, UP};

/// What a level from a code is called in messages.
pub(crate) const FILE: &str = "code.txt";
/// What comes between a page's address and a code, to make a link.
pub const IN_LINK: &str = "#level=";
/// The longest run that a code holds.
pub const LONGEST_RUN: Ticks = Ticks::seconds(3600.0);

const MARK: &str = "HBF";
const VERSION: u8 = b'1';
/// No sign is among them, since chat programs take signs for markup or for the end of a link.
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// A block of this many bytes is spelt with this many digits.
const BLOCK_BYTES: usize = 8;
const BLOCK_DIGITS: usize = 11;
/// The button of each bit of a run's byte, from the lowest.
const BUTTONS: [Button; 7] = [LEFT, RIGHT, UP, DOWN, JUMP, SHOOT, RETRY];
/// Words before a code may look like the start of one. This many are tried.
const MOST_STARTS: usize = 8;

/// What a code holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    /// The level.
    pub sketch: String,
    /// The buttons with which its author says that he won it, from seed 0.
    pub run: Option<Replay>,
}

/// Why a code cannot be read or made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    /// The text has none.
    Missing,
    /// It is of a later version.
    Newer,
    /// Its end is missing.
    CutShort {
        /// How many characters are there.
        has: usize,
        /// How many it had, if enough is left to tell.
        of: Option<usize>,
    },
    /// Some of it has been changed.
    Damaged,
    /// Its level is over the limit of a file.
    TooLarge,
    /// Its run is longer than [`LONGEST_RUN`].
    RunTooLong,
}

impl fmt::Display for CodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(f, "this is not a level's code; one starts with {MARK}1"),
            Self::Newer => f.write_str("the code is from a newer version of the game; update it"),
            Self::CutShort { has, of: Some(of) } => write!(
                f,
                "the code is cut short: it has {has} of its {of} characters; copy all of it"
            ),
            Self::CutShort { .. } => f.write_str("the code is cut short; copy all of it"),
            Self::Damaged => {
                f.write_str("the code is damaged: part of it is changed or missing; copy it again")
            }
            Self::TooLarge => write!(
                f,
                "the code is too large: its level is over the limit of {} MiB",
                limits::FILE_BYTES >> 20
            ),
            Self::RunTooLong => {
                f.write_str("the code is too large: its run is over the limit of an hour")
            }
        }
    }
}

impl std::error::Error for CodeError {}

impl Contents {
    /// Reads the code in a text, which may be a link, be wrapped, or have words round it.
    pub fn decode(text: &str) -> Result<Self, CodeError> {
        let packed = find(text)?;
        let (size, deflated) = packed.split_first_chunk().ok_or(CodeError::Damaged)?;
        let size = u64::from(u32::from_be_bytes(*size));
        if size > limits::FILE_BYTES {
            return Err(CodeError::TooLarge);
        }
        let mut body = Vec::new();
        let read = DeflateDecoder::new(deflated).take(size + 1).read_to_end(&mut body);
        if read.ok().is_none_or(|count| count as u64 != size) {
            return Err(CodeError::Damaged);
        }
        let end = body.iter().position(|&byte| byte == 0);
        let run = end.map(|end| read_run(&body[end + 1..])).transpose()?;
        body.truncate(end.unwrap_or(body.len()));
        Ok(Self { sketch: String::from_utf8(body).map_err(|_| CodeError::Damaged)?, run })
    }

    /// The code.
    pub fn encode(&self) -> Result<String, CodeError> {
        let mut parts = vec![self.sketch.as_bytes().to_vec()];
        if let Some(run) = &self.run {
            if run.duration() > LONGEST_RUN {
                return Err(CodeError::RunTooLong);
            }
            parts[0].push(0);
            parts.extend(write_run(run));
        }
        let size: usize = parts.iter().map(Vec::len).sum();
        if size as u64 > limits::FILE_BYTES {
            return Err(CodeError::TooLarge);
        }
        let start = (size as u32).to_be_bytes().to_vec();
        let mut encoder = DeflateEncoder::new(start, Compression::best());
        // A flush starts a new table of frequencies, and the parts have few bytes in common.
        let written = parts.iter().enumerate().try_for_each(|(index, part)| {
            if index > 0 && part.len() > 64 {
                encoder.flush()?;
            }
            encoder.write_all(part)
        });
        Ok(spell(&written.and(encoder.finish()).expect("writing to memory does not fail")))
    }
}

/// Whether a text begins as a code or a link does, even one that cannot be read.
pub fn begins(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    starts(word).next() == Some(MARK.len()) || word.find(IN_LINK).is_some_and(|at| at > 0)
}

/// The code alone, if a word of the command line is meant as one and not as a file.
pub(super) fn in_argument(argument: &Path) -> Option<Result<String, CodeError>> {
    let text = argument.to_str().filter(|_| !argument.exists())?;
    let is_named_as_file =
        argument.extension().is_some_and(|ending| super::ENDINGS.iter().any(|it| ending == *it));
    let is_meant = || {
        let is_long = |at: usize| {
            text[at..].bytes().take_while(u8::is_ascii_alphanumeric).count() > BLOCK_DIGITS
        };
        begins(text) || text.contains(IN_LINK) || starts(text).any(is_long)
    };
    let found = find(text).map(|packed| spell(&packed));
    (found.is_ok() || !is_named_as_file && is_meant()).then_some(found)
}

/// Where the version is, in each place that looks like the start of a code.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let marks = text.match_indices(MARK).map(|(at, _)| at + MARK.len());
    marks.filter(|&at| matches!(text.as_bytes().get(at), Some(b'1'..=b'9')))
}

/// The bytes that the code in a text spells.
fn find(text: &str) -> Result<Vec<u8>, CodeError> {
    let mut digits = String::new();
    // A link has `%20` or `%0A` where a code was wrapped.
    for (index, part) in text.split('%').enumerate() {
        let part = if index == 0 { part } else { part.get(2..).unwrap_or_default() };
        digits.extend(part.chars().filter(char::is_ascii_alphanumeric));
    }
    let mut fault = CodeError::Missing;
    for at in starts(&digits).take(MOST_STARTS) {
        let is_known = digits.as_bytes()[at] == VERSION;
        match if is_known { read(&digits.as_bytes()[at + 1..]) } else { Err(CodeError::Newer) } {
            Ok(packed) => return Ok(packed),
            Err(why) if matches!(fault, CodeError::Missing | CodeError::Newer) => fault = why,
            Err(_) => {}
        }
    }
    Err(fault)
}

/// The first block has the length and the checksum of the rest. Digits past that length are not read.
fn read(digits: &[u8]) -> Result<Vec<u8>, CodeError> {
    let cut = |of: Option<usize>| {
        let counted = |digits| MARK.len() + 1 + digits;
        CodeError::CutShort { has: counted(digits.len()), of: of.map(counted) }
    };
    let mut blocks = digits.chunks_exact(BLOCK_DIGITS).map(|block| {
        let number = block.iter().try_fold(0_u64, |number, digit| {
            let digit = DIGITS.binary_search(digit).ok()? as u64;
            number.checked_mul(DIGITS.len() as u64)?.checked_add(digit)
        });
        number.ok_or(CodeError::Damaged)
    });
    let head = blocks.next().ok_or(cut(None))??;
    if head >> 32 > limits::FILE_BYTES {
        return Err(CodeError::Damaged);
    }
    let length = (head >> 32) as usize;
    let count = length.div_ceil(BLOCK_BYTES);
    if blocks.len() < count {
        return Err(cut(Some((count + 1) * BLOCK_DIGITS)));
    }
    let mut packed = Vec::with_capacity(count * BLOCK_BYTES);
    for block in blocks.take(count) {
        packed.extend(block?.to_be_bytes());
    }
    packed.truncate(length);
    if checksum(&packed) == head as u32 { Ok(packed) } else { Err(CodeError::Damaged) }
}

/// The code for some packed bytes, whatever they are.
pub fn spell(packed: &[u8]) -> String {
    let head = (packed.len() as u64) << 32 | u64::from(checksum(packed));
    let blocks = packed.chunks(BLOCK_BYTES).map(|bytes| {
        u64::from_be_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
    });
    let base = DIGITS.len() as u64;
    let digits = std::iter::once(head).chain(blocks).flat_map(|block| {
        let digit = move |place| DIGITS[(block / base.pow(place) % base) as usize];
        (0..BLOCK_DIGITS as u32).rev().map(digit)
    });
    MARK.bytes().chain([VERSION]).chain(digits).map(char::from).collect()
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The buttons of each stretch of ticks, and the length of each.
fn write_run(run: &Replay) -> [Vec<u8>; 2] {
    let (mut held, mut lengths) = (Vec::new(), Vec::<u8>::new());
    for buttons in run.ticks() {
        let bits = (0..).zip(BUTTONS).map(|(bit, it)| u8::from(buttons.has(it)) << bit).sum();
        match lengths.last_mut().filter(|length| **length < u8::MAX && held.last() == Some(&bits)) {
            Some(length) => *length += 1,
            None => {
                held.push(bits);
                lengths.push(1);
            }
        }
    }
    [held, lengths]
}

fn read_run(bytes: &[u8]) -> Result<Replay, CodeError> {
    let (held, lengths) = bytes.split_at(bytes.len() / 2);
    if held.len() != lengths.len() || lengths.contains(&0) || !held.is_ascii() {
        return Err(CodeError::Damaged);
    }
    if lengths.iter().map(|&length| u64::from(length)).sum::<u64>() > LONGEST_RUN.0.into() {
        return Err(CodeError::RunTooLong);
    }
    let mut run = Replay::default();
    for (bits, &length) in held.iter().zip(lengths) {
        let buttons = (0..).zip(BUTTONS).filter(|(bit, _)| bits >> bit & 1 == 1_u8);
        let buttons = Buttons::from_iter(buttons.map(|(_, button)| button));
        (0..length).for_each(|_| run.push(buttons));
    }
    Ok(run)
}
