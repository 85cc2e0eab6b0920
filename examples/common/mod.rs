//! What the examples share, so that each shows only its own use of CUDA.

#![allow(dead_code, unused_imports, reason = "each example uses a part")]

mod check;
pub mod picture;
pub mod scenery;
mod texels;

use std::path::PathBuf;
use std::process::ExitCode;

use cuda_tex::fake::Gpu;
use cuda_tex::{Context, Error, Stream};

pub use check::{BILINEAR, check};
pub use texels::{Colour, Texels, Value, mix};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const NAME: &str = env!("CARGO_CRATE_NAME");

/// Device 0, or `None` if this machine has no driver at all. A driver that fails is an error.
pub fn device() -> Outcome<Option<Context>> {
    match Context::new(0) {
        Err(Error::Load(error)) if error.is_absent() => Ok(None),
        context => Ok(Some(context?)),
    }
}

/// A stream on device 0, for an example that the fake cannot serve.
pub fn stream() -> Outcome<Stream> {
    let context = device()?.ok_or(
        "this example needs an NVIDIA GPU, and no driver was found; \
         the example `device_info` lists the places searched",
    )?;
    println!("device: {}", context.name()?);
    Ok(context.stream()?)
}

/// Runs `body` on device 0, or else on the fake GPU. Anything that the fake reports is an error.
pub fn on_device<T>(body: impl FnOnce(&Stream) -> Outcome<T>) -> Outcome<T> {
    let fake = Gpu::new();
    let context = device()?.map(Ok).unwrap_or_else(|| {
        println!("This machine has no NVIDIA driver, so the kernels run on the fake GPU.");
        fake.context()
    })?;
    println!("device: {}", context.name()?);
    let outcome = body(&context.stream()?);
    fake.violations().first().map_or(outcome, |violation| Err(violation.to_string().into()))
}

/// Whether times mean nothing here, and large jobs are slow.
pub fn is_fake(stream: &Stream) -> bool {
    stream.context().driver().path().is_none()
}

/// The command line's arguments, which are at most the paths in `names`.
pub fn paths<const N: usize>(names: [&str; N]) -> Outcome<[Option<PathBuf>; N]> {
    let mut given = std::env::args_os().skip(1);
    let paths = names.map(|_| given.next().map(PathBuf::from));
    let is_option = |path: &PathBuf| path.to_string_lossy().starts_with('-');
    if given.next().is_some() || paths.iter().flatten().any(is_option) {
        let names = names.map(|name| format!(" [{name}]")).concat();
        return Err(format!("usage: {NAME}{names}").into());
    }
    Ok(paths)
}

/// `path`, or else a PNG named after the example, in the working directory.
pub fn output(path: Option<PathBuf>) -> PathBuf {
    path.unwrap_or_else(|| format!("{NAME}.png").into())
}

/// Runs `body`, and prints its error as text. Returning it from `main` would print its `Debug`
/// form.
pub fn run(body: impl FnOnce() -> Outcome) -> ExitCode {
    match body() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{NAME}: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Runs `render`, and saves its picture where the command line says.
pub fn show<T: Value>(render: fn(&Stream) -> Outcome<Texels<T, 2>>) -> ExitCode {
    run(|| {
        let [path] = paths(["OUTPUT.png"])?;
        let path = output(path);
        picture::Picture::from(&on_device(render)?).write(&path)?;
        println!("wrote {}", path.display());
        Ok(())
    })
}
