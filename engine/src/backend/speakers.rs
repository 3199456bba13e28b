//! The sound device.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink};

use super::report;
use crate::audio::{Interleaved, Output, SAMPLE_RATE};

/// About 11 ms, less than a tick. rodio's own choice is 43 ms, which is heard as lag on a jump.
const BUFFER_FRAMES: u32 = 512;
/// The mix is read this many frames at a time.
const BLOCK: usize = 64;
/// How often a device is looked for while there is none.
const RETRY: Duration = Duration::from_secs(1);
/// How often the mix moves on meanwhile.
const IDLE_STEP: Duration = Duration::from_millis(100);

/// Plays an [`Output`] on the system's default device, until it is dropped. When that device is
/// unplugged or another becomes the default, the sound moves to the new one.
///
/// ```no_run
/// use bb_engine::{audio::Audio, backend::speakers::Speakers, files::Folder};
///
/// let (mut audio, output) = Audio::new(Folder("assets".into()));
/// let _speakers = Speakers::open(output);
/// audio.play("jump");
/// ```
#[must_use = "sound stops when the speakers are dropped"]
pub struct Speakers {
    shared: Arc<Shared>,
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

/// What outlives each device.
struct Shared {
    output: Mutex<Output>,
    is_open: AtomicBool,
}

impl Speakers {
    /// Starts playing. With no usable device it prints one line on stderr, and the game runs silent
    /// until one is plugged in.
    pub fn open(output: Output) -> Self {
        let shared = Arc::new(Shared { output: output.into(), is_open: false.into() });
        let ((stop, stopped), (tried, first_try)) = (mpsc::channel(), mpsc::channel());
        let its_share = shared.clone();
        // Opening a device can take longer than a frame.
        let thread = thread::spawn(move || keep_playing(&its_share, &stopped, tried));
        _ = first_try.recv();
        Self { shared, stop, thread: Some(thread) }
    }

    /// Whether a device is playing.
    pub fn is_open(&self) -> bool {
        self.shared.is_open.load(Relaxed)
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn block(&self) -> [[f32; 2]; BLOCK] {
        let mut block = [[0.0; 2]; BLOCK];
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.render(block.as_flattened_mut());
        block
    }
}

fn keep_playing(shared: &Arc<Shared>, stopped: &Receiver<()>, tried: Sender<()>) {
    // ALSA prints several lines for each device that it fails to find. This sends them to a buffer
    // instead, for this thread only. Each try has a new buffer.
    let open = || {
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();
        open_sink(shared).ok()
    };
    let (mut sink, mut last_try) = (open(), Instant::now());
    if sink.is_none() {
        report("No sound device could be opened, so there is no sound until one is plugged in.");
    }
    drop(tried);
    while stopped.recv_timeout(IDLE_STEP) == Err(RecvTimeoutError::Timeout) {
        if shared.is_open.load(Relaxed) {
            continue;
        }
        drop(sink.take());
        // What is played meanwhile passes unheard, and does not all come at once.
        let frames = (IDLE_STEP.as_secs_f64() * f64::from(SAMPLE_RATE)) as usize;
        (0..frames / BLOCK).for_each(|_| _ = shared.block());
        if last_try.elapsed() >= RETRY {
            (sink, last_try) = (open(), Instant::now());
        }
    }
}

/// Takes the device's own rate, since macOS would change that for every program. Asks for a short
/// buffer, then settles for what the device prefers.
fn open_sink(shared: &Arc<Shared>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let (broken, mix) = (shared.clone(), shared.clone());
    let on_error = move |error: cpal::Error| {
        use ErrorKind::*;
        // The stream plays on after these.
        if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied) {
            broken.is_open.store(false, Relaxed);
        }
    };
    let device =
        || Ok(DeviceSinkBuilder::from_default_device()?.with_error_callback(on_error.clone()));
    let short = device()?.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES));
    // A stream can break before it is handed over.
    shared.is_open.store(true, Relaxed);
    let sink = short.open_stream().or_else(|_| device()?.open_sink_or_fallback());
    let mut sink = sink.inspect_err(|_| shared.is_open.store(false, Relaxed))?;
    sink.log_on_drop(false);
    sink.mixer().add(Interleaved::new(std::iter::repeat_with(move || mix.block()).flatten()));
    Ok(sink)
}
