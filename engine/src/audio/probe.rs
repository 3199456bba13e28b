//! What rodio does not tell of a file: its tags, and whether to open it would panic.

use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::formats::FormatOptions;
use symphonia::core::io::{MediaSourceStream, ReadBytes};
use symphonia::core::meta::Tag;
use symphonia::core::probe::Instantiate;
use symphonia::default::{get_codecs, get_probe};

pub(crate) enum Fault {
    Unreadable,
    NoRate,
    NoSound,
}

/// The tags of a file that is safe to open.
pub(crate) fn probe(bytes: &Arc<[u8]>) -> Result<Vec<Tag>, Fault> {
    let unreadable = |_| Fault::Unreadable;
    let mut stream =
        MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
    let mut tags = Vec::new();
    let open = loop {
        match get_probe().next(&mut stream).map_err(unreadable)? {
            Instantiate::Format(open) => break open,
            Instantiate::Metadata(reader) => {
                let found = reader(&Default::default()).read_all(&mut stream);
                tags.extend_from_slice(found.map_err(unreadable)?.tags());
            }
        }
    };
    if has_no_rate(&bytes[stream.pos() as usize..]) {
        return Err(Fault::NoRate);
    }
    let options = FormatOptions { enable_gapless: true, ..Default::default() };
    let mut reader = open(stream, &options).map_err(unreadable)?;
    tags.splice(..0, reader.metadata().current().into_iter().flat_map(|it| it.tags()).cloned());

    // rodio learns the channels from the first packet that decodes, and divides by them.
    let track = reader.default_track().ok_or(Fault::Unreadable)?;
    let decoder = get_codecs().make(&track.codec_params, &Default::default());
    let (id, mut decoder) = (track.id, decoder.map_err(unreadable)?);
    let mut packets = std::iter::from_fn(|| reader.next_packet().ok());
    let has_sound = packets.any(|it| it.track_id() == id && decoder.decode(&it).is_ok());
    if has_sound { Ok(tags) } else { Err(Fault::NoSound) }
}

/// The reader of WAVs panics on a rate of zero.
fn has_no_rate(wav: &[u8]) -> bool {
    let mut stream = Cursor::new(wav);
    let whole = riff::Chunk::read(&mut stream, 0).ok().filter(|it| it.id() == riff::RIFF_ID);
    whole.is_some_and(|whole| {
        whole.iter(&mut stream).map_while(Result::ok).any(|it| {
            it.id().value == *b"fmt " && wav[it.offset() as usize..].get(12..16) == Some(&[0; 4])
        })
    })
}
