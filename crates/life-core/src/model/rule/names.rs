//! Rules that have names.

use super::Rule;

/// The first name of a rule is its usual one.
const NAMES: &[(&str, &str)] = &[
    ("Conway's Life", "B3/S23"),
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Bacteria", "B34/S456"),
    ("Blinkers", "B345/S2"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Corrosion of Conformity", "B3/S124"),
    ("Day and Night", "B3678/S34678"),
    ("Day & Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("DotLife", "B3/S023"),
    ("DrighLife", "B367/S23"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Electrified Maze", "B45/S12345"),
    ("Life without Death", "B3/S012345678"),
    ("Flakes", "B3/S012345678"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gems", "B3457/S4568"),
    ("Gems Minor", "B34578/S456"),
    ("Geology", "B3578/S24678"),
    ("Gnarl", "B1/S1"),
    ("Grounded Life", "B35/S23"),
    ("HighFlock", "B36/S12"),
    ("HighLife", "B36/S23"),
    ("Holstein", "B35678/S4678"),
    ("HoneyLife", "B38/S238"),
    ("H-trees", "B1/S012345678"),
    ("Iceballs", "B25678/S5678"),
    ("Invertamaze", "B028/S0124"),
    ("Just Friends", "B2-a/S12"),
    ("LeapLife", "B2n3/S23-q"),
    ("Live Free or Die", "B2/S0"),
    ("LongLife", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("LowLife", "B3/S13"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Mazectric with Mice", "B37/S1234"),
    ("Maze with Mice", "B37/S12345"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Serviettes", "B234/S"),
    ("Persian Rug", "B234/S"),
    ("Plow World", "B378/S012345678"),
    ("Pseudo Life", "B357/S238"),
    ("Replicator", "B1357/S1357"),
    ("Seeds", "B2/S"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("SnowLife", "B3/S1237"),
    ("Stains", "B3678/S235678"),
    ("Star Trek", "B3/S0248"),
    ("tlife", "B3/S2-i34q"),
    ("Vote", "B5678/S45678"),
    ("Vote 4/5", "B4678/S35678"),
    ("Walled Cities", "B45678/S2345"),
    // Generations.
    ("Banners", "2367/3457/5"),
    ("Bloomerang", "234/34678/24"),
    ("Bombers", "345/24/25"),
    ("Brian's Brain", "/2/3"),
    ("Burst", "0235678/3468/9"),
    ("Caterpillars", "124567/378/4"),
    ("Cooties", "23/2/8"),
    ("Ebb and Flow", "012478/36/18"),
    ("Faders", "2/2/25"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Lines", "012345/458/3"),
    ("Meteor Guns", "01245678/3/8"),
    ("Nova", "45678/2478/25"),
    ("Prairie on Fire", "345/34/6"),
    ("Spirals", "2/234/5"),
    ("Star Wars", "345/2/4"),
    ("Sticks", "3456/2/6"),
    ("Swirl", "23/34/8"),
    ("Transers", "345/26/5"),
    ("Worms", "3467/25/6"),
    ("Xtasy", "1456/2356/16"),
    // Larger than Life.
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majorly", "R7,C0,M1,S113..225,B113..225,NM"),
    ("Modern Art", "R10,C255,M1,S2..3,B3..3,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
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
    let has_key = |name: &str| {
        let letters = name.bytes().filter(u8::is_ascii_alphanumeric);
        letters
            .map(|letter| letter.to_ascii_lowercase())
            .eq(key.bytes())
    };
    let entry = NAMES.iter().find(|(name, _)| has_key(name));
    entry.map(|&(_, spelling)| spelling)
}

impl Rule {
    /// The name that it is known by, such as `HighLife`, if that is not how it is written.
    pub fn common_name(&self) -> Option<&'static str> {
        let written = self.to_string();
        let entry = NAMES.iter().find(|(_, spelling)| *spelling == written);
        entry.map(|&(name, _)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_reads_as_a_rule_that_is_written_as_listed() {
        for (name, spelling) in NAMES {
            assert_eq!(name.parse::<Rule>().unwrap().to_string(), *spelling);
        }
    }
}
