//! What the reader keeps back from the `tiled` crate.
//!
//! In a copy, each element that can have properties has just one, the number of its note. That is
//! how the crate's result finds its way back to lines in the real files.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use crate::geom::ivec2;
use crate::tiled::cells::Numbered;
use crate::tiled::{Image, Origin, Properties};

/// The name of the property that holds a note's number.
pub const NOTE: &str = "note";

/// What is kept back about one map, tileset, tile, layer or object.
pub struct Note {
    pub origin: Origin,
    pub properties: Properties,
    /// Whether the element gives a class itself.
    pub has_class: bool,
    /// An object's tile number, with its flip bits.
    pub tile: Option<u32>,
    /// The name under which the crate knows an object's template.
    pub template: Option<PathBuf>,
    /// The number of the first tile of each tileset of a map or of a template's object, in order.
    pub first_tiles: Vec<u32>,
    /// A tile layer's cells, until they are taken.
    pub cells: Cell<Option<Box<Numbered>>>,
}

/// All that is kept back about a map and the files that it uses.
#[derive(Default)]
pub struct Notes {
    pub list: Vec<Note>,
    /// The images' paths. A copy names an image by its place here.
    pub images: Vec<PathBuf>,
    pub references: Vec<super::properties::Reference>,
}

impl Notes {
    /// The note of the element that the crate read these properties from.
    pub fn of(&self, properties: &tiled::Properties) -> &Note {
        match properties.get(NOTE) {
            Some(&tiled::PropertyValue::IntValue(number)) => &self.list[number as usize],
            _ => unreachable!("every element of a copy is written with its note"),
        }
    }

    /// The real image behind one that the crate read.
    pub fn image(&self, image: &tiled::Image) -> Arc<Image> {
        let place = image.source.to_str().and_then(|name| name.parse::<usize>().ok());
        let path = self.images[place.expect("a copy names its images by number")].clone();
        let size = ivec2(image.width, image.height);
        let colour_key = image.transparent_colour.map(|key| [key.red, key.green, key.blue]);
        Arc::new(Image { path, size, colour_key })
    }
}
