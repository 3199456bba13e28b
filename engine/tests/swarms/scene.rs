//! Small worlds with a swarm in them.

use bb_engine::prelude::*;
use serde::Serialize;

pub const SHOTS: Layer = Layer::new(1);
pub const TARGETS: Layer = Layer::new(2);
pub const SOLIDS: Layer = Layer::new(3);

/// Each hit that a sprite has heard of: the tick, the sprite's serial number and the member.
#[derive(Clone, Default, Serialize)]
pub struct Heard(pub Vec<(u32, u64, Member)>);

impl Game for Heard {
    type Message = ();
    type Event = ();
}

#[derive(Clone, Serialize)]
pub struct Listener;

impl Behaviour<Heard> for Listener {
    fn swarm_hit(&mut self, me: SpriteId, hit: SwarmHit, world: &mut World<Heard>) {
        world.state.0.push((world.tick().0, world[me].serial(), hit.member));
    }
}

/// Members of 2 x 2 px.
pub fn shots() -> Swarm {
    Swarm::new("shot", 2, 2).on(SHOTS)
}

/// A world of 16 px tiles, whose rows are parted by spaces, with a swarm.
pub fn scene(rows: &str, swarm: Swarm) -> (World<Heard>, SwarmId) {
    let tiles = TileMap::from_text(&rows.replace(' ', "\n"), 16, |c, _| Tile::from_char(c));
    let mut world = World::new(Heard::default(), tiles.unwrap(), 1);
    world.matrix.touch(SHOTS, TARGETS).block(SHOTS, SOLIDS);
    let id = world.add_swarm(swarm);
    (world, id)
}

pub fn shot(at: [f32; 2], vel: [f32; 2]) -> Member {
    Member::new(at.into(), vel.into())
}

pub fn target(world: &mut World<Heard>, rect: Rect) -> SpriteId {
    world.spawn(Sprite::new("target", rect).on(TARGETS), Listener)
}

pub fn run<G: Game>(world: &mut World<G>, ticks: u32) {
    (0..ticks).for_each(|_| world.step(Buttons::NONE));
}

/// The place and speed of each member.
pub fn motions(swarm: &Swarm) -> Vec<([f32; 2], [f32; 2])> {
    swarm.members().map(|member| (member.at.into(), member.vel.into())).collect()
}

/// The members' values, in order.
pub fn values(members: impl Iterator<Item = Member>) -> Vec<u32> {
    let mut values: Vec<_> = members.map(|member| member.value).collect();
    values.sort_unstable();
    values
}
