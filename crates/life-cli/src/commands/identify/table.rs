//! Verdicts as CSV. The columns are made from the keys of the JSON, so the two always agree.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

/// A dot leads into an object, and is an underscore in the header.
const KEYS: &str = "source kind proved period dx dy speed apgcode name lifespan final_population \
    census growth.cells growth.generations emitter.kind emitter.period emitter.dx emitter.dy \
    emitter.speed emitter.emits observed_generations reason omitted digest error";
const DETAILS: &str = "heat min_population max_population bounds.x bounds.y bounds.width \
    bounds.height mod symmetry min_rule max_rule min_life_like_rule max_life_like_rule rotor stator \
    volatility";

/// Its values stay text, since its integers may be too large for any type.
type Object<'a> = BTreeMap<&'a str, &'a RawValue>;

pub fn header(has_details: bool, has_objects: bool) -> String {
    line(keys(has_details, has_objects).map(|key| key.replace('.', "_")))
}

pub fn row(json: &str, has_details: bool, has_objects: bool) -> String {
    let verdict = object_in(json);
    let field = |path: &str| {
        let value = match path.split_once('.') {
            Some((outer, inner)) => *object_in(verdict.get(outer)?.get()).get(inner)?,
            None => *verdict.get(path)?,
        };
        Some(text_of(value.get()))
    };
    line(keys(has_details, has_objects).map(|key| field(key).unwrap_or_default()))
}

fn keys(has_details: bool, has_objects: bool) -> impl Iterator<Item = &'static str> {
    let details = has_details.then_some(DETAILS);
    let objects = has_objects.then_some("objects");
    let groups = [Some(KEYS), details, objects].into_iter().flatten();
    groups.flat_map(str::split_whitespace)
}

fn object_in(json: &str) -> Object<'_> {
    serde_json::from_str(json).expect("it is an object with plain keys")
}

fn text_of(json: &str) -> String {
    let words: Vec<String> = match json.as_bytes()[0] {
        b'"' => return as_text(serde_json::from_str(json).expect("it is a string")),
        b'{' => {
            let census = object_in(json).into_iter();
            census
                .map(|(code, count)| format!("{code}:{count}"))
                .collect()
        }
        b'[' => {
            let objects: Vec<Object> = serde_json::from_str(json).expect("it lists objects");
            let placed = |one: &Object| {
                format!(
                    "{}@{},{}",
                    text_of(one["apgcode"].get()),
                    one["x"],
                    one["y"]
                )
            };
            objects.iter().map(placed).collect()
        }
        _ => return json.into(),
    };
    words.join(" ")
}

/// A spreadsheet would run a field that starts as a formula does, and a terminal would obey a control
/// character. A lone `-` is standard input.
fn as_text(text: String) -> String {
    let text = text
        .replace('\n', " ")
        .replace(char::is_control, "\u{fffd}");
    if text.starts_with(['=', '+', '-', '@']) && text != "-" {
        format!("'{text}")
    } else {
        text
    }
}

fn line(fields: impl Iterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("memory takes any write");
    let bytes = writer.into_inner().expect("memory takes any write");
    String::from_utf8(bytes).expect("the fields are text")
}
