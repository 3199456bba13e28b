//! Real keys, mice and clipboards, and a real window manager.

use std::process::Command;
use std::sync::mpsc;

use bb_engine::backend::window::{self, Config, Frame};
use bb_engine::draw::DrawList;
use bb_engine::geom::{IVec2, ivec2};
use bb_engine::input::DeviceEvent::{self, KeyLabel, Pointer, Typed, UnknownKey, Wheel};
use bb_engine::input::{Key, Mouse, Source};

use crate::stage::{Stage, TITLE, beside, output, xdotool};

const VIEW: IVec2 = ivec2(320, 180);

fn down(source: impl Into<Source>) -> DeviceEvent {
    DeviceEvent::Down(source.into())
}

fn up(source: impl Into<Source>) -> DeviceEvent {
    DeviceEvent::Up(source.into())
}

/// All that a window hears while `user` works on it. `each_frame` stands for a game.
fn heard_by(
    mut each_frame: impl FnMut(&mut Frame) + 'static,
    user: impl FnOnce() + Send + 'static,
) -> Vec<DeviceEvent> {
    let (sender, events) = mpsc::channel();
    let mut list = DrawList::new(VIEW, Default::default()).unwrap();
    let (mut user, mut working) = (Some(user), None);
    let app = move |frame: &mut Frame| {
        frame.show(&mut list);
        each_frame(frame);
        frame.events.iter().for_each(|&event| sender.send(event).unwrap());
        if let Some(user) = user.take() {
            working = Some(std::thread::spawn(|| {
                xdotool("windowfocus --sync");
                user();
                xdotool("key --window 0 Pause");
            }));
        }
        working
            .take_if(|user| user.is_finished())
            .into_iter()
            .for_each(|user| user.join().unwrap());
        if frame.events.contains(&down(Key::Pause)) {
            frame.quit();
        }
    };
    drop(window::run(Config::new(TITLE, VIEW), app).unwrap());
    let events = events.try_iter().filter(|&event| event != DeviceEvent::FocusLost);
    events.take_while(|&event| event != down(Key::Pause)).collect()
}

fn heard(user: impl FnOnce() + Send + 'static) -> Vec<DeviceEvent> {
    heard_by(|_| {}, user)
}

fn label(events: &[DeviceEvent], key: Key) -> Option<char> {
    events.iter().rev().find_map(|&event| match event {
        KeyLabel(labelled, label) if labelled == key => Some(label),
        _ => None,
    })
}

fn text(events: &[DeviceEvent]) -> String {
    events.iter().filter_map(|&event| if let Typed(c) = event { Some(c) } else { None }).collect()
}

fn unlabelled(events: Vec<DeviceEvent>) -> Vec<DeviceEvent> {
    events.into_iter().filter(|event| !matches!(event, KeyLabel(..))).collect()
}

/// Changes the layout while the window is open, and presses W, A, Z, 1 and Shift with X by their codes.
fn under_layout(layout: &'static str, typed: &str, labels: [char; 3]) {
    Stage::with_display(&[]).play(|| {
        let events = heard(move || {
            // The first fake key gives the server a new keyboard, which has a layout of its own.
            xdotool("key --window 0 F1");
            output(Command::new("setxkbmap").arg(layout));
            xdotool("key --window 0 25 38 52 10 50+53");
        });
        let keys = [Key::F1, Key::W, Key::A, Key::Z, Key::Digit1, Key::LeftShift, Key::X];
        let those = |wanted: fn(&DeviceEvent) -> bool| events.iter().copied().filter(wanted);
        assert!(
            those(|event| matches!(event, DeviceEvent::Down(_))).eq(keys.map(down)),
            "{events:?}"
        );
        assert_eq!(those(|event| matches!(event, DeviceEvent::Up(_))).count(), keys.len());
        assert_eq!(text(&events), typed);
        assert_eq!(
            [Key::W, Key::A, Key::LeftBracket].map(|key| label(&events, key)),
            labels.map(Some)
        );
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_are_places_and_keep_their_latin_labels_when_the_layout_becomes_russian() {
    under_layout("ru", "цфя1Ч", ['W', 'A', '[']);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_are_places_when_russian_is_the_first_of_two_layouts() {
    under_layout("ru,us", "цфя1Ч", ['W', 'A', '[']);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_are_places_with_french_labels() {
    under_layout("fr", "zqw&X", ['Z', 'Q', '^']);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_keypad_and_the_brackets_are_keys_and_one_with_no_name_says_so() {
    Stage::with_display(&[]).play(|| {
        let events = unlabelled(heard(|| xdotool("key --window 0 34 87 66 XF86Calculator")));
        let press = |key: Key| [down(key), up(key)];
        let [bracket, one, caps] = [Key::LeftBracket, Key::Keypad1, Key::CapsLock].map(press);
        assert_eq!(events, [&[Typed('[')][..], &bracket, &one, &caps, &[UnknownKey]].concat());
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_is_told_in_pixels_of_the_view_and_in_order_with_the_keys() {
    Stage::with_display(&[]).play(|| {
        let events = unlabelled(heard(|| {
            xdotool("mousemove 101 51 click --window 0 --delay 0 1 key --window 0 --delay 0 Tab click --window 0 3");
            xdotool("click --window 0 5 click --window 0 6 mousemove 639 359");
        }));
        let expected = [
            Pointer(ivec2(50, 25)),
            down(Mouse::Left),
            up(Mouse::Left),
            down(Key::Tab),
            up(Key::Tab),
            down(Mouse::Right),
            up(Mouse::Right),
            Wheel(ivec2(0, 1)),
            Wheel(ivec2(-1, 0)),
            Pointer(VIEW - 1),
        ];
        assert_eq!(events, expected);
    });
}

/// What is typed by `keys` while the clipboard holds this.
fn pasted(clipboard: String, keys: &'static str) -> String {
    text(&heard(move || {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, clipboard).unwrap();
        let _owner =
            beside(Command::new("xclip").args(["-quiet", "-selection", "clip"]).arg(file.path()));
        let is_owned = || {
            let asked =
                Command::new("xclip").args("-o -selection clip -t TARGETS".split(' ')).output();
            asked.unwrap().status.success()
        };
        until(is_owned);
        // A paste makes a window and destroys it, which a search of the windows meanwhile trips over.
        xdotool(&format!("{keys} sleep 1"));
    }))
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn the_clipboard_is_typed_on_one_line_by_either_shortcut() {
    Stage::with_display(&[]).play(|| {
        let typed = pasted("né\r\nb\n".into(), "key --window 0 ctrl+v x shift+Insert");
        assert_eq!(typed, "né bxné b");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_clipboard_with_no_owner_pastes_nothing() {
    Stage::with_display(&[]).play(|| {
        assert_eq!(text(&heard(|| xdotool("key --window 0 ctrl+v x sleep 1"))), "x");
    });
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn a_huge_clipboard_is_cut_short() {
    Stage::with_display(&[]).play(|| {
        let typed = pasted("é".repeat(3_000_000), "key --window 0 ctrl+v");
        assert!(typed == "é".repeat(bb_engine::limits::PASTE), "{} bytes", typed.len());
    });
}

#[track_caller]
fn until(done: impl Fn() -> bool) {
    let is_done = |_| done() || (std::thread::sleep(std::time::Duration::from_millis(20)), false).1;
    assert!((0..3000).any(is_done), "it never came to pass");
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn each_press_of_f11_goes_full_screen_or_back_to_the_size_that_the_window_had() {
    Stage::with_display(&[]).play(|| {
        let _manager = beside(&mut Command::new("openbox"));
        let ask = |program, words: &[&str]| {
            String::from_utf8(output(Command::new(program).args(words))).unwrap()
        };
        until(|| ask("xprop", &["-root", "_NET_SUPPORTING_WM_CHECK"]).contains("window id"));
        let toggle = |frame: &mut Frame| {
            if frame.events.contains(&down(Key::F11)) {
                frame.set_fullscreen(!frame.is_fullscreen());
            }
        };
        let events = heard_by(toggle, move || {
            for size in ["1440x810", "640x360"].repeat(10) {
                xdotool("key --window 0 F11");
                let geometry = || ask("xdotool", &["search", "--name", TITLE, "getwindowgeometry"]);
                until(|| geometry().trim_end().ends_with(size));
            }
        });
        assert_eq!(events.iter().filter(|&&event| event == up(Key::F11)).count(), 20);
    });
}
