use std::ptr;
use std::time::Duration;

use crate::error::{check, Error};
use crate::handle::Handle;
use crate::loan::Loan;
use crate::{
    sys, Curve, Group, Item, KeyTable, Output, Pair, Pairing, Request, Term, Verdicts, Verifier,
};

/// The settings of a [`Scheduler`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct SchedulerOptions {
    threads: usize,
    max_batch: usize,
    capacity: usize,
}

impl SchedulerOptions {
    /// At most 1024. The default, 0, is the CPUs that this process may use.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The most jobs that a worker takes at a time. The default, 0, is 1024.
    pub fn max_batch(self, max_batch: usize) -> Self {
        Self { max_batch, ..self }
    }

    /// Limits each priority's queue, in signatures. A request that finds it full is unprocessed,
    /// for the reason `overloaded`: submit it again later, or drop it. The default, 0, is at least
    /// 16384.
    pub fn capacity(self, capacity: usize) -> Self {
        Self { capacity, ..self }
    }
}

/// Higher goes first, but none starves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Priority {
    /// For work that can wait.
    Low = 2,
    /// The default.
    #[default]
    Normal = 0,
    /// For work that others wait for.
    High = 1,
}

/// The settings of a [`Request`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct SubmitOptions {
    pub(crate) priority: Priority,
    deadline: Option<Duration>,
}

impl SubmitOptions {
    /// Sets the priority.
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Jobs that have not ended this long after submission are unprocessed.
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// To the C API, 0 is never.
    pub(crate) fn deadline_us(self) -> u64 {
        let at_least_one =
            |deadline: Duration| deadline.as_micros().max(1).try_into().unwrap_or(u64::MAX);
        self.deadline.map_or(0, at_least_one)
    }
}

/// Worker threads that gather the requests of any number of threads or tasks into batches.
///
/// Submitting copies the inputs and never blocks. Dropping the scheduler waits for the queued jobs.
///
/// ```
/// use pairlane::{Item, Priority, Scheduler, SchedulerOptions, SubmitOptions, Verifier};
///
/// let scheduler = Scheduler::new(&Verifier::new()?, SchedulerOptions::default().threads(2))?;
/// let urgent = SubmitOptions::default().priority(Priority::High);
/// let request = scheduler.submit_items(&[Item::single(b"short", b"", b"")], urgent)?;
/// assert!(matches!(request.wait()[0], pairlane::Verdict::Malformed(_)));
/// # Ok::<(), pairlane::Error>(())
/// ```
#[derive(Debug)]
pub struct Scheduler(Handle<sys::pairlane_scheduler>);

impl Scheduler {
    /// Starts workers with the verifier's settings.
    pub fn new(verifier: &Verifier, options: SchedulerOptions) -> Result<Self, Error> {
        let raw = sys::pairlane_scheduler_options {
            struct_size: size_of::<sys::pairlane_scheduler_options>(),
            threads: options.threads,
            max_batch: options.max_batch,
            capacity: options.capacity,
        };
        // SAFETY: the verifier and the options outlive the call.
        unsafe {
            Handle::new(
                |out| sys::pairlane_scheduler_new(out, verifier.0.get(), &raw),
                sys::pairlane_scheduler_free,
            )
        }
        .map(Self)
    }

    /// Later requests use this table. Those that are already queued may use either.
    pub fn set_key_table(&self, table: Option<&KeyTable>) -> Result<(), Error> {
        let table = table.map_or(ptr::null(), |table| table.0.get());
        // SAFETY: both handles are alive.
        check(unsafe { sys::pairlane_scheduler_set_key_table(self.0.get(), table) })
    }

    /// Queues the work of [`Verifier::verify_batch`].
    pub fn submit_items(
        &self,
        items: &[Item],
        options: SubmitOptions,
    ) -> Result<Request<Verdicts>, Error> {
        let mut loan = Loan::default();
        // SAFETY: the loan outlives the call, which copies the items.
        unsafe {
            Request::submit(
                options,
                |verdicts, _| verdicts,
                |out, raw| {
                    sys::pairlane_submit_items(
                        self.0.get(),
                        out,
                        loan.items(items),
                        items.len(),
                        raw,
                    )
                },
            )
        }
    }

    /// Queues the work of [`Verifier::pair`].
    pub fn submit_pairings(
        &self,
        curve: Curve,
        pairs: &[Pair],
        options: SubmitOptions,
    ) -> Result<Request<Vec<Pairing>>, Error> {
        let mut loan = Loan::default();
        // SAFETY: the loan outlives the call, which copies the pairs.
        unsafe {
            Request::submit(options, Pairing::split, |out, raw| {
                sys::pairlane_submit_pairings(
                    self.0.get(),
                    out,
                    curve.get(),
                    loan.pairs(pairs),
                    pairs.len(),
                    raw,
                )
            })
        }
    }

    /// Queues the work of [`Verifier::check_products`].
    pub fn submit_products(
        &self,
        curve: Curve,
        products: &[&[Pair]],
        options: SubmitOptions,
    ) -> Result<Request<Verdicts>, Error> {
        let mut loan = Loan::default();
        // SAFETY: the loan outlives the call, which copies the products.
        unsafe {
            Request::submit(
                options,
                |verdicts, _| verdicts,
                |out, raw| {
                    sys::pairlane_submit_products(
                        self.0.get(),
                        out,
                        curve.get(),
                        loan.products(products),
                        products.len(),
                        raw,
                    )
                },
            )
        }
    }

    /// Queues the work of [`Verifier::multi_scalar`]. The workers share a long list. They do not
    /// compress points.
    pub fn submit_multi_scalar<'a>(
        &self,
        group: Group,
        lists: &[impl AsRef<[Term<'a>]>],
        options: SubmitOptions,
    ) -> Result<Request<Vec<Output>>, Error> {
        if group.compressed {
            return Err(Error::Unsupported("a scheduler does not compress points".to_owned()));
        }
        let mut loan = Loan::default();
        let (group, terms, count) = (group.raw(), loan.term_lists(lists), lists.len());
        // SAFETY: the loan outlives the call, which copies the lists.
        unsafe {
            Request::submit(options, Output::split, |out, raw| {
                sys::pairlane_submit_multi_scalar(self.0.get(), out, &group, terms, count, raw)
            })
        }
    }
}
