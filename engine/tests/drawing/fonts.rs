//! TrueType and OpenType fonts.
//!
//! `blocks.ttf` and `blocks.otf` are one font of 8 px to the em, with `H L T j 北` on whole pixels and a
//! triangle for `A`. `LT` and `TA` are kerned by a pixel: in the first by `kern`, and in the second by
//! a pair and a class of `GPOS`.

use bb_engine::draw::{Colour, Depth, Font, TextStyle};
use bb_engine::files::{FileError, Files, Memory};
use bb_engine::geom::{IVec2, ivec2};

use crate::art::*;

const BOTH: [&[u8]; 2] = [include_bytes!("blocks.ttf"), include_bytes!("blocks.otf")];
const STYLE: TextStyle = TextStyle::new(ink('t'));

fn load(bytes: &[u8], pixels: u32) -> Result<Font, FileError> {
    Font::load_sized(&Memory::default().with("a.ttf", bytes), "a.ttf".as_ref(), pixels)
}

fn both(pixels: u32) -> [Font; 2] {
    BOTH.map(|bytes| load(bytes, pixels).unwrap())
}

fn drawn(font: &Font, text: &str, size: [i32; 2], at: IVec2) -> String {
    let mut list = blank(size[0], size[1]);
    list.screen(Depth(0)).text_in(font, text, at, STYLE);
    seen(&mut list)
}

#[test]
fn a_pixel_font_is_sharp_at_its_own_size_and_at_twice_that() {
    for (small, large) in both(8).iter().zip(&both(16)) {
        assert_eq!(drawn(small, "Hj", [5, 4], IVec2::ZERO), "t.t.. ttt.t t.t.t ...tt");
        assert_eq!(drawn(large, "L", [4, 6], IVec2::ZERO), "tt.. tt.. tt.. tt.. tttt tttt");
        assert_eq!(small.measure("H H\nL", STYLE), ivec2(10, 9));
    }
}

#[test]
fn a_slanted_edge_is_smoothed() {
    for font in both(8) {
        let mut list = blank(2, 3);
        list.begin(IVec2::ZERO, Colour::BLACK);
        list.screen(Depth(0)).text_in(&font, "A", IVec2::ZERO, TextStyle::new(Colour::WHITE));
        let thirds = Vec::from_iter(list.to_image().pixels().map(|pixel| pixel[0] / 86));
        assert_eq!(thirds, [0, 0, 0, 1, 1, 2]);
    }
}

#[test]
fn kerning_moves_a_letter_in_drawing_measuring_and_wrapping() {
    for font in both(8) {
        assert_eq!(drawn(&font, "LT", [5, 3], IVec2::ZERO), "t.ttt t..t. tt.t.");
        assert_eq!(["LT", "TL", "TA", "AT"].map(|it| font.measure(it, STYLE).x), [6, 7, 6, 7]);
        assert_eq!(Vec::from_iter(font.lines("LT TL", STYLE.wrapped(6))), ["LT", "T", "L"]);
    }
}

#[test]
fn a_tail_shows_when_its_letter_starts_past_the_edge_of_the_view() {
    for font in both(8) {
        assert_eq!(drawn(&font, "j", [1, 4], ivec2(1, 0)), ". . . t");
    }
}

#[test]
fn a_fallback_gives_what_a_font_lacks_on_the_same_baseline() {
    let font = Font::built_in().with_fallback(&both(8)[0]);
    assert!(font.has('北') && !Font::built_in().has('北'));
    assert_eq!(
        drawn(&font, "i北", [5, 7], IVec2::ZERO),
        "t.... ..... t.... t.... t.ttt t.ttt t.ttt"
    );
}

#[test]
fn the_cache_of_glyphs_stays_within_its_budget_and_what_it_drops_comes_back() {
    let font = &both(8)[0];
    let before = drawn(font, "HLT", [10, 3], IVec2::ZERO);
    let sizes = ('\u{100}'..'\u{20000}').map(|character| {
        font.measure(&format!("L{character}"), STYLE);
        font.cached_bytes()
    });
    let sizes = Vec::from_iter(sizes);
    assert!(!sizes.is_sorted() && sizes.iter().all(|&bytes| bytes <= 9 << 20));
    assert_eq!(drawn(font, "HLT", [10, 3], IVec2::ZERO), before);
}

#[test]
fn a_font_that_is_cut_short_or_too_large_is_refused() {
    for bytes in BOTH {
        // The last table is padded to four bytes.
        for length in 0..bytes.len() - 3 {
            assert!(load(&bytes[..length], 8).is_err(), "{length}");
        }
        assert!(load(&bytes[..400], 8).unwrap_err().cause.contains("damaged or cut short"));
        assert!(load(bytes, 0).is_err() && load(bytes, 256).is_ok());
        let cause = load(bytes, 257).unwrap_err().cause;
        assert_eq!(cause, "a size of 257 px is outside the limit of 1 to 256");
    }
}

#[test]
fn a_font_is_not_taken_for_text_nor_a_picture_for_a_font() {
    let fault = Memory::default().with("a", BOTH[0]).text("a".as_ref()).unwrap_err();
    assert_eq!(fault.cause, "this is a font (TrueType, .ttf), not text");
    let cause = load(&png(&image("a")), 8).unwrap_err().cause;
    assert!(cause.starts_with("this is a picture") && cause.ends_with("bitmap font"), "{cause}");
}
