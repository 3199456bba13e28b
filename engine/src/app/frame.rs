//! What an app does as time passes, and what it shows.

use std::time::Duration;

use super::inspector::{self, Timings};
use super::{App, Music, rewinding};
use crate::backend::Stopwatch;
use crate::draw::DrawList;
use crate::geom::IVec2;
use crate::input::DeviceEvent;
use crate::store::Settings;

const MUSIC_FADE: Duration = Duration::from_millis(400);
const MUFFLED: f32 = 0.3;
/// The seconds of play that a crash or a power cut can lose.
const SUSPEND_EVERY: f64 = 30.0;

impl App {
    /// Takes in a frame's events, and lets `seconds` pass.
    pub fn advance(&mut self, seconds: f64, events: &[DeviceEvent]) {
        self.start();
        events.iter().for_each(|&event| self.handle(event));
        self.reload(seconds);
        for _ in 0..self.game_ticks(seconds) {
            self.running_game().into_iter().for_each(|at| self.tick_game(at));
        }
        (0..self.clock.advance(seconds)).for_each(|_| self.tick_scenes());
        Timings::smooth(&mut self.playback.timings.frame, seconds);
        self.unsaved_for += seconds;
        // A page that is hidden or closed may have no other frame.
        if events.contains(&DeviceEvent::FocusLost) || self.unsaved_for >= SUSPEND_EVERY {
            self.suspend();
            self.context.store.save();
        }
        self.finish_frame(seconds);
    }

    /// Lets exactly one tick pass, at any speed of the game.
    pub fn tick(&mut self) {
        self.start();
        self.running_game().into_iter().for_each(|at| self.tick_game(at));
        self.tick_scenes();
        self.finish_frame(crate::time::Ticks(1).as_seconds().into());
    }

    fn tick_scenes(&mut self) {
        self.context.notices.tick();
        #[cfg(feature = "netplay")]
        self.tell_of_trouble();
        let Some(top) = self.stack.top() else { return };
        self.stack.entries[top].ui.age.count_up();
        let running = if self.is_changing() { top + 1 } else { self.stack.first_running() };
        for at in self.stack.first_in_sight().min(running)..=top {
            if at < running {
                self.stack.entries[at].scene.idle(&mut self.context);
            } else if !self.stack.has_changed && !self.is_changing() {
                let go = self.stack.entries[at].scene.tick(&mut self.context);
                self.stack.follow(at, go, &mut self.context);
            }
        }
        let is_menu =
            !self.stack.has_changed && !self.is_changing() && self.stack.game_from(top).is_none();
        if is_menu {
            // What a widget does with time must not depend on its being drawn.
            self.lay_out();
        }
        if let Some(repeat) = self.interpreter.tick().filter(|_| is_menu) {
            self.work_widgets(repeat);
        }
        if let Some((from, go)) = self.context.curtain.tick() {
            self.stack.follow(from, go, &mut self.context);
        }
        self.settle();
    }

    fn finish_frame(&mut self, seconds: f64) {
        self.offer_dropped();
        if let Some(top) = self.stack.top().filter(|_| !self.is_changing()) {
            let go = self.stack.entries[top].scene.work(&mut self.context);
            self.stack.follow(top, go, &mut self.context);
            self.settle();
        }
        self.context.store.keep_saved(seconds);
        self.pass_notices_on();
        self.play_music();
    }

    pub(super) fn suspend(&mut self) {
        self.unsaved_for = 0.0;
        self.stack.entries.iter_mut().for_each(|entry| entry.scene.suspended(&mut self.context));
    }

    pub(super) fn pass_notices_on(&mut self) {
        self.context
            .store
            .take_notices()
            .into_iter()
            .for_each(|notice| self.context.notify(notice));
    }

    fn play_music(&mut self) {
        let wishes = || self.stack.scenes().rev().map(|scene| scene.music());
        let softer = if wishes().next() == Some(Music::Muffled) { MUFFLED } else { 1.0 };
        // Squared, so that each step is heard as about the same.
        let [music, effects] = [Settings::MUSIC, Settings::EFFECTS]
            .map(|volume| f32::from(self.context.settings().get(volume)) / 100.0);
        let audio = &mut self.context.audio;
        audio.set_overlay(self.stack.scenes().rev().find_map(|scene| scene.own_sounds()));
        match wishes().find(|wish| !matches!(wish, Music::Unchanged | Music::Muffled)) {
            Some(Music::Tune(tune)) => audio.play_music(tune, MUSIC_FADE),
            _ => audio.stop_music(MUSIC_FADE),
        }
        audio.set_music_volume(music * music * softer);
        audio.set_effects_volume(effects * effects);
    }

    /// Draws a frame, for a window to show or for [`DrawList::to_image`].
    pub fn draw(&mut self) -> &mut DrawList {
        self.start();
        let (start, first, theme) =
            (Stopwatch::start(), self.stack.first_in_sight(), self.context.theme);
        let lag = if self.playback.is_moving { self.playback.clock.lag() } else { 0.0 };
        self.list.set_lag(lag);
        if self.stack.entries.get(first).is_none_or(|entry| !entry.scene.fills_view()) {
            self.list.begin(IVec2::ZERO, theme.ink);
        }
        for (at, entry) in self.stack.entries.iter_mut().enumerate().skip(first) {
            entry.scene.own_list().into_iter().for_each(|own| own.set_lag(lag));
            entry.scene.draw(&mut self.list, &self.context);
            if let Some(own) = entry.scene.own_list().filter(|_| at == first) {
                std::mem::swap(own, &mut self.list);
                self.lender = Some(at);
            }
        }
        Timings::smooth(&mut self.playback.timings.draw, start.seconds());
        self.context.players.look_from(self.list.viewport());

        if let Some((held_for, left)) = self.playback.rewinding {
            rewinding::draw(left, held_for, &mut self.list, &theme);
        }
        if self.playback.is_held {
            inspector::draw_held(&mut self.list, &theme);
        }
        if let Some(at) = self.stack.game_from(first).filter(|_| self.playback.is_inspecting)
            && let Some(game) = self.stack.entries[at].scene.gameplay()
        {
            inspector::draw(game, self.playback.timings, &mut self.list, &theme);
        }
        #[cfg(feature = "netplay")]
        self.draw_connection();
        self.lay_out();
        _ = self.run_widgets(None, true);
        self.context.hot_reload.draw(&mut self.list, &theme);
        self.context.curtain.draw(&mut self.list, &theme);
        self.context.notices.draw(&mut self.list, &theme);
        &mut self.list
    }

    pub(super) fn take_list_back(&mut self) {
        let lender = self.lender.take().and_then(|at| self.stack.entries[at].scene.own_list());
        lender.into_iter().for_each(|own| std::mem::swap(own, &mut self.list));
    }
}
