//! The players.

use bb_engine::arcade::prelude::*;
use bb_engine::terrain::Brush;

use crate::shells::{self, Shell};
use crate::{Blast, Duel, FIELD, GEM, MOLE};

const HEARTS: u32 = 3;
/// In pixels a tick.
const WALK: f32 = 1.1;
const HOP: f32 = 4.2;
const KNOCK: f32 = 4.0;
/// Between two bites of dirt.
const CHEW: Ticks = Ticks(7);
const RELOAD: Ticks = Ticks(40);
/// A throw that is held for this long goes furthest.
const FULL_SWING: Ticks = Ticks(50);

struct Team {
    colour: Colour,
    /// Standing and walking.
    tags: [&'static str; 2],
    victory: &'static str,
}

const TEAMS: [Team; 2] = [
    Team { colour: Colour::hex(0xf9b933), tags: ["idle", "run"], victory: "Gold wins!" },
    Team { colour: Colour::hex(0x8fd6f0), tags: ["blue_idle", "blue_run"], victory: "Blue wins!" },
];

/// One player's buttons: left, right, jump, dig, bomb and dirt.
pub struct Keys([Button; 6]);

impl Keys {
    pub fn of(side: u8) -> Self {
        const NAMES: [[&str; 6]; 2] = [
            ["left1", "right1", "jump1", "dig1", "bomb1", "dirt1"],
            ["left2", "right2", "jump2", "dig2", "bomb2", "dirt2"],
        ];
        let side = usize::from(side);
        Self(std::array::from_fn(|n| Button::new((side * 6 + n) as u32, NAMES[side][n])))
    }

    pub fn bind(self, controls: Controls, keys: [Key; 6]) -> Controls {
        self.0.into_iter().zip(keys).fold(controls, |all, (button, key)| all.bind(button, [key]))
    }
}

#[derive(Clone, Default, serde::Serialize)]
struct Mole {
    side: u8,
    hearts: u32,
    chewing: Ticks,
    reload: Ticks,
    swing: Ticks,
}

pub fn spawn(world: &mut World<Duel>, side: u8) {
    let aloft = Rect::new(if side == 0 { 70 } else { FIELD.w - 80 }, 0, 10, 12);
    let drop = world.first_solid(aloft, Dir::Down, FIELD.h).map_or(0, |hit| hit.distance);
    let mut body = Sprite::new("mole", aloft.moved(ivec2(0, drop))).on(MOLE);
    body.face((FIELD.centre().x - aloft.x) as f32);
    body.play(TEAMS[usize::from(side)].tags[0]);
    world.spawn(body, Mole { side, hearts: HEARTS, ..Mole::default() });
}

impl Mole {
    fn bite(&mut self, mouth: impl Into<Brush>, world: &mut World<Duel>) {
        if !self.chewing.is_running() && world.terrain.remove(mouth) {
            self.chewing = CHEW;
            world.emit(Effect::Sound("dig"));
        }
    }

    /// The speed of a throw that is let go now.
    fn throw(&self, body: &Sprite) -> Vec2 {
        let power = self.swing.min(FULL_SWING).0 as f32 / FULL_SWING.0 as f32;
        vec2(body.facing.sign() * (1.6 + 2.4 * power), -1.6 - 3.6 * power)
    }
}

impl Behaviour<Duel> for Mole {
    fn update(&mut self, me: SpriteId, world: &mut World<Duel>) {
        let (input, Keys([left, right, jump, dig, bomb, dirt])) =
            (world.input(), Keys::of(self.side));
        self.chewing.count_down();
        self.reload.count_down();
        if input.pressed(jump) && world[me].on_ground() {
            world.launch(me, HOP);
            world.emit(Effect::Sound("jump"));
        }
        let (way, body) = (input.axis(left, right), &mut world[me]);
        body.vel.x += (way * WALK - body.vel.x) * if body.on_ground() { 0.5 } else { 0.08 };
        body.face(way);
        body.play(TEAMS[usize::from(self.side)].tags[usize::from(way != 0.0)]);
        let stopped = world.fall(me).hit_wall();
        let rect = world[me].rect();
        let scoop = |by: Vec2| Circle { centre: rect.middle() + by, radius: 9.0 };
        if input.held(dig) {
            self.bite(scoop(vec2(way * 3.0, 3.0)), world);
        } else if stopped && way != 0.0 && input.held(jump) {
            self.bite(scoop(vec2(way * 4.0, -3.0)), world);
        } else if stopped && way != 0.0 {
            self.bite(rect.union(rect.moved(ivec2(way as i32 * 6, -4))), world);
        }

        for (button, shell) in [(bomb, Shell::Bomb), (dirt, Shell::Clod)] {
            if input.released(button) && !self.reload.is_running() {
                self.reload = RELOAD;
                shells::throw(world, me, shell, self.throw(&world[me]));
            }
        }
        let winding = input.held(bomb) || input.held(dirt);
        self.swing = if winding { Ticks(self.swing.0 + 1) } else { Ticks::ZERO };
    }

    fn touch(&mut self, _: SpriteId, other: SpriteId, world: &mut World<Duel>) {
        if world[other].layer() == GEM && world.kill(other) {
            self.hearts += 1;
            world.emit(Effect::Sound("coin"));
            world.emit(Effect::Show("sparkle", world[other].rect().middle()));
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Blast>, world: &mut World<Duel>) {
        let Notice::Message(Blast { at }) = notice else { return };
        world.launch(me, KNOCK);
        world[me].vel.x = (world[me].rect().middle().x - at.x).signum() * KNOCK;
        self.hearts -= 1;
        if self.hearts == 0 {
            world.kill(me);
        }
    }
}

fn moles(world: &World<Duel>) -> impl Iterator<Item = (&Sprite, &Mole)> {
    world.find_all("mole").filter_map(|id| Some((&world[id], world.behaviour(id)?)))
}

pub fn call_the_winner(world: &mut World<Duel>) {
    if world.count_kind("mole") < 2 {
        let winner = moles(world).next().map(|(_, mole)| &TEAMS[usize::from(mole.side)]);
        world.emit(winner.map_or(Effect::Lose("A draw"), |team| Effect::Win(team.victory)));
    }
}

/// Each mole's hearts, and the start of the arc that its throw would take.
pub fn draw_gauges(world: &World<Duel>, list: &mut DrawList) {
    let mut pen = list.world(Depth(60));
    for (body, mole) in moles(world) {
        let (colour, ink) = (TEAMS[usize::from(mole.side)].colour, Colour::hex(0x14101f));
        let style = TextStyle::new(colour).outlined(ink).aligned(Align::Centre);
        pen.text("♥".repeat(mole.hearts as usize), body.rect().centre() - ivec2(0, 20), style);
        for ticks in (4..28).step_by(4).filter(|_| mole.swing.is_running()) {
            let t = ticks as f32;
            let flown = mole.throw(body) * t + vec2(0.0, shells::WEIGHT.pull * t * t / 2.0);
            let dot = Rect::around((body.rect().middle() + flown).as_ivec2(), ivec2(2, 2));
            pen.rect(dot.grown(1), ink);
            pen.rect(dot, colour);
        }
    }
}
