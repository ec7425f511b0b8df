//! `life find`. The crate `life-find` tests the searches themselves.

use std::collections::BTreeMap;

use insta::assert_snapshot;
use serde_json::Value;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life, pipe};

const ENDLESS: &str = "find still-life --box 16x16 --count all";

fn lines_of(json: &str) -> Vec<Value> {
    json.lines()
        .map(|line| serde_json::from_str(line).expect(line))
        .collect()
}

/// The sum of the censuses in some lines of JSON.
fn census_of(json: &str) -> BTreeMap<String, u64> {
    let mut sum = BTreeMap::new();
    for line in lines_of(json) {
        for (code, count) in line["census"].as_object().unwrap() {
            *sum.entry(code.clone()).or_default() += count.as_u64().unwrap();
        }
    }
    sum
}

#[test]
fn a_parent_becomes_the_source_in_its_place() {
    for (source, generations) in [("pulsar@40,-7", 1), ("gosper-glider-gun", 3), ("glider", 9)] {
        let sandbox = Sandbox::new();
        assert_eq!(
            sandbox.life(&format!("find parent {source} -g {generations} -o a.rle")),
            ""
        );
        assert_eq!(
            sandbox.life(&format!("run a.rle -g {generations} -o b.rle")),
            ""
        );
        assert_eq!(sandbox.life(&format!("diff -q b.rle {source}")), "");
    }
}

#[test]
fn the_status_tells_none_from_trouble() {
    assert_snapshot!(life("find oscillator --period 3 --box 4x4"), @r"
    [stderr]
    note: there is no oscillator of period 3 in a 4x4 box
    [status 1]
    ");
    assert_snapshot!(life("find oscillator --period 19 --box 12x12 --timeout 200ms"), @r"
    [stderr]
    error: the time ran out
    Nothing was found, which does not prove that there is nothing.
    [status 2]
    ");
    assert_snapshot!(pipe("0 1\n1 ?\n", "find template -"), @r#"
    [stderr]
    error: <stdin>:2:3: expected 0, 1, * or a name of letters and digits, and not "?"
    [status 2]
    "#);
    assert_snapshot!(life("find still-life --box 1000x1000"), @r"
    [stderr]
    error: the problem is too large: it has 1000000 cells in all its generations, and the limit is 80000
    [status 2]
    ");
    for words in [
        "find parent no-such-file.rle",
        "find parent glider -o no-such-folder/a.rle",
        "find parent glider --torus 8x8 --count 2",
        "find still-life --box 4x4 --rule B3/S23:T8,8",
        "find still-life --box 4x4 --cells 6..5",
        "find spaceship --speed c/3 --width 9 --dimacs a.cnf",
    ] {
        assert!(life(words).ends_with("[status 2]\n"), "{words}");
    }
}

#[test]
fn results_on_a_sheet_never_meet() {
    for problem in [
        "collisions glider glider",
        "collisions lwss glider",
        "parent r-pentomino --count 3",
        "spaceship --speed 2c/4 --box 7x10 --count 3",
        "oscillator --period 2 --box 5x5 --count all",
        "oscillator --period 2 --box 5x5 --count 3 --rule B013/S23",
    ] {
        let sandbox = Sandbox::new();
        let lines = sandbox.life(&format!("find {problem} -q --json -o sheet.rle"));
        assert!(lines.lines().count() > 1, "{problem}");
        let sheet = sandbox.life("identify sheet.rle --json -q");
        assert_eq!(census_of(&sheet), census_of(&lines), "{problem}");
    }
}

#[test]
fn each_result_can_have_a_file_and_a_line() {
    let sandbox = Sandbox::new();
    let lines = lines_of(
        &sandbox.life("find still-life --box 4x4 --cells 4 --count all -q --json -o s{n}.rle"),
    );
    assert_eq!(sandbox.files(), ["glider.rle", "s1.rle", "s2.rle"]);
    assert_eq!(lines[1]["rle"], sandbox.read("s2.rle"));
    let identified = lines_of(&sandbox.life("identify s2.rle --json")).remove(0);
    for (key, value) in identified.as_object().unwrap() {
        assert!(key == "source" || lines[1][key] == *value, "{key}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_writes_what_it_has_found() {
    use std::io::{BufRead, BufReader};

    use crate::sandbox::{Deadline, ending, signal};

    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command(&format!("{ENDLESS} --json -o sheet.rle"))
        .spawn()
        .unwrap();
    let _deadline = Deadline::for_child(&child);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut printed = Vec::from_iter(lines.by_ref().take(2).map(Result::unwrap));
    signal(child.id(), "INT");
    printed.extend(lines.map(Result::unwrap));
    assert_eq!(ending(child.wait().unwrap()), "signal 2");
    let on_the_sheet = census_of(&sandbox.life("identify sheet.rle --json"));
    assert_eq!(on_the_sheet.values().sum::<u64>(), printed.len() as u64);
}

#[cfg(unix)]
#[test]
fn a_signal_is_heard_while_the_results_of_a_finished_search_are_analysed() {
    use std::io::{BufRead, BufReader};

    use crate::sandbox::{Deadline, ending, signal};

    let sandbox = Sandbox::new();
    // In DryLife, some of these grow for ever.
    let words = "find collisions glider glider --rule B37/S23 --json";
    let mut child = sandbox.command(words).spawn().unwrap();
    let _deadline = Deadline::for_child(&child);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    signal(child.id(), "TERM");
    assert!(lines.last().unwrap().unwrap().contains("undecided"));
    assert_eq!(ending(child.wait().unwrap()), "signal 15");
}

#[test]
fn a_search_that_fills_its_memory_writes_what_it_has_found() {
    let sandbox = Sandbox::new();
    let transcript = sandbox.life(&format!("{ENDLESS} --memory 8MB -o sheet.rle"));
    assert!(
        transcript.contains("memory limit of 8.0 MB\nWhat was found is written"),
        "{transcript}"
    );
    assert!(sandbox.life("identify sheet.rle").contains("still life"));
}

/// The stand-in solvers try nothing: each gives a fixed answer.
#[cfg(unix)]
#[test]
fn another_solver_gets_the_clauses_and_its_answer_is_checked() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new()
        .with("dot", "a\n")
        .with(
            "right",
            "#!/bin/sh\ncat > given\necho 'c hello\ns SATISFIABLE\nv 1\nv 2 0'\nexit 10",
        )
        .with("wrong", "#!/bin/sh\necho 's SATISFIABLE\nv -1 0'")
        .with("none", "#!/bin/sh\necho s UNSATISFIABLE");
    for script in ["right", "wrong", "none"] {
        std::fs::set_permissions(sandbox.path(script), std::fs::Permissions::from_mode(0o755))
            .unwrap();
    }
    assert!(
        sandbox
            .life("find template dot --solver ./right")
            .ends_with("\no!\n")
    );
    let clauses = sandbox.life("find template dot --dimacs -");
    assert!(clauses.contains("c cell 0 0 2\n") && clauses.ends_with(&sandbox.read("given")));
    assert!(
        sandbox
            .life("find template dot --solver ./wrong")
            .contains("do not satisfy")
    );
    assert!(
        sandbox
            .life("find template dot --solver ./none")
            .ends_with("[status 1]\n")
    );
}

#[test]
fn no_result_replaces_an_input_that_would_lose_something() {
    let two = "x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 2\n2o$2o!\n";
    let template = "* *\n* *\n";
    let sandbox = Sandbox::new()
        .with("two1.rle", two)
        .with("t1.csv", template);
    for words in [
        "parent two1.rle -o two1.rle",
        "parent two1.rle -o two{n}.rle",
        "parent two1.rle --dimacs ./two1.rle",
        "parent two1.rle@0,0 --dimacs two1.rle",
        "parent glider two1.rle@9,9 --dimacs two1.rle",
        "collisions two1.rle block -o two1.rle",
        "collisions glider glider --leaves two1.rle -o two1.rle",
        "template t1.csv -o t1.csv",
        "template t1.csv -o t{n}.csv",
        "template t1.csv --dimacs t1.csv",
    ] {
        assert_fails(&sandbox.life(&format!("find {words}")), 2, "would lose");
        assert_eq!(
            [sandbox.read("two1.rle"), sandbox.read("t1.csv")],
            [two, template]
        );
    }
    for (input, words) in [
        (two, "find parent --dimacs two1.rle"),
        (template, "find template - -o t1.csv"),
    ] {
        assert_fails(&sandbox.pipe(input, words), 2, "would lose");
    }
    let sandbox = sandbox.with("bare.rle", "3o!");
    assert_eq!(sandbox.life("find parent bare.rle -o bare.rle"), "");
}

#[test]
fn an_answer_that_could_mislead_is_explained() {
    assert!(life("help find parent").contains("{n}"));
    assert!(life("find spaceship --speed 2c/4 --box 7x5").contains("along the box's height"));
    let empty = pipe("a;b\nc;d\n\n0;0\n0;0\n", "find template - --cells 0");
    assert!(
        empty.contains("x = 0, y = 0") && empty.contains("--cells 1.."),
        "{empty}"
    );
}
