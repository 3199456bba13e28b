//! Bitmap fonts, read from a text picture of their glyphs.

use std::path::Path;
use std::sync::Arc;

use hashbrown::HashMap;

use super::stretches::stretches;
use crate::files::{FileError, Files};
use crate::geom::{IVec2, Rect, ivec2};
use crate::names;

/// No glyph or measure of a font is larger than this many pixels.
const LARGEST: i32 = 128;

/// A glyph as rectangles, measured from the top of the capitals. It needs no texture.
#[derive(Clone, Debug, Default)]
pub(super) struct Glyph {
    pub width: i32,
    pub ink: Vec<Rect>,
    /// The pixels that touch the ink, by a side or a corner.
    pub outline: Vec<Rect>,
}

/// A proportional bitmap font. A clone shares the glyphs.
///
/// ```
/// use bb_engine::draw::{Font, TextStyle};
/// use bb_engine::{files::Memory, geom::ivec2};
///
/// let source = "height 3\nline 4\nspace 2\n\nglyphs 0 L T\n#. ###\n#. .#.\n## .#.\n";
/// let font = Font::load(&Memory::default().with("tiny.txt", source), "tiny.txt".as_ref())?;
/// assert_eq!(font.measure("LT", TextStyle::PLAIN), ivec2(6, 3));
/// # Ok::<(), bb_engine::files::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Font {
    glyphs: Arc<HashMap<char, Glyph>>,
    /// What each character of ASCII is drawn as, which is found with no hashing.
    ascii: Arc<[Glyph]>,
    /// It holds the ink and the outline of any glyph.
    pub(super) extent: Rect,
    /// From the top of the capitals to the bottom of the descenders.
    pub(super) height: i32,
    /// From one line to the next.
    pub(super) line: i32,
}

impl Font {
    /// The engine's own font: capitals of 7 pixels, with ASCII, Latin-1's letters and arrows.
    pub fn built_in() -> Self {
        Self::parse("font.txt".as_ref(), include_str!("font.txt"))
            .expect("the built-in font is sound")
    }

    /// Reads a font. The manual's page on drawing gives the form.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, FileError> {
        Self::parse(path, &files.text(path)?)
    }

    /// Whether the font has a glyph for this character. The others are drawn as a box.
    pub fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character)
    }

    #[inline]
    pub(super) fn glyph(&self, character: char) -> &Glyph {
        self.ascii.get(character as usize).unwrap_or_else(|| look_up(&self.glyphs, character))
    }

    fn parse(path: &Path, text: &str) -> Result<Self, FileError> {
        const MEASURES: [&str; 3] = ["height", "line", "space"];
        let mut measures = [None; 3];
        let mut glyphs = HashMap::new();
        let lines = (1..).zip(text.lines().map(str::trim));
        let mut lines =
            lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("//")).peekable();
        while let Some((number, line)) = lines.next() {
            let fault = |cause: String| FileError::at(path, number, cause);
            let mut words = line.split_whitespace();
            let word = words.next().unwrap_or_default();
            let measure = MEASURES.iter().position(|known| names::same(known, word));
            if measure.is_none() && !names::same(word, "glyphs") {
                return Err(fault(names::unknown(
                    "word",
                    word,
                    MEASURES.into_iter().chain(["glyphs"]),
                )));
            }
            let least = if measure.is_some() { 1 } else { -LARGEST };
            let value = words.next().and_then(|value| value.parse().ok());
            let value =
                value.filter(|value| (least..=LARGEST).contains(value)).ok_or_else(|| {
                    fault(format!("`{word}` needs a whole number from {least} to {LARGEST}"))
                })?;
            if let Some(measure) = measure {
                measures[measure] = Some(value);
                continue;
            }
            let rows = std::iter::from_fn(|| lines.next_if(|row| row.1.starts_with(['#', '.'])));
            let characters: Vec<&str> = words.collect();
            for (name, rows) in characters.iter().zip(columns(path, characters.len(), rows)?) {
                let character = name.parse::<char>().map_err(|_| {
                    fault(format!(
                        "{} is not one character; put spaces between them",
                        names::quoted(name)
                    ))
                })?;
                let size = ivec2(rows.first().map_or(0, |row| row.len()) as i32, rows.len() as i32);
                let inked = |at: IVec2| rows[at.y as usize].as_bytes()[at.x as usize] == b'#';
                if glyphs.insert(character, Glyph::new(size, value, inked)).is_some() {
                    return Err(fault(format!("{} is drawn twice", names::quoted(name))));
                }
            }
        }
        let [Some(height), Some(line), Some(space)] = measures else {
            return Err(FileError::whole(
                path,
                "a font needs `height`, `line` and `space`, in pixels",
            ));
        };
        glyphs.insert(' ', Glyph { width: space, ..Glyph::default() });
        glyphs.entry(char::REPLACEMENT_CHARACTER).or_insert_with(|| {
            let size = ivec2(height / 2 + 1, height - height / 4);
            Glyph::new(size, 0, |at| at.min_element() == 0 || (size - at).min_element() == 1)
        });
        let ascii = ('\0'..='\x7f').map(|character| look_up(&glyphs, character).clone()).collect();
        let outlines = glyphs.values().flat_map(|glyph| &glyph.outline);
        let extent = outlines.fold(Rect::new(0, 0, 1, 1), |all, &part| all.union(part));
        Ok(Self { glyphs: Arc::new(glyphs), ascii, extent, height, line })
    }
}

fn look_up(glyphs: &HashMap<char, Glyph>, character: char) -> &Glyph {
    let character = if character.is_whitespace() { ' ' } else { character };
    glyphs.get(&character).unwrap_or_else(|| &glyphs[&char::REPLACEMENT_CHARACTER])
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

impl Glyph {
    /// `inked` is asked only about pixels within `size`, whose first row lies at `top`.
    fn new(size: IVec2, top: i32, inked: impl Fn(IVec2) -> bool) -> Self {
        let area = Rect::new(0, top, size.x, size.y);
        let ink = |at: IVec2| area.contains(at) && inked(at - area.min());
        let near = |at: IVec2| (0..9).any(|n| ink(at + ivec2(n % 3, n / 3) - 1));
        let outline = rectangles(area.grown(1), |at| near(at) && !ink(at));
        Self { width: size.x, ink: rectangles(area, ink), outline }
    }
}

/// Covers the marked pixels once each, joining runs that lie squarely under one another.
fn rectangles(area: Rect, marked: impl Fn(IVec2) -> bool) -> Vec<Rect> {
    let mut found: Vec<Rect> = Vec::new();
    for y in area.y..area.bottom() {
        let runs = stretches(area.x..area.right(), |x| marked(ivec2(x, y)));
        for (x, w, _) in runs.filter(|run| run.2) {
            match found.iter_mut().rfind(|above| (above.x, above.w, above.bottom()) == (x, w, y)) {
                Some(above) => above.h += 1,
                None => found.push(Rect::new(x, y, w, 1)),
            }
        }
    }
    found
}
