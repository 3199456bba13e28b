//! Packs: levels in an order, in a folder or a zip that has a `pack.toml`.
//!
//! ```
//! use std::sync::Arc;
//!
//! use bb_engine::files::Memory;
//! use hbf::level::Pack;
//!
//! let files = Memory::default()
//!     .with("hills/pack.toml", "name = 'Hills'\nlevels = ['up.txt']")
//!     .with("hills/up.txt", "@.D\n###");
//! let pack = Pack::open(Arc::new(files), "hills".as_ref())?;
//! assert_eq!((&*pack.manifest.name, &*pack.load(0)?.about.name), ("Hills", "Up"));
//! # Ok::<(), bb_engine::files::FileError>(())
//! ```

mod contents;
mod listing;
mod manifest;
mod medals;
mod order;
mod root;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{FileError, Files, Within, Zip};
use bb_engine::names;

pub(crate) use self::contents::{contents, is_hidden, zip_of};
pub use self::listing::Listed;
pub use self::manifest::Manifest;
pub use self::medals::{Medal, Medals};
pub use self::order::PackWorld;
pub use self::root::is_pack;
pub(crate) use self::root::{is_folder, is_zip, root_in};
use super::{Faults, Level, LevelFile};

/// The limit of levels in a pack.
pub const MOST_LEVELS: usize = 1000;

fn too_many_levels() -> String {
    format!("the pack is over the limit of {MOST_LEVELS} levels")
}

/// Levels in an order. Each is read when it is asked for, and a clone is cheap.
#[derive(Clone)]
pub struct Pack {
    /// What was opened: a folder, a zip, a `pack.toml` or a file of levels.
    pub path: PathBuf,
    /// The folder that its `pack.toml` is in. That of a zip starts with the zip's own path.
    pub root: PathBuf,
    /// What its levels are read from. With a `pack.toml`, nothing outside the root can be.
    pub files: Arc<dyn Files>,
    /// What it says about itself.
    pub manifest: Arc<Manifest>,
    /// In the order of play. There is at least one.
    pub levels: Arc<[Listed]>,
    /// What `path` is among.
    outer: Arc<dyn Files>,
}

impl Pack {
    /// Opens a pack. A level's own file is taken as a pack of its one or many levels.
    ///
    /// A level that is missing or broken does not stop it: the fault comes when that is loaded.
    pub fn open(files: Arc<dyn Files>, path: &Path) -> Result<Self, FileError> {
        Self::draft(files, path, &mut Faults::default())
    }

    /// Opens it again, as it is now.
    pub fn reopen(&self) -> Result<Self, FileError> {
        Self::open(self.outer.clone(), &self.path)
    }

    /// As [`Self::open`], which passes over what is added to `faults`.
    pub(crate) fn draft(
        outer: Arc<dyn Files>,
        path: &Path,
        faults: &mut Faults,
    ) -> Result<Self, FileError> {
        let beside = path.parent().unwrap_or(Path::new(""));
        let (tree, folder): (Arc<dyn Files>, _) = if Manifest::is_file(path) {
            (outer.clone(), beside)
        } else if is_folder(&*outer, path) {
            (outer.clone(), path)
        } else if is_zip(path) {
            (Arc::new(Zip::load(&*outer, path)?), path)
        } else {
            let mut manifest = Manifest::default();
            manifest.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
            let (manifest, levels) = (manifest.into(), Listed::all_in(&outer, path).into());
            let (path, root) = (path.into(), beside.into());
            return Ok(Self { path, root, files: outer.clone(), manifest, levels, outer });
        };
        let (root, file) = root_in(&*tree, folder).ok_or_else(|| root::lacking(&*tree, folder))?;
        let files: Arc<dyn Files> = Arc::new(Within::new(tree, &root));
        let manifest = Manifest::parse(&files.text(&file)?, &file, faults)?.named_after(folder);
        let levels = listing::of(&manifest, &file, &files, faults)?.into();
        let pack =
            Self { path: path.into(), root, files, manifest: manifest.into(), levels, outer };
        Ok(Self { levels: tables::applied(&pack, &file, faults).into(), ..pack })
    }

    /// Whether it has a `pack.toml`, and is not just a file of levels.
    pub fn has_manifest(&self) -> bool {
        !self.manifest.levels.is_empty()
    }

    /// The level in this place, from 0.
    pub fn load(&self, place: usize) -> Result<Level, FileError> {
        let (file, index) = self.file_of(place)?;
        Level::strictly(|faults| file.draft(index, faults))
    }

    /// The file of the level in this place, and the level's index in that.
    pub(crate) fn file_of(&self, place: usize) -> Result<(Arc<LevelFile>, usize), FileError> {
        self.levels[place].open(&self.files)
    }

    /// What tells the level in this place from the others, as `pack.toml` would list it alone.
    pub fn spelling(&self, place: usize) -> String {
        let Listed { file, name, .. } = &self.levels[place];
        let parts = file.strip_prefix(&self.root).unwrap_or(file).iter();
        let file = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
        name.iter().fold(file, |file, name| format!("{file}#{name}"))
    }

    /// The place of the first level, or of the one that goes by this name: its [spelling](Self::spelling),
    /// its file's name with or without the ending, or its own in a file of several.
    pub fn find(&self, name: Option<&str>) -> Result<usize, FileError> {
        let Some(name) = name else { return Ok(0) };
        let spellings = Vec::from_iter((0..self.levels.len()).map(|place| self.spelling(place)));
        let goes_by = |(level, spelling): (&Listed, &String)| {
            level.names(spelling).any(|known| names::same(known, name))
        };
        let exact = spellings.iter().position(|spelling| spelling == name);
        exact.or_else(|| self.levels.iter().zip(&spellings).position(goes_by)).ok_or_else(|| {
            let known = spellings.iter().map(String::as_str);
            FileError::whole(&self.path, names::unknown("level", name, known))
        })
    }
}
