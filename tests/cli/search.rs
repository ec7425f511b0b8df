//! `life search`.

use serde_json::{Value, json};

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

const SEARCH: &str = "search --soups 50 --seed 3";

fn with_shards() -> Sandbox {
    let sandbox = Sandbox::new();
    for shard in 1..=3 {
        assert!(
            sandbox
                .life(&format!("{SEARCH} --shard {shard}/3 -o {shard}.json"))
                .contains("Commonest")
        );
    }
    sandbox
}

#[test]
fn shards_add_up_to_exactly_the_whole() {
    assert_eq!(
        with_shards().life("search merge 3.json 1.json 2.json --json"),
        life(&format!("{SEARCH} --json --threads 1"))
    );
}

#[test]
fn parts_that_do_not_make_a_whole_are_refused() {
    let sandbox = with_shards();
    let second = sandbox.read("2.json");
    let sandbox = sandbox
        .with("later.json", second.replace("version\":3", "version\":99"))
        .with("cut.json", &second[..99]);
    sandbox.life("search --soups 50 --seed 4 --shard 2/3 -o other.json");
    for (files, cause) in [
        ("1.json 2.json 3.json 2.json", "shard 2/3 is given twice"),
        ("2.json", "missing: 1/3, 3/3"),
        ("1.json other.json 3.json", "from another search"),
        ("later.json", "a later release"),
        ("cut.json", "cannot read cut.json"),
    ] {
        assert_fails(&sandbox.life(&format!("search merge {files}")), 1, cause);
    }
    assert_fails(&life("search --soups 9 --shard 0/3"), 2, "numbered from 1");
    assert_fails(
        &life("search --soups 9 --rule B3/S23:T20"),
        2,
        "infinite plane",
    );
    assert_fails(&life("search --soups 9 --rule Seeds"), 1, "explodes");
}

#[test]
fn a_seed_gives_its_soup_back() {
    let found: Value = serde_json::from_str(&life(&format!("{SEARCH} --json"))).unwrap();
    let (seed, lifespan) = (
        found["longest"][0]["seed"].as_str().unwrap(),
        &found["longest"][0]["lifespan"],
    );
    assert!(
        life(&format!("identify soup:16x16 --seed {seed}"))
            .contains(&format!("after {lifespan} generations"))
    );
}

#[test]
fn a_search_that_is_cut_short_goes_on_to_the_same_result() {
    let sandbox = Sandbox::new();
    assert_fails(
        &sandbox.life("search --soups 1e9 --timeout 1ms -o out.json"),
        1,
        "--resume out.json.partial -o out.json",
    );
    assert_fails(
        &sandbox.life("search merge out.json.partial"),
        1,
        "not finished",
    );
    // A search's soups do not depend on how many there are, so the same start serves a shorter one.
    let mut saved: Value = serde_json::from_str(&sandbox.read("out.json.partial")).unwrap();
    let total = saved["soups"].as_u64().unwrap() + 30;
    saved["total_soups"] = total.into();
    let sandbox = sandbox.with("short.json", saved.to_string());
    let resumed = sandbox.life("search --resume short.json --json");
    assert_eq!(sandbox.read("short.json"), resumed);
    assert_eq!(resumed, life(&format!("search --soups {total} --json")));
}

#[test]
fn a_resumed_search_removes_its_own_checkpoint_and_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.life("search --soups 30 -o out.json.partial");
    sandbox.life("search --resume out.json.partial -o other.json");
    assert!(sandbox.path("out.json.partial").exists());
    sandbox.life("search --resume out.json.partial -o out.json");
    assert_eq!(sandbox.files(), ["glider.rle", "other.json", "out.json"]);

    for (name, is_kept) in [
        ("out.json.partial-2", false),
        ("out.json.partial-old", true),
    ] {
        sandbox.life(&format!("search --soups 30 -o {name}"));
        sandbox.life(&format!("search --resume {name} -o out.json"));
        assert_eq!(sandbox.path(name).exists(), is_kept, "{name}");
    }
}

#[test]
fn one_search_never_saves_over_another() {
    let sandbox = Sandbox::new();
    for seed in [1, 2] {
        sandbox.life(&format!(
            "search --soups 1e9 --seed {seed} --timeout 1ms -o out.json"
        ));
    }
    assert_eq!(
        sandbox.files(),
        ["glider.rle", "out.json.partial", "out.json.partial-2"]
    );
    assert!(sandbox.read("out.json.partial").contains(r#""seed":"1""#));
}

#[test]
fn a_search_saves_as_it_goes_and_tidies_up_at_its_end() {
    let sandbox = Sandbox::new();
    // The timeout ends the search if this test fails before it can.
    let mut child = sandbox
        .command("search --soups 1e9 --save-every 1ms --timeout 60s -o out.json")
        .spawn()
        .unwrap();
    let soups_saved = || {
        let saved = std::fs::read_to_string(sandbox.path("out.json.partial")).ok()?;
        serde_json::from_str::<Value>(&saved).unwrap()["soups"]
            .as_u64()
            .filter(|&soups| soups > 0)
    };
    while soups_saved().is_none() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let total = soups_saved().unwrap() + 5;
    let shorter = sandbox
        .read("out.json.partial")
        .replace("1000000000", &total.to_string());
    let resumed = sandbox
        .with("short.json", shorter)
        .life("search --resume short.json --json");
    assert_eq!(resumed, life(&format!("search --soups {total} --json")));

    let sandbox = Sandbox::new();
    sandbox.life("search --soups 200 --save-every 0s -o out.json");
    assert_eq!(sandbox.files(), ["glider.rle", "out.json"]);
}

#[test]
fn too_little_memory_stops_a_search_and_never_changes_its_result() {
    let sandbox = Sandbox::new();
    let transcript = sandbox.life(&format!("{SEARCH} --json --memory 100kB"));
    assert_fails(&transcript, 1, "memory limit");
    assert_eq!(
        sandbox.follow_advice(&transcript),
        life(&format!("{SEARCH} --json"))
    );
}

#[test]
fn codes_from_before_the_rules_own_symmetries_are_not_added_to_new_ones() {
    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        sandbox.life(&format!(
            "search --soups 8 --rule B2/S34H --shard {shard}/2 -o new-{shard}.json"
        ));
    }
    let old = |name: &str| sandbox.read(name).replace("version\":3", "version\":1");
    let (first, second) = (old("new-1.json"), old("new-2.json"));
    let unfinished = first.replace("\"total_soups\":8", "\"total_soups\":80");
    let sandbox = sandbox
        .with("old-1.json", first)
        .with("old-2.json", second)
        .with("part.json", &unfinished);

    assert!(
        sandbox
            .life("search merge old-1.json old-2.json --json")
            .starts_with("{\"format_version\":1,")
    );
    assert_fails(
        &sandbox.life("search merge old-1.json new-2.json"),
        1,
        "0.1.0",
    );
    let transcript = sandbox.life("search --resume part.json");
    assert!(
        transcript.starts_with("4 soups under B2/S34H") && transcript.ends_with("[status 1]\n"),
        "{transcript}"
    );
    assert_eq!(sandbox.read("part.json"), unfinished);
}

#[test]
fn a_symmetric_search_is_saved_and_merged_as_one() {
    const SYMMETRIC: &str = "search --soups 20 --symmetry d8_4";
    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        sandbox.life(&format!("{SYMMETRIC} --shard {shard}/2 -o {shard}.json"));
    }
    let whole = life(&format!("{SYMMETRIC} --json"));
    assert_eq!(sandbox.life("search merge 1.json 2.json --json"), whole);

    sandbox.life("search --soups 20 --shard 2/2 -o plain.json");
    let transcript = sandbox.life("search merge 1.json plain.json");
    assert_fails(&transcript, 1, "from another search");

    let first = life("search --soups 5 --symmetry D8_4 --json");
    let part = first.replace(r#""total_soups":5"#, r#""total_soups":20"#);
    let sandbox = sandbox.with("part.json", part);
    assert_eq!(sandbox.life("search --resume part.json --json"), whole);
}

#[test]
fn a_symmetric_soup_is_given_as_a_source() {
    let summary = life("search --soups 5 --symmetry C2_4");
    let line = summary.lines().last().unwrap();
    let (lifespan, source) = line.split_at(line.find("soup:").unwrap());
    let lifespan = lifespan.split_whitespace().next().unwrap();
    let verdict = life(&format!("identify {source}"));
    assert!(
        verdict.contains(&format!("after {lifespan} gen")),
        "{summary}{verdict}"
    );
    assert_fails(&life("search --soups 5 --symmetry D3"), 2, "D8_4");
}

/// A search of one soup to a shard. That of shard 4145 makes two switch engines.
const ONE_SOUP: &str = "search --soups 5000 --seed 1 --symmetry D2_+1 --json --shard";

#[test]
fn a_search_that_left_its_puffers_out_is_counted_again_before_it_is_added_to() {
    let sandbox = Sandbox::new();
    // Such a search listed the soup as unsettled, and counted nothing of it.
    let today = sandbox.life(&format!("{ONE_SOUP} 4145/5000"));
    let mut old: Value = serde_json::from_str(&today).unwrap();
    let (code, soup) = old["examples"]
        .as_object()
        .unwrap()
        .iter()
        .next_back()
        .unwrap();
    assert!(code.starts_with("yl144_"), "{today}");
    old["unsettled"] = json!([soup]);
    old["format_version"] = json!(2);
    (old["census"], old["examples"]) = (json!({}), json!({}));
    let other = sandbox.life(&format!("{ONE_SOUP} 1/5000"));
    let sandbox = sandbox
        .with("old.json", old.to_string())
        .with("new.json", other);

    let refusal = sandbox.life("search merge old.json new.json");
    assert_fails(&refusal, 1, "earlier release");
    assert!(
        sandbox
            .follow_advice(&refusal)
            .contains("Block-laying switch engine")
    );
    assert_eq!(sandbox.read("old.json"), today);
}

#[test]
fn the_summary_leads_with_discoveries_and_the_sheet_has_each_of_them() {
    let sandbox = Sandbox::new();
    let summary = sandbox.life("search --soups 1000 --rule B2-a/S12 -o all.json --sheet sheet.rle");
    let place = |words| summary.find(words).expect(words);
    // Just Friends is known for this oscillator.
    assert!(
        place("c/6 diagonal") < place("period 236") && place("period 236") < place("Commonest")
    );

    let census = |json: &str| {
        let parsed: Value = serde_json::from_str(json).unwrap();
        parsed["census"].as_object().unwrap().clone()
    };
    let mut expected = census(&sandbox.read("all.json"));
    expected.retain(|code, _| !code.starts_with("xs"));
    expected.values_mut().for_each(|count| *count = json!(1));
    assert_eq!(census(&sandbox.life("identify sheet.rle --json")), expected);
}

#[test]
fn a_haul_names_its_soups_as_catagolue_does() {
    let summary = life("search --soups 20 --seed k_abc");
    let line = summary.lines().last().unwrap();
    let (lifespan, source) = line.trim().split_once("  ").unwrap();
    assert!(source.starts_with("soup:16x16 --seed k_abc"), "{line}");
    let verdict = life(&format!("identify {source}"));
    assert!(verdict.contains(&format!("after {lifespan} generations")));
    assert_fails(&life("search --soups 20 --seed 1e6"), 2, "plain digits");
}
