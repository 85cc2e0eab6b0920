//! Runs bindgen over one library's headers and indexes what it gives.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use bindgen::callbacks::{AttributeInfo, DeriveInfo, ParseCallbacks, Token, TypeKind};
use quote::ToTokens;
use syn::{ForeignItem, Item, Signature, Type, UseTree};

use super::{Api, Result};

/// What one version of one library declares.
pub struct Headers {
    /// Types, their impls and constants, in the headers' order.
    pub items: Vec<Item>,
    /// By export name.
    pub functions: BTreeMap<String, Signature>,
    /// The tokens of each macro's body.
    pub macros: BTreeMap<String, Vec<String>>,
    /// Each type's and constant's place in `items`.
    index: BTreeMap<String, usize>,
}

impl Headers {
    pub fn parse(api: &Api, include: &[PathBuf]) -> Result<Self> {
        let macros = Rc::default();
        let source = bindgen::builder()
            .header("wrapper.h")
            .detect_include_paths(false)
            .clang_args(["--target=x86_64-unknown-linux-gnu", "-std=gnu11"])
            .clang_args(["-nostdinc", "-Igenerator/stubs"])
            .clang_args(include.iter().map(|dir| format!("-I{}", dir.display())))
            .clang_arg(format!("-D{}", api.section()))
            .allowlist_file(format!(r"(.*/)?(wrapper|{})\.h", api.files))
            // `long` vectors differ in size between Linux and Windows, and no function takes one.
            .blocklist_type("u?long[1-4].*")
            // Private to the headers, which undefine the second kind again.
            .blocklist_var("_.*|RESOURCE_ABI_.*")
            .disable_nested_struct_naming()
            .default_enum_style("newtype_global".parse()?)
            .prepend_enum_name(false)
            .derive_default(true)
            .no_debug(api.status)
            .generate_comments(false)
            .layout_tests(false)
            .use_core()
            .rust_target("1.82".parse()?)
            .formatter(bindgen::Formatter::None)
            .parse_callbacks(Box::new(Callbacks { status: api.status, macros: Rc::clone(&macros) }))
            .generate()?
            .to_string();

        let mut headers = Self {
            items: Vec::new(),
            functions: BTreeMap::new(),
            macros: macros.take(),
            index: BTreeMap::new(),
        };
        let source = source.replace(":: core :: ffi :: ", "");
        for item in syn::parse_file(&source)?.items {
            let Item::ForeignMod(block) = item else {
                headers.push(item);
                continue;
            };
            for declared in block.items {
                if let ForeignItem::Fn(function) = declared {
                    let name = function.sig.ident.to_string();
                    headers.functions.insert(name, function.sig);
                }
            }
        }
        Ok(headers)
    }

    pub fn push(&mut self, item: Item) {
        if let Some(name) = name_of(&item) {
            self.index.entry(name).or_insert(self.items.len());
        }
        self.items.push(item);
    }

    /// The type or constant of this name.
    pub fn get(&self, name: &str) -> Option<&Item> {
        self.index.get(name).map(|&at| &self.items[at])
    }

    /// Follows typedefs to the type that they stand for.
    pub fn resolve(&self, ty: &Type) -> Type {
        match self.get(&text(ty)) {
            Some(Item::Type(alias)) => self.resolve(&alias.ty),
            Some(Item::Use(alias)) => {
                let (target, _) = renaming(&alias.tree).expect("it was indexed by its new name");
                self.resolve(&syn::parse_quote!(#target))
            }
            _ => ty.clone(),
        }
    }

    /// Every type that `tokens` mentions, directly or through other types.
    pub fn reach(&self, tokens: &impl ToTokens) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut queue = vec![text(tokens)];
        while let Some(source) = queue.pop() {
            for word in source.split(|c: char| !c.is_alphanumeric() && c != '_') {
                if let Some(item) = self.get(word)
                    && found.insert(word.to_owned())
                {
                    queue.push(text(item));
                }
            }
        }
        found
    }
}

pub fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

/// The name that an item defines; for an impl, the type that it belongs to.
pub fn name_of(item: &Item) -> Option<String> {
    Some(match item {
        Item::Const(item) => item.ident.to_string(),
        Item::Impl(item) => text(&item.self_ty),
        Item::Struct(item) => item.ident.to_string(),
        Item::Type(item) => item.ident.to_string(),
        Item::Union(item) => item.ident.to_string(),
        Item::Use(item) => renaming(&item.tree)?.1.to_string(),
        _ => return None,
    })
}

/// Both names in `self::a as b`, which is how bindgen writes an enum's typedef.
fn renaming(tree: &UseTree) -> Option<(&syn::Ident, &syn::Ident)> {
    match tree {
        UseTree::Path(path) => renaming(&path.tree),
        UseTree::Rename(names) => Some((&names.ident, &names.rename)),
        _ => None,
    }
}

#[derive(Debug)]
struct Callbacks {
    status: &'static str,
    macros: Rc<RefCell<BTreeMap<String, Vec<String>>>>,
}

impl ParseCallbacks for Callbacks {
    fn modify_macro(&self, name: &str, tokens: &mut Vec<Token>) {
        let body = tokens.iter().skip(1);
        let body = body.map(|token| String::from_utf8_lossy(&token.raw).into_owned());
        let mut macros = self.macros.borrow_mut();
        macros.insert(name.to_owned(), body.collect());
    }

    fn add_derives(&self, info: &DeriveInfo<'_>) -> Vec<String> {
        match info.kind {
            TypeKind::Enum => vec!["Default".into()],
            _ => Vec::new(),
        }
    }

    fn add_attributes(&self, info: &AttributeInfo<'_>) -> Vec<String> {
        if info.name == self.status {
            vec![r#"#[must_use = "the call may have failed: check it with `result()`"]"#.into()]
        } else {
            Vec::new()
        }
    }
}
