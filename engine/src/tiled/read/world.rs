//! A file that holds any number of maps.

use std::path::{Path, PathBuf};

use super::format::Format;
#[cfg(feature = "ldtk")]
use super::ldtk;
use super::sources::Sources;
use super::syntax::{Document, Element};
use super::tmx;
use crate::files::{FileError, Files};
use crate::geom::IVec2;
use crate::names;
use crate::tiled::{Classes, Map, Origin, Place};

/// The levels of an LDtk project, or the maps of a Tiled `.world`, each at its place. A lone map is a
/// world of one.
///
/// A map is read only when it is asked for, so a large world can be entered a room at a time.
///
/// ```no_run
/// use bb_engine::{files::Folder, tiled::World};
///
/// let files = Folder::default();
/// let world = World::load(&files, "maps/castle.ldtk")?;
/// for (index, place) in world.places().iter().enumerate() {
///     let map = world.map(&files, index)?;
///     println!("{} covers {:?}", place.name, map.bounds().moved(place.position));
/// }
/// # Ok::<(), bb_engine::files::FileError>(())
/// ```
pub struct World {
    file: PathBuf,
    places: Vec<Place>,
    maps: Maps,
    classes: Option<Classes>,
}

enum Maps {
    One(Document),
    Files(Vec<PathBuf>),
    #[cfg(feature = "ldtk")]
    Ldtk(Document),
}

impl World {
    /// Reads the list of maps. What the file holds is told by its contents, whatever its name.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open(files, path.as_ref())
    }

    /// It is not generic, or each game that loads a map would compile the readers.
    fn open(files: &dyn Files, file: &Path) -> Result<Self, FileError> {
        let document = Document::new(file, files.text(file)?)?;
        let is_json = matches!(document, Document::Json(_));
        let format = if is_json { document.read(|root| Ok(Format::of(root)))? } else { None };
        let (places, maps) = match format {
            Some(Format::World) => {
                let (places, paths) =
                    document.read(|it| tmx::world::places(files, it))?.into_iter().unzip();
                (places, Maps::Files(paths))
            }
            #[cfg(feature = "ldtk")]
            Some(Format::LdtkProject) => (document.read(ldtk::places)?, Maps::Ldtk(document)),
            #[cfg(not(feature = "ldtk"))]
            Some(Format::LdtkProject) => {
                let cause = "an LDtk project needs the engine's Cargo feature `ldtk`; turn it on";
                return Err(FileError::whole(file, cause));
            }
            _ => {
                let name = file.file_stem().unwrap_or_default().to_string_lossy().into();
                let (world, origin) = (String::new(), Origin { file: file.into(), line: 1 });
                let place = Place { name, world, position: IVec2::ZERO, depth: 0, origin };
                (vec![place], Maps::One(document))
            }
        };
        Ok(Self { file: file.into(), places, maps, classes: None })
    }

    /// Has its Tiled maps take these classes, in place of those of the nearest project.
    pub fn with_classes(self, classes: Classes) -> Self {
        Self { classes: Some(classes), ..self }
    }

    /// Where each of its maps lies, in the order of the file.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Whether it is a Tiled `.world`, whose maps are files that can be loaded alone.
    pub fn is_of_files(&self) -> bool {
        matches!(self.maps, Maps::Files(_))
    }

    /// The index of the first map with this name, in any letter case. Where the worlds of an LDtk
    /// project share a name, give it as `WORLD/LEVEL`.
    pub fn find(&self, name: &str) -> Result<usize, FileError> {
        let place_of = |same: fn(&str, &str) -> bool| {
            self.places.iter().position(|place| match name.split_once('/') {
                Some((world, level)) => same(world, &place.world) && same(level, &place.name),
                None => same(name, &place.name),
            })
        };
        place_of(str::eq).or_else(|| place_of(names::same)).ok_or_else(|| {
            let known = self.places.iter().map(|place| &*place.name);
            FileError::whole(&self.file, names::unknown("level", name, known))
        })
    }

    /// Reads the map that has this index among the [places](Self::places), as [`Map::load`] does.
    pub fn map(&self, files: &dyn Files, index: usize) -> Result<Map, FileError> {
        let (map, broken) = self.map_with_broken_references(files, index)?;
        broken.into_iter().next().map_or(Ok(map), Err)
    }

    /// As [`World::map`], and as [`Map::load_with_broken_references`].
    pub fn map_with_broken_references(
        &self,
        files: &dyn Files,
        index: usize,
    ) -> Result<(Map, Vec<FileError>), FileError> {
        let Some(place) = self.places.get(index) else {
            let cause = format!("this file has {} levels; add one", self.places.len());
            return Err(FileError::whole(&self.file, cause));
        };
        match &self.maps {
            Maps::One(document) => document.read(|root| self.tiled_map(files, root)),
            Maps::Files(paths) => {
                let document = Sources::new(files, &self.file).document(
                    &place.origin,
                    &paths[index],
                    "map",
                )?;
                let (mut map, broken) = document.read(|root| self.tiled_map(files, root))?;
                map.sources.push(self.file.clone());
                Ok((map, broken))
            }
            #[cfg(feature = "ldtk")]
            Maps::Ldtk(project) => {
                Ok((project.read(|it| ldtk::map(files, it, index))?, Vec::new()))
            }
        }
    }

    fn tiled_map(
        &self,
        files: &dyn Files,
        root: Element<'_>,
    ) -> Result<(Map, Vec<FileError>), FileError> {
        if let Some(classes) = &self.classes {
            return tmx::map(files, root, classes);
        }
        // The map does not ask for the project, so a fault of the project does not stop it.
        let near = Classes::near(files, root.file());
        let (mut map, broken) =
            tmx::map(files, root, near.as_ref().unwrap_or(&Classes::default()))?;
        map.warnings.extend(near.err().map(|fault| FileError {
            cause: format!("the project's class defaults are left out: {}", fault.cause),
            ..fault
        }));
        Ok((map, broken))
    }
}
