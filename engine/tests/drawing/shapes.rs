//! Lines, rectangles and circles, pixel by pixel.

use bb_engine::draw::{Colour, Depth, Pen};
use bb_engine::geom::{IVec2, Rect, ivec2};

use crate::art::*;

const O: Colour = ink('o');

fn drawn(width: i32, height: i32, draw: impl Fn(&mut Pen)) -> String {
    let mut list = blank(width, height);
    draw(&mut list.world(Depth(0)));
    seen(&mut list)
}

#[test]
fn a_line_has_both_ends_and_is_the_same_from_either() {
    for (from, to, expected) in [
        (ivec2(0, 0), ivec2(5, 2), "oo.... ..oo.. ....oo"),
        (ivec2(0, 2), ivec2(5, 0), "....oo ..oo.. oo...."),
        (ivec2(2, 0), ivec2(2, 2), "..o... ..o... ..o..."),
        (ivec2(0, 0), ivec2(2, 2), "o..... .o.... ..o..."),
        (ivec2(4, 1), ivec2(4, 1), "...... ....o. ......"),
        (ivec2(-9000, 1), ivec2(9000, 1), "...... oooooo ......"),
    ] {
        assert_eq!(drawn(6, 3, |pen| pen.line(from, to, O)), expected);
        assert_eq!(drawn(6, 3, |pen| pen.line(to, from, O)), expected);
    }
}

#[test]
fn a_beam_has_its_glow_on_both_sides_of_its_core() {
    let beam = |pen: &mut Pen| pen.beam(ivec2(2, 0), ivec2(2, 1), 5, ink('c'), ink('g'));
    assert_eq!(drawn(6, 3, beam), "gcccg. gcccg. ......");
}

#[test]
fn a_rectangles_outline_lies_inside_it() {
    assert_eq!(drawn(5, 3, |pen| pen.rect_outline(Rect::new(1, 0, 4, 3), O)), ".oooo .o..o .oooo");
    assert_eq!(drawn(3, 1, |pen| pen.rect(Rect::new(2, 0, -2, 1), O)), "...");
}

#[test]
fn circles_are_round_and_an_iris_is_all_the_rest() {
    let centre = ivec2(2, 2);
    assert_eq!(drawn(5, 5, |pen| pen.circle(centre, 2, O)), ".ooo. ooooo ooooo ooooo .ooo.");
    assert_eq!(
        drawn(5, 5, |pen| pen.circle_outline(centre, 2, O)),
        ".ooo. o...o o...o o...o .ooo."
    );
    assert_eq!(drawn(5, 5, |pen| pen.iris(centre, 2, O)), "o...o ..... ..... ..... o...o");
    assert_eq!(drawn(5, 5, |pen| pen.ring(centre, 1, 0, O)), "..... ..o.. .o.o. ..o.. .....");
    assert_eq!(drawn(2, 1, |pen| pen.iris(centre, -1, O)), "oo");
}

#[test]
fn no_pixel_of_a_translucent_shape_is_drawn_twice() {
    let shapes: [fn(&mut Pen, Colour); 5] = [
        |pen, colour| pen.rect_outline(Rect::new(2, 2, 9, 9), colour),
        |pen, colour| pen.thick_line(ivec2(1, 3), ivec2(30, 20), 4, colour),
        |pen, colour| pen.circle(ivec2(9, 20), 13, colour),
        |pen, colour| pen.circle_outline(ivec2(16, 16), 13, colour),
        |pen, colour| pen.iris(ivec2(30, 16), 9, colour),
    ];
    for shape in shapes {
        let mut list = blank(32, 32);
        shape(&mut list.world(Depth(0)), O.faded(0.4));
        assert_eq!(list.to_image().pixels().map(|pixel| pixel[3]).max(), Some(102));
    }
}

#[test]
fn a_wide_rectangle_blends_as_its_single_pixels_do() {
    for (alpha, background) in [1, 77, 254].into_iter().zip([255, 255, 90]) {
        let colour = Colour::rgba(255, 3, 140, alpha);
        let [whole, by_pixels] = [258, 1].map(|width| {
            let mut list = blank(258, 1);
            list.begin(IVec2::ZERO, Colour::rgba(9, 9, 9, background));
            let under = list.sheets.add_image("under", unique(255, 1)).unwrap();
            let mut pen = list.world(Depth(0));
            pen.picture(under, IVec2::ZERO);
            (0..258 / width).for_each(|x| pen.rect(Rect::new(x, 0, width, 1), colour));
            list.to_image()
        });
        assert_eq!(whole, by_pixels);
    }
}
