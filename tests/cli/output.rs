//! Files are written whole or not at all.

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::new().with("out.cells", "old");
    assert_fails(
        &sandbox.pipe("bo$2b?!", "convert - out.cells"),
        1,
        "unexpected '?'",
    );
    assert_fails(
        &sandbox.pipe("o99999$99999bo!", "convert - out.cells"),
        1,
        "too large",
    );
    assert_eq!(sandbox.read("out.cells"), "old");
    assert_eq!(sandbox.files(), ["glider.rle", "out.cells"]);
}

#[test]
fn a_file_converts_onto_itself() {
    let sandbox = Sandbox::new().with("a.rle", "bob$bbo$ooo!");
    assert_eq!(sandbox.life("convert a.rle a.rle"), "");
    assert_eq!(
        sandbox.read("a.rle"),
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn a_file_that_cannot_be_made_is_found_before_a_long_run() {
    let long_name = format!("{}.rle", "a".repeat(300));
    for name in [
        "nowhere/out.rle",
        "nowhere/",
        "glider.rle/out.rle",
        &long_name,
    ] {
        assert_fails(
            &life(&format!("run soup:16x16 --rule B2/S -g 1e30 -o {name}")),
            1,
            name,
        );
        assert_fails(&life(&format!("search --soups 1e12 -o {name}")), 1, name);
    }
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("0")).unwrap();
    assert_fails(
        &sandbox.life("run soup:16x16 --rule B2/S -g 1e9 -o {gen}/out.rle"),
        1,
        "1000000000/out.rle",
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for words in [
        "run glider.rle -g 1e30 --every 1 --stats",
        "convert soup:999x999",
        "render soup:999x999",
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(words).spawn().unwrap();
        drop(child.stdout.take());
        let done = child.wait_with_output().unwrap();
        assert!(
            done.status.success() && done.stderr.is_empty(),
            "{words}: {done:?}"
        );
    }
}

#[test]
fn a_closed_pipe_drops_no_file() {
    for flags in [
        "--every 1 --stats",
        "--to rle",
        "--every 1 --stats -o out.rle",
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .command(&format!("run acorn -g 3000 --plot chart.svg {flags}"))
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        assert!(child.wait().unwrap().success());
        assert!(sandbox.read("chart.svg").contains("3000"), "{flags}");
        assert_eq!(sandbox.path("out.rle").exists(), flags.contains("out.rle"));
    }
}

#[test]
fn a_checkpoint_that_is_past_the_last_row_that_was_read_says_so() {
    let sandbox = Sandbox::new();
    let words = "run acorn -g 1e15 --every 1 --stats --timeout 500ms -o out.rle";
    let mut child = sandbox.command(words).spawn().unwrap();
    drop(child.stdout.take());
    let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(stderr.contains("will have a gap"), "{stderr}");
    assert!(!sandbox.life(words).contains("will have a gap"));
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn a_device_is_written_in_place() {
        assert_eq!(
            life("run glider.rle -o /dev/stdout"),
            life("run glider.rle")
        );
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_result_that_cannot_be_saved_is_printed() {
        for (words, printing) in [("run glider.rle", ""), ("search --soups 3", "--json")] {
            let transcript = life(&format!("{words} -o /dev/full"));
            let rest = transcript
                .strip_prefix(&life(&format!("{words} {printing}")))
                .expect(&transcript);
            assert_fails(rest, 1, "No space left");
        }
        let sandbox = Sandbox::new();
        symlink("/dev/full", sandbox.path("full.svg")).unwrap();
        let transcript = sandbox.life("run glider --plot full.svg");
        assert!(
            transcript.starts_with("generation,population\n0,5\n1,5\n[stderr]"),
            "{transcript}"
        );
    }

    #[test]
    fn a_dangling_link_is_written_through() {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.path("folder")).unwrap();
        symlink("folder/second.cells", sandbox.path("first.cells")).unwrap();
        symlink("real.cells", sandbox.path("folder/second.cells")).unwrap();
        assert_eq!(sandbox.pipe("2o!", "convert - first.cells"), "");
        assert_eq!(sandbox.read("folder/real.cells"), "OO\n");
        assert!(sandbox.path("first.cells").is_symlink());
    }

    #[test]
    fn a_replaced_file_keeps_its_owner() {
        let sandbox = Sandbox::new().with("out.cells", "old");
        // Only root can give a file away. For anyone else the owner to keep is their own.
        let _ = chown(sandbox.path("out.cells"), Some(12345), Some(23456));
        let owner = || {
            fs::metadata(sandbox.path("out.cells"))
                .map(|file| (file.uid(), file.gid()))
                .unwrap()
        };
        let before = owner();
        assert_eq!(sandbox.pipe("2o!", "convert - out.cells"), "");
        assert_eq!(owner(), before);
    }

    #[test]
    fn links_and_permissions_survive() {
        let sandbox = Sandbox::new().with("real.cells", "old");
        fs::set_permissions(
            sandbox.path("real.cells"),
            fs::Permissions::from_mode(0o640),
        )
        .unwrap();
        symlink("real.cells", sandbox.path("link.cells")).unwrap();
        assert_eq!(sandbox.pipe("2o!", "convert - link.cells"), "");
        assert_eq!(sandbox.read("real.cells"), "OO\n");
        assert_eq!(
            fs::metadata(sandbox.path("real.cells"))
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o640
        );
    }
}
