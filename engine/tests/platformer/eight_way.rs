//! Movement that is seen from above.

use bb_engine::platformer::{EightWay, Tuning};
use bb_engine::prelude::*;

use crate::rig::{Rig, in_every_gravity};

fn walk(rig: &mut Rig, ticks: u32, steer: Vec2) -> EightWay {
    let mut legs = EightWay::new(2.0);
    (0..ticks).for_each(|_| _ = legs.advance(rig.me, rig.down.to_screen(steer), &mut rig.world));
    legs
}

#[test]
fn it_is_no_faster_on_a_diagonal_and_slower_with_a_stick_pushed_half_way() {
    in_every_gravity(&["@"], Tuning::DEFAULT, |rig| {
        for (steer, speed) in [(Vec2::NEG_Y, 2.0), (Vec2::ONE, 2.0), (vec2(-0.5, 0.0), 1.0)] {
            let heading = rig.down.to_local(walk(rig, 10, steer).heading());
            assert!(rig.sprite().vel.abs_diff_eq(steer.normalize() * speed, 1e-4));
            assert!(heading.abs_diff_eq(steer.normalize(), 1e-4));
        }
        walk(rig, 4, Vec2::ZERO);
        assert_eq!((rig.sprite().vel, rig.sprite().facing), (Vec2::ZERO, Facing::Left));
    });
}

#[test]
fn it_slides_along_a_wall() {
    in_every_gravity(&["@.....", "######"], Tuning::DEFAULT, |rig| {
        walk(rig, 30, Vec2::ONE);
        assert_eq!((rig.rect().x, rig.rect().bottom()), (44, 16));
    });
}

#[test]
fn it_slips_into_a_doorway_that_it_misses_by_five_pixels() {
    in_every_gravity(&["#.#", "...", ".@."], Tuning::DEFAULT, |rig| {
        let gets_through = |left| {
            let mut rig = rig.clone();
            walk(rig.put(left, 40), 30, Vec2::NEG_Y);
            rig.rect().bottom() < 0
        };
        assert_eq!([10, 11, 27, 28].map(gets_through), [false, true, true, false]);
    });
}
