//! Acts a script out, and draws it.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use bb_engine::app::Music;
use bb_engine::draw::{Blend, Depth, DrawList, Pose};
use bb_engine::prelude::*;

use super::flourishes::{self, Bubbles, draw_bubble};
use super::script::{Role, Set, Step};
use crate::elements::villain;
use crate::level::Theme;
use crate::rules::TILE;
use crate::screens::swing;
use crate::view::SIZE;
use crate::view::lettering::{HEADING, INK};
use crate::view::scenery::{BACKDROP, Scenery, WATER};
use crate::view::speech::{Balloon, Lean};

const FIREWORKS: Depth = Depth(BACKDROP.0 + 1);
const PIECES: Depth = Depth(BACKDROP.0 + 2);
const GLOOM: Depth = Depth(WATER.0 + 1);
const CAST: Depth = Depth(WATER.0 + 2);
const DARK: Depth = Depth(600);
const GREY: Colour = Colour::hex(0x454263);
/// A fade goes this many percent in a tick.
const FADE: u8 = 3;
/// A line is given this many ticks, and so many more for each letter.
const READING: [u32; 2] = [56, 2];
/// How many tiles high a set is, and where it has no props.
const ROWS: usize = 17;
const KEPT_CLEAR: Rect = Rect::new(60, 0, 280, 12 * TILE);
const SHAKE: Ticks = Ticks(14);
const SWELLING: Ticks = Ticks(24);

impl Set {
    fn dress(&self, list: &mut DrawList) -> Scenery {
        let air = ".".repeat((SIZE.x / TILE) as usize) + "\n";
        let rows = air.repeat(ROWS - self.ground.lines().count()) + self.ground;
        let tiles = TileMap::from_text(&rows, TILE as u32, |tile, _| Tile::from_char(tile));
        let (theme, tiles) = (Theme::built_in(self.theme), tiles.expect("it is built in"));
        Scenery::new(&theme, &tiles, &[KEPT_CLEAR], &mut list.sheets)
    }
}

impl Role {
    fn sheet(self) -> &'static str {
        match self {
            Self::Hero => "hero",
            Self::Princess => "princess",
            Self::Baron | Self::Cage => villain::KIND.name,
            Self::Arrow => "arrow",
            Self::Bubble => "bubble",
        }
    }

    /// Where its balloon points, from its feet.
    fn voice(self) -> (IVec2, Lean) {
        match self {
            Self::Baron => (ivec2(0, -80), Lean::Neither),
            Self::Cage => (ivec2(14, -10), Lean::Right),
            _ => (ivec2(0, -24), Lean::Neither),
        }
    }
}

#[derive(Clone, Copy)]
struct Actor {
    tag: &'static str,
    /// When it took up that animation, and when it set out on its way.
    since: [Ticks; 2],
    facing: Facing,
    way: Tween<Vec2>,
    /// The ticks and the height of the arc that is added to that.
    arc: (u32, i32),
    /// With its place from there.
    carrier: Option<(Role, IVec2)>,
}

/// A percentage, and the one that it is heading for.
#[derive(Clone, Copy, Default)]
struct Fade(u8, u8);

impl Fade {
    fn tick(&mut self) {
        self.0 = self.1.clamp(self.0.saturating_sub(FADE), self.0 + FADE);
    }

    fn opacity(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

/// All that a cut clears.
#[derive(Default)]
struct Shown {
    actors: BTreeMap<Role, Actor>,
    /// These each have the time at which they began.
    speech: Option<(Role, &'static str, Ticks)>,
    effects: Vec<(&'static str, IVec2, Ticks)>,
    hearts: Option<(IVec2, Ticks)>,
    gems: Option<(IVec2, Ticks)>,
    fireworks: Option<Ticks>,
    swelling: (i32, Ticks),
    heading: &'static str,
    bubbles: Bubbles,
    blower: Option<Role>,
    gloom: Fade,
}

pub(super) struct Stage {
    /// What is yet to be done, the last first.
    steps: Vec<Step>,
    wait: Ticks,
    time: Ticks,
    /// It is dressed when it is first drawn.
    set: Option<(&'static Set, OnceCell<Scenery>)>,
    shown: Shown,
    dark: Fade,
    shake: Ticks,
    pub caption: &'static str,
    tune: &'static str,
    /// Those that are due to be played.
    pub sounds: Vec<&'static str>,
}

impl Stage {
    pub(super) fn new(script: &'static [Step]) -> Self {
        let (wait, time, set, shown, dark, shake, caption, tune, sounds) = Default::default();
        let steps = vec![Step::Do(script)];
        let mut stage = Self { steps, wait, time, set, shown, dark, shake, caption, tune, sounds };
        stage.read_on();
        stage
    }

    /// Whether the script has run out. What it has started goes on.
    pub(super) fn is_over(&self) -> bool {
        self.steps.is_empty() && !self.wait.is_running()
    }

    pub(super) fn music(&self) -> Music<'static> {
        if self.tune.is_empty() { Music::Silence } else { Music::Tune(self.tune) }
    }

    pub(super) fn tick(&mut self) {
        self.time.count_up();
        [&mut self.wait, &mut self.shake].into_iter().for_each(|ticks| _ = ticks.count_down());
        [&mut self.dark, &mut self.shown.gloom].into_iter().for_each(Fade::tick);
        let lips = self.shown.blower.map(|role| {
            let ahead = self.shown.actors[&role].facing.sign() as i32;
            (self.place(role) + ivec2(7 * ahead, -11), ahead)
        });
        for at in self.shown.bubbles.tick(lips) {
            self.shown.effects.push(("pop", at, self.time));
            self.sounds.extend(self.time.0.is_multiple_of(3).then_some("bubble_pop"));
        }
        self.read_on();
    }

    fn read_on(&mut self) {
        while !self.wait.is_running() {
            self.shown.speech = None;
            let Some(step) = self.steps.pop() else { return };
            self.take(step);
        }
    }

    fn take(&mut self, step: Step) {
        let now = self.time;
        match step {
            Step::Wait(ticks) => self.wait = Ticks(ticks),
            Step::Say(role, words) => {
                self.wait = Ticks(READING[0] + READING[1] * words.len() as u32);
                self.shown.speech = Some((role, words, now));
                self.sounds.push("sign");
            }
            Step::Caption(words) => self.caption = words,
            Step::Heading(words) => self.shown.heading = words,
            Step::Cut(set) => {
                (self.set, self.shown) = (Some((set, OnceCell::new())), Shown::default())
            }
            Step::Do(steps) => self.steps.extend(steps.iter().rev()),
            Step::Put(role, tag, at) => {
                let at = IVec2::from(at).as_vec2();
                let (way, facing) = (Tween::new(at, at, Ticks(1)), Facing::Right);
                let actor = Actor { tag, since: [now; 2], facing, way, arc: (1, 0), carrier: None };
                self.shown.actors.insert(role, actor);
            }
            Step::Hide(role) => {
                let carried =
                    self.shown.actors.iter().filter(|(_, actor)| {
                        actor.carrier.is_some_and(|(carrier, _)| carrier == role)
                    });
                for other in Vec::from_iter(carried.map(|(&other, _)| other)) {
                    self.send(other, self.place(other), 1, Ease::Linear, 0);
                }
                self.shown.actors.remove(&role);
            }
            Step::Act(role, tag) => (self.actor(role).tag, self.actor(role).since[0]) = (tag, now),
            Step::Face(role, facing) => self.actor(role).facing = facing,
            Step::Move(role, to, ticks, ease) => self.send(role, to.into(), ticks, ease, 0),
            Step::Leap(role, to, ticks, up) => self.send(role, to.into(), ticks, Ease::Linear, up),
            Step::Carry(carrier, role) => {
                self.actor(role).carrier = Some((carrier, self.place(role) - self.place(carrier)));
            }
            Step::Swell(radius) => self.shown.swelling = (radius, now),
            Step::Effect(tag, at) => self.shown.effects.push((tag, at.into(), now)),
            Step::Sound(name) => self.sounds.push(name),
            Step::Tune(name) => self.tune = name,
            Step::Shake => self.shake = SHAKE,
            Step::Gloom(percent) => self.shown.gloom.1 = percent,
            Step::Dark(percent) => self.dark.1 = percent,
            // At the start of a scene they have been rising all along.
            Step::Fizz(is_on) => self.shown.bubbles.fizz(is_on, now == Ticks::ZERO),
            Step::PopAll(from) => self.shown.bubbles.pop_all(from.into()),
            Step::Blow(role) => self.shown.blower = role,
            Step::Hearts(at) => self.shown.hearts = at.map(|at| (at.into(), now)),
            Step::Fireworks(are_on) => self.shown.fireworks = are_on.then_some(now),
            Step::Gems(from) => self.shown.gems = Some((from.into(), now)),
        }
    }

    fn actor(&mut self, role: Role) -> &mut Actor {
        self.shown.actors.get_mut(&role).expect("a script puts a role on before it has it act")
    }

    fn send(&mut self, role: Role, to: IVec2, ticks: u32, ease: Ease, height: i32) {
        let way = Tween::new(self.place(role).as_vec2(), to.as_vec2(), Ticks(ticks)).eased(ease);
        let (now, actor) = (self.time, self.actor(role));
        (actor.way, actor.arc, actor.since[1], actor.carrier) = (way, (ticks, height), now, None);
    }

    fn age(&self, since: Ticks) -> Ticks {
        Ticks(self.time.0 - since.0)
    }

    fn place(&self, role: Role) -> IVec2 {
        let Actor { way, arc: (ticks, height), since, carrier, .. } = self.shown.actors[&role];
        if let Some((carrier, offset)) = carrier {
            return self.place(carrier) + offset;
        }
        let share = (self.age(since[1]).0 as f32 / ticks as f32).min(1.0);
        let lift = 4.0 * height as f32 * share * (1.0 - share);
        (way.at(self.age(since[1])) - Vec2::Y * lift).round().as_ivec2()
    }

    /// What flies bobs, and so does all that it carries.
    fn bob(&self, role: Role) -> i32 {
        match (role, self.shown.actors[&role].carrier) {
            (_, Some((carrier, _))) => self.bob(carrier),
            (Role::Baron | Role::Bubble, None) => villain::bob(self.time),
            _ => 0,
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, shakes: bool) {
        let jolt = swing(self.shake.0 as i32, 4, self.shake.0 as f32 / 5.0);
        list.begin(ivec2(0, if shakes { jolt } else { 0 }), INK);
        if let Some((set, scenery)) = &self.set {
            scenery.get_or_init(|| set.dress(list)).draw(list, self.time);
            for &(sheet, tag, at) in set.pieces {
                let picture = list.sheets.picture(sheet, tag, self.time);
                list.world(PIECES).picture(picture, at.into());
            }
        }
        let (view, shown) = (list.view(), &self.shown);
        list.world(GLOOM).rect(view, GREY.faded(shown.gloom.opacity()));
        if let Some(since) = shown.fireworks {
            flourishes::fireworks(&mut list.world(FIREWORKS).blend(Blend::Add), self.age(since).0);
        }
        self.draw_cast(list);
        if let Some((role, words, since)) = shown.speech {
            let (tip, lean) = role.voice();
            Balloon { words, tip: self.place(role) + tip, lean, age: self.age(since) }.draw(list);
        }
        list.world(DARK).rect(view, INK.faded(self.dark.opacity()));
    }

    fn draw_cast(&self, list: &mut DrawList) {
        let (shown, pen) = (&self.shown, &mut list.world(CAST));
        shown.bubbles.draw(pen);
        pen.text(shown.heading, ivec2(SIZE.x / 2, 66), HEADING.scaled(3));
        for (&role, actor) in &shown.actors {
            let at = self.place(role) + IVec2::Y * self.bob(role);
            if role == Role::Bubble {
                let (radius, since) = shown.swelling;
                let swell = Tween::new(0.0, radius as f32, SWELLING).eased(Ease::BackOut);
                // One that is there from the start of a scene is whole.
                let age = if since == Ticks::ZERO { SWELLING } else { self.age(since) };
                draw_bubble(pen, at, swell.at(age).round() as i32);
                continue;
            }
            let picture = pen.sheets().picture(role.sheet(), actor.tag, self.age(actor.since[0]));
            pen.sprite(Pose::new(picture, at).mirrored(actor.facing == Facing::Left));
        }
        for &(tag, at, since) in &shown.effects {
            let sheet = pen.sheets().get("fx");
            let animation = pen.sheets().animation(sheet, tag);
            if self.age(since) < pen.sheets().length(animation) {
                let picture = pen.sheets().play(animation, self.age(since));
                pen.picture(picture, at);
            }
        }
        shown.hearts.inspect(|&(at, since)| flourishes::hearts(pen, at, self.age(since).0));
        shown.gems.inspect(|&(at, since)| flourishes::gems(pen, at, self.age(since).0));
    }
}
