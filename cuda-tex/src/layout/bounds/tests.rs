//! Each bound, at the last value that fits and the first that does not.

use super::*;
use crate::layout::{pad, require_nonempty, unpad};

fn run(length: usize) -> Layout {
    Layout::of_bytes(Space::Pinned, 1000, 4 * length + 3).cast(4)
}

#[test]
fn a_cast_keeps_the_whole_elements() {
    let linear = Linear { space: Space::Pinned, address: 1000, pitch_bytes: 28, slice_bytes: 28 };
    assert_eq!((run(7).extent(), run(7).linear()), ([7, 1, 1], Some(&linear)));
}

#[test]
fn a_shape_uses_exactly_the_elements_of_its_run() {
    let volume = run(30).reshape([5, 3, 2]).unwrap();
    let packed = Linear { space: Space::Pinned, address: 1000, pitch_bytes: 20, slice_bytes: 60 };
    assert_eq!(volume.linear(), Some(&packed));
    assert_eq!((volume.count(), volume.pitch_bytes()), (30, 20));
    for given in [29, 31] {
        assert!(matches!(run(given).reshape([5, 3, 2]), Err(Error::Length { needed: 30, .. })));
    }
    assert!(matches!(run(0).reshape([usize::MAX / 2, 0, 1]), Err(Error::Overflow { .. })));
}

#[test]
fn a_pitch_holds_a_row_and_the_last_row_needs_no_padding() {
    // A slice of five rows, two more rows, and one row of 12 bytes.
    let volume = |length, pitch_bytes| run(length).repitch(4, [3, 3, 2], pitch_bytes, 5);
    assert!(volume(31, 16).is_ok() && volume(31, 12).is_ok());
    assert!(matches!(volume(30, 16), Err(Error::TooShort { needed_bytes: 124, given_bytes: 120 })));
    assert!(matches!(volume(31, 11), Err(Error::PitchTooSmall { row_bytes: 12, .. })));
    assert!(matches!(volume(31, usize::MAX / 6), Err(Error::TooShort { .. })));
    assert!(run(0).repitch(4, [3, 0, 2], usize::MAX, 0).is_ok());
    assert!(matches!(run(9).repitch(4, [1 << 62, 1, 1], 0, 1), Err(Error::Overflow { .. })));
}

#[test]
fn a_region_lies_inside_along_every_axis() {
    let volume = run(30).reshape([5, 3, 2]).unwrap();
    for (index, size) in volume.extent.into_iter().enumerate() {
        let numbers = || (0..size + 2).chain([usize::MAX]);
        for (start, length) in
            numbers().flat_map(|start| numbers().map(move |length| (start, length)))
        {
            let (mut origin, mut extent) = ([0; 3], [1; 3]);
            (origin[index], extent[index]) = (start, length);
            let fits = start.checked_add(length).is_some_and(|end| end <= size);
            match volume.region(Side::Source, origin, extent) {
                Ok(region) => assert!(fits && region.extent == extent),
                Err(Error::OutOfBounds { axis, .. }) => assert!(!fits && axis == Axis::ALL[index]),
                Err(error) => panic!("{error}"),
            }
        }
    }
    let address = |origin, extent| volume.region(Side::Source, origin, extent).unwrap().address();
    assert_eq!(address([4, 2, 1], [1; 3]), 1000 + 29 * 4);
    assert_eq!(address([5, 3, 2], [0; 3]), 1000);
}

#[test]
fn a_region_of_an_array_moves_its_origin() {
    let array =
        Layout::of_array(1, 4, [12; 3], false).region(Side::Source, [1, 2, 3], [9; 3]).unwrap();
    let region = array.region(Side::Source, [4, 5, 6], [1; 3]).unwrap();
    assert!(matches!(region.location(), Location::Array(at) if at.origin == [5, 7, 9]));
    assert_eq!((region.address(), region.pitch_bytes(), region.space()), (0, 0, Space::Device));
}

#[test]
#[should_panic = "only one row"]
fn rows_with_gaps_cannot_be_given_another_shape() {
    _ = run(30).repitch(4, [2, 3, 1], 16, 3).unwrap().reshape([6, 1, 1]);
}

#[test]
fn sizes_stop_at_what_can_be_addressed() {
    let most = isize::MAX as usize;
    assert_eq!(byte_size([5, 3, 2], 4).unwrap(), 120);
    assert_eq!(byte_size([most, 1, 1], 1).unwrap(), most);
    for extent in [[most + 1, 1, 1], [most, 4, 1], [most, 2, 0]] {
        assert!(byte_size(extent, 1).is_err());
    }
    assert!(require_nonempty([1; 3]).is_ok());
    assert!(matches!(require_nonempty([5, 0, 2]), Err(Error::Empty { axis: Axis::Height })));
    assert_eq!((pad([5], 1), pad([5, 3, 2], 0), unpad([5, 3, 2])), ([5, 1, 1], [5, 3, 2], [5, 3]));
}
