//! What is seen and heard when something happens. None of it can change play.

use bb_engine::audio::Sound;
use bb_engine::prelude::*;

use super::World;

/// A burst of particles. What falls does so toward the feet of the sprite that gave the cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debris {
    /// The death of something organic. It stains the ground for a moment.
    Blood,
    /// A few hot sparks, for metal that is struck or a beam's end.
    Sparks,
    /// The death of a machine: sparks, bouncing scraps and a flash of light.
    Scrap,
    /// Specks kicked up from the ground.
    Dust,
    /// Chips of stone or earth that bounce.
    Chips,
    /// Water thrown up.
    Droplets,
    /// Fine drops that fly all ways, for a pop.
    Spray,
    /// Air that rises through water.
    Bubbles,
    /// Golden glints.
    Sparkles,
    /// Glowing flecks that drift up from a fire.
    Embers,
}

/// The answer to an action: a kind declares its cues as constants, beside the code that gives them.
///
/// ```
/// use hbf::rules::{Cue, Debris};
///
/// const BURST: Cue = Cue::sound("explode").effect("explosion").debris(Debris::Scrap).shake(3.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// What is heard.
    pub sound: Option<Sound<'static>>,
    /// The tag of the `fx` sheet that plays once on the spot.
    pub effect: Option<&'static str>,
    /// The particles that fly from the spot.
    pub debris: Option<Debris>,
    /// Whether the spot is the sprite's foot rather than its middle.
    pub(crate) at_foot: bool,
    /// How far the view shakes, in pixels.
    pub shake: f32,
    /// For how long the picture holds still. No tick runs meanwhile.
    pub freeze: Ticks,
    /// How much taller the sprite is drawn for a moment, as a share. Below zero it is squashed.
    pub stretch: f32,
    /// Whether the sprite flashes white.
    pub flash: bool,
    /// Whether it tells of a signal, and so is heard from any distance when the hero has caused it.
    pub far: bool,
}

impl Cue {
    /// Nothing.
    pub(crate) const SILENT: Self = Self {
        sound: None,
        effect: None,
        debris: None,
        at_foot: false,
        shake: 0.0,
        freeze: Ticks::ZERO,
        stretch: 0.0,
        flash: false,
        far: false,
    };

    /// A sound, varied a little in pitch.
    pub const fn sound(name: &'static str) -> Self {
        Self { sound: Some(Sound::new(name)), ..Self::SILENT }
    }

    /// A sound that must stay in tune.
    pub(crate) const fn jingle(name: &'static str) -> Self {
        Self { sound: Some(Sound::new(name).vary(0.0)), ..Self::SILENT }
    }

    /// Adds an effect at the sprite's middle.
    pub const fn effect(self, tag: &'static str) -> Self {
        Self { effect: Some(tag), ..self }
    }

    /// Adds an effect at the sprite's foot.
    pub(crate) const fn ground_effect(self, tag: &'static str) -> Self {
        Self { at_foot: true, ..self.effect(tag) }
    }

    /// Adds a burst of particles.
    pub const fn debris(self, debris: Debris) -> Self {
        Self { debris: Some(debris), ..self }
    }

    /// Adds a shake of the view.
    pub const fn shake(self, pixels: f32) -> Self {
        Self { shake: pixels, ..self }
    }

    /// Adds a short freeze.
    pub(crate) const fn freeze(self, ticks: u32) -> Self {
        Self { freeze: Ticks(ticks), ..self }
    }

    /// Adds a stretch of the sprite, or a squash.
    pub(crate) const fn stretch(self, share: f32) -> Self {
        Self { stretch: share, ..self }
    }

    /// Adds a white flash of the sprite.
    pub(crate) const fn flash(self) -> Self {
        Self { flash: true, ..self }
    }

    /// Lets it be heard from afar.
    pub(crate) const fn far(self) -> Self {
        Self { far: true, ..self }
    }

    /// Gives the cue where a sprite is.
    pub(crate) fn give(&'static self, source: SpriteId, world: &mut World) {
        let sprite = &world[source];
        let at = if self.at_foot { sprite.foot() } else { sprite.rect().middle() };
        self.give_at(at, source, world);
    }

    /// Gives the cue at a point, on behalf of a sprite.
    pub(crate) fn give_at(&'static self, at: Vec2, source: SpriteId, world: &mut World) {
        let (down, facing) = (world[source].down(), world[source].facing);
        world.emit(Event { cue: self, source, at, down, facing });
    }
}

/// A cue that was given.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// What to show and play.
    pub cue: &'static Cue,
    /// The sprite that gave it, which may have died.
    pub source: SpriteId,
    /// Where, in pixels.
    pub at: Vec2,
    /// The way the sprite's feet pointed.
    pub down: Dir,
    /// The way it faced.
    pub facing: Facing,
}
