//! The readers. Each parses a file once and fills in the one model.
//!
//! | Module | Job |
//! |---|---|
//! | `syntax` | XML and JSON as trees that know their lines |
//! | `format`, `sources`, `grid` | What all formats need: telling a file's kind, opening those that it names, and filling cells |
//! | `tmx`, `ldtk` | The formats of each editor |
//! | `world` | Chooses the reader for a file |

mod format;
mod grid;
#[cfg(feature = "ldtk")]
mod ldtk;
mod sources;
mod syntax;
mod tmx;
mod world;

use std::path::Path;

pub use world::World;

use super::Map;
use crate::files::{FileError, Files};

impl Map {
    /// Reads a Tiled map in XML or JSON, with the tilesets and templates that it uses, the
    /// [classes](super::Classes) of its project and the size of each image. Of an LDtk project or a
    /// `.world` it reads the first level.
    ///
    /// # Errors
    /// The first fault, at the file and line that must be mended. Besides damage, these are faults:
    /// a file, tile or object that is referred to and is not there, a map that is not orthogonal,
    /// and anything over [`crate::limits`].
    ///
    /// ```
    /// use bb_engine::{files::Memory, tiled::Map};
    ///
    /// let text = r#"<map width="20" height="10" tilewidth="16" tileheight="16">
    ///                 <tileset firstgid="1" source="rock.tsx"/>
    ///               </map>"#;
    /// let fault = Map::load(&Memory::default().with("cave.tmx", text), "cave.tmx").unwrap_err();
    /// assert!(fault.to_string().starts_with("cave.tmx:2: cannot read the tileset rock.tsx"));
    /// ```
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self, FileError> {
        World::load(files, path)?.map(files, 0)
    }

    /// As [`Map::load`], for the level of an LDtk project or the map of a `.world` with this name.
    pub fn load_level(
        files: &dyn Files,
        path: impl AsRef<Path>,
        name: &str,
    ) -> Result<Self, FileError> {
        let world = World::load(files, path)?;
        world.map(files, world.find(name)?)
    }

    /// As [`Map::load`], but references that do not name exactly one object are listed beside the
    /// map, so that a checker can report them all and go on.
    pub fn load_with_broken_references(
        files: &dyn Files,
        path: impl AsRef<Path>,
    ) -> Result<(Self, Vec<FileError>), FileError> {
        World::load(files, path)?.map_with_broken_references(files, 0)
    }
}
