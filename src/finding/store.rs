//! Findings and campaigns on disk.
//!
//! A file is written whole or not at all, so a killed process or a full disk leaves nothing that cannot be read. Every
//! file carries its format, and one from a later release is refused.

use super::{FORMAT, Finding, Record, format_of};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

/// The subfolder for failures that are still being reduced.
pub const PENDING: &str = "pending";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{}: {}", .0.display(), .1)]
    Malformed(PathBuf, String),
    #[error("{} is in format {format}, and this ldst reads up to format {FORMAT}", path.display())]
    TooNew { path: PathBuf, format: u32 },
}

/// A finding, and where its IR is.
#[derive(Clone, Debug)]
pub struct Stored {
    pub path: PathBuf,
    pub record: Record,
}

/// For the name of a file: it is the same in every release.
pub(crate) fn stable_hash(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// Makes the folders that the file needs.
pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let attempt = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::File::create(&draft)?.write_all(text.as_bytes())?;
        fs::rename(&draft, path)
    };
    attempt().inspect_err(|_| _ = fs::remove_file(&draft)).map_err(|cause| Error::Write(path.into(), cause))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    write(path, &serde_json::to_string(value).map_err(|cause| Error::Write(path.into(), cause.into()))?)
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = fs::read_to_string(path).map_err(|cause| Error::Read(path.into(), cause))?;
    let malformed = |error: serde_json::Error| Error::Malformed(path.into(), error.to_string());
    refuse_newer(path, serde_json::from_str::<Versioned>(&text).map_err(malformed)?.format)?;
    serde_json::from_str(&text).map_err(malformed)
}

pub fn refuse_newer(path: &Path, format: u32) -> Result<(), Error> {
    if format > FORMAT { Err(Error::TooNew { path: path.into(), format }) } else { Ok(()) }
}

/// Gives the path of the IR, which is written last.
pub fn save(folder: &Path, finding: &Finding) -> Result<PathBuf, Error> {
    let path = folder.join(&finding.record.name);
    write_json(&path.with_extension("json"), &finding.record)?;
    write(&path, &finding.text).map(|()| path)
}

/// A failure that is on disk as it was seen, until this is dropped. A killed process leaves it there.
pub struct Pending(PathBuf);

impl Pending {
    pub fn new(folder: &Path, finding: &Finding) -> Result<Pending, Error> {
        save(&folder.join(PENDING), finding).map(Pending)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        // One that stays is read as a duplicate.
        _ = fs::remove_file(&self.0);
        _ = fs::remove_file(self.0.with_extension("json"));
    }
}

/// The files with this extension at or under some paths, in the order of their names.
pub fn files(roots: &[PathBuf], extension: &str) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for root in roots {
        for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(root).to_owned();
                Error::Read(path, error.into_io_error().unwrap_or(io::ErrorKind::InvalidData.into()))
            })?;
            found.extend(
                Some(entry.into_path()).filter(|path| path.extension() == Some(extension.as_ref()) && path.is_file()),
            );
        }
    }
    Ok(found)
}

/// Every finding at or under some paths, each once, in its reduced form if it has one.
pub fn read(roots: &[PathBuf]) -> Result<Vec<Stored>, Error> {
    let mut paths = files(roots, "ll")?;
    let is_pending = |path: &PathBuf| path.parent().is_some_and(|folder| folder.ends_with(PENDING));
    paths.sort_by_key(is_pending);
    let mut found = BTreeMap::new();
    for path in paths {
        match read_record(&path) {
            // A campaign that is running has just reduced it.
            Err(Error::Read(..)) if is_pending(&path) && !path.exists() => {}
            Ok(Some(record)) => _ = found.entry(record.id.clone()).or_insert(Stored { path, record }),
            other => _ = other?,
        }
    }
    Ok(found.into_values().collect())
}

/// `None` for IR that is no finding.
fn read_record(path: &Path) -> Result<Option<Record>, Error> {
    let unreadable = |cause| Error::Read(path.into(), cause);
    let lines = BufReader::new(fs::File::open(path).map_err(unreadable)?).lines();
    let Some(format) = format_of(&Vec::from_iter(lines.take(2).map_while(Result::ok)).join("\n")) else {
        return Ok(None);
    };
    refuse_newer(path, format)?;
    if path.with_extension("json").exists() {
        return read_json(&path.with_extension("json")).map(Some);
    }
    let (name, text) = (path.file_name().unwrap_or_default(), fs::read_to_string(path).map_err(unreadable)?);
    Record::from_ir(&name.to_string_lossy(), &text).map(Some).map_err(|cause| Error::Malformed(path.into(), cause))
}
