//! Members against the sprites that they touch.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::scene::*;

/// The tick, the sprite's serial number and the member's value of each hit.
fn hits(world: &World<Heard>) -> Vec<(u32, u64, u32)> {
    world.state.0.iter().map(|&(tick, sprite, member)| (tick, sprite, member.value)).collect()
}

#[test]
fn a_shot_is_spent_on_the_first_sprite_on_its_way_however_fast_it_goes() {
    let (mut world, id) = scene("", shots());
    let [_, near, _] = [300, 200, 200].map(|x| target(&mut world, Rect::new(x, 0, 1, 8)));
    world.swarms[id].spawn(shot([0.0, 4.0], [500.0, 0.0]).with_value(7));
    run(&mut world, 2);
    assert_eq!(hits(&world), [(1, world[near].serial(), 7)]);
    assert_eq!((world.state.0[0].2.at, world.swarms[id].len()), (vec2(200.5, 4.5), 0));
}

#[test]
fn a_wall_shields_a_sprite_behind_it() {
    let (mut world, id) = scene(".#.", shots());
    target(&mut world, Rect::new(34, 0, 8, 16));
    world.swarms[id].spawn(shot([4.0, 4.0], [60.0, 0.0]));
    run(&mut world, 1);
    assert_eq!((hits(&world), world.wall_hits(id).len()), (vec![], 1));
}

#[test]
fn a_piercing_member_is_heard_of_once_a_passage_and_a_touching_one_in_every_tick() {
    let ticks = |at_sprite| {
        let (mut world, id) =
            scene("....#", shots().at_sprite(at_sprite).at_wall(AtWall::Bounce(1.0)));
        target(&mut world, Rect::new(10, 0, 14, 16));
        world.swarms[id].spawn(shot([0.0, 4.0], [8.0, 0.0]));
        run(&mut world, 30);
        hits(&world).into_iter().map(|hit| hit.0).collect::<Vec<_>>()
    };
    assert_eq!(ticks(AtSprite::Pierce), [2, 13]);
    assert_eq!(ticks(AtSprite::Touch), [2, 3, 4, 13, 14, 15]);
}

#[test]
fn a_sprite_that_comes_onto_a_still_member_is_hit_once_the_matrix_lets_them_meet() {
    let (mut world, id) = scene("", shots().at_sprite(AtSprite::Pierce));
    let walker = target(&mut world, Rect::new(50, 0, 8, 8));
    world.swarms[id].spawn(shot([4.0, 4.0], [0.0, 0.0]));
    run(&mut world, 2);
    world.matrix.ignore(SHOTS, TARGETS);
    world.place(walker, Rect::new(0, 0, 8, 8));
    run(&mut world, 2);
    world.matrix.touch(SHOTS, TARGETS);
    run(&mut world, 5);
    assert_eq!(hits(&world), [(5, world[walker].serial(), 0)]);
}

#[test]
fn hits_are_told_by_the_age_of_the_swarm_then_the_sprite_then_the_member() {
    let (mut world, first) = scene("", shots());
    let second = world.add_swarm(shots());
    let [a, b] =
        [100, 0].map(|x| target(&mut world, Rect::new(x, 0, 8, 8))).map(|id| world[id].serial());
    world.swarms[second].spawn(shot([104.0, 4.0], [0.0; 2]).with_value(9));
    let places = [50.0, 4.0, 104.0, 4.0, 104.0];
    world.swarms[first]
        .extend((0..).zip(places).map(|(n, x)| shot([x, 4.0], [0.0; 2]).with_value(n)));
    world.swarms[first].remove_in(ivec2(50, 4));
    run(&mut world, 1);
    assert_eq!(hits(&world), [(1, a, 2), (1, a, 4), (1, b, 1), (1, b, 3), (1, a, 9)]);
}

#[test]
fn a_hook_may_kill_its_sprite_and_remove_the_swarm_and_the_dead_hear_no_more() {
    #[derive(Clone, Serialize)]
    struct Mine;

    impl Behaviour<Heard> for Mine {
        fn swarm_hit(&mut self, me: SpriteId, hit: SwarmHit, world: &mut World<Heard>) {
            Listener.swarm_hit(me, hit, world);
            world.kill(me);
            world.swarms.remove(hit.swarm);
        }
    }

    let (mut world, id) = scene("", shots());
    world.spawn(Sprite::new("mine", Rect::new(0, 0, 8, 8)).on(TARGETS), Mine);
    world.swarms[id].extend([shot([4.0, 4.0], [0.0; 2]); 3]);
    run(&mut world, 2);
    assert_eq!((hits(&world).len(), world.count(), world.swarms.iter().count()), (1, 0, 0));
}
