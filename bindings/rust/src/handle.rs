use std::ffi::c_void;
use std::ptr;

use crate::error::{check, Error};
use crate::sys;

/// Owns an object of the C library.
#[derive(Debug)]
pub(crate) struct Handle {
    pointer: *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: the C API lets any thread use or free any handle.
unsafe impl Send for Handle {}
// SAFETY: only freeing must not overlap a handle's other uses, and that takes `&mut self`.
unsafe impl Sync for Handle {}

impl Handle {
    /// # Safety
    /// `free` is the function that frees what `make` makes.
    pub unsafe fn new(
        make: impl FnOnce(&mut *mut c_void) -> sys::Status,
        free: unsafe extern "C" fn(*mut c_void),
    ) -> Result<Self, Error> {
        let mut pointer = ptr::null_mut();
        check(make(&mut pointer))?;
        Ok(Self { pointer, free })
    }

    pub fn get(&self) -> *mut c_void {
        self.pointer
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: this is the only owner.
        unsafe { (self.free)(self.pointer) }
    }
}
