//! One run of one level as it is seen and heard, recorded and rewound.

use std::path::Path;

use bb_engine::Rewind;
use bb_engine::audio::Audio;
use bb_engine::draw::DrawList;
use bb_engine::files::FileError;
use bb_engine::input::Controls;
use bb_engine::prelude::*;

use crate::elements::gem;
use crate::level::Level;
use crate::play::{Outcome, Play, Recording};
use crate::rules::buttons;
use crate::store::{Record, Settings, Time};
use crate::view::{self, View};

/// How far back time can be run.
const REWIND_REACH: Ticks = Ticks::seconds(30.0);
/// The most that the past may take. In a level so large that this is spent, the reach is shorter.
const REWIND_BYTES: usize = 256 << 20;
/// After rewinding for this long it goes twice as fast, and after twice this long three times.
const REWIND_RAMP: u32 = 45;

/// A level, the state of play in it, and all that is needed to show that.
pub struct Run {
    /// The level.
    pub level: Level,
    /// The state of play.
    pub play: Play,
    /// The level's sheets, and the last frame that was drawn.
    pub list: DrawList,
    /// The time since the level was won or lost.
    pub over_for: Ticks,
    /// Whether time has been run backward in this run.
    pub rewound: bool,
    /// Whether an assist has been on in it.
    pub assisted: bool,
    view: View,
    recording: Recording,
    /// The state that the hero was moved from by an edit, if the recording begins with that move.
    moved_from: Option<Play>,
    past: Rewind<Play>,
    /// The state in the tick in which the level ended.
    end: Option<Play>,
    /// The ticks for which the picture still holds.
    frozen: Ticks,
    rewinding_for: Ticks,
}

impl Run {
    /// A run from the level's start. It fails only on an author's own art.
    pub fn new(level: Level, seed: u64) -> Result<Self, FileError> {
        Self::of(Play::new(&level, seed), level, Recording::new(seed))
    }

    fn of(play: Play, level: Level, recording: Recording) -> Result<Self, FileError> {
        let mut list = view::draw_list_for(&level);
        let view = View::new(&level, &play, &mut list.sheets)?;
        let past = Rewind::new(REWIND_REACH);
        let past = past.with_budget(REWIND_BYTES, |play: &Play| play.world.footprint());
        let zero = Ticks::ZERO;
        Ok(Self {
            level,
            play,
            list,
            over_for: zero,
            rewound: false,
            assisted: false,
            view,
            recording,
            moved_from: None,
            past,
            end: None,
            frozen: zero,
            rewinding_for: zero,
        })
    }

    /// Whether `level` plays just as this run's does, so that the run can go on in it.
    pub(super) fn can_go_on_in(&self, level: &Level) -> bool {
        level.hash() == self.level.hash()
    }

    /// This run carried over to its level as it has just been saved, with the hero where he is.
    /// It fails if art that is in use has been broken.
    pub fn reloaded(&self, level: Level) -> Result<Self, FileError> {
        let mut run = if self.can_go_on_in(&level) && !self.is_over() {
            // The world is made again all the same, since it holds the text of signs.
            let moved_from = self.moved_from.clone();
            let start = match &moved_from {
                Some(earlier) => earlier.moved_to(&level),
                None => Play::new(&level, self.recording.seed),
            };
            let Ok(play) =
                self.recording.run_from(start, |_| Ok::<_, std::convert::Infallible>(()));
            let run = Self::of(play, level, self.recording.clone())?;
            Self { rewound: self.rewound, assisted: self.assisted, moved_from, ..run }
        } else {
            let run = Self::of(self.play.moved_to(&level), level, Recording::new(0))?;
            Self { moved_from: Some(self.play.clone()), ..run }
        };
        run.view.take_over_from(&self.view);
        run.read_art_of(self)?;
        Ok(run)
    }

    /// Reads the sheets that an earlier run has shown, and what this one's first frame needs.
    fn read_art_of(&mut self, earlier: &Self) -> Result<(), FileError> {
        let shown = &earlier.list.sheets;
        for name in shown.requested().filter(|&name| shown.decoded().any(|it| it == name)) {
            let sheet = self.list.sheets.get(name);
            self.list.sheets.prefetch(sheet);
        }
        self.draw(&buttons::controls());
        self.list.sheets.take_errors().into_iter().next().map_or(Ok(()), Err)
    }

    /// Shows the whole view at once, with no iris or title over it.
    pub(super) fn skip_opening(&mut self) {
        self.view.skip_opening();
    }

    /// Takes up the options for what is seen.
    pub(super) fn show_as(&mut self, settings: &Settings) {
        self.view.set_shake(settings.shake);
        self.view.set_flashes(settings.flashes);
        self.view.set_blood(settings.blood);
    }

    /// What the run has come to, as the record of one win.
    pub fn record(&self) -> Record {
        let start = self.level.world(self.recording.seed);
        let mut gems: Vec<_> =
            start.sprites().filter(|(_, s)| s.kind() == gem::KIND.name).collect();
        gems.sort_by_key(|(_, gem)| gem.serial());
        let found = (1..).zip(gems).filter(|(_, (id, _))| !self.play.world.is_alive(*id));
        let time = Time { ticks: self.play.ticks().0, assist: self.assisted, rewind: self.rewound };
        Record::new(time, self.play.deaths(), found.map(|(number, _)| number).collect())
    }

    /// Whether the level has been won or lost.
    pub fn is_over(&self) -> bool {
        self.end.is_some()
    }

    /// The middle of the hero, in the level.
    pub fn hero(&self) -> IVec2 {
        self.play.world[self.play.world.state.hero].rect().centre()
    }

    /// Whether the last sixtieth of a second ran backward.
    pub(super) fn is_rewinding(&self) -> bool {
        self.rewinding_for.is_running()
    }

    /// Lets a sixtieth of a second pass. `buttons` is not asked while the picture holds still.
    pub fn advance(&mut self, audio: &mut Audio, buttons: impl FnOnce() -> Buttons) {
        if self.frozen.is_running() {
            self.frozen.count_down();
            return;
        }
        let held = buttons();
        if held.has(buttons::REWIND) && self.play.outcome() != Outcome::Won {
            return self.rewind();
        }
        self.rewinding_for = Ticks::ZERO;
        if let Some(end) = self.end.take_if(|end| end.goes_on_with(held)) {
            (self.play, self.over_for) = (end, Ticks::ZERO);
        }
        if self.is_over() {
            self.over_for.count_up();
            self.play.step(Buttons::NONE);
        } else {
            let held: Buttons =
                buttons::RECORDED.into_iter().filter(|&button| held.has(button)).collect();
            self.assisted |= buttons::ASSISTS.into_iter().any(|assist| held.has(assist));
            self.recording.replay.push(held);
            self.past.record(&self.play, held);
            self.play.step(held);
            self.end = (self.play.outcome() != Outcome::Playing).then(|| self.play.clone());
        }
        self.view.tick(&self.play);
        self.frozen = self.view.freeze();
        view::sound(&self.play, audio);
    }

    /// The recording is cut back with the run, so it stays a true replay of it.
    fn rewind(&mut self) {
        for _ in 0..=(self.rewinding_for.0 / REWIND_RAMP).min(2) {
            let Some(earlier) = self.past.back(Play::step) else { break };
            self.recording.replay.pop();
            (self.play, self.end, self.over_for, self.rewound) = (earlier, None, Ticks::ZERO, true);
            self.view.tick_back(&self.play);
        }
        self.rewinding_for.count_up();
    }

    /// Fills [`Run::list`] with a frame.
    pub fn draw(&mut self, controls: &Controls) {
        self.view.draw(&self.play, controls, &mut self.list);
        if self.is_rewinding() {
            view::draw_rewinding(self.past.len(), self.rewinding_for, &mut self.list);
        }
    }

    /// The run so far, or to its end, as the text of a replay.
    pub fn replay_text(&self) -> String {
        self.recording.to_text(&self.level, self.end.as_ref().unwrap_or(&self.play))
    }

    /// Writes [`Run::replay_text`] to a file.
    pub fn write(&self, file: &Path) -> Result<(), FileError> {
        bb_engine::files::write(file, self.replay_text())
    }
}
