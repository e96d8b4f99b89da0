"""HTTP on loopback at the least cost, since the players share their cores with the server."""

import asyncio
import zlib

import httptools

PATIENCE_SECONDS = 30


class Reply:
    def __init__(self):
        self.status, self.headers, self.cookies, self.body = 0, {}, [], b""

    @property
    def text(self):
        is_packed = self.headers.get("content-encoding") == "gzip"
        return (zlib.decompress(self.body, wbits=31) if is_packed else self.body).decode()


class Link(asyncio.Protocol):
    """One keep-alive connection. The `on_` methods are the parser's callbacks."""

    def __init__(self):
        self._parser = httptools.HttpResponseParser(self)
        self._finished = None

    @classmethod
    async def to(cls, port):
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    def ask(self, method, path, headers, body="", *, on_chunk=None):
        """A future of the whole reply. `on_chunk` takes the body instead, as it arrives."""
        self._reply, self._on_chunk = Reply(), on_chunk
        self._finished = asyncio.get_running_loop().create_future()
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.transport.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
        return self._finished

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self._parser.feed_data(data)

    def connection_lost(self, error):
        if self._finished and not self._finished.done():
            self._finished.set_exception(ConnectionResetError("The server hung up."))

    def on_header(self, name, value):
        if name.lower() == b"set-cookie":
            self._reply.cookies.append(value.decode().partition(";")[0].split("=", 1))
        self._reply.headers[name.decode().lower()] = value.decode()

    def on_headers_complete(self):
        self._reply.status = self._parser.get_status_code()

    def on_body(self, chunk):
        if self._on_chunk and self._reply.status == 200:
            self._on_chunk(chunk)
        else:
            self._reply.body += chunk

    def on_message_complete(self):
        if not self._parser.should_keep_alive():
            self.transport.close()
        if not self._finished.done():
            self._finished.set_result(self._reply)


class Browser:
    """One person's cookies and connections."""

    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)
        self._idle = []

    async def get(self, path, headers=None):
        return await self._ask("GET", path, headers or {})

    async def post(self, path, form, headers):
        headers = headers | {
            "Origin": f"http://127.0.0.1:{self.port}",
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(form),
        }
        return await self._ask("POST", path, headers, form)

    async def stream(self, path, on_chunk):
        """Returns when the server ends the stream."""
        link = await Link.to(self.port)
        try:
            return await link.ask("GET", path, self._headers(), on_chunk=on_chunk)
        finally:
            link.transport.close()

    def close(self):
        for link in self._idle:
            link.transport.close()

    async def _ask(self, method, path, headers, body=""):
        self._idle = [link for link in self._idle if not link.transport.is_closing()]
        link = self._idle.pop() if self._idle else await Link.to(self.port)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                reply = await link.ask(method, path, self._headers() | headers, body)
        except BaseException:
            link.transport.close()
            raise
        self._idle.append(link)
        self.cookies.update(reply.cookies)
        return reply

    def _headers(self):
        return {
            "Host": f"127.0.0.1:{self.port}",
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
