//! The editor by touch alone, and by a pad alone.

use super::*;

#[test]
fn fingers_paint_drop_edit_undo_and_play() {
    let mut author = Author::of(ROOM);
    author.finger(&[(2, 1), (4, 1)]).finger_on("mummy").finger(&[(3, 0)]).shot("touch");
    author.has("...m.... ..###... ........ @......d ########").finger_on("edit").shot("touch-form");
    // Beside the form closes it, and paints nothing.
    author.touch(&[(40, 200)]);
    author.finger_on("delete").finger_on("undo").finger_on("undo").finger_on("undo").has(EMPTY);
    for panel in ["all parts", "help", "menu", "level"] {
        author.finger_on(panel).shot(&format!("touch-{panel}")).touch(&[(455, 261)]);
    }
    assert!(author.finger_on("play").shot("touch-play").top::<Playtest>().is_some());
    assert!(author.touch(&[(240, 12)]).top::<Editor>().is_some());
}

#[test]
fn two_fingers_pan_and_zoom_and_paint_nothing() {
    let mut author = Author::with(Document::new());
    let (at, apart) = (author.pixel((12, 9)), ivec2(60, 0));
    author.pinch([at - apart, at + apart], [at - 2 * apart, at]);
    assert!((author.pixel((12, 9)) - (at - apart)).abs().max_element() <= 2);
    author.pinch([at - apart, at + apart], [at - apart / 2, at + apart / 2]).shot("zoomed-out");
    assert_eq!(
        (author.pixel((1, 0)).x - author.pixel((0, 0)).x, author.editor().revision()),
        (8, 0)
    );
}

#[test]
fn a_pad_paints_erases_takes_parts_and_tools_and_plays() {
    use Pad::*;
    let mut author = Author::of(ROOM);
    // The cursor goes one cell past the level's corner.
    author.down(Up).down(Left).wait(90).up(Up).up(Left).tap(&[Down, Right, Right]);
    author.down(South).tap(&[Right, Right]).up(South).tap(&[
        Left,
        West,
        RightShoulder,
        Down,
        South,
    ]);
    author.shot("pad").has(".#.#.... ..=..... ........ @......d ########");
    author.tap(&[North, Right, Right]).wait(9).look("editor-pad-palette");
    author.tap(&[South, Select, Down]).wait(9).look("editor-pad-bars");
    author.tap(&[South, Right]).down(South).tap(&[Right, Down, Right, Down]).up(South);
    author.has(".#.#.... ..=H.... ....H... @....H.d ########").tap(&[LeftTrigger; 5]);
    assert!(author.has(EMPTY).tap(&[Start]).top::<Playtest>().is_some());
    assert!(author.tap(&[Start]).top::<Editor>().is_some());
}
