"""The other end of a link, written from ethoduct-links(7), and a TCP connection that can be cut."""

import socket
import struct
import threading
import time

HEAD = struct.Struct("<4sQQ")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def write_link(endpoint, frames, clock_error=0):
    """Binds, and sends encoded frames from a machine whose clock is wrong by some nanoseconds."""
    import zmq

    link = zmq.Context().socket(zmq.ROUTER)
    link.rcvtimeo = 20000
    link.bind(endpoint)
    unsent = [(b"ED1F", frame) for frame in frames] + [(b"ED1E", b"")]
    while True:
        route, message = link.recv_multipart()
        kind, _, taken = HEAD.unpack_from(message)
        if kind == b"ED1X" or taken > len(frames):
            link.send_multipart([route, HEAD.pack(b"ED1X", 1, 0)])
            return link.close(linger=1000)
        clocks = message[HEAD.size :] + struct.pack("<q", time.time_ns() + clock_error)
        link.send_multipart([route, HEAD.pack(b"ED1P", 1, 0) + clocks])
        for number, (kind, body) in enumerate(unsent):
            link.send_multipart([route, HEAD.pack(kind, 1, number) + body])
        unsent = []


class Proxy:
    """Passes loopback connections to a port, and breaks each after the next of `quotas` bytes."""

    def __init__(self, target, quotas):
        self.target, self.quotas, self.cuts = target, iter(quotas), 0
        self.server = socket.create_server(("127.0.0.1", 0))
        self.port = self.server.getsockname()[1]
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        while True:
            try:
                client, _ = self.server.accept()
            except OSError:
                return
            try:
                server = socket.create_connection(("127.0.0.1", self.target))
            except OSError:
                client.close()
                continue
            quota = [next(self.quotas, float("inf"))]
            for ends in (client, server), (server, client):
                threading.Thread(target=self.pump, args=(*ends, quota), daemon=True).start()

    def pump(self, source, sink, quota):
        try:
            while data := source.recv(4096):
                quota[0] -= len(data)
                if quota[0] < 0:
                    self.cuts += 1
                    break
                sink.sendall(data)
        except OSError:
            pass
        for end in source, sink:
            try:
                end.shutdown(socket.SHUT_RDWR)
            except OSError:
                pass

    def close(self):
        self.server.shutdown(socket.SHUT_RDWR)
        self.server.close()
