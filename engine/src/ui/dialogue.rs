//! A box in which someone speaks, a letter at a time and a page at a time.

use super::{Panel, ROW, Ui, baseline};
use crate::draw::Align;
use crate::geom::ivec2;
use crate::time::Ticks;

/// The lines of a page, and the distance between them in pixels.
const LINES: usize = 3;
const LINE: i32 = 12;
const WIDEST: i32 = 340;
/// The box's distance from the edges of the view.
const MARGIN: i32 = 6;
const LETTERS_A_TICK: usize = 1;

/// What is said in a [`Ui::dialogue`], and how far it has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Speech {
    speaker: String,
    words: String,
    page: usize,
    /// The scene's age when the page began, and whether it has been hurried.
    since: Option<Ticks>,
    is_hurried: bool,
    is_spoken: bool,
}

impl Speech {
    /// `speaker` may be empty. The words are wrapped and paged, and an empty line starts a new page.
    pub fn new(speaker: impl Into<String>, words: impl Into<String>) -> Self {
        Self {
            speaker: speaker.into(),
            words: words.into().replace("\r\n", "\n"),
            ..Self::default()
        }
    }

    /// Whether all of the last page is on show.
    pub fn is_spoken(&self) -> bool {
        self.is_spoken
    }
}

impl Ui<'_> {
    /// A dialogue box at the bottom of the view. Confirming or a click shows the rest of a page, and
    /// then the next. Returns true when that is done on the last one.
    pub fn dialogue(&mut self, speech: &mut Speech) -> bool {
        let (view, font, theme, age) = (self.view(), self.font(), self.theme(), self.age());
        let (width, named) = ((view.x - 2 * MARGIN).min(WIDEST), !speech.speaker.is_empty());
        let style = theme.style(theme.text).wrapped(width - 30);
        let mut pages = Vec::new();
        for passage in speech.words.split("\n\n") {
            let lines = Vec::from_iter(font.lines(passage.trim_matches('\n'), style));
            pages.extend(lines.chunks(LINES).map(<[_]>::to_vec));
        }
        let lines = &pages[speech.page.min(pages.len() - 1)];
        let letters: usize = lines.iter().map(|line| line.chars().count()).sum();
        let spent =
            age.0.saturating_sub(speech.since.get_or_insert(age).0) as usize * LETTERS_A_TICK;
        let mut left = if speech.is_hurried { letters } else { spent.min(letters) };
        let (is_whole, is_last) = (left == letters, speech.page + 1 >= pages.len());

        let height = LINES as i32 * LINE + if named { ROW } else { 0 };
        self.panel(Panel::new(width).top(view.y - MARGIN - height - 14), |ui| {
            if named {
                let row = ui.row(ROW);
                ui.text(&speech.speaker, baseline(row) - ivec2(0, 1), theme.style(theme.accent));
            }
            let page = ui.row(LINES as i32 * LINE + 2);
            for (number, line) in (0..).zip(lines) {
                let shown = String::from_iter(line.chars().take(left));
                left -= shown.chars().count();
                ui.text(shown, page.min() + ivec2(0, 2 + number * LINE), theme.style(theme.text));
            }
            if is_whole {
                let at = page.max() + ivec2(5, (age.0 / 20 % 2) as i32 - 8);
                ui.text(
                    if is_last { "✓" } else { "↓" },
                    at,
                    theme.style(theme.accent).aligned(Align::Right),
                );
            }
        });

        speech.is_spoken = is_whole && is_last;
        if !(self.confirmed() || self.take(super::Command::Back)) {
            return false;
        }
        if !is_whole {
            speech.is_hurried = true;
        } else if !is_last {
            (speech.page, speech.since, speech.is_hurried) = (speech.page + 1, Some(age), false);
            self.play(theme.sounds.moved);
        }
        speech.is_spoken
    }
}
