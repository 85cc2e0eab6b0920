//! What to tell the user of an argument that does not suit its parameter.

use cuda_ptx::{Class, Element, Given};

use super::describe::Type;
use super::{ModuleError, Parameter};

/// `position` counts from 1.
pub(super) fn error(
    kernel: &str,
    position: usize,
    parameter: &Parameter,
    argument: Type,
) -> ModuleError {
    let (wanted, given) = (parameter.type_name(), argument.name());
    let (wanted, given) = match (argument.given, parameter.pointee_bytes()) {
        (Given::Pointer { to, .. }, Some(bytes)) => (
            format!("{wanted} (elements of {bytes} bytes)"),
            format!("{given} (elements of {} bytes)", to.size_bytes),
        ),
        _ => (
            format!("{wanted} ({} bytes)", parameter.size_bytes()),
            format!("{given} ({} bytes)", argument.size_bytes),
        ),
    };
    let (kernel, advice) = (kernel.to_owned(), advice(parameter, argument));
    ModuleError::ArgumentType { kernel, position, wanted, given, advice }
}

fn advice(parameter: &Parameter, argument: Type) -> &'static str {
    let takes = |given| parameter.accepts(given, parameter.size_bytes());
    let takes_number = |class| takes(Given::Value(Element::scalar(class, parameter.size_bytes())));
    let is_number = |it: Element| it.class != Class::Opaque && it.lanes == 1;
    let given_number = matches!(argument.given, Given::Value(it) if is_number(it))
        || argument.given == Given::Word;
    match (argument.given, parameter.type_name()) {
        _ if argument.is_ambiguous => {
            "; a vector and an array are aligned differently, so write a vector field as `Float2`, \
             `Int4` and so on, and an array field as `Untyped([..])`"
        }
        (Given::Pointer { to, writable }, _) if parameter.is_pointer() => {
            let mutable = Type { given: Given::Pointer { to, writable: true }, ..argument };
            if !writable && mutable.suits(parameter) {
                "; pass it as `&mut`, or as `Untyped(&..)` if the kernel only reads it"
            } else {
                "; make it of that element type (`vec![0.5; n]` is `f64`: write `0.5_f32`). Only where C \
                 cast the pointer too, pass its `cast` or `cast_mut`, or wrap it in `Untyped`"
            }
        }
        _ if parameter.is_pointer() => {
            "; pass the memory itself, as `&buffer` or `&mut buffer`, or `Null` for none. A raw \
             address is the `u64` that `raw()` gives"
        }
        (_, "cudaExtent") => "; pass a `CudaExtent`",
        (_, "cudaPitchedPtr") => "; pass a `PitchedPtr`",
        (Given::Pointer { .. } | Given::Handle, _)
            if takes_number(Class::Integer) && takes_number(Class::Float) =>
        {
            "; if that is a struct, pass a `StructArg` of its fields"
        }
        _ if !given_number => "",
        (_, "bool") => "; pass a `bool`, such as `value != 0`",
        (_, "__half" | "__nv_bfloat16") => "; convert it with `from_f32` of `f16` or `bf16`",
        // It may be a pointer, or a texture or surface object.
        _ if takes(Given::Handle) => "; only if that parameter is a number, convert it with `as`",
        _ if takes_number(Class::Integer) != takes_number(Class::Float) => {
            "; convert it with `as`, or give a literal a suffix, as in `5.0_f32`"
        }
        _ => "",
    }
}
