//! A laser: a thin line of warning, and then a beam along that line.

use bb_engine::draw::{Colour, DrawList, Light, Pose};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::harm::{hurt_all, hurt_box};
use crate::rules::{
    Cause, Cue, Debris, GLOWING, Hbf, Kind, Message, Placing, Property, TILE, World, layers,
};

/// The laser's entry in the registry. Its box is the least that holds its line.
pub(crate) const KIND: Kind = Kind {
    placing: Placing::Never,
    layer: layers::APART,
    depth: 75,
    shadow: false,
    light,
    phase: |world, me| Laser::of(me, world).is_some_and(Laser::burns).into(),
    paint: Some(paint),
    ..Kind::new("laser", HELP, |thing, world| world.spawn(thing.sprite(), ()))
};

const HELP: &str = "Droids and eyes fire it. It warns with a thin line, and then kills all along that line, up to the first solid.";
/// How far a gun sees.
pub(crate) const RANGE: Property<f32> =
    Property::number("range", 12.0, [1.0, 20.0], "How far it sees the hero, in tiles.");

/// In pixels. It is as far as any gun can see.
const REACH: f32 = 20.0 * TILE as f32;
/// A held jump clears a level beam if it starts a tenth to half of a second into the warning.
const WARNING: Ticks = Ticks(33);
const BURN: Ticks = Ticks(13);
/// The line turns white for this many ticks before the beam.
const LAST_CALL: u32 = 8;
/// The beam's width in pixels, tick by tick.
const WIDTHS: [i32; BURN.0 as usize] = [7, 7, 5, 5, 3, 5, 5, 3, 5, 3, 3, 3, 1];

const CORE: Colour = Colour::hex(0xfffbef);
const GLOW: Colour = Colour::hex(0xf5304f);

const CHARGE: Cue = Cue::sound("laser_charge");
const FIRE: Cue = Cue::sound("laser").shake(1.5);
const SCORCH: Cue = Cue::SILENT.debris(Debris::Sparks);

/// One shot. Its aim is locked from the start, though it goes along with a gun that is carried.
#[derive(Clone, Serialize)]
pub(crate) struct Laser {
    gun: SpriteId,
    /// The gun's frame when it aimed. A gun that a zone turns loses its shot.
    down: Dir,
    /// From the gun's middle, on the screen.
    muzzle: Vec2,
    aim: Vec2,
    line: Ray,
    age: Ticks,
}

impl Laser {
    /// Starts a shot from the point `muzzle` along the unit vector `aim`.
    pub(crate) fn charge(gun: SpriteId, muzzle: Vec2, aim: Vec2, world: &mut World) -> SpriteId {
        let (down, line) = (world[gun].down(), line_of_fire(muzzle, aim * REACH, world));
        let muzzle = muzzle - world[gun].rect().middle();
        let mut sprite = KIND.sprite(bounds(line), Dir::Down).with_gravity(Gravity::None);
        sprite.look.visible = false;
        let laser = Self { gun, down, muzzle, aim, line, age: Ticks::ZERO };
        let id = world.spawn(sprite.playing(laser.tag()), laser);
        world.place(id, bounds(line));
        world.observe(id, gun);
        CHARGE.give(gun, world);
        id
    }

    /// The shot with this handle, until it is over.
    pub(crate) fn of(shot: SpriteId, world: &World) -> Option<&Self> {
        world.behaviour(shot)
    }

    /// Whether an enemy is in its line.
    pub(crate) fn threatens(&self, enemy: SpriteId, world: &World) -> bool {
        enemy != self.gun && self.line.through(world[enemy].rect()).is_some()
    }

    /// Whether the warning has given way to the beam.
    pub(crate) fn burns(&self) -> bool {
        self.age >= WARNING
    }

    fn tag(&self) -> &'static str {
        if self.burns() { "fire" } else { "warn" }
    }
}

/// Whether a shot from `from` that went as far as `reach` would hit the hero.
pub(crate) fn would_hit_hero(from: Vec2, reach: Vec2, world: &World) -> bool {
    let crosses = |line: Ray, hero| line.through(hurt_box(hero)).is_some();
    hero::target(world).is_some_and(|hero| {
        crosses(Ray { from, to: from + reach }, hero)
            && crosses(line_of_fire(from, reach, world), hero)
    })
}

/// What is only solid from above lets a laser through, as one-way tiles do.
fn line_of_fire(from: Vec2, reach: Vec2, world: &World) -> Ray {
    let ray = Ray { from, to: from + reach };
    let stops = |id| world[id].surface == Surface::Solid || world[id].layer() == layers::PROP;
    world
        .cast(ray, world.matrix.blockers(layers::ENEMY), stops)
        .map_or(ray, |hit| Ray { from, to: hit.at })
}

fn bounds(Ray { from, to }: Ray) -> Rect {
    let min = from.min(to).floor().as_ivec2();
    Rect::between(min, from.max(to).ceil().as_ivec2().max(min + 1))
}

impl Behaviour<Hbf> for Laser {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.age.count_up();
        let gun = world.get(self.gun).filter(|gun| gun.down() == self.down);
        let Some(gun) = gun.filter(|_| self.age.0 < WARNING.0 + BURN.0) else {
            world.kill(me);
            return;
        };
        self.line = line_of_fire(gun.rect().middle() + self.muzzle, self.aim * REACH, world);
        world.place(me, bounds(self.line));
        if self.age == WARNING {
            world[me].play(self.tag());
            FIRE.give(self.gun, world);
            SCORCH.give_at(self.line.to - self.aim * 2.0, self.gun, world);
        }
        if self.burns() {
            hurt_all(world, self.line, layers::BURNED, Cause::Laser, self.gun);
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if notice == Notice::Died(self.gun) {
            world.kill(me);
        }
    }
}

/// What a gun gives off in the dark, so that it is never met blind.
pub(crate) const GUN_LIGHT: Light = Light::new(GLOW, 36);

fn light(world: &World, me: SpriteId) -> Option<Light> {
    let laser = Laser::of(me, world)?;
    let radius = laser.line.from.distance(laser.line.to) as i32 / 2 + 2 * TILE;
    Some(Light::new(GLOW, radius).strength(if laser.burns() { 1.4 } else { 0.4 }))
}

fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let Some(laser) = Laser::of(me, world) else { return };
    if !world[me].rect().grown(TILE).overlaps(list.view()) {
        return;
    }
    let (from, to) = (laser.line.from.floor().as_ivec2(), laser.line.to.floor().as_ivec2());
    let spot = list.sheets.picture(KIND.name, laser.tag(), laser.age);
    let mut pen = list.world(GLOWING);
    match laser.age.0.checked_sub(WARNING.0) {
        Some(burnt) => {
            let width = WIDTHS[burnt as usize];
            pen.thick_line(from, to, width + 4, GLOW.faded(0.25));
            pen.beam(from, to, width, CORE, GLOW);
            pen.circle(from, width / 2 + 1, CORE);
        }
        None if laser.age.0 + LAST_CALL >= WARNING.0 => {
            pen.thick_line(from, to, 3, GLOW.faded(0.5));
            pen.line(from, to, CORE);
        }
        None => pen.line(from, to, GLOW.faded(if laser.age.0 % 6 < 4 { 1.0 } else { 0.75 })),
    }
    pen.sprite(Pose::new(spot, to));
}
