//! The one sprite that a controller moves, in a world of any game.

use crate::geom::{Dir, IVec2, Rect, Vec2};
use crate::tiles::TileMap;
use crate::world::{Game, Hit, Moved, Obstacle, Sprite, SpriteId, World};

/// The world's calls for one sprite. The controller is written against this, so it is compiled once,
/// and not again in each game's crate.
pub(super) trait Body {
    fn sprite(&self) -> &Sprite;
    fn sprite_mut(&mut self) -> &mut Sprite;
    fn tiles(&self) -> &TileMap;
    fn in_water(&self) -> bool;
    fn carrier_vel(&self) -> Vec2;
    fn probe_from(&self, rect: Rect, dir: Dir, reach: i32) -> Option<Hit>;
    fn launch(&mut self, speed: f32);
    fn drop_through(&mut self) -> bool;
    fn move_by(&mut self, by: IVec2);
    fn fall(&mut self) -> Moved;
    fn travel(&mut self) -> Moved;
}

/// Runs `go` on a living sprite. Hooks that its moves set off wait until that has returned, as they do
/// within a hook, so none can take the sprite away half way through a tick.
pub(super) fn with_body<G: Game, T: Default>(
    id: SpriteId,
    world: &mut World<G>,
    go: impl FnOnce(&mut dyn Body) -> T,
) -> T {
    if world.is_alive(id) { world.undisturbed(|world| go(&mut (id, world))) } else { T::default() }
}

impl<G: Game> Body for (SpriteId, &mut World<G>) {
    fn sprite(&self) -> &Sprite {
        &self.1[self.0]
    }

    fn sprite_mut(&mut self) -> &mut Sprite {
        &mut self.1[self.0]
    }

    fn tiles(&self) -> &TileMap {
        &self.1.tiles
    }

    fn in_water(&self) -> bool {
        self.1.in_water(self.0)
    }

    fn carrier_vel(&self) -> Vec2 {
        self.1.carrier_vel(self.0)
    }

    fn probe_from(&self, rect: Rect, dir: Dir, reach: i32) -> Option<Hit> {
        self.1.probe_from(self.0, rect, dir, reach)
    }

    fn launch(&mut self, speed: f32) {
        self.1.launch(self.0, speed);
    }

    fn drop_through(&mut self) -> bool {
        self.1.drop_through(self.0)
    }

    fn move_by(&mut self, by: IVec2) {
        self.1.move_by(self.0, by);
    }

    fn fall(&mut self) -> Moved {
        self.1.fall(self.0)
    }

    fn travel(&mut self) -> Moved {
        self.1.travel(self.0)
    }
}

/// Directions here are in the sprite's own frame.
impl dyn Body + '_ {
    /// The first thing within `reach` pixels along `dir`.
    pub(crate) fn probe(&self, dir: Dir, reach: i32) -> Option<Hit> {
        self.probe_from(self.sprite().rect(), self.sprite().to_screen(dir), reach)
    }

    /// Corner correction. If a move along `vel`, which lies on one axis, would only just catch a corner,
    /// this goes up to `pace` pixels of the way round it. The way round is at most `nudge` pixels.
    pub(crate) fn slip_round_corner(&mut self, vel: Vec2, nudge: u8, pace: i32) {
        let is_along = |dir: &Dir| dir.vec().as_vec2() == vel.normalize_or_zero().round();
        let Some(dir) = Dir::ALL.into_iter().find(is_along) else { return };
        let Some(hit) = self.probe(dir, (vel.length().ceil() as i32).max(1)) else { return };
        // Slopes and dirt have no corners, and a move goes along them by itself.
        let is_slope = matches!(hit.obstacle, Obstacle::Tile(shape) if shape.is_slope());
        if is_slope || hit.obstacle == Obstacle::Terrain {
            return;
        }
        let (sprite, facing) = (self.sprite(), self.sprite().facing.dir());
        let first = if dir.is_horizontal() { Dir::Up } else { facing };
        let mut ways = (1..=nudge.into()).flat_map(|by| [(first, by), (first.opposite(), by)]);
        let way = ways.find(|&(side, by)| {
            let aside = sprite.rect().moved(sprite.to_screen(side).vec() * by);
            self.probe(side, by).is_none()
                && self.probe_from(aside, sprite.to_screen(dir), hit.distance + 1).is_none()
        });
        if let Some((side, by)) = way {
            self.move_by(sprite.to_screen(side).vec() * by.min(pace));
        }
    }
}
