//! An Aseprite file or any other picture is read as a sheet, played and drawn.

#![no_main]

use bb_engine::files::Memory;
use bb_engine::sheets::image_size;
use libfuzzer_sys::fuzz_target;

/// The limits allow images that take a gigabyte and seconds to fill, which would be all that is found.
const MOST_PIXELS: i32 = 1 << 16;

fuzz_target!(|bytes: &[u8]| {
    let files = Memory::default().with("a.png", bytes);
    if !image_size(&files, "a.png".as_ref()).is_ok_and(|it| it.element_product() > MOST_PIXELS) {
        hbf_fuzz::sheets::play(&files);
    }
});
