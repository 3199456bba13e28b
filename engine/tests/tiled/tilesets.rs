//! Which pixels a tile stands for.

use bb_engine::files::Memory;
use bb_engine::geom::{Rect, ivec2};
use bb_engine::tiled::TileDef;

use crate::scene::*;

fn first_tile(files: &Memory) -> TileDef {
    load(files).layers[0].cells().unwrap().iter().next().unwrap().tile.clone()
}

#[test]
fn the_real_image_beats_what_the_tileset_declares() {
    let stale = tileset("tilecount='2' columns='2'", "").replace("64", "32");
    let sizeless = tileset("", "").replace(r#"width="64" height="32""#, "");
    for set in [stale, sizeless] {
        let picture = first_tile(&with(&layer("", "7,0,0,0")).with(TILESET, set)).picture;
        assert_eq!(
            (picture.region, picture.image.size),
            (Rect::new(32, 16, 16, 16), ivec2(64, 32))
        );
    }
}

#[test]
fn columns_need_a_margin_on_the_left_only() {
    let files = with(&layer("", "6,0,0,0"))
        .with(TILESET, tileset("margin='3' spacing='2'", ""))
        .with("sets/ground.png", png(55, 37));
    assert_eq!(first_tile(&files).picture.region, Rect::new(39, 21, 16, 16));
}

#[test]
fn a_collection_may_have_gaps_and_parts_of_images() {
    let collection = r#"<tileset firstgid="20" name="props" tilewidth="0" tileheight="0">
        <tile id="0"><image source="tree.png"/></tile>
        <tile id="9" x="2" y="3" width="4" height="5"><image source="tree.png" trans="ff00ff"/></tile>
        </tileset>"#;
    let using =
        |csv| with(&(collection.to_string() + &layer("", csv))).with("maps/tree.png", png(20, 40));
    assert_eq!(first_tile(&using("20,0,0,0")).picture.region, Rect::new(0, 0, 20, 40));
    let part = first_tile(&using("29,0,0,0")).picture;
    assert_eq!((part.region, part.image.colour_key), (Rect::new(2, 3, 4, 5), Some([255, 0, 255])));
    assert_refused(&using("21,0,0,0"), MAP, 7, "tile 1 of tileset `props`");
}

#[test]
fn an_animation_has_the_picture_and_time_of_each_frame() {
    let tile = r#"<tile id="0"><animation><frame tileid="1" duration="80"/>
        <frame tileid="4" duration="120"/></animation></tile>"#;
    let tile = first_tile(&with(&layer("", "1,0,0,0")).with(TILESET, tileset("", tile)));
    let frames: Vec<_> =
        tile.animation.iter().map(|f| (f.picture.region.min(), f.millis)).collect();
    assert_eq!(frames, [(ivec2(16, 0), 80), (ivec2(0, 16), 120)]);
}
