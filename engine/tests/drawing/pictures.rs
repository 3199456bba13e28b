//! Bare pictures in each format, and grids.

use bb_engine::files::{Files, Memory};
use bb_engine::geom::ivec2;
use bb_engine::time::Ticks;

use crate::art::*;

#[test]
fn a_bare_png_is_a_sprite_that_stands_on_its_bottom_edge_and_shows_for_any_tag() {
    for (file, name) in [("a.png", "a"), ("a.png", "a.png"), ("a.PNG", "a")] {
        let mut list = list_of(Memory::default().with(file, png(&image("ab cd"))), 1, 1);
        assert_eq!(list.sheets.picture(name, "idle", Ticks(99)).anchor(), ivec2(1, 2));
        assert_eq!(list.sheets.usage().decodes, 0);
        assert_eq!(frames_of(&mut list, name, "run"), "ab cd");
    }
}

#[test]
fn a_grid_needs_only_its_frame_size_and_the_names_of_its_rows() {
    let files = Memory::default().with("a.png", png(&image("ab.... xxxxxx cd..ef")));
    let mut by_call = list_of(files.clone(), 1, 1);
    let early = by_call.sheets.get("a");
    assert_eq!(by_call.sheets.grid("a", ivec2(2, 1), &["idle", "", "run"]), early);
    let by_file =
        list_of(files.with("a.toml", "size = [2, 1]\r\nrows = ['idle', '', 'run']"), 1, 1);
    for mut list in [by_call, by_file] {
        assert_eq!(["idle", "run"].map(|tag| frames_of(&mut list, "a", tag)), ["ab", "cd, .., ef"]);
    }
}

#[test]
fn a_grid_can_have_a_margin_spacing_a_pivot_and_timing_for_each_row() {
    let text = "size = [1, 1]\nmargin = 1\nspacing = 1\npivot = [3, 4]\nmilliseconds = 50\n\
                rows = ['idle', { name = 'die', frames = 1, milliseconds = 500, repeat = 2 }]";
    let picture = png(&image("xxxxx xaxbx xxxxx xcxdx xxxxx"));
    let mut list = list_of(Memory::default().with("a.png", picture).with("a.toml", text), 1, 1);
    assert_eq!(["idle", "die"].map(|tag| frames_of(&mut list, "a", tag)), ["a, b", "c"]);
    let sheet = list.sheets.get("a");
    let lengths = ["idle", "die"]
        .map(|tag| list.sheets.length(list.sheets.find_animation(sheet, tag).unwrap()));
    assert_eq!(
        (lengths, list.sheets.frame(sheet, 0).anchor()),
        ([Ticks(6), Ticks(60)], ivec2(3, 4))
    );
}

#[test]
fn a_faulty_grid_is_reported_at_its_line() {
    for (text, expected) in [
        ("", "a.toml:1: not a grid sheet: missing field `size`"),
        ("size = [2, 2]\nrow = []", "a.toml:2: not a grid sheet: unknown field `row`"),
        ("size = [2, 2]\nrows = [“idle”]", "a.toml:2: `“` in column 9 is a curly"),
        (
            "size = [2, 2]\nrows = [{ nmae = 'a' }]",
            "a.toml:2: not a grid sheet: unknown field `nmae`",
        ),
        ("\nsize = [0, 2]", "a.toml:2: frames of 0 x 2 px do not fit in the picture of 512 x 512"),
        ("size = [3, 2]", "a.toml:1: frames of 3 x 2 px do not evenly divide"),
        ("size = [1, 1]", "a.toml:1: frames of 1 x 1 px are over the limit of 65535"),
        ("size = [8, 512]\nrows = ['a',\n'b']", "a.toml:3: row `b` is not in the picture"),
        (
            "size = [8, 8]\nrows = [{ name = 'a', frames = 65 }]",
            "a.toml:2: row `a` can have from 1 to 64",
        ),
    ] {
        let said =
            fault_of(Memory::default().with("a.png", png(&unique(512, 512))).with("a.toml", text));
        assert!(said.starts_with(expected), "{said}");
    }
}

#[test]
fn a_file_of_the_wrong_kind_is_named_for_what_it_is() {
    let font = b"\0\x01\0\0\0\x0e\0\x80";
    let said = Memory::default().with("a", font).text("a".as_ref()).unwrap_err().cause;
    assert_eq!(said, "this is a font (TrueType, .ttf), not text");
    let said = fault_of(Memory::default().with("a.json", png(&image("a"))));
    assert_eq!(said, "a.json:1: this is a picture (Portable Network Graphics, .png), not text");
    assert!(fault_of(Memory::default().with("a.png", "<html>")).ends_with("this is text"));
    assert!(fault_of(Memory::default().with("a.png", b"8BPS\0\x01")).contains("Photoshop"));
}

#[test]
fn a_sheet_that_is_asked_for_with_a_foreign_ending_is_not_said_to_be_missing() {
    let mut list = list_of(Memory::default().with("a.psd", b"8BPS\0\x01"), 1, 1);
    list.sheets.picture("a.psd", "idle", Ticks(0));
    let said = list.sheets.take_errors()[0].to_string();
    assert!(said.starts_with("a.psd:1: ") && said.contains("Photoshop"), "{said}");
}

#[cfg(feature = "formats")]
mod formats {
    use bb_engine::sheets::{image_size, load_image};
    use image::codecs::gif::GifEncoder;
    use image::{Delay, Frame, ImageFormat, RgbImage};

    use super::*;

    fn webp(pixels: &RgbImage) -> Vec<u8> {
        let (mut bytes, (width, height)) = (Vec::new(), pixels.dimensions());
        let encoder = image_webp::WebPEncoder::new(&mut bytes);
        encoder.encode(pixels, width, height, image_webp::ColorType::Rgb8).unwrap();
        bytes
    }

    fn saved(pixels: &RgbImage, format: ImageFormat) -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        pixels.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn each_format_gives_the_same_picture_whatever_its_name_and_is_reported_when_cut_short() {
        let colour = |x| if x < 16 { [200, 100, 50] } else { [50, 100, 200] };
        let pixels = RgbImage::from_fn(32, 16, |x, _| colour(x).into());
        let formats = [ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif];
        for bytes in formats.map(|it| saved(&pixels, it)).into_iter().chain([webp(&pixels)]) {
            let files = Memory::default().with("a.png", &*bytes);
            assert_eq!(image_size(&files, "a.png".as_ref()), Ok(ivec2(32, 16)));
            let loaded = load_image(&files, "a.png".as_ref()).unwrap();
            for x in [4, 28] {
                let mut parts =
                    loaded[(x, 8)].0.into_iter().zip(colour(x).into_iter().chain([255]));
                assert!(parts.all(|(got, wanted)| got.abs_diff(wanted) < 3));
            }
            let cut = Memory::default().with("a.png", &bytes[..bytes.len() / 2]);
            assert!(fault_of(cut).starts_with("a.png:1: cannot read it as a"));
        }
    }

    #[test]
    fn each_format_is_held_to_the_limit_by_its_header() {
        let wide = RgbImage::new(16_385, 1);
        for format in [ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif] {
            let said = fault_of(Memory::default().with("a.png", saved(&wide, format)));
            assert!(said.ends_with("over the limit of 16384 px a side"), "{said}");
        }
    }

    fn gif(frames: &[(&str, u32)]) -> Vec<u8> {
        let frames = frames.iter().map(|&(rows, time)| {
            Frame::from_parts(image(rows), 0, 0, Delay::from_numer_denom_ms(time, 1))
        });
        let mut bytes = Vec::new();
        GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
        bytes
    }

    #[test]
    fn an_animated_gif_plays_at_its_own_pace() {
        let files = Memory::default().with("a.gif", gif(&[("ab", 50), ("c.", 0), ("ef", 200)]));
        let mut list = list_of(files, 1, 1);
        assert_eq!(frames_of(&mut list, "a", "idle"), "ab, c., ef");
        let sheet = list.sheets.get("a");
        let idle = list.sheets.animation(sheet, "idle");
        assert_eq!(list.sheets.length(idle), Ticks(3 + 6 + 12));
    }

    #[test]
    fn a_small_gif_of_large_frames_is_refused_at_the_limit() {
        let mut bytes = gif(&[("a", 50); 70]);
        bytes[6..10].copy_from_slice(&[0, 4, 0, 4]);
        assert!(fault_of(Memory::default().with("a.gif", bytes)).contains("limit of 256 MiB"));
    }
}
