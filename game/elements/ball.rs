//! The ball rolls the way that its rider faces.
//!
//! It is solid only from above, so it never bars a passage, crushes, or is lost by a careless push.

use bb_engine::prelude::*;
use serde::Serialize;

use super::regrowth::is_doomed;
use crate::hero;
use crate::rules::{
    Cause, Cue, Hbf, Kind, Message, Property, TILE, Thing, World, layers, per_tick,
};

/// The ball's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::PROP,
    depth: 42,
    properties: &[SPEED.spec],
    ..Kind::new("ball", HELP, spawn)
};

const HELP: &str = "Rolls the way that its rider faces, and stops at a wall. He leaves it by jumping. If it is lost, a new one appears where it began. Once ridden, it comes to a hero who waits for it across spikes or flames.";
const SPEED: Property<f32> = Property::number("speed", 6.0, [1.0, 12.0], "In tiles a second.");

/// What lies on it without steering it, and so never takes it away from the hero.
const CARGO: Layers = Layers::of(&[layers::BOMB, layers::CRATE]);
/// In pixels a tick, gained or lost each tick.
const GRIP: f32 = 0.1;
/// Slower than this it is neither seen to roll nor heard to hit a wall, in pixels a tick.
const CREEP: f32 = 0.45;
/// It keeps its speed for this long under a rider who has jumped, so that he lands on it again.
const COAST: Ticks = Ticks(60);
/// The ticks from one rumble to the next.
const RUMBLE: u32 = 13;
/// From its loss to its return.
const ABSENCE: Ticks = Ticks(60);
/// How long the hero stands still before it comes to him, and how far off he may be, in pixels.
pub(crate) const PATIENCE: Ticks = Ticks::seconds(3.0);
const CALL: Vec2 = vec2(30.0 * TILE as f32, 3.0 * TILE as f32);

const ROLL: Cue = Cue::sound("ball_roll");
const BUMP: Cue = Cue::sound("bubble_land").stretch(0.2);
const BOARD: Cue = Cue::sound("bubble_land").stretch(-0.15);
const APPEAR: Cue = Cue::SILENT.effect("puff").stretch(0.3);

#[derive(Clone, Serialize)]
struct Ball {
    speed: f32,
    /// Itself as it began, once the level has found room for it.
    home: Option<Sprite>,
    /// Its last rider, and for how much longer it rolls on under him.
    rider: SpriteId,
    coast: Ticks,
    absent: Ticks,
    /// How long the hero has waited for it.
    waited: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let speed = per_tick(thing.get(SPEED));
    let (rider, coast, absent, waited) = Default::default();
    let ball = Ball { speed, home: None, rider, coast, absent, waited };
    let mut sprite = thing.sprite().with_surface(Surface::Landing);
    // One that lies level with the floor is boarded at the first step.
    sprite.grips = true;
    world.spawn(sprite, ball)
}

/// Whether the hero would have a ball come to him by waiting where he is.
pub(crate) fn is_missed(world: &World, id: SpriteId) -> bool {
    world.behaviour::<Ball>(id).is_some_and(|ball| ball.way_to_hero(id, world).is_some())
}

impl Behaviour<Hbf> for Ball {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.home.get_or_insert_with(|| world[me].clone());
        if self.absent.is_running() {
            return self.come_back(me, world);
        }
        let (pace, wish) = (world[me].vel.x, self.wish(me, world));
        world[me].vel.x += (wish - pace).clamp(-GRIP, GRIP);
        let moved = world.fall(me);
        if moved.hit_wall() || moved.pinched.is_some() {
            world[me].vel.x = 0.0;
            if pace.abs() > CREEP {
                BUMP.give(me, world);
            }
        }

        let ball = &mut world[me];
        let rolls = ball.vel.x.abs() > CREEP;
        ball.face(ball.vel.x);
        ball.play(if rolls { "roll" } else { "idle" });
        if rolls && ball.on_ground() && world.tick().0.is_multiple_of(RUMBLE) {
            ROLL.give(me, world);
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        match notice {
            Notice::Boarded(_) => BOARD.give(me, world),
            Notice::Message(Message::Hurt(Cause::Fell)) => _ = world.kill(me),
            _ => {}
        }
    }

    fn death(&mut self, _me: SpriteId, world: &mut World) {
        if let Some(mut home) = self.home.clone() {
            home.look.visible = false;
            let next = Self { coast: Ticks::ZERO, absent: ABSENCE, ..self.clone() };
            world.spawn(home.with_surface(Surface::Open).on(layers::APART), next);
        }
    }
}

impl Ball {
    /// The speed that it is heading for. It also holds its rider on its top, so that walking only
    /// steers it until it has come to a wall.
    fn wish(&mut self, me: SpriteId, world: &mut World) -> f32 {
        let down = world[me].down();
        let steers = |rider: &Sprite| rider.down() == down && !CARGO.has(rider.layer());
        let riders = world.riders(me).filter(|&rider| steers(&world[rider]));
        let Some(rider) = riders.min_by_key(|&rider| world[rider].serial()) else {
            let in_flight = world.get(self.rider).is_some_and(|rider| !rider.on_ground());
            self.coast = Ticks(if in_flight { self.coast.0.saturating_sub(1) } else { 0 });
            return if self.coast.is_running() { world[me].vel.x } else { self.answer(me, world) };
        };
        (self.rider, self.coast, self.waited) = (rider, COAST, Ticks::ZERO);
        let at_wall = world.is_at_wall(me, world[rider].ahead());
        if !at_wall {
            world[rider].vel.x = 0.0;
        }
        let off_centre = world[rider].offset_to(world[me].rect()).x as i32;
        if world[rider].vel.x == 0.0 {
            world.move_by(rider, world[rider].to_screen(Dir::Right).vec() * off_centre.signum());
        }
        if at_wall { 0.0 } else { world[rider].facing.sign() * self.speed }
    }

    /// Which way the hero is, if it has been ridden and he stands where hazards keep him from it.
    fn way_to_hero(&self, me: SpriteId, world: &World) -> Option<Facing> {
        let hero = hero::target(world).filter(|_| self.rider != SpriteId::default())?;
        let (ball, offset) = (&world[me], world[me].offset_to(hero.rect()));
        let way =
            Facing::of(offset.x).filter(|_| hero.on_ground() && offset.abs().cmple(CALL).all())?;
        let between = ball.rect().beside(ball.to_screen(way.dir()), offset.x.abs() as i32);
        world.first_at(between, layers::HAZARD).map(|_| way)
    }

    /// The speed at which it goes to a hero who has waited for it, so that he is never stranded.
    fn answer(&mut self, me: SpriteId, world: &World) -> f32 {
        let way = self.way_to_hero(me, world).filter(|_| world[world.state.hero].vel.x == 0.0);
        self.waited = Ticks(way.map_or(0, |_| self.waited.0 + 1)).min(PATIENCE);
        way.filter(|_| self.waited == PATIENCE).map_or(0.0, |way| way.sign() * self.speed)
    }

    /// It waits for as long as something solid has taken its place, or a grinder stands there.
    fn come_back(&mut self, me: SpriteId, world: &mut World) {
        if !self.absent.count_down() {
            return;
        }
        world.set_layer(me, KIND.layer);
        if world.fits(me, world[me].rect()) && !is_doomed(me, world) {
            (world[me].surface, world[me].look.visible) = (Surface::Landing, true);
            APPEAR.give(me, world);
        } else {
            world.set_layer(me, layers::APART);
            self.absent = ABSENCE;
        }
    }
}
