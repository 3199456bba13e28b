//! A value that slides while a layer sounds, written `300>900@40>600`.

use anyhow::{Result, ensure};

use super::source::{hertz, number, seconds};

#[derive(Clone)]
pub struct Curve(Vec<Point>);

#[derive(Clone, Copy)]
struct Point {
    value: f32,
    /// Whether the value is a multiple of the note being played.
    of_note: bool,
    /// Seconds. Points with none share the layer's length evenly.
    time: Option<f32>,
}

impl Curve {
    pub fn level(value: f32) -> Self {
        Self(vec![Point { value, of_note: false, time: None }])
    }

    pub fn note() -> Self {
        Self(vec![Point { value: 1.0, of_note: true, time: None }])
    }

    /// Each point is hertz, a note, or `x` and a multiple of the note being played.
    pub fn frequencies(text: &str) -> Result<Self> {
        Self::parse(text, |word| match word.strip_prefix('x') {
            Some(multiple) => Ok((number(multiple, 0.01..=100.0)?, true)),
            None => Ok((hertz(word)?, false)),
        })
    }

    /// Each point is a number up to `most`, and above zero, which a slide by ratio never reaches.
    pub fn amounts(text: &str, most: f32) -> Result<Self> {
        Self::parse(text, |word| Ok((number(word, 0.01..=most)?, false)))
    }

    fn parse(text: &str, value: impl Fn(&str) -> Result<(f32, bool)>) -> Result<Self> {
        let point = |word: &str| {
            let (word, time) = word.split_once('@').map_or((word, None), |(w, t)| (w, Some(t)));
            let (value, of_note) = value(word)?;
            Ok(Point { value, of_note, time: time.map(seconds).transpose()? })
        };
        let points = text.split('>').map(point).collect::<Result<Vec<_>>>()?;
        ensure!(points.iter().filter_map(|point| point.time).is_sorted(), "times must rise");
        Ok(Self(points))
    }

    /// The value `time` seconds into a layer of `length` seconds. It slides by equal ratios.
    pub fn at(&self, time: f32, length: f32, note: f32) -> f32 {
        let value = |point: &Point| if point.of_note { point.value * note } else { point.value };
        let (mut since, mut from) = (self.0[0].time.unwrap_or(0.0), value(&self.0[0]));
        for (index, point) in self.0.iter().enumerate().skip(1) {
            let share = (length - since) / (self.0.len() - index) as f32;
            let (until, to) = (point.time.unwrap_or(since + share), value(point));
            if time < since {
                break;
            } else if time < until {
                return from * libm::powf(to / from, (time - since) / (until - since));
            }
            (since, from) = (until, to);
        }
        from
    }
}
