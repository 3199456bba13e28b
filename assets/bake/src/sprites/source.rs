//! Reads a pixel source.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::layers::{Pictures, check_colours, compose, erased};
use crate::palette::lines_of_words;
use crate::{Canvas, Frame, Palette, Play, Sheet, Slice, Tag};

/// The longest side of a frame, in pixels.
const MAX_SIDE: i32 = 1024;
const KEYWORDS: [&str; 6] = ["size", "pivot", "part", "tag", "frame", "slice"];

/// A line's number and its words.
type Line<'a> = (usize, Vec<&'a str>);

/// Turns the text of the source at `path` into a sheet. An error starts with `path:line`.
pub fn parse(path: &Path, text: &str, palette: &Palette) -> Result<Sheet> {
    let lines: Vec<Line> = lines_of_words(text).collect();
    let mut reader = Reader {
        palette,
        line: 1,
        size: None,
        pivot: None,
        pictures: Pictures::new(),
        drafts: Vec::new(),
        slices: Vec::new(),
    };
    reader
        .sheet(super::stem(path), &lines)
        .map_err(|error| anyhow!("{}:{}: {error}", path.display(), reader.line))
}

/// A tag whose frames are still being read.
struct Draft {
    line: usize,
    name: String,
    play: Play,
    millis: Vec<u32>,
    frames: Vec<Canvas>,
}

struct Reader<'a> {
    palette: &'a Palette,
    /// The line to blame for an error.
    line: usize,
    size: Option<(i32, i32)>,
    pivot: Option<(i32, i32)>,
    pictures: Pictures,
    drafts: Vec<Draft>,
    slices: Vec<Slice>,
}

impl Reader<'_> {
    fn sheet(&mut self, name: String, lines: &[Line]) -> Result<Sheet> {
        for group in lines.chunk_by(|_, (_, words)| !KEYWORDS.contains(&words[0])) {
            self.line = group[0].0;
            self.statement(&group[0].1, &group[1..])?;
        }
        let size = self.size()?;
        ensure!(!self.drafts.is_empty(), "a sheet needs at least one `tag`");
        let drafts = std::mem::take(&mut self.drafts);
        let tags = drafts.into_iter().map(|draft| self.finish(draft)).collect::<Result<_>>()?;
        let pivot = self.pivot.unwrap_or((size.0 / 2, size.1));
        Ok(Sheet { name, size, pivot, tags, slices: std::mem::take(&mut self.slices) })
    }

    fn size(&self) -> Result<(i32, i32)> {
        self.size.context("`size WIDTH HEIGHT` must come first")
    }

    /// One line that starts with a keyword, and the rows of pixels under it.
    fn statement(&mut self, words: &[&str], rows: &[Line]) -> Result<()> {
        match *words {
            ["size", w, h] => {
                let size = (number(w)?, number(h)?);
                let fits = |side| (1..=MAX_SIDE).contains(&side);
                ensure!(fits(size.0) && fits(size.1), "a side must be 1 to {MAX_SIDE} pixels");
                ensure!(self.size.replace(size).is_none(), "a sheet has only one `size`");
            }
            ["pivot", x, y] => self.pivot = Some((number(x)?, number(y)?)),
            ["part", name, "=", ref layers @ ..] => self.define(name, self.compose(layers)?)?,
            ["part", ref names @ ..] if !names.is_empty() => return self.parts(names, rows),
            ["tag", name, play, ref millis @ ..] if !millis.is_empty() => {
                self.tag(name, play, millis)?;
            }
            ["frame", ref layers @ ..] => self.push(self.compose(layers)?)?,
            ["slice", name, x, y, w, h] => {
                self.slice(name, [number(x)?, number(y)?, number(w)?, number(h)?])?;
            }
            _ => bail!(
                "expected `size W H`, `pivot X Y`, `part NAME...`, `tag NAME loop|once MS...`, \
                 `frame LAYER...` or `slice NAME X Y W H`"
            ),
        }
        self.frames(rows)
    }

    fn compose(&self, layers: &[&str]) -> Result<Canvas> {
        compose(layers, self.size()?, &self.pictures, self.palette)
    }

    fn define(&mut self, name: &str, picture: Canvas) -> Result<()> {
        let earlier = self.pictures.insert(name.to_owned(), picture);
        ensure!(earlier.is_none(), "there is already a picture called `{name}`");
        Ok(())
    }

    fn parts(&mut self, names: &[&str], rows: &[Line]) -> Result<()> {
        let heading = self.line;
        let pictures = self.side_by_side(rows)?;
        self.line = heading;
        let (named, drawn) = (names.len(), pictures.len());
        ensure!(named == drawn, "this line names {named} part(s), but {drawn} are drawn under it");
        names.iter().zip(pictures).try_for_each(|(name, picture)| self.define(name, picture))
    }

    fn tag(&mut self, name: &str, play: &str, millis: &[&str]) -> Result<()> {
        ensure!(self.drafts.iter().all(|tag| tag.name != name), "there is already a tag `{name}`");
        let play = match play {
            "loop" => Play::Loop,
            "once" => Play::Once,
            other => bail!("a tag plays `loop` or `once`, not `{other}`"),
        };
        let time = |word: &&str| {
            let time = word.parse().ok().filter(|&millis| millis > 0);
            time.with_context(|| format!("`{word}` is not a time of 1 millisecond or more"))
        };
        let millis = millis.iter().map(time).collect::<Result<_>>()?;
        let name = name.to_owned();
        self.drafts.push(Draft { line: self.line, name, play, millis, frames: Vec::new() });
        Ok(())
    }

    /// Marks a box on the last frame so far.
    fn slice(&mut self, name: &str, bounds: [i32; 4]) -> Result<()> {
        let has_frame = self.drafts.last().is_some_and(|tag| !tag.frames.is_empty());
        ensure!(has_frame, "a slice needs a frame above it");
        ensure!(bounds[2] > 0 && bounds[3] > 0, "a slice must be at least 1 pixel wide and tall");
        let frame = self.drafts.iter().map(|tag| tag.frames.len()).sum::<usize>() - 1;
        let at = self.slices.iter().position(|slice| slice.name == name).unwrap_or_else(|| {
            self.slices.push(Slice { name: name.into(), boxes: Default::default() });
            self.slices.len() - 1
        });
        let earlier = self.slices[at].boxes.insert(frame, bounds);
        ensure!(earlier.is_none(), "this frame already has a slice `{name}`");
        Ok(())
    }

    /// Whole frames, side by side and stacked.
    fn frames(&mut self, rows: &[Line]) -> Result<()> {
        let (width, height) = if rows.is_empty() { return Ok(()) } else { self.size()? };
        for band in rows.chunks(height as usize) {
            for frame in self.side_by_side(band)? {
                self.line = band[0].0;
                let (w, h) = (frame.width(), frame.height());
                ensure!((w, h) == (width, height), "this frame is {w}x{h}, not {width}x{height}");
                self.push(erased(&frame))?;
            }
        }
        Ok(())
    }

    fn side_by_side(&mut self, rows: &[Line]) -> Result<Vec<Canvas>> {
        let Some((first_line, first)) = rows.first() else { return Ok(Vec::new()) };
        let widths = |words: &[&str]| words.iter().map(|word| word.len()).collect::<Vec<_>>();
        for (line, words) in rows {
            self.line = *line;
            words.iter().try_for_each(|word| check_colours(word, self.palette))?;
            let (found, wanted) = (widths(words), widths(first));
            ensure!(
                found == wanted,
                "the widths are {found:?}, but {wanted:?} on line {first_line}"
            );
        }
        let column = |i: usize| rows.iter().map(|(_, words)| words[i]).collect::<Vec<_>>();
        Ok((0..first.len()).map(|i| Canvas::from_rows(&column(i))).collect())
    }

    fn push(&mut self, frame: Canvas) -> Result<()> {
        let tag = self.drafts.last_mut().context("a frame needs a `tag` line above it")?;
        let name = format!("{}.{}", tag.name, tag.frames.len());
        tag.frames.push(frame.clone());
        self.define(&name, frame)
    }

    fn finish(&mut self, draft: Draft) -> Result<Tag> {
        let Draft { line, name, play, millis, frames } = draft;
        self.line = line;
        let (times, count) = (millis.len(), frames.len());
        ensure!(count > 0, "`{name}` has no frames");
        ensure!(times == 1 || times == count, "`{name}` has {count} frame(s) but {times} times");
        let timed = frames.into_iter().zip(millis.into_iter().cycle());
        let frames = timed.map(|(canvas, millis)| Frame { canvas, millis }).collect();
        Ok(Tag { name, play, frames })
    }
}

fn number(word: &str) -> Result<i32> {
    word.parse().with_context(|| format!("`{word}` is not a whole number"))
}
