mod editing;
mod parents;
mod stepping;
mod view;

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

fn cells_of(rle: &str) -> Pattern {
    game(rle).universe().pattern().clone()
}

fn no_rule_files(name: &str) -> Result<life_core::Rule> {
    Ok(name.parse()?)
}

fn go(game: &mut Game, generation: u128) {
    game.go_to(generation).unwrap();
    settle(game);
}
