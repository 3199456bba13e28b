//! Finds the tile that a number stands for. Only tiles that the map uses are made.

use std::sync::Arc;

use hashbrown::HashMap;
use tiled::{FillMode, ObjectAlignment, TileRenderSize};

use super::notes::Notes;
use crate::files::FileError;
use crate::geom::{Rect, Vec2, ivec2, vec2};
use crate::names;
use crate::tiled::{Frame, Image, ImagePart, TileDef, Tileset};

/// The tilesets of a map or template, each with the number of its first tile.
#[derive(Clone, Copy)]
pub struct Numbering<'a> {
    pub firsts: &'a [u32],
    pub tilesets: &'a [Arc<tiled::Tileset>],
}

/// The tiles made so far, by tileset.
pub struct Tiles<'a> {
    notes: &'a Notes,
    /// The crate keeps each tileset in one place, so its address tells it from the others.
    sets: HashMap<*const tiled::Tileset, Set>,
}

struct Set {
    shared: Arc<Tileset>,
    /// The one image that all the tiles are cut from, unless this is a collection of images.
    sheet: Option<Arc<Image>>,
    made: HashMap<u32, Arc<TileDef>>,
}

impl<'a> Tiles<'a> {
    pub fn new(notes: &'a Notes) -> Self {
        Self { notes, sets: HashMap::new() }
    }

    /// The tile with this number. `blame` places the fault if there is none, given a phrase for it.
    pub fn find(
        &mut self,
        numbering: Numbering<'_>,
        number: u32,
        blame: impl FnOnce(String) -> FileError,
    ) -> Result<Arc<TileDef>, FileError> {
        let Some(index) = numbering.firsts.partition_point(|&first| first <= number).checked_sub(1)
        else {
            return Err(blame(format!(
                "tile number {number}, which is in no tileset; add the tileset, or use another tile"
            )));
        };
        let (parsed, id) = (&numbering.tilesets[index], number - numbering.firsts[index]);
        let notes = self.notes;
        let set = self.sets.entry(Arc::as_ptr(parsed)).or_insert_with(|| Set::new(parsed, notes));
        if let Some(tile) = set.made.get(&id) {
            return Ok(tile.clone());
        }
        let Some(tile) = set.make(parsed, id, notes)? else {
            let (name, origin) = (names::quoted(&parsed.name), &set.shared.origin);
            return Err(blame(format!(
                "tile {id} of tileset {name} ({origin}), which has no such tile; \
                 use another, or put the tile's picture back"
            )));
        };
        Ok(set.made.entry(id).or_insert(Arc::new(tile)).clone())
    }
}

impl Set {
    fn new(parsed: &tiled::Tileset, notes: &Notes) -> Self {
        let note = notes.of(&parsed.properties);
        let shared = Tileset {
            name: parsed.name.clone(),
            class: parsed.user_type.clone(),
            properties: note.properties.clone(),
            origin: note.origin.clone(),
            offset: ivec2(parsed.offset_x, parsed.offset_y),
            anchor: anchor(parsed.object_alignment),
            fits_grid: parsed.tile_render_size == TileRenderSize::Grid,
            keeps_aspect: parsed.fill_mode == FillMode::PreserveAspectFit,
        };
        let sheet = parsed.image.as_ref().map(|image| notes.image(image));
        Self { shared: Arc::new(shared), sheet, made: HashMap::new() }
    }

    fn make(
        &self,
        parsed: &tiled::Tileset,
        id: u32,
        notes: &Notes,
    ) -> Result<Option<TileDef>, FileError> {
        let Some(picture) = self.picture(parsed, id, notes)? else { return Ok(None) };
        let mut tile = TileDef {
            id,
            tileset: self.shared.clone(),
            class: Arc::default(),
            properties: Default::default(),
            origin: self.shared.origin.clone(),
            picture,
            animation: Vec::new(),
        };
        let Some(described) = parsed.get_tile(id) else { return Ok(Some(tile)) };
        let note = notes.of(&described.properties);
        tile.class = described.user_type.as_str().into();
        tile.properties = note.properties.clone();
        tile.origin = note.origin.clone();
        for &tiled::Frame { tile_id, duration } in described.animation.iter().flatten() {
            let picture = self.picture(parsed, tile_id, notes)?.ok_or_else(|| {
                note.origin.error(format!(
                    "the animation of tile {id} shows tile {tile_id}, which is not in the tileset; \
                     remove that frame in the Tile Animation Editor"
                ))
            })?;
            tile.animation.push(Frame { picture, millis: duration });
        }
        Ok(Some(tile))
    }

    fn picture(
        &self,
        parsed: &tiled::Tileset,
        id: u32,
        notes: &Notes,
    ) -> Result<Option<ImagePart>, FileError> {
        if let Some(image) = &self.sheet {
            let size = ivec2(parsed.tile_width as i32, parsed.tile_height as i32);
            let (margin, spacing) = (parsed.margin as i32, parsed.spacing as i32);
            let grid = (image.size - margin + spacing) / (size + spacing);
            let place = ivec2(id as i32 % grid.x, id as i32 / grid.x);
            return Ok((id < (grid.x * grid.y) as u32).then(|| {
                let corner = margin + place * (size + spacing);
                ImagePart { image: image.clone(), region: Rect::between(corner, corner + size) }
            }));
        }
        let Some(tile) = parsed.get_tile(id) else { return Ok(None) };
        let (Some(image), Some(part)) = (&tile.image, tile.image_rect) else { return Ok(None) };
        let whole = Rect::new(0, 0, image.width, image.height);
        let part = Rect::new(part.x, part.y, part.width, part.height);
        let region = part.intersection(whole).ok_or_else(|| {
            notes.of(&tile.properties).origin.error(format!(
                "tile {id} lies outside its image of {} x {} px; mend its Image Rect",
                whole.w, whole.h
            ))
        })?;
        Ok(Some(ImagePart { image: notes.image(image), region }))
    }
}

fn anchor(alignment: ObjectAlignment) -> Vec2 {
    match alignment {
        ObjectAlignment::TopLeft => vec2(0.0, 0.0),
        ObjectAlignment::Top => vec2(0.5, 0.0),
        ObjectAlignment::TopRight => vec2(1.0, 0.0),
        ObjectAlignment::Left => vec2(0.0, 0.5),
        ObjectAlignment::Center => vec2(0.5, 0.5),
        ObjectAlignment::Right => vec2(1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => vec2(0.0, 1.0),
        ObjectAlignment::Bottom => vec2(0.5, 1.0),
        ObjectAlignment::BottomRight => vec2(1.0, 1.0),
    }
}
