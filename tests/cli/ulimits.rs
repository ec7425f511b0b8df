//! Keeping within the limits that `ulimit` sets.

#![cfg(target_os = "linux")]

use crate::errors::assert_fails;
use crate::sandbox::Sandbox;

#[test]
fn a_file_past_the_size_limit_is_an_error_that_leaves_nothing_behind() {
    for words in [
        "convert soup:600x600 old.rle",
        "convert soup:600x600 new.rle",
        "render soup:600x600 -o new.png",
    ] {
        let sandbox = Sandbox::new().with("old.rle", "o!");
        assert_fails(&sandbox.under_ulimit("-f 20", words), 1, "ulimit -f");
        assert_eq!(sandbox.files(), ["glider.rle", "old.rle"]);
        assert_eq!(sandbox.read("old.rle"), "o!");
    }
}

#[test]
fn a_limit_on_memory_lowers_the_default_and_the_flag() {
    for limit in ["-v 200000", "-d 100000"] {
        let run = |flags| {
            Sandbox::new().under_ulimit(limit, &format!("run soup:40000x40000 --stats {flags}"))
        };
        assert_fails(&run(""), 1, "memory limit");
        assert_fails(&run("--memory 8GB"), 1, "--memory was lowered");
    }
}

#[test]
fn threads_leave_address_space_for_the_cells() {
    // The heaps of eight threads could reserve all of it.
    let words =
        "run soup:5000x5000 --rule B2/S -g 64 --engine hash --threads 8 --memory 130MB --stats";
    let transcript = Sandbox::new().under_ulimit("-v 500000", words);
    // With very many cores, less than that --memory is left.
    let has_ended_well = transcript.contains("\n64,") || transcript.contains("memory limit");
    assert!(has_ended_well, "{transcript}");
}

#[test]
fn a_run_is_saved_before_its_processor_time_is_used_up() {
    const CHAOS: &str = "run soup:64x64 --torus 64x64 --rule B2/S --engine dense";
    for limit in ["-S -t 1", "-t 2"] {
        let sandbox = Sandbox::new();
        let transcript = sandbox.under_ulimit(limit, &format!("{CHAOS} -g 1e15 -o out.rle"));
        assert!(
            transcript.contains("limit on processor time"),
            "{transcript}"
        );
        let ending = format!("[signal {}]\n", signal_hook::consts::SIGXCPU);
        assert!(transcript.ends_with(&ending), "{transcript}");
        let [_, saved] = &sandbox.files()[..] else {
            panic!("{:?}", sandbox.files())
        };
        assert!(saved.starts_with("out.gen-") && sandbox.read(saved).ends_with("!\n"));
    }
}

#[test]
fn changing_engines_at_the_limit_still_leaves_room_to_save() {
    for limit in ["-d 14000", "-d 22000", "-d 40000"] {
        let sandbox = Sandbox::new();
        let words = "run soup:500x500 --rule B2/S -g 1e6 -o v.mc --threads 1";
        assert_fails(&sandbox.under_ulimit(limit, words), 1, "life run v.gen-");
    }
}

#[test]
fn a_run_that_is_out_of_memory_says_what_set_its_limit() {
    let words = "run soup:300x300 --rule B2/S -g 1e6 -o out.rle";
    let transcript = Sandbox::new().under_ulimit("-d 40000", words);
    assert_fails(&transcript, 1, "raise that before you go on");
    let transcript = Sandbox::new().life(&format!("{words} --memory 1MB"));
    assert_fails(&transcript, 1, "has no --memory");
}
