//! How a bomb looks and sounds: its fuse, the ring that it will clear, and its blast.

use bb_engine::draw::{Colour, Depth, DrawList, Light, Pose};
use bb_engine::prelude::*;

use super::{BURST, Bomb, KIND, State};
use crate::rules::{Cue, Debris, GLOWING, World};

/// It flashes red and ticks fast for this long before the blast.
const HOT: Ticks = Ticks(40);
/// The ticks between its clicks, before then and after.
const BEATS: [u32; 2] = [20, 8];
/// Where its fireballs burst, one in each tick, as shares of its radius.
const FIREBALLS: [Vec2; 6] = [
    vec2(-0.5, -0.25),
    vec2(0.5, 0.25),
    vec2(0.05, -0.55),
    vec2(-0.45, 0.3),
    vec2(0.5, -0.3),
    vec2(0.0, 0.55),
];

const WHITE: Colour = Colour::hex(0xfffbef);
const LEMON: Colour = Colour::hex(0xffe873);
const ORANGE: Colour = Colour::hex(0xe07f24);
const DANGER: Colour = Colour::hex(0xf5304f);

pub(super) const POP: Cue = Cue::sound("bubble_pop").effect("pop");
const TICK: Cue = Cue::sound("bomb_tick").stretch(-0.15);
const VANISH: Cue = Cue::SILENT.effect("puff");
const BLAST: Cue =
    Cue::sound("explode").effect("explosion").debris(Debris::Scrap).shake(6.0).freeze(3);
const FIREBALL: Cue = Cue::SILENT.effect("explosion");
const CLODS: Cue = Cue::SILENT.debris(Debris::Chips);

/// Plays the animation and gives the cues of this tick.
pub(super) fn act(bomb: &Bomb, me: SpriteId, world: &mut World) {
    let animation = match bomb.state {
        State::Growing(_) => "grow",
        State::Held => "held",
        State::Loose => "idle",
        State::Lit(left) if left <= HOT => "hot",
        State::Lit(left) if 2 * left.0 <= bomb.fuse.0 + HOT.0 => "short",
        State::Lit(_) => "lit",
        State::Bursting(_) => "blast",
    };
    world[me].play(animation);
    match bomb.state {
        State::Lit(left) if left.0.is_multiple_of(beat(left)) => TICK.give(me, world),
        State::Bursting(left) => {
            if let Some(place) = FIREBALLS.get((BURST.0 - left.0) as usize) {
                FIREBALL.give_at(world[me].rect().middle() + *place * bomb.radius, me, world);
            }
        }
        _ => {}
    }
}

fn beat(left: Ticks) -> u32 {
    BEATS[usize::from(left <= HOT)]
}

pub(super) fn explode(me: SpriteId, dug: bool, world: &mut World) {
    BLAST.give(me, world);
    for place in FIREBALLS.iter().filter(|_| dug) {
        CLODS.give_at(world[me].rect().middle() + *place * KIND.size.as_vec2() * 2.0, me, world);
    }
}

/// Takes a bomb away with no blast.
pub(super) fn vanish(me: SpriteId, world: &mut World) {
    VANISH.give(me, world);
    world.kill(me);
}

pub(super) fn light(world: &World, me: SpriteId) -> Option<Light> {
    let bomb = world.behaviour::<Bomb>(me)?;
    let radius = bomb.radius as i32;
    match bomb.state {
        State::Lit(_) => Some(Light::new(ORANGE, 2 * radius).flicker(0.2)),
        State::Bursting(left) => {
            Some(Light::new(LEMON, 4 * radius).strength(2.0 * left.0 as f32 / BURST.0 as f32))
        }
        _ => None,
    }
}

pub(super) fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let Some(bomb) = world.behaviour::<Bomb>(me) else { return };
    let (rect, radius) = (world[me].rect(), bomb.radius as i32);
    if let Some(home) = bomb.home.filter(|home| !home.rect.overlaps(rect)) {
        let home = home.rect.centre() - list.lag_offset(me);
        list.world(Depth(1)).circle_outline(home, rect.w / 2, WHITE.faded(0.4));
    }
    match bomb.state {
        State::Held => {
            let bubble = list.sheets.picture("bubble", "idle", world[me].look.age);
            let bubble = Pose::standing(bubble, rect.grown(2), Dir::Down);
            list.world(Depth(KIND.depth + 1)).sprite(bubble);
        }
        State::Lit(left) => {
            // It is brightest at each click, and fades toward the next.
            let pulse = ((left.0 + beat(left) - 1) % beat(left)) as f32 / beat(left) as f32;
            let wash = if left <= HOT { 0.3 } else { 0.12 };
            list.world(Depth(1)).circle(rect.centre(), radius, DANGER.faded(wash * pulse));
            list.world(GLOWING).circle_outline(
                rect.centre(),
                radius,
                DANGER.faded(0.55 + 0.45 * pulse),
            );
        }
        State::Bursting(left) => {
            let (colour, hollow) = match (BURST.0 - left.0) as i32 {
                0..=1 => (WHITE, -1),
                age @ 2..=4 => (LEMON, radius * age / 7),
                age @ 5..=8 => (ORANGE, radius + age - 9),
                _ => return,
            };
            list.world(GLOWING).ring(rect.centre(), radius, hollow, colour);
        }
        State::Growing(_) | State::Loose => {}
    }
}
