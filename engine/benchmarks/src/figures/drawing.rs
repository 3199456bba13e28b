//! Each way of drawing, on a small and a large input. A frame is listed, as for the GPU.

use std::hint::black_box;
use std::io::Cursor;

use bb_engine::Kiss;
use bb_engine::draw::{
    Colour, Darkness, Depth, DrawList, Impact, Light, Particles, RgbaImage, Spray, TerrainArt,
    TextStyle,
};
use bb_engine::files::Memory;
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;

use super::figure;

const VIEW: IVec2 = ivec2(480, 270);
const KINDS: [&str; 4] = ["bat", "coin", "crate", "slime"];

/// The JSON of a sheet of 16 px frames in a row, with a tag for each. The last tag is `idle`.
fn layout(frames: usize) -> String {
    let frame = |at| serde_json::json!({"frame": {"x": at % 64 * 16, "y": 0, "w": 16, "h": 16}});
    let name = |at| if at + 1 == frames { "idle".into() } else { format!("pose {at}") };
    let tag = |at| serde_json::json!({"name": name(at), "from": at, "to": at});
    let (frames, tags): (Vec<_>, Vec<_>) = (0..frames).map(|at| (frame(at), tag(at))).unzip();
    serde_json::json!({"frames": frames, "meta": {"frameTags": tags}}).to_string()
}

fn sheets(names: impl IntoIterator<Item = impl AsRef<str>>) -> Memory {
    let mut png = Cursor::new(Vec::new());
    let pixels = RgbaImage::from_pixel(64, 16, image::Rgba([200, 90, 40, 255]));
    pixels.write_to(&mut png, image::ImageFormat::Png).expect("it is in memory");
    names.into_iter().fold(Memory::default(), |files, name| {
        let files = files.with(format!("{}.json", name.as_ref()), layout(4));
        files.with(format!("{}.png", name.as_ref()), png.get_ref().clone())
    })
}

fn list_of(files: Memory) -> DrawList {
    DrawList::new(VIEW, AnimationOptimizer::new(files, "")).expect("the view is small")
}

fn frame(what: String, mut draw: impl FnMut(&mut DrawList)) -> String {
    let mut list = list_of(sheets(KINDS));
    figure(what, || {
        list.begin(IVec2::ZERO, Colour::BLACK);
        draw(&mut list);
        black_box(list.quad_count());
    })
}

/// Sprites strewn over a square of floors, one to every 48 x 48 px. Half have died and been replaced.
fn crowd(count: usize) -> World<()> {
    let side = (count as f32).sqrt() as u32 * 3;
    let mut tiles = TileMap::new(side, side, 16);
    for cell in tiles.cells_in(tiles.bounds()).filter(|cell| cell.row % 5 == 4 && cell.col % 9 > 1)
    {
        tiles.set(cell, Tile::SOLID);
    }
    let (mut world, mut random) = (World::new((), tiles, 0), Kiss::new(1));
    let mut ids = Vec::new();
    for number in 0..count * 3 / 2 {
        if ids.len() == count {
            world.kill(ids.swap_remove(random.range(0..count as i32) as usize));
        }
        let [x, y] = [(); 2].map(|()| random.range(0..side as i32 * 16));
        ids.push(
            world.spawn(Sprite::new(KINDS[number % KINDS.len()], Rect::new(x, y, 12, 12)), ()),
        );
    }
    world
}

pub fn worlds(count: usize) -> [String; 3] {
    let (world, of) = (crowd(count), format!("of a world of {count}, some 60 in view"));
    [
        frame(format!("sprites {of}"), |list| list.sprites(&world)),
        frame(format!("shadows {of}"), |list| list.shadows(&world, Depth(0), Colour::BLACK)),
        frame(format!("boxes {of}"), |list| list.boxes(&world)),
    ]
}

pub fn all_in_view(count: i32) -> String {
    let mut world = World::new((), TileMap::default(), 0);
    for (number, kind) in (0..count).zip(KINDS.into_iter().cycle()) {
        let rect = Rect::new(number * 7 % VIEW.x, number * 13 % VIEW.y, 12, 12);
        world.spawn(Sprite::new(kind, rect), ());
    }
    frame(format!("{count} sprites, all in view"), |list| list.sprites(&world))
}

/// Wrapped and outlined text, scrolled to its end.
pub fn text(lines: usize) -> String {
    let text =
        "The quick brown fox jumps over the lazy dog, and then does it again.\n".repeat(lines);
    let style = TextStyle::PLAIN.outlined(Colour::BLACK).wrapped(VIEW.x);
    let top = ivec2(0, VIEW.y - 12 * lines as i32);
    frame(format!("the end of {lines} lines of text"), |list| {
        list.screen(Depth(0)).text(&text, top, style);
    })
}

pub fn lights(count: i32) -> String {
    let (world, lamp) = (crowd(1000), Light::new(Colour::hex(0xffb458), 96));
    let night = Darkness { ambient: Colour::hex(0x303460), depth: Depth(9), haze: None };
    frame(format!("{count} lights in view"), |list| {
        let lamps = (0..count).map(|at| (ivec2(at * 97 % VIEW.x, at * 61 % VIEW.y), lamp));
        list.lights(&world, night, Ticks::ZERO, lamps);
    })
}

pub fn particles(count: usize) -> String {
    const SPARKS: Spray = Spray {
        count: 10,
        life: [1e6; 2],
        gravity: 0.1,
        impact: Impact::Bounces(0.9),
        ..Spray::new(&[Colour::WHITE])
    };
    let (world, mut particles) = (crowd(1000), Particles::new(count));
    for burst in 0..count as i32 / 10 {
        particles.burst(&SPARKS, ivec2(burst * 7 % VIEW.x, 40).as_vec2(), Dir::Down);
    }
    frame(format!("{count} bouncing particles, stepped and drawn"), |list| {
        particles.step(&world);
        list.particles(&particles, Depth(0), Depth(1));
    })
}

/// A view that has jumped into dirt with tunnels in it.
pub fn dirt() -> String {
    let mut ground = Terrain::new(4096, 4096);
    ground.add(ground.bounds());
    (0..4).for_each(|at| _ = ground.remove(Rect::new(at * 130, 100, 24, 60)));
    frame("a view of fresh dirt".into(), |list| {
        let shade = |dirt: bb_engine::draw::DirtPixel| Colour::hex(dirt.least_depth() as u32);
        let mut art = TerrainArt::new(4, shade);
        list.world(Depth(0)).terrain(&ground, &mut art);
        art.release(&mut list.sheets);
    })
}

/// The driver that needs no display.
pub fn image() -> String {
    let (world, mut image) = (crowd(1000), RgbaImage::default());
    frame("a frame drawn in memory, under a veil".into(), |list| {
        list.world(Depth(0)).tile_shapes(&world.tiles);
        list.sprites(&world);
        let view = list.view();
        list.world(Depth(1)).rect(view, Colour::BLACK.faded(0.5));
        list.draw_into(&mut image);
    })
}

pub fn long_sheet(frames: usize) -> String {
    let files = Memory::default().with("long.json", layout(frames));
    figure(format!("reading a sheet of {frames} frames and tags"), || {
        let mut sheets = AnimationOptimizer::new(files.clone(), "");
        let sheet = sheets.get("long");
        assert_eq!(sheets.frame_count(sheet), frames);
    })
}

pub fn many_sheets(count: usize) -> String {
    let names: Vec<_> = (0..count).map(|number| format!("sheet{number}")).collect();
    let files = sheets(&names);
    figure(format!("reading, decoding and evicting {count} sheets"), || {
        let mut list = list_of(files.clone());
        list.resize(IVec2::ONE).expect("it has a pixel");
        list.sheets.set_budget(0);
        for name in &names {
            let sheet = list.sheets.get(name);
            list.sheets.prefetch(sheet);
        }
        list.begin(IVec2::ZERO, Colour::BLACK);
        list.to_image();
        assert_eq!(list.sheets.usage().evictions, count as u64);
    })
}
