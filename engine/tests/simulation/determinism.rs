//! Clones and the state hash.

use bb_engine::prelude::*;
use proptest::prelude::*;

use crate::random_scenes::scenes;
use crate::scene::{Log, Walker, body, run, scene, seeded};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_clone_stepped_alike_has_the_same_hash_and_leaves_the_original_alone(scene in scenes(), start in 0..60_u32) {
        let mut world = scene.world(0);
        run(&mut world, start);
        prop_assume!(world.count() > 2);
        let (mut clone, mut other, before) = (world.clone(), world.clone(), world.state_hash());
        run(&mut clone, 60);
        prop_assert_eq!(world.state_hash(), before);
        other.random = Kiss::new(u64::from(start));
        run(&mut other, 60);
        // With the same tick and stream, only what the sprites did can tell these two apart.
        other.random = clone.random.clone();
        prop_assert_ne!(clone.state_hash(), other.state_hash());
        run(&mut world, 60);
        prop_assert_eq!(world.state_hash(), clone.state_hash());
    }
}

#[test]
fn a_clone_can_be_stepped_on_another_thread_closures_and_all() {
    let mut world = scene(&["..", "##"]);
    let id = world.spawn(body(0, 0), Walker(0.25));
    world.every(id, Ticks(7), |_, world| world.state.0.push("tock".into()));
    let mut clone = world.clone();
    let thread = std::thread::spawn(move || (run(&mut clone, 30), clone).1);
    run(&mut world, 30);
    assert_eq!(thread.join().unwrap().state_hash(), world.state_hash());
    assert_eq!(world.state.0.len(), 4);
}

#[test]
fn the_hash_sees_all_that_can_change_play_and_no_look() {
    type Change = fn(&mut World<Log>, SpriteId);
    let hash = |pace, change: Change| {
        let mut world = scene(&["..", "##"]);
        let id = world.spawn(body(0, 0), Walker(pace));
        change(&mut world, id);
        world.state_hash()
    };
    let plain = hash(1.0, |_, _| {});
    assert_ne!(hash(2.0, |_, _| {}), plain);
    let changes: [Change; 10] = [
        |world, _| world.terrain = Terrain::new(32, 32),
        |world, id| world[id].vel.x = 0.001,
        |world, id| world.set_variable(id, "hits", 1),
        |world, id| assert!(world.observe(id, id)),
        |world, id| world.on_death(id, |_, _| {}),
        |world, id| world.set_gravity(id, Gravity::None),
        |world, _| world.tiles.set(Cell { col: 1, row: 0 }, Tile::WATER),
        |world, _| world.state.0.push(String::new()),
        |world, _| assert!(world.random.unit() < 1.0),
        |world, _| _ = world.matrix.touch(Layers::ALL, Layers::ALL),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        assert_ne!(hash(1.0, change), plain, "change {number}");
    }
    let looks: Change = |world, id| {
        world[id].play("run");
        world.distort(id, Distortion::Sway { amplitude: 2.0, period: Ticks(9), lean: 0.0 });
    };
    assert_eq!(hash(1.0, looks), plain);
}

#[test]
fn worlds_that_differ_only_in_a_behaviours_type_hash_apart() {
    macro_rules! kinds {
        ($($module:ident),*) => {$(
            mod $module {
                #[derive(Clone, serde::Serialize)]
                pub struct Goat;
                impl bb_engine::Behaviour<()> for Goat {}
            }
        )*};
    }
    kinds!(tame, wild);
    fn left(_: SpriteId, _: &mut World<()>) {}
    fn right(_: SpriteId, _: &mut World<()>) {}
    let spawns: [fn(&mut World<()>, Sprite) -> SpriteId; 7] = [
        |world, sprite| world.spawn(sprite, ()),
        |world, sprite| world.spawn(sprite, tame::Goat),
        |world, sprite| world.spawn(sprite, wild::Goat),
        |world, sprite| world.spawn_with(sprite, left),
        |world, sprite| world.spawn_with(sprite, right),
        |world, sprite| world.spawn(sprite, Walker(0.0)),
        |world, sprite| world.spawn(sprite, Faller(0.0)),
    ];
    let hashes = spawns.map(|spawn| {
        let mut world = World::new((), TileMap::default(), 0);
        spawn(&mut world, body(0, 0));
        world.state_hash().0
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), spawns.len(), "{hashes:?}");
}

/// It has the fields of a [`Walker`].
#[derive(Clone, serde::Serialize)]
struct Faller(f32);

impl Behaviour<()> for Faller {}
