//! Loading, in three steps.
//!
//! 1. `reader` checks each file that the `tiled` crate asks for, and hands it a clean copy. What
//!    the crate would lose or hold at great cost (lines, properties and cells) stays in `notes`.
//! 2. The crate reads the copies, follows their references and fills in templates.
//! 3. `layers`, `objects` and `tiles` join its result and the notes into a [`Map`].

mod attributes;
mod copy;
mod data;
mod extent;
mod layers;
mod notes;
mod objects;
mod properties;
mod reader;
mod tiles;
mod xml;

use std::path::Path;

use hashbrown::{HashMap, HashSet};
use tiled::RenderOrder;

use super::Map;
use crate::draw::Colour;
use crate::files::{FileError, Files};
use crate::geom::{Cell, ivec2, vec2};
use notes::Notes;
use reader::Reader;

impl Map {
    /// Reads a `.tmx` map, with the tilesets and templates that it uses and the size of each image.
    ///
    /// # Errors
    /// The first fault, at the file and line that must be mended. Besides damage, these are faults:
    /// a file, tile or object that is referred to and is not there, a map that is not orthogonal,
    /// JSON, an image that is not a PNG, and anything over [`crate::limits`].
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
        let (map, broken) = Self::load_with_broken_references(files, path)?;
        broken.into_iter().next().map_or(Ok(map), Err)
    }

    /// As [`Map::load`], but references that do not name exactly one object are listed beside the
    /// map, so that a checker can report them all and go on.
    pub fn load_with_broken_references(
        files: &dyn Files,
        path: impl AsRef<Path>,
    ) -> Result<(Self, Vec<FileError>), FileError> {
        Self::read(files, path.as_ref())
    }

    /// It is not generic, or each game that loads a map would compile the whole parser.
    fn read(files: &dyn Files, path: &Path) -> Result<(Self, Vec<FileError>), FileError> {
        let mut loader = tiled::Loader::with_reader(Reader::new(files, path));
        let parsed = loader.load_tmx_map(Reader::MAP).map_err(|error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => {
                err.downcast().map_or_else(|other| FileError::whole(path, other), |fault| *fault)
            }
            other => FileError::whole(path, other),
        })?;
        let (cache, reader) = loader.into_inner();
        let (notes, sources) = reader.finish();
        let note = notes.of(&parsed.properties);
        let mut map = Self {
            origin: note.origin.clone(),
            sources,
            cols: parsed.width,
            rows: parsed.height,
            tile_size: ivec2(parsed.tile_width as i32, parsed.tile_height as i32),
            first_cell: Cell::default(),
            class: parsed.user_type.clone(),
            properties: note.properties.clone(),
            background: parsed.background_color.map(colour),
            parallax_origin: vec2(parsed.parallax_origin_x, parsed.parallax_origin_y),
            layers: layers::flatten(&parsed, &cache, &notes)?,
            draw_order: match parsed.render_order {
                RenderOrder::RightDown => ivec2(1, 1),
                RenderOrder::RightUp => ivec2(1, -1),
                RenderOrder::LeftDown => ivec2(-1, 1),
                RenderOrder::LeftUp => ivec2(-1, -1),
            },
            infinite: parsed.infinite(),
            ids: HashMap::new(),
        };
        if map.infinite {
            extent::crop(&mut map)?;
        }
        let broken = link(&mut map, &notes);
        Ok((map, broken))
    }
}

/// Indexes the objects, and lists the references in the map that do not name exactly one.
fn link(map: &mut Map, notes: &Notes) -> Vec<FileError> {
    let (mut shared, mut broken) = (HashSet::new(), Vec::new());
    for (index, layer) in map.layers.iter().enumerate() {
        for (place, object) in layer.objects().iter().enumerate() {
            if map.ids.try_insert(object.id, (index, place)).is_err() {
                shared.insert(object.id);
            }
        }
    }
    for reference in notes.references.iter().filter(|it| it.origin.file == map.origin.file) {
        let (id, origin) = (&reference.id, &reference.origin);
        let name = crate::names::quoted(&reference.name);
        if !map.ids.contains_key(id) {
            broken.push(origin.error(format!(
                "the property {name} refers to object {id}, which is not in the map; \
                 choose another object, or remove the property"
            )));
        }
        if shared.contains(id) {
            broken.push(origin.error(format!(
                "the property {name} refers to object {id}, and several objects have that id; \
                 cut and paste all but one in Tiled to give them new ids"
            )));
        }
    }
    broken
}

fn colour(parsed: tiled::Color) -> Colour {
    Colour::rgba(parsed.red, parsed.green, parsed.blue, parsed.alpha)
}
