//! Replacing cells with a parent of theirs.

use super::*;

#[test]
fn a_parent_takes_the_place_of_the_board_and_steps_to_it() {
    for rle in [
        "2o$2o!",
        "bo$2bo$3o!",
        "x = 2, y = 2, rule = B013/S23:T8,8\n2o$o!",
    ] {
        let mut game = game(rle);
        let child = game.cells().clone();
        game.find_parent().unwrap();
        settle(&mut game);
        assert!(
            game.take_note().unwrap().starts_with("This is a parent"),
            "{rle}"
        );
        assert_ne!(*game.cells(), child);
        game.step();
        settle(&mut game);
        assert_eq!(*game.cells(), child);
    }
}

#[test]
fn a_parent_of_a_selection_leaves_the_rest_alone() {
    let mut game = game("bo$2bo$3o!");
    let far = glider_at(500);
    game.edit(|cells| cells.union(&far)).unwrap();
    assert!(matches!(
        game.find_parent(),
        Err(Error::TooLargeForAParent(_))
    ));
    game.select([[0, 0], [2, 2]]);
    game.find_parent().unwrap();
    settle(&mut game);
    let parent = Universe::from(game.cells().difference(&far));
    assert_eq!(game.cells().intersection(&far), far);
    assert_eq!(*parent.next().unwrap().pattern(), glider_at(0));
}

#[test]
fn a_parent_that_comes_after_an_edit_is_dropped() {
    let mut game = game("3o!");
    game.find_parent().unwrap();
    let outcome = run_to_its_end(game.take_task().unwrap());
    game.toggle([9, 9]).unwrap();
    let edited = game.cells().clone();
    game.finish(outcome);
    assert_eq!((game.cells(), game.is_finding_parent()), (&edited, false));
}
