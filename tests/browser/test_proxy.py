"""The manual's hosting recipe, behind a real nginx that rewrites Host."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.browser import ROOT, SERVE, Server, draw, free_port, running
from tests.browser.steps import reads, upload
from tests.helpers import SEVEN, ZERO, grey, saved

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
RECIPE = re.search("```nginx(.*?)```", (ROOT / "docs" / "serving.md").read_text("utf-8"), re.S)[1]
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen {address}; {location} }}
}}
"""


@pytest.mark.skipif(not NGINX or sys.platform != "linux", reason="needs nginx, and 127.0.0.2")
def test_the_hosting_recipe(visit, tmp_path):
    address = f"127.0.0.2:{free_port()}"  # Streamlit trusts 127.0.0.1 without being told
    public = f"http://{address}/knn"
    with running([*SERVE[:-1], "--public-url", public, "--port"]) as server:
        location = RECIPE.replace("http://127.0.0.1:8501", server.url)
        (tmp_path / "conf").write_text(CONFIGURATION.format(address=address, location=location))
        proxy = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "conf", "-e", "stderr"])
        try:
            while not (tmp_path / "nginx.pid").exists():
                assert proxy.poll() is None
            page = visit(at=Server(public, proxy.pid))
            draw(page, SEVEN)
            reads(page, "7")
            upload(page, "upload", {"zero.png": saved(grey(ZERO))})
            reads(page, "0")
            page.get_by_role("link", name="Learn").click()
            expect(page.locator(".outcome")).to_contain_text("The answer is")
        finally:
            proxy.kill()
            proxy.wait()
