//! What a file holds that we do not understand, kept so that it can be written back.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::xml::Xml;

/// Where something came from in the file. It is stored, but never makes two things unequal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Origin<T>(pub T);

impl<T> PartialEq for Origin<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> std::hash::Hash for Origin<T> {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

/// What the file had for an object besides its model. It comes only from a file: a command never sets it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extra {
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Xml>,
    pub links: Vec<KeptLink>,
}

impl Extra {
    /// All of `element` but the attributes and children named in `modelled`.
    pub fn of(element: &Xml, modelled: &[&str]) -> Self {
        let attributes = element.attributes.iter().filter(|(name, _)| !modelled.contains(&name.as_str()));
        let children = element.elements().filter(|child| !modelled.contains(&child.local()));
        Self { attributes: attributes.cloned().collect(), children: children.cloned().collect(), links: Vec::new() }
    }

    /// An element that has all this, for the model to be written into.
    pub fn element(&self, name: &str) -> Xml {
        Xml { attributes: self.attributes.clone(), ..Xml::new(name) }.holding(self.children.iter().cloned())
    }
}

/// A part of the package, such as an image, with the parts that it refers to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptPart {
    pub path: Origin<String>,
    pub content_type: String,
    pub bytes: Blob,
    pub links: Vec<KeptLink>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptLink {
    pub id: String,
    pub kind: String,
    /// An address, or the path of a part. Without `part`, one that belongs to the whole workbook.
    pub target: Origin<String>,
    pub external: bool,
    pub part: Option<KeptPart>,
}

/// Elements as the file had them, with the parts that they refer to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kept {
    pub elements: Vec<Xml>,
    pub links: Vec<KeptLink>,
    /// The root element that they stood in: its namespaces, and of a sheet its view settings.
    pub root: Origin<Option<Xml>>,
}

/// Bytes held by their hash. It serialises as the hash alone, within [`Blob::carried`].
#[derive(Clone, Default)]
pub struct Blob(Arc<(Vec<u8>, OnceLock<String>)>);

thread_local! {
    static CARRIED: RefCell<BTreeMap<String, Blob>> = RefCell::default();
}

impl Blob {
    pub fn bytes(&self) -> &[u8] {
        &self.0.0
    }

    pub fn hash(&self) -> &str {
        self.0.1.get_or_init(|| blake3::hash(self.bytes()).to_string())
    }

    /// Runs `work` with `blobs` at hand for deserialising, and returns them with those that it serialised.
    pub fn carried<T>(blobs: Vec<Self>, work: impl FnOnce() -> T) -> (T, Vec<Self>) {
        let outer = CARRIED.replace(blobs.into_iter().map(|blob| (blob.hash().to_owned(), blob)).collect());
        let result = work();
        (result, CARRIED.replace(outer).into_values().collect())
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new((bytes, OnceLock::new())))
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.bytes() == other.bytes()
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.bytes().len())
    }
}

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CARRIED.with_borrow_mut(|blobs| blobs.insert(self.hash().to_owned(), self.clone()));
        serializer.serialize_str(self.hash())
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hash = String::deserialize(deserializer)?;
        CARRIED
            .with_borrow(|blobs| blobs.get(&hash).cloned())
            .ok_or_else(|| serde::de::Error::custom("a stored part is missing"))
    }
}
