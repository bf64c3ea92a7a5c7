"""Runs a module with the network mocked out: `python mocked_network.py MODULE ARGUMENTS…`.

Each attempt to reach another host, or to open a browser, is printed and not made.
"""

import runpy
import sys
import webbrowser

from streamlit import net_util


def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        address = arguments[0] if "get" in event else arguments[1][0]
        if address != "127.0.0.1":
            print("CONTACT", event, address, flush=True)
            raise OSError("The network is mocked out.")


if __name__ == "__main__":
    sys.addaudithook(refuse)
    net_util.get_external_ip = lambda: print("CONTACT external address", flush=True)
    net_util.get_internal_ip = lambda: print("CONTACT internal address", flush=True)
    webbrowser.open = lambda url: print("BROWSER", url, flush=True)
    sys.path.insert(0, ".")
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
