import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.support import PROJECT


def test_each_bundled_program_runs_from_the_wheel_in_any_folder(tmp_path):
    [wheel] = WheelBuilder(str(PROJECT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    top_level = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert top_level == {"riscbasic.py", "interpreter", "riscos"}
    assert (installed / "riscos/data/fonts/GUST-FONT-LICENSE.txt").is_file()

    # A script's own folder comes first on the path, so this runs the unpacked copy.
    command = [sys.executable, str(installed / "riscbasic.py")]
    listed = subprocess.run([*command, "--examples"], cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    assert str(installed.resolve()) in listed
    for name in (listing.stem for listing in (PROJECT / "programs").glob("*.bas")):
        assert f"\n{name} " in "\n" + listed
        subprocess.run(
            [*command, "--headless", "--keys", f"{{shot {name}.png}}{{quit}}", name], cwd=tmp_path, check=True
        )
        assert (tmp_path / f"{name}.png").is_file()
