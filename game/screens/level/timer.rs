//! Counting a level's ticks, deaths and retries toward the timed run of the whole game.

use bb_engine::app::Context;

use super::{LevelScene, Origin};
use crate::level::campaign;
use crate::play::Play;
use crate::rules::Fate;
use crate::settings;
use crate::store::{Speedrun, Speedruns};

/// How play stood before a tick.
#[derive(Clone, Copy)]
pub(super) struct Before {
    ticks: u32,
    deaths: u32,
    returns: u32,
    is_alive: bool,
}

impl Before {
    pub(super) fn of(play: &Play) -> Self {
        let is_alive = play.world.state.fate == Fate::Alive;
        Self { ticks: play.ticks().0, deaths: play.deaths(), returns: play.returns(), is_alive }
    }
}

impl LevelScene {
    /// Takes up the timed run, if this is the level that it has come to.
    pub(super) fn join_speedrun(&mut self, context: &mut Context) {
        if matches!(self.origin, Origin::Campaign(_)) {
            let (name, run) = (campaign::name(&self.run().level.file), self.run());
            let is_from_start = !run.play().ticks().is_running();
            self.speedrun = context.store.get_mut::<Speedruns>().enter(&name, is_from_start);
        }
    }

    /// Counts the tick that has just been run. Rewinding gives none back.
    pub(super) fn count_in_speedrun(&mut self, before: Before) {
        let (now, time) = (Before::of(self.run().play()), self.time());
        let split = self.speedrun.as_mut().and_then(Speedrun::now_mut);
        let Some(split) = split.filter(|_| now.ticks > before.ticks) else { return };
        // A level that is resumed may have been begun before the run came to it.
        split.time.ticks = split.time.ticks.saturating_add(1).max(now.ticks);
        split.time.assist |= time.assist;
        split.time.rewind |= time.rewind;
        split.deaths = split.deaths.saturating_add((now.deaths > before.deaths).into());
        let has_retried = before.is_alive && now.returns > before.returns;
        split.retries = split.retries.saturating_add(has_retried.into());
    }

    /// The timed run that this level is part of, if the player wants to see it.
    pub(in crate::screens) fn shown_speedrun(&self, context: &Context) -> Option<&Speedrun> {
        self.speedrun.as_ref().filter(|_| context.settings().get(settings::TIMER))
    }
}
