//! Bodies on dirt. Each scene is played in all four gravities, and is described upright.

use bb_engine::prelude::*;

const SIDE: i32 = 640;
/// The top of the flat ground.
const LEVEL: i32 = 320;

struct Walk {
    world: World<()>,
    body: SpriteId,
    down: Dir,
}

fn turned(rect: Rect, quarters: i32) -> Rect {
    rect.moved(IVec2::splat(-SIDE / 2)).turned(quarters).moved(IVec2::splat(SIDE / 2))
}

/// A body of 10 x 14 px that stands at `x` = 100 on flat dirt, in each gravity.
fn walks() -> [Walk; 4] {
    Dir::ALL.map(|down| {
        let mut world = World::new((), TileMap::new(40, 40, 16), 0);
        world.terrain = Terrain::new(SIDE, SIDE);
        world.terrain.add(turned(Rect::new(0, LEVEL, SIDE, SIDE), down.quarters()));
        let rect = turned(Rect::new(100, LEVEL - 14, 10, 14), down.quarters());
        let body = world.spawn(Sprite::new("body", rect).with_gravity(down.into()), ());
        assert_eq!(world.fall(body).floor, Some(Obstacle::Terrain));
        Walk { world, body, down }
    })
}

impl Walk {
    fn add(&mut self, rect: Rect) {
        self.world.terrain.add(turned(rect, self.down.quarters()));
    }

    fn dig(&mut self, rect: Rect) {
        self.world.terrain.remove(turned(rect, self.down.quarters()));
    }

    fn crater(&mut self, x: i32, y: i32, radius: f32) {
        let centre = turned(Rect::new(x, y, 0, 0), self.down.quarters()).middle();
        self.world.terrain.remove(Circle { centre, radius });
    }

    fn rect(&self) -> Rect {
        turned(self.world[self.body].rect(), -self.down.quarters())
    }

    /// Walks to `x` with no check and with its feet always down. Returns its highest and lowest.
    fn stroll(&mut self, speed: f32, x: i32) -> (i32, i32) {
        let (start, mut feet) = (self.rect().x, (LEVEL, LEVEL));
        for _ in 0..((x - start) as f32 / speed).ceil() as i32 {
            let moved = self.world.walk(self.body, speed);
            assert!(!moved.hit_wall() && moved.floor.is_some(), "{speed} {:?}", self.rect());
            feet = (feet.0.min(self.rect().bottom()), feet.1.max(self.rect().bottom()));
        }
        assert!(self.rect().x >= x, "{speed} {:?}", self.rect());
        feet
    }

    fn press_on(&mut self) -> Moved {
        (0..200).map(|_| self.world.walk(self.body, 2.0)).fold(Moved::default(), |_, last| last)
    }
}

#[test]
fn a_hill_of_steps_is_crossed_at_full_speed_with_the_feet_down() {
    for (speed, rise) in [(0.5, 2), (1.0, 4), (1.5, 2), (3.0, 4), (7.0, 2), (7.0, 4)] {
        for mut walk in walks() {
            (1..=20).for_each(|n| {
                walk.add(Rect::new(150 + 2 * n, LEVEL - rise * n, 100 - 4 * n, rise))
            });
            assert_eq!(walk.stroll(speed, 300), (LEVEL - 20 * rise, LEVEL));
            assert_eq!(walk.rect().bottom(), LEVEL);
        }
    }
}

#[test]
fn a_shallow_crater_is_walked_through_and_a_deep_one_holds_the_body() {
    for speed in [1.0, 2.5, 6.0] {
        for mut walk in walks() {
            walk.crater(200, LEVEL - 24, 48.0);
            assert_eq!(walk.stroll(speed, 300), (LEVEL, LEVEL + 24));
            walk.crater(400, LEVEL, 48.0);
            assert_eq!(walk.press_on().wall, Some(Obstacle::Terrain));
            assert!(walk.rect().bottom() > LEVEL + 10 && walk.rect().x > 420, "{:?}", walk.rect());
        }
    }
}

#[test]
fn a_sloping_tunnel_with_little_headroom_is_followed_down_and_up() {
    for speed in [1.0, 2.0, 5.0] {
        for mut walk in walks() {
            walk.add(Rect::new(130, 0, 220, LEVEL));
            (0..=240).for_each(|n: i32| {
                walk.crater(120 + n, LEVEL - 12 + (120 - (n - 120).abs()) / 2, 12.0)
            });
            assert!(walk.stroll(speed, 380).1 > LEVEL + 50);
        }
    }
}

#[test]
fn three_cells_are_a_wall_and_so_is_any_step_for_a_body_that_follows_no_slopes() {
    for (height, follows_slopes) in [(6, true), (200, true), (2, false)] {
        for mut walk in walks() {
            walk.add(Rect::new(150, LEVEL - height, 50, height));
            walk.world[walk.body].follows_slopes = follows_slopes;
            assert_eq!(walk.press_on().wall, Some(Obstacle::Terrain));
            assert_eq!(walk.rect().max(), ivec2(150, LEVEL));
        }
    }
}

#[test]
fn a_body_that_falls_past_the_lip_of_a_cliff_is_not_lifted_onto_it() {
    for mut walk in walks() {
        walk.add(Rect::new(110, 200, 50, 120));
        walk.world.place(walk.body, turned(Rect::new(100, 188, 10, 14), walk.down.quarters()));
        walk.press_on();
        assert_eq!(walk.rect().max(), ivec2(110, LEVEL));
    }
}

#[test]
fn a_fast_body_flies_off_a_ledge_and_is_not_pulled_down_it() {
    for mut walk in walks() {
        walk.dig(Rect::new(102, LEVEL, 200, 8));
        assert_eq!(walk.world.walk(walk.body, 12.0).floor, None);
        assert_eq!(walk.rect().max(), ivec2(122, LEVEL));
    }
}

#[test]
fn worn_dirt_between_tiles_is_stepped_down_to_and_up_from() {
    for mut walk in walks() {
        for x in [160, 208] {
            let tile = turned(Rect::new(x, LEVEL, 16, 16), walk.down.quarters());
            walk.world.tiles.set(walk.world.tiles.cell_at(tile.min()), Tile::SOLID);
        }
        walk.dig(Rect::new(160, LEVEL, 64, 4));
        assert_eq!(walk.stroll(1.0, 260), (LEVEL, LEVEL + 4));
    }
}

#[test]
fn a_body_falls_when_the_dirt_under_it_is_dug_away() {
    for mut walk in walks() {
        assert!(walk.world.floor_ahead(walk.body, 0));
        walk.dig(Rect::new(110, LEVEL, 20, 30));
        assert!(!walk.world.floor_ahead(walk.body, 29) && walk.world.floor_ahead(walk.body, 30));
        assert!(!walk.world.drop_through(walk.body));
        walk.dig(Rect::new(100, LEVEL, 20, 30));
        assert!((0..30).any(|_| walk.world.fall(walk.body).landed.is_some()));
        assert_eq!(walk.rect().bottom(), LEVEL + 30);
    }
}

#[test]
fn dirt_that_is_heaped_after_bodies_have_begun_to_move_stops_them() {
    let mut world = World::new((), TileMap::new(100, 100, 16), 0);
    world.terrain = Terrain::new(1600, 1600);
    world.terrain.add(Rect::new(0, 1500, 20, 20));
    let stone = world.spawn(Sprite::new("stone", Rect::new(800, 100, 8, 8)), ());
    world.fall(stone);
    let mut earlier = world.clone();
    world.terrain.add(Rect::new(790, 200, 30, 2));
    for world in [&mut world, &mut earlier] {
        (0..60).for_each(|_| _ = world.fall(stone));
    }
    assert!(world[stone].rect().bottom() == 200 && earlier[stone].rect().y > 200);
}
