//! The levels that the names in a `pack.toml` stand for.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{FileError, Files, without_dots};
use bb_engine::names;

use super::{MOST_LEVELS, Manifest, Medals, contents, too_many_levels};
use crate::level::{Faults, LevelFile, has_level_ending};

/// The endings of files that may hold several levels.
const OF_SEVERAL: [&str; 2] = [".ldtk", ".world"];
/// The name that was meant is looked for only for this many that are missing.
const MOST_GUESSES: usize = 20;

/// A level of a pack.
#[derive(Clone, Default)]
pub struct Listed {
    /// Its file, among the pack's.
    pub file: PathBuf,
    /// Its name there, if that has several levels.
    pub name: Option<String>,
    /// The times that earn its medals.
    pub medals: Medals,
    /// How many of the pack's gems open it.
    pub needs_gems: u32,
    /// Whether it is a boss, which holds back the levels after it.
    pub is_boss: bool,
    /// The name of the world that begins at it.
    pub world: Option<String>,
    /// The line of its table in `pack.toml`, if it has one.
    pub(crate) heading: u32,
    /// A file of several levels is read once for them all. Each has its index.
    read: Option<Result<(Arc<LevelFile>, usize), FileError>>,
}

impl Listed {
    /// Whether gems open it, so that it is off the main order of play.
    pub fn is_side(&self) -> bool {
        self.needs_gems > 0
    }

    /// All that it goes by: its file's name with and without the ending, its own in a file of several,
    /// and its [spelling](super::Pack::spelling).
    pub(super) fn names<'a>(&'a self, spelling: &'a str) -> impl Iterator<Item = &'a str> {
        let of_file = [self.file.file_name(), self.file.file_stem()];
        let of_file = of_file.into_iter().filter_map(|it| it?.to_str());
        of_file.chain(self.name.as_deref()).chain([spelling])
    }

    /// Each level in a file. One that cannot be read counts as one level, which has the fault.
    pub(super) fn all_in(files: &Arc<dyn Files>, file: &Path) -> Vec<Self> {
        let level = |name, read| Self { file: file.into(), name, read, ..Self::default() };
        if !holds_several(&file.to_string_lossy()) {
            return vec![level(None, None)];
        }
        match LevelFile::open(files.clone(), file).map(Arc::new) {
            Ok(all) => {
                let each = |index| level(all.name(index), Some(Ok((all.clone(), index))));
                (0..all.count().max(1)).map(each).collect()
            }
            Err(fault) => vec![level(None, Some(Err(fault)))],
        }
    }

    pub(super) fn open(
        &self,
        files: &Arc<dyn Files>,
    ) -> Result<(Arc<LevelFile>, usize), FileError> {
        self.read.clone().unwrap_or_else(|| {
            let all = LevelFile::open(files.clone(), &self.file)?;
            let index = all.find(self.name.as_deref())?;
            Ok((Arc::new(all), index))
        })
    }
}

fn holds_several(name: &str) -> bool {
    OF_SEVERAL.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// The levels of the manifest that is in `file`.
pub(super) fn of(
    manifest: &Manifest,
    file: &Path,
    files: &Arc<dyn Files>,
    faults: &mut Faults,
) -> Result<Vec<Listed>, FileError> {
    let root = file.parent().unwrap_or(Path::new(""));
    // A pack that was made where letter case does not count is played where it does.
    let by_small_letters = LazyCell::new(|| {
        let all = contents(&**files, root).unwrap_or_default().into_iter();
        BTreeMap::from_iter(all.map(|it| (it.to_string_lossy().to_lowercase(), root.join(it))))
    });
    let (mut levels, mut seen, mut missing) = (Vec::new(), BTreeSet::new(), 0);
    for (written, &line) in manifest.levels.iter().zip(&manifest.lines) {
        let fault =
            |what: &str| FileError::at(file, line, format!("{} {what}", names::quoted(written)));
        let (path, name) = match written.rsplit_once('#').filter(|it| holds_several(it.0.trim())) {
            Some((path, name)) => (path.trim(), Some(name.trim().to_string())),
            None => (&**written, None),
        };
        let path = inside(path).ok_or_else(|| {
            fault("is outside the pack; copy it in, and give its path from this file's folder")
        })?;
        let small = path.to_string_lossy().to_lowercase();
        let exact = Some(root.join(&path)).filter(|exact| files.exists(exact));
        let found = exact.or_else(|| by_small_letters.get(&small).cloned());
        match found {
            Some(file) if !seen.insert((file.clone(), name.clone())) => {
                faults.add(fault("is listed twice; remove one"));
            }
            Some(file) if name.is_some() => levels.push(Listed { file, name, ..Listed::default() }),
            Some(file) => levels.extend(Listed::all_in(files, &file)),
            None => {
                missing += 1;
                let known = by_small_letters.keys().filter(|it| has_level_ending(it.as_ref()));
                let known = known.take(if missing > MOST_GUESSES { 0 } else { MOST_LEVELS });
                let meant = names::nearest(&small, known.map(String::as_str));
                let meant = meant.and_then(|it| by_small_letters[it].strip_prefix(root).ok());
                let advice = match meant {
                    _ if written.contains(char::is_control) => "write / in place of \\".into(),
                    Some(meant) => format!("did you mean `{}`?", meant.display()),
                    None => "put it there, or take it off the list".into(),
                };
                let read = Some(Err(fault(&format!("is not in the pack; {advice}"))));
                levels.push(Listed { file: root.join(path), name, read, ..Listed::default() });
            }
        }
        if levels.len() > MOST_LEVELS {
            return Err(FileError::at(file, line, too_many_levels()));
        }
    }
    if levels.is_empty() {
        return Err(FileError::whole(file, "`levels` is empty; list a level's file in it"));
    }
    Ok(levels)
}

/// A path as it was written on any system, unless it leads out of the folder that it starts in.
fn inside(written: &str) -> Option<PathBuf> {
    let written = written.replace('\\', "/");
    let path = without_dots(written.as_ref());
    let has_drive = matches!(written.as_bytes(), [_, b':', b'/', ..]);
    let goes_down = path.components().all(|part| matches!(part, Component::Normal(_)));
    (goes_down && !has_drive).then_some(path)
}
