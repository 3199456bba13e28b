//! Finds the files of a sheet, and the reader for them.

use std::path::{Path, PathBuf};

use image::RgbaImage;

use super::decode::{self, PICTURE_ENDINGS};
use super::export;
use super::grid::Grid;
use super::layout::Layout;
use crate::files::{self, FileError, Files};
use crate::geom::IVec2;

/// In the order that they are looked for. An Aseprite file says more than the PNG that is saved from it.
const SHEET_ENDINGS: [&str; 10] =
    ["json", "toml", "aseprite", "ase", "png", "gif", "webp", "bmp", "jpg", "jpeg"];

/// Where a sheet came from.
pub(super) struct Source {
    /// The file that gives its frames, if that is not the picture.
    pub description: Option<PathBuf>,
    pub picture: PathBuf,
    /// The frames are those of the picture's own animation.
    is_reel: bool,
    extent: IVec2,
}

/// Reads the sheet that `path` names, with or without an ending.
pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    grid: Option<&Grid>,
) -> Result<(Layout, Source), FileError> {
    let find = |path: &Path, endings| {
        // A file of another kind is taken too, so that its fault says what it is.
        let named = Some(path).filter(|path| {
            files::ends_in(path, endings) || path.extension().is_some() && files.exists(path)
        });
        let found = files::find(files, path, endings).or(named.map(Path::to_owned));
        found.ok_or_else(|| files::not_found(path, endings))
    };
    let file = find(path, if grid.is_some() { &PICTURE_ENDINGS } else { &SHEET_ENDINGS })?;
    let stem =
        if files::ends_in(path, &["json", "toml"]) { &path.with_extension("") } else { path };
    let mut is_reel = false;
    let (layout, description, picture) = if let Some(grid) = grid {
        let pixels = decode::load_image(files, &file)?;
        (grid.cut(&pixels).map_err(|(_, cause)| FileError::whole(&file, cause))?, None, file)
    } else if files::ends_in(&file, &["json"]) {
        let (layout, image) = export::parse(&file, &files.text(&file)?)?;
        let picture = exported_picture(files, stem, image);
        (layout, Some(file), picture)
    } else if files::ends_in(&file, &["toml"]) {
        let text = files.text(&file)?;
        let at = |(offset, cause)| FileError::at(&file, files::line_of(&text, offset), cause);
        let grid = Grid::parse(&text).map_err(at)?;
        let picture = find(stem, &PICTURE_ENDINGS)?;
        let layout = grid.cut(&decode::load_image(files, &picture)?).map_err(at)?;
        (layout, Some(file), picture)
    } else {
        is_reel = true;
        (decode::layout(&file, &files.bytes(&file)?)?, None, file)
    };
    let source = Source { description, picture, is_reel, extent: layout.extent };
    Ok((layout, source))
}

/// The picture that an export names. Its namesake is taken if that has gone or has an export of its own,
/// as when both files have been renamed or copied since.
fn exported_picture(files: &dyn Files, stem: &Path, image: Option<String>) -> PathBuf {
    let namesake = files.locate(stem.with_added_extension("png"));
    // Folders before the name are where a packer thinks that it will be served from.
    let name = image.as_deref().and_then(|image| Path::new(image.rsplit('\\').next()?).file_name());
    let is_anothers = |named: &Path| files.exists(&files.locate(named.with_extension("json")));
    match name.map(|name| files.locate(stem.with_file_name(name))) {
        Some(named) if files.exists(&namesake) && is_anothers(&named) => namesake,
        Some(named) if named == namesake || files.exists(&named) => named,
        named => files::find(files, stem, &PICTURE_ENDINGS[..1]).or(named).unwrap_or(namesake),
    }
}

impl Source {
    pub(crate) fn pixels(&self, files: &dyn Files) -> Result<RgbaImage, FileError> {
        let (path, extent) = (&self.picture, self.extent);
        let decode = if self.is_reel { decode::all_frames } else { decode::pixels };
        let pixels = decode(path, &files.bytes(path)?)?;
        let size = decode::size_of(&pixels);
        if size.cmplt(extent).any() {
            let cause = format!(
                "it is {} x {} px, but its JSON has frames out to {} x {}; export both again",
                size.x, size.y, extent.x, extent.y
            );
            let changed = "it has been made smaller since its frames were read";
            let is_export =
                self.description.as_ref().is_some_and(|it| files::ends_in(it, &["json"]));
            return Err(FileError::whole(path, if is_export { &cause } else { changed }));
        }
        Ok(pixels)
    }
}
