//! The wall slide and the wall jump.

use bb_engine::platformer::{JumpFrom, State, Tuning};
use bb_engine::prelude::*;

use crate::rig::{ALL_MOVES, Rig, in_every_gravity};

const WALLS: Tuning = Tuning { air_jumps: 0, ..ALL_MOVES };

/// A shaft 40 tiles deep between x = 16 and 64, with the sprite half way up it.
fn in_shaft(tuning: Tuning, test: impl Fn(&mut Rig)) {
    let mut rows = ["#...#"; 40];
    (rows[20], rows[39]) = ("#.@.#", "#####");
    in_every_gravity(&rows, tuning, test);
}

#[test]
fn it_slides_slowly_while_it_steers_into_a_wall_and_not_down() {
    in_shaft(WALLS, |rig| {
        assert_eq!(rig.hold(50, ">").state(), State::WallSlide);
        assert!((rig.sprite().vel.y - 1.0).abs() < 0.01);
        for keys in ["", ">v"] {
            assert_eq!(rig.clone().hold(15, keys).sprite().vel.y, 5.0);
        }
    });
}

#[test]
fn a_wall_jump_goes_away_from_the_wall_though_it_is_still_steered_into_it() {
    in_shaft(WALLS, |rig| {
        assert_eq!(rig.hold(30, ">").tick(">j").jumped, Some(JumpFrom::Wall));
        assert_eq!(rig.hold(10, ">j").sprite().facing, Facing::Left);
        assert!(64 - rig.rect().right() > 24);
    });
}

#[test]
fn a_wall_jump_works_five_pixels_from_the_wall() {
    in_shaft(WALLS, |rig| {
        let jumps = |gap| rig.clone().put(16 + gap, 300).tick("j").jumped.is_some();
        assert_eq!([5, 6].map(jumps), [true, false]);
    });
}

#[test]
fn a_wall_jump_works_for_six_ticks_after_steering_off_the_wall() {
    in_shaft(WALLS, |rig| {
        rig.hold(30, ">");
        let jumps = |late| rig.clone().put(35, 300).hold(late, "").tick("j").jumped.is_some();
        assert_eq!([5, 6].map(jumps), [true, false]);
    });
}

#[test]
fn one_wall_gives_no_second_jump_in_the_air() {
    in_shaft(WALLS, |rig| {
        rig.hold(30, ">").hold(2, ">j").hold(1, ">");
        assert_eq!(rig.tick(">j").jumped, None);
    });
}

#[test]
fn wall_jumps_climb_a_shaft_and_spend_no_double_jump() {
    in_shaft(ALL_MOVES, |rig| {
        let start = rig.hold(20, ">").rect().y;
        for (keys, let_go) in [("<j", "<"), (">j", ">")].repeat(3) {
            rig.until(keys, |rig| rig.sprite().vel.x == 0.0);
            rig.tick(let_go);
        }
        assert!(start - rig.rect().y > 200);
        assert_eq!(rig.controller.air_jumps_left(), 1);
    });
}

#[test]
fn a_single_wall_is_climbed_only_by_jumps_with_no_direction_held() {
    in_every_gravity(&["#@......"; 20], WALLS, |rig| {
        rig.put(16, 150).hold(1, "<");
        let gain = |keys| {
            let mut rig = rig.clone();
            rig.tick(keys);
            rig.until("<j", |rig| rig.rect().x == 16);
            150 - rig.rect().bottom()
        };
        assert!(gain("j") > 16 && gain("<j") <= 0, "{} and {}", gain("j"), gain("<j"));
    });
}

#[test]
fn the_unseen_wall_round_a_map_is_neither_slid_down_nor_jumped_off() {
    in_every_gravity(&["@.", "..", "..", "..", "..", "..", "..", ".."], WALLS, |rig| {
        rig.world.tiles = rig.world.tiles.clone().with_walls(&Dir::ALL);
        assert_eq!((rig.hold(15, "<").rect().x, rig.state()), (0, State::Fall));
        assert_eq!(rig.tick("<j").jumped, None);
    });
}
