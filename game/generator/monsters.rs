//! The sentence's letters choose the monsters, and place them through the snail.

use bb_engine::prelude::*;

use super::canvas::{AIR, Canvas, ROCK, WATER};

/// No monster is within this many steps of the hero's start or a checkpoint.
const PEACE: u32 = 10;
/// Nor within this many of another.
const ELBOW_ROOM: u64 = 7;

#[derive(Clone, Copy)]
enum Home {
    Floor,
    /// The floor of a pit, which it cannot leave.
    Pit,
    Ceiling,
    /// A jump's height over the floor.
    Air,
    Water,
}

#[derive(Clone, Copy)]
pub(crate) struct Monster {
    kind: &'static str,
    fields: &'static str,
    home: Home,
}

const fn monster(kind: &'static str, fields: &'static str, home: Home) -> Monster {
    Monster { kind, fields, home }
}

pub(crate) const MUMMY: Monster = monster("mummy", "jumps = false, speed = 3.5", Home::Floor);
pub(crate) const BLOB: Monster = monster("blob", "pit = 0", Home::Floor);
pub(crate) const HOOPER: Monster = monster("hooper", "range = 6", Home::Floor);
pub(crate) const DROID: Monster = monster("droid", "", Home::Floor);
pub(crate) const WEIRD: Monster = monster("weird", "", Home::Pit);
pub(crate) const TITAN: Monster = monster("titan", "", Home::Pit);
pub(crate) const TOM: Monster = monster("tom", "", Home::Pit);
pub(crate) const BAT: Monster = monster("bat", "range = 5", Home::Ceiling);
pub(crate) const HOVER: Monster = monster("hover", "range = 3", Home::Air);
pub(crate) const FISH: Monster = monster("fish", "", Home::Water);
pub(crate) const JELLYFISH: Monster = monster("jellyfish", "height = 2", Home::Water);

impl Home {
    fn suits(self, cell: Cell, canvas: &Canvas) -> bool {
        let at = |x, y| canvas.get(cell.offset(ivec2(x, y)));
        let stands = (-1..=1).all(|x| at(x, 0) == AIR && at(x, 1) == ROCK);
        let walled = |way: i32| {
            let end = (1..).map(|step| step * way).find(|&x| at(x, 0) != AIR || at(x, 1) != ROCK);
            end.is_some_and(|x| at(x, 0) == ROCK)
        };
        match self {
            Self::Floor => stands,
            Self::Pit => stands && walled(-1) && walled(1),
            Self::Ceiling => at(0, -1) == ROCK && (0..3).all(|y| at(0, y) == AIR),
            Self::Air => at(0, 3) == ROCK && (-1..3).all(|y| at(0, y) == AIR),
            Self::Water => (-1..=1).all(|x| at(x, 0) == WATER) && at(0, -1) == WATER,
        }
    }
}

/// Places up to `count` monsters on the canvas's turf, away from `havens`.
pub(crate) fn place(
    canvas: &mut Canvas,
    sentence: &mut Sentence,
    kinds: &[Monster],
    count: usize,
    havens: Vec<Cell>,
) {
    let steps = canvas.cells.map(|&symbol| symbol != ROCK).flood(havens);
    let (mut placed, mut kinds) = (Vec::<Cell>::new(), kinds.to_vec());
    while placed.len() < count {
        let Some(&monster) = sentence.choose(&kinds) else { return };
        let fits = |cell: Cell| {
            canvas.turf[cell]
                && steps[cell] >= Some(PEACE)
                && placed.iter().all(|other| other.steps_to(cell) >= ELBOW_ROOM)
                && monster.home.suits(cell, canvas)
        };
        if let Some(cell) = sentence.place(steps.size(), fits) {
            canvas.cells[cell] = canvas.symbol(monster.kind, monster.fields);
            placed.push(cell);
            // A short sentence comes round to the same letters, which then choose another kind.
            kinds.rotate_left(1);
        } else {
            kinds.retain(|other| other.kind != monster.kind);
        }
    }
}
