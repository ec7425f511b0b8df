use insta::assert_snapshot;

use crate::sandbox::{Sandbox, life, pipe};

#[test]
fn a_glider_travels_and_keeps_its_story() {
    assert_snapshot!(life("run glider.rle --generations 50"), @r"
    #CXRLE Pos=12,13 Gen=50
    #N Glider
    #O Richard K. Guy, 1970
    #C Spaceship, period 4
    #C The smallest spaceship: it moves one cell diagonally every four generations.
    x = 3, y = 3, rule = B3/S23
    2bo$obo$b2o!
    ");
}

#[test]
fn a_run_goes_on_from_its_own_output() {
    let (halfway, whole) = (life("run glider.rle -g 25"), life("run glider.rle -g 50"));
    assert_eq!(pipe(&halfway, "run -g 25"), whole);
    assert_eq!(pipe(&halfway, "run - --until 50"), whole);
}

#[test]
fn the_r_pentomino_ends_with_its_published_population() {
    assert!(pipe("b2o$2o$bo!", "run -g 1103 --stats").contains("\n1103,116,"));
}

#[test]
fn every_gives_the_start_each_kth_generation_and_the_last() {
    assert_snapshot!(pipe("3o!", "run -g 7 --every 3 --stats"), @r"
    generation,population,x,y,width,height
    0,3,0,0,3,1
    3,3,1,-1,1,3
    6,3,0,0,3,1
    7,3,1,-1,1,3
    ");
}

#[test]
fn json_has_a_line_for_each_row() {
    assert_snapshot!(pipe("o!", "run --every 1 --json"), @r#"
    {"generation":0,"population":1,"x":0,"y":0,"width":1,"height":1}
    {"generation":1,"population":0,"x":0,"y":0,"width":0,"height":0}
    "#);
}

#[test]
fn every_writes_a_file_for_each_generation() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.pipe("3o!", "run -g 3 --every 2 -o at-{gen}.cells"),
        ""
    );
    assert_eq!(
        sandbox.files(),
        ["at-0.cells", "at-2.cells", "at-3.cells", "glider.rle"]
    );
    assert_eq!(
        [sandbox.read("at-2.cells"), sandbox.read("at-3.cells")],
        ["OOO\n", "O\nO\nO\n"]
    );
}

#[test]
fn rows_go_with_one_file_of_the_last_generation() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .pipe("3o!", "run -g 3 --every 1 --stats -o last.cells")
            .lines()
            .count(),
        5
    );
    assert_eq!(sandbox.read("last.cells"), "O\nO\nO\n");
}

#[test]
fn a_glider_circles_a_torus_and_dies_into_a_block_at_an_edge() {
    assert_snapshot!(pipe("bo$2bo$3o!", "run -g 32 --torus 8x8"), @r"
    #CXRLE Pos=-1,-1 Gen=32
    x = 3, y = 3, rule = B3/S23:T8,8
    bo$2bo$3o!
    ");
    assert!(pipe("bo$2bo$3o!", "run -g 32 --grid 8x8").ends_with("rule = B3/S23:P8,8\n2o$2o!\n"));
}

#[test]
fn a_rule_with_no_suffix_keeps_the_files_grid() {
    let file = "x = 2, y = 1, rule = B3/S23:T9,9\n2o!";
    assert!(pipe(file, "run --rule /2").ends_with("rule = B2/S:T9,9\n2o2$2o!\n"));
    assert!(pipe(file, "run --rule /2:P0,0").ends_with("rule = B2/S\n2o2$2o!\n"));
}

#[test]
fn a_soup_depends_on_its_seed_and_not_on_how_it_is_stepped() {
    let run = |flags: &str| life(&format!("run soup:70x50 --torus 70x50 -g 20 {flags}"));
    assert_eq!(
        run(""),
        run("--seed 0 --engine dense --threads 1 --simd portable")
    );
    assert_ne!(run(""), run("--seed 1"));
    assert!(life("run soup:70x50 --density 1 -g 0 --stats").ends_with("\n0,3500,0,0,70,50\n"));
}

#[test]
fn numbered_files_give_each_warning_once() {
    let transcript = crate::sandbox::life("run glider -g 2e10 --every 1e10 -o at-{gen}.rle");
    assert_eq!(transcript.matches("Golly").count(), 1, "{transcript}");
}

#[test]
fn a_timeout_stops_the_making_of_a_huge_soup() {
    let transcript = life("run soup:60000x60000 --timeout 1ms --stats");
    crate::errors::assert_fails(&transcript, 1, "the time ran out while a source");
}
