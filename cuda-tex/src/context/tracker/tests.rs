use std::sync::Weak;

use super::*;
use crate::layout::{Layout, Space};

fn timeline() -> Arc<Timeline> {
    Arc::new(Timeline::new(0, Weak::new()))
}

fn bytes(start: usize, length: usize) -> Footprint {
    Footprint::of(&Layout::of_bytes(Space::Device, start as u64, length))
}

/// What a write of `part` on a new stream would wait for.
fn needs(history: &mut History, part: Footprint) -> Vec<u64> {
    let (stream, mut dependencies) = (timeline(), Dependencies::default());
    history.add(true, Some(&part), &stream, 1, &mut dependencies);
    stream.finish(1);
    dependencies.needed.iter().map(|needed| needed.index).collect()
}

#[test]
fn any_one_reason_refuses_work_whatever_else_holds() {
    for bits in 0..16 {
        let [revoked, host_writer, read_only, lent] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let usage = Restrictions { revoked, host_writer, read_only, host_readers: lent.into() };
        assert_eq!(usage.refusal(false).is_none(), !revoked && !host_writer);
        assert_eq!(usage.refusal(true).is_none(), bits == 0);
        assert_eq!(usage.refusal(true) == Some(Refusal::Revoked), revoked);
        assert_eq!(usage.refusal(true) == Some(Refusal::ReadOnly), read_only && !revoked);
    }
}

#[test]
fn many_parts_take_bounded_room_and_none_is_lost() {
    let (mut history, stream) = (History::default(), timeline());
    let count = if cfg!(miri) { 100 } else { 100_000 };
    for at in 1..=count {
        history.add(
            true,
            Some(&bytes(2 * at, 1)),
            &stream,
            at as u64,
            &mut Dependencies::default(),
        );
    }
    assert!(history.len() <= 32);
    assert_eq!(needs(&mut history, bytes(2 * count - 2, 1)), [count as u64 - 1]);
    assert_eq!(needs(&mut history, bytes(2 * count - 1, 1)), []);
    assert!(matches!(needs(&mut history, bytes(2, 1))[..], [index] if index >= 1));
}

#[test]
fn a_write_stands_for_the_work_that_it_has_been_put_after() {
    let (mut history, streams) = (History::default(), Vec::from_iter((0..50).map(|_| timeline())));
    for stream in &streams {
        let mut dependencies = Dependencies::default();
        history.add(true, None, stream, 1, &mut dependencies);
        assert!(dependencies.needed.len() <= 1);
        // Until the wait has been queued, nothing may be forgotten.
        history.supersede(&Footprint::ALL, stream, &dependencies);
        assert_eq!(history.len(), 1 + dependencies.needed.len());
        dependencies.needed.pop().into_iter().for_each(|needed| dependencies.add_followed(needed));
        history.supersede(&Footprint::ALL, stream, &dependencies);
        assert_eq!(history.len(), 1);
    }
}

#[test]
fn readers_that_have_finished_are_forgotten() {
    let mut history = History::default();
    for stream in (0..200).map(|_| timeline()) {
        history.add(false, None, &stream, 1, &mut Dependencies::default());
        stream.finish(1);
    }
    assert!(history.len() < 10);
}

#[test]
fn a_vacated_slot_keeps_nothing() {
    let (mut tracker, stream) = (tracker(), timeline());
    let slot = tracker.insert();
    tracker.usages[slot.0].history.add(true, None, &stream, 1, &mut Dependencies::default());
    tracker.begin_host_access(slot, true);
    tracker.remove(slot);
    assert_eq!((Arc::strong_count(&stream), tracker.refusal(slot, true)), (1, None));
}
