use insta::assert_snapshot;

use crate::sandbox::{life, pipe};

#[test]
fn ascii_is_the_bounding_box_and_nothing_else() {
    assert_eq!(
        pipe("#N Two blocks\n$b2o$b2o3$b2o$b2o!", "render --ascii"),
        "OO\nOO\n..\n..\nOO\nOO\n"
    );
    assert_eq!(pipe("o!", "render -g 1"), "");
}

#[test]
fn a_bounded_grid_is_drawn_whole() {
    assert_snapshot!(pipe("3o!", "render --ascii --grid 5x4 -g 1"), @r"
    .....
    ..O..
    ..O..
    ..O..
    ");
}

#[test]
fn frames_share_a_view() {
    assert_snapshot!(life("render glider.rle --ascii --view -1,0,5,4 --frames 2 --every 4"), @r"
    ..O..
    ...O.
    .OOO.
    .....

    .....
    ...O.
    ....O
    ..OOO
    ");
}

#[test]
fn a_drawing_past_the_limit_suggests_a_view() {
    assert_snapshot!(pipe("o999999$999999bo!", "render --ascii"), @r"
    [stderr]
    error: a drawing of 1000000x1000000 cells is past the limit of 10^8 characters; choose a part with --view 0,0,80,40
    [status 1]
    ");
}

#[test]
fn view_all_is_one_frame_around_every_generation() {
    assert_eq!(
        life("render blinker --frames 2 --view all"),
        "...\nOOO\n...\n\n.O.\n.O.\n.O.\n"
    );
}
