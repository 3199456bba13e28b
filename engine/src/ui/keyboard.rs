//! A keyboard on the screen, for a pad or a finger.

use super::theme::bevelled;
use super::{TextField, Ui, baseline};
use crate::draw::Align;
use crate::geom::{Dir, Rect, ivec2};

const LETTERS: [&str; 4] = ["abcdefghij", "klmnopqrst", "uvwxyz.,!?", "0123456789"];
/// The height of a key, in pixels, in a view that has room and in one that has little.
const KEY: i32 = 18;
const LOW_KEY: i32 = 14;
const ROOMY_VIEW: i32 = 240;

impl Ui<'_> {
    /// A row of keys of one width, like those of the keyboard on the screen. Returns the place of one
    /// that has just been chosen.
    pub fn keys(&mut self, labels: &[&str]) -> Option<usize> {
        let row = self.row(if self.view().y < ROOMY_VIEW { LOW_KEY } else { KEY });
        let (theme, edge) =
            (self.theme(), |place: usize| row.x + row.w * place as i32 / labels.len() as i32);
        let mut chosen = None;
        for (place, label) in labels.iter().enumerate() {
            let key = self.item(Rect { x: edge(place), w: edge(place + 1) - edge(place), ..row });
            chosen = chosen.or(key.chosen.then_some(place));
            self.paint(|pen| {
                if key.focused {
                    bevelled(pen, key.rect, theme.highlight);
                    pen.rect_outline(key.rect, theme.accent);
                } else {
                    pen.rect(key.rect.grown(-1), theme.line);
                    pen.rect(key.rect.grown(-1).edge(Dir::Down, 1), theme.ink);
                }
                let style = theme.style(if key.focused { theme.accent } else { theme.text });
                pen.text(
                    label,
                    ivec2(key.rect.centre().x, baseline(row).y),
                    style.aligned(Align::Centre),
                );
            });
        }
        chosen
    }

    pub(super) fn keyboard(&mut self, field: &mut TextField) {
        let shift = self.state.claim_number();
        let is_shifted = *self.state.number(shift) != 0;
        for row in LETTERS {
            let row = if is_shifted { row.to_uppercase() } else { row.into() };
            let labels = Vec::from_iter((0..row.len()).map(|at| &row[at..=at]));
            if let Some(place) = self.keys(&labels) {
                self.type_in(field, row.as_bytes()[place].into());
                *self.state.number(shift) = 0;
            }
        }
        match self.keys(&["Shift", "Space", "Erase"]) {
            Some(0) => *self.state.number(shift) ^= 1,
            Some(1) => self.type_in(field, ' '),
            Some(_) => self.erase(field, Dir::Left),
            None => {}
        }
    }
}
