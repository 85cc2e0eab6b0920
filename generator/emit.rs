//! Writes the generated files. The macros that they invoke are in `cuda-sys/src`.

use std::collections::BTreeSet;

use syn::{Item, Signature};

use super::headers::{Headers, name_of, text};
use super::{Api, Result, layout, macros};

const STAMP: &str = "// Generated from wrapper.h by scripts/generate-bindings. Do not edit.\n\n";

/// Types and constants, without those named in `shared`.
pub fn types(headers: &Headers, shared: &BTreeSet<String>) -> Result<String> {
    let recovered = macros::items(headers)?;
    let replaced: BTreeSet<_> = recovered.iter().filter_map(name_of).collect();
    let outside = |names: &BTreeSet<String>, item: &Item| {
        name_of(item).is_none_or(|name| !names.contains(&name))
    };
    let kept = headers.items.iter().filter(|item| outside(&replaced, item));
    let items = kept.chain(&recovered).filter(|item| outside(shared, item));
    Ok(STAMP.to_owned() + &format(items.cloned().collect()))
}

/// The function table, the C names, the status names, and what bridges CUDA 12.
pub fn functions(api: &Api, old: &Headers, new: &Headers) -> String {
    let owner = api.owner;
    let mut out = format!("{STAMP}functions! {{\n    {owner}, {owner}Table;\n");
    for (name, function) in &new.functions {
        out += &format!("    fn {name}{};\n", signature(function));
    }

    // A C name that moved in CUDA 13 keeps its older meaning, which every driver has.
    let mut renames = macros::renamed_functions(new);
    renames.extend(macros::renamed_functions(old));
    renames.retain(|name, _| !new.functions.contains_key(name));
    out += &format!("}}\n\nc_names! {{\n    {owner};\n");
    for (name, export) in &renames {
        out += &format!("    fn {name}{} = {export};\n", signature(&new.functions[export]));
    }

    out += &format!("}}\n\nstatus! {{\n    {};\n", api.status);
    for item in &new.items {
        if let Item::Const(constant) = item
            && text(&constant.ty) == api.status
        {
            out += &format!("    {}\n", constant.ident);
        }
    }
    out += "}\n";

    let known = &api.classified;
    for (name, pairs) in [("REMAPPED", known.remapped), ("REFUSED", known.refused)] {
        if !pairs.is_empty() {
            let rows: String = pairs.iter().map(|pair| format!("    {pair:?},\n")).collect();
            out += &format!("\nconst {name}_ON_12: &[(&str, &str)] = &[\n{rows}];\n");
        }
    }
    for name in known.rearranged {
        out += &conversion(name, old, new);
    }
    out
}

/// Copies the fields that a record's two layouts share.
fn conversion(name: &str, old: &Headers, new: &Headers) -> String {
    let fields = |headers: &Headers| -> Vec<String> {
        let fields = layout::fields(headers.get(name).expect("`skew` found it"));
        fields.iter().map(|field| text(&field.ident)).collect()
    };
    let (old_fields, mut shared) = (fields(old), fields(new));
    shared.retain(|field| old_fields.contains(field) && !field.starts_with("reserved"));
    let copies: String = (shared.iter()).map(|field| format!("{field}: old.{field},")).collect();
    let source = format!(
        "impl From<{name}_v12> for {name} {{
            fn from(old: {name}_v12) -> Self {{ Self {{ {copies} ..Self::default() }} }}
        }}"
    );
    let item = syn::parse_str(&source).expect("the template is Rust");
    format!("\n{}", format(vec![item]))
}

/// `(parameters) -> result`, on one line.
fn signature(function: &Signature) -> String {
    let (inputs, output) = (&function.inputs, &function.output);
    let lines = format(vec![syn::parse_quote!(fn f(#inputs) #output {})]);
    let line = lines.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = line.replace("( ", "(").replace(", )", ")");
    line["fn f".len()..line.len() - " {}".len()].to_owned()
}

fn format(items: Vec<Item>) -> String {
    let mut file: syn::File = syn::parse_quote!();
    file.items = items;
    prettyplease::unparse(&file)
}
