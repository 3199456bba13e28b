//! Effects and music.
//!
//! The game tells an [`Audio`] what to play, and its [`Output`] gives the mixed samples to whoever
//! asks: the speakers, a web page or a test. Nothing here can change the simulation.
//!
//! ```
//! use bb_engine::audio::{Audio, Sound};
//! use bb_engine::{files::Folder, geom::vec2};
//! use std::time::Duration;
//!
//! let (mut audio, mut output) = Audio::new(Folder("assets".into()));
//! audio.play_music("meadow", Duration::from_secs(1)); // assets/music/meadow.ogg
//! audio.set_listener(vec2(240.0, 135.0));
//! audio.play("jump"); // assets/sounds/jump.wav
//! audio.play_at(Sound::new("splash").volume(0.5), vec2(400.0, 200.0));
//!
//! let mut samples = [0.0; 1024];
//! output.render(&mut samples);
//! for error in audio.take_errors() {
//!     eprintln!("{error}");
//! }
//! ```

mod decode;
mod library;
mod listener;
mod looped;
mod music;
mod output;
mod probe;
mod resample;
mod sound;
mod voices;

use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::files::{FileError, Files};
use crate::geom::Vec2;
use library::Library;
use listener::{Listener, Placement};
use music::{Cue, Tune};
use output::Controls;
use voices::Voices;

#[cfg(all(feature = "speakers", not(target_family = "wasm")))]
pub(crate) use output::Interleaved;
pub use output::Output;
pub use sound::Sound;

/// Frames a second in an [`Output`]. A frame is a left sample and then a right one.
pub const SAMPLE_RATE: u32 = 48_000;
/// Effects that can play at once.
pub const MAX_VOICES: usize = 32;
/// Copies of one effect that can play at once, so that a row of like enemies drowns nothing out.
pub const MAX_COPIES: usize = 4;
/// The endings of the files that can be played.
pub const ENDINGS: [&str; 4] = ["wav", "ogg", "flac", "mp3"];

const RELOAD_FADE: Duration = Duration::from_millis(100);

/// Plays effects and music by name.
///
/// The effect `NAME` is `sounds/NAME` and the tune `NAME` is `music/NAME`, each ending in `.wav`,
/// `.ogg`, `.flac` or `.mp3`. A file is read when it is first played. One that is missing or broken
/// is silent, and is reported once through [`take_errors`](Self::take_errors).
pub struct Audio {
    library: Library,
    listener: Listener,
    voices: Voices,
    /// Dead once the output is dropped, as it is when there is no sound device.
    controls: Weak<Controls>,
    music: Option<String>,
    /// That of the tune's files, if they could be read.
    music_hash: Option<u64>,
    /// Whether its name may stand for other files by now.
    is_music_stale: bool,
    random: fastrand::Rng,
}

impl Audio {
    /// Makes a player for the sounds in `files`, and the output that carries its mix.
    ///
    /// If the output is dropped or never read, play is silent and nothing piles up.
    pub fn new(files: impl Files + 'static) -> (Self, Output) {
        Self::with_files(Box::new(files))
    }

    fn with_files(files: Box<dyn Files>) -> (Self, Output) {
        let controls = Arc::new(Controls::default());
        let (voices, effects) = Voices::new();
        let audio = Self {
            library: Library::new(files),
            listener: Listener::default(),
            voices,
            controls: Arc::downgrade(&controls),
            music: None,
            music_hash: None,
            is_music_stale: false,
            // A fixed seed makes renders repeatable, and the web has no clock to seed from.
            random: fastrand::Rng::with_seed(0),
        };
        (audio, Output::new(effects, controls))
    }

    /// Plays an effect that has no place, such as a menu's, in both ears alike.
    ///
    /// Past [`MAX_VOICES`] or [`MAX_COPIES`], the quietest effect gives way, and of equals the oldest.
    pub fn play<'a>(&mut self, sound: impl Into<Sound<'a>>) {
        self.start(sound.into(), Placement::CENTRE);
    }

    /// Plays an effect as the listener hears it from `position`, in world pixels.
    ///
    /// Out of range, it takes no voice and its file is not read.
    pub fn play_at<'a>(&mut self, sound: impl Into<Sound<'a>>, position: Vec2) {
        if let Some(placement) = self.listener.place(position) {
            self.start(sound.into(), placement);
        }
    }

    fn start(&mut self, sound: Sound, placement: Placement) {
        // Read even with no output, so that a bad file is reported on every machine.
        let Some(clip) = self.library.clip(sound.name) else { return };
        let (volume, pitch) = sound.roll(&mut self.random);
        if self.controls.strong_count() > 0 {
            self.voices.start(clip, placement.ears().map(|ear| ear * volume), pitch);
        }
    }

    /// Reads an effect ahead of its first use.
    pub fn prefetch(&mut self, name: &str) {
        self.library.clip(name);
    }

    /// Moves the listener, in world pixels. Effects that have begun keep their volume and pan.
    pub fn set_listener(&mut self, position: Vec2) {
        self.listener.position = position;
    }

    /// Sets how many pixels away the listener can hear. It starts at 400.
    pub fn set_range(&mut self, pixels: f32) {
        self.listener.range = pixels;
    }

    /// Loops a tune, which takes over from the last one during `fade`.
    ///
    /// An intro plays once before the loop. It is the file `music/NAME.intro`, with any ending, or
    /// what comes before the frame in the tune's own `LOOPSTART` tag.
    ///
    /// Asking for the tune that is playing changes nothing, so this can be called every frame.
    pub fn play_music(&mut self, name: &str, fade: Duration) {
        let is_new = self.music() != Some(name);
        if std::mem::take(&mut self.is_music_stale) || is_new {
            self.music = Some(name.to_owned());
            let tune = self.library.tune(name);
            let hash = tune.as_ref().map(|tune| tune.hash);
            if is_new || hash.is_some() && hash != self.music_hash {
                self.music_hash = hash;
                self.cue(Cue { tune: tune.map(Tune::new), fade });
            }
        }
    }

    /// Looks for each effect and tune in `overlay` first, as for a mod or a level that brings its own.
    ///
    /// Giving the same one again changes nothing, so this can be called every frame. The tune that is
    /// playing goes on until [`play_music`](Self::play_music) finds that its name means another.
    pub fn set_overlay(&mut self, overlay: Option<Arc<dyn Files>>) {
        let address =
            |files: &Option<Arc<dyn Files>>| files.as_ref().map(|it| Arc::as_ptr(it).addr());
        if address(&overlay) != address(&self.library.overlay) {
            (self.library.overlay, self.is_music_stale) = (overlay, true);
            self.library.forget();
        }
    }

    /// Forgets every file and failure, for hot reload, so that each is read again when it is next played.
    ///
    /// What is playing goes on. Only a tune whose file has changed, and is sound, starts again.
    pub fn reload(&mut self) {
        self.library.forget();
        let tune = self.music.as_ref().and_then(|name| self.library.tune(name));
        if let Some(tune) = tune.filter(|tune| Some(tune.hash) != self.music_hash) {
            self.music_hash = Some(tune.hash);
            self.cue(Cue { tune: Some(Tune::new(tune)), fade: RELOAD_FADE });
        }
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade: Duration) {
        if self.music.take().is_some() {
            self.cue(Cue { tune: None, fade });
        }
    }

    fn cue(&self, cue: Cue) {
        if let Some(controls) = self.controls.upgrade() {
            controls.cue.put(cue);
        }
    }

    /// The tune that was last asked for, unless it has been stopped.
    pub fn music(&self) -> Option<&str> {
        self.music.as_deref()
    }

    /// Scales the music by a factor from 0 to 1. It starts at 1.
    pub fn set_music_volume(&mut self, volume: f32) {
        if let Some(controls) = self.controls.upgrade() {
            controls.music_volume.set(unit(volume));
        }
    }

    /// Scales all effects, those playing too, by a factor from 0 to 1. It starts at 1.
    pub fn set_effects_volume(&mut self, volume: f32) {
        if let Some(controls) = self.controls.upgrade() {
            controls.effects_volume.set(unit(volume));
        }
    }

    /// How many effects are playing.
    pub fn voices(&self) -> usize {
        self.voices.playing()
    }

    /// Whether there is a file for an effect.
    pub(crate) fn has_effect(&mut self, name: &'static str) -> bool {
        self.library.has_clip(name)
    }

    /// The faults found in files since the last call. Each file is reported once.
    pub fn take_errors(&mut self) -> Vec<FileError> {
        self.library.take_errors()
    }
}

/// Holds a factor between 0 and 1. Unlike `clamp`, it turns NaN into 0.
fn unit(factor: f32) -> f32 {
    if factor > 0.0 { factor.min(1.0) } else { 0.0 }
}
