//! The dressing rules, judged by the pictures that they give.

use bb_engine::draw::RgbaImage;
use bb_engine::files::Folder;
use bb_engine::geom::{Cell, Dir, IVec2, Rect, ivec2};
use bb_engine::tiles::{Corner, Shape, Tile};
use fastrand::Rng;

use super::visible_tiles::{cells_of, corner};
use super::*;
use crate::level::About;
use crate::rules::TILE;

/// Not in the palette.
const BLANK: Colour = Colour::hex(0xff00ff);

fn themes() -> impl Iterator<Item = &'static str> {
    About::THEMES.iter().copied()
}

fn map(rows: &[&str]) -> TileMap {
    let dirt = Tile { material: 1, ..Tile::SOLID };
    let legend = |c, _| if c == '%' { Some(dirt) } else { Tile::from_char(c) };
    TileMap::from_text(&rows.join("\n"), 16, legend).unwrap().with_walls(&[Dir::Left, Dir::Right])
}

/// A field with `sky` rows of air over two of ground.
fn field(cols: usize, sky: usize) -> TileMap {
    let (air, ground) = (".".repeat(cols), "#".repeat(cols));
    map(&[vec![&*air; sky], vec![&*ground; 2]].concat())
}

/// Blocks of ground with every kind of tile strewn among them.
fn jumble(seed: u64) -> TileMap {
    let mut rng = Rng::with_seed(seed);
    let mut tiles = TileMap::new(60, 40, 16);
    for cell in cells_of(Rect::new(0, 0, 60, 40)) {
        let shape = match rng.u8(0..24) {
            0 => Shape::Slope(Corner::BottomRight.turned(rng.i32(0..4))),
            1 if cell.col < 30 => Shape::OneWay(Dir::Up.turned(rng.i32(0..4))),
            2 if cell.col < 30 => Shape::Ladder,
            _ if (cell.col / 9 + cell.row / 8) % 3 == 0 => Shape::Empty,
            _ => Shape::Solid,
        };
        let material = u8::from(cell.col < 20 && rng.u8(0..6) == 0);
        tiles.set(cell, Tile { shape, water: cell.row > 28, material });
    }
    tiles
}

fn dressed(tiles: &TileMap, taken: &[Rect], view: Rect) -> (Scenery, DrawList) {
    dressed_in("meadow", tiles, taken, view)
}

fn dressed_in(theme: &str, tiles: &TileMap, taken: &[Rect], view: Rect) -> (Scenery, DrawList) {
    let assets = Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into());
    let mut list = DrawList::new(view.size(), AnimationOptimizer::new(assets, "sheets")).unwrap();
    list.begin(view.min(), BLANK);
    (Scenery::new(&Theme::built_in(theme), tiles, taken, &mut list.sheets), list)
}

fn picture(tiles: &TileMap, view: Rect) -> RgbaImage {
    let (scenery, mut list) = dressed(tiles, &[], view);
    scenery.draw(&mut list, Ticks(77));
    list.to_image()
}

fn is_drawn(image: &RgbaImage, at: IVec2) -> bool {
    image[(at.x as u32, at.y as u32)].0 != [BLANK.r, BLANK.g, BLANK.b, 255]
}

fn pixels(area: Rect) -> impl Iterator<Item = IVec2> {
    cells_of(area).map(|cell| ivec2(cell.col, cell.row))
}

fn indoors(rows: &[&str]) -> Vec<String> {
    let tiles = map(rows);
    let skyline = Skyline::of(&tiles, Cover::Sky);
    let mark = |cell| match tiles.get(cell).shape {
        Shape::Solid => '#',
        _ if skyline.is_above(cell) => 'o',
        _ => '.',
    };
    let line = |row| (0..tiles.cols()).map(|col| mark(Cell { col, row })).collect();
    (0..tiles.rows()).map(line).collect()
}

#[test]
fn every_theme_has_all_its_sheets_and_tags() {
    let tiles = jumble(1);
    for theme in themes().chain(["none"]) {
        let (_, mut list) = dressed(&tiles, &[], tiles.bounds());
        Scenery::new(&Theme::built_in(theme), &tiles, &[], &mut list.sheets)
            .draw(&mut list, Ticks(0));
        assert_eq!(list.sheets.take_errors(), []);
    }
}

#[test]
fn scenery_whose_cells_are_changed_looks_as_if_it_were_made_anew() {
    for (theme, seed) in [("meadow", 1), ("castle", 2)] {
        let (mut tiles, other, mut rng) = (field(60, 38), jumble(seed), Rng::with_seed(seed));
        let view = Rect::new(200, 370, 480, 270);
        let shown = |scenery: &Scenery, list: &mut DrawList| {
            list.begin(view.min(), BLANK);
            scenery.draw(list, Ticks(0));
            scenery.draw_undug_dirt(list);
            list.to_image()
        };
        let (mut scenery, mut list) = dressed_in(theme, &tiles, &[], view);
        for _ in 0..40 {
            let stroke = cells_of(Rect::new(rng.i32(0..52), rng.i32(16..32), 9, 9));
            let changes = Vec::from_iter(stroke.map(|cell| (cell, other.get(cell))));
            changes.iter().for_each(|&(cell, tile)| tiles.set(cell, tile));
            scenery.set_tiles(changes);
        }
        scenery.set_taken(&[Rect::new(0, 0, 400, 640)]);
        let (anew, mut its_list) = dressed_in(theme, &tiles, &[Rect::new(0, 0, 400, 640)], view);
        assert!(shown(&scenery, &mut list) == shown(&anew, &mut its_list), "{theme}");
    }
}

#[test]
fn a_run_of_cells_is_taken_whole_across_words_and_never_past_its_row() {
    let (tiles, mut rng) = (TileMap::new(150, 9, 16), Rng::with_seed(5));
    let mut mask = CellMask::none(&tiles);
    let rows = [(); 9].map(|()| [(); 150].map(|()| rng.u8(0..60) > 0));
    for cell in cells_of(Rect::new(0, 0, 150, 9)) {
        mask.set(cell, rows[cell.row as usize][cell.col as usize]);
    }
    for (row, cells) in (0..).zip(rows) {
        let mut taken = [false; 150];
        while let Some(cell) = mask.first_in(row, 70..150).or(mask.first_in(row, 0..70)) {
            let run = mask.take_run(cell);
            let is_in = |col: i32| cells.get(col as usize) == Some(&true);
            assert!(!is_in(run.start - 1) && !is_in(run.end));
            taken[run.start as usize..run.end as usize].fill(true);
        }
        assert_eq!(taken, cells);
    }
}

#[test]
fn a_closed_room_of_any_height_has_depth_behind_it_and_no_gap() {
    for (theme, rows) in themes().skip(1).flat_map(|theme| [(theme, 17), (theme, 120)]) {
        let (wall, air) = ("#".repeat(60), format!("#{}#", ".".repeat(58)));
        let tiles = map(&[vec![&*wall], vec![&*air; rows - 2], vec![&*wall]].concat());
        let seen_from = |left: i32| {
            let (scenery, mut list) = dressed_in(theme, &tiles, &[], Rect::new(left, 0, 480, 270));
            scenery.draw(&mut list, Ticks(0));
            list.to_image()
        };
        let (before, after) = (seen_from(0), seen_from(100));
        assert!(pixels(Rect::new(0, 0, 480, 270)).all(|at| is_drawn(&before, at)), "{theme}");
        // What is fixed to the level has moved by exactly as much as the view.
        let slid = pixels(Rect::new(0, 80, 300, 100)).filter(|at| {
            after[(at.x as u32, at.y as u32)] != before[(at.x as u32 + 100, at.y as u32)]
        });
        assert!(slid.count() > 3000, "{theme} is flat at {rows} rows");
    }
}

#[test]
fn a_broken_wall_is_whole_in_a_narrow_passage() {
    let breaches = |height: usize| {
        let (rock, air) = ("#".repeat(40), ".".repeat(40));
        let tiles = map(&[vec![&*rock], vec![&*air; height], vec![&*rock]].concat());
        let skyline = Skyline::of(&tiles, Cover::Lid);
        let land = VisibleTiles::new(&tiles, &skyline, tiles.bounds());
        land.cells(0).filter(|&cell| land.is_breach(cell)).count()
    };
    assert_eq!(breaches(3), 0);
    assert!(breaches(12) > 40 * 6);
}

#[test]
fn ground_is_drawn_on_what_is_solid_and_at_most_a_pixel_short_of_its_edge() {
    for (theme, tiles) in themes().zip((0..).map(jumble)) {
        let (scenery, mut list) = dressed_in(theme, &tiles, &[], tiles.bounds());
        let land = VisibleTiles::new(&tiles, &scenery.skyline, tiles.bounds());
        scenery.ground.draw_ground(&mut list.world(GROUND), land);
        let image = list.to_image();
        let is_solid = |at: IVec2| {
            let IVec2 { x, y } = at - corner(tiles.cell_at(at));
            match land.ground(tiles.cell_at(at)) {
                Shape::Slope(Corner::BottomRight) => x + y >= TILE - 1,
                Shape::Slope(Corner::TopLeft) => x + y < TILE,
                Shape::Slope(Corner::BottomLeft) => y >= x,
                Shape::Slope(Corner::TopRight) => y <= x,
                shape => shape == Shape::Solid,
            }
        };
        for at in pixels(tiles.bounds()) {
            if !is_solid(at) {
                assert!(!is_drawn(&image, at), "ground in the air at {at}");
            } else if pixels(Rect::new(at.x, at.y, 1, 1).grown(1)).all(is_solid) {
                assert!(is_drawn(&image, at), "a hole at {at}");
            }
        }
    }
}

#[test]
fn the_level_looks_the_same_through_any_view() {
    let tiles = jumble(4);
    let without_backdrop = |view| {
        let (scenery, mut list) = dressed(&tiles, &[], view);
        scenery.draw(&mut list, Ticks(77));
        list.world(BACKDROP).rect(view, BLANK);
        list.to_image()
    };
    let whole = without_backdrop(tiles.bounds());
    for view in [Rect::new(37, 21, 480, 270), Rect::new(400, 353, 480, 270)] {
        for (x, y, pixel) in without_backdrop(view).enumerate_pixels() {
            assert_eq!(*pixel, whole[(x + view.x as u32, y + view.y as u32)], "at {x}, {y}");
        }
    }
}

#[test]
fn scenery_fills_any_view_of_any_map() {
    for tiles in [TileMap::default(), map(&["."]), field(40, 300)] {
        for top in [-135, 2000, 4700] {
            let image = picture(&tiles, Rect::new(-50, top, 480, 270));
            assert!(pixels(Rect::new(0, 0, 480, 270)).all(|at| is_drawn(&image, at)));
        }
    }
}

#[test]
fn ground_has_no_edge_where_the_map_ends() {
    let view = Rect::new(0, 0, 640, 80);
    let larger = map(&[&*".".repeat(50), &"#".repeat(50)].map(|row| vec![row; 3]).concat());
    let ground = |tiles: &TileMap| {
        let (scenery, mut list) = dressed(tiles, &[], view);
        let land = VisibleTiles::new(tiles, &scenery.skyline, view);
        scenery.ground.draw_ground(&mut list.world(GROUND), land);
        list.to_image()
    };
    assert!(ground(&field(40, 3)) == ground(&larger));
}

#[test]
fn a_level_narrower_than_the_view_lies_between_cliffs() {
    let tiles = field(10, 3);
    let skyline = Skyline::of(&tiles, Cover::Sky);
    let beside = |width| {
        VisibleTiles::new(&tiles, &skyline, Rect::new(0, 0, width, 270))
            .tile(Cell { col: -1, row: 0 })
    };
    assert_eq!((beside(480), beside(160)), (Tile::SOLID, Tile::EMPTY));
}

#[test]
fn no_prop_shows_in_a_taken_cell() {
    let tiles = field(300, 8);
    let cells = (0..300).step_by(11).map(|col| Cell { col, row: 7 - col % 4 });
    let things: Vec<_> = cells.map(|cell| tiles.cell_rect(cell)).collect();
    let hidden = |taken: &[Rect]| {
        let (scenery, mut list) = dressed(&tiles, taken, tiles.bounds());
        let land = VisibleTiles::new(&tiles, &scenery.skyline, tiles.bounds());
        scenery.props.draw(&mut list, land, Ticks(0));
        let image = list.to_image();
        things.iter().filter(|&&thing| pixels(thing).any(|at| is_drawn(&image, at))).count()
    };
    assert!(hidden(&[]) > 5);
    assert_eq!(hidden(&things), 0);
}

#[test]
fn grass_grows_neither_under_water_nor_under_dirt() {
    let tiles = map(&[".~%#.", "####/"]);
    let skyline = Skyline::of(&tiles, Cover::Sky);
    let land = VisibleTiles::new(&tiles, &skyline, tiles.bounds());
    let grassy = [0, 1, 2, 3, 4].map(|col| turf::grows_on(land, Cell { col, row: 1 }));
    assert_eq!(grassy, [true, false, false, false, true]);
}

#[test]
fn caves_pits_and_tunnels_are_indoors_and_the_air_under_islands_and_lids_is_not() {
    let walled = [
        "##############################",
        "#............................#",
        "#..............############..#",
        "#.####..###....############..#",
        "#.#ooo..###....############..#",
        "#.#ooo.........oooooooooooo..#",
        "############oo################",
        "############oo################",
        "###oo#######oo################",
        "############oo################",
    ];
    let plain = walled.map(|row| row.replace('o', "."));
    assert_eq!(indoors(&plain.each_ref().map(String::as_str)), walled);
}

#[test]
fn a_ladder_shaft_does_not_cut_a_hill_in_two() {
    let hill = [".......", "##H###.", "##H###.", "#.H....", "#######"];
    assert_eq!(indoors(&hill), [".......", "##.###.", "##o###.", "#ooooo.", "#######"]);
}

#[test]
fn a_sheet_is_decoded_only_if_the_level_shows_it() {
    let decoded = |rows: &[&str]| {
        let (scenery, mut list) = dressed(&map(rows), &[], Rect::new(0, 0, 64, 32));
        scenery.draw(&mut list, Ticks(0));
        scenery.draw_undug_dirt(&mut list);
        ["meadow_water", "meadow_pool", "meadow_dirt", "meadow_ladder", "meadow_ledge"]
            .map(|name| list.sheets.decoded().any(|sheet| sheet == name))
    };
    assert_eq!(decoded(&["....", "####"]), [false; 5]);
    assert_eq!(decoded(&["~%H=", "####"]), [true; 5]);
}

#[test]
fn a_frame_of_a_large_level_has_as_many_quads_as_one_of_a_small_level() {
    let quads = |cols| {
        let (scenery, mut list) = dressed(&field(cols, 15), &[], Rect::new(0, 0, 480, 270));
        scenery.draw(&mut list, Ticks(0));
        list.quad_count()
    };
    assert_eq!(quads(50), quads(5000));
}

#[test]
fn one_pillar_among_islands_does_not_lift_the_backdrop_to_its_top() {
    let islands = map(&[".........", "....#....", "##..#..##", "....#....", "....#...."]);
    assert_eq!(Skyline::of(&islands, Cover::Sky).usual_ground(), 5 * TILE);
    assert_eq!(Skyline::of(&field(9, 3), Cover::Sky).usual_ground(), 3 * TILE);
}
