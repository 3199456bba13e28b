//! The dash.

use bb_engine::platformer::{Intent, JumpFrom, State, Tuning};
use bb_engine::prelude::*;

use crate::rig::{ALL_MOVES, FLOOR, Rig, in_every_gravity};

const DASHES: Tuning = Tuning { air_jumps: 0, ..ALL_MOVES };
/// The wind-up and the dash itself.
const WHOLE: u32 = 11;

fn dashes(rig: &mut Rig, keys: &'static str) -> Vec<Vec2> {
    let down = rig.down;
    (0..WHOLE).filter_map(|_| rig.tick(keys).dashed).map(|way| down.to_local(way)).collect()
}

#[test]
fn a_dash_goes_straight_and_as_far_in_each_of_eight_directions() {
    in_every_gravity(&["@"], DASHES, |rig| {
        let ways = [("d", [54, 0]), ("<d", [-54, 0]), ("^d", [0, -54]), ("vd", [0, 54])];
        let slants =
            [(">^d", [38, -38]), ("<^d", [-38, -38]), (">vd", [38, 38]), ("<vd", [-38, 38])];
        for (keys, by) in ways.into_iter().chain(slants) {
            let (mut dasher, by) = (rig.clone(), IVec2::from(by));
            let told = dashes(&mut dasher, keys);
            assert!(
                told.len() == 1 && told[0].abs_diff_eq(by.as_vec2().normalize(), 1e-5),
                "{keys}"
            );
            assert_eq!(dasher.rect(), rig.rect().moved(by), "{keys}");
            assert!((dasher.sprite().vel.length() - 3.0).abs() < 1e-4);
        }
    });
}

#[test]
fn the_direction_may_come_two_ticks_late() {
    in_every_gravity(&["@"], DASHES, |rig| {
        assert_eq!(dashes(rig.hold(2, "d"), "^"), [Vec2::NEG_Y])
    });
}

#[test]
fn a_stick_dashes_in_the_nearest_of_eight_directions() {
    in_every_gravity(&["@"], DASHES, |rig| {
        let intent = Intent { steer: vec2(-0.9, 0.3), dash_pressed: true, ..Intent::default() };
        let told = (0..3).find_map(|_| rig.want(intent).dashed);
        assert_eq!(told, Some(rig.down.to_screen(Vec2::NEG_X)));
    });
}

#[test]
fn it_has_one_dash_until_it_lands_bounces_or_is_refilled() {
    in_every_gravity(FLOOR, DASHES, |rig| {
        assert_eq!(rig.hold(WHOLE, "^d").hold(8, "").controller.dashes_left(), 0);
        assert_eq!(dashes(&mut rig.clone(), "d"), []);
        let (mut bounced, mut refilled) = (rig.clone(), rig.clone());
        bounced.controller.bounce(rig.me, 3.0, &mut bounced.world);
        refilled.controller.refill();
        for rig in [&mut bounced, &mut refilled, rig.hold(40, "")] {
            assert_eq!(dashes(rig, "d"), [Vec2::X]);
        }
    });
}

#[test]
fn a_press_just_before_the_cooldown_ends_is_kept() {
    in_every_gravity(FLOOR, DASHES, |rig| {
        rig.hold(WHOLE - 1, "d").hold(1, "");
        let count = |wait| dashes(rig.clone().hold(wait, ""), "d").len();
        assert_eq!([0, 1].map(count), [0, 1]);
    });
}

#[test]
fn a_dash_slips_six_pixels_round_a_corner() {
    in_every_gravity(&["@...", "..##"], DASHES, |rig| {
        let gets_on = |feet| rig.clone().put(0, feet).hold(WHOLE, ">d").rect().x == 54;
        assert_eq!([22, 23].map(gets_on), [true, false]);
        let gets_down = |left| rig.clone().put(left, 0).hold(WHOLE, "vd").rect().bottom() == 54;
        assert_eq!([28, 29].map(gets_down), [true, false]);
    });
}

#[test]
fn a_dash_keeps_to_a_slope() {
    in_every_gravity(&["....", "@/##", "####"], DASHES, |rig| {
        assert_eq!(rig.hold(WHOLE, "d").rect(), Rect::new(57, 2, 10, 14));
        assert!(rig.sprite().on_ground());
    });
}

#[test]
fn a_jump_out_of_a_dash_on_the_ground_keeps_its_speed() {
    in_every_gravity(FLOOR, DASHES, |rig| {
        let flight = |rig: &mut Rig| {
            let start = rig.rect().x;
            assert_eq!(rig.tick(">j").jumped, Some(JumpFrom::Ground));
            rig.until(">j", |rig| rig.sprite().on_ground());
            rig.rect().x - start
        };
        let (plain, long) = (flight(rig.clone().hold(10, ">")), flight(rig.hold(5, ">d")));
        assert!(long > plain + 64, "{long} against {plain}");
    });
}

#[test]
fn an_interruption_or_losing_the_ability_ends_a_dash() {
    in_every_gravity(&["@"], DASHES, |rig| {
        let mut robbed = rig.hold(5, "d").clone();
        robbed.controller.tuning.dash = None;
        rig.controller.interrupt();
        assert_eq!([rig.hold(1, "").state(), robbed.hold(1, "").state()], [State::Fall; 2]);
    });
}
