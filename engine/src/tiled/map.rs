//! A loaded map and its layers.

use std::path::PathBuf;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::{Cells, Image, Object, Origin, Properties};
use crate::draw::{Blend, Colour};
use crate::files::FileError;
use crate::geom::{Cell, IVec2, Rect, Vec2};

/// The program that a map was made in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    /// [Tiled](https://www.mapeditor.org).
    Tiled,
    /// [LDtk](https://ldtk.io).
    Ldtk,
}

/// Where one of the maps of a [`World`](super::World) lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The identifier of an LDtk level, or the name of a Tiled map's file without its ending.
    pub name: String,
    /// The name of its world, if its LDtk project has several.
    pub world: String,
    /// The pixel of the world at which its cell (0, 0) starts.
    pub position: IVec2,
    /// LDtk's depth, for levels that lie over each other. Greater is above.
    pub depth: i32,
    /// The line that puts it there.
    pub origin: Origin,
}

/// A Tiled map or an LDtk level. Cells and pixels count from its top left corner.
///
/// An infinite map is cut to the smallest box of cells that holds all its tiles and objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// As for its [`Place`].
    pub name: String,
    /// What it was made in.
    pub editor: Editor,
    /// Its file, and the line that it starts on.
    pub origin: Origin,
    /// Every file that was read: the map, then its tilesets, templates, images and project.
    pub sources: Vec<PathBuf>,
    /// What could not be read and was left out, such as a damaged project or a missing background.
    pub warnings: Vec<FileError>,
    /// Its width in cells.
    pub cols: u32,
    /// Its height in cells.
    pub rows: u32,
    /// The width and height of a cell in pixels.
    pub tile_size: IVec2,
    /// What Tiled calls the top left cell. Only in an infinite map can it be other than (0, 0).
    pub first_cell: Cell,
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// The colour of its background, if it has one.
    pub background: Option<Colour>,
    /// With the middle of the view on this pixel, layers with parallax lie where they were painted.
    pub parallax_origin: Vec2,
    /// Its layers from back to front, taken out of their groups.
    pub layers: Vec<Layer>,
    /// Its `tile_size` before it was [scaled](Map::scaled).
    pub(super) file_tile_size: IVec2,
    /// The pixels that an LDtk level is cut to, which need not be whole cells.
    pub(super) frame: Option<Rect>,
    /// The way that columns and rows are gone through in drawing: 1 or -1 each.
    pub(super) draw_order: IVec2,
    /// Whether it has no edges in Tiled.
    pub(super) infinite: bool,
    /// From an object's id to the places of its layer, and of it in that layer.
    pub(super) ids: HashMap<u32, (usize, usize)>,
}

impl Map {
    /// A map of so many `cells`, with no layers and no settings.
    pub(super) fn plain(editor: Editor, origin: Origin, cells: IVec2, tile_size: IVec2) -> Self {
        Self {
            name: String::new(),
            editor,
            origin,
            sources: Vec::new(),
            warnings: Vec::new(),
            cols: cells.x as u32,
            rows: cells.y as u32,
            tile_size,
            first_cell: Cell::default(),
            class: String::new(),
            properties: Properties::default(),
            background: None,
            parallax_origin: Vec2::ZERO,
            layers: Vec::new(),
            file_tile_size: tile_size,
            frame: None,
            draw_order: IVec2::ONE,
            infinite: false,
            ids: HashMap::new(),
        }
    }

    /// Notes where each object is, and gives the ids that several have.
    pub(super) fn index_objects(&mut self) -> HashSet<u32> {
        let mut shared = HashSet::new();
        for (index, layer) in self.layers.iter().enumerate() {
            for (place, object) in layer.objects().iter().enumerate() {
                if self.ids.try_insert(object.id, (index, place)).is_err() {
                    shared.insert(object.id);
                }
            }
        }
        shared
    }

    /// Its pixels to one of its file's: 1, unless it has been [scaled](Map::scaled).
    pub fn scale(&self) -> Vec2 {
        self.tile_size.as_vec2() / self.file_tile_size.as_vec2()
    }

    /// The pixels that its cells cover.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.cols as i32 * self.tile_size.x, self.rows as i32 * self.tile_size.y)
    }

    /// All its objects in the order of the file, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The object with this id.
    pub fn object(&self, id: u32) -> Option<&Object> {
        let &(layer, place) = self.ids.get(&id)?;
        let as_loaded = self.layers.get(layer).and_then(|layer| layer.objects().get(place));
        // The caller is free to have changed the layers since.
        let has_id = |object: &&Object| object.id == id;
        as_loaded.filter(has_id).or_else(|| self.objects().find(has_id))
    }
}

/// A layer, with the settings of the groups round it folded in.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// Its class, or else that of the nearest group that has one.
    pub class: Arc<str>,
    /// Its properties, over those of its groups.
    pub properties: Properties,
    /// Its line in the map.
    pub origin: Origin,
    /// Whether it and all its groups are shown.
    pub visible: bool,
    /// Pixels by which its cells or its image are moved. Objects have it added already.
    pub offset: Vec2,
    /// How fast it scrolls: 1 with the world, 0 not at all.
    pub parallax: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
    /// The colour that it is multiplied by.
    pub tint: Colour,
    /// How it meets the layers behind it.
    pub blend: Blend,
    /// The width and height of its cells, in the pixels of the file. In LDtk each layer has its own.
    pub cell_size: IVec2,
    /// What is on it.
    pub content: Content,
}

impl Layer {
    /// An empty tile layer with no settings.
    pub(super) fn plain(origin: Origin, cell_size: IVec2) -> Self {
        Self {
            name: String::new(),
            class: Arc::default(),
            properties: Properties::default(),
            origin,
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            opacity: 1.0,
            tint: Colour::WHITE,
            blend: Blend::Normal,
            cell_size,
            content: Content::Tiles(Cells::default()),
        }
    }

    /// Its cells, if it is a tile layer.
    pub fn cells(&self) -> Option<&Cells> {
        if let Content::Tiles(cells) = &self.content { Some(cells) } else { None }
    }

    /// Its objects. Only an object layer has any.
    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(layer) = &self.content { &layer.objects } else { &[] }
    }
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A grid of tiles, or of the values of an LDtk IntGrid.
    Tiles(Cells),
    /// One image.
    Image(ImageLayer),
    /// Objects.
    Objects(ObjectLayer),
}

/// What an image layer holds.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageLayer {
    /// The image, once the author has chosen one. Its top left is at the layer's offset.
    pub image: Option<Arc<Image>>,
    /// Whether it repeats to the left and right.
    pub repeat_x: bool,
    /// Whether it repeats up and down.
    pub repeat_y: bool,
    /// The part of an LDtk background that shows, and how much it is enlarged.
    pub(super) fitted: Option<(Rect, Vec2)>,
}

/// What an object layer holds.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectLayer {
    /// The objects, in the order of the file.
    pub objects: Vec<Object>,
    /// Whether lower objects are drawn in front, rather than later ones.
    pub top_down: bool,
}
