//! Numbers in stored charts. JSON has none for NaN and the infinities, so they are kept as words.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) fn serialize<T: Storable, S: Serializer>(numbers: &T, to: S) -> Result<S::Ok, S::Error> {
    numbers.store().serialize(to)
}

pub(super) fn deserialize<'de, T: Storable, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::Stored::deserialize(from).map(T::load)
}

/// A number, or something made of numbers.
pub(super) trait Storable {
    type Stored: Serialize + DeserializeOwned;
    fn store(&self) -> Self::Stored;
    fn load(stored: Self::Stored) -> Self;
}

/// A number as JSON can hold it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum StoredNumber {
    Nan,
    Infinity,
    MinusInfinity,
    #[serde(untagged)]
    Finite(f64),
}

impl Storable for f64 {
    type Stored = StoredNumber;

    fn store(&self) -> StoredNumber {
        match *self {
            Self::INFINITY => StoredNumber::Infinity,
            Self::NEG_INFINITY => StoredNumber::MinusInfinity,
            value if value.is_nan() => StoredNumber::Nan,
            value => StoredNumber::Finite(value),
        }
    }

    fn load(stored: StoredNumber) -> Self {
        match stored {
            StoredNumber::Nan => Self::NAN,
            StoredNumber::Infinity => Self::INFINITY,
            StoredNumber::MinusInfinity => Self::NEG_INFINITY,
            StoredNumber::Finite(value) => value,
        }
    }
}

impl<T: Storable> Storable for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn store(&self) -> Self::Stored {
        self.iter().map(T::store).collect()
    }

    fn load(stored: Self::Stored) -> Self {
        stored.into_iter().map(T::load).collect()
    }
}

impl<T: Storable> Storable for Option<T> {
    type Stored = Option<T::Stored>;

    fn store(&self) -> Self::Stored {
        self.as_ref().map(T::store)
    }

    fn load(stored: Self::Stored) -> Self {
        stored.map(T::load)
    }
}

impl<A: Storable, B: Storable> Storable for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn store(&self) -> Self::Stored {
        (self.0.store(), self.1.store())
    }

    fn load((a, b): Self::Stored) -> Self {
        (A::load(a), B::load(b))
    }
}
