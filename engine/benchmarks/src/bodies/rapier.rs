//! rapier2d's character controller, the peer that has slopes and lifts.
//!
//! It does the movement alone. Its bodies are shapes and not colliders, so it keeps no index of them
//! and finds no touches, and each run of blocks in a row is one collider.

use bb_engine::prelude::*;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude as peer;

use super::course::{BODY, Course};
use super::movers::{Driver, Engine, Mover};
use crate::race::{Plan, Race, Role, time};

/// It is slow, so a round has only the ticks for about this many moves.
const MOVES_A_ROUND: usize = 40_000;
/// The gap that it keeps round a body, in pixels. Its shape is that much smaller.
const SKIN: f32 = 0.1;
/// It has rules of its own, but as many of its bodies must be on the ground, give or take this.
const GROUNDED_SLACK: f64 = 0.15;

/// Adds rapier to a race on an upright course, from where the bodies of `settled` have got to.
pub fn join(race: &mut Race, mut course: Course, settled: &Engine, plan: &Plan) {
    for (start, &id) in course.starts.iter_mut().zip(&settled.ids) {
        *start = (settled.world[id].rect(), start.1.abs() * settled.world[id].facing.sign());
    }
    let (n, mut ours) = (race.n, Engine::new(&course));
    let (ticks, rounds) = ((MOVES_A_ROUND / n).max(2), plan.rounds(4) + 1);
    (0..ticks * rounds).for_each(|_| ours.world.step(Buttons::NONE));
    let expected = ours.ids.iter().filter(|&&id| ours.world[id].on_ground()).count();

    for (name, presses) in
        [("rapier2d, pressing on floors", true), ("rapier2d, skimming floors", false)]
    {
        let mut driver = Driver::new(Rapier::new(&course, presses), &course);
        for round in 0..rounds {
            let tick = |_| {
                driver.mover.move_lifts();
                driver.tick();
            };
            let ns = time(|| (0..ticks).for_each(tick)) / (ticks * n) as f64;
            if round > 0 {
                race.record(Role::Physics, name, ns);
            }
        }
        let grounded = driver.bodies.iter().filter(|body| body.1).count();
        let slack = (n as f64 * GROUNDED_SLACK) as usize;
        assert!(
            grounded.abs_diff(expected) < slack,
            "{name} has {grounded} on the ground, not {expected}"
        );
        let middle = |body| Rect::around(driver.mover.corner(body) + BODY / 2, IVec2::ONE);
        let buried = (0..n).filter(|&body| course.tiles.is_solid(middle(body))).count();
        assert!(buried <= n / 100, "{name} has {buried} in the ground");
    }
}

struct Body {
    middle: peer::Vector,
    grounded: bool,
    riding: bool,
}

struct Lift {
    body: peer::RigidBodyHandle,
    vel: peer::Vector,
    /// The ticks of a run from end to end, and those left of this one.
    run: i32,
    left: i32,
}

struct Rapier {
    world: peer::PhysicsWorld,
    controller: KinematicCharacterController,
    shape: peer::Cuboid,
    bodies: Vec<Body>,
    lifts: Vec<Lift>,
    /// Whether a body on fixed ground is still pulled down. Without that it needs fewer casts.
    presses: bool,
}

fn vector(of: Vec2) -> peer::Vector {
    peer::Vector::new(of.x, of.y)
}

fn cuboid(rect: Rect) -> peer::ColliderBuilder {
    peer::ColliderBuilder::cuboid(rect.w as f32 / 2.0, rect.h as f32 / 2.0)
}

impl Rapier {
    fn new(course: &Course, presses: bool) -> Self {
        let (mut world, tiles, mut has_slopes) = (peer::PhysicsWorld::new(), &course.tiles, false);
        (world.integration_parameters.dt, world.integration_parameters.length_unit) =
            (1.0, tiles.tile_size() as f32);
        let is_block = |cell: &Cell| tiles.get(*cell) == Tile::SOLID;
        for cell in tiles.cells_in(tiles.bounds()) {
            let rect = tiles.cell_rect(cell);
            if is_block(&cell) && !is_block(&cell.step(Dir::Left)) {
                let blocks =
                    (cell.col..).map(|col| Cell { col, ..cell }).take_while(is_block).count();
                let run = Rect { w: rect.w * blocks as i32, ..rect };
                world.insert_collider(cuboid(run).translation(vector(run.middle())), None);
            } else if let Shape::Slope(corner) = tiles.get(cell).shape {
                let [x, y] =
                    corner.sides().map(|side| vector((side.vec() * rect.w).as_vec2()) / 2.0);
                let slope = peer::ColliderBuilder::triangle(x + y, x - y, y - x);
                world.insert_collider(slope.translation(vector(rect.middle())), None);
                has_slopes = true;
            }
        }
        let add_lift = |&(rect, Bounce { heading, limits, .. }): &(Rect, Bounce)| {
            let reach = limits.map_or(0, |limits| limits.front(heading) - rect.front(heading));
            let run =
                tiles.first_solid(rect, heading, reach).map_or(reach, |wall| wall.distance).max(1);
            let vel = vector(heading.vec().as_vec2());
            let body = peer::RigidBodyBuilder::kinematic_velocity_based()
                .translation(vector(rect.middle()));
            Lift { body: world.insert(body.linvel(vel), cuboid(rect)).0, vel, run, left: run }
        };
        let lifts = course.lifts.iter().map(add_lift).collect();
        world.detect_collisions(&(), &());

        let controller = KinematicCharacterController {
            up: -peer::Vector::Y,
            offset: CharacterLength::Absolute(SKIN),
            max_slope_climb_angle: 50_f32.to_radians(),
            min_slope_slide_angle: 50_f32.to_radians(),
            snap_to_ground: has_slopes.then_some(CharacterLength::Absolute(4.0)),
            normal_nudge_factor: SKIN / 10.0,
            ..Default::default()
        };
        let body = |(rect, _): &(Rect, f32)| Body {
            middle: vector(rect.middle()),
            grounded: false,
            riding: false,
        };
        let shape = peer::Cuboid::new(vector(BODY.as_vec2() / 2.0 - SKIN));
        Self {
            world,
            controller,
            shape,
            bodies: course.starts.iter().map(body).collect(),
            lifts,
            presses,
        }
    }

    fn move_lifts(&mut self) {
        for lift in &mut self.lifts {
            if lift.left == 0 {
                (lift.vel, lift.left) = (-lift.vel, lift.run);
                self.world.bodies[lift.body].set_linvel(lift.vel, true);
            }
            lift.left -= 1;
        }
        if !self.lifts.is_empty() {
            self.world.step();
        }
    }
}

impl Mover for Rapier {
    fn advance(&mut self, body: usize, by: Vec2) -> [bool; 2] {
        let body = &mut self.bodies[body];
        let skims = !self.presses && body.grounded && !body.riding && by.y > 0.0;
        // A lift is solid only from above. It may just have risen into its rider's feet.
        let feet = body.middle.y + self.shape.half_extents.y;
        let is_in_the_way = |_, collider: &peer::Collider| {
            collider.parent().is_none() || collider.translation().y > feet
        };
        let filter = peer::QueryFilter {
            predicate: (!self.lifts.is_empty()).then_some(&is_in_the_way),
            ..Default::default()
        };
        let (mut wall, mut ceiling, mut riding) = (false, false, false);
        let moved = self.controller.move_shape(
            1.0,
            &self.world.query_pipeline_with_filter(filter),
            &self.shape,
            &peer::Pose::from_translation(body.middle),
            peer::Vector::new(by.x, if skims { 0.0 } else { by.y }),
            |met| {
                wall |= met.hit.normal1.x * by.x.signum() < -0.9;
                ceiling |= met.hit.normal1.y > 0.9;
                riding |= self.world.colliders[met.handle].parent().is_some();
            },
        );
        *body = Body {
            middle: body.middle + moved.translation,
            grounded: moved.grounded && by.y >= 0.0,
            riding,
        };
        [wall, body.grounded || ceiling]
    }

    fn corner(&self, body: usize) -> IVec2 {
        let middle = self.bodies[body].middle;
        vec2(middle.x, middle.y).round().as_ivec2() - BODY / 2
    }
}
