//! Choices that users name with a word, and the spelling of names.

/// An enum whose values have names in files.
pub trait Word: Copy + 'static {
    /// What a message calls one of these.
    const KIND: &'static str;
    const ALL: &'static [Self];
    /// The names, in the order of `ALL`.
    const WORDS: &'static [&'static str];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.word() == word)
    }
}

/// Declares a [`Word`] enum: `words! { Aspect, "aspect" { Front = "front", … } }`.
#[macro_export]
macro_rules! declare_words {
    ($(#[$doc:meta])* $name:ident, $kind:literal {
        $($(#[$about:meta])* $variant:ident = $word:literal),+ $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $($(#[$about])* $variant),+
        }

        impl $crate::input::Word for $name {
            const KIND: &'static str = $kind;
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static str] = &[$($word),+];

            fn word(self) -> &'static str {
                <Self as $crate::input::Word>::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::input::Word::word(*self))
            }
        }
    };
}

/// A name as paths spell it: "First Brigade" is `first-brigade`.
pub fn slug(name: &str) -> String {
    let lower = name.to_lowercase().replace(['\'', '’'], "");
    let parts = lower.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("-")
}

/// An id as a reader would write it: `sepoy-infantry` is "Sepoy infantry".
pub fn title_case(id: &str) -> String {
    let spaced = id.replace(['-', '_'], " ");
    let mut letters = spaced.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// "1 stand", "12,000 trials".
pub fn plural(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_spelt_for_paths_and_for_readers() {
        assert_eq!(slug(" Queen's  2nd_Brigade "), "queens-2nd-brigade");
        assert_eq!(title_case("sepoy-infantry"), "Sepoy infantry");
        assert_eq!(plural(1u8, "stand"), "1 stand");
        assert_eq!(plural(100u8, "trial"), "100 trials");
        assert_eq!(plural(1_234_567u32, "trial"), "1,234,567 trials");
    }
}
