//! Taking a sprite along a path.

use glam::DVec2;

use crate::geom::{Dir, IVec2, Vec2};
use crate::limits::COORDINATE;
use crate::path::Follower;
use crate::world::space::SpaceMut;
use crate::world::{Game, SpriteId, Surface, World};

/// How far a sprite may leave its path to get past a wall or a corner, in pixels.
const GRAZE: i32 = 4;

impl Follower {
    /// Moves a sprite one tick, with the [centre](crate::geom::Rect::centre) of its box on the path,
    /// and faces it the way it goes. Returns true if something held it back.
    ///
    /// It goes through [`World::travel`], so it has a true `vel`, carries and pushes, and passes
    /// through nothing but one-way tiles and other ledges. It slides past a wall or corner that its path only grazes.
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
        world.is_alive(id) && world.in_space(|space| space.follow(id, self))
    }

    fn lead(&mut self, id: SpriteId, space: &mut SpaceMut<'_>) -> bool {
        let sprite = &space[id];
        let (start, yields) = (sprite.rect.centre(), sprite.surface != Surface::Solid);
        if pixel(self.exact_position()) + self.lean != start {
            self.lean = IVec2::ZERO;
            self.displace(within(start, self.exact_position()));
        }
        let mut ahead = self.clone();
        ahead.step(self.speed);
        let vel = (ahead.exact_position() - self.exact_position()).as_vec2();
        let stride = self.speed.max(0.0).ceil() as i32;
        let by = match space.steer(id, pixel(ahead.exact_position()) - start, vel, stride) {
            Steer::Onward(by) => by,
            Steer::Aside(by) => {
                let pinches = space.head_for(id, start + by, by.as_vec2());
                self.lean += space[id].rect.centre() - start;
                return pinches;
            }
        };

        let pinches = space.head_for(id, start + by, vel);
        let sprite = &mut space[id];
        let reached = sprite.rect.centre();
        if reached == start + by {
            ahead.lean = reached - pixel(ahead.exact_position());
            sprite.set_screen_vel(vel);
            *self = ahead;
            return false;
        }

        let gone = (reached - start).as_vec2();
        sprite.set_screen_vel(gone);
        if (yields || !pinches) && self.can_reverse() {
            self.reverse();
            self.displace(within(reached - self.lean, self.exact_position()));
        } else {
            self.step(gone.length().min(self.speed));
            self.displace(within(reached - self.lean, ahead.exact_position()));
        }
        true
    }
}

/// A tick's move, in pixels on the screen.
enum Steer {
    /// It keeps up with the follower.
    Onward(IVec2),
    /// It edges round a corner, and the follower waits for it.
    Aside(IVec2),
}

impl SpaceMut<'_> {
    fn follow(&mut self, id: SpriteId, follower: &mut Follower) -> bool {
        self.on_rails(id, true, |space| follower.lead(id, space))
    }

    /// Makes the `wanted` move at most `stride` along each axis, and takes it to the nearest free lane
    /// within [`GRAZE`] of the path. With none free, it runs into what is there.
    fn steer(&self, id: SpriteId, wanted: IVec2, vel: Vec2, stride: i32) -> Steer {
        let limit = |pixels: i32| pixels.clamp(-stride, stride);
        let straight = Steer::Onward(wanted.to_array().map(limit).into());
        if vel == Vec2::ZERO {
            return straight;
        }
        let pace = |dir: &Dir| dir.vec().as_vec2().dot(vel);
        let forward =
            Dir::ALL.into_iter().max_by(|a, b| pace(a).total_cmp(&pace(b))).unwrap_or_default();
        let (side, rect) = (forward.turned(1), self[id].rect);
        let run = wanted.dot(forward.vec()).clamp(0, stride);
        let is_free =
            |rect, dir, pixels| !self.view().probe_from(id, rect, dir, pixels).met.is_some();
        let is_lane = |aside: i32| {
            is_free(rect, if aside < 0 { side.opposite() } else { side }, aside.abs())
                && is_free(rect.moved(side.vec() * aside), forward, run)
        };
        let leans = (0..=GRAZE).flat_map(|lean| [lean, -lean]);
        match leans
            .map(|lean| wanted.dot(side.vec()) + lean)
            .find(|&aside| is_lane(aside))
            .map(limit)
        {
            Some(aside) if is_lane(aside) => {
                Steer::Onward(forward.vec() * run + side.vec() * aside)
            }
            Some(aside) => Steer::Aside(side.vec() * aside),
            None => straight,
        }
    }

    /// Travels at `vel`, rounded so that the centre ends on `goal`. Returns whether it pinched a body.
    fn head_for(&mut self, id: SpriteId, goal: IVec2, vel: Vec2) -> bool {
        let sprite = &mut self[id];
        sprite.set_screen_vel(vel);
        sprite.face(sprite.vel.x);
        // The follower keeps the parts of pixels, so the sprite's remainder only rounds its move.
        sprite.remainder = sprite.down.to_local((goal - sprite.rect.centre()).as_vec2() - vel);
        let moved = self.travel(id, false);
        let sprite = &mut self[id];
        sprite.remainder = Vec2::ZERO;
        // A step round a tight corner may fit only with its two axes in the other order.
        if moved.wall.is_some() && moved.pinched.is_none() {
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
