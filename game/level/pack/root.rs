//! Where a pack is, in what people send and unzip.

use std::path::{Path, PathBuf};

use bb_engine::files::{FileError, Files};

use super::{Manifest, is_hidden};

/// Zipping a folder puts a pack one deeper, and so may unzipping it.
const DEEPEST: usize = 3;

/// Whether a path is a zip, a `pack.toml`, or a folder that holds a pack.
pub fn is_pack(files: &dyn Files, path: &Path) -> bool {
    is_zip(path) || Manifest::is_file(path) || root_in(files, path).is_some()
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

pub(crate) fn is_folder(files: &dyn Files, path: &Path) -> bool {
    !files.list(path).is_empty() || !files.folders(path).is_empty()
}

/// The folder that has the `pack.toml`, and that file. It is this folder, or the only one in it.
pub(crate) fn root_in(files: &dyn Files, folder: &Path) -> Option<(PathBuf, PathBuf)> {
    let only_one_in = |folder: &PathBuf| {
        let mut inner = files.folders(folder).into_iter().filter(|it| !is_hidden(it));
        inner.next().filter(|_| inner.next().is_none())
    };
    let mut folders = std::iter::successors(Some(folder.into()), only_one_in).take(DEEPEST + 1);
    folders.find_map(|root| Manifest::file_in(files, &root).map(|file| (root, file)))
}

/// The fault of a folder or a zip in which [`root_in`] finds none.
pub(super) fn lacking(files: &dyn Files, folder: &Path) -> FileError {
    let inner = files.folders(folder);
    let packs = inner.iter().filter(|inner| Manifest::file_in(files, inner).is_some()).count();
    // Windows hides the ending that Notepad adds.
    let as_text =
        inner.iter().map(AsRef::as_ref).chain([folder]).map(|it| it.join("pack.toml.txt"));
    let advice = match as_text.into_iter().find(|file| files.exists(file)) {
        Some(file) => format!("take the .txt off the end of {}", file.display()),
        None if packs > 0 => "name or zip one of the packs in it by itself".into(),
        None => r#"add one that lists the levels, as in `levels = ["first.txt"]`"#.into(),
    };
    FileError::whole(folder, format!("this is not a pack, since it has no pack.toml; {advice}"))
}
