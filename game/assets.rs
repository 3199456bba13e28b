//! The files that are built into the game.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use bb_engine::files::Files;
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
