//! XML and JSON as one kind of tree, so that a format that comes in both has one reader.

mod damage;
mod json;
mod values;
mod xml;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use json::Scalar;
pub(crate) use values::{COUNT, PIXELS, PLACE, TILE_SIDE};

use crate::files::FileError;
use crate::limits;
use crate::tiled::Origin;

/// A file of either syntax. Its text tells which, since names do not.
pub(crate) enum Document {
    /// An XML tree borrows its text, so it is parsed as it is read.
    Xml(PathBuf, String),
    Json(json::Json),
}

impl Document {
    pub(crate) fn new(file: &Path, text: String) -> Result<Self, FileError> {
        match text.trim_start().chars().next() {
            None => Err(FileError::whole(file, "the file is empty; save it again from its editor")),
            Some('{' | '[') => json::Json::parse(file, text).map(Self::Json),
            Some('<') => Ok(Self::Xml(file.into(), text)),
            Some(_) => Err(FileError::whole(
                file,
                "this is neither XML nor JSON; use a file as Tiled or LDtk saves it",
            )),
        }
    }

    pub(crate) fn read<T>(
        &self,
        read: impl FnOnce(Element<'_>) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        match self {
            Self::Xml(file, text) => read(Element::Xml(xml::Xml::parse(file, text)?.root())),
            Self::Json(json) => read(Element::Json(json.root())),
        }
    }
}

/// An element of XML with its attributes, or a value of JSON with its keys.
#[derive(Clone, Copy)]
pub(crate) enum Element<'a> {
    Xml(xml::Tag<'a>),
    Json(json::Value<'a>),
}

impl<'a> Element<'a> {
    pub(crate) fn xml(self) -> Option<xml::Tag<'a>> {
        if let Self::Xml(tag) = self { Some(tag) } else { None }
    }

    pub(crate) fn json(self) -> Option<json::Value<'a>> {
        if let Self::Json(value) = self { Some(value) } else { None }
    }

    /// The child of this name, or the value under this key.
    pub(crate) fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(tag) => tag.children().find(|child| child.name() == name).map(Self::Xml),
            Self::Json(value) => value.get(name).map(Self::Json),
        }
    }

    /// The children that XML calls `name`, and that JSON lists under `key`.
    pub(crate) fn all(self, name: &'static str, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let children = self.xml().into_iter().flat_map(xml::Tag::children);
        children.filter(move |child| child.name() == name).map(Self::Xml).chain(self.list(key))
    }

    /// The items of JSON's list under `key`.
    pub(crate) fn list(self, key: &str) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let list = self.json().and_then(|value| value.get(key));
        list.into_iter().flat_map(json::Value::items).map(Self::Json)
    }

    /// The keys and values of a JSON object.
    pub(crate) fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.json()
            .into_iter()
            .flat_map(json::Value::entries)
            .map(|(key, it)| (key, Self::Json(it)))
    }

    /// The text inside an element, or that of a string or a list of numbers. Each piece comes with
    /// the line that it starts on.
    pub(crate) fn texts(self) -> impl Iterator<Item = (&'a str, u32)> {
        let own = self.json().and_then(|value| match value.scalar()? {
            Scalar::Text(text) => Some((text, value.line())),
            _ => Some((value.numbers()?, value.line())),
        });
        self.xml().into_iter().flat_map(xml::Tag::texts).chain(own)
    }

    pub(crate) fn inner_text(self) -> String {
        self.texts().map(|(piece, _)| piece).collect()
    }

    pub(crate) fn file(self) -> &'a Arc<Path> {
        match self {
            Self::Xml(tag) => tag.file(),
            Self::Json(value) => value.file(),
        }
    }

    /// The file that a path written here names.
    pub(crate) fn path(self, written: &str) -> PathBuf {
        self.file().parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"))
    }

    pub(crate) fn line(self) -> u32 {
        match self {
            Self::Xml(tag) => tag.line(),
            Self::Json(value) => value.line(),
        }
    }

    pub(crate) fn origin(self) -> Origin {
        Origin { file: self.file().clone(), line: self.line() }
    }

    /// The line of one attribute or key.
    pub(crate) fn origin_of(self, name: &str) -> Origin {
        let line = match self {
            Self::Xml(tag) => tag.line_of(name),
            Self::Json(value) => value.get(name).map(json::Value::line),
        };
        Origin { file: self.file().clone(), line: line.unwrap_or_else(|| self.line()) }
    }

    pub(crate) fn error(self, cause: impl Display) -> FileError {
        self.origin().error(cause)
    }

    pub(crate) fn error_on(self, line: u32, cause: impl Display) -> FileError {
        FileError::at(&**self.file(), line, cause)
    }

    /// The depth inside an element that can hold its own kind, and is itself at `depth`.
    pub(crate) fn deeper(self, depth: usize) -> Result<usize, FileError> {
        if depth < limits::NESTING { Ok(depth + 1) } else { Err(self.error(too_deep())) }
    }
}

fn too_deep() -> String {
    format!("this is nested past the limit of {} levels; move it outward", limits::NESTING)
}
