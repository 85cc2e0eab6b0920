//! Each planted bug is reported at its line.

use cuda_tex::fake::{Gpu, Settings, ViolationKind};
use cuda_tex::{Context, Module, Result};

use crate::launch::{kernels, launch, program};
use crate::support::Outcome;

const SOURCE: &str = include_str!("cu/bugs.cu");

/// The lines that are marked since the end of the kernel before `name`, with their numbers and comments.
fn marks(name: &str) -> Vec<(usize, &'static str)> {
    let (mut marks, mut kernel) = (Vec::new(), None);
    for (number, line) in (1..).zip(SOURCE.lines()).skip(4) {
        kernel = kernel.or(kernels(line).next());
        marks.extend(line.split_once("// <-").map(|(_, comment)| (number, comment.trim())));
        match kernel.take_if(|_| line == "}") {
            Some(ended) if ended == name => break,
            Some(_) => marks.clear(),
            None => {}
        }
    }
    marks
}

fn check_all(load: impl Fn(&Context) -> Result<Module>) -> Outcome {
    let mut missed = Vec::new();
    for name in kernels(SOURCE) {
        let gpu = Gpu::with(Settings::new().kernel_steps(200_000));
        let context = gpu.context()?;
        let outcome = launch(&context, &load(&context)?, name);
        let marks = marks(name);
        let (kind, words) = marks[0].1.split_once(": ").ok_or(name)?;
        let is_the_bug = |report: &String| {
            let has_line = |(line, _): &(usize, _)| {
                report.split("bugs.cu:").any(|rest| {
                    rest.split(|c: char| !c.is_ascii_digit()).next() == Some(&line.to_string())
                })
            };
            report.starts_with(&format!("{kind}: kernel `{name}`"))
                && report.contains(words)
                && marks.iter().all(has_line)
        };
        let violations = gpu.violations();
        if !violations.iter().map(ToString::to_string).any(|report| is_the_bug(&report)) {
            missed.push(format!("{name}: {outcome:?}", outcome = (outcome.map(drop), &violations)));
        } else if let Err(error) = outcome {
            // A fault is the last report, and the wait's error has its text.
            let fault =
                violations.last().and_then(|it| it.message.split_once("): ")).ok_or(name)?.1;
            assert!(error.to_string().contains(fault), "{error}");
        } else {
            assert!(violations.iter().all(|it| it.kind != ViolationKind::Overrun), "{name}");
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n\n"));
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn each_is_reported_at_its_line() -> Outcome {
    check_all(|context| context.load_ptx(include_str!("cu/bugs.ptx")))
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_each_is_reported_as_program_compiles_it_and_with_debugging() -> Outcome {
    let optimised = program("bugs.cu", SOURCE);
    check_all(|context| optimised.load(context))?;
    let debug = optimised.clone().option("-G");
    check_all(|context| debug.load(context))
}
