//! All the files of a pack, and a zip of them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use bb_engine::files::{FileError, Files, Zip};
use bb_engine::limits;

use super::Pack;

/// How the names of files end that editors and systems leave behind. A zip may be the pack's own.
const LITTER: [&str; 6] = ["~", ".bak", ".tiled-session", ".zip", "thumbs.db", "desktop.ini"];

/// Whether a file or a folder is one that its owner does not see or did not make.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.' || name == "__MACOSX")
}

/// The files in and under a folder that belong in a pack, in order, by their paths from there.
pub(crate) fn contents(files: &dyn Files, root: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_litter = |file: &Path| {
        let name = file.to_string_lossy().to_lowercase();
        is_hidden(file) || LITTER.iter().any(|ending| name.ends_with(ending))
    };
    let (mut found, mut folders, mut searched) = (Vec::new(), vec![root.to_path_buf()], 0);
    while let Some(folder) = folders.pop() {
        let own = files.list(&folder).into_iter().filter(|file| !is_litter(file));
        found.extend(own.filter_map(|file| Some(PathBuf::from(file.strip_prefix(root).ok()?))));
        // LDtk keeps old copies of a project in `NAME/backups`.
        let has_backups = files.exists(&folder.with_added_extension("ldtk"));
        let is_left_out = |it: &PathBuf| is_hidden(it) || has_backups && it.ends_with("backups");
        folders.extend(files.folders(&folder).into_iter().filter(|it| !is_left_out(it)));
        searched += 1;
        if found.len() + searched > limits::ARCHIVE_FILES {
            let cause = format!("this folder is over the limit of {} files", limits::ARCHIVE_FILES);
            return Err(FileError::whole(root, cause));
        }
    }
    found.sort();
    Ok(found)
}

/// A zip of files, which are each put at a path as they are read. A fault is laid at `name`.
pub(crate) fn zip_of(
    name: &Path,
    files: impl Iterator<Item = (PathBuf, Result<Cow<'static, [u8]>, FileError>)>,
) -> Result<Vec<u8>, FileError> {
    let (mut read, mut size) = (Vec::new(), 0);
    for (path, bytes) in files {
        let bytes = bytes?;
        size += bytes.len() as u64;
        if size > limits::FILE_BYTES {
            let cause = format!("the pack is over the limit of {} MiB", limits::FILE_BYTES >> 20);
            return Err(FileError::whole(name, cause));
        }
        read.push((path, bytes));
    }
    Zip::write(read).map_err(|why| FileError::whole(name, format!("cannot zip it: {why}")))
}

impl Pack {
    /// All that is in its folder as a zip, but for hidden files, backups and other zips.
    pub fn zipped(&self) -> Result<Vec<u8>, FileError> {
        let all = contents(&*self.files, &self.root)?;
        zip_of(&self.path, all.iter().map(|it| (it.clone(), self.files.bytes(&self.root.join(it)))))
    }
}
