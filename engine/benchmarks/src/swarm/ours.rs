//! The bullets as a swarm, and the targets as sprites.

use bb_engine::prelude::*;

use super::arena::{Answer, Arena, BULLET, Course, Guns};

const BULLETS: Layer = Layer::new(1);
const TARGETS: Layer = Layer::new(2);

#[derive(Clone, serde::Serialize)]
struct Target {
    course: Course,
    hits: u32,
    #[serde(skip)]
    guns: Guns,
}

impl Behaviour<()> for Target {
    fn update(&mut self, me: SpriteId, world: &mut World<()>) {
        world.place(me, self.course.at(world.tick().0));
    }

    fn swarm_hit(&mut self, _: SpriteId, hit: SwarmHit, world: &mut World<()>) {
        self.hits += 1;
        let (at, vel) = self.guns.fire(hit.member.value, world.tick().0);
        world.swarms[hit.swarm].spawn(Member::new(at, vel).with_value(hit.member.value));
    }
}

#[derive(Clone)]
pub struct Engine {
    pub world: World<()>,
    bullets: SwarmId,
}

impl Engine {
    pub fn new(arena: &Arena) -> Self {
        let mut world = World::new((), arena.tiles.clone(), 0);
        world.matrix.touch(BULLETS, TARGETS);
        for &course in &arena.targets {
            let sprite = Sprite::new("target", course.at(0)).on(TARGETS);
            world.spawn(sprite, Target { course, hits: 0, guns: arena.guns.clone() });
        }
        let mut swarm =
            Swarm::new("bullet", BULLET, BULLET).on(BULLETS).at_wall(AtWall::Bounce(1.0));
        swarm.extend(
            (0..)
                .zip(&arena.starts)
                .map(|(number, &(at, vel))| Member::new(at, vel).with_value(number)),
        );
        Self { bullets: world.add_swarm(swarm), world }
    }

    pub fn tick(&mut self) {
        self.world.step(Buttons::NONE);
    }

    pub fn answer(&self) -> Answer {
        let mut bullets = vec![Default::default(); self.world.swarms[self.bullets].len()];
        for member in self.world.swarms[self.bullets].members() {
            bullets[member.value as usize] = (member.at, member.vel);
        }
        let targets = self.world.sprites().filter_map(|(id, _)| self.world.behaviour::<Target>(id));
        Answer { bullets, hits: targets.map(|target| target.hits).collect() }
    }
}
