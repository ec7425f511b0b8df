use std::task::Poll;

use life_core::{Pattern, Soup};

use super::*;

fn game(rle: &str) -> Game {
    Game::new(
        rle.parse().unwrap(),
        Options::default(),
        Viewport::new([160.0, 88.0], -3),
    )
    .unwrap()
}

/// Under Seeds a soup explodes for ever, so no engine can skip ahead.
fn endless_game() -> Game {
    let soup = Soup::new(16, 16).pattern(u64::MAX).unwrap();
    let mut game = game("x = 0, y = 0, rule = B2/S\n!");
    game.edit(|_| soup).unwrap();
    game
}

fn glider_at(distance: i128) -> Pattern {
    let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
    glider.translated(distance, distance).unwrap()
}

fn run_to_its_end(mut task: Task) -> Outcome {
    loop {
        if let Poll::Ready(outcome) = task.poll() {
            return outcome;
        }
    }
}

/// Is a front end with no threads until nothing is left to do, and returns the generation.
fn settle(game: &mut Game) -> u128 {
    while game.time_to_next_tick().is_some() {
        game.tick();
        while let Some(task) = game.take_task() {
            game.finish(run_to_its_end(task));
        }
    }
    game.universe().generation()
}

#[test]
fn steps_add_up_however_quickly_they_are_asked_for() {
    let mut game = game("bo$2bo$3o!");
    for _ in 0..9 {
        game.step();
        game.tick();
    }
    game.step_back();
    assert_eq!(
        (settle(&mut game), game.universe().pattern()),
        (8, &glider_at(2))
    );
}

#[test]
fn any_generation_can_be_reached_in_either_direction() {
    let mut game = game("#CXRLE Gen=4\nbo$2bo$3o!");
    for generation in [4_000_000_000_004, 404, 4] {
        game.go_to(generation).unwrap();
        assert_eq!(
            (settle(&mut game), game.universe().pattern()),
            (generation, &glider_at(generation as i128 / 4 - 1))
        );
    }
    assert!(game.go_to(3).is_err());
    game.step_back();
    assert_eq!(settle(&mut game), 4);
}

#[test]
fn going_back_keeps_earlier_edits_and_drops_later_ones() {
    let mut game = game("bo$2bo$3o!");
    let block = Pattern::from_cells([(50, 0), (51, 0), (50, 1), (51, 1)]).unwrap();
    game.go_to(8).unwrap();
    settle(&mut game);
    game.edit(|cells| cells.union(&block)).unwrap();
    for (generation, expected) in [
        (40, glider_at(10).union(&block)),
        (12, glider_at(3).union(&block)),
        (4, glider_at(1)),
        (12, glider_at(3)),
    ] {
        game.go_to(generation).unwrap();
        settle(&mut game);
        assert_eq!(game.universe().pattern(), &expected, "{generation}");
    }
}

#[test]
fn a_reset_keeps_the_first_generations_edits_and_can_be_undone() {
    let mut game = game("2o$2o!");
    game.toggle([9, 9]).unwrap();
    game.step();
    assert_eq!((settle(&mut game), game.population()), (1, 4.into()));
    game.reset();
    assert_eq!((settle(&mut game), game.is_drawn([9, 9])), (0, true));
    assert!(game.undo().is_ok() && game.universe().generation() == 1);
    assert!(game.undo().is_ok() && !game.is_drawn([9, 9]) && game.undo().is_err());
}

#[test]
fn a_jump_that_could_never_end_stops_at_a_true_generation() {
    let mut game = endless_game();
    let start = game.universe().clone();
    game.go_to(1 << 60).unwrap();
    game.pause();
    let reached = settle(&mut game);
    assert_eq!(game.universe(), &start.after(reached).unwrap());
}

#[test]
fn a_long_jump_is_done_in_slices_and_is_cancelled_with_its_game() {
    let mut game = endless_game();
    game.go_to(1 << 60).unwrap();
    let mut task = game.take_task().unwrap();
    assert!(task.poll().is_pending());
    drop(game);
    assert!(task.poll().is_ready());
}

#[test]
fn an_outcome_from_before_an_edit_is_ignored() {
    let mut game = game("bo$2bo$3o!");
    game.go_to(4).unwrap();
    game.identify();
    let outcomes: Vec<Outcome> = std::iter::from_fn(|| game.take_task())
        .map(run_to_its_end)
        .collect();
    game.toggle([9, 9]).unwrap();
    outcomes
        .into_iter()
        .for_each(|outcome| game.finish(outcome));
    assert_eq!(settle(&mut game), 0);
    assert!(game.answer().is_none());

    game.identify();
    settle(&mut game);
    assert!(
        game.answer()
            .unwrap()
            .lead
            .contains("settles at generation 1,")
    );
}

#[test]
fn an_edit_outside_the_grid_is_refused() {
    let mut game = game("x = 1, y = 1, rule = B3/S23:T4,4\no!");
    assert!(game.toggle([2, 0]).is_err() && game.undo().is_err());
}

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
fn slower_undoes_faster() {
    let speeds: Vec<Speed> = (0..20).map(Speed::at_level).collect();
    assert!(speeds.windows(2).all(|pair| pair[1].slower() == pair[0]));
    assert_eq!(
        [0, 5, 6, 19].map(|index| speeds[index].to_string()),
        ["1 gen/s", "32 gen/s", "steps of 2", "steps of 2^14"]
    );
}

fn cells_of(rle: &str) -> Pattern {
    game(rle).universe().pattern().clone()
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
fn the_chart_forgets_populations_that_were_undone() {
    let mut game = game("2o$2o!");
    let highest = |game: &Game| (game.chart().highest.0, game.chart().is_complete);
    game.go_to(3).unwrap();
    settle(&mut game);
    game.toggle([9, 9]).unwrap();
    game.go_to(9).unwrap();
    settle(&mut game);
    assert_eq!(highest(&game), (5.into(), true));
    game.undo().unwrap();
    assert_eq!(highest(&game), (4.into(), true));
}

#[test]
fn stepping_back_past_a_change_of_rule_says_so() {
    let mut game = game("bo$2bo$3o!");
    game.step();
    settle(&mut game);
    game.set_rule_and_grid(&"HighLife".parse().unwrap(), Default::default())
        .unwrap();
    game.step_back();
    settle(&mut game);
    assert!(game.take_note().unwrap().contains("B3/S23"));
}

fn no_rule_files(name: &str) -> Result<life_core::Rule> {
    Ok(name.parse()?)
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

fn go(game: &mut Game, generation: u128) {
    game.go_to(generation).unwrap();
    settle(game);
}

#[test]
fn the_answer_is_about_the_run_since_its_last_edit() {
    let mut game = game("#CXRLE Gen=1000\nb2o$2o$bo!");
    for (generation, has_ended) in [(1500, false), (2102, false), (2103, true), (9000, true)] {
        go(&mut game, generation);
        let ending = has_ended.then(|| "settled at generation 2103".to_string());
        assert_eq!(game.ending(), ending);
        game.identify();
        settle(&mut game);
        let lead = &game.answer().unwrap().lead;
        assert!(lead.contains("generation 2103, with 116 cells"), "{lead}");
    }
    game.edit(|_| cells_of("2o!")).unwrap();
    assert!(game.answer().is_none() && game.ending().is_none());
    go(&mut game, 9005);
    assert_eq!(game.ending().unwrap(), "died out at generation 9001");
    assert!(!game.is_blank() && game.answer().is_none());
}

#[test]
fn stopping_on_the_way_back_leaves_the_generation_alone() {
    let mut game = game("bo$2bo$3o!");
    go(&mut game, 1 << 40);
    game.step_back();
    game.tick();
    game.pause();
    assert_eq!(settle(&mut game), 1 << 40);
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

/// A glider in the top-left corner of a 6×6 board.
const BOARD: &str = ".#....\n..#...\n###...\n......\n......\n......";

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
