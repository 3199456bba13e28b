//! Hitboxes, hurtboxes and frame events.

use bb_engine::files::Memory;
use bb_engine::input::Replay;
use bb_engine::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::scene::{BODY, Log, run, scene};

/// Frames of 3 ticks and 16 px. `slash` reaches 20 px ahead on its frames 1 and 2, and again on 4.
/// `stand` has a head that juts out over the box, and `roll` has no hurtbox.
fn arena(reach: i32) -> World<Log> {
    let key = |frame: u32, [x, y, w, h]: [i32; 4]| json!({"frame": frame, "bounds": {"x": x, "y": y, "w": w, "h": h}});
    let (blade, none) = ([8, 4, reach, 4], [0; 4]);
    let sheet = json!({
        "frames": vec![json!({"frame": {"w": 16, "h": 16}, "duration": 50}); 7],
        "meta": {
            "frameTags": [
                {"name": "slash", "from": 0, "to": 4, "repeat": "1"},
                {"name": "whirl", "from": 1, "to": 2},
                {"name": "stand", "from": 5, "to": 5},
                {"name": "roll", "from": 6, "to": 6},
            ],
            "slices": [
                {"name": "Hit Box", "keys": [key(1, blade), key(3, none), key(4, blade), key(5, none)]},
                {"name": "hurt_body", "keys": [key(0, [3, 2, 10, 14]), key(5, none)]},
                {"name": "hurt_head", "keys": [key(5, [0, 4, 30, 4]), key(6, none)]},
            ],
        },
    });
    let mut world = scene(&["."]);
    let files = Memory::default().with("knight.json", sheet.to_string());
    world.clips = Clips::load(&files, "", &["knight"]).unwrap();
    world.matrix.touch(BODY, BODY);
    world
}

/// Notes the blows that it takes, and may die of them.
#[derive(Clone, Serialize)]
struct Knight {
    is_frail: bool,
}

impl Behaviour<Log> for Knight {
    fn hit(&mut self, _: SpriteId, _: Strike, world: &mut World<Log>) {
        world.emit(1);
    }

    fn hurt(&mut self, me: SpriteId, strike: Strike, world: &mut World<Log>) {
        let (tick, by) = (world.tick().0, world[strike.attacker].serial());
        world.state.0.push(format!("{tick}: {by}>{}{}", world[me].serial(), strike.hurtbox));
        if self.is_frail {
            world.kill(me);
        }
    }
}

fn knight(world: &mut World<Log>, x: i32, facing: Facing, is_frail: bool) -> SpriteId {
    let id = world.spawn(Sprite::new("knight", Rect::new(x, 0, 10, 14)), Knight { is_frail });
    world[id].facing = facing;
    id
}

#[test]
fn a_blade_is_live_on_its_frames_and_hits_each_target_once_a_swing() {
    let mut world = arena(20);
    let [attacker, ..] = [0, 24, 15, 25, -12].map(|x| knight(&mut world, x, Facing::Right, false));
    world.animate(attacker, "slash");
    bb_engine::sync_test(world.clone(), &Replay::random(&[], Ticks(30), 1)).unwrap();
    run(&mut world, 3);
    assert_eq!(world.events(), [1, 1]);
    run(&mut world, 20);
    world.place(attacker, Rect::new(1, 0, 10, 14));
    run(&mut world, 20);
    assert_eq!(world.state.0, ["3: 1>2", "3: 1>3", "12: 1>2", "12: 1>3"]);
}

#[test]
fn each_round_of_a_loop_is_a_swing() {
    let mut world = arena(20);
    let [attacker, _] = [0, 15].map(|x| knight(&mut world, x, Facing::Right, false));
    world.animate(attacker, "whirl");
    run(&mut world, 13);
    assert_eq!(world.state.0, ["1: 1>2", "6: 1>2", "12: 1>2"]);
}

#[test]
fn hitboxes_mirror_and_turn() {
    for gravity in [Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Right] {
        for (facing, hit) in [(Facing::Right, "3: 1>2"), (Facing::Left, "3: 1>3")] {
            let (mut world, quarters) = (arena(20), gravity.dir().unwrap().quarters());
            let [attacker, ..] = [0, 24, -24, 25, -25].map(|x| {
                let sprite = Sprite::new("knight", Rect::new(x, 0, 10, 14).turned(quarters));
                world.spawn(sprite.with_gravity(gravity), Knight { is_frail: false })
            });
            world[attacker].facing = facing;
            world.animate(attacker, "slash");
            run(&mut world, 9);
            assert_eq!(world.state.0, [hit], "{gravity:?}");
        }
    }
}

#[test]
fn hurtboxes_stand_in_for_the_box_and_a_frame_with_none_is_safe() {
    let mut world = arena(20);
    let [attacker, nosy, rolling] = [0, 40, 15].map(|x| knight(&mut world, x, Facing::Left, false));
    world[attacker].turn_round();
    for (id, tag) in [(attacker, "slash"), (nosy, "stand"), (rolling, "roll")] {
        world.animate(id, tag);
    }
    run(&mut world, 9);
    assert_eq!(world.state.0, ["3: 1>2hurt_head"]);
}

#[test]
fn two_can_kill_each_other_and_a_sword_spares_its_owner() {
    let mut world = arena(20);
    for (x, facing) in [(0, Facing::Right), (20, Facing::Left)] {
        let id = knight(&mut world, x, facing, true);
        world.animate(id, "slash");
    }
    let [owner, sword] = [100; 2].map(|x| knight(&mut world, x, Facing::Right, true));
    world.attach(sword, owner, IVec2::ZERO);
    world.animate(sword, "slash");
    run(&mut world, 20);
    assert_eq!(world.state.0, ["3: 1>2hurt_body", "3: 2>1hurt_body"]);
    assert_eq!(world.count(), 2);
}

#[derive(Clone, Serialize)]
struct Diarist;

impl Behaviour<Log> for Diarist {
    fn frame(&mut self, me: SpriteId, event: FrameEvent, world: &mut World<Log>) {
        world.state.0.push(format!("{} {event:?}", world.tick().0));
        if event == FrameEvent::End("slash") {
            world.animate(me, "roll");
        }
    }
}

#[test]
fn frame_events_come_in_the_tick_that_their_frame_shows() {
    let mut world = arena(20);
    let id = world.spawn(Sprite::new("knight", Rect::new(0, 0, 10, 14)), Diarist);
    world.after(id, Ticks(1), |me, world| world.animate(me, "slash"));
    run(&mut world, 15);
    assert!(world.is_animating(id, "slash") && world[id].look.age == Ticks(14));
    run(&mut world, 4);
    let told = [
        r#"1 Frame("slash", 0)"#,
        r#"1 Slice("hurt_body")"#,
        r#"4 Frame("slash", 1)"#,
        r#"4 Slice("hit_box")"#,
        r#"7 Frame("slash", 2)"#,
        r#"10 Frame("slash", 3)"#,
        r#"13 Frame("slash", 4)"#,
        r#"13 Slice("hit_box")"#,
        r#"16 End("slash")"#,
        r#"16 Frame("roll", 0)"#,
        r#"19 End("roll")"#,
        r#"19 Frame("roll", 0)"#,
    ];
    assert_eq!(world.state.0, told);
    assert_eq!(world[id].look.age, Ticks(3));
}

#[test]
fn worlds_at_other_points_of_a_swing_or_with_other_slices_have_other_hashes() {
    let hash = |reach, wait| {
        let mut world = arena(reach);
        let id = knight(&mut world, 0, Facing::Right, false);
        world.after(id, Ticks(wait), |me, world| world.animate(me, "slash"));
        run(&mut world, 3);
        world.state_hash()
    };
    assert_eq!(hash(20, 1), hash(20, 1));
    assert!(hash(20, 1) != hash(20, 2) && hash(20, 1) != hash(21, 1));
}

#[test]
fn animating_again_takes_the_look_back_and_keeps_the_time() {
    let mut world = arena(20);
    let id = knight(&mut world, 0, Facing::Right, false);
    world.animate(id, "whirl");
    run(&mut world, 4);
    world[id].play("blink");
    world.animate(id, "whirl");
    run(&mut world, 1);
    assert!(world[id].look.animation == "whirl" && world[id].look.age == Ticks(5));
}

#[test]
fn a_tag_that_the_sheet_lacks_is_over_at_once() {
    let mut world = arena(20);
    let id = knight(&mut world, 0, Facing::Right, false);
    world.animate(id, "dance");
    run(&mut world, 2);
    assert!(!world.is_animating(id, "dance") && world[id].look.animation == "dance");
}
