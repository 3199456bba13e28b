//! The platform bounces between limits, or follows a path. It is solid only from above.

use std::sync::Arc;

use bb_engine::draw::{Colour, Depth, DrawList, Pose};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::wiring::NEEDS;
use crate::rules::{
    Choice, Hbf, Kind, Placing, Property, Route, TILE, Thing, World, layers, per_tick,
};

/// The platform's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(TILE, 8),
    placing: Placing::Bridges,
    layer: layers::PLATFORM,
    depth: 32,
    hums: true,
    properties: &[
        WIDTH.spec,
        SPEED.spec,
        DIRECTION.spec,
        RANGE.spec,
        PAUSE.spec,
        PATH.spec,
        NEEDS.spec,
    ],
    paint: Some(paint),
    ..Kind::new("platform", HELP, spawn)
};

const HELP: &str = "Carries whoever stands on it, to and fro or along a path. Its top is level with the top of its cell.";
const WIDTH: Property<i32> = Property::whole(
    "width",
    3,
    [1, Placing::LONGEST_BRIDGE],
    "In tiles, spread round its cell as far as walls allow. An object that is stretched in Tiled keeps its own width.",
);
const SPEED: Property<f32> = Property::number("speed", 3.0, [0.0, 15.0], "In tiles a second.");
const DIRECTION: Property<Heading> =
    Property::choice("direction", "ahead", "The way it sets off. Ahead is the way it faces.");
const RANGE: Property<f32> = Property::number(
    "range",
    0.0,
    [0.0, 1000.0],
    "The tiles that it goes before it comes back. With 0 it goes from wall to wall.",
);
const PAUSE: Property<Ticks> =
    Property::seconds("pause", 0.4, [0.0, 60.0], "Seconds that it rests at each limit or wall.");
const PATH: Property<Option<Arc<Route>>> = Property::route(
    "path",
    "A line for its middle to follow instead: round and round if it is closed, else to and fro.",
);

/// The line that shows a path.
const RAIL: Colour = Colour::hex(0x14101f).faded(0.35);
const RAIL_DEPTH: Depth = Depth(1);

#[derive(Clone, Copy)]
struct Heading(Option<Dir>);

impl Choice for Heading {
    const NAMES: &[&str] = &["ahead", "down", "up", "left", "right"];
    const VALUES: &[Self] = &[
        Self(None),
        Self(Some(Dir::Down)),
        Self(Some(Dir::Up)),
        Self(Some(Dir::Left)),
        Self(Some(Dir::Right)),
    ];
}

#[derive(Clone, Serialize)]
enum Platform {
    Bounces { run: Bounce, pause: Ticks, resting: Ticks },
    Follows(Follower),
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let mut thing = thing.clone();
    thing.area = spread(&thing.sprite(), thing.get(WIDTH), world);
    // With no gravity, no ledge or ladder holds it up and no slope turns it aside.
    let mut sprite = thing.sprite().with_gravity(Gravity::None).with_surface(Surface::Landing);
    (sprite.follows_slopes, sprite.look.visible) = (false, false);
    sprite.play("single");

    let speed = per_tick(thing.get(SPEED));
    if let Some(follower) = thing.follower(PATH, speed) {
        return world.spawn(sprite, Platform::Follows(follower));
    }
    let (heading, start) = (thing.get(DIRECTION).0.unwrap_or(sprite.ahead()), sprite.rect());
    let limits = match (thing.get(RANGE) * TILE as f32).round() as i32 {
        0 => world.tiles.bounds(),
        range => start.union(start.moved(heading.vec() * range)),
    };
    let run = Bounce { heading, speed, limits: Some(limits) };
    world.spawn(sprite, Platform::Bounces { run, pause: thing.get(PAUSE), resting: Ticks::ZERO })
}

/// Grows a single piece by a tile on each side in turn, wherever there is room.
fn spread(piece: &Sprite, tiles: i32, world: &World) -> Rect {
    if piece.rect().size().max_element() > TILE {
        return piece.rect();
    }
    (1..tiles).fold(piece.rect(), |rect, count| {
        let side = if count % 2 == 1 { piece.ahead() } else { piece.ahead().opposite() };
        let mut ends = [side, side.opposite()].into_iter().map(|side| rect.beside(side, TILE));
        ends.find(|&end| !world.is_solid(end)).map_or(rect, |end| rect.union(end))
    })
}

impl Behaviour<Hbf> for Platform {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        match self {
            _ if !world.state.signals.is_met(me) => world[me].vel = Vec2::ZERO,
            Self::Follows(follower) => _ = follower.advance(me, world),
            Self::Bounces { resting, .. } if resting.is_running() => {
                resting.count_down();
                world[me].vel = Vec2::ZERO;
            }
            Self::Bounces { run, pause, resting } => {
                if run.advance(me, world) {
                    *resting = *pause;
                }
            }
        }
    }
}

fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    if let Some(Platform::Follows(follower)) = world.behaviour(me) {
        // All that is painted moves with the platform between ticks, but its rail must not.
        let lag = list.lag_offset(me);
        let fixed = |point: Vec2| point.as_ivec2() - lag;
        let (mut pen, points) = (list.world(RAIL_DEPTH), follower.path().points());
        points.windows(2).for_each(|leg| pen.line(fixed(leg[0]), fixed(leg[1]), RAIL));
        points.iter().for_each(|&point| pen.circle(fixed(point), 2, RAIL));
    }
    let platform = &world[me];
    let [left, right] = [Dir::Left, Dir::Right].map(|side| platform.to_screen(side));
    let last = platform.rect().size().max_element() / TILE - 1;
    for piece in 0..=last {
        let tag = match (piece == 0, piece == last) {
            (true, true) => "single",
            (true, false) => "left",
            (false, false) => "middle",
            (false, true) => "right",
        };
        let place = platform.rect().edge(left, TILE).moved(right.vec() * TILE * piece);
        let picture = list.sheets.picture(KIND.name, tag, Ticks::ZERO);
        let pose = Pose::standing(picture, place, platform.down());
        list.world(Depth(KIND.depth)).sprite(pose);
    }
}
