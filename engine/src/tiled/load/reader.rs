//! The files of a map, as the `tiled` crate gets them.
//!
//! The crate never sees a real path. Each file goes by its number, so a file is read once however
//! its path is spelt, and a missing one is blamed on the line that names it.

use std::borrow::Cow;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use hashbrown::HashMap;
use image::ImageFormat;

use super::copy;
use super::notes::Notes;
use super::xml::{Element, Xml};
use crate::files::{FileError, Files, without_dots};
use crate::{limits, names};

/// What a file is wanted as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Map,
    Tileset,
    Template,
}

impl Role {
    /// Also the name of the file's root element.
    fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
        }
    }

    fn instead_of_json(self, path: &Path) -> String {
        let export = |option: &str, format: &str| {
            let (from, to) = (path.display(), path.with_extension(format));
            format!("convert it with `tiled {option} {format} \"{from}\" \"{}\"`", to.display())
        };
        match self {
            Self::Map => export("--export-map", "tmx"),
            Self::Tileset => export("--export-tileset", "tsx") + ", and use that in the map",
            Self::Template => "save it from Tiled as a .tx file, and use that in the map".into(),
        }
    }
}

struct Wanted {
    path: PathBuf,
    role: Role,
    uses: u64,
}

/// Checks each file that the crate asks for, and gives it a clean copy.
pub struct Reader<'a> {
    files: &'a dyn Files,
    wanted: Vec<Wanted>,
    numbers: HashMap<(PathBuf, Role), usize>,
    /// Each image's number, width and height.
    images: HashMap<PathBuf, (usize, u32, u32)>,
    /// The bytes that filling in the templates will take.
    filled_in: u64,
    pub notes: Notes,
}

impl<'a> Reader<'a> {
    /// The name to ask for the map by.
    pub const MAP: &'static str = "0";

    pub fn new(files: &'a dyn Files, map: &Path) -> Self {
        Self {
            files,
            wanted: vec![Wanted { path: map.into(), role: Role::Map, uses: 1 }],
            numbers: HashMap::new(),
            images: HashMap::new(),
            filled_in: 0,
            notes: Notes::default(),
        }
    }

    /// The notes, and the path of every file that was read.
    pub fn finish(self) -> (Notes, Vec<PathBuf>) {
        let texts = self.wanted.into_iter().map(|wanted| wanted.path);
        let sources = texts.chain(self.notes.images.iter().cloned()).collect();
        (self.notes, sources)
    }

    /// The name for the crate of the tileset or template that `from` names as `written`.
    pub fn refer(
        &mut self,
        from: Element<'_>,
        written: &str,
        role: Role,
    ) -> Result<String, FileError> {
        let path = from.path(written);
        let key = (without_dots(&path), role);
        let number = *self.numbers.entry(key).or_insert(self.wanted.len());
        if number == self.wanted.len() {
            self.open(from, &path, role.name())?;
            self.wanted.push(Wanted { path, role, uses: 0 });
        }
        self.wanted[number].uses += 1;
        Ok(number.to_string())
    }

    /// The number and the real width and height of the image that `from` names as `written`.
    pub fn image(
        &mut self,
        from: Element<'_>,
        written: &str,
    ) -> Result<(usize, u32, u32), FileError> {
        let path = from.path(written);
        let key = without_dots(&path);
        if let Some(&known) = self.images.get(&key) {
            return Ok(known);
        }
        let (bytes, shown) = (self.open(from, &path, "image")?, path.display());
        let header = image::io::Reader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let (width, height) = header.into_dimensions().map_err(|_| {
            from.error(format!("the image {shown} is damaged or is not a PNG; save it as a PNG"))
        })?;
        if width.max(height) > limits::IMAGE_SIDE {
            let limit = limits::IMAGE_SIDE;
            return Err(from.error(format!(
                "the image {shown} is {width} x {height} px, over the limit of {limit} px a side; \
                 cut it into smaller ones"
            )));
        }
        let found = (self.notes.images.len(), width, height);
        self.notes.images.push(path);
        self.images.insert(key, found);
        Ok(found)
    }

    fn open(
        &self,
        from: Element<'_>,
        path: &Path,
        what: &str,
    ) -> Result<Cow<'static, [u8]>, FileError> {
        self.files.open(path).map_err(|why| {
            let cause = format!("cannot read the {what} {}", path.display());
            from.error(match why.kind() {
                io::ErrorKind::NotFound => format!(
                    "{cause}: there is no such file; put it there, or mend the path, which \
                     starts at this file's folder and must match in letter case"
                ),
                _ => format!("{cause}: {why}"),
            })
        })
    }
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = FileError;

    fn read_from(&mut self, name: &Path) -> Result<Self::Resource, FileError> {
        let number = name.to_str().and_then(|name| name.parse::<usize>().ok());
        let wanted = &self.wanted[number.expect("a copy names its files by number")];
        let (path, role, uses) = (wanted.path.clone(), wanted.role, wanted.uses);
        let (text, what) = (self.files.text(&path)?, role.name());
        if text.trim_start().starts_with('{') {
            let mend = role.instead_of_json(&path);
            return Err(FileError::whole(path, format!("JSON {what}s are not supported; {mend}")));
        }
        let xml = Xml::parse(&path, &text)?;
        let root = xml.root();
        if root.tag() != what {
            let found = names::quoted(root.tag());
            return Err(root.error(format!(
                "a Tiled {what} is wanted, but this file holds a {found}; use the {what}'s own file"
            )));
        }
        let copy = copy::of(root, role, self)?;
        if role == Role::Template {
            // The map is copied whole before its first template is asked for, so `uses` is final.
            self.filled_in += uses * (copy.len() + root.descendants().count()) as u64;
            if self.filled_in > limits::FILE_BYTES {
                let limit = limits::FILE_BYTES >> 20;
                return Err(root.error(format!(
                    "with {uses} copies of this template the map is over the limit of {limit} MiB; \
                     make the template smaller, or use it less"
                )));
            }
        }
        Ok(Cursor::new(copy))
    }
}
