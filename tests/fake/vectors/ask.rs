//! Puts a case to a driver, real or fake, through the same calls.

use std::ffi::CString;
use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::{Fetch, Launch};

use super::case::{Case, Form, Probe, Setup};
use crate::rig::*;

pub struct Asker {
    rig: Rig,
    kernel: CUfunction,
}

fn stand_in(launch: &Launch<'_>) {
    let [texture, _, count, form, with_lod] =
        std::array::from_fn(|position| launch.arg::<u64>(position));
    let form = Setup { form: form as u32, ..Setup::default() }.form();
    let mut probes = launch.pointer::<Probe>(1).read(0, count as usize);
    for probe in &mut probes {
        let fetch = match form {
            Form::Index => Fetch::index(probe.layer),
            Form::Gather => Fetch::at(probe.at).gather(probe.layer as usize),
            _ => Fetch::at(probe.at).layer(probe.layer),
        };
        probe.answer =
            launch.sample_bits(texture, if with_lod == 0 { fetch } else { fetch.lod(probe.lod) });
    }
    launch.pointer(1).write(0, &probes);
}

impl Asker {
    pub fn new(rig: Rig) -> Self {
        rig.gpu.stand_in("fetch", stand_in);
        let module = rig.module(&CString::new(include_str!("fetch.ptx")).unwrap());
        Self { kernel: make!(rig, cuModuleGetFunction(module, c"fetch".as_ptr())), rig }
    }

    /// The case with this driver's answers.
    pub fn ask(&self, case: &Case) -> Case {
        let (rig, setup) = (&self.rig, &case.setup);
        let (resource, release) = self.store(case);
        let sampler = CUDA_TEXTURE_DESC {
            addressMode: setup.address.map(CUaddress_mode_enum),
            filterMode: CUfilter_mode_enum(setup.filter),
            flags: setup.flags,
            mipmapFilterMode: CUfilter_mode_enum(setup.mip_filter),
            mipmapLevelBias: setup.bias,
            minMipmapLevelClamp: setup.lod_range[0],
            maxMipmapLevelClamp: setup.lod_range[1],
            borderColor: setup.border,
            ..Default::default()
        };
        let texture = rig.texture(resource, sampler);
        let questions: &[u8] = bytemuck::cast_slice(&case.probes);
        let probes = self.upload(questions);
        let args =
            [texture, probes, case.probes.len() as u64, setup.form.into(), setup.with_lod.into()];
        rig.try_launch(self.kernel, [256, 1, 1], null_mut(), &args).result().unwrap();
        let answers = bytemuck::pod_collect_to_vec(&rig.read(probes, questions.len()));
        call!(rig, cuMemFree(probes));
        call!(rig, cuTexObjectDestroy(texture));
        release();
        Case { setup: *setup, texels: case.texels.clone(), probes: answers }
    }

    fn upload(&self, bytes: &[u8]) -> u64 {
        let memory = self.rig.alloc(bytes.len());
        call!(self.rig, cuMemcpyHtoD(memory, bytes.as_ptr().cast(), bytes.len()));
        memory
    }

    /// Stores the texels, and gives what will release them.
    fn store(
        &self,
        Case { setup, texels, .. }: &Case,
    ) -> (CUDA_RESOURCE_DESC, Box<dyn FnOnce() + '_>) {
        let rig = &self.rig;
        let (format, extent) =
            ((setup.format(), setup.channels), setup.extent.map(|side| side as usize));
        let flags = match setup.form() {
            Form::Lines | Form::Planes => CUDA_ARRAY3D_LAYERED,
            Form::Cube => CUDA_ARRAY3D_CUBEMAP,
            Form::Cubes => CUDA_ARRAY3D_CUBEMAP | CUDA_ARRAY3D_LAYERED,
            Form::Gather => CUDA_ARRAY3D_TEXTURE_GATHER,
            _ => 0,
        };
        if setup.form() == Form::Index || setup.pitch != 0 {
            let memory = self.upload(texels);
            let resource = match setup.pitch as usize {
                0 => over_memory(memory, format, texels.len()),
                pitch => over_rows(memory, format, [extent[0], extent[1]], pitch),
            };
            return (resource, Box::new(move || call!(rig, cuMemFree(memory))));
        }
        if setup.levels == 0 {
            let array = rig.array(format, extent, flags);
            setup.level_extents().for_each(|extent| rig.upload(array, extent, texels));
            return (over_array(array), Box::new(move || call!(rig, cuArrayDestroy(array))));
        }
        let mipmap =
            make!(rig, cuMipmappedArrayCreate(&descriptor(format, extent, flags), setup.levels));
        let mut rest = &texels[..];
        for (level, extent) in (0..).zip(setup.level_extents()) {
            let bytes = rest.split_off(..extent.iter().product::<usize>()).unwrap();
            rig.upload(make!(rig, cuMipmappedArrayGetLevel(mipmap, level)), extent, bytes);
        }
        (over_mipmap(mipmap), Box::new(move || call!(rig, cuMipmappedArrayDestroy(mipmap))))
    }
}
