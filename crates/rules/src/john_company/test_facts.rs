//! What a Reaction test allows for, besides the unit itself.

use wargame::rulebook::facts;

// The first five are also flags of the unit.
facts! {
    SCENE {
        UNDER_FIRE = "under-fire",
        UNDER_GUNS = "under-guns",
        UNDER_ROCKETS = "under-rockets",
        LOST_CONFRONTATION = "lost-confrontation",
        CHANGED_ORDER = "changed-order",
        ENEMY_NEAR = "enemy-near",
        ENEMY_ON_FLANK =  "enemy-on-flank",
        ENEMY_IN_REAR = "enemy-in-rear",
        FRIENDS_ROUTING = "friends-routing",
        SUPPORTED = "supported",
        WITHOUT_ORDERS = "without-orders",
        ZEAL = "zeal",
        RUMOUR = "rumour",
    }
}
