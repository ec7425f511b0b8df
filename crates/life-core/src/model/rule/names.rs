//! Rules that have names.

/// Names are in lower case, with only their letters and digits.
const NAMES: &[(&str, &str)] = &[
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("anneal", "B4678/S35678"),
    ("antilife", "B0123478/S01234678"),
    ("assimilation", "B345/S4567"),
    ("bacteria", "B34/S456"),
    ("blinkers", "B345/S2"),
    ("coagulations", "B378/S235678"),
    ("coral", "B3/S45678"),
    ("corrosionofconformity", "B3/S124"),
    ("dayandnight", "B3678/S34678"),
    ("daynight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("dotlife", "B3/S023"),
    ("drighlife", "B367/S23"),
    ("drylife", "B37/S23"),
    ("eightlife", "B3/S238"),
    ("electrifiedmaze", "B45/S12345"),
    ("flakes", "B3/S012345678"),
    ("flock", "B3/S12"),
    ("fredkin", "B1357/S02468"),
    ("gems", "B3457/S4568"),
    ("gemsminor", "B34578/S456"),
    ("geology", "B3578/S24678"),
    ("gnarl", "B1/S1"),
    ("groundedlife", "B35/S23"),
    ("highflock", "B36/S12"),
    ("highlife", "B36/S23"),
    ("holstein", "B35678/S4678"),
    ("honeylife", "B38/S238"),
    ("htrees", "B1/S012345678"),
    ("iceballs", "B25678/S5678"),
    ("invertamaze", "B028/S0124"),
    ("justfriends", "B2-a/S12"),
    ("leaplife", "B2n3/S23-q"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("lowdeath", "B368/S238"),
    ("lowlife", "B3/S13"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("mazectricwithmice", "B37/S1234"),
    ("mazewithmice", "B37/S12345"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
    ("persianrug", "B234/S"),
    ("plowworld", "B378/S012345678"),
    ("pseudolife", "B357/S238"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("serviettes", "B234/S"),
    ("snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("snowlife", "B3/S1237"),
    ("stains", "B3678/S235678"),
    ("startrek", "B3/S0248"),
    ("tlife", "B3/S2-i34q"),
    ("vote", "B5678/S45678"),
    ("vote45", "B4678/S35678"),
    ("walledcities", "B45678/S2345"),
    // Generations.
    ("banners", "2367/3457/5"),
    ("bloomerang", "234/34678/24"),
    ("bombers", "345/24/25"),
    ("briansbrain", "/2/3"),
    ("burst", "0235678/3468/9"),
    ("caterpillars", "124567/378/4"),
    ("cooties", "23/2/8"),
    ("ebbandflow", "012478/36/18"),
    ("faders", "2/2/25"),
    ("fireworks", "2/13/21"),
    ("frogs", "12/34/3"),
    ("lava", "12345/45678/8"),
    ("lines", "012345/458/3"),
    ("meteorguns", "01245678/3/8"),
    ("nova", "45678/2478/25"),
    ("prairieonfire", "345/34/6"),
    ("spirals", "2/234/5"),
    ("starwars", "345/2/4"),
    ("sticks", "3456/2/6"),
    ("swirl", "23/34/8"),
    ("transers", "345/26/5"),
    ("worms", "3467/25/6"),
    ("xtasy", "1456/2356/16"),
    // Larger than Life.
    ("bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("boscosrule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("majorly", "R7,C0,M1,S113..225,B113..225,NM"),
    ("modernart", "R10,C255,M1,S2..3,B3..3,NM"),
    ("waffle", "R7,C0,M1,S100..200,B75..170,NM"),
];

/// What may stand between the words of a name, besides spaces.
const JOINERS: [char; 6] = ['-', '_', '\'', '’', '&', '/'];

/// A name, without what does not matter in it. Other punctuation makes another name: `Conway++` is
/// not `Conway`.
pub(super) fn key(text: &str) -> Option<String> {
    let words = text.split(JOINERS);
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
    let is_name = words.clone().all(is_word);
    is_name.then(|| words.collect::<String>().to_ascii_lowercase())
}

/// What to say of a name that is in use for two rules.
pub(super) fn choice_for(key: &str) -> Option<&'static str> {
    match key {
        "bugs" => {
            Some("the name of two rules; write either B3567/S15678 or R5,C0,M1,S34..58,B34..45,NM")
        }
        "majority" => {
            Some("the name of two rules; write either B45678/S5678 or R4,C0,M1,S41..81,B41..81,NM")
        }
        _ => None,
    }
}

pub(super) fn spelling_of(key: &str) -> Option<&'static str> {
    let entry = NAMES.iter().find(|&&(name, _)| name == key);
    entry.map(|&(_, spelling)| spelling)
}
