use std::ffi::CString;
use std::path::Path;
use std::ptr;

use crate::error::{c_string, check, check_inputs, Error};
use crate::handle::Handle;
use crate::kind::{Key, Subgroup};
use crate::loan::Loan;
use crate::{sys, Decoded, Scheme, Verifier};

fn c_path(path: &Path) -> Result<CString, Error> {
    c_string(path.as_os_str().as_encoded_bytes())
}

fn lend_proofs(
    loan: &mut Loan,
    proofs: Option<&[&[u8]]>,
    key_count: usize,
) -> Result<*const sys::pairlane_bytes, Error> {
    match proofs {
        None => Ok(ptr::null()),
        Some(proofs) if proofs.len() == key_count => Ok(loan.list(proofs)),
        Some(_) => Err(Error::Argument("there must be a proof for each key".to_owned())),
    }
}

/// Validated keys, which items name by index.
#[derive(Debug)]
pub struct KeyTable(pub(crate) Handle<sys::pairlane_key_table>);

impl KeyTable {
    /// Copies the file into memory, so nothing that happens to it changes the table, and later
    /// appends need another open. The file is trusted input.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = c_path(path.as_ref())?;
        // SAFETY: the path outlives the call.
        unsafe {
            Handle::new(
                |out| sys::pairlane_key_table_open(out, path.as_ptr()),
                sys::pairlane_key_table_free,
            )
        }
        .map(Self)
    }

    /// An empty table with no file, for the keys of this scheme's group. It may grow while
    /// verifiers and schedulers use it.
    pub fn in_memory(scheme: Scheme) -> Result<Self, Error> {
        // SAFETY: the call makes a table.
        unsafe {
            Handle::new(
                |out| sys::pairlane_key_table_new(out, scheme as u32),
                sys::pairlane_key_table_free,
            )
        }
        .map(Self)
    }

    /// Adds all of the keys or none to a table [in memory](Self::in_memory), and returns the index
    /// of the first. Keys and proofs are checked as by [`Verifier::append_keys`].
    pub fn add(
        &self,
        verifier: &Verifier,
        keys: &[impl AsRef<[u8]>],
        proofs: Option<&[&[u8]]>,
    ) -> Result<u64, Error> {
        let mut loan = Loan::default();
        let (list, count) = (loan.list(keys), keys.len());
        let proofs = lend_proofs(&mut loan, proofs, count)?;
        let mut first = 0;
        // SAFETY: both lists have this length, and the loan outlives the call.
        check_inputs(|fault| unsafe {
            let (table, verifier) = (self.0.get(), verifier.0.get());
            sys::pairlane_key_table_add(table, verifier, &mut first, fault, list, proofs, count)
        })?;
        Ok(first)
    }

    /// The same for decoded keys. The caller vouches for their possession.
    pub fn add_decoded<'a, G: Subgroup>(
        &self,
        keys: impl IntoIterator<Item = &'a Decoded<Key, G>>,
    ) -> Result<u64, Error> {
        let addresses: Vec<_> = keys.into_iter().map(Decoded::address).collect();
        let (list, count) = (addresses.as_ptr().cast(), addresses.len());
        let mut first = 0;
        // SAFETY: the keys are borrowed throughout.
        check(unsafe {
            sys::pairlane_key_table_add_decoded(self.0.get(), &mut first, list, count)
        })?;
        Ok(first)
    }

    /// The key at an index. One beyond the table, or the wrong group, is [`Error::Argument`].
    pub fn key<G: Subgroup>(&self, index: u64) -> Result<Decoded<Key, G>, Error> {
        Ok(self.keys(&[index])?[0])
    }

    /// [`key`](Self::key) for many.
    pub fn keys<G: Subgroup>(&self, indices: &[u64]) -> Result<Vec<Decoded<Key, G>>, Error> {
        let mut keys = vec![Decoded::blank(); indices.len()];
        let (size, room) = (size_of_val(&keys[..]), keys.as_mut_ptr().cast());
        // SAFETY: the sizes are those of the arrays.
        check(unsafe {
            sys::pairlane_key_table_get(self.0.get(), room, size, indices.as_ptr(), indices.len())
        })?;
        Ok(keys)
    }

    /// The number of keys.
    pub fn key_count(&self) -> u64 {
        // SAFETY: the handle is alive.
        unsafe { sys::pairlane_key_table_count(self.0.get()) }
    }
}

impl Verifier {
    /// Validates the keys, and appends all or none to a table, which is made if there is none.
    /// Returns the index of the first. A bad key or proof is [`Error::NotValid`].
    ///
    /// `proofs` has a proof of possession for each key. Without them, the caller vouches for
    /// possession before keys are used in a fast aggregate.
    ///
    /// While this process uses a table from `path`, a file that is gone or replaced is
    /// [`Error::KeyTable`]. To replace a table on purpose, open the new one first.
    pub fn append_keys<T: AsRef<[u8]>>(
        &self,
        path: impl AsRef<Path>,
        scheme: Scheme,
        keys: &[T],
        proofs: Option<&[&[u8]]>,
    ) -> Result<u64, Error> {
        let path = c_path(path.as_ref())?;
        let mut loan = Loan::default();
        let proofs = lend_proofs(&mut loan, proofs, keys.len())?;
        let mut first_index = 0;
        // SAFETY: both lists have this length, and the loan outlives the call.
        check_inputs(|fault| unsafe {
            sys::pairlane_key_table_append(
                self.0.get(),
                &mut first_index,
                fault,
                path.as_ptr(),
                scheme as u32,
                loan.list(keys),
                proofs,
                keys.len(),
            )
        })?;
        Ok(first_index)
    }
}
