//! Things that are missing, or are where they cannot do their work.

use bb_engine::files::FileError;
use bb_engine::names;
use bb_engine::prelude::*;

use crate::elements::{door, flood, key, princess, secret};
use crate::level::{Faults, Level, is_rock};
use crate::rules::{DIRT, Placing, Route, Thing, Value};
use crate::view;

pub(crate) fn check(level: &Level, faults: &mut Faults) {
    let mut placed = Vec::new();
    for thing in &level.things {
        match misplaced(level, thing) {
            Some(fault) => faults.add(fault),
            None => placed.push(thing),
        }
        for (name, value) in thing.values() {
            match value {
                Value::Route(route) => _ = faults.note(check_route(level, thing, name, route)),
                Value::Text(text) => {
                    for (typed, meant) in view::misspelt_buttons(text) {
                        let typed = names::quoted(&format!("{{{typed}}}"));
                        let what = format!("shows {typed} as it is; did you mean `{{{meant}}}`?");
                        faults.add(level.fault(thing, what));
                    }
                }
                _ => {}
            }
        }
    }
    if !level.things.iter().any(is_exit) {
        let (line, how) = match &level.source {
            None if level.is_sketch() => (
                level.things.first().map_or(1, |thing| thing.line),
                "put a D for a door, or a P for the princess",
            ),
            source => {
                (source.as_ref().map_or(1, |it| it.map.origin.line), "add a `door` or a `princess`")
            }
        };
        faults.add(FileError::at(
            level.text_file(),
            line,
            format!("there is no way to finish the level; {how}"),
        ));
    }
    if level.has_hero()
        && placed.first().is_some_and(|first| std::ptr::eq(*first, &level.things[0]))
    {
        walled_off(level, &placed, faults);
    }
}

fn is_exit(thing: &Thing) -> bool {
    [door::KIND.name, princess::KIND.name].contains(&thing.kind.name)
}

fn misplaced(level: &Level, thing: &Thing) -> Option<FileError> {
    let rect = thing.sprite().rect();
    // A tall thing may reach into the ceiling, so it is judged by the part that is in its own cell.
    let middle = rect.intersection(thing.area).unwrap_or(rect).centre();
    let cells = || level.tiles.cells_in(rect).map(|cell| level.tiles.get(cell).shape);
    if !rect.overlaps(level.tiles.bounds()) {
        Some(level.fault(thing, "is outside the map; move it in, or resize the map"))
    } else if thing.kind.placing != Placing::Fills && is_rock(&level.tiles, middle) {
        Some(level.inside_a_wall(thing))
    } else if thing.kind.name == secret::KIND.name && cells().all(|it| it == Shape::Solid) {
        Some(
            level
                .fault(thing, "is all in solid ground; erase the tiles under it, to make its room"),
        )
    } else if thing.kind.aquatic && !level.tiles.at(middle).water && !is_in_flood(level, middle) {
        let how = if level.is_sketch() {
            "put a ~ to its left or right"
        } else {
            "paint water behind it"
        };
        Some(level.fault(thing, format!("is out of water; {how}, or move it")))
    } else {
        None
    }
}

fn is_in_flood(level: &Level, pixel: IVec2) -> bool {
    level.things.iter().any(|it| it.kind.name == flood::KIND.name && it.area.contains(pixel))
}

fn check_route(level: &Level, thing: &Thing, name: &str, route: &Route) -> Result<(), FileError> {
    let from = thing.origin_of(route);
    let points = route.points.iter().map(|point| from + point.round().as_ivec2());
    // A route that starts at its thing is not at fault for where the thing is.
    let mut points = points.zip(1..).skip(route.relative.into());
    let Some((point, number)) = points.find(|(point, _)| is_rock(&level.tiles, *point)) else {
        return Ok(());
    };
    let (number, place) = (
        number - i32::from(route.relative && level.source.is_none()),
        level.place(Rect::around(point, IVec2::ONE)),
    );
    Err(level.fault(thing, format!("has point {number} of its `{name}` inside a wall, at {place}; move the point into the open")))
}

/// Reports the exits and keys to which not even a hero who could fly would come.
fn walled_off(level: &Level, placed: &[&Thing], faults: &mut Faults) {
    let open = reach(level);
    let is_shut_in = |thing: &&&Thing| {
        !level
            .tiles
            .cells_in(thing.sprite().rect())
            .any(|cell| open.get(cell).is_some_and(Option::is_some))
    };
    let exits: Vec<_> = placed.iter().filter(|thing| is_exit(thing)).collect();
    let has_door = exits.iter().any(|exit| exit.kind.name == door::KIND.name);
    let keys = placed.iter().filter(|thing| has_door && key::is_for_door(thing));
    // One exit that can be reached is enough.
    let exits = if exits.iter().all(is_shut_in) { exits } else { Vec::new() };
    for thing in keys.filter(is_shut_in).chain(exits) {
        faults.add(level.fault(thing, "is walled off from the hero; open a way to it"));
    }
}

/// The cells that no rock parts from the hero.
fn reach(level: &Level) -> Grid<Option<u32>> {
    let tiles = &level.tiles;
    let open = Grid::from_tiles(tiles, |tile| tile.shape != Shape::Solid || tile.material == DIRT);
    let hero = || tiles.cells_in(level.things[0].sprite().rect());
    let inside = open.flood(hero());
    // A jump may leave the map by an open edge, and come back anywhere along it.
    let edges = || {
        [Dir::Up, Dir::Down]
            .into_iter()
            .flat_map(|edge| tiles.cells_in(tiles.bounds().edge(edge, 1)))
    };
    if edges().any(|cell| inside[cell].is_some()) {
        open.flood(hero().chain(edges()))
    } else {
        inside
    }
}
