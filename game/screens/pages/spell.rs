//! "Spell a level": a sentence is typed, on the keyboard or with the pad, and made into a level.

use bb_engine::backend::Stopwatch;
use bb_engine::draw::{Align, DrawList, Font, Pen};
use bb_engine::input::{Key, Pad, Source};
use bb_engine::prelude::*;

use super::{Change, Go, Page, Screen};
use crate::generator::{Generator, Step};
use crate::screens::attempt::Origin;
use crate::screens::commands::Command;
use crate::screens::context::{BACK, CONFIRM, Context, MOVE, REFUSE};
use crate::screens::paint::{self, BASELINE, PAGE, PLAIN, QUIET, SLATE, STONE};
use crate::store::Device;
use crate::view::lettering::{GOLD, INK};

/// The keyboard on the screen, above its row of [`WIDE`] keys.
const LETTERS: [&str; 4] = ["abcdefghij", "klmnopqrst", "uvwxyz.,!?", "0123456789"];
const COLUMNS: usize = 10;
/// Each wide key's name, and its first and last columns.
const WIDE: [(&str, Wide, [usize; 2]); 4] = [
    ("Space", Wide::Space, [0, 1]),
    ("Erase", Wide::Erase, [2, 3]),
    ("Suggest", Wide::Suggest, [4, 6]),
    ("Spell it!", Wide::Spell, [7, 9]),
];
const SUGGESTIONS: [&str; 6] = [
    "The quick brown fox jumps over the lazy dog",
    "Deep in the sea a bubble is born",
    "No mummy ever slept well in this tomb",
    "A castle with far too many stairs",
    "Bats prefer a cave with a view",
    "Sparks fly up from the foundry floor",
];
/// The most characters in a sentence.
const LONGEST: usize = 100;
/// The least and the most of a frame that goes to making the level, in seconds.
const SLICE: (f64, f64) = (0.01, 0.05);
/// The size of a key, and the height of the field, in pixels.
const KEY: IVec2 = ivec2(28, 18);
const FIELD: i32 = 44;

#[derive(Clone, Copy)]
enum Wide {
    Space,
    Erase,
    Suggest,
    Spell,
}

pub struct Spell {
    sentence: String,
    row: usize,
    column: usize,
    suggested: usize,
    making: Option<Box<Generator>>,
    /// Since the last slice of work ended.
    rest: Stopwatch,
    help: &'static str,
}

impl Spell {
    const HELP: &str = "The same sentence always spells the same level.";
    const SPELL_KEY: (usize, usize) = (LETTERS.len(), COLUMNS - 1);

    pub fn new(context: &Context) -> Self {
        let (row, column) = if context.device == Device::Keys { Self::SPELL_KEY } else { (0, 0) };
        let (sentence, rest) = (String::new(), Stopwatch::start());
        Self { sentence, row, column, suggested: 0, making: None, rest, help: Self::HELP }
    }

    fn wide(&self) -> usize {
        WIDE.iter().position(|key| self.column <= key.2[1]).expect("wide keys fill their row")
    }

    fn add(&mut self, character: char, context: &mut Context) {
        let fits = self.sentence.chars().count() < LONGEST;
        context.audio.play(if fits { MOVE.pitch(1.3).vary(0.12) } else { REFUSE });
        self.sentence.extend(fits.then_some(character));
    }

    fn act(&mut self, key: Wide, context: &mut Context) {
        match key {
            Wide::Space => self.add(' ', context),
            Wide::Erase if self.sentence.pop().is_some() => context.audio.play(MOVE.pitch(0.75)),
            Wide::Erase => {}
            Wide::Suggest => {
                self.sentence = SUGGESTIONS[self.suggested].into();
                self.suggested = (self.suggested + 1) % SUGGESTIONS.len();
                context.audio.play(CONFIRM);
            }
            Wide::Spell => {
                self.making = Generator::new(&self.sentence).map(Box::new);
                context.audio.play(if self.making.is_some() { CONFIRM } else { REFUSE });
                if self.making.is_none() {
                    self.help = "Write something first, or take a suggestion.";
                }
            }
        }
    }

    fn draw_field(&self, pen: &mut Pen<'_>, font: &Font, field: Rect, age: Ticks) {
        pen.rect(field, INK);
        pen.rect_outline(field, SLATE);
        let (at, style) = (field.min() + 6, PLAIN.wrapped(field.w - 14));
        if self.sentence.is_empty() {
            pen.text("Write any sentence", at + ivec2(3, 0), style.coloured(STONE));
        }
        // Wrapping drops a space at the end of a line, which the caret must still move past.
        let marked = format!("{}|", self.sentence);
        let lines: Vec<_> = font.lines(&marked, style).collect();
        let shown = &lines[lines.len().saturating_sub(3)..];
        let caret = self.making.is_none() && (age.0 / 30).is_multiple_of(2);
        for (line, text) in (0..).zip(shown) {
            let is_last = line as usize + 1 == shown.len();
            let text = if is_last && !caret { &text[..text.len() - 1] } else { text };
            pen.text(text, at + ivec2(0, line * 12), PLAIN);
        }
    }

    fn draw_keys(&self, pen: &mut Pen<'_>, corner: IVec2) {
        let mut key = |label: &str, row: usize, [first, last]: [usize; 2]| {
            let at = corner + KEY * ivec2(first as i32, row as i32);
            let area = Rect::new(at.x, at.y, KEY.x * (last + 1 - first) as i32, KEY.y).grown(-1);
            let chosen = self.row == row && (first..=last).contains(&self.column);
            if chosen {
                paint::highlight(pen, area.grown(1));
                pen.rect_outline(area.grown(1), GOLD);
            } else {
                pen.rect(area, SLATE);
                pen.rect(area.edge(Dir::Down, 1), INK);
            }
            let style = if chosen { PLAIN.coloured(GOLD) } else { PLAIN }.aligned(Align::Centre);
            pen.text(label, ivec2(area.centre().x, area.y + 1 + BASELINE), style);
        };
        for (row, letters) in LETTERS.iter().enumerate() {
            (0..COLUMNS).for_each(|column| key(&letters[column..=column], row, [column; 2]));
        }
        WIDE.iter().for_each(|&(label, _, columns)| key(label, LETTERS.len(), columns));
    }
}

impl Page for Spell {
    fn screen(&self) -> Screen {
        Screen::Spell
    }

    /// Letters are for typing here, whatever they are bound to.
    fn press(&mut self, source: Source, context: &mut Context) -> Option<Go> {
        use Key::{Backspace, Delete, Down, Enter, Escape, Left, Right, Up};
        match source {
            Source::Key(Left | Right | Up | Down | Enter | Escape | Backspace | Delete) => None,
            Source::Key(_) => Some(Go::Stay),
            Source::Pad(Pad::Start) if self.making.is_none() => {
                self.act(Wide::Spell, context);
                Some(Go::Stay)
            }
            Source::Pad(_) | Source::Mouse(_) => None,
        }
    }

    fn typed(&mut self, character: char, context: &mut Context) {
        if self.making.is_none() {
            ((self.row, self.column), self.help) = (Self::SPELL_KEY, Self::HELP);
            self.add(character, context);
        }
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        self.help = Self::HELP;
        match (command, LETTERS.get(self.row)) {
            (Command::Back, _) if self.making.take().is_some() => context.audio.play(BACK),
            _ if self.making.is_some() => {}
            (Command::Back, _) => return Go::Back,
            (Command::Erase, _) => self.act(Wide::Erase, context),
            (Command::Move(way @ (Dir::Up | Dir::Down)), _) => {
                context.step(&mut self.row, LETTERS.len() + 1, way);
            }
            (Command::Move(way), Some(_)) => context.step(&mut self.column, COLUMNS, way),
            (Command::Move(way), None) => {
                let mut wide = self.wide();
                context.step(&mut wide, WIDE.len(), way);
                self.column = WIDE[wide].2[0];
            }
            (Command::Confirm, Some(row)) => self.add(row.as_bytes()[self.column].into(), context),
            (Command::Confirm, None) => self.act(WIDE[self.wide()].1, context),
        }
        Go::Stay
    }

    fn work(&mut self) -> Go {
        // Where drawing is slow, a slice of fixed length would get a small share of the time.
        let (start, slice) = (Stopwatch::start(), self.rest.seconds().clamp(SLICE.0, SLICE.1));
        while let Some(generator) = self.making.as_mut().filter(|_| start.seconds() < slice) {
            match generator.advance() {
                Step::Working => {}
                Step::Done(level) => return Go::Change(Change::Play(level, Origin::Sentence)),
                Step::Failed => {
                    (self.making, self.help) =
                        (None, "That spells no level that can be won. Change a word.");
                }
            }
        }
        self.rest = Stopwatch::start();
        Go::Stay
    }

    fn shown(&mut self, _: &mut Context) {
        self.making = None;
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        let (font, pen, age) = (list.font.clone(), &mut list.screen(PAGE), context.age);
        let keys = KEY * ivec2(COLUMNS as i32, LETTERS.len() as i32 + 1);
        let room = paint::card(pen, "Spell a level", keys + ivec2(24, FIELD + 40), age);
        let field = Rect::new(room.x + 13, room.y + 9, keys.x - 2, FIELD);
        self.draw_field(pen, &font, field, age);
        let (below, centred) =
            (ivec2(room.centre().x, field.bottom() + 6), QUIET.aligned(Align::Centre));
        let Some(generator) = &self.making else {
            self.draw_keys(pen, ivec2(room.x + 12, below.y));
            let style = if self.help == Self::HELP { centred } else { centred.coloured(GOLD) };
            pen.text(self.help, below + ivec2(0, keys.y + 7), style);
            let [erase, back] = [Command::Erase, Command::Back].map(|c| context.source_of(c));
            let prompts = match context.device {
                Device::Keys => {
                    &[(Key::Enter.into(), "Choose"), (erase, "Erase"), (back, "Back")][..]
                }
                Device::Pad => &[
                    (context.source_of(Command::Confirm), "Choose"),
                    (erase, "Erase"),
                    (Pad::Start.into(), "Spell it"),
                    (back, "Back"),
                ],
            };
            return paint::prompts(list, prompts);
        };
        let hero = pen.sheets().picture("hero", "run", age);
        pen.picture(hero, below + ivec2(0, 46));
        for block in -5..=5 {
            let x = below.x + block * 16 - (age.0 as i32 * 2) % 16;
            let rise = (x - below.x).abs().max(40) - 40;
            pen.rect(
                Rect::new(x, below.y + 46 + rise / 6, 15, 6),
                STONE.faded(1.0 - rise as f32 / 44.0),
            );
        }
        let draft =
            format_args!("Making sure that it can be won (draft {})", generator.drafts().max(1));
        pen.text(draft, below + ivec2(0, 72), centred);
        paint::prompts(list, &[(context.source_of(Command::Back), "Cancel")]);
    }
}
