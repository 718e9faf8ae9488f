//! Work on all cores, with results in the order of the input.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::{io, thread};

/// Runs `run_task` on each task, and passes the results to `consume` in order, on this thread.
///
/// Only a few results are ever queued, so memory does not grow with the number of tasks. The inner
/// error is the first of `consume`, which stops the work. The outer one means that a thread could
/// not be started.
pub(super) fn map_in_order<Task: Send, Output: Send, E>(
    mut tasks: impl Iterator<Item = Task> + Send,
    stack_bytes: usize,
    run_task: impl Fn(Task) -> Output + Sync,
    mut consume: impl FnMut(Output) -> Result<(), E>,
) -> io::Result<Result<(), E>> {
    let Some(first) = tasks.next() else { return Ok(Ok(())) };
    let Some(second) = tasks.next() else { return Ok(consume(run_task(first))) };
    let tasks = Mutex::new([first, second].into_iter().chain(tasks));
    let worker_count = thread::available_parallelism().map_or(1, NonZeroUsize::get);

    thread::scope(|scope| {
        // Each task has a channel for its result, and those are queued in the order of the tasks.
        // The queue is long enough for the workers to continue while this thread waits for a core.
        let (enqueue, queue) = sync_channel(8 * worker_count);
        for _ in 0..worker_count {
            let (tasks, run_task, enqueue) = (&tasks, &run_task, enqueue.clone());
            let take_task = move || {
                let mut tasks = tasks.lock().ok()?;
                let (sender, receiver) = sync_channel(1);
                let task = tasks.next()?;
                enqueue.send(receiver).ok()?;
                Some((task, sender))
            };
            thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, move || {
                while let Some((task, sender)) = take_task() {
                    _ = sender.send(run_task(task));
                }
            })?;
        }
        drop(enqueue);
        // A result is missing only if its worker panicked, which `scope` propagates.
        Ok(queue.into_iter().map_while(|receiver| receiver.recv().ok()).try_for_each(consume))
    })
}

/// Runs `visit` on each of `items`, on `thread_count` threads or else on one for each core. It is
/// for filling caches, so if no thread can be started it does nothing.
pub(crate) fn for_each_concurrently<Item: Sync>(
    items: &[Item],
    thread_count: Option<usize>,
    stack_bytes: usize,
    visit: impl Fn(&Item) + Sync,
) {
    if items.len() < 2 {
        return;
    }
    let thread_count = thread_count
        .unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let queue = Mutex::new(items.iter());
    let take_item = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread_count.min(items.len()) {
            let builder = thread::Builder::new().stack_size(stack_bytes);
            _ = builder.spawn_scoped(scope, || std::iter::from_fn(take_item).for_each(&visit));
        }
    });
}
