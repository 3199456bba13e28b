//! The files that are built into the game.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use bb_engine::files::{Files, Folder};
use include_dir::{Dir, include_dir};

/// The campaign, its tilesets and its solutions.
pub static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

static FOLDERS: [(&str, Dir<'_>); 3] = [
    ("sheets", include_dir!("$CARGO_MANIFEST_DIR/assets/sheets")),
    ("sounds", include_dir!("$CARGO_MANIFEST_DIR/assets/sounds")),
    ("music", include_dir!("$CARGO_MANIFEST_DIR/assets/music")),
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

/// The folder of an author's own sheets for a level on disk: `sheets` beside it or, as in a checkout,
/// `assets/sheets` beside its folder. The built-in levels have none.
pub(crate) fn sheets_beside(level: &Path) -> Option<PathBuf> {
    let folder = level.parent().filter(|_| level.is_file())?;
    ["sheets", "../assets/sheets"]
        .into_iter()
        .map(|sheets| folder.join(sheets))
        .find(|sheets| sheets.is_dir())
}

/// Sheets on disk, with the game's own of the same name for each file that is not there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reskinned;

impl Files for Reskinned {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        Folder::default().open(path).or_else(|why| match path.file_name() {
            Some(name) if why.kind() == io::ErrorKind::NotFound => {
                Assets.open(&Path::new("sheets").join(name))
            }
            _ => Err(why),
        })
    }
}
