//! Placing by sentence and by chance.

use bb_engine::prelude::*;
use bb_engine::{Kiss, hash};
use proptest::prelude::*;

use crate::cases::{at, caves, grids, seeded};

fn places(text: &str, size: GridSize, count: usize) -> Vec<Cell> {
    let mut sentence = Sentence::new(text).unwrap();
    (0..count).map(|_| sentence.place(size, |_| true).unwrap()).collect()
}

#[test]
fn a_is_the_first_column_or_row_and_z_the_last_and_the_text_is_read_round_again() {
    let expected = [at(0, 25), at(100, 0), at(48, 0), at(100, 25)];
    assert_eq!(places("az za m", GridSize { cols: 101, rows: 26 }, 4), expected);
    let vast = GridSize { cols: i32::MAX, rows: 1 };
    assert_eq!(places("z", vast, 1), [at(i32::MAX - 1, 0)]);
}

#[test]
fn letter_case_white_space_and_a_byte_order_mark_make_no_difference() {
    assert_eq!(Sentence::new("\u{feff}ÉTÉ  ΟΔΟΣ\r\n"), Sentence::new("été οδος"));
    assert_eq!(Sentence::new(" \t\r\n\u{3000}"), None);
    assert_eq!(Sentence::new(""), None);
}

#[test]
fn letters_choose_among_options_and_leave_the_seed_alone() {
    let mut sentence = Sentence::new("abcd").unwrap();
    let seed = sentence.seed();
    let chosen = [(); 5].map(|()| *sentence.choose(&["bat", "blob", "eye"]).unwrap());
    assert_eq!(chosen, ["bat", "blob", "eye", "bat", "bat"]);
    assert_eq!((sentence.choose::<u8>(&[]), sentence.seed()), (None, seed));
    assert_ne!(Sentence::new("abdc").unwrap().seed(), seed);
}

#[test]
fn cells_are_picked_in_proportion_to_their_weights_even_when_the_total_passes_32_bits() {
    let size = GridSize { cols: 5, rows: 1 };
    for scale in [1, u32::MAX / 4] {
        let weights = Grid::from_fn(size, |cell| cell.col as u32 * scale);
        let (mut random, mut counts) = (Kiss::new(1), Grid::new(size, 0_i32));
        (0..20_000).for_each(|_| counts[weights.pick(&mut random).unwrap()] += 1);
        assert_eq!(counts[at(0, 0)], 0);
        assert!(counts.iter().all(|(cell, count)| (count - 2000 * cell.col).abs() < 250));
    }
}

/// Generated levels are shared as their sentences, so these answers must never change.
#[test]
fn a_sentence_always_makes_the_same_map() {
    let mut sentence = Sentence::new("Пять boxing wizards 🧙").unwrap();
    let (mut random, size) = (Kiss::new(sentence.seed()), GridSize { cols: 48, rows: 20 });
    let cave = Grid::from_fn(size, |_| random.chance(0.7));
    let [start, door] = cave.two_starts([at(0, 0), at(47, 19)], 30).unwrap();
    let route = cave.route(start, door, Moves::Eight);
    let gems: Vec<_> = cave.picks(&mut random).take(10).collect();
    let monsters = [(); 10].map(|()| sentence.place(size, |cell| cave[cell]));
    assert_eq!(hash::of(&(route, gems, monsters)).to_string(), "f3c333dee136ae2a");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_fills_every_free_cell_and_then_gives_none(
        text in prop::collection::vec(any::<char>(), 1..12),
        mut free in caves(),
    ) {
        let Some(mut sentence) = Sentence::new(&String::from_iter(text)) else { return Ok(()) };
        while let Some(cell) = sentence.place(free.size(), |cell| free[cell]) {
            prop_assert!(std::mem::take(&mut free[cell]));
        }
        prop_assert!(free.iter().all(|(_, free)| !free));
    }

    #[test]
    fn picks_are_those_of_a_plain_walk_along_the_weights_that_are_left(
        mut weights in grids(prop_oneof![Just(0), 1..4_u32, any::<u32>()]),
        seed: u64,
    ) {
        let picks: Vec<_> = weights.picks(&mut Kiss::new(seed)).collect();
        let mut random = Kiss::new(seed);
        for pick in picks {
            let total: u128 = weights.iter().map(|(_, &weight)| u128::from(weight)).sum();
            let bits = (u128::from(random.next_u32()) << 32) + u128::from(random.next_u32());
            let mut passed = 0;
            let holder = weights.iter().find(|&(_, &weight)| {
                passed += u128::from(weight);
                passed << 64 > bits * total
            });
            prop_assert_eq!(holder.map(|(cell, _)| cell), Some(pick));
            weights[pick] = 0;
        }
        prop_assert!(weights.iter().all(|(_, &weight)| weight == 0));
    }
}
