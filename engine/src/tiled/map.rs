//! A loaded map and its layers.

use std::path::PathBuf;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Cells, Image, Object, Origin, Properties};
use crate::draw::Colour;
use crate::geom::{Cell, IVec2, Rect, Vec2};

/// A Tiled map. Cells and pixels count from its top left corner.
///
/// An infinite map is cut to the smallest box of cells that holds all its tiles and objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Its file, and the line of its `<map>`.
    pub origin: Origin,
    /// Every file that was read: the map, then its tilesets, templates and images.
    pub sources: Vec<PathBuf>,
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
    /// The way that columns and rows are gone through in drawing: 1 or -1 each.
    pub(super) draw_order: IVec2,
    /// Whether it has no edges in Tiled.
    pub(super) infinite: bool,
    /// From an object's id to the places of its layer, and of it in that layer.
    pub(super) ids: HashMap<u32, (usize, usize)>,
}

impl Map {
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
    /// What is on it.
    pub content: Content,
}

impl Layer {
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
    /// A grid of tiles.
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
}

/// What an object layer holds.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectLayer {
    /// The objects, in the order of the file.
    pub objects: Vec<Object>,
    /// Whether lower objects are drawn in front, rather than later ones.
    pub top_down: bool,
}
