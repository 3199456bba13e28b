//! Bitmap fonts, read from a text picture of their glyphs.

use std::path::Path;
use std::sync::Arc;

use hashbrown::HashMap;

use super::glyph::Glyph;
use super::measures::Measures;
use crate::files::{FileError, LookAlike};
use crate::geom::Rect;
use crate::names;

/// No glyph or measure of a font is larger than this many pixels.
const LARGEST: i32 = 128;
/// Pixels between glyphs.
const GAP: i32 = 1;
const MEASURES: [&str; 3] = ["height", "line", "space"];

pub(crate) type Glyphs = HashMap<char, Arc<Glyph>>;

/// A glyph as it is written: the number of its first row, and its rows.
type Drawn<'a> = (i32, Vec<&'a str>);

pub(crate) fn parse(path: &Path, text: &str) -> Result<(Glyphs, Measures), FileError> {
    let mut measures = [None; 3];
    // Each character has the index of its drawing.
    let (mut drawings, mut characters) = (Vec::<Drawn<'_>>::new(), HashMap::new());
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines =
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("//")).peekable();
    while let Some((number, line)) = lines.next() {
        let fault = |cause: String| FileError::at(path, number, cause);
        let character = |name: &str| {
            name.parse::<char>().map_err(|_| {
                fault(format!(
                    "{} is not one character; put spaces between them",
                    names::quoted(name)
                ))
            })
        };
        let add = |characters: &mut HashMap<_, _>, name, drawing| match characters
            .insert(character(name)?, drawing)
        {
            Some(_) => Err(fault(format!("{} is drawn twice", names::quoted(name)))),
            None => Ok(()),
        };
        let mut words = line.split_whitespace();
        let (word, first) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let value = |least| {
            let value = first.parse().ok().filter(|value| (least..=LARGEST).contains(value));
            let dash = first.chars().next().and_then(LookAlike::of);
            let cause = dash.map(|dash| dash.cause(word.len() + 2));
            let usual = || format!("`{word}` needs a whole number from {least} to {LARGEST}");
            value.ok_or_else(|| fault(cause.unwrap_or_else(usual)))
        };
        if let Some(measure) = MEASURES.iter().position(|known| names::same(known, word)) {
            measures[measure] = Some(value(1)?);
        } else if names::same(word, "glyphs") {
            let (top, names) = (value(-LARGEST)?, Vec::from_iter(words));
            let rows = std::iter::from_fn(|| lines.next_if(|row| row.1.starts_with(['#', '.'])));
            for (name, rows) in names.iter().zip(columns(path, names.len(), rows)?) {
                add(&mut characters, name, drawings.len())?;
                drawings.push((top, rows));
            }
        } else if names::same(word, "same") {
            let cause = || format!("{} has not been drawn above", names::quoted(first));
            let drawing = *characters.get(&character(first)?).ok_or_else(|| fault(cause()))?;
            words.try_for_each(|name| add(&mut characters, name, drawing))?;
        } else {
            let known = MEASURES.into_iter().chain(["glyphs", "same"]);
            return Err(fault(names::unknown("word", word, known)));
        }
    }
    let [Some(height), Some(line), Some(space)] = measures else {
        return Err(FileError::whole(path, "a font needs `height`, `line` and `space`, in pixels"));
    };
    let foot = |(top, rows): &Drawn<'_>| {
        Some(top + rows.iter().rposition(|row| row.contains('#'))? as i32 + 1)
    };
    let capitals = characters.get(&'H').and_then(|&at| foot(&drawings[at])).filter(|&it| it > 0);
    let baseline = capitals.unwrap_or(height - height / 4);

    let made = Vec::from_iter(drawings.iter().map(|drawn| Arc::new(glyph(drawn, baseline))));
    let mut glyphs =
        Glyphs::from_iter(characters.into_iter().map(|(it, at)| (it, made[at].clone())));
    glyphs.insert(' ', Glyph { advance: space + GAP, ..Glyph::default() }.into());
    let extent = made.iter().fold(Rect::new(0, 0, 1, 1), |all, glyph| all.union(glyph.bounds));
    Ok((glyphs, Measures { baseline, height, line, gap: GAP, extent }))
}

fn glyph((top, rows): &Drawn<'_>, baseline: i32) -> Glyph {
    let width = rows.first().map_or(0, |row| row.len()) as i32;
    let cover = rows.iter().flat_map(|row| row.bytes()).map(|mark| 255 * u8::from(mark == b'#'));
    let area = Rect::new(0, top - baseline, width, rows.len() as i32);
    Glyph::new(area, &Vec::from_iter(cover), width + GAP)
}

/// Cuts rows that each cross `count` glyphs into the rows of each glyph.
fn columns<'a>(
    path: &Path,
    count: usize,
    rows: impl Iterator<Item = (u32, &'a str)>,
) -> Result<Vec<Vec<&'a str>>, FileError> {
    let mut glyphs = vec![Vec::<&str>::new(); count];
    for (number, row) in rows {
        let fault = |cause: String| Err(FileError::at(path, number, cause));
        let found = row.split_whitespace().count();
        if found != count {
            return fault(format!(
                "this row crosses {found} glyphs, but {count} are named above it"
            ));
        }
        for (glyph, part) in glyphs.iter_mut().zip(row.split_whitespace()) {
            if part.len().max(glyph.len() + 1) > LARGEST as usize {
                return fault(format!("a glyph is over the limit of {LARGEST} px a side"));
            } else if part.contains(|c| c != '#' && c != '.') {
                return fault(format!("{} may hold only `#` and `.`", names::quoted(part)));
            } else if glyph.first().is_some_and(|first| first.len() != part.len()) {
                return fault(format!(
                    "{} is not as wide as the row above it",
                    names::quoted(part)
                ));
            }
            glyph.push(part);
        }
    }
    Ok(glyphs)
}
