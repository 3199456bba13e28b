//! LDtk projects.

use bb_engine::draw::{Colour, Depth, DrawList, RgbaImage};
use bb_engine::files::Memory;
use bb_engine::geom::{Cell, Dir, IVec2, Rect, ivec2, vec2};
use bb_engine::tiled::{self, Art, Map, Value, World};
use bb_engine::tiles::{Shape, Tile, TileMap};
use bb_engine::time::Ticks;
use serde_json::{Value as Json, json};

use crate::scene::{assert_fault, png};

const PROJECT: &str = "maps/game.ldtk";

fn project(levels: Json) -> Json {
    let values = json!([
        { "value": 2, "identifier": "Ladders", "color": "#0000ff" },
        { "value": 1, "identifier": "stone", "color": "#ff0000", "groupUid": 1 },
        { "value": 3, "identifier": "moss", "color": "#00ff00" },
    ]);
    json!({
        "defaultGridSize": 16, "worldLayout": "Free", "levels": levels,
        "defs": {
            "layers": [{ "uid": 1, "intGridValues": values, "intGridValuesGroups": [{ "uid": 1, "identifier": "walls" }] }],
            "tilesets": [
                { "uid": 7, "identifier": "rock", "relPath": "../rock.png", "tileGridSize": 16,
                  "enumTags": [{ "enumValueId": "Solid", "tileIds": [5] }],
                  "customData": [{ "tileId": 5, "data": "hard" }] },
                { "uid": 8, "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16 },
            ],
        },
    })
}

/// A level of 32 x 32 px. Its layers are from the front.
fn level(name: &str, layers: Json) -> Json {
    json!({ "identifier": name, "pxWid": 32, "pxHei": 32, "layerInstances": layers })
}

fn int_grid(side: i32, values: &[u32]) -> Json {
    json!({
        "__type": "IntGrid", "__identifier": "Grid", "layerDefUid": 1, "__gridSize": side,
        "__cWid": 32 / side, "__cHei": 32 / side, "intGridCsv": values,
    })
}

fn tiles(tiles: Json) -> Json {
    json!({ "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 7, "gridTiles": tiles })
}

fn entities(fields: Json) -> Json {
    let entity = |iid, fields| {
        json!({
            "__identifier": "Mob", "iid": iid, "px": [24, 32], "__pivot": [0.5, 1], "width": 12,
            "height": 20, "fieldInstances": fields, "__tags": ["foe"],
            "__tile": { "tilesetUid": 8, "x": 0, "y": 0, "w": 16, "h": 16 },
        })
    };
    let both = [entity("a", fields), entity("b", json!([]))];
    json!({ "__type": "Entities", "__gridSize": 16, "__pxTotalOffsetX": 2, "entityInstances": both })
}

fn field(name: &str, kind: &str, value: Json) -> Json {
    json!({ "__identifier": name, "__type": kind, "__value": value })
}

fn files(project: &Json) -> Memory {
    Memory::default().with(PROJECT, format!("{project:#}")).with("rock.png", png(64, 32))
}

fn with(layers: Json) -> Memory {
    files(&project(json!([level("First", layers)])))
}

fn load(files: &Memory) -> Map {
    Map::load(files, PROJECT).unwrap()
}

fn shot(files: &Memory) -> RgbaImage {
    let mut list = DrawList::new(ivec2(32, 32), Default::default()).unwrap();
    let art = Art::new(&load(files), files, &mut list.sheets).unwrap();
    list.begin(IVec2::ZERO, Colour::CLEAR);
    art.draw(&mut list.world(Depth(0)), Ticks(0));
    list.to_image()
}

fn sketch(text: &str) -> TileMap {
    TileMap::from_text(text, 16, |c, _| Tile::from_char(c)).unwrap()
}

#[test]
fn the_values_of_an_int_grid_are_terrain_by_their_names_groups_or_layer() {
    let mut grid = int_grid(16, &[1, 2, 3, 9]);
    let map = load(&with(json!([grid])));
    let named = map.layers[0].cells().unwrap().iter().map(|it| (it.tile.id, &*it.tile.class));
    assert_eq!(Vec::from_iter(named), [(1, "stone"), (2, "Ladders"), (3, "moss"), (9, "")]);
    assert_eq!(map.tile_map(tiled::terrain).unwrap(), sketch("#H\n.."));
    grid["__identifier"] = json!("Collisions");
    assert_eq!(load(&with(json!([grid]))).tile_map(tiled::terrain).unwrap(), sketch("#H\n##"));
}

#[test]
fn the_tiles_that_rules_lay_on_a_collision_layer_are_only_art() {
    let mut grid = int_grid(16, &[0, 2, 3, 0]);
    grid["__identifier"] = json!("Collisions");
    grid["__tilesetDefUid"] = json!(7);
    grid["autoLayerTiles"] =
        json!([{ "px": [0, 0], "src": [0, 0] }, { "px": [16, 0], "src": [0, 0] }]);
    assert_eq!(load(&with(json!([grid]))).tile_map(tiled::terrain).unwrap(), sketch(".H\n#."));
}

#[test]
fn the_finest_grid_that_has_terrain_is_the_levels() {
    let (mut moss, mut stone) = ([0; 16], [0; 16]);
    (moss[0], stone[15]) = (3, 1);
    assert_eq!(
        load(&with(json!([int_grid(8, &moss), int_grid(16, &[1, 0, 0, 0])]))).tile_size.x,
        16
    );
    let map = load(&with(json!([int_grid(8, &stone), int_grid(16, &[1, 0, 0, 0])])));
    let wanted = TileMap::from_text("##..\n##..\n....\n...#", 8, |c, _| Tile::from_char(c));
    assert_eq!(map.tile_map(tiled::terrain).unwrap(), wanted.unwrap());
}

#[test]
fn an_int_grid_shows_as_colours_until_the_level_has_tiles() {
    let grid = int_grid(16, &[1, 0, 0, 0]);
    assert_eq!(shot(&with(json!([grid])))[(15, 15)].0, [255, 0, 0, 255]);
    let art = tiles(json!([{ "px": [16, 16], "src": [0, 0] }]));
    assert_eq!(shot(&with(json!([grid, art])))[(15, 15)].0, [0; 4]);
}

#[test]
fn tiles_are_drawn_in_their_order_at_any_pixel_with_their_flips_and_alpha() {
    let picture = shot(&with(json!([
        tiles(json!([{ "px": [16, 16], "src": [32, 0], "a": 0.5 }])),
        tiles(json!([
            { "px": [4, 8], "src": [0, 0] },
            { "px": [0, 0], "src": [16, 0], "f": 1 },
            { "px": [-12, 0], "src": [0, 16], "f": 2 },
        ])),
    ])));
    let seen = [(0, 0), (5, 9), (5, 17), (31, 31)].map(|at| picture[at].0);
    assert_eq!(seen, [[12, 31, 200, 255], [26, 9, 200, 255], [1, 9, 200, 255], [47, 15, 200, 128]]);
}

#[test]
fn a_tagged_tile_is_solid_even_under_another() {
    let stack = json!([{ "px": [16, 0], "src": [16, 16] }, { "px": [16, 0], "src": [0, 0] }]);
    let map = load(&with(json!([tiles(stack)])));
    let cells = map.layers[0].cells().unwrap();
    assert_eq!(cells.get(Cell { col: 1, row: 0 }).unwrap().tile.id, 0);
    assert_eq!(cells.tiles()[0].properties.value("data"), Some(&Value::Text("hard".into())));
    assert_eq!(map.tile_map(tiled::terrain).unwrap(), sketch(".#\n.."));
}

#[test]
fn a_layer_that_is_moved_by_half_a_cell_gives_half_tiles() {
    let mut grid = int_grid(16, &[1, 0, 0, 0]);
    grid["__pxTotalOffsetY"] = json!(8);
    let tiles = load(&with(json!([grid]))).tile_map(tiled::terrain).unwrap();
    let shapes = [0, 1].map(|row| tiles.get(Cell { col: 0, row }).shape);
    assert_eq!(shapes, [Dir::Down, Dir::Up].map(Shape::Half));
}

#[test]
fn an_entity_is_an_object_with_its_fields_and_tags() {
    let map = load(&with(json!([entities(json!([
        field("a", "Int", json!(-3)),
        field("b", "Array<Float>", json!([2, null, 0.5])),
        field("c", "Array<LocalEnum.Item>", json!([null, "Knife"])),
        field("d", "Color", json!("#ff8000")),
        field("e", "Point", json!({ "cx": 1, "cy": 0 })),
        field("f", "FilePath", json!("a.ogg")),
        field("g", "EntityRef", json!({ "entityIid": "b" })),
        field("h", "String", json!(null)),
        field("i", "EntityRef", json!({ "entityIid": "z", "levelIid": "far" })),
    ]))])));
    let mob = map.object(1).unwrap();
    assert_eq!((&*mob.class, &*mob.name, mob.bounds), ("Mob", "a", Rect::new(20, 12, 12, 20)));
    let values = Vec::from_iter(mob.properties.iter().map(|it| it.value.clone()));
    let wanted = [
        Value::Int(-3),
        Value::List(vec![Value::Float(2.0), Value::Float(0.5)]),
        Value::List(vec![Value::Text("Knife".into())]),
        Value::Colour(Some(Colour::hex(0xff8000))),
        Value::Point(vec2(26.0, 8.0)),
        Value::File(Some("maps/a.ogg".into())),
        Value::Bool(true),
        Value::Object(Some(2)),
    ];
    assert_eq!(values[..8], wanted);
    let [Value::Class(far)] = &values[8..] else { panic!("{values:?}") };
    assert_eq!(far.value("levelIid"), Some(&Value::Text("far".into())));
    assert_eq!(map.object(2).unwrap().name, "b");
}

#[test]
fn levels_are_found_by_name_in_any_world_and_have_their_places() {
    let (mut root, mut far) = (project(json!([])), level("Start", json!([int_grid(16, &[1; 4])])));
    (far["worldX"], far["worldDepth"]) = (json!(-64), json!(2));
    let row = [level("Start", json!([])), level("Next", json!([]))];
    root["worlds"] = json!([
        { "identifier": "Day", "worldLayout": "LinearHorizontal", "levels": row },
        { "identifier": "Night", "worldLayout": "GridVania", "levels": [far] },
    ]);
    let files = files(&root);
    let world = World::load(&files, PROJECT).unwrap();
    let places = world.places().iter().map(|it| (&*it.world, it.position.x, it.depth));
    assert_eq!(Vec::from_iter(places), [("Day", 0, 0), ("Day", 32, 0), ("Night", -64, 2)]);
    assert_eq!(["start", "Next", "night/start"].map(|it| world.find(it).unwrap()), [0, 1, 2]);
    assert_eq!(world.map(&files, 2).unwrap().layers.len(), 1);
}

#[test]
fn a_level_in_a_file_of_its_own_has_its_faults_there_and_its_paths_from_the_project() {
    let stub = json!({ "identifier": "A", "pxWid": 32, "pxHei": 32, "layerInstances": null, "externalRelPath": "game/A.ldtkl" });
    let files = files(&project(json!([stub])));
    assert!(
        Map::load(&files, PROJECT)
            .unwrap_err()
            .cause
            .contains("cannot read the level maps/game/A.ldtkl")
    );
    let apart =
        |layers| files.clone().with("maps/game/A.ldtkl", format!("\n{}", level("A", layers)));
    assert_eq!(
        shot(&apart(json!([tiles(json!([{ "px": [0, 0], "src": [16, 0] }]))])))[(0, 0)][0],
        16
    );
    for (layer, words) in [
        (int_grid(16, &[1]), "the data has only 1"),
        (
            tiles(json!([{ "px": [0], "src": [0, 0] }])),
            "`px` is a list; make it a list of 2 numbers",
        ),
        (entities(json!([field("hp", "Int", json!("many"))])), "field `hp` is `many`"),
    ] {
        let fault = Map::load(&apart(json!([layer])), PROJECT).unwrap_err();
        assert_fault(&fault, "maps/game/A.ldtkl", 2, words);
    }
}

#[test]
fn a_background_is_cropped_and_enlarged_and_a_missing_one_is_a_warning() {
    let mut first = level("First", json!([]));
    first["__bgPos"] = json!({ "topLeftPx": [4, 0], "scale": [2, 2], "cropRect": [8, 0, 10, 16] });
    first["bgRelPath"] = json!("../rock.png");
    let picture = shot(&files(&project(json!([first]))));
    assert_eq!([(3, 0), (4, 0), (23, 31), (24, 0)].map(|at| picture[at][0]), [0, 8, 17, 0]);
    first["bgRelPath"] = json!("gone.png");
    assert!(load(&files(&project(json!([first])))).warnings[0].cause.contains("gone.png"));
}

#[test]
fn a_project_from_before_ldtk_0_8_loads() {
    let mut grid = int_grid(16, &[]);
    grid.as_object_mut().unwrap().remove("intGridCsv");
    grid["intGrid"] = json!([{ "coordId": 3, "v": 0 }, { "coordId": 0, "v": 1 }]);
    assert_eq!(load(&with(json!([grid]))).tile_map(tiled::terrain).unwrap(), sketch("H.\n.#"));
}

#[test]
fn a_level_or_a_layer_of_too_many_cells_is_refused() {
    let (mut wide, mut grid) = (level("First", json!([])), int_grid(16, &[1]));
    (wide["pxWid"], grid["__cWid"]) = (json!(1 << 28), json!(16_000_000));
    for files in [files(&project(json!([wide]))), with(json!([grid]))] {
        assert!(Map::load(&files, PROJECT).unwrap_err().cause.contains("limit of 16000000 cells"));
    }
}
