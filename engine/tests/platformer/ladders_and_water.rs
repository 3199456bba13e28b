//! Climbing and swimming.

use bb_engine::platformer::{Intent, JumpFrom, State, Tuning, can_breathe};
use bb_engine::prelude::*;

use crate::rig::{ALL_MOVES, Rig, in_every_gravity};

const LADDER: &[&str] = &["...", "#H#", ".H.", ".H.", "@H.", "###"];
const POOL: &[&str] = &["..@..", "#~~~#", "#~~~#", "#~~~#", "#~~~#", "#####"];

fn breathes(rig: &Rig) -> bool {
    can_breathe(rig.sprite(), &rig.world.tiles)
}

#[test]
fn it_is_drawn_to_a_ladders_middle_and_climbs_through_a_hole_and_down_again() {
    in_every_gravity(LADDER, Tuning::DEFAULT, |rig| {
        assert_eq!(rig.put(11, 80).hold(10, "^").state(), State::Climb);
        assert_eq!(rig.clone().hold(30, "").rect(), rig.rect());
        rig.until("^", |rig| rig.sprite().on_ground());
        assert_eq!((rig.rect().x, rig.rect().bottom()), (19, 16));
        assert_eq!(rig.hold(70, "v").rect().bottom(), 80);
    });
}

#[test]
fn a_stick_a_little_off_upright_still_climbs_through_the_hole() {
    in_every_gravity(LADDER, Tuning::DEFAULT, |rig| {
        rig.put(12, 80);
        (0..52)
            .for_each(|_| _ = rig.want(Intent { steer: vec2(-0.2, -0.95), ..Intent::default() }));
        assert!(rig.rect().bottom() <= 16);
    });
}

#[test]
fn jump_leaps_off_a_ladder_and_with_down_lets_go() {
    in_every_gravity(LADDER, Tuning::DEFAULT, |rig| {
        rig.put(19, 80).hold(20, "^");
        assert_eq!(rig.clone().tick("j").jumped, Some(JumpFrom::Ladder));
        assert_eq!((rig.tick("vj").jumped, rig.hold(1, "v").state()), (None, State::Fall));
    });
}

#[test]
fn taking_climbing_away_drops_it_off_its_ladder() {
    in_every_gravity(LADDER, Tuning::DEFAULT, |rig| {
        rig.put(19, 80).hold(20, "^").controller.tuning.climb = None;
        assert_eq!((rig.hold(30, "^").rect().bottom(), rig.sprite().climbing), (80, false));
    });
}

#[test]
fn it_sinks_slowly_strokes_treads_water_and_jumps_out() {
    in_every_gravity(POOL, Tuning::DEFAULT, |rig| {
        rig.hold(70, "");
        assert_eq!((rig.state(), rig.sprite().vel.y, breathes(rig)), (State::Swim, 0.4, false));
        assert!(rig.tick("j").stroked);
        assert!(breathes(rig.hold(90, "^")) && rig.state() == State::Swim);
        assert_eq!(rig.tick("j").jumped, Some(JumpFrom::Water));
        assert!(rig.hold(15, "j").rect().bottom() < 0);
    });
}

#[test]
fn one_that_cannot_swim_falls_through_water() {
    in_every_gravity(POOL, Tuning { swim: None, ..Tuning::DEFAULT }, |rig| {
        assert_eq!((rig.hold(22, "").rect().bottom(), rig.state()), (80, State::Idle));
    });
}

#[test]
fn with_no_gravity_it_floats_steers_any_way_and_dashes_again_and_again() {
    in_every_gravity(&["@"], ALL_MOVES, |rig| {
        rig.world.set_gravity(rig.me, Gravity::None);
        assert_eq!(rig.clone().hold(30, "j").rect(), rig.rect());
        let vel = rig.hold(30, "<^").sprite().vel;
        assert!(vel.abs_diff_eq(Vec2::NEG_ONE.normalize() * 1.6, 1e-4));
        for _ in 0..3 {
            assert_eq!(rig.hold(20, "").hold(1, "d").state(), State::Dash);
        }
    });
}
