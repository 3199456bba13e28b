//! Members with nothing in their way.

use bb_engine::prelude::*;

use crate::scene::*;

#[test]
fn a_member_loses_its_drag_gains_the_acceleration_and_then_moves() {
    let (mut world, id) = scene("", shots().accelerating(vec2(0.0, 1.0)).with_drag(0.5));
    world.swarms[id].spawn(shot([-10.0, 0.0], [8.0, 0.0]));
    run(&mut world, 2);
    assert_eq!(motions(&world.swarms[id]), [([-4.0, 2.5], [2.0, 1.5])]);
    assert_eq!(world.swarms[id].rect_of(&shot([-4.0, -2.5], [0.0; 2])), Rect::new(-5, -4, 2, 2));
}

#[test]
fn each_member_lives_for_its_own_time_and_keeps_its_value_age_and_serial_number() {
    let (mut world, id) = scene("", shots());
    run(&mut world, 7);
    let member = |n: u32| shot([n as f32, 0.0], [0.0, 1.0]).with_value(n);
    world.swarms[id].spawn(member(0));
    world.swarms[id].extend((1..150).map(|n| member(n).lasting(Ticks(n))));
    for tick in 1..160 {
        run(&mut world, 1);
        assert_eq!(
            values(world.swarms[id].members()),
            [0].into_iter().chain(tick + 1..150).collect::<Vec<_>>()
        );
        for member in world.swarms[id].members() {
            let n = member.value;
            assert_eq!(
                (member.at, member.age(), member.serial()),
                (vec2(n as f32, tick as f32), Ticks(tick), n)
            );
            assert_eq!(member.life, (n > 0).then(|| Ticks(n - tick)));
        }
    }
}

#[test]
fn a_member_is_removed_in_the_tick_its_box_leaves_the_bounds() {
    for dir in Dir::ALL {
        let (mut world, id) =
            scene("", shots().within(Rect::default().grown(100)).at_wall(AtWall::Pass));
        world.swarms[id].spawn(Member::new(Vec2::ZERO, dir.vec().as_vec2()));
        run(&mut world, 100);
        assert_eq!(world.swarms[id].len(), 1);
        run(&mut world, 1);
        assert_eq!((world.swarms[id].len(), world.wall_hits(id).len()), (0, 0));
    }
}

#[test]
fn those_in_a_box_or_a_circle_are_found_and_removed() {
    let mut swarm = shots();
    swarm.extend((0..100).map(|n| shot([n as f32 * 10.0, 0.0], [0.0; 2]).with_value(n)));
    assert_eq!(values(swarm.members_in(Rect::new(11, -5, 29, 10))), [2, 3, 4]);
    assert_eq!(values(swarm.members_in(ivec2(0, 0))), [0]);
    assert_eq!(swarm.remove_in(Circle { centre: vec2(970.0, 15.0), radius: 20.0 }), 3);
    assert_eq!(swarm.remove_in(Rect::new(-50, -50, 985, 100)), 94);
    assert_eq!(values(swarm.members()), [94, 95, 99]);
    assert!(swarm.members().all(|member| member.at.x == member.value as f32 * 10.0));
}

#[test]
fn a_closure_steers_members_by_the_world_and_can_remove_them() {
    let (mut world, id) = scene("", shots());
    let prey = target(&mut world, Rect::new(96, -4, 8, 8));
    world.swarms[id]
        .extend((0..3).map(|n| shot([100.0, 50.0 * (n as f32 - 1.5)], [1.0, 0.0]).with_value(n)));
    world.steer_swarm(id, |member, world| {
        member.vel = (world[prey].rect().middle() - member.at).normalize() * 2.0;
        member.life = (member.value == 1).then_some(Ticks::ZERO);
    });
    assert_eq!(
        motions(&world.swarms[id]),
        [([100.0, -75.0], [0.0, 2.0]), ([100.0, 25.0], [0.0, -2.0])]
    );
    run(&mut world, 40);
    assert_eq!(world.state.0.iter().map(|hit| hit.2.value).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn bad_numbers_never_panic_and_never_stay() {
    let bad = [f32::NAN, f32::INFINITY, f32::MIN, 4e6, -1e9, 1e-40, -3.0, 20.0];
    let extremes = [i32::MIN, i32::MAX, 0, -1, 3];
    for (nth, (a, b)) in bad.into_iter().flat_map(|a| bad.map(|b| (a, b))).enumerate() {
        let (m, n) = (extremes[nth % 5], extremes[nth / 5 % 5]);
        let swarm = Swarm::new("bad", m, n).on(SHOTS).accelerating(vec2(b, a)).with_drag(a);
        let swarm = swarm.at_wall(AtWall::Bounce(b)).at_sprite(AtSprite::Pierce);
        let (mut world, id) = scene(
            "#/. ..= .#.",
            if nth % 3 == 0 { swarm.within(Rect::new(m, n, n, m)) } else { swarm },
        );
        world.terrain = Terrain::solid(8, 8);
        target(&mut world, Rect::new(m, n, n, m));
        for _ in 0..4 {
            world.swarms[id].extend([
                shot([a, b], [b, a]),
                shot([20.0, 20.0], [a, b]).lasting(Ticks(u32::MAX)),
            ]);
            run(&mut world, 3);
            world.steer_swarm(id, |member, _| member.vel.x = a);
            _ = world.swarms[id].rect_of(&shot([a, b], [a, b]));
            assert!(world.swarms[id].members().all(|member| member.at.is_finite()
                && member.vel.abs().max_element() <= Member::TOP_SPEED));
        }
        world.swarms[id].remove_in(Rect::new(m, n, m, n));
        world.swarms[id].remove_in(Circle { centre: vec2(a, b), radius: b });
        assert_eq!(world.state_hash(), world.clone().state_hash());
    }
}
