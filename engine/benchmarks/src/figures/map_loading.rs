//! Each reader of maps, on a usual level and on one ten times that.

use std::io::Cursor;

use bb_engine::draw::RgbaImage;
use bb_engine::files::Memory;
use bb_engine::tiled::{self, Map, World};
use serde_json::{Value as Json, json};

use crate::race::least;

const ROWS: usize = 30;
const LAYERS: usize = 3;
const FILE: &str = "map";

/// The columns and objects of a level.
#[derive(Clone, Copy)]
struct Size {
    cols: usize,
    objects: usize,
}

const USUAL: Size = Size { cols: 200, objects: 100 };

impl Size {
    fn times(self, times: usize) -> Self {
        Self { cols: self.cols * times, objects: self.objects * times }
    }

    /// One cell in 65 is empty.
    fn cells(self) -> Vec<usize> {
        (0..self.cols * ROWS).map(|at| at * 7 % 65).collect()
    }
}

fn files(text: impl Into<Vec<u8>>) -> Memory {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::new(128, 128).write_to(&mut png, image::ImageFormat::Png).expect("it is in memory");
    Memory::default().with(FILE, text.into()).with("rock.png", png.into_inner())
}

fn xml(size @ Size { cols, objects }: Size) -> String {
    let cells = Vec::from_iter(size.cells().iter().map(usize::to_string)).join(",");
    let layer = format!(
        r#"<layer width="{cols}" height="{ROWS}"><data encoding="csv">{cells}</data></layer>"#
    );
    let object = |id| format!("<object id=\"{id}\" type=\"coin\" x=\"{}\" y=\"64\"/>\n", id * 32);
    let (layers, things) = (layer.repeat(LAYERS), String::from_iter((1..=objects).map(object)));
    format!(
        r#"<map width="{cols}" height="{ROWS}" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="rock.png"/></tileset>
{layers}<objectgroup>{things}</objectgroup></map>"#
    )
}

/// Each tile has a collision shape, and no two have the same.
fn json(size @ Size { cols, objects }: Size) -> String {
    let layer = json!({ "type": "tilelayer", "width": cols, "height": ROWS, "data": size.cells() });
    let things = (1..=objects).map(|id| json!({ "id": id, "type": "coin", "x": id * 32, "y": 64 }));
    let mut layers = vec![layer; LAYERS];
    layers.push(json!({ "type": "objectgroup", "objects": Json::from_iter(things) }));
    let tiles = (0..64).map(|id| {
        let shape = json!({ "width": 9 + id % 8, "height": 9 + id / 8 });
        json!({ "id": id, "objectgroup": { "objects": [shape] } })
    });
    let tileset = json!({
        "firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "rock.png",
        "tiles": Json::from_iter(tiles),
    });
    let map = json!({
        "width": cols, "height": ROWS, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset],
        "layers": layers,
    });
    map.to_string()
}

/// One layer is an IntGrid, and the others list each of their tiles.
fn ldtk(size @ Size { cols, objects }: Size) -> String {
    let tiles = size.cells().into_iter().enumerate().filter_map(|(at, number)| {
        let id = number.checked_sub(1)?;
        let (px, src) = ([at % cols * 16, at / cols * 16], [id % 8 * 16, id / 8 * 16]);
        Some(json!({ "px": px, "src": src, "f": 0, "t": id, "d": [at], "a": 1 }))
    });
    let things = (1..=objects).map(|id| {
        json!({ "__identifier": "coin", "iid": id.to_string(), "px": [id * 32, 64], "__pivot": [0, 0] })
    });
    let art =
        json!({ "__gridSize": 16, "__tilesetDefUid": 1, "gridTiles": Json::from_iter(tiles) });
    let mut layers = vec![art; LAYERS - 1];
    layers.push(json!({
        "__type": "IntGrid", "__gridSize": 16, "__cWid": cols, "__cHei": ROWS,
        "intGridCsv": size.cells(),
    }));
    layers.push(json!({
        "__type": "Entities", "__gridSize": 16, "entityInstances": Json::from_iter(things),
    }));
    let project = json!({
        "defs": { "tilesets": [{ "uid": 1, "relPath": "rock.png", "tileGridSize": 16 }] },
        "levels": [{ "identifier": "a", "pxWid": cols * 16, "pxHei": ROWS * 16, "layerInstances": layers }],
    });
    project.to_string()
}

fn load(write: fn(Size) -> String, times: usize) -> impl FnMut() {
    let size = USUAL.times(times);
    let files = files(write(size));
    move || {
        let map = Map::load(&files, FILE).expect("the map is sound");
        assert_eq!(map.objects().count(), size.objects);
    }
}

/// Loads each map of a world of so many usual ones.
fn world(maps: usize) -> impl FnMut() {
    let places = (0..maps).map(|at| json!({ "fileName": "room.tmx", "x": at * USUAL.cols * 16 }));
    let files = files(json!({ "maps": Json::from_iter(places) }).to_string());
    let files = files.with("room.tmx", xml(USUAL));
    move || {
        let world = World::load(&files, FILE).expect("the world is sound");
        assert!((0..maps).all(|index| world.map(&files, index).is_ok()));
    }
}

fn terrain(times: usize) -> impl FnMut() {
    let map = Map::load(&files(json(USUAL.times(times))), FILE).expect("the map is sound");
    move || {
        let collision = map.collision(&mut tiled::terrain, &tiled::terrain_class);
        assert_eq!(collision.expect("it is within the limits").layers.len(), LAYERS);
    }
}

fn line<W: FnMut()>(what: &str, work: impl Fn(usize) -> W) -> String {
    let [usual, large] = least(10, [&mut work(1), &mut work(10)]).map(|ns| ns / 1e6);
    format!("{what}: {usual:.2} ms, and {large:.2} ms for ten times it ({:.1}x)", large / usual)
}

pub fn run() -> [String; 5] {
    [
        line("loading a usual map in XML", |times| load(xml, times)),
        line("loading a usual map in JSON", |times| load(json, times)),
        line("loading a usual LDtk level", |times| load(ldtk, times)),
        line("loading a world of four maps", |times| world(4 * times)),
        line("terrain from collision shapes", terrain),
    ]
}
