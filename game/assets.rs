//! The files that are built into the game.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use bb_engine::files::{Files, Folder};
use bb_engine::names;
use include_dir::{Dir, include_dir};

/// The campaign, its tilesets and its solutions.
pub static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

static SHEETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/sheets");
static FOLDERS: [(&str, &Dir<'_>); 3] = [
    ("sheets", &SHEETS),
    ("sounds", &include_dir!("$CARGO_MANIFEST_DIR/assets/sounds")),
    ("music", &include_dir!("$CARGO_MANIFEST_DIR/assets/music")),
];

/// The baked part of `assets/`: `sheets/`, `sounds/` and `music/`.
#[derive(Clone, Copy, Debug)]
pub struct Assets;

impl Files for Assets {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let found =
            FOLDERS.iter().find_map(|(name, dir)| Some((dir, path.strip_prefix(name).ok()?)));
        let (dir, inside) = found.ok_or(io::ErrorKind::NotFound)?;
        dir.open(inside)
    }
}

/// The names of the game's sheets.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn sheet_names() -> impl Iterator<Item = &'static str> {
    sheet_files().filter_map(|file| file.strip_suffix(".json"))
}

fn sheet_files() -> impl Iterator<Item = &'static str> {
    SHEETS.files().filter_map(|file| file.path().to_str())
}

/// The folder of an author's own sheets for a level on disk: `sheets` beside it or, as in a checkout,
/// `assets/sheets` beside its folder. The built-in levels have none.
pub(crate) fn sheets_beside(level: &Path) -> Option<PathBuf> {
    let folder = level.parent().filter(|_| level.is_file())?;
    ["sheets", "Sheets", "SHEETS", "../assets/sheets"]
        .into_iter()
        .map(|sheets| folder.join(sheets))
        .find(|sheets| sheets.is_dir())
}

/// Sheets on disk, with the game's own of the same name for each file that is not there.
///
/// Letter case and spacing in their names do not matter, so a level looks the same on every system.
#[derive(Clone, Debug)]
pub(crate) struct Reskinned {
    pub folder: PathBuf,
    /// By the name of the game's file that each takes the place of.
    own: BTreeMap<&'static str, PathBuf>,
    /// All else in the folder.
    others: Vec<PathBuf>,
}

impl Reskinned {
    /// The sheets of a level's author, as they are named now.
    pub fn beside(level: &Path) -> Option<Self> {
        let folder = sheets_beside(level)?;
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut others = Vec::from_iter(entries.map(|entry| entry.path()));
        others.sort();
        let mut own = BTreeMap::new();
        for name in sheet_files() {
            let find = |is_same: fn(&str, &str) -> bool| {
                let mut found = others.iter().map(|file| file.file_name()?.to_str());
                found.position(|found| found.is_some_and(|found| is_same(found, name)))
            };
            if let Some(at) = find(str::eq).or_else(|| find(names::same)) {
                own.insert(name, others.remove(at));
            }
        }
        Some(Self { folder, own, others })
    }

    /// The author's file that takes the place of the game's of this name.
    pub fn file_for(&self, name: &str) -> Option<&Path> {
        self.own.iter().find(|(known, _)| names::same(known, name)).map(|(_, file)| &**file)
    }

    /// The files that take the place of one of the game's.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.own.values().map(AsRef::as_ref)
    }

    /// The files that do not.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no `check`"))]
    pub fn others(&self) -> impl Iterator<Item = &Path> {
        self.others.iter().map(AsRef::as_ref)
    }

    /// The names of the sheets that differ from the game's, once for each file that does.
    #[cfg(not(target_family = "wasm"))]
    pub fn changed_sheets(&self) -> impl Iterator<Item = &'static str> {
        let differs = |(name, file): &(&&str, &PathBuf)| {
            Folder::default().open(file).ok() != SHEETS.open(name.as_ref()).ok()
        };
        self.own.iter().filter(differs).filter_map(|(name, _)| name.split('.').next())
    }
}

impl Files for Reskinned {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        match path.file_name() {
            Some(name) if !self.files().any(|own| own == path) => SHEETS.open(name.as_ref()),
            _ => Folder::default().open(path),
        }
    }

    fn locate(&self, path: PathBuf) -> PathBuf {
        let own = path.file_name().and_then(|name| self.file_for(name.to_str()?));
        own.map_or(path, Into::into)
    }
}
