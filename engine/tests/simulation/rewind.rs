//! Running time backward.

use std::cell::Cell;
use std::rc::Rc;

use bb_engine::hash::StateHash;
use bb_engine::prelude::*;
use bb_engine::{Rewind, Simulation, Timeline};
use proptest::prelude::*;

use crate::random_scenes::scenes;
use crate::scene::seeded;

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn each_step_back_gives_the_state_that_was_there_for_as_long_as_the_reach(
        scene in scenes(),
        spells in prop::collection::vec((0..250_u32, 0..200_u32), 1..6),
    ) {
        let (mut world, mut past, mut hashes) = (scene.world(0), Rewind::new(Ticks(100)), Vec::new());
        for (forward, backward) in spells {
            for tick in 0..forward {
                let held = Button::new(tick % 7, "any");
                hashes.push(world.state_hash());
                past.record(&world, held);
                world.step(held);
            }
            prop_assert!((forward.min(100)..160).contains(&past.len().0));
            for earlier in std::iter::from_fn(|| past.back(World::step)).take(backward as usize) {
                prop_assert_eq!(Some(earlier.state_hash()), hashes.pop());
                world = earlier;
            }
        }
    }
}

/// What the states of one game have cost between them.
#[derive(Default)]
struct Costs {
    clones: Cell<u32>,
    steps: Cell<u32>,
    living_bytes: Cell<usize>,
}

/// A state that depends on every button so far, and whose size swells and shrinks.
struct Counted {
    tick: u32,
    history: u64,
    swell: u32,
    costs: Rc<Costs>,
}

impl Counted {
    fn new(swell: u32) -> Self {
        Self { tick: 0, history: 0, swell, costs: Rc::default() }.born()
    }

    fn born(self) -> Self {
        self.costs.living_bytes.update(|bytes| bytes + self.bytes());
        self
    }

    fn bytes(&self) -> usize {
        (100 + self.swell * (self.tick % 300).abs_diff(150)) as usize
    }
}

impl Simulation for Counted {
    fn step(&mut self, input: TickInput) {
        let (history, costs) = (bb_engine::hash::of(&(self.history, input)).0, self.costs.clone());
        costs.steps.update(|steps| steps + 1);
        *self = Self { tick: self.tick + 1, history, swell: self.swell, costs }.born();
    }

    fn state_hash(&self) -> StateHash {
        StateHash(self.history)
    }

    fn footprint(&self) -> usize {
        self.bytes()
    }
}

fn any_button(number: u32) -> Button {
    Button::new(number % 7, "any")
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        self.costs.clones.update(|clones| clones + 1);
        Self { costs: self.costs.clone(), ..*self }.born()
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.costs.living_bytes.update(|bytes| bytes - self.bytes());
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_tick_back_takes_over_three_steps_or_breaks_the_budget_however_time_goes_to_and_fro(
        reach in 0..500_u32,
        budget in prop_oneof![Just(usize::MAX / 2), 0..12_000_usize],
        swell in 0..4_u32,
        edits: bool,
        spells in prop::collection::vec(prop_oneof![(0..400_u32, 0..400_u32), (0..9_u32, 0..30_u32)], 1..30),
    ) {
        let mut timeline = Timeline::new(Counted::new(swell)).with_rewind(Ticks(reach)).with_budget(budget);
        let (costs, mut histories) = (timeline.state().costs.clone(), Vec::new());
        for (forward, backward) in spells {
            for number in 0..forward {
                if edits && number % 11 == 3 {
                    timeline.edit().history ^= 1;
                }
                histories.push(timeline.state().history);
                timeline.step(any_button(number));
                prop_assert!(costs.living_bytes.get() <= budget + timeline.state().bytes());
            }
            for _ in 0..backward {
                let left = timeline.past();
                _ = (costs.steps.take(), costs.clones.take());
                if !timeline.step_back() {
                    prop_assert_eq!(left, Ticks::ZERO);
                    break;
                }
                prop_assert_eq!(Some(timeline.state().history), histories.pop());
                prop_assert!(costs.steps.get() <= 3, "{} steps", costs.steps.get());
                prop_assert!(costs.clones.get() <= 3, "{} clones", costs.clones.get());
                prop_assert!(costs.living_bytes.get() <= budget + timeline.state().bytes());
            }
            prop_assert_eq!(timeline.replay().duration().0 as usize, histories.len());
        }
    }
}

#[test]
fn going_forward_takes_a_clone_every_fourth_tick_and_a_spent_budget_shortens_the_reach() {
    let reach_with = |clones: usize| {
        let mut timeline =
            Timeline::new(Counted::new(0)).with_rewind(Ticks(1800)).with_budget(clones * 100);
        (0..4000).for_each(|number| timeline.step(any_button(number)));
        assert_eq!(timeline.state().costs.clones.get(), if clones == 0 { 0 } else { 1000 });
        let reach = timeline.past().0;
        assert_eq!((0..).take_while(|_| timeline.step_back()).count(), reach as usize);
        reach
    };
    assert_eq!([0, 1, 5, 18, 33, 63].map(reach_with), [0, 4, 20, 80, 680, 1800]);
}

#[test]
fn a_budget_holds_when_it_is_set_before_the_reach() {
    let mut timeline = Timeline::new(Counted::new(0)).with_budget(500).with_rewind(Ticks(1800));
    (0..400).for_each(|number| timeline.step(any_button(number)));
    assert_eq!(timeline.past(), Ticks(20));
}

#[test]
fn a_state_that_is_written_between_steps_is_rewound_only_to_states_that_it_was_in() {
    use bb_engine::arcade::Score;
    let (mut world, mut past) =
        (World::new(Score(0), TileMap::default(), 0), Rewind::new(Ticks(100)));
    let hashes = Vec::from_iter((0..100).map(|tick| {
        world.state.0 += u32::from(tick % 3 == 0);
        past.record(&world, Buttons::NONE);
        (world.state_hash(), world.step(Buttons::NONE)).0
    }));
    let rewound = std::iter::from_fn(|| past.back(World::step)).map(|world| world.state_hash());
    assert!(rewound.eq(hashes.into_iter().rev()));
}

#[test]
fn a_timeline_is_replayable_until_an_edit_and_again_once_that_is_rewound() {
    let mut timeline = Timeline::new(Counted::new(0)).with_rewind(Ticks(100));
    (0..5).for_each(|number| timeline.step(any_button(number)));
    timeline.edit();
    assert!(timeline.is_replayable(), "nothing has changed");
    timeline.edit().history ^= 1;
    timeline.step(Buttons::NONE);
    let replayable = [(); 2].map(|()| timeline.step_back() && timeline.is_replayable());
    assert_eq!(replayable, [false, true]);
}
