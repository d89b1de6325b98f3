//! The agent's tools and guidance for any MCP client, on standard input and output.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use parking_lot::Mutex;
use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
    },
    service::RequestContext,
};
use serde_json::{Value, json};
use sidecell_agent::{guidance, settings::Settings, step, tools, tools::Call};
use sidecell_document::{Access, Author, Document, OpenOptions, Overwrite, Turn};
use sidecell_script::{Language, Store};
use sidecell_workbook::Control;

use super::{Done, Job, OpenWorkbook, Reading, Windows};
use crate::Failure;

const OVERVIEW: &str = "get_overview";

/// With a file it touches only that; without one, only the workbooks that are open in the window.
pub fn serve(home: PathBuf, file: Option<PathBuf>) -> Result<(), Failure> {
    let settings = Settings::load(&home)?;
    let languages = settings.runner(&home).languages();
    let turn = Turn { id: format!("mcp {:?}", SystemTime::now()), request: "Steps from an MCP client".into() };
    let guidance = guidance(&languages, &settings.preferences.instructions);
    let server = Server(Arc::new(Tools { home, file, languages, guidance, turn, steps: Mutex::default() }));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        server.serve(rmcp::transport::stdio()).await?.waiting().await?;
        Ok(())
    })
}

struct Server(Arc<Tools>);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("sidecell", env!("CARGO_PKG_VERSION")))
            .with_instructions(format!("Call {OVERVIEW} first.\n\n{}", self.0.guidance))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.0.list()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (tools, control) = (Arc::clone(&self.0), Control::default());
        let (arguments, stopping) = (Value::Object(request.arguments.unwrap_or_default()), control.clone());
        let cancelling = tokio::spawn(async move {
            context.ct.cancelled().await;
            stopping.stop();
        });
        let answer = tokio::task::spawn_blocking(move || tools.call(&request.name, &arguments, &control)).await;
        cancelling.abort();
        Ok(CallToolResponse::Complete(match answer.map_err(Failure::from).and_then(|answer| answer) {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(failure) => CallToolResult::error(vec![ContentBlock::text(failure.message)]),
        }))
    }
}

struct Tools {
    home: PathBuf,
    file: Option<PathBuf>,
    languages: Vec<Language>,
    guidance: String,
    turn: Turn,
    /// Held for a whole step, so that calls sent together do not meet at the file's lock.
    steps: Mutex<Store>,
}

enum Target<'a> {
    Window(Windows, OpenWorkbook),
    File(&'a Path),
}

impl Tools {
    fn list(&self) -> Vec<Tool> {
        let overview = sidecell_llm::Tool {
            name: OVERVIEW.into(),
            description: "A map of the workbook: its sheets, tables, formulas and oddities. Call it first. With `reference` it \
                adds the guidance and the script API, which you need before run_code unless you have the server's instructions."
                .into(),
            parameters: json!({ "type": "object", "properties": { "reference": { "type": "boolean" } } }),
        };
        let declared = [overview].into_iter().chain(tools::for_workbook(&self.languages)).map(|mut tool| {
            if self.file.is_none() {
                tool.parameters["properties"]["workbook"] =
                    json!({ "type": "string", "description": "Which open workbook, if several are open." });
            }
            let hints = ToolAnnotations::new().read_only(tool.name != "run_code").open_world(false);
            Tool::new(tool.name, tool.description, tool.parameters.as_object().cloned().unwrap_or_default())
                .with_annotations(hints)
        });
        declared.collect()
    }

    fn call(&self, name: &str, arguments: &Value, control: &Control) -> Result<String, Failure> {
        let target = || self.target(arguments["workbook"].as_str());
        if name == OVERVIEW {
            let overview = self.read(target()?, &Reading::Overview, control)?;
            return Ok(if arguments["reference"] == true {
                format!("{overview}\n\n{}", self.guidance)
            } else {
                overview
            });
        }
        match Call::parse(name, arguments)
            .map_err(|why| Failure::new(format!("The call of {name} was not run: {why}.")))?
        {
            Call::GetRangeData { range } => self.read(target()?, &Reading::Range(range), control),
            Call::RunCode { script, title } => {
                let mut store = self.steps.lock();
                let job = Job {
                    script,
                    title,
                    author: Author::Agent,
                    turn: Some(self.turn.clone()),
                    store: store.clone(),
                    seconds: None,
                };
                let done = match target()? {
                    Target::Window(windows, workbook) => windows.run(&workbook, &job, control)?,
                    Target::File(path) => self.run_in_file(path, job, control)?,
                };
                *store = done.store;
                if done.failure.is_none() { Ok(done.for_model) } else { Err(Failure::new(done.for_model)) }
            }
            Call::UpdatePlan { .. } | Call::AskUser { .. } => {
                Err(Failure::new(format!("There is no tool named {name}.")))
            }
        }
    }

    /// Found anew for each call, since the user may open or close the file in between.
    fn target(&self, wanted: Option<&str>) -> Result<Target<'_>, Failure> {
        if let Some(file) = &self.file {
            return Ok(Windows::with_file(&self.home, file)
                .map_or(Target::File(file), |(windows, workbook)| Target::Window(windows, workbook)));
        }
        let windows = Windows::connect(&self.home).filter(|windows| !windows.workbooks.is_empty());
        let windows =
            windows.ok_or_else(|| Failure::new("No workbook is open in Sidecell. Ask the user to open one."))?;
        let is_meant = |workbook: &&OpenWorkbook| wanted.is_none_or(|wanted| Path::new(&workbook.id).ends_with(wanted));
        match windows.workbooks.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [only] => {
                let workbook = only.clone();
                Ok(Target::Window(windows, workbook))
            }
            _ => {
                let names: Vec<_> = windows.workbooks.iter().map(|workbook| workbook.id.as_str()).collect();
                Err(Failure::new(format!("Give `workbook` as one of those that are open:\n{}", names.join("\n"))))
            }
        }
    }

    fn read(&self, target: Target, reading: &Reading, control: &Control) -> Result<String, Failure> {
        match target {
            Target::Window(mut windows, workbook) => windows.read(&workbook, reading),
            Target::File(path) => reading.of(&*Document::open(path, &OpenOptions::default(), control)?),
        }
    }

    /// The file is held only for the step, which is saved and recorded at once.
    fn run_in_file(&self, path: &Path, job: Job, control: &Control) -> Result<Done, Failure> {
        let document = Document::open(
            path,
            &OpenOptions { access: Access::Home(self.home.clone()), ..OpenOptions::default() },
            control,
        )?;
        let mut done =
            job.run(&self.home, |runner, step, store| Ok(step::run(&document, runner, step, store, control, &mut ())))?;
        if done.step.is_some() {
            // The client is told that the step failed, so it must not stay behind as unsaved work.
            let warnings =
                document.save(Overwrite::Never, &Control::default()).inspect_err(|_| drop(document.discard_unsaved()));
            let warnings = warnings.map_err(|error| Failure::new(format!("{error}\nNothing was changed.")))?;
            done.for_model = [vec![done.for_model], warnings].concat().join("\n\n");
        }
        Ok(done)
    }
}
