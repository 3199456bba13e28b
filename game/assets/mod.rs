//! The files that are built into the game, and those that an author puts in their place.

mod home;
mod reskinned;
mod sounds;

use std::borrow::Cow;
use std::io;
use std::path::Path;

use bb_engine::files::Files;
use include_dir::{Dir, include_dir};

pub use self::home::Home;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::home::OWN_FOLDERS;
pub(crate) use self::home::{is_named, stem};
pub(crate) use self::reskinned::{Reskinned, is_scenery};
pub(crate) use self::sounds::{OwnSounds, Tune, is_audio};

/// The campaign, its tilesets and its solutions.
pub static MAPS: Dir<'_> = include_dir!("$OUT_DIR/maps");

static SHEETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/sheets");
#[cfg(not(target_family = "wasm"))]
static MUSIC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/music");
#[cfg(target_family = "wasm")]
static MUSIC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/music-web");
static FOLDERS: [(&str, &Dir<'_>); 4] = [
    ("sheets", &SHEETS),
    ("themes", &include_dir!("$CARGO_MANIFEST_DIR/assets/themes")),
    ("sounds", &include_dir!("$CARGO_MANIFEST_DIR/assets/sounds")),
    ("music", &MUSIC),
];

/// The baked part of `assets/`: `sheets/`, `themes/`, `sounds/` and `music/`.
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
pub(crate) fn sheet_names() -> impl Iterator<Item = &'static str> {
    SHEETS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".json"))
}

/// The names of the game's `themes`, `sounds` or `music`.
pub(crate) fn names_in(folder: &str) -> impl Iterator<Item = &'static str> {
    let dirs = FOLDERS.iter().filter(move |(name, _)| *name == folder);
    dirs.flat_map(|(_, dir)| dir.files()).filter_map(|file| file.path().file_stem()?.to_str())
}
