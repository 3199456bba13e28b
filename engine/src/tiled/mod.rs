//! Maps made in the [Tiled](https://www.mapeditor.org) and [LDtk](https://ldtk.io) editors, read into
//! one model.
//!
//! [`Map::load`] reads an orthogonal Tiled map in XML or JSON, or a level of an LDtk project, and
//! resolves all that the formats leave to the reader: groups, templates, class defaults, origins and
//! flips. [`World`] lists the levels of a project or the maps of a `.world`. [`Map::tile_map`] then
//! gives the tiles that bodies move among, and [`Art`] draws the map.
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
mod classes;
mod map;
mod object;
mod origin;
mod properties;
mod read;
mod scale;
mod terrain;
mod tile;
mod typed;

pub use art::{Art, Piece};
pub use cells::{Cells, Painted};
pub use classes::Classes;
pub use map::{Content, Editor, ImageLayer, Layer, Map, ObjectLayer, Place};
pub use object::{Object, ObjectShape};
pub use origin::Origin;
pub use properties::{Properties, Property, Value};
pub use read::World;
pub use terrain::{Collision, TERRAIN_CLASSES, terrain, terrain_class};
pub use tile::{Frame, Image, ImagePart, TileDef, Tileset};
