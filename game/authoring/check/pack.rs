//! All that is wrong with a pack.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use bb_engine::files::{FileError, Files};

use super::check_one;
use crate::level::pack::contents;
use crate::level::{Faults, Pack};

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
    match pack.file_of(place) {
        Ok((levels, index)) => check_one(&*pack.files, &pack.levels[place].file, &levels, index),
        Err(fault) => vec![fault],
    }
}
