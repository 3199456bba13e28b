//! Drawing a world's sprites by their looks.

use std::f32::consts::FRAC_PI_2;

use super::{Depth, DrawList, Pose};
use crate::geom::{Dir, IVec2};
use crate::limits::IMAGE_SIDE;
use crate::swarm::Swarms;
use crate::world::{Facing, Game, Obstacle, Space, Sprite, SpriteId, Styled, World};

/// A game's last word on a pose may scale it this many times, and move it by this many pixels.
const MOST_SCALE: i32 = 4;
const MOST_SHIFT: i32 = 128;

type Adjust<'f> = &'f mut dyn FnMut(SpriteId, Pose<'_>) -> Pose<'_>;

impl DrawList {
    /// Draws each visible sprite of a world as its [`Look`](crate::Look) says: turned with its
    /// gravity, mirrored by its facing, bent by its distortion, and in its [`Style`](crate::Style).
    /// Then it draws each visible swarm.
    ///
    /// A picture is drawn while any of it is in view, however far away its sprite's box is.
    pub fn sprites<G: Game>(&mut self, world: &World<G>) {
        self.motion.watch(world.space(), world.tick());
        self.actors(world.space(), &world.swarms, None);
    }

    /// As [`Self::sprites`], with a last word on each pose, as for a squash or a flash.
    ///
    /// `adjust` is asked about each sprite that it could bring into view by scaling the picture up
    /// to four times, turning it, and moving it by up to 128 px.
    pub fn sprites_with<G: Game>(
        &mut self,
        world: &World<G>,
        mut adjust: impl FnMut(SpriteId, Pose<'_>) -> Pose<'_>,
    ) {
        self.motion.watch(world.space(), world.tick());
        self.actors(world.space(), &world.swarms, Some(&mut adjust));
    }

    /// The index knows only boxes, and a look can change at any time, so every sprite is looked at.
    fn actors(&mut self, space: Space<'_>, swarms: &Swarms, mut adjust: Option<Adjust<'_>>) {
        let (scale, shift) = if adjust.is_some() { (MOST_SCALE, MOST_SHIFT) } else { (1, 0) };
        let (view, mut near) = (self.view().grown(shift), std::mem::take(&mut self.near));
        space.gather(&mut near, |id, sprite| {
            sprite.look.visible && {
                let radius = bent(space, id, sprite, self.sheets.radius(sprite.look.sheet));
                let radius = self.style(space, id, sprite).map_or(radius, |it| scaled(it, radius));
                let rect = sprite.rect().moved(self.motion.offset(id));
                rect.grown(radius * scale + drift(space, sprite)).overlaps(view)
            }
        });
        for &id in &near {
            match &mut adjust {
                Some(adjust) => self.actor(space, id, |pose| adjust(id, pose)),
                None => self.actor(space, id, |pose| pose),
            }
        }
        self.near = near;
        for (_, swarm) in swarms.iter().filter(|(_, swarm)| swarm.visible) {
            self.swarm(swarm);
        }
    }

    /// Draws one sprite, with a last word on its pose.
    #[inline]
    pub(super) fn actor(
        &mut self,
        space: Space<'_>,
        id: SpriteId,
        adjust: impl FnOnce(Pose<'_>) -> Pose<'_>,
    ) {
        let sprite = &space[id];
        let (look, rect, down) = (sprite.look, sprite.rect(), sprite.down());
        let animation = self.sheets.animation_named(look.sheet, look.animation);
        let picture = self.sheets.play(animation, look.age);
        let body = rect.moved(sink(space, id) + self.lag_offset(id));
        let mut pose = Pose::standing(picture, body, down).mirrored(sprite.facing == Facing::Left);
        let (style, mut radians) = (self.style(space, id, sprite), sprite.tilt() * FRAC_PI_2);
        if let Some(style) = style {
            pose = pose.scaled(style.scale).tinted(style.tint);
            radians += style.rotation;
        }
        if radians != 0.0 {
            pose = pose.rotated(radians, body.middle() - pose.at().as_vec2());
        }
        let distortion = space.distortion(id, sprite);
        let shift =
            |above| distortion.map_or(0, |bend| bend.offset(above, height(sprite), look.age));
        let pose = if distortion.is_some() { pose.swayed(&shift) } else { pose };
        let (pose, mut pen) = (adjust(pose), self.world(Depth(look.depth)));
        pen.sprite(pose);
        if let Some(flash) = style.and_then(|style| pose.flash(style.flash)) {
            pen.sprite(flash);
        }
    }

    #[inline]
    fn style(&self, space: Space<'_>, id: SpriteId, sprite: &Sprite) -> Option<Styled> {
        space.style(id, sprite, self.motion.now, self.motion.lag)
    }
}

/// What a sprite's style can make of its picture's radius.
fn scaled(style: Styled, radius: i32) -> i32 {
    let radius = radius as f32 * style.scale.abs().max_element();
    (radius as i32).min(16 * IMAGE_SIDE as i32) + 1
}

fn height(sprite: &Sprite) -> i32 {
    sprite.rect().turned(sprite.down().quarters()).h
}

/// What a sprite's distortion can make of its picture's radius.
#[inline]
fn bent(space: Space<'_>, id: SpriteId, sprite: &Sprite, radius: i32) -> i32 {
    let Some(bend) = space.distortion(id, sprite) else { return radius };
    radius + bend.greatest_offset(radius, height(sprite)).min(IMAGE_SIDE as i32)
}

/// How far outside its box a sprite's anchor can be, once it has [sunk](sink) and tilted.
#[inline]
fn drift(space: Space<'_>, sprite: &Sprite) -> i32 {
    let half = |sprite: &Sprite| sprite.rect().size().max_element() / 2 + 2;
    let carrier = sprite.carrier().and_then(|carrier| space.get(carrier));
    half(sprite) + half(carrier.unwrap_or(sprite))
}

/// On a slope a box stands on its corner, so its picture is let down until its middle meets the ground.
/// A rider's goes down with its carrier's.
fn sink(space: Space<'_>, id: SpriteId) -> IVec2 {
    let id = space[id].carrier().filter(|&carrier| space.get(carrier).is_some()).unwrap_or(id);
    let sprite = &space[id];
    let incline =
        |obstacle| if let Obstacle::Tile(shape) = obstacle { shape.incline() } else { None };
    let is_slope = |obstacle| obstacle == Obstacle::Terrain || incline(obstacle).is_some();
    let Some(ground) = sprite.ground() else { return IVec2::ZERO };
    let half = sprite.rect().turned(sprite.down().quarters()).w / 2;
    let [left, right] = [Dir::Left, Dir::Right].map(|side| sprite.to_screen(side));
    let middle = sprite.rect().edge(left, half + 1).edge(right, 2);
    let drop = incline(ground).map_or(1, |ramp| ramp.drop(sprite.down()));
    let below = space.hit_from(id, middle, sprite.down(), half * drop + 1);
    let hit = below.filter(|hit| is_slope(ground) || is_slope(hit.obstacle));
    sprite.down().vec() * hit.map_or(0, |hit| hit.distance)
}
