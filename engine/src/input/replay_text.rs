//! A replay as text: a line for each run of ticks, with each player's share set off by `|`.

use std::fmt::Write;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tick::FULL;
use super::{Button, Header, InputValue, PadAxis, Player, PlayerInput, Replay, TickInput};
use crate::files::FileError;
use crate::{limits, names};

/// The version of a replay of one player's buttons, and of one that holds more.
const VERSION: &str = "1";
const FULL_VERSION: &str = "2";
/// By [`PadAxis`].
const AXES: [&str; PadAxis::ALL.len()] =
    ["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"];
/// Stands for a player who is not in.
const OUT: &str = "-";

impl Replay {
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
            Some((line, _, version)) if ![VERSION, FULL_VERSION].contains(&version) => {
                let cause = format!("cannot read version {}; {start}", names::quoted(version));
                return Err(FileError::at(file, line, cause));
            }
            Some(_) => {}
        }

        let mut replay = Self::default();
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
                let ticks = parse_ticks(first, limits::REPLAY_TICKS - replay.duration().0);
                let ticks = ticks.map_err(fault)?;
                replay.hold(parse_input(rest, buttons).map_err(fault)?, ticks);
            }
        }
        Ok(replay)
    }

    /// The text form, which [`Replay::parse`] reads.
    pub fn to_text(&self, format: &str, buttons: &[Button]) -> String {
        let is_plain =
            |input: TickInput| input == input.of(Player::FIRST).unwrap_or_default().buttons.into();
        let version = if self.runs().all(|run| is_plain(run.1)) { VERSION } else { FULL_VERSION };
        let mut text = format!("{format} {version}\n");
        for Header { name, value, .. } in &self.headers {
            let _ = writeln!(text, "{name} {value}");
        }
        for (ticks, input) in self.runs() {
            let _ = write!(text, "{ticks}");
            let last = input.players.iter().rposition(Option::is_some).unwrap_or(0);
            for (at, player) in input.players[..=last].iter().enumerate() {
                text += if at == 0 { "" } else { " |" };
                words_of(*player, buttons).for_each(|word| _ = write!(text, " {word}"));
            }
            text.push('\n');
        }
        text
    }
}

/// In a save it is its text, with each button by its number.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_text("replay", &numbered_buttons()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text, "replay".as_ref(), "replay", &numbered_buttons())
            .map_err(serde::de::Error::custom)
    }
}

fn numbered_buttons() -> Vec<Button> {
    let names = "b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 b10 b11 b12 b13 b14 b15 \
                 b16 b17 b18 b19 b20 b21 b22 b23 b24 b25 b26 b27 b28 b29 b30 b31";
    (0..).zip(names.split(' ')).map(|(index, name)| Button::new(index, name)).collect()
}

fn words_of(player: Option<PlayerInput>, buttons: &[Button]) -> impl Iterator<Item = String> {
    let PlayerInput { buttons: held, axes, pointer, value } = player.unwrap_or_default();
    let held = buttons.iter().filter(move |&&it| held.has(it)).map(|it| it.name().into());
    let axes = AXES.into_iter().zip(axes).filter(|axis| axis.1 != 0);
    held.chain(axes.map(|(name, lean)| format!("{name}={}", lean.max(-FULL))))
        .chain(pointer.map(|at| format!("pointer={},{}", at.x, at.y)))
        .chain(value.map(|(name, value)| format!("value={},{value}", name.0)))
        .chain(player.is_none().then(|| OUT.into()))
}

fn parse_input(text: &str, buttons: &[Button]) -> Result<TickInput, String> {
    let mut input = TickInput::NOBODY;
    for (at, share) in text.split('|').map(str::trim).enumerate() {
        let too_many = || format!("this is over the limit of {} players", Player::MOST);
        let player = input.players.get_mut(at).ok_or_else(too_many)?;
        *player = (share != OUT).then(|| parse_share(share, buttons)).transpose()?;
    }
    Ok(input)
}

fn parse_share(share: &str, buttons: &[Button]) -> Result<PlayerInput, String> {
    let (mut input, mut given) = (PlayerInput::default(), Vec::new());
    for word in share.split_whitespace() {
        let Some((name, numbers)) = word.split_once('=') else {
            input.buttons = input.buttons | parse_button(word, buttons)?;
            continue;
        };
        let known = AXES.into_iter().chain(["pointer", "value"]);
        let at = known.clone().position(|known| names::same(known, name));
        let at = at.ok_or_else(|| names::unknown("axis or value", name, known))?;
        let wanted =
            |form| format!("{} must be like `{name}={form}`, with no spaces", names::quoted(word));
        match at.checked_sub(AXES.len()) {
            _ if given.contains(&at) => {
                return Err(format!("`{name}` is given twice for one player"));
            }
            None => {
                let lean = numbers.parse().ok().filter(|&lean| lean >= -FULL);
                input.axes[at] = lean.ok_or_else(|| wanted("-127") + ", from -127 to 127")?;
            }
            Some(0) => input.pointer = Some(pair(numbers).ok_or_else(|| wanted("120,45"))?.into()),
            Some(_) => {
                let (name, value) = pair(numbers).ok_or_else(|| wanted("0,3"))?;
                input.value = Some((InputValue(name), value));
            }
        }
        given.push(at);
    }
    Ok(input)
}

fn pair<A: FromStr>(numbers: &str) -> Option<(A, i32)> {
    let (first, second) = numbers.split_once(',')?;
    first.parse().ok().zip(second.parse().ok())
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
