//! Going forwards and back, and what the game says of its run.

use super::*;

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
fn slower_undoes_faster() {
    let speeds: Vec<Speed> = (0..20).map(Speed::at_level).collect();
    assert!(speeds.windows(2).all(|pair| pair[1].slower() == pair[0]));
    assert_eq!(
        [0, 5, 6, 19].map(|index| speeds[index].to_string()),
        ["1 gen/s", "32 gen/s", "steps of 2", "steps of 2^14"]
    );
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
