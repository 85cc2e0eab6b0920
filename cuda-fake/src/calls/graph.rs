//! Stream capture, and the replay of what it captured.

use std::sync::Arc;

use cuda_sys::*;

use crate::model::{Clock, Id, Kind, Target, Work, thread_number};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;

/// A graph or an executable graph: one stream's work, in order.
#[derive(Clone)]
pub struct Graph {
    work: Arc<[Work]>,
    last_launch: Clock,
}

pub struct Capture {
    mode: CUstreamCaptureMode,
    thread: u64,
    /// `None` once the capture has been invalidated.
    work: Option<Vec<Work>>,
}

impl State {
    fn capture_mut(&mut self, stream: Id) -> Option<&mut Capture> {
        self.streams.get_mut(&stream)?.capture.as_mut()
    }

    pub fn begin_capture(&mut self, stream: Id, mode: CUstreamCaptureMode) -> Outcome {
        let (id, device) = self.working_stream(stream)?;
        require!(mode.0 <= CU_STREAM_CAPTURE_MODE_RELAXED.0, "unknown mode {mode:?}");
        if self.contexts[device].default_streams.get(&0) == Some(&id) {
            return Err(Refusal::new(
                CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED,
                "the legacy stream cannot capture",
            ));
        }
        if self.capture_mut(id).is_some() {
            return Err(Refusal::new(CUDA_ERROR_ILLEGAL_STATE, "the stream is already capturing"));
        }
        let capture = Capture { mode, thread: thread_number(), work: Some(Vec::new()) };
        self.streams.entry(id).and_modify(|stream| stream.capture = Some(capture));
        Ok(())
    }

    pub fn end_capture(&mut self, stream: Id) -> Outcome<Id> {
        let (id, device) = self.stream(stream)?;
        let Some(capture) = self.streams.get_mut(&id).and_then(|stream| stream.capture.take())
        else {
            return Err(Refusal::new(CUDA_ERROR_ILLEGAL_STATE, "the stream is not capturing"));
        };
        if capture.mode != CU_STREAM_CAPTURE_MODE_RELAXED && capture.thread != thread_number() {
            let refusal = ViolationKind::Misuse.because("another thread began this capture");
            return Err(refusal.with_status(CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD));
        }
        self.healthy(device)?;
        let work = capture.work.ok_or_else(invalidated)?;
        let graph = self.create(Kind::Graph, "graph", device);
        self.graphs.insert(graph, Graph { work: work.into(), last_launch: Clock::default() });
        Ok(graph)
    }

    pub fn capture_status(&mut self, stream: Id) -> Outcome<CUstreamCaptureStatus> {
        let (id, _) = self.stream(stream)?;
        if !self.implicit_captures(id).is_empty() {
            let reason = "a stream that the legacy stream waits for is capturing";
            return Err(Refusal::new(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, reason));
        }
        Ok(match self.capture_mut(id) {
            None => CU_STREAM_CAPTURE_STATUS_NONE,
            Some(Capture { work: Some(_), .. }) => CU_STREAM_CAPTURE_STATUS_ACTIVE,
            Some(_) => CU_STREAM_CAPTURE_STATUS_INVALIDATED,
        })
    }

    pub fn exchange_capture_mode(&mut self, mode: CUstreamCaptureMode) -> CUstreamCaptureMode {
        let old = self.capture_modes.remove(&thread_number());
        if mode != CU_STREAM_CAPTURE_MODE_GLOBAL {
            self.capture_modes.insert(thread_number(), mode);
        }
        old.unwrap_or(CU_STREAM_CAPTURE_MODE_GLOBAL)
    }

    /// Adds `work` to the stream's capture, if it has one.
    pub fn capture(&mut self, stream: Id, work: &Work) -> Outcome<bool> {
        let Some(capture) = self.capture_mut(stream) else {
            return Ok(false);
        };
        capture.work.as_mut().ok_or_else(invalidated)?.push(work.clone());
        if matches!(work, Work::Copy(copy) if [&copy.from, &copy.to].iter().any(|side| matches!(side.target, Target::Pageable(_))))
        {
            let reason = "captures a pointer to pageable memory, which each replay will follow";
            self.complain(&ViolationKind::Misuse.because(reason));
        }
        Ok(true)
    }

    /// Fails a call that cannot be made while one of `streams` captures, and invalidates those.
    pub fn invalidate_captures(&mut self, streams: Vec<Id>) -> Outcome {
        let mut outcome = Ok(());
        for stream in streams {
            if let Some(capture) = self.capture_mut(stream) {
                capture.work = None;
                let refusal = ViolationKind::Misuse
                    .because(format!("invalidates the capture on stream {stream:#x}"));
                outcome = Err(refusal.with_status(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED));
            }
        }
        outcome
    }

    /// If `stream` is the legacy stream, the blocking streams of its device that are capturing.
    fn implicit_captures(&self, stream: Id) -> Vec<Id> {
        let device = self.registry[stream].device;
        if self.contexts[device].default_streams.get(&0) != Some(&stream) {
            return Vec::new();
        }
        let capturing = self.streams.iter().filter(|(_, it)| it.flags == 0 && it.capture.is_some());
        capturing.map(|(&id, _)| id).filter(|&id| self.registry[id].device == device).collect()
    }

    /// Guards a use of `stream`, which if it is the legacy one would wait for a capturing stream.
    pub fn outside_implicit_capture(&mut self, stream: Id) -> Outcome {
        let invalidated = self.invalidate_captures(self.implicit_captures(stream));
        invalidated.map_err(|refusal| refusal.with_status(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT))
    }

    /// Guards the calls that only the relaxed mode allows during a capture.
    pub fn outside_strict_capture(&mut self) -> Outcome {
        let thread = thread_number();
        let ours =
            self.capture_modes.get(&thread).copied().unwrap_or(CU_STREAM_CAPTURE_MODE_GLOBAL);
        let forbids = |capture: &Capture| match (ours, capture.mode) {
            (CU_STREAM_CAPTURE_MODE_RELAXED, _) | (_, CU_STREAM_CAPTURE_MODE_RELAXED) => false,
            (CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_CAPTURE_MODE_GLOBAL) => true,
            _ => capture.thread == thread,
        };
        let strict =
            self.streams.iter().filter(|(_, stream)| stream.capture.as_ref().is_some_and(forbids));
        self.invalidate_captures(strict.map(|(&id, _)| id).collect())
    }

    pub fn instantiate_graph(&mut self, graph: Id, flags: u64) -> Outcome<Id> {
        let device = self.own(graph, Kind::Graph)?.device;
        // A graph here neither allocates nor has priorities, so these change nothing.
        let known = CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH.0
            | CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY.0;
        require!(flags & !u64::from(known) == 0, "the fake GPU does not know the flags {flags:#x}");
        self.outside_strict_capture()?;
        let exec = self.create(Kind::GraphExec, "executable graph", device);
        self.graphs.insert(exec, self.graphs[&graph].clone());
        Ok(exec)
    }

    pub fn launch_graph(&mut self, exec: Id, stream: Id) -> Outcome {
        let (stream, _) = self.working_stream(stream)?;
        self.own(exec, Kind::GraphExec)?;
        self.invalidate_captures(vec![stream])?;
        let graph = Arc::clone(&self.graphs[&exec].work);
        graph.iter().try_for_each(|work| self.check_held(&work.holds()))?;
        // One executable graph runs once at a time, whichever streams it is launched on.
        self.queues.order_after(self.streams[&stream].queue, &self.graphs[&exec].last_launch);
        graph.iter().try_for_each(|work| self.enqueue(stream, work.clone()))?;
        let launch = self.stream_clock(stream);
        self.graphs.entry(exec).and_modify(|graph| graph.last_launch = launch);
        Ok(())
    }
}

fn invalidated() -> Refusal {
    Refusal::new(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, "an earlier call invalidated the capture")
}
