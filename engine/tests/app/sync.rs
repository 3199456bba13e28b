//! The test that rolls back each tick.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bb_engine::arcade::prelude::*;
use bb_engine::input::Replay;
use bb_engine::{Desync, sync_test};

fn tested<G: Game>(world: World<G>) -> Result<(), Desync> {
    sync_test(world, &Replay::random(&[LEFT, RIGHT], Ticks(60), 1))
}

fn with_ghost(
    update: impl Fn(SpriteId, &mut World<Score>) + Clone + Send + Sync + 'static,
) -> World<Score> {
    let mut world = World::new(Score(0), TileMap::default(), 0);
    world.spawn_with(Sprite::new("ghost", Rect::new(0, 0, 4, 4)), update);
    world
}

#[test]
fn a_game_that_only_writes_looks_passes() {
    assert_eq!(tested(with_ghost(|me, world| world[me].play("boo"))), Ok(()));
}

#[test]
fn play_that_reads_a_look_is_named() {
    let world = with_ghost(|me, world| world[me].vel.x = world[me].look.age.0 as f32);
    let said = tested(world).unwrap_err().to_string();
    assert!(said.contains("`Look`") && said.contains("ghost"), "{said}");
}

#[test]
fn play_that_reads_something_outside_the_state_is_named() {
    let count = Arc::new(AtomicU32::new(0));
    let world = with_ghost(move |_, world| world.state.0 = count.fetch_add(1, Ordering::Relaxed));
    assert!(
        matches!(tested(world), Err(Desync::Rollback { tick: Ticks(1), part }) if part.contains("state"))
    );
}

#[test]
fn a_hash_map_in_the_state_or_in_a_behaviour_is_named_even_while_it_is_empty() {
    #[derive(Clone, Default, serde::Serialize)]
    struct Bag {
        items: HashMap<u8, u8>,
    }
    impl Game for Bag {
        type Message = ();
        type Event = ();
    }
    impl Behaviour<()> for Bag {}

    let mut holder = World::new((), TileMap::default(), 0);
    holder.spawn(Sprite::unseen("mule"), Bag::default());
    let in_state = tested(World::new(Bag::default(), TileMap::default(), 0));
    for (found, part) in [(in_state, "state"), (tested(holder), "mule")] {
        let said = found.unwrap_err().to_string();
        assert!(
            said.contains(part) && said.contains("`HashMap`") && said.contains("items"),
            "{said}"
        );
    }
}

#[test]
fn a_fault_that_only_a_second_players_aim_reaches_is_found_by_random_players() {
    let world = with_ghost(|me, world| {
        if world.input_of(Player(1)).stick(Stick::Right).x > 0.5 {
            world[me].vel.x = world[me].look.age.0 as f32;
        }
    });
    assert_eq!(tested(world.clone()), Ok(()));
    let replay = Replay::random_players(2, &[FIRE], Rect::new(0, 0, 99, 99), Ticks(600), 1);
    assert!(matches!(sync_test(world, &replay), Err(Desync::ReadsLook { .. })));
}
