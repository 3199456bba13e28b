//! The arcade's `Jumper`.

use bb_engine::arcade::prelude::*;
use bb_engine::platformer::Tuning;

use crate::rig::{FLOOR, Rig, in_every_gravity};

/// The track of the rig's sprite while a jumper drives it.
fn track(rig: &Rig, mut jumper: Jumper, held: &[(usize, Buttons)]) -> Vec<(Rect, &'static str)> {
    let mut rig = rig.clone();
    let tick = |held| {
        rig.world.step(held);
        jumper.advance(rig.me, &mut rig.world);
        (rig.rect(), rig.sprite().look.animation.as_str())
    };
    held.iter().flat_map(|&(ticks, held)| [held].repeat(ticks)).map(tick).collect()
}

fn height(rig: &Rig, jumper: Jumper, held_for: usize) -> i32 {
    let track = track(rig, jumper, &[(held_for, JUMP.into()), (60, Buttons::NONE)]);
    track.iter().map(|(rect, _)| 16 - rect.bottom()).max().unwrap()
}

#[test]
fn a_jumper_runs_to_its_own_right_and_plays_its_four_tags() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        let track = track(
            rig,
            Jumper::default(),
            &[(1, Buttons::NONE), (9, RIGHT.into()), (50, RIGHT | JUMP)],
        );
        let mut tags = Vec::from_iter(track.iter().map(|step| step.1));
        tags.dedup();
        assert_eq!(tags, ["idle", "run", "jump", "fall", "run"]);
        assert_eq!(track[59].0.x - track[9].0.x, 90);
    });
}

#[test]
fn a_jumper_goes_as_high_as_its_button_its_field_and_its_sprites_weight_say() {
    in_every_gravity(FLOOR, Tuning::DEFAULT, |rig| {
        let mut weak = Jumper::default();
        weak.jump = 3.0;
        assert_eq!([1, 30].map(|held| height(rig, Jumper::default(), held)), [17, 53]);
        assert_eq!(height(rig, weak, 30), 13);
        rig.world[rig.me].weight.pull = 0.6;
        assert_eq!(height(rig, Jumper::default(), 30), 25);
    });
}
