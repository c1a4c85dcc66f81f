"""A site with a login: a form with a one-time token, and sessions that can run out."""

import itertools
import threading

from sites.server import Reply, Site, redirect

USER, PASSWORD = "ann@example.org", "c0rrect h&rse"
FORM = """<form action="/search"><input name="q"></form>
<form method="post" action="{action}">{error}<input type="hidden" name="token" value="{token}">
<input type="email" name="email"><input type="password" name="pw">
<button name="go" value="1">Sign in</button></form>"""


class Members(Site):
    """Each `/item/N` is for members. `refusal` is how others are turned away."""

    def __init__(self, refusal="redirect", pages_a_session=10**9):
        super().__init__({"/login": self._login, "/robots.txt": "", "*": self._private})
        self.refusal, self.pages_a_session = refusal, pages_a_session
        self.action = "/login"
        self.logins = 0
        self.sessions = {}
        self._tokens, self._numbers, self._lock = set(), itertools.count(), threading.Lock()

    def form(self, error=""):
        self._tokens.add(token := f"t{next(self._numbers)}")
        return FORM.format(token=token, error=error, action=self.action)

    def _login(self, seen):
        if seen.method == "GET":
            return self.form()
        self._tokens.remove(seen.form["token"])
        if (seen.form["email"], seen.form["pw"], seen.form["go"]) != (USER, PASSWORD, "1"):
            return self.form('<p class="error">Wrong password</p>')
        self.logins += 1
        self.sessions[cookie := f"sid=session-cookie-{self.logins}"] = self.pages_a_session + 1
        return Reply(status=303, headers={"Location": "/item/0", "Set-Cookie": f"{cookie}; Path=/"})

    def _private(self, seen):
        with self._lock:
            if self.sessions.get(cookie := seen.headers["Cookie"], 0) > 0:
                self.sessions[cookie] -= 1
                return f"<a href='/out'>Sign out</a><h1>Members' {seen.path}</h1>"
        refusals = {"redirect": redirect("/login?next=1"), "teaser": "<h1>Join us</h1>"}
        return (
            self.form() if self.refusal == "form" else refusals.get(self.refusal) or Reply("", self.refusal)
        )
