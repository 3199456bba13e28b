//! Running the game that is on the stack: its pace, its pause, rewind, and the inspector's keys.

use super::inspector::Timings;
use super::{App, Go, PauseCause};
use crate::backend::Stopwatch;
use crate::input::{Button, Key, Pad, Source, TickInput};
use crate::time::{Clock, Ticks};

/// After rewinding for this many ticks it goes twice as fast, and after twice as many three times.
const REWIND_RAMP: u32 = 45;

pub(super) struct Playback {
    pub rewind: Option<Button>,
    pub has_inspector: bool,
    pub is_inspecting: bool,
    /// Whether ticks are held back, to be run one at a time.
    pub is_held: bool,
    /// What has happened since the last press that a game must not go on after.
    pub interruption: Option<PauseCause>,
    /// While time runs backward: for how long it has, and how much is left.
    pub rewinding: Option<(Ticks, Ticks)>,
    /// Whether the last tick moved the game, so that there is something to interpolate.
    pub is_moving: bool,
    pub clock: Clock,
    pub timings: Timings,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            rewind: None,
            has_inspector: cfg!(debug_assertions),
            is_inspecting: false,
            is_held: false,
            interruption: None,
            rewinding: None,
            is_moving: false,
            clock: Clock::default(),
            timings: Timings::default(),
        }
    }
}

impl Playback {
    /// Whichever way the player leaves a menu, the game is then to run.
    pub(crate) fn release(&mut self) {
        (self.is_held, self.rewinding) = (false, None);
    }
}

/// The keys are working a menu, which can still send the game a choice.
fn values_alone(input: TickInput) -> TickInput {
    let mut at_rest = input.at_rest();
    let pairs = at_rest.players.iter_mut().flatten().zip(input.players.iter().flatten());
    pairs.for_each(|(at_rest, given)| at_rest.value = given.value);
    at_rest
}

impl App {
    /// The place of a game that is shared with another machine, and so runs under anything.
    fn online_game(&mut self) -> Option<usize> {
        cfg_select! {
            feature = "netplay" => self.connection().map(|(at, _)| at),
            _ => None,
        }
    }

    /// The place of the game that is running, if one is.
    pub(super) fn running_game(&mut self) -> Option<usize> {
        let is_stopped = self.is_changing() || self.playback.is_held;
        let offline = self.stack.game_from(self.stack.first_running()).filter(|_| !is_stopped);
        self.online_game().or(offline)
    }

    /// The ticks that the game is due after `seconds`.
    pub(super) fn game_ticks(&mut self, seconds: f64) -> u32 {
        let Some(at) = self.running_game() else {
            self.playback.is_moving = false;
            return 0;
        };
        let speed =
            self.stack.entries[at].scene.gameplay().map_or(1.0, |it| it.speed(&self.context));
        self.playback.clock.advance(seconds * speed)
    }

    pub(super) fn tick_game(&mut self, at: usize) {
        let is_online = self.online_game() == Some(at);
        let is_covered = self.stack.top() != Some(at);
        let (start, playback) = (Stopwatch::start(), &mut self.playback);
        let Some(game) = self.stack.entries[at].scene.gameplay() else { return };
        playback.is_moving = false;
        if !is_online && game.hit_stop() {
            return;
        }
        let input = self.context.players.next_tick();
        let input = if is_online && is_covered { values_alone(input) } else { input };
        let held_for = playback.rewinding.take().map_or(0, |rewinding| rewinding.0.0);
        if !is_online && playback.rewind.is_some_and(|button| input.has(button)) {
            let left = (0..=(held_for / REWIND_RAMP).min(2)).map_while(|_| game.step_back()).last();
            playback.rewinding = left.map(|left| (Ticks(held_for + 1), left));
        }
        if playback.rewinding.is_none() {
            let input = playback.rewind.into_iter().fold(input, TickInput::without);
            let go = game.step(input, &mut self.context);
            playback.is_moving = true;
            if is_online && !matches!(go, Go::Stay) {
                // The scene that has asked for a transition is about to be closed.
                self.context.curtain.abandon();
            }
            self.stack.follow(at, go, &mut self.context);
        }
        Timings::smooth(&mut self.playback.timings.tick, start.seconds());
        self.settle();
    }

    /// Asks the scene on top for its pause, if it is a game.
    pub(super) fn pause(&mut self, cause: PauseCause) {
        let Some(top) = self.stack.top().filter(|_| !self.is_changing()) else { return };
        if cause != PauseCause::Pressed && self.online_game().is_some() {
            self.playback.interruption = None;
            return;
        }
        let Some(game) = self.stack.entries[top].scene.gameplay() else { return };
        let go = game.pause(cause, &mut self.context);
        if matches!(go, Go::Open(_)) {
            if cause != PauseCause::FocusLost {
                self.context.play_if_present(self.context.theme.sounds.pause);
            }
            self.suspend();
        }
        self.stack.follow(top, go, &mut self.context);
    }

    pub(super) fn press_for_inspector(&mut self, key: Key, is_in_play: bool) {
        let top = self.stack.entries.len() - 1;
        match key {
            _ if !self.playback.has_inspector => {}
            Key::F1 => self.playback.is_inspecting ^= true,
            Key::F2 | Key::F3 if is_in_play && self.online_game().is_none() => {
                self.playback.is_held = key == Key::F3 || !self.playback.is_held;
                self.stack.entries[top].scene.gameplay().into_iter().for_each(|game| game.held());
                if key == Key::F3 {
                    self.tick_game(top);
                }
            }
            _ => {}
        }
    }

    /// The buttons that a touch screen is to show beside its stick, each as the pad button that it
    /// presses and its label. There are none unless a game is on top.
    pub fn touch_controls(&mut self) -> Vec<(Pad, String)> {
        use Pad::*;
        let first = self.stack.first_running();
        // Under an ending's card, the game can only be rewound.
        let (game, top) = (self.stack.game_from(first), self.stack.top());
        let is_shown = |&button: &Button| {
            game.is_some() && (game == top || Some(button) == self.playback.rewind)
        };
        let controls = &self.context.controls;
        let button_of = |button: Button| {
            let mut pads = controls.sources(button).iter().filter_map(|source| match source {
                Source::Pad(pad) => Some(*pad),
                _ => None,
            });
            let is_stick = |pad| {
                matches!(
                    pad,
                    Left | Right | Up | Down | StickLeft | StickRight | StickUp | StickDown
                )
            };
            let first = pads.clone().next().filter(|_| !pads.any(is_stick))?;
            Some((first, button.title()))
        };
        controls.buttons().filter(is_shown).filter_map(button_of).collect()
    }
}
