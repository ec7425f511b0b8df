//! A run that is cut short is saved, and can go on.

use std::collections::BTreeSet;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

/// Under Seeds a soup explodes for ever, so no engine can finish this.
const ENDLESS: &str = "run soup:16x16 --rule B2/S -g 1e12";

/// Checks that the one saved file is `out.gen-N.EXTENSION`, and leads to the cells of an unbroken
/// run.
#[track_caller]
fn assert_resumes(sandbox: &Sandbox, extension: &str) {
    let [_, saved] = &sandbox.files()[..] else {
        panic!("{:?}", sandbox.files())
    };
    let number = saved
        .strip_prefix("out.gen-")
        .and_then(|rest| rest.strip_suffix(extension));
    let later = number.expect(saved).parse::<u128>().expect(saved) + 5;
    let resumed = sandbox.life(&format!("run {saved} --until {later} --to mc"));
    let unbroken = sandbox.life(&format!("run soup:16x16 --rule B2/S -g {later} --to mc"));
    assert!(resumed.starts_with("[M2]") && resumed == unbroken);
}

#[test]
fn a_timeout_saves_in_a_format_that_can_go_on() {
    for (asked, saved) in [(".rle", ".rle"), (".mc.gz", ".mc.gz"), (".cells", ".mc")] {
        let sandbox = Sandbox::new();
        let transcript = sandbox.life(&format!(
            "{ENDLESS} --engine hash --timeout 1ms -o out{asked}"
        ));
        assert_fails(
            &transcript,
            1,
            &format!("{saved} --until 1000000000000 -o out{asked}"),
        );
        assert_resumes(&sandbox, saved);
    }
}

#[test]
fn the_memory_limit_saves_too() {
    for engine in ["auto", "sparse", "hash"] {
        let sandbox = Sandbox::new();
        let transcript = sandbox.life(&format!(
            "{ENDLESS} --engine {engine} --memory 300kB -o out.rle"
        ));
        assert_fails(&transcript, 1, "memory limit");
        assert_resumes(&sandbox, ".rle");
    }
}

#[test]
fn with_no_file_the_message_says_how_far_the_run_got() {
    assert_fails(
        &life(&format!("{ENDLESS} --timeout 1ms --stats")),
        1,
        "stopped at generation",
    );
}

#[test]
fn a_result_too_large_for_its_format_is_saved_as_macrocell() {
    let sandbox = Sandbox::new()
        .with("dot.rle", "x = 1, y = 1, rule = W22\no!")
        .with("out.rle", "old");
    assert_fails(
        &sandbox.life("run dot.rle -g 1e9 -o out.rle"),
        1,
        "saved as out.gen-1000000000.mc",
    );
    assert_eq!(sandbox.read("out.rle"), "old");
    assert_eq!(
        sandbox.life("run out.gen-1000000000.mc -g 0 --stats"),
        sandbox.life("run dot.rle -g 1e9 --stats")
    );
}

#[test]
fn verbose_tells_the_engine_and_the_reason() {
    let transcript = life("run glider.rle --torus 8x8 -g 1e20 --stats --verbose");
    assert!(
        transcript.contains("generation 0: dense engine, as the grid is small"),
        "{transcript}"
    );
    assert!(
        transcript.contains("whole cycles are skipped"),
        "{transcript}"
    );
}

#[test]
fn the_printed_command_gives_the_files_and_rows_of_an_unbroken_run() {
    for flags in [
        "--every 70 -o at-{gen}.rle",
        "--every 70 --stats -o at-{gen}.txt --to cells",
        "--every 70 --json --plot chart.svg -o out.txt --to mc",
        "-o at-{gen}.rle",
    ] {
        let words = format!("run soup:16x16 --rule B2/S --engine sparse -g 600 {flags}");
        let (unbroken, broken) = (Sandbox::new(), Sandbox::new());
        let all_rows = unbroken.life(&format!("{words} -q"));
        let first = broken.life(&format!("{words} --memory 100kB"));
        assert!(first.contains("memory limit"), "{first}");
        let second = broken.follow_advice(&first);
        assert!(!second.contains("[status"), "{second}");

        let rows = |transcripts: &[&str]| -> BTreeSet<String> {
            let outputs = transcripts
                .iter()
                .map(|transcript| transcript.split("[stderr]").next().unwrap());
            outputs.flat_map(str::lines).map(str::to_owned).collect()
        };
        assert_eq!(rows(&[&first, &second]), rows(&[&all_rows]));
        let mut files = broken.files();
        files.retain(|name| !name.contains(".gen-"));
        assert_eq!(files, unbroken.files());
        for name in files.iter().filter(|name| *name != "chart.svg") {
            assert!(broken.read(name) == unbroken.read(name), "{name}");
        }
    }
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, ChildStdout};

    use super::*;
    use crate::sandbox::{Deadline, ending, signal};

    const FLAGS: &str = "--every 1e11 --stats -o out.rle";

    /// The first row shows that the run has begun.
    fn wait_for_a_row(child: &mut Child) -> BufReader<ChildStdout> {
        let mut rows = BufReader::new(child.stdout.take().unwrap());
        rows.read_line(&mut String::new()).unwrap();
        rows
    }

    #[test]
    fn each_saves_and_then_dies_by_that_signal() {
        for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
            let sandbox = Sandbox::new();
            let mut child = sandbox
                .command(&format!("{ENDLESS} {FLAGS}"))
                .spawn()
                .unwrap();
            let _deadline = Deadline::for_child(&child);
            let _rows = wait_for_a_row(&mut child);
            signal(child.id(), name);
            assert_eq!(ending(child.wait().unwrap()), format!("signal {number}"));
            assert_resumes(&sandbox, ".rle");
        }
    }

    #[test]
    fn a_command_with_nothing_to_save_dies_by_the_signal_too() {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("play blinker").spawn().unwrap();
        let _deadline = Deadline::for_child(&child);
        let (_input, _rows) = (child.stdin.take(), wait_for_a_row(&mut child));
        signal(child.id(), "INT");
        assert_eq!(ending(child.wait().unwrap()), "signal 2");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_run_under_nohup_outlives_a_hangup() {
        let sandbox = Sandbox::new();
        let words = format!("{ENDLESS} {FLAGS} --timeout 500ms");
        let mut child = sandbox.wrapped(&["nohup"], &words).spawn().unwrap();
        let _deadline = Deadline::for_child(&child);
        let _rows = wait_for_a_row(&mut child);
        signal(child.id(), "HUP");
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}
