//! Decodes the cells of a tile layer, never past the size that the layer declares.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::attributes::{COUNT, Kind, PLACE};
use super::xml::Element;
use crate::files::FileError;
use crate::geom::Cell;
use crate::tiled::cells::Numbered;
use crate::{limits, names};

const MEND: &str = "mend the data, or restore an earlier copy of the map";

/// The cells that a `<map>`, `<layer>` or `<chunk>` declares.
pub fn area(of: Element<'_>) -> Result<u64, FileError> {
    let side = |name| COUNT.whole(of, name).map(|side| side as u64);
    let (cols, rows, limit) = (side("width")?, side("height")?, limits::LAYER_CELLS);
    if cols.max(1) * rows.max(1) > limit {
        return Err(of.error(format!(
            "{cols} x {rows} tiles is over the limit of {limit} cells; make the map smaller"
        )));
    }
    Ok(cols * rows)
}

/// The cells that a layer declares, whether in one piece or in chunks.
pub fn declared(layer: Element<'_>, infinite: bool) -> Result<u64, FileError> {
    let mut cells = 0;
    for (sized, _) in pieces(layer, infinite) {
        cells += area(sized)?;
        if cells > limits::LAYER_CELLS {
            let limit = limits::LAYER_CELLS;
            return Err(layer.error(format!(
                "this layer is over the limit of {limit} cells; make the map smaller"
            )));
        }
    }
    Ok(cells)
}

/// Each piece of a layer: the element that gives its size, and the one that holds its cells.
fn pieces(layer: Element<'_>, infinite: bool) -> Vec<(Element<'_>, Element<'_>)> {
    let Some(data) = layer.child("data") else { return Vec::new() };
    let blank = || data.children().next().is_none() && data.text().trim().is_empty();
    if data.child("chunk").is_some() || (infinite && blank()) {
        data.all("chunk").map(|chunk| (chunk, chunk)).collect()
    } else {
        vec![(layer, data)]
    }
}

/// The cells of a `<layer>` whose size is known to be within the limits.
pub fn read(layer: Element<'_>, infinite: bool) -> Result<Numbered, FileError> {
    let mut cells = Numbered::default();
    let Some(data) = layer.child("data") else { return Ok(cells) };
    let encoding = Kind::OneOf(&["csv", "base64"]).optional(data, "encoding")?;
    let compression = Kind::OneOf(&["zlib", "gzip", "zstd"]).optional(data, "compression")?;
    for (sized, holder) in pieces(layer, infinite) {
        let place = |name| if holder.tag() == "chunk" { PLACE.whole(holder, name) } else { Ok(0) };
        let mut piece = Piece {
            holder,
            first: Cell { col: place("x")? as i32, row: place("y")? as i32 },
            cols: COUNT.whole(sized, "width")? as u32,
            rows: COUNT.whole(sized, "height")? as u32,
            filled: 0,
            cells: &mut cells,
        };
        match encoding.as_deref() {
            None => piece.read_elements()?,
            Some("csv") => piece.read_csv()?,
            Some(_) => piece.read_base64(compression.as_deref())?,
        }
        if piece.filled < piece.cols * piece.rows {
            return Err(piece.wrong_count(holder.line(), &format!("only {}", piece.filled)));
        }
    }
    cells
        .sort()
        .map_err(|line| layer.error_on(line, format!("two chunks overlap here; {MEND}")))?;
    Ok(cells)
}

/// A rectangle of cells that is being filled row by row.
struct Piece<'a> {
    holder: Element<'a>,
    first: Cell,
    cols: u32,
    rows: u32,
    filled: u32,
    cells: &'a mut Numbered,
}

impl Piece<'_> {
    fn push(&mut self, number: u32, line: u32) -> Result<(), FileError> {
        if self.filled == self.cols * self.rows {
            return Err(self.wrong_count(line, "more"));
        }
        let (col, row) = ((self.filled % self.cols) as i32, (self.filled / self.cols) as i32);
        self.cells.push(
            Cell { col: self.first.col + col, row: self.first.row + row },
            number,
            line,
        );
        self.filled += 1;
        Ok(())
    }

    fn wrong_count(&self, line: u32, found: &str) -> FileError {
        let Self { cols, rows, .. } = self;
        let cells = cols * rows;
        let cause = format!("{cols} x {rows} tiles need {cells} cells, but the data has {found}");
        self.holder.error_on(line, format!("{cause}; {MEND}"))
    }

    fn push_word(&mut self, word: &str, line: u32) -> Result<(), FileError> {
        let number = word.parse().map_err(|_| {
            let word = names::quoted(word);
            self.holder.error_on(line, format!("{word} is not the number of a tile; {MEND}"))
        })?;
        self.push(number, line)
    }

    fn read_elements(&mut self) -> Result<(), FileError> {
        let mut tiles = self.holder.all("tile");
        tiles.try_for_each(|tile| self.push_word(tile.get("gid").unwrap_or("0"), tile.line()))
    }

    fn read_csv(&mut self) -> Result<(), FileError> {
        for (text, first_line) in self.holder.texts() {
            for (line, row) in (first_line..).zip(text.split('\n')) {
                let mut words = row.split(',').map(str::trim).filter(|word| !word.is_empty());
                words.try_for_each(|word| self.push_word(word, line))?;
            }
        }
        Ok(())
    }

    fn read_base64(&mut self, compression: Option<&str>) -> Result<(), FileError> {
        let (holder, line) = (self.holder, self.holder.line());
        let damaged = |form: &str| holder.error(format!("the {form} data is damaged; {MEND}"));
        let mut text = holder.text();
        text.retain(|c| !c.is_whitespace());
        let mut bytes = STANDARD.decode(text).map_err(|_| damaged("base64"))?;
        if let Some(compression) = compression {
            // One cell too many is enough to tell that there is a surplus.
            let most = 4 * (u64::from(self.cols * self.rows) + 1);
            bytes = unpack(&bytes, compression, most).map_err(|_| damaged(compression))?;
        }
        let (numbers, rest) = bytes.as_chunks();
        numbers.iter().try_for_each(|&number| self.push(u32::from_le_bytes(number), line))?;
        if rest.is_empty() { Ok(()) } else { Err(damaged("base64")) }
    }
}

fn unpack(packed: &[u8], compression: &str, most: u64) -> io::Result<Vec<u8>> {
    let decoder: Box<dyn Read + '_> = match compression {
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        _ => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other)?),
    };
    let mut bytes = Vec::new();
    decoder.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
