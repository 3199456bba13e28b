//! Drawing a map. A drawn pixel's red and green tell which pixel of the sheet it came from.

use bb_engine::draw::{Colour, Depth, DrawList, RgbaImage};
use bb_engine::files::Memory;
use bb_engine::geom::{IVec2, Rect, ivec2};
use bb_engine::tiled::{Art, Layer, Piece};
use bb_engine::time::Ticks;

use crate::scene::*;

const SHEET: &str = "<image source='../sets/ground.png'/>";

struct Stage {
    list: DrawList,
    art: Art,
}

impl Stage {
    fn new(files: &Memory) -> Self {
        Self::picking(files, |_, _| true)
    }

    fn picking(files: &Memory, pick: impl FnMut(&Layer, Piece<'_>) -> bool) -> Self {
        let mut list = DrawList::new(ivec2(32, 32), Default::default()).unwrap();
        let art = Art::picking(&load(files), files, &mut list.sheets, pick).unwrap();
        Self { list, art }
    }

    fn shot(&mut self, camera: IVec2, age: u32) -> RgbaImage {
        self.list.begin(camera, Colour::CLEAR);
        self.art.draw(&mut self.list.world(Depth(0)), Ticks(age));
        self.list.to_image()
    }
}

fn shot(files: &Memory) -> RgbaImage {
    Stage::new(files).shot(IVec2::ZERO, 0)
}

/// The pixel of the sheet that shows at a pixel of the picture.
fn source(picture: &RgbaImage, x: u32, y: u32) -> Option<(u8, u8)> {
    let [red, green, _, alpha] = picture.get_pixel(x, y).0;
    (alpha > 0).then_some((red, green))
}

/// The usual tileset with 2 x 1 tiles of 32 px, which overlap on the map's grid of 16 px.
fn large_tiles(attributes: &str) -> String {
    tileset(attributes, "").replace("\"16\"", "\"32\"")
}

#[test]
fn each_cell_shows_its_tile_with_its_flips() {
    let quarter_turn = 0xa000_0001_u32;
    let picture = shot(&with(&layer("", &format!("6,0,{},{quarter_turn}", 0x8000_0001_u32))));
    let seen = [(1, 2), (17, 2), (1, 18), (17, 18)].map(|(x, y)| source(&picture, x, y));
    assert_eq!(seen, [Some((17, 18)), None, Some((14, 2)), Some((2, 14))]);
}

#[test]
fn a_large_tile_rises_from_its_cell_even_when_the_cell_is_out_of_view() {
    let files = with(&layer("", "2,0,0,0")).with(TILESET, large_tiles(""));
    let picture = Stage::new(&files).shot(ivec2(24, -40), 0);
    assert_eq!([source(&picture, 0, 23), source(&picture, 0, 24)], [None, Some((56, 0))]);
}

#[test]
fn the_render_order_decides_which_of_two_large_tiles_is_in_front() {
    let front = |order: &str, csv| {
        let files = files(&map(&format!("renderorder='{order}'"), &layer("", csv)));
        source(&shot(&files.with(TILESET, large_tiles(""))), 20, 4).unwrap().0 / 32
    };
    assert_eq!([front("right-down", "1,2,0,0"), front("left-down", "1,2,0,0")], [1, 0]);
    assert_eq!([front("right-down", "1,0,2,0"), front("right-up", "1,0,2,0")], [1, 0]);
}

#[test]
fn a_tileset_can_scale_its_tiles_to_the_grid() {
    let set = large_tiles("tilerendersize='grid'");
    let picture = shot(&with(&layer("", "1,0,0,0")).with(TILESET, set));
    assert_eq!([source(&picture, 15, 15), source(&picture, 16, 15)], [Some((31, 31)), None]);
}

#[test]
fn a_stretched_tile_object_can_keep_its_proportions() {
    let wide = with(&objects("<object gid='1' y='16' width='32' height='16'/>"));
    assert_eq!(source(&shot(&wide), 8, 0), Some((4, 0)));
    let kept = shot(&wide.with(TILESET, tileset("fillmode='preserve-aspect-fit'", "")));
    assert_eq!([source(&kept, 7, 0), source(&kept, 8, 0)], [None, Some((0, 0))]);
}

#[test]
fn a_turned_tile_object_is_drawn_in_its_box() {
    let body = "<objectgroup offsetx='2'><object gid='1' x='2' y='8' rotation='90'/></objectgroup>";
    let picture = shot(&with(body));
    let seen = [(3, 8), (4, 8), (19, 23), (19, 24)].map(|(x, y)| source(&picture, x, y));
    assert_eq!(seen, [None, Some((0, 15)), Some((15, 0)), None]);
}

#[test]
fn lower_objects_are_in_front_unless_the_layer_keeps_the_order_of_the_file() {
    let front = |order: &str| {
        let pair = "<object gid='2' y='17'/><object gid='1' y='16'/>";
        let picture =
            shot(&with(&format!("<objectgroup draworder='{order}'>{pair}</objectgroup>")));
        source(&picture, 0, 8).unwrap().0 / 16
    };
    assert_eq!([front("topdown"), front("index")], [1, 0]);
}

#[test]
fn an_animated_tile_keeps_the_time_that_it_has_in_tiled() {
    let frames: String =
        (1..=3).map(|id| format!("<frame tileid='{id}' duration='110'/>")).collect();
    let set = tileset("", &format!("<tile id='0'><animation>{frames}</animation></tile>"));
    let mut stage = Stage::new(&with(&layer("", "1,0,0,0")).with(TILESET, set));
    let shown = |age| source(&stage.shot(IVec2::ZERO, age), 0, 0).unwrap().0 / 16;
    assert_eq!([0, 6, 7, 12, 13, 19, 20].map(shown), [1, 1, 2, 2, 3, 3, 1]);
}

#[test]
fn an_image_layer_is_moved_repeated_tinted_and_faded() {
    let settings = "offsetx='10' offsety='4' repeatx='1' tintcolor='#ffff00' opacity='0.5'";
    let picture = shot(&with(&format!("<imagelayer {settings}>{SHEET}</imagelayer>")));
    assert_eq!(picture.get_pixel(9, 5).0, [63, 1, 0, 128]);
    assert_eq!(source(&picture, 9, 3), None);
}

#[test]
fn a_layer_with_parallax_lies_as_painted_when_the_view_is_centred_on_the_origin() {
    let far = format!("<imagelayer parallaxx='0.25'>{SHEET}</imagelayer>");
    let mut stage = Stage::new(&files(&map("parallaxoriginx='16'", &far)));
    assert_eq!(source(&stage.shot(ivec2(0, 0), 0), 0, 0), Some((0, 0)));
    assert_eq!(source(&stage.shot(ivec2(20, 0), 0), 0, 0), Some((5, 0)));
    stage.list.begin(ivec2(20, 0), Colour::CLEAR);
    stage.art.draw_flat(&mut stage.list.world(Depth(0)), Ticks(0));
    assert_eq!(source(&stage.list.to_image(), 0, 0), Some((20, 0)));
}

#[test]
fn what_is_hidden_or_is_only_a_shape_is_not_drawn() {
    let things = objects("<object gid='1' y='16' visible='0'/><object width='9' height='9'/>");
    let picture = shot(&with(&(layer("visible='0'", "1,1,1,1") + &things)));
    assert!(picture.pixels().all(|pixel| pixel.0[3] == 0));
}

#[test]
fn a_game_can_leave_out_its_terrain_and_its_kinds() {
    let things = objects("<object gid='6' y='32'/><object gid='7' x='16' y='32'/>");
    let files = with(&format!("<imagelayer>{SHEET}</imagelayer>{}{things}", layer("", "1,8,0,0")));
    let mut stage = Stage::picking(&files, |_, piece| match piece {
        Piece::Tile(tile) => tile.class.is_empty(),
        Piece::Object(object) => object.class.is_empty(),
        Piece::Image => false,
    });
    let picture = stage.shot(IVec2::ZERO, 0);
    let seen = [(0, 0), (16, 0), (0, 16), (16, 16)].map(|(x, y)| source(&picture, x, y));
    assert_eq!(seen, [None, Some((48, 16)), None, Some((32, 16))]);
}

#[test]
fn a_large_layer_costs_by_the_size_of_the_view() {
    let (encoding, text) = packed("zlib", &vec![1; 500 * 500]);
    let large = map("", &data_layer("", &encoding, &text)).replace("=\"2\"", "=\"500\"");
    let mut stage = Stage::new(&files(&large));
    stage.shot(ivec2(4008, 4008), 0);
    assert_eq!(stage.list.quad_count(), 9);
}

#[test]
fn the_canvas_has_room_for_offsets_and_whole_chunks() {
    let moved = load(&with(&layer("offsetx='-3' offsety='2.5'", "1,1,1,1")));
    assert_eq!(moved.canvas(), Rect::new(-3, 0, 35, 35));
    let hidden = load(&with(&layer("offsetx='-3' visible='0'", "1,1,1,1")));
    assert_eq!(hidden.canvas(), hidden.bounds());
    let chunk = layer("", "<chunk x='-1' y='2' width='1' height='1'>1</chunk>");
    assert_eq!(load(&files(&map("infinite='1'", &chunk))).canvas(), Rect::new(-240, -32, 256, 256));
}

#[test]
fn a_layer_meets_those_behind_it_by_its_blend_mode_and_shows_as_it_is_over_nothing() {
    let picture = shot(&with(&(layer("", "4,0,0,0") + &layer("mode='multiply'", "3,3,0,0"))));
    assert_eq!([picture[(15, 0)].0, picture[(31, 0)].0], [[12, 0, 157, 255], [47, 0, 200, 255]]);
}

#[test]
fn a_scaled_map_has_its_art_averaged_or_enlarged_to_fit() {
    let body = layer("", "0,0,0,2") + &objects("<object gid='1' y='16' width='16' height='16'/>");
    let scaled = |side| {
        let (files, mut list) =
            (with(&body), DrawList::new(ivec2(64, 64), Default::default()).unwrap());
        let map = load(&files).scaled(side).unwrap();
        let art = [0; 2].map(|_| Art::new(&map, &files, &mut list.sheets).unwrap());
        assert_eq!(
            list.sheets.usage().known,
            3,
            "the sheet and two tiles, however often they are asked for"
        );
        list.begin(IVec2::ZERO, Colour::CLEAR);
        art[1].draw(&mut list.world(Depth(0)), Ticks(0));
        list.to_image()
    };
    let seen = |picture, at: [u32; 4]| at.map(|at| source(&picture, at, at));
    assert_eq!(
        seen(scaled(4), [3, 4, 7, 8]),
        [Some((14, 14)), Some((18, 2)), Some((30, 14)), None]
    );
    assert_eq!(
        seen(scaled(32), [31, 32, 33, 63]),
        [(15, 15), (16, 0), (16, 0), (31, 15)].map(Some)
    );
}
