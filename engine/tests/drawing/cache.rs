//! When pixels are decoded, shared and given back.

use bb_engine::draw::{Colour, Depth, DrawList, Flips, Pose};
use bb_engine::files::Memory;
use bb_engine::geom::{IVec2, Rect, ivec2};
use image::imageops;

use crate::art::*;

/// Sheets `a` to `d`, each a square of its own letter.
fn four_sheets(side: usize) -> DrawList {
    let files = "abcd".chars().fold(Memory::default(), |files, name| {
        let rows = vec![name.to_string().repeat(side); side].join(" ");
        with_sheet(files, &name.to_string(), &image(&rows))
    });
    list_of(files, 1, 1)
}

/// Draws a frame with these sheets, and gives the last one's letter as it was seen.
fn frame_with(list: &mut DrawList, names: &[&str]) -> String {
    list.begin(IVec2::ZERO, Colour::CLEAR);
    for name in names {
        let sheet = list.sheets.get(name);
        let picture = list.sheets.frame(sheet, 0);
        list.world(Depth(0)).picture(picture, ivec2(0, 1));
    }
    seen(list)
}

fn decoded(list: &DrawList) -> String {
    list.sheets.decoded().collect()
}

#[test]
fn a_sheet_is_decoded_once_when_it_first_comes_into_view() {
    let mut list = four_sheets(4);
    let sheet = list.sheets.get("a");
    let picture = list.sheets.frame(sheet, 0);
    list.world(Depth(0)).picture(picture, ivec2(3, 1));
    list.world(Depth(0)).sprite(Pose::new(picture, ivec2(50, 1)).rotated(1.0, Default::default()));
    assert_eq!((seen(&mut list), decoded(&list)), (".".into(), String::new()));
    assert_eq!(list.sheets.requested().collect::<String>(), "a");

    assert_eq!(frame_with(&mut list, &["a", "a"]), "a");
    assert_eq!(frame_with(&mut list, &["a"]), "a");
    let usage = list.sheets.usage();
    assert_eq!((usage.known, usage.decoded, usage.decodes, usage.bytes), (1, 1, 1, 64));
}

#[test]
fn a_prefetched_sheet_is_not_decoded_again() {
    let mut list = four_sheets(4);
    let sheet = list.sheets.get("b");
    list.sheets.prefetch(sheet);
    assert_eq!(decoded(&list), "b");
    assert_eq!((frame_with(&mut list, &["b"]), list.sheets.usage().decodes), ("b".into(), 1));
}

#[test]
fn the_least_recently_used_sheet_is_evicted_and_comes_back() {
    let mut list = four_sheets(4);
    list.sheets.set_budget(3 * 64);
    for name in ["a", "b", "c", "a", "d"] {
        assert_eq!(frame_with(&mut list, &[name]), name);
    }
    assert_eq!(
        (decoded(&list), list.sheets.evicted().collect::<String>()),
        ("acd".into(), "b".into())
    );
    assert_eq!(frame_with(&mut list, &["b"]), "b");
    assert_eq!((decoded(&list), list.sheets.usage().evictions), ("abd".into(), 2));
}

#[test]
fn what_a_frame_draws_is_kept_whatever_the_budget() {
    let mut list = four_sheets(4);
    list.sheets.set_budget(0);
    for _ in 0..3 {
        assert_eq!(frame_with(&mut list, &["a", "b", "c"]), "c");
    }
    assert_eq!((decoded(&list), list.sheets.usage().decodes), ("abc".into(), 3));
}

#[test]
fn eviction_gives_back_memory_and_pages() {
    let mut list = four_sheets(600);
    frame_with(&mut list, &["a", "b", "c", "d"]);
    assert_eq!(list.sheets.usage().pages, 4);
    list.sheets.set_budget(0);
    let change = allocation_counter::measure(|| drop(frame_with(&mut list, &["b"])));
    assert!(change.bytes_current <= -3 * 600 * 600 * 4, "{change:?}");
    assert_eq!((list.sheets.usage().pages, list.sheets.usage().bytes), (1, 600 * 600 * 4));
}

#[test]
fn small_sheets_share_a_page() {
    let mut list = four_sheets(100);
    frame_with(&mut list, &["a", "b", "c", "d"]);
    assert_eq!(list.sheets.usage().pages, 1);
}

#[test]
fn a_colour_key_clears_its_pixels_in_a_sheet_and_in_an_image() {
    let files = with_sheet(Memory::default(), "a", &image("kq"));
    let key = Some([b'k', 10, 20]);
    let mut list = list_of(files.clone(), 2, 3);
    let sheet = list.sheets.get("a");
    list.sheets.prefetch(sheet);
    list.sheets.set_colour_key(sheet, key);
    let frame = list.sheets.frame(sheet, 0).anchored(IVec2::ZERO);
    let [keyed, plain] =
        [key, None].map(|key| list.sheets.image(&files, "a.png".as_ref(), key).unwrap());
    for (y, picture) in (0..).zip([frame, keyed, plain]) {
        list.world(Depth(0)).picture(picture, ivec2(0, y));
    }
    assert_eq!(seen(&mut list), ".q .q kq");
}

#[test]
fn images_are_shared_by_content_and_not_by_path() {
    let [one, two] = ["a", "b"].map(|rows| Memory::default().with("tiles.png", png(&image(rows))));
    let mut list = blank(2, 1);
    let [a, b, again] = [&one, &two, &one]
        .map(|files| list.sheets.image(files, "tiles.png".as_ref(), None).unwrap());
    assert_eq!((a, list.sheets.usage().decodes), (again, 0));
    list.sheets.prefetch_image(b);
    assert_eq!(list.sheets.usage().decodes, 1);
    list.world(Depth(0)).picture(a, ivec2(0, 0));
    list.world(Depth(0)).picture(b, ivec2(1, 0));
    assert_eq!(seen(&mut list), "ab");
}

#[test]
fn an_image_in_memory_can_be_edited_and_removed_but_is_never_evicted() {
    let mut list = blank(2, 1);
    list.sheets.set_budget(0);
    let light = picture(&mut list, "ab");
    frame_with(&mut list, &[]);
    list.sheets.edit_image(light).unwrap().put_pixel(1, 0, image::Rgba(ink('c').into()));
    list.world(Depth(0)).picture(light, IVec2::ZERO);
    assert_eq!(seen(&mut list), "ac");
    list.sheets.remove_image(light);
    assert_eq!((list.sheets.usage().bytes, list.sheets.usage().pages), (0, 0));
    list.world(Depth(0)).picture(light, IVec2::ZERO);
    assert_eq!(seen(&mut list), "??");
}

#[test]
fn an_image_larger_than_a_page_draws_whole_under_flips_and_rotation() {
    let big = unique(2100, 1100);
    let mut list = blank(200, 200);
    let whole = list.sheets.add_image("big", big.clone()).unwrap();
    let seam = Rect::new(960, 970, 120, 100);
    let small = imageops::crop_imm(&big, 960, 970, 120, 100).to_image();
    let small = list.sheets.add_image("small", small).unwrap();
    for (quarters, radians) in [(0, 0.0), (1, 0.0), (2, 0.0), (3, 0.0), (0, 0.7), (1, 2.0)] {
        let [cut, plain] = [whole.part(seam), small].map(|picture| {
            let picture = picture.flipped(Flips::turned(quarters)).anchored(ivec2(50, 50));
            list.begin(IVec2::ZERO, Colour::CLEAR);
            let sprite = Pose::new(picture, ivec2(100, 100)).mirrored(true);
            list.world(Depth(0)).sprite(sprite.rotated(radians, Default::default()));
            list.to_image()
        });
        assert!(cut == plain && cut[(100, 100)][3] == 255, "{quarters} {radians}");
    }
    list.resize(ivec2(2100, 1100)).unwrap();
    list.world(Depth(0)).picture(whole, IVec2::ZERO);
    assert!(list.to_image() == big);
}
