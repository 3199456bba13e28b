//! An app in a window.

use super::{App, Failure};
use crate::backend::report;
use crate::backend::window::{self, Config, Frame};
use crate::input::DeviceEvent;
use crate::store::Settings;

impl App {
    /// Opens a window and plays until the player quits or closes it. In a debug build, files that
    /// are in a [`Folder`](crate::files::Folder) are reloaded as they are saved.
    ///
    /// Call it once in a process, from the main thread. In a browser it fills the page for good.
    pub fn run(self) -> Result<(), Failure> {
        self.run_until(|_| false)
    }

    /// As [`Self::run`], but an event for which `quits` is true ends it too.
    pub(crate) fn run_until(mut self, quits: fn(&DeviceEvent) -> bool) -> Result<(), Failure> {
        if cfg!(debug_assertions) && !self.has_started && self.context.files.folder().is_some() {
            self.context.hot_reload.enable();
        }
        self.start();
        let settings = self.context.settings();
        let (scale, fullscreen) =
            (settings.get(Settings::SCALE), settings.get(Settings::FULLSCREEN));
        let usual = Config::new(&self.title, self.list.size());
        let mut config = Config { scale, fullscreen, icon: self.icon.take(), ..usual };
        let (ended, ending) = std::sync::mpsc::channel();
        #[cfg(feature = "speakers")]
        let mut speakers = None;
        window::run(config.clone(), move |frame: &mut Frame<'_>| {
            // Opened with the window, so that a run with no display says nothing about sound.
            #[cfg(feature = "speakers")]
            if let Some(output) = self.take_output() {
                speakers.replace(crate::backend::speakers::Speakers::open(output));
            }
            self.drop_files(frame.dropped);
            self.advance(frame.seconds, frame.events);
            if self.is_over() || frame.events.iter().any(quits) {
                frame.quit();
            }
            if frame.is_last() {
                return drop(ended.send(self.close()));
            }
            self.set_up(frame, &mut config);
            frame.show(self.draw());
            self.take_errors().iter().for_each(report);
        })
        .map(drop)?;
        ending.try_recv().unwrap_or(Ok(()))
    }

    /// Has the window follow the settings and the scene on top.
    fn set_up(&mut self, frame: &mut Frame<'_>, config: &mut Config) {
        let settings = self.context.settings();
        let (scale, fullscreen) =
            (settings.get(Settings::SCALE), settings.get(Settings::FULLSCREEN));
        frame.set_fullscreen(fullscreen);
        if !fullscreen && std::mem::replace(&mut config.scale, scale) != scale {
            frame.resize(config);
        }
        self.context.clipboard.copied.take().into_iter().for_each(|text| frame.copy(&text));
        if std::mem::take(&mut self.context.clipboard.wants_paste) {
            frame.paste();
        }
        let buttons = self.touch_controls();
        frame.show_touch_controls(&Vec::from_iter(buttons.iter().map(|it| (it.0, &*it.1))));
        let is_in_play = self.stack.top().and_then(|top| self.stack.game_from(top)).is_some();
        frame.show_pointer(!(fullscreen && is_in_play) || self.context.controls.takes_pointer());
        let ui = self.stack.entries.last().map(|entry| &entry.ui);
        let is_touch = self.context.controls.is_touch();
        frame.show_keyboard(
            ui.is_some_and(|ui| if is_touch { ui.wants_keyboard } else { ui.has_field }),
        );
    }
}
