//! From settings and options to a model that can be asked, for callers that block.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use sidecell_llm::{
    Client, Error, Key, KeyError, Keys, Message, Model, Pauses, Progress, Provider, Reply, Request, Server,
};
use sidecell_script::Language;
use sidecell_workbook::{Control, Stopped};
use tokio::runtime::Runtime;

use crate::settings::Settings;
use crate::tools;

/// What the user named for this run. It comes before the settings.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub provider: Option<Provider>,
    pub base_url: Option<String>,
    pub model: Option<String>,
    /// Found by another process, for `base_url`.
    pub key: Option<Key>,
}

impl Choice {
    /// The server, its key, and the model that is saved for it.
    fn resolve(&self, home: &Path, settings: &Settings) -> Result<(Server, Option<Key>, Option<Model>), ModelError> {
        let usual =
            settings.connection_in_use().filter(|usual| self.provider.is_none_or(|named| named == usual.provider));
        let server = match (&self.base_url, &usual) {
            // An address alone says nothing of whose key may go there.
            (Some(url), _) => Server::new(self.provider.unwrap_or(Provider::OpenaiCompatible), url)?,
            (None, Some(usual)) => Server::new(usual.provider, &usual.base_url)?,
            (None, None) => Server::new(self.provider.ok_or(ModelError::NotConnected)?, "")?,
        };
        let key = match &self.key {
            None => Keys::new(home).find(&server, self.base_url.is_some())?,
            given => given.clone(),
        };
        let usual = usual.filter(|usual| Server::new(usual.provider, &usual.base_url).is_ok_and(|own| own == server));
        Ok((server, key, usual.and_then(|usual| usual.model)))
    }

    /// The same choice for a process with another environment.
    pub fn spelt_out(self, home: &Path, settings: &Settings) -> Result<Self, ModelError> {
        match self.resolve(home, settings) {
            Ok((server, key, _)) => {
                Ok(Self { provider: Some(server.provider), base_url: Some(server.base_url()), key, ..self })
            }
            Err(ModelError::NotConnected) => Ok(self),
            Err(error) => Err(error),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("No model is connected.")]
    NotConnected,
    #[error("The server lists no model that can use tools. Load one there, or name one.")]
    NoModels,
    #[error("The system has no room for a connection ({0}). Close some programs and try again.")]
    System(#[from] std::io::Error),
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error(transparent)]
    Provider(#[from] Error),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl ModelError {
    pub fn is_about_settings(&self) -> bool {
        match self {
            Self::Provider(error) => error.is_about_settings(),
            Self::System(_) | Self::Stopped(_) => false,
            Self::NotConnected | Self::NoModels | Self::Key(_) => true,
        }
    }
}

/// A server, with its key.
pub struct Link {
    client: Client,
    runtime: &'static Runtime,
}

/// One for the process: dropping a runtime waits for name lookups, and so would hold up Stop.
fn runtime() -> std::io::Result<&'static Runtime> {
    static RUNTIME: OnceLock<Runtime> = OnceLock::new();
    if let Some(runtime) = RUNTIME.get() {
        return Ok(runtime);
    }
    let built = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    Ok(RUNTIME.get_or_init(|| built))
}

impl Link {
    pub fn new(server: Server, key: Option<Key>) -> Result<Self, ModelError> {
        // Without a key the provider would only refuse, so nothing is sent.
        if key.is_none() && server.provider.key_variable().is_some() && server.is_default() && !server.is_local() {
            return Err(Error::NoKey { server: server.origin() }.into());
        }
        Ok(Self { client: Client::new(server, key)?, runtime: runtime()? })
    }

    pub fn server(&self) -> &Server {
        self.client.server()
    }

    pub fn models(&self, control: &Control) -> Result<Vec<Model>, ModelError> {
        self.wait_for(self.client.models(), control)
    }

    /// Makes one small request of the kind that the agent makes.
    pub fn test(mut self, model: &Model) -> Result<(), ModelError> {
        self.client.patience.retries = 0;
        let request = Request {
            model,
            system: "This is a test of the connection.",
            tools: &tools::for_chat(&[Language::Js]),
            messages: &[Message::user("Reply with the word OK.")],
            conversation: "test",
            pauses: Pauses::Never,
        };
        self.reply(&request, &mut |_| {}, &Control::default()).map(drop)
    }

    pub(crate) fn reply(
        &self,
        request: &Request,
        listener: &mut (dyn FnMut(Progress) + Send),
        control: &Control,
    ) -> Result<Reply, ModelError> {
        self.wait_for(self.client.reply(request, listener), control)
    }

    fn wait_for<T>(&self, work: impl Future<Output = Result<T, Error>>, control: &Control) -> Result<T, ModelError> {
        let stopped = async {
            while !control.is_stopped() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                () = stopped => Err(Stopped.into()),
                result = work => Ok(result?),
            }
        })
    }
}

/// Finds the server, key and model to use. It contacts the server only when nobody has named a model.
pub fn connect(
    home: &Path,
    settings: &Settings,
    choice: &Choice,
    control: &Control,
) -> Result<(Link, Model), ModelError> {
    let (server, key, usual_model) = choice.resolve(home, settings)?;
    let mut link = Link::new(server, key)?;
    if let Some(seconds) = settings.silence_seconds {
        link.client.patience.silence = Duration::from_secs(seconds.max(1).into());
    }
    let model = match (&choice.model, usual_model) {
        (Some(name), usual) => usual.filter(|usual| usual.id == *name).unwrap_or_else(|| Model::named(name)),
        (None, Some(usual)) => usual,
        (None, None) => link.models(control)?.into_iter().next().ok_or(ModelError::NoModels)?,
    };
    let price = settings.prices.get(&model.id).copied().or(model.price);
    Ok((link, Model { price, ..model }.completed()))
}
