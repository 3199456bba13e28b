//! Running, jumping, and the double jump.

use bb_engine::platformer::{Events, Intent, JumpFrom, State, Tuning};
use bb_engine::prelude::*;

use crate::rig::{FLOOR, Rig, in_every_gravity};

const DOUBLE: Tuning = Tuning { air_jumps: 1, ..Tuning::DEFAULT };
const LEDGE: &[&str] = &["@.....", "#....."];

fn lands(rig: &Rig) -> bool {
    rig.sprite().on_ground()
}

#[test]
fn it_is_at_full_speed_in_six_ticks_and_at_half_with_a_stick_pushed_half_way() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        assert_eq!(rig.until("<", |rig| rig.sprite().vel.x == -2.4), 6);
        assert_eq!((rig.state(), rig.sprite().facing), (State::Run, Facing::Left));
        (0..20).for_each(|_| _ = rig.want(Intent { steer: vec2(0.5, 0.0), ..Intent::default() }));
        assert_eq!(rig.sprite().vel.x, 1.2);
        assert_eq!(rig.hold(4, "").state(), State::Idle);
    });
}

#[test]
fn a_held_jump_rises_54_pixels_and_a_tap_about_a_tile() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        assert_eq!(rig.clone().rise("j"), 54);
        assert_eq!(rig.clone().until("j", lands), 39);
        assert_eq!(rig.tick("j").jumped, Some(JumpFrom::Ground));
        rig.rise("");
        assert!((16..20).contains(&(16 - rig.rect().bottom())));
    });
}

#[test]
fn coyote_time_lasts_six_ticks() {
    in_every_gravity(LEDGE, Tuning::DEFAULT, |rig| {
        rig.until(">", |rig| !lands(rig));
        let jumps_after = |ticks| rig.clone().hold(ticks, "").tick("j").jumped.is_some();
        assert_eq!([5, 6].map(jumps_after), [true, false]);
    });
}

#[test]
fn a_press_waits_five_ticks_for_the_ground() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        let fall = rig.put(130, -60).clone().until("", lands);
        let jumps = |early| !lands(rig.clone().hold(fall - early, "").hold(early + 1, "j"));
        assert_eq!([5, 6].map(jumps), [true, false]);
    });
}

#[test]
fn a_landing_is_told_once_with_its_speed() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        rig.put(130, -100);
        assert_eq!(Vec::from_iter((0..90).filter_map(|_| rig.tick("").landed)), [5.0]);
    });
}

#[test]
fn a_head_slips_round_a_corner_that_it_catches_by_six_pixels() {
    in_every_gravity(&["#..", "...", ".@.", "###"], Tuning::DEFAULT, |rig| {
        let gets_by = |left| rig.clone().put(left, 48).hold(1, "").rise("j") == 54;
        assert_eq!([10, 9].map(gets_by), [true, false]);
    });
}

#[test]
fn jump_with_down_drops_through_a_ledge_but_a_stick_just_under_level_jumps() {
    in_every_gravity(&[".@.", "===", "...", "###"], Tuning::DEFAULT, |rig| {
        let slanted = Intent { steer: vec2(0.9, 0.3), jump_pressed: true, ..Intent::default() };
        assert_eq!(rig.clone().want(slanted).jumped, Some(JumpFrom::Ground));
        assert!(rig.tick("vj").dropped_through);
        assert_eq!(rig.hold(40, "").rect().bottom(), 48);
    });
}

#[test]
fn a_jump_takes_along_the_speed_of_a_carrier_unless_that_is_turned_off() {
    for (keeps_carrier_speed, speed) in [(true, 1.0), (false, 0.0)] {
        in_every_gravity(&["@"], Tuning { keeps_carrier_speed, ..Tuning::DEFAULT }, |rig| {
            let deck = Sprite::new("deck", rig.on_screen(Rect::new(-80, 16, 120, 8)));
            let deck = deck.on(Layer::new(1)).with_gravity(rig.down.into()).moving(Vec2::X);
            rig.world.matrix.block(Layer::new(0), Layer::new(1));
            rig.world.spawn_with(deck, |me, world| _ = world.travel(me));
            assert_eq!(rig.hold(3, "").hold(20, "j").sprite().vel.x, speed);
            rig.until("j", lands);
            assert_eq!(rig.sprite().vel.x, 0.0);
        });
    }
}

#[test]
fn letting_go_cuts_a_bounce_short_but_not_a_throw_that_interrupts_a_jump() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        let (mut bounced, mut thrown) = (rig.hold(5, "j").clone(), rig.clone());
        bounced.controller.bounce(rig.me, 6.0, &mut bounced.world);
        thrown.world.launch(rig.me, 6.0);
        thrown.controller.interrupt();
        assert!(bounced.clone().rise("") < 20 && bounced.rise("j") > 45);
        assert!(thrown.rise("") > 45);
    });
}

#[test]
fn a_change_of_gravity_ends_coyote_time() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        rig.tick("");
        rig.world.set_gravity(rig.me, rig.down.opposite().into());
        assert_eq!(rig.tick("j").jumped, None);
    });
}

#[test]
fn by_default_it_has_no_double_jump_wall_move_or_dash() {
    in_every_gravity(&["@#", ".#", ".#", ".#", ".#", ".#", ".#"], Tuning::DEFAULT, |rig| {
        let events = rig.hold(16, ">").tick(">jd");
        assert_eq!((events.jumped, rig.state(), rig.sprite().vel.y), (None, State::Fall, 5.0));
    });
}

#[test]
fn it_has_one_double_jump_until_it_lands() {
    in_every_gravity(FLOOR, DOUBLE, |rig| {
        for _ in 0..2 {
            rig.rise("j");
            assert_eq!(rig.hold(1, "").tick("j").jumped, Some(JumpFrom::Air));
            assert!(rig.rise("j") > 32);
            assert_eq!(
                (rig.hold(1, "").tick("j").jumped, rig.controller.air_jumps_left()),
                (None, 0)
            );
            rig.until("", lands);
        }
    });
}

#[test]
fn no_double_jump_is_spent_in_coyote_time_or_in_a_faster_rise() {
    in_every_gravity(LEDGE, DOUBLE, |rig| {
        rig.until(">", |rig| !lands(rig));
        assert_eq!(rig.hold(3, "").tick("j").jumped, Some(JumpFrom::Ground));
        rig.controller.interrupt();
        rig.world.launch(rig.me, 10.0);
        assert_eq!(rig.hold(1, "").hold(8, "j").controller.air_jumps_left(), 1);
    });
}

#[test]
fn a_press_just_before_landing_is_a_ground_jump_and_no_press_in_a_fall_is_lost() {
    in_every_gravity(FLOOR, DOUBLE, |rig| {
        let fall = rig.put(130, -60).clone().until("", lands);
        for early in 1..12 {
            let mut rig = rig.clone();
            rig.hold(fall - early, "");
            let jumped = (0..5).find_map(|_| rig.tick("j").jumped);
            assert_eq!(
                jumped,
                Some(if early <= 3 { JumpFrom::Ground } else { JumpFrom::Air }),
                "{early}"
            );
        }
    });
}

#[test]
fn a_sprite_that_dies_of_its_landing_is_left_alone() {
    #[derive(Clone, serde::Serialize)]
    struct Trap;
    impl Behaviour<()> for Trap {
        fn notice(&mut self, _: SpriteId, notice: Notice<()>, world: &mut World<()>) {
            if let Notice::Boarded(rider) = notice {
                world.kill(rider);
            }
        }
    }
    in_every_gravity(&["@"], Tuning::DEFAULT, |rig| {
        rig.world.matrix.block(Layer::new(0), Layer::new(1));
        let trap = Sprite::new("trap", rig.on_screen(Rect::new(0, 30, 16, 8)));
        rig.world.spawn(trap.on(Layer::new(1)), Trap);
        rig.until("", |rig| !rig.world.is_alive(rig.me));
        assert_eq!(rig.tick(">j"), Events::default());
    });
}
