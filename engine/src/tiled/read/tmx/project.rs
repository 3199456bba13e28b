//! Reads the classes of a `.tiled-project`.

use std::path::{Path, PathBuf};

use hashbrown::HashMap;

use super::properties::{PropertyReader, class_of};
use crate::files::{FileError, Files, without_dots};
use crate::tiled::classes::Use;
use crate::tiled::read::format::Format;
use crate::tiled::read::sources::Sources;
use crate::tiled::read::syntax::{Document, Element};
use crate::tiled::{Classes, Properties};

/// A project is looked for this many folders above its map, at most.
const FOLDERS_UP: usize = 3;
const USES: [(&str, Use); 6] = [
    ("property", Use::Property),
    ("map", Use::Map),
    ("layer", Use::Layer),
    ("object", Use::Object),
    ("tile", Use::Tile),
    ("tileset", Use::Tileset),
];

impl Classes {
    /// Reads a `.tiled-project`, and the file of object types that Tiled 1.8 keeps beside it.
    pub fn load(files: &dyn Files, project: &Path) -> Result<Self, FileError> {
        let mut classes = Self::default();
        classes.add(files, project)?;
        Ok(classes)
    }

    /// Those of the projects in a map's folder, or else in the nearest of the three folders above it
    /// that has any. With no project there are none.
    pub fn near(files: &dyn Files, map: &Path) -> Result<Self, FileError> {
        let mut folder = map.parent().map(PathBuf::from).unwrap_or_default();
        let mut classes = Self::default();
        for _ in 0..=FOLDERS_UP {
            for file in files.list(&folder).iter().rev() {
                // macOS leaves a hidden twin of each file on some disks.
                let is_hidden = file.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
                let ending = file.extension().unwrap_or_default();
                if ending.eq_ignore_ascii_case("tiled-project") && !is_hidden {
                    classes.add(files, file)?;
                }
            }
            if !classes.sources.is_empty() {
                break;
            }
            folder = without_dots(&folder.join(".."));
        }
        Ok(classes)
    }

    fn add(&mut self, files: &dyn Files, project: &Path) -> Result<(), FileError> {
        let mut sources = Sources::new(files, project);
        Document::new(project, files.text(project)?)?.read(|root| {
            if Format::of(root).is_some() || root.json().is_none() {
                Format::Project.expect(root)?;
            }
            let classes =
                || root.list("propertyTypes").filter(|it| it.text("type") == Some("class"));
            let waiting = classes().filter_map(|it| Some((it.text("name")?, it))).collect();
            let mut definer = Definer { classes: self, waiting, heights: HashMap::new() };
            for name in classes().filter_map(|class| class.text("name")) {
                definer.define(name, 0)?;
            }
            // Later versions drop this key. While it is there, the author's changes go to its file.
            let Some(path) = root.text("objectTypesFile").map(|it| root.path(it)) else {
                return Ok(());
            };
            if !files.exists(&path) {
                return Ok(());
            }
            let types = sources.document(&root.origin(), &path, "object types")?;
            types.read(|types| self.add_object_types(types))
        })?;
        self.sources.append(&mut sources.read);
        Ok(())
    }

    fn add_object_types(&mut self, types: Element<'_>) -> Result<(), FileError> {
        let in_json = types.json().into_iter().flat_map(|list| list.items()).map(Element::Json);
        for class in types.all("objecttype", "").chain(in_json) {
            let members = self.members(class.all("property", "properties"))?;
            for used in [Use::Object, Use::Tile] {
                self.define(class.text("name").unwrap_or_default(), used, members.clone());
            }
        }
        Ok(())
    }

    fn members<'a>(&self, all: impl Iterator<Item = Element<'a>>) -> Result<Properties, FileError> {
        PropertyReader { classes: self, references: &mut Vec::new(), are_defaults: true }
            .list(all, 0)
    }
}

/// Defines each class after those of its members.
struct Definer<'a, 'file> {
    classes: &'a mut Classes,
    waiting: HashMap<&'file str, Element<'file>>,
    /// How many levels of classes each has inside it, with itself.
    heights: HashMap<&'file str, usize>,
}

impl<'file> Definer<'_, 'file> {
    /// Gives its height. A class that holds itself, which Tiled does not allow, is empty there.
    fn define(&mut self, name: &'file str, depth: usize) -> Result<usize, FileError> {
        let Some(class) = self.waiting.remove(name) else {
            return Ok(self.heights.get(name).copied().unwrap_or(0));
        };
        let (depth, mut height) = (class.deeper(depth)?, 0);
        for inner in class.list("members").filter_map(class_of) {
            height = height.max(self.define(inner, depth)?);
        }
        let height = class.deeper(height)?;
        self.heights.insert(name, height);
        let members = self.classes.members(class.list("members"))?;
        for (word, used) in USES {
            let is_named = class.list("useAs").any(|it| it.texts().any(|(it, _)| it == word));
            if used == Use::Property || is_named {
                self.classes.define(name, used, members.clone());
            }
        }
        Ok(height)
    }
}
