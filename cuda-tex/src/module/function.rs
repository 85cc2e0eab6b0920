//! What is known of one kernel, and the checks that a launch of it must pass.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use cuda_sys as sys;

use super::arg::Argument;
use super::bind::KernelBindings;
use super::grid::volume;
use super::loaded::Loaded;
use super::raw::RawFunction;
use super::{Args, Grid, ModuleError, Parameter, mismatch};
use crate::{Axis, Error, Result};
use cuda_ptx::source_name;

/// What a repeated launch needs of one parameter.
struct Accepted {
    /// The address of the `Argument::describe` that last passed, or 0.
    passed: AtomicUsize,
    /// The bits that must be clear in an address.
    misaligned: u64,
}

pub(super) struct Function {
    pub raw: RawFunction,
    /// One for each of `parameters`.
    accepted: Option<Box<[Accepted]>>,
    most_blocks: [usize; 3],
    most_block: [usize; 3],
    pub name: String,
    pub symbol: String,
    pub parameters: Option<Vec<Parameter>>,
    pub bindings: Arc<KernelBindings>,
    pub most_threads: usize,
    required_block: Option<[usize; 3]>,
    /// From `__cluster_dims__`.
    cluster: Option<[usize; 3]>,
    /// The dynamic shared memory that the device has room for.
    pub most_shared_bytes: usize,
    /// The dynamic shared memory that the driver allows until it is asked for more.
    pub granted_shared_bytes: AtomicUsize,
}

impl Function {
    pub fn new(module: &Loaded, raw: RawFunction, symbol: &str) -> Result<Self> {
        let (context, declared) = (module.raw.resource().context(), &module.declared);
        let attribute = |attribute| raw.attribute(attribute);
        let static_bytes = attribute(sys::CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)?;
        let name = source_name(symbol);
        let required = declared.required_threads(symbol);
        let parameters = declared.parameters(symbol, || raw.parameter_sizes())?;
        let last = |parameter: &Parameter| Accepted {
            passed: 0.into(),
            misaligned: parameter.pointee_alignment_bytes() as u64 - 1,
        };
        Ok(Self {
            accepted: parameters.as_ref().map(|all| all.iter().map(last).collect()),
            most_blocks: context.limits().grid,
            most_block: context.limits().block,
            name: name.clone(),
            symbol: symbol.to_owned(),
            parameters,
            bindings: Arc::new(KernelBindings::new(module, symbol, name)?),
            most_threads: attribute(sys::CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
            required_block: required.map(|block| block.map(|side| side as usize)),
            cluster: cluster(&raw)?,
            most_shared_bytes: context.limits().shared_bytes.saturating_sub(static_bytes),
            granted_shared_bytes: attribute(sys::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)?
                .into(),
            raw,
        })
    }

    /// Whether `grid` needs no more thought: it is not empty, is within every limit, and has no
    /// more shared memory than has been granted.
    #[inline]
    pub fn takes(&self, Grid { blocks, block, shared_bytes, .. }: &Grid) -> bool {
        let within = |sides: &[usize; 3], most: &[usize; 3]| {
            (0..3).all(|at| sides[at].wrapping_sub(1) < most[at])
        };
        within(blocks, &self.most_blocks)
            && within(block, &self.most_block)
            && block[0] * block[1] * block[2] <= self.most_threads
            && self.required_block.as_ref().is_none_or(|required| required == block)
            && self.has_whole_clusters(blocks)
            && *shared_bytes <= self.granted_shared_bytes.load(Acquire)
    }

    #[inline]
    fn has_whole_clusters(&self, blocks: &[usize; 3]) -> bool {
        self.cluster.is_none_or(|cluster| (0..3).all(|at| blocks[at].is_multiple_of(cluster[at])))
    }

    pub fn check_block(&self, block: [usize; 3]) -> Result<()> {
        let (kernel, threads, most) = (|| self.name.clone(), volume(block), self.most_threads);
        if !(1..=most).contains(&threads) {
            return Err(ModuleError::BlockThreads { kernel: kernel(), block, threads, most }.into());
        }
        Ok(())
    }

    pub fn check_grid(&self, &Grid { blocks, block, .. }: &Grid) -> Result<()> {
        self.check_block(block)?;
        if let Some(required) = self.required_block.filter(|&required| required != block) {
            return Err(
                ModuleError::BlockShape { kernel: self.name.clone(), block, required }.into()
            );
        }
        if let Some(cluster) =
            self.cluster.filter(|_| !self.has_whole_clusters(&blocks) && !blocks.contains(&0))
        {
            return Err(
                ModuleError::ClusterShape { kernel: self.name.clone(), blocks, cluster }.into()
            );
        }
        self.check_sides("block", block, self.most_block)?;
        self.check_sides("grid", blocks, self.most_blocks)
    }

    fn check_sides(&self, what: &'static str, sides: [usize; 3], most: [usize; 3]) -> Result<()> {
        let Some(at) = (0..3).find(|&at| sides[at] > most[at]) else {
            return Ok(());
        };
        Err(ModuleError::GridSize {
            kernel: self.name.clone(),
            what,
            axis: Axis::ALL[at],
            asked: sides[at],
            most: most[at],
        }
        .into())
    }

    /// Whether each argument is aligned, and of the type that last passed its parameter's check.
    #[inline]
    pub fn has_accepted(&self, args: &impl Args) -> bool {
        let Some(mut accepted) = self.accepted.as_deref().map(<[_]>::iter) else { return false };
        let all = args.all(|argument| {
            accepted.next().is_some_and(|last| {
                last.passed.load(Relaxed) == argument.describe as usize
                    && argument.word & last.misaligned == 0
            })
        });
        all && accepted.next().is_none()
    }

    pub fn check_arguments(&self, arguments: &[Argument<'_>]) -> Result<()> {
        let Some(parameters) =
            self.parameters.as_deref().filter(|all| all.len() == arguments.len())
        else {
            return Err(self.wrong_count(arguments.len()));
        };
        let accepted = self.accepted.iter().flatten();
        for (index, ((argument, parameter), last)) in
            arguments.iter().zip(parameters).zip(accepted).enumerate()
        {
            let typed = (argument.describe)();
            if !typed.suits(parameter) {
                return Err(mismatch::error(&self.name, index + 1, parameter, typed).into());
            }
            if argument.word & last.misaligned != 0 {
                let (kernel, wanted) = (self.name.clone(), parameter.type_name().to_owned());
                let (position, alignment_bytes, address) =
                    (index + 1, parameter.pointee_alignment_bytes(), argument.word);
                return Err(ModuleError::ArgumentAlignment {
                    kernel,
                    position,
                    wanted,
                    alignment_bytes,
                    address,
                }
                .into());
            }
            last.passed.store(argument.describe as usize, Relaxed);
        }
        Ok(())
    }

    fn wrong_count(&self, given: usize) -> Error {
        let kernel = self.name.clone();
        let Some(parameters) = &self.parameters else {
            return ModuleError::NoSignature { kernel }.into();
        };
        let types: Vec<_> = parameters.iter().map(Parameter::type_name).collect();
        ModuleError::ArgumentCount {
            kernel,
            wanted: types.len(),
            given,
            parameters: types.join("; "),
        }
        .into()
    }
}

/// The clusters that a kernel was compiled for.
fn cluster(raw: &RawFunction) -> Result<Option<[usize; 3]>> {
    let width = raw.attribute(sys::CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH)?;
    if width == 0 {
        return Ok(None);
    }
    let height = raw.attribute(sys::CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT)?;
    let depth = raw.attribute(sys::CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH)?;
    Ok(Some([width, height.max(1), depth.max(1)]))
}
