use std::ffi::c_void;
use std::future::Future;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::handle::Handle;
use crate::{sys, Error, SubmitOptions, Verdicts};

/// Verdicts, and the values of pairings or of multi-scalar products.
type Report = (Verdicts, Vec<u8>);

#[derive(Debug, Default)]
struct Slot {
    report: Option<Report>,
    waker: Option<Waker>,
}

#[derive(Debug, Default)]
struct Mailbox {
    slot: Mutex<Slot>,
    arrived: Condvar,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Slot> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// # Safety
/// `elements` has `count` elements, and may be null if that is 0.
unsafe fn array<'a, T>(elements: *const T, count: usize) -> &'a [T] {
    if count == 0 {
        return &[];
    }
    // SAFETY: as the caller promises.
    unsafe { std::slice::from_raw_parts(elements, count) }
}

/// Runs once for each request, mostly on a worker.
unsafe extern "C" fn deliver(context: *mut c_void, report: *const sys::pairlane_report) {
    // SAFETY: the context is the reference that `submit` gave away, and the report lasts until this
    // returns.
    let (mailbox, results, values) = unsafe {
        let report = &*report;
        (
            Arc::from_raw(context.cast::<Mailbox>()),
            array(report.results, report.count),
            [array(report.gt, report.gt_size), array(report.output, report.output_size)].concat(),
        )
    };
    let mut slot = mailbox.lock();
    slot.report = Some((Verdicts::from_raw(results), values));
    let waker = slot.waker.take();
    drop(slot);
    mailbox.arrived.notify_one();
    if let Some(waker) = waker {
        // A panic has no caller to go to. Its message has been printed.
        drop(catch_unwind(AssertUnwindSafe(|| waker.wake())));
    }
}

/// Work that a [`Scheduler`](crate::Scheduler) has queued. [`wait`](Self::wait) for it, or `.await`
/// it under any executor. Dropping it cancels it.
#[derive(Debug)]
#[must_use = "a dropped request is cancelled"]
pub struct Request<T> {
    handle: Handle<sys::pairlane_request>,
    mailbox: Arc<Mailbox>,
    finish: fn(Verdicts, &[u8]) -> T,
}

impl<T> Request<T> {
    /// # Safety
    /// `call` passes its arguments to one of the C API's functions that submit.
    pub(crate) unsafe fn submit(
        options: SubmitOptions,
        finish: fn(Verdicts, &[u8]) -> T,
        call: impl FnOnce(
            &mut *mut sys::pairlane_request,
            &sys::pairlane_submit_options,
        ) -> sys::pairlane_status,
    ) -> Result<Self, Error> {
        let mailbox = Arc::new(Mailbox::default());
        let context = Arc::into_raw(Arc::clone(&mailbox));
        let raw = sys::pairlane_submit_options {
            struct_size: size_of::<sys::pairlane_submit_options>(),
            priority: options.priority as u32,
            flags: sys::PAIRLANE_SUBMIT_NO_WAIT,
            deadline_us: options.deadline_us(),
            callback: Some(deliver),
            context: context.cast_mut().cast(),
        };
        // SAFETY: the call makes a request.
        match unsafe { Handle::new(|out| call(out, &raw), sys::pairlane_request_free) } {
            Ok(handle) => Ok(Self { handle, mailbox, finish }),
            Err(error) => {
                // SAFETY: after an error there is no report, so `deliver` will not take this back.
                drop(unsafe { Arc::from_raw(context) });
                Err(error)
            }
        }
    }

    /// Blocks until every job has its result.
    pub fn wait(self) -> T {
        let mut slot = self.mailbox.lock();
        loop {
            if let Some((verdicts, values)) = slot.report.take() {
                return (self.finish)(verdicts, &values);
            }
            slot = self.mailbox.arrived.wait(slot).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Drops the jobs that have not ended. They are reported as unprocessed.
    pub fn cancel(&self) {
        // SAFETY: the handle is alive. If the call fails, the jobs merely run.
        unsafe { sys::pairlane_request_cancel(self.handle.get()) };
    }
}

impl<T> Future for Request<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let mut slot = self.mailbox.lock();
        let Some((verdicts, values)) = slot.report.take() else {
            slot.waker = Some(context.waker().clone());
            return Poll::Pending;
        };
        Poll::Ready((self.finish)(verdicts, &values))
    }
}

impl<T> Drop for Request<T> {
    fn drop(&mut self) {
        // Until the report has come, the library holds the other reference.
        if Arc::strong_count(&self.mailbox) > 1 {
            self.cancel();
        }
    }
}
