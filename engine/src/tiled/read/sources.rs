//! The files that a map names. One that is missing is blamed on the line that names it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::HashMap;

use super::syntax::{Document, Element};
use crate::files::{FileError, Files, without_dots};
use crate::geom::IVec2;
use crate::sheets;
use crate::tiled::{Image, Origin};

pub(crate) struct Sources<'a> {
    files: &'a dyn Files,
    /// Every file that has been read.
    pub read: Vec<PathBuf>,
    images: HashMap<PathBuf, (PathBuf, IVec2)>,
}

impl<'a> Sources<'a> {
    /// `first` is the file that the others are reached from.
    pub(crate) fn new(files: &'a dyn Files, first: &Path) -> Self {
        Self { files, read: vec![first.into()], images: HashMap::new() }
    }

    /// The file at `path`, which `from` names as a `what`.
    pub(crate) fn document(
        &mut self,
        from: &Origin,
        path: &Path,
        what: &str,
    ) -> Result<Document, FileError> {
        let text =
            self.files.text(path).map_err(|it| self.unread(from, path, what).unwrap_or(it))?;
        self.read.push(path.into());
        Document::new(path, text)
    }

    /// The image that `key` of `from` names, if it names one, with its real size.
    pub(crate) fn image(
        &mut self,
        from: Element<'_>,
        key: &str,
        colour_key: Option<[u8; 3]>,
    ) -> Result<Option<Arc<Image>>, FileError> {
        let path = from.text(key).map(|written| from.path(written));
        path.map(|path| self.image_at(&from.origin_of(key), path, colour_key)).transpose()
    }

    /// The image at `path`, which `from` names.
    pub(crate) fn image_at(
        &mut self,
        from: &Origin,
        path: PathBuf,
        colour_key: Option<[u8; 3]>,
    ) -> Result<Arc<Image>, FileError> {
        let plain = without_dots(&path);
        if !self.images.contains_key(&plain) {
            let size = sheets::image_size(self.files, &path).map_err(|fault| {
                let cause = format!("the image {} cannot be used: {}", path.display(), fault.cause);
                self.unread(from, &path, "image").unwrap_or_else(|| from.error(cause))
            })?;
            self.read.push(path.clone());
            self.images.insert(plain.clone(), (path, size));
        }
        let (path, size) = self.images[&plain].clone();
        Ok(Arc::new(Image { path, size, colour_key }))
    }

    /// The fault of a file that cannot even be opened.
    fn unread(&self, from: &Origin, path: &Path, what: &str) -> Option<FileError> {
        let why = self.files.open(path).err()?;
        let cause = format!("cannot read the {what} {}", path.display());
        Some(from.error(match why.kind() {
            io::ErrorKind::NotFound => format!(
                "{cause}: there is no such file; put it there, or mend the path, which \
                 starts at this file's folder and must match in letter case"
            ),
            _ => format!("{cause}: {why}"),
        }))
    }
}
