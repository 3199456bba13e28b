//! Copying in what the player has dropped on the window.

use std::path::{Path, PathBuf};

use bb_engine::files::{Dropped, FileError, Files};
use bb_engine::store::UserFiles;

use super::{MyLevels, bundle, is_playable, numbered_paths};
use crate::level::Pack;
use crate::level::pack::{self, is_zip};

impl MyLevels {
    /// Adds each level and pack of one drop. The tilesets and pictures that come with those are passed over.
    pub fn add_all(&self, dropped: &[Dropped]) -> Vec<Result<PathBuf, FileError>> {
        let playable =
            Vec::from_iter(dropped.iter().filter(|it| is_playable(&*it.files, &it.path)));
        let tried = if playable.is_empty() { dropped.iter().take(1).collect() } else { playable };
        tried.into_iter().map(|it| self.add(it)).collect()
    }

    /// Copies in a level or a pack, and gives its path in the [list](Self::list).
    ///
    /// A folder is kept as a zip, and so is a level with the files that it needs. Nothing is replaced but
    /// the zip of an earlier version of a pack.
    pub fn add(&self, dropped: &Dropped) -> Result<PathBuf, FileError> {
        let Dropped { path, files } = dropped;
        let mut listed = self.list().into_iter().filter(|_| files.folder().is_some());
        if let Some(own) = listed.find(|own| path.starts_with(own)) {
            return Ok(own);
        }
        let pack = Pack::open(files.clone(), path)?;
        if !pack.has_manifest() {
            let (bytes, ending) = bundle::of(dropped)?;
            return self.keep(&pack.manifest.name, &ending, &bytes);
        }
        let is_zipped = is_zip(path) && !pack::is_folder(&**files, path);
        let bytes = if is_zipped { files.bytes(path)?.into_owned() } else { pack.zipped()? };
        match self.earlier_version(&pack) {
            Some(old) => self.write(&old, bytes).map(|()| old),
            None => self.keep(&pack.manifest.name, "zip", &bytes),
        }
    }

    /// Writes a file under a free name, unless it is there already.
    fn keep(&self, name: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        let free = self.free_path(&self.folder, name, ending);
        let mut taken = numbered_paths(&self.folder, name, ending).take_while(|it| *it != free);
        let is_same = |path: &Path| UserFiles.open(path).is_ok_and(|old| *old == *bytes);
        match taken.find(|path| is_same(path)) {
            Some(same) => Ok(same),
            None => self.write(&free, bytes).map(|()| free.clone()),
        }
    }

    /// The zip with the same name and author, and a level that has not changed. Two people may
    /// each call theirs "My pack".
    fn earlier_version(&self, new: &Pack) -> Option<PathBuf> {
        let hashes = |pack: &Pack| {
            Vec::from_iter((0..pack.levels.len()).filter_map(|at| Some(pack.load(at).ok()?.hash())))
        };
        let zips = UserFiles.list(&self.folder).into_iter().filter(|file| is_zip(file));
        let is_earlier = |old: &Pack| {
            let [was, is] = [&old.manifest, &new.manifest];
            (&was.name, &was.author) == (&is.name, &is.author) && {
                let now = hashes(new);
                hashes(old).iter().any(|hash| now.contains(hash))
            }
        };
        zips.filter_map(|zip| self.open(&zip).ok()).find(is_earlier).map(|old| old.path)
    }
}
