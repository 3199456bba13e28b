//! What every page can reach: the store, the sound, and the device in the player's hands.

use bb_engine::audio::{Audio, Sound};
use bb_engine::input::{Key, Pad, Source};
use bb_engine::prelude::*;

use super::commands::Command;
use crate::rules::buttons::JUMP;
use crate::store::{Device, Store};

pub const MOVE: Sound = Sound::new("menu_move").vary(0.02);
pub const CONFIRM: Sound = Sound::new("menu_confirm").vary(0.0);
pub const BACK: Sound = Sound::new("menu_back").vary(0.0);
pub const REFUSE: Sound = Sound::new("menu_refuse").vary(0.0);

pub struct Context {
    pub store: Store,
    pub audio: Audio,
    /// Where the last press came from.
    pub device: Device,
    /// The time since the page on show came up.
    pub age: Ticks,
    /// Whether the command in hand comes from a key that is being held.
    pub repeating: bool,
}

impl Context {
    /// What a prompt names for a command: the player's own jump button to confirm, if that does.
    pub fn source_of(&self, command: Command) -> Source {
        let bindings = &self.store.settings.bindings;
        let (key, pad) = match command {
            Command::Confirm => (Key::Enter, Pad::South),
            Command::Back => (Key::Escape, Pad::East),
            Command::Erase => (Key::Backspace, Pad::North),
            Command::Move(_) => (Key::Right, Pad::Right),
        };
        let mut own = bindings.of(JUMP, self.device).iter().copied();
        own.find(|&own| command == Command::Confirm && Command::of(own, bindings) == Some(command))
            .unwrap_or(if self.device == Device::Keys { key.into() } else { pad.into() })
    }

    /// What a prompt names for one of the game's buttons.
    pub fn binding(&self, button: Button) -> Source {
        self.store.settings.bindings.of(button, self.device)[0]
    }

    /// Moves a cursor among `count` places. A press goes round the ends, and a held key stops there.
    pub fn step(&mut self, cursor: &mut usize, count: usize, toward: Dir) {
        let wanted = *cursor as i32 + toward.vec().element_sum();
        let (count, before) = (count.max(1) as i32, *cursor);
        let place =
            if self.repeating { wanted.clamp(0, count - 1) } else { wanted.rem_euclid(count) };
        *cursor = place as usize;
        if *cursor != before {
            self.audio.play(MOVE);
        }
    }
}
