//! Fonts and the layout of text.

use std::collections::HashMap;

use bb_engine::draw::{Align, Colour, Depth, Font, TextStyle};
use bb_engine::files::{FileError, Memory};
use bb_engine::geom::{IVec2, ivec2};
use image::imageops::crop_imm;

use crate::art::*;

const TINY: &str = "height 2\nline 3\nspace 1\n// Two letters.\nglyphs 0 L i\n#. #\n## #\n";
const STYLE: TextStyle = TextStyle::new(ink('t'));

fn font(source: &str) -> Result<Font, FileError> {
    Font::load(&Memory::default().with("font.txt", source), "font.txt".as_ref())
}

fn drawn(text: &str, size: [i32; 2], at: IVec2, style: TextStyle) -> String {
    let mut list = blank(size[0], size[1]);
    list.screen(Depth(0)).text_in(&font(TINY).unwrap(), text, at, style);
    seen(&mut list)
}

#[test]
fn text_is_proportional_and_scales_by_whole_numbers() {
    assert_eq!(drawn("Li i", [8, 2], IVec2::ZERO, STYLE), "t..t...t tt.t...t");
    assert_eq!(drawn("L", [4, 4], IVec2::ZERO, STYLE.scaled(2)), "tt.. tt.. tttt tttt");
    assert_eq!(font(TINY).unwrap().measure("Li i\nL", STYLE.scaled(2)), ivec2(16, 10));
}

#[test]
fn each_line_is_aligned_by_itself() {
    let aligned = |align, x| drawn("Li\nL", [4, 5], ivec2(x, 0), STYLE.aligned(align));
    assert_eq!(aligned(Align::Right, 4), "t..t tt.t .... ..t. ..tt");
    assert_eq!(aligned(Align::Centre, 2), "t..t tt.t .... .t.. .tt.");
}

#[test]
fn an_outline_goes_round_the_ink_and_a_shadow_under_it() {
    assert_eq!(
        drawn("ii", [5, 4], IVec2::ONE, STYLE.outlined(ink('o'))),
        "ooooo ototo ototo ooooo"
    );
    assert_eq!(drawn("L", [3, 3], IVec2::ZERO, STYLE.shadowed(ink('s'))), "t.. tt. .ss");
}

#[test]
fn wrapping_breaks_between_words_and_inside_a_word_that_is_too_long() {
    let font = font(TINY).unwrap();
    let lines = |text, width| font.lines(text, STYLE.wrapped(width)).collect::<Vec<_>>();
    assert_eq!(lines("ii ii  ii", 9), ["ii ii", "ii"]);
    assert_eq!(lines("ii ii", 8), ["ii", "ii"]);
    assert_eq!(lines("i iiiii\r\n\nL ", 5), ["i", "iii", "ii", "", "L "]);
    assert_eq!(lines("LL", 0), ["L", "L"]);
}

#[test]
fn the_built_in_font_has_a_glyph_of_its_own_for_ascii_latin_1_letters_and_arrows() {
    let mut shapes = HashMap::new();
    for character in (' '..='~').chain('À'..='ÿ').chain("←↑→↓¡¿\u{fffd}".chars()) {
        let mut list = blank(12, 14);
        assert_eq!(list.font.has(character), character != char::REPLACEMENT_CHARACTER);
        list.screen(Depth(0)).text(character, ivec2(0, 3), STYLE);
        assert_eq!(shapes.insert(seen(&mut list), character), None, "{character} has a twin");
    }
}

/// How the built-in font draws a short text.
fn built_in(text: &str) -> String {
    let mut list = blank(64, 14);
    list.screen(Depth(0)).text(text, ivec2(0, 3), STYLE);
    seen(&mut list)
}

#[test]
fn the_built_in_font_tells_apart_all_the_letters_of_latin_extended_a_of_greek_and_of_cyrillic() {
    let font = Font::built_in();
    let latin =
        Vec::from_iter(('A'..='z').chain('À'..='ſ').chain('Ș'..='ț').filter(|&it| it != 'Ð'));
    let greek = Vec::from_iter(('Ά'..='ώ').filter(|it| it.is_alphabetic()));
    for script in [latin, greek, Vec::from_iter(('Ѐ'..='џ').chain(['Ґ', 'ґ']))] {
        let mut shapes = HashMap::new();
        for letter in script {
            assert!(font.has(letter), "{letter}");
            let twin = shapes.insert(built_in(&letter.to_string()), letter);
            assert_eq!(twin, None, "{letter} has a twin");
        }
    }
}

#[test]
fn an_accent_that_follows_its_letter_is_joined_to_it() {
    assert_eq!(built_in("Ło\u{301}dz\u{301} и\u{306}"), built_in("Łódź й"));
}

#[test]
fn invisible_characters_take_no_room() {
    assert_eq!(built_in("\u{feff}a\u{200b}b\u{ad}♥\u{fe0f}"), built_in("ab♥"));
}

#[test]
#[cfg(feature = "transliterate")]
fn what_no_font_has_is_spelt_in_latin_letters() {
    for (text, latin) in [("北京", "Bei Jing"), ("さくら", "sakura"), ("Việt", "Viet")] {
        assert_eq!(built_in(text), built_in(latin), "{text}");
    }
    assert_eq!(drawn("Лі", [4, 2], IVec2::ZERO, STYLE), "t..t tt.t");
    assert_eq!(built_in("\u{e000}"), built_in("\u{fffd}"));
}

#[test]
fn one_drawing_can_stand_for_several_characters() {
    let font = font(&format!("{TINY}same L l 1\n")).unwrap();
    assert_eq!((font.has('1'), font.measure("l1", STYLE).x), (true, 5));
}

#[test]
fn a_font_saved_on_windows_is_the_same_font() {
    let saved = format!("\u{feff}{}", TINY.replace('\n', " \r\n\r\n").replace("height", "Height"));
    assert_eq!(font(&saved).unwrap().measure("Li i", STYLE), ivec2(8, 2));
}

#[test]
fn a_faulty_font_is_reported_at_its_line() {
    for (from, to, expected) in [
        ("line 3", "lnie 3", "font.txt:2: unknown word `lnie`; did you mean `line`?"),
        ("line 3", "line 0", "font.txt:2: `line` needs a whole number from 1 to 128"),
        ("line 3", "", "font.txt:1: a font needs `height`, `line` and `space`"),
        ("// Two letters.", "same L l", "font.txt:4: `L` has not been drawn above"),
        ("L i", "L ii", "font.txt:5: `ii` is not one character"),
        ("L i", "L L", "font.txt:5: `L` is drawn twice"),
        ("## #", "##", "font.txt:7: this row crosses 1 glyphs, but 2 are named"),
        ("## #", "## ##", "font.txt:7: `##` is not as wide"),
        ("## #", "#é #", "font.txt:7: `#é` may hold only"),
    ] {
        let message = font(&TINY.replace(from, to)).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn text_that_is_partly_out_of_view_shows_just_what_is_in_it() {
    let text = "Àjg, ♥ Wavy words\nthat wrap é_|";
    let plain = STYLE.outlined(ink('o')).shadowed(ink('s')).wrapped(70);
    for style in [plain, plain.scaled(2).aligned(Align::Centre)] {
        let (mut list, at) = (blank(130, 140), ivec2(50, 12));
        list.world(Depth(0)).text(text, at, style);
        let whole = list.to_image();
        list.resize(ivec2(3, 3)).unwrap();
        for (x, y) in (0..137).flat_map(|y| (0..127).step_by(2).map(move |x| (x + y % 2, y))) {
            list.begin(ivec2(x as i32, y as i32), Colour::CLEAR);
            list.world(Depth(0)).text(text, at, style);
            assert_eq!(list.to_image(), crop_imm(&whole, x, y, 3, 3).to_image(), "{x} {y}");
        }
    }
}
