//! The characters that word processors put in place of those that were typed.

const DOUBLE_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 3] = ['‘', '’', '‚'];

/// What to call such a character, and what it stands for.
fn stand_in(letter: char) -> Option<(&'static str, &'static str)> {
    Some(match letter {
        _ if letter.is_ascii() => return None,
        _ if DOUBLE_QUOTES.contains(&letter) => ("a curly quote", "\""),
        _ if SINGLE_QUOTES.contains(&letter) => ("a curly quote", "'"),
        '‐' | '‑' | '‒' | '–' | '—' | '−' => ("a typesetter's dash", "-"),
        '…' => ("an ellipsis", ".."),
        '\u{85}' | '\u{2028}' | '\u{2029}' => ("a word processor's line break", "\n"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("an invisible mark", ""),
        _ if is_direction_mark(letter) => ("an invisible mark", ""),
        _ if letter.is_whitespace() => ("a no-break space", " "),
        _ => return None,
    })
}

/// As a plain text editor would have kept it. This is for numbers, dice, ranges and conditions:
/// a title keeps its dashes.
pub fn as_typed(text: &str) -> String {
    let mut typed = String::with_capacity(text.len());
    for letter in text.chars() {
        match stand_in(letter) {
            Some((_, plain)) => typed += plain,
            None => typed.push(letter),
        }
    }
    typed
}

fn is_direction_mark(letter: char) -> bool {
    matches!(
        letter,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    )
}

/// One that is pasted in with a name would reverse the figures that we print after it.
pub fn without_direction_marks(text: &str) -> String {
    text.replace(is_direction_mark, "")
}

/// What to call the first character that [`as_typed`] would change.
pub(super) fn oddity(text: &str) -> Option<&'static str> {
    text.chars().find_map(stand_in).map(|(name, _)| name)
}

/// What is inside a pair of curly quotes, which no shell takes off.
pub(super) fn in_curly_quotes(text: &str) -> Option<&str> {
    let inside = |quotes: &[char]| text.strip_prefix(quotes)?.strip_suffix(quotes);
    inside(&DOUBLE_QUOTES).or_else(|| inside(&SINGLE_QUOTES))
}

/// TOML with its punctuation as typed, and `True` as `true`. What is inside strings and comments
/// stays as it is.
pub(super) fn mend_toml(text: &str) -> String {
    let (mut mended, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(letter) = rest.chars().next() {
        let (written, after) = rest.split_at(letter.len_utf8());
        let typed = stand_in(letter).map_or(written, |(_, plain)| plain);
        let kept = match typed {
            "#" => rest.find('\n').unwrap_or(rest.len()),
            _ if rest.starts_with("\"\"\"") || rest.starts_with("'''") => {
                rest[3..].find(&rest[..3]).map_or(rest.len(), |end| end + 6)
            }
            "\"" | "'" => match closing(after, letter, typed == "'") {
                Some((end, close)) => {
                    mended.extend([typed, &after[..end], typed]);
                    rest = &after[end + close.len_utf8()..];
                    continue;
                }
                None => rest.find('\n').unwrap_or(rest.len()),
            },
            _ if letter.is_ascii_alphanumeric() => {
                let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
                let (word, after) =
                    rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
                let flag = ["true", "false"].into_iter().find(|own| own.eq_ignore_ascii_case(word));
                let is_key = after.trim_start_matches([' ', '\t']).starts_with(['=', '.', '-']);
                mended += flag.filter(|_| !is_key).unwrap_or(word);
                rest = after;
                continue;
            }
            _ => {
                mended += typed;
                rest = after;
                continue;
            }
        };
        mended += &rest[..kept];
        rest = &rest[kept..];
    }
    mended
}

/// The quote that ends a string on this line. An edit often curls only one of a pair.
fn closing(text: &str, opening: char, is_single: bool) -> Option<(usize, char)> {
    let (straight, curls): (char, &[char]) =
        if is_single { ('\'', &SINGLE_QUOTES) } else { ('"', &DOUBLE_QUOTES) };
    let (mut letters, mut curled) = (text.char_indices().peekable(), None);
    while let Some((at, letter)) = letters.next().filter(|&(_, letter)| letter != '\n') {
        let is_apostrophe = is_single && letters.peek().is_some_and(|n| n.1.is_alphanumeric());
        let is_curled = curls.contains(&letter) && !is_apostrophe;
        if letter == straight || is_curled && opening != straight {
            return Some((at, letter));
        } else if is_curled {
            curled = curled.or(Some((at, letter)));
        } else if letter == '\\' && !is_single {
            letters.next();
        }
    }
    curled
}

#[cfg(test)]
mod tests {
    use super::mend_toml;

    #[test]
    fn punctuation_is_mended_and_prose_is_not() {
        for (saved, typed) in [
            ("a\u{a0}=\u{a0}[“x”, „y“, ‘z’, –2]", "a = [\"x\", \"y\", 'z', -2]"),
            ("a = \"x”\nb = “y\"", "a = \"x\"\nb = \"y\""),
            ("a = ‘Queen’s – own’ # “so”", "a = 'Queen’s – own' # “so”"),
            ("a = \"the “best” \\\" –\"", "a = \"the “best” \\\" –\""),
            ("a = '''\n“x” –\n'''\nb = −1", "a = '''\n“x” –\n'''\nb = -1"),
            ("True = [True, FALSE, 'True'] # True", "True = [true, false, 'True'] # True"),
            ("a = “open\nb = “shut”", "a = “open\nb = \"shut\""),
        ] {
            assert_eq!(mend_toml(saved), typed);
        }
    }
}
