//! `hbf difficulty`.

use crate::command_line::Desk;

/// Two running jumps, each over a pit this wide. A shallow one can be climbed out of.
fn course(pit: usize, is_shallow: bool) -> String {
    let (land, gap) = ("#".repeat(8), ".".repeat(pit));
    let ground = [&*land; 3].join(&gap);
    let bottom = if is_shallow { "#".repeat(ground.len()) } else { ground.clone() };
    format!("@{}D\n{ground}\n{bottom}\n", ".".repeat(ground.len() - 2))
}

fn difficulty(sketch: &str) -> (f32, String) {
    let desk = Desk::new().with("b.txt", sketch);
    assert_eq!(desk.hbf("solve b.txt --changes 5 --threads 1 -o b.replay").status, 0);
    let said = desk.hbf("difficulty b.txt b.replay");
    assert_eq!(said.status, 0, "{}", said.err);
    (said.out.trim().rsplit(' ').next().unwrap().parse().unwrap(), said.out)
}

#[test]
fn wider_pits_are_harder_and_those_that_cannot_kill_count_for_nothing() {
    let [(narrow, _), (wide, told)] = [2, 5].map(|pit| difficulty(&course(pit, false)));
    assert!(narrow < wide, "{narrow} {wide}");
    assert!(told.contains("% of slips kill at cell ("), "{told}");
    assert_eq!(difficulty(&course(5, true)).0, 0.0);
}

#[test]
fn a_run_that_does_not_win_is_refused() {
    let desk =
        Desk::new().with("b.txt", &course(5, false)).with("b.replay", "hbf-replay 1\n9 left");
    let said = desk.hbf("difficulty b.txt b.replay");
    assert_eq!((said.status, &*said.out), (1, ""));
    assert!(said.err.starts_with("b.replay:1: this replay does not win b.txt"), "{}", said.err);
}
