//! Fills a rectangle of cells from a list of numbers, never past the size that it declares.

use super::syntax::{COUNT, Element, Scalar};
use crate::files::FileError;
use crate::geom::{Cell, IVec2, ivec2};
use crate::tiled::cells::Numbered;
use crate::{limits, names};

pub(crate) const MEND: &str = "mend the data, or restore an earlier copy of the map";

/// The columns and rows that two keys declare.
pub(crate) fn size(of: Element<'_>, keys: [&str; 2]) -> Result<IVec2, FileError> {
    checked(of, of.needed(keys[0], COUNT)? as u64, of.needed(keys[1], COUNT)? as u64)
}

/// Columns and rows, if they are within the limit.
pub(crate) fn checked(of: Element<'_>, cols: u64, rows: u64) -> Result<IVec2, FileError> {
    let limit = limits::LAYER_CELLS;
    if cols.max(1) * rows.max(1) > limit {
        return Err(of.error(format!(
            "{cols} x {rows} tiles is over the limit of {limit} cells; make the map smaller"
        )));
    }
    Ok(ivec2(cols as i32, rows as i32))
}

/// Counts what a map declares, so that one that is too large is refused before any of it is read.
#[derive(Default)]
pub(crate) struct Totals {
    cells: u64,
    objects: usize,
}

impl Totals {
    pub(crate) fn add_cells(&mut self, layer: Element<'_>, cells: u64) -> Result<(), FileError> {
        self.cells += cells;
        if self.cells > limits::MAP_CELLS {
            let limit = limits::MAP_CELLS;
            return Err(layer.error(format!(
                "the map is over the limit of {limit} cells; merge or remove some layers"
            )));
        }
        Ok(())
    }

    pub(crate) fn add_object(&mut self, object: Element<'_>) -> Result<(), FileError> {
        self.objects += 1;
        if self.objects > limits::OBJECTS {
            let cause = format!("the map is over the limit of {} objects", limits::OBJECTS);
            return Err(object.error(cause + "; remove some"));
        }
        Ok(())
    }
}

/// A rectangle of cells that is being filled row by row.
pub(crate) struct Filling<'a> {
    data: Element<'a>,
    first: Cell,
    size: IVec2,
    next: IVec2,
    cells: &'a mut Numbered,
}

impl<'a> Filling<'a> {
    pub(crate) fn new(
        data: Element<'a>,
        first: Cell,
        size: IVec2,
        cells: &'a mut Numbered,
    ) -> Self {
        let next = ivec2(0, if size.x == 0 { size.y } else { 0 });
        Self { data, first, size, next, cells }
    }

    #[inline]
    pub(crate) fn push(&mut self, number: u32, line: u32) -> Result<(), FileError> {
        if self.next.y == self.size.y {
            return Err(self.wrong_count(line, "more"));
        }
        self.cells.push(self.first.offset(self.next), number, line);
        self.next.x += 1;
        if self.next.x == self.size.x {
            self.next = ivec2(0, self.next.y + 1);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn push_word(&mut self, word: &str, line: u32) -> Result<(), FileError> {
        // A script may write 1 as 1.0.
        let with_point = || Scalar::Text(word).whole()?.try_into().ok();
        let number = word.parse().ok().or_else(with_point).ok_or_else(|| {
            let word = names::quoted(word);
            self.data.error_on(line, format!("{word} is not the number of a tile; {MEND}"))
        })?;
        self.push(number, line)
    }

    /// Reads numbers with commas between them: Tiled's CSV, or a list in JSON.
    pub(crate) fn push_csv(&mut self) -> Result<(), FileError> {
        if self.data.json().is_some_and(|list| list.items().next().is_some()) {
            return Err(self
                .data
                .error("the cells must be one list of numbers; leave out any quotes"));
        }
        for (text, first_line) in self.data.texts() {
            // The line ends of a JSON string are not those of its file.
            let step = usize::from(self.data.json().is_none_or(|it| it.numbers().is_some()));
            for (index, row) in text.split('\n').enumerate() {
                let line = first_line + (index * step) as u32;
                let mut words = row.split([',']).map(str::trim).filter(|word| !word.is_empty());
                words.try_for_each(|word| self.push_word(word, line))?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<(), FileError> {
        if self.next.y == self.size.y {
            return Ok(());
        }
        let found = format!("only {}", self.next.y * self.size.x + self.next.x);
        Err(self.wrong_count(self.data.line(), &found))
    }

    #[cold]
    fn wrong_count(&self, line: u32, found: &str) -> FileError {
        let IVec2 { x: cols, y: rows } = self.size;
        let cells = cols * rows;
        let cause = format!("{cols} x {rows} tiles need {cells} cells, but the data has {found}");
        self.data.error_on(line, format!("{cause}; {MEND}"))
    }
}
