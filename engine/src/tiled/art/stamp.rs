//! A tile as something to draw in a box of any size.

use hashbrown::HashMap;
use image::RgbaImage;

use crate::draw::{Flips, Picture, Pose, TileArt, TileId, Tileset};
use crate::files::{FileError, Files};
use crate::geom::{IVec2, Vec2, vec2};
use crate::sheets::{self, AnimationOptimizer};
use crate::tiled::{Image, ImagePart, TileDef};
use crate::time::{TICKS_PER_SECOND, Ticks};

/// One of the tiles in [`Stamps`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    tile: TileId,
    keeps_aspect: bool,
}

/// Where a tile goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placing {
    pub centre: Vec2,
    /// After the flips and before the rotation.
    pub size: Vec2,
    pub flips: Flips,
    pub radians: f32,
}

/// The frames of all the tiles that some art uses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamps(Tileset);

impl Stamps {
    /// The sprite for a tile at `age`, with its pose measured from the pixel `from`.
    pub(crate) fn sprite(
        &self,
        stamp: Stamp,
        pose: Placing,
        from: IVec2,
        age: Ticks,
    ) -> Option<Pose<'static>> {
        let picture = self.0.picture(stamp.tile, age)?.flipped(pose.flips).anchored(IVec2::ZERO);
        let natural = picture.size().as_vec2();
        let scale = pose.size / natural;
        let scale = if stamp.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let half = natural * scale / 2.0;
        if pose.radians == 0.0 {
            let (min, max) = (nearest(pose.centre - half), nearest(pose.centre + half));
            let sprite = Pose::new(picture, from + min);
            let unscaled = scale == Vec2::ONE;
            return Some(if unscaled {
                sprite
            } else {
                sprite.scaled((max - min).as_vec2() / natural)
            });
        }
        let (sin, cos) = libm::sincosf(pose.radians);
        let corner = pose.centre - vec2(cos, sin).rotate(half);
        // A sprite stands on a whole pixel. Rotating it about this point moves it the rest of the way.
        let rest = corner - nearest(corner).as_vec2();
        let pivot = (rest + rest.perp() / libm::tanf(pose.radians / 2.0)) / 2.0;
        Some(Pose::new(picture, from + nearest(corner)).scaled(scale).rotated(pose.radians, pivot))
    }
}

/// The pixel nearest to a point, held where sums of a few such pixels cannot overflow.
pub(crate) fn nearest(point: Vec2) -> IVec2 {
    let far = Vec2::splat(2.0 * crate::limits::COORDINATE as f32);
    (point + 0.5).floor().clamp(-far, far).as_ivec2()
}

/// Makes stamps, and reads each image and tile only once.
pub(crate) struct Palette<'a> {
    files: &'a dyn Files,
    sheets: &'a mut AnimationOptimizer,
    /// That of the map. Pictures are resized by it once, so that they are drawn a texel to a pixel.
    scale: Vec2,
    images: HashMap<Image, Picture>,
    /// The image that a part was last resized from.
    decoded: Option<(Image, RgbaImage)>,
    /// A map holds each of its tiles in one place, so the address tells them apart.
    made: HashMap<*const TileDef, Stamp>,
    pub stamps: Stamps,
}

impl<'a> Palette<'a> {
    pub(crate) fn new(
        files: &'a dyn Files,
        sheets: &'a mut AnimationOptimizer,
        scale: Vec2,
    ) -> Self {
        Self {
            files,
            sheets,
            scale,
            decoded: None,
            images: HashMap::new(),
            made: HashMap::new(),
            stamps: Stamps::default(),
        }
    }

    fn image(&mut self, image: &Image) -> Result<Picture, FileError> {
        if let Some(&picture) = self.images.get(image) {
            return Ok(picture);
        }
        let picture = self.sheets.image(self.files, &image.path, image.colour_key)?;
        self.images.insert(image.clone(), picture);
        Ok(picture)
    }

    fn part(&mut self, part: &ImagePart) -> Result<Picture, FileError> {
        self.enlarged(part, Vec2::ONE)
    }

    /// A part of an image, enlarged by `factor` on top of the map's scale.
    pub(crate) fn enlarged(
        &mut self,
        part: &ImagePart,
        factor: Vec2,
    ) -> Result<Picture, FileError> {
        let ImagePart { image, region } = part;
        let picture = self.image(image)?.part(*region);
        let size = nearest(region.size().as_vec2() * self.scale * factor).max(IVec2::ONE);
        if size == region.size() {
            return Ok(picture);
        }
        self.sheets.resized(&image.path, picture, size, &mut || {
            let pixels = match self.decoded.take().filter(|(known, _)| known == &**image) {
                Some((_, pixels)) => pixels,
                None => sheets::load_image(self.files, &image.path)?,
            };
            let (_, pixels) = self.decoded.insert(((**image).clone(), pixels));
            Ok(sheets::resize(pixels, *region, image.colour_key, size))
        })
    }

    pub(crate) fn stamp(&mut self, tile: &TileDef) -> Result<Stamp, FileError> {
        if let Some(&stamp) = self.made.get(&std::ptr::from_ref(tile)) {
            return Ok(stamp);
        }
        // Rounding the running total, not each frame, keeps the loop as long as it is in Tiled.
        let ticks = |millis: u64| (millis * u64::from(TICKS_PER_SECOND) + 500) / 1000;
        let (mut frames, mut end) = (Vec::new(), 0);
        for frame in &tile.animation {
            let start = end;
            end += u64::from(frame.millis);
            frames.push((self.part(&frame.picture)?, Ticks((ticks(end) - ticks(start)) as u32)));
        }
        let art = if frames.is_empty() {
            self.part(&tile.picture)?.into()
        } else {
            TileArt::animated(frames)
        };
        let stamp = Stamp { tile: self.stamps.0.add(art), keeps_aspect: tile.tileset.keeps_aspect };
        self.made.insert(tile, stamp);
        Ok(stamp)
    }
}
