//! Handles, kinds and turns, while sprites come and go and time is put back.

use std::collections::BTreeSet;

use bb_engine::prelude::*;
use proptest::prelude::*;
use serde::Serialize;

use crate::scene::{run, seeded};

const KINDS: [&str; 3] = ["ant", "bee", "cow"];

fn spawn(world: &mut World<()>, kind: &str) -> SpriteId {
    world.spawn(Sprite::new(kind, Rect::new(0, 0, 8, 8)), ())
}

fn empty() -> World<()> {
    World::new((), TileMap::default(), 0)
}

#[test]
fn a_handle_from_time_that_was_undone_finds_nothing() {
    let mut world = empty();
    let saved = world.clone();
    let boss = spawn(&mut world, "boss");
    world.kill(boss);
    world.restore(&saved);
    let coin = spawn(&mut world, "coin");
    assert!(world.get(boss).is_none() && !world.kill(boss) && world.is_alive(coin));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_handle_is_given_twice_and_kinds_keep_their_order_whatever_is_restored(
        acts in prop::collection::vec((0..20_u8, any::<prop::sample::Index>()), 0..300),
    ) {
        let (mut world, mut living, mut given) = (empty(), Vec::new(), BTreeSet::new());
        world.matrix.touch(Layers::ALL, Layers::ALL);
        let mut saves = vec![(world.clone(), living.clone())];
        for (act, pick) in acts {
            match act {
                0 => saves.push((world.clone(), living.clone())),
                1 => {
                    let (earlier, then) = pick.get(&saves);
                    world.restore(earlier);
                    living.clone_from(then);
                }
                2..5 => run(&mut world, 1),
                5..12 if !living.is_empty() => {
                    let (id, _) = living.remove(pick.index(living.len()));
                    prop_assert!(world.kill(id));
                }
                _ => {
                    let kind = *pick.get(&KINDS);
                    let id = spawn(&mut world, kind);
                    prop_assert!(given.insert(id), "{id:?} was given before");
                    living.push((id, kind));
                }
            }
            prop_assert!(world.sprites().map(|(id, sprite)| (id, sprite.kind())).eq(living.iter().copied()));
            prop_assert_eq!(given.iter().filter(|&&id| world.get(id).is_some() || world.is_alive(id)).count(), living.len());
            for kind in KINDS {
                let kin = living.iter().filter(|sprite| sprite.1 == kind).map(|sprite| sprite.0);
                prop_assert_eq!(world.count_kind(kind), kin.clone().count());
                prop_assert!(world.find_all(kind).eq(kin));
            }
        }
    }
}

#[test]
fn a_kind_and_an_animation_can_be_named_at_run_time() {
    let mut world = empty();
    let ids = ["Crab", "Gull"].map(|class| {
        let sprite = Sprite::new(class.to_lowercase(), Rect::new(0, 0, 8, 8));
        world.spawn(sprite.playing(format!("{class}_2")), ())
    });
    assert_eq!(
        [world.find("crab"), world.find("gull"), world.find("tern")],
        [Some(ids[0]), Some(ids[1]), None]
    );
    let gull = &world[ids[1]];
    assert_eq!([gull.kind(), &gull.look.sheet, &gull.look.animation], ["gull", "gull", "Gull_2"]);
}

#[derive(Clone, Serialize)]
struct Asleep;

impl Behaviour<()> for Asleep {}

/// Passes its first update on to a behaviour that has none.
#[derive(Clone, Serialize)]
struct Stirring(u32);

impl Behaviour<()> for Stirring {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        self.0 += 1;
        if self.0 == 1 {
            Asleep.update(me, world);
        }
    }
}

#[test]
fn a_sprite_with_no_update_still_ages_and_fires_and_one_that_wraps_it_still_runs() {
    let (mut world, sprite) = (empty(), Sprite::new("cat", Rect::new(0, 0, 8, 8)));
    let (asleep, stirring) =
        (world.spawn(sprite.clone(), Asleep), world.spawn(sprite, Stirring(0)));
    run(&mut world, 3);
    world.every(asleep, Ticks(2), |me, world| world[me].vel.x += 1.0);
    run(&mut world, 7);
    assert_eq!((world[asleep].look.age, world[asleep].vel.x), (Ticks(10), 3.0));
    assert_eq!(world.behaviour::<Stirring>(stirring).unwrap().0, 10);
}

#[test]
fn a_change_of_room_in_the_middle_of_a_query_ends_it() {
    let mut world = World::new((), TileMap::default(), 0);
    let [ant, ..] = KINDS.map(|kind| spawn(&mut world, kind));
    let mut visited = Vec::new();
    world.each_at(IVec2::ZERO, Layers::ALL, |world, id| {
        visited.push(id);
        world.change_room(|world| _ = spawn(world, "dog"));
    });
    assert_eq!((visited, world.count(), world.count_kind("dog")), (vec![ant], 1, 1));
}
