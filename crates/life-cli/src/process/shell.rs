//! Quoting the words of a command that the user can copy into a shell.

/// `word` as this system's shell must be given it.
pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        quote_for_windows(word)
    } else {
        shell_words::quote(word).into_owned()
    }
}

/// Double quotes serve both PowerShell and the Command Prompt.
fn quote_for_windows(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || r"\/:._-+".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    // PowerShell acts on these even there, and would name another file. So such a word gets
    // PowerShell's own single quotes.
    if word.contains(['$', '`', '"']) {
        return format!("'{}'", word.replace('\'', "''"));
    }
    // Backslashes before the closing quote would escape it, unless they are doubled.
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{word}{last_backslashes}\"")
}

#[cfg(test)]
mod tests {
    use super::quote_for_windows;

    #[test]
    fn words_are_quoted_as_the_shells_of_windows_need() {
        for (word, quoted) in [
            (r"C:\runs\out.gen-5.rle", r"C:\runs\out.gen-5.rle"),
            ("B36/S23", "B36/S23"),
            (r"My Runs\Zoë's gun.mc", r#""My Runs\Zoë's gun.mc""#),
            ("f{gen}.rle", r#""f{gen}.rle""#),
            ("R5,C0,M1", r#""R5,C0,M1""#),
            ("a&b[1].rle", r#""a&b[1].rle""#),
            (r"my rules\", r#""my rules\\""#),
            ("it's $5.rle", "'it''s $5.rle'"),
            ("", r#""""#),
        ] {
            assert_eq!(quote_for_windows(word), quoted);
        }
    }
}
