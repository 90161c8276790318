"""Cameras on the loopback interface. Each sends the JPEG pictures that `pictures()` yields."""

import base64
import contextlib
import itertools
import re
import socketserver
import struct
import threading

ACCOUNT = "ana:hush"
_GRANTED = b"Basic " + base64.b64encode(ACCOUNT.encode())
_CHALLENGE = b'401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"\r\n'


class Mjpeg(socketserver.StreamRequestHandler):
    scheme, disable_nagle_algorithm = "http", True

    def read_request(self):
        return b"".join(itertools.takewhile(bytes.strip, self.rfile))

    def handle(self):
        with contextlib.suppress(OSError):
            self.answer()

    def answer(self):
        if _GRANTED not in self.read_request():
            self.wfile.write(b"HTTP/1.0 " + _CHALLENGE + b"Content-Length: 0\r\n\r\n")
            return
        kind = b"Content-Type: multipart/x-mixed-replace;boundary=next"
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + kind + b"\r\n\r\n")
        for jpeg in self.server.pictures():
            head = b"--next\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            self.wfile.write(head + jpeg + b"\r\n")


class Rtsp(Mjpeg):
    """JPEG in RTP, inside the TCP connection, for pictures of 64 by 48 at quality 50."""

    scheme = "rtsp"

    def answer(self):
        while request := self.read_request():
            status, body = b"200 OK\r\nSession: 1\r\n", b""
            if _GRANTED not in request:
                status = _CHALLENGE
            elif request.startswith(b"DESCRIBE"):
                body = b"v=0\r\ns=camera\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"
            elif request.startswith(b"SETUP"):
                status += b"Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
            number = re.search(rb"CSeq: \d+\r\n", request)[0]
            length = b"Content-Length: %d\r\n\r\n" % len(body)
            self.wfile.write(b"RTSP/1.0 " + status + number + length + body)
            if request.startswith(b"PLAY"):
                return self.play()
        return None

    def play(self):
        for number, jpeg in enumerate(self.server.pictures()):
            packet = struct.pack(">BBHII", 0x80, 0x80 | 26, number, 3000 * number, 1)
            packet += bytes([0, 0, 0, 0, 1, 50, 8, 6]) + jpeg[jpeg.index(b"\xff\xda") + 14 :]
            self.wfile.write(b"$\0" + struct.pack(">H", len(packet)) + packet)


@contextlib.contextmanager
def serving(kind, pictures):
    """Gives its address, with the password."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), kind) as server:
        server.pictures, server.daemon_threads = pictures, True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"{kind.scheme}://{ACCOUNT}@127.0.0.1:{server.server_address[1]}/video"
        finally:
            server.shutdown()
