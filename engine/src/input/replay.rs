//! Recorded input.

use std::collections::VecDeque;
use std::path::Path;
use std::str::FromStr;

use super::{Button, Buttons, Player, PlayerInput, Stick, TickInput};
use crate::files::FileError;
use crate::geom::{Rect, Vec2, vec2};
use crate::names;
use crate::random::Kiss;
use crate::time::Ticks;

/// The input of every tick of a run, with headers whose meaning is up to the game.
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
    /// For each player up to the last who is ever in, runs of ticks with the same input.
    tracks: Vec<Vec<(u32, Option<PlayerInput>)>>,
    duration: Ticks,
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
    /// Buttons pressed at random for some ticks, each held for up to half a second, as for a test.
    pub fn random(buttons: &[Button], ticks: Ticks, seed: u64) -> Self {
        Self::random_with(ticks, seed, |random| random_buttons(buttons, random).into())
    }

    /// As [`Self::random`] for this many players, who also lean both sticks and point within `area`.
    pub fn random_players(
        players: u8,
        buttons: &[Button],
        area: Rect,
        ticks: Ticks,
        seed: u64,
    ) -> Self {
        Self::random_with(ticks, seed, |random| {
            let mut input = TickInput::NOBODY;
            for player in input.players.iter_mut().take(players.into()) {
                let at = area.min()
                    + (area.size().as_vec2() * vec2(random.unit(), random.unit())).as_ivec2();
                let mut own = PlayerInput::from(random_buttons(buttons, random)).with_pointer(at);
                for stick in [Stick::Left, Stick::Right] {
                    let lean = vec2(random.unit(), random.unit()) * 2.0 - 1.0;
                    own = own.with_stick(stick, if random.chance(0.5) { lean } else { Vec2::ZERO });
                }
                *player = Some(own);
            }
            input
        })
    }

    fn random_with(ticks: Ticks, seed: u64, mut pick: impl FnMut(&mut Kiss) -> TickInput) -> Self {
        let (mut replay, mut random) = (Self::default(), Kiss::new(seed));
        while replay.duration < ticks {
            let (input, left) = (pick(&mut random), ticks.0 - replay.duration.0);
            replay.hold(input, left.min(random.range(1..30) as u32));
        }
        replay
    }

    /// Adds one tick.
    pub fn push(&mut self, input: impl Into<TickInput>) {
        self.hold(input.into(), 1);
    }

    pub(crate) fn hold(&mut self, input: TickInput, ticks: u32) {
        if ticks == 0 {
            return;
        }
        let players = input.players.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let absent = Vec::from_iter(self.duration.is_running().then_some((self.duration.0, None)));
        self.tracks.resize(self.tracks.len().max(players), absent);
        for (track, input) in self.tracks.iter_mut().zip(input.players) {
            match track.last_mut() {
                Some((length, last)) if *last == input => *length += ticks,
                _ => track.push((ticks, input)),
            }
        }
        self.duration.0 += ticks;
    }

    /// Takes the last tick off, as a rewind does.
    pub fn pop(&mut self) {
        for track in &mut self.tracks {
            if track.pop_if(|run| run.0 == 1).is_none()
                && let Some((ticks, _)) = track.last_mut()
            {
                *ticks -= 1;
            }
        }
        while self.tracks.pop_if(|track| track.iter().all(|run| run.1.is_none())).is_some() {}
        self.duration.count_down();
    }

    /// How long it lasts.
    pub fn duration(&self) -> Ticks {
        self.duration
    }

    /// The input of each tick in turn.
    pub fn inputs(&self) -> impl Iterator<Item = TickInput> + use<> {
        self.runs().flat_map(|(ticks, input)| std::iter::repeat_n(input, ticks as usize))
    }

    /// The first player's buttons in each tick, for a game that reads nothing else.
    pub fn ticks(&self) -> impl Iterator<Item = Buttons> + use<> {
        self.inputs().map(|input| input.of(Player::FIRST).unwrap_or_default().buttons)
    }

    /// Each stretch of ticks in which no player's input changes.
    pub(super) fn runs(&self) -> impl Iterator<Item = (u32, TickInput)> + use<> {
        let mut tracks = Vec::from_iter(self.tracks.iter().cloned().map(VecDeque::from));
        let mut left = self.duration.0;
        std::iter::from_fn(move || {
            let ticks =
                tracks.iter().filter_map(VecDeque::front).fold(left, |it, run| it.min(run.0));
            let mut input = TickInput::NOBODY;
            for (track, player) in tracks.iter_mut().zip(&mut input.players) {
                let run = track.front_mut()?;
                (run.0, *player) = (run.0 - ticks, run.1);
                track.pop_front_if(|run| run.0 == 0);
            }
            left -= ticks;
            (ticks > 0).then_some((ticks, input))
        })
    }
}

fn random_buttons(buttons: &[Button], random: &mut Kiss) -> Buttons {
    buttons.iter().copied().filter(|_| random.chance(0.4)).collect()
}
