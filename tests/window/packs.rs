//! The example pack, from a zip.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::files::Folder;
use hbf::level::Pack;
use image::imageops::{self, FilterType};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::desktop::{Desktop, until};

fn example() -> Pack {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("maps/lantern-hill");
    Pack::open(Arc::new(Folder::default()), &folder).unwrap()
}

/// Drags a file onto the game's window as a file manager does, by XDND.
fn drag_in(desktop: &Desktop, file: &Path) {
    let (x, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (root, source) = (x.setup().roots[screen].root, x.generate_id().unwrap());
    let target = x.get_input_focus().unwrap().reply().unwrap().focus;
    let proxy = x.get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1).unwrap();
    let proxy = proxy.reply().unwrap().value32().unwrap().next().unwrap();
    let (class, plain) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    x.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &plain).unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let send = |kind, [a, b, c, d]: [u32; 4]| {
        let message = ClientMessageEvent::new(32, target, atom(kind), [source, a, b, c, d]);
        x.send_event(false, proxy, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    send("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [0, 100 << 16 | 100, 0, atom("XdndActionCopy")]);
    until(|| match x.poll_for_event().unwrap() {
        Some(Event::ClientMessage(answer)) => {
            assert_eq!(answer.data.as_data32()[..2], [target, 1], "it is not accepted");
            if answer.type_ == atom("XdndStatus") {
                send("XdndDrop", [0; 4]);
            }
            answer.type_ == atom("XdndFinished")
        }
        Some(Event::SelectionRequest(asked)) => {
            let list = format!("file://{}\r\n", file.display()).replace(' ', "%20");
            let (requestor, property, target) = (asked.requestor, asked.property, asked.target);
            x.change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes())
                .unwrap();
            let (response_type, time, selection) =
                (SELECTION_NOTIFY_EVENT, asked.time, asked.selection);
            let handed = SelectionNotifyEvent {
                response_type,
                sequence: 0,
                time,
                requestor,
                selection,
                target,
                property,
            };
            x.send_event(false, requestor, EventMask::NO_EVENT, handed).unwrap().check().unwrap();
            false
        }
        _ => false,
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_zip_or_a_folder_that_is_dropped_on_the_window_is_added_and_played() {
    let (desktop, pack) = (Desktop::new(), example());
    std::fs::write(desktop.path("from a friend.zip"), pack.zipped().unwrap()).unwrap();
    let kept = desktop.path(&format!("home/levels/{}.zip", pack.manifest.name));
    let _game = desktop.start("");
    for dropped in [&pack.path, &desktop.path("from a friend.zip")] {
        _ = std::fs::remove_file(&kept);
        drag_in(&desktop, dropped);
        until(|| kept.exists());
    }

    // Each press that finds a list goes in, and a pause in a level leaves a bookmark.
    until(|| {
        desktop.keys("key Return sleep 0.5 key Return sleep 1 key p sleep 0.2");
        let bookmark =
            std::fs::read_to_string(desktop.path("home/bookmark.ron")).unwrap_or_default();
        bookmark.contains(kept.to_str().unwrap()) && bookmark.contains(&pack.spelling(0))
    });
    desktop.keep_shot("window-playing");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_zip_is_played_in_the_window_with_the_look_that_its_folder_has() {
    let (desktop, pack) = (Desktop::new(), example());
    std::fs::write(desktop.path("hill.zip"), pack.zipped().unwrap()).unwrap();
    std::os::unix::fs::symlink(&pack.path, desktop.path("hill")).unwrap();
    desktop.write("idle.replay", "hbf-replay 1\n240\n");
    desktop.hbf("replay hill idle.replay --headless --shot folder.png");
    let drawn = image::open(desktop.path("folder.png")).unwrap().into_rgba8();
    let drawn = imageops::resize(&drawn, 960, 540, FilterType::Nearest);

    let game = desktop.start("play hill.zip --record run.replay");
    // Lamps flicker and things walk, so not all of it is the same.
    until(|| {
        let shown = desktop.screenshot().unwrap();
        let is_near = |(a, b): &(&u8, &u8)| a.abs_diff(**b) <= 2;
        shown.iter().zip(drawn.iter()).filter(is_near).count() > drawn.len() / 10 * 9
    });
    desktop.keep_shot("window-zip");
    desktop.keys("keydown Right sleep 0.5 keyup Right key Escape key q");
    game.finish();
    assert!(std::fs::read_to_string(desktop.path("run.replay")).unwrap().contains(" right\n"));
    desktop.hbf("replay hill run.replay --headless");
}
