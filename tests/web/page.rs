//! What the page does for any game, when the browser or the network lets it down.

use image::RgbaImage;
use serde_json::{Value, json};

use crate::browser::Browser;

fn started(browser: Browser) -> Browser {
    browser.open("");
    browser.eval("probe.frames(60)");
    browser
}

/// What the page hands to the game in the next frame, without the labels of keys.
fn heard(browser: &Browser) -> Vec<Value> {
    let heard = browser.eval("(probe.heard = [], probe.frames(1), probe.heard)");
    heard.as_array().unwrap().iter().filter(|it| it.get("Label").is_none()).cloned().collect()
}

/// The left, top, width and height of all that is not black.
fn lit(shot: &RgbaImage) -> [u32; 4] {
    let lit = || shot.enumerate_pixels().filter(|pixel| pixel.2.0 != [0, 0, 0, 255]);
    let (xs, ys) = (|| lit().map(|pixel| pixel.0), || lit().map(|pixel| pixel.1));
    let (left, top) = (xs().min().expect("something is drawn"), ys().min().unwrap());
    [left, top, xs().max().unwrap() + 1 - left, ys().max().unwrap() + 1 - top]
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_file_that_does_not_arrive_is_named() {
    let browser = Browser::new();
    let failures = [("game.wasm", 404), ("game.wasm", 200), ("gl.js", 503), ("page.js", 404)];
    for (file, status) in failures {
        browser.server.withhold(file, status);
        browser.open("");
        let said = browser.eval("probe.status()");
        let expected = format!("{file} could not be downloaded");
        assert!(said.as_str().unwrap().starts_with(&expected), "{said}");
    }
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn the_game_outlives_another_script_s_error_and_a_ban_on_pads() {
    let browser = started(Browser::new());
    browser.eval("void (navigator.getGamepads = () => { throw new DOMException('no') })");
    browser.eval("void setTimeout(() => { throw new Error('an advertisement') })");
    browser.until("probe.console.length == 1");
    let before = browser.screenshot();
    browser.eval("probe.frames(30)");
    assert_eq!(browser.eval("probe.status()"), "");
    assert!(browser.screenshot() != before, "the title stands still");
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn the_picture_comes_back_after_webgl_is_lost() {
    let browser = started(Browser::new());
    browser.eval("probe.frames(2)");
    let undisturbed = browser.screenshot();

    let browser = started(browser);
    for _ in 0..2 {
        browser.eval("(window.loser = gl.getExtension('WEBGL_lose_context')).loseContext()");
        browser.until("probe.status().startsWith('The graphics were interrupted')");
        browser.eval("loser.restoreContext()");
        browser.until("probe.status() == ''");
        browser.eval("probe.frames(1)");
    }
    assert_eq!(browser.eval("probe.console"), json!([]));
    assert!(browser.screenshot() == undisturbed);
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn the_browser_keeps_f5_and_the_game_gets_the_quote_and_the_slash() {
    let browser = started(Browser::new());
    browser.eval("addEventListener('keydown', (event) => probe.taken = event.defaultPrevented)");
    for (code, name, taken) in
        [("Quote", "Apostrophe", true), ("Slash", "Slash", true), ("F5", "F5", false)]
    {
        browser.key(code, true);
        assert_eq!(browser.eval("probe.taken"), taken, "{code}");
        assert_eq!(heard(&browser), [json!({ "Key": [name, true] })]);
    }
    assert_eq!(browser.eval("probe.console"), json!([]));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn a_pad_with_no_standard_layout_has_a_cross_and_its_resting_triggers_press_nothing() {
    let browser = started(Browser::new());
    let pressed = |axes: &str| {
        browser.eval(&format!("probe.pads = [{{ mapping: '', buttons: [], axes: {axes} }}]"));
        let is_pressed = |it: &Value| {
            it[1]["Button"][1] == true || it[1]["Axis"][1].as_f64().is_some_and(|lean| lean != 0.0)
        };
        json!(Vec::from_iter(heard(&browser).into_iter().filter(is_pressed)))
    };
    assert_eq!(pressed("[0, 0, -1, 0, 0, -1, 0, 0]"), json!([]));
    assert_eq!(pressed("[0, 0, -1, 0, 0, -1, 1, 0]"), json!([[0, { "Button": ["Right", true] }]]));
    assert_eq!(pressed("[0, 0, -1, 0, 0, -1, 0, 0, 0, 1.28]"), json!([]));
    let up = json!([[0, { "Button": ["Up", true] }]]);
    assert_eq!(pressed("[0, 0, -1, 0, 0, -1, 0, 0, 0, -1]"), up);
    assert_eq!(browser.eval("probe.console"), json!([]));
}

#[test]
#[ignore = "needs Chromium and the web build"]
fn the_view_fills_a_phone_whichever_way_it_is_held() {
    let browser = started(Browser::phone(844, 390));
    assert_eq!(lit(&browser.screenshot()), [226, 0, 2080, 1170]);
    browser.turn_phone(390, 844);
    browser.until("canvas.width == 1170");
    browser.eval("probe.frames(1)");
    let [left, top, width, height] = lit(&browser.screenshot());
    assert_eq!([left, width, height], [0, 1170, 658]);
    assert!(top + height < 2532 * 55 / 100, "it lies under the thumbs");
}
