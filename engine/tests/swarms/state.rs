//! Swarms in clones, in the hash, in memory and on many threads.

use allocation_counter::measure;
use bb_engine::prelude::*;

use crate::scene::*;
use crate::storm::storm;

#[test]
fn a_clone_taken_at_any_tick_goes_on_as_its_original_does() {
    for seed in 0..15 {
        let (mut world, _) = storm(seed, 500);
        let mut clone = world.clone();
        for _ in 0..40 {
            clone = clone.clone();
            run(&mut world, 1);
            run(&mut clone, 1);
            assert_eq!(world.state_hash(), clone.state_hash());
        }
    }
}

#[test]
fn the_hash_follows_all_that_can_change_play_and_not_the_look() {
    let hash = |change: fn(&mut Swarm, &mut Member)| {
        let (mut swarm, mut member) = (shots(), Member::default());
        change(&mut swarm, &mut member);
        swarm.spawn(member);
        scene("", swarm).0.state_hash().0
    };
    let changes: [fn(&mut Swarm, &mut Member); 10] = [
        |_, _| {},
        |_, member| member.at.y = 1.0,
        |_, member| member.vel.x = 1.0,
        |_, member| member.value = 1,
        |_, member| member.life = Some(Ticks(1)),
        |_, member| member.life = Some(Ticks::ZERO),
        |swarm, member| swarm.spawn(*member),
        |swarm, _| swarm.rules.drag = 0.5,
        |swarm, _| swarm.rules.at_wall = AtWall::Stop,
        |swarm, _| *swarm = Swarm::new("other", 2, 2).on(SHOTS),
    ];
    assert_eq!(std::collections::BTreeSet::from(changes.map(hash)).len(), changes.len());
    assert_eq!(hash(|swarm, _| *swarm = shots().playing("fast").at_depth(3)), hash(|_, _| {}));
}

#[test]
fn a_handle_finds_no_other_swarm_after_a_removal_or_a_restore() {
    let (mut world, first) = scene("", shots());
    let earlier = world.clone();
    let second = world.add_swarm(shots());
    world.restore(&earlier);
    assert!(world.swarms.remove(first).is_some());
    let third = world.add_swarm(shots());
    let found = [first, second, third, SwarmId::default()].map(|id| world.swarms.get(id).is_some());
    assert_eq!(found, [false, false, true, false]);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (mut world, id) = storm(10, 0);
    let targets: Vec<_> = world.find_all("target").collect();
    world.spawn_with(Sprite::unseen("fountain"), move |_, world| {
        world.state.0.clear();
        for nth in 0..50 {
            let vel = heading(nth as f32) * 5.0;
            world.swarms[id].spawn(Member::new(vec2(300.0, 300.0), vel).lasting(Ticks(50 + nth)));
        }
        world.steer_swarm(id, |member, _| member.vel *= 0.99);
        world.swarms[id].remove_in(Rect::new(0, 0, 200, 200));
        world.place(targets[0], Rect::new(world.tick().0 as i32 % 50 * 12, 280, 20, 20));
    });
    run(&mut world, 400);
    assert_eq!(measure(|| run(&mut world, 200)).count_total, 0);
    assert!(
        world.swarms[id].len() > 1000 && !world.state.0.is_empty() && world.wall_hits(id).len() > 0
    );
}

#[test]
fn a_worlds_footprint_counts_what_cloning_its_swarms_allocates() {
    let (mut world, id) = storm(0, 10_000);
    run(&mut world, 3);
    let (allocated, before) =
        (measure(|| drop(world.swarms.clone())).bytes_total, world.footprint());
    world.swarms.remove(id);
    assert_eq!(before - world.footprint(), allocated as usize);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_hash() {
    let (world, id) = storm(10, 150_000);
    let hashes = [1, 2, 5].map(|threads| {
        let (pool, mut world) =
            (rayon::ThreadPoolBuilder::new().num_threads(threads).build(), world.clone());
        pool.unwrap().install(|| run(&mut world, 8));
        assert!((100_000..150_000).contains(&world.swarms[id].len()));
        world.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}
