//! A level's ticks: the buttons that they take, rewind, and what pauses them.

use bb_engine::app::{Context, Gameplay, Go, PauseCause, PressAnyKey};
use bb_engine::draw::DrawList;
use bb_engine::prelude::*;

use super::{Challenge, LevelScene, Origin, pause};
use crate::play::Outcome;
use crate::rules::buttons::RETRY;
use crate::store::{Progress, Wins, settings};
use crate::view::lettering::CENTRED;
use crate::view::{self, SIZE};

/// Where it says that it is waiting.
const WAITING: IVec2 = ivec2(SIZE.x / 2, 24);

impl LevelScene {
    /// The level has just been won or lost.
    fn ended(&mut self, context: &mut Context) {
        let is_won = self.run.play().outcome() == Outcome::Won && !self.is_replay();
        let is_own = !matches!(self.origin, Origin::Campaign(_));
        if is_won && is_own && self.run.is_unaided() {
            context.store.get_mut::<Wins>().add(&self.run.level, self.run.timeline().replay());
        }
        if let Some(key) = self.origin.key(&self.run.level).filter(|_| is_won) {
            let progress = context.store.get_mut::<Progress>();
            self.earlier = progress.of(&key).cloned();
            progress.add(&key, &self.record());
        }
        self.store_bookmark(context);
        // A lost run can still be rewound, and is then written again.
        self.write_recording(context);
    }

    /// Holds the level in full sight until the next press.
    fn wait(&mut self) -> Go {
        self.view.skip_opening();
        Go::open(PressAnyKey::new(|ui| {
            let is_touch = ui.controls().is_touch();
            ui.text(
                if is_touch { "Tap to go on" } else { "Paused until a key is pressed" },
                WAITING,
                CENTRED,
            );
        }))
    }
}

impl Gameplay for LevelScene {
    fn step(&mut self, input: TickInput, context: &mut Context) -> Go {
        if std::mem::take(&mut self.is_waiting) {
            return self.wait();
        }
        let greets = std::mem::take(&mut self.greets) && !self.is_replay();
        if let Some(card) = greets.then(|| Challenge::over(self)).flatten() {
            self.view.skip_opening();
            return Go::open(card);
        }
        let (was_over, options) = (self.run.is_over(), context.settings());
        let held = match &mut self.script {
            Some(script) => script.next(was_over),
            None => {
                self.run.assisted |= settings::is_assisted(options) && !was_over;
                let held = input.of(Player::FIRST).unwrap_or_default().buttons
                    | settings::assists(options);
                Some(if std::mem::take(&mut self.is_retrying) { held | RETRY } else { held })
            }
        };
        let Some(held) = held else { return Go::Stay };
        self.run.step(held);
        self.view.show_as(options);
        self.view.tick(self.run.play());
        view::sound(self.run.play(), &mut context.audio);
        if self.run.is_over() && !was_over {
            self.ended(context);
        }
        Go::Stay
    }

    fn step_back(&mut self) -> Option<Ticks> {
        if self.is_replay() || self.run.play().outcome() == Outcome::Won {
            return None;
        }
        if self.run.step_back() {
            self.view.tick_back(self.run.play());
        }
        Some(self.run.timeline().past())
    }

    fn hit_stop(&mut self) -> bool {
        self.view.hit_stop()
    }

    fn speed(&self, context: &Context) -> f64 {
        if self.is_replay() { 1.0 } else { settings::speed(context.settings()) }
    }

    fn pause(&mut self, cause: PauseCause, _: &mut Context) -> Go {
        match cause {
            _ if self.run.is_over() => Go::Stay,
            PauseCause::Pressed => Go::open(pause::menu(self)),
            _ if self.is_replay() => Go::Stay,
            // Its author is in another window, and wants to see the level change.
            PauseCause::FocusLost if self.reloads && self.origin.is_command_line() => self.wait(),
            _ => Go::open(pause::menu(self)),
        }
    }

    fn inspect(&mut self, list: &mut DrawList) -> String {
        view::inspect(&self.run.level, &self.run.play().world, list)
    }

    fn held(&mut self) {
        self.run.assisted |= !self.run.is_over();
        self.view.skip_opening();
    }
}
