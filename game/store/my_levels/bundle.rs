//! A level that has been dropped alone, as one file with all that it needs.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::{Dropped, FileError, Files, Memory, without_dots};
use bb_engine::names;

use crate::assets::{MAPS, stem};
use crate::level::pack::{self, Manifest};
use crate::level::{Level, Pack, has_level_ending};

/// A browser tells nothing of the folders that a file was in, and a map may name its way up through them.
const UNKNOWN_FOLDERS: &str = "/maps/maps/maps/maps";

/// The bytes to keep and their ending: the level's own file if it needs no other, or else a pack's zip.
pub(super) fn of(Dropped { path, files }: &Dropped) -> Result<(Vec<u8>, String), FileError> {
    let levels = Pack::open(Arc::new(WithTilesets(files.clone())), path)?;
    let (mut parts, mut playable) = (BTreeSet::from([without_dots(path)]), Vec::new());
    for place in 0..levels.levels.len() {
        let Ok(level) = levels.load(place) else { continue };
        parts.extend(parts_of(&level).iter().map(|part| without_dots(part)));
        playable.push(place);
    }
    // An LDtk project may have levels that are not finished.
    levels.load(playable.first().copied().unwrap_or(0))?;
    if parts.len() == 1 && has_level_ending(path) {
        let ending = path.extension().unwrap_or_default().to_string_lossy().into();
        return Ok((files.bytes(path)?.into_owned(), ending));
    }

    let whole = |part: &Path| without_dots(&Path::new(UNKNOWN_FOLDERS).join(part));
    let file = whole(path);
    let holds_all = |folder: &&Path| parts.iter().all(|part| whole(part).starts_with(folder));
    let root = file.ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
    let in_zip = |part: &Path| PathBuf::from_iter(whole(part).iter().skip(root.iter().count()));
    let listed = [in_zip(path).to_string_lossy().replace('\\', "/")];
    let manifest = Manifest::text(&levels.manifest.name, &listed).into_bytes();
    let read = parts.iter().map(|part| (in_zip(part), levels.files.bytes(part)));
    let zip = pack::zip_of(path, read.chain([(Manifest::FILE.into(), Ok(manifest.into()))]))?;

    // A path that starts at the top of a disk cannot be brought along.
    let name = path.with_extension("zip");
    let copy = Pack::open(Arc::new(Memory::default().with(&name, &*zip)), &name)?;
    playable.into_iter().try_for_each(|place| copy.load(place).map(drop))?;
    Ok((zip, "zip".into()))
}

/// The other files that a level is played, drawn and heard with.
fn parts_of(level: &Level) -> Vec<PathBuf> {
    let Level { home, source, .. } = level;
    let mut parts = Vec::from_iter(source.iter().flat_map(|source| source.map.sources.clone()));
    parts.extend(["sheets", "themes", "sounds"].into_iter().flat_map(|it| home.files_in(it)));
    // A folder `Music` beside it may be all the player's own, so only its tune and the intro are taken.
    if let Some(tune) = level.theme().ok().as_ref().and_then(|theme| theme.tune.file()) {
        let beside = home.files.list(tune.parent().unwrap_or(tune)).into_iter();
        let intro = format!("{}.intro", stem(tune));
        parts.extend(beside.filter(|file| file == tune || names::same(stem(file), &intro)));
    }
    parts
}

/// Files with the game's own tilesets in each folder `tilesets` that lacks them, since a map is
/// often sent without.
struct WithTilesets(Arc<dyn Files>);

impl Files for WithTilesets {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.0.open(path).or_else(|why| {
            let ours = PathBuf::from_iter(path.iter().skip_while(|&part| part != "tilesets"));
            if why.kind() == io::ErrorKind::NotFound { MAPS.open(&ours) } else { Err(why) }
        })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.list(folder)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.folders(folder)
    }
}
