//! DLPack tensors in and out. C does each row's fills and hand-overs
//! with nothing to describe or check.

use std::ptr;
use std::sync::Arc;

use cuda_tex::sys::*;
use cuda_tex::{Pitched, dlpack};

use crate::bare::cu;
use crate::calls::repeated;
use crate::table::Row;
use crate::{Bench, Outcome};

pub fn rows(bench: &Bench) -> Outcome {
    let (stream, raw, other) = (&bench.stream, bench.stream.raw(), bench.context.stream()?);
    let mut event = ptr::null_mut();
    cu!(bench, cuEventCreate(&mut event, CU_EVENT_DISABLE_TIMING.0));
    for (side, repeats) in [(64, 50), (3001, 1)] {
        let row = |what: &str| Row { repeats, ..Row::new(format!("{what}, {side} x {side} f32")) };
        let mut image = Pitched::<f32, 2>::zeroed(stream, [side, side])?;
        let (address, pitch, bits) = (image.raw(), image.pitch_bytes(), 1.5_f32.to_bits());
        let fill = |on| -> Outcome {
            Ok(cu!(bench, cuMemsetD2D32Async(address, pitch, bits, side, side, on)))
        };
        let hand_over = |from, to| -> Outcome {
            cu!(bench, cuEventRecord(event, from));
            Ok(cu!(bench, cuStreamWaitEvent(to, event, 0)))
        };

        let tensor: Arc<dlpack::Versioned> =
            Arc::new(dlpack::export_mut(&mut image, Some(stream))?);
        // SAFETY: it was exported for this stream, and is used on no other meanwhile.
        let import = || unsafe { Pitched::<f32, 2>::from_dlpack(stream, tensor.clone()) };
        repeated(
            bench,
            row("DLPack: import and fill"),
            &mut || Ok(import()?.fill(stream, 1.5)?),
            &mut || fill(raw),
            None,
        )?;
        import()?.fill(stream, 2.5)?;
        assert!(image.to_vec(stream)?.iter().all(|&value| value == 2.5));
        drop(tensor);

        repeated(
            bench,
            row("DLPack: export, fill on its stream, delete and fill"),
            &mut || {
                let tensor: dlpack::Versioned = dlpack::export_mut(&mut image, Some(&other))?;
                fill(other.raw())?;
                drop(tensor);
                Ok(image.fill(stream, 1.5)?)
            },
            &mut || {
                hand_over(raw, other.raw())?;
                fill(other.raw())?;
                hand_over(other.raw(), raw)?;
                fill(raw)
            },
            None,
        )?;
    }
    Ok(cu!(bench, cuEventDestroy(event)))
}
