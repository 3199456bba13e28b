//! Drawing a world's sprites by their looks.

use std::f32::consts::FRAC_PI_2;

use super::{Depth, DrawList, Pose};
use crate::geom::{Dir, IVec2};
use crate::tiles::Shape;
use crate::world::{Facing, Game, Obstacle, SpriteId, World};

/// A picture may reach this many pixels past its sprite's box. A sprite further than this from the
/// view is passed over before its sheet is so much as looked up.
const OVERHANG: i32 = 128;

impl DrawList {
    /// Draws each visible sprite of a world as its [`Look`](crate::Look) says: turned with its
    /// gravity, mirrored by its facing, and bent by its distortion. Then it draws each visible swarm.
    pub fn sprites<G: Game>(&mut self, world: &World<G>) {
        self.sprites_with(world, |_, pose| pose);
    }

    /// As [`Self::sprites`], with a last word on each pose, as for a squash or a flash.
    pub fn sprites_with<G: Game>(
        &mut self,
        world: &World<G>,
        mut adjust: impl FnMut(SpriteId, Pose<'_>) -> Pose<'_>,
    ) {
        let near = self.view().grown(OVERHANG);
        for (id, sprite) in world.sprites() {
            if sprite.look.visible && sprite.rect().overlaps(near) {
                self.actor(world, id, |pose| adjust(id, pose));
            }
        }
        for (_, swarm) in world.swarms.iter().filter(|(_, swarm)| swarm.visible) {
            self.swarm(swarm);
        }
    }

    /// Draws one sprite, with a last word on its pose.
    #[inline]
    pub(super) fn actor<G: Game>(
        &mut self,
        world: &World<G>,
        id: SpriteId,
        adjust: impl FnOnce(Pose<'_>) -> Pose<'_>,
    ) {
        let sprite = &world[id];
        let (look, rect, down) = (sprite.look, sprite.rect(), sprite.down());
        let picture = self.sheets.picture(&look.sheet, &look.animation, look.age);
        let body = rect.moved(sink(world, id));
        let mut pose = Pose::standing(picture, body, down).mirrored(sprite.facing == Facing::Left);
        if sprite.tilt() != 0.0 {
            pose = pose.rotated(sprite.tilt() * FRAC_PI_2, body.middle() - pose.at().as_vec2());
        }
        let (distortion, height) = (world.distortion(id), rect.turned(down.quarters()).h);
        let shift = |above| distortion.map_or(0, |bend| bend.offset(above, height, look.age));
        let pose = if distortion.is_some() { pose.swayed(&shift) } else { pose };
        self.world(Depth(look.depth)).sprite(adjust(pose));
    }
}

/// On a slope a box stands on its corner, so its picture is let down until its middle meets the ground.
/// A rider's goes down with its carrier's.
fn sink<G: Game>(world: &World<G>, id: SpriteId) -> IVec2 {
    let id = world[id].carrier().filter(|&carrier| world.is_alive(carrier)).unwrap_or(id);
    let sprite = &world[id];
    let is_slope =
        |obstacle| matches!(obstacle, Obstacle::Tile(Shape::Slope(_)) | Obstacle::Terrain);
    let Some(ground) = sprite.ground() else { return IVec2::ZERO };
    let half = sprite.rect().turned(sprite.down().quarters()).w / 2;
    let [left, right] = [Dir::Left, Dir::Right].map(|side| sprite.to_screen(side));
    let middle = sprite.rect().edge(left, half + 1).edge(right, 2);
    let below = world.probe_from(id, middle, sprite.down(), half + 1);
    let hit = below.filter(|hit| is_slope(ground) || is_slope(hit.obstacle));
    sprite.down().vec() * hit.map_or(0, |hit| hit.distance)
}
