//! The one image that LDtk shows terrain and things from. A tile's place goes by its id, which never
//! changes, so projects of any age can share the file.

use bb_engine::prelude::*;
use image::{RgbaImage, imageops};
use serde_json::{Value as Json, json};

use super::TILESET;
use crate::authoring::{pictures, tilesets};
use crate::rules::{Kind, TILE};
use crate::view;

/// The side of the square that each thing has. Terrain lies in a row above them.
const SLOT: i32 = 5 * TILE;
const COLUMNS: i32 = 8;

pub(crate) struct Picture {
    image: RgbaImage,
    /// Where each kind is, down to its feet.
    kinds: Vec<(&'static str, Rect)>,
}

impl Picture {
    pub(crate) fn new() -> Self {
        let entries = tilesets::entries();
        let (ids, mut list) = (tilesets::ids(&entries), view::draw_list());
        let rows = (ids.len() as u32).div_ceil(COLUMNS as u32);
        let mut image = RgbaImage::new((COLUMNS * SLOT) as u32, TILE as u32 + rows * SLOT as u32);
        for (id, terrain) in (0..).zip(tilesets::terrain_tiles()) {
            let tile = pictures::terrain(terrain.tile, &mut list);
            imageops::replace(&mut image, &tile, (id * TILE).into(), 0);
        }
        let mut kinds = Vec::new();
        for (id, key) in (0..).zip(&ids) {
            let Some(entry) = entries.iter().find(|it| it.thing.kind.name == key) else { continue };
            let (x, y) = (id % COLUMNS * SLOT, TILE + id / COLUMNS * SLOT);
            let pictures::Portrait { image: shown, overhang } = &entry.portrait;
            imageops::replace(&mut image, shown, x.into(), y.into());
            let part = Rect::new(x, y, shown.width() as i32, shown.height() as i32 - overhang);
            kinds.push((entry.thing.kind.name, part));
        }
        Self { image, kinds }
    }

    pub(crate) fn size(&self) -> IVec2 {
        ivec2(self.image.width() as i32, self.image.height() as i32)
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        pictures::png(&self.image)
    }

    pub(crate) fn of(&self, kind: &Kind) -> Json {
        self.kinds.iter().find(|(name, _)| *name == kind.name).map(|&(_, it)| part(it)).into()
    }
}

/// A part of the picture, as LDtk names one.
pub(crate) fn part(Rect { x, y, w, h }: Rect) -> Json {
    json!({ "tilesetUid": TILESET, "x": x, "y": y, "w": w, "h": h })
}
