//! The level editor, worked through its own input.

use std::hint::black_box;

use bb_engine::app::App;
use bb_engine::input::{DeviceEvent, Key, Mouse, Source};
use bb_engine::prelude::*;
use hbf::editor::{Document, Editor, Playtest};
use hbf::level::Level;
use hbf::screens::{self, Programme};

use crate::race::time;

/// The frames of a stroke.
const FRAMES: usize = 120;

/// The editor on hills that fill the lower half of a level, with a gem over every fourth cell of
/// them. Its solver, which has a thread of its own, is switched off.
fn editor(cols: usize, rows: usize) -> App {
    let cell = |col: usize, row: usize| match (rows / 2 + col / 7 % 4) as isize - row as isize {
        ..=0 => '#',
        1 if col == 3 => '@',
        1 if col == cols - 2 => 'D',
        3 if col.is_multiple_of(4) => '$',
        _ => '.',
    };
    let row = |row| (0..cols).map(move |col| cell(col, row)).chain(['\n']);
    let sketch = String::from_iter((0..rows).flat_map(row));
    let level = Level::from_sketch(&sketch, "hills.txt".as_ref()).expect("the sketch is sound");
    let editor = Some(Editor::of(Document::of(&level), Default::default()));
    let mut app = screens::app(Programme { editor, ..Programme::default() })
        .expect("the game's art is sound");
    frame(&mut app, &tap(Key::O));
    app
}

fn tap(source: impl Into<Source> + Copy) -> [DeviceEvent; 2] {
    [DeviceEvent::Down(source.into()), DeviceEvent::Up(source.into())]
}

/// The milliseconds that a frame takes, as far as its draw list.
fn frame(app: &mut App, events: &[DeviceEvent]) -> f64 {
    time(|| {
        app.advance(1.0 / 60.0, events);
        black_box(app.draw().quad_count());
    }) / 1e6
}

/// Each frame of a brush stroke that paints new cells in every one, from its press to its release,
/// with the view zoomed out by some steps.
pub fn stroke((cols, rows, steps): (usize, usize, usize)) -> String {
    let mut app = editor(cols, rows);
    (0..steps).for_each(|_| _ = frame(&mut app, &tap(Key::Minus)));
    let tiles = |app: &App| app.top::<Editor>().expect("it is open").document().tiles.clone();
    let corner = app
        .top::<Editor>()
        .expect("it is open")
        .pixel_of(Cell { col: 1, row: rows as i32 / 2 - 1 });
    let (mut times, mut painted) = ([f64::INFINITY; FRAMES], 0);
    for _ in 0..3 {
        let before = tiles(&app);
        for (number, best) in times.iter_mut().enumerate() {
            // To and fro across the sky, from the ground up.
            let (row, along) = (number as i32 / 20, number as i32 % 20);
            let along = if row % 2 == 0 { along } else { 19 - along };
            let mut events = vec![DeviceEvent::Pointer(corner + ivec2(along, -row) * 16)];
            events.extend((number == 0).then_some(DeviceEvent::Down(Mouse::Left.into())));
            events.extend((number == FRAMES - 1).then_some(DeviceEvent::Up(Mouse::Left.into())));
            *best = best.min(frame(&mut app, &events));
        }
        painted = tiles(&app).changes_from(&before).len();
        let control = Key::LeftControl.into();
        frame(
            &mut app,
            &[&[DeviceEvent::Down(control)][..], &tap(Key::Z), &[DeviceEvent::Up(control)]]
                .concat(),
        );
    }
    assert!(painted > FRAMES * 3 / 4, "the stroke painted only {painted} cells");
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[FRAMES / 2], times[FRAMES - 1]);
    format!(
        "a frame of a brush stroke on {cols} x {rows} cells, at a zoom of 1/{}: median {median:.2} ms, worst {worst:.2} (budget 8)",
        1 << steps
    )
}

/// The frame in which the key that plays is pressed, and that in which it is pressed again.
pub fn playtest((cols, rows): (usize, usize)) -> String {
    let (mut app, mut times) = (editor(cols, rows), [f64::INFINITY; 2]);
    for press in 0..6 {
        times[press % 2] = times[press % 2].min(frame(&mut app, &tap(Key::P)));
        assert_eq!(app.top::<Playtest>().is_some(), press % 2 == 0);
    }
    let [there, back] = times;
    format!(
        "from the editor into a level of {cols} x {rows} cells: {there:.1} ms, and back {back:.1} (budget 100)"
    )
}
