//! The waves of drones, and the mother ship that comes after them.

use std::f32::consts::TAU;

use bb_engine::arcade::prelude::*;

use crate::{BOLT, ENEMY, SPACE, Shmup, shots};

/// The paths of the waves in turn. Each is flown as given, and then upside down.
const WAVES: [&[[f32; 2]]; 4] = [
    &[[490.0, 50.0], [300.0, 50.0], [220.0, 120.0], [0.0, 120.0]],
    &[[490.0, 230.0], [400.0, 140.0], [320.0, 230.0], [240.0, 140.0], [160.0, 230.0]],
    &[[490.0, 30.0], [200.0, 40.0], [160.0, 90.0], [200.0, 140.0], [480.0, 160.0]],
    &[[420.0, -10.0], [420.0, 200.0], [340.0, 240.0], [280.0, 200.0], [280.0, 0.0]],
];
const DRONES_IN_A_WAVE: u32 = 8;
const BETWEEN_DRONES: Ticks = Ticks(14);
const BETWEEN_WAVES: Ticks = Ticks::seconds(3.0);
/// In bolts.
const DRONE_HEALTH: i32 = 2;
const MOTHER_HEALTH: i32 = 320;
const EMBERS_IN_A_RING: i32 = 440;

/// Flies its path until it is shot down or has left the screen.
#[derive(Clone, serde::Serialize)]
struct Enemy {
    flight: Follower,
    health: i32,
}

impl Behaviour<Shmup> for Enemy {
    fn update(&mut self, me: SpriteId, world: &mut World<Shmup>) {
        self.flight.advance(me, world);
        world[me].facing = Facing::Right;
        world[me].play("idle");
        if !world[me].rect().overlaps(SPACE.grown(40)) {
            world.kill(me);
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World<Shmup>) {
        if world[other].layer() != BOLT {
            return;
        }
        self.health -= 1;
        if self.health == 0 {
            world.state.score += 100;
            shots::explode(world, me, 1.5);
            world.kill(me);
        } else if world[me].kind() == "mother" {
            world[me].play("hit");
        }
    }
}

/// Sets a trigger for each enemy to come, on a sprite that is never seen.
pub fn schedule(world: &mut World<Shmup>) {
    let director = world.spawn(Sprite::unseen("director"), ());
    let mut due = Ticks(30);
    for points in WAVES {
        for flip in [|y| y, |y| SPACE.h as f32 - y] {
            let path = Path::new(points.iter().map(|&[x, y]| vec2(x, flip(y))), PathEnd::GoOn);
            for place in 0..DRONES_IN_A_WAVE {
                let (path, delay) = (path.clone(), Ticks(due.0 + place * BETWEEN_DRONES.0));
                world.after(director, delay, move |_, world| drone(world, path.clone()));
            }
            due.0 += BETWEEN_WAVES.0;
        }
    }
    world.after(director, Ticks(due.0 + BETWEEN_WAVES.0 / 2), mother);
}

fn body(kind: &'static str, at: Vec2, size: IVec2) -> Sprite {
    let body = Sprite::new(kind, Rect::around(at.as_ivec2(), size)).at_depth(1);
    body.on(ENEMY).with_gravity(Gravity::None)
}

fn drone(world: &mut World<Shmup>, path: Path) {
    let from = path.points()[0];
    let enemy = Enemy { flight: Follower::new(path, from, 1.7), health: DRONE_HEALTH };
    let drone = world.spawn(body("drone", from, ivec2(14, 10)), enemy);
    let reload = Ticks(world.random.range(60..150) as u32);
    world.every(drone, reload, |me, world| {
        let at = world[me].rect().middle();
        if world.random.chance(0.5) {
            shots::dart(world, at, 0.0);
        } else {
            (-6..=6).for_each(|step| shots::ember(world, at, step as f32 * 0.09));
        }
    });
}

fn mother(director: SpriteId, world: &mut World<Shmup>) {
    let from = vec2(510.0, 135.0);
    let beat = [[420.0, 135.0], [400.0, 70.0], [440.0, 135.0], [400.0, 200.0]].map(Vec2::from);
    let flight = Follower::new(Path::new(beat, PathEnd::Loop), from, 0.6);
    let enemy = Enemy { flight, health: MOTHER_HEALTH };
    let mother = world.spawn(body("mother", from, ivec2(32, 32)), enemy);
    world.every(mother, Ticks(14), |me, world| {
        let at = world[me].rect().middle();
        for step in 0..EMBERS_IN_A_RING {
            shots::ember(world, at, TAU * step as f32 / EMBERS_IN_A_RING as f32);
        }
    });
    world.every(mother, Ticks(70), |me, world| {
        let at = world[me].rect().middle();
        (-2..=2).for_each(|step| shots::dart(world, at, step as f32 * 0.16));
    });
    world.on_death(mother, move |_, world| {
        shots::clear(world);
        world.emit(Effect::Shake(10.0));
        world.after(director, Ticks(45), |_, world| world.emit(Effect::Win("The sky is clear!")));
    });
}

pub fn draw_health(world: &World<Shmup>, list: &mut DrawList) {
    let Some(mother) = world.find("mother").and_then(|id| world.behaviour::<Enemy>(id)) else {
        return;
    };
    let (bar, mut pen) = (Rect::new(310, 6, 160, 5), list.screen(Depth(1000)));
    pen.rect(bar.grown(1), Colour::hex(0x454263));
    pen.rect(Rect { w: bar.w * mother.health / MOTHER_HEALTH, ..bar }, Colour::hex(0xdc9be6));
}
