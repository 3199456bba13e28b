//! The controller, which chooses in each tick between dashing, climbing, swimming and running.

use serde::Serialize;

use super::body::{Body, with_body};
use super::dash::Dasher;
use super::events::{Events, JumpFrom};
use super::intent::{Intent, Steer};
use super::jump::Jump;
use super::run;
use super::tuning::{Climb, Dash, Swim, Tuning};
use super::wall::Wall;
use crate::geom::{Gravity, Vec2};
use crate::time::Ticks;
use crate::world::{Facing, Game, SpriteId, World};

/// What a controller was doing in its last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub enum State {
    /// On the ground, and not steered.
    #[default]
    Idle,
    /// On the ground, and steered.
    Run,
    /// Rising through the air.
    Jump,
    /// Coming down through it.
    Fall,
    /// Sliding down a wall.
    WallSlide,
    /// On a ladder.
    Climb,
    /// In water, or where there is no gravity.
    Swim,
    /// In a dash, or winding up for one.
    Dash,
}

impl State {
    /// Its name as the tag of an animation: `idle`, `run`, `wall_slide` and so on.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Run => "run",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::WallSlide => "wall_slide",
            Self::Climb => "climb",
            Self::Swim => "swim",
            Self::Dash => "dash",
        }
    }
}

/// Moves one sprite as the character of a platformer. Keep it in the sprite's behaviour, and call
/// [`advance`](Self::advance) in `update`.
///
/// ```
/// use bb_engine::platformer::{Controller, Intent, Tuning};
/// use bb_engine::prelude::*;
///
/// let mut world = World::from_text((), "..\n##", |_, _, _| None)?;
/// let frog = world.spawn(Sprite::new("frog", Rect::new(4, 8, 8, 8)), ());
/// let mut legs = Controller::new(Tuning { air_jumps: 1, ..Tuning::DEFAULT });
/// for tick in 0..36 {
///     let jump_pressed = tick == 1 || tick == 20;
///     legs.advance(frog, Intent { jump_pressed, jump_held: true, ..Intent::default() }, &mut world);
/// }
/// assert!(world[frog].rect().bottom() < 16 - 5 * 16);
/// # Ok::<(), bb_engine::tiles::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Controller {
    /// How it moves.
    pub tuning: Tuning,
    state: State,
    /// The gravity of its last tick, to tell when that has changed.
    gravity: Option<Gravity>,
    jump: Jump,
    wall: Wall,
    dasher: Dasher,
    air_jumps_spent: u8,
    /// Whether this flight began with a jump out of a dash.
    coasts: bool,
}

impl Controller {
    /// A controller at rest.
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, ..Self::default() }
    }

    /// Turns and moves a sprite for one tick. It does nothing to a dead one.
    pub fn advance<G: Game>(
        &mut self,
        id: SpriteId,
        intent: Intent,
        world: &mut World<G>,
    ) -> Events {
        with_body(id, world, |body| self.tick(body, intent))
    }

    /// Throws a sprite up at `speed`, as off an enemy's head. Like a jump it is higher while the button
    /// is held, and like a landing it gives back the air jumps and dashes.
    pub fn bounce<G: Game>(&mut self, id: SpriteId, speed: f32, world: &mut World<G>) {
        with_body(id, world, |body| self.jump.rise(body, speed));
        self.end_moves();
        self.refill();
    }

    /// Ends a jump or a dash, and forgets a waiting press of jump and coyote time. Call it when something
    /// else has thrown the sprite, such as a spring or a blow, so that letting go does not cut that short.
    pub fn interrupt(&mut self) {
        self.jump = Jump::default();
        self.end_moves();
    }

    /// Gives back all air jumps and dashes, as the ground, a ladder and water do.
    pub fn refill(&mut self) {
        (self.air_jumps_spent, self.dasher.spent) = (0, 0);
    }

    /// What it was doing in its last tick.
    pub fn state(&self) -> State {
        self.state
    }

    /// How many more jumps it has before it must land.
    pub fn air_jumps_left(&self) -> u8 {
        self.tuning.air_jumps.saturating_sub(self.air_jumps_spent)
    }

    /// How many more dashes it has before it must land.
    pub fn dashes_left(&self) -> u8 {
        self.tuning.dash.map_or(0, |dash| dash.count.saturating_sub(self.dasher.spent))
    }

    /// Ends a dash, and all that is left of one or of a wall jump.
    fn end_moves(&mut self) {
        self.dasher.stop(Ticks::ZERO);
        (self.wall, self.coasts) = Default::default();
    }

    fn tick(&mut self, body: &mut dyn Body, intent: Intent) -> Events {
        let steer = self.listen(body, intent);
        if let Some(dash) = self.tuning.dash.filter(|_| self.dasher.is_dashing()) {
            return self.dash(body, steer, &dash);
        }
        body.sprite_mut().face(steer.0.x);
        let is_afloat = |body: &dyn Body| {
            body.sprite().gravity() == Gravity::None || body.in_water() && !self.jump.is_rising()
        };
        if let Some(climb) = self.tuning.climb.filter(|it| it.holds_ladder(body, steer, &self.jump))
        {
            self.climb(body, steer, &climb)
        } else if let Some(swim) = self.tuning.swim.filter(|_| is_afloat(body)) {
            self.swim(body, steer, &swim)
        } else {
            self.run(body, steer)
        }
    }

    /// Takes in the buttons and all that has happened to the sprite, and returns the way to steer.
    fn listen(&mut self, body: &mut dyn Body, intent: Intent) -> Steer {
        let sprite = body.sprite_mut();
        (sprite.weight, sprite.head_nudge) = (self.tuning.weight, self.tuning.head_nudge);
        let has_turned =
            self.gravity.replace(sprite.gravity()).is_some_and(|it| it != sprite.gravity());
        if has_turned {
            self.interrupt();
        }
        if has_turned || self.state == State::Climb && self.tuning.climb.is_none() {
            sprite.climbing = false;
        }
        self.jump.listen(intent, sprite, &self.tuning);

        let has_footing = sprite.on_ground() || sprite.climbing || self.state == State::Swim;
        if has_footing && !self.tuning.dash.is_some_and(|dash| self.dasher.has_just_begun(&dash)) {
            self.refill();
            self.coasts = false;
        }
        match self.tuning.dash {
            None => self.dasher = Dasher::default(),
            Some(dash) if self.dasher.listen(intent.dash_pressed, self.tuning.buffer, &dash) => {
                self.jump.end_flight();
                (self.wall, self.coasts, sprite.climbing) = Default::default();
            }
            Some(_) => {}
        }
        let steer = Steer::new(intent.steer, sprite.down());
        self.wall.listen(body, steer, &self.tuning)
    }

    fn run(&mut self, body: &mut dyn Body, steer: Steer) -> Events {
        run::accelerate(body.sprite_mut(), steer.0.x, self.jump.lift.x, self.coasts, &self.tuning);
        let wants_jump = self.jump.press.is_open();
        let dropped_through = wants_jump && steer.is_down() && body.drop_through();
        let jumped = if dropped_through {
            self.jump.spend();
            None
        } else if wants_jump {
            self.jump_off_something(body, steer).or_else(|| self.jump_in_air(body))
        } else {
            None
        };
        let events = Events { dropped_through, ..self.fall(body, steer, jumped) };
        run::drop_lift(body.sprite_mut(), &mut self.jump.lift.x, events.moved);
        events
    }

    fn climb(&mut self, body: &mut dyn Body, steer: Steer, climb: &Climb) -> Events {
        (body.sprite_mut().vel, self.jump.lift) = (steer.0 * climb.speed, Vec2::ZERO);
        if self.jump.press.is_open() && steer.is_down() {
            self.jump.spend();
            body.sprite_mut().climbing = false;
        } else if self.jump.press.is_open() {
            self.jump.take_off(body, &self.tuning);
            return self.fall(body, steer, Some(JumpFrom::Ladder));
        }
        self.state = State::Climb;
        Events { moved: climb.travel(body, steer), ..Events::default() }
    }

    fn swim(&mut self, body: &mut dyn Body, steer: Steer, swim: &Swim) -> Events {
        let (mut dropped_through, mut stroked) = (false, false);
        self.jump.lift = Vec2::ZERO;
        if self.jump.press.is_open() && body.sprite().gravity() != Gravity::None {
            if swim.can_jump_out(body) {
                self.jump.take_off(body, &self.tuning);
                return self.fall(body, steer, Some(JumpFrom::Water));
            }
            self.jump.spend();
            dropped_through = steer.is_down() && body.drop_through();
            stroked = !dropped_through;
        }
        if stroked {
            body.launch(swim.stroke_speed);
        }
        self.state = State::Swim;
        Events { dropped_through, stroked, moved: swim.travel(body, steer), ..Events::default() }
    }

    /// A jump off the ground or a wall ends a dash. One off the ground keeps the dash's whole speed.
    fn dash(&mut self, body: &mut dyn Body, steer: Steer, dash: &Dash) -> Events {
        if let Some(heading) = self.dasher.heading() {
            if heading.y < 0.0 {
                self.jump.footing.close();
            }
            let can_jump = self.jump.press.is_open() && body.sprite().gravity() != Gravity::None;
            if let Some(from) = can_jump.then(|| self.jump_off_something(body, steer)).flatten() {
                self.dasher.stop(dash.cooldown);
                if let (JumpFrom::Ground, Some(way)) = (from, Facing::of(heading.x)) {
                    body.sprite_mut().vel.x = way.sign() * dash.speed + self.jump.lift.x;
                    self.coasts = true;
                }
                return self.fall(body, steer, Some(from));
            }
        }
        self.state = State::Dash;
        self.dasher.travel(body, steer, dash)
    }

    fn jump_off_something(&mut self, body: &mut dyn Body, steer: Steer) -> Option<JumpFrom> {
        if self.jump.footing.is_open() {
            self.jump.take_off(body, &self.tuning);
            return Some(JumpFrom::Ground);
        }
        let wall_jump = self.tuning.wall_jump.filter(|it| self.wall.kick(body, steer, it))?;
        self.jump.end_flight();
        self.jump.rise(body, wall_jump.speed.y);
        Some(JumpFrom::Wall)
    }

    /// No air jump is spent where it would be wasted: just over the ground, or in a faster rise.
    fn jump_in_air(&mut self, body: &mut dyn Body) -> Option<JumpFrom> {
        let speed = self.tuning.air_jump_speed;
        if self.air_jumps_left() == 0
            || -body.sprite().vel.y > speed
            || self.jump.lands_in_time(body)
        {
            return None;
        }
        self.air_jumps_spent += 1;
        self.wall = Wall::default();
        self.jump.rise(body, speed);
        Some(JumpFrom::Air)
    }

    /// Moves under gravity.
    fn fall(&mut self, body: &mut dyn Body, steer: Steer, jumped: Option<JumpFrom>) -> Events {
        let slide = self.tuning.wall_slide.filter(|_| Wall::slides(body, steer));
        let moved =
            self.jump.fall(body, slide.unwrap_or(self.tuning.weight.top_speed), &self.tuning);
        self.state = match body.sprite().on_ground() {
            true if steer.0.x == 0.0 => State::Idle,
            true => State::Run,
            false if slide.is_some() => State::WallSlide,
            false if body.sprite().vel.y < 0.0 => State::Jump,
            false => State::Fall,
        };
        Events { jumped, landed: moved.landed, moved, ..Events::default() }
    }
}
