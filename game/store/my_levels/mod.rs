//! The player's own levels and packs, on the disk or in a browser's storage.

mod adding;
mod bundle;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{FileError, Files};
use bb_engine::names;
use bb_engine::store::{Store, UserFiles};

use crate::level::pack::{self, Manifest};
use crate::level::{Pack, has_level_ending};

/// The most characters of a name that go into a file's.
const LONGEST_NAME: usize = 60;

/// The folder that "My levels" shows. The paths that it takes and gives start with that folder.
///
/// ```
/// use bb_engine::store::{Folders, Store};
/// use hbf::store::MyLevels;
///
/// let home = tempfile::tempdir()?;
/// let mine = MyLevels::of(&Store::open(Folders::within(home.path()))).unwrap();
/// let hills = mine.new_pack("Hills")?;
/// mine.write_in_pack(&hills, &mine.free_path(&hills, "Up", "txt"), b"@.D\n###")?;
/// assert_eq!(mine.open(&hills)?.load(0)?.about.name, "Up");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MyLevels {
    folder: PathBuf,
}

impl MyLevels {
    /// Those beside a store's saves, if it keeps any.
    pub fn of(store: &Store) -> Option<Self> {
        store.folders().map(|folders| Self { folder: folders.data.join("levels") })
    }

    /// It need not be there yet.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What its paths are read from.
    pub fn files(&self) -> Arc<dyn Files> {
        Arc::new(UserFiles)
    }

    /// Its levels' files, zips and folders of packs, with `3` before `10`.
    pub fn list(&self) -> Vec<PathBuf> {
        let mut all = entries(&self.folder);
        all.retain(|it| !pack::is_hidden(it) && is_playable(&UserFiles, it));
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_string();
        all.sort_by(|a, b| names::natural(&stem(a), &stem(b)).then(a.cmp(b)));
        all
    }

    /// Opens one of those.
    pub fn open(&self, path: &Path) -> Result<Pack, FileError> {
        Pack::open(self.files(), path)
    }

    /// Makes or replaces a file, whole or not at all.
    pub fn write(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        UserFiles.write(path, bytes.as_ref())
    }

    /// Removes a file, or all the files of a pack's folder.
    pub fn remove(&self, path: &Path) -> Result<(), FileError> {
        if !UserFiles.folders(&self.folder).iter().any(|folder| folder == path) {
            return UserFiles.remove(path);
        }
        pack::contents(&UserFiles, path)?.iter().try_for_each(|it| UserFiles.remove(&path.join(it)))
    }

    /// A path in a folder that nothing has yet, made from any text, which every system can hold.
    /// A folder's has no `ending`.
    pub fn free_path(&self, folder: &Path, name: &str, ending: &str) -> PathBuf {
        let small = |path: &Path| path.to_string_lossy().to_lowercase();
        let taken = HashSet::<_>::from_iter(entries(folder).iter().map(|it| small(it)));
        let free = numbered_paths(folder, name, ending).find(|path| !taken.contains(&small(path)));
        free.expect("there are more numbers than files")
    }

    /// The folders of its packs that can be written to, which a zip cannot.
    pub fn pack_folders(&self) -> Vec<PathBuf> {
        self.list().iter().filter_map(|path| Some(pack::root_in(&UserFiles, path)?.0)).collect()
    }

    /// Starts a pack with no levels, and gives its folder.
    pub fn new_pack(&self, name: &str) -> Result<PathBuf, FileError> {
        let folder = self.free_path(&self.folder, name, "");
        self.write(&folder.join(Manifest::FILE), Manifest::text(name, &[])).map(|()| folder)
    }

    /// Writes a level's file in a pack's folder, and lists it last unless it is listed.
    pub fn write_in_pack(
        &self,
        folder: &Path,
        path: &Path,
        bytes: impl AsRef<[u8]>,
    ) -> Result<(), FileError> {
        let mut levels = Manifest::load(&UserFiles, folder)?.levels;
        let outside = |_| FileError::whole(path, format!("it is outside {}", folder.display()));
        let name = path.strip_prefix(folder).map_err(outside)?.to_string_lossy().replace('\\', "/");
        self.write(path, bytes)?;
        let is_it = |level: &Pack| level.levels.iter().any(|level| level.file == path);
        if self.open(folder).is_ok_and(|pack| is_it(&pack)) {
            return Ok(());
        }
        levels.push(name);
        self.set_order(folder, &levels)
    }

    /// Sets the [`levels`](Manifest::levels) of a pack's folder. The rest of its `pack.toml` stays.
    pub fn set_order(&self, folder: &Path, levels: &[String]) -> Result<(), FileError> {
        let file = Manifest::file_in(&UserFiles, folder).unwrap_or(folder.join(Manifest::FILE));
        self.write(&file, Manifest::with_levels(&UserFiles.text(&file)?, &file, levels)?)
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    [UserFiles.list(folder), UserFiles.folders(folder)].concat()
}

/// Whether a path is named as a level's file or a zip is, or is a pack's folder.
fn is_playable(files: &dyn Files, path: &Path) -> bool {
    has_level_ending(path) || pack::is_pack(files, path)
}

/// `name.txt`, `name 2.txt` and so on.
fn numbered_paths(folder: &Path, name: &str, ending: &str) -> impl Iterator<Item = PathBuf> {
    let is_barred = |letter: char| letter.is_control() || r#"<>:"/\|?*#"#.contains(letter);
    let name = String::from_iter(name.chars().take(LONGEST_NAME)).replace(is_barred, "-");
    let name = name.trim_matches([' ', '.']);
    let first_word = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_device_of_windows = matches!(
        first_word.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    let name =
        if name.is_empty() || is_device_of_windows { format!("level {name}") } else { name.into() };
    (1..).map(move |number| {
        let name =
            if number == 1 { name.trim().into() } else { format!("{} {number}", name.trim()) };
        folder.join(name).with_added_extension(ending)
    })
}
