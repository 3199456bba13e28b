//! One run of one level, as it is recorded and rewound, and carried over an edit of the level.

use bb_engine::Timeline;
use bb_engine::prelude::*;

use super::{Outcome, Play, Recording};
use crate::elements::gem;
use crate::level::Level;
use crate::rules::buttons;

/// How far back time can be run.
const REWIND_REACH: Ticks = Ticks::seconds(30.0);

/// A level, and all that has happened in it so far.
pub struct Run {
    /// The level.
    pub level: Level,
    /// Whether time has been run backward in this run.
    pub rewound: bool,
    /// Whether an assist has been on in it.
    pub assisted: bool,
    seed: u64,
    /// It stops at the tick in which the level ends.
    timeline: Timeline<Play>,
    /// The world as it goes on after that for the picture's sake, and for how long it has.
    epilogue: Option<(Play, Ticks)>,
    /// The state that the hero was moved from by an edit, if the recording begins with that move.
    moved_from: Option<Play>,
}

impl Run {
    /// A run from the level's start.
    pub fn new(level: Level, seed: u64) -> Self {
        Self::starting_at(Play::new(&level, seed), level, seed)
    }

    fn starting_at(play: Play, level: Level, seed: u64) -> Self {
        let timeline = Timeline::new(play).with_rewind(REWIND_REACH);
        Self {
            level,
            rewound: false,
            assisted: false,
            seed,
            timeline,
            epilogue: None,
            moved_from: None,
        }
    }

    /// The state of play that is to be shown.
    pub fn play(&self) -> &Play {
        self.epilogue.as_ref().map_or(self.timeline.state(), |epilogue| &epilogue.0)
    }

    pub(crate) fn timeline(&self) -> &Timeline<Play> {
        &self.timeline
    }

    /// Goes on from a later time of its own timeline.
    pub(crate) fn skip_to(&mut self, timeline: Timeline<Play>) {
        self.timeline = timeline;
    }

    /// The time since the level was won or lost, if it has been.
    pub fn over_for(&self) -> Option<Ticks> {
        self.epilogue.as_ref().map(|epilogue| epilogue.1)
    }

    /// Whether the level has been won or lost.
    pub fn is_over(&self) -> bool {
        self.epilogue.is_some()
    }

    /// The middle of the hero, in the level.
    pub fn hero(&self) -> IVec2 {
        let world = &self.play().world;
        world[world.state.hero].rect().centre()
    }

    /// Runs one tick.
    pub fn step(&mut self, held: Buttons) {
        match &mut self.epilogue {
            Some((play, age)) if !self.timeline.state().goes_on_with(held) => {
                age.count_up();
                play.step(Buttons::NONE);
            }
            _ => {
                let held =
                    Buttons::from_iter(buttons::RECORDED.into_iter().filter(|&it| held.has(it)));
                self.assisted |= buttons::ASSISTS.into_iter().any(|assist| held.has(assist));
                self.timeline.step(held);
                let play = self.timeline.state();
                self.epilogue =
                    (play.outcome() != Outcome::Playing).then(|| (play.clone(), Ticks::ZERO));
            }
        }
    }

    /// Goes a tick back, and returns whether it could. The recording is cut back with it.
    pub fn step_back(&mut self) -> bool {
        let has_moved = self.timeline.step_back();
        if has_moved {
            (self.epilogue, self.rewound) = (None, true);
        }
        has_moved
    }

    /// Whether the run can go on just as it is in this version of its level.
    pub(crate) fn goes_on_in(&self, level: &Level) -> bool {
        level.hash() == self.level.hash() && !self.is_over()
    }

    /// This run carried over to its level as it has just been saved, with the hero where he is.
    pub fn reloaded(&self, level: Level) -> Self {
        if !self.goes_on_in(&level) {
            let run = Self::starting_at(self.play().moved_to(&level), level, 0);
            return Self { moved_from: Some(self.play().clone()), ..run };
        }
        // The world is made again all the same, since it holds the text of signs.
        let moved_from = self.moved_from.clone();
        let start = moved_from
            .as_ref()
            .map_or_else(|| Play::new(&level, self.seed), |it| it.moved_to(&level));
        let mut run = Self::starting_at(start, level, self.seed);
        self.timeline.replay().ticks().for_each(|held| run.step(held));
        Self { rewound: self.rewound, assisted: self.assisted, moved_from, ..run }
    }

    /// Whether it began at the level's start, and not where an edit left the hero.
    pub(crate) fn is_from_the_start(&self) -> bool {
        self.moved_from.is_none()
    }

    /// Whether a win of it may be sent as the time to beat.
    pub(crate) fn is_unaided(&self) -> bool {
        self.is_from_the_start() && !self.assisted && !self.rewound
    }

    /// The gems that the hero has, numbered from 1.
    pub(crate) fn gems(&self) -> impl Iterator<Item = u32> {
        let start = self.level.world(self.seed);
        let gems = Vec::from_iter(start.find_all(gem::KIND.name));
        (1..).zip(gems).filter(|(_, id)| !self.play().world.is_alive(*id)).map(|gem| gem.0)
    }

    /// The run so far, or to its end, as the text of a replay.
    pub fn replay_text(&self) -> String {
        let recording = Recording::of(self.seed, self.timeline.replay().clone());
        recording.to_text(&self.level, self.timeline.state())
    }
}
