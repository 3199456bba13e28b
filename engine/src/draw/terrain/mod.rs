//! Drawing a [`Terrain`], in chunks that are painted once and kept while they are near the view.

mod pixel;
mod texture;

use std::collections::BTreeMap;

use image::RgbaImage;

pub use self::pixel::DirtPixel;

use self::pixel::{CHUNK, MOST_REACH, Surroundings};
use self::texture::Texture;
use super::{Colour, Pen, Picture};
use crate::geom::{IVec2, Rect, ivec2};
use crate::sheets::AnimationOptimizer;
use crate::terrain::{Terrain, Window};

/// How dirt looks, and the chunks that have been painted so far. Keep one for each terrain that a
/// [`DrawList`](super::DrawList) shows, and give it to [`Pen::terrain`] once a frame.
///
/// It compares cells and keeps no history, so it may be handed any terrain: an older clone repaints
/// just the chunks that differ.
///
/// ```
/// use bb_engine::draw::{Colour, Depth, DrawList, TerrainArt};
/// use bb_engine::prelude::*;
///
/// let (grass, soil) = (Colour::hex(0x60b040), Colour::hex(0x805030));
/// let mut art = TerrainArt::new(3, move |dirt| if dirt.depth(Dir::Up) < 3 { grass } else { soil });
/// let mut ground = Terrain::new(4096, 4096);
/// ground.add(Rect::new(0, 200, 4096, 4096));
///
/// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
/// list.world(Depth(0)).terrain(&ground, &mut art);
/// let image = list.to_image();
/// assert_eq!([202, 203].map(|y| Colour::from(image.get_pixel(9, y).0)), [grass, soil]);
/// # Ok::<(), bb_engine::draw::SizeError>(())
/// ```
pub struct TerrainArt {
    paint: Box<ChunkPainter>,
    reach: i32,
    texture: Texture,
    /// By their top left pixels. One with no dirt is not kept.
    chunks: BTreeMap<[i32; 2], Chunk>,
    painted: u64,
}

/// It has the loop over a chunk's pixels, so that a game's painter can be inlined there.
type ChunkPainter = dyn Fn(IVec2, &Surroundings<'_>, &mut [[u8; 4]]) + Send + Sync;

struct Chunk {
    /// The cells that its picture was painted from.
    cells: Window,
    picture: Picture,
}

impl TerrainArt {
    /// `paint` gives each pixel of dirt its colour, and must always give it the same one. It can see
    /// `reach` pixels around, up to 32. With less, a change repaints fewer chunks.
    pub fn new(reach: i32, paint: impl Fn(DirtPixel) -> Colour + Send + Sync + 'static) -> Self {
        Self {
            paint: Box::new(move |corner, around, pixels| around.paint(corner, pixels, &paint)),
            reach: reach.clamp(0, MOST_REACH),
            texture: Texture::default(),
            chunks: BTreeMap::new(),
            painted: 0,
        }
    }

    /// Dirt that is cut from a repeating picture, with no edge.
    pub fn textured(picture: Picture) -> Self {
        Self::new(0, |dirt| dirt.texel).with_texture(picture)
    }

    /// Repeats a picture from the origin, as [`DirtPixel::texel`]. Set it before the first frame.
    pub fn with_texture(self, picture: Picture) -> Self {
        Self { texture: Texture::of(picture), ..self }
    }

    /// How many times a chunk of 64 x 64 pixels has been painted.
    pub fn chunks_painted(&self) -> u64 {
        self.painted
    }

    /// Gives the chunks' memory back. Call it before dropping this, if the sheets live on.
    pub fn release(&mut self, sheets: &mut AnimationOptimizer) {
        self.keep_within(Rect::default(), sheets);
    }

    fn keep_within(&mut self, area: Rect, sheets: &mut AnimationOptimizer) {
        let gone = self.chunks.extract_if(.., |&corner, _| !chunk_at(corner.into()).overlaps(area));
        gone.for_each(|(_, chunk)| sheets.remove_image(chunk.picture));
    }

    /// The up-to-date picture of a chunk, if it has dirt.
    fn picture(
        &mut self,
        terrain: &Terrain,
        corner: IVec2,
        sheets: &mut AnimationOptimizer,
    ) -> Option<Picture> {
        let (key, area) = (corner.to_array(), chunk_at(corner));
        if !terrain.is_solid(area) {
            sheets.remove_image(self.chunks.remove(&key)?.picture);
            return None;
        }
        let cells = terrain.window(corner - MOST_REACH, area.grown(self.reach));
        let picture = match self.chunks.get(&key) {
            Some(chunk) if chunk.cells == cells => return Some(chunk.picture),
            Some(chunk) => chunk.picture,
            None => sheets.add_image("terrain", RgbaImage::new(CHUNK as u32, CHUNK as u32)).ok()?,
        };

        self.texture.load(sheets);
        let mut image = sheets.edit_image(picture)?;
        let pixels = image.as_chunks_mut().0;
        for (y, row) in (0..).zip(pixels.chunks_exact_mut(CHUNK as usize)) {
            self.texture.fill(corner + ivec2(0, y), row);
        }
        (self.paint)(corner, &Surroundings::new(&cells, self.reach), pixels);
        self.chunks.insert(key, Chunk { cells, picture });
        self.painted += 1;
        Some(picture)
    }
}

fn chunk_at(corner: IVec2) -> Rect {
    Rect::new(corner.x, corner.y, CHUNK, CHUNK)
}

impl Pen<'_> {
    /// Draws the part of a terrain that is in view, and first repaints what has changed there.
    pub fn terrain(&mut self, terrain: &Terrain, art: &mut TerrainArt) {
        // The margin saves a camera that shakes from painting the same chunks over and over.
        art.keep_within(self.view().grown(CHUNK), self.sheets());
        let Some(seen) = self.view().intersection(terrain.bounds()) else { return };
        let first = seen.min() / CHUNK * CHUNK;
        for y in (first.y..seen.bottom()).step_by(CHUNK as usize) {
            for x in (first.x..seen.right()).step_by(CHUNK as usize) {
                if let Some(picture) = art.picture(terrain, ivec2(x, y), self.sheets()) {
                    self.picture(picture, ivec2(x, y));
                }
            }
        }
    }
}
