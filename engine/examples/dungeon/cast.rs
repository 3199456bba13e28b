//! The knight, the monsters, the gems and the gate.

use bb_engine::arcade::prelude::*;
use bb_engine::platformer::EightWay;

use crate::Dungeon;

const KNIGHT: Layer = Layer::new(1);
const MONSTER: Layer = Layer::new(2);
const PRIZE: Layer = Layer::new(3);

/// In pixels a tick.
const KNIGHT_SPEED: f32 = 1.5;
const SLIME_SPEED: f32 = 0.6;
const GHOST_SPEED: f32 = 0.9;
/// In pixels.
const SWORD_REACH: f32 = 18.0;
const GHOST_SIGHT: f32 = 110.0;
const SWING: Ticks = Ticks(18);
/// After a hit, nothing can hurt the knight for this long.
const MERCY: Ticks = Ticks::seconds(1.5);

fn body(world: &World<Dungeon>, kind: &'static str, cell: Cell, layer: Layer) -> Sprite {
    let rect = Rect::around(world.tiles.cell_rect(cell).centre(), ivec2(10, 10));
    Sprite::new(kind, rect).on(layer).with_gravity(Gravity::None).at_depth(rect.y / 16)
}

/// Keeps a sprite in front of those further up the screen.
fn set_depth(body: &mut Sprite) {
    body.look.depth = body.rect().y / 16;
}

fn walk(world: &mut World<Dungeon>, id: SpriteId, vel: Vec2) {
    world[id].vel = vel;
    world[id].face(vel.x);
    world.travel(id);
    set_depth(&mut world[id]);
}

#[derive(Clone, serde::Serialize)]
struct Knight {
    legs: EightWay,
    swing: Ticks,
    mercy: Ticks,
}

impl Behaviour<Dungeon> for Knight {
    fn update(&mut self, me: SpriteId, world: &mut World<Dungeon>) {
        if world.state.typing {
            return;
        }
        let input = world.input();
        let way = vec2(input.axis(LEFT, RIGHT), input.axis(UP, DOWN));
        self.legs.advance(me, way, world);
        set_depth(&mut world[me]);
        self.mercy.count_down();
        world[me].look.visible = self.mercy.0 % 8 < 4;
        world[me].play(if way == Vec2::ZERO { "idle" } else { "run" });

        self.swing.count_down();
        if (input.pressed(JUMP) || input.pressed(FIRE)) && !self.swing.is_running() {
            self.swing = SWING;
            let centre = world[me].rect().middle();
            world.emit(Effect::Show("slash", centre));
            world.emit(Effect::Sound("dig"));
            world.each_at(Circle { centre, radius: SWORD_REACH }, MONSTER, |world, monster| {
                remove(world, monster, "slime");
            });
        }
    }

    fn touch(&mut self, _: SpriteId, other: SpriteId, world: &mut World<Dungeon>) {
        match world[other].kind() {
            "gem" => remove(world, other, "coin"),
            "gate" if world.count_kind("gem") == 0 => world.emit(Effect::Win("Out, and rich!")),
            "slime" | "ghost" if !self.mercy.is_running() => {
                self.mercy = MERCY;
                world.state.hearts -= 1;
                world.emit(Effect::Sound("boom"));
                world.emit(Effect::Shake(4.0));
                if world.state.hearts == 0 {
                    world.emit(Effect::Lose("Lost in the dark"));
                }
            }
            _ => {}
        }
    }
}

fn remove(world: &mut World<Dungeon>, id: SpriteId, sound: &'static str) {
    world.emit(Effect::Sound(sound));
    world.emit(Effect::Show("sparkle", world[id].rect().middle()));
    world.kill(id);
}

/// Observes every gem, and opens when the last is gone.
#[derive(Clone, serde::Serialize)]
struct Gate;

impl Behaviour<Dungeon> for Gate {
    fn notice(&mut self, me: SpriteId, notice: Notice<()>, world: &mut World<Dungeon>) {
        if matches!(notice, Notice::Died(_)) && world.count_kind("gem") == 0 {
            world[me].play("open");
        }
    }
}

/// Returns the gate.
pub fn knight_and_gate(world: &mut World<Dungeon>, start: Cell, end: Cell) -> SpriteId {
    world.matrix.touch(KNIGHT, MONSTER | PRIZE);
    let gate = world.spawn(body(world, "gate", end, PRIZE), Gate);
    let knight =
        Knight { legs: EightWay::new(KNIGHT_SPEED), swing: Ticks::ZERO, mercy: Ticks::ZERO };
    world.spawn(body(world, "knight", start, KNIGHT), knight);
    gate
}

pub fn gem(world: &mut World<Dungeon>, cell: Cell, gate: SpriteId) {
    let gem = world.spawn(body(world, "gem", cell, PRIZE), ());
    world.observe(gate, gem);
}

/// Goes straight until it meets a wall, and then picks another way.
pub fn slime(world: &mut World<Dungeon>, cell: Cell) {
    world.spawn_with(body(world, "slime", cell, MONSTER), |me, world| {
        let mut vel = world[me].vel;
        if vel == Vec2::ZERO {
            vel = Dir::Down.turned(world.random.range(0..4)).vec().as_vec2() * SLIME_SPEED;
        }
        if !world.state.typing {
            walk(world, me, vel);
        }
    });
}

/// Takes the shortest way to the knight, once he is near.
pub fn ghost(world: &mut World<Dungeon>, cell: Cell) {
    world.spawn_with(body(world, "ghost", cell, MONSTER), |me, world| {
        let Some(knight) = world.find("knight").filter(|_| !world.state.typing) else { return };
        let [at, prey] = [me, knight].map(|id| world[id].rect().middle());
        if at.distance(prey) < GHOST_SIGHT {
            let next = route(world, me, knight).nth(1).unwrap_or(prey);
            walk(world, me, (next - at).normalize_or_zero() * GHOST_SPEED);
        }
    });
}

/// The middles of the cells on the shortest way from one sprite to another.
pub fn route(world: &World<Dungeon>, from: SpriteId, to: SpriteId) -> impl Iterator<Item = Vec2> {
    let open = Grid::from_tiles(&world.tiles, |tile| tile == Tile::EMPTY);
    let [from, to] = [from, to].map(|id| world.tiles.cell_at(world[id].rect().centre()));
    let cells = open.route(from, to, Moves::Eight).cells;
    cells.into_iter().map(|cell| world.tiles.cell_rect(cell).middle())
}
