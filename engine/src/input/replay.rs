//! Recorded input, and its text form.

use std::fmt::Write;
use std::path::Path;
use std::str::FromStr;

use super::{Button, Buttons};
use crate::files::FileError;
use crate::time::Ticks;
use crate::{limits, names};

/// The version of the text form.
const VERSION: &str = "1";

/// The buttons of every tick of a run, with headers whose meaning is up to the game.
///
/// ```
/// use bb_engine::input::{Button, Replay};
///
/// const JUMP: Button = Button::new(0, "jump");
/// let text = "demo-replay 1\nseed 7\n2 jump\n1\n";
/// let replay = Replay::parse(text, "run.replay".as_ref(), "demo-replay", &[JUMP]).unwrap();
/// assert_eq!(replay.ticks().map(|held| held.has(JUMP)).collect::<Vec<_>>(), [true, true, false]);
/// assert_eq!(replay.to_text("demo-replay", &[JUMP]), text);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The lines that start with a word, other than the first.
    pub headers: Vec<Header>,
    runs: Vec<(u32, Buttons)>,
}

/// A line of a replay that starts with a word, such as `seed 7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The word, in lower case.
    pub name: String,
    /// The rest of the line.
    pub value: String,
    /// Its line in the file that it was read from.
    pub line: u32,
}

impl Header {
    /// A header to be written. Line ends and `#` in the value, which would end it, become spaces.
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self {
            name: name.into(),
            value: value.to_string().replace(['\n', '\r', '#'], " "),
            line: 0,
        }
    }

    /// The value as a number or hash. `wanted` describes a good one, for the message.
    pub fn parse<T: FromStr>(&self, file: &Path, wanted: &str) -> Result<T, FileError> {
        self.value.parse().map_err(|_| {
            let cause =
                format!("`{}` must be {wanted}, not {}", self.name, names::quoted(&self.value));
            FileError::at(file, self.line, cause)
        })
    }
}

impl Replay {
    /// Adds one tick.
    pub fn push(&mut self, held: Buttons) {
        match self.runs.last_mut() {
            Some((ticks, last)) if *last == held => *ticks += 1,
            _ => self.runs.push((1, held)),
        }
    }

    /// Takes the last tick off, as a rewind does.
    pub fn pop(&mut self) {
        if self.runs.pop_if(|run| run.0 == 1).is_none()
            && let Some((ticks, _)) = self.runs.last_mut()
        {
            *ticks -= 1;
        }
    }

    /// How long it lasts.
    pub fn duration(&self) -> Ticks {
        Ticks(self.runs.iter().map(|run| run.0).sum())
    }

    /// The buttons of each tick in turn.
    pub fn ticks(&self) -> impl Iterator<Item = Buttons> + use<> {
        self.runs
            .clone()
            .into_iter()
            .flat_map(|(ticks, held)| std::iter::repeat_n(held, ticks as usize))
    }

    /// Whether a text starts as a replay in this `format` does, sound or not.
    pub fn is_meant(text: &str, format: &str) -> bool {
        lines_of(text).next().is_some_and(|(_, word, _)| names::same(word, format))
    }

    /// Reads the text form, whose first line is `format` and a version. `file` is for messages.
    pub fn parse(
        text: &str,
        file: &Path,
        format: &str,
        buttons: &[Button],
    ) -> Result<Self, FileError> {
        let mut lines = lines_of(text);
        let start = format!("a replay starts with the line `{format} {VERSION}`");
        match lines.next() {
            None => return Err(FileError::whole(file, format!("the file is empty; {start}"))),
            Some((line, word, _)) if !names::same(word, format) => {
                return Err(FileError::at(file, line, start));
            }
            Some((line, _, version)) if version != VERSION => {
                let cause = format!("cannot read version {}; {start}", names::quoted(version));
                return Err(FileError::at(file, line, cause));
            }
            Some(_) => {}
        }

        let (mut replay, mut total) = (Self::default(), 0);
        for (line, first, rest) in lines {
            let fault = |cause: String| FileError::at(file, line, cause);
            if let Some(button) = buttons.iter().find(|button| names::same(button.name(), first)) {
                let name = button.name();
                return Err(fault(format!("the number of ticks comes first, as in `30 {name}`")));
            } else if first.starts_with(char::is_alphabetic) {
                replay.headers.push(Header {
                    name: first.to_lowercase(),
                    value: rest.into(),
                    line,
                });
            } else {
                let ticks = parse_ticks(first, limits::REPLAY_TICKS - total).map_err(fault)?;
                let held = rest.split_whitespace().map(|name| parse_button(name, buttons));
                let held = held.collect::<Result<_, _>>().map_err(fault)?;
                replay.runs.extend((ticks > 0).then_some((ticks, held)));
                total += ticks;
            }
        }
        Ok(replay)
    }

    /// The text form, which [`Replay::parse`] reads.
    pub fn to_text(&self, format: &str, buttons: &[Button]) -> String {
        let mut text = format!("{format} {VERSION}\n");
        for Header { name, value, .. } in &self.headers {
            let _ = writeln!(text, "{name} {value}");
        }
        for (ticks, held) in &self.runs {
            let _ = write!(text, "{ticks}");
            for button in buttons.iter().filter(|&&button| held.has(button)) {
                let _ = write!(text, " {}", button.name());
            }
            text.push('\n');
        }
        text
    }
}

/// Each line that is more than a comment: its number, its first word and the rest.
fn lines_of(text: &str) -> impl Iterator<Item = (u32, &str, &str)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let line = line.split('#').next()?.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (!line.is_empty()).then(|| (number, first, rest.trim()))
    })
}

fn parse_ticks(word: &str, left: u32) -> Result<u32, String> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        let word = names::quoted(word);
        return Err(format!(
            "{word} is not a number of ticks; write a whole number, a space, then the buttons"
        ));
    }
    let too_long =
        || format!("the replay is over the limit of 24 hours ({} ticks)", limits::REPLAY_TICKS);
    word.parse().ok().filter(|&ticks| ticks <= left).ok_or_else(too_long)
}

fn parse_button(name: &str, buttons: &[Button]) -> Result<Button, String> {
    let found = buttons.iter().find(|button| names::same(button.name(), name));
    found.copied().ok_or_else(|| names::unknown("button", name, buttons.iter().map(|b| b.name())))
}
