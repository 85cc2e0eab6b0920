//! Compares CUDA 12 with CUDA 13, and adds to the new declarations what only the old ones have.

use std::collections::BTreeSet;
use std::path::Path;

use quote::{ToTokens, format_ident};
use syn::Item;

use super::headers::{Headers, name_of, text};
use super::layout::{self, Member};
use super::{Api, Result, macros};

/// Fails unless `classified` lists exactly the differences that there are, each truthfully.
pub fn check(api: &Api, old: &Headers, new: &Headers, library_12: Option<&Path>) -> Result<()> {
    let known = &api.classified;
    let mut faults = Vec::new();
    let mut compare = |kind: &str, found: BTreeSet<String>, listed: Vec<&str>| {
        let listed: BTreeSet<_> = listed.into_iter().map(String::from).collect();
        for name in found.difference(&listed) {
            faults.push(format!("{name} differs between 12 and 13, but is not listed as {kind}"));
        }
        for name in listed.difference(&found) {
            faults.push(format!("{name} is listed as {kind}, but is not"));
        }
    };

    let (extended, rearranged) = changed_records(old, new);
    compare("extended", extended, known.extended.to_vec());
    compare("rearranged", rearranged, known.rearranged.to_vec());
    compare("revalued", changed_constants(old, new), known.revalued.to_vec());
    let handled = known.remapped.iter().chain(known.refused);
    compare(
        "remapped or refused",
        changed_functions(api, old, new, library_12)?,
        handled.map(|(name, _)| *name).collect(),
    );
    for (name, export) in known.remapped {
        if !same_abi(api, old, export, new, name) {
            faults.push(format!("{export} of CUDA 12 cannot stand for {name}"));
        }
    }

    if faults.is_empty() {
        return Ok(());
    }
    let faults = faults.join("\n  ");
    Err(format!("generator/classified.rs is wrong for the {}:\n  {faults}", api.name).into())
}

/// The records that changed: those whose old members kept their places, and the others.
fn changed_records(old: &Headers, new: &Headers) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut extended, mut rearranged) = (BTreeSet::new(), BTreeSet::new());
    let names = new.items.iter().filter_map(name_of);
    for name in names.filter(|name| !layout::is_unnamed(name)) {
        let (Some(was), Some(is)) = (layout::record(old, &name), layout::record(new, &name)) else {
            continue;
        };
        if was == is {
            continue;
        }
        let mut lost = was.members.difference(&is.members);
        if is.size >= was.size && is.align >= was.align && lost.all(is_filler) {
            extended.insert(name);
        } else {
            rearranged.insert(name);
        }
    }
    (extended, rearranged)
}

/// Whether a member only holds space for later versions.
fn is_filler(member: &Member) -> bool {
    let path = member.path.to_lowercase();
    let mut parts = path.split('.').map(|part| part.trim_start_matches('_'));
    let fillers = ["reserved", "pad", "internal_padding", "bindgen_padding", "oversize"];
    parts.any(|part| fillers.iter().any(|filler| part.starts_with(filler)))
}

fn changed_constants(old: &Headers, new: &Headers) -> BTreeSet<String> {
    // An enumerator's value is wrapped in its enum, whose tag is no part of the ABI.
    let value = |item: &Item| match item {
        Item::Const(constant) => Some(match &*constant.expr {
            syn::Expr::Call(wrapped) => text(&wrapped.args),
            plain => text(plain),
        }),
        _ => None,
    };
    let changed = |item: &Item| {
        let name = name_of(item)?;
        (value(old.get(&name)?)? != value(item)?).then_some(name)
    };
    new.items.iter().filter_map(changed).collect()
}

/// The CUDA 13 functions whose name would reach something else in a CUDA 12 library.
fn changed_functions(
    api: &Api,
    old: &Headers,
    new: &Headers,
    library_12: Option<&Path>,
) -> Result<BTreeSet<String>> {
    // SAFETY: this is NVIDIA's library, from the pinned wheel.
    let library = library_12.map(|path| unsafe { libloading::Library::new(path) });
    let library = library.transpose().map_err(|error| format!("{error:?}"))?;
    let exported = |name: &str| {
        // SAFETY: the symbol is only looked for, never used.
        (library.iter()).any(|library| unsafe { library.get::<*const ()>(name) }.is_ok())
    };
    let renamed = macros::renamed_functions(old);
    let changed = |name: &&String| {
        if old.functions.contains_key(*name) {
            !same_abi(api, old, name, new, name)
        } else {
            // An export that its own headers hide is kept for older programs, with an older ABI.
            exported(name) || renamed.contains_key(*name)
        }
    };
    Ok(new.functions.keys().filter(changed).cloned().collect())
}

fn same_abi(api: &Api, old: &Headers, old_name: &str, new: &Headers, new_name: &str) -> bool {
    let (Some(was), Some(is)) = (old.functions.get(old_name), new.functions.get(new_name)) else {
        return false;
    };
    let reached = old.reach(&was.inputs);
    layout::prototype(old, was) == layout::prototype(new, is)
        && !(api.classified.rearranged.iter()).any(|name| reached.contains(*name))
}

/// Adds the functions that only CUDA 12 has, or has in a form of its own, with their types.
pub fn merge(api: &Api, old: &Headers, new: &mut Headers) {
    let known = &api.classified;
    let mut needed = BTreeSet::new();
    for (export, function) in &old.functions {
        let own_form = known.refused.iter().find(|(name, _)| name == export);
        let name = own_form.map_or(export.as_str(), |(_, own_name)| own_name);
        if !new.functions.contains_key(name) {
            needed.extend(old.reach(&function.inputs));
            let mut function: syn::Signature = with_old_layouts(api, function);
            function.ident = format_ident!("{name}");
            new.functions.insert(name.to_owned(), function);
        }
    }
    needed.retain(|name| new.get(name).is_none() || known.rearranged.contains(&name.as_str()));
    needed.retain(|name| !layout::is_unnamed(name));
    for item in &old.items {
        let Some(name) = name_of(item) else { continue };
        // An unnamed record goes with the one that holds it, and an enumerator with its enum.
        let owner = match item {
            Item::Const(constant) => text(&constant.ty),
            _ => name.split("__bindgen_ty_").next().unwrap_or(&name).to_owned(),
        };
        if needed.contains(&owner) {
            new.push(with_old_layouts(api, item));
        }
    }
}

/// Gives each rearranged record in `tokens` its CUDA 12 name.
fn with_old_layouts<T: ToTokens + syn::parse::Parse>(api: &Api, tokens: &T) -> T {
    let mut source = text(tokens);
    for name in api.classified.rearranged {
        source = source.replace(name, &format!("{name}_v12"));
    }
    syn::parse_str(&source).expect("only names changed")
}
