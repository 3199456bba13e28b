//! The grinder is a wall of saws that advances through everything, and eats what is loose.

use std::sync::Arc;

use bb_engine::draw::{Colour, Depth, DrawList, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::harm::{hurt, hurt_all};
use crate::rules::tiling::{paint_tiles, pointing};
use crate::rules::{
    Cause, Cue, Debris, EnemyType, GLOWING, Hbf, Kind, Property, TILE, Thing, World, layers,
    per_tick, wiring,
};

/// The grinder's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::HAZARD,
    depth: 75,
    light,
    endangers: |world, rect| {
        let mut grinders = world.find_all(KIND.name).filter(|&id| world.state.signals.is_met(id));
        grinders.any(|id| world.behaviour::<Grinder>(id).is_some_and(|it| it.will_reach(rect)))
    },
    destroys: |world, rect, layer| {
        eats().has(layer) && world.find_all(KIND.name).any(|id| world[id].rect().overlaps(rect))
    },
    phase: |world, me| world.behaviour::<Grinder>(me).map_or(0, |it| it.phase as u8),
    properties: &[DIRECTION.spec, SPEED.spec, RANGE.spec, BACK.spec, NEEDS.spec],
    paint: Some(paint),
    ..Kind::new("grinder", HELP, spawn).enemy(EnemyType::Indestructible).filling()
};

const HELP: &str = "A wall of saws of any size, for a chase. It revs for a second, and then advances through walls. It eats dirt, crates, balls, crumbling blocks and enemies, and sets off bombs. Any touch kills the hero, and no shield helps.";
const DIRECTION: Property<Dir> =
    Property::choice("direction", "right", "The way it goes, on the screen.");
const SPEED: Property<f32> =
    Property::number("speed", 5.0, [0.5, 12.0], "In tiles a second. The hero runs 9.");
const RANGE: Property<f32> = Property::number(
    "range",
    0.0,
    [0.0, 1000.0],
    "The tiles that it goes. With 0 it goes to the edge of the map.",
);
const BACK: Property<f32> = Property::number(
    "back",
    0.0,
    [0.0, 30.0],
    "How fast it goes home while its `needs` is not met, in tiles a second. With 0 it only stops.",
);
const NEEDS: Property<Option<Arc<str>>> =
    wiring::needs("It advances while all these signals are on, and those with `not` are off.");

/// What it hurts, and what it breaks up or sets off.
const CRUSHES: Layers =
    Layers::of(&[layers::HERO, layers::ENEMY, layers::TURRET, layers::BUBBLE, layers::SOLID]);
const SPLINTERS: Layers = Layers::of(&[layers::BOMB, layers::CRATE, layers::PROP]);

const REVVING: Ticks = Ticks(60);
/// It takes a bite of dirt each time it has gone this many pixels, under cover of its saws.
const BITE: i32 = 8;
/// The ticks from one snarl to the next.
const SNARLING: u32 = 24;
/// The most pixels from one saw's hub to the next, and those from the hubs to its front.
const SAW_GAP: i32 = 22;
const SAW_INSET: i32 = 10;

const REV: Cue = Cue::sound("grinder_rev").shake(2.0).far();
const SNARL: Cue = Cue::sound("grinder").debris(Debris::Sparks);
const CHEW: Cue = Cue::SILENT.debris(Debris::Chips);
const SPLINTER: Cue = Cue::sound("crumble_fall").effect("puff").debris(Debris::Chips);

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Phase {
    Idling,
    Revving,
    Advancing,
}

#[derive(Clone, Serialize)]
struct Grinder {
    dir: Dir,
    /// In pixels a tick.
    speed: f32,
    back: f32,
    home: Rect,
    /// The pixels that it has gone, and the most that it does.
    gone: f32,
    range: f32,
    revving: Ticks,
    phase: Phase,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (sprite, dir) = (thing.sprite(), thing.get(DIRECTION));
    let to_edge = (world.tiles.bounds().front(dir) - sprite.rect().front(dir)).max(0) as f32;
    let range = thing.get(RANGE) * TILE as f32;
    let grinder = Grinder {
        dir,
        speed: per_tick(thing.get(SPEED)),
        back: per_tick(thing.get(BACK)),
        home: sprite.rect(),
        gone: 0.0,
        range: if range > 0.0 { range.min(to_edge) } else { to_edge },
        revving: REVVING,
        phase: Phase::Idling,
    };
    world.spawn(sprite, grinder)
}

/// All that it acts on.
pub(crate) fn eats() -> Layers {
    CRUSHES | SPLINTERS
}

/// The boxes of those that wait for a signal, or have nowhere to go.
pub(crate) fn parked(world: &World) -> impl Iterator<Item = Rect> {
    world.find_all(KIND.name).filter_map(|id| {
        let grinder = world.behaviour::<Grinder>(id)?;
        (!world.state.signals.is_met(id) || grinder.gone == grinder.range).then(|| world[id].rect())
    })
}

impl Grinder {
    fn place(&self, gone: f32) -> Rect {
        self.home.moved(self.dir.vec() * gone as i32)
    }

    fn will_reach(&self, rect: Rect) -> bool {
        self.place(self.gone).union(self.place(self.range)).overlaps(rect)
    }

    /// The point of its front that is nearest to the hero.
    fn maw(&self, world: &World) -> Vec2 {
        hero::nearest_in(self.place(self.gone).edge(self.dir, 0), world)
    }

    fn advance(&mut self, me: SpriteId, world: &mut World) {
        if !world.state.signals.is_met(me) || self.gone == self.range {
            let back = if world.state.signals.is_met(me) { 0.0 } else { self.back };
            (self.phase, self.revving) = (Phase::Idling, REVVING);
            self.gone = (self.gone - back).max(0.0);
        } else if self.revving.is_running() {
            if std::mem::replace(&mut self.phase, Phase::Revving) == Phase::Idling {
                REV.give_at(self.maw(world), me, world);
            }
            self.revving.count_down();
        } else {
            let before = self.gone;
            (self.phase, self.gone) = (Phase::Advancing, (before + self.speed).min(self.range));
            let bites = self.gone as i32 / BITE != before as i32 / BITE || self.gone == self.range;
            if bites
                && world
                    .terrain
                    .remove(self.place(self.gone - BITE as f32).union(self.place(self.gone)))
            {
                CHEW.give_at(self.maw(world), me, world);
            }
            if world.tick().0.is_multiple_of(SNARLING) {
                SNARL.give_at(self.maw(world), me, world);
            }
        }
    }
}

impl Behaviour<Hbf> for Grinder {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.advance(me, world);
        let rect = self.place(self.gone);
        world.place(me, rect);
        hurt_all(world, rect, CRUSHES, Cause::Crushed, me);
        world.each_at(rect, SPLINTERS, |world, id| {
            if world[id].layer() == layers::BOMB {
                return hurt(world, id, Cause::Blast);
            }
            SPLINTER.give(id, world);
            world.kill(id);
        });
    }
}

fn light(world: &World, me: SpriteId) -> Option<Light> {
    let offset = world.behaviour::<Grinder>(me)?.maw(world) - world[me].rect().middle();
    Some(Light::new(Colour::hex(0xffb090), 88).flicker(0.2).offset(offset.as_ivec2()))
}

/// Plates of armour, and along their front a row of saws, of which every other is set back. The
/// saws show in the dark, since its light is lost while it is inside a wall.
fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let (rect, sheet, view) = (world[me].rect(), world[me].look.sheet, list.view().grown(2 * TILE));
    let Some(grinder) = world.behaviour::<Grinder>(me).filter(|_| rect.overlaps(view)) else {
        return;
    };
    let (dir, now) = (grinder.dir, world.tick());
    let span = |dir: Dir| rect.size().dot(dir.vec().abs());
    let plate = list.sheets.picture(&sheet, "plate", now);
    let body = rect.edge(dir.opposite(), (span(dir) - SAW_INSET).max(0));
    paint_tiles(body, plate, &mut list.world(Depth(KIND.depth)));

    let (across, mut pen) = (dir.turned(1), list.world(GLOWING));
    let tag = ["idle", "rev", "grind"][grinder.phase as usize];
    let first = rect.edge(dir, TILE).edge(across.opposite(), TILE);
    let (first, run) =
        (first.moved(dir.vec() * (TILE / 2 - SAW_INSET)), (span(across) - TILE).max(0));
    let gaps = (run + SAW_GAP - 1) / SAW_GAP;
    for saw in (1..=gaps).step_by(2).chain((0..=gaps).step_by(2)) {
        let cell =
            first.moved(across.vec() * (saw * run / gaps.max(1)) - dir.vec() * 2 * (saw % 2));
        if cell.overlaps(view) {
            let picture = pen.sheets().picture(&sheet, tag, Ticks(now.0 + 5 * saw as u32));
            pen.sprite(pointing(picture, cell, dir));
        }
    }
}
