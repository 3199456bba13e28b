//! Taking a sprite along a path.

use glam::DVec2;

use crate::geom::{IVec2, Vec2};
use crate::limits::COORDINATE;
use crate::path::Follower;
use crate::world::{Game, SpriteId, Surface, World};

impl Follower {
    /// Moves a sprite one tick, with the [centre](crate::geom::Rect::centre) of its box on the path,
    /// and faces it the way it goes. Returns true if something held it back.
    ///
    /// It goes through [`World::travel`], so it has a true `vel`, carries and pushes, and passes
    /// through nothing. When it is held back it waits, except that on a path which loops or turns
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
        let Some(sprite) = world.get_mut(id) else { return false };
        let start = sprite.rect.centre();
        if pixel(self.exact_position()) != start {
            self.displace(within(start, self.exact_position()));
        }
        let mut ahead = self.clone();
        ahead.step(self.speed);
        let goal = pixel(ahead.exact_position());

        sprite.set_screen_vel((ahead.exact_position() - self.exact_position()).as_vec2());
        let vel = sprite.vel;
        sprite.face(vel.x);
        // The follower keeps the parts of pixels, so the sprite's remainder only rounds its move.
        sprite.remainder = sprite.down.to_local((goal - start).as_vec2()) - vel;
        let yields = sprite.surface != Surface::Solid;
        let moved = world.travel(id);
        // A step round a tight corner may fit only with its two axes in the other order.
        if let Some(sprite) = world.get(id).filter(|_| moved.hit_wall() && moved.pinched.is_none())
        {
            world.move_by(id, goal - sprite.rect.centre());
        }

        let Some(sprite) = world.get_mut(id) else { return false };
        let reached = sprite.rect.centre();
        sprite.remainder = Vec2::ZERO;
        if reached == goal {
            (sprite.vel, *self) = (vel, ahead);
            return false;
        }
        let gone = (reached - start).as_vec2();
        sprite.set_screen_vel(gone);
        let turned = (yields || moved.pinched.is_none()) && self.reverse();
        if !turned {
            self.step(gone.length().min(self.speed));
        }
        self.displace(within(reached, ahead.exact_position()));
        true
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
