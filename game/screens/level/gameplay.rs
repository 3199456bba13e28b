//! A level's ticks: the buttons that they take, rewind, and what pauses them.

use bb_engine::app::{Context, Gameplay, Go, PauseCause, PressAnyKey};
use bb_engine::draw::DrawList;
use bb_engine::prelude::*;

use super::timer::Before;
use super::{Challenge, LevelScene, name_of_win, pause};
use crate::play::Outcome;
use crate::rules::buttons::RETRY;
use crate::settings;
use crate::store::{Progress, Speedruns, Wins};
use crate::view::SIZE;
use crate::view::lettering::CENTRED;

/// Where it says that it is waiting.
const WAITING: IVec2 = ivec2(SIZE.x / 2, 24);

impl LevelScene {
    /// The level has just been won or lost.
    fn ended(&mut self, context: &mut Context) {
        let is_won = self.live.run.play().outcome() == Outcome::Won && !self.is_replay();
        if is_won && self.live.run.is_unaided() {
            let (level, run) = (&self.live.run.level, self.live.run.timeline().replay());
            context.store.get_mut::<Wins>().add_as(&name_of_win(level, self.origin), level, run);
        }
        if let Some(speedrun) = self.speedrun.as_mut().filter(|_| is_won) {
            context.store.get_mut::<Speedruns>().split(speedrun);
        }
        if let Some(key) = self.origin.key(&self.live.run.level).filter(|_| is_won) {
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
        self.live.view.skip_opening();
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
        if let Some(card) = greets.then(|| Challenge::over(self, context)).flatten() {
            self.live.view.skip_opening();
            return Go::open(card);
        }
        let (was_over, before) = (self.run().is_over(), Before::of(self.run().play()));
        match self.script.as_mut().map(|script| script.next(was_over)) {
            Some(Some(held)) => self.live.step(held, context),
            Some(None) => return Go::Stay,
            None => {
                let retry = std::mem::take(&mut self.is_retrying).then_some(RETRY);
                self.live.play(input, retry.into_iter().collect(), context);
            }
        }
        self.count_in_speedrun(before);
        if self.run().is_over() && !was_over {
            self.ended(context);
        }
        Go::Stay
    }

    fn step_back(&mut self) -> Option<Ticks> {
        if self.is_replay() { None } else { self.live.step_back() }
    }

    fn hit_stop(&mut self) -> bool {
        self.live.view.hit_stop()
    }

    fn speed(&self, context: &Context) -> f64 {
        if self.is_replay() { 1.0 } else { settings::speed(context.settings()) }
    }

    fn pause(&mut self, cause: PauseCause, context: &mut Context) -> Go {
        match cause {
            _ if self.live.run.is_over() => Go::Stay,
            PauseCause::Pressed => Go::open(pause::menu(self, context)),
            _ if self.is_replay() => Go::Stay,
            // Its author is in another window, and wants to see the level change.
            PauseCause::FocusLost if self.reloads && self.origin.is_command_line() => self.wait(),
            _ => Go::open(pause::menu(self, context)),
        }
    }

    fn inspect(&mut self, list: &mut DrawList) -> String {
        self.live.inspect(list)
    }

    fn held(&mut self) {
        self.live.held();
    }
}
