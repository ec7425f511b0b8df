//! `life search`.

use serde_json::Value;

use crate::errors::assert_fails;
use crate::sandbox::{Sandbox, life};

const SEARCH: &str = "search --soups 50 --seed 3";

fn with_shards() -> Sandbox {
    let sandbox = Sandbox::new();
    for shard in 1..=3 {
        assert!(sandbox.life(&format!("{SEARCH} --shard {shard}/3 -o {shard}.json")).contains("Commonest"));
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
        .with("later.json", second.replace("version\":1", "version\":2"))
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
    assert_fails(&life("search --soups 9 --rule B3/S23:T20"), 2, "infinite plane");
    assert_fails(&life("search --soups 9 --rule Seeds"), 1, "explodes");
}

#[test]
fn a_seed_gives_its_soup_back() {
    let found: Value = serde_json::from_str(&life(&format!("{SEARCH} --json"))).unwrap();
    let (seed, lifespan) = (found["longest"][0]["seed"].as_str().unwrap(), &found["longest"][0]["lifespan"]);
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
    assert_fails(&sandbox.life("search merge out.json.partial"), 1, "not finished");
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
fn one_search_never_saves_over_another() {
    let sandbox = Sandbox::new();
    for seed in [1, 2] {
        sandbox.life(&format!("search --soups 1e9 --seed {seed} --timeout 1ms -o out.json"));
    }
    assert_eq!(sandbox.files(), ["glider.rle", "out.json.partial", "out.json.partial-2"]);
    assert!(sandbox.read("out.json.partial").contains(r#""seed":"1""#));
}
