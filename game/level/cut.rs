//! Terrain as a legend cuts, mirrors and turns it.

use bb_engine::prelude::*;
use bb_engine::tiles::{Corner, Ramp};

use super::{TURN, terrain};
use crate::rules::{Choice, Property, Spec, Value};

const SHAPE: Property<Shape> =
    Property::choice("shape", "full", "The part of its cell that it fills.");
const MIRRORED: Property<bool> = Property::flag("mirrored", false, "A slope falls to the right.");

/// The properties of terrain in a legend.
pub(super) const PROPERTIES: [Spec; 3] = [TURN.spec, SHAPE.spec, MIRRORED.spec];

impl Choice for Shape {
    const NAMES: &[&str] = &[
        "full",
        "half",
        "slope",
        "ramp_1_of_2",
        "ramp_2_of_2",
        "ramp_1_of_3",
        "ramp_2_of_3",
        "ramp_3_of_3",
    ];
    const VALUES: &[Self] = &[
        Self::Solid,
        Self::Half(Dir::Down),
        Self::Slope(Corner::BottomRight),
        Self::Ramp(Ramp::TWO_TO_ONE[0]),
        Self::Ramp(Ramp::TWO_TO_ONE[1]),
        Self::Ramp(Ramp::THREE_TO_ONE[0]),
        Self::Ramp(Ramp::THREE_TO_ONE[1]),
        Self::Ramp(Ramp::THREE_TO_ONE[2]),
    ];
}

type Values = Vec<(&'static str, Value)>;

/// An upright tile with these checked properties. Only a full block can be cut.
pub(super) fn apply(tile: Tile, values: &Values) -> Tile {
    let given = |spec: Spec| values.iter().find(|it| it.0 == spec.name).map(|it| it.1.clone());
    let shape = if tile.shape == Shape::Solid { SHAPE.read(given(SHAPE.spec)) } else { tile.shape };
    let shape = if MIRRORED.read(given(MIRRORED.spec)) { shape.mirrored() } else { shape };
    Tile { shape: shape.turned(TURN.read(given(TURN.spec)).quarters()), ..tile }
}

/// The name and the fewest properties that spell a tile, if any do.
pub(crate) fn spelling(tile: Tile) -> Option<(&'static str, Values)> {
    let choices = |spec: Spec, names: &'static [&'static str]| {
        let others = names[1..].iter().map(move |&name| Some((spec.name, Value::Choice(name))));
        std::iter::once(None).chain(others)
    };
    for shape in choices(SHAPE.spec, Shape::NAMES) {
        for mirrored in [None, Some((MIRRORED.spec.name, Value::Flag(true)))] {
            for turn in choices(TURN.spec, Dir::NAMES) {
                let values =
                    [shape.clone(), mirrored.clone(), turn].into_iter().flatten().collect();
                if let Some((name, _)) = terrain().find(|it| apply(it.1, &values) == tile) {
                    return Some((name, values));
                }
            }
        }
    }
    None
}
