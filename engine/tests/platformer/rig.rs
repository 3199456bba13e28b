//! A sprite and its controller in a sketch that is turned to suit a gravity.

use bb_engine::platformer::{Controller, Dash, Events, Intent, State, Tuning, WallJump};
use bb_engine::prelude::*;

pub const ALL_MOVES: Tuning = Tuning {
    wall_slide: Some(1.0),
    wall_jump: Some(WallJump::DEFAULT),
    air_jumps: 1,
    dash: Some(Dash::DEFAULT),
    ..Tuning::DEFAULT
};

pub const FLOOR: &[&str] = &["........@...............", "########################"];

/// Places and keys are those of the sketch, which is the sprite's own frame.
#[derive(Clone)]
pub struct Rig {
    pub world: World<()>,
    pub me: SpriteId,
    pub controller: Controller,
    pub down: Dir,
    /// Where the sketch's corner has gone.
    origin: IVec2,
    keys: &'static str,
}

/// Runs a test once in each gravity. A sprite of 10 x 14 px starts at the `@`.
pub fn in_every_gravity(rows: &[&str], tuning: Tuning, test: impl Fn(&mut Rig)) {
    for down in Dir::ALL {
        println!("with gravity {down:?}");
        test(&mut Rig::new(rows, tuning, down));
    }
}

impl Rig {
    fn new(rows: &[&str], tuning: Tuning, down: Dir) -> Self {
        let turns = down.quarters();
        let whole =
            Rect::new(0, 0, rows[0].len() as i32 * 16, rows.len() as i32 * 16).turned(turns);
        let mut tiles = TileMap::new(whole.w as u32 / 16, whole.h as u32 / 16, 16);
        let mut start = Rect::default();
        for (row, line) in (0..).zip(rows) {
            for (col, letter) in (0..).zip(line.chars()) {
                let area = Rect::new(col * 16, row * 16, 16, 16).turned(turns).moved(-whole.min());
                match Tile::from_char(letter) {
                    Some(tile) => tiles.set(
                        tiles.cell_at(area.min()),
                        Tile { shape: tile.shape.turned(turns), ..tile },
                    ),
                    None => start = area.stand(ivec2(10, 14), down),
                }
            }
        }
        let mut world = World::new((), tiles, 0);
        let me = world.spawn(Sprite::new("hero", start).with_gravity(down.into()), ());
        world.travel(me);
        Self {
            world,
            me,
            controller: Controller::new(tuning),
            down,
            origin: -whole.min(),
            keys: "",
        }
    }

    pub fn sprite(&self) -> &Sprite {
        &self.world[self.me]
    }

    pub fn state(&self) -> State {
        self.controller.state()
    }

    pub fn rect(&self) -> Rect {
        self.sprite().rect().moved(-self.origin).turned(-self.down.quarters())
    }

    pub fn on_screen(&self, rect: Rect) -> Rect {
        rect.turned(self.down.quarters()).moved(self.origin)
    }

    /// Puts the sprite in the air, with its left side and its feet here.
    pub fn put(&mut self, left: i32, feet: i32) -> &mut Self {
        self.world.place(self.me, self.on_screen(Rect::new(left, feet - 14, 10, 14)));
        self
    }

    /// One tick of an intent whose direction is in the sketch's frame.
    pub fn want(&mut self, intent: Intent) -> Events {
        self.world.step(Buttons::NONE);
        let intent = Intent { steer: self.down.to_screen(intent.steer), ..intent };
        self.controller.advance(self.me, intent, &mut self.world)
    }

    /// One tick with some of `<`, `>`, `^`, `v`, `j` for jump and `d` for dash down.
    pub fn tick(&mut self, keys: &'static str) -> Events {
        let before = std::mem::replace(&mut self.keys, keys);
        let held = |key| f32::from(keys.contains(key));
        let pressed = |key| keys.contains(key) && !before.contains(key);
        self.want(Intent {
            steer: vec2(held('>') - held('<'), held('v') - held('^')),
            jump_pressed: pressed('j'),
            jump_held: keys.contains('j'),
            dash_pressed: pressed('d'),
        })
    }

    pub fn hold(&mut self, ticks: u32, keys: &'static str) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.tick(keys));
        self
    }

    /// Returns the ticks that it took.
    #[track_caller]
    pub fn until(&mut self, keys: &'static str, done: impl Fn(&Self) -> bool) -> u32 {
        (1..600).find(|_| done(self.hold(1, keys))).expect("it never happened")
    }

    /// How far it goes up before it stops rising.
    pub fn rise(&mut self, keys: &'static str) -> i32 {
        let start = self.rect().y;
        self.until(keys, |rig| rig.sprite().vel.y >= 0.0);
        start - self.rect().y
    }
}
