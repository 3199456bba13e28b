//! The page's sound.

use std::cell::RefCell;

use super::page;
use crate::audio::{Output, SAMPLE_RATE};

thread_local! {
    /// The mix and its last block, where the page's call can find them.
    static PLAYING: RefCell<(Option<Output>, Vec<f32>)> = RefCell::default();
}

/// Plays an [`Output`] from the first key press or click on, until it is dropped.
#[must_use = "sound stops when the speakers are dropped"]
pub struct Speakers(bool);

impl Speakers {
    /// Starts playing as soon as the browser allows it. Without Web Audio the game runs silent.
    pub fn open(output: Output) -> Self {
        PLAYING.with_borrow_mut(|playing| playing.0 = Some(output));
        Self(page::open_speakers(SAMPLE_RATE))
    }

    /// Whether the browser has sound.
    pub fn is_open(&self) -> bool {
        self.0
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        PLAYING.take();
    }
}

/// The address of the next stereo frames, which hold until the next call.
#[unsafe(no_mangle)]
extern "C" fn bb_render(frames: usize) -> *const f32 {
    PLAYING.with_borrow_mut(|(output, samples)| {
        samples.resize(2 * frames, 0.0);
        output.iter_mut().for_each(|output| output.render(samples));
        samples.as_ptr()
    })
}
