//! What is known of one kernel, and the checks that a launch of it must pass.

use std::sync::atomic::AtomicUsize;

use cuda_sys as sys;

use super::arg::Argument;
use super::grid::volume;
use super::raw::{RawFunction, RawModule};
use super::{Grid, ModuleError, Parameter};
use crate::signature::{Class, Declarations, Given, source_name};
use crate::{Axis, Context, Error, Limits, Result};

pub(super) struct Function {
    pub raw: RawFunction,
    pub name: String,
    pub symbol: String,
    pub parameters: Option<Vec<Parameter>>,
    /// The address and the name of each legacy reference that must be bound.
    pub references: Vec<(u64, String)>,
    pub most_threads: usize,
    required_block: Option<[usize; 3]>,
    /// The dynamic shared memory that the device has room for.
    pub most_shared_bytes: usize,
    /// The dynamic shared memory that the driver allows until it is asked for more.
    pub granted_shared_bytes: AtomicUsize,
}

impl Function {
    pub fn new(
        context: &Context,
        module: RawModule,
        raw: RawFunction,
        declared: &Declarations,
        symbol: &str,
    ) -> Result<Self> {
        let attribute = |attribute| raw.attribute(context.api(), attribute);
        let static_bytes = attribute(sys::CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)?;
        let required = declared
            .entry(symbol)
            .and_then(|entry| entry.required_threads);
        let mut references = Vec::new();
        for reference in declared.references_of(symbol) {
            let found = module.global(context.api(), reference)?;
            references.extend(found.map(|(address, _)| (address, source_name(reference))));
        }
        Ok(Self {
            raw,
            name: source_name(symbol),
            symbol: symbol.to_owned(),
            parameters: declared.parameters(symbol, || raw.parameter_sizes(context.api()))?,
            references,
            most_threads: attribute(sys::CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
            required_block: required.map(|block| block.map(|side| side as usize)),
            most_shared_bytes: context.limits().shared_bytes.saturating_sub(static_bytes),
            granted_shared_bytes: attribute(sys::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)?
                .into(),
        })
    }

    #[inline]
    pub fn check_block(&self, block: [usize; 3]) -> Result<()> {
        let (kernel, threads, most) = (|| self.name.clone(), volume(block), self.most_threads);
        if !(1..=most).contains(&threads) {
            return Err(ModuleError::BlockThreads {
                kernel: kernel(),
                block,
                threads,
                most,
            }
            .into());
        }
        Ok(())
    }

    #[inline]
    pub fn check_grid(&self, &Grid { blocks, block, .. }: &Grid, limits: &Limits) -> Result<()> {
        self.check_block(block)?;
        if let Some(required) = self.required_block.filter(|&required| required != block) {
            return Err(ModuleError::BlockShape {
                kernel: self.name.clone(),
                block,
                required,
            }
            .into());
        }
        self.check_sides("block", block, limits.block)?;
        self.check_sides("grid", blocks, limits.grid)
    }

    #[inline]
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

    /// Inlined into the caller, where the arguments' types are constants, this is a few comparisons.
    #[inline(always)]
    pub fn check_arguments(&self, arguments: &[Argument<'_>]) -> Result<()> {
        let Some(parameters) = self
            .parameters
            .as_deref()
            .filter(|all| all.len() == arguments.len())
        else {
            return Err(self.wrong_count(arguments.len()));
        };
        for (index, (argument, parameter)) in arguments.iter().zip(parameters).enumerate() {
            if !argument.suits(parameter) {
                return Err(self.wrong_argument(index + 1, parameter, *argument));
            }
        }
        Ok(())
    }

    #[cold]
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

    #[cold]
    fn wrong_argument(
        &self,
        position: usize,
        parameter: &Parameter,
        argument: Argument<'_>,
    ) -> Error {
        let (kernel, wanted) = (self.name.clone(), parameter.type_name().to_owned());
        let address = argument.word;
        let takes = |given| parameter.accepts(given, argument.size_bytes);
        if let Some(alignment_bytes) = parameter
            .misaligned(address)
            .filter(|_| takes(argument.given))
        {
            return ModuleError::ArgumentAlignment {
                kernel,
                position,
                wanted,
                alignment_bytes,
                address,
            }
            .into();
        }
        let advice = match argument.given {
            Given::Pointer {
                to,
                writable: false,
            } if takes(Given::Pointer { to, writable: true }) => {
                "; pass it as `&mut`, or as `Untyped(&..)` if the kernel only reads it"
            }
            Given::Pointer { .. } if parameter.pointee_bytes().is_some() => {
                "; wrap it in `Untyped` if the kernel is meant to reinterpret it"
            }
            Given::Value(value) if value.class != Class::Opaque && value.lanes == 1 => {
                "; convert it with `as`, or give a literal a suffix, as in `5.0_f32`"
            }
            _ => "",
        };
        let (wanted, given) = match (argument.given, parameter.pointee_bytes()) {
            (Given::Pointer { to, .. }, Some(bytes)) => (
                format!("{wanted} (elements of {bytes} bytes)"),
                format!(
                    "{} (elements of {} bytes)",
                    argument.type_name(),
                    to.size_bytes
                ),
            ),
            _ => (
                format!("{wanted} ({} bytes)", parameter.size_bytes()),
                format!("{} ({} bytes)", argument.type_name(), argument.size_bytes),
            ),
        };
        ModuleError::ArgumentType {
            kernel,
            position,
            wanted,
            given,
            advice,
        }
        .into()
    }
}
