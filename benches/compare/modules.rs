//! Loading code, binding to it, and recording it.

use std::ffi::CString;
use std::ptr;

use cuda_tex::sys::*;
use cuda_tex::{Array, Sampler};

use crate::bare::{self, End, cu};
use crate::calls::repeated;
use crate::launches::Adder;
use crate::table::Row;
use crate::{Bench, Outcome, PTX};

pub fn rows(bench: &Bench) -> Outcome {
    let many =
        (0..300).map(|index| format!(".visible .entry filler{index}(.param .u64 a) {{ ret; }}\n"));
    load(bench, "2 kernels", PTX)?;
    load(bench, "302 kernels", &many.fold(PTX.to_owned(), |all, kernel| all + &kernel))?;
    bind(bench)?;
    capture(bench, 2)?;
    capture(bench, 500)
}

/// The driver's cache has the compiled code after the first round. We load every kernel, so that no
/// first launch stalls, and so does C here.
fn load(bench: &Bench, size: &str, ptx: &str) -> Outcome {
    let text = CString::new(ptx)?;
    let mut ours = || {
        bench.context.load_ptx(ptx)?.kernel("add")?;
        Ok(bench.context.synchronize()?)
    };
    let mut driver = || {
        let (mut module, mut functions, mut count) = (ptr::null_mut(), [ptr::null_mut(); 302], 0);
        cu!(bench, cuModuleLoadData(&mut module, text.as_ptr().cast()));
        cu!(bench, cuModuleGetFunctionCount(&mut count, module));
        cu!(bench, cuModuleEnumerateFunctions(functions.as_mut_ptr(), count, module));
        for &function in &functions[..count as usize] {
            cu!(bench, cuFuncLoad(function));
        }
        Ok(cu!(bench, cuModuleUnload(module)))
    };
    bench.table.time(Row::new(format!("load and unload PTX, {size}")), &mut ours, &mut driver, None)
}

fn bind(bench: &Bench) -> Outcome {
    let (stream, module) = (&bench.stream, bench.context.load_ptx(PTX)?);
    let texture = Array::<f32, 2>::zeroed(stream, [64, 64])?.texture(Sampler::point())?;
    let (global, mut handle) = (module.global::<u64>("bound")?, texture.handle());
    module.bind_texture(stream, "bound", &texture)?;
    assert_eq!(global.to_vec(stream)?, [handle]);
    let (from, to) = (End::Host((&raw mut handle).cast()), End::Device(global.raw_parts().0, 8, 1));
    repeated(
        bench,
        Row { repeats: 100, ..Row::new("bind a texture") },
        &mut || Ok(module.bind_texture(stream, "bound", &texture)?),
        &mut || bare::copy(bench, from, to, [8, 1, 1]),
        None,
    )
}

fn capture(bench: &Bench, launches: usize) -> Outcome {
    let (mut ours, theirs) = (Adder::new(bench)?, Adder::new(bench)?);
    let mut driver = || {
        let (mut recorded, mut graph) = (ptr::null_mut(), ptr::null_mut());
        cu!(bench, cuStreamBeginCapture(theirs.stream.raw(), CU_STREAM_CAPTURE_MODE_RELAXED));
        theirs.queue_bare(launches)?;
        cu!(bench, cuStreamEndCapture(theirs.stream.raw(), &mut recorded));
        cu!(bench, cuGraphInstantiateWithFlags(&mut graph, recorded, 0));
        cu!(bench, cuGraphDestroy(recorded));
        Ok(cu!(bench, cuGraphExecDestroy(graph)))
    };
    let mut record = || {
        Ok(bench.context.capture(|stream| ours.queue_checked(Some(stream), launches)).map(drop)?)
    };
    repeated(
        bench,
        Row::new(format!("record and drop a graph of {launches} launches")),
        &mut record,
        &mut driver,
        None,
    )
}
