//! Bindings stay usable, whatever is typed in their file or bound by two copies of the game.

use bb_engine::input::{Pad, Source};
use hbf::rules::buttons::{BOUND, REWIND, SHOOT};
use proptest::prelude::*;

use super::*;

const SLOTS: usize = 2;

#[test]
fn a_typed_binding_wins_over_a_default_and_the_other_button_still_has_a_key() {
    for (typed, button, keys) in [
        ("rewind = 'Z'", JUMP, &[Key::Space][..]),
        ("jump = 'X'", SHOOT, &[Key::Space]),
        ("jump = ['X', 'Space']\nretry = 'Z'", SHOOT, &[Key::B]),
        ("jump = 'V'", REWIND, &[Key::LeftShift]),
    ] {
        let bindings = sound(&format!("[bindings.keys]\n{typed}")).bindings;
        let keys = Vec::from_iter(keys.iter().map(|&key| Source::Key(key)));
        assert_eq!(bindings.of(button, Device::Keys), keys, "{typed}");
    }
}

#[test]
fn two_copies_that_rebind_keep_each_others_bindings_and_the_later_has_a_key_that_both_chose() {
    for (theirs, jump) in [(Key::K, &[Key::J, Key::Z][..]), (Key::J, &[Key::Z])] {
        let home = TempDir::new().unwrap();
        let [mut first, mut second] = [open(&home), open(&home)];
        first.settings_mut().bindings.bind(JUMP, 0, Key::J.into()).unwrap();
        second.settings_mut().bindings.bind(SHOOT, 0, theirs.into()).unwrap();
        first.save();
        second.save();
        let bindings = open(&home).settings().bindings;
        assert_eq!(bindings.of(SHOOT, Device::Keys), [theirs.into()]);
        assert!(
            jump.iter().map(|&key| Source::Key(key)).eq(bindings.of(JUMP, Device::Keys).to_vec())
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_rebinding_leaves_a_button_with_nothing_or_a_key_with_two_jobs(
        steps in prop::collection::vec((0..BOUND.len(), 0..SLOTS, 0..Pad::ALL.len(), any::<bool>()), 0..200),
    ) {
        let mut bindings = usual().bindings;
        for (button, slot, pad, clears) in steps {
            let (button, source) = (BOUND[button], Pad::ALL[pad].into());
            if clears {
                let _ = bindings.clear(button, Device::Pad, slot);
            } else if bindings.bind(button, slot, source).is_ok() {
                prop_assert_eq!(bindings.button(source), Some(button));
            }
        }
        for button in BOUND {
            let bound = bindings.of(button, Device::Pad);
            prop_assert!((1..=SLOTS).contains(&bound.len()) && bound.first() != bound.get(1));
            prop_assert!(bound.iter().all(|&source| bindings.button(source) == Some(button)));
        }
        prop_assert!(bindings.bind(JUMP, 0, Pad::Start.into()).is_err());
    }

    #[test]
    fn whatever_bindings_are_typed_each_button_has_its_own(
        lists in prop::collection::vec(prop::collection::vec(0..Pad::ALL.len(), 0..4), BOUND.len()),
    ) {
        let lines = BOUND.iter().zip(lists).filter(|(_, list)| !list.is_empty()).map(|(button, list)| {
            let names = list.into_iter().map(|at| format!("{:?}", Pad::ALL[at]));
            format!("bindings.pad.{} = {:?}\n", button.name(), Vec::from_iter(names))
        });
        let bindings = open(home_with("settings.toml", String::from_iter(lines))).settings().bindings;
        for button in BOUND {
            let bound = bindings.of(button, Device::Pad);
            prop_assert!((1..=SLOTS).contains(&bound.len()));
            prop_assert!(bound.iter().all(|&source| bindings.button(source) == Some(button)));
        }
    }
}
