//! Pairs each size, alignment, offset and constant of the bindings with the C expression that
//! should equal it. `tests/bindings.rs` has a C compiler judge them.

use std::path::PathBuf;

use syn::{Item, Type};

use super::headers::{Headers, name_of, text};
use super::{Api, layout};

/// A `Probes` expression for `items`, which come from the headers in `include`.
pub fn section(api: &Api, include: &[PathBuf], headers: &Headers, items: &[Item]) -> String {
    let mut rows = Vec::new();
    for item in items {
        let Some(name) = name_of(item).filter(|name| !layout::is_unnamed(name)) else {
            continue;
        };
        if let Item::Const(constant) = item {
            let is_enum =
                matches!(headers.get(&text(&headers.resolve(&constant.ty))), Some(Item::Struct(_)));
            rows.push((name.clone(), if is_enum { name + ".0" } else { name }));
        } else if !layout::fields(item).is_empty() {
            let keyword = if matches!(item, Item::Union(_)) { "union" } else { "struct" };
            let c_name = format!("{keyword} {}", name.trim_end_matches("_v12"));
            rows.push((format!("sizeof({c_name})"), format!("size_of::<{name}>()")));
            rows.push((format!("_Alignof({c_name})"), format!("align_of::<{name}>()")));
            for path in paths(headers, item) {
                if let Some(c_path) = in_c(&path) {
                    let rust = format!("offset_of!({name}, {})", path.join("."));
                    rows.push((format!("offsetof({c_name}, {c_path})"), rust));
                }
            }
        }
    }
    let rows = rows.iter().map(|(c, rust)| format!("({c:?}, {rust} as i128),\n"));
    format!(
        "Probes {{ section: {:?}, include: &{include:?}, rows: &[\n{}] }},\n",
        api.section(),
        rows.collect::<String>(),
    )
}

/// The path to every field, and to every field of an unnamed inner record.
fn paths(headers: &Headers, record: &Item) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    for field in layout::fields(record) {
        let name = vec![text(&field.ident)];
        if let Type::Path(ty) = &field.ty
            && let Some(inner) = headers.get(&text(ty))
            && layout::is_unnamed(&text(ty))
        {
            let inner = paths(headers, inner).into_iter();
            found.extend(inner.map(|path| [name.clone(), path].concat()));
        }
        found.push(name);
    }
    found
}

/// The path as C writes it, unless it ends in a field that bindgen made up.
fn in_c(path: &[String]) -> Option<String> {
    let made_up = |part: &String| part.starts_with("__bindgen");
    let parts = path.iter().filter(|part| !made_up(part));
    // bindgen adds an underscore to Rust's keywords.
    let parts = parts.map(|part| match part.as_str() {
        "fn_" => "fn",
        "type_" => "type",
        other => other,
    });
    let parts: Vec<_> = parts.collect();
    (!made_up(path.last()?)).then(|| parts.join("."))
}
