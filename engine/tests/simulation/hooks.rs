//! Handles, hooks, observers, messages and triggers.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::scene::{BODY, Log, run, scene};

/// Writes each hook that it gets, except `update`, in the log.
#[derive(Clone, Serialize)]
struct Witness;

fn note(world: &mut World<Log>, me: SpriteId, what: &str) {
    let line = format!("{} {what}", world[me].kind());
    world.state.0.push(line);
}

impl Behaviour<Log> for Witness {
    fn touch_begin(&mut self, me: SpriteId, _: SpriteId, world: &mut World<Log>) {
        note(world, me, "begins");
    }
    fn touch(&mut self, me: SpriteId, _: SpriteId, world: &mut World<Log>) {
        note(world, me, "touches");
    }
    fn touch_end(&mut self, me: SpriteId, _: SpriteId, world: &mut World<Log>) {
        note(world, me, "ends");
    }
    fn death(&mut self, me: SpriteId, world: &mut World<Log>) {
        note(world, me, "dies");
    }
    fn notice(&mut self, me: SpriteId, notice: Notice<u32>, world: &mut World<Log>) {
        let what = match notice {
            Notice::Died(dead) => format!("mourns {}", world[dead].kind()),
            Notice::Report(from, number) => format!("hears {number} from {}", world[from].kind()),
            Notice::Message(number) => format!("gets {number}"),
            Notice::Boarded(_) => "is boarded".into(),
        };
        note(world, me, &what);
    }
}

/// Dies with whatever it observes, and answers a message with one to itself.
#[derive(Clone, Serialize)]
struct Domino;

impl Behaviour<Log> for Domino {
    fn notice(&mut self, me: SpriteId, notice: Notice<u32>, world: &mut World<Log>) {
        match notice {
            Notice::Message(number) => {
                world.set_variable(me, "last", number as i32);
                world.send(me, number + 1);
            }
            _ => assert!(world.kill(me)),
        }
    }
}

fn thing(kind: &'static str) -> Sprite {
    Sprite::new(kind, Rect::new(0, 0, 8, 8))
}

fn log(world: &mut World<Log>) -> Vec<String> {
    std::mem::take(&mut world.state.0)
}

#[test]
fn a_stale_handle_never_finds_the_sprite_that_took_its_slot() {
    let mut world = scene(&[]);
    let old = world.spawn(thing("a"), ());
    assert!(world.kill(old) && !world.kill(old));
    let new = world.spawn(thing("a"), ());
    assert!(world.get(old).is_none() && !world.observe(new, old));
    assert_eq!((world.find("a"), world.count_kind("a"), world.count_kind("b")), (Some(new), 1, 0));
    assert_eq!(world.walk(old, 1.0), Moved::default());
}

#[test]
fn a_sprite_killed_in_a_hook_leaves_queries_at_once_and_dies_when_the_hook_returns() {
    let mut world = scene(&[]);
    let id = world.spawn(thing("a"), Witness);
    world.on_death(id, |me, world| note(world, me, "is buried"));
    world.after(id, Ticks(1), |me, world| {
        world.kill(me);
        assert_eq!(world.sprites_at(world[me].rect(), Layers::ALL).count(), 0);
        assert_eq!((world.find("a"), world.count()), (None, 0));
        note(world, me, "returns");
    });
    run(&mut world, 1);
    assert_eq!(log(&mut world), ["a returns", "a dies", "a is buried"]);
}

#[test]
fn a_death_reaches_each_watcher_once_and_none_that_left() {
    let mut world = scene(&[]);
    let [a, b, c, d, e] = ["a", "b", "c", "d", "e"].map(|kind| world.spawn(thing(kind), Witness));
    for watcher in [e, d, c, b, c] {
        world.observe(watcher, a);
    }
    world.unobserve(d, a);
    world.kill(e);
    world.report(a, 5);
    world.kill(a);
    let expected =
        ["e dies", "b hears 5 from a", "c hears 5 from a", "a dies", "b mourns a", "c mourns a"];
    assert_eq!(log(&mut world), expected);
}

#[test]
fn a_long_ring_of_watchers_falls_in_one_call_without_recursion() {
    let mut world = scene(&[]);
    let ring: Vec<_> = (0..100_000).map(|_| world.spawn(thing("domino"), Domino)).collect();
    for (at, &id) in ring.iter().enumerate() {
        world.observe(id, ring[(at + 1) % ring.len()]);
    }
    world.kill(ring[0]);
    assert_eq!(world.count(), 0);
}

#[test]
fn an_endless_exchange_of_messages_goes_on_next_tick_and_loses_none() {
    let mut world = scene(&[]);
    let id = world.spawn(thing("echo"), Domino);
    world.send(id, 1);
    let first: i32 = world.variable(id, "last").unwrap();
    run(&mut world, 1);
    assert_eq!(world.variable(id, "last"), Some(first * 2));
}

#[test]
fn a_pair_hears_begin_then_touch_each_tick_then_end() {
    let mut world = scene(&[]);
    world.matrix.touch(BODY, BODY);
    let [a, b] = ["a", "b"].map(|kind| world.spawn(thing(kind), Witness));
    run(&mut world, 2);
    assert_eq!(
        log(&mut world),
        ["a begins", "a touches", "b begins", "b touches", "a touches", "b touches"]
    );
    assert_eq!(world.touching_for(b, a), Some(Ticks(1)));
    world.move_by(b, ivec2(8, 0));
    run(&mut world, 2);
    assert_eq!(log(&mut world), ["a ends", "b ends"]);
    assert_eq!(world.touching_for(a, b), None);
}

#[test]
fn triggers_fire_on_time_and_not_after_being_cancelled_or_orphaned() {
    let mut world = scene(&[]);
    let id = world.spawn(thing("a"), ());
    let say = |what: &'static str| {
        move |me, world: &mut World<Log>| note(world, me, &format!("{what} {}", world.tick().0))
    };
    let beat = world.every(id, Ticks(2), say("every"));
    world.after(id, Ticks(3), say("after"));
    world.when(id, |_, world| world.state.0.len() >= 3, say("when"));
    world.after(id, Ticks(7), move |_, world| world.cancel(beat));
    world.after(id, Ticks(12), say("too late"));
    run(&mut world, 10);
    world.kill(id);
    run(&mut world, 10);
    assert_eq!(log(&mut world), ["a every 2", "a after 3", "a every 4", "a when 4", "a every 6"]);
}

#[test]
fn events_last_for_one_tick() {
    let mut world = scene(&[]);
    let id = world.spawn(thing("a"), ());
    world.after(id, Ticks(1), |_, world| world.emit(9));
    run(&mut world, 1);
    assert_eq!(world.events(), [9]);
    run(&mut world, 1);
    assert!(world.events().is_empty());
}

#[test]
fn a_sway_holds_the_foot_still_and_swings_the_top() {
    let sway = Distortion::Sway { amplitude: 3.0, period: Ticks(40), lean: 1.0 };
    assert_eq!([0, 10, 30].map(|age| sway.offset(0, 12, Ticks(age))), [0, 0, 0]);
    assert_eq!([0, 10, 30].map(|age| sway.offset(12, 12, Ticks(age))), [1, 4, -2]);
}
