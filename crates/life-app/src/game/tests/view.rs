//! What is on the screen.

use super::*;

#[test]
fn following_keeps_the_pattern_in_view() {
    let mut game = game("bo$2bo$3o!");
    game.follows = true;
    game.go_to(1 << 100).unwrap();
    settle(&mut game);
    assert_eq!(
        game.viewport
            .rasterize(game.universe().pattern())
            .densities
            .iter()
            .sum::<f32>(),
        5.0
    );
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let mut viewport = Viewport::new([160.0, 88.0], -3);
    let (pointer, cell) = ([13.0, 70.0], viewport.cell_at([13.0, 70.0]));
    for steps in [5, -3, -9] {
        viewport.zoom_out(steps, pointer);
        assert_eq!(viewport.cell_at(pointer), cell);
    }
    viewport.zoom_out(i8::MAX, pointer);
    viewport.pan([1e9, -1e9]);
    assert!(viewport.rasterize(&glider_at(0)).densities.len() <= 161 * 89);
}

#[test]
fn only_a_pan_ends_following() {
    let mut game = game("bo$2bo$3o!");
    game.edit(|cells| cells.union(&glider_at(18))).unwrap();
    game.follow(true);
    game.fit();
    game.zoom_out(-1, [0.0; 2]);
    let zoom = game.viewport.zoom();
    go(&mut game, 4000);
    assert!(game.follows() && game.viewport.zoom() == zoom);
    assert_eq!(game.viewport.cell_at(game.viewport.middle()), [1010, 1010]);
    game.pan([1.0, 0.0]);
    assert!(!game.follows());
}
