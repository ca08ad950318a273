"""As much of a browser as a measurement needs: cookies, and connections that stay open."""

import gzip
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from select import select
from time import perf_counter
from urllib.parse import urlencode


class Browser:
    def __init__(self, port, session):
        self.port, self.cookies = port, SimpleCookie({"sessionid": session})
        self._idle = []

    def ask(self, path, fields=None, *, htmx=True):
        """The page, and the seconds from sending the request to the reply's last byte."""
        cookies = {name: morsel.value for name, morsel in self.cookies.items()}
        headers = {"Cookie": "; ".join(map("=".join, cookies.items())), "Accept-Encoding": "gzip"}
        if htmx:
            headers |= {"HX-Request": "true", "Has-Fixed-Parts": "true"}
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            fields = urlencode({**fields, "csrfmiddlewaretoken": cookies["csrftoken"]}, True)
        connection = self._connection()
        try:
            began = perf_counter()
            connection.request("POST" if fields else "GET", path, fields, headers)
            response = connection.getresponse()
            body = response.read()
            seconds = perf_counter() - began
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)
        if response.status != 200:
            raise HTTPException(f"{response.status} for {path} {fields or ''}")
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        if response.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        return body.decode(errors="replace"), seconds

    def close(self):
        while self._idle:
            self._idle.pop().close()

    def _connection(self):
        try:
            connection = self._idle.pop()
        except IndexError:
            return HTTPConnection("127.0.0.1", self.port, timeout=60)
        if connection.sock and select([connection.sock], [], [], 0)[0]:
            connection.close()  # The server has hung up. The next request opens it again.
        return connection
