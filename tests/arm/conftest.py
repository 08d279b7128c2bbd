import pytest

from tests.arm.listings import assembled


@pytest.fixture
def value(run):
    """What USR gives, unsigned. `shown` may compare it, as `result%`, with labels."""

    def value_of(source, shown="result%", before=""):
        result = run(assembled(source, f"result%=USR code:shown%={shown}", before))
        assert (result.status, result.errors) == (0, "")
        return result.variable("shown%") & 0xFFFFFFFF

    return value_of
