//! [`Lanes::advance`] in AVX2. It is all whole numbers, so the results are the same to the bit.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice};

use super::lanes::{LANES, Lanes};
use super::node::{Link, Node, WAYS};
use crate::dice::{SCRAMBLERS, TURN_STRIDE};

/// Each lane's low half times the factor's low half, and times its high half.
#[inline]
#[target_feature(enable = "avx2")]
fn by_halves(lanes: __m256i, factor: u64) -> [__m256i; 2] {
    let times = |half: u64| _mm256_mul_epu32(lanes, _mm256_set1_epi64x(half.cast_signed()));
    [times(factor), times(factor >> 32)]
}

/// A product of 64 bits, as a part that is in place and a part that belongs 32 bits higher.
#[inline]
#[target_feature(enable = "avx2")]
fn product(lanes: __m256i, factor: u64) -> [__m256i; 2] {
    let [low, cross] = by_halves(lanes, factor);
    [low, _mm256_add_epi64(cross, by_halves(_mm256_srli_epi64::<32>(lanes), factor)[0])]
}

#[inline]
#[target_feature(enable = "avx2")]
fn joined([low, high]: [__m256i; 2]) -> __m256i {
    _mm256_add_epi64(low, _mm256_slli_epi64::<32>(high))
}

/// [`draw`](crate::dice::draw), signed, in the low half of each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn draws(addresses: __m256i) -> __m256i {
    let once = _mm256_xor_si256(addresses, _mm256_srli_epi64::<33>(addresses));
    let once = joined(product(once, SCRAMBLERS[0]));
    let [low, high] = product(_mm256_xor_si256(once, _mm256_srli_epi64::<28>(once)), SCRAMBLERS[1]);
    let draws = _mm256_add_epi64(_mm256_srli_epi64::<32>(low), high);
    _mm256_xor_si256(draws, _mm256_set1_epi32(i32::MIN))
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn advance(lanes: &mut Lanes, nodes: &[Node], max_turns: u32) -> u64 {
    assert!(!nodes.is_empty());
    lanes.from = lanes.at;
    let Lanes { luck, counts, at, from } = lanes;
    let node = |link: Link| &nodes[usize::from(link) & (nodes.len() - 1)];
    let (mut addresses, mut stopped) = ([_mm256_setzero_si256(); LANES / 4], 0);
    let (luck, counts) = (luck.as_chunks::<4>().0, counts.as_chunks_mut::<4>().0);
    for (group, links) in from.as_chunks::<4>().0.iter().enumerate().rev() {
        let head = |lane: usize| cast(node(links[lane]).head);
        let [even, odd] = [_mm256_set_m128i(head(2), head(0)), _mm256_set_m128i(head(3), head(1))];
        let now = _mm256_add_epi64(cast(counts[group]), _mm256_unpackhi_epi64(even, odd));
        counts[group] = cast(now);
        let turn_luck = _mm256_add_epi64(cast(luck[group]), joined(by_halves(now, TURN_STRIDE)));
        addresses[group] = _mm256_add_epi64(turn_luck, _mm256_unpacklo_epi64(even, odd));
        let turns = _mm256_slli_epi64::<32>(now);
        let is_late = _mm256_cmpgt_epi32(turns, _mm256_set1_epi32(max_turns.cast_signed()));
        stopped = stopped << 4 | _mm256_movemask_pd(_mm256_castsi256_pd(is_late)) as u64;
    }
    // In short loops the processor overlaps more of the multiplying.
    addresses.iter_mut().for_each(|own| *own = draws(*own));
    let drawn: &[[i32; 2]] = cast_slice(&addresses);
    for ((at, &from), [drawn, _]) in at.iter_mut().zip(&*from).zip(drawn) {
        let node = node(from);
        let above = _mm256_cmpgt_epi32(_mm256_set1_epi32(*drawn), cast(node.tops));
        let way = _mm256_movemask_ps(_mm256_castsi256_ps(above)).count_ones();
        *at = node.links[way as usize % WAYS];
    }
    // A link that leaves the tree has its top bit set.
    for (half, links) in at.as_chunks::<32>().0.iter().enumerate() {
        let [first, second] = cast(*links);
        let signs = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(first, second));
        stopped |= u64::from(_mm256_movemask_epi8(signs).cast_unsigned()) << (32 * half);
    }
    stopped
}
