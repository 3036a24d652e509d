"""A real studio on the loopback address, started by the test that asks it things."""

import os
from pathlib import Path

import httpx
from support import spawn


class Studio:
    def __init__(self, folder, start=lambda folder: spawn("studio", folder, "--no-browser")):
        self.folder = Path(folder).resolve()
        self.process = start(self.folder)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.client = httpx.Client(base_url=self.address + "api/", timeout=300, trust_env=False)

    def stop(self):
        """What it has printed by way of complaint."""
        self.client.close()
        self.process.terminate()
        return [line for line in self.process.communicate()[1].splitlines() if not line.startswith(("The stu", "Comp"))]

    def ask(self, line, **body):
        response = self.client.request(*line.split(" ", 1), json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, line, **body):
        response = self.client.request(*line.split(" ", 1), json=body or None)
        assert response.status_code == 400, response.text
        return response.json()["error"]

    def ended(self, report):
        while report["state"] == "running":
            report = self.ask(f"GET tasks/{report['id']}")
        return report

    def result(self, line, **body):
        report = self.ended(self.ask(line, **body))
        assert report["state"] == "done", report
        return report["result"]

    def upload(self, shelf, name, content):
        response = self.client.put(f"uploads/{shelf}/{name}", content=content)
        assert response.status_code == 200, response.text
        return response.json()["name"]

    def opened(self, **files):
        """`toml=` and `json=` are uploaded, and opened together."""
        names = [self.upload("files", f"own{os.urandom(3).hex()}.{end}", content) for end, content in files.items()]
        return self.result("POST opened", names=names)["name"]

    def begun(self, start):
        return self.ask("POST projects", name=start, table=self.ask(f"GET starts/{start}"))["name"]

    def edit(self, name, change):
        base, table = (self.ask(f"GET projects/{name}")["table"] for _ in range(2))
        change(table)
        return self.ask(f"PUT projects/{name}", base=base, table=table)

    def made(self, name):
        self.result(f"POST projects/{name}/run")
        return name

    def fetched(self, line, **body):
        files = self.result(line, **body)["files"]
        return {file["name"]: self.client.get(self.address + file["address"]).content for file in files}
