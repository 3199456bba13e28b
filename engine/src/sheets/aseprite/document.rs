//! The chunks of a file, with its pixels still packed.

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunk_type::{ChunkType, parse_chunk_type};
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use hashbrown::HashMap;

use crate::geom::{IVec2, Rect, ivec2};
use crate::limits;
use crate::sheets::layout::Layout;
use crate::sheets::reel::Reel;
use crate::sheets::timeline::Direction;
use crate::sheets::{Slice, SliceKey};

pub(super) const DAMAGED: &str = "this Aseprite file is damaged or cut short";

pub(crate) struct Document<'a> {
    pub(super) header: Header,
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) tilesets: HashMap<u32, TilesetChunk<'a>>,
    tags: Vec<Tag<'a>>,
    slices: Vec<SliceChunk<'a>>,
}

pub(super) struct Layer<'a> {
    pub chunk: LayerChunk<'a>,
    /// The index of its group, which comes before it.
    pub parent: Option<usize>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u32,
    /// In the order of their layers.
    pub cels: Vec<CelChunk<'a>>,
    /// What changes in the palette from this frame on.
    pub palettes: Vec<Chunk<'a>>,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let (mut rest, header) = parse_header(bytes).or(Err(DAMAGED))?;
        let (layers, frames, tilesets, tags, slices) = Default::default();
        let mut document = Self { header, layers, frames, tilesets, tags, slices };
        let mut groups = Vec::new();
        for _ in 0..header.frames {
            let frame = sized(&mut rest).ok_or(DAMAGED)?;
            document.add_frame(frame, &mut groups)?;
        }
        Ok(document)
    }

    /// `groups` is the last layer at each depth.
    fn add_frame(&mut self, bytes: &'a [u8], groups: &mut Vec<usize>) -> Result<(), String> {
        let Some((&[_, _, _, _, 0xfa, 0xf1, _, _, low, high, ..], mut rest)) =
            bytes.split_first_chunk::<16>()
        else {
            return Err(DAMAGED.into());
        };
        #[expect(deprecated, reason = "the oldest files have no other")]
        let milliseconds = match u16::from_le_bytes([low, high]) {
            0 => self.header.speed,
            own => own,
        };
        let mut frame = Frame { milliseconds: milliseconds.into(), cels: vec![], palettes: vec![] };
        while !rest.is_empty() {
            let chunk = sized(&mut rest).ok_or(DAMAGED)?;
            if !self.needs(parse_chunk_type(&chunk[4..]).or(Err(DAMAGED))?.1.ok()) {
                continue;
            }
            match parse_chunk(chunk).or(Err(DAMAGED))?.1 {
                Chunk::Layer(chunk) => {
                    groups.truncate(chunk.child_level.into());
                    if groups.len() >= limits::NESTING {
                        return Err(format!(
                            "its groups are over the limit of {} deep",
                            limits::NESTING
                        ));
                    }
                    self.layers.push(Layer { chunk, parent: groups.last().copied() });
                    groups.push(self.layers.len() - 1);
                }
                Chunk::Cel(cel) => frame.cels.push(cel),
                Chunk::Tags(chunk) => self.tags.extend(chunk.tags),
                Chunk::Slice(slice) => self.slices.push(slice),
                Chunk::Tileset(tileset) => drop(self.tilesets.insert(tileset.id, tileset)),
                palette => frame.palettes.push(palette),
            }
        }
        frame.cels.sort_by_key(|cel| cel.layer_index);
        // An old kind of palette is only for old readers, where there is a new one too.
        if frame.palettes.iter().any(|palette| matches!(palette, Chunk::Palette(_))) {
            frame.palettes.retain(|palette| matches!(palette, Chunk::Palette(_)));
        }
        self.frames.push(frame);
        Ok(())
    }

    /// The rest are not even parsed, as user data can nest without end.
    fn needs(&self, chunk: Option<ChunkType>) -> bool {
        use ChunkType::*;
        match chunk {
            Some(Layer | Cel | Tags | Slice | Tileset) => true,
            Some(Palette | Palette0004 | Palette0011) => {
                self.header.color_depth == ColorDepth::Indexed
            }
            _ => false,
        }
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.header.width.into(), self.header.height.into())
    }

    pub(crate) fn layout(&self) -> Result<Layout, String> {
        let size = ivec2(self.header.width.into(), self.header.height.into());
        let lengths = self.frames.iter().map(|frame| frame.milliseconds);
        let mut layout = Reel::new(size, self.frames.len())?.layout(lengths);
        for tag in &self.tags {
            let way = match tag.animation_direction {
                AnimationDirection::Reverse => Direction::Reverse,
                AnimationDirection::PingPong => Direction::Pingpong,
                AnimationDirection::PingPongReverse => Direction::PingpongReverse,
                _ => Direction::Forward,
            };
            let frames = [*tag.frames.start(), *tag.frames.end()].map(usize::from);
            layout.add_tag(tag.name, frames, way, tag.animation_repeat)?;
        }
        layout.set_slices(self.slices.iter().map(slice).collect());
        Ok(layout)
    }
}

/// Takes a frame or a chunk, which starts with its own length.
fn sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_off(..length).filter(|_| length >= 4)
}

fn slice(chunk: &SliceChunk<'_>) -> Slice {
    // As far as an export can reach.
    let point =
        |x, y| ivec2(x, y).clamp(IVec2::splat(i16::MIN.into()), IVec2::splat(i16::MAX.into()));
    let area = |corner: IVec2, sides: [u32; 2]| {
        let [width, height] = sides.map(|side| side.min(u16::MAX.into()) as i32);
        Rect::new(corner.x, corner.y, width, height)
    };
    let keys = chunk.slice_keys.iter().map(|key| {
        let bounds = area(point(key.x, key.y), [key.width, key.height]);
        let centre = key.nine_patch.map(|it| area(point(it.x, it.y), [it.width, it.height]));
        SliceKey::new(
            key.frame_number as usize,
            bounds,
            centre,
            key.pivot.map(|it| point(it.x, it.y)),
        )
    });
    Slice { name: chunk.name.into(), keys: keys.collect() }
}
