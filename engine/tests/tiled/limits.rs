//! Input past a limit is refused before it is allocated, and input within them costs its own size.

use bb_engine::files::Memory;
use bb_engine::limits;

use crate::scene::*;

const SMALL: u64 = 4 << 20;

/// The most bytes that were held at once.
fn peak(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max
}

#[track_caller]
fn assert_refused_cheaply(files: &Memory, line: u32, words: &str) {
    let bytes = peak(|| assert_refused(files, MAP, line, words));
    assert!(bytes < SMALL, "{bytes} bytes");
}

#[test]
fn a_map_or_layer_of_too_many_cells_is_refused() {
    let huge = |text: String| text.replace(r#""2" height="2""#, r#""4001" height="4000""#);
    assert_refused_cheaply(&files(&huge(map("", ""))), 2, "limit of 16000000 cells");
    assert_refused_cheaply(&with(&huge(layer("", "1"))), 4, "limit of 16000000 cells");
}

#[test]
fn too_many_cells_in_all_are_refused_before_any_layer_is_read() {
    let full = "<layer width='4000' height='4000'><data encoding='csv'>1</data></layer>\n";
    assert_refused_cheaply(&with(&full.repeat(5)), 8, "limit of 64000000 cells");
}

#[test]
fn data_is_not_unpacked_past_the_size_that_it_declares() {
    for compression in ["zlib", "gzip", "zstd"].into_iter().filter(|it| is_unpacked(it)) {
        let (encoding, text) = packed(compression, &vec![0; 2 * SMALL as usize]);
        assert_refused_cheaply(&with(&data_layer("", &encoding, &text)), 4, "has more");
    }
}

#[test]
fn a_false_tile_count_costs_nothing() {
    let files = with(&layer("", "8,0,0,0")).with(TILESET, tileset("tilecount='4000000000'", ""));
    assert!(peak(|| assert_eq!(painted(&load(&files)), [(0, 0, 7)])) < SMALL);
}

#[test]
fn the_space_between_chunks_costs_nothing_but_has_a_limit() {
    let apart = |by: i32| {
        let chunk = |at| format!("<chunk x='{at}' y='{at}' width='1' height='1'>1</chunk>");
        files(&map("infinite='1'", &layer("", &(chunk(0) + &chunk(by)))))
    };
    let within = apart(3999);
    assert!(peak(|| assert_eq!(load(&within).cols, 4000)) < SMALL);
    assert_refused_cheaply(&apart(4000), 2, "stray tile");
}

#[test]
fn objects_load_up_to_the_limit_and_no_further() {
    let many = |count| with(&objects(&"<object/>\n".repeat(count)));
    let last_line = 3 + limits::OBJECTS as u32;
    assert_eq!(load(&many(limits::OBJECTS)).objects().last().unwrap().origin.line, last_line);
    assert_refused(&many(limits::OBJECTS + 1), MAP, last_line + 1, "limit of 200000 objects");
}

#[test]
fn groups_and_classes_nest_up_to_the_limit_and_no_further() {
    let groups = |n| with(&("<group>".repeat(n) + "<imagelayer/>" + &"</group>".repeat(n)));
    assert_eq!(load(&groups(limits::NESTING)).layers.len(), 1);
    for depth in [limits::NESTING + 1, 100_000] {
        assert_refused(&groups(depth), MAP, 4, "limit of 64 levels");
    }
    let (open, close) =
        ("<properties><property name='a' type='class'>", "</property></properties>");
    assert_refused(&with(&(open.repeat(9999) + &close.repeat(9999))), MAP, 4, "limit of 64");
}

#[test]
fn an_element_with_hundreds_of_attributes_is_refused_but_text_may_hold_any_quotes() {
    let many: String = (0..300).map(|n| format!("a{n}='>' ")).collect();
    assert_refused(&with(&format!("<group {many}/>")), MAP, 4, "limit of 256 attributes");
    let quoting = properties(&format!("<property name=\"{many}\">{many}</property>"));
    assert!(load(&with(&quoting)).properties.get(&many).is_some());
}

#[test]
fn an_image_over_the_limit_is_refused() {
    let files = with("").with("sets/ground.png", png(limits::IMAGE_SIDE + 1, 1));
    assert_refused(&files, TILESET, 2, "limit of 16384 px");
}

#[test]
fn objects_share_the_properties_of_their_tile() {
    let many: String = (0..1000).map(|n| format!("<property name='p{n}' value='v'/>")).collect();
    let set = tileset("", &format!("<tile id='0'>{}</tile>", properties(&many)));
    let object = format!("<object gid='1'>{}</object>", properties("<property name='own'/>"));
    let files = with(&objects(&object.repeat(1000))).with(TILESET, set);
    let count = || load(&files).objects().last().unwrap().properties.iter().count();
    assert!(peak(|| assert_eq!(count(), 1001)) < SMALL);
}

#[test]
fn templates_and_entities_cannot_multiply_a_small_file_into_a_huge_one() {
    let template = format!("<template><object name='{}'/></template>", "n".repeat(300_000));
    let uses = with(&objects(&"<object template='t.tx'/>".repeat(1000)));
    assert_refused(&uses.with("maps/t.tx", template), "maps/t.tx", 1, "limit of 256 MiB");
    let text = map("", "").replace("<map ", "<!DOCTYPE map [<!ENTITY a 'b'>]><map ");
    assert_refused(&files(&text), MAP, 2, "entities");
}
