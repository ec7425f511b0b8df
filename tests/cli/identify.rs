//! `life identify`.

use std::collections::BTreeMap;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life, pipe};

#[test]
fn each_source_gets_a_few_lines_in_order() {
    assert_snapshot!(life("identify r-pentomino bi-block pulsar sir-robin@0,0 diehard").replace(&life("convert sir-robin --to apgcode"), "CODE\n"), @r"
    r-pentomino: settles after 1103 generations, with 116 cells
      leaves 8 × Block, 6 × Glider, 4 × Blinker, 4 × Beehive, 1 × Boat, 1 × Ship, 1 × Loaf
    bi-block: still life
      Bi-block, xs8_rr
      made of 2 × Block
    pulsar: oscillator, period 3
      Pulsar, xp3_co9nas0san9oczgoldlo0oldlogz1047210127401
    sir-robin@0,0: spaceship, period 6, (2,1)c/6, moving -1,-2 each period
      Sir Robin, CODE
    diehard: dies out after 130 generations
    ");
}

/// The answer for one source.
fn json(words: &str) -> Value {
    serde_json::from_str(&life(&format!("identify --json {words}"))).unwrap()
}

#[test]
fn a_gun_is_proved_and_other_growth_is_said_to_be_observed() {
    let mut gun = json("gosper-glider-gun");
    let code = gun["emitter"].as_object_mut().unwrap().remove("apgcode");
    let code = code.as_ref().and_then(Value::as_str).unwrap();
    assert!(code.starts_with("yl30_1_5_") && gun["census"] == json!({code: 1}));
    assert_eq!(
        [
            &gun["kind"],
            &gun["proved"],
            &gun["growth"],
            &gun["emitter"]
        ],
        [
            &json!("linear growth"),
            &json!(true),
            &json!({"cells": 5, "generations": 30}),
            &json!({"kind": "gun", "period": 30, "dx": 0, "dy": 0, "emits": {"xq4_153": 1}})
        ]
    );
    let text = life("identify spacefiller");
    assert!(
        text.contains("quadratic growth") && text.contains("not proved"),
        "{text}"
    );
}

/// bgolly shows that the population stops growing near generation 6,060.
#[test]
fn growth_is_not_claimed_for_generations_in_which_it_had_ended() {
    let text = life("identify --together gosper-glider-gun eater-1@1540,1527");
    assert!(text.contains("settles"), "{text}");
}

#[test]
fn details_are_added_when_they_are_asked_for() {
    let pulsar = json("pulsar --details");
    assert_eq!(pulsar["heat"], 128.0 / 3.0);
    assert_eq!(pulsar["symmetry"], "D8_1");
    for (key, value) in [
        ("min_population", 48),
        ("max_population", 72),
        ("mod", 3),
        ("rotor", 64),
        ("stator", 24),
    ] {
        assert_eq!(pulsar[key], value, "{key}");
    }
    assert_eq!(json("pulsar")["heat"], Value::Null);
    assert_eq!(json("glider --details")["rotor"], Value::Null);
    assert!(life("identify acorn --details").contains("only a pattern that repeats"));
}

#[test]
fn sources_can_be_united_and_their_objects_listed() {
    assert_snapshot!(life("identify --together --objects block@0,0 glider@20,5 blinker@-9,0"), @r"
    block@0,0 glider@20,5 blinker@-9,0: separate objects that never meet, with 12 cells
      made of 1 × Blinker, 1 × Glider, 1 × Block
      at -9,0: Blinker, xp2_7, period 2
      at 0,0: Block, xs4_33
      at 20,5: Glider, xq4_153, period 4, c/4 diagonal, moving 1,1 each period
    ");
}

#[test]
fn a_source_can_be_advanced_before_it_is_placed() {
    let later = life("run glider -g 2");
    assert_eq!(
        life("convert glider@20,0,rot90,gen2 --to life106"),
        pipe(&later, "convert --to life106 -- -@20,0,rot90")
    );
    assert_fails(&life("convert glider@0,0,genx"), 2, "a whole number");
}

#[test]
fn a_long_apgcode_is_whole_only_in_json() {
    let sheet =
        Vec::from_iter((0..40).map(|at| format!("beehive@{},{}", 7 * at, 9 * at))).join(" ");
    let code = json(&format!("--together {sheet}"))["apgcode"].to_string();
    let words = life(&format!("identify --together {sheet}"));
    let shown = words.lines().nth(1).unwrap();
    assert!(code.len() > 400 && shown.len() < 300, "{code} {shown}");
    assert!(shown.trim().starts_with(&code[1..20]), "{shown}");
}

#[test]
fn copies_have_one_digest() {
    let digest = |source| json(source)["digest"].as_str().unwrap().to_owned();
    assert_eq!(digest("acorn"), digest("acorn@70,-3,rot90,flip"));
    assert_ne!(digest("acorn"), digest("acorn@0,0,gen1"));
    assert_ne!(digest("block"), digest("block --rule HighLife"));
}

#[test]
fn json_has_an_object_on_each_line() {
    let mut lines = life("identify glider acorn --max-generations 100 --json");
    for source in ["glider", "acorn"] {
        lines = lines.replace(json(source)["digest"].as_str().unwrap(), "DIGEST");
    }
    assert_snapshot!(lines, @r#"
    {"source":"glider","kind":"spaceship","proved":true,"period":4,"dx":1,"dy":1,"speed":"c/4 diagonal","apgcode":"xq4_153","name":"Glider","census":{"xq4_153":1},"digest":"DIGEST"}
    {"source":"acorn","kind":"undecided","proved":false,"observed_generations":100,"reason":"the limit on generations was reached","digest":"DIGEST"}
    "#);
    assert!(
        pipe("!", "identify --json").starts_with(r#"{"source":"-","kind":"empty","proved":true,"#)
    );
    assert!(life("identify acorn --timeout 0s").contains("undecided"));
}

#[test]
fn a_bad_file_is_reported_and_the_rest_go_on() {
    let transcript = Sandbox::new()
        .with("bad.rle", "bo$2o?!")
        .life("identify block bad.rle blinker");
    assert!(
        transcript.contains("blinker: oscillator")
            && transcript.contains("[stderr]\nbad.rle:1:6: "),
        "{transcript}"
    );
    assert!(
        transcript.ends_with("1 of 3 sources could not be identified\n[status 1]\n"),
        "{transcript}"
    );
}

#[test]
fn a_source_that_fails_has_a_line_and_a_row_in_its_place() {
    let lines = life("identify nothing glider --json");
    let first: Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
    assert_eq!([&first["source"], &first["kind"]], ["nothing", "error"]);
    assert!(lines.ends_with("[status 1]\n"), "{lines}");

    let sandbox = Sandbox::new().with("=1,2.rle", "3o!");
    let table = sandbox.life("identify =1,2.rle nothing r-pentomino --csv --details --objects");
    let (rows, _) = table.split_once("[stderr]").unwrap();
    let rows = csv::Reader::from_reader(rows.as_bytes()).into_deserialize();
    let rows: Vec<BTreeMap<String, String>> = rows.map(Result::unwrap).collect();
    let column = |name: &str| Vec::from_iter(rows.iter().map(|row| &row[name]));
    assert_eq!(column("source"), ["'=1,2.rle", "nothing", "r-pentomino"]);
    assert_eq!(column("kind"), ["oscillator", "error", "settles"]);
    assert_eq!(column("lifespan"), ["", "", "1103"]);
    assert_eq!(column("min_life_like_rule"), ["B3/S2", "", ""]);
    assert_eq!(column("census")[0], "xp2_7:1");
    assert_eq!(column("objects")[0], "xp2_7@0,0");
}

#[test]
fn on_a_torus_the_census_does_not_depend_on_which_generations_are_odd() {
    let flags = "--rule B01245/S0125 --torus 16x16";
    let sandbox = Sandbox::new();
    let start = format!("soup:16x16 --density 0.15 {flags}");
    sandbox.life(&format!("run {start} -g 1 -o later.csv -q"));
    for source in [start, format!("later.csv {flags}")] {
        let verdict = sandbox.life(&format!("identify {source} --json --objects"));
        assert!(verdict.contains(r#""census":{"xp4_272":1}"#), "{verdict}");
    }
}
