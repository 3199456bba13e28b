//! How a sprite is placed, turned, stretched and coloured.

use std::f32::consts::FRAC_PI_2;

use bb_engine::draw::{Colour, Depth, Flips, Picture, Pose};
use bb_engine::geom::{Dir, IVec2, Rect, Vec2, ivec2, vec2};
use image::imageops;
use proptest::prelude::*;

use crate::art::*;

fn drawn<'a>(rows: &str, size: [i32; 2], pose: impl Fn(Picture) -> Pose<'a>) -> String {
    let mut list = blank(size[0], size[1]);
    let picture = picture(&mut list, rows);
    list.world(Depth(0)).sprite(pose(picture));
    seen(&mut list)
}

fn flips(bits: u8) -> Flips {
    Flips { horizontal: bits & 1 != 0, vertical: bits & 2 != 0, diagonal: bits & 4 != 0 }
}

#[test]
fn the_eight_flips_are_tileds() {
    let expected = [
        "abc def ...",
        "cba fed ...",
        "def abc ...",
        "fed cba ...",
        "ad. be. cf.",
        "da. eb. fc.",
        "cf. be. ad.",
        "fc. eb. da.",
    ];
    for (bits, expected) in (0..).zip(expected) {
        let pose = |picture: Picture| Pose::new(picture.flipped(flips(bits)), IVec2::ZERO);
        assert_eq!(drawn("abc def", [3, 3], pose), expected);
    }
}

#[test]
fn a_part_of_a_flipped_picture_is_what_was_seen_there() {
    let part = |picture: Picture| picture.flipped(Flips::turned(1)).part(Rect::new(1, 1, 2, 2));
    assert_eq!(drawn("abc def", [2, 2], |picture| Pose::new(part(picture), IVec2::ZERO)), "b. c.");
}

#[test]
fn a_sprite_stands_on_its_box_in_each_gravity() {
    for (down, body, expected) in [
        (Dir::Down, Rect::new(1, 1, 2, 3), ".... .... .ab. .cd."),
        (Dir::Left, Rect::new(0, 1, 3, 2), ".... ca.. db.. ...."),
        (Dir::Up, Rect::new(1, 0, 2, 3), ".dc. .ba. .... ...."),
        (Dir::Right, Rect::new(1, 1, 3, 2), ".... ..bd ..ac ...."),
    ] {
        let pose = |picture: Picture| Pose::standing(picture.anchored(ivec2(1, 2)), body, down);
        assert_eq!(drawn("ab cd", [4, 4], pose), expected);
    }
}

#[test]
fn a_sprite_on_an_odd_box_does_not_shift_when_it_turns_round() {
    for (mirrored, expected) in [(false, ".abc."), (true, ".cba.")] {
        let pose = |picture: Picture| {
            Pose::standing(picture.anchored(ivec2(1, 1)), Rect::new(1, 0, 3, 1), Dir::Down)
                .mirrored(mirrored)
        };
        assert_eq!(drawn("abc", [5, 1], pose), expected);
    }
}

#[test]
fn squash_and_stretch_keep_the_feet_in_place() {
    let pose = |scale| {
        move |picture: Picture| Pose::new(picture.anchored(ivec2(1, 2)), ivec2(2, 4)).scaled(scale)
    };
    assert_eq!(drawn("ab cd", [4, 4], pose(vec2(2.0, 1.0))), ".... .... aabb ccdd");
    assert_eq!(drawn("ab cd", [4, 4], pose(vec2(1.0, 2.0))), ".ab. .ab. .cd. .cd.");
    assert_eq!(drawn("ab cd", [4, 4], pose(vec2(0.0, 2.0))), ".... .... .... ....");
}

#[test]
fn rotation_is_clockwise_about_the_pivot() {
    let pose = |picture| Pose::new(picture, ivec2(0, 0)).rotated(FRAC_PI_2, vec2(1.5, 1.5));
    assert_eq!(drawn("abc", [3, 3], pose), "..a ..b ..c");
}

#[test]
fn a_picture_can_be_shrunk_to_a_fortieth_and_grown_to_a_whole_level() {
    let mut list = blank(10, 10);
    let big = list.sheets.add_image("big", unique(400, 400)).unwrap();
    list.world(Depth(0)).sprite(Pose::new(big, IVec2::ZERO).scaled(Vec2::splat(1.0 / 40.5)));
    let frame = list.to_image();
    assert_eq!([frame[(0, 0)].0, frame[(3, 5)].0], [[20, 20, 0, 255], [141, 222, 0, 255]]);

    list.resize(ivec2(1200, 3)).unwrap();
    list.world(Depth(0)).sprite(Pose::new(big, IVec2::ZERO).scaled(Vec2::splat(3.0)));
    assert!(list.to_image().enumerate_pixels().all(|(x, _, pixel)| pixel[0] == (x / 3) as u8));
}

#[test]
fn sway_shifts_each_row_by_its_height() {
    let lean = |height: i32| height / 2;
    let pose =
        |picture: Picture| Pose::new(picture.anchored(ivec2(0, 5)), ivec2(0, 5)).swayed(&lean);
    assert_eq!(drawn("a b c d e", [3, 5], pose), "..a .b. .c. d.. e..");
}

#[test]
fn a_silhouette_keeps_the_shape_and_a_tint_multiplies() {
    assert_eq!(
        drawn("a.b", [3, 1], |picture| Pose::new(picture, IVec2::ZERO).silhouette(ink('s'))),
        "s.s"
    );

    let mut list = blank(1, 1);
    let dot = picture(&mut list, "d");
    list.world(Depth(0))
        .sprite(Pose::new(dot, IVec2::ZERO).tinted(Colour::hex(0x80ff00)).faded(0.5));
    assert_eq!(list.to_image()[(0, 0)].0, [50, 10, 0, 128]);
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn quarter_turns_equal_rotation_and_the_turned_image(
        bits in 0..8_u8, mirrored: bool, quarters in 0..4, x in -9..9, y in -9..9,
    ) {
        let mut list = blank(12, 12);
        let picture = list.sheets.add_image("", unique(7, 4)).unwrap().flipped(flips(bits));
        let sprite = Pose::new(picture.anchored(ivec2(x, y)), ivec2(6, 6)).mirrored(mirrored);
        let rotated = sprite.rotated(quarters as f32 * FRAC_PI_2, Vec2::ZERO);
        let [upright, turned, rotated] = [sprite, sprite.turned(quarters), rotated].map(|sprite| {
            list.begin(IVec2::ZERO, Colour::CLEAR);
            list.world(Depth(0)).sprite(sprite);
            list.to_image()
        });
        prop_assert!(turned == (0..quarters).fold(upright, |image, _| imageops::rotate90(&image)));
        prop_assert!(turned == rotated);
    }

    #[test]
    fn scrolling_moves_a_warped_sprite_without_changing_it(
        radians in 0.0..7.0_f32, scale in 0.3..6.0_f32, x in 0..40_u32, y in 0..40_u32,
    ) {
        let mut list = blank(200, 200);
        let picture = list.sheets.add_image("", unique(50, 40)).unwrap().anchored(ivec2(20, 20));
        let sprite = Pose::new(picture, ivec2(100, 100)).scaled(vec2(scale, 1.7)).rotated(radians, Vec2::ONE);
        let [still, scrolled] = [IVec2::ZERO, ivec2(x as i32, y as i32)].map(|camera| {
            list.begin(camera, Colour::CLEAR);
            list.world(Depth(0)).sprite(sprite);
            list.to_image()
        });
        prop_assert_eq!(still[(100, 100)][3], 255);
        let shared = |image, x, y| imageops::crop_imm(image, x, y, 160, 160).to_image();
        prop_assert!(shared(&still, x, y) == shared(&scrolled, 0, 0));
    }
}
