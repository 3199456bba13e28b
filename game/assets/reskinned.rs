//! An author's sheets over the game's.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::Files;
use bb_engine::names;
use bb_engine::sheets::{self, AnimationOptimizer, PICTURE_ENDINGS};

use super::{Assets, Home, SHEETS, is_named, names_in, sheet_names};

/// An author's sheets, with the game's own of the same name for each file that is not there.
///
/// Letter case and spacing in their names do not matter, so a level looks the same on every system.
#[derive(Clone)]
pub(crate) struct Reskinned {
    files: Arc<dyn Files>,
    folder: PathBuf,
    /// By the name that the engine asks for each by, such as `key.png`.
    own: BTreeMap<String, PathBuf>,
    /// The sheets that take nothing from the game's JSON.
    recut: Vec<&'static str>,
    /// All else in the folder.
    others: Vec<PathBuf>,
}

impl Home {
    /// The sheets that a level here is drawn with.
    pub(crate) fn sheets(&self) -> AnimationOptimizer {
        match Reskinned::of(self) {
            Some(own) => AnimationOptimizer::new(own.clone(), own.folder),
            None => AnimationOptimizer::new(Assets, "sheets"),
        }
    }
}

impl Reskinned {
    /// The sheets of a level's author, as they are named now.
    pub(crate) fn of(home: &Home) -> Option<Self> {
        let (files, others) = (home.files.clone(), home.files_in("sheets"));
        let folder = others.first()?.parent()?.into();
        let mut sheets = Self { files, folder, own: BTreeMap::new(), recut: Vec::new(), others };
        sheet_names().for_each(|name| sheets.take_sheet(name));
        Some(sheets)
    }

    /// Takes the files of one sheet from among the others.
    fn take_sheet(&mut self, name: &'static str) {
        let has_json = self.take(name, &["json"], "json").is_some();
        let has_grid = !has_json && self.take(name, &["toml"], "toml").is_some();
        // The engine tells a picture's format by its content, so any can stand for the PNG.
        let picture = self.take(name, &PICTURE_ENDINGS, "png");
        let stands_alone = |picture: PathBuf| {
            let ending = picture.extension().unwrap_or_default().to_ascii_lowercase();
            ending == "aseprite"
                || ending == "ase"
                || is_another_layout(&*self.files, &picture, name)
        };
        if has_grid || !has_json && picture.is_some_and(stands_alone) {
            self.recut.push(name);
        }
    }

    /// Takes the first file with one of `endings`, to be known by the ending `known_as`.
    fn take(&mut self, name: &str, endings: &[&str], known_as: &str) -> Option<PathBuf> {
        let at = endings.iter().find_map(|ending| {
            let name = format!("{name}.{ending}");
            let find = |is_same: fn(&str, &str) -> bool| {
                let mut found = self.others.iter().map(|file| file.file_name()?.to_str());
                found.position(|found| found.is_some_and(|found| is_same(found, &name)))
            };
            find(str::eq).or_else(|| find(names::same))
        })?;
        let file = self.others.remove(at);
        self.own.insert(format!("{name}.{known_as}"), file.clone());
        Some(file)
    }

    /// The author's file that takes the place of the game's of this name.
    pub(crate) fn file_for(&self, name: &str) -> Option<&Path> {
        self.own.iter().find(|(known, _)| names::same(known, name)).map(|(_, file)| &**file)
    }

    /// The files that take the place of none of the game's.
    pub(crate) fn others(&self) -> impl Iterator<Item = &Path> {
        self.others.iter().map(AsRef::as_ref)
    }

    /// The names of the sheets that differ from the game's.
    pub(crate) fn changed_sheets(&self) -> impl Iterator<Item = &'static str> {
        sheet_names().filter(|sheet| {
            let mut files =
                self.own.iter().filter(|(name, _)| name.split('.').next() == Some(sheet));
            files.any(|(name, file)| self.files.open(file).ok() != SHEETS.open(name.as_ref()).ok())
        })
    }
}

/// Whether a picture stands by itself, and is not the game's sheet painted over. A sprite's is too
/// small for the sheet's frames, and no more than twice as wide and tall as one.
fn is_another_layout(files: &dyn Files, picture: &Path, name: &str) -> bool {
    let mut usual = AnimationOptimizer::new(Assets, "sheets");
    let sheet = usual.get(name);
    let frame = usual.frame(sheet, 0).size();
    let whole = sheets::image_size(&SHEETS, format!("{name}.png").as_ref()).unwrap_or(frame);
    let Ok(size) = sheets::image_size(files, picture) else { return false };
    if is_scenery(name) {
        size.cmplt(whole).any() || usual.frame_count(sheet) == 1 && size != whole
    } else {
        size.cmplt(whole).any() && size.cmple(2 * frame).all()
    }
}

/// Whether one of the game's sheets is a theme's.
pub(crate) fn is_scenery(sheet: &str) -> bool {
    sheet.split_once('_').is_some_and(|(first, _)| names_in("themes").any(|theme| theme == first))
}

impl Files for Reskinned {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let is_own = self.own.values().any(|own| own == path);
        let name = Path::new(path.file_name().unwrap_or_default());
        let sheet = name.file_stem().and_then(|stem| sheet_names().find(|&sheet| stem == sheet));
        match sheet.filter(|_| !is_own) {
            Some(sheet)
                if self.recut.contains(&sheet) && !name.ends_with(format!("{sheet}.png")) =>
            {
                Err(io::ErrorKind::NotFound.into())
            }
            Some(_) => SHEETS.open(name),
            None => self.files.open(path),
        }
    }

    fn locate(&self, path: PathBuf) -> PathBuf {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let exact = || self.others().find(|file| file.file_name() == path.file_name());
        let alike = || self.others().find(|file| is_named(file, &name));
        self.file_for(&name).or_else(exact).or_else(alike).map_or_else(|| path.clone(), Into::into)
    }
}
