"""One pull request on a loopback server that answers as GitHub's REST documentation says."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlencode, urlsplit

TOKEN = "made-up-workflow-token"
BOT = {"id": 1, "login": "github-actions[bot]", "type": "Bot"}
ROLES = {"author": "write", "reviewer": "write", "visitor": "read"}


def user(login):
    return {"id": 10 + list(ROLES).index(login), "login": login, "type": "User"}


class GitHub(HTTPServer):
    """`permissions` are the token's. Each thing that happens takes a second."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.head, self.permissions = "", {}
        self.comments, self.reviews, self.checks, self.reruns, self.commits = [], [], [], [], {}
        self._ticks = count(1)

    def now(self):
        return "2027-01-01T00:{:02}:{:02}Z".format(*divmod(next(self._ticks), 60))

    def comment(self, author, body):
        self.comments.append({"id": len(self.comments) + 1, "user": author, "body": body})

    def review(self, login, state="APPROVED"):
        self.reviews.append({"user": user(login), "state": state, "commit_id": self.head, "submitted_at": self.now()})

    def finish_check(self, commit, annotations):
        check = {"id": len(self.checks) + 1, "head_sha": commit, "status": "completed", "completed_at": self.now()}
        output = {"annotations_count": len(annotations)}
        self.checks.append(check | {"app": {"slug": "github-actions"}, "output": output, "notes": annotations})

    def answer(self, method, path, query, body):
        """The status and the content."""

        def checks(commit):
            found = [check for check in self.checks if check["head_sha"] == commit]
            return found if query.get("filter") == "all" else found[-1:]

        def write(number=None):
            if len(body["body"]) > 65_536:
                return 422, {"message": "Body is too long (maximum is 65536 characters)"}
            if number:
                self.comments[int(number) - 1]["body"] = body["body"]
            else:
                self.comment(BOT, body["body"])
            return 200 if number else 201, {}

        unsigned = {"verification": {"verified": False}, "committer": {"email": "dev@example.com"}, "parents": []}
        routes = {
            "GET pulls/7": ("pull-requests", lambda: (200, {"number": 7, "user": user("author"), "head": head})),
            "GET pulls/7/reviews": ("pull-requests", lambda: (200, self.reviews)),
            "GET issues/7/comments": ("pull-requests", lambda: (200, self.comments)),
            "POST issues/7/comments": ("pull-requests", write),
            r"PATCH issues/comments/(\d+)": ("pull-requests", write),
            r"GET collaborators/(\w+)/permission": ("metadata", lambda login: (200, {"permission": ROLES[login]})),
            r"GET commits/(\w+)/check-runs": ("checks", lambda commit: (200, {"check_runs": checks(commit)})),
            r"GET check-runs/(\d+)/annotations": ("checks", lambda run: (200, self.checks[int(run) - 1]["notes"])),
            r"GET git/commits/(\w+)": ("contents", lambda commit: (200, self.commits.get(commit, unsigned))),
            "GET actions/workflows/baseline.yml/runs": (
                "actions",
                lambda: (200, {"workflow_runs": checks(query["head_sha"])}),
            ),
            r"POST actions/runs/(\d+)/rerun": ("actions", lambda run: (201, self.reruns.append(int(run)))),
        }
        head, granted = {"sha": self.head}, {"metadata": "read", **self.permissions}
        for pattern, (scope, respond) in routes.items():
            if found := re.fullmatch(pattern, f"{method} {re.sub('^/(repos/acme/library|repositories/5)/', '', path)}"):
                if granted.get(scope) in ("write", "read" if method == "GET" else "write"):
                    return respond(*found.groups())
                break
        else:
            if path != "/user":
                return 404, {"message": "Not Found"}
        return 403, {"message": "Resource not accessible by integration"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query, link = dict(parse_qsl(address.query)), None
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        if self.headers["Authorization"] == f"Bearer {TOKEN}":
            status, content = self.server.answer(self.command, address.path, query, body)
        else:
            status, content = 401, {"message": "Bad credentials"}
        if isinstance(content, list):
            size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
            if len(content) > page * size:  # GitHub's links name the repository by its id
                path = address.path.replace("/repos/acme/library", "/repositories/5")
                link = f'<{self.server.url}{path}?{urlencode(query | {"page": page + 1})}>; rel="next"'
            content = content[(page - 1) * size : page * size]
        self.send_response(status)
        if link:
            self.send_header("Link", link)
        self.end_headers()
        self.wfile.write(b"" if content is None else json.dumps(content).encode())

    do_POST = do_PATCH = do_GET

    def log_message(self, *_):
        pass
