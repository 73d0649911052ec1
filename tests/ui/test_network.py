import os
import socket
import subprocess
import sys

import ifaddr
import pytest
import segno
import streamlit as st
from streamlit.web import cli as streamlit

from benchmarks.browser import ROOT
from knn_ui import serve_command
from knn_ui.network import addresses_for_others
from tests.ui.steps import opened, run, shown


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """A laptop on a classroom's network, which has no route to anywhere else."""
    named = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.4.2"}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_addresses_that_students_can_open():
    assert addresses_for_others("0.0.0.0", 80) == ["http://192.168.4.2:80", "http://172.17.0.1:80"]
    assert addresses_for_others("fd00::1", 80) == ["http://[fd00::1]:80"]
    assert addresses_for_others("127.0.0.1", 80) == addresses_for_others("localhost", 80) == []


def test_serving_is_on_loopback_unless_asked(monkeypatch):
    calls = []
    monkeypatch.setattr(streamlit, "main", lambda arguments, **_: calls.append(arguments))
    monkeypatch.setattr(serve_command, "_free_port", lambda *_: 8502)
    assert "http://127.0.0.1:8502" in (alone := run().output) and "Others" not in alone
    assert "Others can open http://192.168.4.2:8502" in run("serve", "--host", "0.0.0.0").output
    assert [call[2] for call in calls] == ["--server.address=127.0.0.1", "--server.address=0.0.0.0"]


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "it is in use" in result.output


@pytest.mark.parametrize("host", ["0.0.0.0", "127.0.0.1"])
def test_the_qr_code_shows_only_when_others_can_join(monkeypatch, host):
    options = {"server.address": host, "server.port": 8501, "server.baseUrlPath": ""}
    monkeypatch.setattr(st, "get_option", options.__getitem__)
    code = segno.make("http://192.168.4.2:8501").svg_data_uri(light="white", omitsize=True)
    assert (code in shown(opened("pages/learn.py"))) == (host == "0.0.0.0")


def test_streamlit_prints_no_advertisement():
    code = "from streamlit.web import skills; print(skills.should_recommend_skills_in_console())"
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "false"}
    said = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    assert said.strip() == b"False"
