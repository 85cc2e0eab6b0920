//! Recovers the macros that bindgen drops or misreads: renames and casts.

use std::collections::BTreeMap;

use syn::{Item, Type};

use super::Result;
use super::headers::{Headers, text};

/// The C names that a macro turns into another export: `cuMemAlloc` into `cuMemAlloc_v2`.
pub fn renamed_functions(headers: &Headers) -> BTreeMap<String, String> {
    let mut renames = BTreeMap::new();
    for (name, body) in &headers.macros {
        // The second form picks a per-thread default stream, which is off.
        if let [target] | [_, _, target, _] = body.as_slice()
            && target != name
            && headers.functions.contains_key(target)
        {
            renames.insert(name.clone(), target.clone());
        }
    }
    renames
}

/// An item for each macro that is a cast, or another name for a constant or a type.
pub fn items(headers: &Headers) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for (name, body) in &headers.macros {
        if !name.starts_with("CU") && !name.starts_with("cuda") && !name.starts_with("NVRTC") {
            continue;
        }
        let body: Vec<_> = body.iter().map(String::as_str).collect();
        let source = match body.as_slice() {
            // bindgen takes this for -1.
            ["(", "~", "0u", ")"] => format!("pub const {name}: u32 = u32::MAX;"),
            _ if headers.get(name).is_some() => continue,
            [target] if headers.get(target).is_some() => {
                format!("pub use self::{target} as {name};")
            }
            ["(", "(", "void", "*", ")", value, ")"] => {
                cast(headers, name, "*mut c_void", &format!("{value} as usize"))?
            }
            ["(", "(", "int", ")", value @ .., ")"] => {
                cast(headers, name, "c_int", &value.concat())?
            }
            ["(", "(", ty, ")", value @ .., ")"] => cast(headers, name, ty, &value.concat())?,
            ["(", ..] => return Err(format!("no rule binds the macro {name}: {body:?}").into()),
            _ => continue,
        };
        items.push(syn::parse_str(&source)?);
    }
    Ok(items)
}

fn cast(headers: &Headers, name: &str, ty: &str, value: &str) -> Result<String> {
    let ty: Type = syn::parse_str(ty)?;
    let value = match headers.resolve(&ty) {
        Type::Ptr(_) => format!("::core::ptr::without_provenance_mut({value})"),
        _ => value.to_owned(),
    };
    Ok(format!("pub const {name}: {} = {value};", text(&ty)))
}
