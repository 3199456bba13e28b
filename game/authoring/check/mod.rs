//! Finding all that is wrong with a level.

mod flags;
mod layers;
mod sheets;
mod solutions;
mod things;

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::prelude::*;

use crate::level::{Faults, Level};
use crate::play::Play;

/// A player needs this long to see where he is.
const FIRST_LOOK: Ticks = Ticks::seconds(1.0);

/// Every problem of a level, in the order of its lines, and then those of the files that it uses.
///
/// Its stored solutions, if it has any, are `solutions/NAME.replay` and `NAME.gems.replay` beside it.
pub fn check(files: Arc<dyn Files>, file: &Path) -> Vec<FileError> {
    let mut faults = Faults::default();
    let draft = Level::draft(files.clone(), file, &mut faults);
    if let Some(level) = faults.note(draft) {
        let is_playable = !faults.spoil_play();
        level.warnings().into_iter().for_each(|warning| faults.add(warning));
        things::check(&level, &mut faults);
        layers::check(&level, &mut faults);
        sheets::check(&level, &mut faults);
        if is_playable {
            if faults.note(start(&level)).is_some() {
                flags::check(&level, &mut faults);
            }
            solutions::check(&level, &*files, &mut faults);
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
