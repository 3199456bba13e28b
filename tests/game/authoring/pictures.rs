//! What Tiled shows is what the game shows.

use bb_engine::draw::{Colour, Depth};
use bb_engine::prelude::*;
use bb_engine::tiled::Art;
use hbf::level::Level;
use hbf::play::Play;
use hbf::registry;
use hbf::rules::{Placing, kind_of, layers};
use image::{Rgba, RgbaImage};

use crate::command_line::Desk;

const ACROSS: u32 = 1 << 31;
const OVER: u32 = 1 << 30;

/// A map of 40 x 10 cells with a hero far to the right, that uses the tileset of things.
fn map(desk: &Desk, layers: &str) -> Level {
    let text = format!(
        r#"<map orientation="orthogonal" width="40" height="10" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="tilesets/things.tsx"/>
        <objectgroup><object id="1" type="hero" x="620" y="32"/></objectgroup>{layers}</map>"#
    );
    std::fs::write(desk.at("m.tmx"), text).unwrap();
    desk.level("m.tmx")
}

/// The pixels that Tiled shows solid and the game shows otherwise, and all that Tiled shows solid.
fn mismatch(level: &Level) -> (usize, usize) {
    let (source, mut list) = (level.source.as_ref().unwrap(), hbf::view::draw_list());
    let art = Art::new(&source.map, &*source.files, &mut list.sheets).unwrap();
    list.begin(IVec2::ZERO, Colour::CLEAR);
    art.draw_flat(&mut list.world(Depth(0)), Ticks::ZERO);
    let in_tiled = list.to_image();

    let mut play = Play::new(level, 0);
    let id = play.world.find(level.things[1].kind.name).unwrap();
    let start = play.world[id].rect().min();
    play.step(Buttons::NONE);
    list.begin(play.world[id].rect().min() - start, Colour::CLEAR);
    list.sprites_with(&play.world, |_, pose| pose);
    for (id, _) in play.world.sprites() {
        kind_of(&play.world, id).paint.inspect(|paint| paint(&play.world, id, &mut list));
    }
    let in_game = list.to_image();
    let solid = || in_tiled.pixels().zip(in_game.pixels()).filter(|(pixel, _)| pixel[3] == 255);
    (solid().filter(|(tiled, game)| tiled != game).count(), solid().count())
}

#[test]
fn a_thing_is_where_its_picture_shows_it_however_that_is_flipped_or_turned() {
    let (desk, mut wrong, mut tried) = (Desk::new(), Vec::new(), 0);
    desk.ok("project");
    let tileset = desk.read("tilesets/things.tsx");
    // Bodies would fall in the tick that gives them their pose, and zones stay upright.
    for kind in registry::placeable()
        .filter(|kind| !layers::BODIES.has(kind.layer) && kind.placing != Placing::Fills)
    {
        let before = tileset.split(&format!(r#"" type="{}""#, kind.name)).next().unwrap();
        let number = 1 + before.rsplit('"').next().unwrap().parse::<u32>().unwrap();
        for (flips, degrees) in
            [(0, 0), (ACROSS, 0), (OVER, 0), (0, 90), (ACROSS, 180), (OVER, 270)]
        {
            let object = format!(
                r#"<object id="2" gid="{}" x="83" y="77" rotation="{degrees}"/>"#,
                number | flips
            );
            let (differ, all) =
                mismatch(&map(&desk, &format!("<objectgroup>{object}</objectgroup>")));
            tried += usize::from(all > 0);
            // A glint or the side that is lit may differ, and grass sways by where it stands.
            if differ * if kind.name == "grass" { 3 } else { 6 } > all {
                wrong.push((kind.name, flips >> 30, degrees, differ, all));
            }
        }
    }
    assert!(wrong.is_empty() && tried > 50, "{wrong:?}");
}

#[test]
fn a_large_picture_that_is_painted_on_a_tile_layer_is_where_it_shows() {
    let desk = Desk::new();
    desk.ok("project");
    for door in [3, 3 | ACROSS, 3 | ACROSS | 1 << 29] {
        let cells = Vec::from_iter((0..400).map(|at| if at == 205 { door } else { 0 }.to_string()));
        let layer = format!(
            r#"<layer width="40" height="10"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        );
        let (differ, all) = mismatch(&map(&desk, &layer));
        assert!(differ == 0 && all > 300, "{differ} of {all}");
    }
}

#[test]
fn a_platform_that_is_stretched_or_shrunk_is_as_wide_as_its_picture() {
    let desk = Desk::new();
    desk.ok("project");
    for width in [16, 48, 80] {
        let object =
            format!(r#"<object id="2" gid="14" x="64" y="64" width="{width}" height="16"/>"#);
        let world = map(&desk, &format!("<objectgroup>{object}</objectgroup>")).world(0);
        assert_eq!(world[world.find("platform").unwrap()].rect(), Rect::new(64, 48, width, 8));
    }
}

#[test]
fn turning_the_arrow_of_a_gravity_zone_turns_its_gravity() {
    let desk = Desk::new();
    desk.ok("project");
    let level = map(
        &desk,
        r#"<objectgroup><object id="2" gid="21" x="32" y="32" width="48" height="16" rotation="90"/></objectgroup>"#,
    );
    let world = level.world(0);
    let zone = &world[world.find("gravity").unwrap()];
    assert_eq!((zone.gravity(), zone.rect()), (Gravity::Right, Rect::new(32, 32, 16, 48)));
}

#[test]
fn an_authors_own_art_is_drawn_behind_or_in_front_as_its_layer_lies_and_changes_no_play() {
    const PINK: Rgba<u8> = Rgba([255, 0, 255, 255]);
    let desk = Desk::new().with("b.txt", "....\n.@..\n####");
    desk.ok("convert b.txt -o b.tmx");
    RgbaImage::from_pixel(16, 16, PINK).save(desk.at("pink.png")).unwrap();
    let layer = |cells| {
        format!(r#"<layer width="4" height="3"><data encoding="csv">{cells}</data></layer>"#)
    };
    let tileset = r#"<tileset firstgid="900" name="mine" tilewidth="16" tileheight="16"><image source="pink.png"/></tileset>"#;
    let behind = layer("900,0,0,0, 0,0,0,0, 900,0,0,0");
    desk.edit("b.tmx", "<layer ", &format!("{tileset}{behind}<layer "));
    desk.edit("b.tmx", "</map>", &format!("{}</map>", layer("0,0,0,0, 0,900,0,0, 0,0,0,900")));
    assert_eq!(desk.level("b.tmx").hash(), desk.level("b.txt").hash());

    desk.ok("render b.tmx -o b.png");
    let picture = desk.picture("b.png");
    let is_pink = |(col, row): (u32, u32)| *picture.get_pixel(col * 16 + 8, row * 16 + 8) == PINK;
    let [sky, under_ground, over_hero, over_ground] = [(0, 0), (0, 2), (1, 1), (3, 2)].map(is_pink);
    assert!(sky && !under_ground && over_hero && over_ground);
}
