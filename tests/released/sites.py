from tests.servers import manage


def call(function, folder, *, env):
    """Run one of this package's functions in the site that `env` describes."""
    module, name = function.split(".")
    code = f"from tests.released.{module} import {name}; {name}({str(folder)!r})"
    manage("shell", "--no-imports", "-c", code, env=env)
