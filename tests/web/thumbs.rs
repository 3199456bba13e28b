//! Fingers on the page's touch controls.

use bb_engine::input::Buttons;
use hbf::rules::buttons::{DOWN, JUMP, LEFT, RIGHT, SHOOT, UP};

use crate::browser::Browser;

/// Where each finger is, if it is down: on the stick, on Jump and on Shoot.
#[derive(Default)]
pub struct Thumbs([Option<[f64; 2]>; 3]);

impl Thumbs {
    /// Moves them so that they hold these buttons.
    pub fn hold(&mut self, browser: &Browser, held: Buttons) {
        let lean = |less, more| i32::from(held.has(more)) - i32::from(held.has(less));
        let lean = [lean(LEFT, RIGHT), lean(UP, DOWN)];
        let wanted = [
            (lean != [0, 0]).then(|| place(browser, "it.id == 'stick'", lean)),
            held.has(JUMP).then(|| place(browser, "it.textContent == 'Jump'", [0, 0])),
            held.has(SHOOT).then(|| place(browser, "it.textContent == 'Shoot'", [0, 0])),
        ];
        for (id, pair) in std::mem::replace(&mut self.0, wanted).into_iter().zip(wanted).enumerate()
        {
            match pair {
                (None, Some(to)) => browser.finger("touchStart", id, to),
                (Some(from), Some(to)) if from != to => browser.finger("touchMove", id, to),
                (Some(from), None) => browser.finger("touchEnd", id, from),
                _ => {}
            }
        }
    }
}

/// A point on the control for which a test is true, this many thirds of its width from its middle.
fn place(browser: &Browser, test: &str, [x, y]: [i32; 2]) -> [f64; 2] {
    let control = format!("[...document.querySelectorAll('#controls div')].find((it) => {test})");
    let point = format!("[it.x + it.width * (0.5 + {x} / 3), it.y + it.width * (0.5 + {y} / 3)]");
    let found = browser.eval(&format!("((it) => {point})({control}.getBoundingClientRect())"));
    serde_json::from_value(found).unwrap()
}
