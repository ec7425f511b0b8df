//! The examples and the links in the README and the manual.
//!
//! Each page is followed from top to bottom in a folder of its own, as a reader would. What is done
//! with a fenced block depends on the words after its opening fence:
//!
//! - `text NAME` is saved as the file `NAME`.
//! - `console` is a transcript. Each `$ life` command must print exactly the lines below it, and
//!   must succeed unless `$ echo $?` follows it.
//! - `sh` has `life` commands that must succeed without a message.
//! - `sh slow` has `life` commands that are only parsed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Sandbox, life};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<PathBuf> {
    fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")])
        .collect()
}

fn text_of(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace('\r', "")
}

/// Runs the examples of a page. Returns the folder as they leave it, and the number of commands.
fn follow(page: &Path, mut sandbox: Sandbox) -> (Sandbox, usize) {
    let mut commands = 0;
    for block in text_of(page).split("```").skip(1).step_by(2) {
        let (label, text) = block.split_once('\n').unwrap();
        match label.split_whitespace().collect::<Vec<_>>()[..] {
            ["text", name] => sandbox = sandbox.with(name, text),
            ["console"] => commands += check_transcript(&sandbox, text),
            ["sh"] => commands += check_script(&sandbox, text, false),
            ["sh", "slow"] => commands += check_script(&sandbox, text, true),
            _ => {}
        }
    }
    (sandbox, commands)
}

/// The arguments as a shell would pass them on, without quotes or a comment.
fn unquoted(words: &str) -> String {
    shell_words::split(words).unwrap().join(" ")
}

fn check_transcript(sandbox: &Sandbox, text: &str) -> usize {
    let text = format!("\n{text}");
    let starts: Vec<_> = text.match_indices("\n$ life ").map(|(at, _)| at).collect();
    assert_eq!(starts.first(), Some(&0), "not a transcript:{text}");
    let ends = starts[1..].iter().copied().chain([text.len() - 1]);
    for (&start, end) in starts.iter().zip(ends) {
        let entry = &text[start + "\n$ life ".len()..=end];
        let (words, shown) = entry.split_once('\n').unwrap();
        let expected = match shown.split_once("$ echo $?\n") {
            Some((output, status)) => format!("{output}[status {}]\n", status.trim()),
            None => shown.into(),
        };
        let printed = sandbox.life(&unquoted(words)).replace("[stderr]\n", "");
        assert_eq!(printed, expected, "life {words}");
    }
    starts.len()
}

fn check_script(sandbox: &Sandbox, text: &str, is_slow: bool) -> usize {
    let commands: Vec<_> = text
        .lines()
        .filter_map(|line| line.strip_prefix("life "))
        .map(unquoted)
        .collect();
    for words in &commands {
        let never_ends = is_slow || words.starts_with("play") || words.starts_with("serve");
        // Asking for help comes after parsing what is before it.
        let help = if never_ends { "--help" } else { "" };
        let transcript = sandbox.life(&format!("{words} {help}"));
        assert!(
            !transcript.contains("[stderr]") && !transcript.contains("[status "),
            "life {words}\n{transcript}"
        );
    }
    commands.len()
}

#[test]
fn the_guide_can_be_followed_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    fs::remove_file(sandbox.path("glider.rle")).unwrap();
    let (sandbox, commands) = follow(&root().join("docs/guide.md"), sandbox);
    assert!(commands >= 10);
    let gif = fs::read(sandbox.path("slide.gif")).unwrap();
    let shown = fs::read(root().join("docs/slide.gif")).unwrap();
    // The signature, the width and the height.
    assert_eq!(gif[..10], shown[..10]);
}

#[test]
fn the_guide_has_the_right_answer_for_each_kind_of_edge() {
    let guide = text_of(&root().join("docs/guide.md"));
    let (_, rest) = guide.split_once("```text board.txt\n").unwrap();
    let sandbox = Sandbox::new().with("board.txt", rest.split("```").next().unwrap());
    for (flags, cell) in [
        ("--grid auto", "`--grid auto`"),
        ("--torus auto", "`--torus auto`"),
        ("", "neither flag"),
    ] {
        let rows = sandbox.life(&format!("run board.txt {flags} -g 4 --stats"));
        let population = rows.lines().last().unwrap().split(',').nth(1).unwrap();
        assert!(guide.contains(&format!("| {cell} | {population} |")));
    }
}

#[test]
fn the_examples_of_the_other_pages_work() {
    let others = pages()
        .into_iter()
        .filter(|page| !page.ends_with("guide.md"));
    let commands: usize = others
        .map(|page| follow(&page, Sandbox::new().with("in.cells", "OOO")).1)
        .sum();
    assert!(commands >= 50);
}

/// The name by which GitHub links to a heading.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words.replace(' ', "-").replace(
        |symbol: char| !symbol.is_alphanumeric() && symbol != '-',
        "",
    )
}

#[test]
fn each_link_leads_somewhere() {
    for page in pages() {
        let text = text_of(&page);
        let links = text.split("](").skip(1);
        let links = links.map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let has_anchor = || {
                text_of(&target)
                    .lines()
                    .any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            assert!(
                target.exists() && (anchor.is_empty() || has_anchor()),
                "{link} in {}",
                page.display()
            );
        }
    }
}

#[test]
fn completions_and_the_manual_come_from_the_flags() {
    assert!(life("completions bash").contains("--max-generations"));
    assert!(life("manual").starts_with(".ie") && life("manual run").contains(r"\-\-until"));
    assert!(life("manual find parent").contains(r"\-\-margin"));
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.life("manual --out-dir man"), "");
    assert!(
        sandbox
            .read("man/life-find-parent.1")
            .contains(r"\-\-margin")
    );
    assert!(life("manual walk").ends_with("[status 2]\n"));
}
