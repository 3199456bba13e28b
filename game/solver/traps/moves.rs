//! The moves that a player would try from where the hero is. The last buttons of each are held
//! until he has footing again.

use bb_engine::hash;
use bb_engine::prelude::*;

use super::changes::{Changes, time_left};
use crate::elements::{ball, flood, trap_door};
use crate::rules::buttons::{JUMP, SHOOT};
use crate::rules::harm::hits_left;
use crate::rules::{TILE, World, layers};
use crate::solver::choices::{RANGE, toward};

const NONE: Buttons = Buttons::NONE;
/// Ladders, carriers and enemies within this many pixels are worth a move.
const NEARBY: i32 = 6 * TILE;
/// The ticks that a held jump takes to rise by each half of a tile.
const RISE: [u32; 8] = [0, 2, 3, 5, 7, 9, 13, 18];
/// The ticks that it takes to swim into the next spot.
const STROKE: u32 = 30;
/// The longest wait for a carrier, how long he stays on one, and a long wait for a timer, in ticks.
const WAIT: u64 = 240;
const RIDE: u32 = 180;
const LONG_WAIT: u32 = 600;
/// The longest wait for a flood.
const TIDE: Ticks = Ticks::seconds(120.0);

/// Whether he steers up and down as well.
pub(super) fn is_afloat(world: &World) -> bool {
    world[world.state.hero].gravity() == Gravity::None || world.in_water(world.state.hero)
}

struct Moves<'a> {
    world: &'a World,
    hero: &'a Sprite,
    all: Vec<Vec<(Buttons, Ticks)>>,
}

pub(super) fn moves(world: &World, changes: &Changes) -> Vec<Vec<(Buttons, Ticks)>> {
    let hero = &world[world.state.hero];
    let mut moves = Moves { world, hero, all: Vec::new() };
    let overhead = hero.rect().centre() - hero.down().vec() * 2 * TILE;
    let has_air_above = !world.tiles.touches_water(Rect::between(overhead, overhead + 1));
    for side in [Dir::Right, Dir::Left] {
        if !is_afloat(world) {
            moves.run_and_jump(side);
        } else {
            moves.swim(side, has_air_above && hero.gravity() != Gravity::None);
        }
        moves.shoot(side, changes);
    }
    moves.climb();
    moves.wait();
    moves.all
}

impl Moves<'_> {
    /// A button that is still held is let go first, so that its press counts.
    fn add(&mut self, holds: &[(Buttons, u32)]) {
        let first = holds.iter().find(|hold| hold.1 > 0).map_or(NONE, |hold| hold.0);
        let input = self.world.input();
        let is_stuck = [JUMP, SHOOT].into_iter().any(|it| first.has(it) && input.held(it));
        let release = is_stuck.then_some((NONE, 1));
        let holds = release.iter().chain(holds).map(|&(held, ticks)| (held, Ticks(ticks)));
        self.all.push(holds.collect());
    }

    fn run_and_jump(&mut self, side: Dir) {
        let (world, hero) = (self.world, self.hero);
        let [on, back, up] = [side, side.opposite(), Dir::Up].map(|dir| toward(hero, dir));
        self.add(&[(on, 20)]);
        self.add(&[(on | JUMP, 6)]);
        self.add(&[(on | JUMP, 8), (on, 1)]);
        self.add(&[(on | JUMP, 20), (NONE, 1)]);
        self.add(&[(JUMP.into(), 16), (on | JUMP, 1)]);
        let ahead = hero.rect().moved(hero.to_screen(side).vec() * TILE);
        if world.probe_from(world.state.hero, ahead, hero.down(), TILE).is_none() {
            self.add(&[(on, 12), (NONE, 1)]);
            self.add(&[(on, 14), (back, 1)]);
            self.add(&[(on, 7), (on | JUMP, 6)]);
            self.add(&[(on, 12), (on | JUMP, 6)]);
            self.add(&[(on | JUMP, 11), (back | JUMP, 1)]);
        }
        // A spring's flight is longer than a jump's.
        if !hero.on_ground() && !hero.climbing {
            self.add(&[(NONE, 28), (on, 1)]);
            self.add(&[(on, 36), (NONE, 1)]);
        }
        if world.tiles.touches_ladder(hero.rect().beside(hero.to_screen(side), NEARBY)) {
            self.add(&[(on | JUMP, 10), (on | up | JUMP, 1)]);
        }
    }

    fn swim(&mut self, side: Dir, can_leap: bool) {
        let [on, up, down] = [side, Dir::Up, Dir::Down].map(|dir| toward(self.hero, dir));
        for held in [on, on | up, on | down] {
            self.add(&[(held, STROKE)]);
        }
        if can_leap {
            self.add(&[(on | up | JUMP, 12)]);
            self.add(&[(up, 20), (on | up | JUMP, 12)]);
        }
    }

    fn climb(&mut self) {
        let (world, hero) = (self.world, self.hero);
        let [up, down] = [Dir::Up, Dir::Down].map(|dir| toward(hero, dir));
        if is_afloat(world) || world.tiles.touches_ladder(hero.rect().grown(TILE / 2)) {
            self.add(&[(up, 30)]);
            self.add(&[(down, 30)]);
        }
        if hero.on_ground() && hero.ground() != Some(Obstacle::Tile(Shape::Solid)) {
            self.add(&[(down | JUMP, 6), (NONE, 1)]);
        }
    }

    /// The ticks of a jump that bring the bow level with a sprite, and the pixels to it, if he can hit it.
    fn aim(&self, id: SpriteId, side: Dir) -> Option<(u32, i32)> {
        let (hero, dir, target) =
            (self.hero, self.hero.to_screen(side), self.world.get(id)?.rect());
        let (offset, gap) = (hero.offset_to(target), hero.rect().gap_to(target, dir));
        let half_tiles = (offset.y < 12.0).then_some((-offset.y).max(0.0) as usize / 8)?;
        let middle = Rect::around(target.centre(), IVec2::ONE);
        let is_clear = || self.world.tiles.first_solid(middle, dir.opposite(), gap).is_none();
        Some((*RISE.get(half_tiles)?, gap)).filter(|_| (0..RANGE).contains(&gap) && is_clear())
    }

    /// At switches, bombs and the enemies that count, from a jump if need be, and at others in the way.
    fn shoot(&mut self, side: Dir, changes: &Changes) {
        let (world, hero) = (self.world, self.hero);
        let [on, back] = [side, side.opposite()].map(|dir| toward(hero, dir));
        let shot = |rise| {
            let jump = if rise == 0 { NONE } else { JUMP.into() };
            [(jump, rise), (on | jump | SHOOT, 1)]
        };
        let field = hero.rect().beside(hero.to_screen(side), RANGE).grown(4 * TILE);
        let targets = world.sprites_at(field, layers::SWITCH | layers::BOMB);
        let mut aims = Vec::from_iter(
            targets.filter_map(|id| Some((self.aim(id, side)?, world[id].layer() == layers::BOMB))),
        );
        aims.sort_unstable();
        aims.dedup_by_key(|((rise, _), _)| *rise);
        for ((rise, gap), is_bomb) in aims {
            let flight = if is_bomb && gap < 3 * TILE { 24 } else { 0 };
            self.add(&[shot(rise), [(back, flight), (NONE, 1)]].concat());
        }
        for &(id, _) in &changes.enemies {
            if let Some((rise, _)) = self.aim(id, side) {
                let volley = [&shot(rise)[..], &[(NONE, 40)]].concat();
                self.add(&volley.repeat(hits_left(world, id).clamp(1, 8) as usize));
            }
        }
        let ahead = hero.rect().beside(hero.to_screen(side), NEARBY);
        if world.first_at(ahead, layers::ENEMY | layers::TURRET).is_some() {
            let (shot, reload) = ((on | SHOOT, 1), (NONE, 15));
            self.add(&[shot, reload, shot, reload, shot, reload, (on, 40)]);
        }
    }

    /// For a ride, for what runs out, for a flood, and for a carrier to come.
    fn wait(&mut self) {
        let (world, hero) = (self.world, self.hero);
        let goes = |id: SpriteId| {
            (layers::PLATFORM | layers::BUBBLE).has(world[id].layer())
                || world[id].kind() == trap_door::KIND.name
        };
        if hero.carrier().is_some_and(goes) {
            self.add(&[(NONE, RIDE)]);
        }
        if world.find_all(ball::KIND.name).any(|id| ball::is_missed(world, id)) {
            self.add(&[(NONE, ball::PATIENCE.0 + RIDE)]);
        }
        // Neighbouring places wait for different times, and only some of them for long.
        let (chance, left) = (hash::of(&hero.rect()).0, time_left(world).0);
        if left > 0 && (left < LONG_WAIT || chance.is_multiple_of(4)) {
            self.add(&[(NONE, left + 10)]);
        }
        if let Some(left) = flood::times_to_settle(world).max().filter(|_| chance % 8 == 1) {
            self.add(&[(NONE, left.min(TIDE).0 + 60)]);
        }
        let near =
            world.sprites_at(hero.rect().grown(2 * NEARBY), layers::PLATFORM | layers::BUBBLE);
        let moving = near.filter(|&id| hero.carrier() != Some(id) && world[id].vel != Vec2::ZERO);
        let across = moving.map(|id| hero.offset_to(world[id].rect()).x as i32);
        if let Some(across) = across.min_by_key(|&across| (across.abs(), across)) {
            let wait = (chance % WAIT) as u32;
            let on = toward(hero, if across < 0 { Dir::Left } else { Dir::Right });
            self.add(&[(NONE, wait + 1), (on | JUMP, 20), (JUMP.into(), 1)]);
        }
    }
}
