//! How an effect is asked for.

use super::unit;

const USUAL_VARIATION: f32 = 0.04;
/// Three octaves each way.
const PITCHES: (f32, f32) = (0.125, 8.0);

/// An effect's name, and how to play it. A plain `&str` stands for one with the usual settings.
///
/// ```
/// use bb_engine::audio::Sound;
///
/// const FOOTSTEP: Sound = Sound::new("step").volume(0.6).vary(0.1);
/// const FANFARE: Sound = Sound::new("win").vary(0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sound<'a> {
    pub(super) name: &'a str,
    volume: f32,
    pitch: f32,
    variation: f32,
}

impl<'a> Sound<'a> {
    pub(crate) fn name(self) -> &'a str {
        self.name
    }

    /// At full volume and its own pitch, varied by 4%.
    pub const fn new(name: &'a str) -> Self {
        Self { name, volume: 1.0, pitch: 1.0, variation: USUAL_VARIATION }
    }

    /// Scales it by a factor from 0 to 1.
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Plays it faster and higher by a factor from 1/8 to 8. An octave up is 2.
    pub const fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets the fraction by which chance may raise or lower the pitch, and lower the volume, at each
    /// play. Give 0 to what must stay in tune.
    pub const fn vary(self, variation: f32) -> Self {
        Self { variation, ..self }
    }

    /// The volume and pitch of one play.
    pub(super) fn roll(self, random: &mut fastrand::Rng) -> (f32, f32) {
        let variation = unit(self.variation);
        let volume = unit(self.volume) * (1.0 - variation * random.f32());
        let pitch = self.pitch * (1.0 + variation * (2.0 * random.f32() - 1.0));
        (volume, if pitch.is_nan() { 1.0 } else { pitch.clamp(PITCHES.0, PITCHES.1) })
    }
}

impl<'a> From<&'a str> for Sound<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}
