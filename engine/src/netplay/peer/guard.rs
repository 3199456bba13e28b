//! Holds back every message that would harm `ggrs` 0.13, which trusts its peer.
//!
//! Its run-length decoder allocates whatever a packet claims, and reads past the end of one that is
//! cut short. It asserts that input is within 128 ticks of the present and that a disconnection lies in
//! the past, and its sums on times and ticks overflow. Its messages are private, so they are read here
//! into types of the same layout.

use std::time::{Duration, SystemTime};

use bincode::Options;
use serde::Deserialize;

use super::packet;

/// Bytes in a player's input for a tick.
pub(super) const INPUT_BYTES: usize = 25;
/// How far the other machine's ticks can be from this one's. An honest one is within half of this.
const REACH: i64 = 64;
/// Each tick's input follows its length in two bytes.
const RECORD: usize = 2 + INPUT_BYTES;
const MOST_RECORDS: usize = 2 * REACH as usize;
const LONGEST_PING: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
#[allow(dead_code, reason = "a field that is not checked still takes up its bytes")]
enum Mirror<'a> {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        players: u64,
        /// For each, whether it is disconnected, and its last tick.
        statuses: [(bool, i32); 2],
        disconnects: bool,
        start: i32,
        acknowledged: i32,
        runs: &'a [u8],
    },
    InputAck(i32),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

/// The message in `bytes`, if it is safe at tick `now`, and the round trip that it tells of.
pub(super) fn admit(bytes: &[u8], now: i32) -> Option<(ggrs::Message, Option<Duration>)> {
    let (_magic, mirror): (u16, _) = packet::format().deserialize(bytes).ok()?;
    let (now, mut ping) = (i64::from(now), None);
    let is_safe = match mirror {
        Mirror::Input { players, statuses, disconnects, start, acknowledged, runs } => {
            let end = i64::from(start) + ticks_in(runs)? as i64;
            // Leaving is told by a packet of our own.
            let leaves = disconnects || statuses.iter().any(|status| status.0);
            // One who never acknowledged anything would fill the queue of what is to be sent again.
            let is_in_reach = end <= now.min(acknowledged.into()) + REACH;
            players == 2 && !leaves && start >= 0 && is_in_reach
        }
        Mirror::QualityReply(sent) => {
            let sent = Duration::from_millis(sent.try_into().ok()?);
            ping = SystemTime::UNIX_EPOCH.elapsed().ok()?.checked_sub(sent);
            ping? < LONGEST_PING
        }
        Mirror::ChecksumReport(_, tick) => tick >= 0 && (i64::from(tick) - now).abs() <= REACH,
        _ => true,
    };
    is_safe.then(|| Some((packet::format().deserialize(bytes).ok()?, ping)))?
}

/// How many ticks of input some runs hold, if they are whole and there are not too many.
fn ticks_in(mut runs: &[u8]) -> Option<usize> {
    let (mut unpacked, mut length) = ([0; MOST_RECORDS * RECORD], 0);
    while !runs.is_empty() {
        // A run starts with a number of seven bits a byte. Two bytes hold the longest that is allowed.
        let (head, rest) = match *runs {
            [low @ ..0x80, ref rest @ ..] => (usize::from(low), rest),
            [low, high @ ..0x80, ref rest @ ..] => {
                (usize::from(low & 0x7f) | usize::from(high) << 7, rest)
            }
            _ => return None,
        };
        let repeats = head & 1 == 1;
        let run = unpacked[length..].get_mut(..head >> if repeats { 2 } else { 1 })?;
        let (literal, rest) = rest.split_at_checked(if repeats { 0 } else { run.len() })?;
        if repeats {
            run.fill(if head & 2 == 0 { 0 } else { 0xff });
        } else {
            run.copy_from_slice(literal);
        }
        (runs, length) = (rest, length + run.len());
    }
    let (records, left_over) = unpacked[..length].as_chunks::<RECORD>();
    let are_whole = records.iter().all(|record| record[..2] == (INPUT_BYTES as u16).to_le_bytes());
    (are_whole && left_over.is_empty()).then_some(records.len())
}
