//! What the player sees and hears. Nothing here can change play.

mod boss_bar;
mod clumps;
mod debris;
mod effects;
mod far_off;
mod ghost;
mod hud;
mod inspector;
pub mod lettering;
mod lighting;
mod live;
pub mod marks;
#[cfg(not(target_family = "wasm"))]
mod overview;
mod own_art;
mod preview;
pub mod scenery;
mod secrets;
mod signs;
mod sound;
pub(crate) mod speech;
mod splashes;
mod stage;
mod tracking;
mod wording;

use bb_engine::draw::{Camera, Colour, Depth, DrawList};
use bb_engine::files::FileError;
use bb_engine::input::Controls;
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::store::Settings;

use self::effects::Effects;
pub use self::ghost::Ghost;
use self::hud::Hud;
pub(crate) use self::live::LiveRun;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::overview::Overview;
pub(crate) use self::preview::Preview;
pub(crate) use self::sound::Soundtrack;
pub use self::sound::sound;
use self::stage::Stage;
use self::tracking::Tracking;
pub use self::wording::misspelt_buttons;
use crate::assets::{Assets, Home};
use crate::level::Level;
use crate::play::Play;
use crate::rules::EnemyType;
use crate::settings;

/// The size of the view, in pixels.
pub const SIZE: IVec2 = ivec2(480, 270);

/// The iris opens by this many pixels in a tick, and faster as it goes.
const IRIS_SPEED: u32 = 8;
const IRIS_START: u32 = 36;
const IRIS: Depth = Depth(400);

/// An empty list of the view's size, with the game's sheets.
pub fn draw_list() -> DrawList {
    list_of(AnimationOptimizer::new(Assets, "sheets"))
}

/// As [`draw_list`], but sheets that an author keeps beside the level take the place of the game's.
pub(crate) fn draw_list_for(level: &Level) -> DrawList {
    draw_list_at(&level.home)
}

/// The same for any level that is kept here.
pub(crate) fn draw_list_at(home: &Home) -> DrawList {
    list_of(home.sheets())
}

fn list_of(sheets: AnimationOptimizer) -> DrawList {
    DrawList::new(SIZE, sheets).expect("the view is within the limits")
}

/// The picture of one run. Give it each tick of that run, and draw it as often as you like.
pub struct View {
    stage: Stage,
    camera: Camera,
    tracking: Tracking,
    effects: Effects,
    hud: Hud,
    /// The time in the level, which unlike the world's is never set back.
    time: Ticks,
    /// The time since the level started or the hero came back.
    attempt: Ticks,
    returns: u32,
    shakes: bool,
}

impl View {
    /// A view for drawing into the list that has these `sheets`. It fails only on an author's own art.
    pub fn new(
        level: &Level,
        play: &Play,
        sheets: &mut AnimationOptimizer,
    ) -> Result<Self, FileError> {
        let mut camera = Camera::new(SIZE);
        camera.bounds = Some(level.tiles.bounds());
        let mut tracking = Tracking::new(&play.world);
        tracking.snap(&mut camera, &play.world);
        let mut stage = Stage::new(level, lighting::NIGHT, sheets)?;
        stage.fade(&play.world, u32::MAX);
        // A boss's sheet takes longer to decode than a frame of play may.
        for boss in level.things.iter().filter(|thing| thing.kind.enemy == Some(EnemyType::Boss)) {
            let sheet = sheets.get(boss.skin().unwrap_or(boss.kind.name));
            sheets.prefetch(sheet);
        }
        Ok(Self {
            stage,
            camera,
            tracking,
            effects: Effects::default(),
            hud: Hud::new(level),
            time: Ticks::ZERO,
            attempt: Ticks::ZERO,
            returns: play.returns(),
            shakes: true,
        })
    }

    /// Shows blood, as it does at first, or a puff in its place.
    pub fn set_blood(&mut self, shown: bool) {
        self.effects.blood = shown;
    }

    /// Lets the view shake, as it does at first, or holds it still.
    pub(crate) fn set_shake(&mut self, shakes: bool) {
        self.shakes = shakes;
    }

    /// Lets hits, blasts and warnings flash, as they do at first, or keeps them steady.
    pub(crate) fn set_flashes(&mut self, flashing: bool) {
        (self.effects.flashing, self.hud.flashing) = (flashing, flashing);
    }

    /// Takes up the options for what is seen.
    pub(crate) fn show_as(&mut self, options: &Settings) {
        self.set_shake(options.get(settings::SHAKE));
        self.set_flashes(options.get(settings::FLASHES));
        self.set_blood(options.get(settings::BLOOD));
    }

    /// The point of the level at the view's top left corner.
    pub(crate) fn corner(&self) -> IVec2 {
        self.camera.corner()
    }

    /// Shows a later state of the same run.
    pub(crate) fn cut_to(&mut self, play: &Play) {
        (self.time, self.returns) = (play.ticks(), play.returns());
        self.cut(play);
        self.hud.tick(play);
    }

    /// Takes in the tick that `play` has just run.
    pub fn tick(&mut self, play: &Play) {
        self.time.count_up();
        self.attempt.count_up();
        if std::mem::replace(&mut self.returns, play.returns()) != play.returns() {
            self.cut(play);
            self.attempt = Ticks::ZERO;
            self.effects.clear();
        }
        let in_view = self.camera.view().grown(crate::rules::TILE);
        for event in
            play.world.events().iter().filter(|event| in_view.contains(event.at.as_ivec2()))
        {
            self.camera.shake(if self.shakes { event.cue.shake } else { 0.0 });
        }
        self.effects.tick(&play.world, in_view);
        self.hud.pointers.tick(&play.world, self.camera.view());
        self.follow(play);
        self.hud.tick(play);
    }

    /// Takes in that `play` has just gone back by a tick.
    pub(crate) fn tick_back(&mut self, play: &Play) {
        self.time.count_down();
        self.attempt = Ticks(u32::MAX);
        self.effects.clear();
        self.hud.pointers.clear();
        if std::mem::replace(&mut self.returns, play.returns()) != play.returns() {
            self.cut(play);
        }
        self.follow(play);
        self.hud.tick(play);
    }

    fn cut(&mut self, play: &Play) {
        self.tracking.snap(&mut self.camera, &play.world);
        self.stage.fade(&play.world, u32::MAX);
        self.hud.pointers.clear();
    }

    fn follow(&mut self, play: &Play) {
        self.tracking.follow(&mut self.camera, &play.world);
        self.stage.fade(&play.world, 1);
    }

    /// Goes on from the view of a level as it was before an edit, with no opening and no jump.
    pub(crate) fn take_over_from(&mut self, earlier: &Self) {
        let bounds = self.camera.bounds;
        (self.camera, self.time, self.attempt) =
            (earlier.camera.clone(), earlier.time, earlier.attempt);
        self.camera.bounds = bounds;
        self.effects.blood = earlier.effects.blood;
        self.hud.hide_title();
    }

    /// Opens the iris and takes the level's name away at once, so that a still frame shows the level.
    pub(crate) fn skip_opening(&mut self) {
        self.attempt = Ticks(self.attempt.0.max(SIZE.x as u32));
        self.hud.hide_title();
    }

    /// Whether the last tick asked for the picture to hold still for longer. It uses up a tick of that.
    pub fn hit_stop(&mut self) -> bool {
        let holds = self.effects.freeze.is_running();
        self.effects.freeze.count_down();
        holds
    }

    /// Fills the list with the level alone, to go behind a menu.
    pub(crate) fn draw_bare(&self, play: &Play, list: &mut DrawList) {
        list.begin_world(&play.world, &self.camera, Colour::BLACK);
        self.stage.draw(&play.world, &self.effects, self.time, list);
    }

    /// Fills the list with a frame. `controls` gives the names of the player's keys.
    pub fn draw(&self, play: &Play, controls: &Controls, list: &mut DrawList) {
        self.draw_bare(play, list);
        self.hud.draw(play, controls, list);

        let age = self.attempt.0.min(SIZE.x as u32);
        let radius = (IRIS_START + IRIS_SPEED * age + age * age) as i32;
        if radius < SIZE.x + SIZE.y {
            let hero = play.world[play.world.state.hero].rect();
            list.world(IRIS).iris(hero.centre(), radius, lettering::INK);
        }
    }
}

/// Asks `sheets` for all the scenery and the author's layers that a level can show.
pub(crate) fn ask_for_scenery(
    level: &Level,
    sheets: &mut AnimationOptimizer,
) -> Result<(), FileError> {
    Stage::new(level, lighting::NIGHT, sheets).map(drop)
}
