//! Crowds that chase and keep apart, and shots that meet them.

use bb_engine::grid::FlowField;
use bb_engine::input::Replay;
use bb_engine::prelude::*;
use bb_engine::sync_test;
use proptest::prelude::*;

use crate::scene::*;

const MAZE: &str =
    "########## #..#.....# #..#.###.# #..#.#...# #....#.#.# ######.#.# #......#.# ##########";

fn rats() -> Swarm {
    Swarm::new("rat", 6, 6).chasing("target", 1.0)
}

fn pile(world: &mut World<Heard>, crowd: SwarmId, at: [f32; 2], count: usize) {
    world.swarms[crowd].extend(std::iter::repeat_n(shot(at, [0.0; 2]), count));
}

/// Each member's distance to the one nearest it, least first.
fn gaps(swarm: &Swarm) -> Vec<f32> {
    let all = Vec::from_iter(swarm.members());
    let gap = |one: &Member| {
        let others = all.iter().filter(|other| other.serial() != one.serial());
        others.map(|other| other.at.distance(one.at)).fold(f32::MAX, f32::min)
    };
    let mut gaps = Vec::from_iter(all.iter().map(gap));
    gaps.sort_by(f32::total_cmp);
    gaps
}

#[test]
fn a_chaser_of_any_size_up_to_a_tile_gets_through_a_maze_to_a_target_in_any_gravity() {
    for (side, gravity) in
        [(2, Gravity::Down), (6, Gravity::Up), (11, Gravity::Left), (15, Gravity::None)]
    {
        let (mut world, crowd) =
            scene(MAZE, Swarm::new("rat", side, side).on(SHOTS).chasing("target", 1.0));
        let hero = target(&mut world, Rect::new(17, 97, 4, 4));
        world.set_gravity(hero, gravity);
        pile(&mut world, crowd, [24.0, 24.0], 1);
        for _ in 0..500 {
            run(&mut world, 1);
            let swarm = &world.swarms[crowd];
            assert!(swarm.members().all(|rat| !world.is_solid(swarm.rect_of(&rat))));
        }
        assert!(!world.state.0.is_empty(), "{side} px ends at {:?}", motions(&world.swarms[crowd]));
    }
}

#[test]
fn a_chaser_goes_for_the_target_that_is_nearest_on_foot_and_sees_a_wall_opened() {
    let (mut world, crowd) = scene("..#...... ..####### .........", rats());
    let [_behind_the_wall, far] =
        [[52, 4], [132, 36]].map(|[x, y]| target(&mut world, Rect::new(x, y, 8, 8)));
    pile(&mut world, crowd, [24.0, 8.0], 1);
    let mut opened = world.clone();
    run(&mut world, 200);
    assert_eq!(world.swarms[crowd].members_in(world[far].rect()).count(), 1);
    run(&mut opened, 2);
    opened.tiles.set(Cell { col: 2, row: 0 }, Tile::EMPTY);
    run(&mut opened, 60);
    assert_eq!(opened.swarms[crowd].members_in(Rect::new(52, 4, 8, 8)).count(), 1);
}

#[test]
fn in_the_open_the_way_is_straight_and_past_the_range_there_is_no_distance() {
    let (tiles, mut field) = (TileMap::new(40, 40, 16), FlowField::default());
    let (goal, from) = (vec2(300.0, 310.0), vec2(130.0, 250.0));
    field.update(&tiles, [goal], 15);
    for from in [from, vec2(-900.0, 5.0)] {
        assert_eq!(field.direction(from), (goal - from).normalize_or_zero());
    }
    assert_eq!([vec2(140.0, 310.0), Vec2::ZERO].map(|at| field.distance(at)), [Some(10.0), None]);
    field.update(&tiles, [], 15);
    assert_eq!(field.direction(from), Vec2::ZERO);
}

#[test]
fn a_thousand_on_one_spot_spread_round_their_target_and_none_is_crushed() {
    let (mut world, crowd) = scene("", rats());
    target(&mut world, Rect::new(-4, -4, 8, 8));
    pile(&mut world, crowd, [0.0; 2], 1000);
    run(&mut world, 400);
    let swarm = &world.swarms[crowd];
    let (gaps, places) = (gaps(swarm), Vec::from_iter(swarm.members().map(|rat| rat.at)));
    assert!(gaps[10] > 3.0 && gaps[500] > 4.5, "{} and {}", gaps[10], gaps[500]);
    assert!(places.iter().all(|at| at.length() < 130.0));
    assert!(places.iter().sum::<Vec2>().length() < 1000.0 * 8.0, "the crowd has drifted");
}

#[test]
fn a_crowd_rolls_back_and_its_chase_is_in_the_hash() {
    let (mut world, crowd) = scene(MAZE, rats());
    world.spawn_with(Sprite::new("target", Rect::new(20, 100, 4, 4)), |me, world| {
        _ = world.move_by(me, IVec2::X);
    });
    pile(&mut world, crowd, [24.0, 24.0], 40);
    let mut slower = world.clone();
    slower.swarms[crowd].chase.as_mut().unwrap().speed = 0.5;
    assert_ne!(slower.state_hash(), world.state_hash());
    sync_test(world, &Replay::random(&[], Ticks(120), 1)).unwrap();
}

#[test]
fn wild_numbers_and_far_places_do_a_crowd_no_harm() {
    for wild in [f32::NAN, f32::INFINITY, -1e30, 0.0] {
        let (mut world, crowd) = scene(MAZE, rats());
        let chase = Chase {
            target: "target".into(),
            speed: wild,
            grip: wild,
            spacing: wild,
            range: u32::MAX,
        };
        world.swarms[crowd].chase = Some(chase);
        [-1, 1]
            .into_iter()
            .for_each(|way| _ = target(&mut world, Rect::new(way << 28, way << 28, 4, 4)));
        [[24.0; 2], [-4e6, 4e6]].into_iter().for_each(|at| pile(&mut world, crowd, at, 20));
        run(&mut world, 5);
        assert!(world.swarms[crowd].members().all(|rat| rat.at.is_finite() && rat.vel.is_finite()));
        assert_eq!(world.swarms[crowd].len(), 40);
    }
}

#[test]
fn a_fast_shot_meets_the_nearest_first_and_what_is_removed_meets_no_more() {
    let (mut world, bolts) = scene("", shots());
    let crowd = world.add_swarm(Swarm::new("rat", 6, 6));
    world.swarms[crowd]
        .extend([90, 30, 60, 300].map(|x| shot([x as f32, 0.0], [0.0; 2]).with_value(x)));
    world.swarms[bolts].extend([shot([0.0; 2], [100.0, 0.0]); 2]);
    run(&mut world, 1);
    let mut met = Vec::new();
    world.each_member_hit(bolts, crowd, |world, bolt, rat| {
        met.push((bolt.serial(), rat.value));
        world.swarms[crowd].spawn(shot([0.0; 2], [0.0; 2]).with_value(1));
        bolt.remove();
        rat.remove();
    });
    assert_eq!(met, [(0, 30), (1, 60)]);
    assert!(world.swarms[bolts].is_empty());
    assert_eq!(values(world.swarms[crowd].members()), [1, 1, 90, 300]);
    let ages =
        Vec::from_iter(world.swarms[crowd].members().map(|rat| (rat.serial() > 3, rat.age().0)));
    assert_eq!(ages, [(false, 1), (false, 1), (true, 0), (true, 0)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn members_meet_just_those_that_their_boxes_have_passed_over(
        vel in prop_oneof![Just([0, 0]), [-300..300, 0..1], [0..1, -300..300]],
        sizes in [1..20, 1..20, 1..20, 1..20],
        places in prop::collection::vec([-60.0..60.0_f32, -60.0..60.0_f32], 0..80),
    ) {
        let (mut world, a) = scene("", Swarm::new("a", sizes[0], sizes[1]));
        let b = world.add_swarm(Swarm::new("b", sizes[2], sizes[3]));
        for (&at, swarm) in places.iter().zip([a, b].into_iter().cycle()) {
            let vel = if swarm == a { IVec2::from(vel).as_vec2() } else { Vec2::ZERO };
            world.swarms[swarm].spawn(Member::new(Vec2::from(at).round(), vel));
        }
        run(&mut world, 1);
        let (mut expected, mut met) = (Vec::new(), Vec::new());
        for one in world.swarms[a].members() {
            let end = world.swarms[a].rect_of(&one);
            let others = world.swarms[b].members_in(end.union(end.moved(-IVec2::from(vel))));
            expected.extend(others.map(|other| (one.serial(), other.serial())));
        }
        world.each_member_hit(a, b, |_, one, other| met.push((one.serial(), other.serial())));
        met.sort_unstable();
        prop_assert_eq!(met, expected);
    }
}
