//! Stored solutions that no longer do what they did.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;

use crate::elements::gem;
use crate::level::{Faults, Level};
use crate::play::{Outcome, Recording, Verdict};

/// The ending of a solution that also takes every gem.
const WITH_GEMS: &str = "gems.replay";
/// That of the run which players race and watch as the gold ghost.
pub(crate) const GOLD: &str = "gold.replay";

pub(crate) fn check(level: &Level, files: &dyn Files, faults: &mut Faults) {
    for ending in ["replay", WITH_GEMS, GOLD] {
        faults.note(solution(level, files, ending));
    }
}

/// Where a level's stored solution with this ending would be.
pub(crate) fn solution_file(level: &Level, ending: &str) -> PathBuf {
    let name = match level.source.as_ref().and_then(|source| source.level.as_ref()) {
        Some(own) => {
            level.file.with_extension(format!("{}.{ending}", own.replace(['/', '\\'], ".")))
        }
        None => level.file.with_extension(ending),
    };
    let name = Path::new("solutions").join(name.file_name().unwrap_or_default());
    let mut kept = level.home.roots().into_iter().map(|root| root.join(&name));
    let there = kept.find(|file| is_there(&*level.home.files, file));
    there.unwrap_or_else(|| level.home.folder().join(name))
}

fn is_there(files: &dyn Files, file: &Path) -> bool {
    let absent = [ErrorKind::NotFound, ErrorKind::NotADirectory];
    !files.open(file).is_err_and(|why| absent.contains(&why.kind()))
}

fn solution(level: &Level, files: &dyn Files, ending: &str) -> Result<(), FileError> {
    let file = solution_file(level, ending);
    if !is_there(files, &file) {
        return Ok(());
    }
    let recording = Recording::load(files, &file)?;
    let mut first_death = None;
    let Ok(play) = recording.run(level, |play| {
        if play.deaths() > 0 {
            first_death
                .get_or_insert_with(|| (play.ticks(), play.world[play.world.state.hero].rect()));
        }
        Ok::<(), Infallible>(())
    });
    let (map, gems) = (level.file.display(), play.world.count_kind(gem::KIND.name));
    let solve = if ending == WITH_GEMS { "hbf solve --gems" } else { "hbf solve" };
    let advice =
        format!("mend the level, or write a new solution with `{solve}` or `hbf play --record`");
    if play.outcome() == Outcome::Won {
        if ending == WITH_GEMS && gems > 0 {
            let cause = format!("this solution leaves {gems} of the gems of {map}; {advice}");
            return Err(FileError::whole(&file, cause));
        }
        return match recording.verdict(level, play.state_hash()) {
            Verdict::Differs(fault) => Err(fault),
            Verdict::Matches | Verdict::Outdated(_) => Ok(()),
        };
    }
    let end = (play.ticks(), play.world[play.world.state.hero].rect());
    let ((Ticks(tick), hero), how) = first_death.map_or((end, "is left"), |death| (death, "dies"));
    let place = level.place(hero);
    Err(FileError::whole(
        &file,
        format!(
            "this solution no longer wins {map}: in tick {tick} the hero {how} at {place}; {advice}"
        ),
    ))
}
