//! Maps made in the [Tiled](https://www.mapeditor.org) editor.
//!
//! [`Map::load`] reads an orthogonal `.tmx` map with its tilesets and templates, as Tiled 1.0 to
//! 1.11 save them, and resolves all that the format leaves to the reader: groups, inheritance,
//! origins and flips. [`Map::tile_map`] then gives the tiles that bodies move among, and [`Art`]
//! draws the map.
//!
//! ```no_run
//! use bb_engine::{files::{FileError, Folder}, tiled::{self, Map}};
//!
//! let map = Map::load(&Folder::default(), "maps/cave.tmx")?;
//! let tiles = map.tile_map(tiled::terrain)?;
//! for object in map.objects() {
//!     match &*object.class {
//!         "coin" => println!("a coin at {:?}", object.bounds),
//!         _ => return Err(object.class_origin.error("this game has only coins")),
//!     }
//! }
//! # Ok::<(), FileError>(())
//! ```
//!
//! # Hidden layers
//!
//! Authors hide layers and objects to get at what lies under them, and save the map that way. So
//! hiding changes only what is drawn: hidden tiles still collide, and hidden objects are still
//! listed.

mod art;
mod cells;
mod load;
mod map;
mod object;
mod origin;
mod properties;
mod terrain;
mod tile;

pub use art::{Art, Piece};
pub use cells::{Cells, Painted};
pub use map::{Content, ImageLayer, Layer, Map, ObjectLayer};
pub use object::{Object, ObjectShape};
pub use origin::Origin;
pub use properties::{Properties, Property, Value};
pub use terrain::{TERRAIN_CLASSES, terrain};
pub use tile::{Frame, Image, ImagePart, TileDef, Tileset};
