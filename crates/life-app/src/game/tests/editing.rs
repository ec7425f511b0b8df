//! Changing the cells, the rule and the grid.

use super::*;

/// A glider in the top-left corner of a 6×6 board.
const BOARD: &str = ".#....\n..#...\n###...\n......\n......\n......";

#[test]
fn an_edit_outside_the_grid_is_refused() {
    let mut game = game("x = 1, y = 1, rule = B3/S23:T4,4\no!");
    assert!(game.toggle([2, 0]).is_err() && game.undo().is_err());
}

#[test]
fn four_turns_or_two_flips_leave_any_selection_as_it_was() {
    for corner in [[2, 2], [3, 2], [5, 2], [2, 8], [3, 5]] {
        for (turn, times) in [
            (Turn::Clockwise, 4),
            (Turn::LeftToRight, 2),
            (Turn::TopToBottom, 2),
        ] {
            // The second glider is in the way of a long selection.
            let mut game = game("bo$2bo$3o!");
            game.edit(|cells| cells.union(&glider_at(-3))).unwrap();
            game.select([[0, 0], corner]);
            let before = (game.universe().clone(), game.selection());
            game.turn_selection(turn).unwrap();
            assert_ne!(game.universe(), &before.0);
            (1..times).for_each(|_| game.turn_selection(turn).unwrap());
            assert_eq!(
                (game.universe().clone(), game.selection()),
                before,
                "{corner:?}"
            );
        }
    }
}

#[test]
fn a_selection_cannot_push_cells_off_a_grid() {
    let mut game = game("x = 2, y = 2, rule = B3/S23:P4,4\n2o$2o!");
    game.select_all();
    game.move_selection([1, 0], false).unwrap();
    let before = game.universe().clone();
    assert!(matches!(
        game.move_selection([1, 0], true),
        Err(Error::OffTheGrid)
    ));
    assert_eq!(game.universe(), &before);
}

#[test]
fn undo_and_redo_pass_through_every_kind_of_change() {
    let mut game = game("bo$2bo$3o!");
    let changes: [fn(&mut Game); 7] = [
        |game| game.toggle([9, 9]).unwrap(),
        |game| {
            game.set_rule("HighLife", |name| name.parse().map_err(Error::Core))
                .unwrap()
        },
        |game| {
            game.set_grid(life_core::Topology::torus(30, 30).unwrap())
                .unwrap()
        },
        |game| game.start_at_random(1).unwrap(),
        |game| {
            game.select_all();
            game.cut().unwrap();
        },
        |game| {
            game.hold_copy().unwrap();
            game.place_over([0, 0]).unwrap();
        },
        Game::clear,
    ];
    let mut states = vec![game.universe().clone()];
    for change in changes {
        change(&mut game);
        states.push(game.universe().clone());
    }
    for state in states.iter().rev().skip(1) {
        game.undo().unwrap();
        assert_eq!(game.universe(), state);
    }
    for state in &states[1..] {
        game.redo().unwrap();
        assert_eq!(game.universe(), state);
    }
}

#[test]
fn edits_stay_unsaved_when_their_board_is_replaced() {
    let mut game = game("bo$2bo$3o!");
    game.step();
    settle(&mut game);
    assert!(!game.has_unsaved_edits());
    game.toggle([9, 9]).unwrap();
    game.load("2o$2o!".parse().unwrap()).unwrap();
    assert!(game.has_unsaved_edits());
    game.mark_saved();
    assert!(!game.has_unsaved_edits() && game.universe().pattern() == &cells_of("2o$2o!"));
}

#[test]
fn marks_are_played_with_and_not_counted() {
    let mut game = game("x = 9, y = 1, rule = LifeHistory\n3A2.D2.F!");
    game.step();
    settle(&mut game);
    assert_eq!(game.population(), 3.into());
    assert_eq!(game.cells().population(), 7.into());

    game.hold(glider_at(0).in_state(2)).unwrap();
    game.place_from([0, -1]).unwrap();
    assert_eq!(game.population(), 3.into());

    game.set_rule("B3/S23", no_rule_files).unwrap();
    let blinker = Pattern::from_cells([(1, -1), (1, 0), (1, 1)]).unwrap();
    assert_eq!(game.cells(), &blinker);
}

#[test]
fn a_finite_board_under_b0_is_edited_as_it_is_seen() {
    let mut game = game("x = 0, y = 0, rule = B0/S:T5,5\n!");
    game.step();
    settle(&mut game);
    assert_eq!(game.population(), 25.into());
    game.toggle([0, 0]).unwrap();
    assert_eq!(game.population(), 24.into());
    game.set_rule("B3/S23", no_rule_files).unwrap();
    assert_eq!(game.population(), 24.into());
    game.set_rule("AntiLife", no_rule_files).unwrap();
    assert_eq!(game.population(), 24.into());
    game.clear();
    assert_eq!(game.population(), 0.into());
}

#[test]
fn a_selection_of_hexagons_turns_by_sixths() {
    let mut game = game("x = 3, y = 1, rule = B2/S34H\n3o!");
    let row = game.cells().clone();
    game.select_all();
    game.turn_selection(Turn::Clockwise).unwrap();
    let diagonal = Pattern::from_cells([(0, -1), (1, 0), (2, 1)]).unwrap();
    assert_eq!(game.cells(), &diagonal);
    game.turn_selection(Turn::Clockwise).unwrap();
    game.turn_selection(Turn::Clockwise).unwrap();
    assert_eq!(game.cells(), &row);
}

#[test]
fn placing_wraps_round_a_torus() {
    let mut game = game("x = 0, y = 0, rule = B3/S23:T10,8\n!");
    game.hold(cells_of("2o$2o!")).unwrap();
    game.place_from([24, -5]).unwrap();
    let corners = Pattern::from_cells([(-5, -4), (4, -4), (-5, 3), (4, 3)]).unwrap();
    assert_eq!(game.cells(), &corners);

    game.edit(|_| Pattern::default()).unwrap();
    assert!(game.is_blank());
    game.hold(cells_of("11o!")).unwrap();
    assert!(matches!(game.place_from([0, 0]), Err(Error::OffTheGrid)));
}

#[test]
fn a_board_keeps_its_margins_whether_the_grid_is_chosen_before_or_after() {
    let grid = life_core::Topology::grid(6, 6).unwrap();
    let [mut pasted, mut opened] = [(); 2].map(|()| game("x = 0, y = 0, rule = B3/S23:P6,6\n!"));
    pasted.paste(BOARD.parse().unwrap()).unwrap();
    opened.open(BOARD.parse().unwrap()).unwrap();
    let mut fenced = game(BOARD);
    fenced.set_grid(grid).unwrap();
    for game in [pasted, opened, fenced] {
        assert_eq!(
            (game.cells(), game.universe().topology()),
            (&glider_at(-3), grid)
        );
    }
}

#[test]
fn cells_stay_where_they_are_when_the_edges_of_their_grid_change() {
    let mut game = game("x = 6, y = 6, rule = B3/S23:P6,6\nbo$2bo$3o!");
    for suffix in ["T6,6", "P0,0", "P6,6", "P10,10"] {
        game.set_grid(suffix.parse().unwrap()).unwrap();
        assert_eq!(game.cells(), &glider_at(-3), "{suffix}");
    }
}

#[test]
fn a_drawing_that_a_reset_set_aside_stays_unsaved() {
    let mut game = game("bo$2bo$3o!");
    go(&mut game, 4);
    game.toggle([20, 20]).unwrap();
    let serial = game.board_serial();
    game.reset();
    game.mark_saved();
    assert!(game.has_unsaved_edits());
    // The page lists each board by its serial number.
    assert_ne!(game.board_serial(), serial);

    game.undo().unwrap();
    assert!(game.has_unsaved_edits());
    game.mark_saved();
    assert!(!game.has_unsaved_edits());
}

#[test]
fn stepping_back_through_many_edits_makes_only_one_more_board() {
    let mut game = game("bo$2bo$3o!");
    for generation in 1..5 {
        go(&mut game, generation);
        game.toggle([20, 20]).unwrap();
    }
    go(&mut game, 3);
    let serial = game.board_serial();
    go(&mut game, 2);
    assert_eq!(game.board_serial(), serial);

    game.toggle([30, 30]).unwrap();
    go(&mut game, 1);
    assert_ne!(game.board_serial(), serial);
}

#[test]
fn the_first_drawing_is_the_start_even_if_the_empty_board_was_run() {
    let mut game = game("x = 0, y = 0\n!");
    go(&mut game, 7);
    game.edit(|_| glider_at(0)).unwrap();
    go(&mut game, 11);
    game.reset();
    assert_eq!(game.cells(), &glider_at(0));
}

#[test]
fn saving_a_file_that_was_opened_over_a_drawing_leaves_the_drawing_unsaved() {
    let mut game = game("o!");
    game.toggle([5, 5]).unwrap();
    game.open(BOARD.parse().unwrap()).unwrap();
    game.mark_saved();
    assert!(game.has_unsaved_edits());
}
