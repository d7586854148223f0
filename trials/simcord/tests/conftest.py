import asyncio
import inspect

import pytest

from harness.bot import LIBRARIES


@pytest.fixture(params=LIBRARIES)
def library(request):
    return request.param


def pytest_pyfunc_call(pyfuncitem):
    """Runs an `async` test in an event loop of its own."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    asyncio.run(test(**arguments))
    return True
