//! What every scene can reach.

use std::sync::Arc;

use super::notices::Notices;
use super::transition::Curtain;
use super::{Clipboard, Failure, HotReload};
use crate::audio::{Audio, Sound};
use crate::files::Files;
use crate::input::{Controls, DeviceEvent, Key, Pad, Players, Source};
use crate::store::{Settings, Store};
use crate::ui::Theme;

/// The saves, the sound, the players and the rest that an app's scenes share.
pub struct Context {
    /// The saves. What is changed in it is written at the end of the frame.
    pub store: Store,
    /// The sound. Its music and volumes are the app's to set.
    pub audio: Audio,
    /// Who is playing, and the way to [send](Players::send) a choice into the game.
    pub players: Players,
    /// The files that are being watched.
    pub hot_reload: HotReload,
    /// The way to copy text, and to ask for a paste.
    pub clipboard: Clipboard,
    pub(super) files: Arc<dyn Files>,
    pub(super) theme: Theme,
    pub(super) usual: Settings,
    /// They hear every device, whatever is on top.
    pub(super) controls: Controls,
    pub(super) curtain: Curtain,
    pub(super) notices: Notices,
    pub(super) failure: Option<Failure>,
    /// A press that has closed a scene, and is also for the game under it.
    pub(super) handed_on: Option<DeviceEvent>,
}

impl Context {
    /// The player's options and bindings.
    pub fn settings(&self) -> &Settings {
        self.store.get_or(|| self.usual.clone())
    }

    /// The same, to change. A change takes effect, and is saved, in this frame.
    pub fn settings_mut(&mut self) -> &mut Settings {
        self.store.get_mut_or(|| self.usual.clone())
    }

    /// The bindings and the device in hand, to [name](Controls::labels) a button by.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// The game's files.
    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    pub(crate) fn shared_files(&self) -> Arc<dyn Files> {
        self.files.clone()
    }

    /// The look of the menus.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Plays an effect, unless the game has no file for it.
    pub fn play_if_present(&mut self, sound: Sound<'static>) {
        if self.audio.has_effect(sound.name()) {
            self.audio.play(sound);
        }
    }

    /// Tells the player of some trouble, on the screen for nine seconds and on standard error.
    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notices.add(notice.into());
    }

    /// Ends the app after this frame, and has [`run`](super::App::run) return the first such error.
    pub fn fail(&mut self, failure: impl Into<Failure>) {
        self.failure.get_or_insert(failure.into());
    }

    /// Plays the second half of the transition, as for a room that has just been entered.
    pub fn reveal(&mut self) {
        self.curtain.reveal();
    }

    /// Skips the second half of the transition, for a scene that has an opening of its own.
    pub fn cut(&mut self) {
        self.curtain.cut();
    }

    /// Whether a press pauses a game, and so also ends its pause.
    pub fn is_pause_key(&self, source: Source) -> bool {
        let usual = [Key::Escape.into(), Key::P.into(), Pad::Start.into()];
        usual.contains(&source) && !self.players.is_bound(source)
    }
}
