"""The share of input tokens that a 20-step run of the agent reads from the prompt cache.

The scripted server applies Anthropic's documented rules: at most four breakpoints, entries written only at a
breakpoint and found only within 20 blocks of one, lasting five minutes. Step 10 makes 25 calls at once.
"""

import json
import subprocess
import sys
import tempfile
import urllib.request
from typing import Any

from measuring import ROOT, SIDECELL

STEPS = 20
TARGET = 0.9


def reply(step: int) -> dict[str, Any]:
    if step == 10:
        return {"calls": [{"name": "get_range_data", "arguments": {"range": f"A{row}:F{row}"}} for row in range(1, 26)]}
    code = f"""
        const data = workbook.getSheets()[0].getRange("A1:F15").getValues();
        console.log(JSON.stringify(data));
        workbook.insertSheet("Step {step}").getRange("A1:F15").setValues(data);
    """
    return {"thinking": "What the data needs next. " * 20, "text": "Copying the first rows.", "code": code}


def main() -> None:
    script = json.dumps({"replies": [*map(reply, range(1, STEPS + 1)), {"text": "Done."}]})
    command = [sys.executable, "-B", str(ROOT / "tests/scripted_model"), script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout
        url = f"http://127.0.0.1:{int(server.stdout.readline())}"
        with tempfile.TemporaryDirectory() as home:
            ask = [
                str(SIDECELL),
                "ask",
                str(ROOT / "samples/sample.xlsx"),
                "Copy the first rows",
                "-o",
                f"{home}/out.xlsx",
            ]
            model = ["--provider", "anthropic", "--base-url", url, "--model", "test-model"]
            subprocess.run(ask + model, env={"SIDECELL_HOME": home}, check=True, capture_output=True)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/requests") as answer:
            usages = [request["usage"] for request in json.load(answer)]
    read = sum(usage["cache_read_input_tokens"] for usage in usages)
    paid = sum(usage["input_tokens"] + usage["cache_creation_input_tokens"] for usage in usages)
    last = usages[-1]
    twice = paid - last["input_tokens"] - last["cache_creation_input_tokens"] - last["cache_read_input_tokens"]
    share = read / (read + paid)
    print(
        f"Prompt cache, {STEPS} steps: {share:.1%} of {read + paid:,} input tokens read from it (target {TARGET:.0%})"
    )
    print(f"Tokens paid for twice: {twice}")


if __name__ == "__main__":
    main()
