//! Making a level's scene, and the ways into one.

use bb_engine::app::{Context, Go};
use bb_engine::draw::DrawList;
use bb_engine::files::FileError;

use super::script::Script;
use super::{LevelScene, Origin};
use crate::level::{Level, Pack, campaign};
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
            listed: None,
            view,
            list,
            script: None,
            record_to: None,
            reloads: false,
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

    /// A level that has been read from this place of a pack. Only one on disk is watched.
    pub(in crate::screens) fn listed(
        level: Level,
        origin: Origin,
        listed: (Pack, usize),
    ) -> Result<Self, FileError> {
        let reloads = listed.0.files.folder().is_some();
        Ok(Self { listed: Some(listed), reloads, ..Self::new(level, origin)? })
    }

    pub(super) fn of_pack(pack: Pack, place: usize, origin: Origin) -> Result<Self, FileError> {
        Self::listed(pack.load(place)?, origin, (pack, place))
    }

    /// The campaign's level in this place, from 0.
    pub(in crate::screens) fn of_campaign(place: usize) -> Result<Self, FileError> {
        Self::of_pack(campaign::pack().clone(), place, Origin::Campaign(place))
    }

    /// The level of a programme, if it has one.
    pub(in crate::screens) fn alone(programme: Programme) -> Result<Option<Self>, FileError> {
        let Programme { level: Some(level), listed, replay, record, reloads, .. } = programme
        else {
            return Ok(None);
        };
        let run = Run::new(level, replay.as_ref().map_or(0, |replay| replay.seed));
        let script = replay.as_ref().map(Script::of);
        let origin = if listed.is_some() { Origin::Pack } else { Origin::CommandLine };
        Ok(Some(Self { listed, script, record_to: record, reloads, ..Self::of(run, origin)? }))
    }

    /// Into the level that `make` gives once the view is covered. A fault is told instead.
    pub(in crate::screens) fn open(make: impl FnOnce() -> Result<Self, FileError> + 'static) -> Go {
        Go::later(|context| Self::enter(make(), Go::open, context)).with_transition()
    }

    /// From a scene over a level to the start of that level.
    pub(in crate::screens) fn restart() -> Go {
        let again = |old: &mut Self, context: &mut Context| {
            let new = Self::new(old.run.level.clone(), old.origin);
            let (listed, reloads, rival) = (old.listed.clone(), old.reloads, old.rival.take());
            let new = new.map(|new| Self { listed, reloads, rival, greets: false, ..new });
            Self::enter(new, Go::replace, context)
        };
        Go::back_to(again).with_transition()
    }

    pub(super) fn enter(
        made: Result<Self, FileError>,
        how: fn(Self) -> Go,
        context: &mut Context,
    ) -> Go {
        made.map_err(|fault| context.notify(fault.to_string())).map_or(Go::Stay, how)
    }
}
