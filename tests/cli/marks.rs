//! History and Super rules, whose further states mark cells.

use crate::sandbox::{Sandbox, life, pipe};

const MARKED_GLIDER: &str = "x = 3, y = 3, rule = LifeHistory\nBAB$2DC$AEA!\n";
const GLIDER_AND_WALL: &str = "x = 12, y = 8, rule = LifeHistory\n.A$2.A$3A5$6.6F!\n";
const HEADER: &str = "generation,population,x,y,width,height";

#[test]
fn every_state_is_kept_with_no_flag() {
    let super_row = "x = 3, y = 1, rule = B36/S23Super\nMHpA!\n";
    for file in [MARKED_GLIDER, GLIDER_AND_WALL, super_row] {
        let sandbox = Sandbox::new().with("a.rle", file);
        assert_eq!(sandbox.life("convert a.rle a.mc"), "");
        assert_eq!(sandbox.life("convert a.mc"), file);
        assert_eq!(sandbox.life("convert a.rle --history"), file);
    }
    assert!(pipe(super_row, "convert -- -@0,0,rot90").ends_with("M$H$pA!\n"));
}

#[test]
fn a_rule_that_is_named_means_what_it_says() {
    assert!(life("run blinker --rule LifeHistory").ends_with("LifeHistory\n.A$BAB$.A!\n"));
    assert!(life("run blinker --rule lifesuper").ends_with("LifeSuper\n.A$BAB$.A!\n"));
    assert_eq!(
        pipe(MARKED_GLIDER, "convert - --rule B3/S23"),
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    assert_eq!(
        pipe(MARKED_GLIDER, "convert - --rule B36/S23 --history"),
        MARKED_GLIDER.replace("Life", "B36/S23")
    );
}

#[test]
fn only_live_cells_are_counted_and_drawn_in_one_symbol() {
    assert_eq!(
        pipe(MARKED_GLIDER, "run -g 4e12 --stats"),
        format!("{HEADER}\n4000000000000,5,1000000000000,1000000000000,3,3\n")
    );
    assert_eq!(
        pipe(GLIDER_AND_WALL, "run -g 0 --by-state"),
        format!(
            "{HEADER},state_1,state_2,state_3,state_4,state_5,state_6\n0,5,0,0,3,3,5,0,0,0,0,6\n"
        )
    );
    assert_eq!(
        life("render glider --history -g 8 --symbols .#"),
        life("render glider -g 8 --symbols .#")
    );
}

#[test]
fn marks_that_cannot_matter_leave_every_engine_to_choose_from() {
    assert_eq!(
        pipe(
            MARKED_GLIDER,
            "run --torus 8x8 --engine dense -g 32 --stats"
        ),
        format!("{HEADER}\n32,5,-1,-1,3,3\n")
    );
}

#[test]
fn a_wall_kills_what_touches_it() {
    assert_eq!(
        pipe(GLIDER_AND_WALL, "run -g 40 --stats"),
        format!("{HEADER}\n40,0,0,0,0,0\n")
    );
    let verdict = pipe(GLIDER_AND_WALL, "identify");
    assert!(verdict.contains("dies out"), "{verdict}");
    let blinker_far_from_a_wall = "x = 9, y = 1, rule = LifeHistory\n3A5.F!";
    let verdict = pipe(blinker_far_from_a_wall, "identify --details");
    assert!(
        verdict.contains("oscillator, period 2") && verdict.contains("3 cells in a box of 3x3"),
        "{verdict}"
    );
}

#[test]
fn verdicts_and_searches_are_about_the_live_cells() {
    assert_eq!(
        pipe(MARKED_GLIDER, "identify").strip_prefix("-"),
        life("identify glider").strip_prefix("glider")
    );
    assert_eq!(
        life("search --soups 20 --json --rule LifeHistory"),
        life("search --soups 20 --json")
    );
}

#[test]
fn a_trail_never_hides_a_live_cell_of_another_source() {
    let sandbox = Sandbox::new().with("trail.rle", "x = 3, y = 1, rule = LifeHistory\n2BD!");
    for sources in ["block@1,0 trail.rle@0,0", "trail.rle@0,0 block@1,0"] {
        assert_eq!(
            sandbox.life(&format!("run -g 0 {sources}")),
            "x = 3, y = 2, rule = LifeHistory\nB2A$.2A!\n"
        );
    }
}

#[test]
fn a_place_is_that_of_the_live_cells_whatever_marks_lie_around_them() {
    let collision = "run glider glider@20,0,flip,gen2 -g 100 --stats";
    assert_eq!(life(&format!("{collision} --history")), life(collision));
    let in_an_envelope = "x = 5, y = 5, rule = LifeHistory\n5B$2BA2B$3BAB$B3AB$4BD!\n";
    assert_eq!(
        pipe(in_an_envelope, "run -g 0 --stats -- -@7,9,rot90"),
        format!("{HEADER}\n0,5,7,9,3,3\n")
    );
}

/// A wall erases these dead marks, and that comes before any birth in them.
#[test]
fn a_count_agrees_with_the_cells_where_a_wall_erases_a_mark() {
    for mark in ["H", "N", "P", "R", "T", "V", "X"] {
        let inside = format!("x = 3, y = 3, rule = LifeSuper\nA.A$F{mark}$2.A!\n");
        let across_an_edge = format!("x = 6, y = 3, rule = LifeSuper:T6,7\n.A${mark}A3.F$.A!\n");
        for (file, population) in [(inside, "\n1,0,"), (across_an_edge, "\n1,2,")] {
            let later = pipe(&file, "run");
            assert!(
                pipe(&later, "run -g 0 --stats").contains(population),
                "{later}"
            );
            assert!(pipe(&file, "run --stats").contains(population), "{file}");
        }
    }
    let beside_a_block = "x = 9, y = 3, rule = LifeSuper\n2A4.A.A$2A4.FN$8.A!\n";
    assert!(pipe(beside_a_block, "identify").contains("4 cells"));
    let apart = "x = 9, y = 2, rule = LifeSuper\n2A3.FH.X$2A!\n";
    assert!(pipe(apart, "identify").contains("still life"));
}
