//! Decodes the cells of a tile layer.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::files::FileError;
use crate::geom::{Cell, IVec2};
use crate::limits;
use crate::tiled::cells::Numbered;
use crate::tiled::read::grid::{self, Filling, MEND};
use crate::tiled::read::syntax::{Element, PLACE};

pub(crate) const SIZE: [&str; 2] = ["width", "height"];

/// A whole layer, or one chunk of it.
struct Piece<'a> {
    first: Cell,
    size: IVec2,
    data: Element<'a>,
}

/// What has a layer's encoding and chunks: in XML its `<data>`, and in JSON the layer itself.
fn holder(layer: Element<'_>) -> Element<'_> {
    layer.child("data").filter(|data| data.xml().is_some()).unwrap_or(layer)
}

fn pieces(layer: Element<'_>, infinite: bool) -> Result<Vec<Piece<'_>>, FileError> {
    let mut pieces = Vec::new();
    for chunk in holder(layer).all("chunk", "chunks") {
        let [col, row] = ["x", "y"].map(|name| chunk.needed(name, PLACE).map(|at| at as i32));
        let (first, data) = (Cell { col: col?, row: row? }, chunk.child("data").unwrap_or(chunk));
        pieces.push(Piece { first, size: grid::size(chunk, SIZE)?, data });
    }
    let is_blank = |data: Element<'_>| {
        data.child("tile").is_none() && data.texts().all(|(text, _)| text.trim().is_empty())
    };
    if let Some(data) = layer.child("data")
        && pieces.is_empty()
        && !(infinite && is_blank(data))
    {
        pieces.push(Piece { first: Cell::default(), size: grid::size(layer, SIZE)?, data });
    }
    Ok(pieces)
}

/// The cells that a layer declares, whether in one piece or in chunks.
pub(crate) fn declared(layer: Element<'_>, infinite: bool) -> Result<u64, FileError> {
    let cells = pieces(layer, infinite)?.iter().map(|it| it.size.element_product() as u64).sum();
    if cells > limits::LAYER_CELLS {
        let cause = format!("this layer is over the limit of {} cells", limits::LAYER_CELLS);
        return Err(layer.error(cause + "; make the map smaller"));
    }
    Ok(cells)
}

/// The cells of a layer whose size is known to be within the limits.
pub(crate) fn read(layer: Element<'_>, infinite: bool) -> Result<Numbered, FileError> {
    let (mut cells, holder) = (Numbered::default(), holder(layer));
    let is_base64 = holder.choice("encoding", &[("csv", false), ("base64", true)])?;
    let compression = holder.choice("compression", &["zlib", "gzip", "zstd"].map(|it| (it, it)))?;
    for Piece { first, size, data } in pieces(layer, infinite)? {
        let mut filling = Filling::new(data, first, size, &mut cells);
        match (is_base64, data) {
            (Some(true), _) => {
                let (bytes, line) = (bytes(data, compression, size)?, data.line());
                let mut numbers = bytes.as_chunks().0.iter();
                numbers.try_for_each(|&number| filling.push(u32::from_le_bytes(number), line))?;
            }
            (None, Element::Xml(_)) => data.all("tile", "").try_for_each(|tile| {
                filling.push_word(tile.text("gid").unwrap_or("0"), tile.line())
            })?,
            _ => filling.push_csv()?,
        }
        filling.finish()?;
    }
    cells
        .sort()
        .map_err(|line| layer.error_on(line, format!("two chunks overlap here; {MEND}")))?;
    Ok(cells)
}

fn bytes(data: Element<'_>, compression: Option<&str>, size: IVec2) -> Result<Vec<u8>, FileError> {
    let damaged = |form: &str| data.error(format!("the {form} data is damaged; {MEND}"));
    let mut text = data.inner_text();
    text.retain(|c| !c.is_whitespace());
    let mut bytes = STANDARD.decode(text).map_err(|_| damaged("base64"))?;
    if compression == Some("zstd") && !cfg!(feature = "zstd") {
        return Err(data.error(
            "Zstandard needs the engine's Cargo feature `zstd`; turn it on, or choose another \
             Tile Layer Format under Map > Map Properties",
        ));
    }
    if let Some(compression) = compression {
        // One cell too many is enough to tell that there is a surplus.
        let most = 4 * (size.element_product() as u64 + 1);
        bytes = unpack(&bytes, compression, most).map_err(|_| damaged(compression))?;
    }
    if bytes.len() % 4 == 0 { Ok(bytes) } else { Err(damaged("base64")) }
}

fn unpack(packed: &[u8], compression: &str, most: u64) -> io::Result<Vec<u8>> {
    let decoder: Box<dyn Read + '_> = match compression {
        #[cfg(feature = "zstd")]
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other)?)
        }
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        _ => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
    };
    let mut bytes = Vec::new();
    decoder.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
