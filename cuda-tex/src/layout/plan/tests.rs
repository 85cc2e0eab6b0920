//! Holds plans to the list of bytes that they move, over every small layout.

use super::*;

const ELEMENT_BYTES: usize = 2;

/// Every extent or place whose numbers are all in `sides`.
fn triples(sides: std::ops::Range<usize>) -> impl Iterator<Item = Extent> + Clone {
    let (first, count) = (sides.start, sides.len());
    (0..count.pow(3))
        .map(move |index| [1, count, count * count].map(|by| first + index / by % count))
}

/// Layouts of `extent` with and without gaps after each row and each slice.
fn layouts(space: Space, address: u64, extent: Extent) -> [Layout; 6] {
    [(0, 0), (0, 1), (1, 0), (1, 2), (7, 0), (7, 1)].map(|(gap_bytes, gap_rows)| {
        let pitch_bytes = extent[0] * ELEMENT_BYTES + gap_bytes;
        let memory = Layout::of_bytes(space, address, 1 << 20);
        memory.repitch(ELEMENT_BYTES, extent, pitch_bytes, extent[1] + gap_rows).unwrap()
    })
}

/// The address of each byte, in order.
fn bytes(layout: &Layout) -> Vec<u64> {
    let ([width, height, depth], at, mut all) =
        (layout.extent(), layout.linear().unwrap(), Vec::new());
    for z in 0..depth {
        for y in 0..height {
            let start = at.address + (z * at.slice_bytes + y * at.pitch_bytes) as u64;
            all.extend(start..start + (width * ELEMENT_BYTES) as u64);
        }
    }
    all
}

fn pairs(sources: [Layout; 6], targets: [Layout; 6]) -> impl Iterator<Item = (Layout, Layout)> {
    let all = sources.into_iter().flat_map(move |from| targets.map(|to| (from, to)));
    all.step_by(if cfg!(miri) { 36 } else { 1 })
}

#[test]
fn a_plan_and_its_pieces_move_the_same_bytes_as_the_layouts() {
    for extent in triples(1..4) {
        for (from, to) in pairs(layouts(Space::Host, 3, extent), layouts(Space::Device, 5, extent))
        {
            let expected = (bytes(&from), bytes(&to));
            let plan = Plan::new(&from, &to).unwrap().unwrap();
            assert_eq!(plan.to.bytes(), expected.0.len());
            for most_bytes in [0, 4, 7, 13, 30, usize::MAX] {
                let mut moved = (Vec::new(), Vec::new());
                let tiling = Tiling::new(&plan.to, most_bytes);
                for piece in (0..tiling.count()).map(|index| plan.piece(&tiling, index)) {
                    assert!((1..=most_bytes.max(ELEMENT_BYTES)).contains(&piece.to.bytes()));
                    moved.0.extend(bytes(&piece.from));
                    moved.1.extend(bytes(&piece.to));
                }
                assert_eq!(moved, expected, "{plan:?} in pieces of {most_bytes}");
            }
        }
    }
}

#[test]
fn plans_have_the_fewest_axes_and_pieces_are_the_largest_boxes() {
    let plan = |extent, gaps: usize| {
        let [from, to] = [Space::Host, Space::Device].map(|space| layouts(space, 0, extent));
        Plan::new(&from[0], &to[gaps]).unwrap().unwrap()
    };
    assert_eq!(plan([5, 3, 4], 0).to.extent(), [60, 1, 1]);
    assert_eq!(plan([5, 3, 4], 1).to.extent(), [15, 4, 1]);
    assert_eq!(plan([5, 3, 4], 2).to.extent(), [5, 12, 1]);
    assert_eq!(plan([5, 1, 4], 3).to.extent(), [5, 4, 1]);
    assert_eq!(plan([5, 1, 1], 3).to.extent(), [5, 1, 1]);
    let volume = plan([5, 3, 4], 3);
    assert_eq!((volume.to.extent(), volume.to.rows()), ([5, 3, 4], 12));
    for (most_bytes, first, count) in [(8, [4, 1, 1], 24), (29, [5, 2, 1], 8), (90, [5, 3, 3], 2)] {
        let tiling = Tiling::new(&volume.to, most_bytes);
        assert_eq!((tiling.tile(0).1, tiling.count()), (first, count));
    }
}

#[test]
fn linear_memory_overlaps_exactly_when_it_shares_a_byte() {
    for extent in triples(1..if cfg!(miri) { 2 } else { 4 }) {
        for address in (60..140).step_by(3).chain(92..109) {
            let ends = [100, address].map(|address| layouts(Space::Device, address, extent));
            for (from, to) in pairs(ends[0], ends[1]) {
                let read = bytes(&from);
                let shared = bytes(&to).iter().any(|byte| read.binary_search(byte).is_ok());
                let refused = matches!(Plan::new(&from, &to), Err(Error::Overlap { .. }));
                assert_eq!(refused, shared, "{from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn equal_addresses_overlap_only_in_one_space_that_is_not_borrowed() {
    let at = |space| layouts(space, 0, [2, 2, 2])[0];
    assert!(Plan::new(&at(Space::Pinned), &at(Space::Pinned)).is_err());
    assert!(Plan::new(&at(Space::Pinned), &at(Space::Device)).is_ok());
    assert!(Plan::new(&at(Space::Host), &at(Space::Host)).is_ok());
}

#[test]
fn boxes_of_an_array_overlap_exactly_when_they_share_a_texel() {
    let tile = |id, origin| {
        Layout::of_array(id, ELEMENT_BYTES, [9; 3], false)
            .region(Side::Source, origin, [2, 1, 2])
            .unwrap()
    };
    for origin @ [x, y, z] in triples(0..5) {
        let shared = (1..4).contains(&x) && y == 2 && (1..4).contains(&z);
        assert_eq!(Plan::new(&tile(1, [2; 3]), &tile(1, origin)).is_err(), shared);
        assert!(Plan::new(&tile(1, [2; 3]), &tile(2, origin)).is_ok());
    }
}

#[test]
fn extents_must_be_equal_and_may_be_empty() {
    let at = |extent| layouts(Space::Device, 0, extent)[0];
    let unequal = Plan::new(&at([3, 4, 1]), &at([4, 3, 1]));
    assert!(matches!(unequal, Err(Error::Extents { from: [3, 4, 1], to: [4, 3, 1] })));
    assert_eq!(Plan::new(&at([3, 0, 1]), &at([3, 0, 1])).unwrap(), None);
}
