//! Streams and events.

use std::ptr;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use cuda_sys::*;

use super::graph::Capture;
use crate::ffi::HostFunction;
use crate::model::{Clock, Id, Kind, Work, thread_number};
use crate::report::{Outcome, Refusal, require};
use crate::state::State;

/// The least priority of a stream, and the greatest.
pub const PRIORITIES: (i32, i32) = (0, -5);

pub struct Stream {
    pub priority: i32,
    pub queue: usize,
    pub flags: u32,
    pub capture: Option<Capture>,
}

pub struct Event {
    timed: bool,
    record: Record,
}

#[derive(Clone)]
enum Record {
    Never,
    Queued { after: Clock, reached: Arc<OnceLock<Instant>> },
    Captured { stream: Id },
}

impl State {
    pub fn create_stream(&mut self, flags: u32, priority: i32) -> Outcome<Id> {
        let device = self.context()?;
        require!(flags <= CU_STREAM_NON_BLOCKING.0, "unknown flags {flags:#x}");
        Ok(self.open_stream(device, flags, priority.clamp(PRIORITIES.1, PRIORITIES.0)))
    }

    fn open_stream(&mut self, device: usize, flags: u32, priority: i32) -> Id {
        let id = self.create(Kind::Stream, "stream", device);
        self.streams
            .insert(id, Stream { queue: self.queues.open(device), flags, priority, capture: None });
        id
    }

    /// The live stream that `handle` names, and its device. Default streams are made on first use.
    pub fn stream(&mut self, handle: Id) -> Outcome<(Id, usize)> {
        let key = match ptr::without_provenance_mut(handle as usize) {
            raw if raw == CU_STREAM_PER_THREAD => thread_number(),
            raw if raw == CU_STREAM_LEGACY || handle == 0 => 0,
            _ => return Ok((handle, self.registry.get(handle, Kind::Stream)?.device)),
        };
        let device = self.current_key()?;
        if !self.contexts[device].default_streams.contains_key(&key) {
            let id = self.open_stream(device, CU_STREAM_DEFAULT.0, 0);
            self.record(id).borrowed = true;
            self.contexts[device].default_streams.insert(key, id);
        }
        Ok((self.contexts[device].default_streams[&key], device))
    }

    /// [`stream`](Self::stream) for a call that queues work, in the stream's own context.
    pub fn working_stream(&mut self, handle: Id) -> Outcome<(Id, usize)> {
        let (id, device) = self.stream(handle)?;
        self.own(id, Kind::Stream).map(|_| (id, device))
    }

    /// Orders a stream as the legacy default stream and the blocking streams order each other, and
    /// gives its queue.
    pub fn join_default_streams(&mut self, id: Id) -> usize {
        let (device, queue) = (self.registry[id].device, self.streams[&id].queue);
        let Some(&legacy) = self.contexts[device].default_streams.get(&0) else {
            return queue;
        };
        let blocking = |id: Id| self.streams[&id].flags == 0 && self.registry[id].device == device;
        for (&other, stream) in &self.streams {
            if (id == legacy && blocking(other)) || (other == legacy && blocking(id)) {
                self.queues.order_after(queue, &self.queues.clock(stream.queue));
            }
        }
        queue
    }

    /// Everything that a wait for the stream waits for.
    pub fn stream_clock(&mut self, id: Id) -> Clock {
        let queue = self.join_default_streams(id);
        self.queues.clock(queue)
    }

    /// Waits for a stream, or with `block` false only asks whether it is done.
    pub fn await_stream(&mut self, handle: Id, block: bool) -> Outcome {
        let (id, device) = self.stream(handle)?;
        self.invalidate_captures(vec![id])?;
        self.outside_strict_capture()?;
        self.outside_implicit_capture(id)?;
        let goal = self.stream_clock(id);
        self.await_work(device, &goal, block)
    }

    pub fn await_work(&mut self, device: usize, goal: &Clock, block: bool) -> Outcome {
        if block && self.defer_wait(device, goal) {
            return Ok(());
        }
        if block || self.healthy(device).is_err() {
            return self.finish_work(device, goal);
        }
        self.poll(goal)?;
        self.healthy(device)
    }

    /// A wait that is not put off.
    pub fn finish_work(&mut self, device: usize, goal: &Clock) -> Outcome {
        self.wait_for(goal);
        self.retry_deferred_waits();
        self.healthy(device)
    }

    pub fn stream_state(&mut self, handle: Id) -> Outcome<&Stream> {
        self.stream(handle).map(|(id, _)| &self.streams[&id])
    }

    pub fn launch_host_function(&mut self, stream: Id, function: HostFunction) -> Outcome {
        let (stream, _) = self.working_stream(stream)?;
        if function.hears_of_faults() {
            self.invalidate_captures(vec![stream])?;
        }
        self.enqueue(stream, Work::Host(function))
    }

    pub fn create_event(&mut self, flags: u32) -> Outcome<Id> {
        let device = self.context()?;
        require!(
            flags & !(CU_EVENT_BLOCKING_SYNC.0 | CU_EVENT_DISABLE_TIMING.0) == 0,
            "unknown flags {flags:#x}"
        );
        let id = self.create(Kind::Event, "event", device);
        self.events.insert(
            id,
            Event { timed: flags & CU_EVENT_DISABLE_TIMING.0 == 0, record: Record::Never },
        );
        Ok(id)
    }

    pub fn record_event(&mut self, event: Id, stream: Id) -> Outcome {
        let (stream, device) = self.stream(stream)?;
        let owned = self.registry.get(event, Kind::Event)?.on_device(device);
        owned.map_err(|refusal| refusal.with_status(CUDA_ERROR_INVALID_HANDLE))?;
        self.healthy(device)?;
        let record = if self.streams[&stream].capture.is_some() {
            Record::Captured { stream }
        } else {
            let reached = Arc::new(OnceLock::new());
            self.enqueue(stream, Work::EventRecord(Arc::clone(&reached)))?;
            Record::Queued { after: self.stream_clock(stream), reached }
        };
        self.events.entry(event).and_modify(|event| event.record = record);
        Ok(())
    }

    pub fn stream_wait_event(&mut self, stream: Id, event: Id, flags: u32) -> Outcome {
        require!(flags == 0, "the fake GPU does not know the flags {flags:#x}");
        let (stream, device) = self.stream(stream)?;
        self.registry.get(event, Kind::Event)?;
        self.healthy(device)?;
        match self.events[&event].record.clone() {
            Record::Never => Ok(()),
            Record::Captured { stream: source }
                if source == stream && self.streams[&stream].capture.is_some() =>
            {
                Ok(())
            }
            Record::Captured { .. } => Err(Refusal::new(
                CUDA_ERROR_NOT_SUPPORTED,
                "the fake GPU captures one stream at a time",
            )),
            Record::Queued { after, .. } => {
                let isolated = self.invalidate_captures(vec![stream]);
                isolated
                    .map_err(|refusal| refusal.with_status(CUDA_ERROR_STREAM_CAPTURE_ISOLATION))?;
                self.queues.order_after(self.streams[&stream].queue, &after);
                Ok(())
            }
        }
    }

    /// Waits for an event, or with `block` false only asks whether it has been reached.
    pub fn await_event(&mut self, event: Id, block: bool) -> Outcome {
        let device = self.registry.get(event, Kind::Event)?.device;
        let record = self.events[&event].record.clone();
        if !matches!(record, Record::Captured { .. }) {
            self.outside_strict_capture()?;
        }
        match record {
            Record::Never => self.healthy(device),
            Record::Queued { after, .. } => self.await_work(device, &after, block),
            Record::Captured { stream } => {
                let refusal = Refusal::invalid("the event was last recorded in a capture");
                let refusal = self.invalidate_captures(vec![stream]).err().unwrap_or(refusal);
                Err(refusal.with_status(CUDA_ERROR_CAPTURED_EVENT))
            }
        }
    }

    /// The milliseconds that the host spent between running the two records.
    pub fn elapsed_time(&mut self, start: Id, end: Id) -> Outcome<f32> {
        let (start, end) = (self.event_time(start)?, self.event_time(end)?);
        Ok((end.saturating_duration_since(start).as_secs_f32()
            - start.saturating_duration_since(end).as_secs_f32())
            * 1e3)
    }

    fn event_time(&mut self, id: Id) -> Outcome<Instant> {
        self.registry.get(id, Kind::Event)?;
        let Event { timed: true, record: Record::Queued { reached, after } } = &self.events[&id]
        else {
            return Err(Refusal::new(
                CUDA_ERROR_INVALID_HANDLE,
                "the event is untimed or unrecorded",
            ));
        };
        let (reached, after) = (Arc::clone(reached), after.clone());
        self.await_work(self.registry[id].device, &after, false)?;
        Ok(*reached.get_or_init(Instant::now))
    }
}
