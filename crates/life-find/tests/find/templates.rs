use std::collections::BTreeSet;

use life_core::Rule;
use life_find::{Error, Problem, Template};
use proptest::prelude::*;

use crate::plain::{self, Cells, Table};
use crate::{all_of, seeded};

const BLINKER: &str = "* * *\n* * *\n* * *\n\n0 0 0\n1 a 1\n0 -a 0'\n";

fn parsed(text: &str) -> Template {
    Template::parse(text.as_bytes()).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn what_fits_is_what_brute_force_finds(table in Table::any()) {
        let template = parsed("a * *\n* * b\n* * *\n\n* * *\n-a * *\n* b 1'");
        let fits = |cells: &Cells| {
            let next = table.next(cells, 0);
            next.iter().all(|(x, y)| (0..3).contains(x) && (0..3).contains(y))
                && cells.contains(&(0, 0)) != next.contains(&(0, 1))
                && cells.contains(&(2, 1)) == next.contains(&(1, 2))
        };
        let expected = BTreeSet::from_iter(plain::all_in_box((0, 0), [3, 3]).filter(fits));
        let found = all_of(Problem::template(table.rule(), template));
        prop_assert_eq!(BTreeSet::from_iter(found.iter().map(plain::cells_of)), expected);
    }
}

#[test]
fn a_template_that_contradicts_itself_has_no_result() {
    assert!(all_of(Problem::template(Rule::default(), parsed("1\n\n1"))).is_empty());
}

#[test]
fn templates_are_read_as_people_save_them() {
    let variants = [
        BLINKER.replace('\n', "\r\n"),
        BLINKER.replace('\n', "\r\r\n"),
        BLINKER.replace('\n', "\r"),
        BLINKER.replace(' ', "\t"),
        BLINKER.replace(' ', ",").replace("\n\n", "\n,,\n"),
        BLINKER.replace('\n', "  \n  "),
        BLINKER.replace('\'', "’"),
        BLINKER.replace("\n\n", "\n# Generation 1\n"),
        BLINKER.replace("1 a 1", "# The middle row\n1 --a 1 # is alive"),
        format!("\u{feff}# A title\n\n\n{BLINKER}\n\n"),
    ];
    for text in variants {
        assert_eq!(parsed(&text), parsed(BLINKER), "{text:?}");
    }
    let units = "\u{feff}".encode_utf16().chain(BLINKER.encode_utf16());
    let wide = Vec::from_iter(units.flat_map(u16::to_le_bytes));
    assert_eq!(Template::parse(&wide).unwrap(), parsed(BLINKER));
}

#[test]
fn a_fault_has_its_line_and_column() {
    for (text, place, words) in [
        ("# nothing\n", (1, 1), "no cells"),
        ("0 1\n0 . \n", (2, 3), "not \".\""),
        ("0 1\n0 1 1\n", (2, 5), "3 in this row"),
        ("0 1 1\n0 1\n", (2, 3), "2 in this row"),
        ("0\n0\n\n1\n", (4, 1), "1 in this generation"),
        ("010\n111\n", (1, 1), "between the cells"),
        ("é - 1\n", (1, 3), "not \"-\""),
    ] {
        let Err(Error::InvalidTemplate {
            line,
            column,
            cause,
            ..
        }) = Template::parse(text.as_bytes())
        else {
            panic!("{text:?} was read");
        };
        assert_eq!((line, column), place, "{text:?}");
        assert!(cause.contains(words), "{cause}");
    }
}
