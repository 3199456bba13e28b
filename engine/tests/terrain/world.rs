//! The world's questions and rules, with dirt in it.

use bb_engine::Hit;
use bb_engine::prelude::*;

/// A tile at `x` = 0 to 16, and dirt from `x` = 60.
fn between_tile_and_dirt() -> World<()> {
    let tiles = TileMap::from_text("#\n#", 16, |c, _| Tile::from_char(c)).unwrap();
    let mut world = World::new((), tiles, 0);
    world.terrain = Terrain::new(100, 32);
    world.terrain.add(Rect::new(60, 0, 40, 32));
    world
}

#[test]
fn scans_and_rays_stop_at_tiles_and_dirt_alike() {
    let world = between_tile_and_dirt();
    let at = |x| Rect::new(x, 4, 10, 10);
    assert_eq!([15, 16, 50, 51].map(|x| world.is_solid(at(x))), [true, false, false, true]);
    let tile = Hit { distance: 4, obstacle: Obstacle::Tile(Shape::Solid) };
    let dirt = Hit { distance: 5, obstacle: Obstacle::Terrain };
    assert_eq!(world.nearest_wall(at(20), Dir::Down, 99), Some((Dir::Left, tile)));
    assert_eq!(world.nearest_wall(at(45), Dir::Down, 99), Some((Dir::Right, dirt)));
    assert_eq!(world.first_solid(at(45), Dir::Right, 5), None);

    let stop = |from, to| {
        let ray = Ray { from: vec2(from, 9.0), to: vec2(to, 9.0) };
        world.cast(ray, Layers::ALL, |_| true).map(|hit| hit.at.x)
    };
    assert_eq!(
        [stop(28.0, 156.0), stop(-28.0, 100.0), stop(128.0, 0.0)],
        [60.0, 0.0, 100.0].map(Some)
    );
}

#[test]
fn a_solid_crushes_a_body_against_dirt() {
    let mut world = between_tile_and_dirt();
    world.matrix.block(Layer::new(0), Layer::new(1));
    let body = world.spawn(Sprite::new("body", Rect::new(40, 10, 10, 10)), ());
    let ram = world.spawn(Sprite::new("ram", Rect::new(20, 0, 10, 32)).on(Layer::new(1)), ());
    assert!(world.move_by(ram, ivec2(20, 0)) && world[body].rect().right() == 60);
    assert!(!world.move_by(ram, ivec2(1, 0)) && !world.is_alive(body));
}

#[test]
fn a_box_turns_with_gravity_only_once_there_is_room_in_the_dirt() {
    let mut world = World::new((), TileMap::default(), 0);
    world.terrain = Terrain::solid(100, 100);
    let shaft = Rect::new(40, 40, 8, 20);
    world.terrain.remove(shaft);
    let body = world.spawn(Sprite::new("body", shaft), ());
    world.set_gravity(body, Gravity::Left);
    assert!(world[body].rect() == shaft && !world.fits(body, shaft.grown(1)));
    world.terrain.remove(shaft.grown(10));
    world.fall(body);
    assert_eq!(world[body].rect().size(), ivec2(20, 8));
}

#[test]
fn added_dirt_spares_bodies_but_not_ghosts_and_digs_nothing_out() {
    let mut world = between_tile_and_dirt();
    let [body, ghost, _buried] =
        [21, 41, 71].map(|x| world.spawn(Sprite::new("thing", Rect::new(x, 11, 6, 6)), ()));
    world[ghost].ghost = true;
    let before = world.state_hash();
    world.add_terrain(world.terrain.bounds());
    let mut expected = Terrain::solid(100, 32);
    expected.remove(world[body].rect());
    assert_eq!(world.terrain, expected);
    assert_ne!(world.state_hash(), before);
}
