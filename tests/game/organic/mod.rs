//! The organic enemies, each in its own module, and what must hold for them all.

mod bats;
mod blobs;
mod crabs;
mod hoopers;
mod moths;
mod puffers;
mod swimmers;
mod toms;
mod weirds;

use bb_engine::prelude::*;
use hbf::rules::EnemyType;

use crate::scene::*;

const ALL: [&str; 11] = [
    "mummy",
    "blob",
    "bat",
    "fish",
    "jellyfish",
    "weird",
    "hooper",
    "tom",
    "crab",
    "puffer",
    "moth",
];
const FLIERS: [&str; 3] = ["bat", "puffer", "moth"];

/// A scene in which `e` is an enemy with these settings. Without an `@` the hero is far above it.
fn with(kind: &str, settings: &str, rows: &[&str]) -> Scene {
    let legend = format!("e = {{ kind = '{kind}', {settings} }}\nu = 'gravity'");
    let perch =
        if rows.concat().contains('@') { vec![] } else { [&["@", "#"][..], &["."; 18]].concat() };
    scene(&legend, &[&perch, rows].concat())
}

/// The sprite of a kind after each of some ticks.
fn track(scene: &mut Scene, kind: &str, ticks: u32) -> Vec<Sprite> {
    scene.watch(ticks, NONE, |scene| scene.the(kind).clone())
}

/// The animations that were played, in order, with the ticks of each.
fn acts(track: &[Sprite]) -> Vec<(&'static str, usize)> {
    let runs = track.chunk_by(|a, b| a.look.animation == b.look.animation);
    runs.map(|run| (run[0].look.animation.as_str(), run.len())).collect()
}

fn names(track: &[Sprite]) -> Vec<&'static str> {
    acts(track).into_iter().map(|act| act.0).collect()
}

/// The box round all the places where it was.
fn extent(track: &[Sprite]) -> Rect {
    track.iter().map(Sprite::rect).reduce(Rect::union).unwrap()
}

/// Makes the solid tiles from this row down into dirt.
fn to_dirt(scene: &mut Scene, from_row: i32) {
    let world = &mut scene.world;
    let bounds = world.tiles.bounds();
    world.terrain = Terrain::new(bounds.w, bounds.h);
    for cell in world.tiles.cells_in(bounds).filter(|cell| cell.row >= from_row) {
        if world.tiles.get(cell) == Tile::SOLID {
            world.tiles.set(cell, Tile::EMPTY);
            world.terrain.add(world.tiles.cell_rect(cell));
        }
    }
}

#[test]
fn each_dies_in_blood_to_arrows() {
    let organic = hbf::registry::placeable().filter(|it| it.enemy == Some(EnemyType::Organic));
    assert_eq!(organic.count(), ALL.len(), "`ALL` lacks one");
    for kind in ALL {
        let mut scene = with(kind, "", &["########", "@.#.e..#", "########"]);
        let id = scene.wait(5).id(kind);
        for _ in 0..3 {
            hbf::rules::harm::hurt(&mut scene.world, id, hbf::rules::Cause::Arrow);
            if scene.count(kind) == 0 {
                break;
            }
            scene.wait(120);
        }
        assert!(scene.count(kind) == 0 && scene.showed("blood"), "{kind}");
    }
}

#[test]
fn each_that_falls_rides_a_bubble_calmly_with_the_hero_near() {
    for kind in ALL.into_iter().filter(|kind| !FLIERS.contains(kind)) {
        let mut scene = with(
            kind,
            "",
            &[&["........."; 20][..], &["...e.....", ".........", "......@..", "...o..#.."]]
                .concat(),
        );
        let ride = track(scene.wait(20), kind, 200);
        let (first, last) = (&ride[0], &ride[199]);
        let is_calm = |now: &Sprite| now.facing == first.facing && now.rect().x == first.rect().x;
        assert!(ride.iter().all(|now| is_calm(now) && now.carrier().is_some()), "{kind}");
        assert!(last.rect().y < first.rect().y - 150, "{kind}");
    }
}

#[test]
fn each_that_falls_is_thrown_by_a_spring_and_obeys_a_zone() {
    for kind in ALL.into_iter().filter(|kind| !FLIERS.contains(kind)) {
        let mut scene = with(kind, "", &[".......", "...e...", "...s...", "#######"]);
        assert!(extent(&track(&mut scene, kind, 60)).h > 60, "{kind}");

        let rows = ["#######", ".......", ".......", ".......", "uuueuuu", "uuuuuuu", "#######"];
        let mut scene = with(kind, "", &rows);
        scene.until(NONE, |scene| scene.the(kind).rect().y == 21 * 16);
        assert_eq!(scene.the(kind).gravity(), Gravity::Up, "{kind}");
    }
}

#[test]
fn none_jitters_or_enters_a_solid_wherever_it_is_dropped() {
    let mut random = bb_engine::Kiss::new(3);
    for round in 0..30 * ALL.len() {
        let (kind, turn) = (ALL[round % ALL.len()], round / ALL.len());
        let mut grid = [[b'#'; 14]; 10];
        for cell in grid[1..9].iter_mut().flat_map(|row| &mut row[1..13]) {
            let palette =
                [b"......######/\\=s", b"............##/\\", b"~~~~~~~~~...###="][turn % 3];
            *cell = palette[random.range(0..16) as usize];
        }
        grid[4][5..8].copy_from_slice(if kind == "tom" { b".e." } else { b"#e." });
        grid[2][10] = b'@';
        let rows = grid.map(|row| String::from_utf8(row.into()).unwrap());
        let gravity = ["down", "up", "left", "right", "none"][turn / 3 % 5];
        if kind == "tom" && matches!(gravity, "left" | "right") {
            continue;
        }
        let mut scene =
            with(kind, &format!("gravity = '{gravity}'"), &rows.each_ref().map(|row| &**row));
        if turn >= 15 {
            to_dirt(&mut scene, 0);
        }
        let mut turns = Vec::new();
        for tick in 0..600 {
            let before = scene.the(kind).facing;
            scene.world.state.fate = hbf::rules::Fate::Alive;
            scene.world.step(NONE);
            let Some(id) = scene.world.find(kind) else { break };
            turns.extend((scene.world[id].facing != before).then_some(tick));
            let jitters = turns.len() > 4 && tick - turns[turns.len() - 5] < 20;
            let fits = scene.world.fits(id, scene.world[id].rect());
            assert!(fits && !jitters, "{round}: {:?} in\n{}", scene.world[id], rows.join("\n"));
        }
    }
}

#[test]
fn a_walker_keeps_calm_in_a_hole_and_on_a_pillar_of_dirt() {
    for (kind, settings) in [("mummy", "jumps = false"), ("blob", "pit = 0")] {
        for rows in [["#e#", "###"], [".e.", ".#."]] {
            let mut scene = with(kind, settings, &[&rows[..], &["###"]].concat());
            to_dirt(&mut scene, 20);
            assert_eq!(names(&track(scene.wait(5), kind, 100)), ["idle"], "{kind} in {rows:?}");
        }
    }
}
