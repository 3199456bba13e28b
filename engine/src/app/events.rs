//! Who gets each event: the window, a scene, its widgets, the inspector or the players.

use super::{App, Go, PauseCause};
use crate::files::Dropped;
use crate::input::{DeviceEvent, Key, PadEvent, Source, TouchPhase};
use crate::store::Settings;
use crate::ui::{Command, Shared, Ui, UiEvent};

impl App {
    /// Takes in one event of a device.
    pub fn handle(&mut self, event: DeviceEvent) {
        self.start();
        let Some(top) = self.stack.top() else { return };
        let controls = &mut self.context.controls;
        let is_repeat = matches!(event, DeviceEvent::Down(source) if controls.is_down(source));
        controls.handle(event);
        controls.forget_presses();
        let (is_game, is_changing) = (self.stack.game_from(top).is_some(), self.is_changing());
        if is_repeat && !is_game {
            return;
        }
        self.note(event, is_repeat);

        let entry = &mut self.stack.entries[top];
        let answer = if is_changing { None } else { entry.scene.event(event, &mut self.context) };
        let listens = answer.is_none() && !is_changing;
        let heard = (!is_repeat).then(|| {
            self.interpreter.hear(event, &self.context.controls, listens, entry.ui.has_field)
        });
        if !is_repeat && self.is_for_players(event, answer.is_some(), is_game || is_changing) {
            self.context.players.handle(event);
        }
        match (answer, event) {
            (Some(go), _) => self.stack.follow(top, go, &mut self.context),
            (None, DeviceEvent::Down(source)) if !is_repeat => {
                self.press(source, is_game && listens)
            }
            _ => {}
        }
        let is_for_widgets = |it: &UiEvent| !(is_game && matches!(it, UiEvent::Command(..)));
        if let Some(heard) =
            heard.flatten().filter(is_for_widgets).filter(|_| !self.stack.has_changed)
        {
            self.work_widgets(heard);
        }
        self.settle();
    }

    /// Takes in files that have been dropped on the window. The [scenes](super::Scene::dropped) hear of
    /// them at the end of the frame, or of a transition.
    pub fn drop_files(&mut self, dropped: &[Dropped]) {
        self.dropped.extend_from_slice(dropped);
    }

    pub(super) fn offer_dropped(&mut self) {
        let is_due = !self.dropped.is_empty() && !self.is_changing();
        let Some(top) = self.stack.top().filter(|_| is_due) else { return };
        let dropped = std::mem::take(&mut self.dropped);
        for at in (0..=top).rev() {
            if let Some(go) = self.stack.entries[at].scene.dropped(&dropped, &mut self.context) {
                self.stack.follow(at, go, &mut self.context);
                return self.settle();
            }
        }
    }

    /// What counts whichever scene is on top.
    fn note(&mut self, event: DeviceEvent, is_repeat: bool) {
        match event {
            DeviceEvent::FocusLost => self.playback.interruption = Some(PauseCause::FocusLost),
            DeviceEvent::Pad(_, PadEvent::Disconnected) => {
                self.playback.interruption.get_or_insert(PauseCause::PadUnplugged);
            }
            DeviceEvent::Down(_) | DeviceEvent::Touch(_, TouchPhase::Began, _) => {
                self.playback.interruption = None
            }
            _ => {}
        }
        let key = Key::F11.into();
        if event == DeviceEvent::Down(key) && !is_repeat && !self.context.controls.is_bound(key) {
            let settings = self.context.settings_mut();
            settings.set(Settings::FULLSCREEN, !settings.get(Settings::FULLSCREEN));
        }
    }

    /// A direction may be held from a menu into play, but what closes a menu must not jump or shoot.
    fn is_for_players(&self, event: DeviceEvent, is_taken: bool, is_in_play: bool) -> bool {
        let source = match event {
            DeviceEvent::Down(source) => source,
            DeviceEvent::Pad(_, PadEvent::Down(button)) => button.into(),
            DeviceEvent::Touch(_, TouchPhase::Began, _) => return is_in_play && !is_taken,
            _ => return true,
        };
        let works_menu = matches!(source, Source::Mouse(_))
            || matches!(
                Command::of(source, &self.context.controls),
                Some(Command::Confirm | Command::Back)
            );
        !is_taken && (is_in_play || !works_menu)
    }

    fn press(&mut self, source: Source, is_in_play: bool) {
        if is_in_play && self.context.is_pause_key(source) {
            self.pause(PauseCause::Pressed);
        } else if let Source::Key(key) = source
            && !self.context.controls.is_bound(source)
        {
            self.press_for_inspector(key, is_in_play);
        }
    }

    /// Runs the top scene's widgets for an event, and goes where they say.
    pub(super) fn work_widgets(&mut self, event: UiEvent) {
        let Some(top) = self.stack.top() else { return };
        let go = self.run_widgets(Some(event), false);
        let ui = &mut self.stack.entries[top].ui;
        let (sounds, clicked) = (std::mem::take(&mut ui.sounds), ui.clicked.take());
        sounds.into_iter().for_each(|sound| self.context.play_if_present(sound));
        match (go, clicked) {
            (Go::Stay, Some(command)) => self.work_widgets(UiEvent::Command(command, false)),
            (go, _) => self.stack.follow(top, go, &mut self.context),
        }
        self.lay_out();
    }

    /// Runs the top scene's widgets so that they are measured.
    pub(super) fn lay_out(&mut self) {
        _ = self.run_widgets(None, false);
    }

    pub(super) fn run_widgets(&mut self, event: Option<UiEvent>, draws: bool) -> Go {
        let Some(entry) = self.stack.entries.last_mut() else { return Go::Stay };
        // The scene has the whole context to change.
        let (theme, controls) = (self.context.theme, self.context.controls.clone());
        let (font, view) = (self.list.font.clone(), self.list.size());
        let shared = Shared {
            theme: &theme,
            font: &font,
            controls: &controls,
            view,
            is_roomy: self.is_roomy,
        };
        let list = draws.then_some(&mut self.list);
        Ui::run(shared, &mut entry.ui, event, list, |ui| entry.scene.ui(ui, &mut self.context))
    }

    /// Sees to all that follows from what the scenes have just done.
    pub(super) fn settle(&mut self) {
        if let Some(cause) = self.playback.interruption {
            self.pause(cause);
        }
        self.rebind();
        let is_roomy = if self.interpreter.is_pressed() {
            self.is_roomy
        } else {
            self.context.controls.is_touch()
        };
        let has_changed = std::mem::take(&mut self.stack.has_changed);
        if has_changed {
            self.interpreter.drop_press();
            self.playback.release();
        }
        if std::mem::replace(&mut self.is_roomy, is_roomy) != is_roomy || has_changed {
            // The second run has the sizes that the first one found.
            (0..2).for_each(|_| self.lay_out());
        }
    }

    pub(super) fn rebind(&mut self) {
        let bindings = &self.context.settings().bindings;
        if self.bound.as_ref() != Some(bindings) {
            let controls = self.bound.insert(bindings.clone()).controls();
            self.context.controls.rebind(&controls);
            self.context.players.rebind(&controls);
        }
    }
}
