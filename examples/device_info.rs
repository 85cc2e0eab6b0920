//! Prints the CUDA libraries that this machine has, its devices and their limits, for bug reports.
//! Whatever is missing or broken is part of the report, so it always exits with success.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use cuda_tex::sys::{self, Driver, LoadError, Nvrtc, Runtime};
use cuda_tex::{Context, Kind};

/// A library's version and file, or why it was not loaded.
fn library<L>(
    loaded: &Result<L, LoadError>,
    version: fn(&L) -> Option<i32>,
    path: fn(&L) -> Option<&Path>,
) -> String {
    let library = match loaded {
        Ok(library) => library,
        Err(error) => return error.to_string(),
    };
    let dotted = |version| format!("CUDA {}.{}", version / 1000, version % 1000 / 10);
    let version = version(library).map_or("unknown version".into(), dotted);
    let path = path(library).unwrap_or("an unknown file".as_ref());
    format!("{version}, from {}", path.display())
}

/// An extent without its unused axes, or a dash for what the device does not have.
fn extent(sides: [usize; 3]) -> String {
    match sides {
        [0, ..] => "-".into(),
        [width, 1, 1] => format!("{width}"),
        [width, height, 1] => format!("{width} x {height}"),
        [width, height, depth] => format!("{width} x {height} x {depth}"),
    }
}

pub fn device(context: &Context) -> cuda_tex::Result<String> {
    let mut text = context.name()?;
    let mut line = |name: &str, value: &dyn Display| text += &format!("\n  {name:<20}{value}");
    let limits = context.limits();

    let (major, minor) = context.compute_capability()?;
    let processors = context.attribute(sys::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
    let pools = context.attribute(sys::CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)?;
    let (free, total) = (context.free_bytes()? >> 20, context.total_bytes()? >> 20);
    line("compute capability", &format!("{major}.{minor}"));
    line("multiprocessors", &processors);
    line("memory", &format!("{free} of {total} MiB free"));
    line("memory pools", &if pools == 0 { "no" } else { "yes" });
    line("grid", &extent(limits.grid));
    line("block", &extent(limits.block));
    line("threads in a block", &limits.block_threads);

    let bytes = |count: usize| format!("{count} bytes");
    line("shared memory", &bytes(limits.shared_bytes));
    line("texture alignment", &bytes(limits.texture_alignment_bytes));
    line("pitch alignment", &bytes(limits.texture_pitch_alignment_bytes));
    line("largest pitch", &bytes(limits.texture_pitch_bytes));
    line("largest gather", &extent(limits.gather));
    line("deep 3D array", &extent(limits.deep_3d));

    let columns = |[a, b, c]: [String; 3]| format!("{a:<24}{b:<24}{c}");
    let headings = ["texture", "mipmapped", "surface"].map(String::from);
    line("largest, in texels", &columns(headings));
    for kind in Kind::ALL {
        let most = [limits.texture(kind), limits.mipmapped(kind), limits.surface(kind)];
        line(&kind.to_string(), &columns(most.map(extent)));
    }
    Ok(text)
}

pub fn report() -> String {
    let (version, os) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let driver = Driver::load();
    let (runtime, nvrtc) = (Runtime::load(), Nvrtc::load());
    let mut parts = vec![
        format!("cuda-tex {version} on {os}, {}", std::env::consts::ARCH),
        "driver: ".to_owned() + &library(&driver, Driver::version, Driver::path),
        "runtime (cuda-tex does not need it): ".to_owned()
            + &library(&runtime, Runtime::version, Runtime::path),
        "NVRTC (only `Program` needs it): ".to_owned()
            + &library(&nvrtc, Nvrtc::version, Nvrtc::path),
    ];
    match Context::device_count() {
        Err(_) if driver.is_err() => parts.push("devices: none without a driver".into()),
        Err(error) => parts.push(format!("devices: {error}")),
        Ok(0) => parts.push("devices: none".into()),
        Ok(count) => parts.extend((0..count).map(|ordinal| {
            let text = Context::new(ordinal).and_then(|context| device(&context));
            format!("device {ordinal}: {}", text.unwrap_or_else(|error| error.to_string()))
        })),
    }
    parts.join("\n\n")
}

fn main() -> io::Result<()> {
    writeln!(io::stdout(), "{}", report())
}
