//! What a sentence asks for, with the seed's choice wherever it is silent.

use std::fmt;

use bb_engine::Kiss;

use super::lexicon::Sense;
use super::monsters::MONSTERS;
use super::reading::{Mention, mentions};
use super::style::{STYLES, Style};

/// The pieces of a tiny, a short, a long and a very long level.
const PIECES: [(i32, usize); 4] = [(-2, 2), (-1, 3), (1, 7), (2, 10)];
/// With no word of length it has this many, and one more for each so many characters, up to two.
const USUAL_PIECES: usize = 4;
const CHARACTERS_A_PIECE: usize = 32;
/// The enemies that have pieces of their own, and are not placed as monsters are.
pub(crate) const MACHINES: [&str; 3] = ["cannon", "crusher", "grinder"];

/// The lie of a whole level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Open ground from left to right. Where it is built, it is ramparts.
    Hills,
    /// A climb between two walls, to the roof.
    Tower,
    /// Islands in the sky.
    Islands,
    /// Tunnels that wind down, or up.
    Caves,
    /// Chambers that are joined under water.
    Flooded,
    /// A shore, and a dive for the key.
    Sea,
    /// A ring round a locked vault.
    Loop,
    /// A spiral of rooms, each with the next wall for its floor.
    Gravity,
}

impl Shape {
    pub(crate) fn is_wet(self) -> bool {
        matches!(self, Self::Sea | Self::Flooded)
    }
}

/// How little clumsiness a level forgives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difficulty {
    VeryEasy,
    Easy,
    Normal,
    Hard,
    VeryHard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["very easy", "easy", "normal", "hard", "very hard"][*self as usize])
    }
}

/// How many of a kind are asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Some,
    Many,
    Exactly(usize),
}

pub(crate) struct Wish {
    pub style: &'static Style,
    pub shape: Shape,
    pub difficulty: Option<Difficulty>,
    pub pieces: usize,
    pub dark: bool,
    /// Whether it leads up (1) or down (-1).
    pub slant: i32,
    /// In the order of the sentence, and none of them banned.
    pub named: Vec<(&'static str, Amount)>,
    banned: Vec<&'static str>,
}

impl Wish {
    pub(crate) fn new(text: &str, seed: u64) -> Self {
        let (denied, said): (Vec<_>, Vec<_>) = mentions(text).iter().partition(|it| it.is_denied);
        let banned = banned(&denied, &said);
        let mut named: Vec<(&str, Amount)> = Vec::new();
        for mention in &said {
            let Sense::Kind(kind) = mention.sense else { continue };
            if !banned.contains(&kind) && named.iter().all(|known| known.0 != kind) {
                named.push((kind, mention.amount));
            }
        }
        let (style, shape) = setting(&said, &denied, &banned, &mut Kiss::new(seed));

        // "Not hard" is easy, and "not long" is short.
        let scale = |of: fn(Sense) -> Option<i32>| {
            let stressed = |it: &Mention| Some(of(it.sense)? * if it.is_stressed { 2 } else { 1 });
            let opposite = || denied.iter().find_map(|it| Some(-of(it.sense)?.signum()));
            said.iter().find_map(stressed).or_else(opposite).map(|step| step.clamp(-2, 2))
        };
        let difficulty = scale(|it| match it {
            Sense::Difficulty(difficulty) => Some(difficulty as i32 - Difficulty::Normal as i32),
            _ => None,
        });
        let length = scale(|it| if let Sense::Length(step) = it { Some(step) } else { None });
        let slant = scale(|it| if let Sense::Slant(way) = it { Some(way) } else { None });
        let dark =
            scale(|it| if let Sense::Dark(is) = it { Some(2 * i32::from(is) - 1) } else { None });
        let characters = text.to_uppercase().chars().filter(|c| c.is_alphanumeric()).count();
        let usual = USUAL_PIECES + (characters / CHARACTERS_A_PIECE).min(2);
        Self {
            style,
            shape,
            difficulty: difficulty.map(|step| Difficulty::ALL[(step + 2) as usize]),
            pieces: PIECES.iter().find(|it| Some(it.0) == length).map_or(usual, |it| it.1),
            dark: dark > Some(0),
            slant: slant.unwrap_or(0).signum(),
            named,
            banned,
        }
    }

    pub(crate) fn allows(&self, kind: &str) -> bool {
        !self.banned.contains(&kind)
    }

    pub(crate) fn amount(&self, kind: &str) -> Option<Amount> {
        self.named.iter().find(|named| named.0 == kind).map(|named| named.1)
    }

    pub(crate) fn names(&self, kind: &str) -> bool {
        self.amount(kind).is_some()
    }

    /// What it is built for.
    pub(crate) fn grade(&self) -> Difficulty {
        self.difficulty.unwrap_or(Difficulty::Normal)
    }
}

impl Difficulty {
    const ALL: [Self; 5] = [Self::VeryEasy, Self::Easy, Self::Normal, Self::Hard, Self::VeryHard];
}

/// The kinds that are denied, and those that cannot be without them. A word for a whole class
/// spares those of it that are asked for.
fn banned(denied: &[Mention], said: &[Mention]) -> Vec<&'static str> {
    let is_unasked = |kind: &&'static str| said.iter().all(|it| it.sense != Sense::Kind(kind));
    let mut banned = Vec::new();
    for mention in denied {
        match mention.sense {
            Sense::Kind("monster") => {
                let kinds = MONSTERS.iter().map(|monster| monster.kind);
                banned.extend(kinds.chain(MACHINES).filter(is_unasked));
            }
            Sense::Kind("hazard") => banned.extend(MACHINES.into_iter().filter(is_unasked)),
            Sense::Kind("water") => {
                banned.extend(["water", "flood", "fish", "jellyfish", "air_vent"])
            }
            Sense::Kind("bubble") => banned.extend(["bubble", "bubble_source"]),
            Sense::Kind("key") => banned.extend(["key", "lock"]),
            Sense::Kind("gate") => banned.extend(["gate", "lever", "timer", "plate"]),
            Sense::Kind(kind) => banned.push(kind),
            _ => {}
        }
    }
    banned
}

/// A word for a shape outweighs a place's own shape, and a place outweighs a hint. Of equals the
/// first counts.
fn setting(
    said: &[Mention],
    denied: &[Mention],
    banned: &[&str],
    random: &mut Kiss,
) -> (&'static Style, Shape) {
    let (mut themes, mut shapes) = (Vec::new(), Vec::new());
    for mention in said {
        match mention.sense {
            Sense::Place(theme, shape) => {
                themes.push((0, theme));
                shapes.extend(shape.map(|shape| (1, shape)));
            }
            Sense::ThemeHint(theme) => themes.push((1, theme)),
            Sense::Shape(shape) => shapes.push((0, shape)),
            Sense::ShapeHint(shape) => shapes.push((2, shape)),
            _ => {}
        }
    }
    let is_flooded = said.iter().any(|it| it.sense == Sense::Flooded);
    let indoors = themes.iter().find(|it| it.0 == 0 && !["water", "meadow"].contains(&it.1));
    let is_sea_cave = shapes.contains(&(1, Shape::Sea)) && shapes.contains(&(1, Shape::Caves));
    match indoors {
        Some(&(_, theme)) if is_flooded || is_sea_cave => {
            themes.insert(0, (0, theme));
            shapes.push((0, Shape::Flooded));
        }
        _ if is_flooded => {
            themes.insert(0, (1, "water"));
            shapes.push((0, Shape::Sea));
        }
        _ => {}
    }

    let can_be = |shape: &Shape| {
        let needs = match shape {
            Shape::Flooded | Shape::Sea => "water",
            Shape::Loop => "lock",
            Shape::Gravity => "gravity",
            _ => "",
        };
        !banned.contains(&needs) && denied.iter().all(|it| it.sense != Sense::Shape(*shape))
    };
    let shape = shapes.iter().filter(|it| can_be(&it.1)).min_by_key(|it| it.0).map(|it| it.1);
    let theme = themes.iter().min_by_key(|it| it.0).map(|it| it.1);
    let suits = |style: &&Style| match (theme, shape) {
        (Some(theme), _) => style.theme == theme,
        (None, Some(shape)) => style.shapes.contains(&shape),
        (None, None) => {
            !denied.iter().any(|it| matches!(it.sense, Sense::Place(not, _) if not == style.theme))
        }
    };
    let styles = Vec::from_iter(STYLES.iter().filter(suits));
    let style = pick(&styles, random).unwrap_or(&STYLES[0]);
    let own = Vec::from_iter(style.shapes.iter().copied().filter(can_be));
    (style, shape.or_else(|| pick(&own, random)).unwrap_or(Shape::Hills))
}

/// One of some options, if there are any.
pub(crate) fn pick<T: Copy>(options: &[T], random: &mut Kiss) -> Option<T> {
    options.get(random.range(0..options.len() as i32) as usize).copied()
}
