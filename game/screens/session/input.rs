//! Who gets each press: the window, the inspector, a page or the hero.

use bb_engine::files::FileError;
use bb_engine::input::{DeviceEvent, Key, Pad, Source};

use super::Session;
use crate::screens::attempt::Origin;
use crate::screens::commands::{Command, Held};
use crate::screens::pages::{Go, Screen};
use crate::store::Device;

impl Session {
    pub(super) fn hear(&mut self, event: DeviceEvent) -> Result<(), FileError> {
        match event {
            DeviceEvent::Down(source) if self.held.press(source) => return self.press(source),
            DeviceEvent::Typed(character) if !self.held.is_commanding() => {
                self.with_page(|page, context| {
                    page.typed(character, context);
                    Go::Stay
                });
            }
            DeviceEvent::Up(source) => {
                self.held.release(source);
                self.controls.handle(event);
            }
            DeviceEvent::FocusLost => {
                (self.held, self.unfocused) = (Held::default(), true);
                self.controls.handle(event);
            }
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, source: Source) -> Result<(), FileError> {
        (self.context.device, self.unfocused) = (Device::of(source), false);
        let screen = self.screen();
        let mut taken = false;
        self.with_page(|page, context| {
            let go = page.press(source, context);
            taken = go.is_some();
            go.unwrap_or(Go::Stay)
        });
        if taken && source != Key::F11.into() {
            return Ok(());
        }
        if let (Source::Key(key), Some(attempt)) = (source, &mut self.attempt)
            && (key == Key::F1 || screen == Screen::Playing)
        {
            attempt.inspect(key, &mut self.controls, &mut self.context)?;
        }
        let bindings = &self.context.store.settings.bindings;
        let (command, is_bound) =
            (Command::of(source, bindings), bindings.button(source).is_some());
        let pauses = match source {
            Source::Key(Key::Escape) | Source::Pad(Pad::Start) => true,
            other => other == Key::P.into() && !is_bound,
        };
        match (screen, command) {
            _ if source == Key::F11.into() => self.context.store.settings.fullscreen ^= true,
            _ if self.quits(source, screen, command) => self.quit(),
            (Screen::Playing, _) if pauses => self.pause(),
            (Screen::Pause, _) if pauses => self.resume(),
            (Screen::Playing | Screen::Changing, _) | (_, None) => {
                self.controls.handle(DeviceEvent::Down(source));
            }
            (_, Some(command)) => {
                // A direction may be held into play, but what closes a menu must not jump or shoot.
                if !matches!(command, Command::Confirm | Command::Back) {
                    self.controls.handle(DeviceEvent::Down(source));
                }
                self.held.gave(source, command);
                self.with_page(|page, context| page.command(command, context));
            }
        }
        Ok(())
    }

    /// The quick ways out of a level that was started from the command line.
    fn quits(&self, source: Source, screen: Screen, command: Option<Command>) -> bool {
        let alone = self.attempt.as_ref().filter(|attempt| attempt.origin == Origin::CommandLine);
        let ended = matches!(screen, Screen::Complete | Screen::GameOver);
        alone.is_some_and(|attempt| match source {
            Source::Key(Key::Escape) => ended || attempt.is_replay() && self.cards.is_empty(),
            Source::Key(Key::Q) | Source::Pad(Pad::Select) => {
                command.is_none() && (ended || screen == Screen::Pause)
            }
            _ => false,
        })
    }
}
