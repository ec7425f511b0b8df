//! Rules other than Conway's, which are compiled at run time.

use anyhow::Result;
use life_core::InstructionSet;

use crate::measure::{Track, life_run, print_header, quickest};
use crate::peers;

/// Life in which a cell is also born beside a north-western, a northern and two eastern neighbours.
const LOPSIDED: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaMDogIAAgACAAIAAAAAAAA";
/// A random table, under which a soup explodes.
const RANDOM: &str =
    "MAPdbFlIkpYt5HfavHYMD5hzcS7hsPRxCcQPDRMQYnrLx571dR+RG/OwqPYEXNhEOV4G8zOppZ2LmEWxunJLZm/NQ";

const TLIFE: &str = "B3/S2-i34q";
const JUST_FRIENDS: &str = "B2-a/S12";
const SNOWFLAKES: &str = "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e";

/// Most desktop processors lack AVX-512, so one that has it is measured with AVX2 too.
pub fn race(track: &Track) -> Result<()> {
    let has_both = InstructionSet::default() == InstructionSet::Avx512;
    let runs = [
        (InstructionSet::default(), ""),
        (InstructionSet::Avx2, "--simd avx2"),
    ];
    for (instructions, flag) in runs.into_iter().take(1 + usize::from(has_both)) {
        println!("With {instructions}:\n");
        on_a_torus(flag)?;
        println!();
        on_the_plane(track, flag)?;
        println!();
    }
    Ok(())
}

/// Every cell of a torus is stepped whatever the rule, so this compares the kernels alone.
fn on_a_torus(flag: &str) -> Result<()> {
    let run = |rule| {
        let flags = format!("{flag} --engine dense --threads 1 --rule {rule}:T2048");
        life_run("soup:2048x2048", 10_000, &flags)
    };
    print_header(&["Rule, on a 2048² torus", "life", "of the speed of B3/S23"]);
    for (name, rule) in [
        ("B36/S23", "B36/S23"),
        ("B3678/S34678", "B3678/S34678"),
        ("B0123478/S34678", "B0123478/S34678"),
        ("tlife", TLIFE),
        ("Just Friends", JUST_FRIENDS),
        ("B2/S34H", "B2/S34H"),
        ("Snowflakes", SNOWFLAKES),
        ("a random MAP", RANDOM),
        ("345/2/4", "345/2/4"),
    ] {
        let [conway, other] = quickest([run("B3/S23"), run(rule)])?;
        println!(
            "| {name} | {other} | {:.2} |",
            conway.seconds / other.seconds
        );
    }
    Ok(())
}

fn on_the_plane(track: &Track, flag: &str) -> Result<()> {
    print_header(&[
        "Rule, on a 1024² soup",
        "Generations",
        "life",
        "bgolly",
        "× bgolly",
        "on one thread",
    ]);
    for (name, rule, generations) in [
        ("HighLife", "B36/S23", 5000),
        ("tlife", TLIFE, 5000),
        ("Just Friends", JUST_FRIENDS, 5000),
        ("Snowflakes", SNOWFLAKES, 5000),
        ("B2/S34H", "B2/S34H", 5000),
        ("Life with one more birth, as MAP", LOPSIDED, 5000),
        ("a random MAP", RANDOM, 500),
    ] {
        let file = track.soup(1024, rule)?;
        let peer = || peers::quicklife(&file, generations);
        let [all, one, bgolly] = quickest([
            life_run(&file, generations, flag),
            life_run(&file, generations, &format!("{flag} --threads 1")),
            peer(),
        ])?;
        peers::check_population(&peer(), &[&all, &one])?;
        let [ratio, one_thread] = [&all, &one].map(|lap| bgolly.seconds / lap.seconds);
        println!("| {name} | {generations} | {all} | {bgolly} | {ratio:.1} | {one_thread:.1} |");
    }
    Ok(())
}
