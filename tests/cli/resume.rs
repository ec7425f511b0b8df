//! A run that is cut short is saved, and can go on.

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

/// Under Seeds a soup explodes for ever, so no engine can finish this.
const ENDLESS: &str = "run soup:16x16 --rule B2/S -g 1e12";

/// Checks that the one saved file is `out.gen-N.EXTENSION`, and leads to the cells of an unbroken run.
#[track_caller]
fn assert_resumes(sandbox: &Sandbox, extension: &str) {
    let [_, saved] = &sandbox.files()[..] else { panic!("{:?}", sandbox.files()) };
    let number = saved.strip_prefix("out.gen-").and_then(|rest| rest.strip_suffix(extension));
    let later = number.expect(saved).parse::<u128>().expect(saved) + 5;
    let resumed = sandbox.life(&format!("run {saved} --until {later} --to mc"));
    let unbroken = sandbox.life(&format!("run soup:16x16 --rule B2/S -g {later} --to mc"));
    assert!(resumed.starts_with("[M2]") && resumed == unbroken);
}

#[test]
fn a_timeout_saves_in_a_format_that_can_go_on() {
    for (asked, saved) in [(".rle", ".rle"), (".mc.gz", ".mc.gz"), (".cells", ".mc")] {
        let sandbox = Sandbox::new();
        let transcript = sandbox.life(&format!("{ENDLESS} --engine hash --timeout 1ms -o out{asked}"));
        assert_fails(&transcript, 1, &format!("{saved} --until 1000000000000 -o out{asked}"));
        assert_resumes(&sandbox, saved);
    }
}

#[test]
fn the_memory_limit_saves_too() {
    for engine in ["auto", "sparse", "hash"] {
        let sandbox = Sandbox::new();
        let transcript = sandbox.life(&format!("{ENDLESS} --engine {engine} --memory 300kB -o out.rle"));
        assert_fails(&transcript, 1, "memory limit");
        assert_resumes(&sandbox, ".rle");
    }
}

#[test]
fn with_no_file_the_message_says_how_far_the_run_got() {
    assert_fails(&life(&format!("{ENDLESS} --timeout 1ms --stats")), 1, "stopped at generation");
}

#[test]
fn a_result_too_large_for_its_format_is_saved_as_macrocell() {
    let sandbox = Sandbox::new().with("dot.rle", "x = 1, y = 1, rule = W22\no!").with("out.rle", "old");
    assert_fails(&sandbox.life("run dot.rle -g 1e9 -o out.rle"), 1, "saved as out.gen-1000000000.mc");
    assert_eq!(sandbox.read("out.rle"), "old");
    assert_eq!(
        sandbox.life("run out.gen-1000000000.mc -g 0 --stats"),
        sandbox.life("run dot.rle -g 1e9 --stats")
    );
}

#[test]
fn verbose_tells_the_engine_and_the_reason() {
    let transcript = life("run glider.rle --torus 8x8 -g 1e20 --stats --verbose");
    assert!(transcript.contains("generation 0: dense engine, as the grid is small"), "{transcript}");
    assert!(transcript.contains("whole cycles are skipped"), "{transcript}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_saves_and_gives_status_130() {
    use std::io::{BufRead, BufReader};
    use std::process::Command;

    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&format!("{ENDLESS} --every 1e11 --stats -o out.rle")).spawn().unwrap();
    // The first row shows that the run has begun.
    let mut rows = BufReader::new(child.stdout.take().unwrap());
    rows.read_line(&mut String::new()).unwrap();
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_resumes(&sandbox, ".rle");
}
