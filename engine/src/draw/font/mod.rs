//! Fonts: which glyph stands for each character.

mod bitmap;
mod cache;
mod face;
mod glyph;
#[cfg(feature = "ttf")]
mod kerning;
mod measures;
#[cfg(feature = "ttf")]
mod outline;

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::cache::Cache;
use self::face::Face;
pub(super) use self::glyph::{Glyph, Run};
use self::measures::Measures;
use crate::files::{FileError, Files};
use crate::geom::ivec2;
use crate::limits;

const USUAL_PIXELS: u32 = 16;
/// The bytes of a font's caches.
const GLYPH_BUDGET: usize = 8 << 20;
const KERNING_BUDGET: usize = 1 << 20;

/// A bitmap, TrueType or OpenType font, with any that it falls back on. A clone shares the glyphs.
///
/// What none of them has is spelt in Latin letters or, failing that, drawn as a box.
///
/// ```
/// use bb_engine::draw::{Font, TextStyle};
/// use bb_engine::{files::Memory, geom::ivec2};
///
/// let source = "height 3\nline 4\nspace 2\n\nglyphs 0 L T\n#. ###\n#. .#.\n## .#.\n";
/// let font = Font::load(&Memory::default().with("tiny.txt", source), "tiny.txt".as_ref())?;
/// assert_eq!(font.measure("LT", TextStyle::PLAIN), ivec2(6, 3));
/// assert!(!font.has('ж') && font.with_fallback(&Font::built_in()).has('ж'));
/// # Ok::<(), bb_engine::files::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Font {
    shared: Arc<Shared>,
    pub(super) measures: Measures,
    is_kerned: bool,
}

#[derive(Debug)]
struct Shared {
    /// In the order that they are asked for a glyph.
    faces: Vec<Arc<Face>>,
    /// The first face's glyphs for ASCII, where they need no making. They are found with no hashing.
    ascii: Vec<Option<Arc<Glyph>>>,
    hollow_box: Arc<Glyph>,
    glyphs: Mutex<Cache<char, Arc<Glyph>>>,
    kerning: Mutex<Cache<[char; 2], i32>>,
}

impl Font {
    /// The engine's own font: capitals of 7 pixels, with Latin, Greek and Cyrillic letters and arrows.
    pub fn built_in() -> Self {
        let parsed = Face::parse("built_in.txt".as_ref(), include_str!("built_in.txt"));
        let (face, measures) = parsed.expect("the built-in font is sound");
        Self::new(vec![face.into()], measures)
    }

    /// Reads a bitmap font, whose form is in the manual, or a TrueType or OpenType one at 16 pixels.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, FileError> {
        Self::load_sized(files, path, USUAL_PIXELS)
    }

    /// As [`Self::load`], at this many pixels to the em. A bitmap font has only its own size.
    ///
    /// Edges are smoothed, but a pixel font at the size that it was made for is sharp.
    pub fn load_sized(files: &dyn Files, path: &Path, pixels: u32) -> Result<Self, FileError> {
        let most = limits::FONT_PIXELS;
        if !(1..=most).contains(&pixels) {
            let cause = format!("a size of {pixels} px is outside the limit of 1 to {most}");
            return Err(FileError::whole(path, cause));
        }
        let (face, measures) = Face::load(files, path, pixels)?;
        Ok(Self::new(vec![face.into()], measures))
    }

    /// A font that takes what this one lacks from `other`, on the same baseline. Its lines are this one's.
    #[must_use]
    pub fn with_fallback(&self, other: &Self) -> Self {
        let extent = self.measures.extent.union(other.measures.extent);
        let faces = [self, other].map(|font| &font.shared.faces[..]).concat();
        Self::new(faces, Measures { extent, ..self.measures })
    }

    fn new(faces: Vec<Arc<Face>>, measures: Measures) -> Self {
        let own = faces[0].ready(char::REPLACEMENT_CHARACTER).cloned();
        let size = ivec2(measures.height / 2 + 1, measures.baseline);
        let hollow_box = own.unwrap_or_else(|| Glyph::hollow_box(size).into());
        let measures = Measures { extent: measures.extent.union(hollow_box.bounds), ..measures };
        let is_kerned = faces.iter().any(|face| !matches!(**face, Face::Bitmap(_)));
        let shared = Shared {
            ascii: ('\0'..='\x7f').map(|character| faces[0].ready(character).cloned()).collect(),
            faces,
            hollow_box,
            glyphs: Cache::new(GLYPH_BUDGET).into(),
            kerning: Cache::new(KERNING_BUDGET).into(),
        };
        Self { shared: shared.into(), measures, is_kerned }
    }

    /// Whether it, or one that it falls back on, has a glyph for this character.
    pub fn has(&self, character: char) -> bool {
        self.shared.faces.iter().any(|face| face.has(character))
    }

    /// The memory of the glyphs and kerning that are kept from one use to the next: 9 MiB at most.
    pub fn cached_bytes(&self) -> usize {
        locked(&self.shared.glyphs).bytes() + locked(&self.shared.kerning).bytes()
    }

    #[inline]
    pub(super) fn glyph(&self, character: char) -> Cow<'_, Arc<Glyph>> {
        match self.shared.ascii.get(character as usize) {
            Some(Some(glyph)) => Cow::Borrowed(glyph),
            _ => self.look_up(character),
        }
    }

    fn look_up(&self, character: char) -> Cow<'_, Arc<Glyph>> {
        let character = if character.is_whitespace() { ' ' } else { character };
        if let Some(glyph) = self.shared.faces[0].ready(character) {
            return Cow::Borrowed(glyph);
        }
        Cow::Owned(locked(&self.shared.glyphs).get(character, || {
            let made = self.make(character).or_else(|| self.spell(character));
            let glyph = made.unwrap_or_else(|| self.shared.hollow_box.clone());
            let bytes = glyph.bytes();
            (glyph, bytes)
        }))
    }

    fn make(&self, character: char) -> Option<Arc<Glyph>> {
        if is_invisible(character) {
            return Some(Arc::default());
        }
        let found = self.shared.faces.iter().find_map(|face| face.glyph(character));
        let space = || Glyph { advance: self.measures.baseline / 2, ..Glyph::default() }.into();
        found.or_else(|| (character == ' ').then(space))
    }

    /// One glyph of the Latin letters that stand for a character, so that a line never breaks inside them.
    fn spell(&self, character: char) -> Option<Arc<Glyph>> {
        let mut word = Glyph::default();
        for letter in in_latin(character)?.chars() {
            word.append(&*self.make(letter)?);
        }
        Some(word.into())
    }

    /// The pixels to add between two characters, which is mostly none.
    #[inline]
    pub(super) fn kerning(&self, pair: [char; 2]) -> i32 {
        if self.is_kerned { self.look_up_kerning(pair) } else { 0 }
    }

    fn look_up_kerning(&self, pair: [char; 2]) -> i32 {
        locked(&self.shared.kerning).get(pair, || {
            let face = self.shared.faces.iter().find(|face| pair.iter().any(|&it| face.has(it)));
            (face.and_then(|face| face.kerning(pair)).unwrap_or(0), 0)
        })
    }
}

/// The soft hyphen, joiners, marks of direction and variation selectors, which come with pasted text.
fn is_invisible(character: char) -> bool {
    matches!(character as u32, 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x2069 | 0xfe00..=0xfe0f | 0xfeff)
}

/// A cache is whole whenever it is unlocked, even by a panic.
fn locked<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "transliterate")]
fn in_latin(character: char) -> Option<&'static str> {
    let is_fault = character.is_control() || character == char::REPLACEMENT_CHARACTER;
    deunicode::deunicode_char(character).filter(|_| !is_fault)
}

#[cfg(not(feature = "transliterate"))]
fn in_latin(_: char) -> Option<&'static str> {
    None
}
