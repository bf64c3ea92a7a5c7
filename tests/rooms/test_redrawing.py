"""When the server redraws a phone by itself."""

import pytest

from rooms import codes
from rooms.showing import Showing
from rooms.store import Store
from tests.client import Client
from tests.harness import Server


def test_a_phone_is_left_alone_once_it_has_heard_that_the_class_ended():
    with Server() as server, Client(server.url) as phone:
        store = Store(f"sqlite:///{server.rooms}")
        store.start("secret", Showing("mse", lessons={"mse": ("mse", "")}))
        phone.open(f"join?room={codes.code_of('secret')}").until("Look at the projector.")
        store.end("secret")
        store.database.close()
        while not phone.all("alert"):
            phone.hear()
        assert "This class has ended" in phone.all("alert")[0].body
        phone.timeout = 1
        with pytest.raises(TimeoutError):
            for _ in range(4):  # one may already have been on its way
                phone.hear()
