//! Seeded property tests: what is written reads back.

use life_core::{Pattern, PatternBuilder, Topology, Universe};
use life_rle::{Document, Format};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{cells, universe, written};

fn patterns() -> impl Strategy<Value = Pattern> {
    vec(
        (-100..100i128, -9..9i128, prop_oneof![1..4u128, 1..80u128]),
        0..200,
    )
    .prop_map(|runs| {
        let mut builder = PatternBuilder::new();
        runs.into_iter()
            .for_each(|(x, y, length)| builder.add_run(x, y, length).unwrap());
        builder.build()
    })
}

fn universes() -> impl Strategy<Value = Universe> {
    let rules =
        proptest::sample::select(vec!["B3/S23", "B2/S", "B2-a/S12", "B02/S3H", "MAPA/+/9w"]);
    let on_grids = (patterns(), Just(Topology::torus(401, 20).unwrap()));
    let far_away = (patterns(), any::<i128>(), any::<i64>()).prop_map(|(pattern, x, y)| {
        (
            pattern.translated(x >> 7, y.into()).unwrap(),
            Topology::default(),
        )
    });
    (
        prop_oneof![on_grids, far_away],
        rules,
        prop_oneof![Just(0), 0..1u128 << 120],
    )
        .prop_map(|((pattern, topology), rule, generation)| {
            Universe::new(pattern, rule.parse().unwrap(), topology)
                .unwrap()
                .with_generation(generation)
                .unwrap()
        })
}

fn at_origin(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or(pattern.clone(), |cells| {
        pattern.translated(-cells.x(), -cells.y()).unwrap()
    })
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn full_formats_keep_the_whole_universe(original in universes()) {
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&universe(&written(&original.clone().into(), format)), &original);
        }
    }

    #[test]
    fn the_life_formats_keep_the_position(original in universes()) {
        let [old, list] = [Format::Life105, Format::Life106].map(|format| written(&original.clone().into(), format));
        prop_assert!(old.lines().all(|line| line.len() <= 80));
        prop_assert_eq!(&universe(&old).with_generation(original.generation()).unwrap(), &original);
        prop_assert_eq!(&cells(&list), original.pattern());
    }

    #[test]
    fn an_apgcode_names_a_shape_however_it_is_turned(pattern in patterns()) {
        // Under this rule every pattern is a still life.
        let code = |pattern: &Pattern| {
            let still = Universe::new(pattern.clone(), "B/S012345678".parse().unwrap(), Topology::default());
            written(&still.unwrap().into(), Format::Apgcode)
        };
        let decoded = cells(&code(&pattern));
        prop_assert_eq!(decoded.population(), pattern.population());
        prop_assert_eq!(code(&decoded), code(&pattern));
    }

    #[test]
    fn plaintext_keeps_the_shape(original in universes()) {
        let text = written(&original.clone().into(), Format::Plaintext);
        prop_assert_eq!(at_origin(&universe(&text).true_pattern()), at_origin(&original.true_pattern()));
    }

    #[test]
    fn garbage_is_read_or_refused_without_a_panic(text in "[#!$xXy=, \r\nbo.O*0-9rulePR:T/é-]{0,40}") {
        if let Ok(document) = text.parse::<Document>() && let Ok(original) = document.universe() {
            prop_assert_eq!(universe(&written(&document, Format::Rle)), original);
        }
    }
}
