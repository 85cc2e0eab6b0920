//! Tensors in and out. `examples/cupy/check.py` does the same against CuPy.

use std::sync::Arc;
use std::{ptr, thread};

use cuda_tex::dlpack::dlpark::ffi::{DLDataType, DLDevice, DLDeviceType, DLTensor};
use cuda_tex::dlpack::dlpark::metadata::Dynamic;
use cuda_tex::dlpack::dlpark::{DlpackFlags, Managed, ManagedTensorBase};
use cuda_tex::dlpack::{Element, Legacy, Versioned};
use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

/// Another library's floats, each its own index.
struct Producer<'a> {
    stream: &'a Stream,
    memory: Buffer<f32>,
    /// Each live tensor holds a clone.
    token: Arc<()>,
}

impl<'a> Producer<'a> {
    fn new(stream: &'a Stream) -> Result<Self> {
        let memory = Buffer::from_slice(stream, &Vec::from_iter((0..96).map(|at| at as f32)))?;
        Ok(Self { stream, memory, token: Arc::default() })
    }

    fn tensor<M: ManagedTensorBase>(
        &self,
        (shape, strides): (&[i64], &[i64]),
        change: impl FnOnce(&mut DLTensor),
    ) -> Managed<M> {
        let mut tensor =
            Dynamic::new(shape, strides).prepare_as().unwrap().initialize(self.token.clone());
        tensor.set_data(ptr::without_provenance_mut(self.memory.raw() as usize));
        change(tensor.set_device(DLDevice::cuda(0)).set_dtype(DLDataType::F32).tensor_mut());
        // SAFETY: the tests keep the memory alive, and use none that a refused tensor names.
        unsafe { tensor.finish() }
    }

    fn rows<T: Element, const N: usize>(
        &self,
        layout: (&[i64], &[i64]),
        change: impl FnOnce(&mut DLTensor),
    ) -> Result<Pitched<T, N>> {
        let tensor: Versioned = self.tensor(layout, change);
        // SAFETY: the upload is on the same stream.
        unsafe { Pitched::from_dlpack(self.stream, tensor) }
    }

    fn flat<T: Element>(
        &self,
        layout: (&[i64], &[i64]),
        change: impl FnOnce(&mut DLTensor),
    ) -> Result<Buffer<T>> {
        let tensor: Legacy = self.tensor(layout, change);
        // SAFETY: the upload is on the same stream.
        unsafe { Buffer::from_dlpack(self.stream, tensor) }
    }

    fn live_tensors(&self) -> usize {
        Arc::strong_count(&self.token) - 1
    }
}

fn as_is(_: &mut DLTensor) {}

fn layout(tensor: &Managed<impl ManagedTensorBase>) -> [&[i64]; 2] {
    let tensor = tensor.validate().unwrap();
    [tensor.shape(), tensor.strides().unwrap()]
}

fn address(tensor: &Managed<impl ManagedTensorBase>) -> u64 {
    tensor.validate().unwrap().data_ptr().addr() as u64
}

#[test]
fn the_extent_is_the_shape_in_reverse_and_nothing_is_copied() -> Outcome {
    let rig = Rig::new();
    let (theirs, stream) = (Producer::new(&rig.stream)?, &rig.stream);
    let crop = theirs.rows::<f32, 2>((&[2, 3], &[8, 1]), |it| it.byte_offset = 4)?;
    assert_eq!((crop.extent(), crop.pitch_bytes()), ([3, 2], 32));
    assert_eq!(crop.raw(), theirs.memory.raw() + 4);
    assert_eq!(crop.to_vec(stream)?, [1.0, 2.0, 3.0, 9.0, 10.0, 11.0]);

    let volume = theirs.rows::<f32, 3>((&[2, 2, 1], &[10, 5, 77]), as_is)?;
    assert_eq!(volume.to_vec(stream)?, [0.0, 5.0, 10.0, 15.0]);
    let one_row_each = theirs.rows::<f32, 3>((&[2, 1, 2], &[10, -3, 1]), as_is)?;
    assert_eq!(one_row_each.to_vec(stream)?, [0.0, 1.0, 10.0, 11.0]);
    let managed = DLDevice { device_type: DLDeviceType::CUDAMANAGED, device_id: 0 };
    assert_eq!(theirs.rows::<f32, 1>((&[5], &[1]), |it| it.device = managed)?.extent(), [5]);
    Ok(())
}

#[test]
fn a_buffer_takes_any_contiguous_tensor() -> Outcome {
    let rig = Rig::new();
    let (theirs, stream) = (Producer::new(&rig.stream)?, &rig.stream);
    assert_eq!(theirs.flat::<f32>((&[2, 1, 3, 4], &[12, 0, 4, 1]), as_is)?.len(), 24);
    assert_eq!(theirs.flat::<f32>((&[2, 3], &[0, 0]), |it| it.strides = ptr::null_mut())?.len(), 6);
    assert_eq!(theirs.flat::<f32>((&[], &[]), |it| it.byte_offset = 8)?.to_vec(stream)?, [2.0]);
    let empty = theirs.flat::<f32>((&[3, 0], &[9, 9]), |it| it.data = ptr::null_mut())?;
    assert_eq!(empty.to_vec(stream)?, []);
    assert_eq!(theirs.rows::<f32, 2>((&[0, 3], &[9, 9]), as_is)?.to_vec(stream)?, []);
    refused(theirs.flat::<f32>((&[2, 3], &[4, 1]), as_is), &["axis 0", "a stride of 3"]);
    Ok(())
}

#[test]
fn channels_are_the_last_axis_or_the_lanes() -> Outcome {
    let rig = Rig::new();
    let theirs = Producer::new(&rig.stream)?;
    let by_axis = theirs.rows::<Float2, 2>((&[2, 1, 2], &[8, 2, 1]), as_is)?;
    let by_lanes = theirs.rows::<[f32; 2], 2>((&[2, 1], &[4, 1]), |it| it.dtype.lanes = 2)?;
    assert_eq!(by_lanes.to_vec(&rig.stream)?, [[0.0, 1.0], [8.0, 9.0]]);
    assert_eq!(by_axis.cast::<[f32; 2]>()?.to_vec(&rig.stream)?, [[0.0, 1.0], [8.0, 9.0]]);
    Ok(())
}

#[test]
fn a_texture_samples_a_tensor_and_keeps_it_alive() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let theirs = Producer::new(&rig.stream)?;
    let image = theirs.rows::<Float4, 2>((&[3, 2, 4], &[16, 4, 1]), as_is)?;
    let texture = image.texture(Sampler::point())?;
    drop(image);
    rig.context.synchronize()?;
    assert_eq!(rig.spy().sample(texture.handle(), [1.5, 2.5]), [36.0, 37.0, 38.0, 39.0]);
    assert_eq!(theirs.live_tensors(), 1);
    Ok(())
}

#[test]
fn what_does_not_fit_is_refused_and_released() -> Outcome {
    let rig = Rig::new();
    let theirs = Producer::new(&rig.stream)?;
    type Change = fn(&mut DLTensor);
    let changes: [(Change, &str); 11] = [
        (|it| it.device = DLDevice::CPU, "in host memory"),
        (|it| it.device.device_id = 1, "CUDA device 1"),
        (|it| it.device.device_type = DLDeviceType::ROCM, "type 10"),
        (|it| it.dtype = DLDataType::I32, "holds int32, but was asked for as float32"),
        (|it| it.dtype = DLDataType::F64, "holds float64"),
        (|it| it.dtype.lanes = 4, "vectors of 4 float32"),
        (|it| it.byte_offset = 2, "2 bytes past a multiple of 4"),
        (|it| it.byte_offset = u64::MAX - 3, "addressed"),
        (|it| it.data = ptr::null_mut(), "null"),
        (|it| it.ndim = -1, "DLPack's rules"),
        (|it| it.ndim = 1, "has 1 axes"),
    ];
    for (change, why) in changes {
        refused(theirs.rows::<f32, 2>((&[2, 3], &[3, 1]), change), &[why]);
    }
    for (shape, strides, why) in [
        ([2, 3], [1, 2], "axis 1"),
        ([2, 3], [6, 2], "a stride of 1"),
        ([2, 3], [-3, 1], "at least 3"),
        ([2, 3], [0, 1], "at least 3"),
        ([2, 3], [2, 1], "at least 3"),
        ([2, 3], [i64::MAX, 1], "addressed"),
        ([2, 3], [(1 << 62) - 3, 1], "flipped CuPy array"),
        ([2, -3], [3, 1], "DLPack's rules"),
        ([i64::MAX, i64::MAX], [1, 1], "DLPack's rules"),
    ] {
        refused(theirs.rows::<f32, 2>((&shape, &strides), as_is), &[why]);
    }
    refused(theirs.rows::<f32, 3>((&[2, 2, 3], &[9, 3, 1]), as_is), &["axis 0", "stride of 6"]);
    refused(theirs.rows::<Float4, 2>((&[4, 2, 3], &[6, 3, 1]), as_is), &["4 channels"]);
    refused(theirs.rows::<Float2, 1>((&[3, 2], &[1, 3]), as_is), &["axis 1"]);
    refused(theirs.rows::<Float2, 2>((&[2, 1, 2], &[3, 2, 1]), as_is), &["pitch is 4 bytes past"]);
    assert_eq!(theirs.live_tensors(), 0);
    Ok(())
}

#[test]
fn a_refused_tensor_can_be_kept_and_a_read_only_one_is_never_written() -> Outcome {
    let rig = Rig::new();
    let (stream, buffer) = (&rig.stream, Buffer::from_slice(&rig.stream, &[1_u16, 2, 3])?);
    let tensor: Arc<Versioned> = Arc::new(dlpack::export(&buffer, Some(stream))?);
    assert_eq!(tensor.flags(), DlpackFlags::READ_ONLY);
    // SAFETY: it was exported for this stream.
    let mut same = unsafe {
        refused(Buffer::<i16>::from_dlpack(stream, tensor.clone()), &["uint16"]);
        Buffer::<u16>::from_dlpack(stream, tensor)?
    };
    assert!(matches!(same.fill(stream, 0), Err(Error::ReadOnly)));
    for consumer in [None, Some(stream)] {
        let again: Result<Versioned> = dlpack::export_mut(&mut same, consumer);
        assert!(matches!(again, Err(Error::ReadOnly)));
    }
    assert_eq!(same.to_vec(stream)?, [1, 2, 3]);
    drop(same);
    // The tensor holds the context that holds the tensor, until this releases it.
    Ok(rig.context.synchronize()?)
}

#[test]
fn a_tensor_is_kept_until_our_work_on_any_stream_has_ended() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let (theirs, other) = (Producer::new(&rig.stream)?, rig.context.stream()?);
    let mut result = Pinned::zeroed(&rig.context, 2)?;
    other.copy(&theirs.flat::<f32>((&[2], &[1]), as_is)?, &mut result)?;
    rig.stream.synchronize()?;
    assert_eq!(theirs.live_tensors(), 1);
    assert_eq!(*result.lock()?, [0.0, 1.0]);
    assert_eq!(theirs.live_tensors(), 0);
    Ok(())
}

#[test]
fn an_export_describes_its_view() -> Outcome {
    let rig = Rig::new();
    let stream = &rig.stream;
    let mut volume = Pitched::<Float4, 3>::zeroed(stream, [5, 4, 3])?;
    let (pitch, start) = (volume.pitch_bytes() as i64 / 4, volume.raw());
    let mut part = volume.region_mut([1, 0, 0], [3, 2, 2])?;
    let tensor: Legacy = dlpack::export_mut(&mut part, Some(stream))?;
    assert_eq!(layout(&tensor), [[2, 2, 3, 4], [4 * pitch, pitch, 4, 1]]);
    let described = tensor.validate()?;
    assert_eq!((described.dtype(), described.device()), (DLDataType::F32, DLDevice::cuda(0)));
    assert_eq!((address(&tensor), described.byte_offset()), (start + 16, 0));

    let bytes = Buffer::<u16>::zeroed(stream, 12)?;
    let row: Versioned = dlpack::export(&bytes.view_pitched([3, 1], 7)?, Some(stream))?;
    assert_eq!(layout(&row), [[1, 3], [3, 1]]);
    let empty: Versioned = dlpack::export(&Buffer::<u8>::zeroed(stream, 0)?, Some(stream))?;
    assert_eq!((layout(&empty)[0], address(&empty)), (&[0][..], 0));

    let odd: Result<Versioned> = dlpack::export(&bytes.view_pitched([3, 2], 7)?, None);
    refused(odd, &["pitch is 1 bytes past"]);
    refused::<Legacy>(dlpack::export(&bytes, None), &["export_mut"]);
    refused::<Versioned>(
        dlpack::export(&Pinned::<u8>::zeroed(&rig.context, 4)?, None),
        &["pinned"],
    );
    let elsewhere = Rig::fake(Settings::new());
    refused::<Versioned>(dlpack::export(&bytes, Some(&elsewhere.stream)), &["another context"]);
    Ok(())
}

/// Exports four 7s whose fill is still queued, has the consumer copy them on the stream `number` by
/// a raw call, and drops all but that stream. It gives the waits that the tensor's drop made.
fn consume(rig: &Rig, number: isize, keep_stream: bool) -> Result<u64> {
    let (context, gpu) = (&rig.context, rig.spy());
    let result = Buffer::<u32>::zeroed(&rig.stream, 4)?;
    context.synchronize()?;
    let mut buffer = Buffer::<u32>::zeroed(&rig.stream, 4)?;
    buffer.fill(&rig.stream, 7)?;

    // SAFETY: the caller keeps the stream alive.
    let consumer = unsafe { Stream::from_dlpack_number(context, Some(number)) }?;
    let waits = gpu.host_waits();
    let tensor: Versioned = dlpack::export_mut(&mut buffer, consumer.as_ref())?;
    assert_eq!(gpu.host_waits(), waits);
    if consumer.is_none() {
        rig.stream.synchronize()?;
    }
    let raw = consumer.as_ref().map_or(ptr::null_mut(), Stream::raw);
    let _kept = consumer.filter(|_| keep_stream);
    drop(buffer);
    // SAFETY: both have 16 bytes, and the tensor is alive.
    unsafe { context.driver().cuMemcpyDtoDAsync(result.raw(), address(&tensor), 16, raw) }?
        .result()?;

    let waits = gpu.host_waits();
    thread::spawn(|| drop(tensor)).join().unwrap();
    let waits = gpu.host_waits() - waits;
    // This would free the memory, and the fake would report the copy.
    Buffer::<u32>::zeroed(&rig.stream, 4)?.to_vec(&rig.stream)?;
    context.synchronize()?;
    assert_eq!(result.to_vec(&rig.stream)?, [7; 4]);
    Ok(waits)
}

#[test]
fn the_consumer_follows_our_work_and_the_release_follows_the_consumers() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let theirs = rig.context.stream()?;
    for number in 0..=2 {
        assert_eq!(consume(&rig, number, false)?, 0);
    }
    assert_eq!(consume(&rig, theirs.dlpack_number(), true)?, 0);
    assert_eq!(consume(&rig, theirs.dlpack_number(), false)?, 1);
    assert_eq!(consume(&rig, -1, false)?, 1);
    refused(consume(&rig, -2, false), &["-2 names no stream"]);
    Ok(())
}

#[test]
fn our_later_work_follows_the_consumers_writes() -> Outcome {
    let rig = Rig::new();
    let (stream, consumer) = (&rig.stream, rig.context.stream()?);
    let mut image = Pitched::<u32, 2>::zeroed(stream, [2, 1])?;
    let tensor: dlpack::Versioned = dlpack::export_mut(&mut image, Some(&consumer))?;
    // SAFETY: it writes the tensor's two words.
    unsafe { rig.context.driver().cuMemsetD32Async(address(&tensor), 9, 2, consumer.raw()) }?
        .result()?;
    drop((consumer, tensor));
    assert_eq!(image.to_vec(stream)?, [9, 9]);
    Ok(())
}

#[test]
fn a_producer_can_be_put_after_our_writes() -> Outcome {
    let rig = Rig::new();
    let their_stream = rig.context.stream()?;
    let theirs = Producer::new(&their_stream)?;
    let mut image = theirs.rows::<f32, 2>((&[1, 2], &[2, 1]), as_is)?;
    image.fill(&rig.stream, 0.5)?;
    their_stream.external((&mut image,), |_| ())?;
    assert_eq!(theirs.memory.slice(..3)?.to_vec(&their_stream)?, [0.5, 0.5, 2.0]);
    Ok(())
}

#[test]
fn a_tensor_may_outlive_its_context_and_a_reset() -> Outcome {
    let gpu = fake::Gpu::new();
    for reset in [false, true] {
        let stream = gpu.context()?.stream()?;
        let tensor: Versioned = dlpack::export(&Buffer::<u8>::zeroed(&stream, 9)?, Some(&stream))?;
        drop(stream);
        if reset {
            // SAFETY: no call is running.
            unsafe { gpu.driver().cuDevicePrimaryCtxReset(0) }?.result()?;
        }
        drop(tensor);
        assert_eq!((gpu.violations(), gpu.live_objects()), (vec![], 0));
    }
    Ok(())
}

#[test]
fn the_null_stream_has_the_legacy_streams_number() -> Outcome {
    let rig = Rig::new();
    // SAFETY: every context has it.
    assert_eq!(unsafe { Stream::from_raw(&rig.context, ptr::null_mut(), ()) }?.dlpack_number(), 1);
    Ok(())
}
