//! Finding all that is wrong with a level.

mod doomed;
mod flags;
mod layers;
mod pack;
mod sheets;
mod signals;
mod skins;
mod solutions;
mod sounds;
mod things;

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;

pub(crate) use self::pack::check_listed;
pub use self::pack::check_pack;
pub(crate) use self::solutions::{GOLD, solution_file};
use crate::level::{Faults, Level, LevelFile};
use crate::play::Play;

/// A player needs this long to see where he is.
const FIRST_LOOK: Ticks = Ticks::seconds(1.0);

/// Every problem of each level in a file, in the order of its lines, and then those of the files that it uses.
///
/// Its stored solutions, if it has any, are `solutions/NAME.replay`, `NAME.gems.replay` and
/// `NAME.gold.replay` beside it. For one level of several they are `NAME.LEVEL.replay` and so on.
pub fn check(files: Arc<dyn Files>, file: &Path) -> Vec<FileError> {
    check_named(files, file, None).1
}

/// As [`check`], but of only one level if it has a name. Also gives how many were checked.
pub(crate) fn check_named(
    files: Arc<dyn Files>,
    file: &Path,
    name: Option<&str>,
) -> (usize, Vec<FileError>) {
    let checked = LevelFile::open(files.clone(), file).and_then(|levels| {
        let first = levels.find(name)?;
        let all = first..if name.is_some() { first + 1 } else { levels.count().max(1) };
        Ok((all.len(), all.flat_map(|index| check_one(&*files, file, &levels, index)).collect()))
    });
    checked.unwrap_or_else(|fault| (1, vec![fault]))
}

fn check_one(files: &dyn Files, file: &Path, levels: &LevelFile, index: usize) -> Vec<FileError> {
    let mut faults = Faults::default();
    let draft = levels.draft(index, &mut faults);
    if let Some(level) = faults.note(draft) {
        let is_playable = !faults.spoil_play();
        check_level(&level, &mut faults);
        layers::check(&level, &mut faults);
        sheets::check(&level, &mut faults);
        if is_playable {
            solutions::check(&level, files, &mut faults);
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

/// Adds what is wrong with a level itself, whatever its files. `faults` has those of reading it.
pub(crate) fn check_level(level: &Level, faults: &mut Faults) {
    let is_playable = !faults.spoil_play();
    level.warnings().into_iter().for_each(|warning| faults.add(warning));
    things::check(level, faults);
    signals::check(level, faults);
    doomed::check(level, faults);
    if is_playable && faults.note(start(level)).is_some() {
        flags::check(level, faults);
    }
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
