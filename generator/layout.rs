//! Describes types and signatures by what matters to the ABI, so that two versions can be compared.

use std::collections::BTreeSet;

use syn::{Field, FnArg, Item, ReturnType, Signature, Type};

use super::headers::{Headers, text};

/// A struct or union on x86-64 Linux.
#[derive(PartialEq)]
pub struct Record {
    pub size: usize,
    pub align: usize,
    /// Members of unnamed inner records stand here under their full paths.
    pub members: BTreeSet<Member>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    /// As C writes it: `res.pitch2D.width`.
    pub path: String,
    pub offset: usize,
    pub ty: String,
}

/// The named fields of a struct or union. Enums and opaque handles have none.
pub fn fields(item: &Item) -> Vec<&Field> {
    let fields: Vec<_> = match item {
        Item::Struct(item) => item.fields.iter().collect(),
        Item::Union(item) => item.fields.named.iter().collect(),
        _ => Vec::new(),
    };
    let declared = |field: &&Field| field.ident.as_ref().is_some_and(|name| name != "_unused");
    fields.into_iter().filter(declared).collect()
}

/// bindgen numbers unnamed records, and the numbers shift between versions.
pub fn is_unnamed(name: &str) -> bool {
    name.contains("__bindgen_ty_")
}

pub fn record(headers: &Headers, name: &str) -> Option<Record> {
    let item = headers.get(name)?;
    let fields = fields(item);
    if fields.is_empty() {
        return None;
    }
    let mut record =
        Record { size: 0, align: declared_align(item).unwrap_or(1), members: BTreeSet::new() };
    for field in fields {
        let (size, align) = size_and_align(headers, &field.ty);
        let offset = match item {
            Item::Union(_) => 0,
            _ => record.size.next_multiple_of(align),
        };
        record.size = record.size.max(offset + size);
        record.align = record.align.max(align);

        let (path, ty) = (text(&field.ident), spell(headers, &field.ty));
        match self::record(headers, &ty).filter(|_| is_unnamed(&ty)) {
            Some(inner) => record.members.extend(inner.members.into_iter().map(|member| {
                let anonymous = path.starts_with("__bindgen_anon_");
                Member {
                    path: if anonymous { member.path } else { format!("{path}.{}", member.path) },
                    offset: offset + member.offset,
                    ty: member.ty,
                }
            })),
            None => drop(record.members.insert(Member { path, offset, ty })),
        }
    }
    record.size = record.size.next_multiple_of(record.align);
    Some(record)
}

fn declared_align(item: &Item) -> Option<usize> {
    let source = text(item);
    let (_, rest) = source.split_once("repr (align (")?;
    rest.split(')').next()?.parse().ok()
}

fn size_and_align(headers: &Headers, ty: &Type) -> (usize, usize) {
    let ty = headers.resolve(ty);
    if let Type::Array(array) = &ty {
        let len: usize = text(&array.len).trim_end_matches("usize").parse().expect("a literal");
        let (size, align) = size_and_align(headers, &array.elem);
        return (size * len, align);
    }
    let name = text(&ty);
    if let Some(record) = record(headers, &name) {
        return (record.size, record.align);
    }
    let size = match name.as_str() {
        "c_char" | "c_schar" | "c_uchar" | "i8" | "u8" => 1,
        "c_short" | "c_ushort" | "i16" | "u16" => 2,
        "c_int" | "c_uint" | "i32" | "u32" | "f32" => 4,
        "c_long" | "c_ulong" | "c_longlong" | "c_ulonglong" => 8,
        "i64" | "u64" | "usize" | "f64" => 8,
        _ if matches!(ty, Type::Ptr(_)) || name.contains(" fn ") => 8,
        _ => match headers.get(&name) {
            Some(Item::Struct(newtype)) if newtype.fields.len() == 1 => {
                let integer = newtype.fields.iter().next().expect("one field");
                return size_and_align(headers, &integer.ty);
            }
            _ => panic!("the size of `{name}` is unknown"),
        },
    };
    (size, size)
}

/// The type with its typedefs resolved and without `const`.
fn spell(headers: &Headers, ty: &Type) -> String {
    match headers.resolve(ty) {
        Type::Ptr(pointer) => format!("*{}", spell(headers, &pointer.elem)),
        Type::Array(array) => format!("[{}; {}]", spell(headers, &array.elem), text(&array.len)),
        other => text(&other),
    }
}

/// The parameter and result types, without the parameters' names.
pub fn prototype(headers: &Headers, function: &Signature) -> String {
    let parameters = function.inputs.iter().map(|input| match input {
        FnArg::Typed(parameter) => spell(headers, &parameter.ty),
        FnArg::Receiver(_) => unreachable!("C has no methods"),
    });
    let result = match &function.output {
        ReturnType::Type(_, ty) => spell(headers, ty),
        ReturnType::Default => "()".into(),
    };
    format!("({}) -> {result}", parameters.collect::<Vec<_>>().join(", "))
}
