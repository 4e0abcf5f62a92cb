//! What the kinds of dice need to know of a throw.

/// Values in rising order, each with its chance and its stretch of the 32-bit draws.
pub trait ThrowValues {
    fn count(&self) -> usize;
    fn value(&self, index: usize) -> i32;
    fn chance(&self, index: usize) -> f64;
    /// The highest draw that gives this value or a lower one.
    fn top(&self, index: usize) -> u32;
    /// The first value whose `top` is at least `draw`.
    fn find(&self, draw: u32) -> i32;
}

/// Neighbouring values that read alike.
pub struct ValueRun {
    /// The lowest of them.
    pub value: i32,
    pub chance: f64,
    pub top: u32,
}

/// Calls `each` for every run of `shape`, in order.
#[inline]
pub fn runs<T: PartialEq>(
    shape: &impl ThrowValues,
    read: impl Fn(i32) -> T,
    mut each: impl FnMut(ValueRun),
) {
    let mut run = ValueRun { value: shape.value(0), chance: shape.chance(0), top: shape.top(0) };
    let mut reading = read(run.value);
    for index in 1..shape.count() {
        let (value, chance, top) = (shape.value(index), shape.chance(index), shape.top(index));
        let next = read(value);
        if next == reading {
            run.chance += chance;
            run.top = top;
        } else {
            each(std::mem::replace(&mut run, ValueRun { value, chance, top }));
            reading = next;
        }
    }
    each(run);
}

/// 0 up to but not including this number, each as likely.
pub struct Uniform(pub u32);

impl ThrowValues for Uniform {
    fn count(&self) -> usize {
        self.0 as usize
    }

    fn value(&self, index: usize) -> i32 {
        index as i32
    }

    fn chance(&self, _: usize) -> f64 {
        1.0 / f64::from(self.0)
    }

    fn top(&self, index: usize) -> u32 {
        (((index as u64 + 1) << 32).div_ceil(u64::from(self.0)) - 1) as u32
    }

    #[inline(always)]
    fn find(&self, draw: u32) -> i32 {
        ((u64::from(draw) * u64::from(self.0)) >> 32) as i32
    }
}

/// 1 with this many chances in a hundred (1 to 99), and otherwise 0.
pub struct Percent(pub u32);

impl ThrowValues for Percent {
    fn count(&self) -> usize {
        2
    }

    fn value(&self, index: usize) -> i32 {
        index as i32
    }

    fn chance(&self, index: usize) -> f64 {
        f64::from(if index == 0 { 100 - self.0 } else { self.0 }) / 100.0
    }

    fn top(&self, index: usize) -> u32 {
        if index == 0 { Uniform(100).top(99 - self.0 as usize) } else { u32::MAX }
    }

    #[inline(always)]
    fn find(&self, draw: u32) -> i32 {
        i32::from(Uniform(100).find(draw) >= 100 - self.0 as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dist;

    fn find_agrees_with_the_tops(shape: &impl ThrowValues) {
        let mut below = 0.0;
        for index in 0..shape.count() {
            let top = shape.top(index);
            below += shape.chance(index);
            assert!((f64::from(top) / 2f64.powi(32) - below).abs() < 1e-9);
            assert_eq!(shape.find(top), shape.value(index));
            match top.checked_add(1) {
                Some(next) => assert_eq!(shape.find(next), shape.value(index + 1)),
                None => assert_eq!(index, shape.count() - 1),
            }
        }
    }

    #[test]
    fn every_shape_splits_the_draws_where_it_says() {
        (1..50).for_each(|count| find_agrees_with_the_tops(&Uniform(count)));
        (1..100).for_each(|percent| find_agrees_with_the_tops(&Percent(percent)));
        find_agrees_with_the_tops(&Dist::die(1000));
        find_agrees_with_the_tops(&Dist::die(6).repeated(4));
    }
}
