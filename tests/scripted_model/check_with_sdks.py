"""Shows that the makers' own SDKs accept the scripted server's replies, and it their requests.

Run after changing the server:  pip install anthropic openai ollama && python3 tests/scripted_model/check_with_sdks.py
"""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

TEXT = "Größe 日本 🙂, in more than one piece"
ARGUMENTS = {"code": "console.log('é')"}
SCHEMA = {"type": "object", "properties": {"code": {"type": "string"}}}
ASKED: list[Any] = [{"role": "user", "content": "Hello"}]
FUNCTION = {"name": "run_code", "parameters": SCHEMA}


def check_anthropic(url: str) -> None:
    client = import_module("anthropic").Anthropic(base_url=url, api_key="test")
    options = {"model": "test-model", "max_tokens": 99, "tools": [{"name": "run_code", "input_schema": SCHEMA}]}
    with client.messages.stream(messages=ASKED, **options) as stream:
        thinking, text, call = stream.get_final_message().content
    assert (thinking.thinking, text.text, call.input) == ("Hm", TEXT, ARGUMENTS)
    assert [model.id for model in client.models.list()] == ["test-model"]


def check_responses(url: str) -> None:
    client = import_module("openai").OpenAI(base_url=f"{url}/v1", api_key="test")
    tools = [{"type": "function", **FUNCTION}]
    with client.responses.stream(model="test-model", input=ASKED, tools=tools, store=False) as stream:
        response = stream.get_final_response()
    assert (response.output_text, json.loads(response.output[-1].arguments)) == (TEXT, ARGUMENTS)
    assert client.models.list().data[0].id == "test-model"


def check_completions(url: str) -> None:
    client = import_module("openai").OpenAI(base_url=f"{url}/v1", api_key="test")
    with client.chat.completions.stream(model="test-model", messages=ASKED) as stream:
        message = stream.get_final_completion().choices[0].message
    assert (message.content, json.loads(message.tool_calls[0].function.arguments)) == (TEXT, ARGUMENTS)


def check_ollama(url: str) -> None:
    client = import_module("ollama").Client(host=url)
    parts = [chunk.message for chunk in client.chat("test-model", ASKED, stream=True)]
    assert ("".join(part.content for part in parts), parts[-2].tool_calls[0].function.arguments) == (TEXT, ARGUMENTS)
    assert client.list().models[0].model == "test-model"
    assert "tools" in client.show("test-model").capabilities


def main() -> None:
    checks = [check_anthropic, check_responses, check_completions, check_ollama]
    script = json.dumps({"replies": [{"thinking": "Hm", "text": TEXT, **ARGUMENTS}] * len(checks)})
    command = [sys.executable, "-B", str(Path(__file__).parent), script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout
        url = f"http://127.0.0.1:{int(server.stdout.readline())}"
        for check in checks:
            check(url)
            print(f"{check.__name__}: ok")


if __name__ == "__main__":
    main()
