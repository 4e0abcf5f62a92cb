//! One side's officers, as a battle has left them.

use glam::Vec2;

use super::super::words::{CorpsOrder, Order};
use super::chain::Chain;

/// One side's officers.
#[derive(Clone, Debug)]
pub(crate) struct Headquarters {
    pub chief: Vec2,
    pub corps: Vec<CorpsPost>,
    pub leaders: Vec<Leader>,
    pub has_roads: bool,
}

/// Where a corps commander is, and his orders in force and on their way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CorpsPost {
    pub has_come: bool,
    pub at: Vec2,
    pub order: CorpsOrder,
    /// An order that he has yet to adopt, and the number that he needs.
    pub sent: Option<(CorpsOrder, i32)>,
}

/// A division's leader.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leader {
    pub has_come: bool,
    pub at: Vec2,
    pub order: Order,
    pub sent: Option<(Order, i32)>,
    /// Fixed when he adopts an order, and how far he has since gone along it.
    pub heading: Vec2,
    pub gone: f32,
    /// The stands that his division had lost at the last count.
    pub lost: i32,
    pub(super) need: Option<Need>,
}

impl Headquarters {
    pub(super) fn new(chain: &Chain, has_roads: bool) -> Self {
        let at = Vec2::ZERO;
        let corps = CorpsPost { has_come: false, at, order: CorpsOrder::Reserve, sent: None };
        let leader = Leader {
            has_come: false,
            at,
            order: Order::Stand,
            sent: None,
            heading: Vec2::Y,
            gone: 0.0,
            lost: 0,
            need: None,
        };
        Self {
            chief: at,
            corps: vec![corps; chain.corps.len()],
            leaders: vec![leader; chain.divisions.len()],
            has_roads,
        }
    }
}

/// What a division should be doing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    pub order: Order,
    /// The nearest enemy, and where the division should go if it is free to.
    pub enemy: Vec2,
    pub goal: Vec2,
    /// Its say in its corps' order.
    pub weight: u32,
}
