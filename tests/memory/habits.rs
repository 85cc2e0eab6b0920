//! The API as programs come to use it: from generic code, through references, across threads.

use std::error::Error as StdError;
use std::fmt::Debug;
use std::sync::Arc;

use cuda_tex::*;

use crate::support::{Outcome, Rig};

#[test]
fn a_copy_takes_memory_behind_any_pointer() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (slice, mut boxed): (&[i32], Box<[i32]>) = (&[1, 2, 3], [0; 3].into());
    let (mut owner, mut pinned) = (Buffer::zeroed(stream, 3)?, Pinned::zeroed(context, 3)?);
    let mut borrowed = &mut owner;
    stream.copy(&slice, &mut borrowed)?;
    let shared = Arc::new(owner);
    stream.copy(&shared, &mut boxed)?;
    stream.copy(&boxed, &mut pinned.lock_mut()?)?;
    let mut back = [0; 4];
    stream.copy(&pinned.lock()?, &mut &mut back[1..])?;
    assert_eq!(back, [0, 1, 2, 3]);
    assert_eq!(format!("{:?}", pinned.lock()?), "[1, 2, 3]");
    assert_eq!(format!("{:?}", pinned.lock_mut()?), "[1, 2, 3]");
    Ok(())
}

#[test]
fn a_part_of_a_shared_view_outlives_that_view() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let buffer = Buffer::from_slice(stream, &[0, 1, 2, 3, 4, 5, 6])?;
    let tail = buffer.slice(1..)?.slice(2..)?;
    let square = buffer.slice(3..)?.view([2, 2])?;
    let column = buffer.slice(3..)?.view_pitched([1, 2], 12)?;
    assert_eq!(tail.to_vec(stream)?, square.to_vec(stream)?);
    assert_eq!(column.to_vec(stream)?, [3, 6]);
    Ok(())
}

#[derive(Debug)]
struct Frame<T: Texel, const N: usize> {
    pixels: Array<T, N>,
    texture: Texture,
    stream: Stream,
}

fn round_trip<T: Texel + Send + Debug + PartialEq, const N: usize>(
    context: &Context,
    extent: [usize; N],
    data: Vec<T>,
) -> Result<(), Box<dyn StdError + Send + Sync>> {
    let stream = context.stream()?;
    let rows = Pitched::from_view(&stream, HostView::new(&data, extent)?)?;
    let mut pixels = Array::zeroed(&stream, extent)?;
    stream.copy(&rows, &mut pixels)?;
    let frame = Frame { texture: pixels.texture(Sampler::default())?, pixels, stream };
    let back = std::thread::spawn(move || {
        assert_eq!(frame.texture.format(), T::FORMAT, "{frame:?}");
        frame.pixels.to_vec(&frame.stream)
    });
    assert_eq!(back.join().unwrap()?, data);
    Ok(())
}

#[test]
fn generic_code_makes_owners_and_sends_them_away() {
    let Rig { context, .. } = &Rig::new();
    round_trip(context, [6], Vec::from_iter(0..6u8)).unwrap();
    round_trip(context, [3, 2], vec![[0.5f32, 2.0]; 6]).unwrap();
    round_trip(context, [1, 2, 3], vec![Int4::default(); 6]).unwrap();
}

/// Compiles only if each type has the traits that a program's own `derive` or thread would ask for.
const _: () = {
    const fn shared<T: Send + Sync + Debug>() {}
    const fn handle<T: Send + Sync + Debug + Clone>() {}
    const fn data<T: Send + Sync + Debug + Copy + PartialEq>() {}

    shared::<(Stream, Event, Graph, Surface, AnyArray, Error, Global<f32>)>();
    shared::<(Buffer<u8>, Pitched<u8, 3>, Pinned<u8>, RegisterError<u8>)>();
    shared::<(Mipmapped<Cubemap<u8>>, LayeredCubemap<u8>, LayeredArray<u8, 2>)>();
    shared::<(ViewMut<u8, 2>, RegionMut<u8, 2>, HostViewMut<u8, 2>)>();
    shared::<(PinnedRef<u8>, PinnedMut<u8>)>();
    handle::<(Context, Module, Kernel, Texture, Program, Compiled, Limits)>();
    handle::<(View<u8, 2>, Region<u8, 2>, HostView<u8, 2>, Global<f32>)>();
    data::<(Grid, Sampler, Format, Kind, Face, Budget, Float4, Fault)>();
};
