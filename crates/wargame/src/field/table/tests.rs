use glam::{Vec2, vec2};

use super::Table;
use crate::field::{
    Aspect, BattleRecord, Cover, Feature, Field, Footprint, Going, Piece, Rect, Terrain, heading,
};

const LINE: Footprint = Footprint {
    width: 1000.0,
    depth: 100.0,
    oblique: true,
    all_round: false,
    mounted: false,
    marching: false,
    about_face: 200.0,
};

/// Lines of ten inches, each given as x, y and facing. All but the last `blues` are red.
fn table(lines: &[(f32, f32, f64)], blues: usize, pieces: &[(Feature, [f32; 4])]) -> Table {
    let half = vec2(5000.0, 5000.0);
    let goings: [_; 10] = std::array::from_fn(|feature| match feature {
        _ if feature == Feature::Wood as usize => {
            Going { pace: 0.5, cover: Cover::Soft, sight: 200.0 }
        }
        _ if feature == Feature::Hill as usize => {
            Going { pace: 1.0, cover: Cover::Open, sight: 0.0 }
        }
        _ if feature == Feature::River as usize => {
            Going { pace: 0.0, cover: Cover::Open, sight: f32::INFINITY }
        }
        _ if feature == Feature::Works as usize => {
            Going { pace: 1.0, cover: Cover::Hard, sight: f32::INFINITY }
        }
        _ => Going { pace: 1.0, cover: Cover::Open, sight: f32::INFINITY },
    });
    let piece = |&(feature, [x, y, width, depth]): &(Feature, [f32; 4])| Piece {
        kind: feature as u8,
        feature,
        rect: Rect { centre: vec2(x, y) * 100.0, facing: Vec2::Y, half: vec2(width, depth) * 50.0 },
    };
    let (terrain, reds) = (
        Terrain::new(pieces.iter().map(piece).collect(), goings.into(), half),
        lines.len() - blues,
    );
    let mut table = Table::new(
        half,
        terrain,
        BattleRecord::new(vec![10; lines.len()], reds, [50; 2]),
        &vec![LINE; lines.len()],
        reds,
    );
    for (unit, &(x, y, degrees)) in lines.iter().enumerate() {
        assert!(table.put(unit, vec2(x, y) * 100.0, heading(degrees), Cover::Open));
    }
    table
}

fn inches(table: &Table, unit: usize) -> (f32, f32) {
    ((table.rect(unit).centre / 10.0).round() / 10.0).into()
}

#[test]
fn flanks_and_rears_are_judged_by_where_the_enemy_is_and_faces() {
    for (enemy, aspect) in [
        ((0., 8., 180.), Aspect::Front),
        ((14., 2., 180.), Aspect::Front),
        ((12., 0., 270.), Aspect::Flank),
        ((2., -8., 0.), Aspect::Rear),
    ] {
        assert_eq!(table(&[(0., 0., 0.), enemy], 1, &[]).aspect(0, 1), aspect, "{enemy:?}");
    }
}

#[test]
fn fire_needs_reach_and_arc_and_friends_mask_it() {
    let shot = |others: &[(f32, f32, f64)]| {
        table(&[&[(0., 0., 0.)], others].concat(), 1, &[])
            .target(0, 1200, 0.577)
            .map(|shot| (shot.range, shot.bearing))
    };
    assert_eq!(shot(&[(0., 13., 180.)]), Some((1200, 100)));
    assert_eq!(shot(&[(0., 13.1, 180.)]), None);
    assert_eq!(shot(&[(0., -5., 0.)]), None);
    assert_eq!(shot(&[(14., 5., 180.)]), None);
    assert!(shot(&[(9., 5., 180.)]).is_some_and(|(_, bearing)| (30..70).contains(&bearing)));
    assert_eq!(shot(&[(0., 5., 0.), (0., 10., 180.)]), None);
}

#[test]
fn woods_slow_cover_and_screen_and_hills_see_over_friends() {
    let lines = [(0., 0., 0.), (0., 20., 180.)];
    let mut wooded = table(&lines, 1, &[(Feature::Wood, [0., 7., 20., 6.])]);
    assert!(!wooded.sees(0, 1));
    // Four inches in the open, and two in the wood at half pace.
    wooded.close_on(0, 1, 800, 100);
    assert_eq!((inches(&wooded, 0), wooded.cover(0)), ((0.0, 6.0), Cover::Soft));
    wooded.close_on(0, 1, 400, 100);
    assert!(wooded.sees(0, 1));
    assert!(!table(&lines, 1, &[(Feature::Hill, [0., 10., 20., 6.])]).sees(0, 1));
    assert!(
        table(
            &[(0., 0., 0.), (0., 10., 0.), (0., 20., 180.)],
            1,
            &[(Feature::Hill, [0., 0., 20., 6.])]
        )
        .sees(0, 2)
    );
}

#[test]
fn terrain_acts_on_the_whole_footprint() {
    let lines = [(0., 0., 0.), (0., 45., 180.)];
    let in_a_wood = |x, width| table(&lines, 1, &[(Feature::Wood, [x, 0., width, 1e3])]);
    // With 4" of its 10" in a wood that halves a move, each inch costs 1.4.
    let mut one_wing = in_a_wood(6., 10.);
    one_wing.close_on(0, 1, 700, 100);
    assert_eq!((inches(&one_wing, 0), one_wing.cover(0)), ((0.0, 5.0), Cover::Open));
    assert_eq!(in_a_wood(4., 10.).cover(0), Cover::Soft);
    assert_eq!(in_a_wood(0., 2.).cover(0), Cover::Open);
}

#[test]
fn works_cover_only_the_way_that_they_face() {
    let lines = [(0., 0., 0.), (0., 9., 180.), (0., -9., 0.), (15., 0., 270.)];
    let table = table(&lines, 3, &[(Feature::Works, [0., 0., 12., 2.])]);
    assert_eq!(
        [1, 2, 3].map(|enemy| table.cover_from(0, enemy)),
        [Cover::Hard, Cover::Open, Cover::Open]
    );
}

#[test]
fn a_river_is_crossed_only_at_a_ford() {
    let (lines, river) = ([(0., -10., 0.), (0., 20., 180.)], (Feature::River, [0., 0., 110., 2.]));
    let advance = |pieces: &[(Feature, [f32; 4])]| {
        let mut table = table(&lines, 1, pieces);
        (0..20).for_each(|_| _ = table.close_on(0, 1, 800, 100));
        (inches(&table, 0).1, table.gap(0, 1))
    };
    assert!(advance(&[river]).0 <= -1.0);
    assert!(advance(&[river, (Feature::Ford, [25., 0., 6., 4.])]).1 < 150);
    assert!(!table(&[(0., -3., 0.), (0., 3., 180.)], 1, &[river]).can_charge(0, 1, 2000));
}

#[test]
fn units_pass_through_friends_only_to_clear_them_and_never_through_enemies() {
    let advance = |allowance| {
        let mut table = table(&[(0., 0., 0.), (0., 6., 0.), (0., 40., 180.)], 1, &[]);
        table.close_on(0, 2, allowance, 100);
        inches(&table, 0).1
    };
    // It queues 2" behind, unless it is half way through.
    assert_eq!([advance(340), advance(600), advance(800)], [3.0, 7.0, 8.0]);
    let mut table = table(&[(0., 0., 0.), (0., -5., 0.), (0., 5., 180.)], 2, &[]);
    table.retire(0, Some(2), 2000);
    assert_eq!(inches(&table, 0), (0.0, -4.0));
}

#[test]
fn a_friend_in_the_way_blocks_a_charge() {
    assert!(table(&[(0., 0., 0.), (0., 9., 180.)], 1, &[]).can_charge(0, 1, 800));
    assert!(!table(&[(0., 0., 0.), (0., 9.1, 180.)], 1, &[]).can_charge(0, 1, 800));
    assert!(!table(&[(0., 0., 0.), (9., 4., 0.), (0., 9., 180.)], 1, &[]).can_charge(0, 2, 2000));
}

/// The flank of a ten-inch line goes five inches for each radian.
#[test]
fn a_wheel_pays_for_the_path_of_the_flank_and_an_about_face_is_cheap() {
    let mut beside = table(&[(0., 0., 0.), (30., 0., 270.)], 1, &[]);
    beside.face(0, 1, 500);
    assert!((crate::field::bearing(beside.rect(0).facing) - 1f32.to_degrees()).abs() < 0.1);
    let mut behind = table(&[(0., 0., 0.), (0., -30., 0.)], 1, &[]);
    behind.face(0, 1, 200);
    assert!(behind.is_ahead(0, 1));
}

#[test]
fn an_army_breaks_when_its_routers_and_losses_reach_its_break_point() {
    let mut table = table(
        &[(-30., 0., 0.), (-15., 0., 0.), (0., 0., 0.), (15., 0., 0.), (0., 30., 180.)],
        1,
        &[],
    );
    table.remove(0);
    assert_eq!((table.beaten(), table.strain(1)), ([false; 2], 50));
    assert!(table.flee(1, None, 1000));
    assert_eq!(table.beaten(), [true, false]);
    table.rally(1);
    assert_eq!(table.beaten(), [false; 2]);
    assert!(!table.flee(2, None, 6000));
}
