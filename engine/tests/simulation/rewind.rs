//! Running time backward.

use bb_engine::Rewind;
use bb_engine::prelude::*;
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
