//! A scene's own widgets, by keys, a pad and the mouse.

use bb_engine::app::{App, Context, Go, Menu, Scene};
use bb_engine::arcade;
use bb_engine::files::Memory;
use bb_engine::input::Key::{Backspace, Delete, Down, End, Enter, Home, Left, Right, Space, Up};
use bb_engine::input::{DeviceEvent, Mouse, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{Panel, TextField, Ui, baseline};

use crate::driver::Driver;

struct Form {
    name: TextField,
    hat: bool,
    size: i32,
    presses: u32,
}

impl Scene for Form {
    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        ui.panel(Panel::new(220).top(0), |ui| {
            ui.text_field(&mut self.name);
            ui.toggle("Hat", &mut self.hat);
            ui.slider("Size", &mut self.size, 0..=10, 1, "");
            self.presses += u32::from(ui.button("Done"));
        });
        Go::Stay
    }
}

fn app(scene: impl Scene) -> App {
    let mut app = App::new("", Memory::default(), scene);
    app.wait(20);
    app
}

fn form() -> App {
    app(Form { name: TextField::new(8), hat: false, size: 5, presses: 0 })
}

fn filled(app: &App) -> (&str, bool, i32, u32) {
    let form = app.top::<Form>().unwrap();
    (form.name.text(), form.hat, form.size, form.presses)
}

#[test]
fn keys_work_each_widget_once_for_each_press_even_within_one_frame() {
    let presses = [Down, Enter, Down, Right, Right, Down, Enter, Enter];
    let events = presses
        .into_iter()
        .flat_map(|key| [DeviceEvent::Down, DeviceEvent::Up].map(|it| it(key.into())));
    let mut app = form();
    app.paste("Ann").frame(&Vec::from_iter(events)).look("form");
    assert_eq!(filled(&app), ("Ann", true, 7, 2));
}

#[test]
fn the_caret_moves_by_letters_and_a_paste_is_cut_to_the_limit() {
    let mut app = form();
    app.paste("мре").tap(&[Left, Left]).paste("о").tap(&[Home, Delete, End, Backspace]);
    assert_eq!(filled(&app).0, "ор");
    assert_eq!(filled(app.paste("\n1\t23456789")).0, "ор123456");
    assert_eq!(filled(app.click(0, 0).click(64, 17).tap(&[Delete])).0, "р123456");
}

#[test]
fn text_that_comes_before_backspace_or_a_pads_button_is_let_go_is_typed() {
    assert_eq!(filled(form().paste("cap").down(Backspace).paste("t")).0, "cat");
    assert_eq!(filled(form().down(Pad::East).paste("cat")).0, "cat");
}

#[test]
fn a_jump_key_that_opens_a_field_types_nothing_while_it_is_held() {
    let form = || Form { name: TextField::new(8), hat: false, size: 5, presses: 0 };
    let menu = Menu::new("").row("Name", move |_| Go::open(form()));
    let mut app = App::new("", Memory::default(), menu).controls(arcade::controls());
    app.wait(1).down(Space).paste("  ").up(Space).paste("Ann");
    assert_eq!(filled(&app).0, "Ann");
}

#[test]
fn the_mouse_toggles_drags_and_presses() {
    let mut app = form();
    app.click(100, 37).frame(&[DeviceEvent::Pointer(ivec2(170, 51))]).down(Mouse::Left);
    app.frame(&[DeviceEvent::Pointer(ivec2(300, 90))]).up(Mouse::Left).click(160, 65);
    assert_eq!(filled(&app), ("", true, 10, 1));
}

#[test]
fn a_pad_types_on_a_keyboard_on_the_screen() {
    let mut app = form();
    app.tap(&[Pad::Down, Pad::Right, Pad::South, Pad::Down, Pad::South]).look("form-pad");
    assert_eq!(filled(&app).0, "bl");
}

#[derive(Default)]
struct Long {
    chosen: Option<usize>,
    drawn: Vec<usize>,
}

impl Scene for Long {
    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        self.drawn.clear();
        let draw = |ui: &mut Ui<'_>, place, row, style| {
            self.drawn.push(place);
            ui.text(place, baseline(row) + ivec2(12, 0), style);
        };
        let listed = ui.panel(Panel::new(100).top(0), |ui| ui.list(1000, None, draw));
        self.chosen = self.chosen.or(listed.cursor.filter(|_| listed.chosen));
        Go::Stay
    }
}

#[test]
fn a_long_list_draws_only_what_is_in_view_and_scrolls_by_the_cursor_and_the_wheel() {
    let mut app = app(Long::default());
    let mut first_drawn = |act: fn(&mut App) -> &mut App| {
        act(&mut app).look("list");
        let drawn = &app.top::<Long>().unwrap().drawn;
        assert!((8..12).contains(&drawn.len()), "{drawn:?}");
        drawn[0]
    };
    assert_eq!(first_drawn(|app| app.frame(&[DeviceEvent::Wheel(ivec2(0, 4))])), 7);
    assert!(first_drawn(|app| app.tap(&[Up])) > 988);
    assert_eq!(first_drawn(|app| app.tap(&[Down]).frame(&[DeviceEvent::Wheel(ivec2(0, 8))])), 14);
    assert_eq!(app.click(160, 30).top::<Long>().unwrap().chosen, Some(15));
}
