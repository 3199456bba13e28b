//! All that is wrong with a pack.

use std::collections::HashSet;
use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};

use super::{GOLD, check_one, solution_file};
use crate::elements::gem;
use crate::level::pack::{Listed, Manifest, contents};
use crate::level::{Faults, Medal, Pack};
use crate::play::{Outcome, Recording};

/// Every problem of a pack, each once: of its `pack.toml`, of each level, and of any other file in it
/// that cannot be read. Also gives the pack, unless it cannot be opened.
pub fn check_pack(files: Arc<dyn Files>, path: &Path) -> (Option<Pack>, Vec<FileError>) {
    let mut faults = Faults::default();
    let pack = match Pack::draft(files, path, &mut faults) {
        Ok(pack) => pack,
        Err(fault) => return (None, vec![fault]),
    };
    let mut faults = Vec::from_iter(faults);
    faults.extend((0..pack.levels.len()).flat_map(|place| check_listed(&pack, place)));
    faults.extend(out_of_reach(&pack));
    match contents(&*pack.files, &pack.root) {
        Ok(all) => {
            faults.extend(all.iter().flat_map(|it| pack.files.bytes(&pack.root.join(it)).err()));
            faults.extend(super::sounds::misplaced(&pack.root, &all));
        }
        Err(fault) => faults.push(fault),
    }
    let mut told = HashSet::new();
    faults.retain(|fault| told.insert(fault.to_string()));
    (Some(pack), faults)
}

/// Those of the level in this place.
pub(crate) fn check_listed(pack: &Pack, place: usize) -> Vec<FileError> {
    let mut faults = match pack.file_of(place) {
        Ok((levels, index)) => check_one(&*pack.files, &pack.levels[place].file, &levels, index),
        Err(fault) => vec![fault],
    };
    faults.extend(slow_gold_run(pack, place));
    faults
}

/// A gold ghost that would not earn the gold.
fn slow_gold_run(pack: &Pack, place: usize) -> Option<FileError> {
    let gold = pack.levels[place].medals.time(Medal::Gold)?;
    let level = pack.load(place).ok()?;
    let run = Recording::load(&*pack.files, &solution_file(&level, GOLD)).ok();
    let Ok(end) =
        run.filter(|run| run.replay.duration() > gold)?.run(&level, |_| Ok::<_, Infallible>(()));
    let time = end.ticks();
    let cause = format!(
        "needs {gold} for `gold`, but its gold run takes {time}; raise the time, or store a quicker run"
    );
    (end.outcome() == Outcome::Won && time > gold).then(|| fault_in_table(pack, place, &cause))
}

/// The side levels that need more gems than a player can have before they open.
fn out_of_reach(pack: &Pack) -> Vec<FileError> {
    if !pack.levels.iter().any(Listed::is_side) {
        return Vec::new();
    }
    let mut places = Vec::from_iter(0..pack.levels.len());
    places.sort_by_key(|&place| pack.levels[place].needs_gems);
    let (mut gems, mut faults) = (0_u32, Vec::new());
    for place in places {
        let needs = pack.levels[place].needs_gems;
        if needs > gems {
            let cause = format!(
                "can never open: it needs {needs} gems, and the levels that open before it have {gems}"
            );
            faults.push(fault_in_table(pack, place, &cause));
            continue;
        }
        // There is no telling how many a broken level is meant to have.
        let Ok(level) = pack.load(place) else { return Vec::new() };
        gems = gems.saturating_add(level.count_kind(gem::KIND.name));
    }
    faults
}

fn fault_in_table(pack: &Pack, place: usize, what: &str) -> FileError {
    let file = Manifest::file_in(&*pack.files, &pack.root).unwrap_or_default();
    let cause = format!("`{}` {what}", pack.spelling(place));
    FileError::at(&file, pack.levels[place].heading, cause)
}
