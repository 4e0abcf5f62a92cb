//! Numbers in stored charts. JSON has none for NaN and the infinities, so they are kept as words.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Point;

pub(super) fn serialize<T: Numbers, S: Serializer>(numbers: &T, to: S) -> Result<S::Ok, S::Error> {
    numbers.store().serialize(to)
}

pub(super) fn deserialize<'de, T: Numbers, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::Stored::deserialize(from).map(T::load)
}

/// A number, or something made of numbers.
pub(super) trait Numbers {
    type Stored: Serialize + DeserializeOwned;
    fn store(&self) -> Self::Stored;
    fn load(stored: Self::Stored) -> Self;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Number {
    Nan,
    Infinity,
    MinusInfinity,
    #[serde(untagged)]
    Finite(f64),
}

impl Numbers for f64 {
    type Stored = Number;

    fn store(&self) -> Number {
        match *self {
            Self::INFINITY => Number::Infinity,
            Self::NEG_INFINITY => Number::MinusInfinity,
            value if value.is_nan() => Number::Nan,
            value => Number::Finite(value),
        }
    }

    fn load(stored: Number) -> Self {
        match stored {
            Number::Nan => Self::NAN,
            Number::Infinity => Self::INFINITY,
            Number::MinusInfinity => Self::NEG_INFINITY,
            Number::Finite(value) => value,
        }
    }
}

impl Numbers for Point {
    type Stored = Self;

    fn store(&self) -> Self {
        *self
    }

    fn load(stored: Self) -> Self {
        stored
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn store(&self) -> Self::Stored {
        self.iter().map(T::store).collect()
    }

    fn load(stored: Self::Stored) -> Self {
        stored.into_iter().map(T::load).collect()
    }
}

impl<T: Numbers> Numbers for Option<T> {
    type Stored = Option<T::Stored>;

    fn store(&self) -> Self::Stored {
        self.as_ref().map(T::store)
    }

    fn load(stored: Self::Stored) -> Self {
        stored.map(T::load)
    }
}

impl<A: Numbers, B: Numbers> Numbers for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn store(&self) -> Self::Stored {
        (self.0.store(), self.1.store())
    }

    fn load((a, b): Self::Stored) -> Self {
        (A::load(a), B::load(b))
    }
}
