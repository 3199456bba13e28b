//! Two moles dig, bomb and refill a [`Terrain`] until one is out of hearts. Tab shows its quadtree.

mod land;
mod mole;
mod shells;

use bb_engine::arcade::prelude::*;

use mole::Keys;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");
const FIELD: Rect = Rect::new(0, 0, 480, 270);
const HELP: &str =
    "Bomb the other mole. Walk into dirt to dig, and hold jump to dig upward. Gems heal.

Gold: A D walk, W jumps, S digs down, F bombs, G throws dirt
Blue: ← → walk, ↑ jumps, ↓ digs down, K bombs, L throws dirt

Hold a throw to send it further. Tab shows the quadtree.";

const MOLE: Layer = Layer::new(1);
const SHELL: Layer = Layer::new(2);
const GEM: Layer = Layer::new(3);
const TREE: Button = Button::new(12, "tree");

#[derive(Clone, Default, serde::Serialize)]
struct Duel {
    shows_tree: bool,
    /// The hills before any digging, which are the back wall of each hole.
    first_hills: Terrain,
}

/// What a mole is told of a blast.
#[derive(Clone, serde::Serialize)]
struct Blast {
    at: Vec2,
}

impl Game for Duel {
    type Message = Blast;
    type Event = Effect;
}

fn round(duel: Duel, seed: u64) -> World<Duel> {
    let walls = TileMap::new(16, 9, 30).with_walls(&[Dir::Left, Dir::Right, Dir::Down]);
    let mut world = World::new(duel, walls, seed);
    world.matrix.touch(MOLE, SHELL | GEM);
    land::raise(&mut world);
    (0..2).for_each(|side| mole::spawn(&mut world, side));

    world.spawn_with(Sprite::unseen("referee"), |_, world| {
        world.state.shows_tree ^= world.input().pressed(TREE);
        mole::call_the_winner(world);
    });
    world
}

fn main() -> Result<(), Failure> {
    let controls = Controls::default().bind(TREE, [Key::Tab]);
    let controls = Keys::of(0).bind(controls, [Key::A, Key::D, Key::W, Key::S, Key::F, Key::G]);
    let arrows = [Key::Left, Key::Right, Key::Up, Key::Down, Key::K, Key::L];
    let (mut soil, mut back_wall) = (land::soil(), land::back_wall());
    Arcade::new("Digger", Folder(ASSETS.into()), round(Duel::default(), 1))
        .view(FIELD.size())
        .help(HELP)
        .controls(Keys::of(1).bind(controls, arrows))
        .backdrop("day_sky", 0.0)
        .paint(land::draw_peaks)
        .paint(move |world, list| {
            let mut pen = list.world(Depth(-1));
            pen.terrain(&world.state.first_hills, &mut back_wall);
            pen.terrain(&world.terrain, &mut soil);
        })
        .paint(land::draw_tree)
        .paint(mole::draw_gauges)
        .on_restart(|ended| round(ended.state.clone(), ended.state_hash().0))
        .run()
}
