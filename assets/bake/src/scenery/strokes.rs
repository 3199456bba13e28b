//! Drawings written as strokes: shapes filled with ink, and copies of named figures.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;

use super::brush::Pictures;
use super::clods::Patch;
use super::shapes::shape;
use crate::{CLEAR, Canvas, Colour};

/// How deeply figures may hold figures, which stops one that holds itself.
const DEEPEST: u32 = 16;

/// A drawing with no bounds. Along an axis that has a period, it repeats.
#[derive(Default)]
pub struct Plate {
    pixels: BTreeMap<(i32, i32), Colour>,
    periods: [Option<i32>; 2],
}

impl Plate {
    pub fn repeating(periods: [Option<i32>; 2]) -> Self {
        Self { periods, ..Self::default() }
    }

    fn place(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let round = |at: i32, period: Option<i32>| period.map_or(at, |it| at.rem_euclid(it.max(1)));
        (round(x, self.periods[0]), round(y, self.periods[1]))
    }

    fn get(&self, at: (i32, i32)) -> Colour {
        self.pixels.get(&self.place(at)).copied().unwrap_or(CLEAR)
    }

    fn set(&mut self, at: (i32, i32), colour: Colour) {
        match colour {
            CLEAR => self.pixels.remove(&self.place(at)),
            _ => self.pixels.insert(self.place(at), colour),
        };
    }

    /// Lays the drawing on a canvas, with its origin at `origin`.
    pub fn print(&self, canvas: &mut Canvas, origin: (i32, i32)) {
        for (&(x, y), &colour) in &self.pixels {
            canvas.set(origin.0 + x, origin.1 + y, colour);
        }
    }

    /// Colours the pixels on the upper left edge, and those on the lower right. Clear leaves them.
    fn bevel(&mut self, light: Colour, shade: Colour) {
        let edge = |&(x, y): &(i32, i32)| {
            let is_open =
                |step| self.get((x + step, y)) == CLEAR || self.get((x, y + step)) == CLEAR;
            let side = [(-1, light), (1, shade)].into_iter().find(|&(step, _)| is_open(step));
            side.filter(|&(_, colour)| colour != CLEAR).map(|(_, colour)| ((x, y), colour))
        };
        let edges: Vec<_> = self.pixels.keys().filter_map(edge).collect();
        self.pixels.extend(edges);
    }

    /// Colours the clear pixels that share a side with a drawn one.
    fn outline(&mut self, colour: Colour) {
        let sides = |&(x, y): &(i32, i32)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        let clear = self.pixels.keys().flat_map(sides).filter(|&at| self.get(at) == CLEAR);
        Vec::from_iter(clear).into_iter().for_each(|at| self.set(at, colour));
    }
}

/// A theme's named drawings, at one moment of an animation.
#[derive(Clone, Copy)]
pub struct Easel<'a> {
    figures: &'a BTreeMap<String, String>,
    pixels: &'a BTreeMap<String, Pictures>,
    phase: f32,
    depth: u32,
}

impl<'a> Easel<'a> {
    pub fn new(
        figures: &'a BTreeMap<String, String>,
        pixels: &'a BTreeMap<String, Pictures>,
    ) -> Self {
        Self { figures, pixels, phase: 0.0, depth: 0 }
    }

    pub fn at_frame(self, frame: i32, frames: i32) -> Self {
        Self { phase: frame as f32 / frames as f32, ..self }
    }

    /// Draws strokes, which end at a semicolon or a line's end.
    pub fn draw(self, strokes: &str, plate: &mut Plate, rng: &mut Rng) -> Result<()> {
        for stroke in strokes.split(['\n', ';']).map(str::trim).filter(|it| !it.is_empty()) {
            // A stream each, so that editing one stroke's numbers leaves the others as they were.
            self.repeat(stroke, (0, 0), plate, &mut rng.fork())
                .with_context(|| format!("`{stroke}`"))?;
        }
        Ok(())
    }

    fn repeat(self, stroke: &str, at: (i32, i32), plate: &mut Plate, rng: &mut Rng) -> Result<()> {
        let Some((inner, times)) = stroke.rsplit_once('*') else {
            return self.stroke(stroke, at, plate, rng);
        };
        let [count, dx, dy] = numbers(times.split_whitespace(), rng)?[..] else {
            bail!("`*` needs a count and a step");
        };
        (0..count).try_for_each(|i| self.repeat(inner, (at.0 + i * dx, at.1 + i * dy), plate, rng))
    }

    fn stroke(self, stroke: &str, at: (i32, i32), plate: &mut Plate, rng: &mut Rng) -> Result<()> {
        match stroke.split_whitespace().collect::<Vec<_>>()[..] {
            ["bevel", colours] if let &[light, shade] = colours.as_bytes() => {
                plate.bevel(light, shade)
            }
            ["outline", colour] if let &[colour] = colour.as_bytes() => plate.outline(colour),
            ["put", name, x, y, ref changes @ ..] => {
                let (x, y) = (at.0 + number(x, rng)?, at.1 + number(y, rng)?);
                for pixel in self.figure(name, rng)?.pixels {
                    let ((dx, dy), colour) = changes.iter().try_fold(pixel, changed)?;
                    plate.set((x + dx, y + dy), colour);
                }
            }
            [name, ink, ref sizes @ ..] => {
                let pixels = shape(name, &numbers(sizes.iter().copied(), rng)?, self.phase, rng)?;
                let pixels = pixels.into_iter().map(|(x, y)| (at.0 + x, at.1 + y)).collect();
                self.fill(&pixels, ink, plate, rng)?;
            }
            _ => bail!("a stroke is a shape, an ink and numbers"),
        }
        Ok(())
    }

    fn figure(self, name: &str, rng: &mut Rng) -> Result<Plate> {
        ensure!(self.depth < DEEPEST, "figures hold each other more than {DEEPEST} deep");
        let mut plate = Plate::default();
        let (name, choice) = name.split_once('.').unwrap_or((name, ""));
        if let Some(strokes) = self.figures.get(name) {
            Self { depth: self.depth + 1, ..self }.draw(strokes, &mut plate, rng)?;
            return Ok(plate);
        }
        let Pictures(pictures) = self.pixels.get(name).context("there is no such figure")?;
        let index = match choice {
            "" => rng.u32(0..pictures.len() as u32) as usize,
            "moving" => (self.phase * pictures.len() as f32) as usize,
            index => index.parse()?,
        };
        let picture = pictures.get(index).context("there are not so many pictures")?;
        plate.pixels.extend(picture.drawn().map(|(x, y, colour)| ((x, y), colour)));
        Ok(plate)
    }

    fn fill(self, pixels: &Patch, ink: &str, plate: &mut Plate, rng: &mut Rng) -> Result<()> {
        let (over, ink) = ink.split_once('>').map_or((None, ink), |(over, ink)| (Some(over), ink));
        let colour_at: Box<dyn Fn((i32, i32)) -> Colour> = match ink.as_bytes() {
            [b'@', ..] => {
                let mut tile = self.figure(&ink[1..], rng)?;
                tile.periods =
                    [0, 1].map(|axis| tile.pixels.keys().map(|&(x, y)| [x, y][axis] + 1).max());
                Box::new(move |at| tile.get(at))
            }
            [b'-', ramp @ ..] if !ramp.is_empty() => Box::new(shading(pixels, ramp, |at| at)),
            [b'|', ramp @ ..] if !ramp.is_empty() => {
                Box::new(shading(pixels, ramp, |(x, y)| (y, x)))
            }
            &[colour] => Box::new(move |_| colour),
            &[even, odd] => Box::new(move |(x, y)| if (x + y) % 2 == 0 { even } else { odd }),
            _ => bail!("`{ink}` is not an ink"),
        };
        for &at in pixels {
            if over.is_none_or(|over| over.as_bytes().contains(&plate.get(at))) {
                plate.set(at, colour_at(at));
            }
        }
        Ok(())
    }
}

/// Spreads a ramp over each line of a shape. `turn` gives a pixel's place along its line, and the line.
fn shading<'a>(
    pixels: &Patch,
    ramp: &'a [Colour],
    turn: fn((i32, i32)) -> (i32, i32),
) -> impl Fn((i32, i32)) -> Colour + use<'a> {
    let mut spans = BTreeMap::new();
    for (along, line) in pixels.iter().copied().map(turn) {
        let (first, last) = spans.entry(line).or_insert((along, along));
        (*first, *last) = (along.min(*first), along.max(*last));
    }
    move |at| {
        let (along, line) = turn(at);
        let (first, last) = spans[&line];
        ramp[(2 * (along - first) + 1) as usize * ramp.len() / (2 * (last - first + 1)) as usize]
    }
}

type Pixel = ((i32, i32), Colour);

fn changed(((x, y), colour): Pixel, change: &&str) -> Result<Pixel> {
    Ok(match *change {
        "mirror" => ((-1 - x, y), colour),
        "flip" => ((x, -1 - y), colour),
        "turn" => ((-1 - y, x), colour),
        swap => ((x, y), swapped(colour, swap)?),
    })
}

/// A colour after a swap such as `ab>cd`.
pub fn swapped(colour: Colour, swap: &str) -> Result<Colour> {
    let (from, to) = swap
        .split_once('>')
        .filter(|(from, to)| from.len() == to.len())
        .with_context(|| format!("`{swap}` is not a change such as `mirror` or `ab>cd`"))?;
    Ok(from.bytes().zip(to.bytes()).find(|&(old, _)| old == colour).map_or(colour, |(_, new)| new))
}

fn numbers<'a>(words: impl Iterator<Item = &'a str>, rng: &mut Rng) -> Result<Vec<i32>> {
    words.map(|word| number(word, rng)).collect()
}

/// A whole number, or one at random from a range such as `3..8`.
fn number(word: &str, rng: &mut Rng) -> Result<i32> {
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    let [first, last] = [first, last].map(|end| end.parse::<i16>().map(i32::from));
    let (first, last) = (first?, last?);
    Ok(rng.i32(first.min(last)..=first.max(last)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(strokes: &str) -> Result<Canvas> {
        let figures = [("hook", "box a 0 0 2 1; box b 0 1 1 1"), ("knot", "put knot 0 0")];
        let figures = figures.map(|(name, strokes)| (name.into(), strokes.into())).into();
        let (mut plate, mut canvas) = (Plate::repeating([Some(6), None]), Canvas::new(6, 2));
        Easel::new(&figures, &BTreeMap::new()).draw(strokes, &mut plate, &mut Rng::with_seed(0))?;
        plate.print(&mut canvas, (0, 0));
        Ok(canvas)
    }

    #[test]
    fn strokes_shade_mask_repeat_and_wrap() {
        for (strokes, rows) in [
            ("box -abc 0 0 6 1", ["aabbcc", ""]),
            ("box a 0 0 1 2 * 3 2 0; box a>b 0 1 6 1", ["a.a.a.", "b.b.b."]),
            ("box a 5 0 2 2; box . 0 0 1 1", [".....a", "a....a"]),
            ("put hook 6 0 mirror a>c", ["....cc", ".....b"]),
            ("box a 1 0 2 1; outline b", ["baab..", ".bb..."]),
            ("box @hook 0 0 6 2", ["aaaaaa", "b.b.b."]),
        ] {
            assert_eq!(drawn(strokes).unwrap(), Canvas::from_rows(&rows), "{strokes}");
        }
    }

    #[test]
    fn a_faulty_stroke_is_quoted() {
        for stroke in
            ["box a 1 2", "box abc 0 0 1 1", "put nothing 0 0", "put knot 0 0", "box a 0 0 1 x"]
        {
            assert_eq!(drawn(stroke).unwrap_err().to_string(), format!("`{stroke}`"));
        }
    }
}
