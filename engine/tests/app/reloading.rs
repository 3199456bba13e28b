//! Hot reload of an arcade's map and art.
#![cfg(feature = "hot-reload")]

use std::fs;
use std::time::Duration;

use bb_engine::arcade::prelude::*;
use bb_engine::backend::watch::Watcher;
use bb_engine::tiled::Map;
use image::{Rgba, RgbaImage};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::driver::Driver;

/// Waits until the system has told of a change, which a busy machine may take long to do.
#[track_caller]
fn until(mut done: impl FnMut() -> bool) {
    assert!((0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        done()
    }));
}

fn map(coins: usize) -> String {
    let coins = String::from_iter(
        (1..=coins).map(|id| format!("<object id='{id}' type='coin' x='0' y='0'/>")),
    );
    format!(
        "<map orientation='orthogonal' width='9' height='9' tilewidth='16' tileheight='16'>
         <objectgroup>{coins}</objectgroup></map>"
    )
}

fn populate(map: &Map) -> Result<World<Score>, Failure> {
    let mut world = World::new(Score(map.objects().count() as u32), TileMap::default(), 0);
    world.spawn_with(Sprite::new("fox", Rect::new(0, 0, 8, 8)), |me, world| {
        let step = ivec2(world.input().axis(LEFT, RIGHT) as i32, 0);
        world.place(me, world[me].rect().moved(step));
    });
    Ok(world)
}

#[test]
fn a_saved_map_or_sheet_is_taken_up_with_the_player_in_place_and_a_broken_map_is_shown() {
    let folder = TempDir::new().unwrap();
    let (file, sheet) = (folder.path().join("a.tmx"), folder.path().join("sheets/fox.png"));
    let paint = |colour| RgbaImage::from_pixel(8, 8, Rgba(colour)).save(&sheet).unwrap();
    let shows = |arcade: &mut Arcade<Score>, colour| {
        arcade.app().wait(1).look("reloading").pixels().any(|it| it.0 == colour)
    };
    fs::create_dir(folder.path().join("sheets")).unwrap();
    fs::write(&file, map(1)).unwrap();
    paint([255, 0, 255, 255]);
    let mut arcade = Arcade::from_map("", Folder(folder.path().into()), "a.tmx", populate)
        .unwrap()
        .follow("fox");
    arcade.app().context_mut().hot_reload.enable();
    arcade.app().down(Key::Right).wait(9).up(Key::Right);
    assert!(shows(&mut arcade, [255, 0, 255, 255]));

    paint([0, 255, 0, 255]);
    until(|| shows(&mut arcade, [0, 255, 0, 255]));
    fs::write(&file, "<map").unwrap();
    until(|| shows(&mut arcade, [0xff, 0x85, 0x85, 255]));
    fs::write(&file, map(3)).unwrap();
    until(|| !shows(&mut arcade, [0xff, 0x85, 0x85, 255]) && arcade.world().state == Score(3));
    assert_eq!(arcade.world()[arcade.world().find("fox").unwrap()].rect().x, 10);
}

#[test]
fn a_map_that_was_scaled_keeps_its_size_through_a_reload() {
    let folder = TempDir::new().unwrap();
    let paint = |colour| {
        RgbaImage::from_pixel(8, 8, Rgba(colour)).save(folder.path().join("wall.png")).unwrap()
    };
    let area_of = |arcade: &mut Arcade<Score>, colour| {
        arcade.app().wait(1).look("scaled").pixels().filter(|it| it.0 == colour).count()
    };
    let text = "<map width='1' height='1' tilewidth='8' tileheight='8'>
                <imagelayer><image source='wall.png'/></imagelayer></map>";
    fs::write(folder.path().join("a.tmx"), text).unwrap();
    paint([255, 0, 0, 255]);
    let files = Folder(folder.path().into());
    let map = Map::load(&files, "a.tmx").unwrap().scaled(16).unwrap();
    let world = World::new(Score(0), TileMap::default(), 0);
    let mut arcade = Arcade::new("", files, world).map(&map).unwrap();
    arcade.app().context_mut().hot_reload.enable();
    arcade.app().tap(&[Key::Right]);
    assert_eq!(area_of(&mut arcade, [255, 0, 0, 255]), 16 * 16);

    paint([0, 255, 0, 255]);
    until(|| area_of(&mut arcade, [0, 255, 0, 255]) > 0);
    assert_eq!(area_of(&mut arcade, [0, 255, 0, 255]), 16 * 16);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Purse(u32);

impl Game for Purse {
    type Message = ();
    type Event = Effect;
}

impl Save for Purse {
    const NAME: &str = "purse";
}

#[test]
fn a_game_with_save_points_keeps_its_state_through_a_reload() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("a.tmx");
    let room = |purse, coins| {
        let mut world = World::new(purse, TileMap::default(), 0);
        (0..coins).for_each(|_| _ = world.spawn(Sprite::unseen("coin"), ()));
        world
    };
    fs::write(&file, map(1)).unwrap();
    let populate = move |map: &Map| Ok(room(Purse(0), map.objects().count()));
    let mut arcade = Arcade::from_map("", Folder(folder.path().into()), "a.tmx", populate)
        .unwrap()
        .save_points(move |_| room(Purse(7), 1));
    arcade.app().context_mut().hot_reload.enable();
    arcade.app().tap(&[Key::Right]).wait(1);
    fs::write(&file, map(3)).unwrap();
    until(|| {
        arcade.app().wait(1);
        arcade.world().count() == 3
    });
    assert_eq!(arcade.world().state, Purse(7));
}

#[test]
fn a_disk_that_tells_of_nothing_is_polled() {
    let folder = TempDir::new().unwrap();
    let (file, mut watcher) = (folder.path().join("a.txt"), Watcher::polling());
    fs::write(&file, "one").unwrap();
    watcher.add_file(&file);
    fs::write(&file, "two").unwrap();
    until(|| watcher.changes(false).iter().any(|path| path.ends_with("a.txt")));
}
