"""Running a page without a browser, and a command without a shell."""

from click.testing import CliRunner
from streamlit.testing.v1 import AppTest

from benchmarks.browser import ROOT
from knn_ui.cli import main


def opened(page="app.py", state=None, **query):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).switch_page(page)
    app.query_params.update(query)
    for key, value in (state or {}).items():
        app.session_state[key] = value
    return app.run()


def shown(app):
    assert not app.exception, app.exception[0].stack_trace
    return " ".join(element.proto.body for element in app.get("html"))


def labelled(app, label):
    return next(button for button in app.button if button.label == label)


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
