//! Holds every small strided layout to the list of its bytes.

use std::collections::BTreeSet;

use super::*;
use crate::layout::{Loop, Loops, Plan, Side, Tiling};

const START: u64 = 1000;

fn memory(bytes: usize) -> Layout {
    Layout::of_bytes(Space::Host, START, bytes)
}

fn positions([width, height, depth]: Extent) -> impl Iterator<Item = Extent> {
    (0..width * height * depth)
        .map(move |at| [at % width, at / width % height, at / width / height])
}

/// The address of each stored byte of the element at `position`.
fn element(layout: &Layout, position: Extent) -> Vec<u64> {
    let at = layout.strided().unwrap();
    let Channels { count, bytes, stride_bytes } = at.channels;
    let first = (0..3).map(|axis| position[axis] as i64 * at.strides_bytes[axis] as i64);
    let first = at.address as i64 + first.sum::<i64>();
    let starts = (0..count as i64).map(|channel| (first + channel * stride_bytes as i64) as u64);
    starts.flat_map(|start| start..start + bytes as u64).collect()
}

fn bytes(layout: &Layout) -> Vec<u64> {
    positions(layout.extent()).flat_map(|position| element(layout, position)).collect()
}

/// Extents, strides and channels that are packed, padded, backwards, broadcast and interleaved.
fn terms() -> impl Iterator<Item = (Extent, [isize; 3], Channels)> {
    const STRIDES: [isize; 9] = [2, 4, 6, 12, 0, -2, -4, 5, 25];
    let channels = [(1, 0), (2, 2), (2, -2), (2, 36), (2, 1)];
    let all = [[3, 2, 2], [2, 1, 3], [1, 3, 1], [1; 3]].into_iter().flat_map(move |extent| {
        positions([STRIDES.len(); 3]).flat_map(move |picks| {
            let strides = picks.map(|pick| STRIDES[pick]);
            channels.map(|(count, stride_bytes)| {
                (extent, strides, Channels { count, bytes: 2, stride_bytes })
            })
        })
    });
    all.step_by(if cfg!(miri) { 997 } else { 1 })
}

fn layouts() -> impl Iterator<Item = Layout> {
    terms()
        .map(|(extent, strides, channels)| memory(999).restride(extent, strides, channels).unwrap())
}

#[test]
fn a_layout_takes_exactly_the_bytes_from_its_lowest_to_its_highest() {
    for (extent, strides_bytes, channels) in terms() {
        let layout = memory(999).restride(extent, strides_bytes, channels).unwrap();
        let all = bytes(&layout);
        let given = Strided { strides_bytes, channels, ..layout.strided().unwrap() };
        assert_eq!(all, bytes(&Layout { location: Location::Strided(given), ..layout }));
        assert_eq!(all.iter().min(), Some(&START));
        let needed = (all.iter().max().unwrap() + 1 - START) as usize;
        assert!(memory(needed).restride(extent, strides_bytes, channels).is_ok());
        let short = memory(needed - 1).restride(extent, strides_bytes, channels);
        assert!(
            matches!(short, Err(Error::TooShort { needed_bytes, .. }) if needed_bytes == needed)
        );
    }
}

#[test]
fn absurd_strides_are_refused_unless_they_never_step() {
    for stride in [isize::MAX, isize::MIN, isize::MIN / 2, 1 << 62] {
        let along = |extent| memory(99).restride(extent, [stride; 3], Channels::one(2));
        assert!(along([3, 1, 1]).is_err() && along([2, 2, 2]).is_err());
        assert_eq!(bytes(&along([1; 3]).unwrap().flipped(0).stepped([7; 3])), [START, START + 1]);
        assert_eq!(along([3, 0, 3]).unwrap().flipped(0).count(), 0);
    }
    assert!(memory(99).restride([1 << 62, 4, 1], [0; 3], Channels::one(2)).is_err());
}

#[test]
fn a_layout_overlaps_itself_exactly_when_a_byte_comes_twice() {
    for layout in layouts() {
        let all = bytes(&layout);
        let distinct = BTreeSet::from_iter(&all).len() == all.len();
        assert_eq!(layout.require_distinct().is_ok(), distinct, "{layout:?}");
        assert!(distinct || layout.is_strided());
    }
}

#[test]
fn each_operation_picks_the_elements_that_it_says() {
    for layout in layouts().step_by(7) {
        let [width, height, depth] = layout.extent();
        let holds = |new: Layout, extent, old: &dyn Fn(Extent) -> Extent| {
            assert_eq!(new.extent(), extent);
            assert!(positions(extent).all(|at| element(&new, at) == element(&layout, old(at))));
        };
        holds(layout.flipped(0), layout.extent(), &|[x, y, z]| [width - 1 - x, y, z]);
        holds(layout.flipped(2), layout.extent(), &|[x, y, z]| [x, y, depth - 1 - z]);
        holds(layout.flipped(3), layout.extent(), &|at| at);
        holds(layout.swapped(0, 2), [depth, height, width], &|[x, y, z]| [z, y, x]);
        holds(layout.stepped([2, 1, 9]), [width.div_ceil(2), height, 1], &|[x, y, z]| {
            [2 * x, y, z]
        });
        let corner =
            layout.region(Side::Source, [width - 1, 0, depth - 1], [1, height, 1]).unwrap();
        holds(corner, [1, height, 1], &|[_, y, _]| [width - 1, y, depth - 1]);
        holds(layout.with_alpha(&[7]), layout.extent(), &|at| at);
    }
}

#[test]
fn rows_are_never_strided() {
    let rows = memory(999).repitch(2, [3, 2, 2], 7, 3).unwrap();
    assert_eq!(rows.flipped(1).swapped(0, 2).swapped(0, 2).flipped(1), rows);
    assert!(rows.flipped(1).is_strided() && !rows.stepped([1, 1, 2]).is_strided());
}

/// Each byte that the loops write, with the address that they read for it or else its value.
fn moves(loops: &Loops) -> BTreeSet<(u64, Result<u64, u8>)> {
    let (mut all, axes, channels) = (BTreeSet::new(), loops.axes(), loops.channels());
    for position in positions(axes.map(|axis| axis.count)) {
        let offset =
            |end: usize, along: Loop, by: usize| (along.strides_bytes[end] * by as isize) as i64;
        let start = |end| (0..3).map(|at| offset(end, axes[at], position[at])).sum::<i64>();
        let [from, to] = [0, 1].map(|end| loops.starts()[end] as i64 + start(end));
        for [byte, channel, _] in positions([loops.run_bytes(), channels.count, 1]) {
            let at =
                |end, start: i64| (start + offset(end, channels, channel)) as u64 + byte as u64;
            assert!(all.insert((at(1, to), Ok(at(0, from)))));
        }
        let alpha_start = to as u64 + (channels.count * loops.run_bytes()) as u64;
        all.extend((alpha_start..).zip(loops.alpha().iter().copied().map(Err)));
    }
    all
}

#[test]
fn loops_move_each_stored_byte_and_the_alpha_to_its_place() {
    for (index, stored) in layouts().step_by(3).enumerate() {
        let alpha = &[7, 9][..index % 2 * 2];
        let (host, extent) = (stored.with_alpha(alpha), stored.extent());
        let pitch_bytes = host.row_bytes() + index / 2 % 2;
        let device = Layout::of_bytes(Space::Device, 5000, 999);
        let device = device.repitch(host.element_bytes(), extent, pitch_bytes, extent[1]).unwrap();
        let (mut up, mut down) = (BTreeSet::new(), BTreeSet::new());
        for at in positions(extent) {
            let (near, far) = (element(&host, at), element(&device, at));
            let values = near.iter().copied().map(Ok).chain(alpha.iter().copied().map(Err));
            up.extend(far.iter().copied().zip(values));
            down.extend(near.into_iter().zip(far.into_iter().map(Ok)));
        }
        let loops = |from, to| Loops::new(&Plan::new(from, to).unwrap().unwrap());
        assert_eq!(moves(&loops(&host, &device)), up, "{host:?}");
        assert!(
            host.require_distinct().is_err() || moves(&loops(&device, &host)) == down,
            "{host:?}"
        );
    }
}

#[test]
#[cfg(feature = "fast-copy")]
fn a_packed_copy_in_memory_order_holds_each_element_where_it_is_looked_for() {
    for layout in layouts() {
        let copied = bytes(&layout.in_memory_order());
        let scratch = memory(copied.len()).ordered_like(&layout).unwrap();
        let found = bytes(&scratch).into_iter().map(|at| copied[(at - START) as usize]);
        assert_eq!(Vec::from_iter(found), bytes(&layout), "{layout:?}");
    }
    let dense = memory(48).cast(2).reshape([2, 3, 4]).unwrap().swapped(0, 2).flipped(1);
    assert_eq!(dense.in_memory_order().extent(), [24, 1, 1]);
    assert_eq!((dense.axes_by_stride(), dense.in_memory_order().is_strided()), ([2, 1, 0], false));
}

#[test]
fn tiles_follow_their_order_once_they_are_wide_enough() {
    let volume = memory(2000).cast(2).reshape([10; 3]).unwrap();
    let first = |most_bytes| Tiling::along(&volume, most_bytes, [2, 1, 0], 4).tile(0).1;
    assert_eq!(
        [8, 79, 250, 1600, 9999].map(first),
        [[4, 1, 1], [4, 1, 9], [4, 3, 10], [8, 10, 10], [10; 3]]
    );
}
