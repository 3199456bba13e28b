//! Paints each frame's visible layers into one image.

use std::io::Read;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags};
use aseprite_loader::binary::color_depth::ColorDepth;
use flate2::read::ZlibDecoder;
use hashbrown::HashMap;
use image::RgbaImage;

use super::blend::{self, Rgba};
use super::document::{DAMAGED, Document};
use crate::geom::{IVec2, Rect, ivec2};
use crate::sheets::{Flips, decode, reel};
use crate::{limits, names};

/// The header's flags: that layers have an opacity, and that a group is flattened before it is blended.
const HAS_OPACITY: u32 = 1;
const BLENDS_GROUPS: u32 = 2;
/// A layer's flag: that it is only there to be traced. The crate's own constant is wrong.
const REFERENCE: u16 = 64;

impl Document<'_> {
    /// Each frame's pixels, and for how many milliseconds they show.
    pub(crate) fn into_frames(self) -> impl Iterator<Item = Result<(RgbaImage, u32), String>> {
        let mut painter =
            Painter { palette: [[0; 4]; 256], tilesets: HashMap::new(), room: limits::FILE_BYTES };
        (0..self.frames.len())
            .map(move |frame| Ok((painter.frame(&self, frame)?, self.frames[frame].milliseconds)))
    }

    /// The groups that a layer is in, from the inside out.
    fn groups(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.layers[layer].parent, |&group| self.layers[group].parent)
    }

    fn is_visible(&self, layer: usize) -> bool {
        let mut flags = self.groups(layer).chain([layer]).map(|it| &self.layers[it].chunk.flags);
        flags.all(|it| it.contains(LayerFlags::VISIBLE) && it.bits() & REFERENCE == 0)
    }
}

struct Painter {
    palette: [Rgba; 256],
    /// Those that have been unpacked, by their id.
    tilesets: HashMap<u32, Vec<u8>>,
    /// The bytes that may yet be unpacked. A linked cel counts each time, so this bounds the time too.
    room: u64,
}

/// Pixels, row by row, and where they lie in the frame.
struct Cel {
    area: Rect,
    pixels: Vec<Rgba>,
}

impl Painter {
    fn frame(&mut self, document: &Document<'_>, index: usize) -> Result<RgbaImage, String> {
        let (frame, (width, height)) = (&document.frames[index], document.size());
        frame.palettes.iter().for_each(|palette| self.recolour(palette));
        let mut cels = Vec::from_iter(&frame.cels);
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));

        // The frame, and over it the groups that are being flattened.
        let mut canvases = vec![RgbaImage::new(width, height)];
        let mut open: Vec<usize> = Vec::new();
        let close = |canvases: &mut Vec<RgbaImage>, open: &mut Vec<usize>, keep: usize| {
            for group in open.drain(keep..).rev().map(|group| &document.layers[group].chunk) {
                let (Some(top), Some(under)) = (canvases.pop(), canvases.last_mut()) else { break };
                let area = Rect::between(IVec2::ZERO, decode::size_of(&top));
                paint(under, area, top.as_chunks().0, group.blend_mode, group.opacity);
            }
        };
        for cel in cels {
            let at = usize::from(cel.layer_index);
            let layer = &document.layers.get(at).ok_or(DAMAGED)?.chunk;
            if !document.is_visible(at) {
                continue;
            }
            if document.header.flags & BLENDS_GROUPS != 0 {
                let mut groups = Vec::from_iter(document.groups(at));
                groups.reverse();
                let shared = open.iter().zip(&groups).take_while(|(a, b)| a == b).count();
                close(&mut canvases, &mut open, shared);
                for &group in &groups[shared..] {
                    self.spend(4 * u64::from(width) * u64::from(height))?;
                    canvases.push(RgbaImage::new(width, height));
                    open.push(group);
                }
            }
            let cel = linked(document, cel).ok_or(DAMAGED)?;
            let Cel { area, pixels } = self.unpack(document, layer, cel)?;
            let opacity =
                if document.header.flags & HAS_OPACITY == 0 { 255 } else { layer.opacity };
            let opacity = blend::scaled(cel.opacity, opacity);
            paint(&mut canvases[open.len()], area, &pixels, layer.blend_mode, opacity);
        }
        close(&mut canvases, &mut open, 0);
        Ok(canvases.remove(0))
    }

    fn recolour(&mut self, chunk: &Chunk<'_>) {
        let (old, most) = match chunk {
            Chunk::Palette(new) => {
                for (index, it) in new.indices.clone().zip(new.entries.iter().map(|it| it.color)) {
                    self.palette[usize::from(index)] = [it.red, it.green, it.blue, it.alpha];
                }
                return;
            }
            Chunk::Palette0004(old) => (old, 255),
            Chunk::Palette0011(old) => (old, 63),
            _ => return,
        };
        let mut slots = self.palette.iter_mut();
        for packet in &old.packets {
            slots.by_ref().take(packet.entries_to_skip.into()).for_each(drop);
            for (it, slot) in packet.colors.iter().zip(&mut slots) {
                let full = |part: u8| (u32::from(part) * 255 / most) as u8;
                *slot = [full(it.red), full(it.green), full(it.blue), 255];
            }
        }
    }

    fn spend(&mut self, bytes: u64) -> Result<(), String> {
        self.room = self.room.checked_sub(bytes).ok_or_else(reel::too_large)?;
        Ok(())
    }

    /// Reads `count` values of `size` bytes, and no more however many there are.
    fn read(&mut self, mut data: impl Read, count: u64, size: usize) -> Result<Vec<u8>, String> {
        self.spend(count.saturating_mul(4))?;
        let mut bytes = vec![0; count as usize * size];
        data.read_exact(&mut bytes).or(Err(DAMAGED))?;
        Ok(bytes)
    }

    fn unpack(
        &mut self,
        document: &Document<'_>,
        layer: &LayerChunk<'_>,
        cel: &CelChunk<'_>,
    ) -> Result<Cel, String> {
        let depth = document.header.color_depth.pixel_size().ok_or(DAMAGED)?;
        let (size, bytes) = match &cel.content {
            CelContent::Image(image) => {
                let count = u64::from(image.width) * u64::from(image.height);
                let bytes = match image.compressed {
                    true => self.read(ZlibDecoder::new(image.data), count, depth),
                    false => self.read(image.data, count, depth),
                };
                (ivec2(image.width.into(), image.height.into()), bytes?)
            }
            tiles => self.lay_tiles(document, layer, tiles, depth)?,
        };
        let is_opaque = layer.flags.contains(LayerFlags::BACKGROUND);
        let pixels = match document.header.color_depth {
            ColorDepth::Rgba => bytes.as_chunks().0.to_vec(),
            ColorDepth::Grayscale => {
                bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
            _ => Vec::from_iter(bytes.iter().map(|&index| {
                let is_clear = index == document.header.transparent_index && !is_opaque;
                if is_clear { [0; 4] } else { self.palette[usize::from(index)] }
            })),
        };
        Ok(Cel { area: Rect::new(cel.x.into(), cel.y.into(), size.x, size.y), pixels })
    }

    /// A tilemap as an image of `depth` bytes to a pixel.
    fn lay_tiles(
        &mut self,
        document: &Document<'_>,
        layer: &LayerChunk<'_>,
        content: &CelContent<'_>,
        depth: usize,
    ) -> Result<(IVec2, Vec<u8>), String> {
        let &CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile: 32,
            bitmask_tile_id,
            bitmask_x_flip: one_flip,
            bitmask_y_flip: other_flip,
            bitmask_diagonal_flip,
            data,
        } = content
        else {
            let name = names::quoted(layer.name);
            return Err(format!("layer {name} has a kind of cel that is not known; export a PNG"));
        };
        let set = layer.tileset_index.and_then(|id| document.tilesets.get(&id)).ok_or(DAMAGED)?;
        let tile = ivec2(set.width.into(), set.height.into());
        let area = u64::from(set.width) * u64::from(set.height);
        if area == 0 {
            return Err(DAMAGED.into());
        } else if !self.tilesets.contains_key(&set.id) {
            let packed = set.tiles.as_ref().ok_or("a tileset is in another file; export a PNG")?;
            let count = area * u64::from(set.number_of_tiles);
            let tiles = self.read(ZlibDecoder::new(packed.data), count, depth)?;
            self.tilesets.insert(set.id, tiles);
        }
        let count = u64::from(width) * u64::from(height);
        if count == 0 {
            return Ok(Default::default());
        }
        let cells = self.read(ZlibDecoder::new(data), count, 4)?;
        let clear = if depth == 1 { document.header.transparent_index } else { 0 };
        let mut bytes = self.read(std::io::repeat(clear), count * area, depth)?;
        let size = ivec2(width.into(), height.into()) * tile;
        let tiles = self.tilesets[&set.id].chunks_exact(area as usize * depth);
        for (index, cell) in (0..).zip(cells.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)))
        {
            let Some(art) = tiles.clone().nth((cell & bitmask_tile_id) as usize) else { continue };
            // The crate has the names of these two crossed. The higher bit is the horizontal one.
            let flips = Flips {
                horizontal: cell & one_flip.max(other_flip) != 0,
                vertical: cell & one_flip.min(other_flip) != 0,
                diagonal: cell & bitmask_diagonal_flip != 0 && tile.x == tile.y,
            };
            let corner = ivec2(index % i32::from(width), index / i32::from(width)) * tile;
            for (at, pixel) in (0..).zip(art.chunks_exact(depth)) {
                let to =
                    flips.place(Rect::new(at % tile.x, at / tile.x, 1, 1), tile).min() + corner;
                bytes[(to.y * size.x + to.x) as usize * depth..][..depth].copy_from_slice(pixel);
            }
        }
        Ok((size, bytes))
    }
}

/// The cel that holds this one's pixels, place and opacity.
fn linked<'a>(document: &'a Document<'_>, cel: &'a CelChunk<'_>) -> Option<&'a CelChunk<'a>> {
    let CelContent::LinkedCel { frame_position } = cel.content else { return Some(cel) };
    let cels = &document.frames.get(usize::from(frame_position))?.cels;
    Some(&cels[cels.binary_search_by_key(&cel.layer_index, |it| it.layer_index).ok()?])
}

fn paint(canvas: &mut RgbaImage, area: Rect, pixels: &[Rgba], mode: BlendMode, opacity: u8) {
    let size = decode::size_of(canvas);
    let Some(seen) = area.intersection(Rect::between(IVec2::ZERO, size)) else { return };
    let canvas = canvas.as_chunks_mut().0;
    for y in seen.y..seen.bottom() {
        let from = &pixels[((y - area.y) * area.w + seen.x - area.x) as usize..][..seen.w as usize];
        for (back, &front) in canvas[(y * size.x + seen.x) as usize..].iter_mut().zip(from) {
            *back = blend::over(*back, front, mode, opacity);
        }
    }
}
