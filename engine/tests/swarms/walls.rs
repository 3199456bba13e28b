//! Members against tiles, dirt and solid sprites.

use bb_engine::prelude::*;

use crate::scene::*;

/// Steps until a wall is hit, and gives the member's box, the normal and the wall.
fn first_hit(world: &mut World<Heard>, id: SwarmId) -> Option<(Rect, Vec2, Obstacle)> {
    let hit = (0..100).find_map(|_| {
        run(world, 1);
        world.wall_hits(id).next()
    })?;
    Some((world.swarms[id].rect_of(&hit.member), hit.normal, hit.obstacle))
}

#[test]
fn at_a_wall_a_member_dies_bounces_slides_stops_or_passes() {
    let after = |at_wall| {
        let (mut world, id) = scene(".#", shots().at_wall(at_wall));
        world.swarms[id].spawn(shot([13.0, 4.0], [4.0, 1.0]));
        run(&mut world, 1);
        let hits: Vec<_> =
            world.wall_hits(id).map(|hit| (hit.member.at, hit.member.vel, hit.normal)).collect();
        let hit = (vec2(15.5, 4.5), vec2(4.0, 1.0), Vec2::NEG_X);
        assert_eq!(hits, Vec::from_iter((at_wall != AtWall::Pass).then_some(hit)));
        motions(&world.swarms[id])
    };
    assert_eq!(after(AtWall::Die), []);
    assert_eq!(after(AtWall::Bounce(0.5)), [([15.5, 5.0], [-2.0, 1.0])]);
    assert_eq!(after(AtWall::Bounce(0.0)), [([15.5, 5.0], [0.0, 1.0])]);
    assert_eq!(after(AtWall::Stop), [([15.5, 4.5], [0.0, 0.0])]);
    assert_eq!(after(AtWall::Pass), [([17.0, 5.0], [4.0, 1.0])]);
}

#[test]
fn no_speed_tunnels_through_one_tile_of_any_size_or_one_cell_of_dirt() {
    for size in [1, 5, 16, 24, 100] {
        for speed in [0.9, 3.0, 17.0, 333.0, 1e9] {
            let (mut world, id) = scene("", shots());
            world.tiles =
                TileMap::from_text("..#", size as u32, |c, _| Tile::from_char(c)).unwrap();
            world.swarms[id].spawn(shot([2.0 * size as f32 - 40.0, 0.0], [speed, 0.0]));
            let wall =
                (Rect::new(2 * size - 2, -1, 2, 2), Vec2::NEG_X, Obstacle::Tile(Shape::Solid));
            assert_eq!(first_hit(&mut world, id), Some(wall), "{size} px at {speed}");

            world.terrain = Terrain::new(1000, 1000);
            world.terrain.add(Rect::new(500, 500, 2, 2));
            world.swarms[id].spawn(shot([501.0, 540.0], [0.0, -speed]));
            assert_eq!(
                first_hit(&mut world, id),
                Some((Rect::new(500, 502, 2, 2), Vec2::Y, Obstacle::Terrain))
            );
        }
    }
}

#[test]
fn a_fast_diagonal_shot_keeps_to_its_line() {
    let (mut world, id) = scene("..#. .... #... ...#", shots());
    world.swarms[id].spawn(shot([2.0, 2.0], [100.0, 100.0]));
    let (rect, ..) = first_hit(&mut world, id).unwrap();
    assert!(rect.grown(1).overlaps(Rect::new(48, 48, 4, 4)), "{rect:?}");
}

#[test]
fn a_ledge_stops_only_what_comes_against_it_and_ladders_and_water_stop_nothing() {
    let hit = |rows, from: f32, speed| {
        let (mut world, id) = scene(rows, shots());
        world.swarms[id].spawn(shot([8.0, from], [0.0, speed]));
        first_hit(&mut world, id).map(|hit| hit.2)
    };
    assert_eq!(hit(". = .", 0.0, 3.0), Some(Obstacle::Tile(Shape::OneWay(Dir::Up))));
    assert_eq!([hit(". = .", 47.0, -3.0), hit(". H H ~", 0.0, 3.0)], [None, None]);
}

#[test]
fn each_slope_turns_a_shot_through_a_right_angle() {
    for quarters in 0..4 {
        let (mut world, id) = scene("... ... ...", shots().at_wall(AtWall::Bounce(1.0)));
        world.tiles.set(
            Cell { col: 1, row: 1 },
            Tile::of(Tile::from_char('/').unwrap().shape.turned(quarters)),
        );
        let [down, left] = [Dir::Down, Dir::Left].map(|dir| dir.turned(quarters).vec().as_vec2());
        world.swarms[id].spawn(Member::new(vec2(24.0, 24.0) - down * 20.0, down * 3.0));
        let (_, normal, _) = first_hit(&mut world, id).unwrap();
        assert!(normal.abs_diff_eq((left - down).normalize(), 1e-6));
        assert_eq!(first_hit(&mut world, id), None);
        assert_eq!(world.swarms[id].members().next().unwrap().vel, left * 3.0);
    }
}

#[test]
fn the_walls_round_a_map_reach_past_its_corners_and_its_other_edges_are_open() {
    let (mut world, id) = scene(".. ..", shots().at_wall(AtWall::Stop));
    world.tiles = world.tiles.clone().with_walls(&[Dir::Right]);
    world.swarms[id].extend([shot([8.0, -900.0], [5.0, 0.0]), shot([8.0, 8.0], [-5.0, 0.0])]);
    run(&mut world, 20);
    assert_eq!(
        motions(&world.swarms[id]),
        [([31.5, -899.5], [0.0, 0.0]), ([-92.0, 8.0], [-5.0, 0.0])]
    );
}

#[test]
fn a_shot_that_is_fired_inside_a_wall_dies_there() {
    let (mut world, id) = scene("#.", shots());
    world.swarms[id].spawn(shot([14.0, 8.0], [8.0, 0.0]));
    assert_eq!(
        first_hit(&mut world, id),
        Some((Rect::new(13, 7, 2, 2), Vec2::ZERO, Obstacle::Tile(Shape::Solid)))
    );
    assert!(world.swarms[id].is_empty());
}

#[test]
fn sparks_come_to_rest_on_a_floor() {
    let (mut world, id) =
        scene(". . #", shots().accelerating(vec2(0.0, 0.3)).at_wall(AtWall::Bounce(0.5)));
    world.swarms[id].extend((0..20).map(|n| shot([8.0, n as f32], [0.0, 0.0])));
    run(&mut world, 200);
    for _ in 0..50 {
        run(&mut world, 1);
        assert_eq!(world.swarms[id].members_in(ivec2(8, 31)).count(), 20);
    }
}

#[test]
fn a_sprite_that_blocks_their_layer_is_a_wall_as_its_surface_allows() {
    let hit = |surface, speed: f32| {
        let (mut world, id) = scene("", shots());
        let solid = Sprite::new("solid", Rect::new(-8, -2, 16, 4)).on(SOLIDS).with_surface(surface);
        let solid = world.spawn(solid, Listener);
        world.swarms[id].spawn(shot([0.0, -3.0 * speed], [0.0, speed]));
        let is_wall = first_hit(&mut world, id).is_some_and(|hit| hit.2 == Obstacle::Sprite(solid));
        assert_eq!(world.state.0.len(), usize::from(!is_wall), "one that gets into it touches it");
        is_wall
    };
    let ways =
        [Surface::Solid, Surface::Landing, Surface::Open].map(|it| [hit(it, 9.0), hit(it, -9.0)]);
    assert_eq!(ways, [[true, true], [true, false], [false, false]]);
}

#[test]
fn shots_can_dig_through_dirt_by_their_wall_hits() {
    let (mut world, id) = scene("", shots());
    world.terrain = Terrain::solid(40, 40);
    world.spawn_with(Sprite::unseen("drill"), move |_, world| {
        world.each_wall_hit(id, |world, hit| {
            _ = world.terrain.remove(Circle { centre: hit.member.at, radius: 5.0 })
        });
        world.swarms[id].spawn(shot([-10.0, 20.0], [6.0, 0.0]));
    });
    run(&mut world, 40);
    assert!(world.swarms[id].members().any(|member| member.at.x > 50.0));
    assert!(!world.is_solid(Rect::new(0, 19, 40, 2)) && world.is_solid(Rect::new(20, 5, 2, 2)));
}

#[test]
fn a_member_bounces_off_the_line_of_a_gentle_slope_and_squarely_off_its_end_or_a_half() {
    let high = Shape::Ramp(bb_engine::tiles::Ramp::TWO_TO_ONE[1]);
    let normal = |shape, at, vel| {
        let (mut world, id) = scene(".", shots().at_wall(AtWall::Bounce(1.0)));
        world.tiles.set(Cell::default(), Tile::of(shape));
        world.swarms[id].spawn(shot(at, vel));
        let (_, normal, obstacle) = first_hit(&mut world, id).unwrap();
        assert_eq!(obstacle, Obstacle::Tile(shape));
        normal
    };
    let slanted = vec2(-1.0, -2.0).normalize();
    assert!(normal(high, [8.0, -9.0], [0.0, 3.0]).abs_diff_eq(slanted, 1e-6));
    assert!(normal(high, [-9.0, 3.0], [3.0, 0.0]).abs_diff_eq(slanted, 1e-6));
    assert_eq!(normal(high, [-9.0, 12.0], [3.0, 0.0]), Vec2::NEG_X);
    assert_eq!(normal(Shape::Half(Dir::Down), [8.0, -9.0], [0.0, 3.0]), Vec2::NEG_Y);
}
