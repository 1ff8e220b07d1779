//! Turns a panic into a value, so that a campaign reports the program that caused it and goes on.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Of each message.
pub(super) const PREFIX: &str = "ldst ";

thread_local! {
    /// `Some` while a panic on this thread is expected to be caught; it then receives the message.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Returns the place and the message of a panic in one line, and prints nothing. Whatever `work` was changing must
/// then be thrown away.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let caught = CAUGHT.with_borrow_mut(|slot| slot.as_mut().map(|message| *message = info.to_string()));
            caught.unwrap_or_else(|| usual(info));
        }));
    });
    let outer = CAUGHT.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = CAUGHT.replace(outer).unwrap_or_default();
    result.map_err(|_| format!("{PREFIX}{}", message.replace('\n', " ")))
}
