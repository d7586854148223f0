//! What `Debug` puts in a bot's log: enough to tell values apart, and no seat.

use showrunner_swap::{Format, Next, Step};

use crate::stage::{at, pairs, plan, setup, staged};

#[test]
fn debug_output_names_no_player() {
    let swap = setup("a1 a2 b1 b2", "C D").check().unwrap();
    let (draw, ceremony) = (swap.as_draw().unwrap(), staged().start());
    let Next::Do(_, Step::Announce(opening)) = ceremony.next(at(0)) else { panic!("it opens") };
    let logged = [
        format!("{swap:?}"),
        format!("{:?}", draw.prepare().unwrap()),
        format!("{:?}", draw.allocations().unwrap()),
        format!("{:?}", plan()),
        format!("{:?}", ceremony.script()),
        format!("{opening:?}"),
    ];
    assert!(logged.iter().all(|line| !line.contains("a1")));
    insta::assert_snapshot!(logged.join("\n"));
}

#[test]
fn a_format_that_names_its_moves_does_not_show_them() {
    let moves = || pairs(&[("a1", "C")]);
    let formats = [Format::Host(moves()), Format::Mutiny(moves()), Format::Trade(moves())];
    assert_eq!(format!("{formats:?}"), "[Host(..), Mutiny(..), Trade(..)]");
}
