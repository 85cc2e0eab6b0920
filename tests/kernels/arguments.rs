use cuda_tex::fake::Settings as Machine;
use cuda_tex::{
    ArgList, Array, Buffer, Error, Float4, Grid, KernelArg, ModuleError, Sampler, Untyped,
};

use crate::globals::Settings;
use crate::support::{Outcome, Rig, refused};

#[test]
fn ptx_tells_count_size_and_float_from_integer() -> Outcome {
    let rig = Rig::new();
    let fill = rig.basic().kernel("fill")?;
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 3)?;
    refused(
        rig.run(&fill, (&mut out, 5.0, 3, 1, 0.5_f32)),
        &["`fill`", "argument 2", "float", "f64"],
    );
    refused(
        rig.run(&fill, (&mut out, 5_f32, 3_usize, 1, 0.5_f32)),
        &["argument 3", "int", "usize"],
    );
    let error =
        refused(rig.run(&fill, (&mut out, 5_f32, 3, 1, 1)), &["argument 5", "float", "i32"]);
    assert!(matches!(error, Error::Module(ModuleError::ArgumentType { position: 5, .. })));
    refused(rig.run(&fill, (1.0_f64, 5_f32, 3, 1, 0.5_f32)), &["argument 1", "pointer", "f64"]);
    refused(rig.run(&fill, (&mut out, 5_f32, 3, 1)), &["`fill`", "5 arguments", "4 were given"]);
    assert_eq!(out.to_vec(&rig.stream)?, [0.0; 3]);

    rig.run_grid(&fill, Grid::cover([3], [2]), (&mut out, 5_f32, 3_u32, 1, 0.5_f32))?;
    assert_eq!(out.to_vec(&rig.stream)?, [5.5, 6.5, 7.5]);
    Ok(())
}

#[test]
fn a_mangled_name_tells_pointers_apart() -> Outcome {
    let rig = Rig::new();
    let (module, stream) = (rig.basic(), &rig.stream);
    let (blur, sample) = (module.kernel("blur")?, module.kernel("sample")?);
    let texture = Array::from_slice(stream, [2], &[1.0_f32, 2.0])?.texture(Sampler::point())?;
    let (floats, mut out) = (Buffer::<f32>::zeroed(stream, 4)?, Buffer::<f32>::zeroed(stream, 1)?);
    refused(rig.run(&blur, (&texture, 1)), &["`blur`", "argument 1", "float*", "&Texture"]);
    refused(
        rig.run(&blur, (&mut Buffer::<u8>::zeroed(stream, 4)?, 1)),
        &["float*", "&mut Buffer<u8>"],
    );
    refused(
        rig.run(&blur, (&mut Buffer::<i32>::zeroed(stream, 4)?, 1)),
        &["float*", "Buffer<i32>"],
    );
    refused(rig.run(&blur, (4_usize, 1)), &["float*", "usize"]);
    refused(rig.run(&blur, (&floats, 1)), &["float*", "&Buffer<f32>", "`&mut`"]);
    refused(rig.run(&sample, (&floats, &mut out)), &["argument 1", "unsigned long long"]);

    rig.run(&sample, (&texture, &mut out))?;
    assert_eq!(out.to_vec(stream)?, [2.0]);
    Ok(())
}

#[test]
fn vectors_match_by_lanes_and_structs_by_size() -> Outcome {
    let rig = Rig::new();
    let kernel = rig.basic().kernel("vectors")?;
    let (a, b, c) =
        (Float4::new(0.0, 0.0, 0.0, 1.0), [0_u8, 0, 2], Settings { gain: 1.0, count: 2 });
    let mut floats = Buffer::<f32>::zeroed(&rig.stream, 8)?;
    let mut out = Buffer::<[f32; 4]>::zeroed(&rig.stream, 1)?;
    refused(rig.run(&kernel, (&mut floats, a, b, c, true, 3_usize)), &["float4*", "Untyped"]);
    refused(rig.run(&kernel, (&mut out, [0_i32; 4], b, c, true, 3_usize)), &["float4", "[i32; 4]"]);
    refused(
        rig.run(&kernel, (&mut out, a, b, [c; 2], true, 3_usize)),
        &["Settings (8 bytes)", "16 bytes"],
    );
    refused(
        rig.run(&kernel, (Untyped(floats.slice_mut(1..)?), a, b, c, true, 3_usize)),
        &["multiple of 16"],
    );

    rig.run(&kernel, (&mut out, a, b, c, true, 3_usize))?;
    rig.run(&kernel, (Untyped(floats.slice_mut(4..)?), a, b, c, true, 3_i64))?;
    assert_eq!(out.to_vec(&rig.stream)?, [[1.0, 2.0, 3.0, 4.0]]);
    assert_eq!(floats.to_vec(&rig.stream)?[4..], [1.0, 2.0, 3.0, 4.0]);
    Ok(())
}

#[test]
fn thirty_two_arguments_as_a_tuple_and_as_a_list() -> Outcome {
    let rig = Rig::new();
    let many = rig.basic().kernel("many")?;
    let mut out = Buffer::<i32>::zeroed(&rig.stream, 2)?;
    #[rustfmt::skip]
    rig.run(&many, (&mut out, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2))?;

    let mut list = ArgList::new();
    list.push(out.slice_mut(1..)?);
    (1..31).for_each(|value| _ = list.push(value));
    refused(rig.run(&many, &list), &["32 arguments", "31 were given"]);
    rig.run(&many, &*list.push(3))?;
    drop(list);
    refused(rig.run(&many, &(0..100).collect::<ArgList>()), &["100 were given"]);
    assert_eq!(out.to_vec(&rig.stream)?, [2030, 3465]);
    Ok(())
}

#[test]
fn what_a_struct_points_to_is_kept_and_ordered_once_declared() -> Outcome {
    #[repr(C)]
    struct Job {
        from: u64,
        out: u64,
    }
    // SAFETY: it has the layout of the kernel's `Job`.
    unsafe impl KernelArg for Job {}

    let rig = Rig::new();
    let (kernel, other) = (rig.basic().kernel("indirect")?, rig.context.stream()?);
    let texture = Array::from_slice(&other, [2], &[1.0_f32, 2.0])?.texture(Sampler::point())?;
    let mut out = Buffer::<f32>::zeroed(&other, 1)?;
    let job = Job { from: texture.handle(), out: out.raw() };
    // SAFETY: the kernel reads the texture and writes out[0], and both are declared.
    unsafe { kernel.launch_using(&rig.stream, Grid::new([1], [1]), (job,), (&texture, &mut out)) }?;
    drop((texture, kernel));
    assert_eq!(out.to_vec(&other)?, [2.0]);
    Ok(())
}

/// A kernel that adds the first byte and the last word of a struct of `size_bytes`.
fn ends_of_struct(rig: &Rig, size_bytes: usize) -> cuda_tex::Result<cuda_tex::Kernel> {
    let ptx = format!(
        ".version 7.0
        .target sm_50
        .address_size 64
        .visible .entry ends(.param .align 8 .b8 given[{size_bytes}], .param .u64 out) {{
            .reg .b64 %a<3>;
            .reg .b16 %b<4>;
            ld.param.v4.u8 {{%b0, %b1, %b2, %b3}}, [given];
            cvt.u64.u16 %a0, %b0;
            ld.param.u64 %a1, [given+{}];
            ld.param.u64 %a2, [out];
            add.u64 %a0, %a0, %a1;
            st.u64 [%a2], %a0;
            ret;
        }}",
        size_bytes - 8
    );
    rig.context.load_ptx(&ptx)?.kernel("ends")
}

#[test]
fn a_struct_arrives_whatever_its_padding_and_size() -> Outcome {
    #[repr(C)]
    struct Padded(u8, u64);
    // SAFETY: it has the layout of the kernel's struct.
    unsafe impl KernelArg for Padded {}

    let rig = Rig::new();
    let (small, large) = (ends_of_struct(&rig, 16)?, ends_of_struct(&rig, 136)?);
    let mut out = Buffer::<u64>::zeroed(&rig.stream, 3)?;
    rig.run(&small, (Padded(1, 10), out.slice_mut(0..1)?))?;
    rig.run(&small, (cuda_tex::StructArg::new((2_u8, 20_u64)), out.slice_mut(1..2)?))?;
    rig.run(&large, (cuda_tex::StructArg::new((3_u8, [0_u64; 15], 30_u64)), out.slice_mut(2..3)?))?;
    assert_eq!(out.to_vec(&rig.stream)?, [11, 22, 33]);
    Ok(())
}

#[test]
fn memory_and_kernels_of_another_context_are_refused() -> Outcome {
    let (rig, other) = (Rig::fake(Machine::new()), Rig::fake(Machine::new()));
    let mut out = Buffer::<f32>::zeroed(&other.stream, 1)?;
    let fill = rig.basic().kernel("fill")?;
    refused(rig.run(&fill, (&mut out, 0_f32, 1, 0, 0_f32)), &["another context"]);
    refused(other.run(&fill, (&mut out, 0_f32, 1, 0, 0_f32)), &["another context"]);
    Ok(())
}
