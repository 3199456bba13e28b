//! The light map, seen on a white background.

use bb_engine::draw::{Colour, Darkness, Depth, DrawList, Light, RgbaImage};
use bb_engine::prelude::*;
use image::GenericImageView;

use crate::art::*;

const BLACKOUT: Darkness = Darkness { ambient: Colour::BLACK, depth: Depth(0), haze: None };
const LAMP: Light = Light::new(Colour::WHITE, 200);
const OPEN: &str = "........ ........ ........ ........ ........";

fn light(list: &mut DrawList, world: &World<()>, camera: IVec2, lights: &[(IVec2, Light)]) {
    list.begin(camera, Colour::WHITE);
    list.lights(world, BLACKOUT, Ticks(9), lights.iter().copied());
}

fn lit(world: &World<()>, lights: &[(IVec2, Light)]) -> RgbaImage {
    let mut list = blank(128, 80);
    light(&mut list, world, IVec2::ZERO, lights);
    list.to_image()
}

fn red(image: &RgbaImage, x: u32, y: u32) -> u8 {
    image.get_pixel(x, y).0[0]
}

#[test]
fn a_light_fades_to_nothing_at_its_radius_and_lights_add_their_colours() {
    let [warm, cold] = [0xff0000, 0x0000ff].map(|rgb| Light::new(Colour::hex(rgb), 60));
    let image = lit(&world(OPEN), &[(ivec2(40, 40), warm)]);
    let reds = [40, 55, 70, 85, 102].map(|x| red(&image, x, 40));
    assert!(reds.is_sorted_by(|near, far| near > far), "{reds:?}");
    assert_eq!((reds[0], reds[4]), (255, 0));
    let both = lit(&world(OPEN), &[(ivec2(40, 40), warm), (ivec2(40, 40), cold)]);
    assert_eq!(both.get_pixel(40, 40).0, [255, 0, 255, 255]);
}

#[test]
fn blocks_slopes_and_dirt_cast_shadows_and_ledges_ladders_and_water_do_not() {
    let behind = |world: &World<()>| red(&lit(world, &[(ivec2(8, 42), LAMP)]), 70, 42);
    let with = |tile| world(&format!("........ ........ ...{tile}.... ........ ........"));
    let mut dug = world(OPEN);
    dug.terrain = Terrain::new(128, 80);
    dug.terrain.add(Rect::new(48, 32, 16, 16));
    assert_eq!([with('#'), with('/'), with('\\'), dug].each_ref().map(behind), [0; 4]);
    let open = behind(&world(OPEN));
    assert!(open > 100);
    assert_eq!([with('='), with('H'), with('~')].each_ref().map(behind), [open; 3]);
}

#[test]
fn a_floor_is_lit_a_little_way_in_even_by_a_grazing_light() {
    let image =
        lit(&world("........ ........ ######## ######## ........"), &[(ivec2(8, 27), LAMP)]);
    let [air, face, inside, deep, under] = [28, 33, 42, 58, 70].map(|y| red(&image, 80, y));
    assert!(air > face && face > air / 2 && face > inside && inside > 0, "{air} {face} {inside}");
    assert_eq!((deep, under), (0, 0));
}

#[test]
fn a_pixel_has_the_same_light_wherever_the_camera_is() {
    let world = world("..#..... .....#.. ./#..... ...###.. ########");
    let lights =
        [(ivec2(9, 11), LAMP.flicker(0.3)), (ivec2(120, 40), LAMP), (ivec2(-70, -9), LAMP)];
    let (whole, mut list) = (lit(&world, &lights), blank(31, 22));
    for (x, y) in (0..97).step_by(3).zip((0..58).step_by(5).cycle()) {
        light(&mut list, &world, ivec2(x as i32, y as i32), &lights);
        assert!(list.to_image() == whole.view(x, y, 31, 22).to_image(), "at {x}, {y}");
    }
}

#[test]
fn only_a_flickering_light_changes_with_time() {
    let changes = |light: Light| {
        let [early, late] = [0, 20].map(|time| {
            let mut list = blank(128, 80);
            list.begin(IVec2::ZERO, Colour::WHITE);
            list.lights(&world(OPEN), BLACKOUT, Ticks(time), [(IVec2::ZERO, light)]);
            list.to_image()
        });
        early != late
    };
    assert_eq!([LAMP, LAMP.flicker(0.2)].map(changes), [false, true]);
}

#[test]
fn lights_of_any_size_place_and_strength_are_drawn_without_a_panic() {
    let (world, mut list) = (world(OPEN), blank(1, 1));
    for radius in [i32::MIN, 0, 1, 2, 511, i32::MAX] {
        for at in [i32::MIN, -540, -1, 0, 539, i32::MAX].map(IVec2::splat) {
            let odd = [f32::NAN, f32::INFINITY, -1.0, 1.0];
            let lights = odd.map(|n| (at, Light { radius, ..LAMP }.strength(n).flicker(n)));
            light(&mut list, &world, IVec2::ZERO, &lights);
        }
    }
    light(&mut list, &world, IVec2::ZERO, &[(IVec2::ZERO, Light { radius: i32::MAX, ..LAMP })]);
    assert_eq!(red(&list.to_image(), 0, 0), 255);
}

#[test]
fn a_steady_frame_allocates_nothing_and_a_frame_without_light_frees_the_map() {
    let (world, mut list) = (world("..#..... ########"), blank(128, 80));
    let frame = |list: &mut DrawList, x| {
        light(list, &world, ivec2(x, 0), &[(ivec2(x * 3, -x), LAMP), (ivec2(9, 9), LAMP)]);
    };
    (0..2).for_each(|x| frame(&mut list, x));
    let moving = allocation_counter::measure(|| (0..90).for_each(|x| frame(&mut list, x)));
    assert_eq!(moving.count_total, 0);
    assert_eq!(list.sheets.decoded().filter(|&name| name == Darkness::IMAGE).count(), 1);
    (0..2).for_each(|_| list.begin(IVec2::ZERO, Colour::WHITE));
    assert!(list.sheets.decoded().all(|name| name != Darkness::IMAGE));
}

#[test]
fn only_the_solid_part_of_a_half_tile_or_a_ramp_casts_a_shadow() {
    let lower = Shape::Ramp(bb_engine::tiles::Ramp::THREE_TO_ONE[0]);
    for shape in [Shape::Half(Dir::Down), lower] {
        let mut world = world(OPEN);
        world.tiles.set(Cell { col: 3, row: 2 }, Tile::of(shape));
        let behind = |y| red(&lit(&world, &[(ivec2(8, y), LAMP)]), 68, y as u32);
        assert!(behind(34) > 100 && behind(46) < 30, "{shape:?} {} {}", behind(34), behind(46));
    }
}
