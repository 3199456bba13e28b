//! Finding all that is wrong with a level.

mod layers;
mod things;

use std::convert::Infallible;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;

use crate::level::{Faults, Level};
use crate::play::{Outcome, Play, Recording, Verdict};

/// A player needs this long to see where he is.
const FIRST_LOOK: Ticks = Ticks::seconds(1.0);

/// Every problem of a level, in the order of its lines, and then those of the files that it uses.
///
/// Its stored solution, if it has one, is `solutions/NAME.replay` beside it.
pub fn check(files: Arc<dyn Files>, file: &Path) -> Vec<FileError> {
    let mut faults = Faults::default();
    let draft = Level::draft(files.clone(), file, &mut faults);
    if let Some(level) = faults.note(draft) {
        let is_playable = faults.is_empty();
        level.warnings().into_iter().for_each(|warning| faults.add(warning));
        things::check(&level, &mut faults);
        layers::check(&level, &mut faults);
        if is_playable {
            faults.note(start(&level));
            faults.note(solution(&level, &*files));
        }
    }

    let mut faults = Vec::from_iter(faults);
    let more = faults.drain(Faults::MOST.min(faults.len())..).next();
    faults.sort_by_key(|fault| (fault.file != file, fault.file.clone(), fault.line));
    let cause =
        format!("there are more problems than these {}; mend them and check again", Faults::MOST);
    faults.extend(more.map(|_| FileError::whole(file, cause)));
    faults
}

fn start(level: &Level) -> Result<(), FileError> {
    let mut play = Play::new(level, 0);
    (0..FIRST_LOOK.0).for_each(|_| play.step(Buttons::NONE));
    if play.deaths() == 0 {
        return Ok(());
    }
    let what = "dies within a second if no button is pressed; start him on safe ground";
    Err(level.fault(&level.things[0], what))
}

fn solution(level: &Level, files: &dyn Files) -> Result<(), FileError> {
    let name = level.file.with_extension("replay");
    let file = level.file.with_file_name("solutions").join(name.file_name().unwrap_or_default());
    let absent = [ErrorKind::NotFound, ErrorKind::NotADirectory];
    if files.open(&file).is_err_and(|why| absent.contains(&why.kind())) {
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
    if play.outcome() == Outcome::Won {
        return match recording.verdict(level, play.state_hash()) {
            Verdict::Differs(fault) => Err(fault),
            Verdict::Matches | Verdict::Outdated(_) => Ok(()),
        };
    }
    let end = (play.ticks(), play.world[play.world.state.hero].rect());
    let ((Ticks(tick), hero), how) = first_death.map_or((end, "is left"), |death| (death, "dies"));
    let (map, place) = (level.file.display(), level.place(hero));
    Err(FileError::whole(
        &file,
        format!(
            "this solution no longer wins {map}: in tick {tick} the hero {how} at {place}; \
             mend the level, or write a new solution with `hbf solve` or `hbf play --record`"
        ),
    ))
}
