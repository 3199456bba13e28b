//! The files that are built into the game.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use bb_engine::files::{Files, Folder};
use bb_engine::names;
use bb_engine::sheets::{self, AnimationOptimizer, PICTURE_ENDINGS};
use include_dir::{Dir, include_dir};

/// The campaign, its tilesets and its solutions.
pub static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

static SHEETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/sheets");
static FOLDERS: [(&str, &Dir<'_>); 3] = [
    ("sheets", &SHEETS),
    ("sounds", &include_dir!("$CARGO_MANIFEST_DIR/assets/sounds")),
    ("music", &include_dir!("$CARGO_MANIFEST_DIR/assets/music")),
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

/// The names of the game's sheets.
pub(crate) fn sheet_names() -> impl Iterator<Item = &'static str> {
    SHEETS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".json"))
}

/// The folder of an author's own sheets for a level on disk: `sheets` beside it or, as in a checkout,
/// `assets/sheets` beside its folder. The built-in levels have none.
fn sheets_beside(level: &Path) -> Option<PathBuf> {
    sheet_folders(level).find(|sheets| sheets.is_dir())
}

/// Every folder that could be that one.
pub(crate) fn sheet_folders(level: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = level.parent().filter(|_| level.is_file());
    let names = ["sheets", "Sheets", "SHEETS", "../assets/sheets"];
    folder.into_iter().flat_map(move |folder| names.map(|sheets| folder.join(sheets)))
}

/// Sheets on disk, with the game's own of the same name for each file that is not there.
///
/// Letter case and spacing in their names do not matter, so a level looks the same on every system.
#[derive(Clone, Debug)]
pub(crate) struct Reskinned {
    pub folder: PathBuf,
    /// By the name that the engine asks for each by, such as `key.png`.
    own: BTreeMap<String, PathBuf>,
    /// The sheets that take nothing from the game's JSON.
    recut: Vec<&'static str>,
    /// All else in the folder.
    others: Vec<PathBuf>,
}

impl Reskinned {
    /// The sheets of a level's author, as they are named now.
    pub(crate) fn beside(level: &Path) -> Option<Self> {
        let folder = sheets_beside(level)?;
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut others = Vec::from_iter(entries.map(|entry| entry.path()));
        others.sort();
        let mut sheets = Self { folder, own: BTreeMap::new(), recut: Vec::new(), others };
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
            ending == "aseprite" || ending == "ase" || is_one_frame(&picture, name)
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

    /// The files that take the place of one of the game's.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.own.values().map(AsRef::as_ref)
    }

    /// The files that do not.
    pub(crate) fn others(&self) -> impl Iterator<Item = &Path> {
        self.others.iter().map(AsRef::as_ref)
    }

    /// The names of the sheets that differ from the game's.
    pub(crate) fn changed_sheets(&self) -> impl Iterator<Item = &'static str> {
        sheet_names().filter(|sheet| {
            let mut files =
                self.own.iter().filter(|(name, _)| name.split('.').next() == Some(sheet));
            files.any(|(name, file)| {
                Folder::default().open(file).ok() != SHEETS.open(name.as_ref()).ok()
            })
        })
    }
}

/// Whether a picture is one frame, and not the game's sheet painted over: it is too small for the
/// sheet's frames, and no more than twice as wide and tall as one.
fn is_one_frame(picture: &Path, name: &str) -> bool {
    let mut usual = AnimationOptimizer::new(Assets, "sheets");
    let sheet = usual.get(name);
    let frame = usual.frame(sheet, 0).size();
    let whole = sheets::image_size(&SHEETS, format!("{name}.png").as_ref()).unwrap_or(frame);
    let size = sheets::image_size(&Folder::default(), picture);
    size.is_ok_and(|size| size.cmplt(whole).any() && size.cmple(2 * frame).all())
}

impl Files for Reskinned {
    fn open(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let is_own = self.files().any(|own| own == path);
        let name = Path::new(path.file_name().unwrap_or_default());
        let sheet = name.file_stem().and_then(|stem| sheet_names().find(|&sheet| stem == sheet));
        match sheet.filter(|_| !is_own) {
            Some(sheet)
                if self.recut.contains(&sheet) && !name.ends_with(format!("{sheet}.png")) =>
            {
                Err(io::ErrorKind::NotFound.into())
            }
            Some(_) => SHEETS.open(name),
            None => Folder::default().open(path),
        }
    }

    fn locate(&self, path: PathBuf) -> PathBuf {
        let own = path.file_name().and_then(|name| self.file_for(name.to_str()?));
        own.map_or(path, Into::into)
    }
}
