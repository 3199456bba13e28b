//! Darkness, and the lights in it.
//!
//! Light is worked out in cells of 2 x 2 pixels that are fixed to the world, and then smoothed and
//! banded pixel by pixel. So a pixel's light never depends on where the camera is.

mod field;
mod map;
mod paint;
mod source;
mod walls;

pub(super) use self::map::LightMap;
pub use self::source::Light;
use super::{Blend, Colour, Depth, DrawList, Pose};
use crate::geom::{IVec2, Rect};
use crate::limits::within_limits;
use crate::time::Ticks;
use crate::world::{Game, Space, World};

/// The side of a cell, in pixels.
const CELL: i32 = 2;

/// How dark a place is, and what the dark covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Darkness {
    /// The tint of what no light reaches.
    pub ambient: Colour,
    /// Everything behind this depth is darkened.
    pub depth: Depth,
    /// Light also brightens what is behind this depth by this share, as if it hung in the air.
    pub haze: Option<(Depth, f32)>,
}

impl Darkness {
    /// The name of the light map among [`AnimationOptimizer::decoded`](crate::sheets::AnimationOptimizer::decoded),
    /// while there is one.
    pub const IMAGE: &str = map::IMAGE;
}

impl DrawList {
    /// Darkens the view except where lights shine. The world's solid tiles, slopes and dirt cast
    /// shadows, and are lit a little way in. `time` drives the flicker. Call it once in a frame.
    ///
    /// The light map is made by the first call, and freed after a frame that has none.
    ///
    /// ```
    /// use bb_engine::draw::{Colour, Darkness, Depth, DrawList, Light};
    /// use bb_engine::prelude::*;
    ///
    /// const NIGHT: Darkness = Darkness { ambient: Colour::hex(0x202040), depth: Depth(50), haze: None };
    /// let world = World::new((), TileMap::default(), 0);
    /// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
    /// list.begin(IVec2::ZERO, Colour::WHITE);
    /// list.lights(&world, NIGHT, Ticks(0), [(ivec2(100, 100), Light::new(Colour::WHITE, 80))]);
    /// let image = list.to_image();
    /// let seen = [100, 300].map(|x| Colour::from(image.get_pixel(x, 100).0));
    /// assert_eq!(seen, [Colour::WHITE, NIGHT.ambient]);
    /// # Ok::<(), bb_engine::draw::SizeError>(())
    /// ```
    pub fn lights<G: Game>(
        &mut self,
        world: &World<G>,
        darkness: Darkness,
        time: Ticks,
        lights: impl IntoIterator<Item = (IVec2, Light)>,
    ) {
        self.lights_among(world, &[], darkness, time, lights);
    }

    /// As [`Self::lights`], with boxes that stop light as solid tiles do, such as shut doors or false walls.
    pub fn lights_among<G: Game>(
        &mut self,
        world: &World<G>,
        walls: &[Rect],
        darkness: Darkness,
        time: Ticks,
        lights: impl IntoIterator<Item = (IVec2, Light)>,
    ) {
        self.motion.watch(world.space(), world.tick());
        self.lights_in(world.space(), walls, darkness, time, &mut lights.into_iter());
    }

    fn lights_in(
        &mut self,
        space: Space<'_>,
        walls: &[Rect],
        darkness: Darkness,
        time: Ticks,
        lights: &mut dyn Iterator<Item = (IVec2, Light)>,
    ) {
        let view = self.view();
        self.free_light_map_if(|map| map.size != view.size());
        let map =
            self.light_map.get_or_insert_with(|| LightMap::new(view.size(), &mut self.sheets));
        map.drawn = true;

        let cells = map.field.begin(view);
        let lit = Rect::between(cells.min() * CELL, cells.max() * CELL);
        let placed = |(at, light): (IVec2, Light)| {
            let lag = light.carrier.map_or(IVec2::ZERO, |id| self.motion.offset(id));
            let at = within_limits(at.saturating_add(light.offset).saturating_add(lag));
            let reaches = lit.grown(light.radius.clamp(0, Light::MOST_RADIUS)).contains(at);
            (reaches && light.radius > 0 && light.strength > 0.0).then_some((at, light))
        };
        map.lights.clear();
        map.lights.extend(lights.filter_map(placed));

        map.walls.read(space, cells, map.lights.iter().map(|&(at, _)| cell_of(at)));
        walls.iter().for_each(|&wall| map.walls.fill(wall));
        for &(at, light) in &map.lights {
            map.field.shine(at, light, time, &map.walls);
        }
        map.field.soak_into(&map.walls);
        let picture = map.picture;
        if let Some(mut image) = self.sheets.edit_image(picture) {
            let pixels = image.as_chunks_mut().0;
            map.painter.paint(&map.field, view, darkness.ambient, pixels);
        }

        if let Some((depth, share)) = darkness.haze {
            let haze = Pose::new(picture, view.min()).faded(share);
            self.world(depth).blend(Blend::Add).sprite(haze);
        }
        self.world(darkness.depth).blend(Blend::Multiply).picture(picture, view.min());
    }

    /// Between frames: frees a light map that the last one did without.
    pub(super) fn age_light_map(&mut self) {
        self.free_light_map_if(|map| !std::mem::take(&mut map.drawn));
    }

    fn free_light_map_if(&mut self, test: impl FnOnce(&mut LightMap) -> bool) {
        if let Some(map) = self.light_map.take_if(test) {
            self.sheets.remove_image(map.picture);
        }
    }
}

fn cell_of(pixel: IVec2) -> IVec2 {
    pixel.div_euclid(IVec2::splat(CELL))
}
