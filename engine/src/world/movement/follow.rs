//! Taking a sprite along a path.

use glam::DVec2;

use crate::geom::{IVec2, Vec2};
use crate::limits::COORDINATE;
use crate::path::Follower;
use crate::world::{Game, SpriteId, Surface, World};

/// How far a path may run into a wall at its side, in pixels, and the sprite still slide along.
const GRAZE: i32 = 4;

impl Follower {
    /// Moves a sprite one tick, with the [centre](crate::geom::Rect::centre) of its box on the path,
    /// and faces it the way it goes. Returns true if something held it back.
    ///
    /// It goes through [`World::travel`], so it has a true `vel`, carries and pushes, and passes
    /// through nothing. It slides along a wall that its path only grazes.
    ///
    /// When it is held back it waits, except that on a path which loops or turns
    /// back it turns where a [`Bounce`](crate::Bounce) would. A sprite that is off the path, because it
    /// began there or was pushed, heads at its usual speed for the place that it had reached.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let lift = world.spawn(Sprite::new("lift", Rect::new(0, 0, 16, 4)), ());
    /// let path = Path::new([vec2(8.0, 2.0), vec2(18.0, 2.0), vec2(18.0, 50.0)], PathEnd::Stop);
    /// let mut run = Follower::new(path, world[lift].rect().middle(), 4.0);
    /// for _ in 0..4 {
    ///     run.advance(lift, &mut world);
    /// }
    /// assert_eq!((world[lift].rect().min(), world[lift].vel), (ivec2(10, 6), vec2(0.0, 4.0)));
    /// ```
    pub fn advance<G: Game>(&mut self, id: SpriteId, world: &mut World<G>) -> bool {
        let Some(sprite) = world.get(id) else { return false };
        let (start, yields) = (sprite.rect.centre(), sprite.surface != Surface::Solid);
        if pixel(self.exact_position()) + self.lean != start {
            self.lean = IVec2::ZERO;
            self.displace(within(start, self.exact_position()));
        }
        let mut ahead = self.clone();
        ahead.step(self.speed);
        let vel = (ahead.exact_position() - self.exact_position()).as_vec2();
        let stride = IVec2::splat(self.speed.max(0.0).ceil() as i32);
        let goal = start + (pixel(ahead.exact_position()) - start).clamp(-stride, stride);

        let pinches = world.head_for(id, goal, vel);
        let Some(sprite) = world.get_mut(id) else { return false };
        let reached = sprite.rect.centre();
        let stopped = reached.cmpne(goal);
        ahead.lean = reached - pixel(ahead.exact_position());
        let sidelong = vel.abs().cmple(Vec2::new(vel.y, vel.x).abs());
        let slight = ahead.lean.abs().cmple(self.lean.abs().max(IVec2::splat(GRAZE)));
        if !stopped.any() || (!pinches && (!stopped | (sidelong & slight)).all()) {
            sprite.set_screen_vel(Vec2::select(stopped, Vec2::ZERO, vel));
            *self = ahead;
            return false;
        }

        let gone = (reached - start).as_vec2();
        sprite.set_screen_vel(gone);
        let turns = (yields || !pinches) && self.can_reverse();
        self.step(gone.length().min(self.speed));
        if turns {
            self.reverse();
            self.lean = reached - pixel(self.exact_position());
        } else {
            self.displace(within(reached - self.lean, ahead.exact_position()));
        }
        true
    }
}

impl<G: Game> World<G> {
    /// Travels at `vel`, rounded so that the centre ends on `goal`. Returns whether it pinched a body.
    fn head_for(&mut self, id: SpriteId, goal: IVec2, vel: Vec2) -> bool {
        let sprite = &mut self[id];
        sprite.set_screen_vel(vel);
        sprite.face(sprite.vel.x);
        // The follower keeps the parts of pixels, so the sprite's remainder only rounds its move.
        sprite.remainder = sprite.down.to_local((goal - sprite.rect.centre()).as_vec2() - vel);
        let moved = self.travel(id);
        let Some(sprite) = self.get_mut(id) else { return false };
        sprite.remainder = Vec2::ZERO;
        // A step round a tight corner may fit only with its two axes in the other order.
        if moved.hit_wall() && moved.pinched.is_none() {
            let rest = goal - sprite.rect.centre();
            self.move_by(id, rest);
        }
        moved.pinched.is_some()
    }
}

/// The nearest pixel. Halves go up and left, as the centre of a box of odd size does.
fn pixel(position: DVec2) -> IVec2 {
    let limit = IVec2::splat(COORDINATE);
    (position - 0.5).ceil().as_ivec2().clamp(-limit, limit)
}

/// `position`, brought to `centre` along each axis on which it lies in another pixel.
fn within(centre: IVec2, position: DVec2) -> DVec2 {
    DVec2::select(pixel(position).cmpeq(centre), position, centre.as_dvec2())
}
