//! A metroidvania in three Tiled rooms: find a sword, a dash and a wall jump, and ring the bell.

#[cfg(test)]
mod tests;

use bb_engine::platformer::{Controller, Dash, Intent, WallJump};
use bb_engine::{Name, arcade::prelude::*, tiled};
use serde::{Deserialize, Serialize};

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/examples/assets");
const DASH: Button = Button::new(6, "dash");
const HEARTS: usize = 4;
const HERO: Layer = Layer::new(1);
const BLADE: Layer = Layer::new(2);
const FOE: Layer = Layer::new(3);
const SOLID: Layer = Layer::new(4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Room {
    #[default]
    Hall,
    Crypt,
    Tower,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Power {
    Sword,
    Dash,
    WallJump,
}

/// All that outlasts a room, and all that a shrine saves.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Quest {
    room: Room,
    from: Option<Room>,
    powers: Vec<Power>,
    wounds: usize,
}

impl Game for Quest {
    type Message = ();
    type Event = Effect;
}

impl Save for Quest {
    const NAME: &str = "quest";
}

/// The classes of the maps' objects, with their properties.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Thing {
    Mouse { from: Option<Room> },
    Door { to: Room },
    Relic { power: Power, words: Name },
    Owl { words: Name },
    Sentry { health: u32 },
    Decor { tag: Name },
    Shrine,
    Crate,
    Bramble,
    Bell,
}

impl Behaviour<Quest> for Thing {
    fn touch_begin(&mut self, me: SpriteId, _hero: SpriteId, world: &mut World<Quest>) {
        match *self {
            Self::Door { to } => {
                (world.state.from, world.state.room) = (Some(world.state.room), to);
                world.change_room(enter);
            }
            Self::Relic { power, words } => {
                world.state.powers.push(power);
                world.emit(Effect::Sound("relic"));
                world.emit(Effect::Say("", words.as_str()));
                world.kill(me);
            }
            Self::Shrine => {
                (world.state.from, world.state.wounds) = (None, 0);
                world[me].play("lit");
                world.emit(Effect::Sound("shrine"));
                world.emit(Effect::Save);
            }
            Self::Bell => world.emit(Effect::Win("The bell rings in the dawn!")),
            _ => {}
        }
    }

    fn touch(&mut self, _me: SpriteId, _hero: SpriteId, world: &mut World<Quest>) {
        if let (Self::Owl { words }, true) = (*self, world.input().pressed(UP)) {
            world.emit(Effect::Say("Owl", words.as_str()));
        }
    }

    /// Of these, a blade reaches only brambles.
    fn hurt(&mut self, me: SpriteId, strike: Strike, world: &mut World<Quest>) {
        clash(strike, world);
        world.kill(me);
    }
}

#[derive(Clone, Default, Serialize)]
struct Mouse {
    legs: Controller,
    mercy: Ticks,
}

impl Behaviour<Quest> for Mouse {
    fn update(&mut self, me: SpriteId, world: &mut World<Quest>) {
        let (input, has) = (world.input(), |power| world.state.powers.contains(&power));
        self.legs.tuning.dash = has(Power::Dash).then_some(Dash::DEFAULT);
        self.legs.tuning.wall_jump = has(Power::WallJump).then_some(WallJump::DEFAULT);
        self.legs.tuning.wall_slide = has(Power::WallJump).then_some(1.0);
        if has(Power::Sword) && world.attached(me).next().is_none() {
            let needle = Sprite::new("needle", world[me].rect()).on(BLADE).at_depth(1);
            let needle = world.spawn_with(needle, swing);
            world.attach(needle, me, IVec2::ZERO);
        }
        let did = self.legs.advance(me, Intent::of(input, MOVE, JUMP, DASH), world);
        if let Some(sound) = did.jumped.and(Some("hop")).or(did.dashed.and(Some("gust"))) {
            world.emit(Effect::Sound(sound));
        }
        self.mercy.count_down();
        world[me].play(self.legs.state().tag());
        world[me].look.visible = self.mercy.0 % 8 < 5;
        if world.in_water(me) {
            wound(world);
            world.change_room(enter);
        }
    }

    fn hurt(&mut self, me: SpriteId, strike: Strike, world: &mut World<Quest>) {
        if !self.mercy.is_running() {
            wound(world);
            world[me].vel.x = world[strike.attacker].facing.sign() * 4.0;
            world.launch(me, 3.0);
            self.legs.interrupt();
            self.mercy = Ticks::seconds(1.0);
        }
    }
}

fn wound(world: &mut World<Quest>) {
    world.state.wounds += 1;
    world.emit(Effect::Sound("squeak"));
    world.emit(if world.state.wounds < HEARTS { Effect::Shake(4.0) } else { Effect::Lose("Ouch") });
}

fn swing(me: SpriteId, world: &mut World<Quest>) {
    if world.input().pressed(FIRE) && !world.is_animating(me, "slash") {
        world.animate_anew(me, "slash");
        world.emit(Effect::Sound("swish"));
    }
}

fn clash(strike: Strike, world: &mut World<Quest>) {
    world.emit(Effect::Sound("clash"));
    world.emit(Effect::Show("clash", strike.area.middle()));
}

/// It has this much health. Its sheet says how long it winds up, and where its axe falls.
#[derive(Clone, Serialize)]
struct Sentry(u32);

impl Behaviour<Quest> for Sentry {
    fn update(&mut self, me: SpriteId, world: &mut World<Quest>) {
        let hero = world.find("mouse").map(|hero| world[me].offset_to(world[hero].rect()));
        if world.is_animating(me, "attack") || world.is_animating(me, "hurt") {
            world[me].vel.x *= 0.8;
            world.fall(me);
        } else if let Some(hero) = hero.filter(|to| to.x.abs() < 36.0 && to.y.abs() < 24.0) {
            world[me].face(hero.x);
            world.animate_anew(me, "attack");
        } else if world.walk(me, 0.4).hit_wall() || !world.floor_ahead(me, 2) {
            world[me].turn_round();
        } else {
            world.animate(me, "walk");
        }
    }

    fn frame(&mut self, _me: SpriteId, event: FrameEvent, world: &mut World<Quest>) {
        match event {
            FrameEvent::Frame("attack", 0) => world.emit(Effect::Sound("wind_up")),
            FrameEvent::Slice("hit") => world.emit(Effect::Sound("chop")),
            _ => {}
        }
    }

    fn hurt(&mut self, me: SpriteId, strike: Strike, world: &mut World<Quest>) {
        clash(strike, world);
        self.0 = self.0.saturating_sub(1);
        world[me].vel.x = world[strike.attacker].facing.sign() * 3.0;
        if self.0 == 0 {
            world.kill(me);
        } else if !world.is_animating(me, "attack") {
            world.animate_anew(me, "hurt");
        }
    }
}

fn furnish(world: &mut World<Quest>) -> Result<(), Failure> {
    let map = tiled::Map::load(&FILES, format!("maps/{:?}.tmx", world.state.room).to_lowercase())?;
    world.tiles = map.tile_map(tiled::terrain)?;
    for (thing, object) in map.objects_as()? {
        let at = |w, h| Sprite::standing(&object.class, object.bounds, w, h).at_depth(-1);
        match thing {
            Thing::Mouse { from } if from != world.state.from => continue,
            Thing::Relic { power, .. } if world.state.powers.contains(&power) => continue,
            Thing::Mouse { .. } => world.spawn(at(10, 14).on(HERO).at_depth(0), Mouse::default()),
            Thing::Relic { power, .. } => {
                world.spawn(at(12, 20).playing(format!("{power:?}")), thing)
            }
            Thing::Door { .. } => world.spawn(at(4, 48).hidden(), thing),
            Thing::Decor { tag } => world.spawn(at(1, 1).playing(tag).at_depth(-2), ()),
            Thing::Sentry { health } => world.spawn(at(12, 18).on(FOE), Sentry(health)),
            Thing::Bramble => world.spawn(at(12, 32).on(SOLID), thing),
            Thing::Crate => world.spawn(at(16, 16).on(SOLID), Pushable(1.0)),
            Thing::Owl { .. } | Thing::Shrine | Thing::Bell => world.spawn(at(24, 32), thing),
        };
    }
    Ok(())
}

fn enter(world: &mut World<Quest>) {
    furnish(world).expect("the maps are built in");
}

fn begin(quest: Quest) -> World<Quest> {
    let mut world = World::new(quest, TileMap::default(), 0);
    world.clips = Clips::load(&FILES, "sheets", &["needle", "sentry"]).expect("they are built in");
    world.matrix.touch(HERO, Layers::ALL).touch(BLADE, FOE | SOLID).block(HERO, SOLID);
    enter(&mut world);
    world
}

fn game() -> Arcade<Quest> {
    Arcade::new("Metroidvania", FILES.clone(), begin(Quest::default()))
        .controls(bb_engine::arcade::controls().bind(DASH, [Key::C]).bind(DASH, [Pad::East]))
        .help("Arrows run, Space jumps and Up talks.")
        .tiles("keep")
        .follow("mouse")
        .hud(|world| "♥".repeat(HEARTS.saturating_sub(world.state.wounds)))
        .music("keep")
        .save_points(begin)
}

fn main() -> Result<(), Failure> {
    game().menus("bb-metroidvania").run()
}
