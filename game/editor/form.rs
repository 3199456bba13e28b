//! The form for the properties of what is selected, or of the level. The registry gives its rows.

use bb_engine::prelude::*;
use bb_engine::ui::{Panel, Response, TextField, Ui};

use super::camera::WINDOW;
use super::cells::{area_of, cell_at};
use super::things::{self, title};
use super::{Editor, bars, resize};
use crate::level::About;
use crate::rules::{Allowed, Given, LONGEST_TEXT, Placing, Spec, TILE, Thing, Value};
use crate::view::SIZE;
use crate::view::lettering::THEME;

const WIDTH: i32 = 244;
/// The room for the help of a kind, and for that of a property, in pixels.
const KIND_HELP: i32 = 36;
const HELP: i32 = 36;
/// A field is one line, so a break in a sign's text is typed as this.
const BREAK: &str = "\\n";
/// The rows of a level's size: the edge that each moves, its name and its help.
const SIZES: [(Dir, &str, &str); 2] = [
    (
        Dir::Right,
        "width",
        "In cells. It changes at the right. To move any edge, drag the + beside it.",
    ),
    (Dir::Up, "height", "In cells. It changes at the top. To move any edge, drag the + beside it."),
];
const MOST_CELLS: i32 = 4000;
const NAME: &str = "name";

pub(super) struct Form {
    is_of_level: bool,
    /// The row that was last changed. Steps of one row are undone together.
    last: Option<usize>,
    typing: Option<Typing>,
    /// The row that the cursor is to go back to.
    returns_to: Option<usize>,
    /// Why the last change was refused.
    fault: Option<String>,
}

struct Typing {
    row: usize,
    field: TextField,
}

struct Row {
    name: &'static str,
    help: String,
    input: Input,
}

enum Input {
    Flag(bool),
    Choice(Vec<String>, usize),
    Number { value: f32, range: [f32; 2], step: f32 },
    Text(String),
}

impl Form {
    pub(super) fn of_selection() -> Self {
        Self { is_of_level: false, last: None, typing: None, returns_to: None, fault: None }
    }

    pub(super) fn of_level() -> Self {
        Self { is_of_level: true, ..Self::of_selection() }
    }

    pub(super) fn is_typing(&self) -> bool {
        self.typing.is_some()
    }
}

impl Row {
    /// A path has none, since it is drawn.
    fn of(spec: Spec, value: Option<Value>) -> Option<Self> {
        let input = match (spec.allowed, value) {
            (Allowed::Route, _) => return None,
            (_, Some(Value::Flag(on))) => Input::Flag(on),
            (Allowed::Choice(names), Some(Value::Choice(name))) => {
                Input::choice(names.iter().map(|&name| name.into()).collect(), name)
            }
            (Allowed::Whole(least, most), Some(Value::Number(value))) => {
                Input::Number { value, range: [least as f32, most as f32], step: 1.0 }
            }
            (Allowed::Number(least, most), Some(Value::Number(value))) => {
                let steps =
                    [(5.0, 0.1), (60.0, if spec.help.starts_with("Seconds") { 0.25 } else { 0.5 })];
                let step = steps.into_iter().find(|it| most <= it.0).map_or(1.0, |it| it.1);
                Input::Number { value, range: [least, most], step }
            }
            (_, Some(Value::Text(text))) => Input::Text(text.replace('\n', BREAK)),
            _ => Input::Text(String::new()),
        };
        let help =
            [if is_link(&spec) { "The link tool sets this. " } else { "" }, spec.help].concat();
        Some(Self { name: spec.name, help, input })
    }

    /// Shows it. Returns what it has just been set to. It counts as chosen if that is to be typed.
    fn show(&self, ui: &mut Ui<'_>) -> (Response, Option<Given>) {
        let label = title(self.name);
        match &self.input {
            &Input::Flag(on) => {
                let item = ui.choice(label, &mut on.into(), &["Off", "✓ On"]);
                (Response { chosen: false, ..item }, item.chosen.then_some(Given::Flag(!on)))
            }
            Input::Choice(names, place) => {
                let (mut place, titles) =
                    (*place, Vec::from_iter(names.iter().map(|it| title(it))));
                let item = ui.choice(label, &mut place, &titles);
                (
                    Response { chosen: false, ..item },
                    item.chosen.then(|| Given::Text(names[place].clone())),
                )
            }
            &Input::Number { value, range: [least, most], step } => {
                let (item, way) = ui.stepper(label, value);
                (
                    item,
                    way.map(|way| {
                        Given::Number(stepped(value, step, way).clamp(least.into(), most.into()))
                    }),
                )
            }
            Input::Text(text) => {
                let (item, style) = ui.labelled(label);
                let shown =
                    if text.is_empty() { "…".into() } else { ui.fitted(text, item.rect.w - 76) };
                let end = ivec2(item.rect.right() - 8, bb_engine::ui::baseline(item.rect).y);
                ui.text(shown, end, style.aligned(bb_engine::draw::Align::Right));
                (item, None)
            }
        }
    }
}

impl Input {
    fn choice(names: Vec<String>, name: &str) -> Self {
        let place = names.iter().position(|it| it == name).unwrap_or(0);
        Self::Choice(names, place)
    }
}

fn is_link(spec: &Spec) -> bool {
    matches!(spec.allowed, Allowed::Signal | Allowed::Needs)
}

/// The next multiple of a step that way, with no more decimals than it was typed with.
fn stepped(value: f32, step: f32, way: i32) -> f64 {
    let steps = value / step + 0.51 * way as f32;
    (f64::from(steps.round() * step) * 100.0).round() / 100.0
}

impl Editor {
    fn rows(&self, form: &Form) -> Vec<Row> {
        let document = self.document();
        if let Some(thing) = self.selection.model(document).filter(|_| !form.is_of_level) {
            // Links are dragged and seldom typed, and a skin needs a sheet of one's own.
            let mut specs = Vec::from_iter(Thing::properties(thing.kind));
            specs.sort_by_key(|spec| {
                (spec.allowed == Allowed::Sheet, Thing::SHARED.contains(spec), is_link(spec))
            });
            return specs
                .into_iter()
                .filter_map(|spec| Row::of(spec, thing.value(&spec)))
                .collect();
        }
        let about =
            document.about.values().into_iter().filter_map(|(spec, value)| match spec.allowed {
                Allowed::Choice(_) => {
                    let input = Input::choice(document.home.themes(), &document.about.theme);
                    Some(Row { name: spec.name, help: "Its scenery and tune.".into(), input })
                }
                _ => Row::of(spec, Some(value)),
            });
        let sizes = SIZES.into_iter().zip([document.tiles.cols(), document.tiles.rows()]);
        let sizes = sizes.map(|((_, name, help), cells)| {
            let range = [1.0, MOST_CELLS.max(cells) as f32];
            Row {
                name,
                help: help.into(),
                input: Input::Number { value: cells as f32, range, step: 1.0 },
            }
        });
        about.chain(sizes).collect()
    }

    fn set(&mut self, form: &Form, name: &str, given: &Given) -> Result<(), String> {
        if let Some(&(edge, ..)) = SIZES.iter().find(|size| form.is_of_level && size.1 == name) {
            let cells = match given {
                Given::Number(cells) => Some(*cells as i32),
                Given::Text(text) => {
                    text.trim().parse().ok().filter(|it| (1..=MOST_CELLS).contains(it))
                }
                _ => None,
            };
            let cells =
                cells.ok_or(format!("`{name}` must be a whole number up to {MOST_CELLS}"))?;
            let tiles = &self.document().tiles;
            let now = tiles.bounds().size().dot(edge.vec().abs()) / TILE;
            self.resize(resize::bounds_with(tiles, edge, cells - now));
            return Ok(());
        }
        let document = self.edits.edit();
        if form.is_of_level {
            return document.about.set(name, given, &document.home);
        }
        self.selection.things.iter().try_for_each(|&place| {
            let thing = &mut document.things[place];
            thing.set(name, given)?;
            match given {
                Given::Text(text) if text.is_empty() => thing.unset(name),
                // A bridge that has been stretched has no use for its width.
                _ if name == things::WIDTH && thing.kind.placing == Placing::Bridges => {
                    thing.area = area_of(cell_at(thing.area.centre() - 1))
                }
                _ => {}
            }
            Ok(())
        })
    }

    fn change(&mut self, form: &mut Form, rows: &[Row], row: usize, given: &Given) {
        if form.last.replace(row) != Some(row) {
            self.edits.finish();
        }
        form.fault = self.set(form, rows[row].name, given).err();
    }

    /// Returns whether it has been closed.
    pub(super) fn show_form(&mut self, form: &mut Form, ui: &mut Ui<'_>) -> bool {
        let rows = self.rows(form);
        if let Some(typing) = form.typing.take() {
            self.show_typing(form, &rows, typing, ui);
            return false;
        }
        let kind =
            self.selection.model(self.document()).filter(|_| !form.is_of_level).map(|it| it.kind);
        let heading = match (kind, self.selection.things.len()) {
            (None, _) => "Level".into(),
            (Some(kind), 1) => title(kind.name),
            (Some(kind), count) => format!("{} × {count}", title(kind.name)),
        };
        // It keeps to the side, so that each change can be seen in the level.
        let selected = self.selection.area(self.document()).map(|area| self.camera.on_screen(area));
        let is_left = selected.is_some_and(|area| area.centre().x > WINDOW.centre().x);
        let middle = if is_left { WIDTH / 2 + 2 } else { SIZE.x - WIDTH / 2 - 2 };
        let unnamed = About::new(&self.document().file).name;
        let (mut help, mut changed, returns_to) = ("", None, form.returns_to.take());
        ui.panel(Panel::new(WIDTH).heading(&heading).centred_on(middle).top(2), |ui| {
            if let Some(kind) = kind {
                let row = ui.row(KIND_HELP);
                bars::help(ui, kind.help, row);
                ui.rule();
            }
            ui.scroll(HELP + 7, |ui| {
                for (place, row) in rows.iter().enumerate() {
                    if returns_to == Some(place) {
                        ui.focus_next();
                    }
                    let (item, given) = row.show(ui);
                    help = if item.focused { &row.help } else { help };
                    changed = changed.take().or(given.map(|given| (place, given)));
                    if item.chosen {
                        (form.typing, form.fault) = (Some(Typing::of(place, row, &unnamed)), None);
                    }
                }
            });
            ui.rule();
            let row = ui.row(HELP);
            bars::help(ui, form.fault.as_deref().unwrap_or(help), row.moved(IVec2::Y));
        });
        ui.footer("Change", "Done");
        self.input.is_fresh |= form.typing.is_some();
        changed.into_iter().for_each(|(place, given)| self.change(form, &rows, place, &given));
        false
    }

    fn show_typing(&mut self, form: &mut Form, rows: &[Row], mut typing: Typing, ui: &mut Ui<'_>) {
        let row = &rows[typing.row];
        // It is high up, clear of a phone's keyboard.
        let is_done =
            ui.panel(Panel::new(340).heading(&title(row.name)).dimming(0.6).top(2), |ui| {
                let is_done = ui.text_field(&mut typing.field) | ui.button("OK");
                match &form.fault {
                    Some(fault) => ui.styled(bars::plain(fault), THEME.style(THEME.fault)),
                    None => ui.styled(bars::plain(&row.help), THEME.style(THEME.quiet)),
                }
                is_done
            });
        ui.footer("OK", "Cancel");
        let is_blank = typing.field.text().trim().is_empty();
        let may_be_blank = matches!(row.input, Input::Text(_)) && row.name != NAME;
        if is_done && is_blank && !may_be_blank {
            form.fault = None;
        } else if is_done {
            self.change(
                form,
                rows,
                typing.row,
                &Given::Text(typing.field.text().replace(BREAK, "\n")),
            );
        }
        if is_done && form.fault.is_none() || ui.back() {
            (form.returns_to, form.fault) = (Some(typing.row), None);
        } else {
            form.typing = Some(typing);
        }
    }
}

impl Typing {
    /// A number is typed afresh, and so is the name of a level that has only that of its file. Any
    /// other text goes on from what it is.
    fn of(place: usize, row: &Row, unnamed: &str) -> Self {
        let field = match &row.input {
            Input::Text(text) if row.name == NAME && text == unnamed => {
                TextField::new(LONGEST_TEXT).hint("Type a name")
            }
            Input::Text(text) => {
                let mut field = TextField::new(LONGEST_TEXT.max(text.len())).lines(2);
                field.set(text);
                field
            }
            _ => TextField::new(12).hint("Type a number"),
        };
        Self { row: place, field }
    }
}
