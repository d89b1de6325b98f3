//! One client, and the threads that answer it.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
};

use parking_lot::Mutex;

use crate::{
    Event, Failure,
    protocol::{Call, Message, Method, Protocol},
    window::Window,
};

/// As deep as a main thread's, so that what works on the command line works here.
const STACK_BYTES: usize = 8 << 20;

/// What the sessions of one process share.
pub struct Service {
    home: PathBuf,
    protocol: Protocol,
}

impl Service {
    /// `home` is the folder of history and settings.
    pub fn new(home: PathBuf) -> Arc<Self> {
        Arc::new(Self { home, protocol: Protocol::new() })
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Starts a session, whose answers and events go to `send`.
    pub fn connect(
        self: &Arc<Self>,
        window: Option<Box<dyn Window>>,
        send: impl Fn(Message) + Send + Sync + 'static,
    ) -> Arc<Session> {
        let (edits, queue) = mpsc::channel::<Work>();
        spawn(Box::new(move || queue.into_iter().for_each(|work| work())));
        Arc::new(Session { service: self.clone(), window, send: Box::new(send), edits, states: Mutex::default() })
    }
}

type Work = Box<dyn FnOnce() + Send>;

fn spawn(work: Work) -> bool {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_ok()
}

pub struct Session {
    service: Arc<Service>,
    window: Option<Box<dyn Window>>,
    send: Box<dyn Fn(Message) + Send + Sync>,
    edits: mpsc::Sender<Work>,
    states: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Session {
    /// Starts a request, and returns without waiting for it.
    pub fn receive(self: &Arc<Self>, call: Call) {
        let id = call.id;
        let fail = |message: String| (self.send)(Message::Failure { id, failure: Failure::new(message) });
        let Some(method) = self.service.protocol.methods.get(&call.method).cloned() else {
            return fail(format!("There is no request named {}.", call.method));
        };
        let (session, in_order) = (self.clone(), method.in_order);
        let work: Work = Box::new(move || session.answer(&method, call));
        if !if in_order { self.edits.send(work).is_ok() } else { spawn(work) } {
            fail("The system has no room for another thread. Close some programs and try again.".into());
        }
    }

    fn answer(self: &Arc<Self>, method: &Method, Call { id, method: name, params }: Call) {
        let result = catch_unwind(AssertUnwindSafe(|| (method.handle)(self, params))).unwrap_or_else(|_| {
            Err(Failure::new(format!("Sidecell met a fault of its own in {name}. Your workbook is as it was.")))
        });
        (self.send)(match result {
            Ok(reply) => Message::Reply { id, reply },
            Err(failure) => {
                // The message stays out of the log, since it may quote a cell.
                tracing::info!(method = name, kind = ?failure.kind, "request failed");
                Message::Failure { id, failure }
            }
        });
    }

    pub fn emit<E: Event>(&self, event: &E) {
        match serde_json::value::to_raw_value(event) {
            Ok(data) => (self.send)(Message::Event { event: E::NAME, data }),
            Err(_) => tracing::error!(event = E::NAME, "event is not JSON"),
        }
    }

    pub fn service(&self) -> &Arc<Service> {
        &self.service
    }

    pub fn window(&self) -> Result<&dyn Window, Failure> {
        self.window.as_deref().ok_or_else(|| Failure::new("This request needs the desktop window."))
    }

    /// An area's own state, made on first use and dropped when another document is opened.
    pub fn state<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let state = self.states.lock().entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default())).clone();
        state.downcast().expect("a state is stored under its own type")
    }
}
