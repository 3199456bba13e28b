//! Making a level's scene, and the ways into one.

use bb_engine::app::{Context, Go};
use bb_engine::files::FileError;

use super::script::Script;
use super::{LevelScene, Origin, Rival, Runner};
use crate::level::{Level, Pack, campaign};
use crate::play::Run;
use crate::screens::Programme;
use crate::view::{LiveRun, Soundtrack};

impl LevelScene {
    pub(super) fn of(run: Run, origin: Origin) -> Result<Self, FileError> {
        Ok(Self {
            soundtrack: Soundtrack::of(&run.level)?,
            live: LiveRun::new(run)?,
            origin,
            listed: None,
            script: None,
            record_to: None,
            reloads: false,
            earlier: None,
            rival: None,
            speedrun: None,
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
        Self::restart_with(None)
    }

    /// The same, to race a ghost in place of any that was being raced.
    pub(in crate::screens) fn restart_with(rival: Option<Rival>) -> Go {
        let again = |old: &mut Self, context: &mut Context| {
            let (level, origin) = (old.live.run.level.clone(), old.origin);
            // The run that has just ended may be the player's new best.
            let renewed = |old: Rival| match old.runner {
                Runner::Own if old.is_shown => Rival::of(Runner::Own, &level, origin, context),
                Runner::Own => None,
                _ => Some(old),
            };
            let rival = rival.or_else(|| old.rival.take().and_then(renewed));
            let (listed, reloads) = (old.listed.clone(), old.reloads);
            let new =
                Self::new(level, origin).map(|new| Self { listed, reloads, ..new.racing(rival) });
            Self::enter(new, Go::replace, context)
        };
        Go::back_to(again).with_transition()
    }

    /// With its ghost chosen already, so that no card offers the author's.
    pub(in crate::screens) fn racing(self, rival: Option<Rival>) -> Self {
        Self { rival, greets: false, ..self }
    }

    pub(in crate::screens) fn enter(
        made: Result<Self, FileError>,
        how: fn(Self) -> Go,
        context: &mut Context,
    ) -> Go {
        made.map_err(|fault| context.notify(fault.to_string())).map_or(Go::Stay, how)
    }
}
