use insta::assert_snapshot;

use crate::sandbox::{Sandbox, life};

#[track_caller]
pub fn assert_fails(transcript: &str, status: u8, cause: &str) {
    let is_only_a_message = transcript.starts_with("[stderr]\n")
        && transcript.ends_with(&format!("[status {status}]\n"));
    assert!(
        is_only_a_message && transcript.contains(cause),
        "{transcript}"
    );
}

#[test]
fn a_parse_error_gives_the_file_the_place_and_the_cause() {
    assert_snapshot!(Sandbox::new().with("in.rle", "x = 3, y = 3\nbo$2b?$3o!").life("run in.rle"), @r"
    [stderr]
    in.rle:2:6: unexpected '?'; expected a count, `b` (dead), `o` (alive), `$` (next row) or `!` (end)
      | bo$2b?$3o!
      |      ^
    [status 1]
    ");
}

#[test]
fn bad_data_and_limits_are_status_1() {
    for (words, cause) in [
        ("run", "<stdin>:1:1: the input is empty"),
        ("run missing.rle", "cannot read missing.rle"),
        (
            "run glider.rle --torus 2x8",
            "the 3x3 pattern at -1,-4 does not fit the 2x8 grid",
        ),
        ("run glider.rle -g 1e40 --stats", "limit of 2^121"),
        ("run glider.rle --engine dense", "needs a bounded grid"),
        ("run soup:9999x9999 --memory 1MB", "memory limit of 1.0 MB"),
    ] {
        assert_fails(&life(words), 1, cause);
    }
}

#[test]
fn until_cannot_go_back() {
    let sandbox = Sandbox::new().with("late.rle", "#CXRLE Gen=9\no!");
    assert_fails(
        &sandbox.life("run late.rle --until 8"),
        1,
        "already at generation 9",
    );
}

#[test]
fn bad_usage_is_status_2() {
    for (words, cause) in [
        ("run glider.rle -g 12abc", "expected a whole number"),
        ("run glider.rle -g 1 --until 2", "cannot be used with"),
        ("run glider.rle --every 0 --stats", "at least 1"),
        ("run glider.rle --every 2", "{gen}"),
        ("run glider.rle --every 2 -o one.rle", "{gen}"),
        (
            "run glider.rle --stats --to rle",
            "cannot share standard output",
        ),
        ("run glider.rle --rule B9/S", "not a valid rule"),
        ("run glider.rle --rule B3/S23:T9,9 --grid 9x9", "two grids"),
        ("run glider.rle --grid 0x0", "at least 1"),
        ("run glider --memory 4000", "such as 4000MB"),
        ("run soup:big", "expected a size"),
        ("run soup:9x9 --density 50", "from 0 to 1"),
        ("convert glider.rle out.docx", ".docx"),
        ("render glider.rle --view 1,2,3", "X,Y,WIDTH,HEIGHT"),
    ] {
        assert_fails(&life(words), 2, cause);
    }
}

#[test]
fn the_gpu_engine_never_falls_back_in_silence() {
    let sandbox = Sandbox::new();
    // This backend is not built in, so a build with the engine finds no card.
    let done = sandbox
        .command("run glider --torus 9x9 --engine gpu")
        .env("WGPU_BACKEND", "noop")
        .output()
        .unwrap();
    let cure = if cfg!(feature = "gpu") {
        "install its Vulkan"
    } else {
        "--features gpu"
    };
    assert!(
        done.status.code() == Some(1) && String::from_utf8_lossy(&done.stderr).contains(cure),
        "{done:?}"
    );
}

#[test]
fn a_near_miss_gets_the_command_that_was_meant() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("guns")).unwrap();
    for (words, status, advice) in [
        ("run glider 100", 2, "-g 100"),
        ("identify guns", 1, "guns/*"),
        ("run glider -o out.txt", 2, "--symbols"),
        ("render glider -o out.txt", 2, "> out.txt"),
    ] {
        assert_fails(&sandbox.life(words), status, advice);
    }
}
