"""Frames in plain Python, written from ethoduct-frames(5), for feeding and checking stages."""

import struct
import sys

import msgpack

CODES = {"time": "q", "i64": "q", "f32": "f", "f64": "d", "u8": "B"}
SECOND = 10**9


def send(frame, **entries):
    sys.stdout.buffer.write(msgpack.packb({"frame": frame, **entries}))
    sys.stdout.buffer.flush()


def receive():
    return msgpack.Unpacker(sys.stdin.buffer.raw)


def column(name, type, **entries):
    return {"name": name, "type": type, **entries}


def pack_cells(kind, cells):
    if kind == "text":
        values = sorted({cell for cell in cells if cell is not None})
        index = [-1 if cell is None else values.index(cell) for cell in cells]
        return {"values": values, "index": struct.pack(f"<{len(index)}i", *index)}
    flat = [value for cell in cells for value in (cell if isinstance(cell, list) else [cell])]
    return struct.pack(f"<{len(flat)}{CODES[kind]}", *flat)


class Stream:
    def __init__(self, schema, columns, **attributes):
        self.columns, self.rows, self.blocks = columns, 0, 0
        send("header", version=1, schema=schema, columns=columns, attributes=attributes)

    def block(self, *rows):
        cells = [pack_cells(c["type"], values) for c, values in zip(self.columns, zip(*rows))]
        send("block", seq=self.blocks, rows=len(rows), columns=cells)
        self.rows += len(rows)
        self.blocks += 1

    def end(self):
        send("end", ok=True, rows=self.rows)


def reblock(size):
    """Copies standard input's stream with its blocks cut to at most `size` rows."""
    blocks = 0
    for frame in receive():
        frame.pop("crc", None)
        frame.pop("blocks", None)
        if frame["frame"] != "block":
            send(**frame)
            continue
        rows = frame["rows"]
        for first in range(0, rows, size):
            last = min(rows, first + size)

            def cut(cells):
                if isinstance(cells, dict):
                    return {**cells, "index": cut(cells["index"])}
                return cells[first * len(cells) // rows : last * len(cells) // rows]

            send("block", seq=blocks, rows=last - first, columns=list(map(cut, frame["columns"])))
            blocks += 1
