//! Making a level's scene, and the ways into one.

use bb_engine::app::{Context, Go};
use bb_engine::draw::DrawList;
use bb_engine::files::FileError;
use bb_engine::prelude::*;

use super::script::Script;
use super::{LevelScene, Origin};
use crate::level::{Level, campaign};
use crate::play::Run;
use crate::screens::Programme;
use crate::view::{self, Soundtrack, View};

pub(super) fn view_of(run: &Run) -> Result<(View, DrawList), FileError> {
    let mut list = view::draw_list_for(&run.level);
    Ok((View::new(&run.level, run.play(), &mut list.sheets)?, list))
}

impl LevelScene {
    fn of(run: Run, origin: Origin) -> Result<Self, FileError> {
        let (view, list) = view_of(&run)?;
        Ok(Self {
            soundtrack: Soundtrack::of(&run.level)?,
            run,
            origin,
            view,
            list,
            frozen: Ticks::ZERO,
            script: None,
            record_to: None,
            reloads: origin == Origin::MyLevels,
            earlier: None,
            rival: None,
            greets: true,
            is_retrying: false,
            is_waiting: false,
            has_card: false,
            has_opened: false,
        })
    }

    /// It fails only on an author's own art.
    pub(in crate::screens) fn new(level: Level, origin: Origin) -> Result<Self, FileError> {
        Self::of(Run::new(level, 0), origin)
    }

    /// The campaign's level in this place, from 0.
    pub(in crate::screens) fn of_campaign(place: usize) -> Result<Self, FileError> {
        Self::new(campaign::level(&(place + 1).to_string())?, Origin::Campaign(place))
    }

    /// The level of a programme, if it has one.
    pub(in crate::screens) fn alone(programme: Programme) -> Result<Option<Self>, FileError> {
        let Programme { level: Some(level), replay, record, reloads, .. } = programme else {
            return Ok(None);
        };
        let run = Run::new(level, replay.as_ref().map_or(0, |replay| replay.seed));
        let script = replay.as_ref().map(Script::of);
        Ok(Some(Self { script, record_to: record, reloads, ..Self::of(run, Origin::CommandLine)? }))
    }

    /// Into the level that `make` gives once the view is covered. A fault is told instead.
    pub(in crate::screens) fn open(make: impl FnOnce() -> Result<Self, FileError> + 'static) -> Go {
        Go::later(|context| Self::enter(make(), Go::open, context)).with_transition()
    }

    /// From a scene over one level to the campaign's level in this place.
    pub(in crate::screens) fn go_on_to(place: usize) -> Go {
        let next = move |_: &mut Self, context: &mut Context| {
            Self::enter(Self::of_campaign(place), Go::replace, context)
        };
        Go::back_to(next).with_transition()
    }

    /// From a scene over a level to the start of that level.
    pub(in crate::screens) fn restart() -> Go {
        let again = |old: &mut Self, context: &mut Context| {
            let new = Self::new(old.run.level.clone(), old.origin);
            let (reloads, rival) = (old.reloads, old.rival.take());
            let new = new.map(|new| Self { reloads, rival, greets: false, ..new });
            Self::enter(new, Go::replace, context)
        };
        Go::back_to(again).with_transition()
    }

    fn enter(made: Result<Self, FileError>, how: fn(Self) -> Go, context: &mut Context) -> Go {
        made.map_err(|fault| context.notify(fault.to_string())).map_or(Go::Stay, how)
    }
}
