//! Signals as authors type them, what `check` says of them, and the manual's recipes.

use super::*;
use crate::command_line::Desk;

fn hash(legend: &str) -> Result<String, String> {
    Ok(level(&sketch(legend, &["@x", "##"]))?.hash().to_string())
}

#[test]
fn case_and_spacing_do_not_matter_to_a_signal_but_its_name_is_in_the_levels_hash() {
    let gate = |needs: &str| hash(&format!("x = {{ kind = 'gate', needs = '{needs}' }}")).unwrap();
    assert_eq!(gate("big_gate, not b"), gate(" Big Gate,NOT  b, "));
    assert_ne!(gate("a, not b"), gate("a, b"));
    assert_eq!(Ok(gate(" ")), hash("x = 'gate'"));
    assert_eq!(hash("x = { kind = 'tom', skin = 'blob', hits = 3 }"), hash("x = 'tom'"));
    assert_ne!(hash("x = { kind = 'tom', hits = 1 }"), hash("x = 'tom'"));
}

#[test]
fn what_is_no_list_of_signals_or_no_sheet_is_refused_with_the_right_form() {
    for (setting, form) in [
        ("'gate', needs = 'a and b'", "such as `east, not west`, not `a and b`"),
        ("'gate', needs = '!a'", "such as `east, not west`"),
        ("'gate', needs = 'not'", "such as `east, not west`"),
        ("'gate', needs = ['a']", "such as `east, not west`, not this list"),
        ("'lever', sends = 'a, b'", "must be one name"),
        ("'lever', sends = 'not a'", "must be one name"),
        ("'blob', skin = '../rat'", "with no folder"),
    ] {
        let error = hash(&format!("x = {{ kind = {setting} }}")).unwrap_err();
        assert!(error.starts_with("a.txt:2: ") && error.contains(form), "{error}");
    }
}

#[test]
fn check_reports_each_loose_end_once_with_the_nearest_name() {
    let legend = "L = { kind = 'lever', sends = 'eest' }\nG = { kind = 'gate', needs = 'east, not moon' }
        R = 'lock'\nb = { kind = 'key', color = 'blue' }\ng = 'gate'\np = 'plate'
        S = { kind = 'spawner', sends = 'moon', makes = 'crate' }\nT = { kind = 'timer', sends = 'x' }";
    let desk =
        Desk::new().with("a.txt", &sketch(legend, &["@.L.GG.RR.b.g.p.S.T.D", &"#".repeat(21)]));
    let report = desk.refused("check a.txt");
    let expected = [
        "sends `eest`, which nothing needs; did you mean `east`?",
        "needs `east`, which nothing sends; did you mean `eest`?",
        "has no key; add a `key` with color = \"gold\"",
        "never opens",
        "works nothing",
        "never sends",
        "sends `x`, which nothing needs; give a gate or another thing needs = \"x\"",
    ];
    assert_eq!(report.lines().count(), expected.len() + 1, "{report}");
    for (line, words) in report.lines().zip(expected) {
        assert!(line.starts_with("a.txt:11: the ") && line.contains(words), "{words}\n{report}");
    }
}

#[test]
fn every_recipe_of_the_manual_passes_check() {
    let page = include_str!("../../../docs/signals.md");
    let recipes: Vec<_> =
        page.split("```").skip(1).step_by(2).filter(|it| it.contains("\n---\n")).collect();
    assert!(recipes.len() >= 7);
    for recipe in recipes {
        Desk::new().with("a.txt", recipe.split_once('\n').unwrap().1).ok("check a.txt");
    }
}
