//! A checked form for each thing that C passes, and the advice that leads to it.

use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

const SOURCE: &str = r#"
    __global__ void add(const float* a, float step, int n, float* out) {
        for (int i = 0; i < n; i++) out[i] = (a ? a[i] : 0) + step;
    }
    __global__ void by_reference(const float& from, float& to) { to = from; }
    template <class... T> __global__ void pack(T*... out) { int unused[] = {(*out = 2, 0)...}; (void)unused; }
    template __global__ void pack(double*, int*);
    __global__ void volume(cudaPitchedPtr to, cudaExtent size) {
        for (size_t z = 0; z < size.depth; z++)
            for (size_t y = 0; y < size.height; y++)
                ((int*)((char*)to.ptr + (z * to.ysize + y) * to.pitch))[size.width - 1] = to.xsize + 10 * y + 100 * z;
    }
    struct Mixed { int c; float2 v; float* to; };
    __global__ void mixed(Mixed all) { *all.to = all.v.y + all.c; }
    struct Wrapped { float* to; };
    __global__ void odd(Wrapped out, bool flag, const float4* four) { *out.to = flag + four->w; }
"#;

/// The module as `Program` gives it, and as PTX from elsewhere would.
fn modules(rig: &Rig) -> Result<[Module; 2]> {
    let program = Program::new(SOURCE);
    let bare = program.compile("compute_75")?.ptx().replace("// cuda-tex signature", "//");
    Ok([program.load(&rig.context)?, rig.context.load_ptx(bare)?])
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_packs_and_references_are_pointers() -> Outcome {
    let rig = Rig::new();
    for module in modules(&rig)? {
        let (pack, by_reference) =
            (module.kernel("pack<double, int>")?, module.kernel("by_reference")?);
        let (mut doubles, mut ints) =
            (Buffer::<f64>::zeroed(&rig.stream, 1)?, Buffer::<i32>::zeroed(&rig.stream, 1)?);
        refused(rig.run(&pack, (0.5_f64, &mut ints)), &["argument 1", "double*", "f64"]);
        rig.run(&pack, (&mut doubles, &mut ints))?;
        assert_eq!((doubles.to_vec(&rig.stream)?, ints.to_vec(&rig.stream)?), (vec![2.0], vec![2]));

        let (from, mut to) =
            (Buffer::from_slice(&rig.stream, &[3.0_f32])?, Buffer::<f32>::zeroed(&rig.stream, 1)?);
        refused(rig.run(&by_reference, (&ints, &mut to)), &["const float&", "Buffer<i32>"]);
        refused(rig.run(&by_reference, (&from, &to)), &["float&", "`&mut`"]);
        rig.run(&by_reference, (&from, &mut to))?;
        assert_eq!(to.to_vec(&rig.stream)?, [3.0]);
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_arrays_of_elements_in_place_and_null_are_checked() -> Outcome {
    let rig = Rig::new();
    let (add, stream) = (Program::new(SOURCE).load(&rig.context)?.kernel("add")?, &rig.stream);
    let rgb = Pitched::from_slice(stream, [1, 1], &[[1.0_f32, 2.0, 3.0]])?;
    let mut u = Buffer::<[[f32; 1]; 5]>::zeroed(stream, 1)?;
    refused(
        rig.run(&add, (&Buffer::<[i32; 3]>::zeroed(stream, 1)?, 0_f32, 3, &mut u)),
        &["[i32; 3]"],
    );
    rig.run(&add, (Null, 1_f32, 5, &mut u))?;
    rig.run(&add, (&rgb, 10_f32, 3, &mut u))?;
    refused(rig.run(&add, (&rgb, Null, 3, &mut u)), &["float", "Null"]);

    let shared = InPlace(&u);
    refused(rig.run(&add, (&shared, 0_f32, 5, &shared)), &["argument 4", "`&mut`"]);
    let both = InPlace(&mut u);
    rig.run(&add, (&both, 0.5_f32, 5, &both))?;
    assert_eq!(u.to_vec(&rig.context.stream()?)?, [[[11.5], [12.5], [13.5], [1.5], [1.5]]]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_the_runtimes_structs_have_their_own_types() -> Outcome {
    let rig = Rig::new();
    for module in modules(&rig)? {
        let (volume, size) = (module.kernel("volume")?, CudaExtent::new([2, 2, 2]));
        let mut memory = Pitched::<i32, 3>::zeroed(&rig.stream, [2, 3, 2])?;
        refused(rig.run(&volume, (&mut memory, size)), &["cudaPitchedPtr", "`PitchedPtr`"]);
        refused(rig.run(&volume, (PitchedPtr::new(&memory), [2; 3])), &["`CudaExtent`"]);

        let mut part = memory.region_mut([0, 1, 0], [2, 2, 2])?;
        rig.run(&volume, (PitchedPtr::new_mut(&mut part), size))?;
        assert_eq!(
            memory.to_vec(&rig.context.stream()?)?,
            [0, 0, 0, 8, 0, 18, 0, 0, 0, 108, 0, 118]
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_following_the_advice_gives_what_c_gave() -> Outcome {
    let rig = Rig::new();
    let (module, stream) = (Program::new(SOURCE).load(&rig.context)?, &rig.stream);
    let (add, odd) = (module.kernel("add")?, module.kernel("odd")?);
    let mut out = Buffer::<f32>::zeroed(stream, 1)?;
    let floats = Buffer::from_slice(stream, &[0.5_f32; 4])?;

    let error = refused(rig.run(&add, (4_usize, 1_f32, 1, &mut out)), &["`&buffer`", "`Null`"]);
    assert!(!error.to_string().contains("`as`"), "{error}");
    refused(
        rig.run(&add, (&Buffer::from_slice(stream, &[0.5])?, 1_f32, 1, &mut out)),
        &["`0.5_f32`"],
    );
    refused(rig.run(&add, (&floats, 1, 1, &mut out)), &["argument 2", "`as`"]);
    refused(rig.run(&add, (&floats, 1_f32, out.len(), &mut out)), &["argument 3", "`as`"]);
    rig.run(&add, (&floats, 1_f32, out.len() as i32, &mut out))?;
    assert_eq!(out.to_vec(stream)?, [1.5]);

    let mixed = module.kernel("mixed")?;
    refused(rig.run(&mixed, (StructArg::new((1, [1_f32, 7.0], &mut out)),)), &["`Float2`"]);
    rig.run(&mixed, (StructArg::new((1, Float2::new(1.0, 7.0), &mut out)),))?;
    assert_eq!(out.to_vec(stream)?, [8.0]);

    let flag = 256;
    refused(rig.run(&odd, (&mut out, flag, &floats)), &["Wrapped", "`StructArg`"]);
    refused(rig.run(&odd, (StructArg::new((&mut out,)), flag, &floats)), &["`value != 0`"]);
    refused(rig.run(&odd, (StructArg::new((&mut out,)), flag != 0, &floats)), &["`cast`"]);
    out.fill(stream, 0.0)?;
    rig.run(&odd, (StructArg::new((&mut out,)), flag != 0, floats.cast::<Float4>()?))?;
    assert_eq!(out.to_vec(stream)?, [1.5]);
    Ok(())
}
