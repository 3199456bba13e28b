//! The short way from a [`World`] to a game in a window.
//!
//! An [`Arcade`] ties together the clock, the controls, the camera, the draw list and the sound,
//! and adds a title card, an end card and a restart. It is built on the public API alone, so a game
//! that outgrows it can run its own loop, as the `bunnymark` example does.

mod buttons;
mod cards;
mod effect;
mod failure;
mod jumper;
mod setup;
#[cfg(feature = "window")]
mod window;

pub use buttons::{DOWN, FIRE, JUMP, LEFT, RIGHT, UP};
pub use effect::{Effect, Score};
pub use failure::Failure;
pub use jumper::Jumper;

use self::cards::Card;
use crate::audio::{Audio, Output, Sound};
use crate::draw::{Camera, Colour, Depth, DrawList};
use crate::files::{FileError, Files};
use crate::geom::{IVec2, Vec2};
use crate::input::{Controls, DeviceEvent, Key, Pad, Source};
use crate::time::Ticks;
use crate::world::{Game, World};

/// The [`prelude`](crate::prelude), with what a game in an [`Arcade`] needs to be seen and heard.
pub mod prelude {
    pub use super::{Arcade, DOWN, Effect, FIRE, Failure, JUMP, Jumper, LEFT, RIGHT, Score, UP};
    pub use crate::draw::{Align, Blend, Colour, Depth, DrawList, Pose, TextStyle};
    pub use crate::files::Folder;
    pub use crate::input::{Controls, DeviceEvent, Key, Pad, Source};
    pub use crate::prelude::*;
}

/// Behind every sprite of a usual depth.
const SCENERY: Depth = Depth(-100);
const EFFECTS: Depth = Depth(100);
const RESTART: [Source; 2] = [Source::Key(Key::Enter), Source::Pad(Pad::Start)];

type Painter<G> = Box<dyn FnMut(&World<G>, &mut DrawList)>;
type Listener<G> = Box<dyn FnMut(&mut World<G>, DeviceEvent)>;
type Restart<G> = Box<dyn FnMut(&World<G>) -> World<G>>;

/// Runs a world as a game.
///
/// The world waits behind a title card for any key, and runs until it emits [`Effect::Win`] or
/// [`Effect::Lose`]. Enter then starts it again. Only `run` needs a display: a test can call
/// [`handle`](Self::handle), [`tick`](Self::tick) and [`draw`](Self::draw) itself.
///
/// ```
/// use bb_engine::arcade::prelude::*;
///
/// let mut world = World::new(Score(0), TileMap::default(), 0);
/// world.spawn_with(Sprite::new("bell", Rect::new(8, 8, 8, 8)), |_, world| {
///     if world.input().pressed(FIRE) {
///         world.emit(Effect::Win("Ding!"));
///     }
/// });
/// let mut arcade = Arcade::plain("Bell", world);
/// arcade.handle(DeviceEvent::Down(Key::X.into()));
/// arcade.tick();
/// assert_eq!(arcade.ending(), Some(Effect::Win("Ding!")));
/// assert_eq!(arcade.draw().to_image().dimensions(), (320, 180));
/// ```
#[must_use]
pub struct Arcade<G: Game<Event = Effect>> {
    world: World<G>,
    title: String,
    help: String,
    card: Option<Card>,
    controls: Controls,
    camera: Camera,
    /// The kind of sprite that the camera follows.
    star: Option<&'static str>,
    /// Where that was last seen.
    last_seen: IVec2,
    background: Colour,
    list: DrawList,
    /// With no files, sprites are boxes and nothing is heard.
    files: Option<Box<dyn Files>>,
    audio: Audio,
    /// Until the speakers take it.
    output: Option<Output>,
    /// Whether a painter draws the tiles.
    has_scenery: bool,
    painters: Vec<Painter<G>>,
    listeners: Vec<Listener<G>>,
    restart: Restart<G>,
    /// Each [`Effect::Show`] that is playing, with its age.
    showing: Vec<(&'static str, Vec2, Ticks)>,
}

impl<G: Game<Event = Effect>> Arcade<G> {
    /// The world as it is now.
    pub fn world(&self) -> &World<G> {
        &self.world
    }

    /// The [`Effect::Win`] or [`Effect::Lose`] that has ended this round, if one has.
    pub fn ending(&self) -> Option<Effect> {
        if let Some(Card::End(ending)) = self.card { Some(ending) } else { None }
    }

    /// Takes in one event of the keyboard or a pad.
    pub fn handle(&mut self, event: DeviceEvent) {
        self.controls.handle(event);
        match (self.card, event) {
            (None, DeviceEvent::FocusLost) => self.card = Some(Card::Title),
            (None, _) => {
                self.listeners.iter_mut().for_each(|listen| listen(&mut self.world, event))
            }
            (Some(Card::Title), DeviceEvent::Down(_)) => self.card = Some(Card::Lifting),
            (Some(Card::End(_)), DeviceEvent::Down(source)) if RESTART.contains(&source) => {
                self.world = (self.restart)(&self.world);
                self.card = None;
                self.showing.clear();
                self.controls.forget_presses();
                self.aim(Camera::snap);
            }
            (Some(_), _) => {}
        }
    }

    /// Steps the world, unless a card is up, and carries out the effects that it emits.
    pub fn tick(&mut self) {
        self.card.take_if(|card| matches!(card, Card::Lifting));
        if self.card.is_none() {
            self.world.step(self.controls.next_tick());
            for at in 0..self.world.events().len() {
                self.carry_out(self.world.events()[at]);
            }
        }
        let sheets = &mut self.list.sheets;
        self.showing.retain_mut(|(sheet, _, age)| {
            age.count_up();
            let sheet = sheets.get(sheet);
            let animation = sheets.animation(sheet, "idle");
            *age < sheets.length(animation)
        });
        self.aim(Camera::follow);
    }

    /// Draws a frame, for a window to show or for [`DrawList::to_image`].
    pub fn draw(&mut self) -> &mut DrawList {
        let (world, list) = (&self.world, &mut self.list);
        list.begin_world(world, &self.camera, self.background);
        self.painters.iter_mut().for_each(|paint| paint(world, list));
        if !self.has_scenery {
            list.world(SCENERY).tile_shapes(&world.tiles);
        }
        if self.files.is_some() {
            list.sprites(world);
        } else {
            list.boxes(world);
        }
        for &(sheet, at, age) in &self.showing {
            let picture = list.sheets.picture(sheet, "idle", age);
            list.world(EFFECTS).picture(picture, at.as_ivec2());
        }
        if let Some(card) = self.card {
            card.draw(list, &self.title, &self.help);
        }
        list
    }

    /// The faults found in sheets and sounds since the last call. `run` prints them.
    pub fn take_errors(&mut self) -> Vec<FileError> {
        [self.list.sheets.take_errors(), self.audio.take_errors()].concat()
    }

    /// The mix of all that is played, to render in a test. It is given once, and `run` is then silent.
    pub fn take_output(&mut self) -> Option<Output> {
        self.output.take()
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Sound(_) | Effect::Show(..) if self.files.is_none() => {}
            Effect::Sound(name) => self.audio.play(name),
            Effect::Show(sheet, at) => self.showing.push((sheet, at, Ticks::ZERO)),
            Effect::Shake(pixels) => self.camera.shake(pixels),
            Effect::Win(_) | Effect::Lose(_) if self.card.is_some() => {}
            Effect::Win(_) => self.end(effect, "win"),
            Effect::Lose(_) => self.end(effect, "lose"),
        }
    }

    fn end(&mut self, ending: Effect, jingle: &str) {
        self.card = Some(Card::End(ending));
        if self.audio.has_effect(jingle) {
            self.audio.play(Sound::new(jingle).vary(0.0));
        }
    }

    fn aim(&mut self, turn: fn(&mut Camera, IVec2)) {
        let bounds = self.world.tiles.bounds();
        let star = self.star.map(|kind| self.world.find(kind));
        self.camera.bounds = Some(bounds).filter(|bounds| star.is_some() && !bounds.is_empty());
        self.last_seen = match star {
            None => self.list.view().size() / 2,
            Some(None) => self.last_seen,
            Some(Some(id)) => self.world[id].rect().centre(),
        };
        turn(&mut self.camera, self.last_seen);
    }
}
