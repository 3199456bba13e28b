//! Tiled's maps, tilesets, templates, projects and worlds. Each file may be XML or JSON.

mod data;
mod extent;
mod layers;
mod objects;
mod project;
mod properties;
mod tilesets;
pub(crate) mod world;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::format::Format;
use super::grid::{self, Totals};
use super::sources::Sources;
use super::syntax::{COUNT, Document, Element, TILE_SIDE};
use crate::files::{FileError, Files};
use crate::geom::{IVec2, ivec2};
use crate::tiled::classes::Use;
use crate::tiled::{Classes, Editor, Layer, Map, TileDef, Tileset};
use crate::{limits, names};
use properties::{PropertyReader, Reference};

const DRAW_ORDERS: [(&str, IVec2); 4] = [
    ("right-down", ivec2(1, 1)),
    ("right-up", ivec2(1, -1)),
    ("left-down", ivec2(-1, 1)),
    ("left-up", ivec2(-1, -1)),
];

/// What has been read for one map. A file is read once, however its path is spelt.
struct Reader<'a> {
    sources: Sources<'a>,
    classes: &'a Classes,
    sets: Vec<tilesets::Set>,
    tileset_files: HashMap<PathBuf, usize>,
    /// By path, and whether it was read with its tile: its weight, and what it sets.
    templates: HashMap<(PathBuf, bool), (u64, Rc<objects::Written>)>,
    /// The weight of all the uses of templates.
    filled_in: u64,
    references: Vec<Reference>,
}

impl<'a> Reader<'a> {
    fn new(files: &'a dyn Files, first: &Path, classes: &'a Classes) -> Self {
        let (sets, tileset_files, templates, filled_in, references) = Default::default();
        let sources = Sources::new(files, first);
        Self { sources, classes, sets, tileset_files, templates, filled_in, references }
    }

    fn properties(&mut self) -> PropertyReader<'_> {
        let references = &mut self.references;
        PropertyReader { classes: self.classes, references, are_defaults: false }
    }
}

/// A map, and its references that do not name exactly one object.
pub(crate) fn map(
    files: &dyn Files,
    root: Element<'_>,
    classes: &Classes,
) -> Result<(Map, Vec<FileError>), FileError> {
    Format::Map.expect(root)?;
    let mut map = header(root)?;
    layers::count(root, map.infinite, 0, &mut Totals::default())?;

    let mut reader = Reader::new(files, root.file(), classes);
    let numbering = reader.numbering(root.all("tileset", "tilesets"))?;
    map.properties = classes.under(reader.properties().of(root)?, &map.class, Use::Map);
    reader.layers(root, &Layer::plain(root.origin(), map.tile_size), &numbering, &mut map)?;
    map.sources = reader.sources.read.into_iter().chain(classes.sources.clone()).collect();
    if map.infinite {
        extent::crop(&mut map)?;
    }
    let broken = link(&mut map, &reader.references);
    Ok((map, broken))
}

/// A map with no layers yet.
fn header(root: Element<'_>) -> Result<Map, FileError> {
    if let Some(other) = root.text("orientation").filter(|&it| !names::same(it, "orthogonal")) {
        return Err(root.origin_of("orientation").error(format!(
            "this map is {}, and only orthogonal maps are supported; \
             set Orientation to Orthogonal under Map > Map Properties",
            names::quoted(other)
        )));
    }
    let infinite = root.flag("infinite")? == Some(true);
    let side = |name| root.needed(name, TILE_SIDE).map(|pixels| pixels as i32);
    _ = (root.needed("width", COUNT)?, root.needed("height", COUNT)?);
    let tile_size = ivec2(side("tilewidth")?, side("tileheight")?);
    let cells = if infinite { IVec2::ZERO } else { grid::size(root, data::SIZE)? };
    if cells.cmpgt(limits::COORDINATE / tile_size).any() {
        let limit = limits::COORDINATE;
        return Err(root.error(format!(
            "the map's width or height is over the limit of {limit} px; make the map smaller"
        )));
    }
    Ok(Map {
        name: root.file().file_stem().unwrap_or_default().to_string_lossy().into(),
        class: root.text("class").unwrap_or_default().into(),
        background: root.colour("backgroundcolor")?,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        draw_order: root.choice("renderorder", &DRAW_ORDERS)?.unwrap_or(IVec2::ONE),
        infinite,
        ..Map::plain(Editor::Tiled, root.origin(), cells, tile_size)
    })
}

/// Indexes the objects, and lists the references in the map that do not name exactly one.
fn link(map: &mut Map, references: &[Reference]) -> Vec<FileError> {
    let shared = map.index_objects();
    let own = references.iter().filter(|it| it.origin.file == map.origin.file);
    let broken = own.filter_map(|Reference { id, name, origin }| {
        let why = if !map.ids.contains_key(id) {
            "which is not in the map; choose another object, or remove the property"
        } else if shared.contains(id) {
            "and several objects have that id; cut and paste all but one in Tiled to give them new ids"
        } else {
            return None;
        };
        let name = names::quoted(name);
        Some(origin.error(format!("the property {name} refers to object {id}, {why}")))
    });
    broken.collect()
}

/// The class of a tile or an object. Tiled 1.9 calls it `class`, and the others `type`.
fn class(of: Element<'_>) -> Option<&str> {
    of.text("type").or(of.text("class"))
}

impl Tileset {
    /// Reads a `.tsx` or `.tsj` file alone, with no project. Gives the tiles that it says something
    /// about in order of id, and the count of numbers that it takes up in a map.
    pub fn load_tiles(
        files: &dyn Files,
        path: &Path,
    ) -> Result<(Vec<Arc<TileDef>>, u32), FileError> {
        Document::new(path, files.text(path)?)?.read(|root| {
            Format::Tileset.expect(root)?;
            let classes = Classes::default();
            let mut reader = Reader::new(files, path, &classes);
            let place = reader.tileset(root)?;
            let set = &mut reader.sets[place];
            Ok((set.described()?, set.span()))
        })
    }
}
