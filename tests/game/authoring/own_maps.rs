//! Maps with an author's own tiles, at any size, and an author's own class defaults.

use bb_engine::prelude::*;
use image::{Rgba, RgbaImage};

use crate::command_line::Desk;

const ORANGE: [u8; 4] = [200, 100, 50, 255];

/// `b.tmx`: a floor of orange tiles of this size, half as high under the hero, and a door.
fn desk([w, h]: [u32; 2]) -> Desk {
    let text = format!(
        "<map width='8' height='3' tilewidth='{w}' tileheight='{h}'>\n\
         <tileset firstgid='1' tilewidth='{w}' tileheight='{h}'><image source='own.png'/>\n\
         <tile id='0'><properties><property name='collides' type='bool' value='true'/></properties></tile>\n\
         <tile id='1'><objectgroup><object y='{half}' width='{w}' height='{half}'/></objectgroup></tile></tileset>\n\
         <layer width='8' height='3'><data encoding='csv'>{}2,2,2,2,2,2,1,1</data></layer>\n\
         <objectgroup><object type='hero' x='{w}' y='{h}' width='{w}' height='{h}'/>\n\
         <object type='door' x='{}' y='{h}' width='{w}' height='{h}'/></objectgroup></map>",
        "0,".repeat(16),
        6 * w,
        half = h / 2,
    );
    let desk = Desk::new().with("b.tmx", &text);
    RgbaImage::from_pixel(2 * w, h, Rgba(ORANGE)).save(desk.at("own.png")).unwrap();
    desk
}

#[test]
fn a_rectangle_classed_as_a_wall_is_terrain_and_not_an_unknown_kind() {
    let text = "<map width='4' height='2' tilewidth='16' tileheight='16'><objectgroup>\
        <object type='hero' width='16' height='16'/><object type='door' x='48' width='16' height='16'/>\
        <object type='Wall' y='16' width='64' height='16'/></objectgroup></map>";
    let desk = Desk::new().with("b.tmx", text);
    desk.ok("check b.tmx");
    assert_eq!(desk.level("b.tmx").tiles.get(Cell { col: 2, row: 1 }), Tile::SOLID);
}

#[test]
fn a_map_plays_and_looks_the_same_at_any_tile_size() {
    let usual = desk([16, 16]);
    usual.ok("render b.tmx -o b.png");
    let (level, picture) = (usual.level("b.tmx"), usual.picture("b.png"));
    assert_eq!(picture[(120, 32)].0, ORANGE);
    let mut world = level.world(0);
    (0..30).for_each(|_| world.step(Buttons::NONE));
    assert_eq!(world[world.state.hero].rect().bottom(), 40);
    for size in [[8, 8], [24, 24], [70, 70], [32, 8]] {
        let desk = desk(size);
        desk.ok("check b.tmx");
        desk.ok("render b.tmx -o b.png");
        assert_eq!(desk.level("b.tmx").hash(), level.hash(), "{size:?}");
        assert!(desk.picture("b.png") == picture, "{size:?}");
    }
}

#[test]
fn a_shape_that_cannot_be_kept_is_reported_and_the_level_still_plays() {
    let desk = desk([16, 16]);
    desk.edit("b.tmx", "y='8' width='16' height='8'", "y='6' width='16' height='10'");
    let warning = "b.tmx:4: the collision shape of tile 1";
    assert!(desk.ok("render b.tmx -o b.png").starts_with(warning));
    assert!(desk.refused("check b.tmx").starts_with(warning));
}

#[test]
fn a_changed_default_of_a_class_is_played_and_does_not_change_a_level_that_is_converted() {
    let desk = Desk::new();
    desk.ok("convert a.txt -o a.tmx");
    let types = desk.read("tilesets/objecttypes.xml");
    let (before, after) = types.split_at(types.find("name=\"mummy\"").unwrap());
    let own = "<property name='speed' type='float' default='7'/><property name='note' default='x'/></objecttype>";
    let desk = desk.with(
        "tilesets/objecttypes.xml",
        &(before.to_owned() + &after.replacen("</objecttype>", own, 1)),
    );
    let fast = desk.read("a.txt").replace("'mummy'", "{ kind = 'mummy', speed = 7 }");
    let desk = desk.with("fast.txt", &fast);
    assert_eq!(desk.level("a.tmx").hash(), desk.level("fast.txt").hash());
    desk.ok("convert a.txt -o b.tmx");
    assert_eq!(desk.level("b.tmx").hash(), desk.level("a.txt").hash());
}

#[test]
fn a_plain_picture_of_a_world_has_each_map_at_its_place() {
    let maps = r#"{"maps": [{"fileName": "b.tmx", "x": -128}, {"fileName": "b.tmx", "y": 16}]}"#;
    let desk = desk([16, 16]).with("all.world", maps);
    desk.ok("render all.world --plain -o b.png");
    let picture = desk.picture("b.png");
    assert_eq!(picture.dimensions(), (256, 64));
    assert_eq!([(0, 32), (128, 32), (128, 48)].map(|at| picture[at].0), [ORANGE, [0; 4], ORANGE]);
}

#[test]
fn a_false_wall_in_an_authors_own_tiles_fades_with_the_secret_under_it() {
    let text = "<map width='8' height='2' tilewidth='16' tileheight='16'>\
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='own.png'/></tileset>\
        <objectgroup><object type='hero' width='16' height='16'/><object type='Wall' y='16' width='128' height='16'/>\
        <object type='door' x='112' width='16' height='16'/><object type='secret' x='32' width='48' height='16'/></objectgroup>\
        <layer width='8' height='2'><data encoding='csv'>0,0,1,1,1,1,0,0,0,0,0,0,0,0,0,0</data></layer></map>";
    let desk = desk([16, 16]).with("b.tmx", text);
    let orange_tiles = |ticks: u32| {
        std::fs::write(desk.at("b.replay"), format!("hbf-replay 1\nseed 0\n{ticks} right\n40\n"))
            .unwrap();
        desk.ok("replay b.tmx b.replay --headless --shot b.png");
        desk.picture("b.png").pixels().filter(|pixel| pixel.0 == ORANGE).count() / 256
    };
    assert_eq!([1, 20].map(orange_tiles), [4, 1]);

    desk.edit("b.tmx", "type='secret'", "type='secret' y='16'");
    assert!(desk.refused("check b.tmx").contains("is all in solid ground"));
}
