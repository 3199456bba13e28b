//! A bitmap, TrueType or OpenType font is read, and text is wrapped and drawn in it.

#![no_main]

use std::cell::RefCell;

use bb_engine::draw::{Align, Colour, Depth, DrawList, Font, TextStyle};
use bb_engine::files::Memory;
use bb_engine::geom::{IVec2, ivec2};
use hbf_fuzz::faults::assert_placed;
use libfuzzer_sys::fuzz_target;

const TEXT: &str = "HAV To LTj\né Т北";
const STYLE: TextStyle =
    TextStyle::PLAIN.outlined(Colour::BLACK).shadowed(Colour::BLACK).aligned(Align::Centre);

thread_local! {
    /// A new one would spend most of the time on the built-in font.
    static LIST: RefCell<DrawList> = DrawList::new(ivec2(32, 32), Default::default()).unwrap().into();
}

fuzz_target!(|bytes: &[u8]| {
    let files = Memory::default().with("a", bytes);
    match Font::load_sized(&files, "a".as_ref(), 8 + bytes.len() as u32 % 8) {
        Ok(font) => LIST.with_borrow_mut(|list| {
            list.begin(IVec2::ZERO, Colour::WHITE);
            for style in [STYLE.wrapped(20), STYLE.scaled(256)] {
                assert!(font.measure(TEXT, style).min_element() >= 0);
                list.screen(Depth(0)).text_in(&font, TEXT, ivec2(16, 2), style);
            }
            list.to_image();
        }),
        Err(fault) => assert_placed(&fault, &files),
    }
});
