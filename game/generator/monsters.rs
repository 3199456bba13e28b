//! The sentence's letters choose the monsters, and place them through the snail.

use bb_engine::prelude::*;

use super::canvas::{AIR, Canvas, ROCK, Turf, WATER, field};
use super::wish::{Amount, Wish};

/// No monster is within this many steps of the hero's start or a checkpoint.
const PEACE: u32 = 10;
/// Nor within this many of another. Those that the sentence names come closer if they have to.
const ELBOW_ROOM: [u64; 3] = [7, 4, 2];
/// Monsters for every two pieces, by difficulty.
const CROWD: [usize; 5] = [1, 2, 3, 3, 3];
/// The most of a kind that a number gives.
const MOST: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Home {
    /// A floor that ends in edges.
    Floor,
    /// The floor of a pit, which it cannot leave or shoot out of.
    Pit,
    Air,
    Water,
    /// A floor under water.
    Seabed,
}

pub(crate) struct Monster {
    pub kind: &'static str,
    fields: &'static str,
    /// Where it may be placed. If it is named, the level has the first.
    pub homes: &'static [Home],
}

pub(crate) static MONSTERS: [Monster; 15] = {
    use Home::{Air, Floor, Pit, Seabed, Water};
    const fn monster(kind: &'static str, fields: &'static str, homes: &'static [Home]) -> Monster {
        Monster { kind, fields, homes }
    }
    [
        monster("mummy", "jumps = false, speed = 3.5", &[Floor, Pit]),
        monster("blob", "pit = 0", &[Floor, Pit]),
        monster("hooper", "range = 5", &[Floor, Pit]),
        monster("crab", "", &[Floor, Pit, Seabed]),
        monster("droid", "", &[Pit]),
        monster("weird", "", &[Pit]),
        monster("titan", "", &[Pit]),
        monster("tom", "", &[Pit]),
        monster("bat", "range = 5", &[Air]),
        monster("hover", "range = 3", &[Air]),
        monster("eye", "range = 6, rest = 1.5", &[Air]),
        monster("moth", "range = 5, speed = 3", &[Air]),
        monster("puffer", "", &[Air, Water]),
        monster("fish", "range = 5", &[Water]),
        monster("jellyfish", "height = 2", &[Water]),
    ]
};

pub(crate) fn named(kind: &str) -> Option<&'static Monster> {
    MONSTERS.iter().find(|monster| monster.kind == kind)
}

struct Stocking<'a> {
    canvas: &'a mut Canvas,
    sentence: Sentence,
    /// All that is free, and far enough from the havens.
    turf: Grid<Option<Turf>>,
    placed: Vec<Cell>,
}

/// Places the monsters that are named or, if none is, those of the theme.
pub(crate) fn place(canvas: &mut Canvas, sentence: Sentence, wish: &Wish) {
    let (first, size) = canvas.bounds();
    let corner = ivec2(first.col, first.row);
    let open = Grid::from_fn(size, |cell| canvas.get(cell.offset(corner)) != Some(ROCK));
    let steps = open.flood(canvas.havens.iter().map(|haven| haven.offset(-corner)));
    let mut turf = Grid::new(size, None);
    for &it in &canvas.turf {
        let cell = it.at.offset(-corner);
        let free = if matches!(it.home, Home::Water | Home::Seabed) { WATER } else { AIR };
        if canvas.get(it.at) == Some(free) && steps[cell] >= Some(PEACE) {
            turf[cell] = Some(it);
        }
    }
    let mut stocking = Stocking { canvas, sentence, turf, placed: Vec::new() };

    let is_wet = wish.shape.is_wet();
    let usual =
        (wish.pieces * CROWD[wish.grade() as usize]).div_ceil(2) * (1 + 2 * usize::from(is_wet));
    let count = |amount, among: usize| match amount {
        Amount::Some => usual.div_ceil(among).max(3),
        Amount::Many => (2 * usual).div_ceil(among).clamp(8, MOST),
        Amount::Exactly(count) => count.min(MOST),
    };
    let asked = Vec::from_iter(wish.named.iter().filter_map(|it| Some((named(it.0)?, it.1))));
    for round in 0..MOST {
        for &(monster, amount) in asked.iter().filter(|it| round < count(it.1, asked.len())) {
            let rooms = if round < 2 || amount != Amount::Some {
                &ELBOW_ROOM[..]
            } else {
                &ELBOW_ROOM[..2]
            };
            _ = rooms.iter().any(|&room| stocking.place(monster, room));
        }
    }

    let wanted = match wish.amount("monster") {
        Some(amount) => count(amount, 1),
        None if asked.is_empty() => usual,
        None => 0,
    };
    let swimmers = ["fish", "jellyfish"].iter().filter(|_| is_wet);
    let kinds = wish.style.monsters.iter().chain(swimmers).filter(|kind| wish.allows(kind));
    let mut kinds = Vec::from_iter(kinds.filter_map(|kind| named(kind)));
    let room = ELBOW_ROOM[usize::from(wish.names("monster"))];
    while stocking.placed.len() < wanted {
        let Some(&monster) = stocking.sentence.choose(&kinds) else { return };
        if stocking.place(monster, room) {
            // A short sentence comes round to the same letters, which then choose another kind.
            kinds.rotate_left(1);
        } else {
            kinds.retain(|other| other.kind != monster.kind);
        }
    }
}

impl Stocking<'_> {
    fn place(&mut self, monster: &Monster, room: u64) -> bool {
        let Self { canvas, sentence, turf, placed } = self;
        let fits = |cell: Cell| {
            turf[cell].is_some_and(|it| monster.homes.contains(&it.home))
                && placed.iter().all(|other| other.steps_to(cell) >= room)
        };
        let Some(cell) = sentence.place(turf.size(), fits) else { return false };
        let Turf { at, down, .. } = turf[cell].expect("it fits");
        let symbol = canvas.symbol(monster.kind, &[monster.fields, &field("gravity", down)]);
        canvas.set(at, symbol);
        placed.push(cell);
        true
    }
}
