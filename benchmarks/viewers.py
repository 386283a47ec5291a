"""A crowd that watches the pages' stream on this machine. It ends if one of them is dropped."""

import select
import socket
import sys

if __name__ == "__main__":
    port, count = map(int, sys.argv[1:])
    links = [socket.create_connection(("127.0.0.1", port)) for _ in range(count)]
    for link in links:
        link.sendall(b"GET /api/page/live HTTP/1.1\r\nHost: localhost\r\n\r\n")
    while all(link.recv(65_536) for link in select.select(links, [], [])[0]):
        pass
