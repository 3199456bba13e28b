//! Each fault is reported at the line that must be mended.

use bb_engine::draw::{Colour, Depth, DrawList};
use bb_engine::files::Memory;
use bb_engine::geom::ivec2;
use bb_engine::tiled::{self, Art, Map};
use bb_engine::time::Ticks;
use proptest::prelude::*;

use crate::scene::*;

const TEMPLATE: &str = "maps/bat.tx";

fn with_template(template: &str) -> Memory {
    with(&objects(r#"<object template="bat.tx"/>"#)).with(TEMPLATE, template)
}

#[test]
fn a_missing_or_empty_map_says_so() {
    assert_refused(&Memory::default(), MAP, 1, "cannot read");
    assert_refused(&files(" \n"), MAP, 1, "empty");
}

#[test]
fn a_character_from_a_word_processor_is_named_with_its_column() {
    for (text, cause) in [
        ("<map\n width=“3”/>", "`“` in column 8 is a curly"),
        ("<map\n class='é'\u{a0}width='3'/>", "in column 11 is a special space"),
    ] {
        assert_refused(&files(text), MAP, 2, cause);
    }
}

#[test]
fn a_file_cut_short_is_blamed_on_its_last_line() {
    let text = map("", &layer("", "\n1,0,\n3,8\n"));
    assert_refused(&files(&text[..text.find("3,8").unwrap() + 1]), MAP, 6, "ends too soon");
}

#[test]
fn a_merge_conflict_is_named() {
    let csv = "\n<<<<<<< ours\n1,0,\n=======\n1,1,\n>>>>>>> theirs\n3,8";
    assert_refused(&with(&layer("", csv)), MAP, 5, "merge conflict");
}

#[test]
fn a_tileset_given_as_the_map_is_named() {
    assert_refused(&files(&tileset("", "")), MAP, 1, "holds a Tiled tileset");
}

#[test]
fn maps_that_are_not_orthogonal_say_what_they_are() {
    for kind in ["isometric", "staggered", "hexagonal"] {
        assert_refused(&files(&map("", "").replace("orthogonal", kind)), MAP, 2, kind);
    }
}

#[test]
fn a_missing_file_is_blamed_on_the_line_that_names_it() {
    assert_refused(&files(&map("", "").replace("ground", "gone")), MAP, 3, "gone.tsx");
    assert_refused(&with(&objects("\n<object template='gone.tx'/>")), MAP, 5, "gone.tx");
    let no_image = tileset("", "").replace("ground.png", "gone.png");
    assert_refused(&with("").with(TILESET, no_image), TILESET, 2, "gone.png");
}

#[test]
fn a_damaged_image_is_refused() {
    assert_refused(
        &with("").with("sets/ground.png", "GIF89a"),
        TILESET,
        2,
        "cannot read it as a GIF image",
    );
}

#[test]
fn a_bad_attribute_is_blamed_on_its_own_file_and_line() {
    let set = tileset("\nspacing=\"wide\"", "");
    assert_refused(&with("").with(TILESET, set), TILESET, 2, "`spacing` of <tileset> is `wide`");
    let template = with_template("<template>\n<object width='big'/></template>");
    assert_refused(&template, TEMPLATE, 2, "`width`");
}

#[test]
fn a_property_that_is_not_of_its_type_is_refused() {
    for (kind, value) in [("int", "1.5"), ("float", "NaN"), ("bool", "yes"), ("color", "red")] {
        let property = format!("\n<property name='p' type='{kind}' value='{value}'/>");
        assert_refused(&with(&properties(&property)), MAP, 5, &format!("`p` is `{value}`"));
    }
}

#[test]
fn too_few_or_too_many_cells_are_refused() {
    assert_refused(&with(&layer("", "1,1,1")), MAP, 4, "need 4 cells, but the data has only 3");
    assert_refused(&with(&layer("", "1,1,\n1,1,\n1")), MAP, 6, "has more");
    let (encoding, text) = packed("zlib", &[1]);
    assert_refused(&with(&data_layer("", &encoding, &text)), MAP, 4, "only 1");
}

#[test]
fn damaged_data_is_refused() {
    assert_refused(&with(&layer("", "1,1,\n1,-1")), MAP, 5, "`-1` is not the number of a tile");
    for compression in ["", "zlib", "gzip", "zstd"].into_iter().filter(|it| is_unpacked(it)) {
        let (encoding, _) = packed(compression, &[]);
        assert_refused(&with(&data_layer("", &encoding, "AAAAAAA=")), MAP, 4, "is damaged");
    }
}

#[test]
fn a_tile_past_its_tileset_is_blamed_on_its_cell_or_object() {
    let cells = layer("name='rock'", "\n1,1,\n1,9");
    assert_refused(&with(&cells), MAP, 6, "cell (1, 1) of layer `rock` has tile 8");
    assert_refused(&with(&objects("\n<object gid='9'/>")), MAP, 5, "no such tile");
    let template = with_template("<template>\n<object gid='1'/></template>");
    assert_refused(&template, TEMPLATE, 2, "in no tileset");
}

#[test]
fn an_animation_of_a_missing_tile_is_blamed_on_the_tileset() {
    let tile = r#"<tile id="0"><animation><frame tileid="8" duration="9"/></animation></tile>"#;
    let files = with(&layer("", "1,0,0,0")).with(TILESET, tileset("", tile));
    assert_refused(&files, TILESET, 3, "shows tile 8");
}

#[test]
fn a_template_that_uses_itself_is_refused() {
    let template = with_template("<template>\n<object template='bat.tx'/></template>");
    assert_refused(&template, TEMPLATE, 2, "cannot use a template");
}

#[test]
fn a_margin_wider_than_the_image_is_refused() {
    assert_refused(&with("").with(TILESET, tileset("margin='70'", "")), TILESET, 1, "margin of 70");
}

#[test]
fn a_tile_width_of_zero_is_refused() {
    let zero = |text: String| text.replace("tilewidth=\"16\"", "tilewidth=\"0\"");
    assert_refused(&files(&zero(map("", ""))), MAP, 2, "`tilewidth`");
    assert_refused(&with("").with(TILESET, zero(tileset("", ""))), TILESET, 1, "`tilewidth`");
}

#[test]
fn a_position_that_is_not_a_number_is_refused() {
    for x in ["NaN", "inf", "1e30", "1,5"] {
        assert_refused(&with(&objects(&format!("<object x='{x}'/>"))), MAP, 4, "`x` of <object>");
    }
}

#[test]
fn a_reference_must_name_exactly_one_object() {
    let link = properties("\n<property name='to' type='object' value='7'/>");
    let linked = |others: &str| with(&objects(&format!("<object id='1'>{link}</object>{others}")));
    assert_refused(&linked(""), MAP, 5, "object 7, which is not in the map");
    assert_refused(&linked("<object id='7'/><object id='7'/>"), MAP, 5, "several objects");
    assert_eq!(load(&linked("<object id='7' name='door'/>")).object(7).unwrap().name, "door");
}

#[test]
fn overlapping_chunks_are_refused() {
    let chunk = "\n<chunk x='0' y='0' width='2' height='1'>1,1</chunk>";
    assert_refused(&files(&map("infinite='1'", &layer("", &chunk.repeat(2)))), MAP, 6, "overlap");
}

const ODD_VALUES: [&str; 12] = [
    "",
    "0",
    "-1",
    "1",
    "0.5",
    "16384",
    "268435456",
    "-268435456",
    "4294967295",
    "nan",
    "é&amp;",
    "..",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn odd_values_anywhere_give_a_map_or_a_real_line(
        changes in prop::collection::vec((0..3_usize, any::<prop::sample::Index>(), 0..12_usize), 1..4),
    ) {
        let mut texts = [
            map(r#"infinite="1""#, r#"<group offsetx="16" parallaxx="1"><layer offsety="16">
                <data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,3</chunk></data></layer>
                <objectgroup><object id="1" template="bat.tx" x="1" y="2" rotation="30"/>
                <object x="4" y="4"><polygon points="0,0 1,1"/></object></objectgroup></group>"#),
            tileset(r#"margin="0" spacing="0""#, r#"<tileoffset x="1" y="1"/><tile id="0" type="solid">
                <animation><frame tileid="1" duration="5"/></animation></tile>"#),
            r#"<template><tileset firstgid="1" source="../sets/ground.tsx"/>
                <object gid="1" width="16" height="16"/></template>"#.to_string(),
        ];
        for (file, place, value) in changes {
            let mut parts: Vec<_> = texts[file].split('"').collect();
            let quoted = 2 * place.index(parts.len() / 2) + 1;
            parts[quoted] = ODD_VALUES[value];
            texts[file] = parts.join("\"");
        }
        let [map, set, template] = texts.each_ref().map(String::as_str);
        let files = files(map).with(TILESET, set).with(TEMPLATE, template);
        let used = Map::load(&files, MAP).and_then(|map| {
            let mut list = DrawList::new(ivec2(64, 64), Default::default()).unwrap();
            list.begin(map.canvas().centre(), Colour::CLEAR);
            Art::new(&map, &files, &mut list.sheets)?.draw(&mut list.world(Depth(0)), Ticks(9));
            map.collision(&mut tiled::terrain, &tiled::terrain_class)
        });
        if let Err(fault) = used {
            let file = [MAP, TILESET, TEMPLATE].iter().position(|&file| fault.file == *file);
            prop_assert!(fault.line as usize <= texts[file.unwrap()].lines().count(), "{fault}");
            prop_assert!(fault.cause.contains("; "), "no way to mend it: {fault}");
        }
    }
}
