//! The sound device.

use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, Source};

use super::report;
use crate::audio::Output;

/// About 11 ms, less than a tick. rodio's own choice is 43 ms, which is heard as lag on a jump.
const BUFFER_FRAMES: u32 = 512;

/// Plays an [`Output`] on the system's default device, until it is dropped.
///
/// ```no_run
/// use bb_engine::{audio::Audio, backend::speakers::Speakers, files::Folder};
///
/// let (mut audio, output) = Audio::new(Folder("assets".into()));
/// let _speakers = Speakers::open(output);
/// audio.play("jump");
/// ```
#[must_use = "sound stops when the speakers are dropped"]
pub struct Speakers(Option<MixerDeviceSink>);

impl Speakers {
    /// Starts playing. With no usable device it prints one line on stderr, and the game runs silent.
    pub fn open(output: Output) -> Self {
        // ALSA prints several lines for each device that it fails to find. This sends them to a
        // buffer instead, for this thread only.
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();

        let mix = output.into_source();
        let Ok(mut sink) = open_sink(&mix) else {
            report("No sound device could be opened, so there will be no sound.");
            return Self(None);
        };
        sink.log_on_drop(false);
        sink.mixer().add(mix);
        Self(Some(sink))
    }

    /// Whether a device was opened.
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }
}

/// Asks for the mix's own format and a short buffer, then settles for what the device prefers.
fn open_sink(mix: &impl Source) -> Result<MixerDeviceSink, DeviceSinkError> {
    let device =
        || Ok(DeviceSinkBuilder::from_default_device()?.with_error_callback(report_once()));
    let wanted = device()?
        .with_channels(mix.channels())
        .with_sample_rate(mix.sample_rate())
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES));
    wanted.open_stream().or_else(|_| device()?.open_sink_or_fallback())
}

/// A device that is unplugged may fail on every buffer. A late buffer mends itself.
fn report_once() -> impl FnMut(cpal::Error) + Clone + Send {
    let mut reported = false;
    move |error| {
        if error.kind() != ErrorKind::Xrun && !std::mem::replace(&mut reported, true) {
            report(format_args!("The sound device has a problem: {error}"));
        }
    }
}
