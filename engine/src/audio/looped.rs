//! A tune, decoded as it plays: its intro once, and then its loop without a gap.

use xxhash_rust::xxh64::xxh64;

use super::decode::{EMPTY, Encoded, Frame, Frames};
use crate::files::FileError;
use crate::names;

/// The most times as long as its loop that a tagged intro can be, as each round decodes it again.
const LONGEST_INTRO: u64 = 32;

pub(crate) struct Looped {
    file: Encoded,
    /// A file of its own, until it has been played.
    intro: Option<Frames>,
    pass: Frames,
    /// The frames of the file at which the loop starts and ends.
    start: u64,
    end: u64,
    /// The next pass, on its way to `start` by `pace` frames for each that is played. Seeking is not
    /// exact to a frame, and to get there all at once would hold up the sound device.
    spare: Option<Frames>,
    pace: usize,
    pub rate: u32,
    /// It changes with the files' bytes.
    pub hash: u64,
}

impl Looped {
    pub(crate) fn new(file: Encoded) -> Result<Self, FileError> {
        file.open()?.next().ok_or_else(|| file.fault(EMPTY))?;
        let mut pass = file.open()?;
        let (start, end) = loop_points(&file);
        let end = end.min(pass.end);
        let length = end.min(pass.length.unwrap_or(u64::MAX)).saturating_sub(start);
        if length == 0 || start / length >= LONGEST_INTRO {
            let cause = format!("its LOOPSTART of {start} frames leaves too little of it to loop");
            return Err(file.fault(cause));
        }
        pass.end = end;
        let (rate, hash, pace) =
            (pass.rate, xxh64(&file.bytes, 0), start.div_ceil(length) as usize);
        let spare = if start > 0 { Some(file.open()?) } else { None };
        Ok(Self { file, intro: None, pass, start, end, spare, pace, rate, hash })
    }

    pub(crate) fn start_with(&mut self, intro: &Encoded) -> Result<(), FileError> {
        let frames = intro.open()?;
        if frames.rate != self.rate {
            let (own, wanted) = (frames.rate, self.rate);
            return Err(
                intro.fault(format!("it is at {own} Hz; save it at its loop's {wanted} Hz"))
            );
        }
        (self.intro, self.hash) = (Some(frames), xxh64(&intro.bytes, self.hash));
        Ok(())
    }

    fn go_round(&mut self) -> Option<Frame> {
        self.pass = self.spare.take().or_else(|| self.file.open().ok())?;
        self.pass.end = self.end;
        while self.pass.at < self.start {
            self.pass.next()?;
        }
        self.spare = (self.start > 0).then(|| self.file.open().ok()).flatten();
        self.pass.next()
    }
}

impl Iterator for Looped {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if let Some(frame) = self.intro.as_mut().and_then(Frames::next) {
            return Some(frame);
        }
        self.intro = None;
        if let Some(spare) = &mut self.spare {
            let behind = self.start - spare.at;
            spare.take(behind.min(self.pace as u64) as usize).for_each(drop);
        }
        self.pass.next().or_else(|| self.go_round())
    }
}

/// The loop's first frame and the one after its last, by the tags that RPG Maker made usual.
fn loop_points(file: &Encoded) -> (u64, u64) {
    let number = |name| {
        // An MP3's is `TXXX:LOOPSTART`.
        let tag =
            file.tags.iter().find(|tag| tag.key.split(':').any(|key| names::same(key, name)))?;
        tag.value.to_string().trim().parse::<u64>().ok()
    };
    let start = number("loopstart").unwrap_or(0);
    let end = number("looplength").map(|length| start.saturating_add(length));
    (start, end.or(number("loopend")).filter(|&end| end > start).unwrap_or(u64::MAX))
}
